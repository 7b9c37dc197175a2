//! Why a species died out, from the record.

use crate::{Figure, FoodWeb, Outcome, Recorded, SEXES, SpeciesId};
use engine::World;
use engine::run::{Run, Step};
use engine::series::figure;
use engine::words::{capitalised, quoted};
use std::fmt;

/// The last decline is taken to start at the highest count within so many steps of the end.
const DECLINE_STEPS: u64 = 100;

/// A way for an animal to go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    Eaten,
    Starved,
    /// Of age, or by chance.
    Died,
    /// The same, or else of crowding.
    DiedOrCrowded,
    /// By the rule with this name.
    Rule(String),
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
    /// What took most in its last decline, and that share in percent. Of a plant, only a rule is known, with 0.
    pub cause: Option<(Cause, u32)>,
    /// The sex that was left by itself before the end, if one was.
    pub last_sex: Option<&'static str>,
}

impl fmt::Display for Extinction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} died out at step {}", capitalised(&self.name), self.step)?;
        if let Some(sex) = self.last_sex {
            return write!(f, ": only {sex}s were left, so no more were born.");
        }
        let Some((cause, percent)) = &self.cause else { return f.write_str(".") };
        let fate = match cause {
            Cause::Rule(rule) if *percent == 0 => return write!(f, ", taken by the rule {}.", quoted(rule)),
            Cause::Rule(rule) => &format!("died by the rule {}", quoted(rule)),
            Cause::DiedOrCrowded => "died of crowding, of age or by chance",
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
        if world.count(id) > 0 || !world.settings[id].is_living() || world.is_dormant(count) {
            return None;
        }
        let read =
            |row: &[u32], which| world.settings.column(id, which).map_or(0, |column| figure(row, column));
        let Step(gone) = series.empty_since(count, series.first_exact()..=run.step())?;
        let ending = |cause| {
            Some(Self {
                species: id,
                name: world.settings[id].name.clone(),
                step: Step(gone),
                cause,
                last_sex: None,
            })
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
        let recorded = |what| {
            world.settings.column_of(&what).map_or(0, |column| {
                rows[peak + 1..].iter().map(|(_, row)| u64::from(figure(row, column))).sum::<u64>()
            })
        };
        let is_an_end =
            |outcome: Option<Outcome>| u64::from(matches!(outcome, Some(Outcome::Dead | Outcome::Plant(_))));
        let by_rules = world.settings.rules.iter().filter_map(|rule| {
            let meaning = world.settings.meaning(rule).ok().filter(|own| own.who == id)?;
            let [all, otherwise] =
                [Recorded::Fired, Recorded::Otherwise].map(|what| recorded(what(rule.name.clone())));
            Some((
                Cause::Rule(rule.name.clone()),
                all.saturating_sub(otherwise) * is_an_end(meaning.outcome)
                    + otherwise * is_an_end(meaning.otherwise),
            ))
        });
        let mut losses: Vec<(Cause, u64)> = by_rules.collect();
        let Some(animal) = world.settings[id].animal() else {
            return ending(
                losses
                    .into_iter()
                    .filter(|(_, lost)| *lost > 0)
                    .max_by_key(|(_, lost)| *lost)
                    .map(|(cause, _)| (cause, 0)),
            );
        };
        let died = lost(Figure::Died).saturating_sub(losses.iter().map(|(_, lost)| lost).sum());
        losses.extend([
            (Cause::Eaten, lost(Figure::Eaten)),
            (Cause::Starved, lost(Figure::Starved)),
            (if animal.crowding.0 > 0.0 { Cause::DiedOrCrowded } else { Cause::Died }, died),
            (Cause::Harvested, lost(Figure::Harvested)),
            (Cause::Removed, lost(Figure::Removed).saturating_sub(lost(Figure::Harvested))),
        ]);
        let all: u64 = losses.iter().map(|(_, lost)| lost).sum();
        let chief = losses.into_iter().max_by_key(|&(_, lost)| lost).filter(|_| all > 0);
        let cause = chief.map(|(cause, lost)| (cause, ((100 * lost + all / 2) / all) as u32));
        Some(Self { last_sex: last_sex(run, id, Step(gone)), ..ending(cause)? })
    }
}

/// The very last animal is always of one sex. So that is taken as the reason only if several were left so, or if one
/// was for most of the species' life.
fn last_sex(run: &Run<FoodWeb>, id: SpeciesId, Step(gone): Step) -> Option<&'static str> {
    let (web, series) = (run.world().settings(), &run.branch().series);
    let (count, females) = (
        web.column(id, Figure::Count)?,
        web.column_of(&Recorded::Females(id)).filter(|_| web[id].has_sexes())?,
    );
    let sex_at = |step: u64| {
        let (all, females) =
            series.at(Step(step)).filter(|row| row.len() > females).map(|row| (row[count], row[females]))?;
        [all, 0].iter().position(|&only| females == only).filter(|_| all > 0).map(|sex| (sex, all))
    };
    let (sex, _) = sex_at(gone.checked_sub(1)?)?;
    let alone: Vec<u32> = (gone.saturating_sub(100 * DECLINE_STEPS)..gone)
        .rev()
        .map_while(sex_at)
        .map(|(_, all)| all)
        .collect();
    (alone.iter().any(|&all| all > 3) || web[id].animal()?.generation > 0 || 2 * alone.len() as u64 > gone)
        .then_some(SEXES[sex])
}
