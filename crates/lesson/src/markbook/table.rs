//! The table of marks, as CSV or as a workbook.

use super::{Grade, Markbook};
use crate::marking::{HandIn, name_order};
use crate::text::{as_cell, folded};
use crate::{Mark, Points};
use std::collections::BTreeSet;
use tables::write::{Cell, CsvStyle, csv_line, for_spreadsheet, workbook};
use tables::{File, FileError};

/// The columns that come before the questions'.
pub const HEADINGS: [&str; 9] =
    ["file", "student", "seed", "lesson", "replay", "steps", "changes", "same_as", "score"];
/// Those that come after them, and before each question's points and comment.
const LATER_HEADINGS: [&str; 5] = ["needs_look", "same_student", "points", "out_of", "unmarked"];

impl Markbook {
    pub fn table(&self, style: CsvStyle) -> String {
        let rows = self.cells(false);
        let is_text = |&column: &usize| rows[1..].iter().any(|row| matches!(row[column], Cell::Text(_)));
        let lines: String = rows.iter().map(|row| csv_line(row.iter().map(Cell::to_string))).collect();
        style.table(&lines, &(0..rows[0].len()).filter(is_text).collect::<Vec<_>>()).into_owned()
    }

    pub fn workbook(&self) -> Vec<u8> {
        workbook("Marks", &self.cells(true))
    }

    /// As a workbook if the file's name says so.
    pub fn write_table(&self, file: &dyn File, style: CsvStyle) -> Result<(), FileError> {
        match file.has_ending("xlsx") {
            true => file.write(&self.workbook()),
            false => file.write(&for_spreadsheet(self.table(style).as_bytes())),
        }
    }

    fn headings(&self) -> Vec<String> {
        let ids = || self.class.lesson.script.questions().map(|question| &question.id);
        let own = ids().flat_map(|id| [id.clone(), format!("{id}_right")]);
        let mut headings: Vec<String> = HEADINGS.map(str::to_owned).into_iter().chain(own).collect();
        let mut taken: BTreeSet<String> = headings.iter().map(|heading| folded(heading)).collect();
        let added = ids().flat_map(|id| [format!("{id}_points"), format!("{id}_comment")]);
        for mut heading in LATER_HEADINGS.map(str::to_owned).into_iter().chain(added) {
            // A question keeps its ID, and no ID starts with an underscore.
            while !taken.insert(folded(&heading)) {
                heading.insert(0, '_');
            }
            headings.push(heading);
        }
        headings
    }

    /// Where it `reads_numbers`, an answer that is asked for as a number, and is plainly one, is a number.
    fn cells(&self, reads_numbers: bool) -> Vec<Vec<Cell>> {
        let headings: Vec<Cell> = self.headings().into_iter().map(Cell::Text).collect();
        let files = (0..self.grades.len())
            .map(|row| (&*self.class.rows[row].student, self.row_cells(row, reads_numbers)));
        let missing = self.missing().into_iter().map(|person| {
            let mut cells = vec![Cell::Empty; headings.len()];
            (cells[1], cells[3]) = (Cell::text(&person.label), Cell::text("missing"));
            (&*person.name, cells)
        });
        let mut rows: Vec<_> = files.chain(missing).collect();
        rows.sort_by_cached_key(|(name, _)| name_order(name));
        [headings].into_iter().chain(rows.into_iter().map(|(_, cells)| cells)).collect()
    }

    fn row_cells(&self, place: usize, reads_numbers: bool) -> Vec<Cell> {
        let count = |count: Option<usize>| count.map_or(Cell::Empty, |count| Cell::Number(count as f64));
        let points =
            |points: Option<Points>| points.map_or(Cell::Empty, |points| Cell::Number(points.into()));
        let file = |name: Option<&str>| Cell::text(&name.map(as_cell).unwrap_or_default());
        let (row, grade): (_, &Grade) = (&self.class.rows[place], &self.grades[place]);
        let HandIn { source, work, verdict, .. } = &*row.hand_in;
        // A spreadsheet would round a seed of more than 15 digits.
        let whole =
            |number: Option<u64>| number.map_or(Cell::Empty, |number| Cell::of_typed(&number.to_string()));
        let mut cells = vec![
            file(Some(&source.name)),
            Cell::text(&row.student),
            whole(work.as_ref().map(|work| work.seed.0)),
            Cell::text(row.lesson.word()),
            Cell::text(verdict.word()),
            whole(row.steps()),
            count(row.changes),
            file(row.same_as.as_deref()),
            count(row.score()),
        ];
        for (answer, question) in row.answers.iter().zip(self.class.lesson.script.questions()) {
            let cell = if reads_numbers && question.wants_number() { Cell::of_typed } else { Cell::text };
            cells.extend([cell(&answer.text), count(answer.mark.and_then(Mark::is_right).map(usize::from))]);
        }
        let open = row.answers.iter().zip(&grade.answers).filter(|(_, graded)| !graded.is_by_hand);
        let open = open.filter(|(answer, _)| answer.mark.and_then(Mark::doubt).is_some());
        cells.extend([
            Cell::text(&open.map(|(answer, _)| &*answer.id).collect::<Vec<_>>().join(" ")),
            file(row.same_student.as_deref()),
            points(grade.points()),
            points(grade.counts().then(|| self.out_of())),
            count(grade.counts().then(|| grade.unmarked())),
        ]);
        for (graded, question) in grade.answers.iter().zip(self.class.lesson.script.questions()) {
            let earns = grade.counts() && self.worth(question) > Points::ZERO;
            let comment = graded.comment.map_or("", |id| self.marks.comment(id));
            cells.extend([points(graded.points.filter(|_| earns)), Cell::text(comment)]);
        }
        cells
    }
}
