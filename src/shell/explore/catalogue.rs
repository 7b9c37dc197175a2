//! All that the gallery has, in sections.

use super::card::{About, Card};
use crate::built_in::{BuiltIn, Source, Topic, UNITS, Unit};
use analysis::fitting::{Example, HARE_AND_LYNX};
use engine::World;
use engine::recipe::Recipe;
use engine::words::capitalised;
use foodweb::FoodWeb;
use lesson::Script;
use std::sync::Arc;
use tab::{Introduction, WorldTabs};
use ui::widgets::{self, icon};
use worlds::{AnyScene, Scenes};

/// One half of the gallery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Shelf {
    #[default]
    Lessons,
    Worlds,
}

impl Shelf {
    pub fn title(self) -> &'static str {
        match self {
            Self::Lessons => "Lessons",
            Self::Worlds => "Worlds",
        }
    }
}

/// What can be chosen in the gallery.
#[derive(Clone)]
pub enum Choice {
    World { scene: &'static AnyScene, recipe: Box<Recipe>, introduction: Option<Introduction> },
    Counts(Example),
    Print(Arc<Script>),
    WriteALesson,
    Mark,
}

/// Cards under one heading.
pub struct Section {
    pub shelf: Shelf,
    pub title: &'static str,
    pub icon: &'static str,
    /// The name of the scene that all its worlds are of.
    pub scene: Option<&'static str>,
    /// Its usual place.
    pub rank: usize,
    pub cards: Vec<Card>,
}

impl Section {
    /// It names its shelf too where both are on show.
    pub fn heading(&self, names_the_shelf: bool) -> String {
        let shelf = if names_the_shelf { format!("{}: ", self.shelf.title()) } else { String::new() };
        widgets::caption(self.icon, &(shelf + self.title))
    }
}

/// The units' lessons, and then their topics, each world's presets and the real counts.
pub fn sections(worlds: WorldTabs) -> Vec<Section> {
    let scenes = worlds.scenes;
    let section = |shelf, title, icon, scene, cards| Section { shelf, title, icon, scene, rank: 0, cards };
    let lessons = UNITS.iter().map(|unit| {
        let cards = unit.lessons.iter().filter_map(|own| lesson(scenes, unit, own));
        section(Shelf::Lessons, unit.title, unit.icon, None, cards.collect())
    });
    let topics = UNITS.iter().map(|unit| {
        let cards = unit.topics.iter().filter_map(|own| topic(scenes, unit, own));
        section(Shelf::Worlds, unit.title, unit.icon, Some(FoodWeb::NAME), cards.collect())
    });
    let presets = scenes.0.iter().map(|scene| {
        let label = worlds.label(scene.name);
        let card = |(name, about, _): (&'static str, &'static str, _)| {
            let about = About::new(label.name, capitalised(&name.replace('-', " ")), about, label.icon);
            Some(Card::new(about, world(scene, Source::Preset(name).recipe().ok()?, None), ""))
        };
        let cards = (scene.defaults)().presets().into_iter().filter_map(card);
        section(Shelf::Worlds, label.name, label.icon, Some(scene.name), cards.collect())
    });
    let counts =
        section(Shelf::Worlds, "Real counts", icon::CHART_SCATTER, None, vec![counts(HARE_AND_LYNX)]);
    let all = lessons.chain(topics).chain(presets).chain([counts]).filter(|own| !own.cards.is_empty());
    all.enumerate().map(|(rank, section)| Section { rank, ..section }).collect()
}

fn world(scene: &'static AnyScene, recipe: Recipe, introduction: Option<Introduction>) -> Choice {
    Choice::World { scene, recipe: Box::new(recipe), introduction }
}

fn lesson(scenes: Scenes, unit: &Unit, own: &BuiltIn) -> Option<Card> {
    let (recipe, script) = (Source::Scenario(own.text).recipe().ok()?, Script::parse(own.text).ok()?);
    let scene = scenes.chosen(None, &recipe).ok()??;
    // A lesson has the terms that it teaches in bold.
    let terms = script.pages.iter().flat_map(|page| page.text.split("**").skip(1).step_by(2));
    let keywords = Vec::from_iter(terms.chain([unit.title, own.topic])).join(" ");
    let about = About::new("Lesson", script.title.clone(), own.line, icon::STUDENT);
    let about = About { lesson: Some((own.topic, Arc::new(script))), ..about };
    Some(Card::new(about, world(scene, recipe, None), &keywords))
}

fn topic(scenes: Scenes, unit: &Unit, own: &Topic) -> Option<Card> {
    let about = About::new("Topic", own.title.to_owned(), own.introduction.line, unit.icon);
    let choice = world(scenes.find(FoodWeb::NAME).ok()?, own.world.recipe().ok()?, Some(own.introduction));
    Some(Card::new(about, choice, unit.title))
}

fn counts(example: Example) -> Card {
    let about = About::new("Counts", example.title.to_owned(), example.credit, icon::CHART_SCATTER);
    Card::new(about, Choice::Counts(example), "real")
}

/// The words of a text, as a search compares them.
pub fn words_of(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
