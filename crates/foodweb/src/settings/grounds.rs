//! The user's own grounds, and the seasons.

use super::check::{is_same, refused};
use super::{GroundSettings, WebSettings};
use crate::Terrain;
use crate::terrain::Grounds;
use engine::Refusal;
use engine::words::quoted;
use serde::{Deserialize, Serialize};

pub const MOST_GROUNDS: usize = 8;
pub const MOST_SEASONS: usize = 12;
/// For grounds that are given none.
const SYMBOLS: &str = "~^*%=&@$";

/// A ground of the user's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    pub name: String,
    pub settings: GroundSettings,
}

/// A part of the year.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Season {
    pub name: String,
    pub steps: u32,
}

impl WebSettings {
    /// Each of its own grounds, with what that is in a cell.
    pub fn own_grounds(&self) -> impl Iterator<Item = (Terrain, &Ground)> {
        let is_free =
            |symbol: &u8| self.grounds.iter().all(|ground| ground.settings.symbol.as_bytes() != [*symbol]);
        let mut free = SYMBOLS.bytes().filter(is_free);
        self.grounds.iter().map(move |ground| {
            let symbol = ground.settings.symbol.bytes().next().or_else(|| free.next());
            (symbol.map_or(Terrain::GROUND, Terrain), ground)
        })
    }

    /// Every ground but rock, by name.
    pub fn open_grounds(&self) -> impl Iterator<Item = (Terrain, &str)> {
        let built_in = Terrain::BUILT_IN.into_iter().filter(|(terrain, _)| *terrain != Terrain::ROCK);
        built_in.chain(self.own_grounds().map(|(terrain, ground)| (terrain, &*ground.name)))
    }

    /// The ground with this name, which may be rock.
    pub fn terrain(&self, name: &str) -> Result<Terrain, Refusal> {
        let all = || self.open_grounds().chain([(Terrain::ROCK, "rock")]);
        let found = all().find(|(_, own)| is_same(own, name)).map(|(terrain, _)| terrain);
        found.ok_or_else(|| Refusal::unknown("ground", name, all().map(|(_, own)| own)))
    }

    /// A ground on which something could live.
    pub(crate) fn open_terrain(&self, name: &str) -> Result<Terrain, Refusal> {
        match self.terrain(name)? {
            Terrain::ROCK => Err(Refusal::new("Nothing can be on rock.")),
            terrain => Ok(terrain),
        }
    }

    pub fn name_of(&self, terrain: Terrain) -> &str {
        self.open_grounds().find(|(own, _)| *own == terrain).map_or("rock", |(_, name)| name)
    }

    /// The shade that camouflage must match on a ground.
    pub fn shade_of(&self, terrain: Terrain) -> f64 {
        let own = self.own_grounds().find(|(own, _)| *own == terrain);
        own.and_then(|(_, ground)| ground.settings.shade).unwrap_or(self.land.ground_shade)
    }

    /// What a list of `lives_on` stands for.
    pub(crate) fn grounds_named(&self, names: &[String]) -> Grounds {
        if names.is_empty() {
            Grounds::ALL
        } else {
            names.iter().filter_map(|name| self.open_terrain(name).ok()).collect()
        }
    }

    /// The characters that its map may hold.
    pub(crate) fn symbols(&self) -> String {
        let own = self.own_grounds().map(|(terrain, _)| terrain);
        Terrain::BUILT_IN.into_iter().map(|(terrain, _)| terrain).chain(own).map(Terrain::symbol).collect()
    }

    /// The place among the seasons of the one that a step is in. The start is in the first.
    pub fn season_at(&self, step: u64) -> Option<usize> {
        let year: u64 = self.seasons.iter().map(|season| u64::from(season.steps)).sum();
        let mut left = step.saturating_sub(1).checked_rem(year)?;
        self.seasons
            .iter()
            .position(|season| left.checked_sub(season.steps.into()).map(|rest| left = rest).is_none())
    }

    pub(super) fn check_symbols(&self) -> Result<(), Refusal> {
        let symbols = self.symbols();
        for (place, Ground { name, settings: GroundSettings { symbol, .. } }) in
            self.grounds.iter().enumerate()
        {
            let key = format!("{name}.symbol");
            if symbol.len() > 1 || !symbol.bytes().all(|byte| byte.is_ascii_graphic()) {
                return Err(Refusal::not_allowed(&key, quoted(symbol), "one plain letter, digit or sign"));
            } else if !symbol.is_empty()
                && symbols.chars().take(Terrain::BUILT_IN.len() + place).any(|own| symbol.starts_with(own))
            {
                return Err(refused(&key, format!("{} stands for another ground already.", quoted(symbol))));
            }
        }
        Ok(())
    }

    /// Makes each cell of the map that has one symbol have another.
    pub(super) fn redraw(&mut self, old: Terrain, new: Terrain) {
        let new = String::from(new.symbol());
        self.land.map = self.land.map.iter().map(|row| row.replace(old.symbol(), &new)).collect();
    }
}
