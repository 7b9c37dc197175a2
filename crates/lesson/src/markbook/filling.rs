//! From the points to the gradebook's column.

use super::{Markbook, Query};
use crate::roll::{Filling, GradeColumn, Gradebook};
use engine::words::{counted, quoted};

/// What filling a column does.
pub struct Account<'a> {
    pub filling: Filling<'a>,
    /// How many students get their mark.
    pub filled: usize,
    /// A sentence for each who is left as they were, and for whatever else the teacher should know.
    pub remarks: Vec<String>,
}

impl Markbook {
    /// The `gradebook` must be that of its list.
    pub fn fill<'a>(&self, gradebook: &'a Gradebook, column: &GradeColumn) -> Account<'a> {
        let mut account = Account { filling: gradebook.filling(column), filled: 0, remarks: Vec::new() };
        let (out_of, heading) = (self.out_of(), quoted(&column.heading));
        if let Some(theirs) = column.out_of.filter(|&theirs| theirs != f64::from(out_of)) {
            account.remarks.push(format!(
                "{heading} is out of {theirs}, and the lesson out of {out_of}. The points are not scaled."
            ));
        }
        if gradebook.is_workbook() {
            account.remarks.push(
                "The gradebook is a workbook, so only the values of its sheet are written back.".to_owned(),
            );
        }
        let (files, mut reasons) = (self.files_by_person(), vec![None; self.people().len()]);
        for person in self.grades.iter().filter(|grade| !grade.counts()).filter_map(|grade| grade.person) {
            reasons[person] = (!files.contains_key(&person)).then_some("their file fails a check");
        }
        for query in self.queries() {
            match query {
                Query::Which { person, .. } => reasons[person] = Some("they have files that differ"),
                Query::Whose { candidates, .. } => {
                    for place in candidates.into_iter().filter(|place| !files.contains_key(place)) {
                        reasons[place] = Some("a file may be theirs, but that is not sure");
                    }
                }
            }
        }
        for (place, person) in self.people().iter().enumerate() {
            let grade = files.get(&place).map(|rows| &self.grades[rows[0]]);
            let reason =
                match (reasons[place], grade.and_then(|grade| Some((grade.points()?, grade.unmarked())))) {
                    (Some(reason), _) => reason.to_owned(),
                    (None, None) => "no hand-in".to_owned(),
                    (None, Some((points, 0))) => {
                        account.filled += 1;
                        let replaced = account.filling.give(person, points);
                        let remark = |old: String| {
                            format!("{} had {}, and gets {points}.", person.label, quoted(&old))
                        };
                        account.remarks.extend(replaced.map(remark));
                        continue;
                    }
                    (None, Some((_, some))) => format!("{} unmarked", counted(some as u64, "answer")),
                };
            account.remarks.push(format!("{} is left as they were: {reason}.", person.label));
        }
        account
    }
}
