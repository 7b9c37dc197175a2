//! What the user does while the world runs.

use super::*;
use engine::Habitat;

fn wolves() -> FoodWeb {
    FoodWeb::new(&WebSettings::default(), Seed(1)).unwrap()
}

fn links(world: &FoodWeb) -> Vec<String> {
    let name = |id: SpeciesId| &world.settings[id].name;
    world.flows().iter().map(|flow| format!("{}>{}", name(flow.food), name(flow.eater))).collect()
}

#[test]
fn each_template_arrives_alive_and_fed() {
    let mut world = wolves();
    for (name, template) in [("moss", Template::Plant), ("deer", Template::Grazer), ("fox", Template::Hunter)]
    {
        world.apply(&WebCommand::AddSpecies { name: name.into(), template, settings: Vec::new() }).unwrap();
        assert!(world.counted(name) >= 20);
    }
    let settings = vec![("count".into(), Value::Whole(7)), ("eats.fox".into(), Value::Real(9.0))];
    world
        .apply(&WebCommand::AddSpecies { name: "eagle".into(), template: Template::Hunter, settings })
        .unwrap();
    assert_eq!(links(&world), ["grass>sheep", "grass>deer", "sheep>wolves", "sheep>fox", "fox>eagle"]);
    assert_eq!((world.counted("eagle"), world.figure("eagle", Figure::Added)), (7, 7));
}

#[test]
fn a_copy_has_the_same_settings_foods_and_enemies() {
    let mut world = wolves();
    let name = world.settings.free_name("sheep");
    world.apply(&WebCommand::CopySpecies { species: "sheep".into(), name }).unwrap();
    assert_eq!(links(&world), ["grass>sheep", "grass>sheep 2", "sheep>wolves", "sheep 2>wolves"]);
    assert_eq!(world.counted("sheep 2"), 100);
}

#[test]
fn a_name_a_look_and_a_colour_change_neither_the_run_nor_the_digest() {
    let mut world = wolves();
    world.apply(&WebCommand::RenameSpecies { species: "sheep".into(), name: "羊".into() }).unwrap();
    world.set("羊.look", "deer");
    world.set("grass.colour", "#123456");
    assert_eq!(world.run(30).digest(), wolves().run(30).digest());
    assert_eq!(links(&world), ["grass>羊", "羊>wolves"]);
    world.set("羊.turn", "51");
    assert_ne!(world.digest(), wolves().run(30).digest());
}

#[test]
fn links_are_made_and_cut() {
    let mut world = wolves();
    world.apply(&WebCommand::Link { food: "grass".into(), eater: "wolves".into() }).unwrap();
    world.apply(&WebCommand::CutLink { food: "sheep".into(), eater: "wolves".into() }).unwrap();
    assert_eq!(links(&world), ["grass>sheep", "grass>wolves"]);
    assert_eq!(world.trace(9, |world| world.figure("sheep", Figure::Eaten)), [0; 9]);
    assert!(world.flows()[1].energy > 4.0);
}

#[test]
fn adding_and_culling_are_exact() {
    let mut world = scene("");
    for (name, column) in [("grass", 0), ("sheep", 1)] {
        world.apply(&WebCommand::Add { species: name.into(), count: 50, such: Vec::new() }).unwrap();
        world.apply(&FoodWeb::cull(column, 25)).unwrap();
        assert_eq!(world.counted(name), 37);
    }
    assert_eq!([Figure::Added, Figure::Removed].map(|event| world.figure("sheep", event)), [50, 13]);
}

#[test]
fn an_animal_is_picked_moved_and_removed_by_its_id() {
    let mut world = scene("").in_bands(1);
    let [sheep, other] = [[1.5, 1.5], [2.5, 1.5]].map(|place| world.put("sheep", place));
    assert_eq!(
        [1.9, 2.1, 4.0].map(|x| world.animal_at([x, 1.5], 1.0).map(|one| one.id())),
        [Some(sheep), Some(other), None]
    );
    world.apply(&WebCommand::Move { animal: sheep, to: [7, 8], or_any: None }).unwrap();
    assert!((0..12).all(|row| world.animal(sheep, row).unwrap().position() == [7.5, 8.5]));
    world.apply(&WebCommand::Remove { animal: sheep, or_any: None }).unwrap();
    assert_eq!((world.animal(sheep, 8), world.counted("sheep")), (None, 1));
}

#[test]
fn a_command_that_may_take_another_animal_names_the_species_and_no_id() {
    let mut world = scene("").in_bands(1);
    let [gone, other] = [[1.5, 1.5], [2.5, 1.5]].map(|place| world.put("sheep", place));
    let remove = WebCommand::Remove { animal: gone, or_any: None };
    world.apply(&remove).unwrap();
    let carry = WebCommand::Move { animal: gone, to: [7, 8], or_any: Some("sheep".into()) };
    world.apply(&carry).unwrap();
    assert_eq!(world.animal(other, 8).unwrap().position(), [7.5, 8.5]);
    assert_eq!(carry.to_string(), "move one of the sheep to 7,8");
    assert_eq!(remove.to_string(), format!("remove animal {gone}"));
}

#[test]
fn rock_buries_what_is_there_and_ground_lets_plants_back() {
    let mut world = scene("grass.cover=100% grass.regrow=3");
    (0..2).for_each(|_| world.brush(Brush::Species("sheep".into()), [0, 1], [8, 1]));
    world.brush(Brush::Rock, [0, 1], [3, 1]);
    world.brush(Brush::Species("sheep".into()), [0, 1], [8, 1]);
    assert_eq!((world.counted("sheep"), world.counted("grass"), world.open_cells()), (5, 77, 77));
    world.brush(Brush::Ground, [0, 1], [8, 1]);
    world.brush(Brush::Clear, [0, 1], [8, 1]);
    assert_eq!((world.counted("sheep"), world.counted("grass"), world.run(3).counted("grass")), (0, 72, 81));
}

#[test]
fn a_refusal_says_why() {
    let mut world = wolves();
    world.brush(Brush::Rock, [1, 1], [1, 1]);
    let animal = world.all("sheep")[0].id();
    let link = |food: &str, eater: &str| WebCommand::Link { food: food.into(), eater: eater.into() };
    for (command, expected) in [
        (FoodWeb::tune("sheep.count", Value::Whole(1)), "sheep.count can only be set for a new world."),
        (link("sheep", "sheep"), "sheep.eats: An animal may not eat its own kind."),
        (link("sheep", "wolves"), "There is already a link from sheep to wolves."),
        (
            WebCommand::CopySpecies { species: "sheep".into(), name: "grass".into() },
            "The name \"grass\" is used twice.",
        ),
        (
            WebCommand::RemoveSpecies { species: "wolfs".into() },
            "There is no species \"wolfs\"; did you mean wolves?",
        ),
        (WebCommand::Move { animal, to: [1, 1], or_any: None }, "Cell 1,1 is rock."),
        (
            WebCommand::Move { animal, to: [51, 1], or_any: None },
            "There is no cell 51,1 in a world of 51×51.",
        ),
        (FoodWeb::cull(2, 50), "Column 2 counts no species of this web."),
    ] {
        assert_eq!(world.apply(&command).unwrap_err().sentence, expected);
    }
}

#[test]
fn a_run_that_uses_up_its_species_is_told_so() {
    let mut world = scene("");
    let copy = WebCommand::CopySpecies { species: "sheep".into(), name: "x".into() };
    for _ in 3..60 {
        world
            .apply(&copy)
            .and_then(|_| world.apply(&WebCommand::RemoveSpecies { species: "x".into() }))
            .unwrap();
    }
    assert_eq!(
        world.run(1).apply(&copy).unwrap_err().sentence,
        "A run can have 60 species in all, removed ones included."
    );
}
