//! The keys of the world, of a plant and of an animal.

use crate::Look;
use engine::cull::Rounding;
use engine::settings::{FileKind, FormerValue, Kind, Lines, Percent, Preset, Section, Settings};
use engine::{Refusal, Rgb};

pub const LONGEST_SIDE: u32 = if cfg!(target_family = "wasm") { 4096 } else { 8192 };
pub const MOST_ANIMALS: u32 = 20_000_000;
/// The most speed and sight, in cells.
pub(crate) const FARTHEST: f64 = 50.0;
const LONGEST_REST: u32 = 60_000;

const SIDE: Kind = Kind::Whole(1, LONGEST_SIDE);
const STEPS: Kind = Kind::Whole(0, 1_000_000);
pub(super) const ENERGY: Kind = Kind::Real(0.0, 1_000_000.0);
const CELLS: Kind = Kind::Real(0.0, FARTHEST);
const SHADE: Kind = Kind::Real(0.0, 1.0);
const LOOK: Kind = Kind::OrAuto(&Kind::Choice(Look::WORDS));
const COLOUR: Kind = Kind::OrAuto(&Kind::Colour);
const NEVER: Percent = Percent(0.0);
/// The keys that never change a run.
pub(crate) const APPEARANCE: [&str; 2] = ["look", "colour"];

const FEEDING: Section = Section { rank: 1, title: "Energy" };
const BREEDING: Section = Section { rank: 2, title: "Breeding" };
const TURNOVER: Section = Section { rank: 3, title: "Coming and going" };
const MOVING: Section = Section { rank: 4, title: "Moving and hiding" };
const HEREDITY: Section = Section { rank: 5, title: "Heredity" };
const START: Section = Section { rank: 6, title: "At the start" };

engine::choice! {
    /// What is at the rim of the world.
    pub enum Edges {
        Wrap = "wrap",
        Walls = "walls",
    }
}

engine::choice! {
    /// Who acts first within a step.
    pub enum Order {
        Levels = "levels",
        Listed = "listed",
    }
}

/// How release 0.2 ran a web.
pub(super) const FORMER_VALUES: &[FormerValue] = &[("order", "listed"), Rounding::FORMER];

engine::settings! {
    /// What can be set about the place itself.
    pub struct LandSettings {
        /// Cells from left to right.
        width: u32 = 51, "Width", SIDE, NewWorld;
        /// Cells from top to bottom.
        height: u32 = 51, "Height", SIDE, NewWorld;
        /// Whether opposite edges join, or are walls where animals turn back.
        edges: Edges = Edges::Wrap, "Edges", Kind::Choice(Edges::WORDS), Live;
        /// The shade that camouflage must match, from 0, dark, to 1, light.
        ground_shade: f64 = 0.5, "Ground shade", SHADE, Live;
        /// Rows of . for ground, # for rock and + for refuge. It sets the size.
        map: Lines = Lines::default(), "Map", Kind::File(FileKind::Map(".#+")), NewWorld;
        /// Whether the animals act level by level, with equal chances, or species by species as they are listed.
        order: Order = Order::Levels, "Order of turns", Kind::Choice(Order::WORDS), Live;
        /// Whether fractions that a cull leaves over, and amounts that are tiny beside an animal's energy, still count.
        rounding: Rounding = Rounding::Carried, "Rounding", Kind::Choice(Rounding::WORDS), NewWorld;
    }
}

engine::settings! {
    /// What can be set about a plant, the common things first.
    pub struct PlantSettings {
        /// Each cell's chance of holding it at the start.
        cover: Percent = Percent(50.0), "Cover", Kind::Percent, NewWorld, START;
        /// The steps after which it stands again where it was eaten. 0 is never.
        regrow: u32 = 0, "Regrows after", STEPS, Live;
        /// A bare cell's chance of growing it in a step.
        sprout: Percent = NEVER, "Sprouts", Kind::Percent, Live;
        /// Its chance of seeding each of its four neighbours in a step.
        spread: Percent = NEVER, "Spreads", Kind::Percent, Live;
        /// Its chance of dying in a step.
        wither: Percent = NEVER, "Withers", Kind::Percent, Live, TURNOVER;
        /// Its picture, which never changes a run.
        look: Option<Look> = None, "Look", LOOK, Live;
        /// Its colour, which never changes a run.
        colour: Option<Rgb> = None, "Colour", COLOUR, Live;
    }
}

engine::settings! {
    /// What can be set about an animal, the common things first.
    pub struct AnimalSettings {
        /// How many there are at the start.
        count: u32 = 50, "Count", Kind::Whole(0, MOST_ANIMALS), NewWorld, START;
        /// Its chance of a young in a step, if it has the energy.
        birth_chance: Percent = Percent(4.0), "Birth chance", Kind::Percent, Live;
        /// The least energy with which it breeds.
        birth_energy: f64 = 0.0, "Energy to breed", ENERGY, Live, BREEDING;
        /// The energy that it spends in a step.
        upkeep: f64 = 1.0, "Upkeep", ENERGY, Live;
        /// The cells that it goes in a step. The young inherit it.
        speed: f64 = 1.0, "Speed", CELLS, Live;
        /// How many cells away it sees food and danger. The young inherit it.
        sight: f64 = 0.0, "Sight", CELLS, Live;
        /// Its chance of being taken by people in a step.
        harvest: Percent = NEVER, "Harvest", Kind::Percent, Live, TURNOVER;
        /// The mean number who arrive from outside in a step.
        arrivals: f64 = 0.0, "Arrivals", Kind::Real(0.0, 1_000_000.0), Live, TURNOVER;
        /// The most energy that it starts or arrives with. Left at auto, it is twice its best meal.
        start_energy: Option<f64> = None, "Starting energy", Kind::OrAuto(&ENERGY), Live, FEEDING;
        /// The most energy that it can store. 0 is no limit.
        max_energy: f64 = 0.0, "Most energy", ENERGY, Live, FEEDING;
        /// The most degrees by which it turns as it wanders.
        turn: f64 = 50.0, "Turn", Kind::Real(0.0, 360.0), Live, MOVING;
        /// The steps after a meal in which it neither moves nor eats.
        rest: u32 = 0, "Rest", Kind::Whole(0, LONGEST_REST), Live, FEEDING;
        /// The age in steps at which it dies. 0 is never.
        lifespan: u32 = 0, "Lifespan", STEPS, Live, TURNOVER;
        /// Its chance of dying in a step.
        death_chance: Percent = NEVER, "Death chance", Kind::Percent, Live, TURNOVER;
        /// Births wait while so many of its kind are alive. 0 is no limit.
        limit: u32 = 0, "Limit", Kind::Whole(0, MOST_ANIMALS), Live, BREEDING;
        /// How many young it has at a birth. They and it share its energy equally.
        litter: u32 = 1, "Litter", Kind::Whole(1, 1000), Live, BREEDING;
        /// Its chance of dying in a step for each other of its kind on its cell.
        crowding: Percent = NEVER, "Crowding", Kind::Percent, Live, TURNOVER;
        /// The greatest age in steps with which it starts or arrives.
        start_age: u32 = 0, "Starting age", STEPS, Live, START;
        /// The chance that a catch fails when its shade is just that of the ground.
        camouflage: Percent = NEVER, "Camouflage", Kind::Percent, Live, MOVING;
        /// Its shade, from 0, dark, to 1, light. The young inherit it.
        shade: f64 = 0.5, "Shade", SHADE, Live, MOVING;
        /// How far speeds differ either way at the start.
        speed_variety: f64 = 0.0, "Speed variety", CELLS, Live, HEREDITY;
        /// How far a young's speed may be from its parent's.
        speed_mutation: f64 = 0.0, "Speed mutation", CELLS, Live, HEREDITY;
        /// The energy spent in a step for each unit of speed.
        speed_cost: f64 = 0.0, "Cost of speed", ENERGY, Live, MOVING;
        /// How far sights differ either way at the start.
        sight_variety: f64 = 0.0, "Sight variety", CELLS, Live, HEREDITY;
        /// How far a young's sight may be from its parent's.
        sight_mutation: f64 = 0.0, "Sight mutation", CELLS, Live, HEREDITY;
        /// The energy spent in a step for each unit of sight.
        sight_cost: f64 = 0.0, "Cost of sight", ENERGY, Live, MOVING;
        /// How far shades differ either way at the start.
        shade_variety: f64 = 0.0, "Shade variety", SHADE, Live, HEREDITY;
        /// How far a young's shade may be from its parent's.
        shade_mutation: f64 = 0.0, "Shade mutation", SHADE, Live, HEREDITY;
        /// Its picture, which never changes a run.
        look: Option<Look> = None, "Look", LOOK, Live;
        /// Its colour, which never changes a run.
        colour: Option<Rgb> = None, "Colour", COLOUR, Live;
    }
}

/// These are saved as settings are, but have no presets, and only a whole web can be checked.
macro_rules! parts {
    ($($part:ty: $former:expr),+) => {$(
        impl Settings for $part {
            fn presets() -> &'static [Preset<Self>] {
                &[]
            }

            fn check(&self) -> Result<(), Refusal> {
                Ok(())
            }

            fn former_values(&self) -> &'static [FormerValue] {
                $former
            }
        }
    )+};
}

parts!(LandSettings: FORMER_VALUES, PlantSettings: &[], AnimalSettings: &[]);
