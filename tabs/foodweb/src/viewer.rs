//! What the viewer has chosen. None of it changes the world.

pub use worlds::foodweb::Page;

use super::art::Art;
use super::kit::Kit;
use super::script::Script;
use engine::settings::{Preset, Settings};
use engine::{Refusal, World};
use foodweb::balance::Balanced;
use foodweb::{FoodWeb, Individual, SpeciesId, WebCommand, WebSettings};
use std::collections::BTreeMap;
use ui::camera::Camera;
use ui::cells::Brush;
use ui::host::Job;
use ui::services::Services;
use ui::session::Session;
use ui::stage::Drawer;

/// In a narrower window the side panel starts closed, since it would leave the world no room.
const WIDTH_FOR_THE_PANEL: f32 = 800.0;

/// A part of the web.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Species(SpeciesId),
    Link { food: SpeciesId, eater: SpeciesId },
}

/// What the brush is dipped in.
#[derive(Clone, Copy, PartialEq)]
pub enum Paint {
    Species(SpeciesId),
    Rock,
    Refuge,
    Ground,
    /// By its place among the web's own.
    OwnGround(usize),
    Clear,
}

/// How far Balance has got.
#[derive(Default)]
pub enum Balancing {
    #[default]
    Idle,
    /// With the web that it began from.
    Searching(Box<WebSettings>, Job<Result<Option<Balanced>, String>>),
    Done(Box<Balanced>),
}

impl Balancing {
    pub fn is_idle(&self) -> bool {
        matches!(self, Self::Idle)
    }
}

/// The animal that is being inspected.
pub struct Picked {
    /// As it was last seen.
    pub animal: Individual,
    pub is_alive: bool,
    pub is_followed: bool,
    /// The camera has gone to it since it began to be followed.
    pub was_looked_at: bool,
    /// The next click puts it down.
    pub is_held: bool,
    /// The revision in which it was last looked for.
    sought_in: Option<u64>,
    /// The side panel as it was before.
    came_from: (bool, Page),
}

/// What the panels and the stage share.
pub struct Viewer {
    pub art: Art,
    pub camera: Camera,
    pub brush: Brush,
    pub paint: Option<Paint>,
    pub kit: Kit,
    pub balancing: Balancing,
    /// Balance is to begin as soon as the new world is there.
    pub wants_balance: bool,
    pub drawer: Drawer<Page>,
    pub chosen: Option<Part>,
    pub picked: Option<Picked>,
    /// Whether the Rules page offers its templates.
    pub is_adding_a_rule: bool,
    /// The mother's and the father's genotypes for the Punnett square, by gene.
    pub parents: [BTreeMap<String, String>; 2],
    /// The Genes page is to scroll to that square.
    pub wants_the_square: bool,
    /// The preset that the run began as, if it did.
    pub preset: Option<&'static Preset<WebSettings>>,
    /// The point of a world from Explore, and the settings that it is true of.
    introduction: Option<(&'static str, WebSettings)>,
    /// The generation of the session and the size of the world that all this is for.
    world: Option<(u64, [u32; 2])>,
    /// The name that each ID had when a species was last chosen or taken as paint.
    names: Vec<String>,
}

impl Default for Viewer {
    fn default() -> Self {
        Self {
            art: Art::default(),
            camera: Camera::default(),
            brush: Brush::default(),
            paint: None,
            kit: Kit::default(),
            balancing: Balancing::Idle,
            wants_balance: false,
            drawer: Drawer::open(Page::Web),
            chosen: None,
            picked: None,
            is_adding_a_rule: false,
            parents: Default::default(),
            wants_the_square: false,
            preset: None,
            introduction: None,
            world: None,
            names: Vec::new(),
        }
    }
}

impl Viewer {
    /// Lets go of whatever a new world, a rewind or a command has taken away.
    pub fn keep_up_with(&mut self, ui: &egui::Ui, session: &mut Session<FoodWeb>) {
        let size = [session.world().width(), session.world().height()];
        let before = self.world.replace((session.generation(), size));
        self.drawer.is_open &= before.is_some() || ui.content_rect().width() >= WIDTH_FOR_THE_PANEL;
        if before.is_none_or(|(_, old)| old != size) {
            self.camera.fit();
            self.brush.size_for(size);
        }
        if before != self.world {
            self.let_go();
            self.recognise_preset(session);
        }
        self.follow_species(session.world().settings());
        let (web, revision) = (session.world(), session.driver.revision());
        let species = |id| web.settings().species(id);
        self.paint.take_if(|paint| matches!(*paint, Paint::Species(id) if species(id).is_none()));
        self.paint.take_if(
            |paint| matches!(*paint, Paint::OwnGround(place) if place >= web.settings().grounds.len()),
        );
        self.chosen.take_if(|part| match *part {
            Part::Species(id) => species(id).is_none(),
            Part::Link { food, eater } => species(eater).is_none_or(|eater| !eater.links.contains_key(&food)),
        });
        // Only a rewind brings the dead back, and looking for them reads the whole world.
        if let Some(picked) =
            self.picked.as_mut().filter(|picked| picked.is_alive || !session.driver.is_running())
            && picked.sought_in.replace(revision) != Some(revision)
        {
            let found = web.animal(picked.animal.id(), picked.animal.cell()[1]);
            (picked.animal, picked.is_alive) = (found.unwrap_or(picked.animal), found.is_some());
            picked.is_held &= picked.is_alive;
        }
        if self.picked.as_ref().is_some_and(|picked| species(picked.animal.species).is_none()) {
            self.let_go();
        }
    }

    /// Keeps to the same species when an edit of the start, or its undoing, has given them other IDs.
    fn follow_species(&mut self, web: &WebSettings) {
        let names: Vec<String> = web.ever().map(|(_, species)| species.name.clone()).collect();
        let before = std::mem::replace(&mut self.names, names);
        if before.len() == self.names.len() {
            return;
        }
        let now = |id: SpeciesId| web.find(before.get(id.index())?).ok();
        self.chosen = self.chosen.and_then(|part| match part {
            Part::Species(id) => now(id).map(Part::Species),
            Part::Link { food, eater } => Some(Part::Link { food: now(food)?, eater: now(eater)? }),
        });
        self.paint = self.paint.and_then(|paint| match paint {
            Paint::Species(id) => now(id).map(Paint::Species),
            other => Some(other),
        });
    }

    /// Another preset opens at its own speed. Reset leaves the speed alone.
    fn recognise_preset(&mut self, session: &mut Session<FoodWeb>) {
        let preset =
            WebSettings::presets().iter().find(|preset| (preset.build)() == *session.run().settings());
        let before = std::mem::replace(&mut self.preset, preset);
        if let Some(preset) = preset.filter(|new| before.is_none_or(|old| old.name != new.name)) {
            session.set_rate(foodweb::opening_speed(preset.name).into());
        }
    }

    pub fn introduce(&mut self, introduction: tab::Introduction, session: &mut Session<FoodWeb>) {
        self.recognise_preset(session);
        session.set_rate(introduction.speed.into());
        self.drawer.page = introduction.panel.parse().unwrap_or(self.drawer.page);
        self.introduction = Some((introduction.line, session.run().settings().clone()));
    }

    /// The line that it was introduced with, until the user changes the world.
    pub fn introduction(&self, session: &Session<FoodWeb>) -> Option<&'static str> {
        let ((line, settings), run) = (self.introduction.as_ref()?, session.run());
        (settings == run.settings() && run.applied().iter().all(|entry| entry.planned)).then_some(line)
    }

    pub fn pick(&mut self, animal: Individual) {
        let is_followed = self.picked.as_ref().is_some_and(|old| old.is_followed);
        self.let_go();
        let came_from = (self.drawer.is_open, self.drawer.page);
        self.picked = Some(Picked {
            animal,
            is_alive: true,
            is_followed,
            was_looked_at: false,
            is_held: false,
            sought_in: None,
            came_from,
        });
    }

    /// Picks an animal, and shows its page.
    pub fn inspect(&mut self, animal: Individual) {
        self.pick(animal);
        self.drawer.turn_to(Page::Animal);
    }

    pub fn let_go(&mut self) {
        if let Some(picked) = self.picked.take().filter(|_| self.drawer.page == Page::Animal) {
            (self.drawer.is_open, self.drawer.page) = picked.came_from;
        }
    }

    /// Whether the pointer holds a tool of field work.
    pub fn is_sampling(&self) -> bool {
        self.paint.is_none() && self.drawer.shows(Page::Field)
    }

    /// The picked animal, unless it is gone.
    pub fn living(&self) -> Option<&Picked> {
        self.picked.as_ref().filter(|picked| picked.is_alive)
    }
}

/// Everything that one frame's input acts on.
pub struct TabContext<'a> {
    pub session: &'a mut Session<FoodWeb>,
    pub services: &'a mut Services,
    pub viewer: &'a mut Viewer,
}

impl TabContext<'_> {
    /// Gives a command, and tells whether it was carried out. If not, the user is told why.
    pub fn apply(&mut self, ctx: &egui::Context, command: WebCommand) -> bool {
        // Part of the window has been laid out already.
        ctx.request_repaint();
        let outcome = self.edit(command, false);
        self.services.report(outcome).is_some()
    }

    /// As [`Session::edit`]. A new start has no painted ground until its animals are placed, so where a species
    /// lives is changed by a command once any has been painted.
    pub fn edit(&mut self, command: WebCommand, joined: bool) -> Result<(), Refusal> {
        let is_of_its_home = match &command {
            WebCommand::AddSpecies { settings, .. } => settings.iter().any(|(key, _)| key == "lives_on"),
            WebCommand::Tune { key, .. } => key.ends_with(".lives_on"),
            _ => false,
        };
        let is_painted =
            self.session.run().applied().iter().any(|entry| matches!(entry.command, WebCommand::Paint(_)));
        let outcome = match is_of_its_home && is_painted {
            true => self.session.driver.apply(command, joined).map(drop),
            false => self.session.edit(command, joined),
        };
        self.viewer.follow_species(self.session.world().settings());
        outcome
    }

    /// Carries out a script as one change, or none of it if the web cannot take it all.
    pub fn carry_out(&mut self, ctx: &egui::Context, script: Result<Script, Refusal>) -> bool {
        ctx.request_repaint();
        let each = |(place, command)| self.edit(command, place > 0);
        let outcome =
            script.map(Script::commands).and_then(|all| all.into_iter().enumerate().try_for_each(each));
        self.services.report(outcome).is_some()
    }

    /// The species of which any would do in place of this animal, as in a student's own world. While time passes
    /// none would, since the animal may have died a moment ago.
    pub fn or_any(&self, animal: &Individual) -> Option<String> {
        let species = self.session.world().settings().species(animal.species)?;
        (!self.session.driver.is_running()).then(|| species.name.clone())
    }
}
