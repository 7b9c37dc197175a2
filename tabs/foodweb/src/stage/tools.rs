//! The palette of brushes, and painting with them.

use crate::viewer::{Paint, TabContext};
use egui::{Pos2, Rect};
use engine::World;
use engine::words::capitalised;
use foodweb::{Brush, FoodWeb, Stroke, WebCommand, WebSettings};
use ui::cells::Dab;
use ui::services::Services;
use ui::session::Session;
use ui::sprites::Sprites;
use ui::stage::{self, Emblem, Tool};
use ui::theme;
use ui::widgets::icon;
use worlds::foodweb::picture::{ground_colour, is_water, soil};

/// The brushes that every web has, each with its icon, name and tooltip.
const FIXED: [(Paint, &str, &str, &str); 4] = [
    (Paint::Rock, icon::MOUNTAINS, "Rock", "Paint rock, where nothing grows or passes"),
    (Paint::Refuge, icon::SHIELD, "Refuge", "Paint refuge, where no animal is caught"),
    (Paint::Ground, icon::ERASER, "Ground", "Paint plain ground, over any other"),
    (Paint::Clear, icon::BROOM, "Clear", "Sweep away the plants and the animals"),
];

/// Shows the palette, and returns where it is.
pub fn palette(ctx: &egui::Context, room: Rect, graph_height: f32, context: &mut TabContext) -> Rect {
    let (web, viewer) = (context.session.world().settings(), &mut *context.viewer);
    let (looks, ground) = (web.appearances(), theme::colour(soil(web)));
    let species = web.cast().map(|(id, species)| Tool {
        value: Paint::Species(id),
        emblem: Emblem::Mesh(
            viewer.art.emblem(ctx, looks[id.index()], Pos2::ZERO, stage::EMBLEM_SIDE),
            ground,
        ),
        name: capitalised(&species.name),
        tip: format!("Paint {} (B for the next brush)", species.name),
    });
    let fixed = FIXED.map(|(value, mark, name, tip)| Tool {
        value,
        emblem: Emblem::Icon(mark),
        name: name.to_owned(),
        tip: format!("{tip} (B for the next brush)"),
    });
    let grounds = web.grounds.iter().enumerate().map(|(place, ground)| Tool {
        value: Paint::OwnGround(place),
        emblem: Emblem::Swatch(
            if is_water(&ground.name) { icon::WAVES } else { icon::MAP_PIN },
            theme::colour(ground_colour(web, place)),
        ),
        name: capitalised(&ground.name),
        tip: format!("Paint {} (B for the next brush)", ground.name),
    });
    let tools: Vec<_> = species.chain(grounds).chain(fixed).collect();
    stage::palette(ctx, room, graph_height, &mut Sprites::new(&[]), &tools, &mut viewer.paint)
}

impl Paint {
    /// What a stroke does, as the premise says it.
    pub fn deed(self, web: &WebSettings) -> String {
        match self {
            Self::Species(id) => format!("Paint {}", web.species(id).map_or("", |species| &species.name)),
            Self::OwnGround(place) => {
                format!("Paint {}", web.grounds.get(place).map_or("", |ground| &ground.name))
            }
            _ => FIXED.iter().filter(|(own, ..)| *own == self).map(|(.., tip)| *tip).collect(),
        }
    }

    /// Lays one part of a stroke, and tells whether it could.
    pub fn lay(
        self,
        Dab { from, to, radius, joined }: Dab,
        session: &mut Session<FoodWeb>,
        services: &mut Services,
    ) -> bool {
        let brush = match self {
            Self::Species(id) => match session.world().settings().species(id) {
                Some(species) => Brush::Species(species.name.clone()),
                None => return false,
            },
            Self::OwnGround(place) => match session.world().settings().grounds.get(place) {
                Some(ground) => Brush::OwnGround(ground.name.clone()),
                None => return false,
            },
            Self::Rock => Brush::Rock,
            Self::Refuge => Brush::Refuge,
            Self::Ground => Brush::Ground,
            Self::Clear => Brush::Clear,
        };
        services
            .report(session.driver.apply(WebCommand::Paint(Stroke { brush, from, to, radius }), joined))
            .is_some()
    }
}
