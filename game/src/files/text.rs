//! A small RON file that people edit while the game runs.

use super::{FileError, decode, read_bytes};
use ron::{error::SpannedError, extensions::Extensions};
use serde::de::DeserializeOwned;
use std::path::Path;

/// The largest such file: dozens of times the size of a fully commented one.
pub const MOST_TEXT_MEGABYTES: u64 = 1;

/// Something that is read from a small text file.
pub trait TextFile: Sized {
    /// Reads the text of a file; `path` only names it in errors.
    fn from_text(path: &Path, text: &str) -> Result<Self, FileError>;

    /// Reads the contents of a file; `path` only names it in errors.
    fn from_bytes(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() as u64 > MOST_TEXT_MEGABYTES << 20 {
            return Err(FileError::too_large(path, MOST_TEXT_MEGABYTES));
        }
        Self::from_text(path, &decode(bytes))
    }

    /// Reads a file.
    fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(path, &read_bytes(path, MOST_TEXT_MEGABYTES)?)
    }
}

/// RON's own messages speak of Rust's types and syntax.
pub(super) fn in_plain_words(error: &ron::Error) -> String {
    use ron::Error::*;
    match error {
        ExpectedComma => "expected a comma or a closing bracket".to_owned(),
        ExpectedAttribute => "comments start with `//`".to_owned(),
        ExpectedIdentifier => "expected a name, with no quotes".to_owned(),
        ExpectedDifferentStructName { .. } | ExpectedNamedStructLike(_) | ExpectedStructLike => {
            "expected fields in brackets, like `(name: value)`, with no word before them".to_owned()
        }
        MissingStructField { field, .. } => format!("`{field}` is missing"),
        NoSuchStructField { expected, found, .. } => {
            format!("no such field `{found:.40}`; allowed: {}", expected.join(", "))
        }
        SuggestRawIdentifier(word) if word.starts_with(|first: char| first.is_ascii_digit()) => {
            format!("found `{word:.40}` where a name should be; decimals take a point, as in 2.5")
        }
        SuggestRawIdentifier(word) => match word.split_once('.') {
            Some((section, name)) => format!("write `{section:.40}: ({name:.40}: ...)`"),
            None => format!("`{word:.40}` is not a name"),
        },
        other => other.to_string(),
    }
}

/// Parses RON in which an optional value needs no `Some`. An error names the line and the field.
pub fn parse_ron<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, FileError> {
    if text.trim().is_empty() {
        return Err(FileError::new(path, "is empty"));
    }
    let fault = |field: &str, error: SpannedError| {
        let field = field.trim_end_matches(".?");
        let place = if field.len() > 1 { format!("{field:.200}: ") } else { String::new() };
        FileError::new(path, format!("{place}{:.400}", in_plain_words(&error.code)))
            .on_line(error.span.end.line)
    };
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut reader =
        ron::Deserializer::from_str_with_options(text, &options).map_err(|error| fault("", error))?;
    let value = serde_path_to_error::deserialize(&mut reader)
        .map_err(|error| fault(&error.path().to_string(), reader.span_error(error.into_inner())))?;
    reader.end().map(|()| value).map_err(|error| fault("", reader.span_error(error)))
}
