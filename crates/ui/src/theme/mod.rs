//! The look: colours, fonts and spacing.

mod icons;
mod palette;
mod right_to_left;
mod room;
mod scripts;

pub use icons::subset::regular as icon;
pub use palette::{LEAST_CONTRAST, Theme, contrast};
pub use room::{LEAST_ROOMS, Room, control_height, is_a_phone, is_upright, room, suit_the_window};
pub use scripts::BorrowedFonts;

use egui::{
    Color32, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow, Stroke,
    TextStyle, vec2,
};
use engine::Rgb;
use picture::fonts::Font;
use std::cell::Cell;

thread_local! {
    /// A window is drawn by one thread, so windows in tests do not share a theme.
    static CURRENT: Cell<&'static Theme> = const { Cell::new(&Theme::DARK) };
}

/// The theme in use. Ask when drawing and keep no copy, since it can be switched.
pub fn colours() -> &'static Theme {
    CURRENT.get()
}

/// The colours for what is painted straight on a world or the pitch, whose art is dark in either theme.
pub fn on_art() -> &'static Theme {
    &Theme::DARK
}

/// Changes the colours, both ours and those of egui's own controls.
pub fn switch_to(ctx: &egui::Context, theme: &'static Theme) {
    CURRENT.set(theme);
    ctx.set_theme(theme.base);
    ctx.style_mut_of(theme.base, |style| paint(&mut style.visuals, theme));
}

/// A see-through `light` that brightens more than it hides, so that thin lines still show.
pub fn sheen(light: Color32, alpha: u8) -> Color32 {
    let lit = light.gamma_multiply_u8(egui::ecolor::gamma_u8_from_linear_f32(f32::from(alpha) / 255.0));
    Color32::from_rgba_premultiplied(lit.r(), lit.g(), lit.b(), alpha)
}

/// How much of a world a floating card hides.
const CARD_OPACITY: f32 = 0.9;

pub const fn colour(Rgb(red, green, blue): Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(room::legible(size))
}

pub fn bold(size: f32) -> FontId {
    FontId::new(room::legible(size), FontFamily::Name("bold".into()))
}

/// The frame of a bar or a side panel.
pub fn panel() -> Frame {
    Frame::new().fill(colours().panel).inner_margin(Margin::symmetric(12, 8))
}

/// The frame of the central panel, in which a world is drawn edge to edge.
pub fn stage() -> Frame {
    Frame::new().fill(colours().backdrop)
}

/// The frame of something that floats over a world.
pub fn overlay() -> Frame {
    Frame::new()
        .fill(colours().panel.gamma_multiply(CARD_OPACITY))
        .stroke(Stroke::new(1.0, colours().line))
        .corner_radius(10)
        .inner_margin(Margin::symmetric(10, 7))
}

/// Takes effect from the next frame.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.add_plugin(scripts::Proofreader::default());
    ctx.options_mut(|options| options.zoom_with_keyboard = false);
    room::forget();
    ctx.all_styles_mut(|style| {
        set_sizes(style);
        let spacing = &mut style.spacing;
        (spacing.item_spacing, spacing.button_padding) = (vec2(6.0, 6.0), vec2(9.0, 3.0));
        spacing.tooltip_width = 300.0;
        (spacing.menu_margin, spacing.window_margin) = (Margin::same(8), Margin::same(14));
        (spacing.slider_rail_height, spacing.icon_width, spacing.icon_width_inner) = (4.0, 16.0, 9.0);
        spacing.scroll = egui::style::ScrollStyle {
            bar_width: 5.0,
            foreground_color: false,
            fade: egui::style::ScrollFadeStyle { strength: 0.0, ..Default::default() },
            ..egui::style::ScrollStyle::solid()
        };
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.4;
    });
    switch_to(ctx, &Theme::DARK);
}

/// Those that depend on the [`Room`].
fn set_sizes(style: &mut egui::Style) {
    style.text_styles = [
        (TextStyle::Small, regular(11.5)),
        (TextStyle::Body, regular(13.5)),
        (TextStyle::Button, regular(13.5)),
        (TextStyle::Heading, bold(18.0)),
        (TextStyle::Monospace, FontId::monospace(room::legible(12.0))),
    ]
    .into();
    style.spacing.interact_size = egui::Vec2::splat(control_height());
}

fn paint(visuals: &mut egui::Visuals, theme: &Theme) {
    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, theme.panel, Stroke::new(1.0, theme.line)),
        (&mut widgets.inactive, theme.raised, Stroke::NONE),
        (&mut widgets.hovered, theme.hovered, Stroke::new(1.0, theme.hovered)),
        // egui also draws the control that has the keyboard's focus this way.
        (&mut widgets.active, theme.hovered, Stroke::new(1.5, theme.accent)),
        (&mut widgets.open, theme.hovered, Stroke::NONE),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, outline);
        (widget.fg_stroke, widget.corner_radius, widget.expansion) =
            (Stroke::new(1.5, theme.text), CornerRadius::same(6), 0.0);
    }
    visuals.widgets.inactive.bg_fill = theme.edge;
    visuals.selection =
        egui::style::Selection { bg_fill: theme.accent_dim, stroke: Stroke::new(1.5, theme.accent) };
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
        (theme.panel, theme.panel, theme.backdrop);
    (visuals.faint_bg_color, visuals.code_bg_color) = (theme.stripe, theme.backdrop);
    (visuals.window_stroke, visuals.error_fg_color, visuals.hyperlink_color) =
        (Stroke::new(1.0, theme.hovered), theme.danger, theme.mark);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(12), CornerRadius::same(8));
    let shadow = Shadow { offset: [0, 4], blur: 14, spread: 0, color: theme.shadow };
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    (visuals.slider_trailing_fill, visuals.handle_shape) = (true, egui::style::HandleShape::Circle);
    visuals.weak_text_color = Some(theme.hint);
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke = Stroke::new(1.5, theme.accent);
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let icons =
        FontData::from_static(&icon::FONT).tweak(egui::FontTweak { scale: 1.12, ..Default::default() });
    fonts.font_data.insert("icons".to_owned(), icons.into());
    let fallbacks = [&fonts.families[&FontFamily::Proportional][..], &["Hack".to_owned()]].concat();
    for (family, name, bytes) in
        [(regular(1.0).family, "regular", Font::REGULAR.bytes), (bold(1.0).family, "bold", Font::BOLD.bytes)]
    {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [&[name.to_owned(), "icons".to_owned()], &fallbacks[..]].concat());
    }
    fonts
}
