//! A recording's file.
//!
//! It is a fixed head and then blocks: the label, and each reel. The head says how many bytes are
//! whole, and is rewritten after each reel, so a game that is killed leaves a good recording and a file
//! that was cut short is known to be. A block is its length, its checksum, and postcard.

use super::{Label, Recording, Reel};
use crate::{
    files::{FileError, read_bytes, write_atomically},
    math::DVec3,
    sim::Moment,
    world::FURTHEST,
};
use serde::{Serialize, de::DeserializeOwned};
use std::{
    fs::File,
    io::{self, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

/// The largest recording: about seven hours on the course.
const MOST_RECORDING_MEGABYTES: u64 = 1024;
const MAGIC: &[u8; 12] = b"ParkourPlay\n";
/// Goes up when the head, the [`Label`] or a [`Moment`] changes. Scripts do not count.
const FORMAT: u32 = 1;
/// The magic, the format and the length.
const HEAD: usize = MAGIC.len() + 4 + 8;

/// Writes a recording a reel at a time.
#[derive(Debug)]
pub struct RecordingWriter {
    file: File,
    path: PathBuf,
    length: u64,
    has_opening: bool,
}

impl RecordingWriter {
    /// Starts a recording in a file that does not exist yet.
    pub fn create(path: &Path, label: &Label) -> Result<Self, FileError> {
        let file = File::create_new(path)
            .map_err(|cause| FileError::new(path, format!("cannot be created: {cause}")))?;
        let mut writer = Self { file, path: path.to_owned(), length: HEAD as u64, has_opening: false };
        writer.add_block(label)?;
        Ok(writer)
    }

    /// Adds the reel that comes after the last.
    pub fn add(&mut self, reel: &Reel) -> Result<(), FileError> {
        let opening = (!std::mem::replace(&mut self.has_opening, true)).then_some(&reel.opening);
        let script = postcard::to_stdvec(&(opening, &reel.causes)).unwrap_or_default();
        self.add_block(&(&reel.moments, script))
    }

    fn add_block(&mut self, value: &impl Serialize) -> Result<(), FileError> {
        let mut write = || {
            let block = block_of(value)?;
            if self.length + block.len() as u64 > MOST_RECORDING_MEGABYTES << 20 {
                return Err(io::Error::other(format!(
                    "it has reached the limit of {MOST_RECORDING_MEGABYTES} MB"
                )));
            }
            self.file.seek(SeekFrom::Start(self.length))?;
            self.file.write_all(&block)?;
            self.length += block.len() as u64;
            self.file.rewind()?;
            self.file.write_all(&head_for(self.length))
        };
        write().map_err(|cause| FileError::new(&self.path, format!("cannot be written: {cause}")))
    }
}

fn head_for(length: u64) -> Vec<u8> {
    [&MAGIC[..], &FORMAT.to_le_bytes(), &length.to_le_bytes()].concat()
}

fn block_of(value: &impl Serialize) -> io::Result<Vec<u8>> {
    let body = postcard::to_stdvec(value).map_err(io::Error::other)?;
    Ok([&(body.len() as u32).to_le_bytes()[..], &crc32fast::hash(&body).to_le_bytes(), &body].concat())
}

impl Recording {
    /// Creates or replaces, atomically, a recording that has only poses, as for a ghost.
    pub fn store_poses(path: &Path, label: &Label, moments: &[Moment]) -> Result<(), FileError> {
        let blocks = [block_of(label), block_of(&(moments, Vec::<u8>::new()))]
            .into_iter()
            .collect::<io::Result<Vec<_>>>();
        let blocks = blocks.map_err(|cause| FileError::new(path, cause))?.concat();
        write_atomically(path, &[head_for((HEAD + blocks.len()) as u64), blocks].concat())
    }

    /// Reads a file.
    pub fn load(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(&read_bytes(path, MOST_RECORDING_MEGABYTES)?)
            .map_err(|why| FileError::new(path, why))
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self, String> {
        if !bytes.starts_with(&MAGIC[..MAGIC.len().min(bytes.len())]) {
            return Err("is not a recording".to_owned());
        }
        let head = bytes.get(MAGIC.len()..).and_then(|rest| {
            let (format, rest) = rest.split_first_chunk()?;
            Some((u32::from_le_bytes(*format), u64::from_le_bytes(*rest.first_chunk()?)))
        });
        let (format, length) = head.ok_or("is cut off before its first tick")?;
        if format > FORMAT {
            return Err(format!(
                "has format {format}, and this version reads up to {FORMAT}; it needs a newer one"
            ));
        }
        if (bytes.len() as u64) < length {
            return Err(format!("is cut off: it has {} of its {length} bytes", bytes.len()));
        }
        let damaged = || "is damaged".to_owned();
        let mut rest = bytes.get(HEAD..length as usize).ok_or_else(damaged)?;
        let label = take_block::<Label>(&mut rest)
            .filter(|label| (1.0..=10_000.0).contains(&label.hz) && (1e-6..=1e6).contains(&label.scale));
        let mut recording =
            Self { label: label.ok_or_else(damaged)?, moments: Vec::new(), scripts: Vec::new() };
        while !rest.is_empty() {
            let reel = take_block::<(Vec<Moment>, Vec<u8>)>(&mut rest)
                .filter(|(moments, _)| moments.iter().all(is_sound));
            let (moments, script) =
                reel.ok_or_else(|| format!("is damaged after tick {}", recording.moments.len()))?;
            recording.moments.extend(moments);
            recording.scripts.push(script);
        }
        Ok(recording)
    }
}

fn take_block<T: DeserializeOwned>(bytes: &mut &[u8]) -> Option<T> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (checksum, rest) = rest.split_first_chunk()?;
    let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *bytes = rest;
    (crc32fast::hash(body) == u32::from_le_bytes(*checksum)).then(|| postcard::from_bytes(body).ok())?
}

fn is_sound(moment: &Moment) -> bool {
    // A character that has left the level may have fallen for a very long time.
    moment.position.abs().cmplt(DVec3::splat(1e3 * FURTHEST)).all()
        && (moment.yaw + moment.height + moment.velocity.length()).is_finite()
}
