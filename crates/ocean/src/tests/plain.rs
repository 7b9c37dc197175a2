//! The rules written out one animal at a time. It shares only the schedule and the random
//! numbers with the kernel.

use crate::chance::Schedule;
use crate::{Occupant, Ocean, OceanSettings, Order};
use engine::Generator;
use engine::predation::{Census, Events};

pub struct PlainOcean {
    pub cells: Vec<Occupant>,
    settings: OceanSettings,
    generator: Generator,
    had_turn: Vec<bool>,
    events: Events,
}

fn is_fish(occupant: Occupant) -> bool {
    matches!(occupant, Occupant::Fish { .. })
}

fn is_shark(occupant: Occupant) -> bool {
    matches!(occupant, Occupant::TimerShark { .. } | Occupant::EnergyShark { .. })
}

impl PlainOcean {
    pub fn copy_of(ocean: &Ocean) -> Self {
        Self {
            cells: super::cells(ocean).map(|(_, occupant)| occupant).collect(),
            settings: ocean.settings.clone(),
            generator: ocean.generator.clone(),
            had_turn: Vec::new(),
            events: Events::default(),
        }
    }

    /// Counted afresh from the cells.
    pub fn census(&self) -> Census {
        let count = |is: fn(Occupant) -> bool| self.cells.iter().filter(|&&cell| is(cell)).count() as u32;
        Census { prey: count(is_fish), predators: count(is_shark), events: self.events }
    }

    pub fn step(&mut self) {
        self.had_turn = vec![false; self.cells.len()];
        self.events = Events::default();
        match self.settings.order {
            Order::Mixed => self.pass(|occupant| is_fish(occupant) || is_shark(occupant)),
            Order::FishFirst => {
                self.pass(is_fish);
                self.pass(is_shark);
            }
        }
    }

    fn pass(&mut self, moves_now: fn(Occupant) -> bool) {
        let (width, height) = (self.settings.width as usize, self.settings.height as usize);
        let seam = width - width % 3;
        let schedule = Schedule::draw(&mut self.generator, height);
        for y in schedule.rows.iter().map(|&y| usize::from(y)) {
            let chance = schedule.row(y, width);
            for &class in chance.classes {
                let class_of = |x: usize| if x < seam { x % 3 } else { 3 + x - seam };
                for x in (0..width).filter(|&x| class_of(x) == usize::from(class)) {
                    let here = y * width + x;
                    let near = [
                        (y + height - 1) % height * width + x,
                        (y + 1) % height * width + x,
                        y * width + (x + width - 1) % width,
                        y * width + (x + 1) % width,
                    ];
                    if moves_now(self.cells[here]) && !self.had_turn[here] {
                        self.turn(here, near, chance.roll(x), chance.thirds);
                    }
                }
            }
        }
    }

    fn turn(&mut self, here: usize, near: [usize; 4], roll: i8, thirds: [i8; 2]) {
        let choose = |wanted: fn(Occupant) -> bool| {
            let choices: Vec<usize> = near.into_iter().filter(|&cell| wanted(self.cells[cell])).collect();
            match choices.len() {
                0 => None,
                3 => Some(choices[thirds.iter().filter(|&&highest| roll > highest).count()]),
                count => Some(choices[usize::from(!roll as u8) % count]),
            }
        };
        let meal = if is_shark(self.cells[here]) { choose(is_fish) } else { None };
        let destination = meal.or_else(|| choose(|occupant| occupant == Occupant::Water));
        self.events.eaten += u32::from(meal.is_some());
        let Some(mut animal) = self.older(self.cells[here], meal.is_some()) else {
            self.cells[here] = Occupant::Water;
            self.events.starved += 1;
            return;
        };
        self.had_turn[here] = true;
        if let Some(there) = destination {
            let young = self.breed(&mut animal);
            self.events.prey_born += u32::from(young.is_some_and(is_fish));
            self.events.predators_born += u32::from(young.is_some_and(is_shark));
            self.cells[here] = young.unwrap_or(Occupant::Water);
            self.had_turn[there] = true;
        }
        self.cells[destination.unwrap_or(here)] = animal;
    }

    /// The animal a turn later, unless it starves.
    fn older(&self, animal: Occupant, ate: bool) -> Option<Occupant> {
        match animal {
            Occupant::Fish { age } => Some(Occupant::Fish { age: (age + 1).min(100) }),
            Occupant::TimerShark { age, hunger } => {
                let hunger = if ate { 0 } else { hunger + 1 };
                let shark = Occupant::TimerShark { age: (age + 1).min(100), hunger };
                (u32::from(hunger) < self.settings.starve).then_some(shark)
            }
            Occupant::EnergyShark { energy } => {
                let meal = self.settings.meal_energy as u16;
                let energy = if ate { (energy + meal).min(4000) } else { energy - 1 };
                (energy > 0).then_some(Occupant::EnergyShark { energy })
            }
            Occupant::Water | Occupant::Reef => unreachable!("only animals take turns"),
        }
    }

    /// The young of an animal that has moved, if its time has come.
    fn breed(&self, animal: &mut Occupant) -> Option<Occupant> {
        match animal {
            Occupant::Fish { age } if u32::from(*age) >= self.settings.fish_breed => {
                *age = 0;
                Some(Occupant::Fish { age: 0 })
            }
            Occupant::TimerShark { age, .. } if u32::from(*age) >= self.settings.shark_breed => {
                *age = 0;
                Some(Occupant::TimerShark { age: 0, hunger: 0 })
            }
            Occupant::EnergyShark { energy } if u32::from(*energy) >= self.settings.breed_energy => {
                let gift = match self.settings.newborn_energy as u16 {
                    0 => *energy / 2,
                    wanted => wanted.min(*energy - 1),
                };
                *energy -= gift;
                Some(Occupant::EnergyShark { energy: gift })
            }
            _ => None,
        }
    }
}
