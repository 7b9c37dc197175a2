//! Which sprites go where. Each is drawn in white, so that it can be tinted any colour.

use super::palette::Palette;
use super::styles::WHITE;
use super::{Region, Styles};
use engine::Rgb;
use foodweb::{Appearance, FoodWeb, Individual, Look, MARK_SHAPES, StateMark, Terrain};
use picture::sprite::{Sheet, Sprite};
use std::ops::Range;

macro_rules! sheets {
    ($($frames:expr => $($name:literal)+),+) => {
        [$($(Sheet {
            svg: include_str!(concat!("../../../assets/sprites/foodweb/", $name, ".svg")),
            frames: $frames,
            coats: &[&[]],
        }),+),+]
    };
}

/// One for each [`Look`] in its order, and then the rock and the marks of states.
pub static SHEETS: [Sheet; Look::ALL.len() + 2] = sheets!(
    3 => "grass" "weed" "flower" "daisy" "poppy" "clover" "wheat" "leaf" "lichen" "cactus" "mushroom"
        "bush" "tree" "pine" "algae" "kelp" "wrack" "plankton" "plant" "fire" "ash" "soil" "bones" "sheep"
        "cow" "horse" "deer" "rabbit" "hare" "squirrel" "dormouse" "mouse" "vole" "rat" "duck" "turtle"
        "beetle" "ant" "aphid" "grasshopper" "fly" "bee" "butterfly" "moth" "caterpillar" "egg" "snail"
        "worm" "germ" "copepod" "shrimp" "limpet" "mussel" "urchin" "tadpole" "fish" "person" "animal"
        "wolf" "fox" "cat" "lynx" "lion" "bear" "hedgehog" "otter" "bat" "snake" "lizard" "frog" "spider"
        "ladybird" "bird" "heron" "penguin" "hawk" "eagle" "owl" "crab" "starfish" "jellyfish" "squid"
        "seal" "whale" "shark" "rock",
    MARK_SHAPES as u32 => "marks"
);
const MARK_SHEET: usize = SHEETS.len() - 1;
const ROCK_SHEET: usize = SHEETS.len() - 2;
/// The frame of a plant that has no outline.
const PLAIN: u32 = 1;
/// The frame with the eyes, and whatever else keeps its own colour.
const MARKINGS: u32 = 2;

/// From these widths of a cell, animals have sprites, plants have, and plants have their markings.
const ANIMALS_FROM: f32 = 4.0;
const PLANTS_FROM: f32 = 8.0;
const PLANT_MARKINGS_FROM: f32 = 30.0;
/// Trees stand at least this far apart on the screen. From afar, one stands for a square of cells.
const LEAST_TREE_SPACING: f32 = 11.0;
const LEAST_FLAME: f32 = 16.0;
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

impl Stamp {
    fn of_mark(mark: &StateMark, at: [f32; 2]) -> Self {
        Self { at, frame: mark.shape as u32, is_leftwards: false, tint: mark.colour }
    }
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

    /// A state's mark alone at the origin.
    pub fn mark(mark: &StateMark, size: f32) -> Self {
        Self { sheet: MARK_SHEET, size, stamps: vec![Stamp::of_mark(mark, [0.0; 2])], has_markings: false }
    }

    /// One with no stamps for each sheet.
    fn blanks(size: f32, has_markings: impl Fn(usize) -> bool) -> Vec<Self> {
        (0..SHEETS.len())
            .map(|sheet| Self { sheet, size, stamps: Vec::new(), has_markings: has_markings(sheet) })
            .collect()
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
    let (styles, size) = (Styles::of(web), animal_size(cell_side));
    let (mut herds, mark_size) = (Layer::blanks(size, |sheet| sheet != MARK_SHEET), (size * 0.52).max(11.0));
    herds[MARK_SHEET].size = mark_size;
    for one in &animals {
        let (Appearance { look, colour }, [x, y]) = (styles.appearance(one), one.position_at(part));
        let is_still = one.rest_left() > 0 || one.position_at(0.0) == one.position();
        herds[look as usize].stamps.push(Stamp {
            at: [x, y],
            frame: if is_still { 0 } else { (one.age() ^ one.id().0 as u32) & 1 },
            is_leftwards: one.heading().cos() < 0.0,
            tint: colour,
        });
        let above = |(place, mark): (usize, _)| {
            let across = size * 0.3 - mark_size * 0.8 * place as f32;
            Stamp::of_mark(mark, [x + across / cell_side, y - size * 0.36 / cell_side])
        };
        herds[MARK_SHEET].stamps.extend(styles.marks(one).enumerate().map(above));
    }
    let scenery = scenery(web, region, cell_side);
    let (flames, low): (Vec<_>, Vec<_>) =
        scenery.into_iter().partition(|layer| layer.sheet == Look::Fire as usize);
    Some(
        low.into_iter()
            .chain(woods(web, region, cell_side))
            .chain(flames)
            .chain(herds)
            .filter(|layer| !layer.stamps.is_empty())
            .collect(),
    )
}

/// A low plant or a boulder on each cell that has one. They are faint until they are large, but for such things as fire.
fn scenery(web: &FoodWeb, region: &Region, cell_side: f32) -> Vec<Layer> {
    let (palette, is_near) = (Palette::new(web), cell_side >= PLANTS_FROM);
    // From afar there are only flames, which would otherwise be lost among the trees.
    if !is_near && !palette.may_show(|look| look == Look::Fire) {
        return Vec::new();
    }
    let is_vivid = |sheet: usize| Look::ALL.get(sheet).is_some_and(|look| !look.is_living());
    let mut layers =
        Layer::blanks(cell_side * 0.7, |sheet| cell_side >= PLANT_MARKINGS_FROM || is_vivid(sheet));
    layers[Look::Fire as usize].size = (cell_side * 1.1).max(LEAST_FLAME);
    let strength = (cell_side / 40.0).clamp(0.35, 0.8);
    for y in region.rows.clone() {
        for (x, cell) in region.columns.clone().zip(web.row(y, region.columns.clone())) {
            let (sheet, colour) = match palette.plant([x, y], cell) {
                Some(plant) if height_of(plant.look).is_some() => continue,
                Some(plant) => (plant.look as usize, plant.colour),
                None if cell.terrain == Terrain::ROCK => (ROCK_SHEET, Rgb(0xc4, 0xc8, 0xd0)),
                None => continue,
            };
            if !is_near && sheet != Look::Fire as usize {
                continue;
            }
            let whim = whim([x, y]);
            layers[sheet].stamps.push(Stamp {
                at: [astray(x, whim[0]), astray(y, whim[1])],
                frame: PLAIN,
                is_leftwards: whim[2] & 1 == 1,
                tint: if is_vivid(sheet) {
                    colour
                } else {
                    palette.patch([x, y], cell).1.mixed(colour, strength)
                },
            });
        }
    }
    layers
}

/// The side of a woody plant's sprite, in cells when they are seen from close by.
fn height_of(look: Look) -> Option<f32> {
    match look {
        Look::Tree | Look::Pine => Some(1.55),
        Look::Bush => Some(1.15),
        _ => None,
    }
}

/// Trees and bushes, whole and overlapping, since faint ones would run together into a carpet.
fn woods(web: &FoodWeb, region: &Region, cell_side: f32) -> Vec<Layer> {
    let (palette, stride) = (Palette::new(web), (LEAST_TREE_SPACING / cell_side).ceil() as u32);
    if !palette.may_show(|look| height_of(look).is_some()) {
        return Vec::new();
    }
    let mut layers = Layer::blanks(0.0, |_| true);
    let corners = |cells: &Range<u32>| (cells.start / stride * stride..cells.end).step_by(stride as usize);
    for (left, top) in
        corners(&region.rows).flat_map(|top| corners(&region.columns).map(move |left| (left, top)))
    {
        let (whim, plant_at) = (whim([left, top]), |at| palette.plant(at, web.cell(at)?));
        let [x, y] = [left + u32::from(whim[3]) % stride, top + u32::from(whim[4]) % stride];
        let Some((plant, height)) = plant_at([x, y]).and_then(|own| Some((own, height_of(own.look)?))) else {
            continue;
        };
        // A tree that stands for others must not hide a fire among them.
        let mut square =
            (0..stride * stride).filter_map(|place| plant_at([left + place % stride, top + place / stride]));
        if square.any(|own| !own.look.is_living()) {
            continue;
        }
        let layer = &mut layers[plant.look as usize];
        layer.size = height * cell_side.max(LEAST_TREE_SPACING);
        layer.stamps.push(Stamp {
            at: [astray(x, whim[0]), astray(y, whim[1]) - 0.15],
            frame: 0,
            is_leftwards: whim[2] & 1 == 1,
            tint: plant.colour.mixed(WHITE, 0.16 * f32::from(whim[5]) / 255.0),
        });
    }
    layers
}

/// Bytes that are random, but always the same for a cell.
fn whim([x, y]: [u32; 2]) -> [u8; 8] {
    xxhash_rust::xxh3::xxh3_64(&(y << 16 | x).to_le_bytes()).to_le_bytes()
}

/// A little off the middle of a cell, along one axis.
fn astray(cell: u32, by: u8) -> f32 {
    cell as f32 + 0.38 + 0.24 * f32::from(by) / 255.0
}
