//! The numbers that are aimed at, and the settings that follow from them by arithmetic.

use super::Wishes;
use super::nudging::Nudged;
use super::proof::{Proof, SEEDS_TRIED};
use crate::{AnimalSettings, MOST_ANIMALS, SpeciesId, Terrain, WebSettings};
use engine::Refusal;
use engine::settings::{Declared, Kind, Settings, Value};
use serde::{Deserialize, Serialize};

/// The side of the world in which the figures below hold.
const SIDE: f64 = 71.0;
/// A world that has up to so many times the cells that are needed keeps its size.
const MOST_SPARE_ROOM: f64 = 2.0;
/// For each level from the grazers up, the animals of one species, and their chance of a young.
const BY_LEVEL: [(f64, f64); 4] = [(220.0, 0.12), (80.0, 0.06), (55.0, 0.04), (50.0, 0.03)];
/// Many species of grazers share about so many animals, since they are far from dying out and take most of the time.
const ALL_GRAZERS: f64 = 560.0;
/// The share of a species' births that crowding takes back when it is at its aim.
const CROWDING: f64 = 0.2;
/// The share of its births that other animals, people and chance may take. The rest must leave room for hunger.
const MOST_TAKEN: f64 = 0.45;
/// The share of its cells on which a plant stands while it is grazed.
const STANDING: f64 = 1.0 / 3.0;

/// What is aimed at, with what earlier attempts have taught.
pub(super) struct Goal {
    /// These three are by ID.
    given: Vec<Option<f64>>,
    room: Vec<f64>,
    crowding: Vec<f64>,
    kept: Vec<String>,
    /// How many times as large as usual the world and its numbers are.
    scale: f64,
}

impl Goal {
    pub fn new(web: &WebSettings, wishes: &Wishes) -> Result<Self, Refusal> {
        let ids = web.species.len();
        let mut given = vec![None; ids];
        for (name, aim) in &wishes.aims {
            let id = web.find(&web.meant_by(name)?)?;
            Kind::Whole(1, MOST_ANIMALS / 16)
                .check(&format!("The aim for the {}", web[id].name), &Value::Whole(*aim))?;
            if !is_tended(web, id) {
                let why = if web[id].is_plant() {
                    "nothing eats them"
                } else {
                    "they eat nothing, or live in generations"
                };
                return Err(Refusal::new(format!(
                    "The {} cannot be given an aim, since {why}.",
                    web[id].name
                )));
            }
            given[id.index()] = Some(f64::from(*aim));
        }
        for key in wishes.kept.iter().filter(|key| web.id_of(key).is_none()) {
            web.setting(key)?;
        }
        let driven = web.curves.0.keys().cloned();
        let kept = wishes.kept.iter().cloned().chain(driven).collect();
        Ok(Self { given, room: vec![1.0; ids], crowding: vec![CROWDING; ids], kept, scale: 1.0 })
    }

    fn is_free(&self, key: &str) -> bool {
        !self.kept.iter().any(|kept| {
            key.strip_prefix(&**kept).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }

    /// Makes the world larger, since its parts then swing out of step and chance matters less. Those that came near
    /// to dying out get more of it, and crowding, which damps the swings, is taken near to its limit.
    pub fn ease(&mut self, web: &WebSettings, proof: &Proof) {
        let is_set = self.given.iter().any(Option::is_some);
        self.scale *= if proof.lasting() < SEEDS_TRIED && !is_set { 1.7 } else { 1.0 };
        for (id, _) in web.group(false) {
            self.room[id.index()] *= if proof.is_frail(id) { 1.25 } else { 1.0 };
            self.crowding[id.index()] *= (0.29 / proof.crowded(id)).min(1.4);
        }
    }
}

/// Whether balancing has a hold on a species' numbers.
fn is_tended(web: &WebSettings, id: SpeciesId) -> bool {
    match web[id].animal() {
        Some(animal) => !web[id].links.is_empty() && animal.generation == 0,
        None => web[id].is_living() && web.group(false).any(|(_, eater)| eater.links.contains_key(&id)),
    }
}

/// The settings that are turned up while a species is under its aim.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Dial {
    pub species: SpeciesId,
    pub aim: f64,
    /// Each with its value to begin with.
    keys: Vec<(String, f64)>,
    /// Whether less of them makes more of it, as with upkeep.
    is_reversed: bool,
}

/// A web on its way to balance.
#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub(super) web: WebSettings,
    pub(super) dials: Vec<Dial>,
}

impl Draft {
    pub(super) fn new(web: &WebSettings, goal: &Goal) -> Result<Self, Refusal> {
        let mut drafter =
            Drafter { web: web.clone(), goal, levels: web.levels(), aims: Vec::new(), cells: 0.0 };
        drafter.size_and_aims();
        let mut dials = drafter.plants();
        let animals: Vec<_> = web.group(false).map(|(id, _)| id).filter(|&id| is_tended(web, id)).collect();
        dials.extend(animals.into_iter().map(|id| drafter.animal(id)));
        drafter.web.check_all().map(|()| Self { web: drafter.web, dials })
    }

    /// The values that the dials give when each is turned by e to these powers.
    pub(super) fn turned(&self, powers: &[f64]) -> Vec<(String, Value)> {
        let each = self.dials.iter().zip(powers).flat_map(|(dial, &power)| {
            let factor = libm::exp(if dial.is_reversed { -power } else { power });
            dial.keys.iter().map(move |(key, first)| (key, first * factor))
        });
        each.map(|(key, number)| {
            let value = match self.web.get(key) {
                Some(Value::Whole(_)) => Value::Whole(number.round().clamp(1.0, 1e5) as u32),
                _ => Value::Real(tidy(number.clamp(0.01, 1e5))),
            };
            (key.clone(), value)
        })
        .collect()
    }

    /// Takes the mean of what some worlds were nudged to.
    pub(super) fn settle(&mut self, all: &[Nudged]) {
        let mean = |dial: usize| all.iter().map(|own| own.0[dial]).sum::<f64>() / all.len() as f64;
        let values = self.turned(&Vec::from_iter((0..self.dials.len()).map(mean)));
        values.into_iter().for_each(|(key, value)| self.web.store(&key, value));
    }
}

/// To three digits, since more would only look exact.
fn tidy(number: f64) -> f64 {
    format!("{number:.2e}").parse().unwrap_or(number)
}

/// Works out a [`Draft`], one setting after another.
struct Drafter<'a> {
    web: WebSettings,
    goal: &'a Goal,
    /// These two are by ID. An aim is 0 for a plant.
    levels: Vec<u32>,
    aims: Vec<f64>,
    /// Those that are not rock.
    cells: f64,
}

impl Drafter<'_> {
    fn key(&self, id: SpeciesId, field: &str) -> String {
        format!("{}.{field}", self.web[id].name)
    }

    /// Gives a setting the allowed value that is nearest to a number, unless it is to be kept.
    fn put(&mut self, key: &str, number: f64) {
        let span =
            self.web.setting(key).ok().and_then(|own| own.kind.span()).filter(|_| self.goal.is_free(key));
        span.into_iter().for_each(|span| self.web.store(key, span.value(tidy(number))));
    }

    fn usual(&self, id: SpeciesId) -> (f64, f64) {
        let level = self.levels[id.index()] as usize;
        let (aim, births) = BY_LEVEL[level.clamp(2, BY_LEVEL.len() + 1) - 2];
        let peers =
            self.web.group(false).filter(|(other, _)| self.levels[other.index()] as usize == level).count()
                as f64;
        (if level == 2 { (ALL_GRAZERS / peers).clamp(aim / 2.0, aim) } else { aim }, births)
    }

    /// The cells that a species can be on.
    fn range(&self, id: SpeciesId) -> f64 {
        let (grounds, map) = (self.web.grounds_named(self.web[id].lives_on()), &self.web.land.map);
        let mapped = map.iter().flat_map(|row| row.bytes()).filter(|&symbol| grounds.has(Terrain(symbol)));
        if map.is_empty() { self.cells } else { mapped.count().max(1) as f64 }
    }

    /// Large aims call for a large world, and a world that must keep its size calls for aims to suit.
    fn size_and_aims(&mut self) {
        let animals = || self.web.group(false).map(|(id, _)| id);
        let ratios: Vec<f64> = animals()
            .filter_map(|id| Some(libm::log(self.goal.given[id.index()]? / self.usual(id).0)))
            .collect();
        let scale = libm::exp(ratios.iter().sum::<f64>() / ratios.len().max(1) as f64).max(1.0);
        let (land, wanted) = (&self.web.land, SIDE * SIDE * scale * self.goal.scale);
        let [width, height] = [land.width, land.height].map(f64::from);
        if land.map.is_empty() && !(wanted..=MOST_SPARE_ROOM * wanted).contains(&(width * height)) {
            match ["width", "height"].map(|key| self.goal.is_free(key)) {
                [true, true] => ["width", "height"].into_iter().for_each(|key| self.put(key, wanted.sqrt())),
                _ => [("width", height), ("height", width)]
                    .into_iter()
                    .for_each(|(key, other)| self.put(key, wanted / other)),
            }
        }
        let land = &self.web.land;
        let rock = land
            .map
            .iter()
            .flat_map(|row| row.bytes())
            .filter(|&symbol| Terrain(symbol) == Terrain::ROCK)
            .count();
        self.cells = (f64::from(land.width * land.height) - rock as f64).max(1.0);
        let aim = |(id, own): (SpeciesId, &crate::Species)| match own.animal().filter(|_| !own.removed) {
            None => 0.0,
            Some(animal) if !is_tended(&self.web, id) => animal.count.into(),
            Some(animal) => {
                // A small world is packed more tightly, since few animals die out by chance.
                let share = self.range(id) / (SIDE * SIDE);
                let usual = self.usual(id).0
                    * if share < 1.0 { share.sqrt() } else { share }
                    * self.goal.room[id.index()];
                let kept = (!self.goal.is_free(&self.key(id, "count")))
                    .then(|| f64::from(animal.count).clamp(usual / 2.0, usual * 2.0));
                let most = if animal.limit > 0 { 0.7 * f64::from(animal.limit) } else { f64::MAX };
                self.goal.given[id.index()].unwrap_or(kept.unwrap_or(tidy(usual)).min(most)).round().max(1.0)
            }
        };
        self.aims = self.web.ever().map(aim).collect();
    }

    /// The chance that one of a species has an animal that eats it on its cell in a step.
    fn hunted(&self, id: SpeciesId) -> f64 {
        let eaters = self.web.group(false).filter(|(_, eater)| eater.links.contains_key(&id));
        eaters.map(|(eater, _)| self.aims[eater.index()] / self.range(eater)).sum()
    }

    /// Lets each plant that is eaten regrow, just fast enough to stand on some of its cells.
    fn plants(&mut self) -> Vec<Dial> {
        let eaten: Vec<_> =
            self.web.group(true).map(|(id, _)| id).filter(|&id| is_tended(&self.web, id)).collect();
        let before = self.web.clone();
        eaten.iter().for_each(|&id| self.put(&self.key(id, "cover"), 100.0 * STANDING / eaten.len() as f64));
        if self.web.check().is_err() {
            self.web = before;
        }
        let dial = |id: SpeciesId| {
            let (key, regrow) =
                (self.key(id, "regrow"), ((1.0 / STANDING - 1.0) / self.hunted(id)).clamp(3.0, 200.0));
            self.put(&key, regrow);
            let keys = Vec::from_iter(self.goal.is_free(&key).then_some((key, regrow)));
            Some(Dial { species: id, aim: self.goal.given[id.index()]?, keys, is_reversed: true })
        };
        eaten.into_iter().filter_map(dial).collect()
    }

    fn animal(&mut self, id: SpeciesId) -> Dial {
        let (aim, own) = (self.aims[id.index()], self.web[id].animal().cloned().unwrap_or_default());
        let AnimalSettings { harvest, death_chance, lifespan, litter, parents, .. } = own;
        let taken = self.hunted(id)
            + (harvest.0 + death_chance.0) / 100.0
            + if lifespan > 0 { 1.0 / f64::from(lifespan) } else { 0.0 };
        let young_a_birth = f64::from(litter) / f64::from(parents);
        let births = self.usual(id).1.max(taken / MOST_TAKEN).min(0.6);
        self.put(&self.key(id, "birth_chance"), 100.0 * births / young_a_birth);
        let births = self.web[id].animal().map_or(births, |now| now.birth_chance.0 / 100.0 * young_a_birth);
        self.put(
            &self.key(id, "crowding"),
            100.0 * self.goal.crowding[id.index()] * births * self.range(id) / aim,
        );
        self.put(&self.key(id, "birth_energy"), 0.0);
        self.put(&self.key(id, "count"), aim);
        if own.upkeep == 0.0 {
            self.put(&self.key(id, "upkeep"), 1.0);
        }
        if own.start_energy.is_some() && self.goal.is_free(&self.key(id, "start_energy")) {
            let key = self.key(id, "start_energy");
            self.web.store(&key, Value::Choice(engine::settings::AUTO.to_owned()));
        }
        self.meals(id, aim)
    }

    /// Scales its meals together, so that what it would come upon pays for its upkeep and for its young.
    fn meals(&mut self, id: SpeciesId, aim: f64) -> Dial {
        let (web, plants) =
            (&self.web, self.web.group(true).filter(|&(id, _)| is_tended(&self.web, id)).count() as f64);
        let upkeep = web[id]
            .animal()
            .map_or(1.0, |own| own.upkeep + own.speed * own.speed_cost + own.sight * own.sight_cost);
        let links = web[id].links.iter().map(|(&food, &meal)| {
            let met = if web[food].is_plant() {
                STANDING / plants.max(1.0)
            } else {
                self.aims[food.index()] / self.range(food)
            };
            let verb = if web[id].animal().is_some_and(|own| own.sips.contains(&web[food].name)) {
                "sips"
            } else {
                "eats"
            };
            (
                self.key(id, &format!("{verb}.{}", web[food].name)),
                if meal > 0.0 { meal } else { web[food].usual_meal() },
                met,
            )
        });
        let (free, kept): (Vec<_>, Vec<_>) = links.partition(|(key, ..)| self.goal.is_free(key));
        let income =
            |links: &[(String, f64, f64)]| links.iter().map(|(_, meal, met)| meal * met).sum::<f64>();
        let (needed, upkeep_key) = (2.0 * upkeep, self.key(id, "upkeep"));
        let factor = (needed - income(&kept)).max(0.1 * needed) / income(&free).max(1e-9);
        let (keys, is_reversed) = match free.is_empty() {
            true => (
                Vec::from_iter(self.goal.is_free(&upkeep_key).then(|| (upkeep_key, income(&kept) / 2.0))),
                true,
            ),
            false => (free.into_iter().map(|(key, meal, _)| (key, meal * factor)).collect(), false),
        };
        keys.iter().for_each(|(key, number)| self.put(key, number.max(0.01)));
        Dial { species: id, aim, keys, is_reversed }
    }
}
