//! The page that lays counts over a world: which series goes with which species, and how time is matched.

use super::dial;
use chart::{Observations, STEP_LEADS, round_up, significant};
use egui::Ui;
use engine::number::{exact, real};
use engine::run::Step;
use engine::series::Columns;
use engine::{Observed, Paired, Refusal, TimeScale};
use tables::counts::{Counts, Unit};
use ui::widgets::{self, Entry, icon, menu};
use worlds::{AnyRun, AnyScene};

/// Unless the world has a unit of time, the table is spread over about so many steps.
const USUAL_STEPS: f64 = 300.0;
/// More series than this are never laid over one graph.
const MOST_SERIES: usize = 16;

/// A world that counts can be laid over.
pub struct Destination {
    slot: usize,
    name: &'static str,
    columns: Columns,
    /// Each column's highest count so far, if the world is open.
    peaks: Vec<u32>,
    time: Option<TimeScale>,
    /// Whether it has counts over it, for which its unit of time was then chosen.
    has_counts: bool,
}

impl Destination {
    /// None for a scene with no populations.
    pub fn of(slot: usize, scene: &AnyScene, run: Option<&dyn AnyRun>) -> Option<Self> {
        let columns = run.map_or_else(|| (scene.defaults)().columns(), |run| run.series().columns().clone());
        let peak = |column| run?.series().extremes(column, Step(0)..=Step(u64::MAX)).map(|all| all.high);
        let (peaks, time) =
            ((0..columns.list.len()).map_while(peak).collect(), run.and_then(|run| run.notes().time.clone()));
        let has_populations = columns.populations().next().is_some();
        let has_counts = run.is_some_and(|run| run.notes().observed.is_some());
        has_populations.then_some(Self { slot, name: scene.title, columns, peaks, time, has_counts })
    }

    /// Whether it has the same species as `other`.
    pub fn is_like(&self, other: &Self) -> bool {
        self.columns
            .populations()
            .map(|(_, own)| &own.name)
            .eq(other.columns.populations().map(|(_, own)| &own.name))
    }

    /// Its pace, if that is of use for the counts of this `table`.
    fn time_for(&self, table: &Counts) -> Option<TimeScale> {
        let time = self.time.as_ref()?;
        match table.time_unit() {
            Some(unit) if self.has_counts => time.in_unit(unit).filter(|own| own == time),
            Some(unit) => time.in_unit(unit),
            None if self.has_counts && time.unit() != table.time.to_lowercase() => None,
            None => Some(time.clone()),
        }
    }

    /// The round factor that makes a series about as high as its species has been.
    fn factor_for(&self, paired: &Paired) -> Option<f64> {
        let peak = *self.peaks.get(self.columns.population_named(paired.species.as_ref()?).ok()?)?;
        let highest = paired.counts.points.iter().map(|point| point[1]).fold(0.0, f64::max);
        Paired::checked_factor(significant(f64::from(peak) / highest, 1).parse().ok()?).ok()
    }
}

/// Counts on their way to a world's graph.
pub struct Overlay {
    pub slot: usize,
    pub observed: Observed,
    pub time: TimeScale,
}

/// The choices so far.
pub struct OverlayForm {
    slot: usize,
    observed: Observed,
    factors: Vec<Entry>,
    unit: String,
    steps_per_unit: String,
    refusal: Option<Refusal>,
}

impl OverlayForm {
    /// The series of the `pair` come first, so that they go with the world's prey and predators.
    pub fn new(observations: &Observations, pair: Option<[usize; 2]>, world: &Destination) -> Self {
        let all = &observations.table.series;
        let mut places: Vec<usize> = (0..all.len()).collect();
        places.sort_by_key(|place| pair.iter().flatten().position(|own| own == place).unwrap_or(2));
        let series = places.into_iter().take(MOST_SERIES).map(|place| all[place].clone()).collect();
        let mut observed = Observed::new(observations.source.clone(), series);
        observed.pair_the_rest(&world.columns);
        observed.series.iter_mut().for_each(|paired| paired.factor = world.factor_for(paired).unwrap_or(1.0));
        let span =
            all.iter().filter_map(|own| Some(own.points.last()?[0] - observed.start)).fold(1e-6, f64::max);
        let (unit, steps) = match (world.time_for(&observations.table), observations.table.time_unit()) {
            (Some(time), _) => (time.unit().to_owned(), time.steps_per_unit()),
            (None, Some(Unit::Step)) => (Unit::Step.word().to_owned(), 1.0),
            (None, unit) => (
                unit.map_or(observations.table.time.to_lowercase(), |unit| unit.word().to_owned()),
                round_up(USUAL_STEPS / span, &STEP_LEADS),
            ),
        };
        let factors = observed.series.iter().map(|_| Entry::default()).collect();
        Self { slot: world.slot, observed, factors, unit, steps_per_unit: exact(steps), refusal: None }
    }

    /// The world that it is for, among all of them.
    pub fn world<'a>(&self, worlds: &'a [Destination]) -> Option<&'a Destination> {
        worlds.iter().find(|world| world.slot == self.slot)
    }

    /// The world in this `slot`, or else the first.
    pub fn likeliest(worlds: &[Destination], slot: usize) -> Option<&Destination> {
        worlds.iter().find(|world| world.slot == slot).or(worlds.first())
    }

    /// A button for each world, and the one that was clicked.
    pub fn choose_world<'a>(&self, ui: &mut Ui, worlds: &'a [Destination]) -> Option<&'a Destination> {
        widgets::section(ui, "World");
        let is_clicked = |ui: &mut Ui, world: &Destination| {
            let button = widgets::toggle(
                ui,
                world.slot == self.slot,
                "",
                world.name,
                "Lay the counts over this world",
            );
            widgets::named(button, &format!("Over the {}", world.name), "Lay the counts over this world")
                .clicked()
        };
        ui.horizontal_wrapped(|ui| worlds.iter().filter(|world| is_clicked(ui, world)).last()).inner
    }

    /// The rest of the page, and the overlay once it is asked for.
    pub fn ui(&mut self, ui: &mut Ui, world: &Destination) -> Option<Overlay> {
        widgets::section(ui, "Which goes with which");
        for (place, (paired, entry)) in self.observed.series.iter_mut().zip(&mut self.factors).enumerate() {
            ui.push_id(place, |ui| ui.horizontal(|ui| pairing(ui, paired, entry, world)));
            entry.show_refusal(ui);
        }
        widgets::section(ui, "Time");
        ui.horizontal(|ui| {
            widgets::row_label(ui, "Unit of time", "The unit of the table's times, for the graph's axis");
            widgets::text_field(ui, "Unit of time", &mut self.unit, "year", 110.0, false);
        });
        ui.horizontal(|ui| {
            widgets::row_label(ui, "Steps per unit", "How many of the world's steps stand for one of those");
            widgets::text_field(ui, "Steps per unit", &mut self.steps_per_unit, "", 110.0, false);
        });
        self.refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
        ui.add_space(4.0);
        let tip = "Show the points on that world's graph. A save keeps them.";
        if !widgets::primary_button(ui, icon::STACK, "Lay over my world", tip).clicked() {
            return None;
        }
        let time = match self.observed.series.iter().any(|paired| paired.species.is_some()) {
            true => TimeScale::parse(&self.unit, &self.steps_per_unit),
            false => Err(Refusal::new("Every series is left out; choose a species for one.")),
        };
        self.refusal = time.clone().err();
        Some(Overlay { slot: self.slot, observed: self.observed.clone(), time: time.ok()? })
    }
}

fn pairing(ui: &mut Ui, paired: &mut Paired, entry: &mut Entry, world: &Destination) {
    let species =
        world.columns.populations().map(|(_, column)| (column.name.clone(), Some(column.name.clone())));
    let name: String = paired.counts.name.chars().take(14).collect();
    if let Some(species) =
        menu(ui, &name, paired.species.clone(), species.chain([("Left out".to_owned(), None)]))
    {
        paired.species = species;
        paired.factor = world.factor_for(paired).unwrap_or(1.0);
    }
    widgets::from_right(ui, |ui| {
        let tip = "Each count is drawn at so many times its value";
        let typed = entry.show(ui, &format!("Factor for {name}"), tip, dial::brief(paired.factor, 4), 72.0);
        let factor =
            typed.and_then(|text| entry.settle(real("The factor", &text).and_then(Paired::checked_factor)));
        paired.factor = factor.unwrap_or(paired.factor);
        widgets::muted(ui, "×");
    });
}
