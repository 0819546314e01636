//! Reads files within a limit, and writes them without ever losing what was there.

use super::FileError;
use std::{
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};

/// The bytes of a file of at most `most_megabytes`.
pub fn read_bytes(path: &Path, most_megabytes: u64) -> Result<Vec<u8>, FileError> {
    let unreadable = |cause| FileError::new(path, format!("cannot be read: {cause}"));
    let limit = most_megabytes << 20;
    let file = File::open(path).map_err(unreadable)?;
    let stated_size = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    // A pipe states no size, so the read itself is limited too.
    if stated_size > limit || file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)? as u64 > limit
    {
        return Err(FileError::too_large(path, most_megabytes));
    }
    Ok(bytes)
}

/// Creates or replaces a file so that a crash leaves either all of the old or all of the new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        // Follow a link, so that the file is replaced and not the link.
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        // Made this way, it has the permissions of any new file.
        let mut draft = tempfile::Builder::new()
            .make_in(target.parent().unwrap_or(&target), |path| File::create_new(path))?;
        draft.write_all(bytes)?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        draft.persist(&target).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| FileError::new(path, format!("cannot be written: {cause}")))
}

/// [`write_atomically`], first making any folders that are missing.
pub fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.map_err(|cause| FileError::new(path, format!("cannot be written: {cause}")))?;
    write_atomically(path, bytes)
}

/// The lowest number from 1 for which `path_for` names no file that exists.
pub fn free_number(path_for: impl Fn(u32) -> PathBuf) -> u32 {
    (1..u32::MAX).find(|number| !path_for(*number).exists()).unwrap_or(u32::MAX)
}

/// Text from UTF-8, or from UTF-16 with a byte-order mark.
pub fn decode(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
