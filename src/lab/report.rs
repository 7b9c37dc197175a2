//! The summary and the chart of a finished table.

use super::{Chart, Definition, Measure, Plan, RunNumber, RunsFile, Summary};
use crate::files::FileError;
use crate::files::output::{Claims, Output};
use crate::picture::svg;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

/// What is to be made of a table of runs.
#[derive(Clone, Debug)]
pub struct Report {
    pub table: PathBuf,
    pub summary: Option<PathBuf>,
    pub chart: Option<PathBuf>,
    pub measure: Measure,
}

impl Report {
    /// Checks every path before the work starts. None may be another, or one of the `inputs`.
    pub fn check(&self, plan: &Plan, inputs: &[(&str, &Path)]) -> Result<(), FileError> {
        RunsFile::check_path(&self.table)?;
        if let Some(path) = &self.summary {
            Output::check(path)?;
        }
        if let Some(path) = &self.chart {
            svg::check_path(path)?;
            Chart::check(plan.request())?;
        }
        let definition = Definition::path_beside(&self.table);
        let mut claims = Claims::reading(inputs.iter().copied());
        claims.write("--out", &self.table)?;
        claims.write("the sweep's definition", &definition)?;
        for (flag, path) in [("--summary", &self.summary), ("--chart", &self.chart)] {
            let Some(path) = path else { continue };
            claims.write(flag, path)?;
            if path.exists() && (Definition::path_beside(path).exists() || Definition::is_named_as_one(path))
            {
                return Err(FileError::content(
                    path,
                    format!("belongs to another sweep; choose another {flag}"),
                ));
            }
        }
        Ok(())
    }

    /// Reads the table once, holding one combination at a time unless there is a chart to draw.
    pub fn write(&self, plan: &Plan) -> Result<(), FileError> {
        if self.summary.is_none() && self.chart.is_none() {
            return Ok(());
        }
        let mut output =
            self.summary.as_deref().map(|path| Output::create(path).map(|out| (out, path))).transpose()?;
        let mut put = |line: &dyn Fn() -> String| match &mut output {
            Some((out, path)) => {
                out.write_all(line().as_bytes()).map_err(|error| FileError::writing(path, &error))
            }
            None => Ok(()),
        };
        put(&|| plan.summary_header())?;
        let table = File::open(&self.table).map_err(|error| FileError::reading(&self.table, &error))?;
        let (mut lines, mut charted) =
            ((0..).map(RunNumber).zip(BufReader::new(table).lines().skip(1)), Vec::new());
        for combination in plan.combinations() {
            let mut summary = Summary::default();
            for (run, line) in lines.by_ref().take(plan.request().repeats as usize) {
                let line = line.map_err(|error| FileError::reading(&self.table, &error))?;
                let changed = || {
                    FileError::at_line(
                        &self.table,
                        run.0 as usize + 2,
                        "This is not a row that the sweep wrote.",
                    )
                };
                summary.add(&plan.read_row(run, &line).ok_or_else(changed)?);
            }
            put(&|| plan.summary_line(combination, &summary))?;
            charted.extend(self.chart.is_some().then_some(summary));
        }
        output.map(|(out, _)| out.finish()).transpose()?;
        let chart = Chart { plan, summaries: &charted, measure: self.measure };
        self.chart.as_ref().map_or(Ok(()), |path| svg::write(&chart.svg(), path))
    }
}
