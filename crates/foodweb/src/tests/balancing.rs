//! Balance, and the templates that need none.

use super::*;
use crate::balance::{Balance, Balanced, Wishes};
use engine::search::Search;

/// On the usual settings it collapses at once.
const POND: &str = "plants=algae,weed animals=snails,fleas,perch,pike algae.cover=20% weed.cover=20%
    snails.eats=algae,weed fleas.eats=algae perch.eats=snails,fleas pike.eats=perch";

fn balanced(changes: &str, aims: &[(&str, u32)], kept: &[&str]) -> Result<Balanced, engine::Refusal> {
    let (aims, kept) =
        (aims.iter().map(|&(name, aim)| (name.to_owned(), aim)), kept.iter().map(|&own| own.to_owned()));
    let wishes = Wishes { aims: aims.collect(), kept: kept.collect() };
    Ok(Balance::new(&web(&format!("{POND} {changes}")), &wishes, Seed(1))?
        .finish(&Default::default(), &|_| ())
        .unwrap())
}

fn lasts(web: &WebSettings, seed: u64) -> bool {
    let mut world = FoodWeb::new(web, Seed(seed)).unwrap();
    world.run(2000);
    web.group(false).all(|(id, _)| world.count(id) > 0)
}

#[test]
fn a_balanced_web_lasts_as_a_pyramid_and_is_still_the_same_food_web() {
    let (before, found) = (web(POND), balanced("", &[], &[]).unwrap());
    assert!(!lasts(&before, 1) && (1..4).all(|seed| lasts(&found.settings, seed)));
    assert_eq!((found.lasting, &found.faults[..]), (20, &[][..]));
    for own in &found.species[2..] {
        assert_near(own.mean / f64::from(own.aim.unwrap()), 1.0, 0.2);
        assert!((0.05..=1.0 / 3.0).contains(&own.crowded), "{own:?}");
    }
    assert!(found.species[2].mean > found.species[4].mean && found.species[4].mean > found.species[5].mean);
    for ((_, was), (_, now)) in before.cast().zip(found.settings.cast()) {
        assert!(was.links.keys().eq(now.links.keys()) && now.links.values().all(|&meal| meal > 0.0));
    }
    let allowed = ["width", "height", ".count", ".cover", ".regrow", ".birth_chance", ".crowding", ".eats."];
    assert!(
        found.changes.iter().all(|(key, ..)| allowed.iter().any(|own| key.contains(own))),
        "{:?}",
        found.changes
    );
    let mut world = FoodWeb::new(&found.settings, Seed(1)).unwrap();
    assert_eq!(world.run(100).told("withdraw algae; withdraw weed").run(500).animal_count(), 0);
}

#[test]
fn aims_are_met_and_what_is_kept_stays_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let kept = ["width", "height", "perch.eats", "snails.birth_chance"];
        pool.install(|| balanced("snails.birth_chance=15%", &[("Perch", 60), ("algae", 600)], &kept).unwrap())
    });
    assert_eq!((&one.settings, &one.species, &one.faults), (&three.settings, &three.species, &Vec::new()));
    assert_near(one.species[4].mean, 60.0, 12.0);
    assert_near(one.species[0].mean, 600.0, 120.0);
    let changed: Vec<&str> = one.changes.iter().map(|(key, ..)| &**key).collect();
    assert!(changed.contains(&"perch.upkeep"), "{changed:?}");
    assert!(
        !changed
            .iter()
            .any(|key| ["width", "perch.eats", "snails.birth"].iter().any(|kept| key.starts_with(kept)))
    );
}

#[test]
fn what_cannot_be_balanced_is_told_with_its_cause() {
    let found = balanced("animals=snails,fleas,perch,pike,otters", &[], &[]).unwrap();
    assert_eq!((found.lasting, &*found.faults[0]), (0, "The otters have nothing to eat."));
    assert!(
        found.faults[1].starts_with("It lost the otters in 20 of 20 seeds.")
            && found.faults[1].ends_with("100% starved.")
    );
    assert!(balanced("", &[("pikes", 0)], &[]).unwrap_err().sentence.contains("species"));
    assert!(
        balanced("", &[("pike", 0)], &[]).unwrap_err().sentence.starts_with("The aim for the pike must be")
    );
    assert!(balanced("", &[], &["pike.upkep"]).unwrap_err().sentence.contains("did you mean upkeep"));
}

#[test]
fn grass_rabbits_and_foxes_from_the_templates_last() {
    let mut web = WebSettings::empty();
    for (name, template) in
        [("grass", Template::Plant), ("rabbits", Template::Grazer), ("foxes", Template::Hunter)]
    {
        let command =
            WebCommand::AddSpecies { name: name.to_owned(), template, settings: template.suited_to(&web) };
        web = FoodWeb::edited(&web, &command).unwrap().unwrap();
    }
    let lasting = over_seeds(100, |seed| lasts(&web, seed)).into_iter().filter(|&own| own).count();
    assert!(lasting >= 95, "{lasting}");
}
