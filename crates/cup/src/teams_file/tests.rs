//! Teams files as people keep them.

use super::*;
use crate::odds::Odds;
use crate::{Cup, CupSettings, Rating, TeamId, nations};
use engine::{Seed, World};
use std::collections::BTreeSet;
use testing::folder::Folder;

/// Four teams of four, with `edit` applied to the text.
fn read_with(edit: impl Fn(String) -> String) -> Result<Lines, String> {
    let mut text = "team,player,role,shooting,star\n".to_owned();
    for team in ["Ash", "Birch", "Cedar", "Elm"] {
        for number in 1..=4 {
            text += &format!("{team},{team} {number},{},3,2\n", if number == 1 { "keeper" } else { "field" });
        }
    }
    parse(&edit(text), "t.csv").map_err(|error| error.sentence)
}

fn fault(from: &str, to: &str) -> String {
    read_with(|text| text.replace(from, to)).unwrap_err()
}

#[test]
fn a_spreadsheets_habits_change_nothing() {
    let clean = read_with(|text| text);
    assert_eq!(clean.as_ref().unwrap()[0], "Ash\tAsh 1\tkeeper\t3\t\t\t\t\t2\t\t\t");
    let habits: [fn(String) -> String; 6] = [
        |text| text + "Total,,,48,32\n",
        |text| format!("Our league;;\n;;\n{}", text.replace(',', ";").replace(";3;", ";3,0;")),
        |text| text.replace("team,player", "Team Name, PLAYER").replace("keeper", "GK"),
        |text| text.replace("\nAsh,Ash 2,field,3,2", "\n,Ash 2,field,3,"),
        |text| text.replace("Birch,Birch 3", "BIRCH ,\"Birch\n3\""),
        |text| {
            text.replace("Ash,Ash 1,keeper,3,2\n", "")
                .replace("Birch,Birch 2", "Ash,Ash 1,keeper,3,2\nBirch,Birch 2")
        },
    ];
    for (index, habit) in habits.into_iter().enumerate() {
        assert_eq!(read_with(habit), clean, "habit {index}");
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let make_up = "but a team has 4 players: a keeper and three in the field.";
    assert_eq!(
        fault("Ash 3,field,3", "Ash 3,field,6"),
        "t.csv, line 4: shooting must be a whole number from 1 to 5, not 6."
    );
    assert_eq!(
        fault("Ash 3,field,3,2", "Ash 3,field,3,4"),
        "t.csv, line 4: \"Ash\" has star 4 here but 2 on line 2; a team's rows must agree."
    );
    assert_eq!(
        fault("Elm,Elm 4,field,3,2", ""),
        format!("t.csv, line 14: \"Elm\" has only 3 players, {make_up}")
    );
    assert_eq!(
        fault("Elm,Elm 4", "Ash,Elm 4"),
        format!("t.csv, line 14: \"Elm\" has only 3 players, {make_up}")
    );
    assert_eq!(
        fault("Elm 1,keeper", "Elm 1,field"),
        format!("t.csv, line 14: \"Elm\" has no keeper, {make_up}")
    );
    assert!(fault("Elm 2,field", "Elm 2,keeper").starts_with("t.csv, line 15: \"Elm 2\" is a second keeper"));
    assert_eq!(
        fault("shooting", "shoting"),
        "t.csv, line 1: There is no column \"shoting\"; did you mean shooting?"
    );
    assert_eq!(
        read_with(|text| text[..text.find("Elm").unwrap()].to_owned()).unwrap_err(),
        "t.csv, line 13: The table ends after 3 teams, but a cup needs at least 4."
    );
}

/// The teams in `text`, and the note on how it was read.
fn read_text(text: &str) -> (Vec<TeamSheet>, String) {
    let folder = Folder::default().with("t.csv", text);
    let mut warnings = tables::Warnings::default();
    let lines =
        read(&*folder.file("t.csv"), None, &mut warnings).unwrap_or_else(|error| panic!("{text}: {error}"));
    (sheet::from_lines(&lines).unwrap(), warnings.into_iter().collect())
}

fn players(team: &TeamSheet) -> [&str; 4] {
    team.players.each_ref().map(|player| player.name.as_str())
}

const RATED: &str = "team,rating\nAshby,1410\nBrill,1900\nCorby,1200\nDeal,1650\n";

#[test]
fn teams_alone_get_players_of_their_own() {
    let (teams, note) = read_text("Ashby\nBrill\nCorby\nFrance");
    assert_eq!(note, "How t.csv was read: players invented.");
    assert_eq!(teams.iter().flat_map(players).collect::<BTreeSet<_>>().len(), 16);
    // Pinned, since a file must give the same cup in every release.
    assert_eq!(players(&teams[0]), ["Iolo Maddox", "Moez Jerbi", "Winston Gayle", "Olman Brenes"]);
    assert_eq!(players(&teams[3]), players(&nations::sheets().nth(1).unwrap()));
    for text in [
        "Teams\nAshby\nBrill\nCorby\nFrance",
        "Our cup\n1. Ashby\n2. Brill\n3. Corby\n4. France",
        "Ashby, Brill, Corby, France",
    ] {
        assert_eq!(read_text(text).0, teams, "{text:?}");
    }
}

#[test]
fn ratings_become_reputation_and_star_in_any_usual_table() {
    let (teams, note) = read_text(RATED);
    let marks: Vec<_> = teams.iter().map(|team| [0, 1].map(|at| team.qualities[at].unwrap().get())).collect();
    assert_eq!(marks, [[2, 2], [5, 5], [1, 1], [4, 3]]);
    assert!(note.contains("reputation and star scaled from \"rating\""), "{note}");
    for text in [
        "```csv\nteam,rating\nAshby,1410\nBrill,1900\nCorby,1200\nDeal,1650\n```",
        "Ashby,1410\nBrill,1900\nCorby,1200\nDeal,1650",
        "Rank;Club;Country;Elo\n3;Ashby;ENG;1.410,0\n1;Brill;ENG;1.900,0\n4;Corby;ENG;1.200\n2;Deal;ENG;1650\nSource: us",
        "Teams\n\nPos,Name,Played,Pts\n3,Ashby,9,21\n1,Brill,9,70\n4,Corby,9,0\n2,Deal,9,45",
    ] {
        assert_eq!(read_text(text).0, teams, "{text:?}");
    }
    assert_eq!(read_text(&RATED.replace("1410", "n/a")).0[0].qualities, [Some(Rating::AVERAGE); 5]);
    let (ranked, _) = read_text("Rank,Country\n1,A\n2,B\n3,C\n4,D");
    assert!(ranked[0].qualities[0] > ranked[3].qualities[0]);
}

#[test]
fn the_higher_rated_win_more_often_whatever_the_seed() {
    let settings =
        CupSettings { teams: parse(RATED, "t.csv").unwrap(), neutral: true, ..CupSettings::default() };
    for seed in 0..3 {
        let odds = Odds::from_the_start(&Cup::new(&settings, Seed(seed)).unwrap(), 0..600);
        let titles = [2, 0, 3, 1].map(|team| odds.title(TeamId(team)));
        assert!(titles.is_sorted(), "{titles:?}");
    }
}

#[test]
fn other_words_for_the_headings_and_roles_are_read() {
    let clean = read_with(|text| text);
    for heading in [
        "Club,Name,Position,Shooting (out of 5),Stars",
        "Country,Player,Pos,Shooting /5,star",
        "Teams,Players,role,Shooting skill,star",
    ] {
        let edit = |text: String| {
            text.replace("team,player,role,shooting,star", heading)
                .replace("keeper", "Goalkeeper")
                .replace("field", "Striker")
        };
        assert_eq!(read_with(edit), clean, "{heading}");
    }
}

#[test]
fn players_may_stand_side_by_side() {
    let rows = |pattern: &str| ["A", "B", "C", "D"].map(|team| pattern.replace('X', team)).join("\n");
    let (teams, _) =
        read_text(&format!("Team,Player 1,Player 2,Player 3,Player 4\n{}", rows("X,X1,X2,X3,X4")));
    assert_eq!(players(&teams[1]), ["B1", "B2", "B3", "B4"]);
    assert_eq!(read_text(&format!("Teams,Players\n{}", rows("X,\"X1, X2, X3, X4\""))).0, teams);
}

#[test]
fn a_squad_gives_a_keeper_and_its_best_three_with_skills_scaled() {
    let row = |row: usize| {
        let (team, number) = (row / 23, row % 23);
        let (role, catching) = if number < 3 { ("GK", 70 + number % 2) } else { ("Defender", 10) };
        format!("T{team},P{number},{role},{},{catching},{}\n", 50 + number * 7 % 23 * 2, 50 + number)
    };
    let (teams, note) = read_text(&format!(
        "team,player,position,shooting,catching,speed\n{}",
        (0..92).map(row).collect::<String>()
    ));
    assert_eq!(players(&teams[2]), ["P1", "P3", "P13", "P16"]);
    assert_eq!(
        teams[2].players[1].skills.map(|skill| skill.map(Rating::get)),
        [Some(5), None, None, Some(1)]
    );
    assert!(note.contains("a keeper and the best three of") && note.contains("scaled from 100"), "{note}");
}

#[test]
fn a_thin_squad_among_others_is_filled_up() {
    let (teams, note) = read_text("Club,Player\nA,Al\nA,Bo\nB,Cy\nC,Di\nD,Ed");
    assert_eq!(players(&teams[0])[..2], ["Al", "Bo"]);
    assert!(note.contains("players invented for \"A\""), "{note}");
}

#[test]
fn of_too_many_teams_the_strongest_play() {
    let rows: String = (0..200).map(|team| format!("T{team},{}\n", team * 7 % 200)).collect();
    let (teams, note) = read_text(&format!("team,points\n{rows}"));
    let expected = (0..200).filter(|team| team * 7 % 200 >= 136).map(|team| format!("T{team}"));
    assert!(teams.iter().map(|team| team.name.clone()).eq(expected));
    assert!(note.contains("the strongest 64 of 200 teams"), "{note}");
    let rows: String = (0..65 * 4).map(|row| format!("T{},P{row}\n", row / 4)).collect();
    assert!(read_text(&format!("team,player\n{rows}")).1.contains("the first 64 of 65 teams"));
}

#[test]
fn more_columns_leave_a_table_of_fours_as_it_was() {
    let wider = |text: String| {
        let (header, rows) = text.split_once('\n').unwrap();
        format!(
            "{header},Country,Name,Position,Rating,Speed (km/h)\n{}",
            rows.replace('\n', ",Peru,x,GK,77,31\n")
        )
    };
    assert_eq!(read_with(wider), read_with(|text| text));
}

#[test]
fn a_table_that_cannot_be_understood_is_refused() {
    let refusal = |text| parse(text, "t.csv").unwrap_err().sentence;
    assert!(refusal("team,kicker\nA,x\nA,y").starts_with("t.csv, line 3: \"A\" is on line 2 too"));
    assert!(refusal("rating\n1\n2\n3\n4").contains("no column headed team"));
    assert!(refusal("who,what\nA,x\nB,y").contains("no column headed team"));
    assert!(refusal("team,rating\nA,high\nB,2").contains("line 2: rating must be a number"));
}

#[test]
fn odd_names_survive_being_written_and_read_and_are_never_formulas() {
    let mut teams = Cup::new(&CupSettings::default(), Seed(1)).unwrap().teams().to_vec();
    for (player, name) in teams[0].players.iter_mut().zip(["=1+1", "Tom \"Tiny\"", "Smith, Jr", "'@Seán"]) {
        player.person.name = name.into();
    }
    let text = tables::Source::of_bytes("teams.csv", &to_csv(&teams)).unwrap().text;
    assert!(text.contains(",'=1+1,"));
    let settings = CupSettings { teams: parse(&text, "t.csv").unwrap(), ..CupSettings::default() };
    assert_eq!(Cup::new(&settings, Seed(2)).unwrap().teams(), teams);
}

#[test]
fn the_column_of_teams_can_be_chosen() {
    let source = Source::of_text("t.csv", "team,Town,rating\nA,Ayr,1\nB,Bath,2\nC,Cork,3\nD,Deal,4");
    let [own, other] = [None, Some("town")].map(|column| preview(&source, column));
    assert_eq!((own.chosen, other.chosen, other.columns[0].label.as_str()), (Some(0), Some(1), "team"));
    assert!(own.summary.contains("\"A\"") && other.summary.contains("\"Ayr\""));
    assert!(preview(&source, Some("Tawn")).lines.unwrap_err().sentence.ends_with("the nearest is \"Town\"."));
}

#[test]
fn a_players_name_may_be_in_two_columns() {
    let rows: String = ["A", "B", "C", "D"].map(|team| format!("{team},Jo,Ray {team},GK\n")).concat();
    let read = |headings: &str| parse(&format!("Team,{headings},Position\n{rows}"), "t.csv");
    let whole = parse(&format!("team,player,role\n{}", rows.replace("Jo,", "Jo ")), "t.csv").unwrap();
    for headings in
        ["First name,Last name", "Name,Surname", "Vorname,Name", "Player first name,Player last name"]
    {
        assert_eq!(read(headings).unwrap(), whole, "{headings}");
    }
    assert!(
        read("Called,Family")
            .unwrap_err()
            .sentence
            .contains("if each row is a player, head their names player")
    );
}
