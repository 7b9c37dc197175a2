//! The animals of one species in one band, in no order that matters.

use crate::animal::{Animal, Word};
use crate::lanes::{Eight, Ints, LANES, Spots};
use fearless_simd::prelude::*;

/// How many blocks ahead of a loop the memory is asked for one.
const AHEAD: usize = 6;

/// Eight animals, [word](Animal::words) by word, so that a vector holds the same word of each.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Block([Eight; Animal::WORDS]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, word: Word) -> Ints<S> {
        Ints::load_array_ref(simd, &self.0[word as usize])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, word: Word, values: Ints<S>) {
        values.store_array(&mut self.0[word as usize]);
    }

    #[inline(always)]
    pub fn spots<S: Simd>(&self, simd: S) -> Spots<S> {
        Spots { x: self.load(simd, Word::X), y: self.load(simd, Word::Y) }
    }

    /// Asks the memory for this word of a block that a loop will soon come to, and so for its neighbour in the
    /// same line of the cache. The processor's own guesses stop at each page.
    #[inline(always)]
    pub fn fetch_ahead(&self, word: Word) {
        prefetch_index::prefetch_index(self.0, AHEAD * Animal::WORDS + word as usize);
    }

    #[inline(always)]
    pub fn fetch_all_ahead(&self) {
        self.fetch_ahead(Word::IdHigh);
        self.fetch_ahead(Word::X);
        self.fetch_ahead(Word::Energy);
        self.fetch_ahead(Word::Speed);
        self.fetch_ahead(Word::Gait);
    }
}

/// The lanes after the last animal hold zeros or animals that have left. Vectors work on those like any
/// other, and nothing reads the result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Herd {
    blocks: Vec<Block>,
    len: usize,
}

impl Herd {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks[..self.len.div_ceil(LANES)]
    }

    #[inline(always)]
    pub fn blocks_mut(&mut self) -> &mut [Block] {
        &mut self.blocks[..self.len.div_ceil(LANES)]
    }

    #[inline(always)]
    pub fn word(&self, place: usize, word: Word) -> u32 {
        self.blocks[place / LANES].0[word as usize][place % LANES] as u32
    }

    #[inline(always)]
    pub fn set_word(&mut self, place: usize, word: Word, value: u32) {
        self.blocks[place / LANES].0[word as usize][place % LANES] = value as i32;
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> Animal {
        let block = &self.blocks[place / LANES].0;
        let word = |word: usize| block[word][place % LANES] as u32;
        // Spelled out, since a build for tests unrolls no loop.
        Animal::from_words([
            word(0),
            word(1),
            word(2),
            word(3),
            word(4),
            word(5),
            word(6),
            word(7),
            word(8),
            word(9),
        ])
    }

    #[inline(always)]
    pub fn set(&mut self, place: usize, animal: Animal) {
        for (eight, word) in self.blocks[place / LANES].0.iter_mut().zip(animal.words()) {
            eight[place % LANES] = word as i32;
        }
    }

    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Animal> + Clone {
        (0..self.len).map(|place| self.get(place))
    }

    #[inline(always)]
    pub fn push(&mut self, animal: Animal) {
        if self.len == LANES * self.blocks.len() {
            self.resize(self.len + 1);
        }
        self.set(self.len, animal);
        self.len += 1;
    }

    /// Takes an animal out, and puts the last in its place.
    #[inline(always)]
    pub fn remove(&mut self, place: usize) -> Animal {
        let animal = self.get(place);
        self.len -= 1;
        self.set(place, self.get(self.len));
        animal
    }

    /// Leaves room for `more`, and little beyond: doubling would hold twice the memory that is needed.
    #[inline(always)]
    pub fn fit(&mut self, more: usize) {
        let needed = self.len + more;
        if !(needed..needed + needed / 6 + 256).contains(&(LANES * self.blocks.len())) {
            self.resize(needed);
        }
    }

    #[cold]
    fn resize(&mut self, needed: usize) {
        let blocks = (needed + needed / 12 + 32) / LANES;
        self.blocks.reserve_exact(blocks.saturating_sub(self.blocks.len()));
        self.blocks.resize(blocks, Block::default());
        self.blocks.shrink_to_fit();
    }

    pub fn bytes_held(&self) -> usize {
        self.blocks.capacity() * size_of::<Block>()
    }
}
