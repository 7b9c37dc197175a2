//! What a row says of its run.

use super::*;
use engine::schedule::Schedule;
use engine::settings::Value;
use std::num::NonZeroU64;

fn headings(request: Request) -> String {
    Layout::of(&Plan::new(request).unwrap(), Contents::Runs).header()
}

fn small_web(settings: &[&str]) -> AnySettings {
    base(WEB, &[&["width=12", "height=12", "sheep.count=20", "wolves.count=4"], settings].concat())
}

#[test]
fn a_food_webs_row_has_its_harvests_and_every_trait_that_varies_anywhere() {
    let mut request = request(small_web(&[]), &["sheep.speed_mutation=0,0.1"], 1, 5).unwrap();
    request.schedule = Schedule::new(vec!["2 tune wolves.sight_mutation 1".parse().unwrap()]);
    let columns = "grass,sheep,wolves,mean_grass,mean_sheep,mean_wolves,harvest_sheep,harvest_wolves,sheep_speed,wolves_sight";
    assert_eq!(
        headings(request),
        format!("run,seed,sheep.speed_mutation,steps,outcome,{columns},period,lag\n")
    );
}

#[test]
fn a_web_of_two_animals_is_partial_where_the_ocean_has_prey_only() {
    let plan = plan_of(
        small_web(&["plants=none", "sheep.upkeep=0", "wolves.lifespan=1"]),
        &["wolves.birth_chance=0%"],
        1,
        3,
    )
    .unwrap();
    assert_eq!(rows(&plan, 1)[0].outcome, Outcome::Partial);
}

#[test]
fn a_species_named_as_another_column_gets_a_heading_of_its_own() {
    let request = request(base(WEB, &["plants=seed", "animals=run"]), &[], 1, 1).unwrap();
    assert_eq!(
        headings(request),
        "run,seed,steps,outcome,seed_count,run_count,mean_seed,mean_run,harvest_run,period,lag\n"
    );
}

#[test]
fn settled_means_and_recorded_counts_agree_even_where_a_run_is_cut_short() {
    let whole = Request { every: NonZeroU64::new(1), ..pond(&["starve=1,4"], 6, 95).request().clone() };
    let [whole, sparse] = [whole.clone(), Request { settle: 40, every: NonZeroU64::new(30), ..whole }]
        .map(|request| rows(&Plan::new(request).unwrap(), 1));
    assert!(whole.iter().any(|row| row.outcome != Outcome::Coexist));
    for (whole, sparse) in whole.iter().zip(&sparse) {
        let steps: Vec<&[u32]> = whole.counts.chunks(2).collect();
        assert_eq!(sparse.counts, [0, 30, 60, 90, 95].map(|step| steps[step]).concat());
        let mean = steps[40..].iter().map(|counts| f64::from(counts[0])).sum::<f64>() / 56.0;
        assert!((sparse.figures[2].unwrap() - mean).abs() < 1e-4);
    }
}

#[test]
fn lists_of_names_are_left_out_of_the_runs_and_change_no_figure() {
    let (plain, mut named) = (base(MEADOW, &["size=4"]), base(MEADOW, &["size=4"]));
    let names = Value::Lines(["Tom", "Kit"].map(str::to_owned).into());
    named.set("cat_names", names.clone()).unwrap();
    let [plain, named] = [plain, named].map(|settings| plan_of(settings, &[], 2, 60).unwrap());
    assert_eq!(rows(&named, 1), rows(&plain, 1));
    assert_eq!(named.nameless_settings_of(Combination(0)), plain.settings_of(Combination(0)));
    assert_eq!(named.settings_of(Combination(0)).get("cat_names"), Some(names));
}
