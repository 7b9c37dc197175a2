//! A plant as a step needs it.

use super::{Guises, Kind};
use crate::animal::GuiseId;
use crate::chance::Odds;
use crate::flora::Set;
use crate::rules::{Check, Rulebook};
use crate::settings::Altered;
use crate::terrain::Grounds;
use crate::{PlantSettings, SpeciesId, Terrain, WebSettings};
use engine::settings::Percent;

/// What one ground is to a plant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bed {
    pub regrow: u32,
    pub sprout: Odds,
    /// Of one that stands there, if nothing but the ground tells them apart.
    guise: GuiseId,
}

/// A species, or one guise of it. It dereferences to its settings.
#[derive(Debug)]
pub(crate) struct PlantKind {
    pub id: SpeciesId,
    settings: PlantSettings,
    pub overgrown: Set,
    pub grounds: Grounds,
    /// The rest is about the species as a whole, and is not filled in for a guise.
    pub guises: Option<Guises<Self>>,
    /// Whether each of its cells keeps a guise of its own.
    pub is_read_by_cell: bool,
    /// For each of its grounds, unless it is the same on all.
    beds: Vec<(Terrain, Bed)>,
    /// For any other ground.
    usual_bed: Bed,
}

impl std::ops::Deref for PlantKind {
    type Target = PlantSettings;

    fn deref(&self) -> &PlantSettings {
        &self.settings
    }
}

impl Kind for PlantKind {
    fn of(web: &WebSettings, id: SpeciesId, Altered { species, .. }: Altered) -> Self {
        let settings = species.plant().cloned().unwrap_or_default();
        Self {
            id,
            overgrown: species.links.keys().copied().collect(),
            grounds: web.grounds_named(&settings.lives_on),
            guises: None,
            is_read_by_cell: false,
            beds: Vec::new(),
            usual_bed: Bed {
                regrow: settings.regrow,
                sprout: Odds::new(settings.sprout),
                guise: GuiseId::UNREAD,
            },
            settings,
        }
    }
}

impl PlantKind {
    pub(super) fn new(guises: Guises<Self>, book: &Rulebook) -> Self {
        let kind = guises.kind_under(0);
        if guises.own.is_empty() && kind.grounds == Grounds::ALL {
            return kind;
        }
        let triggers = || guises.own.iter().map(|&place| &book.whiles[place].trigger);
        let bed = |terrain: Terrain| {
            let is_there = |check: &Check| matches!(check, Check::Ground(grounds) if grounds.has(terrain));
            let set = triggers().rfold(0, |set, own| {
                set << 1 | u64::from(own.is_by_ground() && own.checks.iter().all(is_there))
            });
            // Such a set need not be among those that whole cells can have, and so must not take up a number.
            let guise =
                if triggers().all(|own| own.is_by_ground()) { guises.number(set) } else { GuiseId::UNREAD };
            let own = Bed { guise, ..guises.kind_under(set).usual_bed };
            (
                terrain,
                if kind.grounds.has(terrain) { own } else { Bed { regrow: 0, sprout: Odds::NEVER, guise } },
            )
        };
        Self {
            beds: guises.web.open_grounds().map(|(terrain, _)| bed(terrain)).collect(),
            usual_bed: Bed { regrow: 0, sprout: Odds::NEVER, guise: GuiseId::UNREAD },
            is_read_by_cell: !triggers().all(|own| own.is_by_ground()),
            guises: (!guises.own.is_empty()).then_some(guises),
            ..kind
        }
    }

    /// Whether it is the same on every cell.
    #[inline(always)]
    pub fn is_even(&self) -> bool {
        self.beds.is_empty()
    }

    #[inline(always)]
    pub fn bed(&self, terrain: Terrain) -> Bed {
        self.beds.iter().find(|(own, _)| *own == terrain).map_or(self.usual_bed, |(_, bed)| *bed)
    }

    fn all_beds(&self) -> impl Iterator<Item = Bed> {
        self.beds.iter().map(|(_, bed)| *bed).chain([self.usual_bed])
    }

    pub fn longest_regrowth(&self) -> u32 {
        self.all_beds().map(|bed| bed.regrow).max().unwrap_or(0)
    }

    /// What the rules make of the one that stands on a cell of this ground, given the guises of all cells.
    #[inline]
    pub fn on(&self, cell: usize, terrain: Terrain, of_cells: &[GuiseId]) -> &Self {
        let guise = || if self.is_read_by_cell { of_cells[cell] } else { self.bed(terrain).guise };
        self.guises.as_ref().map_or(self, |guises| guises.get(guise()))
    }
}

/// A plant that comes or goes by chance. For one that is not even, these are the most that any of its cells has.
#[derive(Debug)]
pub(crate) struct Grower {
    pub id: SpeciesId,
    pub sprout: Odds,
    /// That it seeds a cell of which 1, 2, 3 or 4 neighbours hold it.
    pub spread: [Odds; 4],
    pub wither: Odds,
    pub overgrows: Set,
    pub is_even: bool,
}

/// The chance of a seed from either of two sources, in percent.
pub(crate) fn either(so_far: f64, more: Percent) -> f64 {
    so_far + (100.0 - so_far) / 100.0 * more.0
}

impl Grower {
    pub(super) fn new(plant: &PlantKind) -> Option<Self> {
        let differs = |key| plant.guises.as_ref().is_some_and(|guises| guises.differ_in(&[key]));
        let most = |key, own| if differs(key) { Percent(100.0) } else { own };
        let mut so_far = 0.0;
        let spread = [(); 4].map(|()| {
            so_far = either(so_far, most("spread", plant.spread));
            Odds::new(Percent(so_far))
        });
        let has_chances = [("sprout", plant.sprout), ("spread", plant.spread), ("wither", plant.wither)]
            .iter()
            .any(|&(key, own)| most(key, own).0 > 0.0);
        has_chances.then(|| Self {
            id: plant.id,
            sprout: Odds(plant.all_beds().map(|bed| bed.sprout.0).max().unwrap_or(Odds::NEVER.0)),
            spread,
            wither: Odds::new(most("wither", plant.wither)),
            overgrows: match &plant.guises {
                Some(guises) if differs("overgrows") => guises.web.group(true).map(|(id, _)| id).collect(),
                _ => plant.overgrown,
            },
            is_even: plant.is_even(),
        })
    }
}
