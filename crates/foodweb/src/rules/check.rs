//! Conditions about an individual, as tests of its words that eight can take at once.

use crate::animal::{Animal, Field};
use crate::herd::Herd;
use crate::land::Land;
use crate::lanes::{Ints, Marks, Mask, shifted_down};
use crate::standing::{CLOCK_SHIFT, Standing};
use crate::terrain::Grounds;
use crate::traits::MILLION;
use crate::{Clause, Measure, Subject, Test};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

/// One condition, as a test of an animal or of the plant on a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Check {
    /// The four bits from `shift` on make a number whose bit is set in `among`.
    Number {
        field: Field,
        shift: u32,
        among: u16,
    },
    /// The word is one of `count` from `least` on. For a plant, it is how long it has stood.
    Between {
        field: Field,
        least: u32,
        count: u32,
    },
    /// It has been in its state for so many steps.
    Lasted {
        field: Field,
        steps: u32,
    },
    Ground(Grounds),
}

/// What checks read besides an individual itself.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub level: Level,
    pub land: &'a Land,
    pub step: u64,
    /// The step at which each cell's plant came to stand, if any rule asks.
    pub sown: &'a [u32],
}

impl Check {
    pub fn all(clauses: &[Clause]) -> Vec<Self> {
        clauses.iter().filter_map(|clause| Self::of(clause.subject, clause.test)).collect()
    }

    /// None for what is the same for everyone.
    pub fn of(subject: Subject, test: Test) -> Option<Self> {
        let number = |field, shift: usize, among: u128| Self::Number {
            field,
            shift: shift as u32,
            among: among as u16,
        };
        Some(match (subject, test) {
            (Subject::Group(group), Test::Among(bits)) => number(Standing::FIELDS[group], 0, bits),
            (Subject::Gene(gene), Test::Among(bits)) => number(Field::Genes, 4 * gene, bits),
            (Subject::Sex, Test::Among(bits)) => number(Field::IdHigh, 0, bits * 0x5555),
            (Subject::Ground, Test::Among(bits)) => Self::Ground(Grounds(bits)),
            (Subject::Measure(measure), Test::Compared(sign, bound)) => {
                let real = |word| sign.holds(f32::from_bits(word).into(), (bound as f32).into());
                match measure {
                    Measure::Age => {
                        Self::passing(Field::Age, u32::MAX, |word| sign.holds(word.into(), bound))
                    }
                    Measure::Energy => Self::passing(Field::Energy, f32::INFINITY.to_bits(), real),
                    Measure::Toxin => Self::passing(Field::Dose, f32::INFINITY.to_bits(), real),
                    Measure::Trait(which) => Self::passing(which.field(), u32::MAX, |word| {
                        sign.holds(f64::from(word) / f64::from(MILLION), bound)
                    }),
                }
            }
            _ => return None,
        })
    }

    /// The words below `end` that pass a test. They are all at one end, since a figure rises with its word.
    fn passing(field: Field, end: u32, passes: impl Fn(u32) -> bool) -> Self {
        let (first, mut unknown) = (passes(0), 0..end);
        while !unknown.is_empty() {
            let middle = unknown.start.midpoint(unknown.end);
            unknown = if passes(middle) == first { middle + 1..unknown.end } else { unknown.start..middle };
        }
        let (least, count) = if first { (0, unknown.start) } else { (unknown.start, end - unknown.start) };
        Self::Between { field, least, count }
    }
}

impl Surroundings<'_> {
    pub fn animal_passes(&self, checks: &[Check], animal: &Animal) -> bool {
        checks.iter().all(|check| match *check {
            Check::Number { field, shift, among } => among >> (animal.word(field) >> shift & 15) & 1 == 1,
            Check::Between { field, least, count } => animal.word(field).wrapping_sub(least) < count,
            Check::Lasted { field, steps } => Standing(animal.word(field)).time(self.step) >= steps,
            Check::Ground(grounds) => grounds.has(self.land.terrain(self.land.cell_of(animal.at()))),
        })
    }

    /// Where no ages are kept, every plant is new.
    #[inline]
    pub fn plant_passes(&self, checks: &[Check], cell: usize) -> bool {
        checks.iter().all(|check| match *check {
            Check::Ground(grounds) => grounds.has(self.land.terrain(cell)),
            Check::Between { least, count, .. } => {
                self.sown
                    .get(cell)
                    .map_or(0, |&sown| (self.step as u32).wrapping_sub(sown))
                    .wrapping_sub(least)
                    < count
            }
            Check::Number { .. } | Check::Lasted { .. } => false,
        })
    }

    /// Marks the animals of a herd that pass all the checks.
    pub fn select<'m>(&self, checks: &[Check], herd: &Herd, marks: &'m mut Marks) -> &'m Marks {
        let bytes = marks.open(herd.len());
        bytes.fill(u8::MAX);
        dispatch!(self.level, simd => {
            for check in checks {
                self.narrow(simd, *check, herd, bytes);
            }
        });
        marks
    }

    /// Adds to each column's figure those of its herd that pass its checks.
    pub fn count<'c>(
        &self,
        all: impl Iterator<Item = (usize, &'c Herd, &'c [Check])>,
        marks: &mut Marks,
        figures: &mut [u32],
    ) {
        dispatch!(self.level, simd => {
            for (column, herd, checks) in all {
                let bytes = marks.open(herd.len());
                bytes.fill(u8::MAX);
                for check in checks {
                    self.narrow(simd, *check, herd, bytes);
                }
                figures[column] += marks.count();
            }
        });
    }

    #[inline(always)]
    fn narrow<S: Simd>(&self, simd: S, check: Check, herd: &Herd, bytes: &mut [u8]) {
        match check {
            Check::Number { field, shift, among } => {
                let among = Ints::splat(simd, among.into());
                keep(
                    simd,
                    herd,
                    field,
                    bytes,
                    #[inline(always)]
                    |words| ((among >> (words >> shift & 15)) & 1).simd_eq(1),
                );
            }
            Check::Between { field, least, count } => {
                keep(
                    simd,
                    herd,
                    field,
                    bytes,
                    #[inline(always)]
                    |words| (words - least as i32).cast_unsigned().simd_lt(count),
                );
            }
            Check::Lasted { field, steps } => {
                let now = Ints::splat(simd, ((self.step as u32) << CLOCK_SHIFT) as i32);
                keep(
                    simd,
                    herd,
                    field,
                    bytes,
                    #[inline(always)]
                    |words| {
                        shifted_down(now - (words >> CLOCK_SHIFT << CLOCK_SHIFT), CLOCK_SHIFT)
                            .simd_ge(steps as i32)
                    },
                );
            }
            Check::Ground(grounds) => {
                for (block, byte) in herd.blocks().iter().zip(bytes) {
                    let cells = self.land.cells_of(block.spots(simd), 0).to_array();
                    *byte &= cells.iter().rfold(0, |bits, &cell| {
                        bits << 1 | u8::from(grounds.has(self.land.terrain(cell as u32 as usize)))
                    });
                }
            }
        }
    }
}

/// Clears the bits of those whose word in a field does not pass.
#[inline(always)]
fn keep<S: Simd>(simd: S, herd: &Herd, field: Field, bytes: &mut [u8], passes: impl Fn(Ints<S>) -> Mask<S>) {
    if (field as usize) < Field::ALWAYS {
        for (block, byte) in herd.blocks().iter().zip(bytes) {
            block.fetch_ahead(field);
            *byte &= passes(block.load(simd, field)).to_bitmask() as u8;
        }
    } else {
        let column = herd.column(field);
        match column.own() {
            [] => {
                let shared = passes(column.load(simd, 0)).to_bitmask() as u8;
                bytes.iter_mut().for_each(|byte| *byte &= shared);
            }
            own => {
                for (eight, byte) in own.iter().zip(bytes) {
                    *byte &= passes(Ints::load_array_ref(simd, eight)).to_bitmask() as u8;
                }
            }
        }
    }
}
