//! Giving each species a colour that can be told from the others'.

use super::catalogue::words_of;
use super::{Appearance, Look, rgb};
use engine::Rgb;

/// For a species whose own colour is taken. There are enough for any cast.
const SPARE: [u32; 24] = [
    0x56b4e9, 0xe69f00, 0xcc79a7, 0xf0e442, 0x2fbf9a, 0xb39dff, 0xff8a80, 0x9ccc65, 0x80f0f0, 0xd7a86e,
    0xffc0e0, 0x6070d8, 0xd0f0b0, 0xe04848, 0x9c7060, 0x90a4ae, 0xffffff, 0xe060f0, 0x40d840, 0x208898,
    0x909020, 0xff4fa0, 0x9850c0, 0xffd8a0,
];
/// The colours that a name such as "red seaweed" asks for.
const NAMED: [(&str, u32); 12] = [
    ("red", 0xe8604c),
    ("orange", 0xff9a3c),
    ("yellow", 0xf0e442),
    ("green", 0x5fcf5a),
    ("blue", 0x56a4f0),
    ("purple", 0xb08ad8),
    ("pink", 0xf8a0c0),
    ("brown", 0xb5825a),
    ("white", 0xf6f4ee),
    ("grey", 0xa8adb5),
    ("gray", 0xa8adb5),
    ("black", 0x6c7078),
];
/// The least [distance](Rgb::distance) between the colours of two species, and of two with one picture.
const APART: f32 = 0.13;
const APART_IF_ALIKE: f32 = 0.22;

/// The colours that a menu offers.
pub fn colours_on_offer() -> impl Iterator<Item = Rgb> {
    [Look::Grass, Look::Tree, Look::Sheep].into_iter().map(Look::colour).chain(SPARE.map(rgb))
}

/// The colour of its name or its picture, or else another that is well apart from all that are `taken`.
pub(super) fn free_colour(name: &str, look: Look, taken: &[Appearance]) -> Rgb {
    let named = |word: &str| NAMED.iter().find(|(own, _)| own.eq_ignore_ascii_case(word));
    let own = words_of(name).find_map(named).map_or(look.colour(), |&(_, colour)| rgb(colour));
    let mut others = Vec::from(SPARE.map(rgb));
    // An otter should stay as like an otter as it can, but two kinds of otter need two hues.
    if taken.iter().all(|other| other.look != look) {
        others.extend([own.mixed(rgb(0xffffff), 0.4), own.mixed(rgb(0), 0.27)]);
        others.sort_by(|one, other| one.distance(own).total_cmp(&other.distance(own)));
    }
    let choices = [own].into_iter().chain(others);
    // From 1 up, it is far enough from them all.
    let room = |colour: &Rgb| {
        let least = |other: &Appearance| if other.look == look { APART_IF_ALIKE } else { APART };
        taken.iter().map(|other| colour.distance(other.colour) / least(other)).fold(1.0, f32::min)
    };
    choices.min_by(|one, other| room(other).total_cmp(&room(one))).unwrap_or(own)
}
