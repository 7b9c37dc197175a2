//! What `run` writes as it goes.

use super::outputs::OutputArgs;
use super::subject::Subject;
use crate::cli::Failure;
use crate::files::FileError;
use crate::files::output::Output;
use crate::files::population::PopulationCsv;
use crate::picture::animation::{self, Animation};
use crate::run::Run;
use std::io::{self, BufWriter, Stdout};
use std::num::NonZeroU64;
use std::path::PathBuf;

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
