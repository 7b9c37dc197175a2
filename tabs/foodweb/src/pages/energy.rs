//! The Energy page: the levels of the web as a pyramid.

use crate::viewer::TabContext;
use chart::measured;
use egui::{Align2, Rect, Sense, Ui, Vec2, pos2, vec2};
use engine::World;
use engine::words::{capitalised, listed};
use foodweb::{FoodWeb, SpeciesId};
use ui::figures::line_colour;
use ui::host::Derived;
use ui::{stage, theme, widgets};

const BAR_HEIGHT: f32 = 34.0;

/// What the width of a level stands for.
#[derive(Clone, Copy, Default, PartialEq)]
enum Measure {
    #[default]
    Stored,
    Eaten,
    Numbers,
}

const MEASURES: [(Measure, &str, &str); 3] = [
    (
        Measure::Stored,
        "Stored",
        "The energy in each level now. A plant counts as the best meal that is made of it.",
    ),
    (
        Measure::Eaten,
        "Eaten",
        "The energy that each level takes in during a step, as a mean of the last few.",
    ),
    (Measure::Numbers, "Numbers", "How many there are: animals, or cells of a plant."),
];

/// Each level's species and their amounts, from the plants up.
type Levels = Vec<Vec<(SpeciesId, f64)>>;

/// The page's own state.
#[derive(Default)]
pub struct Pyramid {
    measure: Measure,
    levels: Derived<(u64, Measure), Levels>,
}

impl Pyramid {
    /// It needs a scrolling parent.
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        ui.horizontal(|ui| {
            for (measure, name, tip) in MEASURES {
                if widgets::toggle(ui, measure == self.measure, "", name, tip).clicked() {
                    self.measure = measure;
                }
            }
        });
        let (measure, web) = (self.measure, context.session.run().snapshot());
        widgets::note(ui, MEASURES[measure as usize].2);
        self.levels.keep_up(
            ui,
            &*context.services.host,
            (context.session.driver.revision(), measure),
            || {
                let web = web.clone();
                move || levels(&web, measure)
            },
        );
        let is_current =
            |levels: &&Levels| levels.iter().flatten().all(|&(id, _)| web.settings().species(id).is_some());
        let Some(levels) = self.levels.latest().filter(is_current) else { return };
        let widest = levels.iter().map(|level| total(level)).fold(0.0, f64::max);
        if widest == 0.0 {
            return widgets::note(ui, "There is nothing to measure at this step.");
        }
        for (place, level) in levels.iter().enumerate().rev().filter(|(_, level)| !level.is_empty()) {
            let below = place.checked_sub(1).map(|below| total(&levels[below])).filter(|&below| below > 0.0);
            let share =
                below.map(|below| format!(" · {:.0}% of the level below", 100.0 * total(level) / below));
            let amount = measured(total(level));
            tier(ui, &web, level, widest, &format!("{amount}{}", share.unwrap_or_default()), context);
        }
    }
}

fn total(level: &[(SpeciesId, f64)]) -> f64 {
    level.iter().map(|(_, amount)| amount).sum()
}

fn levels(web: &FoodWeb, measure: Measure) -> Levels {
    let (flows, mut levels) = (web.flows(), Levels::new());
    // Nothing records what plants take from the sun.
    for (id, _) in web
        .settings()
        .cast()
        .filter(|(_, species)| species.is_living())
        .filter(|(_, species)| measure != Measure::Eaten || !species.is_plant())
    {
        let amount = match measure {
            Measure::Stored => web.energy(id),
            Measure::Eaten => flows.iter().filter(|flow| flow.eater == id).map(|flow| flow.energy).sum(),
            Measure::Numbers => web.count(id).into(),
        };
        let level = web.settings().level(id) as usize;
        levels.resize(levels.len().max(level), Vec::new());
        levels[level - 1].push((id, amount));
    }
    levels
}

/// One level: its names, its `figures`, and a bar with a part for each species.
fn tier(
    ui: &mut Ui,
    web: &FoodWeb,
    level: &[(SpeciesId, f64)],
    widest: f64,
    figures: &str,
    context: &mut TabContext,
) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), BAR_HEIGHT + 42.0), Sense::hover());
    let (painter, colours, looks) = (ui.painter(), theme::colours(), web.settings().appearances());
    let names: Vec<_> = level.iter().map(|&(id, _)| &web.settings()[id].name).collect();
    let names = capitalised(&listed(&names, "and"));
    stage::caption(ui, room, ("tier", level[0].0), &format!("{names}: {figures}"));
    for (text, font, colour, down) in [
        (names, theme::bold(13.0), colours.text, 4.0),
        (figures.to_owned(), theme::regular(12.5), colours.muted, 21.0),
    ] {
        let words = widgets::one_line(painter, text, font, colour, room.width());
        painter.galley(
            Align2::CENTER_TOP.anchor_size(room.center_top() + vec2(0.0, down), words.size()).min,
            words,
            colour,
        );
    }
    let width_of = |amount: f64| (amount / widest) as f32 * room.width();
    let mut left = room.center().x - width_of(total(level)) / 2.0;
    for &(id, amount) in level.iter().filter(|(_, amount)| *amount > 0.0) {
        let part = Rect::from_min_size(
            pos2(left, room.bottom() - BAR_HEIGHT),
            vec2(width_of(amount).max(2.0), BAR_HEIGHT),
        );
        let own = looks[id.index()];
        painter.rect(
            part,
            5,
            line_colour(own.colour).gamma_multiply(0.45),
            (1.5, line_colour(own.colour)),
            egui::StrokeKind::Inside,
        );
        if part.width() > BAR_HEIGHT {
            context.viewer.art.draw(
                painter,
                own,
                Rect::from_center_size(part.center(), Vec2::splat(BAR_HEIGHT - 6.0)),
            );
        }
        left += width_of(amount);
    }
}
