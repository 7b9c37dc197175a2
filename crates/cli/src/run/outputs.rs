//! The flags for what `run` writes, and what it writes at the end.

use crate::{Context, Failure, flags};
use chart::{Design, Scaling};
use desktop::{Disk, DiskFile};
use engine::formula::{NamedFormula, Vocabulary};
use engine::run::Memory;
use engine::series::figure;
use picture::svg;
use serde_json::{Map, json};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use tables::write::CsvStyle;
use worlds::AnyRun;

/// With none of these, a one-line summary is printed.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Write the populations step by step; - is standard output
    #[arg(long, value_name = "FILE|-")]
    pub csv: Option<PathBuf>,
    /// Add NAME_added and NAME_removed to the CSV, so that every row balances after a cull
    #[arg(long, requires = "csv")]
    pub all_columns: bool,
    /// Start the CSV from step 0 of the save, not from where it was saved
    #[arg(long, requires = "csv")]
    pub history: bool,
    /// semicolon suits a spreadsheet that writes decimals with a comma
    #[arg(long, value_name = "comma|semicolon", default_value_t)]
    pub csv_style: CsvStyle,
    /// Keep every Nth step in the CSV and the GIF
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::count_from(1, "--every"))]
    pub every: Option<u64>,
    /// Print the final world as a map that --map can read
    #[arg(long)]
    print_map: bool,
    /// Save the run, to open in the window or go on with --load
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Draw the final world
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
    /// Film the run
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Draw the population graph
    #[arg(long, value_name = "FILE.svg|.png")]
    chart: Option<PathBuf>,
    /// The chart's title
    #[arg(long, value_name = "TEXT", requires = "chart")]
    chart_title: Option<String>,
    /// The chart's size in points
    #[arg(long, value_name = "WIDTHxHEIGHT", requires = "chart", value_parser = Design::parse_size)]
    chart_size: Option<[u32; 2]>,
    /// The species to draw [default: all]
    #[arg(long, value_name = "A,B", requires = "chart", value_delimiter = ',')]
    chart_series: Vec<String>,
    /// One scale for all lines, small graphs one above another, or a logarithmic scale [default: shared, unless some would lie flat]
    #[arg(long, value_name = "shared|separate|log", value_parser = Design::parse_scale)]
    chart_scale: Option<Scaling>,
}

impl OutputArgs {
    /// Checks every path before the work starts. Only a save may replace the `loaded` one.
    pub fn reserve(&self, disk: &Disk, loaded: Option<&DiskFile>) -> Result<(), Failure> {
        self.save.as_ref().map(|path| disk.file("--save", path).reserve()).transpose()?;
        loaded.into_iter().for_each(DiskFile::register);
        let csv = self.csv.clone().filter(|_| !self.streams_to_stdout());
        for (flag, path) in [("--csv", &csv), ("--png", &self.png), ("--gif", &self.gif)] {
            path.as_ref().map(|path| disk.file(flag, path).reserve()).transpose()?;
        }
        flags::reserve_chart(self.chart.as_deref(), disk).map(drop)
    }

    /// The chart that the flags ask for, checked against the run.
    pub fn design(&self, run: &dyn AnyRun) -> Result<Design, Failure> {
        let title = self.chart_title.as_deref().map(engine::Notes::title_from).transpose()?.flatten();
        let design = Design {
            title,
            size: self.chart_size,
            series: self.chart_series.clone(),
            scaling: self.chart_scale,
        };
        design.check(run.series().columns())?;
        Ok(design)
    }

    /// Whether real counts would end up in any file.
    pub fn keeps_notes(&self) -> bool {
        self.save.is_some() || self.chart.is_some()
    }

    pub fn memory(&self) -> Memory {
        if self.keeps_notes() || self.history { Memory::SERIES_ONLY } else { Memory::FLAT }
    }

    pub fn needs_populations(&self) -> bool {
        self.csv.is_some() || self.chart.is_some() || self.print_map
    }

    pub fn streams_to_stdout(&self) -> bool {
        self.csv.as_deref() == Some(Path::new("-"))
    }

    /// Whether stdout is taken by data that has no place for the seed.
    pub fn hides_the_seed(&self) -> bool {
        !self.json && (self.print_map || self.streams_to_stdout())
    }

    /// Writes all that comes at the end: the files first, since a closed pipe ends the program.
    pub fn write(&self, run: &dyn AnyRun, row: &[u32], context: &mut Context) -> Result<(), Failure> {
        if let Some(path) = &self.save {
            run.save(&context.disk.file("--save", path))?;
        }
        if let Some(path) = &self.png {
            picture::write_png(&run.portrait(picture::PORTRAIT_SIDE), &context.disk.file("--png", path))?;
        }
        if let Some(path) = &self.chart {
            svg::write(&run.chart(&self.design(run)?), &context.disk.file("--chart", path))?;
        }
        let mut out = BufWriter::new(&mut context.out);
        if self.print_map {
            run.write_map(&mut out)?;
        }
        let counts =
            run.series().columns().counts().map(|(place, column)| (&column.name, figure(row, place)));
        let (scene, seed, step) = (run.scene(), run.seed(), run.step());
        if self.json {
            let counts: Map<_, _> = counts.map(|(name, count)| (name.clone(), count.into())).collect();
            let mut summary = json!({"scene": scene, "seed": seed, "seed_text": seed.to_string(), "step": step, "counts": counts});
            run.details().into_iter().for_each(|(field, value)| summary[field] = value);
            let columns = run.series().columns();
            for (name, formula) in NamedFormula::sound(&run.notes().formulas, &Vocabulary::of(columns)) {
                summary["formulas"][name] = formula.value_of_figures(columns, row).into();
            }
            summary["digest"] = run.digest().to_string().into();
            writeln!(out, "{summary}")?;
        } else if !self.hides_the_seed() {
            let counts: String = counts.map(|(name, count)| format!("{name} {count}, ")).collect();
            writeln!(out, "{scene}, seed {seed}, step {step}: {counts}digest {}", run.digest())?;
        }
        Ok(out.flush()?)
    }
}
