//! `wildgrid mark`.

mod outputs;

use super::{Context, Failure, Subcommand, flags, progress};
use crate::failure::warned;
use desktop::{DiskFile, files_within, tell};
use engine::words::{printable, some_of};
use lesson::Lesson;
use lesson::markbook::{Markbook, MarksFile};
use lesson::marking::{Class, Gathered, HandIn, HandInFile, gather, take_in};
use lesson::roll::ClassList;
use outputs::Outputs;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use tables::write::CsvStyle;
use tables::{File, FileError};

const EXAMPLES: &str = "\
A bad file gets its row, and a line that says why. So does an answer that cannot be read for sure: it is
neither right nor wrong, and needs_look lists it. It exits 0 once the table is written.

Examples:
  wildgrid mark hand-ins --lesson grass.toml --out class.csv --chart class.png
  wildgrid mark submissions.zip late.wildgrid --lesson grass.toml --out class.xlsx --class 9b.txt
  wildgrid mark --marks 9b.wildmarks --out class.csv --feedback pages
  wildgrid mark --marks 9b.wildmarks --out - --gradebook grades.csv --into Wolves --filled upload.csv";

/// Replay a class's hand-ins, and mark them against a lesson
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saves, and folders or zips of them
    #[arg(required_unless_present = "marks", value_name = "SAVE_OR_FOLDER_OR_ZIP")]
    hand_ins: Vec<PathBuf>,
    /// Your lesson, with its answers
    #[arg(long, value_name = "LESSON.toml", required_unless_present = "marks")]
    lesson: Option<PathBuf>,
    /// The table, with a row for each file; - prints it
    #[arg(long, value_name = "CLASS.csv|.xlsx")]
    out: PathBuf,
    /// Marks and comments that the window saved, with their hand-ins, lesson and list
    #[arg(long, value_name = "FILE.wildmarks")]
    marks: Option<PathBuf>,
    /// Everybody who should hand in: a list of names, or a gradebook's export
    #[arg(long, value_name = "LIST")]
    class: Option<PathBuf>,
    /// The grades that Canvas, Moodle or Google Classroom exported. It serves as the class list too
    #[arg(long, value_name = "EXPORT", requires = "filled")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column for the points, by its heading or its number
    #[arg(long, value_name = "COLUMN", requires = "filled")]
    into: Option<String>,
    /// The gradebook with that column filled
    #[arg(long, value_name = "FILE")]
    filled: Option<PathBuf>,
    /// A folder for a page for each student
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// The class's runs over one another, as .svg or .png
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// semicolon suits a spreadsheet that writes decimals with a comma
    #[arg(long, value_name = "comma|semicolon", default_value_t)]
    csv_style: CsvStyle,
    /// How many threads to use; by default, one a core
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let disk = &context.disk;
        let kept =
            self.marks.as_ref().map(|path| MarksFile::read(&disk.file("--marks", path))).transpose()?;
        let MarksFile { lesson, list: kept_list, hand_ins: kept_files, marks } = kept.unwrap_or_default();
        let lesson = self.lesson(context, lesson.as_deref())?;
        let read = |file: &dyn File| warned(|warnings| ClassList::read(file, warnings)).map(Arc::new);
        let [class, gradebook] = [("--class", &self.class), ("--gradebook", &self.gradebook)]
            .map(|(flag, path)| path.as_ref().map(|path| read(&disk.file(flag, path))).transpose());
        let (class, gradebook) = (class?, gradebook?);
        let list = match class.or(gradebook.clone()) {
            None => kept_list.map(|file| read(&*file)).transpose()?,
            given => given,
        };
        let gradebook = gradebook.or(list.clone());
        let (Gathered { sources, passed_over }, mut earlier) = (self.gather(context)?, Gathered::default());
        kept_files.into_iter().for_each(|file| earlier.add_kept(file));
        let outputs = Outputs::reserve(
            &self,
            disk,
            gradebook.as_deref(),
            self.into.as_deref().or(marks.into.as_deref()),
        )?;
        lesson::marking::tell_passed_over(&passed_over).into_iter().for_each(tell);
        if sources.is_empty() && earlier.sources.is_empty() {
            let places = self.hand_ins.iter().chain(&self.marks).map(|path| path.to_string_lossy());
            return Err(Failure::usage(format!("There is no .wildgrid file in {}.", some_of(places, "or"))));
        }
        if let Some(path) =
            self.lesson.as_ref().filter(|_| lesson.script.questions().all(|own| own.key.is_none()))
        {
            tell(FileError::content(path.display(), "has no answers in it, so every score is 0"));
        }

        let mut hand_ins = self.examine(context, &lesson, earlier.sources)?;
        take_in(&mut hand_ins, self.examine(context, &lesson, sources)?);
        let book = Markbook::new(Arc::new(Class::mark(Arc::new(lesson), &hand_ins)), list, marks);
        (0..book.grades.len()).flat_map(|row| book.doubts(row)).for_each(tell);
        book.queries().iter().for_each(|query| tell(book.ask(query, |path| path)));
        if self.filled.is_none() {
            book.missing()
                .iter()
                .for_each(|person| tell(printable(&format!("{} has no hand-in.", person.label))));
        }
        outputs.write(&book, self.csv_style)?;
        outputs.fill(&Markbook::new(Arc::clone(&book.class), gradebook, book.marks().clone()))?;
        tell(format_args!("Marked {}", book.summary()));
        if outputs.table.is_none() {
            context.out.write_all(book.table(self.csv_style).as_bytes())?;
        }
        Ok(())
    }
}

impl Args {
    /// The one that is named, or else the one that was `kept` with the marks.
    fn lesson(&self, context: &Context, kept: Option<&str>) -> Result<Lesson, Failure> {
        let (scenes, marks) = (context.scenes, self.marks.clone().unwrap_or_default());
        let damaged = |error| FileError::input(format!("{}: {error}", marks.display()));
        let kept = kept.map(|text| scenes.parse_lesson(text)).transpose().map_err(damaged)?;
        let Some(path) = &self.lesson else {
            return Ok(kept.ok_or_else(|| {
                FileError::content(marks.display(), "has no lesson in it; name one with --lesson")
            })?);
        };
        let own =
            warned(|warnings| scenes.read_lesson(Arc::new(context.disk.file("--lesson", path)), warnings))?;
        match kept.is_none_or(|kept| kept.script.has_questions_of(&own.script)) {
            true => Ok(own),
            false => Err(FileError::content(
                marks.display(),
                format!("has marks for other questions than those of {}", path.display()),
            )
            .into()),
        }
    }

    fn examine(
        &self,
        context: &Context,
        lesson: &Lesson,
        sources: Vec<HandInFile>,
    ) -> Result<Vec<Arc<HandIn>>, Failure> {
        let (scenes, steps) = (context.scenes, lesson.script.counted_steps());
        let bar = progress::bar(sources.len() as u64, "files");
        let examined = sources
            .into_par_iter()
            .map(|source| Arc::new(scenes.examine(source).counting_at(&steps).finish()));
        flags::on_threads(self.threads, || Ok(examined.inspect(|_| bar.inc(1)).collect()))
    }

    /// Each file once, however often it is named.
    fn gather(&self, context: &Context) -> Result<Gathered, Failure> {
        let (mut gathered, mut seen) = (Gathered::default(), BTreeSet::new());
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        // They may lie among the hand-ins, from an earlier marking.
        let own = [&self.lesson, &self.chart, &self.marks, &self.class, &self.gradebook, &self.filled];
        let own: Vec<_> =
            own.into_iter().flatten().chain([&self.out]).chain(&self.feedback).map(real).collect();
        for given in &self.hand_ins {
            let failed = |error| FileError::reading(given.display(), &error);
            let is_named = !given.metadata().map_err(failed)?.is_dir();
            for path in
                files_within(given).map_err(failed)?.into_iter().filter(|path| seen.insert(real(path)))
            {
                let peek = DiskFile::alone(&path);
                let is_hand_in = is_named || engine::save::is_save(&*peek) || lesson::marking::is_zip(&*peek);
                if is_hand_in || !own.iter().any(|own| real(&path).starts_with(own)) {
                    let file = context.disk.file("a hand-in", path);
                    file.register();
                    gather(Arc::new(file), is_named, &mut gathered);
                }
            }
        }
        Ok(gathered)
    }
}
