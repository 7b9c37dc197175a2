//! The two sets of colours.

use super::colour;
use egui::Color32;

/// The interface's colours, by role. Art, such as the pitch and the sprites, has its own.
#[derive(Debug, PartialEq)]
pub struct Theme {
    /// Which of egui's own two looks supplies whatever is not named here.
    pub(super) base: egui::Theme,
    /// Behind the worlds, and inside fields.
    pub backdrop: Color32,
    pub panel: Color32,
    /// Every other row of a table.
    pub stripe: Color32,
    /// Buttons and cards, which stand out from a panel.
    pub raised: Color32,
    pub hovered: Color32,
    pub line: Color32,
    /// The outline of a field, and the rail of a slider.
    pub edge: Color32,
    pub shadow: Color32,
    pub text: Color32,
    pub muted: Color32,
    /// The hint in an empty field.
    pub hint: Color32,
    /// Whatever is selected.
    pub accent: Color32,
    /// Text on a ground of the accent.
    pub on_accent: Color32,
    /// The ground of a selected control, under accent text.
    pub accent_dim: Color32,
    pub danger: Color32,
    /// Measuring and marking: the radius, and interventions.
    pub mark: Color32,
    /// Outlines and captions that lie straight on a world or the pitch.
    pub over_art: Color32,
    /// What went well.
    pub success: Color32,
}

impl Theme {
    pub const DARK: Self = Self {
        base: egui::Theme::Dark,
        backdrop: colour(picture::BACKDROP),
        panel: Color32::from_rgb(0x18, 0x24, 0x2b),
        stripe: Color32::from_rgb(0x1d, 0x2b, 0x33),
        raised: Color32::from_rgb(0x26, 0x37, 0x41),
        hovered: Color32::from_rgb(0x34, 0x4a, 0x57),
        line: Color32::from_rgb(0x2d, 0x3f, 0x49),
        edge: Color32::from_rgb(0x5e, 0x73, 0x7e),
        shadow: Color32::from_black_alpha(90),
        text: Color32::from_rgb(0xea, 0xf0, 0xec),
        muted: Color32::from_rgb(0xaa, 0xbc, 0xc1),
        hint: Color32::from_rgb(0x74, 0x85, 0x8b),
        accent: Color32::from_rgb(0xf6, 0xc8, 0x62),
        on_accent: colour(picture::BACKDROP),
        accent_dim: Color32::from_rgb(0x4b, 0x46, 0x2c),
        danger: Color32::from_rgb(0xff, 0x9f, 0x93),
        mark: Color32::from_rgb(0x86, 0xd7, 0xff),
        over_art: Color32::WHITE,
        success: Color32::from_rgb(0xa4, 0xf0, 0x8c),
    };

    /// For a bright room, where a projector shows black as grey.
    pub const LIGHT: Self = Self {
        base: egui::Theme::Light,
        backdrop: Color32::from_rgb(0xf0, 0xf2, 0xec),
        panel: Color32::from_rgb(0xff, 0xff, 0xfd),
        stripe: Color32::from_rgb(0xf5, 0xf7, 0xf2),
        raised: Color32::from_rgb(0xe4, 0xea, 0xe4),
        hovered: Color32::from_rgb(0xd0, 0xdb, 0xd4),
        line: Color32::from_rgb(0xcb, 0xd4, 0xce),
        edge: Color32::from_rgb(0x84, 0x94, 0x93),
        shadow: Color32::from_black_alpha(40),
        text: Color32::from_rgb(0x16, 0x23, 0x2a),
        muted: Color32::from_rgb(0x48, 0x5a, 0x60),
        hint: Color32::from_rgb(0x62, 0x70, 0x74),
        accent: Color32::from_rgb(0x8f, 0x47, 0x00),
        on_accent: Color32::WHITE,
        accent_dim: Color32::from_rgb(0xfd, 0xe7, 0xb0),
        danger: Color32::from_rgb(0xad, 0x22, 0x18),
        mark: Color32::from_rgb(0x0a, 0x5a, 0x94),
        over_art: Color32::WHITE,
        success: Color32::from_rgb(0x1b, 0x66, 0x24),
    };
}

/// What WCAG AA asks of text.
pub const LEAST_CONTRAST: f32 = 4.5;

/// As WCAG 2 defines it, from 1 to 21.
pub fn contrast(one: Color32, other: Color32) -> f32 {
    let [one, other] = [one, other]
        .map(egui::Rgba::from)
        .map(|light| 0.2126 * light.r() + 0.7152 * light.g() + 0.0722 * light.b() + 0.05);
    (one / other).max(other / one)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn contrast_agrees_with_the_published_figures() {
        assert!((contrast(Color32::BLACK, Color32::WHITE) - 21.0).abs() < 0.01);
        assert!((contrast(Color32::WHITE, Color32::from_gray(0x76)) - 4.54).abs() < 0.01);
    }

    #[test]
    fn both_themes_meet_wcag_aa() {
        let mut faults = Vec::new();
        for theme in [Theme::DARK, Theme::LIGHT] {
            let mut demand = |least: f32, inks: &[Color32], grounds: &[Color32]| {
                for (&ink, &ground) in inks.iter().flat_map(|ink| grounds.iter().map(move |on| (ink, on))) {
                    let ratio = contrast(ink, ground);
                    faults.extend((ratio < least).then(|| format!("{ink:?} on {ground:?} is {ratio}")));
                }
            };
            let Theme { backdrop, panel, stripe, raised, hovered, accent_dim, text, accent, .. } = theme;
            let inks = [text, theme.muted, accent, theme.danger, theme.mark, theme.success];
            demand(4.5, &inks, &[backdrop, panel, stripe, raised, hovered, accent_dim]);
            // A floating card lets any world show through.
            let card = panel.gamma_multiply(super::super::CARD_OPACITY);
            demand(4.5, &inks, &[Color32::BLACK.blend(card), Color32::WHITE.blend(card)]);
            super::super::switch_to(
                &egui::Context::default(),
                if theme == Theme::DARK { &Theme::DARK } else { &Theme::LIGHT },
            );
            let species = [engine::predation::PREY, engine::Rgb(255, 255, 255), engine::Rgb(0, 0, 60)];
            demand(4.5, &species.map(crate::figures::line_colour), &[panel, raised]);
            demand(4.5, &[theme.hint], &[backdrop]);
            demand(4.5, &[theme.on_accent], &[accent]);
            demand(3.0, &[theme.edge], &[panel, text]);
        }
        assert_eq!(faults, [""; 0]);
    }
}
