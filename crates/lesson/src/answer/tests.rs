//! Answers as students type them.

use super::{Asked, Doubt, Mark, words};
use crate::{Page, Question, Tolerance};
use engine::run::Step;

const SHEEP: &str = "How many sheep are there at step 300?";
const R2: &str = "What is R²?";
const RATE: &str = "At which rate, in %, is the catch highest?";

fn asked(ask: &str) -> Asked {
    let page = Page { stop_at: Some(Step(300)), ..Page::default() };
    Asked::new(&page, &Question { ask: ask.to_owned(), ..Question::default() })
}

/// Asserts the verdict on each of the `answers`, which have `|` between them. Questions of "how many" are counts.
#[track_caller]
fn assert_all(ask: &str, right: f64, verdict: Option<bool>, answers: &str) {
    let (asked, is_whole) = (asked(ask), ask.starts_with("How many sheep"));
    let mark = |answer: &str| {
        let admits = |given| Tolerance::Percent(1.0).admits(right, given);
        asked.read(answer).map_or_else(Mark::NeedsLook, |reading| asked.judge(reading, is_whole, admits))
    };
    let marks = answers.split('|').map(|answer| (answer.trim(), mark(answer.trim())));
    let others: Vec<_> = marks.filter(|(_, mark)| mark.is_right() != verdict).collect();
    assert!(others.is_empty(), "for {right}: {others:?}");
}

const RIGHT: Option<bool> = Some(true);
const WRONG: Option<bool> = Some(false);
const LOOK: Option<bool> = None;

#[test]
fn a_number_is_read_in_any_notation() {
    assert_all(
        SHEEP,
        160.0,
        RIGHT,
        "160|160.|160.0|160,0|+160|１６０|١٦٠|१६०|1.6e2|1.6E+2|1,6 x 10^2|1.6×10²|16*10^1|0.16k|320/2|0160|
         one hundred and sixty|a hundred sixty|hundred and sixty|One-hundred-sixty|1.6 hundred|160 (a hundred and sixty)",
    );
    assert_all(
        SHEEP,
        1200.0,
        RIGHT,
        "1,200|1.200|1 200|1\u{202f}200|1'200|1’200|1.2k|1,2 K|1.2 thousand|1,200.0|1.200,0|twelve hundred|one thousand two hundred",
    );
    assert_all(
        SHEEP,
        1_250_000.0,
        RIGHT,
        "1,250,000|1.250.000|12,50,000|1 250 000|1.25 million|one million two hundred and fifty thousand|1¼ million",
    );
    assert_all(
        "What share?",
        0.75,
        RIGHT,
        "3/4|3 / 4|¾|.75|,75|0,75|0·75|75%|75 per cent|three quarters|three-quarters|7.5e-1|7.5×10⁻¹|zero point seven five|3/4 = 0.75|0.75 or 75%",
    );
    assert_all("What is it?", 1.5, RIGHT, "1 1/2|1½|one and a half|3/2|1.500");
    assert_all("What is it?", 500_000.0, RIGHT, "half a million|five hundred thousand|5 lakh");
    assert_all("What is x?", -7.0, RIGHT, "-7|−7|–7|minus 7|negative seven|x=-7|x = −7|(-7)");
    assert_all(SHEEP, 0.0, RIGHT, "0|zero|None.|no sheep|There are no sheep left|0%");
}

#[test]
fn words_that_leave_the_number_alone_cost_nothing() {
    assert_all(
        SHEEP,
        160.0,
        RIGHT,
        "about 160 sheep.|approx.160|~160|≈ 160|160ish|160 or so|160?|maybe 160|I think it's 160|n = 160|sheep: 160|
         sheep - 160|sheep300: 160|160 animals|160 Schafe|160sheep|My graph shows 160 sheep in total|\"160\"|so...160|
         160, because the wolves did not eat more",
    );
    assert_all(
        "About how many years is the period?",
        10.0,
        RIGHT,
        "10 years|ten yrs|The period is about 10 years|10-year period",
    );
    assert_all(
        "How far is Kiwi from the origin?",
        52.0,
        RIGHT,
        "52 m|52m|52 units away|Kiwi is 52 from the origin",
    );
    assert_all("What is the maximum?", 455.0, RIGHT, "K = 455|K is 455|The maximum is 455");
    assert_all("How many more sheep than wolves?", 160.0, RIGHT, "160 more|160 more sheep than wolves");
    assert_all("How many thousands of hares?", 160.0, RIGHT, "160|160 thousand");
    assert_all("有多少只羊？", 160.0, RIGHT, "160只|有160只羊");
}

#[test]
fn the_question_may_be_restated() {
    assert_all(
        SHEEP,
        160.0,
        RIGHT,
        "160 sheep at step 300|At step 300 there are 160 sheep|step 300: 160|after 300 steps, 160|160 at 300|t=300, n=160|160 (step 300)",
    );
    assert_all(SHEEP, 300.0, RIGHT, "300|300 sheep at step 300");
    assert_all("And how much grass?", 2400.0, RIGHT, "2,400 at step 300");
    assert_all(
        "How many sheep at step 1,000?",
        160.0,
        RIGHT,
        "160 at step 1000|160 at step 1,000|160 at step 1.000",
    );
    assert_all(
        R2,
        0.96,
        RIGHT,
        "R² = 0.96|R2=0.96|r^2 is 0,96|R2 0.96|R²0.96|0.96, a good fit|R-squared: .96|96%|R² = 96 %",
    );
    assert_all(
        "Which cell holds x = 58, y = 91?",
        95.0,
        RIGHT,
        "x = 58, y = 91 is in cell 95|cell 95|the 95th",
    );
    assert_all(SHEEP, 160.0, LOOK, "160 sheep at step 200|160 or 300|160 to 300|160, 300|step 300 160");
    assert_all(SHEEP, 300.0, LOOK, SHEEP);
    assert_all(R2, 2.0, LOOK, "R2|R²");
}

#[test]
fn another_number_is_wrong_however_like_the_right_one_it_looks() {
    assert_all(
        SHEEP,
        160.0,
        WRONG,
        "170|160 million|160k|160 K|160 thousand|160 hundred|160 dozen|minus 160|-160|−160|negative 160|160%|160,000|1.60|160e3|1/160|160 thousandths|170 sheep at step 300",
    );
    assert_all(R2, 0.96, WRONG, "0.96%|96|-0.96|R² = 0.5");
    assert_all("What is it?", 160.0, WRONG, "160,000|160%");
    assert_all("What is it?", 102.0, WRONG, "10²");
    assert_all("What is it?", 250.0, WRONG, "0,250");
    assert_all(SHEEP, 1.234, WRONG, "1,234");
}

#[test]
fn a_percentage_is_read_as_the_question_means_it() {
    assert_all(RATE, 8.0, RIGHT, "8|8%|8 %|8 percent|eight per cent|about 8％");
    assert_all("What percentage died?", 8.0, RIGHT, "8|8%");
    assert_all(RATE, 8.0, WRONG, "800%|0.08%|80%");
    assert_all(RATE, 8.0, LOOK, "0.08|6-10%");
    assert_all("Which rate is best?", 8.0, LOOK, "8%");
    assert_all("How many sheep are left after a cull of 50%?", 160.0, WRONG, "160%");
    assert_all("How many sheep are left after a cull of 50%?", 160.0, RIGHT, "160 after a cull of 50%");
}

#[test]
fn what_cannot_be_read_for_sure_is_left_to_the_teacher() {
    assert_all(
        SHEEP,
        160.0,
        LOOK,
        "less than 160|more than 160|at least 160|up to 160|just under 160|160 or more|160+|160 max|<160|≥ 160|≠160|!= 160|
         not 160|it isn't 160|no more than 160|nicht 160|moins de 160|vielleicht nie 160|不是160|160万|160 Millionen|160 mil|160m|160x|twice 160|
         158-162|158 – 162|158 to 162|between 158 and 162|160 or 170|160 170|160 ± 5|160, 170|80+80|160 out of 900|160²|160 squared|160 tens|160 pairs|160 G|160 per cell|160 maximal|√160|
         - 160|sheep-160|16O|1.6.0|160/0|1e999|160.000|many|no idea|hundreds|one sixty|?",
    );
    assert_all("About how many years is the period?", 10.0, LOOK, "10 days|10 months");
    assert_all("What is it?", 1.2, LOOK, "1,200");
    assert_all("What is it?", 9.847, RIGHT, "9,847|9.847");
    assert_all("How many more sheep than wolves?", 160.0, LOOK, "more than 160|160 or more");
}

#[test]
fn a_student_is_shown_the_number_that_will_be_marked() {
    let shown = |ask, answer| asked(ask).read(answer).map(|reading| reading.to_string());
    for (ask, answer, number) in [
        (SHEEP, "about 160 sheep at step 300", "160"),
        (SHEEP, "1,200", "1200"),
        (SHEEP, "minus zero", "0"),
        (R2, "96%", "0.96"),
        (R2, "1/3", "0.333333"),
        (RATE, "8", "8%"),
    ] {
        assert_eq!(shown(ask, answer).as_deref(), Ok(number));
    }
    assert_eq!(shown(SHEEP, "158-162"), Err(Doubt::SeveralNumbers));
}

#[test]
fn words_are_right_without_their_articles_accents_and_punctuation() {
    for (right, verdict, answers) in [
        ("cascade", RIGHT, "Cascade.|a cascade|The CASCADE!|\"cascade\"|It is called a cascade|cas cade"),
        ("cascade", LOOK, "not a cascade|trophic cascade|cascades|cascde|casc|kascade|cascade or cycle"),
        ("cascade", WRONG, "cycle|a food chain|the|...|160"),
        ("the food web", RIGHT, "food-web|a foodweb"),
        ("trophic cascade", LOOK, "cascade"),
        ("prédateur", RIGHT, "predateur|le prédateur|pre\u{301}dateur"),
        ("Føde", RIGHT, "fode"),
        ("increase", WRONG, "decrease"),
        ("less", LOOK, "more or less|no less"),
        ("A", RIGHT, "a|A.|(a)"),
        ("A", WRONG, "B|the"),
        ("B", LOOK, "A, B|A or B"),
        ("x = -1.5", WRONG, "y = 15"),
        ("<", WRONG, ">"),
        ("?", WRONG, "!"),
    ] {
        for answer in answers.split('|') {
            assert_eq!(
                words::judge(answer, right, "Is x = 1 so?").is_right(),
                verdict,
                "{answer} for {right}"
            );
        }
    }
    assert_ne!(words::judge("x = 1.5", "x = -1.5", ""), Mark::Right);
}

#[test]
fn no_run_of_pieces_is_too_odd_to_read() {
    let pieces =
        ["", "-", "1", ".", ",", " ", "e", "^", "/", "a", "%", "²", "no", " and ", "000", "=", "½", "'"];
    let asked = asked(SHEEP);
    for mut code in 0..pieces.len().pow(3) {
        let text: String = [(); 3].map(|()| (pieces[code % pieces.len()], code /= pieces.len()).0).concat();
        assert!(asked.read(&text).ok().is_none_or(|reading| !reading.to_string().contains("NaN")), "{text}");
        assert_eq!(words::judge(&text, &text, ""), Mark::Right);
    }
}
