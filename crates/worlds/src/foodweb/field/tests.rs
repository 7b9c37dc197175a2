//! Estimates from samples, beside what theory says.

use super::*;
use analysis::Moments;
use engine::Seed;
use engine::settings::Settings;
use foodweb::WebSettings;

/// 500 sheep that neither breed nor die, on patchy grass.
fn field(seed: u64, lines: &str) -> FoodWeb {
    let mut web = WebSettings::default();
    for (key, text) in
        [("animals", "sheep"), ("sheep.count", "500"), ("sheep.upkeep", "0"), ("sheep.birth_chance", "0")]
    {
        web.set_text(key, text).unwrap();
    }
    let mut world = FoodWeb::new(&web, Seed(seed)).unwrap();
    for words in lines.split(';').map(|line| line.split_whitespace().collect::<Vec<_>>()) {
        match words[..] {
            ["step"] => world.step(),
            _ => drop(world.apply(&FoodWeb::command(world.settings(), &words).unwrap()).unwrap()),
        }
    }
    world
}

fn coverage(guesses: &[Guess]) -> f64 {
    let holds = |own: &&Guess| {
        own.estimate.interval.is_some_and(|[low, high]| (low..=high).contains(&own.truth.into()))
    };
    guesses.iter().filter(holds).count() as f64 / guesses.len() as f64
}

#[test]
fn mark_and_recapture_gives_the_known_answers() {
    let worlds = (0..2000).map(|seed| field(seed, "catch sheep 100 mark; step; catch sheep 100"));
    let (recaptures, guesses): (Vec<_>, Vec<_>) = worlds
        .map(|web| {
            Haul::latest(&web).first().map(|own| (own.recapture.unwrap(), own.guess().unwrap())).unwrap()
        })
        .unzip();
    let over = |figure: fn(&Recapture) -> f64| recaptures.iter().map(figure).collect::<Moments>();
    let (marked, chapman, lincoln) =
        (over(|own| own.marked as f64), over(|own| own.chapman().value), over(|own| own.lincoln().unwrap()));
    let found =
        [marked.mean(), chapman.mean(), chapman.deviation(), lincoln.mean(), Some(coverage(&guesses))]
            .map(Option::unwrap);
    println!("{found:?}");
    for (found, (theory, leeway)) in
        found.into_iter().zip([(20.0, 0.25), (500.0, 6.5), (92.0, 8.0), (517.0, 7.0), (0.95, 0.03)])
    {
        assert!((found - theory).abs() <= leeway, "{found} is not {theory}");
    }
}

#[test]
fn random_quadrats_give_the_known_answers() {
    for line in ["quadrats 20 3", "quadrats 10 5", "quadrats 40 1"] {
        let (mut counts, mut guesses) = (Moments::default(), [Vec::new(), Vec::new()]);
        for web in (0..2000).map(|seed| field(seed, line)) {
            let survey = Survey::latest(&web).remove(0);
            survey.counts(web.settings().find("sheep").unwrap()).for_each(|count| counts.add(count));
            guesses.iter_mut().zip(survey.guesses()).for_each(|(all, own)| all.push(own));
        }
        let (dispersion, held) =
            (counts.deviation().unwrap().powi(2) / counts.mean().unwrap(), guesses.map(|own| coverage(&own)));
        println!("{line}: {dispersion} {held:?}");
        assert!((dispersion - 1.0).abs() < 0.05, "{line}: {dispersion}");
        assert!(held.iter().all(|own| (0.92..=0.98).contains(own)), "{line}: {held:?}");
    }
}

#[test]
fn quadrats_are_pooled_only_while_they_tell_of_the_same_thing() {
    let pooled = |lines| {
        Vec::from_iter(Survey::latest(&field(1, lines)).iter().map(|own| (own.placing, own.plots.len())))
    };
    assert_eq!(
        pooled("quadrats 3 4; quadrat 0 0 4; quadrats 2 4"),
        [(Placing::Random, 5), (Placing::Chosen, 1)]
    );
    for between in ["step", "cull sheep 50", "quadrats 1 9; step"] {
        assert_eq!(
            pooled(&format!("quadrats 3 4; {between}; quadrats 2 4").leak()[..]),
            [(Placing::Random, 2)]
        );
    }
    assert_eq!(pooled("quadrats 3 9; quadrats 2 4"), [(Placing::Random, 2)]);
    assert_eq!(pooled("transect 0 0 9 0; transect 0 0 4 0"), [(Placing::Line, 5)]);
}

#[test]
fn a_quadrat_over_the_whole_world_finds_the_truth_and_its_diversity() {
    let web = field(1, "introduce goats grazer count=1500; quadrat 7 9 51");
    let survey = Survey::latest(&web).remove(0);
    assert!(survey.guesses().all(|own| own.estimate.value == f64::from(own.truth)));
    let [found, truth] = survey.diversity(false);
    assert_eq!((found.richness, found.simpson, truth.simpson), (2, 0.375, 0.375));
    assert!((found.shannon - 0.562_335).abs() < 1e-6);
}

#[test]
fn the_table_has_a_row_for_each_sample_and_keeps_names_as_text() {
    let web = field(
        1,
        "clear 0 0 50 50 60; paint sheep 2 2; rename grass size; rename sheep @a; quadrat 1 1 2; catch @a 5 mark near 2 2 1.5",
    );
    let table = "sample,step,method,x,y,size,caught,marked,size_count,'@a\n1,0,quadrat,1,1,2,,,0,1\n2,0,catch and mark,2,2,1.5,1,0,,1\n";
    assert_eq!(csv(&web), table);
    assert!(Kite::of(&web).is_none());
    assert!(Kite::of(&field(1, "transect 0 0 50 50 5 5")).unwrap().svg().contains("Sheep: up to"));
}
