//! What a new rule starts from. Each template works at once in whatever web is open.

use crate::script::{Script, typed_list};
use engine::Refusal;
use engine::number::rounded;
use foodweb::{Look, Species, SpeciesId, WebSettings};
use ui::widgets::icon;
use worlds::foodweb::picture::is_water;

/// What the page does once a template is in.
pub enum Then {
    Rest,
    /// What it adds is over in a few steps, and would be missed.
    SlowDown,
    /// Opens the rule with this name.
    Edit(String),
    /// Takes up the brush of the new ground.
    PaintGround,
}

/// Whom a template is about.
#[derive(Clone, Copy)]
enum Subject {
    Animal,
    /// It brings its own, if there is none.
    Plant,
    Anyone,
    Nobody,
}

/// One button under Add a rule, and what it writes.
pub struct Template {
    pub name: &'static str,
    pub icon: &'static str,
    /// The words before and after its subject's name.
    about: [&'static str; 2],
    subject: Subject,
    write: fn(&mut Script, Option<SpeciesId>) -> Result<Then, Refusal>,
}

/// The place of the first template under each title.
pub const SECTIONS: [(usize, &str); 3] = [(0, "Ready to run"), (6, "From nothing"), (8, "Places")];

impl Template {
    pub const ALL: [Self; 10] = [
        Self {
            name: "A disease",
            icon: icon::VIRUS,
            about: ["Sick ", " infect the well ones"],
            subject: Subject::Animal,
            write: |script, id| with(script, id, disease),
        },
        Self {
            name: "A fire",
            icon: icon::FLAME,
            about: ["Lightning sets the ", " alight"],
            subject: Subject::Plant,
            write: fire,
        },
        Self {
            name: "A life cycle",
            icon: icon::EGG,
            about: ["Young ", " grow up before they breed"],
            subject: Subject::Animal,
            write: |script, id| with(script, id, life_cycle),
        },
        Self {
            name: "A winter",
            icon: icon::SNOWFLAKE,
            about: ["Seasons, with less growth in the cold", ""],
            subject: Subject::Nobody,
            write: |script, _| winter(script),
        },
        Self {
            name: "A parasite",
            icon: icon::BUG,
            about: ["Ticks breed on the ", ", and tire them"],
            subject: Subject::Animal,
            write: |script, id| with(script, id, parasite),
        },
        Self {
            name: "A poison",
            icon: icon::SKULL,
            about: ["It builds up in the ", ", and kills"],
            subject: Subject::Animal,
            write: |script, id| with(script, id, poison),
        },
        Self {
            name: "When…",
            icon: icon::LIGHTNING,
            about: ["Something happens to the ", ""],
            subject: Subject::Anyone,
            write: |script, id| with(script, id, when),
        },
        Self {
            name: "While…",
            icon: icon::HOURGLASS,
            about: ["The ", " are different for a time"],
            subject: Subject::Anyone,
            write: |script, id| with(script, id, r#while),
        },
        Self {
            name: "A lake",
            icon: icon::WAVES,
            about: ["Water to paint, with algae, ready for fish", ""],
            subject: Subject::Nobody,
            write: |script, _| lake(script),
        },
        Self {
            name: "Another ground",
            icon: icon::MAP_PIN,
            about: ["A place to paint, for rules to go by", ""],
            subject: Subject::Nobody,
            write: |script, _| ground(script),
        },
    ];

    /// The `chosen` species if that suits, or else the first that does. The error says what the web lacks.
    pub fn subject(
        &self,
        web: &WebSettings,
        chosen: Option<SpeciesId>,
    ) -> Result<Option<SpeciesId>, &'static str> {
        let first = |suits: fn(&Species) -> bool| {
            web.cast().filter(|(_, own)| suits(own)).map(|(id, _)| id).min_by_key(|&id| Some(id) != chosen)
        };
        match self.subject {
            Subject::Animal => first(|own| !own.is_plant()).map(Some).ok_or("It needs an animal"),
            Subject::Plant => Ok(first(|own| own.is_plant() && own.is_living())),
            Subject::Anyone => first(|_| true).map(Some).ok_or("It needs a plant or an animal"),
            Subject::Nobody => Ok(None),
        }
    }

    pub fn about(&self, web: &WebSettings, id: Option<SpeciesId>) -> String {
        let missing = if matches!(self.subject, Subject::Plant) { "trees" } else { "" };
        self.about.join(id.map_or(missing, |id| &web[id].name))
    }

    pub fn script(&self, web: &WebSettings, id: Option<SpeciesId>) -> Result<(Script, Then), Refusal> {
        let mut script = Script::new(web);
        (self.write)(&mut script, id).map(|then| (script, then))
    }
}

fn with(
    script: &mut Script,
    id: Option<SpeciesId>,
    write: fn(&mut Script, SpeciesId, &str) -> Result<Then, Refusal>,
) -> Result<Then, Refusal> {
    let Some((id, name)) = id.map(|id| (id, script.web[id].name.clone())) else { return Ok(Then::Rest) };
    write(script, id, &name)
}

fn cells(web: &WebSettings) -> f64 {
    f64::from(web.land.width) * f64::from(web.land.height)
}

/// The distance within which each of a species meets about so many others at the start.
fn reach(web: &WebSettings, id: SpeciesId, others: f64) -> String {
    let count = web[id].animal().map_or(1, |own| own.count.max(1));
    rounded((others * cells(web) / f64::from(count) / std::f64::consts::PI).sqrt().ceil().min(10.0), 0)
}

/// Nobody becomes immune until the user draws the arrow.
fn disease(script: &mut Script, id: SpeciesId, who: &str) -> Result<Then, Refusal> {
    let [well, sick, _] = script.states(id, "health", ["well", "sick", "immune"], "10%")?;
    let within = reach(&script.web, id, 0.4);
    let meeting = [("while", &*well), ("meets", who), ("meets_while", &sick), ("within", &within)];
    script.rule("infection", who, &[&meeting[..], &[("chance", "30%"), ("becomes", &sick)]].concat())?;
    script.rule("recovery", who, &[("while", &sick), ("after", "15"), ("becomes", &well)])?;
    script.rule("fever", who, &[("while", &sick), ("times.speed", "0.8")]).map(|_| Then::Rest)
}

fn fire(script: &mut Script, id: Option<SpeciesId>) -> Result<Then, Refusal> {
    let fuel = match id {
        Some(id) => script.web[id].name.clone(),
        None => script.species("trees", "plant", &[("cover", "60%")])?,
    };
    let mut lifeless = |look: Look| {
        let is_it = |id| !script.web[id].is_living() && script.web.appearance(id).look == look;
        let known = script.web.cast().find(|&(id, _)| is_it(id)).map(|(_, own)| own.name.clone());
        known.map_or_else(|| script.species(look.word(), "plant", &[("living", "false")]), Ok)
    };
    let (fire, ash) = (lifeless(Look::Fire)?, lifeless(Look::Ash)?);
    // About one strike in fifty steps, where half of the cells can burn.
    let strike =
        format!("{}%", engine::number::exact(chart::round_up(4.0 / cells(&script.web), &[1.0, 2.0, 5.0])));
    script.rule("lightning", &fuel, &[("chance", &strike), ("becomes", &fire)])?;
    script.rule("catching fire", &fuel, &[("meets", &fire), ("within", "1.5"), ("becomes", &fire)])?;
    script.rule("burning out", &fire, &[("after", "2"), ("becomes", &ash)])?;
    script
        .rule("new growth", &ash, &[("after", "10"), ("chance", "5%"), ("becomes", &fuel)])
        .map(|_| Then::SlowDown)
}

fn life_cycle(script: &mut Script, id: SpeciesId, who: &str) -> Result<Then, Refusal> {
    let [young, adult] = script.states(id, "stage", ["young", "adult"], "75%")?;
    script.rule("growing up", who, &[("while", &young), ("after", "10"), ("becomes", &adult)])?;
    script.rule("too young", who, &[("while", &young), ("set.birth_chance", "0%")])?;
    // The adults make up for the young, so that the web goes on as it did.
    script
        .rule("in their prime", who, &[("while", &adult), ("times.birth_chance", "1.5")])
        .map(|_| Then::Rest)
}

fn winter(script: &mut Script) -> Result<Then, Refusal> {
    let (before, winter) = (script.web.clone(), script.web.free_name("winter"));
    if before.seasons.is_empty() {
        script.set("seasons", &[(&before.free_name("summer"), "60")])?;
    }
    script.set("seasons", &[(&winter, "40")])?;
    for (species, plant) in
        before.cast().filter_map(|(_, own)| Some((own, own.plant().filter(|plant| plant.living)?)))
    {
        let growth = [
            (plant.regrow > 0, "times.regrow", "1.5"),
            (plant.sprout.0 > 0.0, "times.sprout", "0.6"),
            (plant.spread.0 > 0.0, "times.spread", "0.6"),
        ];
        let slowed =
            growth.into_iter().filter(|(is_used, ..)| *is_used).map(|(_, key, factor)| (key, factor));
        let values: Vec<_> =
            [("while", &*winter), ("set.colour", "#cfe3e8")].into_iter().chain(slowed).collect();
        script.rule(&format!("frost on {}", species.name), &species.name, &values)?;
    }
    Ok(Then::Rest)
}

fn parasite(script: &mut Script, id: SpeciesId, host: &str) -> Result<Then, Refusal> {
    let count = script.web[id].animal().map_or(0, |own| own.count.max(10));
    let (within, [count, limit]) =
        (reach(&script.web, id, 0.4), [count / 2, 2 * count].map(|number| number.min(1_000_000).to_string()));
    let homes = typed_list(&script.web[id].lives_on().iter().map(String::as_str).collect::<Vec<_>>());
    let own = [
        ("count", &*count),
        ("limit", &limit),
        ("lives_on", &homes),
        ("eats", ""),
        ("upkeep", "0"),
        ("speed", "0.3"),
        ("birth_chance", "0%"),
        ("death_chance", "3%"),
        ("look", "beetle"),
    ];
    let ticks = script.species("ticks", "grazer", &own)?;
    script.rule("feeding", &ticks, &[("meets", host), ("within", &within), ("set.birth_chance", "10%")])?;
    script
        .rule("bitten", host, &[("meets", &ticks), ("within", &within), ("times.upkeep", "1.15")])
        .map(|_| Then::Rest)
}

fn poison(script: &mut Script, _: SpeciesId, who: &str) -> Result<Then, Refusal> {
    let before = script.web.clone();
    let mut plants = before.cast().filter(|(_, own)| own.is_plant() && own.is_living()).peekable();
    plants.peek().ok_or_else(|| Refusal::new("A poison comes from a plant, and this web has none."))?;
    plants.try_for_each(|(_, plant)| script.set(&plant.name, &[("toxin", "1")]))?;
    script
        .rule("poisoning", who, &[("while", "toxin > 20"), ("chance", "5%"), ("becomes", foodweb::DEAD)])
        .map(|_| Then::Rest)
}

fn when(script: &mut Script, _: SpeciesId, who: &str) -> Result<Then, Refusal> {
    script.rule("my rule", who, &[("chance", "1%"), ("becomes", foodweb::DEAD)]).map(Then::Edit)
}

fn r#while(script: &mut Script, id: SpeciesId, who: &str) -> Result<Then, Refusal> {
    let effect = if script.web[id].is_plant() { ("set.spread", "1%") } else { ("times.speed", "0.5") };
    script.rule("my rule", who, &[("while", "age >= 30"), effect]).map(Then::Edit)
}

/// All that is there already keeps to the land.
fn lake(script: &mut Script) -> Result<Then, Refusal> {
    let before = script.web.clone();
    let (water, land) = (
        script.ground("water")?,
        typed_list(&before.open_grounds().map(|(_, name)| name).collect::<Vec<_>>()),
    );
    for (_, species) in before.cast().filter(|(_, own)| own.lives_on().is_empty()) {
        script.set(&species.name, &[("lives_on", &land)])?;
    }
    script
        .species("algae", "plant", &[("lives_on", &water), ("regrow", "0"), ("sprout", "8%")])
        .map(|_| Then::PaintGround)
}

/// Whatever lives on plain ground lives on it too.
fn ground(script: &mut Script) -> Result<Then, Refusal> {
    let (before, name) = (script.web.clone(), script.ground("hills")?);
    for (_, species) in before.cast().filter(|(_, own)| own.lives_on().iter().any(|own| !is_water(own))) {
        let grounds: Vec<&str> = species.lives_on().iter().chain([&name]).map(String::as_str).collect();
        script.set(&species.name, &[("lives_on", &typed_list(&grounds))])?;
    }
    Ok(Then::PaintGround)
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Seed;
    use engine::World;
    use engine::run::{Memory, Run, Step};
    use engine::settings::Settings;
    use foodweb::FoodWeb;

    #[test]
    fn every_template_fits_every_preset_twice_over() {
        for mut web in
            WebSettings::presets().iter().map(|preset| (preset.build)()).chain([WebSettings::empty()])
        {
            for template in &Template::ALL {
                let before = web.clone();
                for _ in 0..2 {
                    let Ok(id) = template.subject(&web, None) else { continue };
                    match template.script(&web, id) {
                        Ok((script, _)) => web = script.web,
                        Err(refusal) => assert!(
                            web.cast().all(|(_, own)| !own.is_plant()),
                            "{}: {refusal}",
                            template.name
                        ),
                    }
                }
                web = before;
            }
        }
    }

    #[test]
    fn among_the_wolves_each_rule_of_a_template_applies_and_the_sheep_last() {
        for template in &Template::ALL[..8] {
            let mut run = Run::<FoodWeb>::new(WebSettings::default(), Seed(1), Memory::FLAT).unwrap();
            let (script, _) = template
                .script(run.world().settings(), template.subject(run.settings(), None).unwrap())
                .unwrap();
            let mut idle = script.web.rules.clone();
            script.commands().into_iter().for_each(|command| _ = run.apply(command).unwrap());
            for step in 1..=300 {
                run.advance_to(Step(step));
                let (world, fired) = (run.world(), |name: &String| foodweb::Recorded::Fired(name.clone()));
                let has_fired = |name: &String| {
                    world
                        .settings()
                        .column_of(&fired(name))
                        .is_some_and(|column| world.figures().as_ref()[column] > 0)
                };
                let applies = |rule: &foodweb::Rule| {
                    if rule.is_while() {
                        matches!(world.reach_of(rule), Some(Ok(_)))
                    } else {
                        has_fired(&rule.name)
                    }
                };
                idle.retain(|rule| !applies(rule));
            }
            assert_eq!(idle, [], "{}", template.name);
            assert!(
                run.world().count(run.world().settings().find("sheep").unwrap()) > 0,
                "{}",
                template.name
            );
        }
    }
}
