use super::*;
use engine::{Observed, Paired};
use foodweb::{FoodWeb, WebSettings};
use ocean::{Ocean, OceanSettings};
use std::ops::ControlFlow;
use std::sync::Arc;

/// Notes with the counts of one run laid over them.
fn counted<W: World>(changes: &[(&str, &str)], steps: usize, seed: u64) -> Notes {
    let mut settings = AnySettings::defaults::<W>();
    changes.iter().for_each(|(key, text)| settings.set_text(key, text).unwrap());
    let mut rows = Vec::new();
    let mut note = |row: &[u32], _| {
        rows.push(row.to_vec());
        if rows.len() > steps { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    settings.observe(Seed(seed), &Schedule::default(), &mut note).unwrap();
    let paired = |(column, own): (usize, &engine::series::Column)| {
        let points = rows.iter().enumerate().map(|(step, row)| [step as f64, row[column].into()]).collect();
        Paired {
            counts: tables::counts::Series { name: own.name.clone(), points },
            species: Some(own.name.clone()),
            factor: 1.0,
        }
    };
    let series = settings.columns().populations().map(paired).collect();
    Notes {
        observed: Some(Arc::new(Observed { source: String::new(), start: 0.0, series })),
        ..Notes::default()
    }
}

fn matched<W: World>(
    settings: &W::Settings,
    notes: &Notes,
    free: &[(&str, &str)],
) -> Result<Matched, Refusal> {
    let free = free.iter().map(|(key, range)| Free::parse(settings, key, range)).collect::<Result<_, _>>()?;
    Match::<W>::new(settings, &Schedule::default(), notes, free, Seed(1))?
        .finish(&AtomicBool::new(false), &|_| ())
        .unwrap()
}

#[test]
#[ignore = "it takes a minute"]
fn known_settings_of_the_wolves_are_found_back_within_a_tenth() {
    for (key, truth, range) in [
        ("wolves.eats.sheep", "26", "10..40"),
        ("wolves.eats.sheep", "17", "5..60"),
        ("sheep.eats.grass", "5", "2..10"),
        ("sheep.birth_chance", "6%", "1%..12%"),
        ("wolves.birth_chance", "3.5%", "1..10%"),
        ("wolves.birth_chance", "7%", "1..10%"),
        ("grass.regrow", "22", "10..60"),
    ] {
        for seed in 1..=8 {
            let found = matched::<FoodWeb>(
                &WebSettings::default(),
                &counted::<FoodWeb>(&[(key, truth)], 2000, seed),
                &[(key, range)],
            )
            .unwrap();
            let ratio =
                found.tuned[0].value.number().unwrap() / truth.trim_end_matches('%').parse::<f64>().unwrap();
            println!(
                "{key} = {truth}, seed {seed}: {} ({}) {:?}",
                found.tuned[0].value,
                found.tuned[0].certainty(),
                found.verdict()
            );
            assert!((ratio - 1.0).abs() <= 0.1, "{key}: {ratio}");
        }
    }
}

#[test]
fn a_setting_is_found_on_any_number_of_threads_and_one_with_no_effect_is_not_fixed() {
    let small = [("width", "40"), ("height", "40")];
    let (mut ocean, notes) =
        (OceanSettings::default(), counted::<Ocean>(&[small[0], small[1], ("starve", "4")], 200, 5));
    small.iter().for_each(|(key, text)| ocean.set_text(key, text).unwrap());
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            matched::<Ocean>(&ocean, &notes, &[("starve", "2..9"), ("meal_energy", "1..100")]).unwrap()
        })
    });
    assert!(one.settings == three.settings && one.patterns[0].cells() == three.patterns[0].cells());
    assert_eq!(one.tuned[0].value.to_string(), "4");
    assert!(
        one.verdict().iter().any(|own| own.starts_with("The counts cannot fix meal_energy:")),
        "{:?}",
        one.verdict()
    );
    let as_it_is = matched::<Ocean>(&ocean, &notes, &[]).unwrap();
    assert!(as_it_is.verdict()[0].starts_with("These do not match: mean fish"), "{:?}", as_it_is.verdict());
}

#[test]
fn a_bad_request_gets_its_cause() {
    let (web, notes) = (WebSettings::default(), counted::<FoodWeb>(&[], 5, 1));
    let refusal =
        |notes, free: &[(&str, &str)]| matched::<FoodWeb>(&web, notes, free).err().unwrap().sentence;
    assert!(refusal(&notes, &[("sheep.upkeep", "2..1")]).contains("with the lower end first"));
    assert!(refusal(&notes, &[("edges", "1..2")]).contains("is not a number"));
    assert!(refusal(&notes, &[("sheep.upkep", "1..2")]).contains("did you mean upkeep?"));
    assert!(refusal(&notes, &[("sheep.upkeep", "1..2"); 2]).contains("freed twice"));
    assert!(refusal(&notes, &[("sheep.upkeep", "1..2"); 7]).contains("6 settings at most"));
    assert!(refusal(&counted::<FoodWeb>(&[], 1, 1), &[]).contains("too few to match"));
}
