//! The values of one dimension of a sweep, as an axis.

use crate::Variation;
use crate::values::numbers;
use chart::{Scale, numeral};
use engine::settings::Value;
use engine::words::listed;
use std::collections::BTreeMap;

/// The places on one axis, each with a value for every key that goes along it.
pub(super) struct Places<'a> {
    members: &'a [&'a Variation],
    values: Vec<Vec<Value>>,
    indices: BTreeMap<String, usize>,
}

impl<'a> Places<'a> {
    /// With no `members`, there is one place.
    pub fn of(members: &'a [&'a Variation]) -> Self {
        let mut places = Self { members, values: Vec::new(), indices: BTreeMap::new() };
        places.include(members);
        places
    }

    pub fn count(&self) -> usize {
        self.values.len()
    }

    /// Adds the values of the same keys in another sweep, and gives the index of each.
    pub fn include(&mut self, members: &[&Variation]) -> Vec<usize> {
        let index_of = |values: Vec<Value>| {
            *self.indices.entry(label(&values, ", ")).or_insert_with(|| {
                self.values.push(values);
                self.values.len() - 1
            })
        };
        values_of(members).map(index_of).collect()
    }

    /// Where the values of the same keys in another sweep are, if they are here.
    pub fn find(&self, members: &[&Variation]) -> Vec<Option<usize>> {
        values_of(members).map(|values| self.indices.get(&label(&values, ", ")).copied()).collect()
    }

    pub fn scale(&self) -> Scale {
        let of_key = |place: usize| numbers(self.values.iter().map(|values| &values[place]));
        let labels = |between| self.values.iter().map(|values| label(values, between)).collect();
        let keys: Vec<&str> = self.members.iter().map(|own| own.key.as_str()).collect();
        let in_turn = || (0..self.count()).map(|index| index as f64).collect();
        match keys[..] {
            [] => Scale { title: String::new(), labels: vec!["As set".to_owned()], numbers: None },
            [_] => Scale { title: title(self.members[0]), labels: labels(""), numbers: of_key(0) },
            ["width", "height"] | ["height", "width"] => {
                match of_key(0).zip(of_key(1)).and_then(|(a, b)| areas(&a, &b)) {
                    Some(areas) => {
                        let labels = areas.iter().copied().map(numeral).collect();
                        Scale {
                            title: format!("Area in cells ({})", keys.join(" × ")),
                            labels,
                            numbers: Some(areas),
                        }
                    }
                    None => {
                        let title = format!("Shape ({})", keys.join(" × "));
                        Scale { title, labels: labels("×"), numbers: Some(in_turn()) }
                    }
                }
            }
            _ => {
                let is_rising = |numbers: &Vec<f64>| numbers.is_sorted_by(|a, b| a < b);
                let numbers = of_key(0).map(|own| if is_rising(&own) { own } else { in_turn() });
                let titles: Vec<String> = self.members.iter().copied().map(title).collect();
                Scale {
                    title: format!("{}, together", listed(&titles, "and")),
                    labels: labels(", "),
                    numbers,
                }
            }
        }
    }
}

/// "Wolves: speed (cells per step)".
fn title(Variation { label, unit, .. }: &Variation) -> String {
    if unit.is_empty() { label.clone() } else { format!("{label} ({unit})") }
}

fn values_of(members: &[&Variation]) -> impl Iterator<Item = Vec<Value>> {
    let count = members.first().map_or(1, |first| first.count());
    (0..count).map(|index| members.iter().map(|own| own.value(index)).collect())
}

fn label(values: &[Value], between: &str) -> String {
    values.iter().map(Value::to_string).collect::<Vec<_>>().join(between)
}

/// The areas of boards with these sides, if no side shrinks as the other grows. Otherwise it is their
/// shape that is being studied.
fn areas(first: &[f64], second: &[f64]) -> Option<Vec<f64>> {
    let mut boards: Vec<(u32, u32)> = first.iter().zip(second).map(|(&a, &b)| (a as u32, b as u32)).collect();
    boards.sort_unstable();
    boards.is_sorted_by_key(|&(_, side)| side).then(|| first.iter().zip(second).map(|(a, b)| a * b).collect())
}
