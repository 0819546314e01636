//! Gives a program that was installed a data folder of its own, from the copy that it carries.

use fyrox_parkour::{
    files::FileError,
    internals::{
        course::user_folder,
        files::{write_atomically, write_with_folders},
    },
};
use include_dir::{Dir, DirEntry, include_dir};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

static DATA: Dir = include_dir!("$CARGO_MANIFEST_DIR/../data");
/// Lists the checksum and path of each file as it was unpacked, which tells an edited one from an old one.
const LEDGER: &str = "unpacked.txt";

/// The folder that holds `data`, brought up to date.
pub fn folder() -> Option<PathBuf> {
    let folder = user_folder()?.join("demo");
    let is_new = unpack(&files_in(&DATA), &folder).map_err(|error| eprintln!("error: {error}")).ok()?;
    if is_new {
        eprintln!(
            "The demo's settings are in {}, for you to edit.",
            folder.join("data").join("settings").display()
        );
    }
    Some(folder)
}

fn files_in<'a>(folder: &'a Dir) -> Vec<(&'a Path, &'a [u8])> {
    let under = |entry: &'a DirEntry| match entry {
        DirEntry::Dir(folder) => files_in(folder),
        DirEntry::File(file) => vec![(file.path(), file.contents())],
    };
    folder.entries().iter().flat_map(under).collect()
}

/// Writes each file that is missing, or is as an earlier version left it. Says whether there was any.
fn unpack(files: &[(&Path, &[u8])], folder: &Path) -> Result<bool, FileError> {
    let line = |path: &Path, bytes: &[u8]| format!("{:08x} {}\n", crc32fast::hash(bytes), path.display());
    let before = fs::read_to_string(folder.join(LEDGER)).unwrap_or_default();
    let mut ledger: BTreeSet<_> = before.split_inclusive('\n').map(str::to_owned).collect();
    let mut has_written = false;
    for &(name, bytes) in files {
        let path = folder.join("data").join(name);
        let old = fs::read(&path).ok();
        if old.as_deref() == Some(bytes) {
            // An unpacking that was cut short has not listed it.
            ledger.insert(line(name, bytes));
        } else if !path.exists() || old.is_some_and(|old| ledger.remove(&line(name, &old))) {
            write_with_folders(&path, bytes)?;
            ledger.insert(line(name, bytes));
            has_written = true;
        }
    }
    let after: String = ledger.into_iter().collect();
    if after != before {
        write_atomically(&folder.join(LEDGER), after.as_bytes())?;
    }
    Ok(has_written)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_version_updates_what_was_not_edited_and_nothing_else() {
        let (folder, names) = (tempfile::tempdir().unwrap(), ["a/plain", "edited", "deleted"].map(Path::new));
        let install =
            |text: &'static str| unpack(&names.map(|name| (name, text.as_bytes())), folder.path()).unwrap();
        let [_, edited, deleted] = names.map(|name| folder.path().join("data").join(name));
        assert!(install("old"));
        fs::remove_file(folder.path().join(LEDGER)).unwrap();
        assert!(!install("old"));
        fs::write(edited, "mine").unwrap();
        fs::remove_file(deleted).unwrap();
        for version in ["new", "newer"] {
            assert!(install(version) && !install(version));
            assert_eq!(
                names.map(|name| fs::read_to_string(folder.path().join("data").join(name)).unwrap()),
                [version, "mine", version]
            );
        }
    }
}
