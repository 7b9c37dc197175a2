//! The ocean as an image: for the window's texture and for exports alike.

use engine::predation::PREDATOR;
use engine::{Rgb, World};
use ocean::{Content, Mix, Occupant, Ocean, Place};
use picture::sprite::{Atlas, Pose, Sheet, Sprite};
use picture::{Picture, blank};
use std::ops::Range;

const WATER: Rgb = Rgb(0x0b, 0x25, 0x45);
/// A little deeper than the graph's line, because fish cover half the screen.
const FISH: Rgb = Rgb(0x7c, 0xdb, 0x8c);
const REEF: Rgb = Rgb(0x5d, 0x52, 0x80);

/// Over this range of cell sizes, in pixels, the rectangles give way to sprites.
const SPRITES_FADE_IN: Range<f32> = 11.0..15.0;
/// How much of an animal's colour stays in the cell behind its sprite.
const TINT: f32 = 0.13;

/// Fish, sharks and coral. A shark's second coat is for when it is about to starve.
pub const SHEETS: &[Sheet] = &[
    Sheet { svg: include_str!("../../assets/sprites/fish.svg"), frames: 3, coats: &[&[]] },
    Sheet {
        svg: include_str!("../../assets/sprites/shark.svg"),
        frames: 3,
        coats: &[&[], &[("#f0781e", "#b9713f"), ("#d2590f", "#985630"), ("#ffd9ae", "#cdb59c")]],
    },
    Sheet { svg: include_str!("../../assets/sprites/reef.svg"), frames: 3, coats: &[&[]] },
];

/// The plain sprite of a kind of cell, unless it is water.
pub fn emblem(content: Content) -> Option<Sprite> {
    let sheet = [Content::Fish, Content::Shark, Content::Reef].iter().position(|&drawn| drawn == content)?;
    Some(Sprite { sheet, coat: 0, frame: 0 })
}

/// The colour of a cell seen from afar.
pub fn colour(content: Content) -> Rgb {
    match content {
        Content::Water => WATER,
        Content::Fish => FISH,
        Content::Shark => PREDATOR,
        Content::Reef => REEF,
    }
}

/// How far sprites have taken over, from 0 to 1, when a cell is so many pixels wide.
pub fn sprite_opacity(cell_side: f32) -> f32 {
    ((cell_side - SPRITES_FADE_IN.start) / (SPRITES_FADE_IN.end - SPRITES_FADE_IN.start)).clamp(0.0, 1.0)
}

/// A part of the ocean, and how it is to be drawn.
#[derive(Clone, Debug, PartialEq)]
pub struct Region {
    pub columns: Range<u32>,
    pub rows: Range<u32>,
    /// Each pixel is the average of a square with this many cells a side.
    pub block: u32,
    /// How far the animals' colours fade towards the water's, to make way for sprites.
    pub sprite_opacity: f32,
}

impl Region {
    pub fn pixels(&self) -> [u32; 2] {
        [&self.columns, &self.rows].map(|cells| (cells.len() as u32).div_ceil(self.block))
    }

    /// The region's colours, a pixel for each block. It must lie within the ocean.
    pub fn picture(&self, ocean: &Ocean) -> Picture {
        let [width, height] = self.pixels();
        let faded = |content| colour(content).mixed(WATER, (1.0 - TINT) * self.sprite_opacity);
        let lift = |Rgb(r, g, b)| {
            [(r, WATER.0), (g, WATER.1), (b, WATER.2)].map(|(to, from)| f32::from(to) - f32::from(from))
        };
        let [fish, shark, reef] = [faded(Content::Fish), faded(Content::Shark), REEF].map(lift);
        let mut picture = blank(width, height);
        let lines = picture.data_mut().as_chunks_mut().0.chunks_mut(width.max(1) as usize);
        for (line, top) in lines.zip(self.rows.clone().step_by(self.block as usize)) {
            let rows = top..self.rows.end.min(top + self.block);
            let columns = ocean.survey(self.columns.clone(), rows.clone());
            for (pixel, block) in line.iter_mut().zip(columns.chunks(self.block as usize)) {
                let mix: Mix = block.iter().copied().sum();
                let share = 1.0 / (block.len() * rows.len()) as f32;
                let channel = |index: usize, water: u8| {
                    let lifted = mix.fish as f32 * fish[index]
                        + mix.sharks as f32 * shark[index]
                        + mix.reefs as f32 * reef[index];
                    (f32::from(water) + lifted * share + 0.5) as u8
                };
                *pixel = [channel(0, WATER.0), channel(1, WATER.1), channel(2, WATER.2), u8::MAX];
            }
        }
        picture
    }

    /// The sprite of each animal and reef in the region, posed in units of cells.
    pub fn sprites(&self, ocean: &Ocean) -> impl Iterator<Item = (Sprite, Pose)> {
        let places = self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Place { x, y }));
        places.filter_map(|place| figure(ocean, place))
    }
}

/// Young animals are drawn smaller. A cell does not record which way its animal swam, so that
/// is made up from its place.
fn figure(ocean: &Ocean, place: Place) -> Option<(Sprite, Pose)> {
    let settings = ocean.settings();
    let share = |part: u32, whole: u32| (part as f32 / whole as f32).min(1.0);
    let (content, size, starving, beat) = match ocean.occupant(place)? {
        Occupant::Water => return None,
        Occupant::Fish { age } => {
            (Content::Fish, 0.84 + 0.2 * share(age.into(), settings.fish_breed), false, age.into())
        }
        Occupant::TimerShark { age, hunger } => {
            let starving = hunger > 0 && u32::from(hunger) + 1 >= settings.starve;
            (Content::Shark, 1.0 + 0.12 * share(age.into(), settings.shark_breed), starving, age.into())
        }
        Occupant::EnergyShark { energy } => (
            Content::Shark,
            1.0 + 0.12 * share(energy.into(), settings.breed_energy),
            energy == 1,
            energy.into(),
        ),
        Occupant::Reef => (Content::Reef, 0.95, false, 0),
    };
    let whim = xxhash_rust::xxh3::xxh3_64(&(place.y << 16 | place.x).to_le_bytes());
    let leftwards = whim & 1 == 1;
    let pose = Pose {
        centre: [place.x as f32 + 0.5, place.y as f32 + 0.5],
        size,
        facing: [if leftwards { -1.0 } else { 1.0 }, 0.0],
        mirrored: leftwards,
    };
    Some((Sprite { coat: starving.into(), frame: (whim >> 48) as u32 + beat, ..emblem(content)? }, pose))
}

/// Cells are whole pixels, or pixels whole blocks of cells, so that no false pattern appears.
pub fn portrait(ocean: &Ocean, longest_side: u32) -> Picture {
    let cells = ocean.width().max(ocean.height());
    let (side, block) = ((longest_side / cells).max(1), cells.div_ceil(longest_side.max(1)));
    let sprite_opacity = sprite_opacity(side as f32).round();
    let region = Region { columns: 0..ocean.width(), rows: 0..ocean.height(), block, sprite_opacity };
    let mut picture = enlarged(&region.picture(ocean), side);
    if sprite_opacity > 0.0 {
        let atlas = Atlas::new(SHEETS, side);
        for (sprite, pose) in region.sprites(ocean) {
            let centre = pose.centre.map(|cells| cells * side as f32);
            atlas.stamp(&mut picture, sprite, Pose { centre, size: pose.size * side as f32, ..pose }, 1.0);
        }
    }
    picture
}

/// The picture with each pixel made into a square.
fn enlarged(small: &Picture, side: u32) -> Picture {
    let mut large = blank(small.width() * side, small.height() * side);
    let (width, side) = (small.width() as usize, side as usize);
    for (y, line) in large.pixels_mut().chunks_mut(width * side).enumerate() {
        let pixels = &small.pixels()[y / side * width..];
        line.chunks_mut(side).zip(pixels).for_each(|(square, &pixel)| square.fill(pixel));
    }
    large
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;
    use engine::Seed;
    use engine::settings::{Settings, Value};
    use ocean::OceanSettings;

    fn mapped(map: &str) -> Ocean {
        let mut settings = OceanSettings::default();
        settings.set("map", Value::Lines(map.split(' ').map(str::to_owned).collect())).unwrap();
        Ocean::new(&settings, Seed(1)).unwrap()
    }

    fn colours(picture: &Picture) -> Vec<Rgb> {
        picture.pixels().iter().map(|pixel| Rgb(pixel.red(), pixel.green(), pixel.blue())).collect()
    }

    #[test]
    fn a_region_holds_only_its_own_cells() {
        let region = Region { columns: 1..5, rows: 1..2, block: 1, sprite_opacity: 0.0 };
        assert_eq!(colours(&region.picture(&mapped("ffffff f.S#ff ffffff"))), [WATER, PREDATOR, REEF, FISH]);
    }

    #[test]
    fn from_afar_a_pixel_is_the_average_of_the_cells_that_it_covers() {
        let picture = mapped("ff..S ..f.S ####f").portrait(3);
        let [half, quarter] = [0.5, 0.25].map(|share| WATER.mixed(FISH, share));
        assert_eq!(colours(&picture), [half, quarter, PREDATOR, REEF, REEF, FISH]);
    }

    #[test]
    fn from_close_by_each_cell_shows_its_sprite() {
        let picture = mapped("f.. ..S ...").portrait(192);
        let shades_in_cell = |x: usize, y: usize| {
            let lines = colours(&picture).into_iter().enumerate();
            let inside = lines.filter(|(index, _)| (index % 192 / 64, index / 192 / 64) == (x, y));
            inside.map(|(_, Rgb(r, g, b))| [r, g, b]).collect::<std::collections::BTreeSet<_>>().len()
        };
        assert!(shades_in_cell(0, 0) > 20 && shades_in_cell(2, 1) > 20);
        assert_eq!(shades_in_cell(1, 2), 1);
    }

    #[test]
    fn the_four_kinds_of_cell_differ_in_grey() {
        let greys = [WATER, REEF, PREDATOR, FISH].map(Rgb::lightness);
        assert!(greys.windows(2).all(|pair| pair[1] - pair[0] > 35.0 / 255.0), "{greys:?}");
    }
}
