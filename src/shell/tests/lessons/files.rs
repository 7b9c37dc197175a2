//! A lesson's file.

use super::{GRASS, lesson};
use ui::host::testing::TestHost;
use worlds::ALL;

#[test]
fn a_fault_names_its_page_and_its_cause() {
    for (right, wrong, expected) in [
        (
            "stop_at = 60",
            "stopat = 60",
            "page 2: There is no key of a page called \"stopat\"; did you mean stop_at?",
        ),
        ("stop_at = 60", "stop_at = -1", "page 2: stop_at must be"),
        ("text = \"Now change it.\"", "text = “Now”", "page 2, line 24: Quotation marks must be straight"),
        ("[\"grass.regrow\"]", "[\"grass.regro\"]", "page 1: grass.regro: There is no"),
        ("count = \"sheep\"", "count = \"shep\"", "page 1, question 1: There is no count \"shep\""),
        ("step = 30, ", "", "page 1, question 1: An answer in braces"),
        ("\"1%\"", "\"-1%\"", "page 1, question 1: within must be 0 or more"),
        ("answer = \"less\"", "answer = \"fewer\"", "page 2, question 1: The answer must be"),
        ("id = \"why\"", "id = \"CULL\"", "page 2, question 3: The table of marks has a column"),
        ("id = \"why\"", "id = \"score\"", "page 2, question 3: The table of marks has a column"),
        ("ask = \"Why?\"", "", "page 2, question 3: ask is missing"),
        ("cull sheep", "cull goats", "page 2: "),
        ("15..45:15", "many", "page 1: "),
        ("\"Traits\"", "\"Trait\"", "page 2: There is no panel"),
        ("speed = 250", "edges = \"walls\"", "Settings go above [lesson]."),
    ] {
        let sentence = ALL.parse_lesson(&GRASS.replace(right, wrong)).unwrap_err().sentence;
        assert!(sentence.contains(expected), "{wrong}: {sentence}");
    }
}

#[test]
fn a_hand_out_is_the_same_lesson_with_no_answers_and_names_no_file() {
    let host = TestHost::new();
    host.file("land.txt").write(b"..#.\n....\n.+..\n....").unwrap();
    let text = GRASS.replace("width = 30\nheight = 30", "map = \"land.txt\"");
    host.file("mine.toml").write(text.as_bytes()).unwrap();
    assert!(ALL.parse_lesson(&text).unwrap_err().sentence.contains("land.txt"));

    let own = ALL.read_lesson(host.file("mine.toml"), &mut Default::default()).unwrap();
    let (handed, read) = (own.hand_out(), lesson(&own.hand_out()));
    assert!(!handed.contains("answer") && !handed.contains("917") && !read.script.has_answers(), "{handed}");
    assert!(read.script.is_same_as(&own.script) && read.settings == own.settings && read.seed == own.seed);
    assert_eq!(lesson(&own.text()), own);
}
