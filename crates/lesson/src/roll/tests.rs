use super::*;
use tables::{MemoryFile, Warnings};

const CANVAS: &str = include_str!("../../../../tests/samples/class_lists/canvas.csv");
const MOODLE: &str = include_str!("../../../../tests/samples/class_lists/moodle.csv");
const WORKSHEET: &str = include_str!("../../../../tests/samples/class_lists/moodle-worksheet.csv");
const CLASSROOM: &str = include_str!("../../../../tests/samples/class_lists/classroom.csv");

fn list(text: &str) -> ClassList {
    ClassList::read(&*MemoryFile::alone("list.csv", text.into()), &mut Warnings::default()).unwrap()
}

fn names(text: &str) -> Vec<String> {
    list(text).people.into_iter().map(|person| person.name).collect()
}

#[test]
fn each_platforms_own_rows_are_nobody_and_its_totals_take_no_marks() {
    for (text, choice, out_of, others) in [
        (CANVAS, "wolves", Some(5.0), 1),
        (MOODLE, "Wolves", None, 1),
        (WORKSHEET, "grade", Some(5.0), 0),
        (CLASSROOM, "Wolves", Some(5.0), 1),
    ] {
        assert_eq!(names(text), ["Ann Lee", "Zoë Park", "Bob Shah", "Cy de la Cruz"]);
        let gradebook = list(text).gradebook.unwrap();
        let column = gradebook.column(choice).unwrap();
        assert_eq!((column.out_of, column.is_blank, gradebook.columns.len()), (out_of, true, 1 + others));
    }
    let canvas = list(CANVAS).gradebook.unwrap();
    assert!(
        ["Student", "ID", "Current Score"]
            .iter()
            .all(|own| canvas.column(own).unwrap_err().contains("takes no marks"))
    );
    assert!(
        canvas.column("Foxes").unwrap_err().contains("choose \"Quiz, cells (7001)\" or \"Wolves (7002)\"")
    );
    assert!(
        list("Name,Quiz (1),Quiz (2)\nAnn,,")
            .gradebook
            .unwrap()
            .column("Quiz")
            .unwrap_err()
            .contains("3 for")
    );
}

#[test]
fn a_list_of_names_comes_in_any_usual_form() {
    for text in [
        "Ann Lee\nBob van Shah",
        "Lee, Ann\nvan Shah, Bob\n",
        "1. Lee, Ann\n2. Bob van Shah",
        "Students\n\"Lee, Ann\"\n\"van Shah, Bob\"",
        "Class 9\nName\nLee, Ann\nvan Shah, Bob",
        "Ann Lee, Bob van Shah",
        "Ann Lee\tann@school.example\nBob van Shah\tbob@school.example",
        "Nr;Name;Vorname\n1;Lee;Ann\n2;van Shah;Bob",
        "[\"Ann Lee\", \"van Shah, Bob\"]",
    ] {
        assert_eq!(names(text), ["Ann Lee", "Bob van Shah"], "{text}");
    }
}

#[test]
fn one_name_with_two_commas_does_not_split_the_others() {
    assert_eq!(names("Lee, Ann\nShah, Bob\nKing, Al, Jr"), ["Ann Lee", "Bob Shah", "King, Al, Jr"]);
}

#[test]
fn a_file_is_only_ever_given_to_somebody_for_sure() {
    use Claim::{Open, Sure};
    let list = list(
        "Student,ID,Email\n\"Lee, Ann\",11,\n\"Kim, Sam\",12,s@x.example\n\"Kim, Sam\",13,t@x.example\n\
         \"Park, Zoë\",14,\n\"O'Neil, Mary Jo\",15,\n王 芳,16,",
    );
    for (typed, path, claim) in [
        ("ann  LEE", "a.wildgrid", Sure(0)),
        ("Lee, Ann", "a.wildgrid", Sure(0)),
        ("Mary-Jo O’Neil", "a.wildgrid", Sure(4)),
        ("王芳", "a.wildgrid", Sure(5)),
        ("Ann Lea", "a.wildgrid", Open(Puzzle::NearName, vec![0])),
        ("Ann", "a.wildgrid", Open(Puzzle::NearName, vec![0])),
        ("Zoe Park", "a.wildgrid", Open(Puzzle::NearName, vec![3])),
        ("Zoe Park", "all.zip/parkzoe_LATE_14_9_a.wildgrid", Sure(3)),
        ("Tiger", "all.zip/Ann Lee_77_assignsubmission_file/a.wildgrid", Sure(0)),
        ("", "leeann_11_9_torn.wildgrid", Sure(0)),
        ("Tiger", "/home/Ann Lee/a.wildgrid", Open(Puzzle::NotListed, vec![])),
        ("Tiger", "tiger_11_9_a.wildgrid", Open(Puzzle::NotListed, vec![])),
        ("Sam Kim", "sam-kim.wildgrid", Open(Puzzle::Namesakes, vec![1, 2])),
        ("Sam Kim", "kimsam_99_9_a.wildgrid", Open(Puzzle::Namesakes, vec![1, 2])),
        ("Sam Kim", "marks_2026_10_1.zip/kimsam_13_9_a.wildgrid", Sure(2)),
        ("Sam Kim", "t@x.example.wildgrid", Sure(2)),
        ("Ann Lee", "parkzoe_14_9_a.zip/leeann_11_9_a.wildgrid", Open(Puzzle::TwoNames, vec![3, 0])),
        ("Ann Lea", "parkzoe_14_9_a.wildgrid", Open(Puzzle::TwoNames, vec![3, 0])),
    ] {
        assert_eq!(list.claims([(typed, path)].into_iter()), [claim], "{typed} in {path}");
    }
    assert_eq!(list.people[2].label, "Sam Kim (t@x.example)");
}
