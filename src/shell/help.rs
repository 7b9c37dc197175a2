//! A scene's About, and the list of keys.

use egui::{RichText, Ui};
use tab::About;
use ui::{theme, widgets};

/// The keys that work in every scene with a run.
const KEYS: &[(&str, &str)] = &[
    ("Space", "Start or stop"),
    (".  and  ,", "One step forward, or back"),
    ("[  and  ]", "Slower, or faster"),
    ("R", "Reset"),
    ("Ctrl+Z", "Undo the last change"),
    ("F", "Fit the world to the window"),
    ("+  and  -,  wheel", "Zoom"),
    ("W A S D,  drag", "Pan"),
    ("1  to  7", "Change tab"),
    ("Ctrl+O,  Ctrl+S,  Ctrl+Q", "Open, save, quit"),
    ("Tab,  Enter,  Esc", "Reach any control, press it, leave it"),
    ("F6,  Shift+F6", "Jump to the next group of controls, or the one before"),
    ("Arrows,  PageUp,  PageDown", "Move the slider, or scroll the page, that Tab has reached"),
    ("Ctrl and  +  -  0", "Draw everything larger, smaller, or as usual"),
    ("F11", "Fill the screen"),
    ("?", "This list"),
];

/// Which page is open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    About,
    Keys,
}

impl Help {
    /// Shows the page, and returns whether it stays open.
    pub fn ui(&mut self, ctx: &egui::Context, about: &About) -> bool {
        let title = if *self == Self::About { about.title } else { "Keys" };
        let ((), is_closed) = widgets::dialog(ctx, title, 620.0, |ui| {
            let height = ctx.content_rect().height() - 100.0;
            let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height);
            let page = |ui: &mut Ui| match self {
                Self::About => introduce(ui, about),
                Self::Keys => list_keys(ui, about),
            };
            widgets::scrolled(ui, "help", area, |area, ui| area.show(ui, page));
        });
        !is_closed
    }
}

fn introduce(ui: &mut Ui, about: &About) {
    ui.label(about.what);
    for (title, points) in
        [("The rules", about.rules), ("What to notice", about.notice), ("Things to try", about.things_to_try)]
    {
        widgets::section(ui, title);
        for point in points {
            ui.horizontal_top(|ui| {
                ui.label(RichText::new("•").color(theme::colours().accent));
                ui.add(egui::Label::new(*point).wrap());
            });
        }
    }
}

fn list_keys(ui: &mut Ui, about: &About) {
    if cfg!(target_os = "macos") {
        ui.label("Use Cmd for Ctrl. A letter that takes two keys, such as é, cannot be typed here, but can be pasted.");
    }
    ui.take_available_width();
    ui.spacing_mut().interact_size.y = 18.0;
    for (title, keys) in
        [("Everywhere", KEYS), (about.title, about.keys)].into_iter().filter(|(_, keys)| !keys.is_empty())
    {
        widgets::section(ui, title);
        let width = (ui.available_width() * 0.36).min(200.0);
        ui.spacing_mut().item_spacing = egui::vec2(12.0, 3.0);
        for (key, does) in keys {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| {
                    ui.set_width(width);
                    ui.label(RichText::new(*key).font(theme::bold(13.0)).color(theme::colours().accent));
                });
                ui.add(egui::Label::new(*does).wrap());
            });
        }
    }
}
