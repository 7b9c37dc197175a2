//! How animals move: layers of behaviour, each overriding those below it.

use super::cells::Cells;
use super::hedges::Hedges;
use super::senses::Senses;
use super::{Animal, CellId, Grid, MeadowSettings, Offset, Position, Species};
use engine::Generator;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::hint::select_unpredictable;

/// Left to themselves, animals stay between the ground and this height.
pub const HIGHEST: f64 = 10.0;
/// The most that a wanderer turns in a step, as a tangent.
const SHARPEST_TURN: f64 = 0.25;
/// A wanderer's climb in a step, as a share of its speed.
const STEEPEST_CLIMB: f64 = 0.3;
/// Steps that an animal waits where it was sent, so that the user sees it arrive.
const LINGER: u32 = 40;

engine::choice! {
    /// The layers, highest first.
    pub enum Behaviour {
        /// Following the user's order.
        Obey = "obeying",
        /// Going back to the grid, or out of a hedge.
        Return = "returning",
        Rest = "resting",
        Hide = "hiding",
        Hunt = "hunting",
        Flee = "fleeing",
        Wander = "wandering",
    }
}

/// A unit vector on the ground. Turning a vector needs no trigonometry, which platforms differ on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Heading(pub [f64; 2]);

impl Heading {
    pub fn random(generator: &mut Generator) -> Self {
        loop {
            let (dx, dy) = (generator.real(-1.0..1.0), generator.real(-1.0..1.0));
            if let Some(heading) = Self::along(dx, dy).filter(|_| dx * dx + dy * dy <= 1.0) {
                return heading;
            }
        }
    }

    fn along(dx: f64, dy: f64) -> Option<Self> {
        let length = (dx * dx + dy * dy).sqrt();
        (length > 1e-9).then(|| Self([dx / length, dy / length]))
    }

    fn turned(self, tangent: f64) -> Self {
        let [x, y] = self.0;
        Self::along(x - y * tangent, y + x * tangent).unwrap_or(self)
    }

    pub fn is_sound(self) -> bool {
        (self.0[0] * self.0[0] + self.0[1] * self.0[1] - 1.0).abs() < 1e-6
    }
}

/// The user's order to walk somewhere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// The cells still to reach, the goal last.
    pub cells: VecDeque<CellId>,
    linger: u32,
}

impl Order {
    /// An order to follow `path`, whose first cell the animal is in already.
    pub fn along(path: &[CellId]) -> Box<Self> {
        Box::new(Self {
            cells: path.iter().copied().skip(usize::from(path.len() > 1)).collect(),
            linger: LINGER,
        })
    }
}

/// What an animal needs of the meadow to take its turn.
pub struct Walk<'a> {
    pub grid: Grid,
    pub hedges: &'a Hedges,
    pub settings: &'a MeadowSettings,
    /// Where everyone stood when the step began.
    pub cells: &'a Cells,
}

impl Walk<'_> {
    /// Moves the animal by the highest layer that has something to do.
    pub fn take_turn(&self, animal: &mut Animal, senses: Senses, generator: &mut Generator) {
        animal.behaviour = self.layer(animal, senses);
        if animal.behaviour != Behaviour::Obey {
            animal.order = None;
        }
        match (animal.behaviour, senses.other(self.cells)) {
            (Behaviour::Obey, _) => self.obey(animal),
            (Behaviour::Return, _) => self.go_back(animal),
            (Behaviour::Rest, _) => {}
            (Behaviour::Hunt, Some(snake)) => self.stride(animal, snake.position - animal.position),
            (Behaviour::Flee, Some(cat)) => {
                let away = animal.position - cat.position;
                animal.heading = Heading::along(away.dx, away.dy).unwrap_or(animal.heading);
                self.wander(animal, generator);
            }
            _ => self.wander(animal, generator),
        }
    }

    /// How many numbers the animal's turn will draw from the generator: a wanderer's turn, and its climb.
    pub fn draws(&self, animal: &Animal, senses: Senses) -> u32 {
        let wanders =
            matches!(self.layer(animal, senses), Behaviour::Hide | Behaviour::Flee | Behaviour::Wander);
        u32::from(wanders) * (1 + u32::from((0.0..=HIGHEST).contains(&animal.position.z)))
    }

    #[inline(always)]
    fn layer(&self, animal: &Animal, senses: Senses) -> Behaviour {
        if animal.order.as_ref().is_some_and(|order| !order.cells.is_empty() || order.linger > 0) {
            return Behaviour::Obey;
        }
        if self.grid.cell_of(animal.position).is_none_or(|cell| self.hedges.contains(cell)) {
            return Behaviour::Return;
        }
        // Which of these holds cannot be predicted, so they are chosen among with no branch.
        let unless = |holds: bool, higher: Behaviour, lower| select_unpredictable(holds, higher, lower);
        let (sees, rests) =
            (senses.other(self.cells).is_some(), self.settings.ecology & (animal.vitals.rest > 0));
        let cat = unless(rests, Behaviour::Rest, unless(sees, Behaviour::Hunt, Behaviour::Wander));
        let snake =
            unless(senses.is_alone(), Behaviour::Hide, unless(sees, Behaviour::Flee, Behaviour::Wander));
        unless(animal.species() == Species::Cat, cat, snake)
    }

    fn obey(&self, animal: &mut Animal) {
        let Some(mut order) = animal.order.take() else { return };
        match order.cells.front() {
            Some(&next) => {
                let way = self.grid.centre_of(next, animal.position.z) - animal.position;
                if way.length() <= self.speed(animal) {
                    order.cells.pop_front();
                }
                self.go(animal, way);
            }
            None => order.linger -= 1,
        }
        animal.order = Some(order);
    }

    /// Makes for open ground, from inside a hedge or from off the grid.
    fn go_back(&self, animal: &mut Animal) {
        let here = animal.position;
        if let Some(cell) = self.grid.cell_of(here) {
            if let Some(open) = self.hedges.way_out(self.grid, cell) {
                self.go(animal, self.grid.centre_of(open, here.z) - here);
            }
            return;
        }
        let inside = |value: f64| value.clamp(1.0, self.grid.extent() - 1.0);
        let way = Position { x: inside(here.x), y: inside(here.y), z: here.z } - here;
        let ahead = here + way.at_most(self.speed(animal));
        // Outside a hedge it follows the edge, clockwise, until it finds a gap.
        let along_edge = Offset { dx: way.dy, dy: -way.dx, dz: 0.0 };
        self.go(animal, if self.hedges.block(self.grid, here, ahead) { along_edge } else { way });
    }

    fn wander(&self, animal: &mut Animal, generator: &mut Generator) {
        let speed = self.speed(animal);
        animal.heading = animal.heading.turned(generator.real(-SHARPEST_TURN..SHARPEST_TURN));
        let climb = match animal.position.z {
            z if z < 0.0 => STEEPEST_CLIMB,
            z if z > HIGHEST => -STEEPEST_CLIMB,
            _ => generator.real(-STEEPEST_CLIMB..STEEPEST_CLIMB),
        };
        let [x, y] = animal.heading.0;
        self.stride(animal, Offset { dx: x * speed, dy: y * speed, dz: climb * speed });
    }

    /// One step along `way` that turns back at the grid's edge and at hedges.
    fn stride(&self, animal: &mut Animal, way: Offset) {
        let (from, step) = (animal.position, way.at_most(self.speed(animal)));
        let dz = (from.z + step.dz).clamp(from.z.min(0.0), from.z.max(HIGHEST)) - from.z;
        for (x, y) in [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)] {
            let step = Offset { dx: step.dx * x, dy: step.dy * y, dz };
            if self.grid.cell_of(from + step).is_some() && !self.hedges.block(self.grid, from, from + step) {
                return self.go(animal, step);
            }
        }
    }

    /// One step along `way`, facing it.
    fn go(&self, animal: &mut Animal, way: Offset) {
        animal.heading = Heading::along(way.dx, way.dy).unwrap_or(animal.heading);
        animal.position = animal.position + way.at_most(self.speed(animal));
    }

    fn speed(&self, animal: &Animal) -> f64 {
        match animal.species() {
            Species::Cat => self.settings.cat_speed,
            Species::Snake => self.settings.snake_speed,
        }
    }
}
