//! The webs that come with the program, each to make one point.

use super::WebSettings;
use engine::recipe::Recipe;
use engine::scenario::Scenario;
use engine::settings::{Preset, Settings, Value};
use std::sync::LazyLock;
use tables::{FileError, MemoryFile};

/// The steps a second at which a preset shows its point within half a minute.
pub fn opening_speed(preset: &str) -> u32 {
    match preset {
        "continent" | "epidemic" | "drift" => 10,
        "race" | "rivals" => 60,
        _ => 30,
    }
}

/// The preset whose scenario is in `presets/`, under its name.
macro_rules! scenario {
    ($name:literal, $about:literal) => {
        Preset {
            name: $name,
            about: $about,
            build: || {
                static READ: LazyLock<WebSettings> = LazyLock::new(|| {
                    read(include_str!(concat!("../../presets/", $name, ".toml"))).expect("a preset is sound")
                });
                READ.clone()
            },
        }
    };
}

pub(super) const ALL: &[Preset<WebSettings>] = &[
    Preset {
        name: "wolves",
        about: "Wolves eat sheep and sheep eat grass, and all three rise and fall in turn.",
        build: wolves,
    },
    Preset {
        name: "rabbits",
        about: "A few rabbits multiply, and then level off at what the grass can feed.",
        build: || web(RABBITS),
    },
    Preset {
        name: "rivals",
        about: "Two grazers share one plant, and the thriftier drives the other out.",
        build: || web(RIVALS),
    },
    Preset {
        name: "cascade",
        about: "Four levels: hawks keep snakes down, so mice thrive and grass is short. Cull the hawks and see.",
        build: || web(CASCADE),
    },
    Preset {
        name: "fishery",
        about: "Nets take fish and sharks alike, yet leave more fish than there would be with no fishing.",
        build: || web(FISHERY),
    },
    Preset {
        name: "islands",
        about: "Foxes would wipe the rabbits out and starve, but for the refuges where none is caught.",
        build: islands,
    },
    Preset {
        name: "moths",
        about: "Birds find pale moths on dark bark, and the moths darken over the generations.",
        build: || web(MOTHS),
    },
    Preset {
        name: "race",
        about: "Speed and sight cost energy, yet both evolve in the hunters and the hunted.",
        build: || web(RACE),
    },
    Preset {
        name: "spirals",
        about: "Three plants each overgrow the next, so none can win and they chase one another for ever.",
        build: || web(SPIRALS),
    },
    Preset {
        name: "cats-and-snakes",
        about: "Cats stalk snakes and rest after each meal, and the two rise and fall in turn.",
        build: || web(CATS_AND_SNAKES),
    },
    scenario!("epidemic", "A disease sweeps through a town, and ends before everyone has had it."),
    scenario!("fire", "Trees grow back until they touch, and then one spark can burn a whole forest."),
    scenario!("winter", "Dormice sleep through the hungry winter, and voles, who do not, die out."),
    scenario!(
        "life-cycle",
        "Egg, caterpillar, pupa, butterfly: many are laid, and few live to lay their own."
    ),
    scenario!("poison", "A trace of poison in the grass is more concentrated at each link of the chain."),
    scenario!("pocket-mice", "Owls find pale mice on dark lava, and the allele for dark fur spreads."),
    scenario!(
        "drift",
        "No colour is better than another, yet among so few beetles chance soon leaves just one."
    ),
    scenario!(
        "resistance",
        "A few bacteria resist a drug before they ever meet it. The drug leaves only those."
    ),
    scenario!("ornaments", "Bright males die sooner, but females prefer them, so bright feathers spread."),
    Preset {
        name: "continent",
        about: "A million sheep and wolves. Zoom in as far as a single one.",
        build: || web(&format!("{WOLVES} width=3300 height=3300 sheep.count=700000 wolves.count=300000")),
    },
];

const WOLVES: &str = "plants=grass animals=sheep,wolves grass.regrow=30
    sheep.count=100 sheep.eats.grass=4
    wolves.eats.sheep=20 wolves.birth_chance=5%";

const RABBITS: &str = "width=41 height=41 plants=grass animals=rabbits grass.cover=15% grass.sprout=1.5%
    rabbits.count=10 rabbits.eats.grass=5 rabbits.upkeep=0.5 rabbits.birth_chance=100% rabbits.birth_energy=15";

const RIVALS: &str = "plants=grass animals=rabbits,deer grass.regrow=30
    rabbits.count=10 rabbits.eats.grass=4 rabbits.upkeep=0.9
    deer.count=200 deer.eats.grass=4";

const CASCADE: &str =
    "width=90 height=90 plants=grass animals=mice,snakes,hawks grass.regrow=20 grass.cover=25%
    mice.count=1200 mice.eats.grass=5 mice.birth_chance=8%
    snakes.count=200 snakes.eats.mice=14 snakes.upkeep=0.6 snakes.birth_chance=8% snakes.birth_energy=20
    hawks.count=150 hawks.eats.snakes=20 hawks.upkeep=0.35 hawks.max_energy=30
    hawks.birth_chance=4% hawks.birth_energy=20";

const FISHERY: &str = "width=80 height=80 plants=algae animals=fish,sharks algae.regrow=30
    fish.count=400 fish.eats.algae=4 fish.harvest=0.5%
    sharks.count=150 sharks.eats.fish=25 sharks.birth_chance=5% sharks.harvest=0.5%";

const ISLANDS: &str = "plants=grass animals=rabbits,foxes grass.regrow=20
    rabbits.count=400 rabbits.eats.grass=5 rabbits.birth_chance=8% rabbits.speed=0.6 rabbits.turn=120
    foxes.count=60 foxes.eats.rabbits=30 foxes.birth_chance=8% foxes.speed=1.2 foxes.sight=2";

const MOTHS: &str = "width=70 height=70 ground_shade=0.15 plants=trees animals=moths,birds trees.regrow=30
    moths.count=300 moths.eats.trees=4 moths.camouflage=85%
    moths.shade=0.8 moths.shade_variety=0.2 moths.shade_mutation=0.12
    birds.count=150 birds.eats.moths=40";

const RACE: &str = "width=80 height=80 plants=grass animals=rabbits,foxes grass.regrow=40
    rabbits.count=400 rabbits.eats.grass=8 rabbits.upkeep=0.5 rabbits.birth_chance=10% rabbits.birth_energy=15
    rabbits.speed=0.5 rabbits.speed_mutation=0.15 rabbits.speed_cost=0.3
    rabbits.sight=0.5 rabbits.sight_mutation=0.3 rabbits.sight_cost=0.1
    foxes.count=40 foxes.eats.rabbits=20 foxes.upkeep=0.5 foxes.birth_energy=40 foxes.rest=8
    foxes.speed=0.5 foxes.speed_mutation=0.15 foxes.speed_cost=0.3
    foxes.sight=0.5 foxes.sight_mutation=0.3 foxes.sight_cost=0.1";

const SPIRALS: &str = "width=150 height=150 plants=grass,weeds,flowers
    grass.cover=0.5% grass.spread=70% grass.overgrows=weeds
    weeds.cover=0.5% weeds.spread=70% weeds.overgrows=flowers
    flowers.cover=0.5% flowers.spread=70% flowers.overgrows=grass";

const CATS_AND_SNAKES: &str = "width=90 height=90 plants=grass animals=snakes,cats grass.regrow=30
    snakes.count=700 snakes.eats.grass=4 snakes.upkeep=0.6 snakes.speed=0.6
    cats.count=200 cats.eats.snakes=14 cats.birth_chance=5% cats.birth_energy=15 cats.sight=2 cats.rest=8";

pub(super) fn wolves() -> WebSettings {
    web(WOLVES)
}

/// Nine round refuges on a square of 72 cells.
fn islands() -> WebSettings {
    let is_refuge = |x: i32, y: i32| (x % 24 * 2 - 23).pow(2) + (y % 24 * 2 - 23).pow(2) <= 12 * 12;
    let rows = (0..72).map(|y| (0..72).map(|x| if is_refuge(x, y) { '+' } else { '.' }).collect());
    let mut web = web(ISLANDS);
    web.set("map", Value::Lines(rows.collect())).expect("the map is sound");
    web
}

/// The web in a scenario's text.
pub(crate) fn read(text: &str) -> Result<WebSettings, FileError> {
    let scenario = Scenario::parse(text, MemoryFile::alone("web.toml", Vec::new()))?;
    Recipe { scenario: Some(scenario), ..Recipe::default() }
        .settings::<crate::FoodWeb>(&mut Default::default())
}

/// An empty land with these settings, each `KEY=VALUE`.
pub(crate) fn web(assignments: &str) -> WebSettings {
    let mut web = WebSettings::empty();
    for (key, text) in assignments.split_whitespace().filter_map(|assignment| assignment.split_once('=')) {
        web.set_text(key, text).expect("a preset's settings are in range");
    }
    web
}
