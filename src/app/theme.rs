//! The one theme: colours, fonts and spacing.

use crate::picture::palette::{self, Rgb};
use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    TextStyle, vec2,
};

pub const BACKDROP: Color32 = colour(palette::BACKDROP);
pub const PANEL: Color32 = Color32::from_rgb(0x18, 0x24, 0x2b);
/// Buttons and cards, which stand out from a panel.
pub const RAISED: Color32 = Color32::from_rgb(0x26, 0x37, 0x41);
pub const HOVERED: Color32 = Color32::from_rgb(0x34, 0x4a, 0x57);
pub const LINE: Color32 = Color32::from_rgb(0x2d, 0x3f, 0x49);
pub const TEXT: Color32 = Color32::from_rgb(0xea, 0xf0, 0xec);
pub const MUTED: Color32 = Color32::from_rgb(0x9a, 0xad, 0xb3);
/// The main action, and whatever is selected.
pub const ACCENT: Color32 = Color32::from_rgb(0xf6, 0xc8, 0x62);
/// The ground of a selected control, under accent text.
pub const ACCENT_DIM: Color32 = Color32::from_rgb(0x4b, 0x46, 0x2c);
pub const DANGER: Color32 = Color32::from_rgb(0xff, 0x9b, 0x8f);
/// Measuring and marking: the radius, and interventions.
pub const MARK: Color32 = Color32::from_rgb(0x86, 0xd7, 0xff);
/// Prey, then predators.
pub const SPECIES: [Color32; 2] = [colour(palette::PREY), colour(palette::PREDATOR)];

/// The height of a button or a field.
pub const CONTROL_HEIGHT: f32 = 26.0;

pub const fn colour(Rgb(red, green, blue): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("bold".into()))
}

/// The frame of a bar or a side panel.
pub fn panel() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(12, 8))
}

/// The frame of the central panel, in which a world is drawn edge to edge.
pub fn stage() -> Frame {
    Frame::new().fill(BACKDROP)
}

/// The frame of something that floats over a world.
pub fn overlay() -> Frame {
    Frame::new()
        .fill(PANEL.gamma_multiply(0.88))
        .stroke(Stroke::new(1.0, LINE))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(10, 7))
}

/// Takes effect from the next frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.set_theme(egui::Theme::Dark);
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    ctx.style_mut(|style| {
        style.text_styles = [
            (TextStyle::Small, regular(11.5)),
            (TextStyle::Body, regular(13.5)),
            (TextStyle::Button, regular(13.5)),
            (TextStyle::Heading, bold(18.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]
        .into();
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 6.0), vec2(9.0, 3.0));
        (spacing.interact_size, spacing.tooltip_width) = (vec2(CONTROL_HEIGHT, CONTROL_HEIGHT), 300.0);
        (spacing.menu_margin, spacing.window_margin) = (Margin::same(8), Margin::same(14));
        (spacing.slider_rail_height, spacing.icon_width, spacing.icon_width_inner) = (4.0, 16.0, 9.0);
        spacing.scroll = egui::style::ScrollStyle {
            bar_width: 5.0,
            foreground_color: false,
            ..egui::style::ScrollStyle::solid()
        };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.4;
        paint(&mut style.visuals);
    });
}

fn paint(visuals: &mut egui::Visuals) {
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, PANEL, Stroke::new(1.0, LINE)),
        (&mut widgets.inactive, RAISED, Stroke::NONE),
        (&mut widgets.hovered, HOVERED, Stroke::new(1.0, HOVERED)),
        // egui also draws the control that has the keyboard's focus this way.
        (&mut widgets.active, HOVERED, Stroke::new(1.5, ACCENT)),
        (&mut widgets.open, HOVERED, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.5, TEXT), CornerRadius::same(6), 0.0);
    }
    visuals.widgets.inactive.bg_fill = HOVERED;
    visuals.selection = egui::style::Selection { bg_fill: ACCENT_DIM, stroke: Stroke::new(1.5, ACCENT) };
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKDROP);
    (visuals.faint_bg_color, visuals.code_bg_color) = (Color32::from_rgb(0x1d, 0x2b, 0x33), BACKDROP);
    (visuals.window_stroke, visuals.error_fg_color, visuals.hyperlink_color) =
        (Stroke::new(1.0, HOVERED), DANGER, MARK);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(12), CornerRadius::same(8));
    let shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: Color32::from_black_alpha(90) };
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, ACCENT);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let icons = egui_phosphor::Variant::Regular
        .font_data()
        .tweak(egui::FontTweak { scale: 1.12, ..Default::default() });
    fonts.font_data.insert("icons".to_owned(), icons.into());
    let fallbacks = [&fonts.families[&FontFamily::Proportional][..], &["Hack".to_owned()]].concat();
    for (family, name, bytes) in [
        (regular(1.0).family, "regular", ttf_noto_sans::REGULAR),
        (bold(1.0).family, "bold", ttf_noto_sans::BOLD),
    ] {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [&[name.to_owned(), "icons".to_owned()], &fallbacks[..]].concat());
    }
    fonts
}
