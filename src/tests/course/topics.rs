//! Each topic's scenario shows its point within half a minute at its opening speed.

use super::Trace;
use crate::built_in::{Source, Topic, UNITS};
use engine::Seed;
use engine::run::Memory;
use foodweb::Placing;
use std::ops::RangeInclusive;
use worlds::foodweb::field::Haul;

/// A figure of the run, and where it must lie.
type Claim = (f64, RangeInclusive<f64>);

const NONE: RangeInclusive<f64> = 0.0..=0.0;

fn over(least: f64) -> RangeInclusive<f64> {
    least..=f64::INFINITY
}

fn under(most: f64) -> RangeInclusive<f64> {
    f64::MIN..=most
}

fn claims(title: &str, run: Trace) -> Vec<Claim> {
    let all = [populations, communities, people_and_disease, evolution, field_work];
    all.iter().find_map(|unit| unit(title, run)).unwrap_or_else(|| panic!("{title} has no test"))
}

fn populations(title: &str, run: Trace) -> Option<Vec<Claim>> {
    Some(match title {
        "Exponential growth" => {
            let log = run.over("log of bacteria", 0..=300);
            let off_the_line =
                |step: usize| (log[step] - log[0] - (log[300] - log[0]) * step as f64 / 300.0).abs();
            vec![(log[300] - log[0], over(5.0)), ((0..300).map(off_the_line).fold(0.0, f64::max), under(0.4))]
        }
        "Harvest" => {
            let catch = |steps| run.mean("catch", steps);
            vec![(catch(130..=270) / catch(10..=50), over(1.5)), (catch(580..=600), under(1.0))]
        }
        // The real peaks are in years 3 and 13 for the hares, and 4 and 15 for the lynx.
        "Fitting a model" => [("hares", 3.0, 13.0), ("lynx", 4.0, 15.0)]
            .into_iter()
            .flat_map(|(name, first, second)| [(name, 0..=250, first), (name, 300..=600, second)])
            .map(|(name, steps, year)| (run.peak_step(name, steps) / 30.0 - year, -1.3..=1.3))
            .collect(),
        "Small populations" => vec![
            (run.at("on all the islets", 0), over(80.0)),
            (run.last("on all the islets"), NONE),
            (run.last("on the island"), over(40.0)),
        ],
        "Crowding and weather" => {
            let crowding = |steps| run.mean("% killed by crowding", steps);
            vec![
                (run.at("aphids", 600) / run.at("aphids", 50), over(3.0)),
                (run.at("% killed by frost", 600) / run.at("% killed by frost", 50), 0.8..=1.25),
                (crowding(551..=600) / crowding(1..=50), over(3.0)),
            ]
        }
        "Life cycles and survivorship" => {
            let [frogs, deer] = ["frogs", "deer"].map(|name| run.survivorship(name));
            vec![
                (run.mean("frogs_born", 1..=600) / run.mean("deer_born", 1..=600), over(15.0)),
                (frogs(50), under(0.1)),
                (deer(140), over(0.8)),
                (deer(195), under(0.5)),
            ]
        }
        _ => return None,
    })
}

fn communities(title: &str, run: Trace) -> Option<Vec<Claim>> {
    Some(match title {
        "Niches" => vec![
            (run.least("min(rabbits, deer)", 0..=500), over(40.0)),
            (run.last("deer"), NONE),
            (run.last("rabbits"), over(300.0)),
        ],
        "The trophic cascade" => {
            let of_before = |steps| run.mean("grass", steps) / run.mean("grass", 50..=250);
            vec![(of_before(350..=500), under(0.8)), (of_before(700..=900), over(0.9))]
        }
        "Invaders" => vec![
            (run.last("caught in the south") / run.last("caught in the north"), over(5.0)),
            (run.last("rats@north"), NONE),
        ],
        "The energy pyramid" => {
            let [grasshoppers, frogs, snakes] =
                ["grasshoppers", "frogs", "snakes"].map(|name| run.intake(name));
            vec![
                (frogs / grasshoppers, under(0.25)),
                (snakes / frogs, under(0.25)),
                (run.last("snakes"), over(5.0)),
                (run.at("hawks", 300), over(10.0)),
                (run.last("hawks"), NONE),
            ]
        }
        "Succession" => {
            let share = |name| format!("{name} / (weeds + shrubs + trees)");
            vec![
                (run.at(&share("weeds"), 100), over(0.6)),
                (run.most(&share("shrubs"), 250..=550), over(0.4)),
                (run.last(&share("trees")), over(0.6)),
            ]
        }
        "Keystone species" => {
            let others = ["snails", "limpets", "shrimps", "sardines", "crabs", "cod", "urchins"];
            vec![(run.lost(&others, 300), NONE), (run.lost(&others, 900), over(3.0))]
        }
        "Mutualism" => vec![
            (run.last("flowers alone"), under(2.0)),
            (run.last("bees alone"), NONE),
            (run.last("flowers@middle"), over(300.0)),
            (run.last("bees@middle"), over(40.0)),
        ],
        "Parasites" => vec![
            (run.mean("[catching deadly_fired] / rabbits_deadly", 1..=20), over(0.08)),
            (run.mean("[catching mild_fired] / rabbits_mild", 1..=20), under(0.08)),
            (run.last("rabbits_deadly"), NONE),
            (run.last("rabbits_mild"), over(300.0)),
        ],
        "Decomposers" => vec![
            (run.least("grass", 0..=400), over(1400.0)),
            (run.least("rich soil", 0..=400), over(150.0)),
            (run.last("grass"), under(50.0)),
            (run.last("remains"), over(2500.0)),
        ],
        _ => return None,
    })
}

fn people_and_disease(title: &str, run: Trace) -> Option<Vec<Claim>> {
    Some(match title {
        "Poison in a food chain" => {
            let dose = |whose| run.mean(&format!("dose in a {whose}"), 300..=900);
            vec![(dose("snake") / dose("mouse"), over(2.0)), (dose("hawk") / dose("snake"), over(2.0))]
        }
        "Fire" => {
            let worst_loss = |steps| {
                let trees = run.over("% under trees", steps);
                trees.windows(100).map(|own| own[0] - own[99]).fold(0.0, f64::max)
            };
            vec![
                (run.most("% under trees", 0..=300), under(40.0)),
                (worst_loss(0..=300), under(12.0)),
                (run.most("% under trees", 300..=900), over(60.0)),
                (worst_loss(300..=900), over(30.0)),
            ]
        }
        "Fragments and corridors" => {
            let area = |symbol| {
                let mut map = Vec::new();
                run.0.write_map(&mut map).unwrap();
                map.iter().filter(|&&own| own == symbol).count() as f64
            };
            vec![
                (area(b'n') / area(b's'), 1.0..=1.0),
                (run.last("in woods apart"), NONE),
                (run.last("in woods joined"), over(100.0)),
            ]
        }
        "A changing climate" => vec![
            (run.last("hares, fast change"), NONE),
            (run.last("hares, slow change"), over(300.0)),
            (run.last("hares_shade"), under(0.4)),
        ],
        "Vaccination" => vec![
            (run.last("% of unvaccinated who had it, north"), over(55.0)),
            (run.last("% of unvaccinated who had it, south"), under(30.0)),
        ],
        _ => return None,
    })
}

fn evolution(title: &str, run: Trace) -> Option<Vec<Claim>> {
    Some(match title {
        "Mendel's crosses" => {
            let kinds =
                [("brown short", 9.0), ("brown long", 3.0), ("white short", 3.0), ("white long", 1.0)];
            let part = |(kind, sixteenths): (&str, f64)| {
                (run.at(&format!("rabbits_{kind}"), 110) - 50.0 * sixteenths).powi(2) / (50.0 * sixteenths)
            };
            // With three degrees of freedom, chance takes χ² over 11.34 once in a hundred.
            vec![
                (run.at("rabbits_brown short", 60), 800.0..=800.0),
                (kinds.map(part).iter().sum(), under(11.34)),
            ]
        }
        "Hardy and Weinberg" => vec![
            (run.last("sheep_B") - run.at("sheep_B", 0), -0.08..=0.08),
            (run.last("[sheep_B/b] / sheep - 2 * sheep_B * sheep_b"), -0.025..=0.025),
        ],
        "Drift and bottlenecks" => vec![
            ((run.last("% R on the islet") - 50.0).abs(), 50.0..=50.0),
            (run.last("% R on the mainland"), 5.0..=95.0),
        ],
        "Heterozygote advantage" => {
            vec![(run.least("% S", 250..=450), over(18.0)), (run.last("% S"), under(6.0))]
        }
        "Gene flow and isolation" => {
            let [apart, linked] =
                ["isolated", "with migrants"].map(|own| run.mean(&format!("% unlike, {own}"), 50..=600));
            vec![
                (run.at("% unlike, isolated", 0), under(25.0)),
                (apart, over(40.0)),
                (apart / linked, over(1.7)),
            ]
        }
        _ => return None,
    })
}

fn field_work(title: &str, run: Trace) -> Option<Vec<Claim>> {
    Some(match title {
        "Quadrats and transects" => vec![
            (run.estimate(Placing::Chosen, "kelp"), over(2.0)),
            (run.estimate(Placing::Random, "kelp"), 0.55..=1.45),
            (run.place_on_the_transect("lichen"), under(0.3)),
            (run.place_on_the_transect("wrack"), 0.35..=0.7),
            (run.place_on_the_transect("kelp"), over(0.75)),
        ],
        "Mark and recapture" => {
            let estimate = |name| {
                let guesses = Haul::latest(run.run().world()).into_iter().filter_map(|haul| haul.guess());
                let guess = { guesses }.find(|own| own.species == run.id(name)).unwrap();
                guess.estimate.value / f64::from(guess.truth)
            };
            vec![(estimate("beetles"), 0.7..=1.4), (estimate("voles"), over(1.8))]
        }
        "Diversity" => vec![
            (run.least("species", 0..=900), 5.0..=5.0),
            (run.at("Simpson's index", 200), over(0.75)),
            (run.last("Simpson's index"), under(0.35)),
        ],
        _ => return None,
    })
}

/// The claims that fail, each with its place among the topic's.
fn failures(topic: &Topic, seed: u64) -> Vec<(usize, Claim)> {
    let (scene, recipe) = (worlds::ALL.find("foodweb").unwrap(), topic.world.recipe().unwrap());
    // Only a survivorship curve goes back over the run.
    let memory = if topic.introduction.panel == "Traits" { Memory::REWINDABLE } else { Memory::SERIES_ONLY };
    let mut run = scene.begin(&recipe, Seed(seed), memory, &mut Default::default()).unwrap();
    (0..30 * topic.introduction.speed).for_each(|_| assert!(run.advance()));
    assert_eq!(run.missed(), []);
    let all = claims(topic.title, Trace(&*run)).into_iter().enumerate();
    all.filter(|(_, (found, range))| !range.contains(found)).collect()
}

fn scenarios() -> impl Iterator<Item = &'static Topic> {
    UNITS.iter().flat_map(|unit| unit.topics).filter(|own| matches!(own.world, Source::Scenario(_)))
}

#[test]
fn each_topic_shows_its_point_in_one_seed() {
    scenarios().for_each(|topic| assert_eq!(failures(topic, 1), [], "{}", topic.title));
}

#[test]
#[ignore = "many seeds"]
fn each_topic_shows_its_point_in_19_seeds_of_20() {
    let is_shown = |topic: &&Topic| {
        let failed: Vec<_> =
            (0..20).map(|seed| failures(topic, seed)).filter(|own| !own.is_empty()).collect();
        println!("{}: {} of 20 {failed:?}", topic.title, 20 - failed.len());
        failed.len() <= 1
    };
    assert_eq!(Vec::from_iter(scenarios().filter(|own| !is_shown(own)).map(|own| own.title)), [""; 0]);
}
