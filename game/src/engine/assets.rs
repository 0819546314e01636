//! Text files as Fyrox resources: the kit's own, and a way to add more that [`follow_file`](super::follow_file)
//! keeps up to date.

use super::Bindings;
use crate::{
    files::{Document, FileError, TextFile},
    pose::PoseBook,
    settings::Settings,
};
use fyrox::{
    asset::{
        Resource, TypedResourceData,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        state::LoadError,
    },
    core::{TypeUuidProvider, Uuid},
};
use std::{
    marker::PhantomData,
    path::{Path, PathBuf},
    sync::Arc,
};

/// A settings file that scripts point at.
pub type SettingsResource = Resource<Settings>;
/// A bindings file that scripts point at.
pub type BindingsResource = Resource<Bindings>;
/// A file of key poses that scripts point at.
pub type PosesResource = Resource<PoseBook>;

/// For data that has no fields in the Inspector, which therefore saves it only as a new file.
pub fn create_with(text: &str, path: &Path) -> Result<(), FileError> {
    if path.exists() {
        return Ok(());
    }
    crate::files::write_atomically(path, text.as_bytes())
}

/// Makes a type a Fyrox resource with this UUID, which is saved by calling `store(&value, path)`.
#[macro_export]
macro_rules! document_resource {
    ($type:ty, $uuid:literal, $store:expr) => {
        impl fyrox::core::TypeUuidProvider for $type {
            fn type_uuid() -> fyrox::core::Uuid {
                fyrox::core::uuid!($uuid)
            }
        }

        impl fyrox::asset::ResourceData for $type {
            fn type_uuid(&self) -> fyrox::core::Uuid {
                <Self as fyrox::core::TypeUuidProvider>::type_uuid()
            }

            fn save(&mut self, path: &std::path::Path) -> Result<(), Box<dyn std::error::Error>> {
                // The editor logs an error's debug form, which for a string is its words.
                $store(self, path).map_err(|error| error.to_string().into())
            }

            fn can_be_saved(&self) -> bool {
                true
            }

            fn try_clone_box(&self) -> Option<Box<dyn fyrox::asset::ResourceData>> {
                Some(Box::new(self.clone()))
            }
        }
    };
}

document_resource!(Settings, "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c01", Settings::store);
document_resource!(Bindings, "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c02", Bindings::store);
document_resource!(PoseBook, "6d1f0c52-7a0e-4c55-9b52-3f1f4f6a8c03", |_, path| create_with(
    PoseBook::BUILT_IN_TEXT,
    path
));

/// Has Fyrox load files with these `extensions` as `T`.
pub fn register<T: TextFile + TypedResourceData>(
    resources: &ResourceManager,
    extensions: &'static [&'static str],
) {
    resources.add_loader(Loader::<T> { extensions, data: PhantomData });
    resources.state().constructors_container.add::<T>();
}

/// A copy of a resource's data, if there is a resource and it has loaded.
pub(super) fn current<T: Clone + TypedResourceData>(resource: &Option<Resource<T>>) -> Option<T> {
    resource.as_ref()?.data_ref().as_loaded_ref().cloned()
}

struct Loader<T> {
    extensions: &'static [&'static str],
    data: PhantomData<fn() -> T>,
}

impl<T: TextFile + TypedResourceData> ResourceLoader for Loader<T> {
    fn extensions(&self) -> &[&str] {
        self.extensions
    }

    fn data_type_uuid(&self) -> Uuid {
        <T as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, path: PathBuf, io: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move {
            let bytes = io.load_file(&path).await.map_err(LoadError::new)?;
            T::from_bytes(&path, &bytes)
                .map(LoaderPayload::new)
                .map_err(|error| LoadError::new(error.to_string()))
        })
    }
}
