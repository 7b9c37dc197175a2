//! What a cell is, whatever grows on it.

/// A ground, by its symbol in a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Terrain(pub(crate) u8);

impl Terrain {
    pub const GROUND: Self = Self(b'.');
    /// Nothing grows or passes.
    pub const ROCK: Self = Self(b'#');
    /// No animal is caught here.
    pub const REFUGE: Self = Self(b'+');
    pub(crate) const BUILT_IN: [(Self, &str); 3] =
        [(Self::GROUND, "ground"), (Self::ROCK, "rock"), (Self::REFUGE, "refuge")];

    /// It is always ASCII.
    pub fn symbol(self) -> char {
        self.0.into()
    }
}

/// Some grounds, with a bit for the symbol of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grounds(pub u128);

impl Grounds {
    /// All but rock.
    pub const ALL: Self = Self(!(1 << Terrain::ROCK.0));

    #[inline(always)]
    pub fn has(self, Terrain(symbol): Terrain) -> bool {
        self.0.wrapping_shr(symbol.into()) & 1 == 1
    }
}

impl FromIterator<Terrain> for Grounds {
    fn from_iter<All: IntoIterator<Item = Terrain>>(all: All) -> Self {
        Self(all.into_iter().fold(0, |bits, Terrain(symbol)| bits | 1_u128.wrapping_shl(symbol.into())))
    }
}
