use super::*;
use crate::write::{CsvStyle, csv_line};

/// Options as `time=A columns=B,C where=D=E split=F`.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in words.split(' ').filter_map(|word| word.split_once('=')) {
        match key {
            "time" => options.time = Some(value.to_owned()),
            "columns" => options.columns = value.split(',').map(str::to_owned).collect(),
            "where" => options.filters.push(value.parse().unwrap()),
            _ => options.split = Some(value.to_owned()),
        }
    }
    options
}

fn seen(text: &str, words: &str) -> Preview {
    preview(&Source::of_text("c.csv", text), &options(words), Asker::Flags)
}

/// The series as `name time:count …`, or the refusal.
fn shown(text: &str, words: &str) -> String {
    let line = |series: &Series| {
        series.points.iter().fold(series.name.clone(), |line, [time, count]| format!("{line} {time}:{count}"))
    };
    let lines = |counts: Counts| counts.series.iter().map(line).collect::<Vec<_>>().join(" | ");
    seen(text, words).counts.map_or_else(|error| error.sentence, lines)
}

fn note(text: &str, words: &str) -> String {
    seen(text, words).reading.note().unwrap_or_default()
}

#[test]
fn every_usual_form_gives_the_same_series() {
    for text in [
        "year,vole,owl\n1990,1200.5,4\n1991,30,0",
        "# From a survey\n# Fetched 3 May 2020, 4:59\nYear, vole, owl\n1990, 1200.5, 4.0\n1991, 30, 0",
        "\"Year\";\"vole\";\"owl\"\r\n1990;1200.5;4\r\n1991;30;0\r\n",
        "Year;vole;owl\n1990,0;1.200,5;4,0\n1991,0;30,0;0,0\n;;\nTotal;1230,5;4",
        "# year\tvole\towl\n1990\t1.2005e3\t4\n1991\t3e1\t0",
        "year   vole  owl\n1990 1200.5    4\n1991     30    0",
        ",PREY,\ntime (year),vole,owl,,\n1990,\"1,200.5\",4,,\n1991,30,0,,\n,,,,\nSource: our survey",
        "Site,7\nYear,vole,owl\n(AD),(per ha),(pairs)\n1991,30,0\n1990,1200.5,4",
        "Paper,Figure,Place,Day,vole,owl\nP,4,Ash  ,1990,1200.5,4\nP,4,Ash  ,1991,30,0",
        "```\n| year | vole | owl |\n|---|---|---|\n| 1990 | 1200.5 | 4 |\n| 1991 | 30 | 0 |\n```",
        "vole,Jahr,owl\n1200.5,1990,4\n30,1991,0",
        ",year,vole,owl\n0,1990,1200.5,4\n1,1991,30,0",
    ] {
        assert_eq!(shown(text, ""), "vole 1990:1200.5 1991:30 | owl 1990:4 1991:0", "{text:?}");
    }
}

#[test]
fn what_is_missing_is_never_zero_and_times_may_repeat() {
    let text = "t,a,b\n0,,NaN\n1,NA,2\n1,3,N/A\n2.5,NA yet,0\n,9,9";
    assert_eq!(shown(text, ""), "a 1:3 | b 1:2 2.5:0");
    assert_eq!(note(text, ""), "How c.csv was read: left out line 6 (no time).");
}

#[test]
fn columns_go_by_number_and_each_may_have_its_own_time() {
    assert_eq!(shown("0\t5\t7\n1\t6\t8", "columns=3,2"), "column 3 0:7 1:8 | column 2 0:5 1:6");
    assert_eq!(note("0\t5\n1\t6", ""), "How c.csv was read: no headings; time from \"column 1\".");
    let text = "Jar 2,,,\ndays,per ml,days,per ml\ntime,a,time,b\n0,5,0.1,7\n1,6,1.1,8";
    assert_eq!(shown(text, ""), "a 0:5 1:6 | b 0.1:7 1.1:8");
    assert_eq!(shown(text, "time=1 columns=B"), "b 0:7 1:8");
    assert_eq!(shown("day,1,2\n0,5,7\n1,6,8", ""), "1 0:5 1:6 | 2 0:7 1:8");
}

#[test]
fn a_time_without_a_heading_may_slip_back_once() {
    let rows: String =
        (0..30).map(|row| format!("{} {}\n", row % 3, if row == 9 { 7 } else { row })).collect();
    assert_eq!(seen(&rows, "").time, Some(1));
}

#[test]
fn a_long_table_is_filtered_and_split() {
    let text = "Kind,Week,N,Jar\nmite,1,5,A\nmite,1,50,B\nmite,2,6,A\nbug,1,1,A\nbug,2,,A\nfly,1,3,A";
    assert_eq!(shown(text, "where=jar=a split=kind"), "mite 1:5 2:6 | bug 1:1 | fly 1:3");
    assert_eq!(shown(text, "where=Kind=bug where=Kind=fly"), "N 1:1 1:3");
    assert!(note(text, "").contains("if \"Kind\" or \"Jar\" tells experiments apart"));
    assert!(!note(text, "where=jar=a split=kind").contains("times repeat"));
    assert_eq!(shown(text, "where=Jar=C"), "c.csv has no \"C\" under \"Jar\", which holds \"A\" and \"B\".");
    let preview = seen(text, "where=Jar=B");
    assert_eq!((preview.time, preview.chosen), (Some(1), vec![2]));
    assert_eq!(preview.columns[3].values, ["A", "B"]);
    assert_eq!(seen(text, "where=Pot=B").columns.len(), 4);
}

#[test]
fn our_own_tables_read_back_in_both_styles() {
    let ours = [["step", "=fish", "sharks"], ["0", "1.125", "0"], ["5", "2.375", "0"]].map(csv_line).concat();
    for style in [CsvStyle::Comma, CsvStyle::Semicolon] {
        let text = style.table(&ours, &[]);
        assert_eq!(shown(&text, ""), "=fish 0:1.125 5:2.375 | sharks 0:0 5:0");
        assert_eq!(note(&text, ""), "");
    }
    assert_eq!(shown("run,step,fish\n0,0,5\n0,1,6\n1,0,7\n1,1,8", "split=run"), "0 0:5 1:6 | 1 0:7 1:8");
}

#[test]
fn thousands_are_read_only_where_another_cell_shows_the_decimal_mark() {
    assert_eq!(shown("t;n\n1;1.200\n2;3,5", ""), "n 1:1200 2:3.5");
    assert!(note("t;n\n1;1.200\n2;3,5", "").contains("1.200 as 1200"));
    assert_eq!(
        shown("t\tn\n1\t1,200\n2\t950", ""),
        "c.csv, line 2: n is ambiguous as 1,200: write 1200, or 1,2000 for a decimal."
    );
    assert!(shown("t;n\n1;1.200\n2;950", "").contains("ambiguous"));
}

#[test]
fn dates_count_in_days() {
    assert_eq!(shown("Date,n\n2023-12-31,5\n2024-02-29,6\n2024-03-01,7", ""), "n 0:5 60:6 61:7");
    assert!(
        shown("Date,n\n01/02/2024,5\n02/02/2024,6", "").contains("line 2: Date must be a number, or a date")
    );
}

#[test]
fn each_fault_is_named() {
    for (text, words, expected) in [
        (
            "t,a,b\n1,3O,1\n2,4,1\n3,5,2",
            "",
            "c.csv, line 2: a must be a number, or empty if it is missing, not \"3O\".",
        ),
        ("t,a\n1,3\n2,inf\n3,5", "", "line 3: a must be a number"),
        ("t,a\n1,3\n2,4,5", "", "line 3: This row has more cells than the 2 headings"),
        ("t,a\n1,3\n2,\"4\n3,5", "", "line 3: A quotation mark"),
        ("t,hare\n1,3", "columns=hair", "has no column \"hair\"; the nearest is \"hare\""),
        ("a,b\n3,3\n1,2", "", "choose the time, as in --time a"),
        ("Bella\nMax", "", "is not a table of counts"),
    ] {
        assert!(shown(text, words).contains(expected), "{text:?}: {}", shown(text, words));
    }
}

#[test]
fn json_has_whole_numbers_bare_and_reads_back() {
    let counts = seen("Year,Hare\n1900,30\n1901,47.2", "").counts.unwrap();
    let json = serde_json::to_string(&counts).unwrap();
    assert_eq!(json, r#"{"time":"Year","series":[{"name":"Hare","points":[[1900,30],[1901,47.2]]}]}"#);
    assert_eq!(serde_json::from_str::<Counts>(&json).unwrap(), counts);
}
