use crate::counts::tests::{note, seen, shown};

/// The times of a table whose rows are these, under this heading, and their unit.
fn times(heading: &str, cells: &str, options: &str) -> String {
    let rows: String = cells.split('|').map(|cell| format!("{cell}\t5\n")).collect();
    match seen(&format!("{heading}\tCount\n{rows}"), options).counts {
        Ok(counts) => {
            assert_eq!(counts.series.len(), 1, "{heading}: {cells}");
            let times: String = counts.series[0].points.iter().map(|[time, _]| format!("{time} ")).collect();
            times + counts.time_unit().map_or("?", |unit| unit.word())
        }
        Err(error) => error.sentence,
    }
}

#[test]
fn a_date_is_the_same_day_however_it_is_written() {
    for cells in [
        "2024-03-30|2024-03-31|2024-04-01",
        "2024/3/30|2024/3/31|2024/4/1",
        "30.03.2024|31.03.2024|01.04.2024",
        "30. 3. 2024|31. 3. 2024|1. 4. 2024",
        "3/30/2024|3/31/2024|4/1/2024",
        "30/03/24|31/03/24|01/04/24",
        "30 Mar 2024|31 Mar 2024|1 Apr 2024",
        "30-Mar-24|31-Mar-24|1-Apr-24",
        "March 30, 2024|March 31st, 2024|Monday, April 1, 2024",
        "30. März 2024|31 mars 2024|1 de abril de 2024",
        "Sa, 30.03.2024|dim., 31/03/2024|Mo, 1.4.2024",
        "03/30/24 08:00:00 AM|03/31/24 08:00:00 AM|04/01/24 08:00:00 AM",
        "30MAR2024|31MAR2024|01APR2024",
        "2024年3月30日|2024年3月31日|2024年4月1日",
        "20240330|20240331|20240401",
        "30032024|31032024|1042024",
        "45381|45382|45383",
        "1711756800|1711843200|1711929600",
        "2024-03-30T08:00:00Z|2024-03-31T10:00:00+02:00|2024-04-01T03:00:00-0500",
        "30 Mar|31 Mar|1 Apr",
        "30.03.|31.03.|1.4.",
        "30.03|31.03|01.04",
        "30 Dec|31 Dec|1 Jan",
        "2024-04-01|2024-03-31|2024-03-30",
    ] {
        assert_eq!(times("Date", cells, ""), "0 1 2 day", "{cells}");
    }
    assert_eq!(times("Survey", "20240330|20240331|20240401", ""), "0 1 2 day");
    assert_eq!(times("Step", "20240330|20240331", ""), "20240330 20240331 step");
}

#[test]
fn months_seasons_clocks_and_lengths_of_time_have_their_units() {
    for (heading, cells, expected) in [
        ("Date", "202311|202312|202401", "0 1 2 month"),
        ("Month", "2023-11|2023-12|2024-01", "0 1 2 month"),
        ("Month", "2001-01|2001-02|2001-03", "0 1 2 month"),
        ("When", "Nov-23|Dec-23|Feb-24", "0 1 3 month"),
        ("Month", "November|December|January", "11 12 13 month"),
        ("Season", "2001-02|2002-03|2004–05", "2001 2002 2004 year"),
        ("Quarter", "2023 Q4|Q1 2024", "0 3 month"),
        ("Week", "2023-W52|2024-W01", "0 7 day"),
        ("Time", "00:00.0|1:30.0", "0 1.5 minute"),
        ("Winter", "1999/00|2000/2001", "1999 2000 year"),
        ("Time", "0:00:00|0:30:00|25:30:00", "0 0.5 25.5 hour"),
        ("Time", "0:00:30|0:01:30", "0.5 1.5 minute"),
        ("Time (min)", "0:30|75:00", "0.5 75 minute"),
        ("Time", "11:30 PM|12:30 AM|1:00 a.m.", "23.5 24.5 25 hour"),
        ("Time", "2024-03-01 08:00|2024-03-01 08:30|2024-03-02 09:00", "0 0.5 25 hour"),
        ("Time", "3/30/2024 8:00:00 AM|4/9/2024 8:00:00 PM", "0 10.5 day"),
        ("Time", "0s|600s|1200.5 s", "0 600 1200.5 second"),
        ("Time", "0|30 min|1 h|1h 30min", "0 30 60 90 minute"),
        ("Sample", "Day 1|Day 3|Day 10", "1 3 10 day"),
        ("Zeit (h)", "0|1,5", "0 1.5 hour"),
    ] {
        assert_eq!(times(heading, cells, ""), expected, "{cells}");
    }
    assert!(note("Time,N\n0s,1\n600s,2", "").contains("time in seconds"));
    assert!(note("Date,N\n8 Mar 2024,1\n1 Mar 2024,2", "").contains("time in days from 2024-03-01"));
}

#[test]
fn several_columns_make_one_time() {
    for (headings, cells, expected) in [
        ("Day\tMonth\tYear", "30\t3\t2024|1\t4\t2024", "0 2 day"),
        ("Jahr\tMonat\tTag", "2023\t12\t31|2024\t1\t1|\t\t3", "0 1 3 day"),
        ("Year\tMonth", "2023\t12|2024\t1|2024\t3", "0 1 3 month"),
        ("Month\tYear", "Dec\t2023|Jan\t2024", "0 1 month"),
        ("yyyy\tmm\tdd", "2023\t12\t31|2024\t1\t2", "0 2 day"),
        ("Year\tQuarter", "2023\t4|2024\t1", "0 3 month"),
        ("Month\tDay", "3\t30|4\t1", "0 2 day"),
        ("Year\tWeek", "2023\t52|2024\t1", "0 7 day"),
        ("Year\tDay of year", "2023\t365|2024\t2", "0 2 day"),
        ("Year\tDate", "2023\t31 Dec|2025\t1 Jan", "0 367 day"),
        ("day\thour", "0\t12|1\t0|1\t6", "0.5 1 1.25 day"),
        ("Day\tTime", "1\t18:00|2\t06:00", "1.75 2.25 day"),
        ("Hour\tMinute", "0\t30|1\t15", "0.5 1.25 hour"),
        ("Date\tTime", "2024-03-01\t23:00|2024-03-02\t01:30", "0 2.5 hour"),
        // These say the same thing twice, or one of them says nothing.
        ("Day\tHour", "0\t0|0\t12|1\t24|1\t36", "0 12 24 36 hour"),
        ("Year\tMonth", "2023\t6|2024\t6", "2023 2024 year"),
        ("Year\tDay", "2024\t3|2024\t9", "3 9 day"),
        ("Year\tDate", "2024\t2024-03-01|2024\t2024-03-05", "0 4 day"),
    ] {
        assert_eq!(times(headings, cells, ""), expected, "{headings}: {cells}");
    }
    assert_eq!(times("Year\tMonth", "2023\t12|2024\t1", "time=month,year"), "0 1 month");
    let slip = times("Day\tMonth\tYear", "28\t2\t2023|30\t2\t2023|1\t3\t2023", "");
    assert_eq!(slip, "c.csv, line 3: Year, Month and Day make no date as 2023 2 30.");
}

#[test]
fn day_and_month_are_asked_about_unless_a_date_shows_their_order() {
    let cells = "01/01/2024|01/02/2024|01/03/2024";
    assert_eq!(
        times("Date", cells, ""),
        "c.csv, line 3: Date is ambiguous as 01/02/2024, which could be 1 February 2024 or 2 January 2024; \
         say which with --dates dmy or --dates mdy."
    );
    assert_eq!(
        [times("Date", cells, "dates=dmy"), times("Date", cells, "dates=mdy")],
        ["0 31 60 day", "0 1 2 day"]
    );
    assert_eq!(times("Date", "01/01/2023|01/01/2024", ""), "0 365 day");
    assert!(times("Date", "24-03-01|24-03-08", "").contains("--dates dmy or --dates ymd"));
    assert_eq!(times("Date", "24-03-01|24-03-08", "dates=ymd"), "0 7 day");
    for (cells, options) in
        [("3/1/2024|3/30/2024", "dates=dmy"), ("30/3/2024|3/31/2024", ""), ("20240228|20240231|20240301", "")]
    {
        assert!(times("Date", cells, options).starts_with("c.csv, line 3: Date is"), "{cells}");
    }
}

#[test]
fn a_population_is_never_taken_for_the_time() {
    for (text, expected) in [
        ("Date,Count\n1 Mar 2024,12\n8 Mar 2024,19", "Count 0:12 7:19"),
        (
            "Datum;Hasen;Füchse\n01.03.2024;10;4\n08.03.2024;14;3\n15.03.2024;20;5",
            "Hasen 0:10 7:14 14:20 | Füchse 0:4 7:3 14:5",
        ),
        ("Season,Pairs,Chicks\n2014/15,10,7\n2015/16,14,5", "Pairs 2014:10 2015:14 | Chicks 2014:7 2015:5"),
        ("Survey,Pairs,Chicks\n2015,10,7\n2014,14,5", "Pairs 2014:14 2015:10 | Chicks 2014:5 2015:7"),
        ("Hares,Seen\n10,2024-03-01\n14,2024-03-03", "Hares 0:10 2:14"),
        ("Day visitors,Census year\n10,2001\n14,2002", "Day visitors 2001:10 2002:14"),
        (
            "Ticks,Year,Eggs per day\n10,2001,1\n14,2002,2",
            "Ticks 2001:10 2002:14 | Eggs per day 2001:1 2002:2",
        ),
        ("Survey,Ticks,mm\n2001,10,300\n2002,14,500", "Ticks 2001:10 2002:14 | mm 2001:300 2002:500"),
        ("ticks,sheep\n0,5\n1,6\n0,7\n1,8", "sheep 0:5 0:7 1:6 1:8"),
    ] {
        assert_eq!(shown(text, ""), expected);
    }
    for (text, advice) in [
        (
            "Visit,Hares,Lynx\nspring,10,4\nautumn,14,3",
            "\"Visit\" is no time that runs one way; choose the time",
        ),
        ("Lynx,Hares\n4,10\n3,14\n5,20", "\"Lynx\" is no time that runs one way; choose the time"),
        (
            "Hares,Survey\n10,2001\n14,2002",
            "\"Survey\" could be years; choose the time, as in --time Survey.",
        ),
        ("Year,Hares,Lynx\n2001,10,4\n2001,14,3", "only one time under \"Year\""),
        ("Date,Hares,Lynx\n1 Mxr 2024,10,4\n8 Mxr 2024,14,3", "line 2: Date must be a number, a date"),
        ("Date,Count\n1 Mxr 2024,12\n8 Mxr 2024,19", "line 2: Date must be a number, a date"),
    ] {
        assert!(shown(text, "").contains(advice), "{text:?}: {}", shown(text, ""));
    }
    let stacked = "Jar,Visit,N\nA,1,5\nA,2,6\nB,1,7\nB,2,8";
    assert_eq!(shown(stacked, "split=Jar"), "A 1:5 2:6 | B 1:7 2:8");
    assert!(shown("Jar,N,Visit\nA,5,1\nB,9,1\nA,6,2\nB,3,2", "split=Jar").contains("choose the time"));
}
