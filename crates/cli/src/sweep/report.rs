//! The outputs of a sweep, and the summary and the chart of its finished table.

use super::finished::Finished;
use super::runs_file::RunsFile;
use crate::Failure;
use desktop::{Disk, DiskFile, tell};
use engine::words::counted;
use lab::{Chart, Contents, Definition, Layout, Measure, Plan, Request, RunNumber, Shard, Summary};
use picture::svg;
use std::io::Write;
use std::path::{self, PathBuf};
use tables::write::CsvStyle;
use tables::{File, FileError};

const BUFFER: usize = 1 << 16;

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
    /// A table of each run's counts over time
    #[arg(long, value_name = "FILE.csv")]
    series: Option<PathBuf>,
    /// A line chart over one varied setting, or a heat map over two
    #[arg(long, value_name = "FILE.svg|.png")]
    chart: Option<PathBuf>,
    /// What the chart shows: survival, over_time, each_COLUMN, a column such as period, or a formula of columns [default: survival]
    #[arg(long, value_name = "COLUMN", requires = "chart")]
    show: Option<String>,
    /// comma, or semicolon for semicolons and decimal commas [default: comma, or as the sweep began]
    #[arg(long, value_name = "STYLE")]
    csv_style: Option<CsvStyle>,
}

impl ReportArgs {
    pub fn table(&self, disk: &Disk) -> DiskFile {
        disk.file("--out", &self.out)
    }

    pub fn needs_every_run(&self) -> bool {
        self.summary.is_some() || self.chart.is_some()
    }

    pub fn has_series(&self) -> bool {
        self.series.is_some()
    }

    pub fn needs_a_fit(&self) -> bool {
        self.show.as_deref().is_some_and(Measure::needs_a_fit)
    }

    /// Checks every path before the work starts. `layout` is that of `--out` if no style was asked for.
    pub fn reserve<'a>(&self, layout: Layout<'a>, disk: &Disk) -> Result<Report<'a>, Failure> {
        let (measure, showing) =
            self.show.as_deref().map_or(Ok((Measure::SURVIVAL, None)), |text| layout.plan.showing(text))?;
        if measure.is_over_time() && !self.has_series() {
            let word = layout.plan.word_for(measure);
            return Err(Failure::usage(format!(
                "--show {word} needs --series FILE.csv, which records the counts."
            )));
        }
        let (table, layout) =
            (self.table(disk), Layout { style: self.csv_style.unwrap_or(layout.style), ..layout });
        RunsFile::reserve(&table, layout)?;
        let series = self.series.as_ref().map(|path| disk.file("--series", path));
        series
            .iter()
            .try_for_each(|file| RunsFile::reserve(file, Layout { contents: Contents::Series, ..layout }))?;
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
            Chart::check(layout.plan.request())?;
        }
        Ok(Report { layout, asked_style: self.csv_style, table, series, summary, chart, measure, showing })
    }
}

/// The files that are to be made of a sweep.
pub struct Report<'a> {
    pub layout: Layout<'a>,
    pub asked_style: Option<CsvStyle>,
    pub table: DiskFile,
    pub series: Option<DiskFile>,
    pub summary: Option<DiskFile>,
    pub chart: Option<DiskFile>,
    pub measure: Measure,
    /// The plan with the formula that the chart shows, if it shows one.
    pub showing: Option<Plan>,
}

impl Report<'_> {
    /// Starts or takes up the table, and then any counts over time.
    pub fn open(&self) -> Result<(RunsFile<'_>, Option<RunsFile<'_>>), FileError> {
        let table = RunsFile::open(&self.table, self.layout, self.way_to_series())?;
        let style = self.asked_style.unwrap_or(table.layout().style);
        let layout = Layout { contents: Contents::Series, style, ..self.layout };
        let series = self.series.as_ref().map(|file| RunsFile::open(file, layout, None)).transpose()?;
        for (file, opened) in [(&self.table, &table)].into_iter().chain(self.series.iter().zip(&series)) {
            if opened.layout().style != style && self.asked_style.is_some() {
                let (name, own) = (file.name(), opened.layout().style);
                tell(format_args!(
                    "{name} keeps the {own} style that it began in; wildgrid merge can copy it into another."
                ));
            }
        }
        Ok((table, series))
    }

    /// From the table's folder if it can be, so that the two can be moved together.
    fn way_to_series(&self) -> Option<String> {
        let (series, table) =
            (path::absolute(&self.series.as_ref()?.path).ok()?, path::absolute(&self.table.path).ok()?);
        let shared = table
            .parent()?
            .ancestors()
            .enumerate()
            .find_map(|(up, folder)| Some((up, series.strip_prefix(folder).ok()?)));
        let way = shared.map_or(series.clone(), |(up, rest)| PathBuf::from("../".repeat(up)).join(rest));
        Some(way.to_str()?.replace(path::MAIN_SEPARATOR, "/"))
    }

    /// Finishes the tables, writes the summary and the chart, and says what there is.
    pub fn conclude(
        &self,
        table: RunsFile,
        series: Option<RunsFile>,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        let (series, table) = (series.map(RunsFile::finish).transpose()?, table.finish()?);
        if self.summary.is_some() || self.chart.is_some() {
            self.write(&table, series.as_ref().filter(|_| self.measure.is_over_time()))?;
        }
        let (Layout { plan, shard, .. }, runs) = (self.layout, counted(self.layout.runs(), "run"));
        let Request { settings, seed, .. } = plan.request();
        let part = if shard == Shard::WHOLE { String::new() } else { format!(", shard {shard}") };
        Ok(writeln!(out, "{}, seed {seed}{part}: {runs} in {}", settings.scene(), self.table.name())?)
    }

    /// Reads the tables once, holding one combination at a time unless there is a chart to draw.
    pub fn write(&self, table: &Finished, series: Option<&Finished>) -> Result<(), FileError> {
        let (plan, style) = (
            self.showing.as_ref().unwrap_or(self.layout.plan),
            self.asked_style.unwrap_or(table.definition.style()),
        );
        let mut output =
            self.summary.as_ref().map(|file| file.create().map(|out| (out, file))).transpose()?;
        let mut put = |line: &dyn Fn() -> String| match &mut output {
            Some((out, file)) => {
                out.write_all(line().as_bytes()).map_err(|error| FileError::writing(file.name(), &error))
            }
            None => Ok(()),
        };
        let header = plan.summary_header(style);
        put(&|| String::from_utf8_lossy(style.mark_for(&header)).into_owned() + &header)?;
        let mut charted = Vec::new();
        for (combination, summary) in plan.combinations().zip(summaries(plan, table, series)?) {
            let summary = summary?;
            put(&|| plan.summary_line(combination, &summary, style))?;
            charted.extend(self.chart.is_some().then_some(summary));
        }
        output.map(|(out, _)| out.finish()).transpose()?;
        let Some(file) = &self.chart else { return Ok(()) };
        let chart = Chart::new(plan, &charted, self.measure);
        chart
            .why_empty()
            .into_iter()
            .for_each(|cause| tell(format_args!("{} is empty. {cause}", file.name())));
        svg::write(&chart.svg(), file)
    }
}

/// Each combination's in turn.
fn summaries<'a>(
    plan: &'a Plan,
    table: &'a Finished,
    series: Option<&'a Finished>,
) -> Result<impl Iterator<Item = Result<Summary, FileError>> + 'a, FileError> {
    let (mut rows, repeats) = (table.lines(BUFFER)?, plan.request().repeats);
    let mut series = series.map(|series| series.lines(BUFFER).map(|lines| (series, lines))).transpose()?;
    let stray = |table: &Finished, line: u64| {
        FileError::at_line(table.file.name(), line as usize + 2, "This is not a row that the sweep wrote.")
    };
    Ok(plan.combinations().map(move |combination| {
        let mut summary = Summary::default();
        for run in combination.0 * repeats..(combination.0 + 1) * repeats {
            let mut line = Vec::new();
            rows.add_next(&mut line)?;
            let mut row = table
                .definition
                .layout(plan)
                .read_row(RunNumber(run), line)
                .ok_or_else(|| stray(table, run))?;
            if let Some((series, lines)) = &mut series {
                for number in run * plan.samples()..(run + 1) * plan.samples() {
                    let (mut line, layout) = (Vec::new(), series.definition.layout(plan));
                    lines.add_next(&mut line)?;
                    layout.read_counts(&line, &mut row.counts).ok_or_else(|| stray(series, number))?;
                }
            }
            summary.add(plan, &row);
        }
        Ok(summary)
    }))
}
