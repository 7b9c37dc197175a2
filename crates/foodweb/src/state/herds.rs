//! Animals as saves and digests have them.

use crate::Species;
use crate::animal::{Animal, Field, Holding};
use crate::chance::mix;
use crate::standing::Standing;
use crate::traits::SHADE_STEP;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;

/// So many fields, the first ones, made up the ten words of an animal in saves of format 2.
const PACKED_FIELDS: usize = 11;

/// The animals of one species, in the order of their IDs. Each field that they do not share is there by its name,
/// with four bytes for each animal.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedHerd(pub BTreeMap<String, ByteBuf>);

/// The fields of which each animal of a species has its own, with the highest word that each may be.
fn own_fields(species: &Species) -> impl Iterator<Item = (Field, u32)> {
    Field::ALL.iter().filter_map(|&field| match field.holding(species) {
        Holding::Own { most } => Some((field, most)),
        Holding::Shared(_) => None,
    })
}

impl SavedHerd {
    pub fn new(species: &Species, mut animals: Vec<Animal>) -> Self {
        animals.sort_unstable_by_key(Animal::id);
        let bytes =
            |field| Vec::from_iter(animals.iter().flat_map(|animal| animal.word(field).to_le_bytes()));
        let fields = own_fields(species).filter(|_| !animals.is_empty());
        Self(fields.map(|(field, _)| (field.name().to_owned(), bytes(field).into())).collect())
    }

    /// From a save of format 2, unless it ends within an animal.
    pub fn from_packed(species: &Species, bytes: &[u8]) -> Option<Self> {
        let (animals, rest) = bytes.as_chunks::<40>();
        let words =
            |bytes: &[u8; 40]| std::array::from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word]));
        rest.is_empty().then(|| Self::new(species, animals.iter().map(words).map(unpacked).collect()))
    }

    pub fn len(&self) -> usize {
        self.0.values().next().map_or(0, |bytes| bytes.len() / 4)
    }

    /// Its animals, unless its fields are not those that the species keeps, or are out of their ranges.
    pub fn animals(&self, species: &Species) -> Option<impl Iterator<Item = Animal>> {
        let mut columns = [&[][..]; Field::ALL.len()];
        for (field, most) in own_fields(species).filter(|_| !self.0.is_empty()) {
            let (words, rest) = self.0.get(field.name())?.as_chunks::<4>();
            let is_sound =
                words.len() == self.len() && words.iter().all(|word| u32::from_le_bytes(*word) <= most);
            columns[field as usize] = (is_sound && rest.is_empty()).then_some(words)?;
        }
        let shared =
            Animal::from_words(
                |field| if let Holding::Shared(word) = field.holding(species) { word } else { 0 },
            );
        let animal = move |place: usize| {
            Animal::from_words(|field| {
                columns[field as usize]
                    .get(place)
                    .map_or(shared.word(field), |word| u32::from_le_bytes(*word))
            })
        };
        (self.0.is_empty() || self.0.len() == own_fields(species).count())
            .then(|| (0..self.len()).map(animal))
    }
}

/// A hash of all the animals of a species. It is a sum, which is the same in any order, so nothing has to be sorted.
pub(super) fn hash(species: &Species, with_marks: bool, animals: impl Iterator<Item = Animal>) -> u64 {
    // A later field counts only where it is in use, so that adding one changes no digest.
    let later: Vec<_> = own_fields(species)
        .filter(|(field, _)| *field as usize >= PACKED_FIELDS && (with_marks || *field != Field::Mark))
        .collect();
    let each = animals.map(|animal| {
        later.iter().fold(hash_words(&packed(&animal)), |hash, &(field, _)| {
            let bearing = if Standing::FIELDS.contains(&field) { Standing::WITHOUT_CAUSE } else { u32::MAX };
            mix(hash ^ u64::from(animal.word(field) & bearing))
        })
    });
    each.fold(0, u64::wrapping_add)
}

/// Of an even number of words.
pub(super) fn hash_words(words: &[u32]) -> u64 {
    let pairs = words.as_chunks().0.iter().map(|&[low, high]| u64::from(low) | u64::from(high) << 32);
    pairs.fold(1, |hash, pair| mix(hash ^ pair))
}

/// The ten words of format 2. Digests began with them, so they never change.
fn packed(animal: &Animal) -> [u32; 10] {
    let [id_high, id_low, x, y, energy, age, gait, busy] = animal.first_words();
    [
        id_high,
        id_low,
        x,
        y,
        energy,
        age,
        animal.speed,
        animal.sight,
        gait,
        busy | (animal.shade / SHADE_STEP) << 16,
    ]
}

fn unpacked([id_high, id_low, x, y, energy, age, speed, sight, gait, rest]: [u32; 10]) -> Animal {
    let words: [u32; PACKED_FIELDS] =
        [id_high, id_low, x, y, energy, age, gait, rest & 0xffff, speed, sight, (rest >> 16) * SHADE_STEP];
    Animal::from_words(|field| words.get(field as usize).copied().unwrap_or(0))
}
