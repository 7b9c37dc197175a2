//! Typed commands, edits of the start, and a run passed on as a scenario.

use super::{Played, SEEDS, reloaded, seek};
use crate::folder::Folder;
use engine::recipe::Recipe;
use engine::run::{Memory, Run, Step};
use engine::scenario::{self, Scenario};
use engine::schedule::{Event, Schedule};
use engine::{AnySettings, Digest, Generator, Seed};

/// The run that someone gets who opens this one's scenario.
fn received<W: Played>(run: &Run<W>) -> Run<W> {
    let settings = AnySettings::new::<W>(run.settings().clone());
    let text = scenario::write_with(&settings, Some(run.seed()), run.notes(), &run.as_plan());
    let scenario = Scenario::parse(&text, Folder::default().file("shared.toml")).unwrap();
    let recipe = Recipe { scenario: Some(scenario), ..Recipe::default() };
    let settings =
        recipe.settings::<W>(&mut Default::default()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let schedule = recipe.schedule(&AnySettings::new::<W>(settings.clone()));
    let mut received = Run::new(settings, recipe.seed().unwrap(), Memory::SERIES_ONLY).unwrap();
    received.replan(schedule.unwrap_or_else(|error| panic!("{error}\n{text}"))).unwrap();
    received
}

/// The digest at each step from this one to `last`, as far as the world goes.
fn digests<W: Played>(mut run: Run<W>, last: u64) -> Vec<Digest> {
    let first = run.world().digest();
    let rest = std::iter::from_fn(|| (run.step().0 < last && run.advance()).then(|| run.world().digest()));
    [first].into_iter().chain(rest).collect()
}

/// Does what a user might: edits the start, gives commands, plans some, undoes, rewinds, and lets time pass.
fn meddle<W: Played>(run: &mut Run<W>, chance: &mut Generator, may_step: bool) {
    let command = run.world().any_command(chance);
    let is_edit = W::edited(run.settings(), &command).is_some() && run.can_edit_start();
    match chance.below(if may_step { 24 } else { 8 }) {
        0 => {
            let every =
                std::num::NonZeroU64::new(chance.below(3).into()).map(|every| every.saturating_add(3));
            let at = Step(run.step().0 + u64::from(chance.below(40)));
            let event = Event { every, ..Event::once(at, W::typed(run.world().settings(), &command)) };
            let _ = run.replan(Schedule::new([run.schedule().events(), &[event]].concat()));
        }
        1 => run.undo().into_iter().for_each(|step| run.advance_to(step)),
        2..8 if is_edit => _ = run.edit_start(&[command], chance.chance(0.3)),
        2..8 => _ = run.apply(command),
        8 => _ = seek(run, run.step().0.saturating_sub(chance.below(6).into())),
        _ => _ = run.advance(),
    }
}

pub fn a_scenario_gives_the_very_run_that_its_maker_saw<W: Played>() {
    for seed in SEEDS.start..3 * SEEDS.end {
        let (mut run, mut chance) = (W::small(seed, Memory::REWINDABLE), Generator::new(Seed(seed)));
        (0..20).for_each(|_| meddle(&mut run, &mut chance, false));
        (0..100).for_each(|_| meddle(&mut run, &mut chance, true));
        assert_eq!(run.verify(|| ()), Ok(()), "seed {seed}");
        let (mut own, last) = (reloaded(&run.to_record()).unwrap(), run.branch().end().0 + 20);
        seek(&mut own, 0);
        assert_eq!(
            digests(received(&run), last),
            digests(own, last),
            "seed {seed}: {:#?}",
            run.as_plan().events()
        );
    }
}

pub fn an_edited_start_is_the_world_that_its_settings_give<W: Played>() {
    let mut edits = 0;
    for seed in SEEDS {
        let (mut run, mut chance) = (W::small(seed, Memory::REWINDABLE), Generator::new(Seed(seed)));
        for _ in 0..40 {
            let (before, command) = (run.world().digest(), run.world().any_command(&mut chance));
            if run.edit_start(&[command], false).is_err() {
                assert_eq!(run.world().digest(), before);
                continue;
            }
            edits += 1;
            assert!(run.as_plan().is_empty());
            assert_eq!(received(&run).world().digest(), run.world().digest());
            let mut undone = run.clone();
            undone.undo();
            assert_eq!(undone.world().digest(), before);
        }
    }
    assert!(edits > 0, "no command of this world edits its start");
}
