//! The ocean's settings and presets.

use super::Content;
use super::cell::{MOST_ENERGY, OLDEST};
use engine::Refusal;
use engine::cull::Rounding;
use engine::settings::{Amount, FileKind, FormerValue, Kind, Lines, Preset, Settings, Value};
use engine::words::{counted, grouped};

/// With fewer cells each way, a cell's four neighbours would not be four different cells.
const LEAST_SIDE: u32 = 3;
pub(super) const LONGEST_SIDE: u32 = if cfg!(target_family = "wasm") { 4096 } else { 16_384 };
pub(super) const LONGEST_FAST: u8 = 60;

const SIDE: Kind = Kind::Whole(LEAST_SIDE, LONGEST_SIDE);
const ANIMALS: Kind = Kind::Amount(LONGEST_SIDE * LONGEST_SIDE);
const BREEDING_TIME: Kind = Kind::Whole(1, OLDEST as u32);

engine::choice! {
    /// Who goes first within a step.
    pub enum Order {
        Mixed = "mixed",
        FishFirst = "fish-first",
    }
}

engine::choice! {
    /// What makes sharks breed and starve.
    pub enum SharkRule {
        Timer = "timer",
        Energy = "energy",
    }
}

engine::choice! {
    /// Where the first animals are put.
    pub enum Layout {
        Scattered = "scattered",
        Disc = "disc",
    }
}

engine::settings! {
    /// Everything that can be set about an ocean.
    pub struct OceanSettings with curves {
        /// Cells from left to right. The edges join, so the ocean has no shore.
        width: u32 = 192, "Width" in "cells", SIDE, NewWorld;
        /// Cells from top to bottom.
        height: u32 = 100, "Height" in "cells", SIDE, NewWorld;
        /// Fish at the start: a count, or a share of the cells such as 30%.
        fish: Amount = Amount::Percent(10.0), "Fish" in "at the start", ANIMALS, NewWorld;
        /// Sharks at the start: a count, or a share of the cells such as 5%.
        sharks: Amount = Amount::Percent(3.0), "Sharks" in "at the start", ANIMALS, NewWorld;
        /// The age at which a fish breeds.
        fish_breed: u32 = 6, "Fish breed at" in "steps of age", BREEDING_TIME, Live;
        /// The age at which a shark breeds, under the timer rule.
        shark_breed: u32 = 10, "Sharks breed at" in "steps of age", BREEDING_TIME, Live;
        /// The turns without a meal that kill a shark, under the timer rule.
        starve: u32 = 6, "Sharks starve at" in "steps without food", Kind::Whole(1, LONGEST_FAST as u32), Live;
        /// Whether fish and sharks take their turns mixed together, or all the fish go first.
        order: Order = Order::Mixed, "Order", Kind::Choice(Order::WORDS), Live;
        /// Whether sharks breed and starve by timers, or by the energy that meals give them.
        shark_rule: SharkRule = SharkRule::Timer, "Shark rule", Kind::Choice(SharkRule::WORDS), NewWorld;
        /// What a meal adds to a shark's energy, under the energy rule. A turn without one costs 1.
        meal_energy: u32 = 1, "Energy of a meal" in "units of energy", Kind::Whole(1, 1000), Live;
        /// The energy at which a shark breeds, giving half to its young, under the energy rule.
        breed_energy: u32 = 15, "Energy to breed" in "units of energy", Kind::Whole(2, 1000), Live;
        /// What a shark gives its young in place of half, under the energy rule. It keeps 1 at least. 0 is half.
        newborn_energy: u32 = 0, "Newborn's energy" in "units of energy", Kind::Whole(0, 1000), Live;
        /// Each shark's energy at the start, under the energy rule. At 0, each has a random one below the energy to breed.
        start_energy: u32 = 0, "Energy at the start" in "units of energy", Kind::Whole(0, MOST_ENERGY as u32), NewWorld;
        /// Whether the animals start scattered, or as a disc of sharks at the centre with a ring of fish round it.
        layout: Layout = Layout::Scattered, "Layout", Kind::Choice(Layout::WORDS), NewWorld;
        /// Rows of . for water, f for fish, S for shark and # for reef. It sets the size, and the animals if it has any.
        map: Lines = Lines::default(), "Map", Kind::File(FileKind::Map(".fS#")), NewWorld;
        /// Whether the fraction of an animal that a cull leaves over counts towards the next.
        rounding: Rounding = Rounding::Carried, "Rounding", Kind::Choice(Rounding::WORDS), NewWorld;
    }
}

impl OceanSettings {
    pub fn cells(&self) -> u32 {
        self.width * self.height
    }

    /// Whether the map says where the animals are. On one that holds none, they are scattered.
    pub(super) fn map_has_animals(&self) -> bool {
        let has = |row: &String, content: Content| row.as_bytes().contains(&content.symbol());
        self.map.iter().any(|row| has(row, Content::Fish) || has(row, Content::Shark))
    }

    /// The cells that are not reef, of which a share of animals is taken.
    pub(super) fn open_cells(&self) -> u32 {
        self.cells() - self.mapped(Content::Reef)
    }

    fn map_size(&self) -> Option<[usize; 2]> {
        self.map.first().map(|row| [row.len(), self.map.len()])
    }

    fn check_map(&self, [width, height]: [usize; 2]) -> Result<(), Refusal> {
        let limit = if width.min(height) < LEAST_SIDE as usize {
            format!("an ocean is at least {LEAST_SIDE}×{LEAST_SIDE}")
        } else if width.max(height) > LONGEST_SIDE as usize {
            format!("an ocean is at most {LONGEST_SIDE}×{LONGEST_SIDE}")
        } else if [width, height] != [self.width as usize, self.height as usize] {
            format!("the ocean is {}×{}", self.width, self.height)
        } else {
            return Ok(());
        };
        Err(Refusal::about("map", format!("The map is {width}×{height} cells, but {limit}.")))
    }

    fn check_room(&self) -> Result<(), Refusal> {
        let cells = self.open_cells();
        let (fish, sharks) = (self.fish.of(cells), self.sharks.of(cells));
        if fish + sharks <= cells {
            return Ok(());
        }
        let sentence = format!(
            "{} fish and {} need {} cells, but an ocean of {}×{} has only {}{}.",
            grouped(fish),
            counted(sharks, "shark"),
            grouped(fish + sharks),
            self.width,
            self.height,
            grouped(cells),
            if cells < self.cells() { " that are not reef" } else { "" },
        );
        Err(Refusal::about(if fish >= sharks { "fish" } else { "sharks" }, sentence))
    }

    fn mapped(&self, content: Content) -> u32 {
        let in_row = |row: &String| row.bytes().filter(|&symbol| symbol == content.symbol()).count();
        self.map.iter().map(in_row).sum::<usize>().min(self.cells() as usize) as u32
    }
}

const PRESETS: &[Preset<OceanSettings>] = &[
    Preset {
        name: "waves",
        about: "Fronts of sharks chase the fish, and both populations rise and fall.",
        build: OceanSettings::default,
    },
    Preset {
        name: "dewdney",
        about: "Dewdney's small ocean of 1984, where a species sometimes dies out.",
        build: || OceanSettings {
            width: 32,
            height: 14,
            fish: Amount::Count(200),
            sharks: Amount::Count(20),
            fish_breed: 3,
            shark_breed: 10,
            starve: 3,
            order: Order::FishFirst,
            ..OceanSettings::default()
        },
    },
    Preset {
        name: "energy",
        about: "Sharks store what they eat, and share it with their young.",
        build: || OceanSettings {
            fish: Amount::Percent(20.0),
            sharks: Amount::Percent(10.0),
            fish_breed: 3,
            shark_rule: SharkRule::Energy,
            ..OceanSettings::default()
        },
    },
    Preset {
        name: "planet",
        about: "Sixteen million cells of rings and spirals. Zoom in as far as a single fish.",
        build: || OceanSettings {
            width: 4096,
            height: 4096,
            sharks: Amount::Percent(0.5),
            fish_breed: 3,
            starve: 9,
            ..OceanSettings::default()
        },
    },
];

impl Settings for OceanSettings {
    fn presets() -> &'static [Preset<Self>] {
        PRESETS
    }

    fn check(&self) -> Result<(), Refusal> {
        self.map_size().map_or(Ok(()), |size| self.check_map(size))?;
        if self.map_has_animals() { Ok(()) } else { self.check_room() }
    }

    fn former_values(&self) -> &'static [FormerValue] {
        &[Rounding::FORMER]
    }

    /// The reef stays. Animals that the map placed are scattered instead.
    fn revise(&mut self, key: &str, value: Value) -> Result<(), Refusal> {
        let map = self.map.clone();
        self.set(key, value)?;
        if key != "map" && self.map.is_empty() {
            let reef: Vec<String> = map.iter().map(|row| row.replace(['f', 'S'], ".")).collect();
            self.map = engine::map::resized(&reef, [self.width, self.height]);
            if self.mapped(Content::Reef) == 0 {
                self.map = Lines::default();
            }
        }
        Ok(())
    }

    fn is_idle(&self, key: &str) -> bool {
        match self.shark_rule {
            _ if key == "layout" => !self.map.is_empty(),
            SharkRule::Timer => {
                matches!(key, "meal_energy" | "breed_energy" | "newborn_energy" | "start_energy")
            }
            SharkRule::Energy => matches!(key, "shark_breed" | "starve"),
        }
    }

    fn follow(&mut self, key: &str) {
        match (key, self.map_size()) {
            ("fish" | "sharks", _) if !self.map_has_animals() => {}
            ("width" | "height" | "fish" | "sharks", _) => self.map = Lines::default(),
            ("map", Some(size)) => {
                // Kept in range, so that `check` is the one to refuse a map, as a map.
                [self.width, self.height] =
                    size.map(|side| side.clamp(LEAST_SIDE as usize, LONGEST_SIDE as usize) as u32);
                [self.fish, self.sharks] =
                    [Content::Fish, Content::Shark].map(|content| Amount::Count(self.mapped(content)));
            }
            _ => {}
        }
    }
}
