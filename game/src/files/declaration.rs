//! Lists a struct's settings from its `Reflect` derive, so that each is declared only once.

use fyrox_core::reflect::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// The value of one setting.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A number.
    Number(f64),
    /// On or off.
    Switch(bool),
    /// A list of names.
    Names(Vec<String>),
}

/// Cuts a number to nine decimals, which drops the dust that a slider leaves.
pub(crate) fn without_dust(number: f64) -> f64 {
    (number * 1e9).round() / 1e9
}

pub(super) fn section_of(path: &str) -> Option<&str> {
    Some(path.rsplit_once('.')?.0)
}

pub(super) fn name_of(path: &str) -> &str {
    path.rsplit_once('.').map_or(path, |(_, name)| name)
}

/// Writes RON, to nine decimals.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{:?}", without_dust(*number)),
            Self::Switch(switch) => write!(f, "{switch}"),
            Self::Names(names) => write!(f, "{names:?}"),
        }
    }
}

/// One setting.
#[derive(Clone, Debug, PartialEq)]
pub struct Declaration {
    /// Its section and name, such as `jump.height`.
    pub path: String,
    /// What it does, with its unit in brackets at the end.
    pub meaning: String,
    /// The least and greatest number allowed.
    pub range: (f64, f64),
    /// A sensible amount to change a number by.
    pub step: f64,
    /// Its value in the struct that was listed.
    pub value: Value,
}

/// Every setting in `root` and its sections, in the order declared.
pub fn declarations(root: &dyn Reflect) -> Vec<Declaration> {
    let mut all = Vec::new();
    collect(root, "", &mut all);
    all
}

fn collect(section: &dyn Reflect, prefix: &str, all: &mut Vec<Declaration>) {
    section.fields_ref(&mut |fields| {
        for field in fields {
            let path = format!("{prefix}{}", field.name);
            let any = field.value.field_value_as_any_ref();
            let value = (any.downcast_ref().copied().map(Value::Number))
                .or_else(|| any.downcast_ref().copied().map(Value::Switch))
                .or_else(|| any.downcast_ref().cloned().map(Value::Names));
            match value {
                Some(value) => all.push(Declaration {
                    path,
                    meaning: field.doc.trim().to_owned(),
                    range: (field.min_value.unwrap_or(f64::MIN), field.max_value.unwrap_or(f64::MAX)),
                    step: field.step.unwrap_or(0.1),
                    value,
                }),
                None => collect(field.value.field_value_as_reflect(), &format!("{path}."), all),
            }
        }
    });
}

impl Declaration {
    /// Its section; empty if it is in none.
    pub fn section(&self) -> &str {
        section_of(&self.path).unwrap_or_default()
    }

    /// Its name within its section.
    pub fn name(&self) -> &str {
        name_of(&self.path)
    }

    /// The unit that its meaning ends with; empty if there is none.
    pub fn unit(&self) -> &str {
        self.meaning.strip_suffix(").").and_then(|rest| rest.rsplit_once('(')).map_or("", |(_, unit)| unit)
    }

    /// Stores `value` in a struct of the type that this was listed from, if this setting takes it.
    pub fn set(&self, root: &mut dyn Reflect, value: Value) -> bool {
        let is_allowed = self.takes(&value);
        if is_allowed {
            self.assign(root, value);
        }
        is_allowed
    }

    fn takes(&self, value: &Value) -> bool {
        std::mem::discriminant(value) == std::mem::discriminant(&self.value)
            && !matches!(value, Value::Number(number) if !(self.range.0..=self.range.1).contains(number))
    }

    /// The values that it takes, in words.
    pub fn allowed(&self) -> String {
        match self.value {
            Value::Number(_) => format!("a number from {} to {}", self.range.0, self.range.1),
            Value::Switch(_) => "true or false".to_owned(),
            Value::Names(_) => "a list of quoted names".to_owned(),
        }
    }

    /// The value that `ron` spells, if this setting takes it.
    pub(super) fn read(&self, ron: &str) -> Option<Value> {
        let value = match self.value {
            Value::Number(_) => ron::from_str(ron).map(Value::Number),
            Value::Switch(_) => ron::from_str(ron).map(Value::Switch),
            Value::Names(_) => ron::from_str(ron).map(Value::Names),
        };
        value.ok().filter(|value| self.takes(value))
    }

    /// Stores a value from [`Self::read`] in the struct that this was listed from.
    pub(super) fn assign(&self, root: &mut dyn Reflect, value: Value) {
        let mut boxed: Option<Box<dyn Reflect>> = Some(match value {
            Value::Number(number) => Box::new(number),
            Value::Switch(switch) => Box::new(switch),
            Value::Names(names) => Box::new(names),
        });
        root.resolve_path_mut(&self.path, &mut |field| {
            let stored = field.ok().zip(boxed.take()).is_some_and(|(field, value)| field.set(value).is_ok());
            debug_assert!(stored, "{} was listed from another type", self.path);
        });
    }
}
