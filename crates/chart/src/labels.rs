//! What an exported graph says where it happened: each intervention, and which future a line is.

use super::populations::other_futures;
use super::{Anchor, Area, Drawing, Graph, Ink, Lettering, Mark, Population};
use engine::World;
use engine::run::{Run, Step};
use engine::words::capitalised;

const INK: Ink = Ink::PRINT;
/// More interventions than this are marked, but not numbered or listed.
pub(super) const MOST_LISTED: usize = 16;
/// Up to so many are named above the graph, each in a row of its own.
const MOST_NAMED: usize = 4;
const BADGE_RADIUS: f32 = 9.0;
const ROW: f32 = 19.0;
/// To the right of the plot, for the futures' names.
pub(super) const FUTURES_WIDTH: f32 = 66.0;

/// The room that so many interventions need above the plot.
pub(super) fn headroom(interventions: usize) -> f32 {
    if interventions <= MOST_NAMED { ROW * interventions as f32 } else { 2.0 * BADGE_RADIUS }
}

/// Names each above its step, or numbers them if they are many.
pub(super) fn interventions(drawing: &mut Drawing, graph: &Graph, all: &[(Step, String)]) {
    if all.len() > MOST_NAMED {
        return number(drawing, graph, all.iter().map(|(step, _)| *step));
    }
    let Area { left, top, right, .. } = graph.frame.plot;
    let lettering = Lettering { colour: INK.mark, ..INK.small(Anchor::Start) };
    // Each stands above the later ones, so that no line crosses the words that run to its right.
    let rows = all.iter().enumerate().map(|(place, (step, what))| {
        (graph.x_of(*step), top - ROW * ((all.len() - place) as f32 - 0.5), what)
    });
    rows.clone().for_each(|(x, y, _)| drawing.line([[x, top], [x, y - 6.0]], Graph::intervention_pen(&INK)));
    for (x, y, what) in rows {
        let words = super::sheet::shortened(capitalised(what), lettering, (right - x).max(x - left) - 6.0);
        let width = lettering.width_of(&words);
        let start = if x + 5.0 + width <= right { x + 5.0 } else { x - 5.0 - width };
        on_paper(drawing, [start, y], words, lettering);
    }
}

/// Writes over whatever is there.
fn on_paper(drawing: &mut Drawing, [x, y]: [f32; 2], words: String, lettering: Lettering) {
    let (right, reach) = (x + lettering.width_of(&words) + 2.0, 0.6 * lettering.size);
    drawing.add(Mark::Block(Area { left: x - 2.0, top: y - reach, right, bottom: y + reach }, INK.paper));
    drawing.text([x, y], words, lettering);
}

/// Draws each step's number above it. Numbers that would overlap are moved apart.
fn number(drawing: &mut Drawing, graph: &Graph, steps: impl ExactSizeIterator<Item = Step>) {
    let Area { top, right, .. } = graph.frame.plot;
    let (numbered, pitch) = (steps.len().min(MOST_LISTED), 2.0 * BADGE_RADIUS + 2.0);
    let mut free_from = 0.0_f32;
    for (index, x) in steps.take(numbered).map(|step| graph.x_of(step)).enumerate() {
        let badge = [x.max(free_from).min(right - (numbered - 1 - index) as f32 * pitch), top - 16.0];
        free_from = badge[0] + pitch;
        drawing.line([[x, top], [badge[0], badge[1] + BADGE_RADIUS]], Graph::intervention_pen(&INK));
        drawing.add(Mark::Disc(badge, BADGE_RADIUS, INK.mark));
        drawing.text(badge, (index + 1).to_string(), Lettering::new(11.0, INK.paper, Anchor::Middle).bold());
    }
}

/// Names each future at the end of its lines, as far as those do not crowd one another.
pub(super) fn futures<W: World>(drawing: &mut Drawing, graph: &Graph, run: &Run<W>, shown: &[Population]) {
    let mut taken: Vec<[f32; 2]> = Vec::new();
    for population in shown.iter().filter(|own| own.whole.is_none() && other_futures(run).next().is_some()) {
        let end = |branch: &engine::run::Branch<W>| {
            Some((branch.id, *graph.trace(&branch.series, population, branch.end()..=branch.end()).last()?))
        };
        let mut ends: Vec<_> = [run.branch()].into_iter().chain(other_futures(run)).filter_map(end).collect();
        ends.sort_by(|a, b| b.1[1].total_cmp(&a.1[1]));
        for (id, [x, y]) in ends {
            let lettering = Lettering {
                colour: INK.colour(population.tone),
                bold: id == run.branch().id,
                ..INK.small(Anchor::Start)
            };
            let is_free = |y: &f32| {
                taken.iter().all(|other| {
                    (other[0] - x).abs() > FUTURES_WIDTH || (other[1] - y).abs() >= lettering.size + 1.0
                })
            };
            // Where the other futures go on, it stands above their lines and hides none of them.
            let y = if x < graph.frame.plot.right - 1.0 { y - lettering.size } else { y };
            let Some(y) = (0..8).map(|nudge| y - 4.0 * nudge as f32).find(is_free) else { continue };
            taken.push([x, y]);
            drawing.text([x + 7.0, y], format!("Future {id}"), lettering);
        }
    }
}
