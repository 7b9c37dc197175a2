//! How the meadow looks: its ground, its sprites, and the whole as an image.

use engine::Rgb;
use meadow::{Animal, Behaviour, CellId, Meadow, Species};
use picture::sprite::{Atlas, Pose, Sheet, Sprite};
use picture::{ColorU8, Picture, blank};
use std::sync::{Mutex, PoisonError};

const FUR: &str = "#f2a04a";
const STRIPE: &str = "#c9712a";
const SKIN: &str = "#1f5c3a";
const MARKS: &str = "#c8e86a";

/// Snakes, cats and plants. Every cat is light and every snake dark, to tell them apart in grey.
pub static SHEETS: [Sheet; 3] = [
    Sheet {
        svg: include_str!("../../assets/sprites/snake.svg"),
        frames: 8,
        coats: &[
            &[],
            &[(SKIN, "#2c3340"), (MARKS, "#f5d55c")],
            &[(SKIN, "#14555c"), (MARKS, "#8ff0dc")],
            &[(SKIN, "#4d4a1e"), (MARKS, "#efe2a8")],
        ],
    },
    Sheet {
        svg: include_str!("../../assets/sprites/cat.svg"),
        frames: 10,
        coats: &[
            &[],
            &[(FUR, "#fbf6ec"), (STRIPE, "#ddd2c0")],
            &[(FUR, "#c3c8d1"), (STRIPE, "#838a99")],
            &[(FUR, "#f6d7a0"), (STRIPE, "#d6a05c")],
            &[(FUR, "#fdf1df"), (STRIPE, "#e58a3a")],
        ],
    },
    Sheet { svg: include_str!("../../assets/sprites/plants.svg"), frames: 5, coats: &[&[]] },
];

pub const HEDGE: Sprite = plant(0);
/// Drawn over a snake that is hiding.
pub const TALL_GRASS: Sprite = plant(1);

const GRASS: [Rgb; 2] = [Rgb(0x38, 0x62, 0x42), Rgb(0x35, 0x5e, 0x40)];
/// The land beyond the grid.
pub const BEYOND: Rgb = Rgb(0x22, 0x3c, 0x2d);
const UNDER_HEDGE: Rgb = Rgb(0x17, 0x33, 0x21);
/// For one, two, and three or more.
const WITH_SNAKES: [Rgb; 3] = [Rgb(0x93, 0xc9, 0x72), Rgb(0xcd, 0xee, 0x6a), Rgb(0xfb, 0xff, 0xd2)];
const WITH_CATS: [Rgb; 3] = [Rgb(0x8c, 0x70, 0x44), Rgb(0xcc, 0x7a, 0x2c), Rgb(0xf2, 0x5c, 0x2c)];
/// For two, and three or more.
const WITH_BOTH: [Rgb; 2] = [Rgb(0x56, 0x26, 0x5e), Rgb(0x96, 0x1c, 0x74)];
/// Steps for a newborn to reach its full size.
const GROWING_STEPS: f32 = 120.0;

const fn plant(frame: u32) -> Sprite {
    Sprite { sheet: 2, coat: 0, frame }
}

/// The colour of a cell with so many snakes and cats: the hue says who, the shade how many.
pub fn cell_colour([snakes, cats]: [u32; 2]) -> Rgb {
    let crowd = (snakes + cats).min(3) as usize;
    match (snakes, cats) {
        (0, 0) => GRASS[0],
        (_, 0) => WITH_SNAKES[crowd - 1],
        (0, _) => WITH_CATS[crowd - 1],
        _ => WITH_BOTH[crowd - 2],
    }
}

/// The colour behind an animal's picture in a list: light for a dark snake, and dark for a light cat.
pub fn backing(species: Species) -> Rgb {
    cell_colour([u32::from(species == Species::Snake), 0])
}

/// Every cell's colour, by cell ID.
pub fn ground(meadow: &Meadow) -> Vec<Rgb> {
    let size = meadow.grid().size() as usize;
    let mut colours: Vec<Rgb> =
        (0..size).flat_map(|row| (0..size).map(move |column| GRASS[(row + column) % 2])).collect();
    meadow.hedges().for_each(|cell| colours[cell.0 as usize] = UNDER_HEDGE);
    meadow.occupancy().for_each(|(cell, counts)| colours[cell.0 as usize] = cell_colour(counts));
    colours
}

/// A cell's hedge, tuft or flower, if it has one: with its centre and its size, in cells.
pub fn plant_in(meadow: &Meadow, cell: CellId) -> Option<(Sprite, [f32; 2], f32)> {
    if meadow.is_hedge(cell) {
        return Some((HEDGE, [0.5; 2], 1.0));
    }
    wild_plant(cell.0)
}

/// The tuft or flower of the patch with this number, if it has one.
pub fn wild_plant(patch: u32) -> Option<(Sprite, [f32; 2], f32)> {
    let [kind, x, y, ..] = xxhash_rust::xxh3::xxh3_64(&patch.to_le_bytes()).to_le_bytes();
    let frame = *[2, 2, 2, 3, 3, 3, 4].get(usize::from(kind % 16))?;
    Some((plant(frame), [x, y].map(|place| 0.25 + f32::from(place) / 512.0), 0.7))
}

/// An animal's sprite and pose, `time` steps into the run. `grown` is the pose of a grown one,
/// facing where it goes, and mirrored if that is to the left.
pub fn figure(animal: &Animal, grown: Pose, time: f64) -> (Sprite, Pose) {
    let species = animal.species();
    let tick = |per_step: f64| (time * per_step) as u64 + animal.id().0 % 8;
    let frame = match (species, animal.behaviour()) {
        (Species::Cat, Behaviour::Rest) => 8 + tick(0.07) % 2,
        (_, Behaviour::Hunt | Behaviour::Flee) => tick(1.0) % 8,
        _ => tick(0.6) % 8,
    };
    let sprite = Sprite { sheet: species as usize, coat: (animal.id().0 % 60) as usize, frame: frame as u32 };
    let size = grown.size * (0.6 + 0.4 * (animal.vitals().age as f32 / GROWING_STEPS).min(1.0));
    let pose = match species {
        Species::Snake => Pose { size: size * 1.15, mirrored: false, ..grown },
        // A cat is seen from the side, so it faces left or right and only leans up or down.
        Species::Cat => {
            let lean = if animal.behaviour() == Behaviour::Rest { 0.0 } else { grown.facing[1] * 0.35 };
            let forward = (1.0 - lean * lean).sqrt();
            Pose { size, facing: [if grown.mirrored { -forward } else { forward }, lean], ..grown }
        }
    };
    (sprite, pose)
}

/// The pose of the tall grass over a hiding snake, small enough to leave it recognisable.
pub fn cover(snake: Pose) -> Pose {
    Pose::upright(snake.centre, snake.size * 0.5)
}

/// How far across a grown animal is drawn, in the units of positions.
pub const ANIMAL_SIZE: f32 = 9.5;
/// Below this many pixels a sprite is a smudge, and the cells' colours say more.
pub const LEAST_SPRITE: f32 = 5.0;

pub fn portrait(meadow: &Meadow, longest_side: u32) -> Picture {
    let grid = meadow.grid();
    let cell = (longest_side / grid.size()).max(1);
    let (side, colours) = (cell * grid.size(), ground(meadow));
    let mut picture = blank(side, side);
    for (index, pixel) in (0..).zip(picture.pixels_mut()) {
        let Rgb(red, green, blue) = colours[grid.cell(index % side / cell, index / side / cell).0 as usize];
        *pixel = ColorU8::from_rgba(red, green, blue, 255).premultiply();
    }
    let scale = cell as f32 / grid.cell_size() as f32;
    if ANIMAL_SIZE * scale >= LEAST_SPRITE {
        with_atlas((ANIMAL_SIZE * scale * 1.3) as u32, |atlas| stamp_all(meadow, &mut picture, atlas, scale));
    }
    picture
}

/// Lends an atlas of the given size, keeping the last one because every frame of a GIF needs it.
fn with_atlas(side: u32, draw: impl FnOnce(&Atlas)) {
    static LAST: Mutex<Option<Atlas>> = Mutex::new(None);
    let (mut last, side) = (LAST.lock().unwrap_or_else(PoisonError::into_inner), side.min(320));
    last.take_if(|atlas| atlas.side != side);
    draw(last.get_or_insert_with(|| Atlas::new(&SHEETS, side)));
}

fn stamp_all(meadow: &Meadow, picture: &mut Picture, atlas: &Atlas, scale: f32) {
    let (grid, size) = (meadow.grid(), ANIMAL_SIZE * scale);
    let cell_side = grid.cell_size() as f32 * scale;
    for cell in (0..grid.cell_count()).map(CellId) {
        let (column, row) = grid.place_of(cell);
        if let Some((sprite, [x, y], side)) = plant_in(meadow, cell) {
            let centre = [(column as f32 + x) * cell_side, (row as f32 + y) * cell_side];
            atlas.stamp(picture, sprite, Pose::upright(centre, cell_side * side), 1.0);
        }
    }
    let mut animals: Vec<&Animal> =
        meadow.animals().iter().filter(|animal| meadow.cell_of(animal).is_some()).collect();
    animals.sort_by(|a, b| a.position().z.total_cmp(&b.position().z));
    for animal in animals {
        let at = animal.position();
        let centre = [at.x as f32 * scale, at.y as f32 * scale];
        let facing = animal.heading().map(|part| part as f32);
        // With no clock to go by, the ground covered drives the walk.
        let (sprite, pose) =
            figure(animal, Pose { centre, size, facing, mirrored: facing[0] < 0.0 }, (at.x + at.y) * 2.0);
        atlas.stamp(picture, sprite, pose, 1.0);
        if animal.behaviour() == Behaviour::Hide {
            atlas.stamp(picture, TALL_GRASS, cover(pose), 1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use chart::{Ink, Tone};
    use engine::predation::{PREDATOR, PREY};

    /// The mean lightness of what a coat covers, as drawn at 16 pixels.
    fn lightness(species: Species, coat: usize) -> f32 {
        let mut picture = blank(16, 16);
        let sprite = Sprite { sheet: species as usize, coat, frame: 0 };
        Atlas::new(&SHEETS, 16).stamp(&mut picture, sprite, Pose::upright([8.0; 2], 16.0), 1.0);
        let covered =
            picture.pixels().iter().filter(|pixel| pixel.alpha() > 200).map(|pixel| pixel.demultiply());
        let greys: Vec<f32> =
            covered.map(|pixel| Rgb(pixel.red(), pixel.green(), pixel.blue()).lightness()).collect();
        greys.iter().sum::<f32>() / greys.len() as f32
    }

    #[test]
    fn in_grey_a_cell_still_says_who_is_in_it() {
        // From the darkest kind of cell to the lightest, each by its nearest shades.
        for pair in [[[1, 1], [0, 0]], [[0, 0], [0, 1]], [[0, 3], [1, 0]]] {
            let [darker, lighter] = pair.map(|counts| cell_colour(counts).lightness());
            assert!(lighter - darker > 0.09, "{pair:?}: {darker} and {lighter}");
        }
    }

    #[test]
    fn in_grey_every_cat_is_lighter_than_every_snake_and_the_lines_differ() {
        let coats = |species: Species| {
            (0..SHEETS[species as usize].coats.len()).map(move |coat| lightness(species, coat))
        };
        let (snake, cat) =
            (coats(Species::Snake).fold(0.0, f32::max), coats(Species::Cat).fold(1.0, f32::min));
        assert!(cat - snake > 0.1, "the lightest snake is {snake} and the darkest cat {cat}");
        for [prey, predators] in
            [[PREY, PREDATOR], [PREY, PREDATOR].map(|own| Ink::PRINT.colour(Tone::Population(0, own)))]
        {
            assert!(prey.lightness() - predators.lightness() > 0.15, "{prey} and {predators}");
        }
    }
}
