//! The running estimates with their intervals, and the indices of diversity.

use crate::art::Art;
use egui::{Align2, Rect, RichText, Sense, Ui, Vec2, WidgetInfo, WidgetType, pos2, vec2};
use engine::World;
use engine::number::rounded;
use engine::words::{capitalised, counted, grouped};
use foodweb::{FoodWeb, Placing};
use ui::{figures, theme, widgets};
use worlds::foodweb::field::{Diversity, Guess, Haul, Survey};

pub fn show(ui: &mut Ui, web: &FoodWeb, shows_truth: bool, art: &mut Art) {
    let (surveys, hauls) = (Survey::latest(web), Haul::latest(web));
    let catches_lead = hauls.first().map(|own| own.entry.first) > surveys.first().map(|own| own.last);
    // What was done last stands first, next to its tool.
    for is_of_catches in [catches_lead, !catches_lead] {
        if is_of_catches {
            hauls.iter().for_each(|haul| catch(ui, web, haul, shows_truth, art));
        } else {
            for survey in surveys.iter().filter(|own| own.placing != Placing::Line) {
                let how = if survey.placing == Placing::Random { "random" } else { "chosen" };
                let quadrats = counted(survey.plots.len() as u64, &format!("{how} quadrat"));
                widgets::section(ui, &format!("From {quadrats} at step {}", grouped(survey.step)));
                survey.guesses().for_each(|guess| row(ui, web, guess, shows_truth, art));
            }
        }
    }
    surveys.first().into_iter().for_each(|survey| diversity(ui, survey, shows_truth));
}

fn catch(ui: &mut Ui, web: &FoodWeb, haul: &Haul, shows_truth: bool, art: &mut Art) {
    widgets::section(ui, &format!("From the catch at step {}", grouped(haul.entry.step)));
    let (caught, name) = (grouped(haul.catch.caught), &web.settings()[haul.catch.species].name);
    let Some((recapture, guess)) = haul.recapture.zip(haul.guess()) else {
        return widgets::note(
            ui,
            match haul.catch.marks {
                _ if haul.catch.caught == 0 => {
                    format!("No {name} were caught. Try a wider net, or another place.")
                }
                true => format!(
                    "You marked {caught} of the {name}. Let them mix for a few steps, and catch again."
                ),
                false => format!(
                    "You caught {caught} of the {name}. An estimate needs a first catch that is marked."
                ),
            },
        );
    };
    row(ui, web, guess, shows_truth, art);
    let [released, marked] = [recapture.released, recapture.marked].map(grouped);
    widgets::note(
        ui,
        match recapture.lincoln() {
            Some(lincoln) => format!(
                "{released} were marked before, and {marked} of the {caught} caught had a mark. Lincoln's {released} × {caught} ÷ \
             {marked} is {}. The estimate above is Chapman's, which does not run high.",
                whole(lincoln)
            ),
            None => format!(
                "None of the {caught} had one of the {released} marks, so there may be far more. Mark more, or catch more."
            ),
        },
    );
}

fn whole(number: f64) -> String {
    grouped(number.round() as u64)
}

/// An estimate in words, and on a scale from 0 with its interval and the truth.
fn row(
    ui: &mut Ui,
    web: &FoodWeb,
    Guess { species, estimate, truth }: Guess,
    shows_truth: bool,
    art: &mut Art,
) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 38.0), Sense::hover());
    let (painter, colours, look) = (ui.painter(), theme::colours(), web.settings().appearance(species));
    art.draw(painter, look, Rect::from_center_size(rect.left_center() + vec2(15.0, 0.0), Vec2::splat(30.0)));
    let (room, truth) = (rect.with_min_x(rect.left() + 38.0), shows_truth.then_some(truth));
    let range = estimate.interval.map_or(String::new(), |[low, high]| match high.is_finite() {
        true => format!(" ({} to {})", whole(low), whole(high)),
        false => format!(" (over {})", whole(low)),
    });
    let told = truth.map(|truth| format!("truly {}", grouped(truth))).unwrap_or_default();
    let taken =
        painter.text(room.right_top(), Align2::RIGHT_TOP, &told, theme::bold(12.5), colours.accent).width();
    let words = format!("{} {}{range}", whole(estimate.value), web.settings()[species].name);
    let line = widgets::one_line(
        painter,
        words.clone(),
        theme::regular(13.0),
        colours.text,
        room.width() - taken - 6.0,
    );
    painter.galley(room.min, line, colours.text);

    let [low, high] = estimate.interval.unwrap_or([estimate.value; 2]);
    let end =
        [high.min(3.0 * estimate.value.max(1.0)), truth.unwrap_or(1).into()].into_iter().fold(1.0, f64::max)
            * 1.08;
    let at =
        |number: f64| pos2(room.left() + room.width() * (number / end).min(1.0) as f32, room.top() + 27.0);
    let colour = figures::line_colour(look.colour);
    painter.line_segment([at(0.0), at(end)], (1.0, colours.edge));
    painter.rect_filled(
        Rect::from_two_pos(at(low), at(high)).expand2(vec2(0.0, 4.0)),
        4,
        colour.gamma_multiply(0.4),
    );
    painter.circle_filled(at(estimate.value), 4.5, colour);
    if let Some(truth) = truth {
        painter.vline(at(truth.into()).x, room.top() + 19.0..=room.top() + 35.0, (2.5, colours.accent));
    }
    response.widget_info(|| {
        WidgetInfo::labeled(WidgetType::Label, true, format!("Estimate: {words} {told}").trim())
    });
    response.on_hover_text("The dot is your estimate for the whole world. With random samples, the bar round it holds the truth 19 times in 20.");
}

fn diversity(ui: &mut Ui, survey: &Survey, shows_truth: bool) {
    let groups =
        [("plants", true), ("animals", false)].map(|(name, plants)| (name, survey.diversity(plants)));
    let is_varied = |(_, [found, _]): &(_, [Diversity; 2])| found.richness > 0;
    if !groups.iter().any(is_varied) {
        return;
    }
    widgets::section(ui, "Diversity in the latest quadrats");
    egui::Grid::new("diversity").min_row_height(16.0).spacing([16.0, 2.0]).show(ui, |ui| {
        let tips =
            ["", "How many were found", "1 − Σp²: the chance that two, taken at random, differ", "−Σp ln p"];
        for (title, tip) in ["", "Species", "Simpson", "Shannon"].into_iter().zip(tips) {
            widgets::muted(ui, title).on_hover_text(tip);
        }
        ui.end_row();
        for (name, [found, truth]) in groups.into_iter().filter(is_varied) {
            let rows = [
                (capitalised(name), found, theme::colours().text),
                ("  truly".to_owned(), truth, theme::colours().accent),
            ];
            for (name, own, colour) in rows.into_iter().take(1 + usize::from(shows_truth)) {
                for cell in [name, own.richness.to_string(), rounded(own.simpson, 2), rounded(own.shannon, 2)]
                {
                    ui.label(RichText::new(cell).color(colour));
                }
                ui.end_row();
            }
        }
    });
}
