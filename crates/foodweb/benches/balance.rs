//! Balances random webs, and tries each result on seeds of its own. A number after `--` is how many webs.
//!
//! Balance has every core and `wolves` has one, as for a user. `RAYON_NUM_THREADS=1` takes that advantage away.

use engine::search::Search;
use engine::settings::{Settings, Value};
use engine::{Generator, Seed, World};
use std::time::Instant;
use wildgrid_foodweb::balance::{Balance, SEEDS_TRIED, STEPS_TRIED, Wishes};
use wildgrid_foodweb::{FoodWeb, SpeciesId, WebSettings};

/// 8 to 16 species on two to four levels. Each animal has one to three foods on the level below, and a quarter have one
/// from further down as well.
fn random_web(dice: &mut Generator) -> WebSettings {
    let (species, levels) = (dice.whole(8..=16), [2, 3, 3, 4, 4, 4][dice.index(6)]);
    let mut names = vec![Vec::new(); levels];
    for own in 0..species as usize {
        let level =
            if own < levels { own } else { [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 3, 3][dice.index(12)] % levels };
        names[level].push(format!("s{own}"));
    }
    let mut web = WebSettings::empty();
    let mut set =
        |key: &str, names: Vec<String>| web.set(key, Value::Names(names)).expect("the names are sound");
    set("plants", names[0].clone());
    set("animals", names[1..].concat());
    for level in 1..levels {
        for eater in &names[level] {
            let mut foods = names[level - 1].clone();
            dice.shuffle(&mut foods);
            foods.truncate(dice.whole(1..=3) as usize);
            let lower = names[..level - 1].concat();
            foods.extend((level > 1 && dice.chance(0.25)).then(|| lower[dice.index(lower.len())].clone()));
            set(&format!("{eater}.eats"), foods);
        }
    }
    for plant in &names[0] {
        web.set_text(&format!("{plant}.cover"), "5%")
            .and(web.set_text(&format!("{plant}.regrow"), "30"))
            .expect("they are in range");
    }
    web
}

/// Whether all last, and the mean count of the `watched` over the later half.
fn run(web: &WebSettings, seed: u64, watched: &[SpeciesId]) -> (bool, f64) {
    let (mut world, mut sum) = (FoodWeb::new(web, Seed(seed)).expect("it is sound"), 0.0);
    for step in 0..STEPS_TRIED {
        world.step();
        sum += if 2 * step >= STEPS_TRIED {
            watched.iter().map(|&id| f64::from(world.count(id))).sum()
        } else {
            0.0
        };
    }
    (web.cast().all(|(id, own)| own.is_plant() || world.count(id) > 0), 2.0 * sum / f64::from(STEPS_TRIED))
}

/// The seconds that 100 million turns of `wolves` take.
fn allowance() -> f64 {
    let (start, mut turns) = (Instant::now(), 0.0);
    for seed in 0..20 {
        let mut world = FoodWeb::new(&WebSettings::default(), Seed(seed)).expect("it is sound");
        (0..1000).for_each(|_| turns += f64::from((world.animal_count(), world.step()).0));
    }
    start.elapsed().as_secs_f64() * 1e8 / turns
}

/// By what factor the prey of the top level change once that is gone. None if the grazers are the top.
fn cascade(web: &WebSettings) -> Option<f64> {
    let top = web.cast().map(|(id, _)| web.level(id)).max().filter(|&top| top > 2)?;
    let hunters: Vec<_> = web.cast().filter(|&(id, _)| web.level(id) == top).map(|(_, own)| own).collect();
    let is_prey =
        |id: &SpeciesId| web.level(*id) == top - 1 && hunters.iter().any(|own| own.links.contains_key(id));
    let (prey, mut without) = (Vec::from_iter(web.cast().map(|(id, _)| id).filter(is_prey)), web.clone());
    hunters
        .iter()
        .for_each(|own| without.set(&format!("{}.count", own.name), Value::Whole(0)).expect("0 is allowed"));
    Some(run(&without, 1, &prey).1 / run(web, 1, &prey).1)
}

fn quantiles(mut all: Vec<f64>) -> String {
    all.sort_by(f64::total_cmp);
    let at = |share: f64| all[((all.len() - 1) as f64 * share).round() as usize];
    format!(
        "least {:.2}, median {:.2}, nine in ten under {:.2}, most {:.2}",
        at(0.0),
        at(0.5),
        at(0.9),
        at(1.0)
    )
}

fn main() {
    let webs = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(60_u64);
    let (mut met, mut lasted, mut times, mut cascades) = (0, 0, Vec::new(), Vec::new());
    for number in 0..webs {
        let web = random_web(&mut Generator::new(Seed(number)));
        let (allowed, start) = (allowance(), Instant::now());
        let balance = Balance::new(&web, &Wishes::default(), Seed(number)).expect("its animals eat");
        let found = balance.finish(&Default::default(), &|_| ()).expect("nobody cancels it");
        let time = start.elapsed().as_secs_f64() / allowed;
        let lasting =
            (0..SEEDS_TRIED).filter(|&seed| run(&found.settings, seed.into(), &[]).0).count() as u32;
        let (crowded, lasts) = (
            found.species.iter().map(|own| own.crowded).fold(0.0, f64::max),
            found.faults.is_empty() && lasting + 1 >= SEEDS_TRIED,
        );
        println!(
            "web {number}: {} species, says {} and is {lasting} of {SEEDS_TRIED}, in {time:.2} of the time, crowding up to {:.0}%. {}",
            web.cast().count(),
            found.lasting,
            100.0 * crowded,
            found.faults.join(" ")
        );
        (lasted, met) = (lasted + u32::from(lasts), met + u32::from(lasts && time <= 1.0));
        times.push(time);
        cascades.extend(cascade(&found.settings));
    }
    println!(
        "{lasted} of {webs} last, and {met} of those were found in the time of 100 million turns of wolves."
    );
    println!("Time, as a share of that: {}.", quantiles(times));
    println!("The prey of the top hunters, as a multiple, once those are gone: {}.", quantiles(cascades));
}
