//! The keys of the world, of a plant, of an animal, of a ground and of a rule.

use crate::Look;
use engine::cull::Rounding;
use engine::map::ANY_SYMBOL;
use engine::settings::{
    AUTO, Field, FileKind, FormerValue, Kind, Lines, Percent, Preset, Section, Settings, Value,
};
use engine::{Refusal, Rgb};

pub const LONGEST_SIDE: u32 = if cfg!(target_family = "wasm") { 4096 } else { 8192 };
pub const MOST_ANIMALS: u32 = 20_000_000;
/// The most speed and sight, in cells.
pub(crate) const FARTHEST: f64 = 50.0;
const LONGEST_REST: u32 = 60_000;

const SIDE: Kind = Kind::Whole(1, LONGEST_SIDE);
pub(crate) const LONGEST_WAIT: u32 = 1_000_000;
const STEPS: Kind = Kind::Whole(0, LONGEST_WAIT);
pub(super) const ANIMALS: Kind = Kind::Whole(0, MOST_ANIMALS);
const ANYWHERE: &str = "anywhere";
const DISTANCE: Kind = Kind::Or(ANYWHERE, &CELLS);
pub(super) const ENERGY: Kind = Kind::Real(0.0, 1_000_000.0);
const CELLS: Kind = Kind::Real(0.0, FARTHEST);
const SHADE: Kind = Kind::Real(0.0, 1.0);
const LOOK: Kind = Kind::Or(AUTO, &Kind::Choice(Look::WORDS));
const COLOUR: Kind = Kind::Or(AUTO, &Kind::Colour);
const NEVER: Percent = Percent(0.0);
/// The keys that never change a run.
pub(crate) const APPEARANCE: [&str; 2] = ["look", "colour"];

const FEEDING: Section = Section { rank: 1, title: "Energy" };
const BREEDING: Section = Section { rank: 2, title: "Breeding" };
const TURNOVER: Section = Section { rank: 3, title: "Coming and going" };
const MOVING: Section = Section { rank: 4, title: "Moving and hiding" };
pub(super) const HEREDITY: Section = Section { rank: 5, title: "Heredity" };
pub(super) const MATING: Section = Section { rank: 6, title: "Mating and generations" };
pub(super) const START: Section = Section { rank: 7, title: "At the start" };

/// How near two must be to meet.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub enum Distance {
    /// With 0, they must be on the same cell.
    Cells(f64),
    Anywhere,
}

impl Distance {
    pub const SAME_CELL: Self = Self::Cells(0.0);
}

impl Field for Distance {
    fn to_value(&self) -> Value {
        if let Self::Cells(cells) = *self { Value::Real(cells) } else { Value::Choice(ANYWHERE.to_owned()) }
    }

    fn store(&mut self, value: Value) {
        *self = value.number().map_or(Self::Anywhere, Self::Cells);
    }
}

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
        width: u32 = 51, "Width" in "cells", SIDE, NewWorld;
        /// Cells from top to bottom.
        height: u32 = 51, "Height" in "cells", SIDE, NewWorld;
        /// Whether opposite edges join, or are walls where animals turn back.
        edges: Edges = Edges::Wrap, "Edges", Kind::Choice(Edges::WORDS), Live;
        /// The shade that camouflage must match, from 0, dark, to 1, light.
        ground_shade: f64 = 0.5, "Ground shade" in "0 dark to 1 light", SHADE, Live;
        /// Rows of . for ground, # for rock, + for refuge, and the symbols of your own grounds. It sets the size.
        map: Lines = Lines::default(), "Map", Kind::File(FileKind::Map(ANY_SYMBOL)), NewWorld;
        /// Whether the animals act level by level, with equal chances, or species by species as they are listed.
        order: Order = Order::Levels, "Order of turns", Kind::Choice(Order::WORDS), Live;
        /// Whether fractions that a cull leaves over, and amounts that are tiny beside an animal's energy, still count.
        rounding: Rounding = Rounding::Carried, "Rounding", Kind::Choice(Rounding::WORDS), NewWorld;
        /// Whether counts and alleles are also recorded for each of your own grounds.
        count_by_ground: bool = false, "Count by ground", Kind::Flag, Live;
    }
}

engine::settings! {
    /// What can be set about a plant, the common things first.
    pub struct PlantSettings {
        /// Each cell's chance of holding it at the start.
        cover: Percent = Percent(50.0), "Cover" in "share of the cells", Kind::Percent, NewWorld, START;
        /// The steps after which it stands again where it was eaten. 0 is never.
        regrow: u32 = 0, "Regrows after" in "steps", STEPS, Live;
        /// A bare cell's chance of growing it in a step.
        sprout: Percent = NEVER, "Sprouts" in "chance per step", Kind::Percent, Live;
        /// Its chance of seeding each of its four neighbours in a step.
        spread: Percent = NEVER, "Spreads" in "chance per step", Kind::Percent, Live;
        /// Its chance of dying in a step.
        wither: Percent = NEVER, "Withers" in "chance per step", Kind::Percent, Live, TURNOVER;
        /// The dose of poison in one meal of it.
        toxin: f64 = 0.0, "Poison" in "dose per meal", ENERGY, Live, TURNOVER;
        /// False for such things as fire and ash, which start with no cover and cannot die out.
        living: bool = true, "Living", Kind::Flag, Live, TURNOVER;
        /// The grounds that it grows on. With none, it grows on all but rock.
        lives_on: Vec<String> = Vec::new(), "Lives on", Kind::Names, Live;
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
        count: u32 = 50, "Count" in "animals at the start", ANIMALS, NewWorld, START;
        /// Its chance of a young in a step, if it has the energy.
        birth_chance: Percent = Percent(4.0), "Birth chance" in "per step", Kind::Percent, Live;
        /// The least energy with which it breeds.
        birth_energy: f64 = 0.0, "Energy to breed" in "units of energy", ENERGY, Live, BREEDING;
        /// The energy that it spends in a step.
        upkeep: f64 = 1.0, "Upkeep" in "energy per step", ENERGY, Live;
        /// The cells that it goes in a step. The young inherit it.
        speed: f64 = 1.0, "Speed" in "cells per step", CELLS, Live;
        /// How many cells away it sees food and danger. The young inherit it.
        sight: f64 = 0.0, "Sight" in "cells", CELLS, Live;
        /// Its chance of being taken by people in a step.
        harvest: Percent = NEVER, "Harvest" in "chance per step", Kind::Percent, Live, TURNOVER;
        /// The mean number who arrive from outside in a step.
        arrivals: f64 = 0.0, "Arrivals" in "animals per step", Kind::Real(0.0, 1_000_000.0), Live, TURNOVER;
        /// The most energy that it starts or arrives with. Left at auto, it is twice its best meal.
        start_energy: Option<f64> = None, "Starting energy" in "units of energy", Kind::Or(AUTO, &ENERGY), Live, FEEDING;
        /// The most energy that it can store. 0 is no limit.
        max_energy: f64 = 0.0, "Most energy" in "units of energy", ENERGY, Live, FEEDING;
        /// The most degrees by which it turns as it wanders.
        turn: f64 = 50.0, "Turn" in "degrees per step", Kind::Real(0.0, 360.0), Live, MOVING;
        /// The steps after a meal in which it neither moves nor eats.
        rest: u32 = 0, "Rest" in "steps after a meal", Kind::Whole(0, LONGEST_REST), Live, FEEDING;
        /// The age in steps at which it dies. 0 is never.
        lifespan: u32 = 0, "Lifespan" in "steps", STEPS, Live, TURNOVER;
        /// Its chance of dying in a step.
        death_chance: Percent = NEVER, "Death chance" in "per step", Kind::Percent, Live, TURNOVER;
        /// Births wait while so many of its kind are alive. 0 is no limit.
        limit: u32 = 0, "Limit" in "animals", ANIMALS, Live, BREEDING;
        /// How many young it has at a birth. They and it share its energy equally.
        litter: u32 = 1, "Litter" in "young per birth", Kind::Whole(1, 1000), Live, BREEDING;
        /// Its chance of dying in a step for each other of its kind on its cell.
        crowding: Percent = NEVER, "Crowding" in "risk per rival in its cell", Kind::Percent, Live, TURNOVER;
        /// The greatest age in steps with which it starts or arrives.
        start_age: u32 = 0, "Starting age" in "steps", STEPS, Live, START;
        /// The chance that a catch fails when its shade is just that of the ground.
        camouflage: Percent = NEVER, "Camouflage" in "chance of escape", Kind::Percent, Live, MOVING;
        /// How readily field work catches it, beside others of its kind. With 0 it is never caught.
        catchability: f64 = 1.0, "Catchability" in "1 is usual", Kind::Real(0.0, 1000.0), Live, MOVING;
        /// Its shade, from 0, dark, to 1, light. The young inherit it.
        shade: f64 = 0.5, "Shade" in "0 dark to 1 light", SHADE, Live, MOVING;
        /// How far speeds differ either way at the start.
        speed_variety: f64 = 0.0, "Speed variety" in "cells per step", CELLS, Live, HEREDITY;
        /// How far a young's speed may be from its parent's.
        speed_mutation: f64 = 0.0, "Speed mutation" in "cells per step", CELLS, Live, HEREDITY;
        /// The energy spent in a step for each unit of speed.
        speed_cost: f64 = 0.0, "Cost of speed" in "energy per step", ENERGY, Live, MOVING;
        /// How far sights differ either way at the start.
        sight_variety: f64 = 0.0, "Sight variety" in "cells", CELLS, Live, HEREDITY;
        /// How far a young's sight may be from its parent's.
        sight_mutation: f64 = 0.0, "Sight mutation" in "cells", CELLS, Live, HEREDITY;
        /// The energy spent in a step for each unit of sight.
        sight_cost: f64 = 0.0, "Cost of sight" in "energy per step", ENERGY, Live, MOVING;
        /// How far shades differ either way at the start.
        shade_variety: f64 = 0.0, "Shade variety" in "difference in shade", SHADE, Live, HEREDITY;
        /// How far a young's shade may be from its parent's.
        shade_mutation: f64 = 0.0, "Shade mutation" in "difference in shade", SHADE, Live, HEREDITY;
        /// The share of its dose of poison that it loses in a step.
        toxin_loss: Percent = NEVER, "Loses poison" in "share per step", Kind::Percent, Live, FEEDING;
        /// The plants that it feeds on and leaves standing, as a bee does.
        sips: Vec<String> = Vec::new(), "Sips", Kind::Names, Live, FEEDING;
        /// The plant that appears on its cell, if that is bare, when it dies uneaten.
        leaves: String = String::new(), "Leaves", Kind::Name, Live, TURNOVER;
        /// The grounds that it keeps to. With none, it goes on all but rock.
        lives_on: Vec<String> = Vec::new(), "Lives on", Kind::Names, Live, MOVING;
        /// With 2, each is female or male, and only a female with a mate gives birth.
        parents: u32 = 1, "Parents", Kind::OneOf(&[1, 2]), Live, MATING;
        /// How many copies of each gene it has.
        copies: u32 = 2, "Copies of a gene", Kind::OneOf(&[1, 2]), Live, MATING;
        /// How near a male must be for a female to take him, in cells.
        mate_within: Distance = Distance::Anywhere, "Mates within" in "cells", DISTANCE, Live, MATING;
        /// A male's weight in a female's choice. With 0 he never mates.
        attraction: f64 = 1.0, "Attraction" in "1 is usual", Kind::Real(0.0, 1000.0), Live, MATING;
        /// A female takes only males whose shade is within this of her own.
        mate_shade: f64 = 1.0, "Mate's shade" in "difference in shade", SHADE, Live, MATING;
        /// Every so many steps, all die and their young take their place. 0 is never.
        generation: u32 = 0, "Generation" in "steps", STEPS, Live, MATING;
        /// How many young there are in each such generation. Left at auto, it is the count.
        generation_size: Option<u32> = None, "Generation size" in "animals", Kind::Or(AUTO, &ANIMALS), Live, MATING;
        /// Its picture, which never changes a run.
        look: Option<Look> = None, "Look", LOOK, Live;
        /// Its colour, which never changes a run.
        colour: Option<Rgb> = None, "Colour", COLOUR, Live;
    }
}

engine::settings! {
    /// What can be set about a ground of the user's own.
    pub struct GroundSettings {
        /// The character that stands for it in a map.
        symbol: String = String::new(), "Symbol", Kind::Name, NewWorld;
        /// The shade that camouflage must match there. Left at auto, it is the ground shade.
        shade: Option<f64> = None, "Shade" in "0 dark to 1 light", Kind::Or(AUTO, &SHADE), Live;
        /// Its colour, which never changes a run.
        colour: Option<Rgb> = None, "Colour", COLOUR, Live;
    }
}

engine::settings! {
    /// What can be set about a rule, besides the settings that it sets or multiplies.
    pub struct RuleSettings {
        /// The plant or animal that it is about.
        who: String = String::new(), "Who", Kind::Name, Live;
        /// The conditions that must all hold.
        r#while: Vec<String> = Vec::new(), "While", Kind::Names, Live;
        /// The conditions of which none may hold.
        unless: Vec<String> = Vec::new(), "Unless", Kind::Names, Live;
        /// The plant or animal that it must meet.
        meets: String = String::new(), "Meets", Kind::Name, Live;
        /// The conditions that must hold of the one who is met.
        meets_while: Vec<String> = Vec::new(), "Meets while", Kind::Names, Live;
        /// How near they must be, in cells. 0 is the same cell.
        within: Distance = Distance::SAME_CELL, "Within" in "cells", DISTANCE, Live;
        /// The steps that it must have been in its first state, or else have lived.
        after: u32 = 0, "After" in "steps", STEPS, Live;
        /// The chance that it happens in a step, for each one met.
        chance: Percent = Percent(100.0), "Chance" in "per step", Kind::Percent, Live;
        /// The state, or for a plant the plant, that it becomes; or dead.
        becomes: String = String::new(), "Becomes", Kind::Name, Live;
        /// The ground to which it is carried.
        moves_to: String = String::new(), "Moves to", Kind::Name, Live;
        /// What it becomes when the chance fails.
        otherwise: String = String::new(), "Otherwise", Kind::Name, Live;
        /// The foods that it does not eat meanwhile.
        spares: Vec<String> = Vec::new(), "Spares", Kind::Names, Live;
        /// Whether the rule is in force.
        on: bool = true, "On", Kind::Flag, Live;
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

parts!(LandSettings: FORMER_VALUES, PlantSettings: &[], AnimalSettings: &[], GroundSettings: &[], RuleSettings: &[]);
