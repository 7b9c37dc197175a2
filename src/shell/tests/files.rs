//! Files on their way into and out of the window.

use crate::shell::testing::TestWindow;
use serde_json::json;

fn with_file(scene: &str, name: &str, bytes: &[u8]) -> TestWindow {
    let window = TestWindow::open(scene, &[]);
    window.host.file(name).write(bytes).unwrap();
    window
}

fn file_names(window: &TestWindow) -> Vec<String> {
    window.host.files.lock().keys().filter(|name| !name.starts_with("store/")).cloned().collect()
}

#[test]
fn saving_twice_under_a_bare_name_gives_one_file_and_asks_first() {
    let mut window = TestWindow::open("ocean", &["width=9", "height=9"]);
    window.pick("Save", "lesson");
    let first = window.host.text_of("lesson.wildgrid");
    window.click("Step");
    window.pick("Save", "lesson");
    assert!(
        window.shows("lesson.wildgrid exists already") && window.host.text_of("lesson.wildgrid") == first
    );
    window.pick("Another name", "lesson 1.2");
    window.pick("Save", "lesson");
    window.click("Replace");
    assert_ne!(window.host.text_of("lesson.wildgrid"), first);
    assert_eq!(file_names(&window), ["lesson 1.2.wildgrid", "lesson.wildgrid"]);
}

#[test]
fn a_table_of_names_is_previewed_and_its_column_can_be_changed() {
    let mut window =
        with_file("meadow", "pets.csv", b"Owner name,Pet,Breed\nAnn,Bella,Tabby\nBo,Max,Manx\nCy,,Rex");
    window.click("Side panel");
    window.click("Settings");
    window.pick("Load cat names", "pets.csv");
    assert!(window.shows("names could be under"));
    window.click("Column Breed");
    assert!(window.shows("3 names: \"Tabby\""));
    window.click("Column Pet");
    assert!(
        window.shows("2 names: \"Bella\" and \"Max\".")
            && window.shows("ignored \"Owner name\" and \"Breed\"")
    );
    assert_eq!(window.state()["run"]["commands"], json!([]));
    window.click("Use these");
    assert_eq!(window.state()["run"]["commands"], json!(["set cat_names to 2 lines"]));
}

#[test]
fn a_plain_list_needs_no_preview_and_one_in_mixed_encodings_gets_one() {
    let mut window = with_file("meadow", "mixed.txt", b"Se\xc3\xa1n\nZo\xeb\nRen\xe9e");
    window.host.file("plain.txt").write(b"Ada\nBo").unwrap();
    window.click("Side panel");
    window.click("Settings");
    window.pick("Load cat names", "mixed.txt");
    assert!(window.shows("How mixed.txt was read: windows-1252 text.") && window.shows("\"SeÃ¡n\", \"Zoë\""));
    window.click("Cancel");
    window.pick("Load snake names", "plain.txt");
    assert_eq!(window.state()["run"]["commands"], json!(["set snake_names to 2 lines"]));
}

#[test]
fn teams_can_be_taken_from_any_column() {
    let mut window = with_file("cup", "t.csv", b"Tutor,House,rating\nAl,Ash,4\nBo,Elm,3\nCy,Oak,2\nDi,Yew,1");
    window.pick("Load teams", "t.csv");
    assert!(window.shows("has no column headed team"));
    window.click("Column House");
    assert!(window.shows("4 teams: \"Ash\""));
    window.click("Use these");
    assert!(window.shows("Edit Yew"));
}

#[test]
fn how_a_scenario_and_its_files_were_read_is_a_notice() {
    let mut window =
        with_file("meadow", "a.toml", b"scene = 'meadow'\ncat_names = 'n.txt'\necology = false\nstarve = 9");
    window.host.file("n.txt").write(b"Our pets\n- Ada\n- Bo").unwrap();
    window.pick("Open", "a.toml");
    assert!(window.shows("How n.txt was read: left out line 1") && window.shows("starve has no effect"));
}
