//! The files that marking writes. Each is checked before the work starts.

use super::Args;
use crate::{Failure, flags};
use desktop::{Disk, DiskFile, tell};
use engine::words::counted;
use lesson::markbook::Markbook;
use lesson::roll::{ClassList, GradeColumn, Gradebook};
use picture::svg;
use std::path::PathBuf;
use tables::write::CsvStyle;
use tables::{File, FileError};

/// Those that were asked for.
pub struct Outputs {
    /// None for the standard output.
    pub table: Option<DiskFile>,
    chart: Option<DiskFile>,
    filled: Option<(DiskFile, GradeColumn)>,
    feedback: Option<PathBuf>,
    disk: Disk,
}

impl Outputs {
    /// `into` is the gradebook's column.
    pub fn reserve(
        args: &Args,
        disk: &Disk,
        list: Option<&ClassList>,
        into: Option<&str>,
    ) -> Result<Self, Failure> {
        let reserve =
            |flag, path: Option<&PathBuf>| path.map(|path| disk.file(flag, path).reserve()).transpose();
        let table = reserve("--out", Some(&args.out).filter(|out| out.as_os_str() != "-"))?;
        let chart = flags::reserve_chart(args.chart.as_deref(), disk)?;
        let filled = reserve("--filled", args.filled.as_ref())?;
        table.iter().chain(&filled).try_for_each(|file| Gradebook::check_name(file))?;
        let filled = filled.map(|file| column(list, into).map(|column| (file, column))).transpose()?;
        if let Some(folder) = &args.feedback {
            if folder.exists() && !folder.is_dir() {
                return Err(
                    FileError::content(folder.display(), "is a file, and --feedback needs a folder").into()
                );
            }
            std::fs::create_dir_all(folder).map_err(|error| FileError::writing(folder.display(), &error))?;
            disk.file("--feedback", folder.join("student-feedback.html")).reserve()?;
        }
        Ok(Self { table, chart, filled, feedback: args.feedback.clone(), disk: disk.clone() })
    }

    pub fn write(&self, book: &Markbook, style: CsvStyle) -> Result<(), FileError> {
        self.table.iter().try_for_each(|file| book.write_table(file, style))?;
        self.chart.iter().try_for_each(|file| svg::write(&book.class.pooled().svg(), file))?;
        if let Some(folder) = &self.feedback {
            for page in book.feedback() {
                let html = book.document(&book.article(page.row));
                self.disk.file("--feedback", folder.join(page.file_name)).write(html.as_bytes())?;
            }
            book.indiscretions().into_iter().for_each(tell);
        }
        Ok(())
    }

    /// The gradebook must be the list of the `book`.
    pub fn fill(&self, book: &Markbook) -> Result<(), FileError> {
        let gradebook = book.list.as_ref().and_then(|list| list.gradebook.as_ref());
        let Some(((file, column), gradebook)) = self.filled.as_ref().zip(gradebook) else { return Ok(()) };
        let account = book.fill(gradebook, column);
        account.filling.write(file)?;
        account.remarks.iter().for_each(tell);
        let all = counted(book.people().len() as u64, "student");
        tell(format_args!("{} has the marks of {} of {all}.", file.name(), account.filled));
        Ok(())
    }
}

fn column(list: Option<&ClassList>, into: Option<&str>) -> Result<GradeColumn, Failure> {
    let list = list
        .ok_or_else(|| Failure::usage("--filled needs --gradebook, the file that your platform exported."))?;
    let refused = |clause: String| FileError::content(&list.name, clause);
    let no_headings =
        "has no row of headings with the students' names under one, such as Student or First name";
    let gradebook = list.gradebook.as_ref().ok_or_else(|| refused(no_headings.to_owned()))?;
    let into =
        into.ok_or_else(|| Failure::usage("--filled needs --into, the heading of the column to fill."))?;
    Ok(gradebook.column(into).map_err(refused)?.clone())
}
