//! What each unit of the course has.

use super::{BuiltIn, Source, Topic, Unit};
use tab::Introduction;
use ui::widgets::icon;
use worlds::foodweb::Page::{self, Cycles, Energy, Field, Genes, Rules, Traits, Web};

macro_rules! scenario {
    ($name:literal) => {
        Source::Scenario(include_str!(concat!("../../scenarios/", $name, ".toml")))
    };
}

macro_rules! lesson {
    ($topic:literal, $name:literal, $line:literal) => {
        BuiltIn { topic: $topic, line: $line, text: include_str!(concat!("../../lessons/", $name, ".toml")) }
    };
}

const fn topic(title: &'static str, world: Source, speed: u32, page: Page, line: &'static str) -> Topic {
    Topic { title, world, introduction: Introduction { line, speed, panel: page.into_str() } }
}

pub const UNITS: &[Unit] = &[
    Unit {
        title: "Populations",
        icon: icon::CHART_LINE,
        topics: &[
            topic(
                "Exponential growth",
                scenario!("exponential-growth"),
                10,
                Web,
                "With nothing to stop them, bacteria double again and again. On a log scale, that is a straight line.",
            ),
            topic(
                "Carrying capacity",
                Source::Preset("rabbits"),
                30,
                Web,
                "A few rabbits multiply, and then level off at what the grass can feed.",
            ),
            topic(
                "Predator and prey",
                Source::Preset("wolves"),
                30,
                Cycles,
                "Wolves eat sheep and sheep eat grass, and all three rise and fall in turn.",
            ),
            topic(
                "Harvest",
                scenario!("harvest"),
                20,
                Web,
                "Hunters take a larger and larger share. Their catch rises, passes a top, and falls to nothing.",
            ),
            topic(
                "Fitting a model",
                scenario!("fitting-a-model"),
                20,
                Web,
                "Two simple rules make the lines. The points are real counts of hare and lynx furs.",
            ),
            topic(
                "Small populations",
                scenario!("small-populations"),
                30,
                Web,
                "The same lizards last on one large island, and die out by chance on sixteen small ones.",
            ),
            topic(
                "Crowding and weather",
                scenario!("crowding-and-weather"),
                20,
                Web,
                "Frost kills the same share of few or of many. Crowding kills a larger share of many.",
            ),
            topic(
                "Seasons",
                Source::Preset("winter"),
                30,
                Rules,
                "In this long, hungry winter the dormice sleep and last, and the voles stay awake and starve.",
            ),
            topic(
                "Life cycles and survivorship",
                scenario!("survivorship"),
                20,
                Traits,
                "Frogs have many young, and nearly all die early. Deer have few, and most grow old.",
            ),
        ],
        lessons: &[
            lesson!(
                "Carrying capacity",
                "carrying-capacity",
                "What stops a population from growing for ever?"
            ),
            lesson!("Predator and prey", "cycles", "Who gains when the fish breed faster?"),
            lesson!("Harvest", "harvest", "Hunt harder, and find where it stops paying."),
            lesson!("Fitting a model", "fitting", "Fit your own counts, and then real hares and lynx."),
            lesson!(
                "Crowding and weather",
                "crowding-and-weather",
                "Take away the frost, and then the crowding."
            ),
            lesson!(
                "Life cycles and survivorship",
                "life-cycles",
                "Follow tadpoles and fawns, and then a hard winter."
            ),
        ],
    },
    Unit {
        title: "Communities",
        icon: icon::GRAPH,
        topics: &[
            topic(
                "Competition",
                Source::Preset("rivals"),
                60,
                Web,
                "Two grazers share one plant, and the thriftier drives the other out.",
            ),
            topic(
                "Niches",
                scenario!("niches"),
                30,
                Web,
                "Two diets let two rivals stay. At step 500 the shrubs go, and one diet is not enough for both.",
            ),
            topic(
                "The trophic cascade",
                scenario!("trophic-cascade"),
                30,
                Web,
                "The wolves go at step 250 and return at 500. They never touch the grass, yet it follows them.",
            ),
            topic(
                "Invaders",
                scenario!("invaders"),
                10,
                Web,
                "Rats are trapped early on one island and late on the other. The pens show the cost.",
            ),
            topic(
                "The energy pyramid",
                scenario!("energy-pyramid"),
                30,
                Energy,
                "Press Eaten: each level takes in far less than the one below. Hawks come at step 300, and starve.",
            ),
            topic(
                "Succession",
                scenario!("succession"),
                30,
                Web,
                "Bare ground is taken by weeds, then by shrubs, and last by trees.",
            ),
            topic(
                "Keystone species",
                scenario!("keystone"),
                30,
                Web,
                "A few otters hold up a web of twelve species. At step 300 they are hunted out.",
            ),
            topic(
                "Mutualism",
                scenario!("mutualism"),
                30,
                Web,
                "Flowers and bees last together, in the middle. Neither lasts alone.",
            ),
            topic(
                "Parasites",
                scenario!("parasites"),
                20,
                Rules,
                "A deadly strain spreads more easily, but a mild one keeps its hosts alive and outlasts it.",
            ),
            topic(
                "Decomposers",
                scenario!("decomposers"),
                30,
                Web,
                "Worms turn remains into rich soil. At step 400 they go: remains pile up, and the grass fails.",
            ),
        ],
        lessons: &[
            lesson!("Competition", "competition", "Two species that never fight. Can both last?"),
            lesson!("The trophic cascade", "cascade", "Take away the wolves, and watch the grass."),
            lesson!("Invaders", "invaders", "Trap them now, or wait for a real problem?"),
            lesson!("The energy pyramid", "energy-pyramid", "Follow the energy, and add one more link."),
            lesson!("Keystone species", "keystone", "Take two species out of a kelp forest, one at a time."),
        ],
    },
    Unit {
        title: "People and nature",
        icon: icon::USERS_THREE,
        topics: &[
            topic(
                "Poison in a food chain",
                scenario!("poison"),
                30,
                Web,
                "A trace of poison in the grass is more concentrated at each link. All bodies count as one size.",
            ),
            topic(
                "Fire",
                scenario!("fire"),
                30,
                Rules,
                "From step 300 small fires are put out. The trees join up, and one fire takes them all.",
            ),
            topic(
                "Fragments and corridors",
                scenario!("fragments"),
                30,
                Web,
                "The same area of wood loses its dormice in pieces, and keeps them when it is joined.",
            ),
            topic(
                "A changing climate",
                scenario!("changing-climate"),
                30,
                Traits,
                "The snow goes slowly in the north, and the hares evolve. It goes fast in the south, and they die out.",
            ),
        ],
        lessons: &[
            lesson!("Poison in a food chain", "poison", "Follow a farm spray from the algae to the ospreys."),
            lesson!("Fire", "fire", "Burn a forest, guard it, and light one more fire."),
            lesson!(
                "Fragments and corridors",
                "fragments",
                "The same area, in pieces or joined. Does it matter?"
            ),
        ],
    },
    Unit {
        title: "Disease",
        icon: icon::VIRUS,
        topics: &[
            topic(
                "An epidemic",
                Source::Preset("epidemic"),
                10,
                Rules,
                "A disease sweeps through a town, and ends before everyone has had it.",
            ),
            topic(
                "Vaccination",
                scenario!("vaccination"),
                10,
                Web,
                "A fifth of the north is vaccinated, and four fifths of the south. There, the rest are safer too.",
            ),
            topic(
                "Antibiotic resistance",
                Source::Preset("resistance"),
                30,
                Genes,
                "A few bacteria resist a drug before they ever meet it. The drug leaves only those.",
            ),
        ],
        lessons: &[
            lesson!("An epidemic", "epidemic", "Let a disease run its course, and then bring it back."),
            lesson!("Vaccination", "vaccination", "Sam cannot have the vaccine. Can anyone help?"),
            lesson!("Antibiotic resistance", "resistance", "Two dishes of bacteria, and one drug."),
        ],
    },
    Unit {
        title: "Evolution",
        icon: icon::DNA,
        topics: &[
            topic(
                "Natural selection",
                Source::Preset("moths"),
                30,
                Traits,
                "Birds find pale moths on dark bark, and the moths darken over the generations.",
            ),
            topic(
                "Mendel's crosses",
                scenario!("mendel"),
                10,
                Genes,
                "White fur and long hair vanish at step 50, and come back at step 100 as 9:3:3:1.",
            ),
            topic(
                "Hardy and Weinberg",
                scenario!("hardy-weinberg"),
                10,
                Genes,
                "Black wool is dominant, and stays as rare as it began.",
            ),
            topic(
                "Drift and bottlenecks",
                scenario!("drift"),
                30,
                Web,
                "No colour is better. Chance soon leaves one allele on the islet, while the mainland keeps both.",
            ),
            topic(
                "Heterozygote advantage",
                scenario!("heterozygote-advantage"),
                30,
                Genes,
                "The sickle-cell allele stays while there is malaria, and dwindles when that ends at step 450.",
            ),
            topic(
                "Sexual selection",
                Source::Preset("ornaments"),
                30,
                Genes,
                "Bright males die sooner, but females prefer them, so bright feathers spread.",
            ),
            topic(
                "Gene flow and isolation",
                scenario!("gene-flow"),
                20,
                Web,
                "Snails on the three northern islands become unlike. A few migrants keep the southern three alike.",
            ),
        ],
        lessons: &[
            lesson!("Natural selection", "selection", "Soot blackens a wood. What becomes of its moths?"),
            lesson!("Mendel's crosses", "mendel", "Cross rabbits, count their young, and test the ratio."),
            lesson!("Hardy and Weinberg", "hardy-weinberg", "Follow black wool through twenty generations."),
            lesson!("Drift and bottlenecks", "drift", "Four colours of snail, and a long drought."),
        ],
    },
    Unit {
        title: "Field work",
        icon: icon::BINOCULARS,
        topics: &[
            topic(
                "Quadrats and transects",
                scenario!("quadrats"),
                30,
                Field,
                "At step 150, a transect shows the zones of a shore, and random quadrats beat chosen ones.",
            ),
            topic(
                "Mark and recapture",
                scenario!("mark-and-recapture"),
                10,
                Field,
                "A second catch, at step 100, estimates the beetles well. Trap-shy voles seem far too many.",
            ),
            topic(
                "Diversity",
                scenario!("diversity"),
                30,
                Web,
                "Fertiliser comes at step 200. There are still five species, but they are far from even.",
            ),
        ],
        lessons: &[
            lesson!("Quadrats and transects", "quadrats", "Estimate a shore from a few squares of it."),
            lesson!("Mark and recapture", "mark-and-recapture", "Catch them twice, and work out the rest."),
        ],
    },
    Unit {
        title: "Computing",
        icon: icon::GRID_FOUR,
        topics: &[],
        lessons: &[lesson!(
            "Cells and distance",
            "cats-and-snakes",
            "Find animals on a grid, and move the origin."
        )],
    },
];
