//! The pictures that there are, and the names that suggest each.

use super::rgb;
use engine::Rgb;

engine::choice! {
    /// The picture of a species: plants, what is not alive, grazers and then hunters.
    #[derive(Default)]
    pub enum Look {
        #[default]
        Grass = "grass",
        Weed = "weed",
        Flower = "flower",
        Daisy = "daisy",
        Poppy = "poppy",
        Clover = "clover",
        Wheat = "wheat",
        Leaf = "leaf",
        Lichen = "lichen",
        Cactus = "cactus",
        Mushroom = "mushroom",
        Bush = "bush",
        Tree = "tree",
        Pine = "pine",
        Algae = "algae",
        Kelp = "kelp",
        Wrack = "wrack",
        Plankton = "plankton",
        /// For a plant whose name suggests nothing.
        Plant = "plant",
        Fire = "fire",
        Ash = "ash",
        Soil = "soil",
        Bones = "bones",
        Sheep = "sheep",
        Cow = "cow",
        Horse = "horse",
        Deer = "deer",
        Rabbit = "rabbit",
        Hare = "hare",
        Squirrel = "squirrel",
        Dormouse = "dormouse",
        Mouse = "mouse",
        Vole = "vole",
        Rat = "rat",
        Duck = "duck",
        Turtle = "turtle",
        Beetle = "beetle",
        Ant = "ant",
        Aphid = "aphid",
        Grasshopper = "grasshopper",
        Fly = "fly",
        Bee = "bee",
        Butterfly = "butterfly",
        Moth = "moth",
        Caterpillar = "caterpillar",
        Egg = "egg",
        Snail = "snail",
        Worm = "worm",
        Germ = "germ",
        Copepod = "copepod",
        Shrimp = "shrimp",
        Limpet = "limpet",
        Mussel = "mussel",
        Urchin = "urchin",
        Tadpole = "tadpole",
        Fish = "fish",
        Person = "person",
        /// For an animal whose name suggests nothing.
        Animal = "animal",
        Wolf = "wolf",
        Fox = "fox",
        Cat = "cat",
        Lynx = "lynx",
        Lion = "lion",
        Bear = "bear",
        Hedgehog = "hedgehog",
        Otter = "otter",
        Bat = "bat",
        Snake = "snake",
        Lizard = "lizard",
        Frog = "frog",
        Spider = "spider",
        Ladybird = "ladybird",
        Bird = "bird",
        Heron = "heron",
        Penguin = "penguin",
        Hawk = "hawk",
        Eagle = "eagle",
        Owl = "owl",
        Crab = "crab",
        Starfish = "starfish",
        Jellyfish = "jellyfish",
        Squid = "squid",
        Seal = "seal",
        Whale = "whale",
        Shark = "shark",
    }
}

/// A shorter word at the end of another is too often there by chance, as in "elephant".
const SHORTEST_ENDING: usize = 4;

impl Look {
    pub fn is_plant(self) -> bool {
        self < Self::Sheep
    }

    /// False for the pictures of such things as fire.
    pub fn is_living(self) -> bool {
        !matches!(self, Self::Fire | Self::Ash | Self::Soil | Self::Bones)
    }

    /// Whether what it shows lives only in water.
    pub fn is_aquatic(self) -> bool {
        (Self::Algae..=Self::Plankton).contains(&self)
            || (Self::Copepod..=Self::Fish).contains(&self)
            || self >= Self::Crab
    }

    /// Its own colour, on a dark ground.
    pub fn colour(self) -> Rgb {
        rgb(self.traits().0)
    }

    /// Its colour on a dark ground, and the other words that suggest it.
    fn traits(self) -> (u32, &'static str) {
        match self {
            Self::Grass => (0x5fae4a, "hay pasture meadow reed sedge seagrass"),
            Self::Weed => (0xb08ad8, "thistle dandelion"),
            Self::Flower => (0xf2c744, "buttercup rose orchid blossom nectar lily"),
            Self::Daisy => (0xf4f1e8, ""),
            Self::Poppy => (0xf0524a, "tulip"),
            Self::Clover => (0x7fd6a0, "legume bean alfalfa"),
            Self::Wheat => (0xdfc070, "corn maize barley rice crop grain oat seed"),
            Self::Leaf => (0x9ad13f, "leaves nettle cabbage lettuce fern milkweed"),
            Self::Lichen => (0xb9c7a0, "moss"),
            Self::Cactus => (0x58b88a, "cacti"),
            Self::Mushroom => (0xd9825f, "fungus fungi toadstool mould mold"),
            Self::Bush => (0xa3b53c, "shrub scrub hedge heather bramble berry gorse"),
            Self::Tree => (0x2f8f6b, "oak willow aspen birch beech maple acacia forest wood woodland"),
            Self::Pine => (0x3a8f94, "conifer fir spruce"),
            Self::Algae => (0x3fb5a3, "alga seaweed pondweed"),
            Self::Kelp => (0xa8a03a, ""),
            Self::Wrack => (0xc08a4a, ""),
            Self::Plankton => (0x7fdc8a, "diatom"),
            Self::Plant => (0x6fc276, ""),
            Self::Fire => (0xff7a1a, "flame blaze ember"),
            Self::Ash => (0x8c8c94, "cinder char burnt stump"),
            Self::Soil => (0xa9744a, "humus compost dung manure mud nutrient detritus litter"),
            Self::Bones => (0xe8e0cc, "bone carcass carrion remains skeleton"),
            Self::Sheep => (0xf2efe6, "lamb goat"),
            Self::Cow => (0xe6d2c0, "cattle bison buffalo ox oxen wildebeest"),
            Self::Horse => (0xc08552, "pony zebra donkey"),
            Self::Deer => (0xc98f56, "elk moose antelope gazelle caribou impala"),
            Self::Rabbit => (0xe0c9a6, "bunny"),
            Self::Hare => (0xd9b27c, ""),
            Self::Squirrel => (0xe0834a, "chipmunk"),
            Self::Dormouse => (0xf0b860, "dormice hamster"),
            Self::Mouse => (0xb9c0cc, "mice shrew rodent"),
            Self::Vole => (0xb08d6e, "lemming mole gopher"),
            Self::Rat => (0x9a93a8, ""),
            Self::Duck => (0xd8c8a0, "goose geese swan"),
            Self::Turtle => (0x7fbf7a, "tortoise terrapin"),
            Self::Beetle => (0x7aa2ff, "bug insect weevil woodlouse woodlice"),
            Self::Ant => (0xd9704a, "termite"),
            Self::Aphid => (0xb8e986, "greenfly blackfly louse lice flea"),
            Self::Grasshopper => (0x8fd14f, "locust cricket"),
            Self::Fly => (0x9fb0c0, "mosquito midge gnat"),
            Self::Bee => (0xffd23f, "wasp pollinator honeybee bumblebee"),
            Self::Butterfly => (0xff9a3c, "monarch"),
            Self::Moth => (0xd9d2c0, ""),
            Self::Caterpillar => (0x9be05a, "larva larvae grub maggot"),
            Self::Egg => (0xfff4d6, "pupa pupae cocoon chrysalis"),
            Self::Snail => (0xdba463, "slug periwinkle winkle whelk"),
            Self::Worm => (0xf09a9a, "nematode leech parasite decomposer"),
            Self::Germ => {
                (0x6fe0c8, "bacteria bacterium microbe virus cell yeast paramecium paramecia amoeba")
            }
            Self::Copepod => (0xa8e0e8, "plankton zooplankton daphnia waterflea"),
            Self::Shrimp => (0xff9d8a, "krill prawn crayfish"),
            Self::Limpet => (0xd8cfa8, "barnacle"),
            Self::Mussel => (0x7f93d8, "clam oyster scallop shellfish"),
            Self::Urchin => (0xb98ae0, ""),
            Self::Tadpole => (0x9aa87a, ""),
            Self::Fish => {
                (0x7fd4f0, "sardine herring anchovy cod salmon trout minnow perch mackerel guppy seahorse")
            }
            Self::Person => (0x8ecdf5, "people human child children folk villager"),
            Self::Animal => (0xd8b8e0, ""),
            Self::Wolf => (0x9fb4e0, "wolves dog coyote dingo hyena"),
            Self::Fox => (0xf0781e, "jackal"),
            Self::Cat => (0xffb347, "tiger puma cougar cheetah leopard jaguar"),
            Self::Lynx => (0xe0a070, "bobcat"),
            Self::Lion => (0xe8b850, ""),
            Self::Bear => (0xb5825a, "badger"),
            Self::Hedgehog => (0xc0a080, "porcupine"),
            Self::Otter => (0xb08058, "weasel stoat mink marten ferret beaver mongoose"),
            Self::Bat => (0xa894c0, ""),
            Self::Snake => (0xc4e05a, "python viper adder eel"),
            Self::Lizard => (0x5fd0b0, "gecko newt salamander iguana crocodile alligator"),
            Self::Frog => (0x8fe3a0, "toad"),
            Self::Spider => (0xa8a0b8, "mite tick"),
            Self::Ladybird => (0xf0524a, "ladybug"),
            Self::Bird => (0x5aa9e6, "sparrow robin finch crow gull thrush tit wren pigeon starling warbler"),
            Self::Heron => (0xb8c8dc, "stork egret crane"),
            Self::Penguin => (0x8898c0, "puffin"),
            Self::Hawk => (0xe86fa8, "falcon kestrel buzzard kite"),
            Self::Eagle => (0xc08a50, "osprey vulture"),
            Self::Owl => (0xcdb4f0, ""),
            Self::Crab => (0xf07850, "lobster"),
            Self::Starfish => (0xffa04a, "seastar"),
            Self::Jellyfish => (0xe8a8f0, "jelly"),
            Self::Squid => (0xf090b0, "octopus cuttlefish"),
            Self::Seal => (0xa8b8c8, "sealion walrus"),
            Self::Whale => (0x6f9fe0, "orca dolphin porpoise"),
            Self::Shark => (0xff8c69, "pike tuna"),
        }
    }

    /// The look that a name suggests, in the singular or the plural. Its last word counts most, and a whole word
    /// more than an ending, as in "blackbirds".
    pub fn suggested_for(name: &str, is_plant: bool) -> Option<Self> {
        let name = name.to_lowercase();
        let words: Vec<&str> = words_of(&name).collect();
        let find = |word: &str, is_meant: fn(&str, &str) -> bool| {
            let singulars = singulars(word);
            let mut looks = Self::ALL.iter().copied().filter(|look| look.is_plant() == is_plant);
            looks.find(|look| look.stems().any(|stem| singulars.iter().any(|own| is_meant(own, stem))))
        };
        let whole = |word: &str| find(word, |word, stem| word == stem);
        let ending =
            |word: &str| find(word, |word, stem| stem.len() >= SHORTEST_ENDING && word.ends_with(stem));
        // A sea lion is no lion.
        let pair = words.last_chunk::<2>().and_then(|pair| whole(&pair.concat()));
        pair.or_else(|| words.iter().rev().find_map(|word| whole(word).or_else(|| ending(word))))
    }

    /// The words that suggest it. The neutral looks have none, so that "kelp plants" are kelp.
    fn stems(self) -> impl Iterator<Item = &'static str> {
        let own = (!matches!(self, Self::Plant | Self::Animal)).then(|| self.word());
        own.into_iter().chain(self.traits().1.split_ascii_whitespace())
    }
}

pub(super) fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

/// A word, and whatever it could be the plural of.
fn singulars(word: &str) -> Vec<String> {
    let endings = [("", ""), ("s", ""), ("es", ""), ("ies", "y")].into_iter();
    endings.filter_map(|(plural, one)| Some([word.strip_suffix(plural)?, one].concat())).collect()
}
