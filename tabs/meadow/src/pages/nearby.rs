//! FindWithinDistance, live.

use super::rows::{self, Column};
use crate::viewer::Viewer;
use egui::{RichText, Sense, Ui};
use engine::number::exact;
use engine::words::counted;
use meadow::{AnimalId, Meadow};
use ui::host::Derived;
use ui::session::Session;
use ui::{theme, widgets};

const COLUMNS: [Column; 6] =
    [("Name", 0.0), ("ID", 0.0), ("x", 38.0), ("y", 38.0), ("z", 32.0), ("Dist.", 44.0)];

/// Who was last found, nearest first.
#[derive(Default)]
pub struct Nearby(Derived<(u64, f64), Vec<AnimalId>>);

impl Nearby {
    pub fn ui(&mut self, ui: &mut Ui, session: &Session<Meadow>, viewer: &mut Viewer) {
        let (meadow, radius) = (session.world(), viewer.radius);
        self.0.keep_up(ui, &*session.host, (session.driver.revision(), radius), || {
            let meadow = session.run().snapshot();
            move || meadow.within(radius).into_iter().flatten().map(|(animal, _)| animal.id()).collect()
        });
        let found = self.0.latest().map_or(&[][..], Vec::as_slice);
        let title =
            format!("{} within {} of the origin", counted(found.len() as u64, "animal"), exact(radius));
        ui.add(
            egui::Label::new(RichText::new(title).font(theme::bold(14.0)).color(theme::colours().mark))
                .truncate(),
        );
        widgets::note(
            ui,
            "Height counts too: the distance is √(x² + y² + z²), so an animal inside the circle may still be too high.",
        );
        let columns = rows::with_room_for_ids(COLUMNS, meadow);
        rows::headings(ui, &columns, None, Sense::hover());
        rows::list(ui, &columns, found.len(), viewer, |place| {
            let animal = meadow.animal(found[place]).ok()?;
            let at = animal.position();
            let numbers = [at.x, at.y, at.z, at.distance_from_origin()].map(rows::number);
            Some((animal, [animal.id().to_string()].into_iter().chain(numbers).collect()))
        });
    }
}
