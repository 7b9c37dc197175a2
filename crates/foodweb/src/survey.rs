//! Reading the world: its cells, its animals and its counts.

use crate::animal::{Animal, STRIDE_SHIFT};
use crate::flora::{BARE, Roots};
use crate::geometry::COMPASS;
use crate::herd::Herd;
use crate::standing::{Origin, Standing};
use crate::step::Crossing;
use crate::traits::MILLION;
use crate::{
    AnimalId, Appearance, FoodWeb, Genome, MARKS, Rule, SEXES, SpeciesId, Terrain, Trait, WebSettings,
};
use engine::settings::Settings;
use std::ops::Range;

/// One cell, apart from the animals on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub terrain: Terrain,
    pub plant: Option<SpeciesId>,
}

/// One living animal. Places are in cells from the top left corner of the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Individual {
    pub species: SpeciesId,
    pub(crate) animal: Animal,
}

/// Why an animal is in a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// It was born in it, or came in it.
    Start,
    Command,
    /// The rule's name, if that is still known.
    Rule(Option<String>),
}

/// An animal's state in one group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateHeld {
    pub state: String,
    /// None if it was over a million steps ago.
    pub since: Option<u64>,
    pub reason: Reason,
}

impl Individual {
    pub fn id(&self) -> AnimalId {
        AnimalId(self.animal.id())
    }

    #[inline]
    pub fn position(&self) -> [f32; 2] {
        self.animal.at().in_cells()
    }

    #[inline]
    pub fn cell(&self) -> [u32; 2] {
        [self.animal.at().column() as u32, self.animal.at().row() as u32]
    }

    /// Where it was `part` of the way through the last step, from 0 to 1. A young comes from its parent.
    /// One that crossed an edge comes from outside the world.
    #[inline]
    pub fn position_at(&self, part: f32) -> [f32; 2] {
        let came = COMPASS
            .way(self.animal.gait.heading, i32::from(self.animal.gait.stride) << STRIDE_SHIFT)
            .in_cells();
        [0, 1].map(|axis| self.position()[axis] - came[axis] * (1.0 - part))
    }

    /// In radians, clockwise from the right.
    #[inline]
    pub fn heading(&self) -> f32 {
        self.animal.gait.heading.radians()
    }

    pub fn energy(&self) -> f32 {
        self.animal.energy
    }

    /// In steps since it was born or came.
    pub fn age(&self) -> u32 {
        self.animal.age
    }

    /// The steps that it will still rest for.
    pub fn rest_left(&self) -> u32 {
        self.animal.busy.saturating_sub(1)
    }

    /// Its own speed, sight or shade.
    #[inline]
    pub fn value(&self, which: Trait) -> f64 {
        self.animal.get(which)
    }

    /// The place of its state in one of its species' groups.
    #[inline]
    pub fn state(&self, group: usize) -> usize {
        self.animal.standing(group).state()
    }

    pub fn genome(&self) -> Genome {
        self.animal.genes
    }

    /// It means something only if its species has sexes.
    pub fn sex(&self) -> &'static str {
        SEXES[self.animal.sex()]
    }

    /// The poison in it.
    pub fn dose(&self) -> f32 {
        self.animal.dose
    }
}

impl FoodWeb {
    pub fn width(&self) -> u32 {
        self.land.width as u32
    }

    pub fn height(&self) -> u32 {
        self.land.height as u32
    }

    /// Its animals, or the cells where it stands. 0 for an ID that the world does not have yet.
    #[inline]
    pub fn count(&self, id: SpeciesId) -> u32 {
        let column = self.prepared.first_columns.get(id.index());
        column.and_then(|&column| self.figures.get(column)).copied().unwrap_or(0)
    }

    pub fn animal_count(&self) -> u32 {
        self.prepared.animals.iter().map(|kind| self.count(kind.id)).sum()
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How many cells are of a ground.
    pub fn cells_of(&self, terrain: Terrain) -> u32 {
        self.land.cells_among([terrain].into_iter().collect())
    }

    /// The state of one of its animals in each of its groups, and then its mark if it has one.
    pub fn states_of(&self, one: &Individual) -> Vec<StateHeld> {
        let held = |(group, states): (usize, &Vec<String>)| {
            let standing = one.animal.standing(group);
            let since = self
                .steps
                .checked_sub(standing.time(self.steps).into())
                .filter(|_| standing.time(self.steps) <= crate::settings::LONGEST_WAIT);
            let reason = match standing.origin() {
                Some(Origin::Start) => Reason::Start,
                Some(Origin::Command) => Reason::Command,
                Some(Origin::Rule(place)) => {
                    Reason::Rule(self.settings.rules_ever().nth(place).map(str::to_owned))
                }
                None => Reason::Rule(None),
            };
            Some(StateHeld { state: states.get(standing.state())?.clone(), since, reason })
        };
        let marks = MARKS.map(str::to_owned).into();
        let mark = (one.state(Standing::MARKS) > 0).then_some((Standing::MARKS, &marks));
        self.settings[one.species].makeup.states.values().enumerate().chain(mark).filter_map(held).collect()
    }

    /// One of a living animal's traits as its While rules make it.
    #[inline]
    pub fn ruled_value(&self, one: &Individual, which: Trait) -> f64 {
        f64::from(self.prepared.animal(one.species).trait_of(&one.animal, which)) / f64::from(MILLION)
    }

    /// What its While rules make of the look and the colour that a living animal's species has.
    #[inline]
    pub fn ruled_appearance(&self, one: &Individual, usual: Appearance) -> Appearance {
        let own = self.prepared.animal(one.species).in_guise(one.animal.guise);
        usual.but(own.look, own.colour)
    }

    /// The same for the plant on a cell.
    pub fn ruled_plant(&self, [x, y]: [u32; 2], usual: Appearance) -> Appearance {
        let cell = (y * self.width() + x) as usize;
        let own = self
            .prepared
            .plant(SpeciesId(self.cells[cell]))
            .map(|own| own.on(cell, self.land.terrain(cell), &self.cell_guises));
        own.map_or(usual, |own| usual.but(own.look, own.colour))
    }

    /// The look and the shade that an animal with these genes and this `shade` of its own would have, by the rules
    /// that go by genes alone.
    pub fn phenotype(&self, id: SpeciesId, genome: Genome, shade: f64) -> (Appearance, f64) {
        let holds = |clause: &crate::Clause| matches!(clause.subject, crate::Subject::Gene(gene) if clause.test.passes(genome.number(gene).into()));
        let rules = self.rulebook.whiles.iter().filter(|own| {
            own.trigger.who == id && own.meaning.meets.is_none() && own.meaning.clauses.iter().all(holds)
        });
        let rules: Vec<&Rule> = rules.map(|own| &self.settings.rules[own.place]).collect();
        let (altered, usual) = (self.settings.altered(id, rules.into_iter()), self.settings.appearance(id));
        let shade = altered.traits[Trait::Shade as usize].of(Trait::Shade, Trait::Shade.held(shade));
        (
            altered.species.animal().map_or(usual, |own| usual.but(own.look, own.colour)),
            f64::from(shade) / f64::from(MILLION),
        )
    }

    /// How many births and arrivals the limit on animals held back in the last step.
    pub fn births_waiting(&self) -> u32 {
        self.held_back
    }

    /// The cells of a row from left to right, as far as they are in the world.
    #[inline]
    pub fn row(&self, y: u32, columns: Range<u32>) -> impl ExactSizeIterator<Item = Cell> {
        let (start, width) = (
            y.min(self.height()) as usize * self.land.width,
            if y < self.height() { self.width() } else { 0 },
        );
        let [first, end] =
            [columns.start, columns.end.max(columns.start)].map(|x| start + x.min(width) as usize);
        self.cells[first..end].iter().zip(first..end).map(|(&code, cell)| Cell {
            terrain: self.land.terrain(cell),
            plant: (code < BARE).then_some(SpeciesId(code)),
        })
    }

    pub fn cell(&self, [x, y]: [u32; 2]) -> Option<Cell> {
        self.row(y, x..x.saturating_add(1)).next()
    }

    /// The animals on these cells, species by species, and otherwise in no fixed order.
    #[inline]
    pub fn animals_in(&self, columns: Range<u32>, rows: Range<u32>) -> impl Iterator<Item = Individual> {
        let end = rows.end.min(self.height()).div_ceil(1 << self.land.band_shift) as usize;
        let bands = self.bands.get((rows.start >> self.land.band_shift) as usize..end).unwrap_or_default();
        let herds = self
            .prepared
            .animals
            .iter()
            .flat_map(move |kind| bands.iter().map(|band| (kind.id, &band.herds[kind.id.index()])));
        let all =
            herds.flat_map(|(species, herd)| herd.iter().map(move |animal| Individual { species, animal }));
        all.filter(move |one| columns.contains(&one.cell()[0]) && rows.contains(&one.cell()[1]))
    }

    /// The animal nearest to a point, if any is within `radius` cells.
    pub fn animal_at(&self, point: [f32; 2], radius: f32) -> Option<Individual> {
        let [columns, rows] = point.map(|middle| (middle - radius) as u32..(middle + radius + 1.0) as u32);
        let distance = |one: &Individual| (one.position()[0] - point[0]).hypot(one.position()[1] - point[1]);
        let near = self.animals_in(columns, rows).filter(|one| distance(one) <= radius);
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)).then(a.id().cmp(&b.id())))
    }

    /// The animal with this ID, if it is alive. The search starts at the row where it was last seen,
    /// which spares nearly all of it in a large world.
    pub fn animal(&self, id: AnimalId, last_row: u32) -> Option<Individual> {
        let (start, count) =
            ((last_row.min(self.height() - 1) >> self.land.band_shift) as usize, self.bands.len());
        let outwards = (0..count)
            .map(|turn| if turn % 2 == 0 { start + turn / 2 } else { start + count - turn.div_ceil(2) });
        let (band, species, place) = self.locate(id, outwards.map(|band| band % count))?;
        Some(Individual { species, animal: self.bands[band].herds[species.index()].get(place) })
    }

    /// An animal's band, species and place in its herd.
    pub(crate) fn locate(
        &self,
        id: AnimalId,
        mut bands: impl Iterator<Item = usize>,
    ) -> Option<(usize, SpeciesId, usize)> {
        bands.find_map(|band| {
            self.settings.ever().zip(&self.bands[band].herds).find_map(|((species, _), herd)| {
                Some((band, species, (0..herd.len()).position(|place| herd.id(place) == id.0)?))
            })
        })
    }

    /// Settings for a new world like this one as it is now, with the grounds that were painted.
    pub(crate) fn settings_with_terrain(&self) -> WebSettings {
        let mut settings = WebSettings::clone(&self.settings);
        let rows = self.land.all_terrain().chunks(self.land.width);
        settings.land.map = rows.map(|row| row.iter().map(|terrain| terrain.symbol()).collect()).collect();
        settings.forget_run();
        settings
    }

    /// The memory that is held for the animals.
    pub fn animal_bytes(&self) -> usize {
        let herds: usize = self.bands.iter().flat_map(|band| &band.herds).map(Herd::bytes_held).sum();
        herds + self.crossings.iter().map(Crossing::bytes_held).sum::<usize>()
    }

    /// The memory that is held for the cells.
    pub fn cell_bytes(&self) -> usize {
        let roots: usize = self.bands.iter().flat_map(|band| &band.roots).map(Roots::bytes_held).sum();
        self.cells.len()
            + self.land.all_terrain().len()
            + roots
            + size_of_val(&*self.sown)
            + size_of_val(&*self.cell_guises)
    }
}
