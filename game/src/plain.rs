//! Lets serde save the types that do not know it: `#[serde(with = "fyrox_parkour::plain::vector")]`.
//!
//! glam has a feature for this, but turning that on would make every game rebuild Fyrox.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

/// A [`DVec3`](crate::math::DVec3), as three numbers.
pub mod vector {
    use super::*;
    use crate::math::DVec3;

    /// Saves one.
    pub fn serialize<S: Serializer>(vector: &DVec3, to: S) -> Result<S::Ok, S::Error> {
        vector.to_array().serialize(to)
    }

    /// Reads one.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<DVec3, D::Error> {
        Deserialize::deserialize(from).map(DVec3::from_array)
    }
}

/// A [`DPose3`](crate::math::DPose3), as its translation and its rotation.
pub mod pose {
    use super::*;
    use crate::math::{DPose3, DQuat, DVec3};

    /// Saves one.
    pub fn serialize<S: Serializer>(pose: &DPose3, to: S) -> Result<S::Ok, S::Error> {
        (pose.translation.to_array(), pose.rotation.to_array()).serialize(to)
    }

    /// Reads one.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<DPose3, D::Error> {
        let (translation, rotation) = Deserialize::deserialize(from)?;
        Ok(DPose3::from_parts(DVec3::from_array(translation), DQuat::from_array(rotation)))
    }
}

/// The name of a move or a motion. Give the field this type: serde would try to borrow a plain
/// `&'static str` from the file.
pub type Name = &'static str;

/// A [`Name`]. Each one that is read is kept for good, so their number and length are limited.
pub mod name {
    use super::*;
    use std::{
        collections::BTreeSet,
        sync::{Mutex, PoisonError},
    };

    const LONGEST: usize = 200;
    const MOST: usize = 10_000;

    /// Saves one.
    pub fn serialize<S: Serializer>(name: &Name, to: S) -> Result<S::Ok, S::Error> {
        name.serialize(to)
    }

    /// Reads one.
    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Name, D::Error> {
        static KNOWN: Mutex<BTreeSet<Name>> = Mutex::new(BTreeSet::new());
        let name = String::deserialize(from)?;
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = known.get(name.as_str()) {
            return Ok(known);
        }
        if name.len() > LONGEST || known.len() >= MOST {
            return Err(D::Error::custom("too many names, or one that is too long"));
        }
        let name: Name = name.leak();
        known.insert(name);
        Ok(name)
    }
}
