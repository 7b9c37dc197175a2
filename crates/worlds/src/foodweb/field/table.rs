//! A notebook as a table, with a row for each sample.

use engine::World;
use foodweb::{Catch, Entry, Finding, FoodWeb, Placing, Plot, SpeciesId};
use tables::write::csv_line;

const HEADINGS: [&str; 8] = ["sample", "step", "method", "x", "y", "size", "caught", "marked"];

/// One quadrat, or one catch.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// From 1.
    pub number: usize,
    pub step: u64,
    pub plot: Option<(Placing, u32, &'a Plot)>,
    pub catch: Option<&'a Catch>,
}

impl Sample<'_> {
    /// The command that took it.
    pub fn method(&self) -> &'static str {
        match (self.plot, self.catch) {
            (Some((placing, ..)), _) => placing.word(),
            (_, Some(Catch { marks: true, .. })) => "catch and mark",
            _ => "catch",
        }
    }

    /// None if it did not look for that species.
    pub fn count(&self, id: SpeciesId) -> Option<u32> {
        let caught = self.catch.filter(|own| own.species == id).map(|own| own.caught);
        caught.or_else(|| self.plot?.2.counts.get(id.index()).copied())
    }
}

/// Those of one entry, in order.
pub(super) fn samples_of(entry: &Entry) -> impl DoubleEndedIterator<Item = Sample<'_>> {
    (0..entry.samples()).map(move |place| {
        let (plot, catch) = match &entry.finding {
            Finding::Plots { placing, size, plots } => (Some((*placing, *size, &plots[place])), None),
            Finding::Catch(catch) => (None, Some(catch)),
        };
        Sample { number: entry.first + place, step: entry.step, plot, catch }
    })
}

/// All that are in the notebook, the oldest first.
pub fn samples(web: &FoodWeb) -> impl DoubleEndedIterator<Item = Sample<'_>> {
    web.notebook().entries().flat_map(samples_of)
}

/// The headings, and then a row for each of these samples. A net's centre and radius stand under `x`, `y` and `size`.
pub(super) fn rows<'a>(web: &FoodWeb, samples: impl Iterator<Item = Sample<'a>>) -> Vec<Vec<String>> {
    let species = || web.settings().ever().filter(|(_, own)| !own.removed);
    let heading =
        |name: &str| if HEADINGS.contains(&name) { format!("{name}_count") } else { name.to_owned() };
    let headings =
        HEADINGS.map(str::to_owned).into_iter().chain(species().map(|(_, own)| heading(&own.name)));
    let row = |sample: Sample| {
        let cell = |number: Option<u32>| number.map(|own| own.to_string()).unwrap_or_default();
        let net =
            sample.catch.and_then(|own| own.near).map(|net| (net.centre, engine::number::exact(net.radius)));
        let (place, size) =
            sample.plot.map(|(_, size, plot)| (plot.corner, size.to_string())).or(net).unzip();
        let own = [
            sample.number.to_string(),
            sample.step.to_string(),
            sample.method().to_owned(),
            cell(place.map(|[x, _]| x)),
            cell(place.map(|[_, y]| y)),
            size.unwrap_or_default(),
            cell(sample.catch.map(|own| own.caught)),
            cell(sample.catch.map(|own| own.marked)),
        ];
        own.into_iter().chain(species().map(|(id, _)| cell(sample.count(id)))).collect()
    };
    [headings.collect()].into_iter().chain(samples.map(row)).collect()
}

/// The whole notebook. Only its third column is text.
pub fn csv(web: &FoodWeb) -> String {
    rows(web, samples(web)).into_iter().map(csv_line).collect()
}
