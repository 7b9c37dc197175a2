//! One animal. Its fields are declared here alone: herds, saves and the digest all follow the declaration.

use crate::chance::Key;
use crate::genes::Genome;
use crate::geometry::{Heading, Spot};
use crate::standing::Standing;
use crate::{Species, Trait};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A stride is kept as a coordinate, less so many bits.
pub(crate) const STRIDE_SHIFT: u32 = 6;

/// Far beyond any that matters, and small enough to be added to.
pub(crate) const MOST_DOSE: f32 = 1e30;

/// Writes [`Animal`] and [`Field`]. Each field is a variant's name, and then the field as a struct has it. An optional
/// one ends in the function that gives its [`Holding`] in a species.
macro_rules! fields {
    (
        always { $($(#[$meta:meta])* $variant:ident $name:ident: $type:ty,)+ }
        optional { $($(#[$own_meta:meta])* $own_variant:ident $own:ident: $own_type:ty = $holding:expr,)+ }
    ) => {
        #[derive(Clone, Copy, Debug, Default, PartialEq)]
        pub(crate) struct Animal {
            $($(#[$meta])* pub $name: $type,)+
            $($(#[$own_meta])* pub $own: $own_type,)+
            /// Which While rules hold for it. That follows from all the rest, so it is no field, and is not saved.
            pub guise: GuiseId,
        }

        /// One of an animal's fields, each of which fits a [`Word`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Field {
            $($variant,)+
            $($own_variant,)+
        }

        impl Field {
            pub const ALL: &[Self] = &[$(Self::$variant,)+ $(Self::$own_variant,)+];
            /// So many come first, and every animal has its own.
            pub const ALWAYS: usize = [$(Self::$variant),+].len();

            /// As saves have it.
            pub fn name(self) -> &'static str {
                [$(stringify!($name),)+ $(stringify!($own),)+][self as usize]
            }

            pub fn holding(self, species: &Species) -> Holding {
                match self {
                    $(Self::$variant)|+ => Holding::Own { most: u32::MAX },
                    $(Self::$own_variant => $holding(species),)+
                }
            }
        }

        impl Animal {
            #[inline(always)]
            pub fn from_words(word: impl Fn(Field) -> u32) -> Self {
                Self {
                    $($name: Word::from_word(word(Field::$variant)),)+
                    $($own: Word::from_word(word(Field::$own_variant)),)+
                    guise: GuiseId::UNREAD,
                }
            }

            /// Those of the fields that every animal has.
            #[inline(always)]
            pub fn first_words(&self) -> [u32; Field::ALWAYS] {
                [$(self.$name.to_word()),+]
            }

            #[inline(always)]
            pub fn word(&self, field: Field) -> u32 {
                match field {
                    $(Field::$variant => self.$name.to_word(),)+
                    $(Field::$own_variant => self.$own.to_word(),)+
                }
            }

            #[inline(always)]
            pub fn set_word(&mut self, field: Field, word: u32) {
                match field {
                    $(Field::$variant => self.$name = Word::from_word(word),)+
                    $(Field::$own_variant => self.$own = Word::from_word(word),)+
                }
            }
        }
    };
}

// A new field goes last, and is optional, so that a web which does not use it keeps its digest, speed and memory.
fields! {
    always {
        IdHigh id_high: u32,
        IdLow id_low: u32,
        X x: i32,
        Y y: i32,
        Energy energy: f32,
        /// The turns that it has had.
        Age age: u32,
        Gait gait: Gait,
        /// Falls by 1 as each turn starts. While it is above 0 the animal neither moves nor eats, so a meal sets it
        /// to one more than the steps of rest.
        Busy busy: u32,
    }
    optional {
        Speed speed: u32 = |species| Trait::Speed.holding(species),
        Sight sight: u32 = |species| Trait::Sight.holding(species),
        Shade shade: u32 = |species| Trait::Shade.holding(species),
        /// Its state in each of its species' groups.
        Group1 group_1: Standing = |species| Standing::holding(species, 0),
        Group2 group_2: Standing = |species| Standing::holding(species, 1),
        Group3 group_3: Standing = |species| Standing::holding(species, 2),
        Group4 group_4: Standing = |species| Standing::holding(species, 3),
        /// The poison in it.
        Dose dose: f32 = |species: &Species| Holding::own_if(species.may_be_dosed, MOST_DOSE.to_bits()),
        Genes genes: Genome = |species: &Species| Holding::own_if(!species.makeup.genes.is_empty(), u32::MAX),
        /// Whether field work has marked it.
        Mark mark: Standing = |species: &Species| Holding::own_if(species.may_be_marked, u32::MAX),
    }
}

/// How a species keeps a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holding {
    /// All its animals have this word, which takes no memory.
    Shared(u32),
    /// Each has a word of its own, up to this.
    Own { most: u32 },
}

impl Holding {
    /// Each has its own word if the species `uses` the field, and otherwise all have 0.
    pub fn own_if(uses: bool, most: u32) -> Self {
        if uses { Self::Own { most } } else { Self::Shared(0) }
    }
}

/// The number of a set of While rules, among those of one species.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct GuiseId(pub u16);

impl GuiseId {
    /// That of a newborn until its conditions are read. No rule of its own holds for it.
    pub const UNREAD: Self = Self(0);
}

/// A type that a field may have.
trait Word {
    fn to_word(self) -> u32;

    fn from_word(word: u32) -> Self;
}

macro_rules! words {
    ($($type:ty: $to:expr, $from:expr;)+) => {$(
        impl Word for $type {
            #[inline(always)]
            fn to_word(self) -> u32 {
                $to(self)
            }

            #[inline(always)]
            fn from_word(word: u32) -> Self {
                $from(word)
            }
        }
    )+};
}

words! {
    u32: u32::from, u32::from;
    i32: i32::cast_unsigned, u32::cast_signed;
    f32: f32::to_bits, f32::from_bits;
    Gait: Gait::packed, Gait::unpacked;
    Standing: |own: Standing| own.0, Standing;
    Genome: |own: Genome| own.0, Genome;
}

/// Which way an animal faces, and how far it came that way in the last step, for drawing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Gait {
    pub heading: Heading,
    pub stride: u16,
}

impl Gait {
    #[inline(always)]
    fn packed(self) -> u32 {
        u32::from(self.heading.0) | u32::from(self.stride) << 16
    }

    #[inline(always)]
    fn unpacked(word: u32) -> Self {
        Self { heading: Heading(word as u16), stride: (word >> 16) as u16 }
    }
}

/// An animal's mark for life: 64 bits of chance, so that threads need not agree on a next number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct AnimalId(pub u64);

/// A short tag to tell animals apart by. It is only a part of the ID.
impl fmt::Display for AnimalId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06X}", self.0 >> 40)
    }
}

impl Animal {
    /// One that has had no turn, with no energy and no traits yet.
    #[inline(always)]
    pub fn new(id: u64, Spot { x, y }: Spot, heading: Heading) -> Self {
        let gait = Gait { heading, stride: 0 };
        Self { id_high: (id >> 32) as u32, id_low: id as u32, x, y, gait, ..Self::default() }
    }

    #[inline(always)]
    pub fn id(&self) -> u64 {
        u64::from(self.id_high) << 32 | u64::from(self.id_low)
    }

    /// Its place in [`SEXES`](crate::SEXES), if its species has sexes. A bit of its ID is as random as any.
    #[inline(always)]
    pub fn sex(&self) -> usize {
        self.id_high as usize & 1
    }

    #[inline(always)]
    pub fn at(&self) -> Spot {
        Spot { x: self.x, y: self.y }
    }

    /// Puts it at a place, to which it came by a `stride` along its heading.
    #[inline(always)]
    pub fn move_to(&mut self, Spot { x, y }: Spot, stride: i32) {
        (self.x, self.y, self.gait.stride) = (x, y, (stride >> STRIDE_SHIFT) as u16);
    }

    #[inline(always)]
    pub fn draw(&self, key: Key) -> u64 {
        key.draw(self.id())
    }
}
