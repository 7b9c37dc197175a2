//! The colour of each kind of cell.

use engine::{Rgb, World};
use foodweb::{Appearance, Cell, FoodWeb, Look, Terrain, WebSettings};
use std::ops::Range;

/// Each of these is at a shade of 0, 0.5 and 1.
const EARTH: [Rgb; 3] = [Rgb(0x1d, 0x19, 0x16), Rgb(0x5b, 0x52, 0x36), Rgb(0xdc, 0xcf, 0xab)];
const WATER: [Rgb; 3] = [Rgb(0x07, 0x14, 0x26), Rgb(0x12, 0x3c, 0x5e), Rgb(0xb4, 0xdc, 0xec)];
const LAKE: [Rgb; 3] = [Rgb(0x08, 0x1e, 0x44), Rgb(0x1b, 0x5a, 0x96), Rgb(0xb4, 0xdc, 0xec)];
/// Plants are stirred with this, so that animals stand out on them and camouflage can be seen to work.
const UNDERGROWTH: [Rgb; 3] = [Rgb(0x00, 0x00, 0x00), Rgb(0x22, 0x40, 0x32), Rgb(0xff, 0xff, 0xe8)];
const ROCK: Rgb = Rgb(0x4a, 0x4e, 0x58);
pub(super) const REFUGE: Rgb = Rgb(0xff, 0xee, 0xa0);
/// Grounds that have no colour of their own are tinged with these in turn, to be told apart.
const TINGES: [Rgb; 4] =
    [Rgb(0xd0, 0x7a, 0x3a), Rgb(0x7a, 0x6a, 0xd0), Rgb(0x3a, 0xb0, 0xb0), Rgb(0xd0, 0x5a, 0x8a)];
const WATERS: [&str; 7] = ["water", "lake", "pond", "river", "stream", "sea", "ocean"];

fn at_shade([dark, middle, light]: [Rgb; 3], shade: f64) -> Rgb {
    middle.mixed(if shade < 0.5 { dark } else { light }, (2.0 * shade as f32 - 1.0).abs())
}

/// Whether a ground's name suggests water.
pub fn is_water(name: &str) -> bool {
    name.to_lowercase().split(|letter: char| !letter.is_alphabetic()).any(|word| WATERS.contains(&word))
}

/// The colour of a bare cell. A world whose plants all look like those of the sea is under water, unless it has grounds.
pub fn soil(web: &WebSettings) -> Rgb {
    let looks = web.appearances();
    let mut plants = web.cast().filter(|(_, species)| species.is_plant()).peekable();
    let is_sea = web.grounds.is_empty()
        && plants.peek().is_some()
        && plants.all(|(id, _)| looks[id.index()].look.is_aquatic());
    at_shade(if is_sea { WATER } else { EARTH }, web.land.ground_shade)
}

/// The colour of a bare cell of the user's own ground with this place.
pub fn ground_colour(web: &WebSettings, place: usize) -> Rgb {
    let (ground, tinge) = (&web.grounds[place], TINGES[place % TINGES.len()]);
    match (ground.settings.colour, ground.settings.shade) {
        (Some(colour), _) => colour,
        (None, shade) if is_water(&ground.name) => at_shade(LAKE, shade.unwrap_or(0.5)),
        (None, Some(shade)) => at_shade(EARTH, shade).mixed(tinge, 0.12),
        (None, None) => at_shade(EARTH, web.land.ground_shade).mixed(tinge, 0.35),
    }
}

/// A cell's colour, after a rank: where two colours meet only at a corner, the higher one joins up.
pub(super) type Patch = (usize, Rgb);

/// How one ground looks, and what it does to the colour of a plant.
#[derive(Clone, Copy)]
struct Backdrop {
    bare: Rgb,
    undergrowth: Rgb,
    /// What shows through a plant, and how much.
    wash: (Rgb, f32),
}

impl Backdrop {
    /// What is not alive, such as fire, is the thing to look at, so it keeps more of its colour.
    fn under(self, plant: Rgb, is_living: bool) -> Rgb {
        plant.mixed(self.undergrowth, if is_living { 0.48 } else { 0.3 }).mixed(self.wash.0, self.wash.1)
    }
}

/// The colours of one world's cells.
pub(super) struct Palette<'a> {
    web: &'a FoodWeb,
    usual: Vec<Appearance>,
    backdrops: Vec<Backdrop>,
    /// The place among those of each ground, by its symbol.
    places: [u8; 128],
    /// For each ground: bare, and then under each species.
    colours: Vec<Rgb>,
    /// Whether a rule can change how a plant looks.
    is_ruled: bool,
}

impl<'a> Palette<'a> {
    pub fn new(web: &'a FoodWeb) -> Self {
        let (settings, mut places) = (web.settings(), [0; 128]);
        let plain = Backdrop {
            bare: soil(settings),
            undergrowth: at_shade(UNDERGROWTH, settings.land.ground_shade),
            wash: (REFUGE, 0.0),
        };
        let mut backdrops =
            vec![plain, Backdrop { bare: plain.bare.mixed(REFUGE, 0.38), wash: (REFUGE, 0.38), ..plain }];
        places[Terrain::REFUGE.symbol() as usize] = 1;
        for (place, (terrain, _)) in settings.own_grounds().enumerate() {
            let bare = ground_colour(settings, place);
            places[terrain.symbol() as usize] = backdrops.len() as u8;
            backdrops.push(Backdrop {
                bare,
                undergrowth: at_shade(UNDERGROWTH, settings.shade_of(terrain)),
                wash: (bare, 0.5),
            });
        }
        let (usual, mut colours) = (settings.appearances(), Vec::new());
        for backdrop in &backdrops {
            colours.push(backdrop.bare);
            colours.extend(
                settings.ever().map(|(id, own)| backdrop.under(usual[id.index()].colour, own.is_living())),
            );
        }
        let rules =
            settings.cast().filter(|(_, own)| own.is_plant()).flat_map(|(id, _)| settings.rules_about(id));
        let is_ruled = rules.flat_map(|rule| rule.altered_keys()).any(|key| matches!(key, "look" | "colour"));
        Self { web, usual, backdrops, places, colours, is_ruled }
    }

    /// False if no species can have a look of this kind.
    pub fn may_show(&self, is_of_the_kind: impl Fn(Look) -> bool) -> bool {
        self.is_ruled || self.usual.iter().any(|own| is_of_the_kind(own.look))
    }

    /// How the plant on a cell looks, if there is one.
    pub fn plant(&self, at: [u32; 2], cell: Cell) -> Option<Appearance> {
        let usual = self.usual[cell.plant?.index()];
        Some(if self.is_ruled { self.web.ruled_plant(at, usual) } else { usual })
    }

    #[inline]
    pub fn patch(&self, at: [u32; 2], cell: Cell) -> Patch {
        let ground = usize::from(self.places[cell.terrain.symbol() as usize % self.places.len()]);
        let rank = ground * (self.usual.len() + 1) + cell.plant.map_or(0, |plant| plant.index() + 1);
        match cell.plant.filter(|_| self.is_ruled) {
            _ if cell.terrain == Terrain::ROCK => (usize::MAX, ROCK),
            Some(id) => {
                let colour = self.web.ruled_plant(at, self.usual[id.index()]).colour;
                (rank, self.backdrops[ground].under(colour, self.web.settings()[id].is_living()))
            }
            None => (rank, self.colours[rank]),
        }
    }

    /// Those of a row, from left to right.
    #[inline]
    pub fn row(&self, y: u32, columns: Range<u32>) -> impl Iterator<Item = Patch> {
        columns.clone().zip(self.web.row(y, columns)).map(move |(x, cell)| self.patch([x, y], cell))
    }
}
