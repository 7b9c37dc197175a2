//! How much each rule is doing, or what keeps it from doing anything.

use crate::viewer::TabContext;
use chart::measured;
use engine::World;
use engine::run::{Run, Step};
use engine::series::figure;
use engine::words::{counted, grouped};
use foodweb::{FoodWeb, Obstacle, Recorded, Rule, Subject, WebSettings};
use std::collections::BTreeMap;
use ui::host::Derived;

/// A rate is the mean over so many of the last steps.
const RECENT_STEPS: u64 = 50;

/// For each rule by name, how many it applies to now, or else what stops it.
#[derive(Default)]
pub struct Activity(Derived<u64, BTreeMap<String, Result<u32, Obstacle>>>);

/// How often something has happened in a step of late.
pub fn rate(run: &Run<FoodWeb>, what: &Recorded) -> f64 {
    let Some(column) = run.world().settings().column_of(what) else { return 0.0 };
    let steps = run.step().0.min(RECENT_STEPS);
    let rows = run.branch().series.rows(Step(run.step().0 - steps + 1)..=run.step());
    rows.map(|(_, row)| f64::from(figure(row, column))).fold(0.0, |sum, count| sum + count)
        / steps.max(1) as f64
}

fn has_fired(run: &Run<FoodWeb>, rule: &Rule) -> bool {
    let column = run.world().settings().column_of(&Recorded::Fired(rule.name.clone()));
    column
        .and_then(|column| run.branch().series.extremes(column, Step(0)..=run.step()))
        .is_some_and(|own| own.high > 0)
}

impl Activity {
    pub fn keep_up(&mut self, ctx: &egui::Context, context: &TabContext) {
        let run = context.session.run();
        self.0.keep_up(ctx, &*context.services.host, context.session.driver.revision(), || {
            let rules = run.world().settings().rules.iter().filter(|rule| rule.on && !has_fired(run, rule));
            let (web, rules): (_, Vec<Rule>) = (run.snapshot(), rules.cloned().collect());
            move || {
                rules.into_iter().filter_map(|rule| Some((rule.name.clone(), web.reach_of(&rule)?))).collect()
            }
        });
    }

    /// A few words on what a rule is doing, and for a When rule that has never applied, a sentence on why not.
    pub fn of(&self, run: &Run<FoodWeb>, rule: &Rule) -> (String, Option<String>) {
        let why = |obstacle| reason(run.world().settings(), rule, obstacle);
        match self.0.latest().and_then(|all| all.get(&rule.name)) {
            _ if !rule.on => ("off".to_owned(), None),
            _ if has_fired(run, rule) => {
                (format!("{} a step", measured(rate(run, &Recorded::Fired(rule.name.clone())))), None)
            }
            Some(&Ok(count)) if rule.is_while() => (format!("holds for {}", grouped(count)), None),
            Some(&Ok(count)) => (format!("could apply to {}", grouped(count)), None),
            Some(Err(obstacle)) if rule.is_while() => {
                ("not now".to_owned(), Some(format!("It does not hold now: {}.", why(obstacle))))
            }
            Some(Err(obstacle)) => {
                ("not yet".to_owned(), Some(format!("It has not applied yet: {}.", why(obstacle))))
            }
            None => (String::new(), None),
        }
    }
}

fn reason(web: &WebSettings, rule: &Rule, obstacle: &Obstacle) -> String {
    let name = |id| web.species(id).map_or("", |own| &own.name);
    match obstacle {
        &Obstacle::Absent(id) if web.species(id).is_some_and(|own| own.is_plant()) => {
            format!("no cell has {}", name(id))
        }
        &Obstacle::Absent(id) => format!("there are no {}", name(id)),
        Obstacle::Condition(_, clause) if matches!(clause.subject, Subject::Season | Subject::Count(_)) => {
            format!("it waits for “{clause}”")
        }
        Obstacle::Condition(id, clause) => format!("“{clause}” holds for none of the {}", name(*id)),
        Obstacle::Waiting => format!("none has waited for {}", counted(rule.after, "step")),
        Obstacle::Apart => format!("none is near enough to the {}", rule.meets),
    }
}
