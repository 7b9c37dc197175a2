//! The Traits page: how speed, sight and shade are spread over a species, and how their means have moved.

use super::ages::Ages;
use crate::parts::{choose_species, dial, draw_over_time, real_axis};
use crate::viewer::TabContext;
use chart::{Area, Axis, Frame, Ink, Mark, Pen, Tone, round_up};
use egui::{Ui, vec2};
use engine::number::rounded;
use engine::run::Run;
use engine::settings::Value;
use engine::words::capitalised;
use engine::{Rgb, World};
use foodweb::{Figure, FoodWeb, Species, SpeciesId, Spread, Trait};
use ui::host::Derived;
use ui::widgets::{self, icon};
use ui::{figures, theme};
use worlds::foodweb::picture::coat;

const BINS: usize = 30;
const CHART_HEIGHT: f32 = 104.0;

/// One trait over the living animals of a species.
struct Histogram {
    which: Trait,
    spread: Spread,
    /// The bins are equal parts of the range from 0 to this.
    top: f64,
    counts: Vec<u32>,
}

impl Histogram {
    /// It keeps the top that it had `before` for as long as that suits, so that the bars move and the scale does not.
    fn of(web: &FoodWeb, id: SpeciesId, which: Trait, before: Option<f64>) -> Option<Self> {
        let spread = web.settings()[id].varies(which).then(|| web.spread(id, which))??;
        let fresh =
            round_up((spread.most * 1.2).max(spread.mean * 2.0).max(1.0), &[1.0, 2.0, 3.0, 4.0, 6.0, 8.0]);
        let top = before.filter(|&top| top >= spread.most && top <= 3.0 * fresh).unwrap_or(fresh);
        let top = if which == Trait::Shade { 1.0 } else { top };
        Some(Self { which, spread, top, counts: web.histogram(id, which, 0.0..=top, BINS) })
    }

    fn draw(&self, figure: &mut chart::Drawing, area: Area, ink: &Ink, colour: Rgb) {
        let tallest = self.counts.iter().copied().max().map_or(1.0, f64::from);
        let frame = Frame::within(area, real_axis(0.0, self.top), Axis::covering("", 0.0, tallest, 2), ink);
        frame.draw(figure, ink);
        for (bin, &count) in self.counts.iter().enumerate().filter(|(_, count)| **count > 0) {
            let [from, to] = [bin, bin + 1].map(|edge| self.top * edge as f64 / BINS as f64);
            let ([left, top], [right, bottom]) = (frame.at(from, count.into()), frame.at(to, 0.0));
            let bar = Area { left: left + 0.5, top: top.min(bottom - 1.5), right: right - 0.5, bottom };
            figure.add(Mark::Block(bar, ink.colour(Tone::Population(0, colour))));
            if self.which == Trait::Shade {
                let inside = Area {
                    left: bar.left + 1.0,
                    top: (bar.top + 1.0).min(bottom),
                    right: bar.right - 1.0,
                    bottom,
                };
                figure.add(Mark::Block(inside, coat(colour, from.midpoint(to))));
            }
        }
        figure.line(
            [frame.y.low, frame.y.high].map(|y| frame.at(self.spread.mean, y)),
            Pen::solid(ink.mark, 1.5),
        );
    }
}

/// The page's own state.
#[derive(Default)]
pub struct Traits {
    latest: Derived<(u64, SpeciesId), (SpeciesId, Vec<Histogram>)>,
    ages: Ages,
}

impl Traits {
    /// It needs a scrolling parent.
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        let web = context.session.run().snapshot();
        let varies = |species: &Species| Trait::ALL.iter().any(|&which| species.varies(which));
        let Some(id) = choose_species(ui, "Traits of", [|species| !species.is_plant(), varies], context)
        else {
            return widgets::note(ui, "Only animals inherit traits. Add one on the Web page.");
        };
        let tops = Trait::ALL.map(|which| self.histogram(id, which).map(|old| old.top));
        self.latest.keep_up(ui, &*context.services.host, (context.session.driver.revision(), id), || {
            let web = web.clone();
            move || {
                (
                    id,
                    Trait::ALL
                        .into_iter()
                        .filter_map(|which| Histogram::of(&web, id, which, tops[which as usize]))
                        .collect(),
                )
            }
        });
        let species = &web.settings()[id];
        let (varied, alike): (Vec<_>, Vec<_>) =
            Trait::ALL.into_iter().partition(|&which| species.varies(which));
        for &which in &varied {
            self.charts(ui, context.session.run(), id, which);
            dial(ui, &format!("{}.{}_mutation", species.name, which.word()), context);
            let stake = if which == Trait::Shade {
                "camouflage".to_owned()
            } else {
                format!("{}_cost", which.word())
            };
            dial(ui, &format!("{}.{stake}", species.name), context);
        }
        if varied.is_empty() {
            let name = &species.name;
            widgets::note(
                ui,
                format!(
                    "All the {name} are alike. Let their young differ a little, and see which kind spreads."
                ),
            );
        }
        for which in alike {
            let (word, by) = (which.word(), [0.2, 0.3, 0.1][which as usize]);
            let tip = format!("A young's {word} will be up to {by} from its parent's");
            if widgets::button(ui, icon::DNA, &format!("Let {word} mutate"), &tip).clicked() {
                context
                    .apply(ui, FoodWeb::tune(&format!("{}.{word}_mutation", species.name), Value::Real(by)));
            }
        }
        self.ages.ui(ui, id, context);
    }

    fn histogram(&self, id: SpeciesId, which: Trait) -> Option<&Histogram> {
        self.latest.latest().filter(|(of, _)| *of == id)?.1.iter().find(|histogram| histogram.which == which)
    }

    fn charts(&self, ui: &mut Ui, run: &Run<FoodWeb>, id: SpeciesId, which: Trait) {
        let (web, word, histogram) = (run.world().settings(), which.word(), self.histogram(id, which));
        let (ink, size) =
            (figures::ink(theme::colours().panel, 12.0), vec2(ui.available_width(), CHART_HEIGHT));
        let colour = web.appearance(id).colour;
        ui.horizontal(|ui| {
            ui.label(egui::RichText::new(capitalised(word)).font(theme::bold(15.0)));
            let now = histogram
                .map(|own| format!("mean {} ± {}", rounded(own.spread.mean, 2), rounded(own.spread.sd, 2)));
            let gone = if run.world().count(id) == 0 { "none is alive" } else { "" };
            widgets::from_right(ui, |ui| {
                ui.colored_label(theme::colours().mark, now.as_deref().unwrap_or(gone))
            });
        });
        let (bars, ()) = figures::show(ui, size, |figure, area| {
            histogram.iter().for_each(|own| own.draw(figure, area, &ink, colour))
        });
        widgets::named(
            bars,
            &format!("Histogram of {word}"),
            &format!("How many have each {word} now. The line is their mean."),
        );
        widgets::note(ui, format!("The mean {word}, step by step"));
        let Some(column) = web.column(id, Figure::Mean(which)) else { return };
        let (line, ()) = figures::show(ui, size, |figure, area| {
            draw_over_time(figure, area, &ink, run, &[(column, Tone::Population(0, colour))])
        });
        widgets::named(line, &format!("Mean {word} over time"), "The whole run. Other futures are dashed.");
    }

    pub fn histograms(&self) -> Vec<&[u32]> {
        self.latest.latest().iter().flat_map(|(_, all)| all).map(|histogram| &*histogram.counts).collect()
    }
}
