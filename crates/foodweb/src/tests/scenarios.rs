//! The file, the dotted keys, and what is said of a bad web.

use super::*;
use engine::AnySettings;
use engine::recipe::Recipe;
use engine::scenario::{self, Scenario};
use engine::settings::restore;
use testing::folder::Folder;

fn read(text: &str, assignments: &[&str]) -> Result<WebSettings, String> {
    let scenario =
        Some(Scenario::parse(text, Folder::default().file("web.toml")).map_err(|error| error.sentence)?);
    let recipe = Recipe {
        scenario,
        assignments: assignments.iter().map(|&text| text.into()).collect(),
        ..Recipe::default()
    };
    recipe.settings::<FoodWeb>(&mut Default::default()).map_err(|error| error.sentence)
}

fn written(settings: &WebSettings) -> String {
    scenario::write(&AnySettings::new::<FoodWeb>(settings.clone()), None)
}

const WOLVES: &str = r#"
[plants.grass]
regrow = 30

[animals.sheep]
eats = { grass = 4 }
count = 100

[animals.wolves]
eats = { sheep = 20 }
birth_chance = "5%"
"#;

#[test]
fn the_default_is_written_with_only_what_differs_and_reads_back() {
    assert!(written(&WebSettings::default()).ends_with(&format!("# seed = 1\n{WOLVES}")));
    assert_eq!(read(WOLVES, &[]), Ok(WebSettings::default()));
}

#[test]
fn naming_a_species_replaces_the_cast_and_a_dotted_key_does_not() {
    let names = |text| read(text, &[]).unwrap().cast().map(|(_, own)| own.name.clone()).collect::<Vec<_>>();
    assert_eq!(
        names("[animals.\"Füchse\"]\neats = { '兔' = 9 }\n[animals.'兔']\neats = {}\n[plants.z]"),
        ["z", "Füchse", "兔"]
    );
    assert_eq!(names("width = 9\ngrass.regrow = 15"), ["grass", "sheep", "wolves"]);
    assert_eq!(read("[plants.grass]", &[]).unwrap(), web("plants=grass"));
}

#[test]
fn a_dotted_key_reaches_any_value_and_can_make_a_link() {
    let settings = read(WOLVES, &["grass.regrow=15", "wolves.eats.sheep=30", "wolves.eats.grass=2"]).unwrap();
    assert_eq!(settings[SpeciesId(0)].plant().unwrap().regrow, 15);
    assert_eq!(settings[SpeciesId(2)].links, [(SpeciesId(0), 2.0), (SpeciesId(1), 30.0)].into());
    assert_eq!(settings[SpeciesId(2)].start_energy(), 60.0);
}

#[test]
fn any_web_survives_a_scenario_and_a_list_of_its_values() {
    let mut chance = Generator::new(Seed(1));
    let mut odd = web(
        "plants=animals,width animals=plants,eats eats.eats=plants animals.overgrows=width plants.eats.eats=0",
    );
    odd.species[0].name = "a \"b\", c=d #'\\ [e]".to_owned();
    let presets = WebSettings::presets().iter().map(|preset| (preset.build)());
    for settings in
        presets.chain([odd, WebSettings::empty()]).chain((0..20).map(|_| properties::any_web(&mut chance)))
    {
        assert_eq!(read(&written(&settings), &[]).as_ref(), Ok(&settings), "{}", written(&settings));
        let values = settings.values().into_iter().map(|(setting, value)| (setting.key.into_owned(), value));
        let mut restored = WebSettings::default();
        restore(&mut restored, values.collect(), |_, value| Ok(value)).unwrap();
        assert_eq!(restored, settings);
    }
}

#[test]
fn a_web_that_was_edited_while_it_ran_is_exported_as_it_is() {
    let mut world = FoodWeb::new(&WebSettings::default(), Seed(1)).unwrap();
    world
        .apply(&WebCommand::AddSpecies {
            name: "moss".into(),
            template: Template::Plant,
            settings: Vec::new(),
        })
        .unwrap();
    world.apply(&WebCommand::RemoveSpecies { species: "wolves".into() }).unwrap();
    world.brush(Brush::Refuge, [3, 4], [3, 4]);
    let [exported, direct] = [read(&written(&world.as_settings()), &[]).unwrap(), world.as_settings()]
        .map(|settings| FoodWeb::new(&settings, Seed(2)).unwrap().run(20).clone());
    assert_eq!(
        (exported.digest(), exported.cell([3, 4]).unwrap().terrain),
        (direct.digest(), Terrain::REFUGE)
    );
    assert_eq!(
        exported.settings.ever().map(|(_, own)| &own.name).collect::<Vec<_>>(),
        ["grass", "moss", "sheep"]
    );
}

#[test]
fn a_bad_web_gets_one_sentence_with_the_key_and_the_cause() {
    let seventeen: String = (1..=17).map(|number| format!("[animals.a{number}]\n")).collect();
    for (text, expected) in [
        (
            "[plants.grass]\n[animals.a]\neats = { gras = 4 }",
            r#"line 3: a.eats.gras: There is no species "gras"; did you mean grass?"#,
        ),
        ("[animals.a]\neats = { a = 4 }", "line 2: a.eats.a: An animal may not eat its own kind."),
        ("[plants.a]\n[animals.a]", r#"line 2: The name "a" is used twice."#),
        ("[animals.Fox]\n[animals.fox]", r#"line 2: The name "fox" is used twice."#),
        ("[animals.a]\n[animals.a]", "line 2: [animals.a] is given twice; remove one."),
        (
            "[plants.a]\n[plants.b]\ncover = '60%'",
            "a.cover and b.cover add up to 110%, but may come to 100% at most.",
        ),
        ("[animals.step]", r#"The name "step" is taken by the column of steps."#),
        ("[animals.'a.b']", r#"The name "a.b" has a dot, which would split its keys."#),
        ("[animals.'']", r#"The name "" is empty."#),
        ("[animals.a]\n[plants.a_born]", r#"The name "a_born" is taken by one of the columns about "a"."#),
        (&seventeen, r#"line 17: "a17" is one too many: a web has at most 16 plants and animals."#),
        ("[animals.a]\n[plants.b]\novergrows = ['a']", r#"b.overgrows: "a" is not a plant."#),
        ("[plants.b]\novergrows = 'b'", "b.overgrows: A plant may not overgrow itself."),
        (
            "[animals.a]\nharvest = 0.5",
            "a.harvest must be a share from 0% to 100%, with its % sign, not 0.5.",
        ),
        ("[animals.a]\nsped = 2", r#"a.sped: There is no animal setting "sped"; did you mean speed?"#),
        (
            "[animals]\nsheep = 100",
            "animals.sheep must be a table, headed [animals.sheep], not a single value.",
        ),
        ("shep.count = 3", r#"shep.count: There is no species "shep"; did you mean sheep?"#),
        (
            "sheep.count = 19999999",
            "sheep.count and wolves.count add up to 20,000,049, but may come to 20,000,000 at most.",
        ),
        (
            "map = ['##']",
            "The map is 2×1 cells, but all are rock, which leaves the animals nowhere to stand.",
        ),
        ("width = 8193", "width must be a whole number from 1 to 8192, not 8193."),
    ] {
        let sentence = read(text, &[]).unwrap_err();
        assert!(sentence.ends_with(expected), "{sentence}");
    }
}

#[test]
fn a_scrambled_scenario_is_refused_or_runs() {
    let words = [
        "[plants.a]",
        "[animals.b]",
        "[animals.a]",
        "[animals]",
        "[[animals]]",
        "[animals.b.eats]",
        "[plants.a.b.c]",
        "eats = { a = 1 }",
        "eats = ['a', 'b']",
        "eats = {}",
        "eats = 3",
        "a = 2",
        "b = {}",
        "overgrows = []",
        "count = 3",
        "plants = ['b']",
        "animals = 'a,,b'",
        "map = ['']",
        "map = ['.+']",
        "'' = 1",
        "'.' = 1",
        "speed = 50",
        "sight = 50",
    ];
    let (mut chance, mut ran) = (Generator::new(Seed(1)), 0);
    for _ in 0..1500 {
        let lines: Vec<_> = (0..chance.whole(1..=4)).map(|_| words[chance.index(words.len())]).collect();
        if let Ok(settings) = read(&lines.join("\n"), &[]) {
            FoodWeb::new(&settings, Seed(1)).unwrap().run(2);
            ran += 1;
        }
    }
    assert!((50..1000).contains(&ran), "{ran}");
}
