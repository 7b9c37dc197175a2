//! FindWithinDistance, live.

use super::rows::{self, Column};
use crate::worlds::meadow::tab::viewer::Viewer;
use egui::{RichText, Sense, Ui};
use engine::number::exact;
use engine::words::counted;
use meadow::Meadow;
use ui::{theme, widgets};

const COLUMNS: [Column; 6] =
    [("Name", 0.0), ("ID", 36.0), ("x", 38.0), ("y", 38.0), ("z", 32.0), ("Dist.", 44.0)];

pub fn ui(ui: &mut Ui, meadow: &Meadow, viewer: &mut Viewer) {
    let found = viewer.found(meadow);
    let title =
        format!("{} within {} of the origin", counted(found.len() as u64, "animal"), exact(viewer.radius));
    ui.add(
        egui::Label::new(RichText::new(title).font(theme::bold(14.0)).color(theme::colours().mark))
            .truncate(),
    );
    widgets::note(
        ui,
        "Height counts too: the distance is √(x² + y² + z²), so an animal inside the circle may still be too high.",
    );
    rows::headings(ui, &COLUMNS, None, Sense::hover());
    rows::list(ui, &COLUMNS, found.len(), viewer, |place| {
        let (animal, distance) = found[place];
        let at = animal.position();
        let numbers = [at.x, at.y, at.z, distance].map(rows::number);
        Some((animal, [animal.id().to_string()].into_iter().chain(numbers).collect()))
    });
}
