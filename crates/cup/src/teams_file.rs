//! The cup's teams file: a table with a row for each player.

use crate::sheet::{self, COLUMNS, Cells};
use crate::{Team, TeamSheet};
use engine::settings::Lines;
use engine::words::{nearest, quoted};
use tables::table::{Table, TableRow, plain};
use tables::write::{csv_line, unguarded};
use tables::{File, FileError, text};

/// Reads a teams file into the lines that the cup's `teams` setting holds.
pub fn read(file: &dyn File) -> Result<Lines, FileError> {
    parse(&text::read(file)?, &file.name())
}

/// The teams as a file that [`read`] accepts and a spreadsheet opens.
pub fn to_csv(teams: &[Team]) -> Vec<u8> {
    let rows = teams.iter().flat_map(|team| TeamSheet::from(team).rows()).map(csv_line);
    // Without the byte-order mark, Excel garbles accents.
    format!("\u{feff}{}{}", csv_line(COLUMNS), rows.collect::<String>()).into_bytes()
}

/// As [`read`], for text that has been decoded; `file` is for messages.
pub fn parse(text: &str, file: &str) -> Result<Lines, FileError> {
    let is_header = |row: &TableRow| COLUMNS[..2].iter().all(|name| !columns_for(row, name).is_empty());
    let table = Table::find(text, is_header)
        .ok_or_else(|| FileError::content(file, "has no header row with the columns team and player"))?;
    let columns = find_columns(&table.header)
        .map_err(|sentence| FileError::at_line(file, table.header.line, sentence))?;
    let mut team_above = String::new();
    let rows = table.rows().filter(|row| !is_note(row, &columns)).map(|row| {
        let mut cells: Cells =
            columns.map(|column| column.map_or("", |column| unguarded(row.cell(column))).to_owned());
        // A spreadsheet saves a merged cell in its first row only.
        if cells[0].is_empty() {
            cells[0].clone_from(&team_above);
        }
        team_above.clone_from(&cells[0]);
        (row.line, cells)
    });
    let sheets = sheet::gather(rows, table.header.line);
    Ok(sheet::to_lines(&sheets.map_err(|fault| FileError::at_line(file, fault.line, fault.sentence))?))
}

/// Whether a row is a comment or a sum, or holds nothing in the columns that we read.
fn is_note(row: &TableRow, columns: &[Option<usize>]) -> bool {
    let filled = columns.iter().flatten().filter(|&&column| !row.cell(column).is_empty()).count();
    let has_player = columns[1].is_some_and(|column| !row.cell(column).is_empty());
    let is_sum = row.cells.iter().any(|cell| ["total", "totals", "sum", "average"].contains(&&*plain(cell)));
    filled == 0 || (filled == 1 && row.cell(0).starts_with('#')) || (is_sum && !has_player)
}

fn columns_for(header: &TableRow, name: &str) -> Vec<usize> {
    let spellings =
        [name.to_owned(), format!("{name} name"), format!("{name} rating"), format!("{name} 1-5")];
    spellings.iter().flat_map(|spelling| header.columns_headed(spelling)).collect()
}

/// Where each of [`COLUMNS`] is. A near miss is refused: ignoring it would replace the user's
/// figures with drawn ones.
fn find_columns(header: &TableRow) -> Result<[Option<usize>; 12], String> {
    let mut found = [None; 12];
    for (place, name) in found.iter_mut().zip(COLUMNS) {
        match columns_for(header, name)[..] {
            [] => {}
            [column] => *place = Some(column),
            _ => return Err(format!("There are two columns headed {name}; remove or rename one.")),
        }
    }
    let missing: Vec<&str> =
        COLUMNS.into_iter().zip(found).filter(|(_, at)| at.is_none()).map(|(name, _)| name).collect();
    for (_, heading) in header.cells.iter().enumerate().filter(|&(column, _)| !found.contains(&Some(column)))
    {
        let is_slip =
            |name: &&str| strsim::normalized_damerau_levenshtein(&heading.to_lowercase(), name) > 0.74;
        if let Some(name) = nearest(heading, &missing).filter(is_slip) {
            return Err(format!("There is no column {}; did you mean {name}?", quoted(heading)));
        }
    }
    Ok(found)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Cup, CupSettings};
    use engine::{Seed, World};

    /// Four teams of four, with `edit` applied to the text.
    fn read_with(edit: impl Fn(String) -> String) -> Result<Lines, String> {
        let mut text = "team,player,role,shooting,star\n".to_owned();
        for team in ["Ash", "Birch", "Cedar", "Elm"] {
            for number in 1..=4 {
                text +=
                    &format!("{team},{team} {number},{},3,2\n", if number == 1 { "keeper" } else { "field" });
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
            format!("t.csv, line 17: \"Elm 4\" is a fifth player for \"Ash\", {make_up}")
        );
        assert_eq!(
            fault("Elm 1,keeper", "Elm 1,field"),
            format!("t.csv, line 14: \"Elm\" has no keeper, {make_up}")
        );
        assert!(
            fault("Elm 2,field", "Elm 2,keeper").starts_with("t.csv, line 15: \"Elm 2\" is a second keeper")
        );
        assert_eq!(
            fault("shooting", "shoting"),
            "t.csv, line 1: There is no column \"shoting\"; did you mean shooting?"
        );
        assert_eq!(
            read_with(|text| text[..text.find("Elm").unwrap()].to_owned()).unwrap_err(),
            "t.csv, line 13: The table ends after 3 teams, but a cup needs at least 4."
        );
    }

    #[test]
    fn a_sixty_fifth_team_is_refused_on_its_line() {
        let rows: String = (0..65 * 4).map(|row| format!("T{},P{row}\n", row / 4)).collect();
        let error = parse(&format!("team,player\n{rows}"), "t.csv").unwrap_err();
        assert_eq!(error.sentence, "t.csv, line 258: \"T64\" is one team too many; a cup holds at most 64.");
    }

    #[test]
    fn odd_names_survive_being_written_and_read_and_are_never_formulas() {
        let mut teams = Cup::new(&CupSettings::default(), Seed(1)).unwrap().teams().to_vec();
        for (player, name) in teams[0].players.iter_mut().zip(["=1+1", "Tom \"Tiny\"", "Smith, Jr", "'@Seán"])
        {
            player.person.name = name.into();
        }
        let text = text::decode(&to_csv(&teams)).unwrap();
        assert!(text.contains(",'=1+1,"));
        let settings = CupSettings { teams: parse(&text, "t.csv").unwrap(), ..CupSettings::default() };
        assert_eq!(Cup::new(&settings, Seed(2)).unwrap().teams(), teams);
    }
}
