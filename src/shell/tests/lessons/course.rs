//! The lessons on rules, genes and field work: all that each claims holds for every one of a class of thirty.

use super::playing::{assert_in, assert_right, experiment, play, play_by_page};
use crate::tests::course::Trace;
use foodweb::Placing;
use std::cell::Cell;

const ANY: f64 = f64::MAX;

/// An experiment takes as long as a class does, so it is done only for each tenth student.
#[derive(Default)]
struct Tenth(Cell<u32>);

impl Tenth {
    fn is_next(&self) -> bool {
        self.0.replace(self.0.get() + 1).is_multiple_of(10)
    }
}

/// The mean of each combination of an experiment.
fn means(values: Vec<Vec<f64>>) -> Vec<f64> {
    values.iter().map(|own| own.iter().sum::<f64>() / own.len() as f64).collect()
}

/// The place of the combination after which they change most.
fn steepest(means: &[f64]) -> f64 {
    let change = |place: &usize| (means[place + 1] - means[*place]).abs();
    (0..means.len() - 1).max_by(|a, b| change(a).total_cmp(&change(b))).unwrap() as f64
}

#[test]
#[ignore = "thirty students"]
fn crowding_holds_the_aphids_and_frost_does_not() {
    play("What holds aphids back?", |own, lesson| {
        let (run, frost, crowding) = (Trace(own), "% killed by frost", "% killed by crowding");
        for (id, line, step) in [
            ("frost_few", frost, 50),
            ("crowd_few", crowding, 50),
            ("frost_many", frost, 300),
            ("crowd_many", crowding, 300),
        ] {
            assert_right(own, lesson, id, run.at(line, step));
        }
        assert_in(run.at("aphids", 300) / run.at("aphids", 50), 3.0..=ANY);
        assert_in(run.at(frost, 300) / run.at(frost, 50), 0.75..=1.3);
        assert_in(run.at(crowding, 50) / run.at(crowding, 300), 0.0..=0.5);
        assert_in(run.at("aphids", 299) / run.at("aphids", 249), 0.85..=1.2);
        assert_in(run.at("aphids", 450) / run.at("aphids", 410), 0.9..=1.15);
        assert_in(run.at("aphids", 550) / run.at("aphids", 500), 2.5..=ANY);
    });
}

#[test]
#[ignore = "thirty students"]
fn few_tadpoles_live_but_frogs_recover_first() {
    play_by_page("Many young, or few?", |own, _, page| {
        let run = Trace(own);
        if page == 4 {
            let [frogs, deer] = ["frogs", "deer"].map(|name| run.survivorship(name));
            assert_in(run.at("frogs", 50) / run.at("frogs", 5), 0.0..=0.15);
            assert_in(run.last("frogs / deer"), 0.6..=1.6);
            assert_in(frogs(40), 0.02..=0.1);
            assert_in(frogs(80) / frogs(40), 0.4..=1.0);
            assert_in(deer(140), 0.8..=1.0);
            assert_in(deer(195), 0.0..=0.5);
        } else if page == 7 {
            let [frogs, deer] = ["frogs", "deer"].map(|name| run.last(name) / run.at(name, 299));
            assert!(frogs > deer + 0.1, "{frogs} {deer}");
        }
    });
}

#[test]
#[ignore = "thirty students"]
fn late_traps_cost_more_and_poison_does_not_last() {
    play("Rats on the island", |own, _| {
        let run = Trace(own);
        assert_in(run.at("rats@north", 150), 0.0..=0.0);
        assert_in(run.at("rats_loose", 350) / run.at("rats_loose", 149), 1.0..=ANY);
        assert_in(run.last("caught in the south") / run.at("caught in the north", 150), 5.0..=ANY);
        assert_in(run.last("rats_loose"), 0.0..=2.0);
    });
}

#[test]
#[ignore = "thirty students"]
fn hawks_starve_on_snakes_and_thrive_on_grasshoppers() {
    play_by_page("Why are food chains short?", |own, _, page| {
        let run = Trace(own);
        if page == 3 {
            assert_in(run.intake("frogs") / run.intake("grasshoppers"), 0.05..=0.22);
            assert!(run.last("grasshoppers") > run.last("frogs") && run.last("frogs") > run.last("snakes"));
        } else if page == 8 {
            assert_in(run.at("hawks", 699), 0.0..=1.0);
            assert_in(run.at("snakes", 699), 5.0..=ANY);
            assert_in(run.last("hawks"), 25.0..=ANY);
        }
    });
}

#[test]
#[ignore = "thirty students"]
fn the_otters_matter_more_than_the_sardines() {
    play("Which species matters most?", |own, _| {
        let run = Trace(own);
        let others = ["snails", "limpets", "shrimps", "crabs", "cod", "urchins", "kelp", "plankton"];
        assert_in(run.at("sardines / otters", 199), 3.0..=ANY);
        assert_in(run.at("otters", 499), 45.0..=50.0);
        assert_in(run.lost(&others, 500), 0.0..=0.0);
        assert_in(run.lost(&["snails", "limpets", "crabs"], 1000), 3.0..=3.0);
        assert_in(run.last("kelp") / run.at("kelp", 500), 0.0..=0.3);
        assert_in(run.last("urchins"), 1000.0..=ANY);
    });
}

#[test]
#[ignore = "thirty students"]
fn a_lasting_poison_builds_up_and_one_that_is_lost_does_not() {
    play("Only a trace", |own, _| {
        let run = Trace(own);
        let doses =
            |step| ["a shrimp", "a fish", "an osprey"].map(|whose| run.at(&format!("dose in {whose}"), step));
        let ([shrimp, fish, osprey], banned, new) = (doses(400), doses(550), doses(750));
        assert!(fish > 1.5 * shrimp && osprey > 3.0 * fish, "{shrimp} {fish} {osprey}");
        assert_in(banned[0] / shrimp, 0.0..=0.05);
        assert_in(banned[2] / osprey, 0.5..=ANY);
        assert!(new[0] > 1.2 * new[1] && new[1] > new[2], "{new:?}");
    });
}

#[test]
#[ignore = "thirty students"]
fn a_guarded_forest_passes_the_threshold_and_burns() {
    let tenth = Tenth::default();
    play("Should every fire be put out?", |own, lesson| {
        let run = Trace(own);
        assert_in(run.at("ash", 150) / run.at("trees", 0), 0.0..=0.33);
        assert_in(run.at("fire", 149), 0.0..=0.0);
        assert_in(run.at("% under trees", 400), 0.0..=45.0);
        assert_in(run.least("fire", 160..=400), 1.0..=ANY);
        assert_in(250.0 * run.mean("lightning_fired", 151..=400), 200.0..=ANY);
        assert_in(run.at("% under trees", 650), 75.0..=100.0);
        assert_in(90.0 * run.mean("spread_fired", 651..=740) / run.at("trees", 650), 0.9..=ANY);
        if tenth.is_next() {
            assert_in(30.0 + 5.0 * steepest(&means(experiment(own, lesson, "ash"))), 55.0..=60.0);
        }
    });
}

#[test]
#[ignore = "thirty students"]
fn dormice_last_only_where_the_woods_are_joined() {
    play("Woods and hedges", |own, _| {
        let run = Trace(own);
        assert_in(run.at("in the north", 100), 10.0..=ANY);
        assert_in(run.at("in the north", 799), 0.0..=15.0);
        assert_in(run.at("in the south", 800), 100.0..=ANY);
        assert_in(run.at("in the north", 1500), 0.0..=20.0);
        assert_in(run.last("in the south") / run.at("in the south", 800), 0.0..=0.65);
    });
}

#[test]
#[ignore = "thirty students"]
fn an_epidemic_ends_for_want_of_people_to_catch_it() {
    play("Why does an epidemic end?", |own, _| {
        let run = Trace(own);
        assert_in(run.at("people_sick", 40), 30.0..=ANY);
        assert_in(run.at("people_sick", 299), 0.0..=0.0);
        assert_in(run.at("people_well", 300), 50.0..=400.0);
        assert_in(run.at("people_well", 300) - run.at("people_well", 499), 0.0..=60.0);
        assert_in(run.last("people_immune"), 550.0..=ANY);
    });
}

#[test]
#[ignore = "thirty students"]
fn the_unvaccinated_are_safer_among_the_vaccinated() {
    let (tenth, line) = (Tenth::default(), "% of unvaccinated who had it");
    play("Who does a vaccine protect?", |own, lesson| {
        let run = Trace(own);
        assert_in(run.at(line, 249), 70.0..=100.0);
        assert_in(run.last("people_vaccinated"), 800.0..=800.0);
        assert_in(run.last(line), 4.0..=25.0);
        if tenth.is_next() {
            let cases = means(experiment(own, lesson, "people_recovered"));
            assert!(cases[3] > 350.0 && cases[7..].iter().all(|&own| own < 60.0), "{cases:?}");
        }
    });
}

#[test]
#[ignore = "thirty students"]
fn a_drug_selects_resistance_and_does_not_cause_it() {
    play("Where do superbugs come from?", |own, _| {
        let (run, line) = (Trace(own), "resistant bacteria");
        assert_in(run.at("bacteria", 99), 0.0..=0.0);
        assert_in(run.at(line, 300), 3.0..=120.0);
        assert_in(run.least("bacteria", 300..=400), 1.0..=400.0);
        assert_in(run.at(line, 400), 740.0..=800.0);
        assert_in(run.last(line), 60.0..=650.0);
    });
}

#[test]
#[ignore = "thirty students"]
fn white_fur_skips_a_generation_and_the_counts_fit_mendels_ratios() {
    let beyond = Cell::new(0);
    play("Where did the white fur go?", |own, lesson| {
        let run = Trace(own);
        assert_in(run.at("[rabbits_B/b] + [rabbits_brown short]", 60), 1600.0..=1600.0);
        let counts = ["brown short", "brown long", "white short", "white long"]
            .map(|own| run.last(&format!("rabbits_{own}")));
        let chi_squared = |expected: [f64; 4]| {
            counts
                .iter()
                .zip(expected)
                .map(|(count, expected)| (count - expected).powi(2) / expected)
                .sum::<f64>()
        };
        let others = chi_squared([200.0; 4]).min(chi_squared([300.0, 300.0, 100.0, 100.0]));
        assert!(chi_squared([450.0, 150.0, 150.0, 50.0]) < others / 5.0);
        let white = run.last("rabbits_b/b");
        let own_test = (white - 200.0).powi(2) / 200.0 + (800.0 - white - 600.0).powi(2) / 600.0;
        assert_right(own, lesson, "white", white);
        assert_right(own, lesson, "chi", own_test);
        beyond.set(beyond.get() + u32::from(own_test > 3.84));
    });
    assert!(beyond.get() <= 4);
}

#[test]
#[ignore = "thirty students"]
fn only_the_farmer_makes_the_dominant_allele_common() {
    play_by_page("Will the dominant allele win?", |own, lesson, page| {
        let run = Trace(own);
        if page == 5 {
            let (p, white) = (run.last("sheep_B"), run.last("sheep_b/b"));
            assert_in(p, 0.14..=0.26);
            assert_right(own, lesson, "p", 100.0 * p);
            assert_in(white / (2000.0 * (1.0 - p).powi(2)), 0.97..=1.03);
            assert_in(run.last("[sheep_B/b] / ([sheep_B/b] + [sheep_B/B])"), 0.8..=1.0);
        } else if page == 8 {
            assert_in(run.at("sheep_b/b", 220), 320.0..=500.0);
            assert_in(run.at("sheep_B", 220) - run.at("sheep_B", 199), 0.3..=0.45);
            assert_in(run.last("sheep_B") - run.at("sheep_B", 220), -0.08..=0.08);
        }
    });
}

#[test]
#[ignore = "thirty students"]
fn a_bottleneck_loses_colours_that_do_not_come_back() {
    let (tenth, colours) = (Tenth::default(), ["snails_Y", "snails_B", "snails_P", "snails_G"]);
    play("Lost by luck", |own, lesson| {
        let run = Trace(own);
        assert_in(run.lost(&colours, 100), 0.0..=0.0);
        assert_in(run.lost(&colours, 250), 2.0..=3.0);
        assert_in(run.lost(&colours, 350), 2.0..=3.0);
        assert_in(run.last("snails"), 1000.0..=1000.0);
        if tenth.is_next() {
            let yellow = experiment(own, lesson, "snails_Y").remove(0);
            assert_in(yellow.iter().filter(|&&share| share == 0.0).count() as f64, 8.0..=19.0);
        }
    });
}

#[test]
#[ignore = "thirty students"]
fn random_quadrats_beat_chosen_ones_and_a_transect_finds_the_zones() {
    play("How much kelp is there?", |own, _| {
        let run = Trace(own);
        assert_in(run.estimate(Placing::Chosen, "kelp"), 2.0..=ANY);
        assert_in(run.estimate(Placing::Random, "kelp"), 0.5..=1.5);
        let [lichen, wrack, kelp] = ["lichen", "wrack", "kelp"].map(|name| run.place_on_the_transect(name));
        assert!(lichen + 0.2 < wrack && wrack + 0.2 < kelp, "{lichen} {wrack} {kelp}");
    });
}

#[test]
#[ignore = "thirty students"]
fn recapture_comes_near_the_truth_unless_the_marked_are_shy() {
    play("How many voles?", |own, lesson| {
        let (run, truth) = (Trace(own), Trace(own).last("voles"));
        let [fair, shy] = [2, 3].map(|sample| {
            150.0 * 150.0 / engine::World::sampled(run.run().world(), sample, "marked").unwrap()
        });
        assert_in(fair / truth, 0.7..=1.45);
        assert_in(shy / truth, 1.7..=20.0);
        for (id, found) in [("truth", truth), ("estimate", fair)] {
            assert_right(own, lesson, id, found);
        }
    });
}
