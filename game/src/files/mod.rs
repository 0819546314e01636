//! Reading and writing the text files that people edit, with errors that say where and why.

pub(crate) mod declaration;
pub(crate) mod disk;
mod document;
mod outline;
mod patch;
mod reference;
mod text;

pub(crate) use declaration::{Declaration, Value, declarations, without_dust};
pub(crate) use disk::{decode, free_number, read_bytes, write_atomically, write_with_folders};
pub use document::Document;
pub(crate) use text::MOST_TEXT_MEGABYTES;
pub use text::{TextFile, parse_ron};

use std::{
    fmt::{self, Display},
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

/// The line, counted from 1, that holds the byte at `offset`.
pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|byte| *byte == b'\n').count()
}

/// A hint, to end a message with, that names the choice most like a misspelt word. It is empty
/// if none is close.
pub(crate) fn suggestion<'a>(word: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(64).collect::<String>().to_lowercase();
    (choices.into_iter())
        .map(|choice| (strsim::jaro_winkler(&word, &choice.to_lowercase()), choice))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or_else(String::new, |(_, choice)| format!(" (did you mean `{choice}`?)"))
}
