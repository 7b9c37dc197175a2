//! What the console says of samples.

use super::table::{rows, samples, samples_of};
use super::{Diversity, Guess, Haul, Sample, Survey};
use crate::scene::console::{Answer, Listener, in_columns, table};
use engine::World;
use engine::number::rounded;
use foodweb::{Entry, Finding, FoodWeb, Placing};
use serde_json::{Map, Value, json};

/// The answer to a command that took samples.
pub fn entry(web: &FoodWeb, entry: &Entry, listener: &Listener) -> Answer {
    listener.answer(
        || text(web, samples_of(entry)),
        || {
            let mut all = samples_of(entry).map(|own| fields(web, own));
            match entry.finding {
                Finding::Plots { placing: Placing::Random | Placing::Line, .. } => {
                    json!({"samples": all.collect::<Value>()})
                }
                _ => all.next().unwrap_or_default(),
            }
        },
    )
}

/// The answer to `notebook`.
pub fn notebook(web: &FoodWeb, listener: &Listener) -> Answer {
    let surveys = Survey::latest(web);
    let of_quadrats = surveys.iter().filter(|own| own.placing != Placing::Line);
    let of_quadrats =
        of_quadrats.flat_map(|own| own.guesses().map(|guess| (own.placing.word(), own.step, guess)));
    let of_catches =
        Haul::latest(web).into_iter().filter_map(|own| Some(("catch", own.entry.step, own.guess()?)));
    let guesses: Vec<(&str, u64, Guess)> = of_quadrats.chain(of_catches).collect();
    let name = |guess: &Guess| web.settings()[guess.species].name.clone();
    let ends = |guess: &Guess| {
        [0, 1].map(|end| guess.estimate.interval.map(|own| own[end]).filter(|own| own.is_finite()))
    };
    let groups = [("plants", true), ("animals", false)];
    let diversity = surveys.first().map(|own| groups.map(|(name, plants)| (name, own.diversity(plants)[0])));
    let written = || {
        let number = |own: Option<f64>, digits| {
            own.filter(|own| own.is_finite()).map(|own| rounded(own, digits)).unwrap_or_default()
        };
        let estimates = guesses.iter().map(|(method, step, guess)| {
            let [low, high] = ends(guess).map(|end| number(end, 0));
            [name(guess), (*method).to_owned(), step.to_string(), rounded(guess.estimate.value, 0), low, high]
        });
        let estimates = table(["Species", "Method", "Step", "Estimate", "95% from", "to"], estimates);
        let indices = diversity.iter().flatten().map(|(name, own)| {
            [
                (*name).to_owned(),
                own.richness.to_string(),
                number(Some(own.simpson), 3),
                number(Some(own.shannon), 3),
            ]
        });
        let indices = table(["Latest quadrats", "Species", "Simpson", "Shannon"], indices);
        let parts = [text(web, samples(web)), estimates, indices];
        let parts: Vec<_> = parts.into_iter().filter(|own| own.lines().nth(1).is_some()).collect();
        if parts.is_empty() { "The notebook is empty.\n".to_owned() } else { parts.join("\n") }
    };
    listener.answer(written, || {
        let estimate = |(method, step, guess): &(&str, u64, Guess)| {
            let [low, high] = ends(guess);
            json!({"species": name(guess), "method": method, "step": step, "estimate": guess.estimate.value, "low": low, "high": high})
        };
        let indices = |&(name, Diversity { richness, simpson, shannon }): &(&str, Diversity)| {
            (name.to_owned(), json!({"richness": richness, "simpson": simpson, "shannon": shannon}))
        };
        json!({
            "samples": samples(web).map(|own| fields(web, own)).collect::<Value>(),
            "estimates": guesses.iter().map(estimate).collect::<Value>(),
            "diversity": diversity.iter().flatten().map(indices).collect::<Map<_, _>>(),
        })
    })
}

/// A table without its empty columns.
fn text<'a>(web: &FoodWeb, samples: impl Iterator<Item = Sample<'a>>) -> String {
    let mut rows = rows(web, samples);
    for column in (0..rows[0].len()).rev() {
        if rows[1..].iter().all(|row| row[column].is_empty()) {
            rows.iter_mut().for_each(|row| drop(row.remove(column)));
        }
    }
    in_columns(rows, |column| column != 2)
}

fn fields(web: &FoodWeb, sample: Sample) -> Value {
    let mut all = json!({"sample": sample.number, "step": sample.step, "method": sample.method()});
    if let Some((_, size, plot)) = sample.plot {
        let counts =
            web.settings().cast().filter_map(|(id, own)| Some((own.name.clone(), sample.count(id)?.into())));
        (all["x"], all["y"], all["size"]) = (plot.corner[0].into(), plot.corner[1].into(), size.into());
        all["counts"] = counts.collect::<Map<_, _>>().into();
    }
    if let Some(catch) = sample.catch {
        all["species"] = web.settings()[catch.species].name.clone().into();
        (all["caught"], all["marked"]) = (catch.caught.into(), catch.marked.into());
    }
    all
}
