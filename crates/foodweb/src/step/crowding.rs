//! Death by crowding, which is decided once all have moved, and comes with the other deaths.

use super::Turn;
use super::scratch::Scratch;
use crate::animal::Field;
use crate::herd::Herd;

/// Set in the `busy` of an animal that is to die in this turn, above any number of steps.
pub(super) const DOOMED: u32 = 1 << 16;

impl Turn<'_> {
    /// Marks those that die of the others on their cells, in a band of `size` cells.
    #[inline(never)]
    pub(super) fn doom_the_crowded(
        &self,
        number: usize,
        herd: &mut Herd,
        size: usize,
        scratch: &mut Scratch,
    ) {
        scratch.make_room_for(size);
        let Scratch { marks: [marks, ..], cells: [places, ..], claims: counts, .. } = scratch;
        self.locate::<false>(number, herd, size, places);
        let cells = &places.as_flattened()[..herd.len()];
        cells.iter().for_each(|&cell| counts[cell as usize] += 1);
        marks.test(places, herd.len(), |cell| counts[cell] > 1).each(|place| {
            let spared = self.kind.at(herd, place).spared_among(counts[cells[place] as usize] - 1);
            let is_doomed = self.keys.death.dice(herd.id(place)).unit() >= spared;
            herd.set_word(
                place,
                Field::Busy,
                herd.word(place, Field::Busy) | (DOOMED * u32::from(is_doomed)),
            );
        });
        cells.iter().for_each(|&cell| counts[cell as usize] = 0);
    }
}
