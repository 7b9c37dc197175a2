//! `wildgrid mark`.

use super::{Context, Failure, Subcommand, flags, progress};
use crate::failure::warned;
use desktop::{DiskFile, files_within, tell};
use engine::words::some_of;
use lesson::marking::{Class, Gathered, gather};
use picture::svg;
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
  wildgrid mark submissions.zip late.wildgrid --lesson grass.toml --out class.csv";

/// Replay a class's hand-ins, and mark them against a lesson
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Saves, and folders or zips of them
    #[arg(required = true, value_name = "SAVE_OR_FOLDER_OR_ZIP")]
    hand_ins: Vec<PathBuf>,
    /// Your lesson, with its answers
    #[arg(long, value_name = "LESSON.toml")]
    lesson: PathBuf,
    /// The table, with a row for each file; - prints it
    #[arg(long, value_name = "CLASS.csv")]
    out: PathBuf,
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
        let (scenes, disk) = (context.scenes, &context.disk);
        let lesson =
            warned(|warnings| scenes.read_lesson(Arc::new(disk.file("--lesson", &self.lesson)), warnings))?;
        let Gathered { sources, passed_over } = self.gather(context)?;
        let out =
            (self.out.as_os_str() != "-").then(|| disk.file("--out", &self.out).reserve()).transpose()?;
        let chart = self.chart.as_ref().map(|path| disk.file("--chart", path).reserve()).transpose()?;
        chart.iter().try_for_each(|chart| svg::check_name(chart))?;
        lesson::marking::tell_passed_over(&passed_over).into_iter().for_each(tell);
        if sources.is_empty() {
            let places = self.hand_ins.iter().map(|path| path.to_string_lossy());
            return Err(Failure::usage(format!("There is no .wildgrid file in {}.", some_of(places, "or"))));
        }
        if !lesson.script.has_answers() {
            tell(FileError::content(self.lesson.display(), "has no answers in it, so every score is 0"));
        }

        let bar = progress::bar(sources.len() as u64, "files");
        let steps = lesson.script.counted_steps();
        let examined = sources
            .into_par_iter()
            .map(|source| Arc::new(scenes.examine(source).counting_at(&steps).finish()));
        let hand_ins: Vec<_> =
            flags::on_threads(self.threads, || Ok(examined.inspect(|_| bar.inc(1)).collect()))?;
        drop(bar);

        let class = Class::mark(Arc::new(lesson), &hand_ins);
        let table = class.table(self.csv_style);
        out.iter().try_for_each(|out| out.write(&tables::write::for_spreadsheet(table.as_bytes())))?;
        chart.iter().try_for_each(|chart| svg::write(&class.pooled().svg(), chart))?;
        class.rows.iter().flat_map(|row| row.doubts()).for_each(tell);
        tell(format_args!("Marked {}", class.summary()));
        if out.is_none() {
            context.out.write_all(table.as_bytes())?;
        }
        Ok(())
    }
}

impl Args {
    /// Each file once, however often it is named.
    fn gather(&self, context: &Context) -> Result<Gathered, Failure> {
        let (mut gathered, mut seen) = (Gathered::default(), BTreeSet::new());
        let real = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
        // They may lie among the hand-ins, from an earlier marking.
        let own: Vec<_> = [&self.lesson, &self.out].into_iter().chain(&self.chart).map(real).collect();
        for given in &self.hand_ins {
            let failed = |error| FileError::reading(given.display(), &error);
            let is_named = !given.metadata().map_err(failed)?.is_dir();
            for path in
                files_within(given).map_err(failed)?.into_iter().filter(|path| seen.insert(real(path)))
            {
                let peek = DiskFile::alone(&path);
                let is_hand_in = is_named || engine::save::is_save(&*peek) || lesson::marking::is_zip(&*peek);
                if is_hand_in || !own.contains(&real(&path)) {
                    let file = context.disk.file("a hand-in", path);
                    file.register();
                    gather(Arc::new(file), is_named, &mut gathered);
                }
            }
        }
        Ok(gathered)
    }
}
