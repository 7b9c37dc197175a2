//! Add a gene: two questions, from which the gene and its rules are written.

use crate::parts;
use crate::script::{Script, typed_list};
use crate::viewer::{Page, Part, TabContext};
use egui::Ui;
use engine::number::exact;
use engine::{Refusal, World};
use foodweb::{SpeciesId, WebSettings};
use ui::theme;
use ui::widgets::{self, icon};

/// What a gene can affect.
struct Effect {
    title: &'static str,
    gene: &'static str,
    /// The two forms. Their first letters name the alleles.
    forms: [&'static str; 2],
    /// A rule's key, with its value in each form and in a mixture of them. Nothing, for a gene that does nothing.
    rule: Option<(&'static str, [&'static str; 3])>,
}

const EFFECTS: [Effect; 5] = [
    Effect {
        title: "shade",
        gene: "coat",
        forms: ["dark", "pale"],
        rule: Some(("set.shade", ["0.1", "0.9", "0.35"])),
    },
    Effect {
        title: "speed",
        gene: "legs",
        forms: ["fast", "slow"],
        rule: Some(("times.speed", ["1.5", "0.7", "1.1"])),
    },
    Effect {
        title: "sight",
        gene: "eyes",
        forms: ["keen", "blind"],
        rule: Some(("set.sight", ["2", "0", "1"])),
    },
    Effect {
        title: "upkeep",
        gene: "thrift",
        forms: ["thrifty", "wasteful"],
        rule: Some(("times.upkeep", ["0.9", "1.1", "1"])),
    },
    Effect { title: "nothing", gene: "marker", forms: ["A", "B"], rule: None },
];
const CAMOUFLAGE: &str = "70%";
/// The share at the start of the first form's allele.
const RARE: &str = "25%";

/// The answers so far.
#[derive(Clone, Copy)]
pub struct NewGene {
    /// By its place in [`EFFECTS`].
    effect: usize,
    /// The place of the dominant form, if either is.
    dominant: Option<usize>,
}

impl NewGene {
    /// The button that opens the form, or closes it.
    pub fn button(ui: &mut Ui, form: &mut Option<Self>) {
        if widgets::toggle(
            ui,
            form.is_some(),
            icon::DNA,
            "Add a gene",
            "Give them two alleles, and two parents",
        )
        .clicked()
        {
            *form = form.xor(Some(Self { effect: 0, dominant: Some(0) }));
        }
    }

    pub fn form(ui: &mut Ui, form: &mut Option<Self>, id: SpeciesId, context: &mut TabContext) {
        let (Some(own), web) = (form.as_mut(), context.session.run().snapshot()) else { return };
        let Some(species) = web.settings().species(id) else { return };
        let frame = egui::Frame::new().fill(theme::colours().stripe).stroke((1.0, theme::colours().accent));
        let is_wanted = frame.corner_radius(8).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let effects = EFFECTS
                .iter()
                .enumerate()
                .map(|(place, effect)| (effect.title.to_owned(), place == own.effect, place));
            own.effect = parts::options(
                ui,
                "It affects",
                "What the gene does. Its rules can be changed later.",
                effects,
            )
            .unwrap_or(own.effect);
            let effect = &EFFECTS[own.effect];
            if effect.rule.is_some() && !species.has_one_copy() {
                let forms = [(effect.forms[0], Some(0)), (effect.forms[1], Some(1)), ("neither", None)];
                let forms = forms.map(|(word, place)| (word.to_owned(), place == own.dominant, place));
                own.dominant =
                    parts::options(ui, "Dominant:", "Which form shows in one that has both alleles", forms)
                        .unwrap_or(own.dominant);
            }
            let changes = own.changes(web.settings(), id);
            if !changes.is_empty() {
                widgets::note(ui, changes.iter().map(|(_, words)| *words).collect::<Vec<_>>().join(" "));
            }
            widgets::primary_button(ui, icon::CHECK, "Add the gene", "Every one of them gets it, now")
                .clicked()
        });
        if is_wanted.inner && context.carry_out(ui, own.script(web.settings(), id)) {
            *form = None;
            context.viewer.chosen =
                context.session.world().settings().find(&species.name).ok().map(Part::Species);
            context.viewer.drawer.turn_to(Page::Genes);
        }
    }

    fn brings_camouflage(self, web: &WebSettings, id: SpeciesId) -> bool {
        self.effect == 0 && web[id].animal().is_some_and(|own| own.camouflage.0 == 0.0)
    }

    /// The other settings that the gene needs if it is to show anything, each with a sentence that says so.
    fn changes(self, web: &WebSettings, id: SpeciesId) -> Vec<(Vec<(&'static str, String)>, &'static str)> {
        let Some(animal) = web[id].animal() else { return Vec::new() };
        let doubled = exact((2.0 * animal.birth_chance.0).min(100.0)) + "%";
        let sexes =
            (animal.parents == 1 && animal.copies == 2 && web[id].makeup.genes.is_empty()).then(|| {
                (
                    vec![("parents", "2".to_owned()), ("birth_chance", doubled)],
                    "They will have two parents, and twice the birth chance, since only females give birth.",
                )
            });
        let hiding = self.brings_camouflage(web, id).then(|| {
            (
                vec![("camouflage", CAMOUFLAGE.to_owned())],
                "Those that match the ground will be harder to catch, and to make up for it a catch will be worth twice as much.",
            )
        });
        sexes.into_iter().chain(hiding).collect()
    }

    fn script(self, web: &WebSettings, id: SpeciesId) -> Result<Script, Refusal> {
        let (mut script, species, effect) = (Script::new(web), &web[id], &EFFECTS[self.effect]);
        let (gene, dominant) =
            (script.own_name(id, effect.gene), self.dominant.filter(|_| !species.has_one_copy()));
        let is_free = |letter: &String| script.own_name(id, letter) == *letter;
        let initial = |form: usize| effect.forms[form][..1].to_uppercase();
        let mut letters = [initial(dominant.unwrap_or(0)), initial(1)]
            .into_iter()
            .chain(('A'..='Z').map(String::from))
            .filter(is_free);
        let first = letters.next().unwrap_or_default();
        let alleles = match dominant {
            Some(0) => [first.clone(), first.to_lowercase()],
            Some(_) => [first.to_lowercase(), first],
            None => [first.clone(), letters.find(|other| *other != first).unwrap_or_default()],
        };
        let [a, b] = alleles.each_ref().map(String::as_str);
        let (list, start, changes) = (format!("genes.{gene}"), format!("start.{a}"), self.changes(web, id));
        let own =
            [(&*list, &*typed_list(&[a, b])), (&*start, if effect.rule.is_some() { RARE } else { "50%" })]
                .map(|(key, text)| (key, text.to_owned()));
        let all: Vec<_> = own.into_iter().chain(changes.into_iter().flat_map(|(values, _)| values)).collect();
        script.set(&species.name, &all.iter().map(|(key, text)| (*key, &**text)).collect::<Vec<_>>())?;
        for (_, hunter) in web.cast().filter(|_| self.brings_camouflage(web, id)) {
            if let Some(meal) = hunter.links.get(&id) {
                script.set(&hunter.name, &[(&format!("eats.{}", species.name), &exact(2.0 * meal))])?;
            }
        }
        let Some((key, values)) = effect.rule else { return Ok(script) };
        let shown_by = |form: usize| match &alleles[form] {
            allele if species.has_one_copy() => allele.clone(),
            allele if dominant == Some(form) => format!("{allele}/{}", foodweb::ANY),
            allele => format!("{allele}/{allele}"),
        };
        let mixed = (dominant.is_none() && !species.has_one_copy()).then(|| ("mixed", format!("{a}/{b}")));
        for ((form, genotype), value) in
            [0, 1].map(|form| (effect.forms[form], shown_by(form))).into_iter().chain(mixed).zip(values)
        {
            script.rule(&format!("{form} {gene}"), &species.name, &[("while", &genotype), (key, value)])?;
        }
        Ok(script)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Seed;
    use foodweb::{FoodWeb, Genome};

    #[test]
    fn one_that_has_both_alleles_looks_like_the_dominant_form_or_like_neither() {
        let (web, sheep) = (WebSettings::default(), WebSettings::default().find("sheep").unwrap());
        for (dominant, expected) in [(Some(0), 0.1), (Some(1), 0.9), (None, 0.35)] {
            let world =
                FoodWeb::new(&NewGene { effect: 0, dominant }.script(&web, sheep).unwrap().web, Seed(1))
                    .unwrap();
            let shades = [[0, 0], [0, 1], [1, 1]]
                .map(|alleles| world.phenotype(sheep, Genome::default().with(0, alleles), 0.5).1);
            assert_eq!(shades, [0.1, expected, 0.9]);
        }
    }

    #[test]
    fn genes_can_be_added_until_the_limit_and_no_two_share_a_name() {
        let (mut web, sheep) = (WebSettings::default(), WebSettings::default().find("sheep").unwrap());
        for place in 0..foodweb::MOST_GENES {
            web = NewGene { effect: place % EFFECTS.len(), dominant: [Some(0), None, Some(1)][place % 3] }
                .script(&web, sheep)
                .unwrap()
                .web;
        }
        assert_eq!(web[sheep].makeup.all_alleles().count(), 2 * foodweb::MOST_GENES);
        assert!(
            NewGene { effect: 0, dominant: None }
                .script(&web, sheep)
                .is_err_and(|refusal| refusal.sentence.contains("8 genes"))
        );
    }
}
