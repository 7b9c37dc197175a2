//! The meadow in words: what an animal is doing, what has just happened, and who died out.

use super::colour_of;
use egui::{Context, Rect};
use engine::World;
use engine::words::{counted, grouped};
use meadow::{Animal, Behaviour, Command, Happening, Meadow, Position, Species};
use ui::services::Services;
use ui::session::Session;
use ui::stage::{Banner, Feed, Loss};
use ui::widgets::{self, icon};

/// What an animal is doing, and why.
pub fn doing(animal: &Animal, meadow: &Meadow) -> String {
    let (vitals, at) = (animal.vitals(), animal.position());
    let nearest_name = |is_wanted: fn(&Animal) -> bool, otherwise: &str| {
        nearest(meadow, at, is_wanted).map_or(otherwise, Animal::name).to_owned()
    };
    let clause = match (animal.behaviour(), animal.species()) {
        _ if animal.route().next().is_some() => "is walking to where you sent it".to_owned(),
        _ if meadow.cell_of(animal).is_none() => "is off the grid, and heading back to it".to_owned(),
        _ if !meadow.settings().ecology => "is wandering: with the ecology off, nobody hunts".to_owned(),
        (Behaviour::Rest, _) => format!("is sleeping off a meal, for {} more", counted(vitals.rest, "step")),
        (Behaviour::Hide, _) => "is hiding: with no other snake near, it cannot be caught".to_owned(),
        (Behaviour::Hunt, _) => {
            let is_in_the_open =
                |own: &Animal| own.species() == Species::Snake && own.behaviour() != Behaviour::Hide;
            format!("is chasing {}, the nearest snake in the open", nearest_name(is_in_the_open, "its prey"))
        }
        (Behaviour::Flee, _) => {
            format!(
                "is fleeing from {}, who came too near",
                nearest_name(|own| own.species() == Species::Cat, "a cat")
            )
        }
        (Behaviour::Return, _) => "is turning back from the edge".to_owned(),
        (_, Species::Cat) => "is prowling: it can see no snake in the open".to_owned(),
        (_, Species::Snake) => "is wandering, with no cat in sight".to_owned(),
    };
    format!("{} {clause}.", animal.name())
}

fn nearest(meadow: &Meadow, to: Position, is_wanted: impl Fn(&Animal) -> bool) -> Option<&Animal> {
    let distance = |animal: &Animal| {
        let at = animal.position();
        (at.x - to.x).powi(2) + (at.y - to.y).powi(2) + (at.z - to.z).powi(2)
    };
    meadow
        .animals()
        .iter()
        .filter(|animal| is_wanted(animal))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Tells of one thing that happened in the few `steps` since the meadow was as `before`.
pub fn tell(feed: &mut Feed, ctx: &Context, before: &Meadow, now: &Meadow, steps: u64) {
    let name = |id| now.animal(id).or_else(|_| before.animal(id)).ok().map(Animal::name);
    let told = |happening| {
        Some(match happening {
            Happening::Caught { snake, cat } => {
                (format!("{} caught {}", name(cat)?, name(snake)?), Species::Cat)
            }
            Happening::Starved(cat) => (format!("{} starved", name(cat)?), Species::Cat),
            Happening::Born(young) => match now.animal(young).ok()?.species() {
                Species::Cat => (format!("A kitten: {}", name(young)?), Species::Cat),
                Species::Snake => (format!("{} hatched", name(young)?), Species::Snake),
            },
        })
    };
    let is_a_death = |happening: &Happening| !matches!(happening, Happening::Born(_));
    let mut deaths_first = now.happenings(steps).filter(is_a_death).chain(now.happenings(steps));
    let Some((line, species)) = deaths_first.find_map(told) else { return };
    feed.post(ctx, line, colour_of(species));
}

/// Shows the banner for the species that died out last, if one has.
pub fn losses(
    ctx: &Context,
    view: Rect,
    banner: &mut Banner,
    session: &mut Session<Meadow>,
    services: &mut Services,
) {
    let run = session.run();
    let at_first = [run.settings().snakes, run.settings().cats];
    let loss_of =
        |species: Species| Some((Loss::of(run, species as usize, at_first[species as usize] > 0)?, species));
    let Some((loss, species)) =
        Species::ALL.iter().copied().filter_map(loss_of).max_by_key(|(loss, _)| loss.step)
    else {
        return;
    };
    let was_removed =
        run.branch().changes_at(loss.step).any(|change| change.column == species as usize && change.by < 0);
    let cause = match species {
        _ if was_removed => "The last ones were taken away.",
        Species::Snake => "The cats caught the last one. With nothing to eat, they will starve too.",
        Species::Cat if run.world().count().prey == 0 => "With no snakes left, they starved.",
        Species::Cat => "They starved: too few snakes came out into the open.",
    };
    let (title, count) = (
        format!("The {species}s died out at step {}.", grouped(loss.step.0)),
        at_first[species as usize].max(5),
    );
    banner.show(ctx, view, session, (loss, [&title, cause]), |ui, session| {
        let text = format!("Add {}", counted(count, species.word()));
        if widgets::button(ui, icon::PLUS, &text, "Bring some in, at random places").clicked() {
            services.report(session.apply(Command::Scatter { species, count }));
        }
    });
}
