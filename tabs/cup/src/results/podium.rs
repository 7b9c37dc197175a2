//! The champions and their trophy.

use crate::parts;
use crate::stage::figure::{self, Look, Stance};
use crate::stage::stadium;
use cup::report::Report;
use cup::{Cup, Shirt, TeamId};
use egui::{Align2, Color32, Id, Mesh, Painter, Pos2, Rect, RichText, Ui, Vec2, vec2};
use picture::svg;
use ui::theme;
use worlds::cup::picture::{Kit, TROPHY};

/// The champions with the trophy, and the honours beside them.
pub fn ui(ui: &mut Ui, cup: &Cup, report: &Report) {
    parts::card(ui, |ui| {
        ui.horizontal_top(|ui| {
            let (scene, _) = ui.allocate_exact_size(vec2(290.0, 150.0), egui::Sense::hover());
            let painter = ui.painter_at(scene);
            painter.rect_filled(scene, 8, theme::colours().backdrop);
            stadium::confetti(&painter, scene.shrink(6.0), Kit::of(cup, report.champion), 1.0);
            let floor = scene.bottom() - 14.0;
            painter.rect_filled(
                scene.with_min_y(floor),
                egui::CornerRadius { sw: 8, se: 8, ..Default::default() },
                theme::colours().hovered,
            );
            paint_team(&painter, scene.with_max_y(floor), cup, report.champion, 0.0);
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (label, text)) in report.honours.iter().chain([&report.users_team]).enumerate() {
                    let (font, colour) = if index == 0 {
                        (theme::bold(24.0), theme::colours().accent)
                    } else {
                        (theme::regular(13.5), theme::colours().text)
                    };
                    ui.label(RichText::new(*label).font(theme::regular(11.5)).color(theme::colours().muted));
                    ui.add(egui::Label::new(RichText::new(text).font(font).color(colour)).wrap());
                    ui.add_space(3.0);
                }
            });
        });
    });
}

/// A team in a row along the bottom of `rect`. The champions stand round their trophy, and hop for joy
/// while `joy`, in seconds, goes on rising.
pub fn paint_team(painter: &Painter, rect: Rect, cup: &Cup, team: TeamId, joy: f32) {
    let (has_won, height) =
        (cup.bracket().champion() == Some(team), (0.7 * rect.height()).min(rect.width() / 4.2));
    let places = if has_won { [-1.65, -0.92, 0.92, 1.65] } else { [-1.11, -0.37, 0.37, 1.11] };
    if has_won {
        let foot = rect.center_bottom() + vec2(0.0, 0.08 * height);
        paint_trophy(painter, Align2::CENTER_BOTTOM.anchor_size(foot, Vec2::splat(1.35 * height)));
    }
    for (shirt, across) in Shirt::ALL.into_iter().zip(places) {
        let feet = rect.center_bottom() + vec2(across * height, 0.0);
        let beat = if shirt.index() % 2 == 0 { 2.0 } else { 1.5 };
        let hop = if has_won { 0.16 * height * (beat * std::f32::consts::PI * joy).sin().abs() } else { 0.0 };
        let stance = Stance { arms: f32::from(has_won), ..Stance::default() };
        paint_player(painter, (feet, hop), height, cup, (team, shirt), stance);
    }
}

/// One player in their team's kit, `lift` above their shadow.
pub fn paint_player(
    painter: &Painter,
    (feet, lift): (Pos2, f32),
    height: f32,
    cup: &Cup,
    (team, shirt): (TeamId, Shirt),
    stance: Stance,
) {
    let mut look = Look::of(cup.team(team).player_name(shirt), Kit::of(cup, team));
    look.number = Some(shirt.number());
    figure::shadow(painter, feet, 0.22 * height);
    figure::person(painter, feet - vec2(0.0, lift), height, &look, stance);
}

pub fn paint_trophy(painter: &Painter, rect: Rect) {
    let (ctx, id) = (painter.ctx(), Id::new("trophy"));
    let texture = ctx.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let image = ui::cells::image(&svg::render(TROPHY, 192));
        let texture = ctx.load_texture("trophy", image, egui::TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(rect, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), Color32::WHITE);
    painter.add(mesh);
}
