//! How a command comes by its run, and what it says of its plan.

use super::{Context, Failure, WorldArgs};
use crate::failure::warned;
use desktop::{draw_seed, tell};
use engine::recipe::Recipe;
use engine::run::Memory;
use engine::schedule::Schedule;
use tables::File;
use worlds::{AnyRun, AnyScene};

/// A new world of a `scene` that can be left to run. `subcommand` is for the refusal of any other.
pub fn begin(
    scene: &AnyScene,
    subcommand: &str,
    recipe: &Recipe,
    memory: Memory,
    context: &Context,
) -> Result<Box<dyn AnyRun>, Failure> {
    if let Some([once, _]) = scene.played_with {
        let (name, known) = (scene.name, context.scenes.listed(false));
        return Err(Failure::usage(format!(
            "The {name} is played with `wildgrid {once}`; {subcommand} takes {known}."
        )));
    }
    Ok(warned(|warnings| scene.begin(recipe, draw_seed(), memory, warnings))?)
}

/// The run in a save, with whatever more the flags plan for it. It must be of the scene `asked`, if any is.
pub fn load(
    save: &dyn File,
    asked: Option<&str>,
    world: &WorldArgs,
    memory: Memory,
    context: &Context,
) -> Result<Box<dyn AnyRun>, Failure> {
    if world.is_given() {
        return Err(Failure::usage(
            "A save has its own settings and seed, so none can be given with --load.",
        ));
    }
    let asked = asked.map(|name| context.scenes.find(name)).transpose()?;
    let mut run = context.scenes.read_save(save, memory)?;
    if let Some(asked) = asked.filter(|asked| asked.name != run.scene()) {
        let (save, own) = (save.name(), run.scene());
        return Err(Failure::usage(format!("{save} is a save of the {own}, not the {}.", asked.name)));
    }
    run.replan(Schedule::new([run.schedule().events(), world.planned()].concat()))?;
    run.notes_mut().add_formulas(world.formulas());
    Ok(run)
}

/// Tells of each planned command that a world has refused, once.
#[derive(Default)]
pub struct MissedPlans {
    told: usize,
}

impl MissedPlans {
    pub fn tell(&mut self, run: &dyn AnyRun) {
        run.missed().iter().skip(self.told).for_each(tell);
        self.told = run.missed().len();
    }
}
