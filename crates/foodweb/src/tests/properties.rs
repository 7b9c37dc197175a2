//! What holds of any web, whatever is done to it.

use super::history::any_setting;
use super::*;
use crate::Band;
use testing::history::Played;

impl FoodWeb {
    /// The same world in bands of 2 to this power of rows, with its herds in a random order.
    pub(super) fn in_bands(&self, shift: u32) -> Self {
        let mut land = self.land.clone();
        land.band_shift = shift;
        let ids = self.settings.species.len();
        let band = Band { herds: vec![Vec::new(); ids], roots: vec![Default::default(); ids] };
        let mut world = Self { bands: vec![band; land.bands()], land, crossings: Vec::new(), ..self.clone() };
        let state = self.to_state();
        world.restore_cells(state.cells.into_vec(), &state.waits).unwrap();
        for (id, _) in self.settings.ever() {
            let mut animals: Vec<_> = self.herds(id).copied().collect();
            Generator::new(Seed(shift.into())).shuffle(&mut animals);
            animals.into_iter().for_each(|animal| world.settle(id, animal));
        }
        world
    }
}

/// Six species with many features on, linked at random.
pub(super) fn any_web(chance: &mut Generator) -> WebSettings {
    let mut settings = web(
        "plants=a,b animals=c,d,e,f a.regrow=6 b.spread=20% b.cover=10% c.eats=a,b d.eats=a,c e.eats=c,d f.eats=c,e",
    );
    for _ in 0..60 {
        let (key, value) = any_setting(&settings, chance);
        settings = Some(settings.clone())
            .and_then(|mut own| own.set(&key, value).ok().map(|()| own))
            .unwrap_or(settings);
    }
    (settings.land.width, settings.land.height) = (chance.whole(1..=30), chance.whole(1..=30));
    settings
}

#[test]
fn the_books_balance_and_the_counts_are_true() {
    let mut totals = [0; 6];
    for seed in 0..40 {
        let mut chance = Generator::new(Seed(seed));
        let mut world = FoodWeb::new(&any_web(&mut chance), Seed(seed)).unwrap().in_bands(2);
        for _ in 0..50 {
            let before = world.clone();
            world.step();
            while chance.chance(0.3) {
                let state = world.to_state();
                let is_refused = world.apply(&world.any_command(&mut chance)).is_err();
                assert!(!is_refused || world.to_state() == state);
            }
            for (id, _) in world.settings.ever().filter(|(_, species)| !species.is_plant()) {
                use Figure::*;
                let events = [Born, Added, Eaten, Starved, Died, Removed];
                let events = events.map(|event| world.figures[world.settings.column(id, event).unwrap()]);
                assert_eq!(
                    before.count(id) + events[0] + events[1],
                    world.count(id) + events[2..].iter().sum::<u32>()
                );
                totals.iter_mut().zip(events).for_each(|(total, more)| *total += more);
            }
            // Loading counts everything afresh, and checks every invariant.
            assert_eq!(FoodWeb::from_state(world.to_state()).unwrap().digest(), world.digest());
        }
    }
    assert!(totals.iter().all(|&total| total > 200), "{totals:?}");
}

#[test]
fn neither_bands_nor_the_order_in_memory_change_a_run() {
    for seed in 0..60 {
        let mut chance = Generator::new(Seed(seed));
        let mut world = FoodWeb::new(&any_web(&mut chance), Seed(seed)).unwrap();
        if seed % 3 == 0 {
            world.limit = world.animal_count();
            world.set("c.birth_chance", "60%");
        }
        let mut other = world.clone();
        for _ in 0..6 {
            other = other.in_bands(chance.below(4));
            let command = world.any_command(&mut chance);
            assert_eq!(world.apply(&command), other.apply(&command));
            assert_eq!(world.run(6).digest(), other.run(6).digest(), "seed {seed}");
            assert!(world.to_state() == other.to_state());
        }
    }
}

#[test]
fn any_number_of_threads_gives_the_same_digest() {
    let changes = "width=400 height=400 sheep.count=30000 wolves.count=25000 wolves.sight=2 sheep.speed_variety=1 grass.spread=1%";
    let start = FoodWeb::new(&preset("wolves", changes), Seed(5)).unwrap().in_bands(4);
    let digests = [1, 2, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| start.clone().run(6).digest())
    });
    assert_eq!(digests, [digests[0]; 3]);
    assert_ne!(digests[0], start.digest());
}

/// A change here needs a new `RULES_VERSION`, since saves would no longer replay.
#[test]
fn a_seed_keeps_its_digest() {
    let digest = |name| FoodWeb::new(&preset(name, ""), Seed(1)).unwrap().run(50).digest().to_string();
    assert_eq!(
        ["wolves", "race", "spirals"].map(digest),
        ["062442a90e66f69d", "b4ce60a196ff43a3", "fda354e3dcd3ce44"]
    );
}
