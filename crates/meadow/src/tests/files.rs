//! Settings that come from scenarios, maps and files of names.

use crate::{Meadow, MeadowSettings};
use engine::Seed;
use engine::World;
use engine::recipe::Recipe;
use engine::scenario::Scenario;
use testing::folder::Folder;

const PETS: &str = "Owner name,Pet,Breed\nAnn,Bella,Tabby\nBo,Max,Manx";

fn recipe(folder: &Folder, assignments: &[&str]) -> Recipe {
    let assignments = assignments.iter().map(|&assignment| assignment.to_owned()).collect();
    Recipe { assignments, here: Some(folder.file(".")), ..Recipe::default() }
}

fn set(folder: &Folder, assignment: &str) -> Result<MeadowSettings, String> {
    recipe(folder, &[assignment]).settings::<Meadow>(&mut Default::default()).map_err(|error| error.sentence)
}

fn warnings(recipe: &Recipe) -> Vec<String> {
    let mut warnings = Default::default();
    recipe.settings::<Meadow>(&mut warnings).unwrap();
    Vec::from_iter(warnings)
}

fn scenario(text: &str) -> Result<MeadowSettings, String> {
    let read = Scenario::read(Folder::default().with("pets.csv", PETS).with("s.toml", text).file("s.toml"));
    let settings = read.and_then(|read| {
        Recipe { scenario: Some(read), ..Recipe::default() }.settings::<Meadow>(&mut Default::default())
    });
    settings.map_err(|error| error.sentence)
}

#[test]
fn a_column_of_names_is_chosen_after_a_hash() {
    let folder = Folder::default().with("pets.csv", PETS).with("no#1.txt", "Tom").with("no#2.csv", PETS);
    let names = |assignment| set(&folder, assignment).map(|settings| settings.cat_names.join(" "));
    assert_eq!(names("cat_names=pets.csv#pet").unwrap(), "Bella Max");
    let note = "How pets.csv was read: names from \"Pet\"; ignored \"Owner name\" and \"Breed\".";
    assert_eq!(warnings(&recipe(&folder, &["cat_names=pets.csv#pet"])), [note]);
    assert_eq!(names("cat_names=no#1.txt").unwrap(), "Tom");
    assert_eq!(names("cat_names=no#2.csv#3").unwrap(), "Tabby Manx");
    assert!(names("cat_names=gone.csv#Pet").unwrap_err().starts_with("Cannot read gone.csv:"));
    assert_eq!(scenario("cat_names = \"pets.csv#Pet\"").unwrap().cat_names.join(" "), "Bella Max");
}

#[test]
fn advice_on_the_column_fits_where_the_file_was_named() {
    let folder = Folder::default().with("pets.csv", PETS);
    assert!(set(&folder, "cat_names=pets.csv").unwrap_err().ends_with("as in cat_names=pets.csv#Pet."));
    assert!(
        scenario("cat_names = \"pets.csv\"").unwrap_err().ends_with("as in cat_names = \"pets.csv#Pet\".")
    );
}

#[test]
fn a_slip_in_a_scenario_gets_its_line_its_cause_and_the_right_spelling() {
    for (line, cause, right) in [
        ("Scene = \"meadow\"", "small letters", "write scene for Scene."),
        ("Cats = 3", "no setting \"Cats\"", "did you mean cats?"),
        ("scene =", "has no value", "remove the line."),
        ("scene = “meadow”", "must be straight", "write scene = \"meadow\""),
        ("cat_names = [„Tom“, „Max“]", "must be straight", "write cat_names = [\"Tom\", \"Max\"]"),
        ("scene = meadow", "go in quotation marks", "write scene = \"meadow\""),
        ("scene = \"meadow", "closing quotation mark", "write scene = \"meadow\""),
        ("cat_speed = 0,5 # slow", "take a point", "write cat_speed = 0.5"),
        ("cat_speed = .5", "a digit on each side", "write cat_speed = 0.5"),
        ("cat_speed = 1,125", "ambiguous", "write 1125 or 1.125."),
        ("cats = 2.000", "ambiguous", "write 2000 or 2."),
        ("cats = 2 000", "no spaces", "write cats = 2000"),
        ("cats = 3;", "at its end", "write cats = 3"),
        ("cats: 3", "not by a colon", "write cats = 3"),
        ("cat speed = 1", "A key has no spaces", "write cat_speed = 1"),
        ("ecology = False", "small letters", "write ecology = false"),
        ("size = 9", "given twice", "remove one."),
        (r#"cat_names = "C:\Users\me\cats.txt""#, "backslash", "write cat_names = \"C:/Users/me/cats.txt\""),
        (r#"cat_names = "data\names.txt""#, "backslash", "write cat_names = \"data/names.txt\""),
    ] {
        let sentence = scenario(&format!("size = 8\n{line}\nsnakes = 1\n")).unwrap_err();
        assert!(sentence.starts_with("s.toml, line 2: "), "{sentence}");
        assert!(sentence.contains(cause) && sentence.ends_with(right), "{sentence}");
    }
}

#[test]
fn a_number_that_could_be_thousands_is_called_ambiguous() {
    let refusal = set(&Folder::default(), "cat_speed=1,125").unwrap_err();
    assert_eq!(refusal, "cat_speed is ambiguous as 1,125: write 1125 or 1.125.");
    assert_eq!(set(&Folder::default(), "cat_speed=1.125").unwrap().cat_speed, 1.125);
}

#[test]
fn counts_are_scattered_on_a_map_and_a_clash_of_sizes_gets_a_note() {
    let folder = Folder::default().with("m.txt", "#.#\n...\n#.#");
    let mapped =
        Recipe { map: Some(folder.file("m.txt")), ..recipe(&folder, &["cats=40", "snakes=0", "size=9"]) };
    let meadow = Meadow::new(&mapped.settings::<Meadow>(&mut Default::default()).unwrap(), Seed(1)).unwrap();
    assert_eq!(meadow.figures().as_ref()[..2], [0, 40]);
    assert_eq!(warnings(&mapped), ["The map sets size to 3 (not 9)."]);
    let maze = Recipe { preset: Some("maze".to_owned()), ..recipe(&folder, &["size=9", "cats=2"]) };
    assert!(maze.settings::<Meadow>(&mut Default::default()).unwrap().map.is_empty());
    assert_eq!(warnings(&maze), ["The map is not used, because of size=9."]);
}

#[test]
fn a_file_of_too_many_cells_is_refused_before_they_are_held() {
    let refusal =
        set(&Folder::default().with("n.txt", "a,".repeat(2_500_001)), "cat_names=n.txt").unwrap_err();
    assert_eq!(refusal, "n.txt has more than the limit of 2,500,000 lines and cells.");
}
