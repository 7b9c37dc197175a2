//! The pages that chance alone seldom finds, the way to each, and a count of the events that each has had.

use super::Monkey;
use crate::shell::testing::TestWindow;
use egui::{Event, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use std::collections::BTreeMap;
use std::fmt;
use ui::theme::{self, Room};

/// A size of window for each layout.
pub const ROOMS: [(Room, Vec2); 3] = [
    (Room::Wide, vec2(1280.0, 800.0)),
    (Room::Tablet, vec2(768.0, 1024.0)),
    (Room::Phone, vec2(390.0, 700.0)),
];

/// A page that takes several right clicks in a row to reach.
pub struct Page {
    pub name: &'static str,
    /// Words that are on the screen only while it is. Any one will do.
    signs: &'static [&'static str],
    /// A window that has what it needs.
    prepare: fn() -> TestWindow,
    /// The key of its tab, the controls that lead from there to it, and what is then typed.
    way: (char, &'static [&'static str], &'static str),
}

pub const PAGES: [Page; 7] = [
    Page {
        name: "Rules",
        signs: &["Remove the rule", "Add a rule for"],
        prepare: || web(&["Add a rule", "A disease", "Add a rule", "A winter", "Add a rule", "A lake"]),
        way: ('5', &["Rules"], ""),
    },
    Page {
        name: "Genes",
        signs: &["Remove the gene"],
        prepare: || web(&["Edit sheep", "Add a gene", "Add the gene"]),
        way: ('5', &["Genes"], ""),
    },
    Page {
        name: "Field",
        signs: &["Transect"],
        prepare: || web(&["Field", "Throw 10", "Net", "Catch from all over"]),
        way: ('5', &["Field"], ""),
    },
    Page {
        name: "Balance",
        signs: &["Balancing…", "Close the report"],
        prepare: || web(&[]),
        way: ('5', &["World", "Balance"], ""),
    },
    Page {
        name: "Match",
        signs: &["Free a setting", "Matching…"],
        prepare: web_under_counts,
        way: ('5', &["Cycles"], ""),
    },
    Page {
        name: "The marking desk",
        signs: &["Previous question", "Previous student"],
        prepare: class,
        way: ('7', &["By question"], ""),
    },
    Page {
        name: "Explore's search",
        signs: &["Lessons: ", "Worlds: ", "Try fewer words"],
        prepare: || web(&[]),
        way: ('5', &["Explore"], "gene"),
    },
];

fn web(clicks: &[&str]) -> TestWindow {
    let mut window =
        TestWindow::open("foodweb", &["width=16", "height=16", "sheep.count=30", "wolves.count=4"]);
    clicks.iter().for_each(|name| window.click(name));
    window
}

fn web_under_counts() -> TestWindow {
    let mut window = web(&[]);
    let rows: String = (0..=10).map(|row| format!("{},{}\n", row * 3, 30 + row)).collect();
    window.host.file("counts.csv").write(format!("step,sheep\n{rows}").as_bytes()).unwrap();
    window.pick("Open", "counts.csv");
    let overlay = ["Use these", "Lay over a world", "Over the Food web", "Lay over my world"];
    let freeing = ["Cycles", "Free a setting", "Sheep: birth chance"];
    overlay.into_iter().chain(freeing).for_each(|name| window.click(name));
    window
}

fn class() -> TestWindow {
    let mut window = TestWindow::open("cup", &[]);
    let sample = |name| {
        let path = format!("{}/tests/samples/class/{name}", env!("CARGO_MANIFEST_DIR"));
        tables::MemoryFile::alone(name, std::fs::read(path).unwrap())
    };
    window
        .harness
        .state_mut()
        .open_files(["submissions.zip", "lesson.toml", "gradebook.csv"].map(sample).into());
    window.settle();
    window
}

/// All the words on the screen, a control or a text to a line.
fn words_on(window: &TestWindow) -> String {
    let nodes = window.harness.root().children_recursive().map(|node| node.accesskit_node());
    nodes
        .filter_map(|node| node.data().label().or(node.data().value()).map(str::to_owned))
        .collect::<Vec<_>>()
        .join("\n")
}

impl Page {
    pub fn is_on_show(&self, window: &TestWindow) -> bool {
        self.is_among(&words_on(window))
    }

    fn is_among(&self, words: &str) -> bool {
        self.signs.iter().any(|sign| words.contains(sign))
    }
}

impl Monkey {
    /// Takes a new window that has what the page needs, and turns to the page.
    pub(super) fn begin_on(&mut self, page: &Page, (room, size): (Room, Vec2)) {
        (self.window, self.witness) = ((page.prepare)(), Default::default());
        assert!(
            self.find_the_way(page, size) && theme::room() == room,
            "no way to {} in {room:?}",
            page.name
        );
    }

    /// Turns to the page with all that has been done so far, and tells whether it could.
    pub(super) fn find_the_way(&mut self, page: &Page, size: Vec2) -> bool {
        let (key, controls, text) = page.way;
        self.turn_to(key);
        for name in controls {
            self.draw();
            let mut named = self.window.harness.query_all_by_label(name);
            let control = named.find(|node| node.accesskit_node().role() == egui::accesskit::Role::Button);
            control.inspect(|control| control.click_accesskit());
            drop(named);
            (0..2).for_each(|_| self.draw());
        }
        if !text.is_empty() {
            self.send(Event::Text(text.to_owned()));
        }
        self.window.harness.set_size(size);
        (0..3).for_each(|_| self.draw());
        page.is_on_show(&self.window)
    }
}

/// How many events each page has had in each of the [`ROOMS`].
#[derive(Default)]
pub struct Visits(BTreeMap<&'static str, [u64; ROOMS.len()]>);

impl Visits {
    /// Call it before each event.
    pub fn count(&mut self, window: &TestWindow) {
        let room = ROOMS.iter().position(|(room, _)| *room == theme::room()).unwrap();
        let words = words_on(window);
        let pages = PAGES.iter().filter(|page| page.is_among(&words)).map(|page| page.name);
        pages.chain(["Any page"]).for_each(|name| self.0.entry(name).or_default()[room] += 1);
    }
}

impl fmt::Display for Visits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:18}{:>8}{:>8}{:>8}", "Events on", "wide", "tablet", "phone")?;
        PAGES.iter().map(|page| page.name).chain(["Any page"]).try_for_each(|name| {
            let [wide, tablet, phone] = self.0.get(name).copied().unwrap_or_default();
            write!(f, "\n{name:18}{wide:8}{tablet:8}{phone:8}")
        })
    }
}
