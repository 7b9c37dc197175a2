//! Workbooks on the command line.

use crate::{Scratch, json, refusal, stdout};

pub const XLSX: &[u8] = include_bytes!("../../crates/tables/samples/pond.xlsx");
const XLS: &[u8] = include_bytes!("../../crates/tables/samples/pond.xls");
pub const ODS: &[u8] = include_bytes!("../../crates/tables/samples/pond.ods");

#[test]
fn counts_names_and_teams_come_from_the_sheet_that_is_chosen() {
    let folder = Scratch::default();
    for (name, bytes) in [("pond.xlsx", XLSX), ("pond.xls", XLS), ("pond.ods", ODS)] {
        let book = folder.file(name, bytes);
        assert_eq!(json(&["data", &book])["series"][0]["points"][1], serde_json::json!([7, 1200]));
        assert_eq!(json(&["data", &book, "--sheet", "Plate"])["unit"], "hour");
        assert_eq!(stdout(&["names", &book, "--sheet", "pets"]), "Seán\nSmith, Jr\n小白\n");
        assert!(refusal(&["names", &book, "--sheet", "Lake"]).contains("\"Pets\""));
        let results = folder.path("results.txt");
        let cup =
            stdout(&["cup", "--auto", "--json", "--teams", &book, "--sheet", "League", "--out", &results]);
        assert!(cup.contains("\"name\":\"Bath\""), "{cup}");
        let settings = format!("cat_names={book}#Pets!Owner");
        let save = folder.path("s.wildgrid");
        stdout(&["run", "meadow", "--steps", "0", "--set", &settings, "--save", &save]);
    }
    assert!(refusal(&["names", &folder.file("n.txt", "Ann"), "--sheet", "1"]).contains("is not a workbook"));
}
