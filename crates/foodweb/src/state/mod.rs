//! The food web as saves hold it, and its digest. Neither owes anything to the layout in memory.

mod herds;
mod restore;

pub(crate) use herds::SavedHerd;

use crate::flora::BARE;
use crate::settings::APPEARANCE;
use crate::{FoodWeb, Notebook, SpeciesId, WebSettings};
use engine::cull::Remainder;
use engine::settings::Settings;

use engine::{Digest, Digester, Generator};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// Numbers within byte strings have their lowest byte first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WebState {
    pub(crate) settings: WebSettings,
    pub(crate) generator: Generator,
    pub(crate) steps: u64,
    /// Each cell's map character, row by row, or nothing if all is ground.
    pub(crate) terrain: ByteBuf,
    /// Each cell's plant, or its code for bare, waiting or rock.
    pub(crate) cells: ByteBuf,
    /// For each waiting cell in turn, the plant in one byte and the steps to go in three.
    pub(crate) waits: ByteBuf,
    /// If any rule asks, the steps for which each cell's plant has stood, in four bytes.
    #[serde(default)]
    pub(crate) ages: ByteBuf,
    #[serde(default)]
    pub(crate) samples: u64,
    #[serde(default, skip_serializing_if = "Notebook::is_empty")]
    pub(crate) notebook: Notebook,
    /// By species.
    #[serde(default)]
    pub(crate) herds: Vec<SavedHerd>,
    /// What a save of format 2 has in place of `herds`.
    #[serde(default, skip_serializing)]
    pub(crate) animals: Vec<ByteBuf>,
    pub(crate) figures: Vec<u32>,
    pub(crate) meals: Vec<Vec<f32>>,
    pub(crate) held_back: u32,
    /// Each species whose culls have left something over, with that.
    #[serde(default)]
    pub(crate) remainders: Vec<(SpeciesId, Remainder)>,
}

impl FoodWeb {
    /// Each cell that waits in one band, with its plant and its steps to go packed as in [`WebState`].
    fn waits(&self, band: usize) -> impl Iterator<Item = (usize, u32)> {
        let first = band * self.land.band_cells();
        self.bands[band].roots.iter().zip(0..).flat_map(move |(roots, plant)| {
            roots
                .iter()
                .map(move |(due, cell)| (first + cell as usize, ((due - self.steps) as u32) << 8 | plant))
        })
    }

    fn terrain_symbols(&self) -> Vec<u8> {
        self.land.all_terrain().iter().map(|terrain| terrain.0).collect()
    }

    fn plants_ages(&self) -> Vec<u8> {
        let age = |(sown, &cell): (&u32, &u8)| {
            if cell < BARE { (self.steps as u32).wrapping_sub(*sown) } else { 0 }
        };
        self.sown.iter().zip(&self.cells).flat_map(|cell| age(cell).to_le_bytes()).collect()
    }
}

/// Leaves out names, looks, colours and field work, which never change a run.
pub(crate) fn digest(world: &FoodWeb) -> Digest {
    let mut digester = Digester::default();
    digester.value(&world.settings.land.digested()).value(&world.generator);
    digester.bytes(&world.terrain_symbols()).bytes(&world.cells);
    let waits = (0..world.bands.len()).flat_map(|band| world.waits(band));
    digester
        .value(&waits.map(|(cell, wait)| herds::hash_words(&[cell as u32, wait])).fold(0, u64::wrapping_add));
    let anonymous = (!world.settings.is_plain()).then(|| world.settings.anonymous());
    if let Some(web) = &anonymous {
        let makeups: Vec<_> = web.cast().map(|(_, species)| &species.makeup).collect();
        digester
            .value(&(world.steps, &web.rules, &web.grounds, &web.seasons, &web.curves, makeups))
            .bytes(&world.plants_ages());
    }
    for (id, species) in anonymous.as_ref().unwrap_or(&world.settings).cast() {
        let fields = species.fields();
        for key in fields.describe().iter().map(|setting| &*setting.key) {
            if !APPEARANCE.contains(&key) && !species.has_default(key) {
                digester.value(&(key, fields.get(key)));
            }
        }
        let animals = herds::hash(species, world.settings.reads_marks(), world.herds(id));
        digester.value(&(id, species.is_plant(), &species.links, animals));
    }
    digester.finish()
}

impl From<&FoodWeb> for WebState {
    fn from(world: &FoodWeb) -> Self {
        let mut waits = Vec::new();
        for band in 0..world.bands.len() {
            let mut own: Vec<_> = world.waits(band).collect();
            own.sort_unstable();
            waits.extend(own.iter().flat_map(|(_, wait)| wait.to_le_bytes()));
        }
        let herds =
            world.settings.ever().map(|(id, species)| SavedHerd::new(species, world.herds(id).collect()));
        let remainders = world.settings.ever().map(|(id, _)| (id, world.remainders[id.index()]));
        Self {
            settings: WebSettings::clone(&world.settings),
            generator: world.generator.clone(),
            steps: world.steps,
            terrain: world.terrain_symbols().into(),
            cells: world.cells.clone().into(),
            waits: waits.into(),
            ages: world.plants_ages().into(),
            samples: world.samples,
            notebook: world.notebook.clone(),
            herds: herds.collect(),
            animals: Vec::new(),
            figures: world.figures.clone(),
            meals: world.meals.clone(),
            held_back: world.held_back,
            remainders: remainders.filter(|(_, own)| *own != Remainder::default()).collect(),
        }
    }
}
