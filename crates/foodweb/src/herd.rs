//! The animals of one species in one band, in no order that matters.

use crate::Species;
use crate::animal::{Animal, Field, GuiseId, Holding};
use crate::geometry::Spot;
use crate::lanes::{Eight, Ints, LANES, Spots};
use fearless_simd::prelude::*;

/// How many blocks ahead of a loop the memory is asked for one.
const AHEAD: usize = 6;
const OPTIONAL: usize = Field::ALL.len() - Field::ALWAYS;

/// The fields that every animal has, of eight animals, so that a vector holds the same field of each.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Block([Eight; Field::ALWAYS]);

impl Block {
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, field: Field) -> Ints<S> {
        Ints::load_array_ref(simd, &self.0[field as usize])
    }

    #[inline(always)]
    pub fn store<S: Simd>(&mut self, field: Field, values: Ints<S>) {
        values.store_array(&mut self.0[field as usize]);
    }

    #[inline(always)]
    pub fn spots<S: Simd>(&self, simd: S) -> Spots<S> {
        Spots { x: self.load(simd, Field::X), y: self.load(simd, Field::Y) }
    }

    /// Asks the memory for this field of a block that a loop will soon come to, and so for its neighbour in the
    /// same line of the cache. The processor's own guesses stop at each page.
    #[inline(always)]
    pub fn fetch_ahead(&self, field: Field) {
        // It must be a slice: an array would be copied, and the memory asked for what lies after the copy.
        prefetch_index::prefetch_index(self.0.as_slice(), AHEAD * Field::ALWAYS + field as usize);
    }

    #[inline(always)]
    pub fn fetch_all_ahead(&self) {
        self.fetch_ahead(Field::IdHigh);
        self.fetch_ahead(Field::X);
        self.fetch_ahead(Field::Energy);
        self.fetch_ahead(Field::Gait);
    }
}

/// A herd's optional fields.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extras {
    /// The word of each that its animals share.
    shared: [u32; OPTIONAL],
    /// The others, each with an [`Eight`] for each block.
    own: Vec<(Field, Vec<Eight>)>,
    /// For each block, if While rules tell its animals apart. The spare lanes may hold any.
    guises: Option<Vec<[GuiseId; LANES]>>,
}

/// One optional field of all the animals of a herd.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    shared: u32,
    /// Empty if they share it.
    own: &'a [Eight],
}

impl Extras {
    #[inline(always)]
    pub fn column(&self, field: Field) -> Column<'_> {
        let own = self.own.iter().find(|(own, _)| *own == field).map_or(&[][..], |(_, words)| words);
        Column { shared: self.shared[field as usize - Field::ALWAYS], own }
    }

    #[inline(always)]
    pub fn guises(&self, block: usize) -> [GuiseId; LANES] {
        self.guises.as_ref().map_or([GuiseId::UNREAD; LANES], |all| all[block])
    }
}

impl Column<'_> {
    #[inline(always)]
    pub fn own(&self) -> &[Eight] {
        self.own
    }

    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S, block: usize) -> Ints<S> {
        match self.own.get(block) {
            Some(eight) => Ints::load_array_ref(simd, eight),
            None => Ints::splat(simd, self.shared as i32),
        }
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> u32 {
        self.own.get(place / LANES).map_or(self.shared, |eight| eight[place % LANES] as u32)
    }
}

/// The lanes after the last animal hold zeros or animals that have left. Vectors work on those like any
/// other, and nothing reads the result.
#[derive(Clone, Debug, Default)]
pub(crate) struct Herd {
    blocks: Vec<Block>,
    extras: Extras,
    len: usize,
    /// How many would be male, if their species had sexes.
    males: u32,
}

impl Herd {
    /// Keeps each optional field as its species now does. One that was shared until now starts from that word.
    pub fn lay_out_for(&mut self, species: &Species) {
        let Extras { shared, own, .. } = &mut self.extras;
        for (&field, shared) in Field::ALL[Field::ALWAYS..].iter().zip(shared) {
            match field.holding(species) {
                Holding::Shared(word) => {
                    *shared = word;
                    own.retain(|(other, _)| *other != field);
                }
                Holding::Own { .. } if own.iter().any(|(other, _)| *other == field) => {}
                Holding::Own { .. } => own.push((field, vec![[*shared as i32; LANES]; self.blocks.len()])),
            }
        }
    }

    /// Keeps a guise for each animal from now on, or else none. They have yet to be read.
    pub fn keep_guises(&mut self, is_wanted: bool) {
        if is_wanted != self.extras.guises.is_some() {
            self.extras.guises = is_wanted.then(|| vec![[GuiseId::UNREAD; LANES]; self.blocks.len()]);
        }
    }

    #[inline(always)]
    pub fn guise(&self, place: usize) -> GuiseId {
        self.extras.guises.as_ref().map_or(GuiseId::UNREAD, |all| all.as_flattened()[place])
    }

    /// One for each animal, if it keeps them.
    #[inline(always)]
    pub fn guises_mut(&mut self) -> &mut [GuiseId] {
        self.extras.guises.as_mut().map_or(&mut [], |all| &mut all.as_flattened_mut()[..self.len])
    }

    #[inline(always)]
    pub fn extras(&self) -> &Extras {
        &self.extras
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn males(&self) -> u32 {
        self.males
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub fn blocks(&self) -> &[Block] {
        &self.blocks[..self.len.div_ceil(LANES)]
    }

    /// Its blocks to change, and its optional fields to read meanwhile.
    #[inline(always)]
    pub fn parts(&mut self) -> (&mut [Block], &Extras) {
        (&mut self.blocks[..self.len.div_ceil(LANES)], &self.extras)
    }

    #[inline(always)]
    pub fn column(&self, field: Field) -> Column<'_> {
        self.extras.column(field)
    }

    #[inline(always)]
    pub fn word(&self, place: usize, field: Field) -> u32 {
        match (field as usize) < Field::ALWAYS {
            true => self.blocks[place / LANES].0[field as usize][place % LANES] as u32,
            false => self.column(field).get(place),
        }
    }

    /// Each animal's word of a field that every animal has.
    #[inline(always)]
    pub fn words(&self, field: Field) -> impl Iterator<Item = u32> {
        (0..self.len).map(move |place| self.blocks[place / LANES].0[field as usize][place % LANES] as u32)
    }

    /// A field that its animals share stays as it is.
    #[inline(always)]
    pub fn set_word(&mut self, place: usize, field: Field, value: u32) {
        if (field as usize) < Field::ALWAYS {
            self.blocks[place / LANES].0[field as usize][place % LANES] = value as i32;
        } else if let Some((_, words)) = self.extras.own.iter_mut().find(|(own, _)| *own == field) {
            words[place / LANES][place % LANES] = value as i32;
        }
    }

    #[inline(always)]
    pub fn id(&self, place: usize) -> u64 {
        u64::from(self.word(place, Field::IdHigh)) << 32 | u64::from(self.word(place, Field::IdLow))
    }

    #[inline(always)]
    pub fn at(&self, place: usize) -> Spot {
        Spot { x: self.word(place, Field::X) as i32, y: self.word(place, Field::Y) as i32 }
    }

    /// Asks the memory for one of the fields that every animal has, which will soon be wanted.
    #[inline(always)]
    pub fn fetch(&self, place: usize, field: Field) {
        prefetch_index::prefetch_index(self.blocks[place / LANES].0.as_slice(), field as usize);
    }

    /// Asks the memory for the optional fields of an animal that will soon be wanted.
    #[inline(always)]
    pub fn fetch_extras(&self, place: usize) {
        self.extras.own.iter().for_each(|(_, words)| prefetch_index::prefetch_index(words, place / LANES));
    }

    #[inline(always)]
    pub fn get(&self, place: usize) -> Animal {
        let (block, mut optional) = (&self.blocks[place / LANES].0, self.extras.shared);
        for (field, words) in &self.extras.own {
            optional[*field as usize - Field::ALWAYS] = words[place / LANES][place % LANES] as u32;
        }
        let animal = Animal::from_words(
            #[inline(always)]
            |field| match (field as usize).checked_sub(Field::ALWAYS) {
                Some(index) => optional[index],
                None => block[field as usize][place % LANES] as u32,
            },
        );
        Animal { guise: self.guise(place), ..animal }
    }

    /// What its animals share stays as it is.
    #[inline(always)]
    pub fn set(&mut self, place: usize, animal: Animal) {
        self.males -= self.word(place, Field::IdHigh) & 1;
        self.put(place, animal);
    }

    #[inline(always)]
    fn put(&mut self, place: usize, animal: Animal) {
        self.males += animal.id_high & 1;
        for (eight, word) in self.blocks[place / LANES].0.iter_mut().zip(animal.first_words()) {
            eight[place % LANES] = word as i32;
        }
        for (field, words) in &mut self.extras.own {
            words[place / LANES][place % LANES] = animal.word(*field) as i32;
        }
        if let Some(guises) = &mut self.extras.guises {
            guises.as_flattened_mut()[place] = animal.guise;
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
        self.put(self.len, animal);
        self.len += 1;
    }

    /// Takes an animal out, and puts the last in its place.
    #[inline(always)]
    pub fn remove(&mut self, place: usize) {
        self.len -= 1;
        self.males -= self.word(place, Field::IdHigh) & 1;
        let last = self.len;
        let words = self.blocks[last / LANES].0.each_ref().map(|eight| eight[last % LANES]);
        for (eight, word) in self.blocks[place / LANES].0.iter_mut().zip(words) {
            eight[place % LANES] = word;
        }
        for (_, words) in &mut self.extras.own {
            words[place / LANES][place % LANES] = words[last / LANES][last % LANES];
        }
        if let Some(guises) = &mut self.extras.guises {
            guises.as_flattened_mut()[place] = guises.as_flattened()[last];
        }
    }

    pub fn clear(&mut self) {
        (self.len, self.males) = (0, 0);
    }

    /// As [`Herd::remove`], and gives the animal.
    #[inline(always)]
    pub fn take(&mut self, place: usize) -> Animal {
        let animal = self.get(place);
        self.remove(place);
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
        fn exactly<T: Clone + Default>(list: &mut Vec<T>, length: usize) {
            list.reserve_exact(length.saturating_sub(list.len()));
            list.resize(length, T::default());
            list.shrink_to_fit();
        }
        let blocks = (needed + needed / 12 + 32) / LANES;
        exactly(&mut self.blocks, blocks);
        self.extras.own.iter_mut().for_each(|(_, words)| exactly(words, blocks));
        self.extras.guises.iter_mut().for_each(|guises| exactly(guises, blocks));
    }

    pub fn bytes_held(&self) -> usize {
        let guises = self.extras.guises.iter().len() * size_of::<[GuiseId; LANES]>();
        self.blocks.capacity() * (size_of::<Block>() + self.extras.own.len() * size_of::<Eight>() + guises)
    }
}
