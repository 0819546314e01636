//! A RON file of declared settings: read with every fault named, saved with its comments kept.

use super::{
    Declaration, FileError, MOST_TEXT_MEGABYTES, TextFile, Value,
    declaration::{name_of, section_of},
    declarations, line_at,
    outline::{Broken, Entry, outline},
    patch, read_bytes, reference, suggestion, write_atomically,
};
use fyrox_core::reflect::prelude::*;
use std::{collections::HashSet, path::Path};

/// The field that names the values which a file starts from.
const BASE: &str = "base";

/// A struct of declared settings that lives in a RON file.
pub trait Document: Reflect + Clone + Default + PartialEq {
    /// The names that `base:` may give, and the values that each starts from.
    fn bases() -> Vec<(&'static str, Self)> {
        Vec::new()
    }

    /// Checks what the ranges cannot. A fault lists the paths of the settings at odds, and says why.
    fn check(&self) -> Result<(), (Vec<String>, String)> {
        Ok(())
    }

    /// The text of a new file that holds every setting, each under its meaning and range.
    fn to_commented_ron(&self) -> String {
        patch::whole_file(&declarations(self))
    }

    /// Markdown tables of every setting: its value under each base, its range and its meaning.
    fn reference() -> String {
        let named: Vec<_> = Self::bases().iter().map(|(name, base)| (*name, declarations(base))).collect();
        reference::tables(&named)
    }

    /// Writes these values to a file, changing only the ones that differ. The write is atomic, and
    /// a file that does not load, before or after, is left as it is.
    fn store(&self, path: &Path) -> Result<(), FileError> {
        if !path.exists() {
            return write_atomically(path, self.to_commented_ron().as_bytes());
        }
        let bytes = read_bytes(path, MOST_TEXT_MEGABYTES)?;
        let (before, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        let stored = declarations(&parse::<Self>(path, &before)?);
        let mut text = before.to_string();
        for (wanted, stored) in declarations(self).iter().zip(stored) {
            if wanted.value.to_string() != stored.value.to_string() {
                text = patch::set(&text, &wanted.path, &wanted.value.to_string()).ok_or_else(|| {
                    FileError::new(path, format!("cannot find a place for {}", wanted.path))
                })?;
            }
        }
        if text == before {
            return Ok(());
        }
        if is_damaged {
            return Err(FileError::new(
                path,
                "is not UTF-8, so saving would damage its comments; convert it first",
            ));
        }
        parse::<Self>(path, &text)?;
        write_atomically(path, text.as_bytes())
    }
}

impl<T: Document> TextFile for T {
    fn from_text(path: &Path, text: &str) -> Result<Self, FileError> {
        parse(path, text)
    }
}

fn parse<T: Document>(path: &Path, text: &str) -> Result<T, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::new(path, "is empty; write `()` to change nothing"));
    }
    let declared = declarations(&T::default());
    let is_section = |name: &str| declared.iter().any(|setting| section_of(&setting.path) == Some(name));
    let entries = outline(text, &is_section).map_err(|broken| syntax_error(path, &declared, broken))?;
    let fault = |entry: &Entry, message: String| {
        FileError::new(path, format!("{}: {message}", entry.path)).on_line(line_at(text, entry.start))
    };

    let bases = T::bases();
    let mut document = T::default();
    let mut values: Vec<(&Declaration, Value)> = Vec::new();
    let mut seen = HashSet::new();
    for entry in &entries {
        if !seen.insert(&entry.path) {
            return Err(fault(entry, "is given twice; keep one".to_owned()));
        }
        let Some(span) = entry.value.clone() else { continue };
        let written = &text[span];
        let refusal =
            |allowed: String| fault(entry, format!("found `{written:.40}`, but it must be {allowed}"));
        if entry.path == BASE && !bases.is_empty() {
            let names = || bases.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(" or ");
            document =
                bases.iter().find(|(name, _)| *name == written).ok_or_else(|| refusal(names()))?.1.clone();
        } else if let Some(setting) = declared.iter().find(|setting| setting.path == entry.path) {
            let value = setting.read(written);
            values.push((
                setting,
                value.ok_or_else(|| refusal(format!("{}. {}", setting.allowed(), setting.meaning)))?,
            ));
        } else {
            return Err(fault(entry, unknown_field(&entry.path, &declared, !bases.is_empty())));
        }
    }
    for (setting, value) in values {
        setting.assign(&mut document, value);
    }

    document.check().map_err(|(culprits, message)| {
        match entries.iter().find(|entry| culprits.contains(&entry.path)) {
            Some(entry) => fault(entry, message),
            None => FileError::new(path, message),
        }
    })?;
    Ok(document)
}

fn unknown_field(path: &str, declared: &[Declaration], has_base: bool) -> String {
    let paths = || declared.iter().map(|setting| setting.path.as_str());
    let mut allowed: Vec<&str> = match section_of(path) {
        Some(section) => paths().filter(|known| section_of(known) == Some(section)).map(name_of).collect(),
        None => (has_base.then_some(BASE).into_iter())
            .chain(paths().map(|known| section_of(known).unwrap_or(known)))
            .collect(),
    };
    allowed.dedup();
    let mut hint = suggestion(name_of(path), allowed.iter().copied());
    let mut elsewhere = paths().filter(|known| name_of(known) == name_of(path)).filter_map(section_of);
    if let (Some(section), None) = (elsewhere.next(), elsewhere.next()) {
        hint = format!(" here (there is one in `{section}`)");
    }
    format!("no such field{hint}; allowed: {}", allowed.join(", "))
}

fn syntax_error(path: &Path, declared: &[Declaration], Broken { path: field, error }: Broken) -> FileError {
    let cause = super::text::in_plain_words(&error.code);
    let message = match declared.iter().find(|setting| setting.path == field) {
        Some(setting) => {
            format!("broken syntax at or after {field}, which takes {}: {cause}", setting.allowed())
        }
        None if field.is_empty() => format!("broken syntax: {cause}"),
        None => format!("broken syntax at or after {field}: {cause}"),
    };
    FileError::new(path, message).on_line(error.span.end.line)
}
