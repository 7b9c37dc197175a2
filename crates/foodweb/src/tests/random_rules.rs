//! Random states, genes, grounds, seasons and rules, and what holds whatever they are.

use super::plain::Plain;
use super::properties::any_web;
use super::*;
use engine::schedule::Event;
use engine::typed::word;

/// Makes typed lines about a world, of which many are sound.
struct Writer<'a> {
    world: &'a FoodWeb,
    chance: &'a mut Generator,
}

impl Writer<'_> {
    fn among<T: Clone + Default>(&mut self, all: impl IntoIterator<Item = T>) -> T {
        let all = Vec::from_iter(all);
        all.get(self.chance.index(all.len())).cloned().unwrap_or_default()
    }

    fn species(&mut self, plants: bool) -> String {
        self.among(self.world.settings.group(plants).map(|(_, own)| own.name.clone()))
    }

    fn any_species(&mut self) -> String {
        let plants = self.chance.chance(0.3);
        self.species(plants)
    }

    fn ground(&mut self) -> String {
        self.among(self.world.settings.open_grounds().map(|(_, name)| name.to_owned()))
    }

    fn makeup(&self, species: &str) -> Makeup {
        self.world
            .settings
            .id_of(species)
            .map(|id| self.world.settings[id].makeup.clone())
            .unwrap_or_default()
    }

    fn state(&mut self, species: &str) -> String {
        self.among(self.makeup(species).all_states().cloned())
    }

    fn condition(&mut self, species: &str) -> String {
        let sign = self.among(Sign::WORDS.iter().copied());
        let allele = self.among(self.makeup(species).all_alleles().cloned());
        match self.chance.below(14) {
            0..4 => self.state(species),
            4 | 5 => self.ground(),
            6 => self.among(self.world.settings.seasons.iter().map(|own| own.name.clone())),
            7 => format!("{} {sign} {}", self.any_species(), self.chance.below(60)),
            8 | 9 => format!("age {sign} {}", 1 + self.chance.below(8)),
            10 => format!(
                "{} {sign} {}",
                self.among(["energy", "speed", "sight", "shade", "toxin"]),
                self.among(["0.5", "1", "2.5"])
            ),
            11 => self.among(SEXES).to_owned(),
            _ => self.among([format!("{allele}/_"), format!("{allele}/{allele}"), allele]),
        }
    }

    fn outcome(&mut self, species: &str, is_plant: bool) -> String {
        match self.chance.below(5) {
            0 => DEAD.to_owned(),
            _ if is_plant => self.species(true),
            _ => self.state(species),
        }
    }

    /// A setting of a species, as a rule may set it.
    fn alteration(&mut self, is_plant: bool) -> String {
        let (plant, animal, ground) = (self.species(true), self.species(false), self.ground());
        let fixed = match is_plant {
            true => {
                "set.regrow=0 set.regrow=2 times.regrow=2 set.sprout=30% set.spread=60% times.spread=0 set.wither=30% set.toxin=2"
            }
            false => {
                "set.speed=0 set.speed=2 times.speed=1.5 set.sight=3 times.sight=2 set.shade=0.1 set.camouflage=80% times.upkeep=0.5 set.turn=200 \
                 set.rest=2 set.max_energy=3 set.birth_chance=40% set.birth_energy=6 set.litter=3 set.death_chance=20% set.lifespan=4 set.harvest=20% \
                 set.crowding=40% set.toxin_loss=50% set.attraction=0 set.attraction=5 set.mate_within=2 set.mate_shade=0.1 set.speed_mutation=0.5 \
                 set.speed_cost=0.3 set.limit=9 set.arrivals=2 set.generation=2 set.mutation.fur=40%"
            }
        };
        let named = match is_plant {
            true => vec![format!("set.overgrows={plant}"), format!("set.lives_on={ground}")],
            false => [
                "set.eats.PLANT=3",
                "set.eats.ANIMAL=5",
                "spares=PLANT",
                "spares=ANIMAL",
                "set.sips=PLANT",
                "set.leaves=PLANT",
                "set.lives_on=GROUND",
            ]
            .map(|own| own.replace("PLANT", &plant).replace("ANIMAL", &animal).replace("GROUND", &ground))
            .into(),
        };
        if self.chance.chance(0.35) { self.among(named) } else { self.among(fixed.split(' ')).to_owned() }
    }

    fn rule(&mut self) -> Vec<String> {
        let is_plant = self.chance.chance(0.3);
        let who = self.species(is_plant);
        let mut parts = vec!["rule".to_owned(), format!("r{}", self.chance.below(40)), format!("who={who}")];
        for (key, chance) in [("while", 0.7), ("unless", 0.15)] {
            if self.chance.chance(chance) {
                let conditions =
                    Vec::from_iter((0..1 + self.chance.below(4) / 3).map(|_| self.condition(&who)));
                parts.push(format!("{key}={}", conditions.join(",")));
            }
        }
        if self.chance.chance(0.4) {
            let other = if self.chance.chance(0.3) { who.clone() } else { self.any_species() };
            parts.extend([
                format!("meets={other}"),
                format!("within={}", self.among(["0", "0", "1", "1.5", "3", "20", "anywhere"])),
            ]);
            parts.extend(self.chance.chance(0.5).then(|| format!("meets_while={}", self.condition(&other))));
        }
        if self.chance.chance(0.5) {
            parts.extend((0..1 + self.chance.below(2)).map(|_| self.alteration(is_plant)));
            return parts;
        }
        parts.push(if self.chance.chance(0.1) {
            format!("moves_to={}", self.ground())
        } else {
            format!("becomes={}", self.outcome(&who, is_plant))
        });
        parts.push(format!("chance={}", self.among(["1%", "10%", "30%", "100%"])));
        parts.extend(self.chance.chance(0.3).then(|| format!("after={}", self.chance.below(5))));
        parts.extend(self.chance.chance(0.15).then(|| format!("otherwise={}", self.outcome(&who, is_plant))));
        parts
    }

    fn words(&mut self) -> Vec<String> {
        let (animal, plant, any, ground) =
            (self.species(false), self.species(true), self.any_species(), self.ground());
        let (state, condition) = (self.state(&animal), self.condition(&animal));
        let [x, y, x2, y2] =
            [0, 1, 0, 1].map(|axis| self.chance.below([self.world.width(), self.world.height()][axis]));
        let thing = self.among(self.world.settings.all_named().map(|(name, _)| name.to_owned()));
        let own =
            self.among(self.makeup(&animal).all_states().chain(self.makeup(&animal).all_alleles()).cloned());
        let line = match self.chance.below(54) {
            0..3 => format!("set|{animal}.states.health=well,sick,immune|{animal}.start.sick=30%"),
            3 => format!(
                "tune|{animal}.states.{}",
                self.among(["age group|young,old", "health|well,tired", "mood|calm,cross"])
            ),
            4 | 5 => format!("set|{animal}.genes.fur=B,b|{animal}.start.B=30%|{animal}.mutation.fur=5%"),
            6 => format!("tune|{animal}.genes.ears|L,l,m"),
            7 | 8 => format!(
                "set|{animal}.parents=2|{animal}.birth_chance=30%|{animal}.mate_within={}",
                self.among(["anywhere", "anywhere", "0", "4"])
            ),
            9 => format!(
                "tune|{animal}.{}",
                self.among([
                    "copies|1",
                    "mate_shade|0.2",
                    "generation|3",
                    "toxin_loss|10%",
                    "shade_variety|0.4"
                ])
            ),
            10 => format!("set|{animal}.generation=2|{animal}.generation_size.{ground}=12"),
            11 | 12 => format!("ground|{}", self.among(["water", "sand|shade=0.9"])),
            13..16 => format!("fill|{}|{x}|{y}|{x2}|{y2}", self.among([&*ground, &*ground, &*any, "bare"])),
            16 => format!("tune|{any}.lives_on|{ground}"),
            17 | 18 => "set|seasons.summer=3|seasons.winter=2".to_owned(),
            19 => format!("tune|{plant}.toxin|1.5"),
            20 => format!("tune|{animal}.{}|{plant}", self.among(["sips", "leaves", "leaves"])),
            21 => format!("make|{animal}|{}|{state}|unless|{condition}", self.among(["3", "40%"])),
            22 => format!("make|{plant}|20%|{}", self.species(true)),
            23 => format!("add|{animal}|6|{condition}"),
            24 => format!("cull|{animal}|50%|while|{condition}"),
            25 => self.among([
                format!("thin|{any}|15"),
                format!("cross|{animal}|B/b|B/b|20|by|B/_"),
                "tune|count_by_ground|true".to_owned(),
            ]),
            26 => format!(
                "rename|{}|new {}",
                self.among([thing, format!("{animal}.{own}")]),
                self.chance.below(9)
            ),
            27 if self.chance.chance(0.5) => {
                format!("withdraw|{}", self.among([thing, format!("{animal}.{own}")]))
            }
            28 => format!(
                "tune|curves.{}",
                self.among([format!("{plant}.regrow|0:0 9:6 repeat"), format!("{animal}.speed|0:0.2 30:2")])
            ),
            _ => return self.rule(),
        };
        line.split('|').map(str::to_owned).collect()
    }
}

/// A command about rules, states or genes that the web understands, if one is found in a few tries.
pub(super) fn any_sound_command(world: &FoodWeb, chance: &mut Generator) -> WebCommand {
    let mut writer = Writer { world, chance };
    let line = |writer: &mut Writer| Vec::from_iter(writer.words().iter().map(|own| word(own))).join(" ");
    let found = (0..9).find_map(|_| {
        Event::once(engine::run::Step(0), line(&mut writer)).read::<FoodWeb>(&world.settings).ok()
    });
    found.unwrap_or(WebCommand::Thin { species: String::new(), count: 0 })
}

fn any_ruled_world(seed: u64) -> (FoodWeb, Generator) {
    let mut chance = Generator::new(Seed(seed));
    let mut world = FoodWeb::new(&any_web(&mut chance), Seed(seed)).unwrap();
    world.limit = 700;
    world.told("set c.upkeep=0.2 d.upkeep=0.2 e.upkeep=0.2 f.upkeep=0.2");
    (0..45).for_each(|_| _ = world.apply(&any_sound_command(&world, &mut chance)));
    (world, chance)
}

#[test]
fn under_any_rules_the_fast_step_agrees_with_the_plain_one_and_the_books_balance() {
    let seen = over_seeds(300, |seed| {
        let (world, mut chance) = any_ruled_world(seed);
        let (mut world, mut seen) = (world.in_bands(chance.below(4)), [false; 3]);
        for _ in 0..3 {
            let mut plain = Plain::of(&world);
            for _ in 0..4 {
                let before = world.clone();
                world.step();
                plain.step();
                plain.assert_is(&Plain::of(&world), &format!("seed {seed}, step {}", world.steps));
                assert_books_balance(&before, &world);
                assert!(plain.poison_unaccounted_for() < 1e-4, "seed {seed}");
            }
            seen = std::array::from_fn(|kind| seen[kind] || plain.has_seen()[kind]);
            (0..3).for_each(|_| _ = world.apply(&any_sound_command(&world, &mut chance)));
        }
        seen
    });
    for kind in 0..3 {
        assert!(seen.iter().filter(|seen| seen[kind]).count() >= 30, "{kind} is too rare to be tested");
    }
}

/// Each count follows from the one before, and each group of states and each gene takes in the whole of its species.
fn assert_books_balance(before: &FoodWeb, world: &FoodWeb) {
    let figure = |what| world.figures[world.settings.column_of(&what).unwrap()];
    for (id, species) in world.settings.group(false) {
        let event = |event| world.figures[world.settings.column(id, event).unwrap()];
        let lost: u32 =
            [Figure::Eaten, Figure::Starved, Figure::Died, Figure::Removed].map(event).iter().sum();
        assert_eq!(before.count(id) + event(Figure::Born) + event(Figure::Added), world.count(id) + lost);
        for states in species.makeup.states.values() {
            assert_eq!(
                states.iter().map(|state| figure(Recorded::State(id, state.clone()))).sum::<u32>(),
                world.count(id)
            );
        }
        for alleles in species.makeup.genes.values() {
            let genotypes = species
                .genotypes_of(alleles)
                .into_iter()
                .map(|pair| figure(Recorded::Genotype(id, pair.map(String::clone), None)));
            assert_eq!(genotypes.sum::<u32>(), world.count(id));
        }
    }
}

#[test]
fn neither_the_order_of_the_rules_nor_bands_nor_a_save_changes_a_run() {
    over_seeds(60, |seed| {
        let (mut world, mut chance) = any_ruled_world(seed);
        let (mut shuffled, mut web) = (world.clone(), WebSettings::clone(&world.settings));
        chance.shuffle(&mut web.rules);
        shuffled.change_to(web);
        shuffled.take_stock();
        for _ in 0..4 {
            let saved = FoodWeb {
                limit: world.limit,
                ..FoodWeb::from_state(world.to_state()).unwrap_or_else(|why| panic!("seed {seed}: {why}"))
            };
            let others = [&mut shuffled, &mut saved.clone(), &mut world.in_bands(chance.below(4))]
                .map(|own| own.run(4).digest());
            assert_eq!(others, [world.run(4).digest(); 3], "seed {seed}");
        }
    });
}

#[test]
fn any_web_with_rules_is_written_as_a_scenario_or_by_its_keys_and_reads_back() {
    over_seeds(60, |seed| {
        let mut web = any_ruled_world(seed).0.as_settings();
        for species in &mut web.species {
            if let Life::Animal(animal) = &mut species.life {
                animal.count = 0;
            }
        }
        let any = engine::AnySettings::new::<FoodWeb>(web.clone());
        for text in [engine::scenario::write(&any, None), engine::scenario::write_in_full(&any, None)] {
            let read =
                crate::settings::presets::read(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
            assert!(engine::AnySettings::new::<FoodWeb>(read) == any, "seed {seed}\n{text}");
        }
        let (mut restored, stored) = (
            WebSettings::default(),
            web.values().into_iter().map(|(own, value)| (own.key.into_owned(), value.to_string())),
        );
        let text = |setting: &engine::settings::Setting, text: String| {
            if setting.key == "map" {
                Ok(Value::Lines(web.land.map.clone()))
            } else {
                setting.kind.parse(&setting.key, &text)
            }
        };
        engine::settings::restore(&mut restored, stored.collect(), text).unwrap();
        assert!(engine::AnySettings::new::<FoodWeb>(restored) == any, "seed {seed}");
    });
}

#[test]
fn with_rules_and_genes_any_number_of_threads_gives_the_same_digest() {
    let mut start =
        FoodWeb::new(&preset("wolves", "width=400 height=400 sheep.count=30000 wolves.count=25000"), Seed(5))
            .unwrap();
    start.told(
        "set sheep.states.health=well,sick sheep.start.sick=9% sheep.parents=2 sheep.genes.fur=B,b wolves.parents=2 wolves.mate_within=3 grass.toxin=1
        ground north; fill north 0 0 399 50; tune sheep.leaves grass
        rule a who=sheep meets=sheep meets_while=sick within=2 chance=30% becomes=sick; rule b who=sheep meets=wolves becomes=dead chance=20%
        rule c who=sheep while=B/_ times.speed=2; rule d who=wolves chance=1% moves_to=north",
    );
    let digests = [1, 2, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| start.in_bands(4).run(4).digest())
    });
    assert_eq!(digests, [digests[0]; 3]);
}
