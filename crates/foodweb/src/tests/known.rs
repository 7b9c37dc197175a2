//! Answers that others found: NetLogo's Wolf Sheep Predation, Rabbits Grass Weeds and Stride Inheritance
//! (Wilensky), and two from theory. The ignored test prints the manual's table.

use super::*;

/// Each species' count at steps 500 to 2000, plants first, for each seed in which all who began lasted.
fn lasting_runs(settings: &WebSettings, seeds: u64) -> Vec<Vec<Vec<f64>>> {
    let runs = over_seeds(seeds, |seed| {
        let mut world = FoodWeb::new(settings, Seed(seed)).unwrap();
        let rows = world.run(499).trace(1501, |world| {
            settings.cast().map(|(id, _)| f64::from(world.count(id))).collect::<Vec<_>>()
        });
        (0..rows[0].len())
            .map(|species| rows.iter().map(|row| row[species]).collect())
            .collect::<Vec<Vec<_>>>()
    });
    runs.into_iter()
        .filter(|run| run.iter().zip(began(settings)).all(|(counts, began)| !began || counts[1500] > 0.0))
        .collect()
}

fn began(settings: &WebSettings) -> impl Iterator<Item = bool> {
    settings.cast().map(|(_, species)| species.animal().is_none_or(|animal| animal.count > 0))
}

fn mean_count(runs: &[Vec<Vec<f64>>], species: usize) -> f64 {
    mean(runs.iter().flat_map(|run| run[species].iter().copied()))
}

/// One line of the table.
struct Answer {
    world: String,
    measure: String,
    runs: usize,
    ours: f64,
    theirs: f64,
    tolerance: f64,
}

impl Answer {
    fn holds(&self) -> bool {
        (self.ours - self.theirs).abs() <= self.tolerance
    }
}

/// Prints the answers, and then requires them all.
fn require(answers: Vec<Answer>) {
    println!("\n| World | Measure | Runs | Ours | Known |\n|---|---|---|---|---|");
    for answer @ Answer { world, measure, runs, ours, theirs, .. } in &answers {
        let (places, mark) =
            (if *theirs <= 1.0 { 2 } else { 1 }, if answer.holds() { "" } else { " MISSED" });
        println!("| {world} | {measure} | {runs} | {ours:.places$} | {theirs} |{mark}");
    }
    assert!(answers.iter().all(Answer::holds));
}

/// A preset, its changes, and NetLogo's means by species.
type Means = (&'static str, &'static str, &'static [(&'static str, f64)]);

const MEANS: &[Means] = &[
    ("wolves", "", &[("sheep", 160.9), ("wolves", 76.2), ("grass", 969.5)]),
    ("wolves", "wolves.count=0", &[("sheep", 259.4), ("grass", 693.0)]),
    ("wolves", "wolves.eats.sheep=30", &[("sheep", 122.0), ("wolves", 95.0), ("grass", 1239.0)]),
    (
        "wolves",
        "sheep.harvest=0.5% wolves.harvest=0.5%",
        &[("sheep", 179.7), ("wolves", 47.0), ("grass", 899.0)],
    ),
    ("rabbits", "rabbits.count=150", &[("rabbits", 229.1)]),
    ("rabbits", "rabbits.count=150 grass.sprout=1%", &[("rabbits", 152.2)]),
    ("rabbits", "rabbits.count=150 grass.sprout=2%", &[("rabbits", 306.7)]),
];

fn means(seeds: u64, share: f64) -> Vec<Answer> {
    let mut answers = Vec::new();
    for (name, changes, expected) in MEANS {
        let settings = preset(name, changes);
        let runs = lasting_runs(&settings, seeds);
        answers.extend(expected.iter().map(|&(species, theirs)| Answer {
            world: format!("{name} {changes}"),
            measure: species.to_owned(),
            runs: runs.len(),
            ours: mean_count(&runs, settings.find(species).unwrap().index()),
            theirs,
            tolerance: theirs * share,
        }));
    }
    answers
}

/// Where the sheep's counts are most like themselves again.
fn period(seeds: u64) -> Answer {
    let runs = lasting_runs(&preset("wolves", "wolves.eats.sheep=30"), seeds);
    let period = |counts: &[f64]| {
        let middle = mean(counts.iter().copied());
        let likeness =
            |lag: usize| mean(counts.iter().zip(&counts[lag..]).map(|(a, b)| (a - middle) * (b - middle)));
        (100..300).map(|lag| (likeness(lag), lag as f64)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
    };
    let (world, ours) = ("wolves wolves.eats.sheep=30".into(), mean(runs.iter().map(|run| period(&run[1]))));
    Answer { world, measure: "period".into(), runs: runs.len(), ours, theirs: 197.0, tolerance: 0.03 * 197.0 }
}

/// The share of some runs in which something happened, beside what is known.
fn share(world: &str, measure: &str, outcomes: &[bool], theirs: f64, tolerance: f64) -> Answer {
    let ours = mean(outcomes.iter().map(|&happened| f64::from(happened)));
    Answer { world: world.into(), measure: measure.into(), runs: outcomes.len(), ours, theirs, tolerance }
}

fn enrichment(seeds: u64) -> Answer {
    let settings = preset("wolves", "grass.regrow=15");
    let lost = over_seeds(seeds, |seed| {
        FoodWeb::new(&settings, Seed(seed)).unwrap().run(2000).counted("wolves") == 0
    });
    // NetLogo's share is 10 of only 12 runs, so it has a standard error of 0.11 itself.
    share("wolves grass.regrow=15", "wolves lost", &lost, 0.83, 0.15)
}

fn stride(seeds: u64, expected: &[(u32, f64)], share: f64) -> Vec<Answer> {
    let both =
        "NAME.upkeep=0.5 NAME.speed_cost=1 NAME.start_energy=500 NAME.max_energy=500 NAME.birth_energy=200";
    let [sheep, wolves] = ["sheep", "wolves"].map(|name| both.replace("NAME", name));
    let changes = format!(
        "width=61 height=61 grass.regrow=138 {sheep} {wolves}
        sheep.count=64 sheep.speed=0.2 sheep.speed_mutation=0.2 sheep.eats.grass=20 sheep.birth_chance=5%
        wolves.count=30 wolves.speed_mutation=0.24 wolves.birth_chance=6%"
    );
    let runs = over_seeds(seeds, |seed| {
        let mut world = FoodWeb::new(&preset("wolves", &changes), Seed(seed)).unwrap();
        let at = |&(step, _): &(u32, f64)| {
            let ahead = step - world.steps as u32;
            world.run(ahead).mean_of("sheep", Trait::Speed)
        };
        expected.iter().map(at).collect::<Vec<_>>()
    });
    let lasting: Vec<_> = runs.iter().filter(|speeds| speeds.iter().all(|speed| speed.is_finite())).collect();
    let answer = |(index, &(step, theirs)): (usize, &(u32, f64))| Answer {
        world: "stride".into(),
        measure: format!("the sheep's speed at step {step}"),
        runs: lasting.len(),
        ours: mean(lasting.iter().map(|speeds| speeds[index])),
        theirs,
        tolerance: theirs * share,
    };
    expected.iter().enumerate().map(answer).collect()
}

/// The better grazer wins whichever acts first, and whether its edge is in its meals or in its upkeep.
fn exclusion(seeds: u64) -> Answer {
    let mut wins = Vec::new();
    for better in ["a.upkeep=0.85", "b.upkeep=0.85", "b.eats.grass=5"] {
        let both =
            web(&format!("plants=grass animals=a,b grass.regrow=30 a.eats.grass=4 b.eats.grass=4 {better}"));
        let left_standing = ["a", "b"].map(|name| {
            let mut alone = both.clone();
            alone.set_text("animals", name).unwrap();
            mean_count(&lasting_runs(&alone, 1), 0)
        });
        let expected = [left_standing[0] < left_standing[1], left_standing[1] < left_standing[0]];
        let survivors = over_seeds(seeds, |seed| {
            let mut world = FoodWeb::new(&both, Seed(seed)).unwrap();
            world.run(3000);
            ["a", "b"].map(|name| world.counted(name) > 0)
        });
        wins.extend(survivors.iter().map(|&alive| alive == expected));
    }
    share("two grazers", "the one that alone leaves less standing wins", &wins, 1.0, 0.0)
}

/// Shades start evenly from 0 to 1, so those below a quarter have a quarter of the start.
fn drift(seeds: u64) -> Answer {
    let changes = "width=12 height=12 grass.regrow=12 sheep.count=24 sheep.shade_variety=0.5 wolves.count=2 wolves.arrivals=0.02 wolves.eats.sheep=5";
    let settings = preset("wolves", changes);
    let winners = over_seeds(seeds, |seed| {
        let mut world = FoodWeb::new(&settings, Seed(seed)).unwrap();
        loop {
            let spread = world.run(100).spread(SpeciesId(1), Trait::Shade)?;
            if spread.least == spread.most {
                return Some(spread.mean < 0.25);
            }
        }
    });
    let winners: Vec<bool> = winners.into_iter().flatten().collect();
    assert!(winners.len() as u64 > seeds / 2);
    let tolerance = 3.0 * (0.25 * 0.75 / winners.len() as f64).sqrt();
    share("no camouflage", "a shade from the darkest quarter takes over", &winners, 0.25, tolerance)
}

#[test]
fn a_few_seeds_come_near_the_means() {
    require(means(4, 0.08));
}

#[test]
fn the_mean_of_twenty_seeds_of_wolves_is_netlogos() {
    let runs = lasting_runs(&WebSettings::default(), 20);
    for (species, (theirs, tolerance)) in [(969.5, 7.0), (160.9, 2.0), (76.2, 1.3)].into_iter().enumerate() {
        assert_near(mean_count(&runs, species), theirs, tolerance);
    }
}

#[test]
fn a_few_seeds_lengthen_the_stride() {
    require(stride(4, &[(2000, 0.77)], 0.25));
}

#[test]
fn a_few_seeds_bear_theory_out() {
    require(vec![exclusion(2), drift(150)]);
}

#[test]
#[ignore = "many seeds"]
fn every_known_answer_holds() {
    let mut answers = means(100, 0.03);
    answers.extend([period(100), enrichment(100)]);
    answers.extend(stride(60, &[(1000, 0.56), (2000, 0.77), (5000, 0.86)], 0.15));
    answers.extend([exclusion(20), drift(2000)]);
    require(answers);
}
