//! Reading and writing the text files that people edit, with errors that say where and why.

mod declaration;
mod document;
mod outline;
mod patch;
mod reference;
mod text;

pub(crate) use declaration::without_dust;
pub use declaration::{Declaration, Value, declarations};
pub use document::Document;
pub use text::{MOST_TEXT_MEGABYTES, TextFile, parse_ron};

use std::{
    fmt::{self, Display},
    fs::File,
    io::{Read, Write},
    path::{Path, PathBuf},
};

/// What is wrong with a file, in words for the person who can mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The file.
    pub path: PathBuf,
    /// The line, counted from 1, if the fault has one.
    pub line: Option<usize>,
    /// The cause.
    pub message: String,
}

impl FileError {
    /// A fault of the file as a whole.
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self { path: path.to_owned(), line: None, message: cause.to_string() }
    }

    fn too_large(path: &Path, most_megabytes: u64) -> Self {
        Self::new(path, format!("is larger than the limit of {most_megabytes} MB"))
    }

    /// The same fault, placed on a line.
    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.path.display())?;
        if let Some(line) = self.line {
            write!(f, ":{line}")?;
        }
        write!(f, ": {}", self.message)
    }
}

impl std::error::Error for FileError {}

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

/// The line, counted from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// A hint, to end a message with, that names the choice most like a misspelt word. It is empty
/// if none is close.
pub fn suggestion<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(64).collect::<String>().to_lowercase();
    (choices.into_iter())
        .map(|choice| (strsim::jaro_winkler(&word, &choice.to_lowercase()), choice))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, choice)| format!(" (did you mean `{choice}`?)"))
}
