//! The cup's teams file: a table with a row for each player, or for each team.
//!
//! Whatever its shape, it is brought into rows of four players a team, which [`sheet::gather`] checks.

mod entrants;
mod headings;
mod invent;
mod rows;
mod scale;
mod squad;

use crate::sheet::{self, COLUMNS};
use crate::{Team, TeamSheet};
use engine::settings::{FileKind, Lines};
use tables::write::{csv_line, for_spreadsheet};
use tables::{Asker, File, FileError, Preview, Source, Warnings};

/// A teams file, as a setting names it.
pub const KIND: FileKind = FileKind::Table("a teams file", preview);

/// Reads a teams file into the lines that the cup's `teams` setting holds.
pub fn read(file: &dyn File, sheet: Option<&str>, warnings: &mut Warnings) -> Result<Lines, FileError> {
    preview_for(&*Source::read(file)?.on_sheet(sheet)?, None, Asker::Flags).accept(warnings).map(Lines::from)
}

/// As [`read`], for text that has been decoded; `file` is for messages.
pub fn parse(text: &str, file: &str) -> Result<Lines, FileError> {
    preview(&Source::of_text(file, text), None).lines.map(Lines::from)
}

/// The teams and how they were read, with their names from the sheet and the column of a `choice`, if there is one.
pub fn preview(source: &Source, choice: Option<&str>) -> Preview {
    preview_for(source, choice, Asker::Window)
}

fn preview_for(source: &Source, choice: Option<&str>, asker: Asker) -> Preview {
    Preview::of(source, choice, asker, |source, column, preview| {
        let roster = rows::read(source, column, preview)?;
        let header_line = roster.header.line;
        let sheets = entrants::line_ups(roster, &mut preview.reading)
            .and_then(|rows| sheet::gather(rows.into_iter(), header_line));
        let sheets = sheets.map_err(|fault| FileError::at_line(&source.name, fault.line, fault.sentence))?;
        preview.summary =
            Preview::sum_up(&sheets.iter().map(|sheet| &sheet.name).collect::<Vec<_>>(), "team");
        Ok(sheet::to_lines(&sheets).to_vec())
    })
}

/// The teams as a file that [`read`] accepts and a spreadsheet opens.
pub fn to_csv(teams: &[Team]) -> Vec<u8> {
    let rows = teams.iter().flat_map(|team| TeamSheet::from(team).rows()).map(csv_line);
    for_spreadsheet((csv_line(COLUMNS) + &rows.collect::<String>()).as_bytes()).into_owned()
}

#[cfg(test)]
mod tests;
