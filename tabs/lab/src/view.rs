//! What the chart shows of a sweep, and the buttons that choose it.

use egui::{ComboBox, Ui};
use engine::Refusal;
use lab::{Chart, Combination, Measure, Plan, Results};
use std::sync::Arc;
use ui::widgets;

/// With more populations than this, their means go under More.
const MOST_MEANS: usize = 3;
/// The room that the row needs for each of its buttons.
const BUTTON_ROOM: f32 = 112.0;

/// It outlasts a sweep, so it knows its measure by name.
#[derive(Clone, Default)]
pub struct View {
    word: String,
    /// The formula in its field, if that is on show, and why it was not taken.
    typed: Option<(String, Option<Refusal>)>,
    /// The one combination whose counts over time are on show.
    pub only: Option<Combination>,
    /// The earlier sweep that is laid under the present one.
    pub under: Option<Arc<Results>>,
}

impl View {
    pub fn of(word: String) -> Self {
        Self { word, ..Self::default() }
    }

    pub fn measure(&self, plan: &Plan) -> Measure {
        self.showing(plan).0
    }

    pub fn showing(&self, plan: &Plan) -> (Measure, Option<Plan>) {
        plan.showing(&self.word).unwrap_or((Measure::SURVIVAL, None))
    }

    /// The results as its chart needs them, which for a formula is summed up afresh.
    pub fn of_results(&self, results: &Arc<Results>) -> Arc<Results> {
        match self.showing(results.plan()) {
            (_, Some(plan)) => Arc::new(results.under(plan)),
            _ => Arc::clone(results),
        }
    }

    /// A field for a formula of the table's columns.
    pub fn formula_row(&mut self, ui: &mut Ui, plan: &Plan) {
        let Some((text, refusal)) = &mut self.typed else { return };
        let field = widgets::text_field(
            ui,
            "Formula",
            text,
            "Such as mean_wolves / mean_sheep",
            ui.available_width().min(480.0),
            refusal.is_some(),
        );
        if widgets::was_entered(&field) {
            *refusal = plan.showing(text).map(|_| text.clone_into(&mut self.word)).err();
        }
        refusal.iter().for_each(|refusal| widgets::error(ui, refusal));
    }

    pub fn chart<'a>(&'a self, results: &'a Results) -> Chart<'a> {
        let chart = results.chart(self.measure(results.plan())).only(self.only);
        self.under.iter().fold(chart, |chart, under| chart.over(under.plan(), under.summaries()))
    }

    /// A button for each of the usual measures, as far as there is room, and a menu of the rest.
    pub fn choices(&mut self, ui: &mut Ui, plan: &Plan) {
        let now = self.measure(plan);
        let has_panels = now.is_over_time() && plan.combination_count() > 1;
        let room =
            ((ui.available_width() / BUTTON_ROOM) as usize).saturating_sub(1 + usize::from(has_panels));
        let means = plan.means().filter(|_| plan.population_count() <= MOST_MEANS);
        let usual: Vec<Measure> =
            [Measure::SURVIVAL, Measure::OverTime].into_iter().chain(means).take(room).collect();
        for &measure in &usual {
            if widgets::toggle(ui, measure == now, "", &plan.label(measure), &plan.subject(measure)).clicked()
            {
                self.word = plan.word_for(measure);
            }
        }
        let text = match usual.contains(&now) {
            true => egui::RichText::new("More"),
            false => egui::RichText::new(if now == Measure::Formula {
                "Formula".to_owned()
            } else {
                plan.label(now)
            })
            .color(ui::theme::colours().accent),
        };
        let menu = widgets::drop_down(ui, menu("measures", text), |ui| {
            if item(ui, self.typed.is_some(), "A formula…", "Work a figure out from the columns of the table")
            {
                self.typed = self.typed.is_none().then(Default::default);
            }
            for measure in plan.measures().into_iter().filter(|measure| !usual.contains(measure)) {
                if item(ui, measure == now, &plan.label(measure), &plan.subject(measure)) {
                    self.word = plan.word_for(measure);
                }
            }
        });
        widgets::named(menu, "More figures", "Chart any other column of the table");
        if has_panels {
            self.panel_menu(ui, plan);
        }
    }

    fn panel_menu(&mut self, ui: &mut Ui, plan: &Plan) {
        let text = if self.only.is_some() { "One panel" } else { "All panels" };
        let menu = widgets::drop_down(ui, menu("panels", text), |ui| {
            if item(ui, self.only.is_none(), "All panels", "As many combinations as there is room for") {
                self.only = None;
            }
            for combination in plan.combinations() {
                let name = format!("Only {}", plan.describe(combination));
                if item(ui, self.only == Some(combination), &name, "Show it alone, and large") {
                    self.only = Some(combination);
                }
            }
        });
        widgets::named(menu, "Panels", "Show one combination alone");
    }
}

fn menu(id: &str, text: impl Into<egui::WidgetText>) -> ComboBox {
    ComboBox::from_id_salt(id).selected_text(text).width(60.0).height(480.0)
}

/// One line of a menu, and whether it was chosen.
fn item(ui: &mut Ui, is_chosen: bool, name: &str, tip: &str) -> bool {
    ui.spacing_mut().item_spacing.y = 1.0;
    widgets::named(ui.selectable_label(is_chosen, name), name, tip).clicked()
}
