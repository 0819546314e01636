//! Finds where each field and value of a RON struct stands in its text.
//!
//! The `ron` crate does the parsing. It lends out slices of the text, and a slice's address gives
//! its place.

use ron::value::RawValue;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, Visitor};
use std::{fmt, ops::Range};

/// One `name: value`.
#[derive(Debug)]
pub(super) struct Entry {
    /// Its section and name, such as `jump.height`.
    pub path: String,
    /// Byte offset of its name.
    pub start: usize,
    /// The bytes of its value, without comments round it; none for a section that was entered.
    pub value: Option<Range<usize>>,
}

/// Broken syntax.
pub(super) struct Broken {
    /// The last field that was begun before it; empty if there was none.
    pub path: String,
    pub error: Box<ron::error::SpannedError>,
}

/// The entries of the struct in `text`, and of each nested one for which `is_section` holds.
pub(super) fn outline(text: &str, is_section: &dyn Fn(&str) -> bool) -> Result<Vec<Entry>, Broken> {
    let mut entries = Vec::new();
    let root = Section { text, prefix: String::new(), is_section, entries: &mut entries };
    match ron::Options::default().from_str_seed(text, root) {
        Ok(()) => Ok(entries),
        Err(error) => Err(Broken {
            path: entries.pop().map(|entry| entry.path).unwrap_or_default(),
            error: error.into(),
        }),
    }
}

/// The place in `text` of a slice of it.
pub(super) fn span_of(text: &str, slice: &str) -> Range<usize> {
    let start = slice.as_ptr().addr().wrapping_sub(text.as_ptr().addr()).min(text.len());
    start..(start + slice.len()).min(text.len())
}

struct Section<'a> {
    text: &'a str,
    prefix: String,
    is_section: &'a dyn Fn(&str) -> bool,
    entries: &'a mut Vec<Entry>,
}

impl<'de> DeserializeSeed<'de> for Section<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_struct("", &[], self)
    }
}

impl<'de> Visitor<'de> for Section<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in brackets, like `(name: value)`")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        let Self { text, prefix, is_section, entries } = self;
        while let Some(name) = fields.next_key_seed(Name(text))? {
            let path = format!("{prefix}{}", &text[name.clone()]);
            entries.push(Entry { path: path.clone(), start: name.start, value: None });
            if is_section(&path) {
                fields.next_value_seed(Section { text, prefix: path + ".", is_section, entries })?;
            } else {
                let value: &RawValue = fields.next_value()?;
                if let Some(entry) = entries.last_mut() {
                    entry.value = Some(span_of(text, value.trim().get_ron()));
                }
            }
        }
        Ok(())
    }
}

struct Name<'a>(&'a str);

impl<'de> DeserializeSeed<'de> for Name<'_> {
    type Value = Range<usize>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Range<usize>, D::Error> {
        deserializer.deserialize_identifier(self)
    }
}

impl Visitor<'_> for Name<'_> {
    type Value = Range<usize>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a field's name")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<Range<usize>, E> {
        Ok(span_of(self.0, name))
    }
}
