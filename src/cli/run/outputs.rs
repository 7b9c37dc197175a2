//! The flags for what `run` writes, and what it writes at the end.

use super::subject::Subject;
use crate::cli::{Failure, flags};
use crate::files::output::{Claims, Output};
use crate::files::save;
use crate::picture::{self, svg};
use crate::run::{Memory, Run};
use crate::sim::core::Tally;
use serde_json::json;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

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
}

impl OutputArgs {
    /// Checks every path before the work starts. None may replace one of the `inputs`, but a save may
    /// replace the `loaded` one.
    pub fn check(&self, inputs: Vec<(&str, &Path)>, loaded: Option<&Path>) -> Result<(), Failure> {
        let mut claims = Claims::reading(inputs);
        if let Some(path) = &self.save {
            claims.write("--save", path)?;
            Output::check(path)?;
        }
        claims.read(loaded.map(|path| ("--load", path)));
        let csv = self.csv.as_deref().filter(|_| !self.streams_to_stdout());
        for (flag, path) in [
            ("--csv", csv),
            ("--png", self.png.as_deref()),
            ("--gif", self.gif.as_deref()),
            ("--chart", self.chart.as_deref()),
        ] {
            let Some(path) = path else { continue };
            claims.write(flag, path)?;
            if flag == "--chart" { svg::check_path(path) } else { Output::check(path) }?;
        }
        Ok(())
    }

    pub fn memory(&self) -> Memory {
        if self.save.is_some() || self.chart.is_some() { Memory::SERIES_ONLY } else { Memory::FLAT }
    }

    pub fn needs_species(&self) -> bool {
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
    pub fn write<W: Subject>(&self, run: &Run<W>) -> Result<(), Failure> {
        let world = run.world();
        if let Some(path) = &self.save {
            save::write(run, path)?;
        }
        if let Some(path) = &self.png {
            picture::write_png(&world.portrait(picture::PORTRAIT_SIDE), path)?;
        }
        if let Some((path, chart)) = self.chart.as_ref().and_then(|path| Some((path, W::chart(run)?))) {
            svg::write(&chart, path)?;
        }
        let mut out = BufWriter::new(io::stdout().lock());
        if self.print_map {
            world.map().try_for_each(|row| writeln!(out, "{row}"))?;
        }
        let ([first, second], [a, b]) = (W::COUNTED, world.count().lines());
        let (scene, seed, step) = (W::SCENE, run.seed(), run.step());
        if self.json {
            let digest = world.digest().to_string();
            writeln!(
                out,
                "{}",
                json!({"scene": scene, "seed": seed, "step": step, "counts": {first: a, second: b}, "digest": digest})
            )?;
        } else if !self.hides_the_seed() {
            writeln!(
                out,
                "{scene}, seed {seed}, step {step}: {first} {a}, {second} {b}, digest {}",
                world.digest()
            )?;
        }
        Ok(out.flush()?)
    }
}
