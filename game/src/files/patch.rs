//! Writes settings as RON text, leaving whatever a person wrote round them alone.

use super::{
    Declaration, Value,
    outline::{outline, span_of},
};
use ron::value::RawValue;
use std::fmt::Write;

const INDENT: &str = "    ";

/// `text` with the setting at `path` given `value`, which is RON. None if `text` is not a struct.
pub(super) fn set(text: &str, path: &str, value: &str) -> Option<String> {
    let mut patched = text.to_owned();
    // A raw value may not end in an open line comment.
    let text = &format!("{text}\n");
    let mut section = span_of(text, ron::from_str::<&RawValue>(text).ok()?.trim().get_ron());
    let mut names = path.split('.');
    let mut depth = 1;
    while let Some(name) = names.next() {
        let entries = outline(&text[section.clone()], &|_| false).ok()?;
        let Some(found) = entries.into_iter().find(|entry| entry.path == name) else {
            let value = names.rev().fold(value.to_owned(), |inner, name| format!("({name}: {inner})"));
            let after_bracket = section.start + 1;
            let rest_of_line = text[after_bracket..section.end].split_inclusive('\n').next()?;
            if rest_of_line.trim().is_empty() || rest_of_line.trim().starts_with("//") {
                let newline = if rest_of_line.ends_with("\r\n") { "\r\n" } else { "\n" };
                let line = format!("{}{name}: {value},{newline}", INDENT.repeat(depth));
                patched.insert_str(after_bracket + rest_of_line.len(), &line);
            } else {
                patched.insert_str(after_bracket, &format!("{name}: {value}, "));
            }
            return Some(patched);
        };
        let inner = found.value?;
        section = section.start + inner.start..section.start + inner.end;
        depth += 1;
    }
    patched.replace_range(section, value);
    Some(patched)
}

/// A whole file, with each setting under a comment that gives its meaning and range.
pub(super) fn whole_file(settings: &[Declaration]) -> String {
    let mut text = String::from("(\n");
    for section in settings.chunk_by(|a, b| a.section() == b.section()) {
        let title = section[0].section();
        let indent = INDENT.repeat(if title.is_empty() { 1 } else { 2 });
        let mut body = String::new();
        for setting in section {
            let range = match setting.value {
                Value::Number(_) => format!(" {} to {}.", setting.range.0, setting.range.1),
                _ => String::new(),
            };
            let (meaning, name, value) = (&setting.meaning, setting.name(), &setting.value);
            let _ = writeln!(body, "{indent}// {meaning}{range}\n{indent}{name}: {value},");
        }
        text += &if title.is_empty() { body } else { format!("{INDENT}{title}: (\n{body}{INDENT}),\n") };
    }
    text + ")\n"
}
