//! How species are drawn. Nothing here changes a run.

use crate::{Life, Recorded, SpeciesId, WebSettings};
use engine::Rgb;

engine::choice! {
    /// The picture of a species.
    #[derive(Default)]
    pub enum Look {
        #[default]
        Grass = "grass",
        Weed = "weed",
        Flower = "flower",
        Tree = "tree",
        Algae = "algae",
        Fire = "fire",
        Ash = "ash",
        Bones = "bones",
        Sheep = "sheep",
        Rabbit = "rabbit",
        Deer = "deer",
        Mouse = "mouse",
        Beetle = "beetle",
        Moth = "moth",
        Caterpillar = "caterpillar",
        Egg = "egg",
        Bee = "bee",
        Germ = "germ",
        Person = "person",
        Fish = "fish",
        Wolf = "wolf",
        Fox = "fox",
        Cat = "cat",
        Snake = "snake",
        Frog = "frog",
        Bird = "bird",
        Hawk = "hawk",
        Owl = "owl",
        Bear = "bear",
        Shark = "shark",
    }
}

/// For species whose names suggest nothing, by trophic level.
const BY_LEVEL: [&[Look]; 4] = {
    use Look::*;
    [
        &[Grass, Weed, Flower, Tree, Algae],
        &[Sheep, Rabbit, Deer, Mouse, Beetle, Moth, Fish],
        &[Wolf, Fox, Cat, Snake, Frog, Bird],
        &[Hawk, Owl, Shark],
    ]
};

/// For a species whose look's own colour is taken. With those, there are enough for any cast.
const SPARE_COLOURS: [u32; 16] = [
    0x56b4e9, 0xe69f00, 0xcc79a7, 0xf0e442, 0x2fbf9a, 0xb39dff, 0xff8a80, 0x9ccc65, 0x80deea, 0xd7a86e,
    0xf48fb1, 0x7986cb, 0xc6d8a0, 0xffcc80, 0xa1887f, 0x90a4ae,
];

impl Look {
    pub fn is_plant(self) -> bool {
        self < Self::Sheep
    }

    /// False for the pictures of such things as fire.
    pub fn is_living(self) -> bool {
        !matches!(self, Self::Fire | Self::Ash | Self::Bones)
    }

    /// Its own colour, on a dark ground.
    pub fn colour(self) -> Rgb {
        rgb(self.traits().0)
    }

    /// Its colour on a dark ground, and the other words that suggest it.
    fn traits(self) -> (u32, &'static [&'static str]) {
        match self {
            Self::Grass => (0x5fae4a, &["hay", "wheat", "corn"]),
            Self::Weed => (0xb08ad8, &["thistle", "nettle", "moss", "clover"]),
            Self::Flower => (0xf2c744, &["daisy", "daisies", "rose", "poppy", "poppies"]),
            Self::Tree => {
                (0x2f8f6b, &["oak", "pine", "willow", "aspen", "forest", "bush", "shrub", "leaves"])
            }
            Self::Algae => (0x3fb5a3, &["alga", "plankton", "kelp", "seaweed", "lichen"]),
            Self::Fire => (0xff7a1a, &["flame", "blaze", "ember", "wildfire"]),
            Self::Ash => (0x8c8c94, &["cinder", "char", "burnt", "stump", "soil"]),
            Self::Bones => (0xe8e0cc, &["bone", "carcass", "carrion", "remains", "skeleton"]),
            Self::Caterpillar => (0x9be05a, &["larva", "larvae", "grub", "maggot"]),
            Self::Egg => (0xfff4d6, &["pupa", "pupae", "cocoon", "chrysalis"]),
            Self::Bee => (0xffd23f, &["wasp", "bumblebee", "pollinator"]),
            Self::Germ => (0x6fe0c8, &["bacteria", "bacterium", "microbe", "virus", "cell", "yeast"]),
            Self::Person => (0x8ecdf5, &["people", "human", "child", "children", "folk", "villager"]),
            Self::Bear => (0xb5825a, &["badger", "hedgehog"]),
            Self::Sheep => (0xf2efe6, &["lamb", "goat", "cow", "cattle"]),
            Self::Rabbit => (0xe0c9a6, &["hare", "bunny", "bunnies"]),
            Self::Deer => (0xc98f56, &["elk", "moose", "antelope", "gazelle", "caribou", "zebra"]),
            Self::Mouse => (0xb9c0cc, &["mice", "rat", "vole", "lemming", "squirrel"]),
            Self::Beetle => (0x7aa2ff, &["bug", "insect", "ant", "aphid", "grasshopper", "ladybird"]),
            Self::Moth => (0xd9d2c0, &["butterfly", "butterflies", "monarch", "fly", "flies"]),
            Self::Fish => (0x7fd4f0, &["sardine", "herring", "cod", "salmon", "trout", "krill"]),
            Self::Wolf => (0x9fb4e0, &["wolves", "dog", "coyote"]),
            Self::Fox => (0xf0781e, &["weasel", "stoat", "jackal"]),
            Self::Cat => (0xffb347, &["lynx", "lion", "tiger", "puma", "cheetah"]),
            Self::Snake => (0xc4e05a, &["python", "viper", "adder", "worm"]),
            Self::Frog => (0x8fe3a0, &["toad", "lizard", "newt"]),
            Self::Bird => (0x5aa9e6, &["sparrow", "robin", "finch", "crow", "gull"]),
            Self::Hawk => (0xe86fa8, &["eagle", "falcon", "kestrel", "buzzard"]),
            Self::Owl => (0xcdb4f0, &[]),
            Self::Shark => (0xff8c69, &["orca", "whale", "pike", "tuna"]),
        }
    }

    /// The look that a word of the name suggests, in the singular or the plural. The last word counts most.
    pub fn suggested_for(name: &str, is_plant: bool) -> Option<Self> {
        let name = name.to_lowercase();
        name.rsplit(|letter: char| !letter.is_alphabetic()).find_map(|word| {
            let means = |stem: &&str| matches!(word.strip_prefix(stem), Some("" | "s" | "es"));
            let mut looks = Self::ALL.iter().copied().filter(|look| look.is_plant() == is_plant);
            looks.find(|look| means(&look.word()) || look.traits().1.iter().any(means))
        })
    }
}

fn rgb(hex: u32) -> Rgb {
    Rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

/// A species' picture and colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub look: Look,
    pub colour: Rgb,
}

impl Appearance {
    /// With another look, or another colour.
    #[inline]
    pub(crate) fn but(self, look: Option<Look>, colour: Option<Rgb>) -> Self {
        Self { look: look.unwrap_or(self.look), colour: colour.unwrap_or(self.colour) }
    }
}

/// For the states that an animal is not born in, in turn.
const STATE_COLOURS: [u32; 8] =
    [0xff5c5c, 0x4fc3ff, 0xffd740, 0xd18cff, 0x4de3a5, 0xff9f43, 0xff8ad1, 0xb8c4cc];
/// How many shapes there are for marks.
pub const MARK_SHAPES: usize = 6;

/// How a state shows, in the world and on the graph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StateMark {
    pub species: SpeciesId,
    pub state: String,
    pub colour: Rgb,
    /// That of its line's symbol.
    pub shape: usize,
    /// The first state of a group has a line, but its animals wear no mark.
    pub is_worn: bool,
}

impl WebSettings {
    /// One for each state that the run has had.
    pub fn state_marks(&self) -> Vec<StateMark> {
        let states = self.ledger().filter_map(|(_, what)| {
            if let Recorded::State(id, state) = what { Some((*id, state)) } else { None }
        });
        let (mut worn, mut looks) = (STATE_COLOURS.into_iter().map(rgb).cycle(), None);
        let mark = |(place, (species, state)): (usize, (SpeciesId, &String))| {
            let is_worn = self[species].makeup.state(state).is_none_or(|(_, place)| place > 0);
            let own = looks.get_or_insert_with(|| self.appearances())[species.index()]
                .colour
                .mixed(rgb(0x5fd08a), 0.55);
            let colour = if is_worn { worn.next().unwrap_or(own) } else { own };
            StateMark { species, state: state.clone(), colour, shape: place % MARK_SHAPES, is_worn }
        };
        states.enumerate().map(mark).collect()
    }

    /// The spot of paint that field work leaves, for each species that may have one.
    pub fn field_marks(&self) -> impl Iterator<Item = StateMark> {
        let marked =
            self.cast().filter(|(_, own)| own.may_be_marked && own.makeup.state(crate::MARKS[1]).is_none());
        marked.map(|(species, _)| StateMark {
            species,
            state: crate::MARKS[1].to_owned(),
            colour: rgb(0xff3df5),
            shape: 0,
            is_worn: true,
        })
    }

    /// By ID: what was chosen, or else what follows from the name and the level, with no colour twice.
    pub fn appearances(&self) -> Vec<Appearance> {
        let mut all: Vec<Appearance> = Vec::new();
        for (species, level) in self.species.iter().zip(self.levels()) {
            let (look, colour) = match &species.life {
                Life::Plant(plant) => (plant.look, plant.colour),
                Life::Animal(animal) => (animal.look, animal.colour),
            };
            let look = look
                .or_else(|| Look::suggested_for(&species.name, species.is_plant()))
                .unwrap_or_else(|| {
                    let usual = BY_LEVEL[(level as usize).min(BY_LEVEL.len()) - 1];
                    usual
                        .iter()
                        .copied()
                        .find(|&look| all.iter().all(|other| other.look != look))
                        .unwrap_or(usual[0])
                });
            let own = look.traits().0;
            let mut free = [own].into_iter().chain(SPARE_COLOURS).map(rgb);
            let colour =
                colour.or_else(|| free.find(|&colour| all.iter().all(|other| other.colour != colour)));
            all.push(Appearance { look, colour: colour.unwrap_or(rgb(own)) });
        }
        all
    }

    /// One of [`WebSettings::appearances`].
    pub fn appearance(&self, id: SpeciesId) -> Appearance {
        self.appearances()[id.index()]
    }
}
