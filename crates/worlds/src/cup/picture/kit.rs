//! What the teams wear.

use cup::{Cup, Side, TeamId};
use engine::Rgb;
use std::sync::LazyLock;

const KITS: &str = include_str!("../../../assets/cup/kits.txt");
const WHITE: Rgb = Rgb(244, 244, 244);
const BLACK: Rgb = Rgb(34, 36, 43);

/// A team's colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kit {
    pub shirt: Rgb,
    pub trim: Rgb,
    pub shorts: Rgb,
}

/// Each built-in team's name and kit.
static WARDROBE: LazyLock<Vec<(&str, Kit)>> = LazyLock::new(|| {
    let entry = |line: &'static str| {
        let mut cells = line.split('|').map(str::trim);
        let name = cells.next()?;
        let mut colour = || Rgb::parse(&format!("#{}", cells.next()?));
        Some((name, Kit { shirt: colour()?, trim: colour()?, shorts: colour()? }))
    };
    KITS.lines().filter_map(entry).collect()
});

impl Kit {
    pub const REFEREE: Self = Self { shirt: BLACK, trim: Rgb(226, 232, 90), shorts: BLACK };

    /// A nation's own colours; any other team borrows those of the nation in its place.
    pub fn of(cup: &Cup, team: TeamId) -> Self {
        let own = WARDROBE.iter().find(|(name, _)| name.eq_ignore_ascii_case(&cup.team(team).name));
        own.unwrap_or(&WARDROBE[team.index() % WARDROBE.len()]).1
    }

    /// The away side changes its shirt if the two could not be told apart in grey.
    pub fn for_match(cup: &Cup, teams: [TeamId; 2]) -> [Self; 2] {
        let [home, away] = teams.map(|team| Self::of(cup, team));
        if (home.shirt.lightness() - away.shirt.lightness()).abs() > 0.25 {
            return [home, away];
        }
        let shirt = if home.is_light() { Rgb(44, 52, 92) } else { WHITE };
        [
            home,
            Self {
                shirt,
                trim: if away.shirt == WHITE { away.trim } else { away.shirt },
                shorts: away.shirt,
            },
        ]
    }

    pub fn for_keeper(self, side: Side) -> Self {
        Self { shirt: [Rgb(244, 132, 190), Rgb(120, 226, 214)][side], trim: self.shirt, shorts: self.shirt }
    }

    /// Whether dark numbers read better on it than white ones.
    pub fn is_light(self) -> bool {
        self.shirt.lightness() > 0.55
    }

    /// The shirt as convex shapes in a unit square about the origin: sleeves, body and collar.
    pub fn shirt_shapes(self) -> [(&'static [[f32; 2]], Rgb); 4] {
        [
            (&[[-0.28, -0.4], [-0.28, -0.04], [-0.36, 0.04], [-0.52, -0.17]], self.trim),
            (&[[0.28, -0.4], [0.52, -0.17], [0.36, 0.04], [0.28, -0.04]], self.trim),
            (
                &[[-0.14, -0.45], [0.14, -0.45], [0.29, -0.4], [0.29, 0.45], [-0.29, 0.45], [-0.29, -0.4]],
                self.shirt,
            ),
            (&[[-0.14, -0.45], [0.14, -0.45], [0.0, -0.25]], self.trim),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use cup::CupSettings;
    use engine::{Seed, World};

    #[test]
    fn every_nation_has_a_kit_and_any_two_differ_in_grey() {
        let cup = Cup::new(&CupSettings { nations: 64, ..CupSettings::default() }, Seed(1)).unwrap();
        assert!(cup.teams().iter().map(|team| &team.name).eq(WARDROBE.iter().map(|(name, _)| name)));
        for teams in cup.ids().flat_map(|home| cup.ids().map(move |away| [home, away])) {
            let [home, away] = Kit::for_match(&cup, teams);
            assert!((home.shirt.lightness() - away.shirt.lightness()).abs() > 0.25, "{teams:?}");
        }
    }
}
