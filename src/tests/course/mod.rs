//! The course: its parts fit together, and each topic's world shows its point.

mod topics;
mod trace;

pub use trace::Trace;

use crate::built_in::{self, Source, UNITS};
use lesson::Script;
use std::collections::BTreeSet;

#[test]
fn it_has_36_topics_and_24_lessons_and_no_title_twice() {
    let topics: BTreeSet<_> = UNITS.iter().flat_map(|unit| unit.topics).map(|own| own.title).collect();
    let lessons: BTreeSet<_> =
        built_in::lessons().map(|own| Script::parse(own.text).unwrap().title).collect();
    assert_eq!((topics.len(), lessons.len()), (36, 24));
    for unit in UNITS.iter().filter(|unit| !unit.topics.is_empty()) {
        for lesson in unit.lessons {
            assert!(unit.topics.iter().any(|topic| topic.title == lesson.topic), "{}", lesson.topic);
        }
    }
}

/// The food web's own tests hold a preset to its point, at that speed.
#[test]
fn a_topic_that_is_a_preset_opens_at_the_presets_speed() {
    for topic in UNITS.iter().flat_map(|unit| unit.topics) {
        if let Source::Preset(name) = topic.world {
            assert_eq!(topic.introduction.speed, foodweb::opening_speed(name), "{name}");
        }
    }
}

#[test]
fn nothing_in_it_opens_with_a_warning() {
    let topics = UNITS.iter().flat_map(|unit| unit.topics).map(|own| (own.title, own.world));
    for (title, source) in
        topics.chain(built_in::lessons().map(|own| (own.topic, Source::Scenario(own.text))))
    {
        let recipe = source.recipe().unwrap();
        let scene =
            worlds::ALL.chosen(None, &recipe).unwrap().unwrap_or(worlds::ALL.find("foodweb").unwrap());
        let launch = worlds::Launch::of_recipe(scene, &recipe, engine::Seed(1)).unwrap();
        assert_eq!(launch.warnings, Default::default(), "{title}");
    }
}

#[test]
fn every_explanation_has_a_guide() {
    for script in built_in::lessons().map(|own| Script::parse(own.text).unwrap()) {
        let is_in_words =
            |own: &&lesson::Question| own.key.is_none() && own.choices.is_empty() && !own.is_numeric;
        assert!(script.questions().any(|own| is_in_words(&own)), "{}", script.title);
        for question in script.questions().filter(is_in_words) {
            assert!(!question.guide.is_empty(), "{}: {}", script.title, question.id);
        }
    }
}

#[test]
fn the_teachers_page_names_every_lesson_and_topic() {
    let page = include_str!("../../../docs/course.md");
    let lessons = built_in::lessons().map(|own| Script::parse(own.text).unwrap().title);
    for title in lessons.chain(UNITS.iter().flat_map(|unit| unit.topics).map(|own| own.title.to_owned())) {
        assert!(page.contains(&title), "{title}");
    }
}
