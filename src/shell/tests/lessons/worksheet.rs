//! A lesson on paper.

use super::{GRASS, lesson};
use crate::shell::testing::TestWindow;
use lesson::{Button, Illustration, Key, Script};

#[test]
fn a_worksheet_has_every_question_and_is_the_same_whatever_the_answers_and_guides() {
    for script in crate::built_in::lessons().map(|own| Script::parse(own.text).unwrap()) {
        let (html, mut changed) = (script.worksheet(), script.clone());
        assert_eq!(html.matches("class=\"question\"").count(), script.questions().count());
        for question in changed.pages.iter_mut().flat_map(|page| &mut page.questions) {
            assert!(
                html.contains(&chart::escape(question.ask.rsplit("**").next().unwrap())),
                "{}",
                question.id
            );
            question.guide = "Another guide".to_owned();
            question.key = question.key.take().map(|_| match question.choices.last() {
                Some(choice) => Key::Text(choice.clone()),
                None => Key::Text("12345".to_owned()),
            });
        }
        assert_eq!(changed.worksheet(), html, "{}", script.title);
    }
}

#[test]
fn no_text_of_a_lesson_becomes_markup() {
    let (mut script, text) = (lesson(GRASS).script, "\"><script src=//x>&</title>");
    script.title = text.to_owned();
    let page = script.pages.iter_mut().find(|page| !page.questions.is_empty()).unwrap();
    page.text = format!("**{text}\n{text}**\n\n**");
    page.buttons = vec![Button { label: text.to_owned(), command: String::new() }];
    page.picture = Some(Illustration { data: text.into(), description: text.to_owned() });
    (page.questions[0].ask, page.questions[0].choices) = (text.to_owned(), vec![text.to_owned()]);
    let (html, escaped) = (script.worksheet(), "&quot;&gt;&lt;script src=//x&gt;&amp;&lt;/title&gt;");
    assert!(!html.contains("<script") && html.contains(&format!("<b>{escaped}<br>{escaped}</b>")));
    assert_eq!(html.matches(escaped).count(), 9);
}

#[test]
fn print_is_on_a_lessons_card_in_its_menu_and_under_hand_out() {
    let (mut window, title) = (TestWindow::open("cup", &[]), "Lost by luck");
    window.click("Explore");
    window.pick(&format!("Print {title}"), "card.html");
    window.click(&format!("Lesson: {title}"));
    window.click("Lesson menu");
    window.pick("Print", "menu.html");
    window.click("Edit or hand out");
    window.click("Hand out");
    window.pick("Print", "editor.html");
    for name in ["card.html", "menu.html", "editor.html"] {
        let html = std::io::read_to_string(window.host.file(name).open().unwrap()).unwrap();
        assert_eq!(html, super::playing::built_in(title).script.worksheet(), "{name}");
    }
}
