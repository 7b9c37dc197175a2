//! What the console and `--json` say of a food web.

use crate::scene::console::{Answer, Listener, table};
use engine::World;
use engine::number::rounded;
use engine::series::{Column, figure};
use foodweb::{CrossResult, FoodWeb, Recorded};
use serde_json::{Map, Value, json};

/// The traits that vary. Those of a species that has died out have no mean.
pub(super) fn traits(web: &FoodWeb) -> Value {
    let mut traits = json!({});
    for (id, which, spread) in web.varying_traits() {
        let (mean, sd) = spread.map(|spread| (spread.mean, spread.sd)).unzip();
        traits[&web.settings()[id].name][which.word()] = json!({"mean": mean, "sd": sd});
    }
    traits
}

/// `states` and `genes`, as far as the web has any.
pub(super) fn makeup(web: &FoodWeb) -> Map<String, Value> {
    let (settings, row, mut all) = (web.settings(), web.figures(), Map::new());
    let recorded = |what| settings.column_of(&what).map_or(0, |column| figure(row.as_ref(), column));
    for (id, species) in settings.cast() {
        for state in species.makeup.all_states() {
            all.entry("states").or_insert(json!({}))[&species.name][state] =
                recorded(Recorded::State(id, state.clone())).into();
        }
        for (name, alleles) in &species.makeup.genes {
            let gene = &mut all.entry("genes").or_insert(json!({}))[&species.name][name];
            for allele in alleles {
                gene["alleles"][allele] =
                    Column::mean_of(recorded(Recorded::Allele(id, allele.clone(), None))).into();
            }
            for pair in species.genotypes_of(alleles) {
                gene["genotypes"][species.genotype_name(pair)] =
                    recorded(Recorded::Genotype(id, pair.map(String::clone), None)).into();
            }
        }
    }
    all
}

pub(super) fn cross(result: &CrossResult, listener: &Listener) -> Answer {
    let (classes, degrees) = (&result.classes, result.degrees_of_freedom());
    let text = || {
        let rows =
            classes.iter().map(|own| [own.name.clone(), own.count.to_string(), rounded(own.expected, 2)]);
        let [chi_squared, p] = [result.chi_squared(), result.p()].map(|number| rounded(number, 3));
        table(["Young", "Count", "Expected"], rows)
            + &format!("χ² = {chi_squared}, degrees of freedom = {degrees}, p = {p}.\n")
    };
    listener.answer(text, || {
        json!({
            "counts": Map::from_iter(classes.iter().map(|own| (own.name.clone(), own.count.into()))),
            "expected": Map::from_iter(classes.iter().map(|own| (own.name.clone(), own.expected.into()))),
            "chi_squared": result.chi_squared(),
            "degrees_of_freedom": degrees,
            "p": result.p(),
        })
    })
}
