//! Formulas over a tiny table.

use super::*;

fn vocabulary(questions: Option<Vec<String>>) -> Vocabulary {
    let headings = ["sheep", "wolves", "mice_B", "mice_b", "mice_B/b", "grey owls", "羊"]
        .into_iter()
        .map(str::to_owned)
        .zip(0..)
        .collect();
    Vocabulary { headings, plants: Vec::new(), animals: vec![0, 1], questions }
}

fn value(text: &str) -> Option<f64> {
    let row = [Some(30.0), Some(10.0), Some(0.75), Some(0.25), Some(8.0), None, Some(0.0)];
    Formula::new(text, &vocabulary(None)).unwrap().value_of_row(|column| row[column])
}

#[test]
fn arithmetic_follows_the_usual_order() {
    for (text, expected) in [
        ("sheep / wolves", 3.0),
        (" 1+2 * 3 - 4/2 ", 5.0),
        ("10 - 3 - 2", 5.0),
        ("-2^2", -4.0),
        ("2^3^2", 512.0),
        ("2^-1", 0.5),
        ("2 × (Sheep − .5e1) ÷ 50%", 100.0),
        ("2 * mice_B * mice_b", 0.375),
        ("mice_B/b", 8.0),
        ("[mice_B/b] / 2 + 羊", 4.0),
        ("max(1, sheep, 2) + MIN(3) + abs(-1) + sqrt(16) + ln(1)", 38.0),
        ("simpson(animals)", 0.375),
    ] {
        assert_eq!(value(text), Some(expected), "{text}");
    }
    assert!((value("shannon(animals)").unwrap() - 0.562_335).abs() < 1e-6);
}

#[test]
fn what_is_not_a_number_has_no_value() {
    for text in [
        "1 / 羊",
        "sqrt(-1)",
        "ln(0)",
        "grey owls",
        "max(1, [grey owls])",
        "min(1, 1/0)",
        "9^9^9",
        "simpson(plants)",
        "1e999",
    ] {
        assert_eq!(value(text), None, "{text}");
    }
}

#[test]
fn a_bad_formula_names_the_place_and_the_nearest_column() {
    for (text, cause) in [
        ("羊 + shepp", "at character 5: There is no column \"shepp\"; did you mean sheep?"),
        ("sheep +", "at its end: A number or a column is missing"),
        ("sheep * * 2", "at character 9: A number or a column is missing"),
        ("2 sheep", "at character 3: A sign such as"),
        ("(1 + 2", "at its end: A ) is missing"),
        ("1 + 2)", "never opened"),
        ("0,5 * sheep", "with a point"),
        ("[sheep", "A ] is missing"),
        ("sqr(2)", "at character 1: There is no function \"sqr\"; did you mean sqrt?"),
        ("peak(sheep)", "Only a lesson"),
        ("simpson(sheep)", "of plants or of animals"),
        ("", "missing"),
        (&"(".repeat(51), "50 brackets"),
        (&"1+".repeat(501), "1,000 characters"),
    ] {
        let sentence = Formula::new(text, &vocabulary(None)).unwrap_err().sentence;
        assert!(sentence.contains(cause), "{text}: {sentence}");
    }
}

#[test]
fn the_longest_and_deepest_formulas_are_worked_out() {
    assert_eq!(value(&("-".repeat(998) + "7")), Some(7.0));
    assert_eq!(value(&("1^".repeat(499) + "1")), Some(1.0));
    assert_eq!(value(&format!("{}3{}", "abs(".repeat(50), ")".repeat(50))), Some(3.0));
}

#[test]
fn a_lesson_can_ask_about_the_whole_run_the_notebook_and_other_answers() {
    let text = "at(sheep, 5) + mean(wolves, 1, 9) + peak(sheep) + peak_step([grey owls]) + sample(2, Sheep) + answer(how-many)";
    let formula = Formula::new(text, &vocabulary(Some(vec!["how-many".to_owned()]))).unwrap();
    let (sample, answer) = (Term::Sample(2, "sheep".to_owned()), Term::Answer("how-many".to_owned()));
    let expected = [
        Term::At(0, Step(5)),
        Term::Mean(1, [Step(1), Step(9)]),
        Term::Peak(0),
        Term::PeakStep(5),
        sample,
        answer,
    ];
    assert_eq!(Vec::from_iter(formula.terms()), expected);
}
