//! The seasons and the user's own grounds.

use crate::parts::{self, dial};
use crate::script::Script;
use crate::viewer::{Paint, TabContext};
use egui::Ui;
use engine::World;
use foodweb::{MOST_SEASONS, WebSettings};
use std::collections::BTreeMap;
use ui::widgets::{self, Entry, icon};
use worlds::foodweb::picture::ground_colour;

/// What has been typed in place of each name.
#[derive(Default)]
pub struct Surroundings(BTreeMap<String, Entry>);

impl Surroundings {
    pub fn ui(&mut self, ui: &mut Ui, context: &mut TabContext) {
        let web = context.session.run().snapshot();
        self.0.retain(|name, _| web.settings().named(name).is_some());
        if !web.settings().seasons.is_empty() {
            self.seasons(ui, web.settings(), web.steps(), context);
        }
        if !web.settings().grounds.is_empty() {
            self.grounds(ui, web.settings(), context);
        }
    }

    fn name_row(&mut self, ui: &mut Ui, name: &str, context: &mut TabContext) {
        parts::name_row(ui, name, self.0.entry(name.to_owned()).or_default(), context);
    }

    fn seasons(&mut self, ui: &mut Ui, web: &WebSettings, step: u64, context: &mut TabContext) {
        widgets::section(ui, "Seasons, in steps");
        for season in &web.seasons {
            self.name_row(ui, &season.name, context);
            dial(ui, &format!("seasons.{}", season.name), context);
        }
        ui.horizontal(|ui| {
            let button = widgets::when(ui, web.seasons.len() < MOST_SEASONS, |ui| {
                widgets::button(ui, icon::PLUS, "Add a season", "It comes after the others")
            });
            if button.clicked() {
                let mut script = Script::new(web);
                let added = script.set("seasons", &[(&web.free_name("spring"), "30")]);
                context.carry_out(ui, added.map(|()| script));
            }
            web.season_at(step)
                .into_iter()
                .for_each(|now| widgets::note(ui, format!("It is {} now.", web.seasons[now].name)));
        });
    }

    fn grounds(&mut self, ui: &mut Ui, web: &WebSettings, context: &mut TabContext) {
        widgets::section(ui, "Grounds");
        for (place, ground) in web.grounds.iter().enumerate() {
            ui.horizontal(|ui| {
                let (paint, name) = (Some(Paint::OwnGround(place)), format!("Paint {}", ground.name));
                if widgets::icon_toggle(
                    ui,
                    context.viewer.paint == paint,
                    icon::PENCIL_SIMPLE,
                    &name,
                    "Then drag over the world",
                )
                .clicked()
                {
                    context.viewer.paint = paint.filter(|_| context.viewer.paint != paint);
                }
                ui.vertical(|ui| self.name_row(ui, &ground.name, context));
            });
            dial(ui, &format!("{}.shade", ground.name), context);
            parts::colour_row(ui, &format!("{}.colour", ground.name), ground_colour(web, place), context);
        }
        dial(ui, "count_by_ground", context);
        widgets::note(ui, "Each species' form on the Web page says where it lives.");
    }
}
