//! Quadrats, transects, catches and marks.

use super::*;
use engine::settings::Preset;

impl FoodWeb {
    #[track_caller]
    fn found(&mut self, line: &str) -> Finding {
        let Ok(Reply::Sampled(entry)) = self.obey(line) else { panic!("{line} took no sample") };
        entry.finding.clone()
    }

    /// Each quadrat's corner and counts.
    fn plots(&mut self, line: &str) -> Vec<([u32; 2], Vec<u32>)> {
        let Finding::Plots { plots, .. } = self.found(line) else { panic!("{line} is a catch") };
        plots.into_iter().map(|plot| (plot.corner, plot.counts)).collect()
    }

    /// How many were caught, and how many of those were marked.
    fn caught(&mut self, line: &str) -> [u32; 2] {
        let Finding::Catch(catch) = self.found(line) else { panic!("{line} is no catch") };
        [catch.caught, catch.marked]
    }
}

#[test]
fn a_quadrat_counts_its_own_cells_and_lies_over_an_edge_that_wraps() {
    let mut world = scene("");
    world.told("fill grass 0 0 1 8");
    [[1.9, 1.9], [1.1, 1.5], [3.0, 1.0], [8.5, 8.5], [0.5, 0.5]]
        .into_iter()
        .for_each(|at| _ = world.put("sheep", at));
    assert_eq!(world.plots("quadrat 1 1 2"), [([1, 1], vec![2, 2, 0])]);
    assert_eq!(world.plots("quadrat 8 8 2"), [([8, 8], vec![2, 2, 0])]);
    assert_eq!(world.plots("quadrat 4 4 9")[0].1, [18, 5, 0]);
    let refused = world.told("tune edges walls").obey("quadrat 8 8 2").unwrap_err();
    assert_eq!(refused.sentence, "A 2×2 quadrat at 8,8 would reach beyond the wall.");
    assert!(world.plots("quadrats 500 4").iter().all(|(corner, _)| corner.iter().all(|&own| own <= 5)));
}

#[test]
fn thrown_quadrats_fall_everywhere_alike_and_each_throw_is_new() {
    let (mut world, mut landed) = (scene(""), [0; 81]);
    world.plots("quadrats 8100 3").iter().for_each(|([x, y], _)| landed[(9 * y + x) as usize] += 1);
    assert!(landed.iter().all(|count| (60..140).contains(count)), "{landed:?}");
    assert_ne!(world.plots("quadrats 5 1"), world.plots("quadrats 5 1"));
}

#[test]
fn a_transect_follows_its_line_in_order() {
    let mut world = scene("");
    world.told("fill grass 4 0 8 8");
    let mut along =
        |line| Vec::from_iter(world.plots(line).into_iter().map(|(corner, counts)| (corner, counts[0])));
    assert_eq!(along("transect 2 1 5 1"), [([2, 1], 0), ([3, 1], 0), ([4, 1], 1), ([5, 1], 1)]);
    assert_eq!(along("transect 8 0 0 4 4"), [([8, 0], 1), ([4, 2], 1), ([0, 4], 0)]);
    assert_eq!(along("transect 0 4 8 4 4 3"), [([0, 3], 0), ([3, 3], 6), ([6, 3], 9)]);
    assert_eq!(along("transect 3 3 3 3"), [([3, 3], 0)]);
}

#[test]
fn a_catch_takes_none_twice_and_marks_stay_but_are_not_inherited() {
    let mut world = scene("sheep.count=30 sheep.start_energy=100");
    assert_eq!(world.caught("catch sheep 10"), [10, 0]);
    assert_eq!(world.caught("catch sheep 10 mark"), [10, 0]);
    assert_eq!(world.caught("catch sheep 99"), [30, 10]);
    step_both(world.told("tune sheep.birth_chance 100%"), 1);
    assert_eq!(world.caught("catch sheep 99 mark"), [60, 10]);
    assert_eq!(world.caught("catch sheep 99"), [60, 60]);
    assert_eq!(world.told("make sheep 5 unmarked; add sheep 2 marked").caught("catch sheep 99"), [62, 57]);
    assert_eq!(world.told("cull sheep 100% while marked").counted("sheep"), 5);
}

#[test]
fn a_net_reaches_only_so_far() {
    let mut world = scene("");
    [[4.5, 4.5], [6.4, 4.5], [6.6, 4.5], [8.9, 0.5]].into_iter().for_each(|at| _ = world.put("sheep", at));
    assert_eq!(world.caught("catch sheep 9 near 4 4 2 mark"), [2, 0]);
    assert_eq!(world.caught("catch sheep 9 mark near 0 0 1"), [1, 0]);
}

#[test]
fn rules_can_make_the_marked_shy_or_wear_marks_off() {
    let shy = "sheep.count=2 rules=shy shy.who=sheep shy.while=marked shy.set.catchability=0.25";
    let again =
        over_seeds(4000, |seed| seeded(shy, seed).told("catch sheep 1 mark").caught("catch sheep 1")[1]);
    assert_near(mean(again.into_iter().map(f64::from)), 0.2, 0.02);
    assert_eq!(scene("sheep.count=9 sheep.catchability=0").caught("catch sheep 5"), [0, 0]);
    let mut world =
        scene("sheep.count=9 rules=wear wear.who=sheep wear.while=marked wear.after=3 wear.becomes=unmarked");
    step_both(step_both(&mut world, 5).told("catch sheep 9 mark"), 2);
    assert_eq!(world.caught("catch sheep 9"), [9, 9]);
    assert_eq!(step_both(&mut world, 1).caught("catch sheep 9"), [9, 0]);
}

#[test]
fn a_state_of_ones_own_that_is_called_marked_is_the_mark() {
    let mut world = scene("sheep.count=9 sheep.states.paint=clean,marked");
    assert_eq!(world.told("catch sheep 4 mark").under("sheep_marked"), 4.0);
}

#[test]
fn sampling_never_changes_a_run_and_is_saved_with_it() {
    for Preset { name, build, .. } in WebSettings::presets().iter().filter(|own| own.name != "continent") {
        let [mut alone, mut sampled] = [(); 2].map(|()| FoodWeb::new(&build(), Seed(3)).unwrap());
        let animal =
            alone.settings.group(false).next().map(|(_, own)| format!("catch \"{}\" 20 mark", own.name));
        for _ in 0..6 {
            sampled
                .told("quadrat 2 3 4; quadrats 3 5; transect 0 0 9 12 2")
                .told(animal.as_deref().unwrap_or(""));
            assert_eq!(sampled.run(7).digest(), alone.run(7).digest(), "{name}");
            assert_eq!(sampled.figures, alone.figures, "{name}");
        }
        let mut loaded = FoodWeb::from_state(sampled.to_state()).unwrap();
        let line = animal.as_deref().unwrap_or("quadrats 2 2");
        assert_eq!(loaded.found(line), sampled.found(line), "{name}");
        assert_eq!(loaded.notebook, sampled.notebook, "{name}");
    }
}

#[test]
fn a_lesson_reads_the_notebook_by_the_number_of_a_sample() {
    let mut world = scene("sheep.count=7");
    world.told("fill grass 0 0 8 8; transect 0 0 1 0; catch sheep 4 mark; catch sheep 7; rename sheep ewes");
    let asked = [
        (2, "grass"),
        (3, "sheep"),
        (3, "marked"),
        (4, "marked"),
        (4, "caught"),
        (3, "grass"),
        (5, "caught"),
        (0, "grass"),
    ];
    let found = asked.map(|(number, name)| world.sampled(number, name));
    assert_eq!(found, [Some(1.0), Some(4.0), Some(0.0), Some(4.0), Some(7.0), None, None, None]);
}

#[test]
fn a_bad_sample_is_refused_with_its_cause_and_changes_nothing() {
    let mut world = scene("sheep.count=3");
    (0..10).for_each(|_| drop(world.plots("quadrats 9999 1")));
    let before = world.to_state();
    for (line, cause) in [
        ("quadrat 9 0 1", "There is no cell 9,0"),
        ("quadrat 0 0 10", "size must be a whole number from 1 to 9"),
        ("quadrat 0 0", "Write it as: quadrat X Y SIZE"),
        ("quadrats 10001 1", "from 1 to 10000"),
        ("quadrats 11 1", "A notebook holds 100,000 samples"),
        ("transect 0 0 3 3 0", "The spacing must be"),
        ("catch grass 5", "count the grass with a quadrat"),
        ("catch shep 5", "did you mean sheep"),
        ("catch sheep 5 mark near 1 1 -2", "The radius must be"),
        ("catch sheep 5 marks", "Write it as: catch"),
    ] {
        let refusal = world.obey(line).unwrap_err().sentence;
        assert!(refusal.contains(cause), "{line}: {refusal}");
    }
    assert!(world.to_state() == before);
}

#[test]
fn each_is_written_as_it_is_read() {
    let web = scene_settings("");
    for line in [
        "quadrat 1 2 3",
        "quadrats 5 2",
        "transect 0 1 2 3 4 5",
        "catch sheep 3",
        "catch sheep 3 mark near 1 2 2.5",
    ] {
        let words: Vec<_> = line.split(' ').collect();
        assert_eq!(FoodWeb::typed(&web, &FoodWeb::command(&web, &words).unwrap()), line);
    }
}
