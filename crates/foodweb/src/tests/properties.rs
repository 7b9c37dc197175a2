//! What holds of any web, whatever is done to it.

use super::history::any_setting;
use super::*;
use crate::Band;
use fearless_simd::Level;
use testing::history::Played;

impl FoodWeb {
    /// The same world in bands of 2 to this power of rows, with its herds in a random order.
    pub(super) fn in_bands(&self, shift: u32) -> Self {
        let mut land = self.land.clone();
        land.band_shift = shift;
        let ids = self.settings.species.len();
        let mut band = Band { herds: vec![Default::default(); ids], roots: vec![Default::default(); ids] };
        band.herds
            .iter_mut()
            .zip(&self.settings.species)
            .for_each(|(herd, species)| herd.lay_out_for(species));
        let mut world = Self { bands: vec![band; land.bands()], land, crossings: Vec::new(), ..self.clone() };
        world.prepare(self.prepared.climate);
        let state = self.to_state();
        world.restore_cells(state.cells.into_vec(), &state.waits).unwrap();
        for (id, _) in self.settings.ever() {
            let mut animals: Vec<_> = self.herds(id).collect();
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
    for _ in 0..chance.below(4) {
        let [eater, food] = [(); 2].map(|()| ["c", "d", "e", "f"][chance.index(4)]);
        // An animal may not eat its own kind.
        let _ = settings.set_text(&format!("{eater}.eats.{food}"), "9");
    }
    if chance.chance(0.5) {
        settings.set_text("d.eats", "a,b").unwrap();
    }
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

/// Every instruction set that this machine has.
fn levels() -> Vec<Level> {
    let all = [Level::baseline(), Level::new()].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let all =
        all.chain(Level::new().as_sse4_2().map(Level::Sse4_2)).chain(Level::new().as_avx2().map(Level::Avx2));
    all.collect()
}

#[test]
fn every_instruction_set_gives_the_same_digest() {
    for seed in 0..30 {
        let mut chance = Generator::new(Seed(seed));
        let mut start = FoodWeb::new(&any_web(&mut chance), Seed(seed)).unwrap();
        (0..10).for_each(|_| _ = start.apply(&start.any_command(&mut chance)));
        let digest = |level| FoodWeb { level, ..start.clone() }.run(25).digest();
        let digests: Vec<_> = levels().into_iter().map(digest).collect();
        assert!(digests.iter().all(|digest| *digest == digests[0]), "seed {seed}");
    }
}

/// So dense that cells hold many rivals and sight needs its tree in some bands, and held at the limit.
#[test]
fn a_crowd_runs_the_same_in_any_bands() {
    let changes = "width=12 height=20 sheep.count=1500 wolves.count=300 sheep.upkeep=0 wolves.upkeep=0
        sheep.birth_chance=60% wolves.eats.grass=1 sheep.camouflage=70% sheep.shade_variety=0.5
        sheep.sight=1 wolves.sight=2 wolves.sight_variety=2 wolves.rest=1";
    let mut world = FoodWeb::new(&preset("wolves", changes), Seed(2)).unwrap();
    world.limit = 3000;
    let [first, second, third] = [0, 2, 5].map(|shift| world.in_bands(shift).run(12).clone());
    assert_eq!([first.digest(), second.digest()], [third.digest(); 2]);
    assert!(first.births_waiting() > 0 && first.figure("sheep", Figure::Eaten) > 0);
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
        ["5a7c0d36c2cfd041", "993f1f050d2000ea", "e775241ab95877d9"]
    );
}
