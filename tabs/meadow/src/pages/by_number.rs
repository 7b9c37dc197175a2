//! Operations by number: moving or sending an animal by its ID, and looking up a cell.

use super::fields::{OffsetFields, is_about};
use crate::viewer::Viewer;
use egui::Ui;
use engine::Refusal;
use engine::number::real;
use engine::words::{counted, listed};
use meadow::{AnimalId, CellId, Command, Meadow};
use ui::session::Session;
use ui::widgets;

const FIELD_WIDTH: f32 = 52.0;
/// A cell's description names this many of its animals.
const MOST_NAMED: usize = 6;

/// What has been typed, and each form's refusal.
#[derive(Default)]
pub struct ByNumber {
    id: String,
    by: OffsetFields,
    move_refusal: Option<Refusal>,
    point: [String; 2],
    cell: String,
    cell_refusal: Option<Refusal>,
    action_refusal: Option<Refusal>,
}

impl ByNumber {
    pub fn move_by_id(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, viewer: &mut Viewer) {
        ui.horizontal(|ui| self.mover(ui, session, viewer));
        self.move_refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
    }

    pub fn cells(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, viewer: &Viewer) {
        ui.horizontal(|ui| self.cell_fields(ui, session.world()));
        let cell = session.world().grid().parse_cell(&self.cell);
        match (&self.cell_refusal, cell) {
            (Some(refusal), _) => widgets::error(ui, refusal),
            (None, _) if self.cell.trim().is_empty() => {
                widgets::note(ui, "Type x and y to get the cell's ID, or type an ID.")
            }
            (None, Err(refusal)) => widgets::error(ui, refusal),
            (None, Ok(cell)) => self.cell_actions(ui, cell, session, viewer),
        }
    }

    fn mover(&mut self, ui: &mut Ui, session: &mut Session<Meadow>, viewer: &mut Viewer) {
        let hint = viewer.selected.map_or("ID".to_owned(), |id| id.to_string());
        let id = widgets::text_field(
            ui,
            "Move ID",
            &mut self.id,
            &hint,
            FIELD_WIDTH,
            is_about(self.move_refusal.as_ref(), "id"),
        );
        let entered =
            widgets::was_entered(&id.on_hover_text("The animal's ID; empty means the selected one"))
                | self.by.show(ui, "Move", FIELD_WIDTH, &mut self.move_refusal);
        if widgets::button(ui, "", "Move", "Move that animal by dx, dy and dz").clicked() || entered {
            let mut attempt = || {
                let id: AnimalId = viewer
                    .selected
                    .filter(|_| self.id.trim().is_empty())
                    .map_or_else(|| self.id.parse(), Ok)?;
                session.driver.apply_gliding(Command::Move { id, by: self.by.offset()? })?;
                viewer.select(Some(id));
                Ok(())
            };
            self.move_refusal = attempt().err();
        }
    }

    /// Typing a position fills in the cell's ID: GetCellID.
    fn cell_fields(&mut self, ui: &mut Ui, meadow: &Meadow) {
        let mut moved = false;
        for (key, text) in ["x", "y"].into_iter().zip(&mut self.point) {
            let field = widgets::text_field(
                ui,
                &format!("Cell at {key}"),
                text,
                key,
                FIELD_WIDTH,
                is_about(self.cell_refusal.as_ref(), key),
            );
            moved |= field.on_hover_text("GetCellID: a position to find the cell of").changed();
        }
        if moved && self.point.iter().all(|text| !text.trim().is_empty()) {
            let off_grid = || Refusal::new("That position is off the grid, so it has no cell.");
            let found = real("x", &self.point[0])
                .and_then(|x| meadow.grid().cell_at(x, real("y", &self.point[1])?).ok_or_else(off_grid));
            (self.cell, self.cell_refusal) =
                (found.as_ref().map(CellId::to_string).unwrap_or_default(), found.err());
        }
        widgets::muted(ui, "is in cell");
        if widgets::text_field(ui, "Cell ID", &mut self.cell, "ID", FIELD_WIDTH + 16.0, false)
            .on_hover_text("A cell's ID")
            .changed()
        {
            (self.point, self.cell_refusal, self.action_refusal) = Default::default();
        }
    }

    fn cell_actions(&mut self, ui: &mut Ui, cell: CellId, session: &mut Session<Meadow>, viewer: &Viewer) {
        let (meadow, corner) = (session.world(), session.world().grid().corner_of(cell));
        let names: Vec<&str> = meadow.stack(cell).take(MOST_NAMED).map(|animal| animal.name()).collect();
        let who = match meadow.stack(cell).len() {
            0 => "is empty".to_owned(),
            1..=MOST_NAMED => format!("holds, from low to high, {}", listed(&names, "and")),
            count => format!("holds {}, lowest {}", counted(count as u64, "animal"), listed(&names, "and")),
        };
        widgets::note(ui, format!("Cell {cell} starts at ({}, {}) and {who}.", corner.x, corner.y));
        let (is_hedge, walker) = (meadow.is_hedge(cell), viewer.animal(meadow).map(|animal| animal.id()));
        ui.horizontal(|ui| {
            let walk = widgets::when(ui, walker.is_some(), |ui| {
                widgets::button(ui, "", "Walk there", "Send the selected animal to this cell")
            });
            let hedge = widgets::button(
                ui,
                "",
                if is_hedge { "Clear hedge" } else { "Plant hedge" },
                "Animals never walk into a hedge",
            );
            let route = walker.filter(|_| walk.clicked()).map(|id| Command::Route { id, to: cell });
            if let Some(command) =
                route.or(hedge.clicked().then(|| Command::Hedge { cells: vec![cell], on: !is_hedge }))
            {
                self.action_refusal = session.apply(command).err();
            }
        });
        self.action_refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
    }
}
