//! What `run` writes: as it goes, and at the end.

use super::subject::Subject;
use crate::cli::{Failure, world};
use crate::files::output::{Output, is_same_file};
use crate::files::population::PopulationCsv;
use crate::files::{FileError, save};
use crate::picture::animation::{self, Animation};
use crate::picture::{self, svg};
use crate::run::{Memory, Run};
use crate::sim::core::Tally;
use serde_json::json;
use std::io::{self, BufWriter, Stdout, Write};
use std::num::NonZeroU64;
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
    csv: Option<PathBuf>,
    /// Keep every Nth step in the CSV and the GIF
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = world::count_from(1, "--every"))]
    every: Option<u64>,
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
    gif: Option<PathBuf>,
    /// Draw the population graph
    #[arg(long, value_name = "FILE.svg|.png")]
    chart: Option<PathBuf>,
}

impl OutputArgs {
    /// Checks every path before the work starts. Only a save may replace the `loaded` file.
    pub fn check(&self, loaded: Option<&Path>) -> Result<(), Failure> {
        let csv = self.csv.clone().filter(|_| !self.streams_to_stdout());
        let flags = [
            ("--save", &self.save),
            ("--csv", &csv),
            ("--png", &self.png),
            ("--gif", &self.gif),
            ("--chart", &self.chart),
        ];
        let mut taken: Vec<(&str, &Path)> = Vec::from_iter(loaded.map(|path| ("--load", path)));
        for (flag, path) in flags.into_iter().filter_map(|(flag, path)| Some((flag, path.as_deref()?))) {
            let clashes = |&&(other, used): &&(&str, &Path)| {
                (other, flag) != ("--load", "--save") && is_same_file(used, path)
            };
            if let Some((other, _)) = taken.iter().find(clashes).filter(|_| path.is_file() || !path.exists())
            {
                return Err(Failure::usage(format!("{other} and {flag} both name {}.", path.display())));
            }
            if flag == "--chart" { svg::check_path(path) } else { Output::check(path) }?;
            taken.push((flag, path));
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

/// The outputs that take each step as it comes.
pub struct Streams {
    printed: Option<PopulationCsv<BufWriter<Stdout>>>,
    filed: Option<(PopulationCsv<Output>, PathBuf)>,
    film: Option<Film>,
}

struct Film {
    animation: Animation,
    stride: NonZeroU64,
    /// Steps recorded so far, of which the first has a frame.
    seen: u64,
}

impl Streams {
    pub fn open<W: Subject>(args: &OutputArgs, run: &Run<W>, steps: u64) -> Result<Self, Failure> {
        let mut streams = Self { printed: None, filed: None, film: None };
        let asked = args.every.and_then(NonZeroU64::new);
        let every = asked.unwrap_or(NonZeroU64::MIN);
        match &args.csv {
            Some(_) if args.streams_to_stdout() => {
                streams.printed = Some(PopulationCsv::new(BufWriter::new(io::stdout()), W::COUNTED, every)?);
            }
            Some(path) => {
                let csv = PopulationCsv::new(Output::create(path)?, W::COUNTED, every);
                streams.filed = Some((csv.map_err(|error| FileError::writing(path, &error))?, path.clone()));
            }
            None => {}
        }
        if let Some(path) = &args.gif {
            let stride = asked.unwrap_or(animation::stride(steps));
            streams.film = Some(Film { animation: Animation::create(path, run.world())?, stride, seen: 0 });
        }
        Ok(streams)
    }

    pub fn record<W: Subject>(&mut self, run: &Run<W>) -> Result<(), Failure> {
        if let Some(census) = run.world().census() {
            if let Some(csv) = &mut self.printed {
                csv.push(run.step(), census)?;
            }
            if let Some((csv, path)) = &mut self.filed {
                csv.push(run.step(), census).map_err(|error| FileError::writing(path, &error))?;
            }
        }
        if let Some(film) = &mut self.film {
            if film.seen % film.stride == 0 {
                film.animation.add(run.world())?;
            }
            film.seen += 1;
        }
        Ok(())
    }

    /// Ends each with the last step.
    pub fn finish<W: Subject>(self, run: &Run<W>) -> Result<(), Failure> {
        if let Some((csv, path)) = self.filed {
            csv.finish().map_err(|error| FileError::writing(&path, &error))?.finish()?;
        }
        if let Some(mut film) = self.film {
            if (film.seen - 1) % film.stride != 0 {
                film.animation.add(run.world())?;
            }
            film.animation.finish()?;
        }
        self.printed.map(PopulationCsv::finish).transpose()?;
        Ok(())
    }
}
