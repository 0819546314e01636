//! Reloads settings, bindings and poses when their files are saved.
//!
//! The few small files in use are simply read again several times a second. Unlike Fyrox's
//! watcher, that works for any path and any way of saving, reports a bad file, and needs nothing
//! from the host game.

use crate::files::{FileError, MOST_TEXT_MEGABYTES, TextFile, read_bytes};
use fyrox::{
    asset::{Resource, TypedResourceData, manager::ResourceManager, untyped::UntypedResource},
    core::log::Log,
};
use std::{
    ops::BitOr,
    path::{Path, PathBuf},
};

pub const SECONDS_BETWEEN_LOOKS: f64 = 0.2;

type Apply = fn(&UntypedResource, &Path, &[u8]) -> Result<(), FileError>;

#[derive(Debug)]
struct Watched {
    resource: UntypedResource,
    /// None for a resource that has no file on disk.
    path: Option<PathBuf>,
    apply: Apply,
    last_read: Option<Result<Vec<u8>, FileError>>,
    problem: Option<FileError>,
}

#[derive(Debug, Default)]
pub(crate) struct Reloader {
    watched: Vec<Watched>,
    seconds_to_next_look: f64,
}

impl Reloader {
    /// Follows a resource's own file, unless the resource is already followed.
    pub fn watch<T: TextFile + TypedResourceData>(
        &mut self,
        resource: &Option<Resource<T>>,
        resources: &ResourceManager,
    ) {
        if let Some(resource) = resource
            && !self.watched.iter().any(|watched| watched.resource.key() == resource.key())
        {
            self.watch_at(
                resource,
                resources.uuid_to_resource_path(resource.resource_uuid()).filter(|path| path.exists()),
            );
        }
    }

    pub fn watch_at<T: TextFile + TypedResourceData>(
        &mut self,
        resource: &Resource<T>,
        path: Option<PathBuf>,
    ) {
        let apply: Apply =
            |resource, path, bytes| T::from_bytes(path, bytes).map(|data| resource.commit_ok(data));
        let resource = resource.clone().into_untyped();
        self.watched.push(Watched { resource, path, apply, last_read: None, problem: None });
    }

    pub fn file_of(&self, key: u64) -> Option<&Path> {
        self.watched.iter().find(|watched| watched.resource.key() == key)?.path.as_deref()
    }

    pub fn problems(&self) -> impl Iterator<Item = &FileError> {
        self.watched.iter().filter_map(|watched| watched.problem.as_ref())
    }

    pub fn advance(&mut self, seconds: f64) {
        self.seconds_to_next_look -= seconds;
        if self.seconds_to_next_look <= 0.0 {
            self.seconds_to_next_look = SECONDS_BETWEEN_LOOKS;
            self.look();
        }
    }

    /// Reads every file now, and says whether any had changed.
    pub fn look(&mut self) -> bool {
        self.watched.iter_mut().map(Watched::look).fold(false, BitOr::bitor)
    }
}

impl Watched {
    fn look(&mut self) -> bool {
        let Some(path) = &self.path else { return false };
        let read = read_bytes(path, MOST_TEXT_MEGABYTES);
        if self.last_read.as_ref() == Some(&read) {
            return false;
        }
        self.problem = read
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|bytes| (self.apply)(&self.resource, path, bytes))
            .err();
        if let Some(problem) = &self.problem {
            Log::err(problem.to_string());
        }
        self.last_read = Some(read);
        true
    }
}
