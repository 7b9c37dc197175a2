//! How animals move: layers of behaviour, each overriding those below it.

use super::hedges::Hedges;
use super::senses::Senses;
use super::{Animal, CellId, Grid, Meadow, MeadowSettings, Offset, Position, Species};
use engine::Generator;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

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

impl Meadow {
    pub(super) fn move_all(&mut self, senses: &[Senses]) {
        let grid = self.grid();
        let mut walk =
            Walk { grid, hedges: &self.hedges, settings: &self.settings, generator: &mut self.generator };
        for (animal, senses) in self.animals.iter_mut().zip(senses) {
            animal.behaviour = walk.take_turn(animal, senses);
        }
    }
}

/// What an animal needs of the meadow to take its turn.
struct Walk<'a> {
    grid: Grid,
    hedges: &'a Hedges,
    settings: &'a MeadowSettings,
    generator: &'a mut Generator,
}

impl Walk<'_> {
    /// Moves the animal by the highest layer that has something to do, and names that layer.
    fn take_turn(&mut self, animal: &mut Animal, senses: &Senses) -> Behaviour {
        let is_cat = animal.species() == Species::Cat;
        if self.obey(animal) {
            Behaviour::Obey
        } else if self.go_back(animal) {
            Behaviour::Return
        } else if is_cat && self.settings.ecology && animal.vitals.rest > 0 {
            Behaviour::Rest
        } else if !is_cat && senses.is_alone() {
            self.wander(animal);
            Behaviour::Hide
        } else if let Some((_, snake)) = senses.other.filter(|_| is_cat) {
            self.stride(animal, snake - animal.position);
            Behaviour::Hunt
        } else if let Some((_, cat)) = senses.other {
            let away = animal.position - cat;
            animal.heading = Heading::along(away.dx, away.dy).unwrap_or(animal.heading);
            self.wander(animal);
            Behaviour::Flee
        } else {
            self.wander(animal);
            Behaviour::Wander
        }
    }

    fn obey(&mut self, animal: &mut Animal) -> bool {
        let Some(mut order) = animal.order.take() else { return false };
        match order.cells.front() {
            Some(&next) => {
                let way = self.grid.centre_of(next, animal.position.z) - animal.position;
                if way.length() <= self.speed(animal) {
                    order.cells.pop_front();
                }
                self.go(animal, way);
            }
            None if order.linger > 0 => order.linger -= 1,
            None => return false,
        }
        animal.order = Some(order);
        true
    }

    fn go_back(&mut self, animal: &mut Animal) -> bool {
        let here = animal.position;
        match self.grid.cell_of(here) {
            Some(cell) if self.hedges.contains(cell) => {
                if let Some(open) = self.hedges.way_out(self.grid, cell) {
                    self.go(animal, self.grid.centre_of(open, here.z) - here);
                }
            }
            Some(_) => return false,
            None => {
                let inside = |value: f64| value.clamp(1.0, self.grid.extent() - 1.0);
                let way = Position { x: inside(here.x), y: inside(here.y), z: here.z } - here;
                let ahead = here + way.at_most(self.speed(animal));
                // Outside a hedge it follows the edge, clockwise, until it finds a gap.
                let along_edge = Offset { dx: way.dy, dy: -way.dx, dz: 0.0 };
                self.go(animal, if self.hedges.block(self.grid, here, ahead) { along_edge } else { way });
            }
        }
        true
    }

    fn wander(&mut self, animal: &mut Animal) {
        let speed = self.speed(animal);
        animal.heading = animal.heading.turned(self.generator.real(-SHARPEST_TURN..SHARPEST_TURN));
        let climb = match animal.position.z {
            z if z < 0.0 => STEEPEST_CLIMB,
            z if z > HIGHEST => -STEEPEST_CLIMB,
            _ => self.generator.real(-STEEPEST_CLIMB..STEEPEST_CLIMB),
        };
        let [x, y] = animal.heading.0;
        self.stride(animal, Offset { dx: x * speed, dy: y * speed, dz: climb * speed });
    }

    /// One step along `way` that turns back at the grid's edge and at hedges.
    fn stride(&self, animal: &mut Animal, way: Offset) {
        let (from, step) = (animal.position, way.at_most(self.speed(animal)));
        let dz = (from.z + step.dz).clamp(from.z.min(0.0), from.z.max(HIGHEST)) - from.z;
        let turns = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        let open =
            turns.into_iter().map(|(x, y)| Offset { dx: step.dx * x, dy: step.dy * y, dz }).find(|&step| {
                self.grid.cell_of(from + step).is_some() && !self.hedges.block(self.grid, from, from + step)
            });
        if let Some(step) = open {
            self.go(animal, step);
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
