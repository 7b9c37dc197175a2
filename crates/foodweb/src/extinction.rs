//! Why a species died out, from the record.

use crate::{Figure, FoodWeb, SpeciesId};
use engine::World;
use engine::run::{Run, Step};
use engine::series::figure;
use engine::words::capitalised;
use std::fmt;

/// The last decline is taken to start at the highest count within so many steps of the end.
const DECLINE_STEPS: u64 = 100;

/// A way for an animal to go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Eaten,
    Starved,
    /// Of age, or by chance.
    Died,
    Harvested,
    /// By the user.
    Removed,
}

/// The end of a species. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extinction {
    pub species: SpeciesId,
    pub name: String,
    /// The first step with none left.
    pub step: Step,
    /// What took most in its last decline, and that share in percent. The record has none for a plant.
    pub cause: Option<(Cause, u32)>,
}

impl fmt::Display for Extinction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} died out at step {}", capitalised(&self.name), self.step)?;
        let Some((cause, percent)) = self.cause else { return f.write_str(".") };
        let fate = match cause {
            Cause::Eaten => "were eaten",
            Cause::Starved => "starved",
            Cause::Died => "died of age or by chance",
            Cause::Harvested => "were harvested",
            Cause::Removed => "were removed",
        };
        write!(f, ": {percent}% {fate}.")
    }
}

impl Extinction {
    /// Each species of the web that has lived and is gone at the run's present step, as far as the record
    /// is still exact. A plant that can yet regrow or sprout is not gone.
    pub fn all(run: &Run<FoodWeb>) -> Vec<Self> {
        run.world().settings().cast().filter_map(|(id, _)| Self::of(run, id)).collect()
    }

    fn of(run: &Run<FoodWeb>, id: SpeciesId) -> Option<Self> {
        let (world, series) = (run.world(), &run.branch().series);
        let count = world.settings.column(id, Figure::Count)?;
        if world.count(id) > 0 || world.is_dormant(count) {
            return None;
        }
        let read =
            |row: &[u32], which| world.settings.column(id, which).map_or(0, |column| figure(row, column));
        let Step(gone) = series.empty_since(count, series.first_exact()..=run.step())?;
        let ending = |cause| {
            Some(Self { species: id, name: world.settings[id].name.clone(), step: Step(gone), cause })
        };
        // A command that takes all that are left is the cause, however they fared before it.
        let removed =
            run.branch().changes_at(Step(gone)).any(|change| change.column == count && change.by < 0);
        if removed && !world.settings[id].is_plant() {
            return ending(Some((Cause::Removed, 100)));
        }
        let rows: Vec<_> = series.rows(Step(gone.saturating_sub(DECLINE_STEPS))..=Step(gone)).collect();
        let peak = (0..rows.len()).max_by_key(|&index| figure(rows[index].1, count))?;
        let lost = |which| rows[peak + 1..].iter().map(|(_, row)| u64::from(read(row, which))).sum::<u64>();
        let losses = [
            (Cause::Eaten, lost(Figure::Eaten)),
            (Cause::Starved, lost(Figure::Starved)),
            (Cause::Died, lost(Figure::Died)),
            (Cause::Harvested, lost(Figure::Harvested)),
            (Cause::Removed, lost(Figure::Removed).saturating_sub(lost(Figure::Harvested))),
        ];
        let all: u64 = losses.iter().map(|(_, lost)| lost).sum();
        let chief = losses.into_iter().max_by_key(|&(_, lost)| lost).filter(|_| all > 0);
        let cause = chief.map(|(cause, lost)| (cause, ((100 * lost + all / 2) / all) as u32));
        ending(cause)
    }
}
