//! Nothing that replaces or closes a world destroys what the user did.

use crate::shell::testing::TestWindow;
use egui::Key;
use serde_json::Value;
use ui::host::Host;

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
fn settings_of_the_users_own_are_kept_though_no_step_was_taken() {
    let mut window = TestWindow::open("ocean", &[]);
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
fn no_shortcut_fires_behind_resume() {
    let (mut window, _) = changed_ocean();
    window.type_key('r');
    window.click("Resume");
    window.type_key('.');
    window.press(Key::Escape);
    assert!(window.state()["run"]["step"] == 0 && !window.shows("Ocean, moments ago"));
}
