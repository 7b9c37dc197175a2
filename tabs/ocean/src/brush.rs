//! Painting fish, sharks, water and reef.

use egui::{Color32, Key, Ui, vec2};
use ocean::{Content, Ocean, OceanCommand, Place, Stroke};
use picture::sprite::Pose;
use ui::cells::{self, Dab};
use ui::keys;
use ui::services::Services;
use ui::session::Session;
use ui::sprites::Sprites;
use ui::widgets::{self, icon};
use worlds::ocean::picture::{SHEETS, emblem};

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

/// The tool in hand, and its size.
pub struct Brush {
    sprites: Sprites,
    /// An index into [`TOOLS`].
    tool: usize,
    pub tip: cells::Brush,
}

impl Default for Brush {
    fn default() -> Self {
        Self { sprites: Sprites::new(SHEETS), tool: 0, tip: cells::Brush::default() }
    }
}

impl Brush {
    pub fn is_in_hand(&self) -> bool {
        self.content().is_some()
    }

    pub fn put_down(&mut self) {
        self.tool = 0;
    }

    pub fn controls(&mut self, ui: &mut Ui) {
        if keys::typed(ui.ctx(), 'b') {
            self.tool = (self.tool + 1) % TOOLS.len();
        } else if keys::pressed(ui.ctx(), Key::Escape) {
            self.tool = 0;
        }
        let mut emblems = self.sprites.batch(ui.ctx(), SPRITE_SIZE);
        for (tool, (content, icon, name, tip)) in TOOLS.into_iter().enumerate() {
            let button = widgets::toggle(
                ui,
                tool == self.tool,
                icon,
                if widgets::is_cramped(ui) { "" } else { name },
                tip,
            );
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
            if content.is_none() && !widgets::is_cramped(ui) {
                widgets::divider(ui);
                widgets::muted(ui, "Paint");
            }
        }
        emblems.paint(ui.painter());
        if self.is_in_hand() {
            self.tip.size_slider(ui);
        }
    }

    pub fn content(&self) -> Option<Content> {
        TOOLS[self.tool].0
    }
}

/// Lays one part of a stroke, and tells whether it could.
pub fn lay(content: Content, dab: Dab, session: &mut Session<Ocean>, services: &mut Services) -> bool {
    let [from, to] = [dab.from, dab.to].map(|[x, y]| Place { x, y });
    let stroke = Stroke { content, from, to, radius: dab.radius };
    services.report(session.driver.apply(OceanCommand::Paint(stroke), dab.joined)).is_some()
}
