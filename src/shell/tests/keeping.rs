//! Nothing that replaces or closes a world destroys what the user did.

use crate::shell::testing::TestWindow;
use egui::Key;
use serde_json::Value;
use ui::host::Host;
use ui::host::testing::Storage;

/// An ocean that the user has stepped and culled, and what can be seen of its run.
fn changed_ocean() -> (TestWindow, Value) {
    let mut window = TestWindow::open("ocean", &["width=20", "height=10"]);
    ["Step", "Step", "Cull fish"].into_iter().for_each(|name| window.click(name));
    let run = window.state()["run"].clone();
    (window, run)
}

/// Opens the first of the user's oceans under Resume.
fn resume_ocean(window: &mut TestWindow) -> Value {
    window.click("Resume");
    assert!(window.shows("Cull 50% of the fish") && window.shows("Step 2, seed 1"));
    window.click("Ocean, moments ago");
    window.state()["run"].clone()
}

#[test]
fn a_changed_world_outlasts_any_number_of_resets_presets_and_opened_files() {
    let (mut window, own) = changed_ocean();
    window.pick("Save", "other.wildgrid");
    window.click("Dewdney");
    assert!(window.shows("is kept under Resume"));
    for _ in 0..5 {
        ['r', '.'].into_iter().for_each(|key| window.type_key(key));
        window.pick("Open", "other.wildgrid");
    }
    window.host.files.lock().remove("other.wildgrid");
    assert_eq!(resume_ocean(&mut window), own);
}

#[test]
fn undo_brings_a_world_back_after_the_new_one_has_run() {
    let (mut window, own) = changed_ocean();
    ['r', '.', '.'].into_iter().for_each(|key| window.type_key(key));
    window.click("Undo");
    assert_eq!(window.state()["run"], own);
}

#[test]
fn idle_windows_never_push_out_a_changed_world() {
    let (mut window, own) = changed_ocean();
    for _ in 0..5 {
        window.reopen();
        ['2', '.'].into_iter().for_each(|key| window.type_key(key));
    }
    assert_eq!(resume_ocean(&mut window), own);
}

#[test]
fn a_world_that_gave_way_to_a_file_is_there_after_a_quit() {
    let (mut window, own) = changed_ocean();
    window.host.file("a.toml").write(b"scene = 'ocean'\nwidth = 9").unwrap();
    (0..2).for_each(|_| window.pick("Open", "a.toml"));
    window.reopen();
    assert_eq!(resume_ocean(&mut window), own);
    window.reopen();
    assert_eq!(window.host.stored().len(), 1);
}

#[test]
fn settings_of_the_users_own_are_kept_though_their_world_took_no_step() {
    let mut window = TestWindow::open("ocean", &[]);
    window.click("Step");
    window.enter("Width", "33");
    ["New world", "Dewdney", "Resume"].into_iter().for_each(|name| window.click(name));
    assert!(window.shows("Set up with width=33"));
}

#[test]
fn recovery_saves_of_the_first_release_are_offered_and_a_damaged_one_says_so() {
    let mut window = TestWindow::open("meadow", &[]);
    let save = include_bytes!("../../../tests/released/0.1.0/saves/cup-recovery.wildgrid");
    for (name, bytes) in [("cup", &save[..]), ("ocean", &save[..99])] {
        window.host.store(&format!("{name}-1a2b3c4d0e5f6a7b.wildgrid")).unwrap().write(bytes).unwrap();
    }
    window.reopen();
    window.click("Resume");
    assert!(window.shows("This ocean is cut off"));
    window.click("Cup, moments ago");
    assert_eq!(window.state()["tab"], "Cup");
}

#[test]
fn a_reload_offers_the_work_of_every_tab_at_one_press() {
    let (mut window, own) = changed_ocean();
    window.host.file("hares.csv").write(b"Year,Hares\n2001,10\n2002,14\n2003,22\n2004,30").unwrap();
    window.pick("Open", "hares.csv");
    ["Use these", "Lab"].into_iter().for_each(|name| window.click(name));
    window.enter("Repeats", "many");
    window.reload();
    window.reload();
    assert!(window.shows("Your form for the Lab from moments ago is kept."));
    window.click("Go on with it");
    assert_eq!(window.text_of("Repeats"), "many");
    window.click("Counts");
    assert!(window.shows("hares.csv"));
    window.click("Ocean");
    assert_eq!(window.state()["run"], own);
    window.reopen();
    assert_eq!(window.host.stored().len(), 3);
}

#[test]
fn nothing_is_offered_after_only_watching_or_once_new_work_has_begun() {
    let mut window = TestWindow::open("ocean", &["width=20", "height=10"]);
    window.click("Step");
    window.reload();
    assert!(!window.shows("Go on with it"));
    ["Ocean", "Cull fish"].into_iter().for_each(|name| window.click(name));
    window.reload();
    assert!(window.shows("Go on with it"));
    window.click("Move origin");
    window.click("Origin right");
    window.click("Move origin");
    assert!(!window.shows("Go on with it"));
}

#[test]
fn two_windows_on_one_store_keep_both_their_worlds() {
    let (mut first, _) = changed_ocean();
    first.rest();
    let mut second = first.another();
    second.click("Resume");
    first.click("Cull sharks");
    first.rest();
    ["Ocean, moments ago", "Step"].into_iter().for_each(|name| second.click(name));
    second.rest();
    let third = &mut first.another();
    third.click("Resume");
    assert!(third.shows("Step 2, seed 1") && third.shows("Step 3, seed 1"));
}

#[test]
fn a_refused_write_is_told_and_made_good() {
    let (mut window, own) = changed_ocean();
    *window.host.storage.lock() = Storage::Refusing;
    window.click("Dewdney");
    assert!(
        window.shows("Your work is not being kept. The storage is full.") && !window.shows("is kept under")
    );
    *window.host.storage.lock() = Storage::Sound;
    window.rest();
    assert!(!window.shows("not being kept"));
    assert_eq!(resume_ocean(&mut window.another()), own);
}

#[test]
fn a_failure_to_open_goes_once_something_else_opens() {
    let mut window = TestWindow::open("meadow", &[]);
    window.host.file("bad.wildgrid").write(b"WILD").unwrap();
    window.host.file("good.toml").write(b"scene = 'ocean'\nwidth = 9").unwrap();
    let both = ["bad.wildgrid", "good.toml"].map(|name| window.host.file(name));
    window.harness.state_mut().open_files(both.into());
    window.settle();
    assert!(window.shows("bad.wildgrid is cut off"));
    window.pick("Open", "good.toml");
    assert!(!window.shows("cut off"));
}

#[test]
fn no_shortcut_fires_behind_resume() {
    let (mut window, _) = changed_ocean();
    window.type_key('r');
    window.click("Resume");
    window.type_key('.');
    window.press(Key::Escape);
    assert!(window.state()["run"]["step"] == 0 && !window.shows("Ocean, moments ago"));
}
