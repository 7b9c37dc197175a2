//! Controls and charts that several pages have.

mod colour;
mod dial;
mod over_time;

pub use colour::{colour_row, grid};
pub use dial::dial;
pub use over_time::{draw_over_time, real_axis};

use crate::viewer::{Part, TabContext};
use egui::{RichText, Ui};
use engine::words::capitalised;
use engine::{Refusal, World};
use foodweb::{FoodWeb, Species, SpeciesId, WebCommand};
use ui::theme;
use ui::widgets::{self, Entry};

/// The same for any name, so that the buttons after it stay put.
const NAME_WIDTH: f32 = 84.0;

/// A row of the species that are `wanted`, which returns the one that a page is about: the one chosen in the web, or
/// else the first that is `preferred`. Each button's name is its species' after `about`.
pub fn choose_species(
    ui: &mut Ui,
    about: &str,
    [is_wanted, is_preferred]: [fn(&Species) -> bool; 2],
    context: &mut TabContext,
) -> Option<SpeciesId> {
    let web = context.session.world().settings();
    let (all, looks) = (web.cast().filter(|(_, species)| is_wanted(species)), web.appearances());
    let rank = |&(id, species): &(_, &Species)| {
        (context.viewer.chosen != Some(Part::Species(id)), !is_preferred(species))
    };
    let (shown, species) = all.clone().min_by_key(rank)?;
    ui.horizontal_wrapped(|ui| {
        let name =
            egui::Label::new(RichText::new(capitalised(&species.name)).font(theme::bold(13.5))).truncate();
        ui.add_sized([NAME_WIDTH, 36.0], name);
        for (id, species) in all {
            let name = format!("{about} {}", species.name);
            if context.viewer.art.button(ui, looks[id.index()], id == shown, [&name, &name]).clicked() {
                context.viewer.chosen = Some(Part::Species(id));
                ui.request_repaint();
            }
        }
    });
    Some(shown)
}

/// A wrapping row of buttons after a word, each with its text and whether it is lit. It returns what was clicked.
pub fn options<T>(
    ui: &mut Ui,
    title: &str,
    tip: &str,
    all: impl IntoIterator<Item = (String, bool, T)>,
) -> Option<T> {
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(4.0);
        if !title.is_empty() {
            ui.add_sized(
                [0.0, theme::control_height()],
                egui::Label::new(RichText::new(title).font(theme::regular(13.0))).extend(),
            );
            ui.add_space(2.0);
        }
        let is_clicked = |(text, is_lit, _): &(String, bool, T)| {
            widgets::named(widgets::toggle(ui, *is_lit, "", text, tip), format!("{title} {text}").trim(), tip)
                .clicked()
        };
        all.into_iter().filter(is_clicked).last()
    });
    row.inner.map(|(.., chosen)| chosen)
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(capitalised(text)).font(theme::bold(15.0))).truncate());
}

/// The field for the name of a rule, a ground, a season, or a state as `SPECIES.STATE`, and the button that removes
/// it. It returns a new name once that is in force.
pub fn name_row(ui: &mut Ui, thing: &str, entry: &mut Entry, context: &mut TabContext) -> Option<String> {
    let name = thing.split_once('.').map_or(thing, |(_, own)| own);
    let row = ui.horizontal(|ui| {
        let (tip, width) = ("Type a new name, and press Enter", ui.available_width() - 34.0);
        let typed = entry.show(ui, &format!("Name of {name}"), tip, name.to_owned(), width);
        let renamed = typed.and_then(|typed| entry.settle(rename(thing, name, typed.trim(), context)));
        let tip = "Take it out, with any rule that cannot do without it";
        if widgets::icon_button(ui, widgets::icon::TRASH, &format!("Remove {name}"), tip).clicked() {
            context.apply(ui, WebCommand::Withdraw { thing: thing.to_owned() });
        }
        renamed.inspect(|_| ui.request_repaint())
    });
    entry.show_refusal(ui);
    row.inner
}

fn rename(thing: &str, old: &str, name: &str, context: &mut TabContext) -> Result<String, Refusal> {
    if old != name {
        context.edit(WebCommand::Rename { thing: thing.to_owned(), name: name.to_owned() }, false)?;
    }
    Ok(name.to_owned())
}

/// The switches of the grounds that a species lives on, if the web has any of its own.
pub fn lives_on(ui: &mut Ui, web: &FoodWeb, id: SpeciesId, context: &mut TabContext) {
    let (settings, species) = (web.settings(), &web.settings()[id]);
    let grounds: Vec<&str> = settings.open_grounds().map(|(_, name)| name).collect();
    let is_its_own =
        |name: &str| species.lives_on().is_empty() || species.lives_on().iter().any(|own| own == name);
    if settings.grounds.is_empty() && species.lives_on().is_empty() {
        return;
    }
    let switches = grounds.iter().map(|&name| (name.to_owned(), is_its_own(name), name));
    let Some(switched) = options(ui, "Lives on", "The other grounds are as rock to it", switches) else {
        return;
    };
    let kept: Vec<String> = grounds
        .iter()
        .filter(|&&name| is_its_own(name) != (name == switched))
        .map(|&name| name.to_owned())
        .collect();
    if kept.is_empty() {
        context.services.report::<()>(Err("They need one ground at least. Switch another on first."));
    } else {
        let value =
            engine::settings::Value::Names(if kept.len() == grounds.len() { Vec::new() } else { kept });
        context.apply(ui, FoodWeb::tune(&format!("{}.lives_on", species.name), value));
    }
}
