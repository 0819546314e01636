//! Settings with the rules that follow from them, made once for all the characters that use one file.

use super::SettingsResource;
use crate::{
    settings::Settings,
    sim::{MoveSet, Rules},
};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct Rulebook {
    pub settings: Settings,
    pub rules: Rules,
}

impl Rulebook {
    pub fn new(settings: Settings, own_moves: &MoveSet) -> Arc<Self> {
        Arc::new(Self { rules: settings.rules().with_moves(own_moves), settings })
    }
}

/// The rulebooks in use, by the key of their resource. The built-in one has none.
#[derive(Debug, Default)]
pub(super) struct Rulebooks(FxHashMap<Option<u64>, Arc<Rulebook>>);

impl Rulebooks {
    /// The same one for as long as the file's values are the same. None for a file that has not loaded.
    pub fn of(&mut self, file: &Option<SettingsResource>) -> Option<Arc<Rulebook>> {
        let Some(file) = file else { return Some(self.built_in()) };
        let guard = file.data_ref();
        let settings = guard.as_loaded_ref()?;
        let make = || Rulebook::new(*settings, &MoveSet::default());
        let book = self.0.entry(Some(file.key())).or_insert_with(make);
        if book.settings != *settings {
            *book = make();
        }
        Some(book.clone())
    }

    pub fn built_in(&mut self) -> Arc<Rulebook> {
        self.0.entry(None).or_insert_with(|| Rulebook::new(Settings::default(), &MoveSet::default())).clone()
    }

    pub fn forget_unused(&mut self) {
        self.0.retain(|_, book| Arc::strong_count(book) > 1);
    }
}
