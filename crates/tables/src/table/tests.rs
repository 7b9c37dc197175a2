use super::*;

#[test]
fn a_header_is_found_under_titles_and_rows_know_their_lines() {
    let text = "Our pets, 2024\n\n;;\nAge; NAME \n\n3;\"Smith; Jr\"\n;\n4; \"Tom; Sr\"\n5; \"Tiny\" Tim";
    let table = Table::find(text, |row| !row.columns_headed("name").is_empty()).unwrap();
    assert_eq!((table.header.line, table.header.columns_headed("Name")), (4, vec![1]));
    let rows: Vec<_> = table.rows().map(|row| format!("{} {}", row.line, row.cell(1))).collect();
    assert_eq!(rows, ["6 Smith; Jr", "8 Tom; Sr", "9 \"Tiny\" Tim"]);
}

#[test]
fn a_quote_that_is_never_closed_is_found_on_its_line() {
    let fault = |text| rows(text, b',').find_map(|row| row.checked("t").err()).map(|error| error.sentence);
    for text in ["a,b\n\"x,1\ny,2\n", "a,b\nx,\"1", "a,b\n\"x,1\n\"y\",2\nz,3\n"] {
        assert!(fault(text).unwrap().starts_with("t, line 2: A quotation mark"), "{text:?}");
    }
    assert_eq!(fault("a,b\n\n\n\"two\n\"\"lines\"\"\",1\n5\" tall,\"x\ny\""), None);
}

#[test]
fn a_column_is_called_by_heading_number_or_heading_without_its_unit() {
    let header = rows("time,Algae (per ml),time,% dead,dead", b',').next().unwrap();
    let found = ["TIME", "2", "algae", "dead", "9", ""].map(|choice| header.columns_called(choice));
    assert_eq!(found, [vec![0, 2], vec![1], vec![1], vec![4], vec![], vec![]]);
    assert_eq!([0, 1].map(|column| header.choice(column)), ["1", "Algae (per ml)"]);
}
