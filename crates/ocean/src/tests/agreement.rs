//! The kernel gives the plain implementation's ocean, however it is run.

use super::plain::PlainOcean;
use super::{after, cells, ocean};
use crate::{Content, Ocean, OceanCommand, OceanSettings, Place, Stroke, instruction_sets};
use engine::settings::{Settings, Value};
use engine::{Generator, Seed, World};

/// Mostly small, so that things happen within a few steps, but now and then anything up to `most`.
fn smallish(dice: &mut Generator, least: u32, most: u32) -> u32 {
    match dice.below(8) {
        0 => most,
        1 => dice.whole(least..=most),
        _ => dice.whole(least..=least + 7),
    }
}

/// An ocean with every setting drawn at random, and some reefs.
fn random_ocean(width: u32, height: u32, dice: &mut Generator) -> Ocean {
    let fish = dice.below(101);
    let changes = format!(
        "width={width} height={height} fish={fish}% sharks={}% fish_breed={} shark_breed={} starve={} \
         meal_energy={} breed_energy={} newborn_energy={} order={} shark_rule={}",
        dice.below(101 - fish) / dice.whole(1..=6),
        smallish(dice, 1, 100),
        smallish(dice, 1, 100),
        smallish(dice, 1, 60),
        smallish(dice, 1, 1000),
        smallish(dice, 2, 1000),
        smallish(dice, 1, 1000) * dice.below(2),
        ["mixed", "fish-first"][dice.index(2)],
        ["timer", "energy"][dice.index(2)],
    );
    let mut ocean = ocean(&changes, dice.bits());
    for _ in 0..dice.below(width * height / 4) {
        let place = Place { x: dice.below(width), y: dice.below(height) };
        let stroke = Stroke { content: Content::Reef, from: place, to: place, radius: 0 };
        ocean.apply(&OceanCommand::Paint(stroke)).unwrap();
    }
    ocean
}

/// Steps both side by side, the kernel with an instruction set and bands that change every step.
fn assert_agrees(ocean: &mut Ocean, steps: u32, dice: &mut Generator) {
    let sets = instruction_sets();
    let mut plain = PlainOcean::copy_of(ocean);
    for step in 1..=steps {
        let (name, level) = sets[dice.index(sets.len())];
        let bands = dice.chance(0.5).then(|| dice.whole(1..=ocean.height()) as usize);
        ocean.step_in_bands(level, bands);
        plain.step();
        let context = || format!("step {step} with {name} in bands of {bands:?}: {:?}", ocean.settings);
        let difference = cells(ocean).zip(&plain.cells).find(|((_, ours), plain)| ours != *plain);
        assert_eq!(difference, None, "{}", context());
        // The kernel's counts come from its births and deaths, and these from counting the cells.
        assert_eq!(ocean.count(), plain.census(), "{}", context());
    }
}

#[test]
fn every_width_agrees_cell_for_cell_on_random_settings() {
    let mut dice = Generator::new(Seed(1));
    for width in (3..=200).chain([3, 4, 5, 6, 7].repeat(20)) {
        let mut ocean = random_ocean(width, dice.whole(3..=30), &mut dice);
        assert_agrees(&mut ocean, 16, &mut dice);
    }
}

#[test]
fn the_longest_sides_agree() {
    let mut dice = Generator::new(Seed(2));
    for (width, height) in [(16_384, 3), (16_383, 4), (16_382, 3), (3, 16_384), (1021, 67)] {
        assert_agrees(&mut random_ocean(width, height, &mut dice), 4, &mut dice);
    }
}

#[test]
fn long_runs_agree_through_old_age_and_changes_of_setting() {
    let mut dice = Generator::new(Seed(3));
    for _ in 0..24 {
        let mut ocean = random_ocean(dice.whole(3..=40), dice.whole(3..=12), &mut dice);
        for (key, most) in [("fish_breed", 100), ("starve", 60), ("shark_breed", 100), ("meal_energy", 1000)]
        {
            assert_agrees(&mut ocean, 40, &mut dice);
            ocean.apply(&Ocean::tune(key, Value::Whole(smallish(&mut dice, 1, most)))).unwrap();
        }
    }
}

#[test]
fn every_preset_agrees() {
    let mut dice = Generator::new(Seed(4));
    for preset in OceanSettings::presets() {
        let mut settings = (preset.build)();
        settings.height = settings.height.min(20);
        assert_agrees(&mut Ocean::new(&settings, Seed(4)).unwrap(), 10, &mut dice);
    }
}

#[test]
fn neither_threads_nor_instruction_set_change_the_digest() {
    for changes in ["width=263 height=1031", "width=512 height=600 order=fish-first shark_rule=energy"] {
        let start = ocean(changes, 7);
        let expected = after(8, start.clone());
        for threads in [1, 2, 8] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            for (name, level) in instruction_sets() {
                let mut ocean = start.clone();
                pool.install(|| (0..8).for_each(|_| ocean.step_with(level)));
                let outcome = (ocean.digest(), ocean.count());
                assert_eq!(outcome, (expected.digest(), expected.count()), "{name} on {threads} threads");
            }
        }
    }
}

/// If this fails, users' saves no longer replay: undo the change, or raise `RULES_VERSION`.
#[test]
fn the_random_stream_is_as_released() {
    let changes = ["width=101 height=53", "width=64 height=48 order=fish-first shark_rule=energy"];
    let digests = changes.map(|changes| after(100, ocean(changes, 1984)).digest().to_string());
    assert_eq!(digests, ["ae26903462b73156", "484526bf68e6e8ac"]);
}
