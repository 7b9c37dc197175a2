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
fn a_column_can_be_chosen() {
    let found = parse("cat\tsnake\nAda\tSid", "n.txt", Some("Snake"));
    assert_eq!(found.unwrap(), ["Sid"]);
    assert_eq!(error("a,b\n1,2", Some("c")), "n.txt has no column headed \"c\".");
}

#[test]
fn what_is_ambiguous_or_broken_is_refused_with_the_cause() {
    assert!(error("Cat name,Snake name\nAda,Sid", None).contains("line 1: The names could be under"));
    assert!(error("id,colour,age\n4,grey,2\n9,tan,3", None).contains("is a table with no name column"));
    assert!(error("id,mass\n1,3.5\n2,4", None).contains("is a table with no name column"));
    assert!(error("[\"Ada\",\nBo]", None).contains("line 2: This is not valid JSON"));
    assert!(error("{\"a\": [\"x\"], \"b\": [\"y\"]}", None).contains("several lists"));
    assert_eq!(error("[]", None), "n.txt holds no names.");
    assert!(error(&format!("Ada\n{}", "x".repeat(201)), None).contains("line 2: A name must be at most 200"));
}
