//! A class of thirty, from a platform's zip to its gradebook.

use crate::Window;
use crate::lessons::drop_on;
use std::cell::Cell;
use std::io::Read;

const CLASS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/class");

/// Somebody at the window, whose keys and clicks are counted.
struct Teacher {
    window: Window,
    keys: Cell<usize>,
    clicks: Cell<usize>,
}

impl Teacher {
    /// As fast as they can be sent. A line's end stands for Enter.
    fn types(&self, text: &str) {
        self.keys.set(self.keys.get() + text.chars().count());
        self.window.type_text(&text.replace('\n', "\r"));
    }

    fn presses(&self, key: &str) {
        self.keys.set(self.keys.get() + 1);
        self.window.key(key);
    }

    fn clicks(&self, names: &[&str]) {
        self.clicks.set(self.clicks.get() + names.len());
        names.iter().for_each(|name| self.window.click(name));
    }

    fn drops(&self, names: &[&str]) {
        self.window.at_rest();
        self.window.move_to([640.0, 20.0]);
        drop_on(
            &self.window,
            &names.iter().map(|name| format!("file://{CLASS}/{name}\r\n")).collect::<String>(),
        )
        .unwrap();
    }

    fn exports(&self, button: &str, name: &str) -> Vec<u8> {
        self.clicks(&[button]);
        std::fs::read(self.window.save_as(name)).unwrap()
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_class_is_marked_by_keyboard_outlasts_a_restart_and_goes_back_to_its_gradebook() {
    let mut teacher =
        Teacher { window: Window::open(&["--paused"]), keys: Cell::new(0), clicks: Cell::new(0) };
    teacher.drops(&["submissions.zip", "gradebook.csv", "lesson.toml"]);
    teacher.window.wait_to_see("60 answers to mark. 2 students missing.");
    teacher.types("m0");
    ["Right", "Down"].into_iter().for_each(|key| teacher.presses(key));
    teacher.types("an");
    teacher.types(&format!("cSay what the sheep eat.\n1{}n", "q1".repeat(26)));
    teacher.types(&format!("cWell put.\n3{}", "q3".repeat(28)));
    teacher.window.wait_to_see("Every answer is marked.");
    let marked = teacher.window.at_rest()["scene"].clone();

    teacher.window.quit();
    teacher.window.reopen(&["--paused"]);
    teacher.clicks(&["Resume", "Class, moments ago", "I am the teacher"]);
    teacher.window.wait_for("the marks", |state| state["scene"] == marked);
    teacher.drops(&["late.wildgrid"]);
    teacher.clicks(&["It is Noor Ali"]);
    teacher.types("mq2nq2");
    teacher.window.wait_to_see("Every answer is marked.");

    teacher.clicks(&["Hand back"]);
    let filled = String::from_utf8(teacher.exports("Export gradebook", "filled.csv")).unwrap();
    let workbook = teacher.exports("Export workbook", "marks.xlsx");
    let feedback = teacher.exports("Feedback as a zip", "feedback.zip");
    eprintln!(
        "{} keys and {} clicks, besides two drops and three file dialogs",
        teacher.keys.get(),
        teacher.clicks.get()
    );

    for row in [
        "s417,Biology 9,5.50,6,",
        "s423,Biology 9,6.50,6,",
        "s420,Biology 9,8.50,5,",
        "s448,Biology 9,6.50,,",
    ] {
        assert!(filled.contains(row), "{row} is not in {filled}");
    }
    assert_eq!(filled.matches(".50,,").count(), 1);
    assert_eq!(
        tables::Source::of_bytes("marks.xlsx", &workbook)
            .unwrap()
            .text
            .matches("Say what the sheep eat.")
            .count(),
        31
    );
    let (mut pages, mut anns) =
        (zip::ZipArchive::new(std::io::Cursor::new(feedback)).unwrap(), String::new());
    pages.by_name("ann-lee-feedback.html").unwrap().read_to_string(&mut anns).unwrap();
    assert!(pages.len() == 31 && anns.contains("6 / 7") && anns.contains("Well put."));
}
