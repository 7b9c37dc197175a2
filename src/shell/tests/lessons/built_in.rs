//! Each lesson on a plain world is played by a class of thirty, and all that it claims must hold for every one of them.

use super::playing::{assert_in, assert_right, play};
use super::{figure, obey};
use analysis::fitting::{self, Errors, HARE_AND_LYNX, Model, Roles};
use lessons_tab::own_counts;
use std::ops::RangeInclusive;
use worlds::AnyRun;
use worlds::console::{Answer, Listener};

fn mean(run: &dyn AnyRun, name: &str, steps: RangeInclusive<u64>) -> f64 {
    steps.clone().map(|step| figure(run, name, step)).sum::<f64>() / steps.count() as f64
}

#[test]
fn the_cats_are_where_the_lesson_says() {
    play("Where is the cat?", |run, lesson| {
        let ask = |run: &mut dyn AnyRun, line: &str| {
            let words: Vec<&str> = line.split(' ').collect();
            let Ok(Answer::Text(text)) = run.obey(&words, &mut Listener::new(false, run.seed())) else {
                panic!("{line}")
            };
            text.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let moved = ask(run, "list");
        assert!(moved.contains("Mog (10, 10, 0) 11") && moved.contains("Tom (55, -3, 0) none"), "{moved}");
        obey(run, "undo");
        let (first, near) = (ask(run, "list"), ask(run, "within 60"));
        assert!(first.contains("Tom (75, 27, 0) 27") && first.contains("Mog (30, 40, 0) 43"), "{first}");
        assert!(
            near.ends_with("Mog 2 (30, 40, 0) 50 Kiwi 3 (12, 16, 48) 52")
                && ask(run, "cell-at 58 91") == "Cell 95.",
            "{near}"
        );
        for (id, found) in [
            ("tom_x", 75.0),
            ("mog_cell", 43.0),
            ("far_cell", 95.0),
            ("kiwi_distance", 52.0),
            ("mog_x", 10.0),
        ] {
            assert_right(run, lesson, id, found);
        }
    });
}

#[test]
fn sharks_follow_the_fish_and_take_all_the_gain() {
    play("Boom and bust at sea", |run, _| {
        let gain = |name| mean(run, name, 450..=800) / mean(run, name, 50..=400);
        assert_in(gain("fish"), 0.8..=1.4);
        assert_in(gain("sharks"), 1.7..=2.5);
        let (fish, sharks) = (mean(run, "fish", 50..=400), mean(run, "sharks", 50..=400));
        let likeness = |lag: i64| {
            let product = |step: u64| {
                (figure(run, "fish", step) - fish)
                    * (figure(run, "sharks", step.saturating_add_signed(lag)) - sharks)
            };
            (50..=360).map(product).sum::<f64>()
        };
        assert_in(
            (-40..=40).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap() as f64,
            5.0..=35.0,
        );
        let is_high: Vec<bool> = (0..=400).map(|step| figure(run, "fish", step) > fish).collect();
        assert!(is_high.chunk_by(|a, b| a == b).count() >= 6);
    });
}

#[test]
fn more_rabbits_do_not_last_but_faster_grass_feeds_more() {
    play("How many rabbits fit?", |run, _| {
        let level = figure(run, "rabbits", 299);
        assert_in(level, 440.0..=580.0);
        assert_in(mean(run, "rabbits", 200..=299) / level, 0.88..=1.12);
        assert!(mean(run, "rabbits_born", 280..=299) > 1.0);
        assert_in(figure(run, "rabbits", 600) / level, 0.8..=1.2);
        assert_in(figure(run, "rabbits", 900) / level, 1.7..=2.4);
        assert_in(mean(run, "grass", 800..=900) / mean(run, "grass", 500..=600), 0.9..=1.2);
    });
}

#[test]
fn the_grass_goes_with_the_wolves_and_comes_back_with_them() {
    play("Wolves and grass", |run, _| {
        assert!(figure(run, "wolves", 299) > 50.0 && figure(run, "sheep", 299) > 100.0);
        let of_before = |name, steps| mean(run, name, steps) / mean(run, name, 100..=299);
        assert_in(of_before("grass", 450..=600), 0.6..=0.8);
        assert!(
            figure(run, "grass", 600) < figure(run, "grass", 300)
                && figure(run, "sheep", 600) > figure(run, "sheep", 300)
        );
        assert!(mean(run, "sheep_starved", 500..=600) > 10.0 && mean(run, "sheep_born", 500..=600) > 10.0);
        assert_in(of_before("grass", 850..=1000), 0.9..=1.1);
    });
}

#[test]
fn the_thriftier_grazer_wins_both_times() {
    play("Two grazers, one field", |run, _| {
        assert!(figure(run, "deer", 499) < 15.0 && figure(run, "rabbits", 500) > 250.0);
        assert!(figure(run, "deer", 1000) > 8.0 * figure(run, "rabbits", 1000));
        assert!(figure(run, "grass", 1000) < figure(run, "grass", 500));
    });
}

#[test]
fn greed_ends_the_harvest_and_the_lab_finds_its_top() {
    play("The best harvest", |run, lesson| {
        assert_in(figure(run, "rabbits", 300) / mean(run, "rabbits", 100..=200), 0.75..=1.25);
        assert_eq!(figure(run, "rabbits", 600), 0.0);
        let sweep = lesson.script.pages.iter().find_map(|page| page.sweep.as_ref()).unwrap();
        let plan = lab::Results::plan_for(sweep.request(&lesson.settings, run.seed()).unwrap()).unwrap();
        let column = plan
            .columns()
            .list
            .iter()
            .position(|own| own.kind == engine::series::ColumnKind::Harvest)
            .unwrap();
        let mut catches = vec![0; plan.combination_count() as usize];
        for number in (0..plan.runs()).map(lab::RunNumber) {
            let (combination, mut steps) = (plan.combination_of(number), 0..sweep.steps);
            let mut count = |row: &[u32], _| {
                catches[combination.0 as usize] += row[column];
                steps.next().map_or(std::ops::ControlFlow::Break(()), |_| std::ops::ControlFlow::Continue(()))
            };
            plan.settings_of(combination)
                .observe(plan.seed_of(number), &lesson.schedule, &mut count)
                .unwrap();
        }
        let best = (0..catches.len()).max_by_key(|&place| catches[place]).unwrap();
        assert_right(run, lesson, "best", 2.0 * best as f64);
    });
}

#[test]
fn the_moths_turn_dark_and_then_pale() {
    play("Why moths turn dark", |run, _| {
        for (step, shades) in [(0, 0.75..=0.85), (800, 0.0..=0.4), (1600, 0.65..=1.0)] {
            assert_in(figure(run, "moths_shade", step), shades);
        }
        assert!(mean(run, "moths", 830..=900) < 0.85 * figure(run, "moths", 800));
    });
}

#[test]
fn the_fits_come_out_as_the_lesson_says() {
    let fit = |model, csv: &str, columns: &[usize]| {
        let rows: Vec<Vec<f64>> = csv
            .lines()
            .skip(1)
            .map(|line| line.split(',').map(|cell| cell.trim().parse().unwrap()).collect())
            .collect();
        let points: Vec<Vec<(f64, f64)>> =
            columns.iter().map(|&column| rows.iter().map(|row| (row[0], row[column])).collect()).collect();
        let counts: Vec<_> = points.iter().map(|points| fitting::Counts { name: "counts", points }).collect();
        let fitted = fitting::fit(model, Errors::Plain, &counts, Roles::AsGiven).unwrap();
        (
            fitted.comparison.r_squared(&fitted.values()).unwrap(),
            fitted.values(),
            fitting::Rhythm::of(&counts),
        )
    };
    let (real, _, rhythm) = fit(Model::LotkaVolterra, HARE_AND_LYNX.csv, &[1, 2]);
    let period = rhythm.unwrap().period;
    play("A curve for the counts", |run, lesson| {
        let table = own_counts(run).text;
        let ((logistic, values, _), (exponential, ..)) =
            (fit(Model::Logistic, &table, &[1]), fit(Model::Exponential, &table, &[1]));
        assert!(logistic > 0.9 && exponential < logistic - 0.15, "{logistic} {exponential}");
        for (id, found) in [("k", values[1]), ("r2", real), ("period", period)] {
            assert_right(run, lesson, id, found);
        }
    });
}
