//! The table of all animals, to sort, search and shuffle.

use super::rows::{self, Column};
use crate::worlds::meadow::tab::viewer::Viewer;
use egui::{Sense, Ui};
use engine::Generator;
use meadow::{Animal, AnimalId, Meadow, shuffled};
use std::cmp::Ordering;
use ui::host::{Host, Moment};
use ui::session::Session;
use ui::widgets::{self, icon};

const COLUMNS: [Column; 6] =
    [("Name", 0.0), ("ID", 38.0), ("x", 38.0), ("y", 38.0), ("z", 32.0), ("Cell", 44.0)];
/// The picture's column comes before these, and sorts by kind.
const BY_ID: usize = 2;
/// A running world's rows are sorted again only after so many times what the last sort took.
const REST_RATIO: u32 = 20;

enum Order {
    Sorted {
        column: usize,
        descending: bool,
    },
    /// The viewer's own shuffle. Those born since come after it.
    Shuffled(Vec<AnimalId>),
}

/// The search, the order, and the rows that they gave.
pub struct Roll {
    search: String,
    order: Order,
    rows: Vec<AnimalId>,
    /// The revision that `rows` are of, and when they may next be made.
    made: Option<(u64, Moment)>,
}

impl Default for Roll {
    fn default() -> Self {
        Self {
            search: String::new(),
            order: Order::Sorted { column: BY_ID, descending: false },
            rows: Vec::new(),
            made: None,
        }
    }
}

impl Roll {
    pub fn ui(&mut self, ui: &mut Ui, session: &Session<Meadow>, viewer: &mut Viewer) {
        let (meadow, revision) = (session.world(), session.driver.revision());
        ui.horizontal(|ui| widgets::from_right(ui, |ui| self.search_and_shuffle(ui, meadow, &*session.host)));
        self.headings(ui);
        if self.made.is_none_or(|(of, next)| {
            of != revision && (!session.driver.is_running() || next <= session.host.now())
        }) {
            let began = session.host.now();
            self.rows = self.arrange(meadow);
            self.made = Some((revision, began + (session.host.now() - began) * REST_RATIO));
        }
        if self.rows.is_empty() {
            widgets::note(
                ui,
                if meadow.animals().is_empty() {
                    "The meadow is empty."
                } else {
                    "No name, kind or ID matches."
                },
            );
        }
        rows::list(ui, &COLUMNS, self.rows.len(), viewer, |place| {
            let animal = meadow.animal(self.rows[place]).ok()?;
            let (at, cell) = (
                animal.position(),
                meadow.cell_of(animal).map_or("none".to_owned(), |cell| cell.to_string()),
            );
            Some((
                animal,
                [animal.id().to_string()]
                    .into_iter()
                    .chain([at.x, at.y, at.z].map(rows::number))
                    .chain([cell])
                    .collect(),
            ))
        });
    }

    /// From right to left.
    fn search_and_shuffle(&mut self, ui: &mut Ui, meadow: &Meadow, host: &dyn Host) {
        let is_shuffled = matches!(self.order, Order::Shuffled(_));
        if widgets::toggle(
            ui,
            is_shuffled,
            icon::SHUFFLE,
            "Shuffle",
            "List the animals in random order. The world is untouched.",
        )
        .clicked()
        {
            let drawn = shuffled(meadow.animals(), &mut Generator::new(host.draw_seed()));
            (self.order, self.made) = (Order::Shuffled(drawn.into_iter().map(Animal::id).collect()), None);
        }
        let search =
            widgets::text_field(ui, "Search", &mut self.search, "Search", ui.available_width(), false);
        self.made.take_if(|_| search.on_hover_text("Part of a name, a kind or an ID").changed());
    }

    fn headings(&mut self, ui: &mut Ui) {
        let sorted = if let Order::Sorted { column, descending } = self.order {
            Some((column, descending))
        } else {
            None
        };
        let marked = sorted
            .map(|(column, descending)| (column, if descending { icon::CARET_DOWN } else { icon::CARET_UP }));
        let titles = ["kind"].into_iter().chain(COLUMNS.map(|(title, _)| title));
        for (column, (heading, title)) in
            rows::headings(ui, &COLUMNS, marked, Sense::click()).into_iter().zip(titles).enumerate()
        {
            let name = format!("Sort by {title}");
            if widgets::named(heading, &name, &name).clicked() {
                (self.order, self.made) =
                    (Order::Sorted { column, descending: sorted == Some((column, false)) }, None);
            }
        }
    }

    fn arrange(&self, meadow: &Meadow) -> Vec<AnimalId> {
        let wanted = self.search.trim().to_lowercase();
        let matches = |animal: &&Animal| {
            wanted.is_empty()
                || animal.name().to_lowercase().contains(&wanted)
                || animal.species().word() == wanted
                || wanted.parse() == Ok(animal.id())
        };
        let animals: Vec<&Animal> = match &self.order {
            Order::Shuffled(ids) => {
                let mut known = ids.clone();
                known.sort_unstable();
                let since =
                    meadow.animals().iter().filter(|animal| known.binary_search(&animal.id()).is_err());
                ids.iter().filter_map(|&id| meadow.animal(id).ok()).chain(since).filter(matches).collect()
            }
            &Order::Sorted { column, descending } => {
                let mut animals: Vec<&Animal> = meadow.animals().iter().filter(matches).collect();
                animals.sort_by(|a, b| {
                    if descending { compare(meadow, column, b, a) } else { compare(meadow, column, a, b) }
                });
                animals
            }
        };
        animals.into_iter().map(Animal::id).collect()
    }
}

fn compare(meadow: &Meadow, column: usize, a: &Animal, b: &Animal) -> Ordering {
    let (here, there) = (a.position(), b.position());
    match column {
        0 => b.species().cmp(&a.species()),
        1 => a.name().chars().flat_map(char::to_lowercase).cmp(b.name().chars().flat_map(char::to_lowercase)),
        BY_ID => a.id().cmp(&b.id()),
        3 => here.x.total_cmp(&there.x),
        4 => here.y.total_cmp(&there.y),
        5 => here.z.total_cmp(&there.z),
        _ => meadow.cell_of(a).cmp(&meadow.cell_of(b)),
    }
}
