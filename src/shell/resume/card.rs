//! What a piece of kept work looks like and whose it is, found out from its bytes, one at a time.

use crate::shell::keeping::Role;
use crate::shell::kept::{Contents, Kind};
use egui::{TextureHandle, TextureOptions};
use engine::Notes;
use engine::run::Memory;
use engine::words::{capitalised, counted, grouped, printable};
use lesson::Script;
use picture::Picture;
use std::collections::BTreeMap;
use tables::FileError;
use ui::host::{Host, Job};
use ui::keeper::{Entry, Holder, Importance, Name};
use worlds::{AnyRun, Scenes};

/// Sharp at twice the size of a row's picture.
const PICTURE_SIDE: u32 = 192;

/// Kept work in brief, with none of its answers. Its picture is made in the background, and then becomes a texture.
pub struct Card<Image = TextureHandle> {
    pub role: Role,
    /// A student's name, or what stands in for the name of its tab.
    pub heading: Option<String>,
    /// What it is, and how far it has come.
    pub lines: [String; 2],
    pub picture: Option<Image>,
}

type Findings = Result<Card<Picture>, FileError>;

/// The cards so far, or why there is none.
#[derive(Default)]
pub struct Cards {
    known: BTreeMap<Name, Result<Card, String>>,
    under_way: Option<(Name, Job<Findings>)>,
}

impl Cards {
    pub fn of(&self, entry: &Entry) -> Option<&Result<Card, String>> {
        self.known.get(&entry.name)
    }

    /// Whose it is, as far as is known yet.
    pub fn role_of(&self, entry: &Entry) -> Role {
        match (entry.name.holder, self.of(entry)) {
            (Holder::Student(_), _) => Role::Student,
            (Holder::Teacher, _) => Role::Teacher,
            (Holder::Anyone, Some(Ok(card))) => card.role,
            (Holder::Anyone, _) => Role::Anyone,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.under_way.is_some()
    }

    /// Starts on this entry's card, unless it is known or another is under way.
    pub fn want(&mut self, host: &dyn Host, scenes: Scenes, entry: &Entry, kind: Kind) {
        if self.under_way.is_none() && self.of(entry).is_none() {
            let (name, entry) = (entry.name.clone(), entry.clone());
            let describe =
                move || Ok(describe(kind.read(scenes, &entry, Memory::SERIES_ONLY)?, entry.name.importance));
            self.under_way = Some((name, Job::once(host, describe)));
        }
    }

    pub fn collect(&mut self, ctx: &egui::Context) {
        let Some((name, job)) = &self.under_way else { return };
        let Some(outcome) = job.take_outcome() else { return };
        let texture =
            |picture| ctx.load_texture("kept work", ui::cells::image(&picture), TextureOptions::LINEAR);
        let card = outcome.and_then(|card| card.map_err(|error| error.sentence)).map(|card| Card {
            role: card.role,
            heading: card.heading.as_deref().map(printable),
            lines: card.lines.map(|line| printable(&line)),
            picture: card.picture.map(texture),
        });
        self.known.insert(name.clone(), card);
        self.under_way = None;
        ctx.request_repaint();
    }
}

fn describe(contents: Contents, importance: Importance) -> Card<Picture> {
    let plain = |lines, picture| Card { role: Role::Anyone, heading: None, lines, picture };
    match contents {
        Contents::World(launch) => match Role::of(launch.run.notes()) {
            Role::Anyone => {
                plain(world_lines(&*launch.run, importance), Some(launch.run.portrait(PICTURE_SIDE)))
            }
            role => lesson_card(launch.run.notes(), role),
        },
        Contents::Sweep(results, _) => {
            let picture =
                picture::svg::render(&results.chart(lab::Measure::SURVIVAL).thumbnail(), PICTURE_SIDE);
            plain([lab_tab::outline(&results), results.describe()], Some(picture))
        }
        Contents::Form(form) => plain([form.outline(), "A form that has not been run".to_owned()], None),
        Contents::Counts(title, _) => plain([title, String::new()], None),
        Contents::Class(class) => {
            let files = counted(class.hand_ins(), "hand-in");
            Card { role: Role::Teacher, ..plain([class.title, files], None) }
        }
    }
}

fn world_lines(run: &dyn AnyRun, importance: Importance) -> [String; 2] {
    let changes = match &run.changes()[..] {
        [] if importance == Importance::SetUp => format!("Set up with {}", run.own_settings()),
        [] => "No changes".to_owned(),
        [only] => capitalised(only),
        [first, last] => format!("{}; {last}", capitalised(first)),
        all @ [.., last] => format!("{} changes, the last: {last}", grouped(all.len() as u64)),
    };
    [changes, format!("Step {}, seed {}", grouped(run.step().0), run.seed())]
}

fn lesson_card(notes: &Notes, role: Role) -> Card<Picture> {
    let card = |heading: &str, title: Option<&str>, progress| {
        let title = title.filter(|title| !title.trim().is_empty()).unwrap_or("A lesson with no title");
        Card { role, heading: Some(heading.to_owned()), lines: [title.to_owned(), progress], picture: None }
    };
    let Some(work) = notes.coursework.as_ref().filter(|_| notes.draft.is_none()) else {
        let draft: serde_json::Value =
            notes.draft.as_deref().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        let pages = draft["pages"].as_array().map_or(0, Vec::len);
        return card("Draft of a lesson", draft["title"].as_str(), counted(pages as u64, "page"));
    };
    let answers = work.answers.values().filter(|answer| !answer.text.trim().is_empty()).count();
    let progress = format!("Page {}, {}", work.page.saturating_add(1), counted(answers as u64, "answer"));
    let title = Script::parse(&work.lesson).ok().map(|script| script.title);
    card(work.student.as_deref().unwrap_or("Lesson"), title.as_deref(), progress)
}
