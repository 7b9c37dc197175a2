use super::*;
use crate::write::{CsvStyle, csv_line};

/// Options as `time=A columns=B,C where=D=E split=F`.
fn options(words: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in words.split(' ').filter_map(|word| word.split_once('=')) {
        match key {
            "time" => options.time = Some(value.to_owned()),
            "columns" => options.columns = Some(vec![value.to_owned()]),
            "dates" => options.dates = value.parse().ok(),
            "thousands" => options.thousands = value.parse().ok(),
            "where" => options.filters.push(value.parse().unwrap()),
            _ => options.split = Some(value.to_owned()),
        }
    }
    options
}

pub(super) fn seen(text: &str, words: &str) -> Preview {
    preview(&Source::of_text("c.csv", text), &options(words), Asker::Flags)
}

/// The series as `name time:count …`, or the refusal.
pub(super) fn shown(text: &str, words: &str) -> String {
    let line = |series: &Series| {
        series.points.iter().fold(series.name.clone(), |line, [time, count]| format!("{line} {time}:{count}"))
    };
    let lines = |counts: Counts| counts.series.iter().map(line).collect::<Vec<_>>().join(" | ");
    seen(text, words).counts.map_or_else(|error| error.sentence, lines)
}

pub(super) fn note(text: &str, words: &str) -> String {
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
        "year vole owl\n1990,0 1200,5 4,0\n1991,0 30,0 0,0",
        "year   vole  owl\n1990 1200.5    4\n1991     30    0",
        ",PREY,\ntime (year),vole,owl,,\n1990,\"1,200.5\",4,,\n1991,30,0,,\n,,,,\nSource: our survey",
        "Site,7\nYear,vole,owl\n(AD),(per ha),(pairs)\n1991,30,0\n1990,1200.5,4",
        "Paper,CellNumber,Place,Day,vole,owl\nP,4,Ash  ,1990,1200.5,4\nP,4,Ash  ,1991,30,0",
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
        (0..30).map(|row| format!("{} {}\n", if row == 9 { 7 } else { row }, row % 3)).collect();
    assert_eq!(seen(&rows, "").time, [0]);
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
    assert_eq!((preview.time, preview.chosen), (vec![1], vec![2]));
    assert_eq!(preview.columns[3].values, ["A", "B"]);
    assert_eq!(seen(text, "where=Pot=B").columns.len(), 4);
}

#[test]
fn our_own_tables_read_back_in_both_styles() {
    let ours =
        [["step", "=fish", "fish_born"], ["0", "1.125", "0"], ["5", "2.375", "0"]].map(csv_line).concat();
    for style in [CsvStyle::Comma, CsvStyle::Semicolon] {
        let text = style.table(&ours, &[]);
        assert_eq!(shown(&text, ""), "=fish 0:1.125 5:2.375 | fish_born 0:0 5:0");
        assert_eq!(note(&text, ""), "");
    }
    assert_eq!(shown("run,step,fish\n0,0,5\n0,1,6\n1,0,7\n1,1,8", "split=run"), "0 0:5 1:6 | 1 0:7 1:8");
}

#[test]
fn thousands_are_read_only_where_another_cell_shows_the_decimal_mark() {
    assert_eq!(shown("t;n\n1;1.200\n2;3,5", ""), "n 1:1200 2:3.5");
    assert!(note("t;n\n1;1.200\n2;3,5", "").contains("1.200 as 1200"));
    assert_eq!(shown("t,n\n1,1.125\n2,7", ""), "n 1:1.125 2:7");
}

#[test]
fn otherwise_they_are_asked_about() {
    assert_eq!(
        shown("Year;Count\n2001;800\n2002;1,200\n2003;950", ""),
        "c.csv, line 3: Count is ambiguous as 1,200, which could be 1200 or 1.2; say which with --thousands or --decimals."
    );
    for text in [
        "t;n\n1;800\n2;1,200",
        "t;n\n1;800\n2;1.200",
        "t\tn\n1\t800\n2\t1.200",
        "t,n\n1,800\n2,1.200",
        "t,n\n1,800\n2,\"1,200\"",
    ] {
        assert!(shown(text, "").contains("ambiguous"), "{text:?}");
        assert_eq!(
            [shown(text, "thousands=true"), shown(text, "thousands=false")],
            ["n 1:800 2:1200", "n 1:800 2:1.2"]
        );
        assert_eq!(seen(text, "thousands=true").questions.thousands.unwrap().answers[0].0, "1200");
    }
}

#[test]
fn a_single_column_can_go_by_the_row() {
    for text in ["850\n1,100\n1,450", "Count\n850\n1,100\n1,450"] {
        assert!(
            shown(text, "").contains("has counts but no time")
                && shown(text, "time=row").contains("ambiguous")
        );
        assert!(shown(text, "time=row thousands=true").ends_with(" 1:850 2:1100 3:1450"), "{text:?}");
    }
    assert_eq!(shown("1,100\n2,450", ""), "column 2 1:100 2:450");
}

#[test]
fn a_table_may_have_a_row_for_each_series() {
    for (text, times) in [
        ("Species,2001,2002,2003\nHare,10,14,22\nLynx,20,,30", [2001, 2002, 2003]),
        (
            "Pelts\n\n\t2001\t2002\t2003\tTotal\nHare\t10\t14\t22\t46\nLynx\t20\tNA\t30\t50\nTotal\t30\t14\t52",
            [2001, 2002, 2003],
        ),
        ("2003,2002,2001,Species\n22,14,10,Hare\n30,,20,Lynx", [2001, 2002, 2003]),
        ("Cycle,1,2,3\nTime [s],0,60,90\nHare,10,14,22\nLynx,20,,30", [0, 60, 90]),
        ("Day;2;3;9\nHare;10;14;22\nLynx;20;;30", [2, 3, 9]),
        ("Animal,0,2,5\nHare,10,14,22\nLynx,20,,30", [0, 2, 5]),
        ("Animal,Day 1,Day 2,Day 4\nHare,10,14,22\nLynx,20,,30", [1, 2, 4]),
        ("Animal,2024-03-01,2024-03-02,2024-03-08\nHare,10,14,22\nLynx,20,,30", [0, 1, 7]),
        ("Animal,Jan,Feb,Mar\nHare,10,14,22\nLynx,20,,30", [1, 2, 3]),
    ] {
        let [a, b, c] = times;
        assert_eq!(shown(text, ""), format!("Hare {a}:10 {b}:14 {c}:22 | Lynx {a}:20 {c}:30"), "{text:?}");
    }
    assert!(shown("Species,2001,2002\nHare,10,14\nLynx,2O,15", "").contains("line 3: Lynx must be a number"));
    assert!(shown("Species;2001;2002\nHare;800;1,200", "").contains("column 3: Hare is ambiguous"));
    assert_eq!(shown("Month,2001,2002\nJan,5,7\nFeb,6,8", ""), "2001 1:5 2:6 | 2002 1:7 2:8");
    assert_eq!(shown("Site,Year,N\nAsh,1990,2000\nElm,1991,2100", ""), "N 1990:2000 1991:2100");
}

/// Rows as NetLogo writes them, with every cell in quotes.
fn all_quoted(rows: &str) -> String {
    let cell = |cell: &str| {
        if cell.is_empty() { String::new() } else { format!("\"{}\"", cell.replace('"', "\"\"")) }
    };
    rows.lines().map(|row| row.split('|').map(cell).collect::<Vec<_>>().join(",") + "\n").collect()
}

#[test]
fn netlogos_plot_has_a_series_for_each_pen() {
    let plot = all_quoted(
        "export-plot data (NetLogo 6.4.0)\nVoles.nlogo\n01/02/2025 09:00:00:000 +0000\n\nMODEL SETTINGS\nvoles|owls\n90|7\n\n\
         \"populations\"\nx min|x max|y min|y max|autoplot?|current pen|legend open?|number of pens\n\
         0|100|0|110|true|\"voles\"|true|2\n\npen name|pen down?|mode|interval|color|x\n\"voles\"|true|0|1|15|2\n\
         \"owls\"|true|0|1|105|1\n\n\"voles\"||||\"owls\"\nx|y|color|pen down?|x|y|color|pen down?\n\
         0|90|15|true|0|7|105|true\n1|96.125|15|true|1|8|105|true\n2|101|15|true||||",
    );
    assert_eq!(shown(&plot, ""), "voles 0:90 1:96.125 2:101 | owls 0:7 1:8");
    assert_eq!(shown(&plot, "columns=owls"), "owls 0:7 1:8");
    assert!(shown(&plot.replace("\"8\"", "x"), "columns=owls").contains("line 20: owls must be"));
}

#[test]
fn behaviorspaces_table_has_a_series_for_each_run() {
    let top = "BehaviorSpace results (NetLogo 6.4.0)|Table version 2.0\nVoles.nlogo\nfood\n01/02/2025 09:00:00:000 +0000\n\
               min-pxcor|max-pxcor|min-pycor|max-pycor\n-16|16|-16|16\n";
    let of = |rows: &str| all_quoted(&format!("{top}{rows}"));
    let table = of("[run number]|food|[step]|count voles\n2|9|0|50\n1|4|0|50\n1|4|1|48\n2|9|1|57");
    assert_eq!(shown(&table, ""), "count voles (run 2) 0:50 1:57 | count voles (run 1) 0:50 1:48");
    assert_eq!(shown(&table, "where=food=4"), "count voles 0:50 1:48");
    assert_eq!(shown(&table, "split=food"), "9 0:50 1:57 | 4 0:50 1:48");
    assert!(
        shown(&of("[run number]|food|[step]|count voles\n1|4|90|3\n2|9|90|70"), "")
            .contains("only the last step")
    );
    assert!(
        shown(&of("[run number]|1|1\nfood|4|4\n[all run data]|[step]|count voles\n|0|50"), "")
            .contains("Table output")
    );
}

#[test]
fn a_heading_may_hold_a_comma() {
    let text = "Year,Moose,\"Moose, adult\",adult\n1,2,3,4\n2,2,3,4";
    let names = |list: &str| {
        let options = Options { columns: Some(vec![list.to_owned()]), ..Options::default() };
        let counts = preview(&Source::of_text("c", text), &options, Asker::Flags).counts.unwrap();
        counts.series.into_iter().map(|series| series.name).collect::<Vec<_>>()
    };
    assert_eq!(names("Moose, adult"), ["Moose, adult"]);
    assert_eq!(names("adult,\"moose, adult\",Moose"), ["adult", "Moose, adult", "Moose"]);
}

#[test]
fn a_preview_of_many_columns_starts_with_a_few() {
    let rates: String = (0..30).map(|place| format!(",rate {place}")).collect();
    let text = format!("year,wolves,moose{rates}\n1,20,500{0}\n2,22,560{0}", ",0.5".repeat(30));
    let chosen = |asker| preview(&Source::of_text("c", &text), &Options::default(), asker).chosen;
    assert_eq!((chosen(Asker::Window), chosen(Asker::Flags).len()), (vec![1, 2], 32));
}

#[test]
fn a_million_rows_are_read_and_one_more_is_not() {
    let text = "t,n\n".to_owned() + &"1,1\n2,1\n".repeat(MOST_ROWS / 2);
    assert_eq!(seen(&text, "").counts.unwrap().series[0].points.len(), MOST_ROWS);
    assert!(shown(&(text + "3,1"), "").contains("more than 1,000,000 rows"));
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
        ("a,b\n3,3\n1,2\n2,1", "", "choose the time, as in --time COLUMN"),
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

#[test]
fn stored_points_are_put_in_order_of_time() {
    let stored = r#"{"name": "Hare", "points": [[0, 5], [10, 7], [5, 6]]}"#;
    let series: super::Series = serde_json::from_str(stored).unwrap();
    assert_eq!(series.points, [[0.0, 5.0], [5.0, 6.0], [10.0, 7.0]]);
}
