//! How species are drawn. Nothing here changes a run.

mod catalogue;
mod colours;

pub use catalogue::Look;
pub use colours::colours_on_offer;

use crate::{Life, Recorded, Species, SpeciesId, WebSettings};
use engine::Rgb;

fn rgb(hex: u32) -> Rgb {
    Rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// A species' picture and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub look: Look,
    pub colour: Rgb,
}

impl Appearance {
    /// With another look, or another colour.
    #[inline]
    pub(crate) fn but(self, look: Option<Look>, colour: Option<Rgb>) -> Self {
        Self { look: look.unwrap_or(self.look), colour: colour.unwrap_or(self.colour) }
    }
}

/// For the states that an animal is not born in, in turn.
const STATE_COLOURS: [u32; 8] =
    [0xff5c5c, 0x4fc3ff, 0xffd740, 0xd18cff, 0x4de3a5, 0xff9f43, 0xff8ad1, 0xb8c4cc];
/// How many shapes there are for marks.
pub const MARK_SHAPES: usize = 6;

/// How a state shows, in the world and on the graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateMark {
    pub species: SpeciesId,
    pub state: String,
    pub colour: Rgb,
    /// That of its line's symbol.
    pub shape: usize,
    /// The first state of a group has a line, but its animals wear no mark.
    pub is_worn: bool,
}

impl WebSettings {
    /// One for each state that the run has had.
    pub fn state_marks(&self) -> Vec<StateMark> {
        let states = self.ledger().filter_map(|(_, what)| {
            if let Recorded::State(id, state) = what { Some((*id, state)) } else { None }
        });
        let (mut worn, mut looks) = (STATE_COLOURS.into_iter().map(rgb).cycle(), None);
        let mark = |(place, (species, state)): (usize, (SpeciesId, &String))| {
            let is_worn = self[species].makeup.state(state).is_none_or(|(_, place)| place > 0);
            let own = looks.get_or_insert_with(|| self.appearances())[species.index()]
                .colour
                .mixed(rgb(0x5fd08a), 0.55);
            let colour = if is_worn { worn.next().unwrap_or(own) } else { own };
            StateMark { species, state: state.clone(), colour, shape: place % MARK_SHAPES, is_worn }
        };
        states.enumerate().map(mark).collect()
    }

    /// The spot of paint that field work leaves, for each species that may have one.
    pub fn field_marks(&self) -> impl Iterator<Item = StateMark> {
        let marked =
            self.cast().filter(|(_, own)| own.may_be_marked && own.makeup.state(crate::MARKS[1]).is_none());
        marked.map(|(species, _)| StateMark {
            species,
            state: crate::MARKS[1].to_owned(),
            colour: rgb(0xff3df5),
            shape: 0,
            is_worn: true,
        })
    }

    /// By ID: what was chosen, or else what follows from the name, in a colour that is like no other's.
    pub fn appearances(&self) -> Vec<Appearance> {
        let chosen = |species: &Species| {
            let (look, colour, neutral) = match &species.life {
                Life::Plant(plant) => (plant.look, plant.colour, Look::Plant),
                Life::Animal(animal) => (animal.look, animal.colour, Look::Animal),
            };
            (
                look.or_else(|| Look::suggested_for(&species.name, species.is_plant())).unwrap_or(neutral),
                colour,
            )
        };
        let chosen: Vec<_> = self.species.iter().map(chosen).collect();
        let mut taken: Vec<_> =
            chosen.iter().filter_map(|&(look, colour)| Some(Appearance { look, colour: colour? })).collect();
        let complete = |(species, (look, colour)): (&Species, (Look, Option<Rgb>))| {
            let own = colour.unwrap_or_else(|| colours::free_colour(&species.name, look, &taken));
            taken.extend(colour.is_none().then_some(Appearance { look, colour: own }));
            Appearance { look, colour: own }
        };
        self.species.iter().zip(chosen).map(complete).collect()
    }

    /// One of [`WebSettings::appearances`].
    pub fn appearance(&self, id: SpeciesId) -> Appearance {
        self.appearances()[id.index()]
    }
}
