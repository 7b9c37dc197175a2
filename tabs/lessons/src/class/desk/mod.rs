//! The marking desk: answers as cards, by question or by student, marked with the keys or the mouse.

mod by_question;
mod by_student;
mod card;

mod keys;
mod overview;
mod panels;
pub mod queries;

use lesson::Points;
use lesson::markbook::{CommentId, Markbook, Marks, Pile, Ruling, Section, Tally};
use lesson::marking::Pooled;
use std::sync::Arc;

/// So many changes can be undone.
const MOST_UNDOS: usize = 200;

/// What the Class tab shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum View {
    #[default]
    HandIns,
    ByQuestion,
    ByStudent,
    Overview,
}

/// Answers that are marked together.
#[derive(Clone)]
struct Card {
    question: usize,
    pile: Pile,
}

/// Which answer is in hand, by its row and its question.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cursor {
    row: usize,
    question: usize,
    /// There is none in hand, so that a digit too many changes nothing.
    is_done: bool,
}

/// What a field is open for.
#[derive(Clone, Copy, PartialEq)]
enum Field {
    Points,
    Comment,
    Rewording(CommentId),
}

/// A field, with the card that it was opened on.
struct Typing {
    field: Field,
    card: Card,
    text: String,
    is_new: bool,
}

/// What the teacher does, by a key or by a click.
#[derive(Clone, PartialEq)]
enum Act {
    /// The points of the card in hand. With none, it goes back to its automatic mark.
    Give(Option<Points>),
    GiveAll,
    Accept,
    /// Adds it, or takes it off.
    Comment(CommentId),
    Type(Field),
    /// Closes the field, with or without what is in it.
    EndTyping {
        keeps: bool,
    },
    /// By so many cards.
    Move(isize),
    /// By so many questions or students.
    Turn(isize),
    Take {
        row: usize,
        question: usize,
    },
    Open(usize),
    NextUnmarked,
    Undo,
}

/// A class that is being marked.
pub struct Desk {
    pub book: Markbook,
    pub pooled: Arc<Pooled>,
    pub view: View,
    /// The rows, as they are listed.
    pub order: Vec<usize>,
    /// How often the marks have changed.
    pub changes: u64,
    cursor: Cursor,
    cards: Arc<[Card]>,
    /// The row that is on show by student, as a chart.
    own_run: Option<(usize, Pooled)>,
    /// One for each question, once the overview has asked.
    tallies: Option<Vec<Tally>>,
    typing: Option<Typing>,
    /// Why the last act did nothing.
    refusal: Option<String>,
    hides_names: bool,
    /// The card in hand has yet to be brought into sight.
    has_moved: bool,
    undos: Vec<(Marks, Cursor)>,
    /// Keys that came in the same frame as one that opened or closed a field.
    held_keys: Vec<egui::Event>,
    worth: ui::widgets::Entry,
}

impl Desk {
    /// It goes on where the `old` one was.
    pub fn new(book: Markbook, old: Option<Self>) -> Self {
        let pooled = Arc::new(book.class.pooled());
        // A late file moves the rows, and the next digit must still go to the answer that was in hand.
        let in_hand = old.as_ref().filter(|old| old.takes_digits()).and_then(|old| {
            let file = &old.book.class.rows.get(old.cursor.row)?.hand_in.fingerprint;
            let row = book.class.rows.iter().position(|row| row.hand_in.fingerprint == *file)?;
            Some(Cursor { row, ..old.cursor }).filter(|cursor| cursor.question < book.questions().len())
        });
        let (view, hides_names, undos) =
            old.map(|old| (old.view, old.hides_names, old.undos)).unwrap_or_default();
        let first = Cursor { row: book.order().first().copied().unwrap_or(0), question: 0, is_done: true };
        let cursor = in_hand.unwrap_or(first);
        let mut desk = Self {
            undos: undos.into_iter().map(|(marks, _)| (marks, cursor)).collect(),
            book,
            pooled,
            view,
            order: Vec::new(),
            changes: 0,
            cursor,
            cards: Arc::default(),
            own_run: None,
            tallies: None,
            typing: None,
            refusal: None,
            hides_names,
            has_moved: false,
            held_keys: Vec::new(),
            worth: Default::default(),
        };
        desk.deal();
        desk
    }

    /// Whether digits give points, and so must not change the tab.
    pub fn takes_digits(&self) -> bool {
        matches!(self.view, View::ByQuestion | View::ByStudent)
    }

    pub fn is_typing(&self, ctx: &egui::Context) -> bool {
        self.typing.is_some() && ctx.memory(egui::Memory::focused).is_some()
    }

    pub fn show(&mut self, view: View) {
        self.finish_typing();
        let is_from_a_card = std::mem::replace(&mut self.view, view) == View::ByStudent;
        self.cursor.is_done = false;
        self.deal();
        if view == View::ByQuestion && !is_from_a_card {
            self.open(self.first_unmarked(0).map_or(self.cursor.question, |(_, question)| question));
        }
    }

    pub fn show_student(&mut self, row: usize) {
        self.show(View::ByStudent);
        self.open(row);
    }

    /// Takes what is in an open field.
    pub fn finish_typing(&mut self) {
        self.obey(Act::EndTyping { keeps: true });
    }

    /// Changes the marks, in a way that can be undone.
    pub fn change(&mut self, change: impl FnOnce(&mut Markbook)) {
        let before = self.book.marks().clone();
        change(&mut self.book);
        if *self.book.marks() != before {
            self.undos.drain(..self.undos.len().saturating_sub(MOST_UNDOS));
            self.undos.push((before, self.cursor));
            self.changes += 1;
            self.deal();
        }
    }

    pub fn rule(&mut self, row: usize, change: impl FnOnce(&mut Ruling)) {
        self.change(|book| book.rule(row, change));
    }

    /// Lays out the cards of the question or the student on show.
    fn deal(&mut self) {
        let (book, Cursor { row, question, .. }) = (&self.book, self.cursor);
        (self.tallies, self.order) = (None, book.order());
        self.cards = match self.view {
            View::ByQuestion if question < book.questions().len() => {
                book.piles(question).into_iter().map(|pile| Card { question, pile }).collect()
            }
            View::ByStudent if book.grades.get(row).is_some_and(|grade| grade.counts()) => {
                (0..book.questions().len())
                    .map(|question| Card { question, pile: book.pile_of(row, question) })
                    .collect()
            }
            _ => Arc::default(),
        };
    }

    /// Among the cards.
    fn place_in_hand(&self) -> Option<usize> {
        let Cursor { row, question, is_done } = self.cursor;
        self.cards
            .iter()
            .position(|card| !is_done && card.question == question && card.pile.rows.contains(&row))
    }

    fn place_in_order(&self, row: usize) -> usize {
        self.order.iter().position(|&own| own == row).unwrap_or(0)
    }

    fn in_hand(&self) -> Option<Card> {
        self.place_in_hand().map(|place| self.cards[place].clone())
    }

    fn take(&mut self, card: Option<&Card>) {
        self.has_moved = true;
        self.cursor = match card {
            Some(card) => Cursor { row: card.pile.rows[0], question: card.question, is_done: false },
            None => Cursor { is_done: true, ..self.cursor },
        };
    }

    /// Shows the question or the student at this place, from the first card that waits.
    fn open(&mut self, place: usize) {
        *if self.view == View::ByStudent { &mut self.cursor.row } else { &mut self.cursor.question } = place;
        self.worth.clear();
        self.deal();
        let cards = Arc::clone(&self.cards);
        self.take(cards.iter().find(|card| card.waits()).or(cards.first()));
    }

    /// The row and the question of an answer that waits, looking from a question or a student on, and round again.
    fn first_unmarked(&self, from: usize) -> Option<(usize, usize)> {
        let grades = self.book.grades.iter().enumerate().filter(|(_, grade)| grade.counts());
        let waiting = grades.flat_map(|(row, grade)| {
            grade
                .answers
                .iter()
                .enumerate()
                .filter(|(_, own)| own.points.is_none())
                .map(move |(place, _)| (row, place))
        });
        waiting.min_by_key(|&(row, question)| {
            if self.view == View::ByStudent { row } else { question }.wrapping_sub(from)
        })
    }

    fn obey(&mut self, act: Act) {
        if !matches!(act, Act::EndTyping { .. }) {
            self.refusal = None;
            self.finish_typing();
        }
        let (cards, is_by_student) = (Arc::clone(&self.cards), self.view == View::ByStudent);
        let on_show = if is_by_student { self.cursor.row } else { self.cursor.question };
        match act {
            Act::EndTyping { keeps } => {
                self.typing.take().filter(|_| keeps).into_iter().for_each(|own| self.enter(own))
            }
            Act::Move(by) => {
                let place = self.place_in_hand().unwrap_or(cards.len()).saturating_add_signed(by);
                self.take(cards.get(place).or(cards.last()));
            }
            Act::Turn(by) if is_by_student => {
                let row = self.order.get(self.place_in_order(on_show).saturating_add_signed(by));
                self.open(row.copied().unwrap_or(on_show));
            }
            Act::Turn(by) => self
                .open(on_show.saturating_add_signed(by).min(self.book.questions().len().saturating_sub(1))),
            Act::Take { row, question } => self.cursor = Cursor { row, question, is_done: false },
            Act::Open(place) => self.open(place),
            Act::NextUnmarked => match self.first_unmarked(on_show) {
                Some((row, question)) => self.open(if is_by_student { row } else { question }),
                None => self.refusal = Some("Every answer is marked.".to_owned()),
            },
            Act::Undo => {
                let Some((marks, cursor)) = self.undos.pop() else { return };
                self.book.amend(|own| *own = marks);
                (self.cursor, self.has_moved, self.changes) = (cursor, true, self.changes + 1);
                self.deal();
            }
            act => self.in_hand().into_iter().for_each(|card| self.mark(card, act.clone())),
        }
    }

    fn mark(&mut self, card: Card, act: Act) {
        let (question, Pile { rows, graded, section, .. }) = (card.question, &card.pile);
        match act {
            Act::Give(Some(points)) => self.give(&card, points),
            Act::GiveAll => self.give(&card, self.worth_of(question)),
            Act::Give(None) => self.change(|book| book.give(rows, question, None)),
            Act::Accept if graded.is_accepted => self.change(|book| book.accept(rows[0], question, false)),
            Act::Accept if matches!(section, Section::NeedsLook | Section::Wrong) => {
                self.and_move_on(&card, |book| book.accept(rows[0], question, true));
            }
            Act::Comment(id) => {
                self.change(|book| {
                    book.attach(rows, question, Some(id).filter(|&id| graded.comment != Some(id)))
                });
            }
            Act::Type(field) => {
                let text = match field {
                    Field::Points => String::new(),
                    Field::Comment => {
                        graded.comment.map_or("", |id| self.book.marks().comment(id)).to_owned()
                    }
                    Field::Rewording(id) => self.book.marks().comment(id).to_owned(),
                };
                self.typing = Some(Typing { field, card, text, is_new: true });
            }
            _ => {}
        }
    }

    fn enter(&mut self, Typing { field, card, text, .. }: Typing) {
        match field {
            Field::Points if text.trim().is_empty() => {}
            Field::Points => match text.parse() {
                Ok(points) => self.give(&card, points),
                Err(refusal) => self.refusal = Some(engine::words::capitalised(&refusal.sentence)),
            },
            Field::Comment => self.change(|book| {
                let id = book.questions()[card.question].id.clone();
                let comment = book.amend(|marks| marks.comment_saying(&id, &text));
                book.attach(&card.pile.rows, card.question, comment);
            }),
            Field::Rewording(id) => self.change(|book| book.amend(|marks| marks.reword(id, &text))),
        }
    }

    fn give(&mut self, card: &Card, points: Points) {
        match self.worth_of(card.question) {
            worth if points > worth => {
                self.refusal = Some(format!("This question is out of {worth}, so it cannot get {points}."))
            }
            _ => self.and_move_on(card, |book| book.give(&card.pile.rows, card.question, Some(points))),
        }
    }

    /// From a card that waited to the next that waits, and from any other to the next.
    fn and_move_on(&mut self, card: &Card, change: impl FnOnce(&mut Markbook)) {
        let cards = Arc::clone(&self.cards);
        let place =
            cards.iter().position(|own| own.question == card.question && own.pile.rows == card.pile.rows);
        let (before, after) =
            place.map_or((&cards[..0], &cards[..0]), |place| (&cards[..place], &cards[place + 1..]));
        self.change(change);
        self.take(if card.waits() {
            after.iter().chain(before).find(|own| own.waits())
        } else {
            after.first()
        });
    }

    fn worth_of(&self, question: usize) -> Points {
        self.book.worth(self.book.questions()[question])
    }
}

impl Card {
    fn waits(&self) -> bool {
        self.pile.graded.points.is_none()
    }
}
