//! Writes declared settings as the tables of a Markdown page.

use super::Declaration;
use std::fmt::Write;

/// A table for each section, with a column of values for each of the `named` lists, which must all be
/// of one struct.
pub(super) fn tables(named: &[(&str, Vec<Declaration>)]) -> String {
    let mut page = String::new();
    let Some((_, first)) = named.first() else { return page };
    for (index, setting) in first.iter().enumerate() {
        if index == 0 || first[index - 1].section() != setting.section() {
            let names: String = named.iter().map(|(name, _)| format!(" {name} |")).collect();
            let rule = "---|".repeat(named.len());
            let _ = write!(
                page,
                "\n## `{}`\n\n| Setting |{names} Range | Meaning |\n|---|{rule}---|---|\n",
                setting.section()
            );
        }
        let values: String = named.iter().map(|(_, list)| format!(" {} |", list[index].value)).collect();
        let range = setting.allowed().replace("a number from ", "");
        let _ = writeln!(page, "| `{}` |{values} {range} | {} |", setting.name(), setting.meaning);
    }
    page
}
