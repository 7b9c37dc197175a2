//! Carrying out commands. Each checks all that it needs before it changes anything.

use super::behaviour::Order;
use super::cells::Occupant;
use super::{AnimalId, CellId, Command, Details, Meadow, Offset, Position, Reply, Species};
use engine::Refusal;
use engine::cull::Share;
use engine::settings::{Settings, Value};

impl Meadow {
    pub(super) fn carry_out(&mut self, command: &Command) -> Result<Reply, Refusal> {
        match command {
            Command::Add { species, details } => return self.add(*species, details),
            Command::Scatter { species, count } => self.scatter(*species, *count)?,
            Command::Set { id, details } => return self.edit(*id, details),
            Command::Move { id, by } => return self.put(*id, self.animal(*id)?.position + *by),
            Command::Place { id, x, y } => {
                return self.put(*id, Position { x: *x, y: *y, ..self.animal(*id)?.position });
            }
            Command::Route { id, to } => return self.send(*id, *to).map(Reply::Path),
            Command::Remove { id } => {
                self.bury(&[self.index_of(*id)?]);
                self.filing = Default::default();
            }
            Command::Wander => self.wander()?,
            Command::Origin { by } => {
                self.put_all(self.animals.iter().map(|animal| animal.position + -*by).collect())?
            }
            Command::Resize { size } => self.resize(*size)?,
            Command::Hedge { cells, on } => self.set_hedges(cells, *on)?,
            Command::Cull { species, percent } => self.cull_share(*species, *percent)?,
            Command::Tune { key, value } => self.retune(key, value)?,
        }
        Ok(Reply::Done)
    }

    fn edit(&mut self, id: AnimalId, details: &Details) -> Result<Reply, Refusal> {
        let index = self.index_of(id)?;
        if *details == Details::default() {
            return Err(Refusal::new("Nothing was given to change."));
        }
        let animal = &mut self.animals[index];
        let (position, body) = details.over(animal.position, animal.body)?;
        animal.body = body;
        if let Some(text) = &details.name {
            self.names.release(body.species(), &animal.name);
            animal.name = self.names.give(text);
        }
        self.put(id, position)
    }

    /// Moves one animal. Moved across the ground, it forgets where it was walking to.
    fn put(&mut self, id: AnimalId, position: Position) -> Result<Reply, Refusal> {
        let (index, position, grid) = (self.index_of(id)?, position.checked()?, self.grid());
        let animal = &mut self.animals[index];
        self.filing.edit(|cells| cells.remove(Occupant::of(index, animal, grid)));
        if (position.x, position.y) != (animal.position.x, animal.position.y) {
            animal.order = None;
        }
        animal.position = position;
        self.filing.edit(|cells| cells.insert(Occupant::of(index, animal, grid)));
        Ok(Reply::Animal(id))
    }

    /// Moves everyone, or no one if any position is out of bounds.
    fn put_all(&mut self, mut positions: Vec<Position>) -> Result<(), Refusal> {
        for (position, animal) in positions.iter_mut().zip(&self.animals) {
            let whose =
                |refusal: Refusal| Refusal { sentence: format!("{}'s {refusal}", animal.name()), ..refusal };
            *position = position.checked().map_err(whose)?;
        }
        self.animals.iter_mut().zip(positions).for_each(|(animal, position)| animal.position = position);
        self.refile();
        self.reroute();
        Ok(())
    }

    fn wander(&mut self) -> Result<(), Refusal> {
        let (mut generator, grid) = (self.generator.clone(), self.grid());
        let positions = self.animals.iter().map(|animal| {
            let [dx, dy, dz] = [(); 3].map(|()| generator.real(-1.0..1.0));
            let (from, to) = (animal.position, animal.position + Offset { dx, dy, dz });
            if self.hedges.block(grid, from, to) { Position { z: to.z, ..from } } else { to }
        });
        self.put_all(positions.collect())?;
        self.generator = generator;
        Ok(())
    }

    fn resize(&mut self, size: u32) -> Result<(), Refusal> {
        let old = self.grid();
        self.settings.set("size", Value::Whole(size))?;
        let new = self.grid();
        self.hedges = self.hedges.moved_to(old, new);
        for animal in &mut self.animals {
            let goal = animal.route().next_back().and_then(|cell| new.cell_of(old.corner_of(cell)));
            animal.order = goal.map(|cell| Order::along(&[cell]));
        }
        self.refile();
        self.reroute();
        Ok(())
    }

    fn set_hedges(&mut self, cells: &[CellId], on: bool) -> Result<(), Refusal> {
        cells.iter().try_for_each(|&cell| self.grid().check(cell).map(drop))?;
        cells.iter().for_each(|&cell| self.hedges.set(cell, on));
        self.reroute();
        Ok(())
    }

    fn send(&mut self, id: AnimalId, to: CellId) -> Result<Vec<CellId>, Refusal> {
        let (index, grid) = (self.index_of(id)?, self.grid());
        let (animal, to) = (&mut self.animals[index], grid.check(to)?);
        let off_grid =
            || Refusal::new(format!("{} is off the grid, so there is no way from there.", animal.name()));
        let from = grid.cell_of(animal.position).ok_or_else(off_grid)?;
        let no_way =
            || Refusal::new(format!("There is no way for {} from cell {from} to cell {to}.", animal.name()));
        let path = self.hedges.shortest_way(grid, from, to).ok_or_else(no_way)?;
        animal.order = Some(Order::along(&path));
        Ok(path)
    }

    /// Finds every walker's way again after the ground changed. With no way left, it gives up.
    fn reroute(&mut self) {
        for index in 0..self.animals.len() {
            let (id, goal) = (self.animals[index].id, self.animals[index].route().next_back());
            if goal.is_some_and(|goal| self.send(id, goal).is_err()) {
                self.animals[index].order = None;
            }
        }
    }

    fn cull_share(&mut self, species: Species, share: Share) -> Result<(), Refusal> {
        let alive = self.population[species as usize];
        let doomed = self.remainders[species as usize].take(share, alive, self.settings.rounding)?;
        let mut herd: Vec<usize> =
            (0..self.animals.len()).filter(|&index| self.animals[index].species() == species).collect();
        self.generator.shuffle(&mut herd);
        herd.truncate(doomed as usize);
        herd.sort_unstable();
        self.bury(&herd);
        self.refile();
        Ok(())
    }

    fn retune(&mut self, key: &str, value: &Value) -> Result<(), Refusal> {
        self.settings = self.settings.tuned(key, value)?;
        match key {
            "cat_names" => self.rename_all(Species::Cat),
            "snake_names" => self.rename_all(Species::Snake),
            _ => {}
        }
        Ok(())
    }

    /// Gives a species names from its new list, except those that the user named.
    fn rename_all(&mut self, species: Species) {
        let generated =
            |animal: &&mut super::Animal| animal.species() == species && animal.name.ticket.is_some();
        self.animals
            .iter_mut()
            .filter(generated)
            .for_each(|animal| self.names.release(species, &animal.name));
        self.names.change_list(&self.settings, species);
        self.animals
            .iter_mut()
            .filter(generated)
            .for_each(|animal| animal.name = self.names.generate(species));
    }
}
