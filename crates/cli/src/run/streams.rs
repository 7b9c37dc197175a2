//! What `run` writes as it goes.

use super::outputs::OutputArgs;
use crate::{Context, Failure};
use desktop::{Output, tell};
use engine::run::Step;
use engine::series::{Columns, CsvLayout, SeriesCsv};
use picture::film::{self, Film, LONGEST_SIDE};
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::Path;
use tables::FileError;
use worlds::AnyRun;

/// The outputs that take each step as it comes.
pub struct Streams<'a> {
    printed: Option<SeriesCsv<BufWriter<&'a mut (dyn Write + Send)>>>,
    filed: Option<(SeriesCsv<Output>, &'a Path)>,
    film: Option<(Film<Output>, &'a Path)>,
    /// The steps between the film's frames, counted from the `first`.
    stride: NonZeroU64,
    first: u64,
}

impl<'a> Streams<'a> {
    pub fn open(
        args: &'a OutputArgs,
        run: &dyn AnyRun,
        columns: &Columns,
        steps: u64,
        context: &'a mut Context,
    ) -> Result<Self, Failure> {
        let asked = args.every.and_then(NonZeroU64::new);
        let (every, stride) = (asked.unwrap_or(NonZeroU64::MIN), asked.unwrap_or(film::stride(steps)));
        let mut streams = Self { printed: None, filed: None, film: None, stride, first: run.step().0 };
        if let Some(path) = &args.gif {
            let film = Film::start(context.disk.file("--gif", path).create()?, run.portrait(LONGEST_SIDE));
            streams.film = Some((film.map_err(writing(path))?, path));
        }
        let layout = CsvLayout { every, all_columns: args.all_columns, style: args.csv_style };
        let formulas = &run.notes().formulas;
        if args.streams_to_stdout() {
            streams.printed =
                Some(SeriesCsv::laid_out(BufWriter::new(&mut *context.out as _), columns, formulas, layout)?);
        } else if let Some(path) = &args.csv {
            let mut out = context.disk.file("--csv", path).create()?;
            let names: String = columns
                .tabled()
                .map(|(_, column)| &*column.name)
                .chain(formulas.iter().map(|own| &*own.name))
                .collect();
            out.write_all(args.csv_style.mark_for(&names)).map_err(writing(path))?;
            let csv = SeriesCsv::laid_out(out, columns, formulas, layout);
            streams.filed = Some((csv.map_err(writing(path))?, path));
        }
        if args.history {
            streams.recall(run)?;
        }
        Ok(streams)
    }

    /// Takes the steps before the one that the run is at.
    fn recall(&mut self, run: &dyn AnyRun) -> Result<(), Failure> {
        let (series, now) = (run.series(), run.step());
        if series.first_exact() > Step(0) {
            let first = series.first_exact().min(now);
            tell(format_args!(
                "The table starts at step {first}: of earlier steps, a save keeps only the extremes."
            ));
        }
        let mut past = series.rows(Step(0)..=now).take_while(|(step, _)| *step < now);
        past.try_for_each(|(step, row)| self.tabulate(run, step, row))
    }

    fn tabulate(&mut self, run: &dyn AnyRun, step: Step, row: &[u32]) -> Result<(), Failure> {
        if let Some(csv) = &mut self.printed {
            csv.note(run.changes_at(step));
            csv.push(step, row)?;
        }
        if let Some((csv, path)) = &mut self.filed {
            csv.note(run.changes_at(step));
            csv.push(step, row).map_err(writing(path))?;
        }
        Ok(())
    }

    /// Takes the step that the run is at, and its `row`.
    pub fn record(&mut self, run: &dyn AnyRun, row: &[u32]) -> Result<(), Failure> {
        self.tabulate(run, run.step(), row)?;
        let taken = run.step().0 - self.first;
        if let Some((film, path)) = self.film.as_mut().filter(|_| taken > 0 && taken % self.stride == 0) {
            film.add(run.portrait(LONGEST_SIDE)).map_err(writing(path))?;
        }
        Ok(())
    }

    /// Ends each with the last step.
    pub fn finish(self, run: &dyn AnyRun) -> Result<(), Failure> {
        if let Some((csv, path)) = self.filed {
            csv.finish().map_err(writing(path))?.finish()?;
        }
        if let Some((mut film, path)) = self.film {
            if (run.step().0 - self.first) % self.stride != 0 {
                film.add(run.portrait(LONGEST_SIDE)).map_err(writing(path))?;
            }
            film.finish().map_err(writing(path))?.finish()?;
        }
        self.printed.map(SeriesCsv::finish).transpose()?;
        Ok(())
    }
}

fn writing(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |error| FileError::writing(path.display(), &error)
}
