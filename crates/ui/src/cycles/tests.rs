//! The page, beside a run that the test moves on.

use super::Cycles;
use crate::host::testing::TestHost;
use crate::theme;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use engine::run::{Memory, Run, Step};
use engine::{Habitat, Seed};
use ocean::{Ocean, OceanSettings};
use picture::svg;

fn ocean() -> Run<Ocean> {
    Run::new(OceanSettings { width: 80, ..OceanSettings::default() }, Seed(1), Memory::SERIES_ONLY).unwrap()
}

fn wait_to_see(page: &mut Harness<Run<Ocean>>, words: &str) {
    let is_seen = (0..50).any(|_| {
        page.step();
        page.query_all_by_label_contains(words).next().is_some()
    });
    assert!(is_seen, "waited in vain for {words}");
}

#[test]
fn the_page_follows_the_run_and_claims_a_cycle_only_when_there_is_one() {
    let (mut cycles, mut themed, host) = (Cycles::default(), false, TestHost::new());
    let frame = move |ui: &mut egui::Ui, run: &mut Run<Ocean>| {
        if std::mem::replace(&mut themed, true) {
            host.pass_a_frame();
            cycles.study(ui, &*host, run);
        } else {
            theme::install(ui);
        }
    };
    let mut page = Harness::builder().with_size([316.0, 900.0]).build_ui_state(frame, ocean());
    wait_to_see(&mut page, "No cycle yet");
    wait_to_see(&mut page, &ocean().world().count().prey.to_string());

    page.state_mut().advance_to(Step(600));
    for words in ["STEPS 0 TO 600", "% of a cycle", "R² = 0.", "δ  sharks multiply", "Fitted fish"] {
        wait_to_see(&mut page, words);
    }

    page.state_mut().apply(Ocean::cull(1, 100)).unwrap();
    page.state_mut().advance_to(Step(700));
    wait_to_see(&mut page, "STEPS 0 TO 700");
    wait_to_see(&mut page, "% of a cycle");
    page.get_by_label("Since the last change").click();
    wait_to_see(&mut page, "STEPS 600 TO 700");
    wait_to_see(&mut page, "it takes both species");
}

#[test]
fn the_exported_phase_plot_has_the_same_figures() {
    let mut run = ocean();
    assert!(chart::phase(&run).contains("none that is significant"));
    run.advance_to(Step(600));
    let page = chart::phase(&run);
    for words in ["Seed 1 · steps 0 to 600", "steps · lag ", "(fish multiply)", "R² = 0.", "width = 80"] {
        assert!(page.contains(words), "{words}");
    }
    assert_eq!(svg::render(&page, 96).width(), 96);
}
