//! Which sprites go where. Each is drawn in white, so that it can be tinted any colour.

use super::Region;
use super::ground::Palette;
use engine::{Rgb, World};
use foodweb::{Appearance, FoodWeb, Individual, Terrain, Trait};
use picture::sprite::{Sheet, Sprite};

macro_rules! sheets {
    ($($name:literal)+) => {
        [$(Sheet {
            svg: include_str!(concat!("../../../assets/sprites/foodweb/", $name, ".svg")),
            frames: 3,
            coats: &[&[]],
        }),+]
    };
}

/// One for each [`foodweb::Look`] in its order, and then the rock.
pub static SHEETS: [Sheet; 22] = sheets!(
    "grass" "weed" "flower" "tree" "algae" "sheep" "rabbit" "deer" "mouse" "beetle" "moth" "fish"
    "wolf" "fox" "cat" "snake" "frog" "bird" "hawk" "owl" "shark" "rock"
);
const ROCK_SHEET: usize = SHEETS.len() - 1;
/// The frame of a plant that has no outline.
const PLAIN: u32 = 1;
/// The frame with the eyes, and whatever else keeps its own colour.
const MARKINGS: u32 = 2;

const WHITE: Rgb = Rgb(0xff, 0xff, 0xff);
/// From these widths of a cell, animals have sprites, plants have, and plants have their markings.
const ANIMALS_FROM: f32 = 4.0;
const PLANTS_FROM: f32 = 8.0;
const PLANT_MARKINGS_FROM: f32 = 30.0;
/// A larger crowd is drawn as dots, however close it is.
const MOST_ANIMALS_DRAWN: usize = 12_000;

/// One plant, rock or animal.
#[derive(Clone, Copy)]
pub struct Stamp {
    /// In cells.
    pub at: [f32; 2],
    pub frame: u32,
    pub is_leftwards: bool,
    pub tint: Rgb,
}

/// The stamps of one sheet at one size, later ones on top.
pub struct Layer {
    pub sheet: usize,
    /// The side of each, on the screen.
    pub size: f32,
    pub stamps: Vec<Stamp>,
    has_markings: bool,
}

impl Layer {
    /// A species standing alone at the origin.
    pub fn emblem(Appearance { look, colour }: Appearance, size: f32) -> Self {
        let stamps = vec![Stamp { at: [0.0; 2], frame: 0, is_leftwards: false, tint: colour }];
        Self { sheet: look as usize, size, stamps, has_markings: true }
    }

    /// Each stamp's tinted frame, and then its markings.
    pub fn sprites(&self) -> impl Iterator<Item = (Sprite, Stamp)> {
        let both = self.stamps.iter().flat_map(|&stamp| {
            let markings = self.has_markings.then_some(Stamp { frame: MARKINGS, tint: WHITE, ..stamp });
            [stamp].into_iter().chain(markings)
        });
        both.map(|stamp| (Sprite { sheet: 0, coat: 0, frame: stamp.frame }, stamp))
    }
}

/// An animal's colour: that of its species at a shade of 0.5, and nearly black or white at the ends.
#[inline]
pub fn coat(colour: Rgb, shade: f64) -> Rgb {
    match 2.0 * shade as f32 - 1.0 {
        0.0 => colour,
        lighter @ 0.0.. => colour.mixed(WHITE, 0.85 * lighter),
        darker => colour.mixed(Rgb(0x14, 0x12, 0x12), -darker),
    }
}

/// The side of an animal's sprite when a cell is so wide. From afar it is larger than life, to stay legible.
pub fn animal_size(cell_side: f32) -> f32 {
    (cell_side * 1.15).max((cell_side * 2.4).min(13.0 + cell_side * 0.7))
}

/// All the sprites of a region, `part` of the way through the last step. None if the animals must be dots.
pub fn layers(web: &FoodWeb, region: &Region, cell_side: f32, part: f32) -> Option<Vec<Layer>> {
    if cell_side < ANIMALS_FROM {
        return None;
    }
    // Those just outside may reach in.
    let [columns, rows] =
        [&region.columns, &region.rows].map(|cells| cells.start.saturating_sub(2)..cells.end + 2);
    let mut animals: Vec<Individual> = web.animals_in(columns, rows).take(MOST_ANIMALS_DRAWN + 1).collect();
    if animals.len() > MOST_ANIMALS_DRAWN {
        return None;
    }
    // Their order in memory changes from step to step, which would make a pile flicker.
    animals.sort_unstable_by_key(|one| (one.species, one.id()));
    let looks = web.settings().appearances();
    let herds = animals.chunk_by(|a, b| a.species == b.species).map(|herd| {
        let Appearance { look, colour } = looks[herd[0].species.index()];
        let stamp = |one: &Individual| Stamp {
            at: one.position_at(part),
            frame: if one.rest_left() > 0 { 0 } else { (one.age() ^ one.id().0 as u32) & 1 },
            is_leftwards: one.heading().cos() < 0.0,
            tint: coat(colour, one.value(Trait::Shade)),
        };
        let stamps = herd.iter().map(stamp).collect();
        Layer { sheet: look as usize, size: animal_size(cell_side), stamps, has_markings: true }
    });
    let scenery = if cell_side < PLANTS_FROM { Vec::new() } else { scenery(web, region, &looks, cell_side) };
    Some(scenery.into_iter().chain(herds).collect())
}

/// A plant or a boulder on each cell that has one. They are faint until they are large.
fn scenery(web: &FoodWeb, region: &Region, looks: &[Appearance], cell_side: f32) -> Vec<Layer> {
    let (size, has_markings) = (cell_side * 0.7, cell_side >= PLANT_MARKINGS_FROM);
    let sheets = looks.iter().map(|own| own.look as usize).chain([ROCK_SHEET]);
    let mut layers: Vec<Layer> =
        sheets.map(|sheet| Layer { sheet, size, stamps: Vec::new(), has_markings }).collect();
    let (palette, strength) = (Palette::new(web.settings()), (cell_side / 40.0).clamp(0.35, 0.8));
    for y in region.rows.clone() {
        for (x, cell) in region.columns.clone().zip(web.row(y, region.columns.clone())) {
            let (layer, colour) = match cell.plant {
                Some(plant) => (plant.index(), looks[plant.index()].colour),
                None if cell.terrain == Terrain::Rock => (looks.len(), Rgb(0xc4, 0xc8, 0xd0)),
                None => continue,
            };
            let whim = xxhash_rust::xxh3::xxh3_64(&(y << 16 | x).to_le_bytes()).to_le_bytes();
            let astray = |cell: u32, by: u8| cell as f32 + 0.38 + 0.24 * f32::from(by) / 255.0;
            layers[layer].stamps.push(Stamp {
                at: [astray(x, whim[0]), astray(y, whim[1])],
                frame: PLAIN,
                is_leftwards: whim[2] & 1 == 1,
                tint: palette.patch(cell).1.mixed(colour, strength),
            });
        }
    }
    layers
}
