//! The table of all animals, to sort, search and shuffle.

use super::rows::{self, Column};
use crate::viewer::{MeadowPage, Viewer};
use egui::{Sense, Ui};
use engine::{Generator, Seed};
use meadow::{Animal, AnimalId, Meadow, shuffled};
use std::cmp::Ordering;
use std::sync::Arc;
use ui::host::{Derived, Host};
use ui::session::Session;
use ui::widgets::{self, icon};

const COLUMNS: [Column; 6] =
    [("Name", 0.0), ("ID", 38.0), ("x", 38.0), ("y", 38.0), ("z", 32.0), ("Cell", 44.0)];
/// The picture's column comes before these, and sorts by kind.
const BY_ID: usize = 2;

/// How the rows are ordered.
#[derive(Clone, PartialEq)]
enum Order {
    Sorted {
        column: usize,
        descending: bool,
    },
    /// The viewer's own shuffle, by its seed.
    Shuffled(Seed),
}

/// The search, the order, and the rows that they gave.
pub struct AnimalList {
    search: String,
    order: Order,
    /// The meadow as it was when it was shuffled. Those born since come last.
    shuffled_from: Option<Arc<Meadow>>,
    rows: Derived<(u64, String, Order), Vec<AnimalId>>,
}

impl Default for AnimalList {
    fn default() -> Self {
        let order = Order::Sorted { column: BY_ID, descending: false };
        Self { search: String::new(), order, shuffled_from: None, rows: Derived::default() }
    }
}

impl AnimalList {
    pub fn shuffle(&mut self, host: &dyn Host) {
        (self.order, self.shuffled_from) = (Order::Shuffled(host.draw_seed()), None);
    }

    pub fn ui(&mut self, ui: &mut Ui, session: &Session<Meadow>, viewer: &mut Viewer) {
        let (meadow, columns) = (session.world(), rows::with_room_for_ids(COLUMNS, session.world()));
        ui.horizontal(|ui| widgets::from_right(ui, |ui| self.top_row(ui, viewer, &*session.host)));
        self.headings(ui, &columns);
        let key = (session.driver.revision(), self.search.trim().to_lowercase(), self.order.clone());
        self.rows.keep_up(ui, &*session.host, key.clone(), || {
            let now = session.run().snapshot();
            let from = matches!(key.2, Order::Shuffled(_))
                .then(|| self.shuffled_from.get_or_insert(now.clone()).clone());
            move || arrange(&now, from.as_deref().unwrap_or(&now), &key.1, &key.2)
        });
        let Some(ids) = self.rows.latest() else {
            ui.spinner();
            return;
        };
        if ids.is_empty() {
            widgets::note(
                ui,
                if meadow.animals().is_empty() {
                    "The meadow is empty."
                } else {
                    "No name, kind or ID matches."
                },
            );
        }
        rows::list(ui, &columns, ids.len(), viewer, |place| {
            let animal = meadow.animal(ids[place]).ok()?;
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
    fn top_row(&mut self, ui: &mut Ui, viewer: &mut Viewer, host: &dyn Host) {
        if widgets::button(ui, icon::PLUS, "Add", "Create a cat or a snake, with any name and body").clicked()
        {
            viewer.drawer.page = MeadowPage::Add;
        }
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
            self.shuffle(host);
        }
        let search =
            widgets::text_field(ui, "Search", &mut self.search, "Search", ui.available_width(), false);
        search.on_hover_text("Part of a name, a kind or an ID");
    }

    fn headings(&mut self, ui: &mut Ui, columns: &[Column]) {
        let sorted = if let Order::Sorted { column, descending } = self.order {
            Some((column, descending))
        } else {
            None
        };
        let marked = sorted
            .map(|(column, descending)| (column, if descending { icon::CARET_DOWN } else { icon::CARET_UP }));
        let titles = ["kind"].into_iter().chain(COLUMNS.map(|(title, _)| title));
        for (column, (heading, title)) in
            rows::headings(ui, columns, marked, Sense::click()).into_iter().zip(titles).enumerate()
        {
            let name = format!("Sort by {title}");
            if widgets::named(heading, &name, &name).clicked() {
                self.order = Order::Sorted { column, descending: sorted == Some((column, false)) };
            }
        }
    }
}

/// The animals that match what is `wanted`, in order. A shuffle is of those in `shuffled_from`.
fn arrange(meadow: &Meadow, shuffled_from: &Meadow, wanted: &str, order: &Order) -> Vec<AnimalId> {
    let matches = |animal: &&Animal| {
        wanted.is_empty()
            || animal.name().to_lowercase().contains(wanted)
            || animal.species().word() == wanted
            || wanted.parse() == Ok(animal.id())
    };
    let animals: Vec<&Animal> = match *order {
        Order::Shuffled(seed) => {
            let drawn = shuffled(shuffled_from.animals(), &mut Generator::new(seed));
            let since = meadow.animals().iter().filter(|animal| !shuffled_from.has(animal.id()));
            drawn
                .into_iter()
                .filter_map(|old| meadow.animal(old.id()).ok())
                .chain(since)
                .filter(matches)
                .collect()
        }
        Order::Sorted { column, descending } => {
            let mut animals: Vec<&Animal> = meadow.animals().iter().filter(matches).collect();
            animals.sort_by(|a, b| {
                if descending { compare(meadow, column, b, a) } else { compare(meadow, column, a, b) }
            });
            animals
        }
    };
    animals.into_iter().map(Animal::id).collect()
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
