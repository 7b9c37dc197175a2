//! Where the animals of a new ocean go. Either layout places exactly so many, in one pass and no extra memory.

use super::OceanSettings;
use engine::Generator;

/// Some cells that are still to be filled, and the animals that must go among them.
#[derive(Clone, Copy)]
pub(super) struct Urn {
    cells: u32,
    fish: u32,
    animals: u32,
}

impl Urn {
    /// The whole ocean.
    pub fn new(settings: &OceanSettings) -> Self {
        let cells = settings.open_cells();
        let fish = settings.fish.of(cells);
        Self { cells, fish, animals: fish + settings.sharks.of(cells) }
    }

    /// What goes in the next cell: 0 for water, 1 for a shark or 2 for a fish. Every arrangement is equally likely.
    #[inline]
    pub fn draw(&mut self, generator: &mut Generator) -> usize {
        let drawn = generator.below(self.cells);
        let (is_fish, is_animal) = (u32::from(drawn < self.fish), u32::from(drawn < self.animals));
        *self = Self { cells: self.cells - 1, fish: self.fish - is_fish, animals: self.animals - is_animal };
        (is_fish + is_animal) as usize
    }
}

/// Sharks in the cells nearest to the centre, and fish in the next nearest.
pub(super) struct Disc {
    sides: [u32; 2],
    /// The distances at which the sharks and then the fish run out. The cells just so far away share the last of
    /// them by lot, so that no direction is favoured.
    rims: [(u32, Urn); 2],
}

impl Disc {
    pub fn new(settings: &OceanSettings) -> Self {
        let (sides, all) = ([settings.width, settings.height], Urn::new(settings));
        let sharks = all.animals - all.fish;
        let rim = |count: u32| {
            // Bit by bit, the greatest distance that has fewer than `count` cells nearer than it.
            let further = |far: u32, bit: u32| {
                if nearer_than(far | 1 << bit, sides) < count { far | 1 << bit } else { far }
            };
            let far = (0..30).rev().fold(0, further);
            let inside = nearer_than(far, sides);
            let cells = nearer_than(far + 1, sides) - inside;
            let [sharks, animals] =
                [sharks, all.animals].map(|count| count.saturating_sub(inside).min(cells));
            (far, Urn { cells, fish: animals - sharks, animals })
        };
        Self { sides, rims: [sharks, all.animals].map(rim) }
    }

    /// As [`Urn::draw`], for the cell at this place.
    pub fn draw(&mut self, x: u32, y: u32, generator: &mut Generator) -> usize {
        let far = from_middle(x, self.sides[0]) + from_middle(y, self.sides[1]);
        match self.rims.iter_mut().zip(1..).find(|((rim, _), _)| far <= *rim) {
            Some(((rim, urn), _)) if far == *rim => urn.draw(generator),
            Some((_, kind)) => kind,
            None => 0,
        }
    }
}

/// The distance of a row or column from the middle of its `side`, in half cells and squared, so that it is whole.
fn from_middle(line: u32, side: u32) -> u32 {
    (2 * line + 1).abs_diff(side).pow(2)
}

/// How many cells are nearer to the centre than `far`, which is measured as [`from_middle`] measures.
fn nearer_than(far: u32, [width, height]: [u32; 2]) -> u32 {
    let reaches = (0..height).filter_map(|y| far.checked_sub(from_middle(y, height) + 1)).map(u32::isqrt);
    // Columns lie at odd numbers of half cells from the middle of an even side, and at even numbers otherwise.
    reaches.map(|reach| (reach + (reach + width) % 2).min(width)).sum()
}
