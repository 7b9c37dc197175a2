//! A species' age pyramid, and its survivorship curve.

use crate::parts::heading;
use crate::viewer::TabContext;
use chart::{Anchor, Area, Axis, Drawing, Frame, Ink, Mark, Pen, Tone, numeral};
use egui::{Ui, vec2};
use engine::World;
use foodweb::{AgeTable, SpeciesId};
use ui::host::Derived;
use ui::{figures, theme, widgets};

const CHART_HEIGHT: f32 = 124.0;
/// While the world runs, they are worked out again after so many steps, since that takes a replay.
const STEPS_BETWEEN: u64 = 25;
/// The survivorship curve goes down through so many powers of ten.
const DECADES: f64 = 2.0;

/// The latest table, and whose it is.
#[derive(Default)]
pub struct Ages(Derived<(SpeciesId, bool, u64), (SpeciesId, AgeTable)>);

impl Ages {
    pub fn ui(&mut self, ui: &mut Ui, id: SpeciesId, context: &mut TabContext) {
        let (session, size) = (&*context.session, vec2(ui.available_width(), CHART_HEIGHT));
        let (web, is_running) = (session.world().settings(), session.driver.is_running());
        let Some(species) = web.species(id) else { return };
        ui.separator();
        heading(ui, "Ages");
        if ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size * vec2(1.0, 2.5))) {
            let moment =
                if is_running { session.run().step().0 / STEPS_BETWEEN } else { session.driver.revision() };
            self.0.keep_up(ui, &*context.services.host, (id, is_running, moment), || {
                let run = session.run().clone();
                move || (id, AgeTable::of(&run, id))
            });
        }
        let table = self.0.latest().filter(|(own, _)| *own == id).map(|(_, table)| table);
        let (ink, tone) =
            (figures::ink(theme::colours().panel, 12.0), Tone::Population(0, web.appearance(id).colour));
        let (bars, _) = figures::show(ui, size, |drawing, area| {
            table.map(|own| pyramid(drawing, area, &ink, own, (tone, species.has_sexes())))
        });
        widgets::named(
            bars,
            "Age pyramid",
            "How many there are of each age, in steps, with the youngest at the bottom",
        );
        widgets::note(ui, "The share of newborns that reach each age");
        let (line, _) = figures::show(ui, size, |drawing, area| {
            table.map(|own| survivorship(drawing, area, &ink, own, tone))
        });
        widgets::named(
            line,
            "Survivorship curve",
            "At the death rates of the last steps. The scale is logarithmic, so a steady risk gives a straight line.",
        );
    }
}

fn oldest(table: &AgeTable) -> f64 {
    f64::from(table.span) * table.counts.len() as f64
}

/// The females go to the left and the males to the right. With no sexes, each bar is centred.
fn pyramid(drawing: &mut Drawing, area: Area, ink: &Ink, table: &AgeTable, (tone, has_sexes): (Tone, bool)) {
    let sides = |&[females, males]: &[u32; 2]| {
        if has_sexes { [females, males].map(f64::from) } else { [f64::from(females + males) / 2.0; 2] }
    };
    let widest = table.counts.iter().flat_map(sides).fold(1.0, f64::max).ceil();
    let ticks =
        [-widest, 0.0, widest].into_iter().filter(|_| has_sexes).map(|count| (count, numeral(count.abs())));
    let x = Axis { low: -1.3 * widest, high: 1.3 * widest, ticks: ticks.collect(), title: String::new() };
    let frame = Frame::within(area, x, Axis::whole("", 0.0, oldest(table), 3), ink);
    frame.draw(drawing, ink);
    let colours =
        [ink.colour(tone), if has_sexes { ink.faded(ink.colour(tone), 0.45) } else { ink.colour(tone) }];
    for (class, counts) in table.counts.iter().enumerate() {
        let ([youngest, oldest], [left, right]) =
            ([class, class + 1].map(|edge| edge as f64 * f64::from(table.span)), sides(counts));
        for ([from, to], colour) in
            [[-left, 0.0], [0.0, right]].into_iter().zip(colours).filter(|([from, to], _)| from < to)
        {
            let ([left, top], [right, bottom]) = (frame.at(from, oldest), frame.at(to, youngest));
            drawing.add(Mark::Block(Area { left, top: top + 1.0, right, bottom }, colour));
        }
    }
    for (x, word, anchor) in
        [(frame.plot.left + 6.0, "Females", Anchor::Start), (frame.plot.right, "Males", Anchor::End)]
    {
        if has_sexes {
            drawing.text([x, frame.plot.top + 8.0], word, ink.small(anchor));
        }
    }
}

fn survivorship(drawing: &mut Drawing, area: Area, ink: &Ink, table: &AgeTable, tone: Tone) {
    let ticks =
        [(-DECADES, "1%"), (-1.0, "10%"), (0.0, "100%")].map(|(power, label)| (power, label.to_owned()));
    let y = Axis { low: -DECADES, high: 0.0, ticks: ticks.into(), title: String::new() };
    let frame = Frame::within(area, Axis::whole("", 0.0, oldest(table), 4), y, ink);
    frame.draw(drawing, ink);
    let powers = [1.0].iter().chain(&table.surviving).map(|share| share.log10().max(-DECADES));
    let points =
        powers.enumerate().map(|(class, power)| frame.at(class as f64 * f64::from(table.span), power));
    drawing.line(points.collect::<Vec<_>>(), Pen::solid(ink.colour(tone), 1.8));
}
