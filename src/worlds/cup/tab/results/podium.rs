//! The champions and their trophy.

use crate::worlds::cup::picture::{Kit, TROPHY};
use crate::worlds::cup::tab::parts;
use crate::worlds::cup::tab::stage::figure::{self, Look, Stance};
use crate::worlds::cup::tab::stage::stadium;
use cup::report::Report;
use cup::{Cup, Shirt};
use egui::{Align2, Color32, Id, Mesh, Painter, Pos2, Rect, RichText, Ui, Vec2, pos2, vec2};
use picture::svg;
use ui::theme;

/// The champions with the trophy, and the honours beside them.
pub fn ui(ui: &mut Ui, cup: &Cup, report: &Report) {
    parts::card(ui, |ui| {
        ui.horizontal_top(|ui| {
            let (scene, _) = ui.allocate_exact_size(vec2(290.0, 150.0), egui::Sense::hover());
            let (painter, kit, team) =
                (ui.painter_at(scene), Kit::of(cup, report.champion), cup.team(report.champion));
            painter.rect_filled(scene, 8, theme::colours().backdrop);
            stadium::confetti(&painter, scene.shrink(6.0), kit, 1.0);
            let floor = scene.bottom() - 14.0;
            painter.rect_filled(
                scene.with_min_y(floor),
                egui::CornerRadius { sw: 8, se: 8, ..Default::default() },
                theme::colours().hovered,
            );
            let trophy =
                Align2::CENTER_BOTTOM.anchor_size(pos2(scene.center().x, floor + 6.0), Vec2::splat(96.0));
            paint_trophy(&painter, trophy);
            for (shirt, across) in Shirt::ALL.into_iter().zip([-116.0, -66.0, 66.0, 116.0]) {
                let mut look = Look::of(team.player_name(shirt), kit);
                look.number = Some(shirt.number());
                figure::person(
                    &painter,
                    pos2(scene.center().x + across, floor),
                    70.0,
                    &look,
                    Stance { arms: 1.0, ..Stance::default() },
                );
            }
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, (label, text)) in report.honours.iter().enumerate() {
                    let (font, colour) = if index == 0 {
                        (theme::bold(24.0), theme::colours().accent)
                    } else {
                        (theme::regular(13.5), theme::colours().text)
                    };
                    ui.label(RichText::new(*label).size(11.5).color(theme::colours().muted));
                    ui.add(egui::Label::new(RichText::new(text).font(font).color(colour)).wrap());
                    ui.add_space(3.0);
                }
            });
        });
    });
}

pub fn paint_trophy(painter: &Painter, rect: Rect) {
    let (ctx, id) = (painter.ctx(), Id::new("trophy"));
    let texture = ctx.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
        let picture = svg::render(TROPHY, 192);
        let image = egui::ColorImage::from_rgba_premultiplied([192, 192], picture.data());
        let texture = ctx.load_texture("trophy", image, egui::TextureOptions::LINEAR);
        ctx.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    });
    let mut mesh = Mesh::with_texture(texture.id());
    mesh.add_rect_with_uv(rect, Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0)), Color32::WHITE);
    painter.add(mesh);
}
