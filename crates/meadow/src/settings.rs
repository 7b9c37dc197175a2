//! The meadow's settings and presets.

use super::name_list;
use engine::Refusal;
use engine::cull::Rounding;
use engine::settings::{FileKind, FormerValue, Kind, Lines, Preset, Settings, Value};
use engine::words::grouped;

/// Births wait while this many are alive.
pub const MOST_ANIMALS: u32 = 1_000_000;

const MAZE: [&str; 7] = ["#######", "#.....#", "#.#.#.#", "#..#.##", "#.#...#", "#...#.#", "#######"];

engine::settings! {
    /// Times are in steps, and distances in the units of positions.
    pub struct MeadowSettings with curves {
        /// Cells along each side of the grid.
        size: u32 = 16, "Grid size" in "cells a side", Kind::Whole(2, 1024), NewWorld;
        /// The width of one cell.
        cell_size: u32 = 10, "Cell size" in "units of distance", Kind::OneOf(&[5, 10]), NewWorld;
        /// Cats at the start, at random places.
        cats: u32 = 5, "Cats" in "at the start", Kind::Whole(0, MOST_ANIMALS), NewWorld;
        /// Snakes at the start, at random places.
        snakes: u32 = 5, "Snakes" in "at the start", Kind::Whole(0, MOST_ANIMALS), NewWorld;
        /// A square of . (open) and # (hedge). It sets the size.
        map: Lines = Lines::default(), "Hedge map", Kind::File(FileKind::Map(".#")), NewWorld;
        /// When off, animals only wander: nobody hunts, breeds or dies.
        ecology: bool = true, "Ecology", Kind::Flag, Live;
        /// Steps between a snake's young.
        snake_breed: u32 = 100, "Snake breeding" in "steps between young", Kind::Whole(1, 1000), Live;
        /// A snake does not breed with this many others in its 3×3 block of cells.
        snake_crowd: u32 = 2, "Snake crowding" in "snakes nearby", Kind::Whole(1, 20), Live;
        /// How far a snake moves in a step.
        snake_speed: f64 = 0.5, "Snake speed" in "distance per step", Kind::Real(0.0, 4.0), Live;
        /// A snake in the open flees from a cat this near.
        snake_sight: f64 = 3.0, "Snake sight" in "units of distance", Kind::Real(0.0, 30.0), Live;
        /// Meals between a cat's kittens.
        cat_meals: u32 = 5, "Meals per kitten", Kind::Whole(1, 50), Live;
        /// Steps that a cat rests after a meal.
        cat_rest: u32 = 40, "Cat's rest" in "steps after a meal", Kind::Whole(0, 500), Live;
        /// Steps without a meal after which a cat starves.
        starve: u32 = 400, "Cat starves after" in "steps without food", Kind::Whole(1, 2000), Live;
        /// How far a cat moves in a step.
        cat_speed: f64 = 0.8, "Cat speed" in "distance per step", Kind::Real(0.0, 4.0), Live;
        /// A cat chases the nearest snake in the open that is this near.
        cat_sight: f64 = 9.0, "Cat sight" in "units of distance", Kind::Real(0.0, 30.0), Live;
        /// A cat catches its snake when it is this near.
        cat_reach: f64 = 1.5, "Cat's reach" in "units of distance", Kind::Real(0.0, 4.0), Live;
        /// Your own names for cats, in place of the built-in ones.
        cat_names: Lines = Lines::default(), "Cat names", Kind::File(FileKind::Names), Live;
        /// Your own names for snakes, in place of the built-in ones.
        snake_names: Lines = Lines::default(), "Snake names", Kind::File(FileKind::Names), Live;
        /// Whether the fraction of an animal that a cull leaves over counts towards the next.
        rounding: Rounding = Rounding::Carried, "Rounding", Kind::Choice(Rounding::WORDS), NewWorld;
    }
}

impl MeadowSettings {
    /// Reads a grid size as typed.
    pub fn parse_size(text: &str) -> Result<u32, Refusal> {
        let mut settings = Self::default();
        settings.set_text("size", text)?;
        Ok(settings.size)
    }

    /// These settings, with the starting numbers of those `before` in proportion to the new area.
    pub fn in_proportion_to(self, before: &Self) -> Self {
        let (usual, area) = (Self::default(), |own: &Self| f64::from(own.size * own.cell_size).powi(2));
        // Fewer than the usual handful would not last on any grid.
        let scaled = |count: u32, from: &Self, to: &Self| {
            let count_there = (f64::from(count) * area(to) / area(from)).round() as u32;
            count_there.clamp(count.min(usual.cats), MOST_ANIMALS / 2)
        };
        let suited = |count: u32| match count == scaled(usual.cats, &usual, before) {
            _ if area(&self) == area(before) => count,
            true => scaled(usual.cats, &usual, &self),
            false => scaled(count, before, &self),
        };
        Self { cats: suited(self.cats), snakes: suited(self.snakes), ..self }
    }
}

const PRESETS: &[Preset<MeadowSettings>] = &[
    Preset {
        name: "living",
        about: "A few cats and snakes that hunt, hide and breed.",
        build: MeadowSettings::default,
    },
    Preset {
        name: "classroom",
        about: "10×10 with the ecology off, for trying the operations.",
        build: || MeadowSettings { size: 10, ecology: false, ..MeadowSettings::default() },
    },
    Preset {
        name: "crowd",
        about: "Thousands of animals on 128×128.",
        build: || MeadowSettings { size: 128, cats: 2000, snakes: 3000, ..MeadowSettings::default() },
    },
    Preset {
        name: "maze",
        about: "Hedges to send a cat and a snake through.",
        build: || MeadowSettings {
            size: 7,
            map: MAZE.map(String::from).into(),
            cats: 1,
            snakes: 1,
            ecology: false,
            ..MeadowSettings::default()
        },
    },
];

impl Settings for MeadowSettings {
    fn presets() -> &'static [Preset<Self>] {
        PRESETS
    }

    fn check(&self) -> Result<(), Refusal> {
        let animals = self.cats + self.snakes;
        if animals > MOST_ANIMALS {
            let (asked, most) = (grouped(animals), grouped(MOST_ANIMALS));
            return Err(Refusal::about(
                "cats",
                format!("cats and snakes come to {asked}, but the meadow holds at most {most}."),
            ));
        }
        for (key, names) in [("cat_names", &self.cat_names), ("snake_names", &self.snake_names)] {
            let refused = |refusal: Refusal| Refusal::about(key, format!("In {key}: {}", refusal.sentence));
            name_list::checked(names).map_err(refused)?;
        }
        let Some(first) = self.map.first() else { return Ok(()) };
        let (width, height) = (first.len(), self.map.len());
        if width != height || !(2..=1024).contains(&width) || width != self.size as usize {
            let sentence =
                format!("A meadow's map must be a square from 2×2 to 1024×1024, not {width}×{height}.");
            return Err(Refusal::about("map", sentence));
        }
        if animals > 0 && !self.map.iter().any(|row| row.contains('.')) {
            return Err(Refusal::about("map", "The map is all hedge, which leaves no room for the animals."));
        }
        Ok(())
    }

    fn former_values(&self) -> &'static [FormerValue] {
        &[Rounding::FORMER]
    }

    fn revise(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        let map = self.map.clone();
        self.set(key, value)?;
        if key == "size" {
            self.map = engine::map::resized(&map, [self.size; 2]);
        }
        Ok(())
    }

    fn is_idle(&self, key: &str) -> bool {
        !self.ecology
            && [
                "snake_breed",
                "snake_crowd",
                "snake_sight",
                "cat_meals",
                "cat_rest",
                "starve",
                "cat_sight",
                "cat_reach",
            ]
            .contains(&key)
    }

    fn follow(&mut self, key: &str) {
        match key {
            "map" if !self.map.is_empty() => self.size = self.map.len().clamp(2, 1024) as u32,
            "size" if self.map.len() != self.size as usize => self.map = Lines::default(),
            _ => {}
        }
    }
}
