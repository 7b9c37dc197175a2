//! The population table, as CSV.

use crate::run::Step;
use crate::sim::core::Census;
use std::io::{self, Write};
use std::num::NonZeroU64;

/// Streams rows, adding up the events of the steps that it skips.
pub struct PopulationCsv<Out> {
    out: Out,
    every: NonZeroU64,
    events: [u64; 4],
    started: bool,
    /// The newest step, if its row has not been written.
    unwritten: Option<(Step, Census)>,
}

impl<Out: Write> PopulationCsv<Out> {
    pub fn new(mut out: Out, [prey, predators]: [&str; 2], every: NonZeroU64) -> io::Result<Self> {
        writeln!(out, "step,{prey},{predators},{prey}_born,{predators}_born,eaten,starved")?;
        Ok(Self { out, every, events: [0; 4], started: false, unwritten: None })
    }

    /// Takes each step in turn. The first has a row, with no events.
    pub fn push(&mut self, step: Step, census: Census) -> io::Result<()> {
        let is_first = !std::mem::replace(&mut self.started, true);
        if !is_first {
            self.events
                .iter_mut()
                .zip(census.events.columns())
                .for_each(|(sum, more)| *sum += u64::from(more));
        }
        self.unwritten = Some((step, census));
        if is_first || step.0 % self.every == 0 { self.write_row() } else { Ok(()) }
    }

    /// Makes sure that the last step has a row.
    pub fn finish(mut self) -> io::Result<Out> {
        self.write_row()?;
        self.out.flush()?;
        Ok(self.out)
    }

    fn write_row(&mut self) -> io::Result<()> {
        let Some((step, Census { prey, predators, .. })) = self.unwritten.take() else { return Ok(()) };
        let [prey_born, predators_born, eaten, starved] = std::mem::take(&mut self.events);
        writeln!(self.out, "{step},{prey},{predators},{prey_born},{predators_born},{eaten},{starved}")
    }
}
