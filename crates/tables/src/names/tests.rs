use super::*;

fn names(text: &str) -> Vec<String> {
    parse(text, "n.txt", None).unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn error(text: &str, column: Option<&str>) -> String {
    parse(text, "n.txt", column).unwrap_err().sentence
}

#[test]
fn every_usual_form_gives_the_same_names() {
    for text in [
        "Ada\nBo Peep\nCy",
        "  Ada \n\n\tBo Peep\nCy\n\n",
        "1.  Ada \n2.  Bo Peep \n3.  Cy",
        "MY PETS\n1) Ada\n2) Bo Peep\n3) Cy",
        "1 Ada\n2 Bo Peep\n3 Cy",
        "1\tAda\n2\tBo Peep\n3\tCy",
        "1,Ada\n2,Bo Peep\n3,Cy",
        "1. Ada\n2. Bo Peep\n3.\nCy\n4. ",
        "// exported\n```json\n[\"Ada\", \"Bo Peep\", \"Cy\"]\n```",
        "- Ada\n- Bo Peep\n- Cy",
        "•\tAda\n•\tBo Peep\n•\tCy",
        "Our class pets\n- Ada\n- Bo Peep\n- Cy",
        "Cats:\n* Ada\n* Bo Peep\nSnakes:\n* Cy",
        "# from our poll\nAda\nBo Peep\nCy",
        "Ada，Bo Peep，Cy",
        "☐ Ada\n☐ Bo Peep\n☐ Cy",
        "#from our poll\n-Ada\n-Bo Peep\n-Cy",
        "| Name | Age |\n|:--|--:|\n| Ada | 1 |\n| Bo Peep | 2 |\n| Cy | 3 |",
        "Ada、Bo Peep、Cy",
        "“Ada”, “Bo Peep”, “Cy”",
        "„Ada“\n«Bo Peep»\n‘Cy’",
        "\"Ada\", \"Bo Peep\", \"Cy\"",
        "Nimi\nAda\nBo Peep\nCy",
        "Liste\nNom;Race\nAda;x\nBo Peep;y\nCy;z",
        "Name,Age\nAda,1\nBo Peep,2\nCy,3\nTotal,6",
        "Cat names:\nAda\nBo Peep\nCy",
        "Ada, Bo Peep, Cy",
        "Ada,Bo Peep,\nCy,\n",
        "Ada;;\nBo Peep;;\n;;\nCy;;",
        "Report\n\nname\n\"Ada\"\n\"Bo Peep\"\n\"Cy\"",
        "Licence,Animal's Name,Owner Name\n7,Ada,X\n8,,Y\n9,\"Bo Peep\",Z\n10,Cy,W",
        "Cat names, 2024\n\nNAME;mass\nAda;3,5\nBo Peep;4\nCy;2",
        "[\"Ada\", \"Bo Peep\", null, \"Cy\"]",
        "{\"about\": \"pets\", \"pets\": [\"Ada\", \"Bo Peep\", \"Cy\"]}",
        "[{\"Name\": \"Ada\"}, {\"Name\": \"Bo Peep\"}, {\"Name\": \"Cy\", \"age\": 2}]",
    ] {
        assert_eq!(names(text), ["Ada", "Bo Peep", "Cy"], "{text:?}");
    }
}

#[test]
fn a_heading_over_people_is_no_name() {
    for heading in ["Student", "Pupils", "First name", "Class 4 report\n\nStudent", "Cat"] {
        assert_eq!(names(&format!("{heading}\nAnn\nBob")), ["Ann", "Bob"], "{heading}");
    }
    assert_eq!(names("Student,Remarks\nAnn,late\nBob,"), ["Ann", "Bob"]);
    assert_eq!(names("Student\n\"Ann\nLee\"\nBob"), ["Ann Lee", "Bob"]);
    assert_eq!(names("Ann\nKitten\nBob"), ["Ann", "Kitten", "Bob"]);
}

#[test]
fn names_with_only_spaces_between_them_are_asked_about() {
    let line = "Bella Max Tom Luna Pip Juno Olive Tansy";
    assert!(
        error(line, None)
            .ends_with("take each word, as in --column words, or each line, as in --column lines.")
    );
    assert_eq!(parse(line, "n", Some(EVERY_WORD)).unwrap().len(), 8);
    assert_eq!(parse(line, "n", Some(EVERY_LINE)).unwrap(), [line]);
    assert_eq!(names("Sir Purr the Third of Kent\nBo Peep").len(), 2);
}

#[test]
fn odd_names_stay_whole() {
    let odd = ["99", "30 Weight", "Tom \"Tiny\"", "Smith, Jr", "Seán", "=1+1", "[Redacted]", "2.5", "Seán"];
    assert_eq!(names(&odd.join("\n")), odd);
    assert_eq!(names("[Redacted]\nTom"), ["[Redacted]", "Tom"]);
    assert_eq!(names("1. Smith, Jr\n2. Jones, Sr"), ["Smith, Jr", "Jones, Sr"]);
    assert_eq!(
        names("id,name\n1,\"Smith, Jr\"\n2,\"Tom \"\"Tiny\"\"\"\n3,99"),
        ["Smith, Jr", "Tom \"Tiny\"", "99"]
    );
}

#[test]
fn a_name_that_is_a_heading_elsewhere_costs_no_names() {
    assert_eq!(names("Bella\nMax\nNimi\nLuna\nTom"), ["Bella", "Max", "Nimi", "Luna", "Tom"]);
    assert_eq!(names("Bella, Nimi, Cat"), ["Bella", "Nimi", "Cat"]);
    assert_eq!(names("Bella,Max\nNimi,Luna\nTom,Cat"), ["Bella", "Max", "Nimi", "Luna", "Tom", "Cat"]);
    assert_eq!(names("Bella\nMax\n#1 Fan\n*Star*"), ["Bella", "Max", "#1 Fan", "*Star*"]);
}

#[test]
fn a_column_can_be_chosen() {
    for (text, column, expected) in [
        ("cat\tsnake\nAda\tSid", "Snake", &["Sid"][..]),
        ("cat\tsnake\nAda\tSid", "2", &["Sid"]),
        ("Ada,3\nBo,4", "1", &["Ada", "Bo"]),
        ("Pets\nSmith, Jr\nBo", "pets", &["Smith, Jr", "Bo"]),
        ("Ada,Cat\nBo,Cy", "all", &["Ada", "Cat", "Bo", "Cy"]),
        ("{\"cats\": [\"Ada\"], \"snakes\": [\"Sid\"]}", "snakes", &["Sid"]),
        ("{\"cats\": [{\"name\": \"Ada\"}], \"snakes\": [{\"name\": \"Sid\"}]}", "snakes", &["Sid"]),
    ] {
        assert_eq!(parse(text, "n.txt", Some(column)).unwrap(), expected, "{text:?}");
    }
    assert_eq!(error("a,b\n1,2", Some("c")), "n.txt has no column \"c\"; it has \"a\" and \"b\".");
}

#[test]
fn what_is_ambiguous_or_broken_is_refused_with_the_cause() {
    for table in [
        "Cat name,Snake name\nAda,Sid",
        "Cat,Owner,Breed\nBella,Ann,Tabby",
        "Owner name,Pet,Breed\nAnn,Bella,Tabby",
        "id,colour,age\n4,grey,2\n9,tan,3",
        "id,mass\n1,3.5\n2,4",
        "Ada,3\nBo,4",
        "{\"a\": [\"x\"], \"b\": [\"y\"]}",
    ] {
        assert!(error(table, None).starts_with("n.txt is a table whose names could be under"), "{table:?}");
    }
    assert!(error("name,age\n\"Bella,3\nMax,4", None).contains("line 2: A quotation mark"));
    assert!(error("[\"Ada\",\nBo]", None).contains("line 2: This is not valid JSON"));
    assert_eq!(error("[]", None), "n.txt holds no names.");
    assert!(error(&format!("Ada\n{}", "x".repeat(201)), None).contains("line 2: A name must be at most 200"));
}

#[test]
fn a_preview_offers_the_columns_and_says_what_it_did() {
    let source = Source::of_text("p.csv", "Class 4\nOwner name,Pet,Breed\nAnn,Bella,Tabby\nBo,Max,Manx");
    let asked = preview(&source, None, Asker::Window);
    assert!(
        asked.lines.unwrap_err().sentence.ends_with("\"Pet\" or \"Breed\", or in \"all\" cells; choose one.")
    );
    assert_eq!(
        (asked.chosen, &asked.columns[1].samples),
        (None, &vec!["Bella".to_owned(), "Max".to_owned()])
    );
    let chosen = preview(&source, Some(&asked.columns[1].choice), Asker::Window);
    assert_eq!((chosen.chosen, chosen.lines.unwrap()), (Some(1), vec!["Bella".to_owned(), "Max".to_owned()]));
    assert_eq!(
        chosen.reading.note().unwrap(),
        "How p.csv was read: headings on line 2; names from \"Pet\"; ignored \"Owner name\" and \"Breed\"."
    );
}

#[test]
fn only_a_plain_list_has_no_note() {
    let note = |text| preview(&Source::of_text("n", text), None, Asker::Flags).reading.note();
    assert_eq!([note("Ada\nBo"), note("1. Ada\n2. Bo"), note("[\"Ada\"]")], [None, None, None]);
    assert_eq!(note("Our pets\n- Ada\n- Bo").unwrap(), "How n was read: left out line 1 (a title).");
    assert_eq!(note("# poll\nAda").unwrap(), "How n was read: left out line 1 (a comment).");
    assert_eq!(note("Ada,Bo\nCy,Di").unwrap(), "How n was read: every cell as a name.");
}
