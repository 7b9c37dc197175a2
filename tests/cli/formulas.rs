//! Formulas in tables, charts, sweeps and lessons.

use crate::{Scratch, json, refusal, stdout, wildgrid, words};

fn table(text: &str) -> Vec<Vec<String>> {
    text.lines().map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

fn cell(table: &[Vec<String>], row: usize, heading: &str) -> Option<f64> {
    table[row][table[0].iter().position(|own| own == heading).unwrap()].parse().ok()
}

#[test]
fn a_formula_is_a_further_column_and_a_line_and_stays_with_a_save() {
    let scratch = Scratch::default();
    let world = scratch
        .file("w.toml", "scene = 'foodweb'\nseed = 1\n[formulas]\n'<each>' = 'sheep_eaten / wolves'\n");
    let [save, chart] = [scratch.path("w.wildgrid"), scratch.path("w.svg")];
    let flags =
        ["--scenario", &world, "--formula", "variety = simpson(animals)", "--at", "20 cull wolves 100"];
    let rows = table(&stdout(&words(
        "run --steps 20 --every 10 --csv -",
        &[&flags[..], &["--save", &save, "--chart", &chart]].concat(),
    )));
    assert!(rows[0].ends_with(&["<each>", "variety"].map(str::to_owned)));
    assert!((cell(&rows, 1, "variety").unwrap() - 4.0 / 9.0).abs() < 1e-12);
    assert_eq!(
        cell(&rows, 2, "<each>"),
        cell(&rows, 2, "sheep_eaten").zip(cell(&rows, 2, "wolves")).map(|(a, b)| a / b)
    );
    assert_eq!([cell(&rows, 3, "<each>"), cell(&rows, 3, "variety")], [None, Some(0.0)]);
    assert!(std::fs::read_to_string(chart).unwrap().contains(">&lt;each&gt;: none<"));
    assert_eq!(json(&["run", "--load", &save, "--steps", "1"])["formulas"]["variety"], 0.0);
}

#[test]
fn a_bad_formula_is_refused_before_the_work_starts() {
    let run = |formula| refusal(&["run", "ocean", "--steps", "1000000000", "--formula", formula]);
    assert!(
        run("x = fish / sharcs")
            .contains("at character 8: There is no column \"sharcs\"; did you mean sharks?")
    );
    assert!(run("fish = 2").contains("column \"fish\" already"));
}

#[test]
fn a_sweep_charts_a_formula_and_keeps_one_as_a_column() {
    let scratch = Scratch::default();
    let [runs, chart] = [scratch.path("r.csv"), scratch.path("c.svg")];
    let line =
        "sweep ocean --set width=30 --set height=30 --vary starve=3,4 --repeats 2 --steps 20 --seed 1 --out";
    let sweep = |more: &[&'static str]| {
        words(line, &[&[&*runs, "--chart", &chart], more].concat())
            .into_iter()
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let call = |more: &[&'static str], run: fn(&[&str]) -> String| {
        run(&sweep(more).iter().map(String::as_str).collect::<Vec<_>>())
    };
    assert!(call(&["--show", "mean_sharks / mean_fsh"], refusal).contains("did you mean mean_fish?"));
    call(
        &["--show", "ratio - mean_sharks / mean_fish + 7", "--formula", "ratio = mean_sharks / mean_fish"],
        stdout,
    );
    let rows = table(&std::fs::read_to_string(&runs).unwrap());
    let ratio = cell(&rows, 4, "mean_sharks").unwrap() / cell(&rows, 4, "mean_fish").unwrap();
    assert!((cell(&rows, 4, "ratio").unwrap() / ratio - 1.0).abs() < 1e-7);
    assert!(std::fs::read_to_string(&chart).unwrap().contains("mean_fish + 7, as “Sharks starve at” varies"));
    assert!(call(&[], refusal).contains("--formula"));
}

#[test]
fn a_lessons_formula_reads_the_run_and_gives_the_mark_for_a_right_method() {
    let scratch = Scratch::default();
    let question = |id: &str, answer: &str| {
        format!("[[lesson.pages.questions]]\nid = '{id}'\nask = 'What is it?'\nanswer = {answer}\n")
    };
    let questions = [
        ("count", "{ count = 'sheep', step = 9 }"),
        ("double", "{ formula = '2 * answer(count)' }"),
        ("ratio", "{ formula = 'sheep / wolves', step = 9, within = 0.01 }"),
        (
            "swing",
            "{ formula = 'peak(grass) - mean(grass, 8, 9) + at(wolves, 0) + peak_step(grass)', step = 9, within = 0.01 }",
        ),
    ];
    let text = "scene = 'foodweb'\nseed = 1\n[lesson]\ntitle = 'Sums'\n[[lesson.pages]]\ntext = 'Go.'\nhide = ['counts']\n";
    let lesson = scratch
        .file("l.toml", text.to_owned() + &questions.map(|(id, answer)| question(id, answer)).concat());
    let rows = table(&stdout(&words("run foodweb --seed 1 --steps 9 --csv -", &[])));
    let grass: Vec<f64> = (1..=10).filter_map(|row| cell(&rows, row, "grass")).collect();
    let peak = grass.iter().copied().fold(0.0, f64::max);
    let swing =
        peak - (grass[8] + grass[9]) / 2.0 + 50.0 + grass.iter().position(|&own| own == peak).unwrap() as f64;
    let ratio = cell(&rows, 10, "sheep").unwrap() / cell(&rows, 10, "wolves").unwrap();
    let script = format!(
        "step 30\nanswer count 3\nanswer double 6\nanswer double 7\nanswer ratio {ratio:.2}\nanswer ratio 9\nanswer swing {swing}\n"
    );
    let output =
        wildgrid(&["console", "--json", "--scenario", &lesson]).write_stdin(script).output().unwrap();
    let right = |line: &str| serde_json::from_str::<serde_json::Value>(line).unwrap()["right"].as_bool();
    let marks: Vec<_> = String::from_utf8(output.stdout).unwrap().lines().skip(1).map(right).collect();
    assert_eq!(marks, [false, true, false, true, false, true].map(Some));
    let stepless = scratch.file("bad.toml", text.to_owned() + &question("x", "{ formula = 'sheep / 2' }"));
    assert!(
        refusal(&["run", "--steps", "0", "--scenario", &stepless])
            .contains("page 1, question 1: A formula with a bare column")
    );
}
