//! Painting fish, sharks, water and reef.

use super::view::Sight;
use crate::worlds::ocean::picture::{SHEETS, emblem};
use egui::{Color32, CursorIcon, Key, Painter, Pos2, Response, Slider, Ui, vec2};
use engine::words::counted;
use ocean::{Content, Ocean, OceanCommand, Place, Stroke};
use picture::sprite::Pose;
use ui::services::Services;
use ui::session::Session;
use ui::sprites::Sprites;
use ui::widgets::{self, icon};
use ui::{keys, theme};

/// In place of an icon, room for a sprite.
const FOR_SPRITE: &str = "     ";
const SPRITE_SIZE: f32 = 21.0;

/// What the left button does: a brush's content, or none; its icon, name and tooltip.
const TOOLS: [(Option<Content>, &str, &str, &str); 5] = [
    (None, icon::HAND, "Look", "Drag to pan, and point at an animal to see its age (Esc)"),
    (Some(Content::Fish), FOR_SPRITE, "Fish", "Paint fish (B for the next brush)"),
    (Some(Content::Shark), FOR_SPRITE, "Sharks", "Paint sharks (B for the next brush)"),
    (Some(Content::Water), icon::DROP, "Water", "Paint empty water, over reefs too (B for the next brush)"),
    (Some(Content::Reef), FOR_SPRITE, "Reef", "Paint reef, which nothing enters (B for the next brush)"),
];

pub struct Brush {
    sprites: Sprites,
    /// An index into [`TOOLS`].
    tool: usize,
    radius: u32,
    widest_radius: u32,
    drag: Option<Drag>,
}

/// A press of the button, while it lasts.
struct Drag {
    /// Where the pointer was last, and whether that was over the ocean.
    at: Place,
    inside: bool,
    /// Whether it has painted yet: the rest then joins that in one undo.
    begun: bool,
}

impl Default for Brush {
    fn default() -> Self {
        Self { sprites: Sprites::new(SHEETS), tool: 0, radius: 0, widest_radius: 0, drag: None }
    }
}

impl Brush {
    pub fn is_in_hand(&self) -> bool {
        self.content().is_some()
    }

    /// Makes the brush a handy size for an ocean.
    pub fn suit(&mut self, [width, height]: [u32; 2]) {
        let longest = width.max(height);
        (self.radius, self.widest_radius) = (longest / 64, (longest / 8).clamp(2, 512));
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        if keys::typed(ui.ctx(), 'b') {
            self.tool = (self.tool + 1) % TOOLS.len();
        } else if keys::pressed(ui.ctx(), Key::Escape) {
            self.tool = 0;
        }
        let mut emblems = self.sprites.batch(ui.ctx(), SPRITE_SIZE);
        for (tool, (content, icon, name, tip)) in TOOLS.into_iter().enumerate() {
            let button = widgets::toggle(ui, tool == self.tool, icon, name, tip);
            // The settings have fields called Fish and Sharks, so a brush goes by what it does.
            let name = content.map_or(name.to_owned(), |_| format!("Paint {}", name.to_lowercase()));
            button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
            if button.clicked() {
                self.tool = tool;
            }
            if let Some(sprite) = content.and_then(emblem) {
                let centre = button.rect.left_center() + vec2(16.0, 0.0);
                emblems.add(sprite, Pose::upright(centre.into(), SPRITE_SIZE), Color32::WHITE);
            }
            if content.is_none() {
                widgets::divider(ui);
                widgets::muted(ui, "Paint");
            }
        }
        emblems.paint(ui.painter());
        widgets::when(ui, self.is_in_hand(), |ui| self.size_slider(ui));
    }

    /// Paints along the pointer's way since the last frame.
    pub fn paint(
        &mut self,
        response: &Response,
        sight: &Sight,
        session: &mut Session<Ocean>,
        services: &mut Services,
    ) {
        let (held, pressed_at) =
            response.ctx.input(|input| (input.pointer.primary_down(), input.pointer.press_origin()));
        let is_painting = (held && response.is_pointer_button_down_on())
            || response.clicked()
            || response.drag_stopped_by(egui::PointerButton::Primary);
        if let (Some(content), Some(pointer)) = (self.content(), response.interact_pointer_pos())
            && is_painting
        {
            let from = pressed_at.unwrap_or(pointer);
            let drag = self.drag.get_or_insert_with(|| Drag::at(from, sight));
            let next = Drag::at(pointer, sight);
            // A line that crosses the edge runs right up to it, but none is drawn along the outside.
            if (drag.inside || next.inside) && (!drag.begun || next.at != drag.at) {
                let stroke = Stroke { content, from: drag.at, to: next.at, radius: self.radius };
                drag.begun |=
                    services.report(session.driver.apply(OceanCommand::Paint(stroke), drag.begun)).is_some();
                // The counts and the history were laid out before this.
                response.ctx.request_repaint();
            }
            (drag.at, drag.inside) = (next.at, next.inside);
        }
        if !held {
            self.drag = None;
        }
        if response.dragged() && self.drag.is_none() {
            response.ctx.set_cursor_icon(CursorIcon::Move);
        } else if response.hovered() && self.is_in_hand() {
            response.ctx.set_cursor_icon(CursorIcon::Crosshair);
        }
    }

    /// Paints once, as a click at `place` would.
    pub fn dab(&self, place: Place, session: &mut Session<Ocean>, services: &mut Services) {
        if let Some(content) = self.content() {
            let stroke = Stroke { content, from: place, to: place, radius: self.radius };
            services.report(session.apply(OceanCommand::Paint(stroke)));
        }
    }

    /// Shows what a click at `place` would cover: light on dark, so that it shows over anything.
    pub fn outline(&self, painter: &Painter, sight: &Sight, place: Place) {
        let cell = sight.rect_of(place);
        for stroke in [(3.5, theme::colours().backdrop.gamma_multiply(0.7)), (1.5, theme::colours().text)] {
            if self.is_in_hand() && self.radius > 0 {
                painter.circle_stroke(cell.center(), (self.radius as f32 + 0.5) * cell.width(), stroke);
            } else {
                let square = cell.expand((2.0 - cell.width() / 2.0).max(1.0));
                painter.rect_stroke(square, cell.width() / 8.0, stroke, egui::StrokeKind::Middle);
            }
        }
    }

    fn content(&self) -> Option<Content> {
        TOOLS[self.tool].0
    }

    fn size_slider(&mut self, ui: &mut Ui) {
        let mut across = 2 * self.radius + 1;
        (ui.spacing_mut().slider_width, ui.spacing_mut().interact_size.y) = (84.0, 16.0);
        ui.visuals_mut().selection.bg_fill = theme::colours().accent.gamma_multiply(0.6);
        let slider = Slider::new(&mut across, 1..=2 * self.widest_radius + 1).logarithmic(true).step_by(2.0);
        widgets::named(ui.add(slider.show_value(false)), "Brush size", "How wide the brush is");
        self.radius = across / 2;
        widgets::readout(ui, 62.0, counted(across, "cell"));
    }
}

impl Drag {
    fn at(pointer: Pos2, sight: &Sight) -> Self {
        Self { at: sight.cell_nearest(pointer), inside: sight.cell_under(pointer).is_some(), begun: false }
    }
}
