//! The yardstick: Wa-Tor as it is usually written for speed, one animal at a time in a plain
//! row-by-row scan. That order is biased, so it is fit only for timing.
//!
//! It is a crate so that it is built for speed, which the benchmarks' own package is not.

const WATER: u8 = 0;
const FISH: u8 = 1;
const SHARK: u8 = 2;

#[derive(Clone, Copy, Default)]
#[repr(align(4))]
struct Cell {
    kind: u8,
    age: u8,
    hunger: u8,
    turn: bool,
}

/// An ocean that starts with about 30% fish and 5% sharks, under the timer rule.
pub struct ScalarOcean {
    cells: Vec<Cell>,
    width: usize,
    /// The breeding time and the count of each kind.
    breed: [u8; 4],
    counts: [u32; 4],
    starve: u8,
    turn: bool,
    random: u64,
}

impl ScalarOcean {
    pub fn new(width: usize, height: usize, [fish_breed, shark_breed, starve]: [u8; 3], seed: u64) -> Self {
        let mut ocean = Self {
            cells: Vec::with_capacity(width * height),
            width,
            breed: [0, fish_breed, shark_breed, 0],
            counts: [0; 4],
            starve,
            turn: false,
            random: seed.wrapping_mul(0x2545_f491_4f6c_dd1d),
        };
        for _ in 0..width * height {
            let kind = match ocean.below(100) {
                0..30 => FISH,
                30..35 => SHARK,
                _ => WATER,
            };
            let age = ocean.below(ocean.breed[usize::from(kind)].into()) as u8;
            ocean.cells.push(Cell { kind, age, ..Cell::default() });
            ocean.counts[usize::from(kind)] += 1;
        }
        ocean
    }

    /// Fish and sharks.
    pub fn counts(&self) -> [u32; 2] {
        [self.counts[usize::from(FISH)], self.counts[usize::from(SHARK)]]
    }

    pub fn step(&mut self) {
        self.turn = !self.turn;
        let (width, cells) = (self.width, self.cells.len());
        for row in (0..cells).step_by(width) {
            let above = if row == 0 { cells - width } else { row - width };
            let below = if row + width == cells { 0 } else { row + width };
            for x in 0..width {
                let cell = self.cells[row + x];
                if cell.kind != WATER && cell.turn != self.turn {
                    let left = if x == 0 { width - 1 } else { x - 1 };
                    let right = if x + 1 == width { 0 } else { x + 1 };
                    self.take_turn(row + x, [above + x, below + x, row + left, row + right]);
                }
            }
        }
    }

    #[inline(always)]
    fn take_turn(&mut self, here: usize, near: [usize; 4]) {
        let mut me = Cell { turn: self.turn, ..self.cells[here] };
        let kind = usize::from(me.kind & 3);
        me.age += u8::from(me.age < self.breed[kind]);
        let meal = if me.kind == SHARK { self.pick(near, FISH) } else { None };
        if meal.is_some() {
            me.hunger = 0;
            self.counts[usize::from(FISH)] -= 1;
        } else if me.kind == SHARK {
            me.hunger += 1;
            if me.hunger >= self.starve {
                self.cells[here].kind = WATER;
                self.counts[usize::from(SHARK)] -= 1;
                return;
            }
        }
        let Some(there) = meal.or_else(|| self.pick(near, WATER)) else {
            self.cells[here] = me;
            return;
        };
        let breeds = me.age >= self.breed[kind];
        self.cells[here] = Cell { kind: me.kind * u8::from(breeds), age: 0, hunger: 0, turn: self.turn };
        self.cells[there] = Cell { age: me.age * u8::from(!breeds), ..me };
        self.counts[kind] += u32::from(breeds);
    }

    #[inline(always)]
    fn pick(&mut self, near: [usize; 4], kind: u8) -> Option<usize> {
        let (mut found, mut count) = ([0; 4], 0);
        for cell in near {
            found[count & 3] = cell;
            count += usize::from(self.cells[cell].kind == kind);
        }
        (count > 0).then(|| found[self.below(count) & 3])
    }

    /// By SplitMix64.
    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        self.random = self.random.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut z = self.random;
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((((z ^ (z >> 31)) >> 32) * bound as u64) >> 32) as usize
    }
}

/// Reads and writes every cell, and does next to nothing with it.
#[inline(never)]
pub fn touch_each(cells: &mut [u16]) {
    cells.iter_mut().for_each(|cell| *cell ^= 1);
}
