//! What a user gives when creating or editing an animal.

use super::{Body, Position};
use engine::{Refusal, number};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

engine::choice! {
    /// A number about an animal that the user may set.
    pub enum Property {
        X = "x",
        Y = "y",
        Z = "z",
        Torso = "torso",
        Head = "head",
        Tail = "tail",
        Legs = "legs",
        Length = "length",
        Radius = "radius",
        Mass = "mass",
        Vertebrae = "vertebrae",
    }
}

/// Some of an animal's fields. What is left out is generated, or stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    pub name: Option<String>,
    pub numbers: BTreeMap<Property, f64>,
}

impl Details {
    /// Reads keys and values as typed at the console or into a form.
    pub fn parse<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Self, Refusal> {
        let mut details = Self::default();
        for (key, text) in pairs {
            let key = key.to_lowercase();
            let repeated = match key.as_str() {
                "name" => details.name.replace(text.trim().to_owned()).is_some(),
                "id" | "kind" | "cell" | "total_length" | "volume" => {
                    return Err(Refusal::about(&key, format!("An animal's {key} cannot be set.")));
                }
                _ => {
                    let known = || ["name"].into_iter().chain(Property::WORDS.iter().copied());
                    let property =
                        Property::parse("", &key).map_err(|_| Refusal::unknown("field", &key, known()))?;
                    details.numbers.insert(property, number::real(&key, text)?).is_some()
                }
            };
            if repeated {
                return Err(Refusal::about(&key, format!("{key} is given twice.")));
            }
        }
        Ok(details)
    }

    /// The position and body with these details put in. Creating and editing both come
    /// through here, so they have the same checks.
    pub(super) fn over(&self, mut position: Position, mut body: Body) -> Result<(Position, Body), Refusal> {
        self.name.as_deref().map_or(Ok(()), super::check_name)?;
        for (&property, &value) in &self.numbers {
            match property {
                Property::X => position.x = value,
                Property::Y => position.y = value,
                Property::Z => position.z = value,
                _ => body.set(property, value)?,
            }
        }
        Ok((position.checked()?, body))
    }
}
