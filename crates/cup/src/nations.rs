//! The built-in national teams, whose players are invented.

use super::sheet::{PlayerSheet, TeamSheet};
use super::{Quality, Rating};

const NATIONS: &str = include_str!("../assets/nations.txt");

/// All 64, of which a smaller cup takes the first.
pub fn sheets() -> impl Iterator<Item = TeamSheet> {
    NATIONS.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let cells: Vec<&str> = line.split('|').map(str::trim).collect();
        let mut qualities = [None; 5];
        qualities[Quality::Reputation as usize] = Rating::parse("", cells[1]).ok();
        qualities[Quality::Star as usize] = Rating::parse("", cells[2]).ok();
        let player = |index: usize| PlayerSheet { name: cells[3 + index].to_owned(), skills: [None; 4] };
        TeamSheet { name: cells[0].to_owned(), players: std::array::from_fn(player), qualities }
    })
}
