//! What the window and the tables are told.

use super::*;
use crate::Look;
use engine::run::{Memory, Run, Step};
use engine::series::{CsvLayout, SeriesCsv};

fn run_of(settings: WebSettings) -> Run<FoodWeb> {
    Run::new(settings, Seed(1), Memory::REWINDABLE).unwrap()
}

fn csv(run: &Run<FoodWeb>) -> Vec<String> {
    let layout = CsvLayout { every: 1.try_into().unwrap(), all_columns: false, style: Default::default() };
    let mut table = SeriesCsv::laid_out(Vec::new(), &run.columns(), &[], layout).unwrap();
    run.branch().series.rows(Step(0)..=run.step()).for_each(|(step, row)| table.push(step, row).unwrap());
    String::from_utf8(table.finish().unwrap()).unwrap().lines().map(str::to_owned).collect()
}

#[test]
fn the_table_keeps_its_order_whatever_is_added_or_removed() {
    let mut run = run_of(scene_settings("animals=sheep sheep.count=3 sheep.speed=0.25"));
    run.advance();
    let settings = vec![("cover".into(), Value::Amount(engine::settings::Amount::Percent(100.0)))];
    run.apply(WebCommand::AddSpecies { name: "moss".into(), template: Template::Plant, settings }).unwrap();
    for mutation in [0.1, 0.0] {
        run.apply(FoodWeb::tune("sheep.speed_mutation", Value::Real(mutation))).unwrap();
    }
    run.advance();
    run.apply(WebCommand::RemoveSpecies { species: "sheep".into() }).unwrap();
    run.advance();
    let expected = [
        "step,grass,moss,sheep,sheep_born,sheep_eaten,sheep_starved,sheep_died,sheep_added,sheep_removed,sheep_speed",
        "0,0,0,3,0,0,0,0,0,0,0.25",
        "1,0,81,3,0,0,0,0,0,0,0.25",
        "2,0,81,0,0,0,0,0,0,3,",
        "3,0,81,0,0,0,0,0,0,0,",
    ];
    assert_eq!(csv(&run), expected);
    run.apply(WebCommand::AddSpecies {
        name: "sheep".into(),
        template: Template::Grazer,
        settings: Vec::new(),
    })
    .unwrap();
    assert!(csv(&run)[0].starts_with("step,grass,moss,sheep (no. 2),sheep,sheep (no. 2)_born,"));
}

#[test]
fn the_record_says_why_a_species_died_out() {
    let sentences =
        |run: &Run<FoodWeb>| Extinction::all(run).iter().map(ToString::to_string).collect::<Vec<_>>();
    let mut run = run_of(scene_settings("wolves.count=100 wolves.upkeep=1 wolves.start_energy=2.9"));
    run.advance();
    run.apply(WebCommand::Cull {
        species: Population::Named("wolves".into()),
        percent: 10.into(),
        only: Selection::default(),
    })
    .unwrap();
    let removed = run.world().figure("wolves", Figure::Removed);
    assert!(sentences(&run).is_empty());
    run.advance_to(Step(3000));
    assert_eq!(sentences(&run), [format!("Wolves died out at step 3: {}% starved.", 100 - removed)]);
    for (changes, expected) in [
        ("sheep.count=9 sheep.harvest=100%", "Sheep died out at step 1: 100% were harvested."),
        ("sheep.count=9 sheep.lifespan=4", "Sheep died out at step 4: 100% died of age or by chance."),
        (
            "width=1 height=1 sheep.count=2 wolves.count=1 wolves.eats=sheep",
            "Sheep died out at step 2: 100% were eaten.",
        ),
        ("grass.cover=50% grass.wither=100%", "Grass died out at step 1."),
    ] {
        let mut run = run_of(scene_settings(changes));
        run.advance_to(Step(9));
        assert_eq!(sentences(&run), [expected]);
    }
}

#[test]
fn looks_follow_the_name_or_else_are_neutral() {
    let settings = web("plants=Kelp,p animals=Foxes,field_mice,a,b,cattle a.eats=p b.eats=a");
    let looks: Vec<_> = settings.appearances().iter().map(|own| own.look.word()).collect();
    assert_eq!(looks, ["kelp", "plant", "fox", "mouse", "animal", "animal", "cow"]);
    let plants = "poppies:poppy,red seaweed:algae,rich soil:soil,kelp plants:kelp,sunflowers:flower,phytoplankton:plankton";
    let animals = "caterpillars:caterpillar,plankton:copepod,krill:shrimp,sea lions:seal,blackbirds:bird,\
                   dormice:dormouse,starfish:starfish,butterflies:butterfly,elephants:,seahorses:fish";
    for (names, is_plant) in [(plants, true), (animals, false)] {
        for (name, look) in names.split(',').filter_map(|pair| pair.split_once(':')) {
            assert_eq!(Look::suggested_for(name, is_plant).map_or("", Look::word), look, "{name}");
        }
    }
}

#[test]
fn no_two_of_sixteen_species_are_near_in_colour() {
    let animals: Vec<_> = Look::ALL.iter().filter(|look| !look.is_plant()).collect();
    let alike = animals.iter().map(|&look| vec![look; MOST_SPECIES]);
    for cast in animals.windows(MOST_SPECIES).map(<[_]>::to_vec).chain(alike) {
        let names: Vec<_> = cast.iter().zip(0..).map(|(look, number)| format!("{look}{number}")).collect();
        let all = web(&format!("animals={}", names.join(","))).appearances();
        for (place, one) in all.iter().enumerate() {
            let nearest =
                all[..place].iter().map(|other| one.colour.distance(other.colour)).fold(1.0, f32::min);
            assert!(nearest >= 0.12, "{} is {nearest} from another of {names:?}", names[place]);
        }
    }
}

#[test]
fn a_colour_that_was_chosen_is_left_to_its_owner() {
    let all = web(&format!("animals=foxes,hens hens.colour={}", Look::Fox.colour())).appearances();
    assert!(all[1].colour == Look::Fox.colour() && all[0].colour.distance(all[1].colour) > 0.12);
}

#[test]
fn every_species_of_a_preset_has_a_picture_of_its_own() {
    for preset in <crate::WebSettings as engine::settings::Settings>::presets() {
        let looks: Vec<_> = (preset.build)().appearances().iter().map(|own| own.look).collect();
        assert!(
            !looks.contains(&Look::Plant) && !looks.contains(&Look::Animal),
            "{}: {looks:?}",
            preset.name
        );
    }
}

#[test]
fn energy_is_counted_along_links_and_by_species() {
    let mut world = scene("grass.cover=100% grass.regrow=1 sheep.eats.grass=4 wolves.eats.sheep=20");
    world.put("sheep", [1.5; 2]);
    world.put("wolves", [3.5; 2]);
    let ids: Vec<_> = world.settings().cast().map(|(id, _)| id).collect();
    assert_eq!(Vec::from_iter(ids.iter().map(|&id| world.energy(id))), [324.0, 10.0, 10.0]);
    // The grass is back only at the end of the next step, so there is a meal every second step.
    assert_near(world.run(100).flows()[0].energy, 2.0, 0.1);
    assert_eq!((world.flows()[1].energy, world.energy(ids[1])), (0.0, 210.0));
}

#[test]
fn a_histogram_counts_everyone_once() {
    let world = scene("sheep.count=4000 sheep.shade_variety=0.4");
    let counts = world.histogram(world.id("sheep"), Trait::Shade, 0.2..=0.8, 3);
    counts
        .iter()
        .zip([1500.0, 1000.0, 1500.0])
        .for_each(|(&count, expected)| assert_near(count, expected, 100.0));
    assert_eq!(counts.iter().sum::<u32>(), 4000);
}

#[test]
fn a_rectangle_gives_just_what_is_in_it() {
    let world = FoodWeb::new(&preset("wolves", "sheep.count=2000"), Seed(1)).unwrap().in_bands(2);
    let within = |one: &Individual| (10..20).contains(&one.cell()[0]) && (7..13).contains(&one.cell()[1]);
    let expected: Vec<_> = world.all("sheep").into_iter().chain(world.all("wolves")).filter(within).collect();
    assert_eq!(world.animals_in(10..20, 7..13).collect::<Vec<_>>(), expected);
    assert_eq!(
        (world.animals_in(0..9, 99..200).count(), world.row(51, 0..9).len(), world.row(50, 49..99).len()),
        (0, 0, 2)
    );
    let standing = (0..51).flat_map(|y| world.row(y, 0..51)).filter(|cell| cell.plant.is_some());
    assert_eq!(standing.count() as u32, world.counted("grass"));
}

#[test]
fn a_cull_of_every_wolf_is_named_as_the_cause() {
    let mut run = engine::run::Run::<crate::FoodWeb>::new(
        Default::default(),
        engine::Seed(1),
        engine::run::Memory::SERIES_ONLY,
    )
    .unwrap();
    run.advance_to(engine::run::Step(150));
    run.apply(
        <crate::FoodWeb as engine::World>::command(run.settings(), &["cull", "wolves", "100"]).unwrap(),
    )
    .unwrap();
    assert!(crate::Extinction::all(&run)[0].to_string().ends_with("were removed."));
}

#[test]
fn a_cull_of_all_that_are_left_is_the_whole_cause() {
    let mut run = run_of(preset("wolves", "wolves.death_chance=20% wolves.count=400"));
    run.advance_to(Step(5));
    assert!(run.world().figure("wolves", Figure::Died) > 0);
    run.apply(WebCommand::Cull {
        species: Population::Named("wolves".into()),
        percent: 100.into(),
        only: Selection::default(),
    })
    .unwrap();
    assert_eq!(Extinction::all(&run)[0].to_string(), "Wolves died out at step 5: 100% were removed.");
}

#[test]
fn a_name_of_any_length_has_a_free_twin() {
    let name = "é".repeat(40);
    let mut world = scene(&format!("animals={name}"));
    for twin in 2..12 {
        let free = world.settings.free_name(&name);
        assert!(free.ends_with(&format!("é {twin}")));
        world.apply(&WebCommand::CopySpecies { species: name.clone(), name: free }).unwrap();
    }
}
