//! Ways of looking at the ocean, none of which changes it.

use super::cell::{FISH, KIND, REEF, SHARK};
use super::{Occupant, Ocean, Place};
use std::ops::Range;

/// How many fish, sharks and reefs some cells hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mix {
    pub fish: u32,
    pub sharks: u32,
    pub reefs: u32,
}

impl std::iter::Sum for Mix {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |a, b| Self {
            fish: a.fish + b.fish,
            sharks: a.sharks + b.sharks,
            reefs: a.reefs + b.reefs,
        })
    }
}

impl Ocean {
    pub fn width(&self) -> u32 {
        self.settings.width
    }

    pub fn height(&self) -> u32 {
        self.settings.height
    }

    /// What is in a cell, if the ocean has such a cell.
    pub fn occupant(&self, Place { x, y }: Place) -> Option<Occupant> {
        (x < self.width() && y < self.height())
            .then(|| self.lattice.get(x as usize, y as usize).unpack(self.settings.shark_rule))
    }

    /// The ocean as a map, one row at a time.
    pub fn map_rows(&self) -> impl Iterator<Item = String> {
        let text = |y| self.lattice.row(y).map(|cell| char::from(cell.content().symbol())).collect();
        (0..self.lattice.height).map(text)
    }

    /// What each of `columns` holds over `rows`. Both must lie within the ocean.
    pub fn survey(&self, columns: Range<u32>, rows: Range<u32>) -> Vec<Mix> {
        let columns = columns.start as usize..columns.end as usize;
        let mut mixes = vec![Mix::default(); columns.len()];
        // Run by run, so that the counting goes over plain slices and is vectorised.
        for first in columns.clone().take(3) {
            let (start, count) = (self.lattice.layout.index(first), (columns.end - first).div_ceil(3));
            let [mut fish, mut sharks, mut reefs] = [(); 3].map(|()| vec![0_u16; count]);
            for y in rows.clone() {
                let cells = &self.lattice.heads(y as usize)[start..start + count];
                for (((cell, fish), sharks), reefs) in
                    cells.iter().zip(&mut fish).zip(&mut sharks).zip(&mut reefs)
                {
                    *fish += u16::from(cell & KIND == FISH);
                    *sharks += u16::from(cell & KIND == SHARK);
                    *reefs += u16::from(cell & KIND == REEF);
                }
            }
            for (index, mix) in mixes[first - columns.start..].iter_mut().step_by(3).enumerate() {
                *mix = Mix {
                    fish: fish[index].into(),
                    sharks: sharks[index].into(),
                    reefs: reefs[index].into(),
                };
            }
        }
        mixes
    }
}
