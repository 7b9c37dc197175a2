//! Sweeps with keys in step, counts over time, settling, plans, semicolons and the food web.

use crate::Scratch;
use crate::lab::{POND, kill_again_and_again, read, refused, succeed, table};
use std::fs;

/// Every addition at once.
const ALL_OF_IT: &str = "sweep ocean --set fish=40% --vary width=5..6,9 --vary starve=2,5 --vary height=4,6,5 \
                         --together width,height --at 3~every~4~cull~fish~50 --steps 10 --settle 4 --every 3 --seed 3";

#[test]
fn a_food_webs_row_and_series_are_those_of_the_very_run() {
    let scratch = Scratch::default();
    let world = "foodweb --set width=15 --set height=15 --set sheep.count=40 --set wolves.count=5 \
                 --set sheep.harvest=3% --set sheep.speed_variety=0.5";
    let (plan, outputs) = ("--at 6~add~wolves~3", "--out @runs.csv --series @series.csv");
    succeed(
        &scratch,
        &format!(
            "sweep {world} {plan} --vary grass.regrow=5,20 --repeats 1 --steps 30 --settle 11 {outputs}"
        ),
    );
    let (runs, series) = (read(&scratch, "runs.csv"), read(&scratch, "series.csv"));
    assert!(series.starts_with("run,step,grass,sheep,wolves\n"));
    for (row, series) in table(&runs).iter().zip(table(&series).chunks(31)) {
        let replay = format!(
            "run {world} {plan} --set grass.regrow={} --seed {} --steps 30 --csv -",
            row["grass.regrow"], row["seed"]
        );
        let steps = succeed(&scratch, &replay);
        let steps = table(&steps);
        for name in ["step", "grass", "sheep", "wolves"] {
            assert!(series.iter().map(|step| step[name]).eq(steps.iter().map(|step| step[name])), "{name}");
        }
        assert_eq!([row["sheep"], row["sheep_speed"]], [steps[30]["sheep"], steps[30]["sheep_speed"]]);
        for (ours, theirs) in [("mean_grass", "grass"), ("harvest_sheep", "sheep_removed")] {
            let mean =
                steps[11..].iter().map(|step| step[theirs].parse::<f64>().unwrap()).sum::<f64>() / 20.0;
            assert!(mean > 0.0 && (row[ours].parse::<f64>().unwrap() - mean).abs() < 1e-4, "{ours}");
        }
    }
}

#[test]
fn shards_in_either_style_merge_into_the_same_tables_and_chart() {
    let scratch = Scratch::default();
    let sweep = format!("{ALL_OF_IT} --repeats 2");
    let outputs = |name: &str| {
        format!(
            "--out @{name}.csv --series @{name}.series --summary @{name}.sum --chart @{name}.svg --show over_time"
        )
    };
    let files = |name: &str| {
        ["csv", "series", "sum", "svg"].map(|ending| read(&scratch, &format!("{name}.{ending}")))
    };
    succeed(&scratch, &format!("{sweep} {}", outputs("commas")));
    succeed(&scratch, &format!("{sweep} --csv-style semicolon {}", outputs("whole")));
    for (ours, theirs) in files("commas").iter().zip(files("whole")).take(3) {
        assert_eq!(ours.replace(',', ";").replace('.', ","), theirs);
    }
    assert_eq!(
        [&files("whole")[0], &files("whole")[1]].map(|text| text.lines().count()),
        [1 + 12, 1 + 12 * 5]
    );
    fs::create_dir(scratch.path("parts")).unwrap();
    for (index, style) in ["semicolon", "comma", "semicolon"].into_iter().enumerate() {
        succeed(
            &scratch,
            &format!(
                "{sweep} --shard {index}/3 --csv-style {style} --out @parts/{index}.csv --series @{index}.series"
            ),
        );
    }
    let parts = "@parts/2.csv @parts/1.csv @parts/0.csv";
    succeed(&scratch, &format!("merge {parts} {}", outputs("merged")));
    assert_eq!(files("merged"), files("whole"));
    fs::rename(scratch.path("1.series"), scratch.path("moved.csv")).unwrap();
    fs::rename(scratch.path("1.series.sweep"), scratch.path("moved.csv.sweep")).unwrap();
    assert!(
        refused(&scratch, &format!("merge {parts} {}", outputs("lost")))
            .contains("there is no file parts/../1.series")
    );
    succeed(&scratch, &format!("merge {parts} @moved.csv --csv-style comma {}", outputs("named")));
    assert_eq!(files("named"), files("commas"));
    succeed(&scratch, "merge @0.series @moved.csv @2.series --out @alone.csv");
    assert_eq!(read(&scratch, "alone.csv"), files("whole")[1]);
}

#[test]
fn a_killed_sweep_ends_with_the_same_counts_over_time_and_they_can_be_added_later() {
    let scratch = Scratch::default();
    let sweep = format!("{ALL_OF_IT} --repeats 1100 --csv-style semicolon");
    let killed = format!("{sweep} --out @killed.csv --series @killed.series");
    kill_again_and_again(&scratch, &killed, "killed.series");
    assert!(!read(&scratch, "killed.csv.sweep").contains("finished"));
    succeed(&scratch, &killed);
    let table = read(&scratch, "killed.csv");
    succeed(&scratch, &format!("{sweep} --out @killed.csv --series @later.series"));
    succeed(&scratch, &format!("{} --out @unbroken.csv", sweep.replace(" --every 3", "")));
    assert!(read(&scratch, "killed.series") == read(&scratch, "later.series"));
    assert!(read(&scratch, "killed.csv") == table && read(&scratch, "unbroken.csv") == table);
}

#[test]
fn a_finished_table_that_was_saved_again_gives_another_chart_and_is_left_alone() {
    let scratch = Scratch::default();
    let sweep = format!(
        "sweep {POND} --vary fish=10%,30% --repeats 3 --steps 9 --out @runs.csv --show mean_fish --chart"
    );
    succeed(&scratch, &format!("{sweep} @first.svg"));
    let ours = read(&scratch, "runs.csv");
    let german = ours.replace(',', ";").replace('.', ",").replace("0%", "0,00 %");
    for saved in [ours.replace('\n', "\r\n"), format!("\u{feff}{german}"), ours.replace("0%", "0.00%")] {
        scratch.file("runs.csv", &saved);
        succeed(&scratch, &format!("{sweep} @again.svg"));
        assert_eq!(
            [read(&scratch, "again.svg"), read(&scratch, "runs.csv")],
            [read(&scratch, "first.svg"), saved]
        );
    }
}

#[test]
fn a_fitted_rate_is_charted_on_an_axis_of_its_own_size() {
    let scratch = Scratch::default();
    let sweep =
        "sweep ocean --set width=60 --set height=60 --vary fish_breed=5,6 --repeats 1 --steps 500 --seed 1";
    succeed(&scratch, &format!("{sweep} --out @runs.csv --chart @rate.svg --show lv_predation"));
    let chart = read(&scratch, "rate.svg");
    assert!(
        chart.contains("The fitted predation β, as “Fish breed at” varies") && chart.contains(">0.000"),
        "{chart}"
    );
}
