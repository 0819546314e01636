//! Rewrites what is generated from the settings' declarations: the two full settings files, apart from
//! their opening comments, and the tables of the reference page. Run it from the project's folder.

use fyrox_parkour::{files::Document, settings::Settings};
use std::{fs, io};

/// Replaces a file's text from `mark` on with that of `fresh`.
fn replace_from(path: &str, mark: &str, fresh: &str) -> io::Result<()> {
    let old = fs::read_to_string(path)?;
    let places = old.find(mark).zip(fresh.find(mark));
    let (end, start) = places.ok_or_else(|| io::Error::other(format!("{path} has no `{mark}`")))?;
    fs::write(path, [&old[..end], &fresh[start..]].concat())
}

fn main() -> io::Result<()> {
    for (name, settings) in Settings::bases() {
        let path = format!("data/settings/{}.ron", name.to_lowercase());
        replace_from(&path, "    movement: (", &settings.to_commented_ron())?;
    }
    replace_from("docs/settings-reference.md", "\n## ", &Settings::reference())
}
