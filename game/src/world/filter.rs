//! Which bodies meet each other, and which a query sees.

use super::{Body, BodyId, BodyKind};
use serde::{Deserialize, Serialize};

/// Collision groups, as in Fyrox: two things meet if each one's memberships meet the other's filter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Groups {
    /// A bit for each group that this belongs to.
    pub memberships: u32,
    /// A bit for each group that this collides with.
    pub filter: u32,
}

impl Default for Groups {
    fn default() -> Self {
        Self { memberships: u32::MAX, filter: u32::MAX }
    }
}

/// Which bodies a query sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    kinds: u8,
    /// The groups of whoever asks.
    pub groups: Groups,
    /// A body to leave out, usually the asker's own.
    pub except: Option<BodyId>,
}

impl Filter {
    /// Sees every body of these kinds.
    pub fn of(kinds: &[BodyKind]) -> Self {
        let kinds = kinds.iter().fold(0, |mask, kind| mask | 1 << *kind as u8);
        Self { kinds, groups: Groups::default(), except: None }
    }

    /// Whether the query sees `body`.
    #[inline]
    pub fn sees(&self, body: &Body) -> bool {
        self.kinds & 1 << body.kind() as u8 != 0
            && self.groups.memberships & body.groups().filter != 0
            && self.groups.filter & body.groups().memberships != 0
            && self.except != Some(body.id())
    }
}
