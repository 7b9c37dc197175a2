//! Files as people keep them give just what clean ones do.

use crate::{Scratch, stdout};

/// The text in each encoding, with each kind of line end, and with and without stray space.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let untidy: String = text.lines().map(|line| format!("  {line} \n\n")).collect();
    let mut forms = Vec::new();
    for (text, end) in [(text, "\n"), (text.trim_end(), "\r\n"), (text, "\r"), (&untidy, "\r\n")] {
        let text = text.replace('\n', end);
        let marked = format!("\u{feff}{text}");
        let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
        forms.extend([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]);
        forms.extend([encoding_rs::WINDOWS_1252.encode(&text).0.to_vec(), marked.into(), text.into()]);
    }
    forms
}

/// A table as written plainly, and as spreadsheets elsewhere and their users leave it.
fn table_forms(rows: &[Vec<String>]) -> Vec<String> {
    let write = |separator: &str, cell: &dyn Fn(usize, &str) -> String, extra: &str, reversed: bool| {
        let line = |(number, row): (usize, &Vec<String>)| {
            let mut cells: Vec<String> = row.iter().map(|text| cell(number, text)).collect();
            if reversed {
                cells.reverse();
            }
            cells.join(separator) + extra + "\n"
        };
        rows.iter().enumerate().map(line).collect::<String>()
    };
    let with_comma =
        |_, text: &str| if text.parse::<u8>().is_ok() { format!("{text},0") } else { text.to_owned() };
    let shouted = |number, text: &str| if number == 0 { text.to_uppercase() } else { text.to_owned() };
    vec![
        write(",", &|_, text| text.to_owned(), "", false),
        write(",", &|_, text| format!("\"{text}\""), ",\"notes, if any\"", true),
        format!("Class 7b;;\nSpring term;;\n;;\n{}", write(";", &with_comma, ";notes", false)),
        write("\t", &shouted, "", true),
    ]
}

/// Runs the command on each form of each text, and gives the one result.
fn one_result(texts: &[String], command: &[&str]) -> String {
    let scratch = Scratch::default();
    let result = |bytes: &[u8]| stdout(&[command, &[&scratch.file("file", bytes)]].concat());
    let clean = result(texts[0].as_bytes());
    for bytes in texts.iter().flat_map(|text| saved_forms(text)) {
        assert_eq!(result(&bytes), clean, "{:?}", String::from_utf8_lossy(&bytes));
    }
    clean
}

fn row(cells: &[&str]) -> Vec<String> {
    cells.iter().map(ToString::to_string).collect()
}

#[test]
fn names() {
    let lists = [
        "Seán\nZoë Ann\nTom\n",
        "1.  Seán \n2.  Zoë Ann \n3.  Tom \n",
        "Seán, Zoë Ann,\nTom,\n",
        "[\n\"Seán\",\n\"Zoë Ann\", \"Tom\"]\n",
    ];
    let table = [["age", "name"], ["3", "Seán"], ["9", "Zoë Ann"], ["4", "Tom"]].map(|cells| row(&cells));
    assert_eq!(one_result(&[row(&lists), table_forms(&table)].concat(), &["names"]), lists[0]);
}

#[test]
fn teams() {
    let mut table = vec![row(&["team", "player", "role", "shooting", "star"])];
    for team in ["Ash", "Côte d’Or", "Elm", "Oak"] {
        let players =
            [["Seán", "keeper", "1"], ["Zoë", "field", "2"], ["Al", "field", "4"], ["Bo", "field", "5"]];
        table.extend(players.map(|[name, role, shooting]| row(&[team, name, role, shooting, "2"])));
    }
    let scratch = Scratch::default();
    let cup = ["cup", "--auto", "--seed", "1", "--out", &scratch.path("results.txt"), "--teams"];
    assert!(one_result(&table_forms(&table), &cup).contains("Côte d’Or"));
}

#[test]
fn scenarios() {
    let scenario = "scene = \"meadow\"\nseed = 7\ncat_speed = 1.5\ncat_names = [\n\"Seán\",\n]\n";
    let texts = [scenario.to_owned(), scenario.replace("1.5", "\"1,5\"")];
    assert!(
        one_result(&texts, &["run", "--steps", "20", "--scenario"]).starts_with("meadow, seed 7, step 20")
    );
}
