//! The summary and the chart of a finished table.

use super::runs_file::RunsFile;
use crate::cli::Failure;
use crate::host::native::{Disk, DiskFile};
use engine::words::counted;
use lab::{Chart, Definition, Measure, Plan, Request, RunNumber, Shard, Summary};
use picture::svg;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use tables::{File, FileError};

/// The outputs, which `merge` has too.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ReportArgs {
    /// The table, with a row for each run
    #[arg(long, value_name = "RUNS.csv")]
    out: PathBuf,
    /// A table with a row for each combination
    #[arg(long, value_name = "FILE.csv")]
    summary: Option<PathBuf>,
    /// A line chart over one varied setting, or a heat map over two
    #[arg(long, value_name = "FILE.svg|.png")]
    chart: Option<PathBuf>,
    /// What the chart shows: survival, prey, predators, a species, period or lag [default: survival]
    #[arg(long, value_name = "MEASURE", requires = "chart")]
    show: Option<String>,
}

impl ReportArgs {
    pub fn table(&self, disk: &Disk) -> DiskFile {
        disk.file("--out", &self.out)
    }

    pub fn needs_every_run(&self) -> bool {
        self.summary.is_some() || self.chart.is_some()
    }

    /// Checks every path before the work starts.
    pub fn reserve(&self, plan: &Plan, disk: &Disk) -> Result<Report, FileError> {
        let measure = self.show.as_deref().map_or(Ok(Measure::Survival), |text| plan.measure(text))?;
        RunsFile::reserve(&self.table(disk))?;
        let reserve = |flag, path: &PathBuf| {
            let file = disk.file(flag, path).reserve()?;
            let is_a_sweeps =
                file.with_ending(Definition::ENDING).path.exists() || file.has_ending(Definition::ENDING);
            if is_a_sweeps && path.exists() {
                return Err(FileError::content(
                    file.name(),
                    format!("belongs to another sweep; choose another {flag}"),
                ));
            }
            Ok(file)
        };
        let summary = self.summary.as_ref().map(|path| reserve("--summary", path)).transpose()?;
        let chart = self.chart.as_ref().map(|path| reserve("--chart", path)).transpose()?;
        if let Some(file) = &chart {
            svg::check_name(file)?;
            Chart::check(plan.request())?;
        }
        Ok(Report { table: self.table(disk), summary, chart, measure })
    }
}

/// What is to be made of a table of runs.
pub struct Report {
    pub table: DiskFile,
    pub summary: Option<DiskFile>,
    pub chart: Option<DiskFile>,
    pub measure: Measure,
}

impl Report {
    /// Writes the summary and the chart of a finished table, and says what is in it.
    pub fn conclude(&self, plan: &Plan, shard: Shard, out: &mut dyn Write) -> Result<(), Failure> {
        if self.summary.is_some() || self.chart.is_some() {
            self.write(plan)?;
        }
        let Request { settings, seed, .. } = plan.request();
        let part = if shard == Shard::WHOLE { String::new() } else { format!(", shard {shard}") };
        let runs = counted(shard.share_of(plan.runs()), "run");
        Ok(writeln!(out, "{}, seed {seed}{part}: {runs} in {}", settings.scene(), self.table.name())?)
    }

    /// Reads the table once, holding one combination at a time unless there is a chart to draw.
    pub fn write(&self, plan: &Plan) -> Result<(), FileError> {
        let mut output =
            self.summary.as_ref().map(|file| file.create().map(|out| (out, file))).transpose()?;
        let mut put = |line: &dyn Fn() -> String| match &mut output {
            Some((out, file)) => {
                out.write_all(line().as_bytes()).map_err(|error| FileError::writing(file.name(), &error))
            }
            None => Ok(()),
        };
        put(&|| plan.summary_header())?;
        let failed = |error| FileError::reading(self.table.name(), &error);
        let mut lines =
            (0..).map(RunNumber).zip(BufReader::new(self.table.open().map_err(failed)?).lines().skip(1));
        let mut charted = Vec::new();
        for combination in plan.combinations() {
            let mut summary = Summary::default();
            for (run, line) in lines.by_ref().take(plan.request().repeats as usize) {
                let changed = || {
                    FileError::at_line(
                        self.table.name(),
                        run.0 as usize + 2,
                        "This is not a row that the sweep wrote.",
                    )
                };
                summary.add(&plan.read_row(run, &line.map_err(failed)?).ok_or_else(changed)?);
            }
            put(&|| plan.summary_line(combination, &summary))?;
            charted.extend(self.chart.is_some().then_some(summary));
        }
        output.map(|(out, _)| out.finish()).transpose()?;
        let chart = Chart { plan, summaries: &charted, measure: self.measure };
        self.chart.as_ref().map_or(Ok(()), |file| svg::write(&chart.svg(), file))
    }
}
