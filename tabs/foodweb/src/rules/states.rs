//! Each group of a species' states as a diagram, and the form of the state that is chosen in it.

use super::activity::rate;
use super::card::Cards;
use super::sentence::{Slot, outcome, sentence_of};
use crate::diagram::{self, Beads, Layout, is_deleted};
use crate::parts::{self, dial};
use crate::script::{Script, typed_list};
use crate::viewer::TabContext;
use egui::{Align2, Rect, Response, Sense, Ui};
use engine::World;
use engine::number::exact;
use engine::run::Run;
use engine::series::figure;
use engine::settings::{Amount, Value};
use engine::words::{capitalised, counted, grouped};
use foodweb::{DEAD, FoodWeb, Outcome, Recorded, Rule, Selection, SpeciesId, Subject, Test, WebCommand};
use ui::figures::line_colour;
use ui::theme;
use ui::widgets::{self, Entry, icon};

const AMOUNTS: [Amount; 4] =
    [Amount::Count(1), Amount::Percent(10.0), Amount::Percent(60.0), Amount::Percent(90.0)];

/// The state that is chosen, and what has been typed for it.
#[derive(Default)]
pub struct States {
    beads: Beads,
    /// With its species' name.
    chosen: Option<[String; 2]>,
    name: Entry,
}

/// One group. A node is a state's place in it, or the place after those for death.
struct Group<'a> {
    web: &'a FoodWeb,
    id: SpeciesId,
    number: usize,
    name: &'a str,
    states: &'a [String],
}

/// What one rule does from one node to another.
struct Passage<'a> {
    ends: [usize; 2],
    rule: &'a Rule,
    /// Whether it is what happens when the chance fails.
    is_otherwise: bool,
    /// How many take it in a step.
    rate: f64,
}

impl<'a> Group<'a> {
    fn who(&self) -> &'a str {
        &self.web.settings()[self.id].name
    }

    fn name_of(&self, node: usize) -> &'a str {
        self.states.get(node).map_or(DEAD, |state| state)
    }

    fn count(&self, state: &str) -> u32 {
        let column = self.web.settings().column_of(&Recorded::State(self.id, state.to_owned()));
        column.map_or(0, |column| figure(self.web.figures().as_ref(), column))
    }

    /// A rule that applies in several states has its flow shared equally among them. Death shows only where it goes
    /// by this group.
    fn passages(&self, run: &Run<FoodWeb>) -> Vec<Passage<'a>> {
        let (settings, mut all) = (self.web.settings(), Vec::new());
        for (rule, meaning) in
            settings.rules_about(self.id).filter_map(|rule| Some((rule, settings.meaning(rule).ok()?)))
        {
            let tests = meaning.clauses.iter().filter(|own| own.subject == Subject::Group(self.number));
            let allows = |state: usize| {
                tests.clone().all(|own| matches!(own.test, Test::Among(bits) if bits >> state & 1 == 1))
            };
            let [fired, failed] =
                [Recorded::Fired, Recorded::Otherwise].map(|what| rate(run, &what(rule.name.clone())));
            for (outcome, is_otherwise, rate) in
                [(meaning.outcome, false, fired - failed), (meaning.otherwise, true, failed)]
            {
                let to = match outcome {
                    Some(Outcome::State { group, state }) if group == self.number => state,
                    Some(Outcome::Dead) if tests.clone().next().is_some() => self.states.len(),
                    _ => continue,
                };
                let sources: Vec<usize> =
                    (0..self.states.len()).filter(|&from| from != to && allows(from)).collect();
                all.extend(sources.iter().map(|&from| Passage {
                    ends: [from, to],
                    rule,
                    is_otherwise,
                    rate: rate / sources.len() as f64,
                }));
            }
        }
        all
    }
}

impl States {
    pub fn ui(&mut self, ui: &mut Ui, cards: &mut Cards, context: &mut TabContext) {
        self.beads.travel(ui, context.session.driver.is_running());
        let web = context.session.run().snapshot();
        for (id, species) in web.settings().cast() {
            for (number, (name, states)) in species.makeup.states.iter().enumerate() {
                let group = Group { web: &web, id, number, name, states };
                ui.push_id((id, name), |ui| {
                    self.title(ui, &group, context);
                    self.diagram(ui, &group, cards, context);
                    match states.iter().position(|state| self.is_chosen(&group, state)) {
                        Some(place) => self.form(ui, &group, place, cards, context),
                        None => widgets::note(
                            ui,
                            "Drag from one box to another to make a rule. Click a box to put animals in it.",
                        ),
                    }
                });
            }
        }
    }

    fn is_chosen(&self, group: &Group, state: &str) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| *chosen == [group.who(), state])
    }

    fn choose(&mut self, group: &Group, state: &str) {
        self.chosen = (!self.is_chosen(group, state)).then(|| [group.who(), state].map(str::to_owned));
        self.name.clear();
    }

    fn title(&mut self, ui: &mut Ui, group: &Group, context: &mut TabContext) {
        let (who, name) = (group.who(), group.name);
        ui.horizontal(|ui| {
            widgets::from_right(ui, |ui| {
                let tip = "Take these states out, with the rules that cannot do without them";
                if widgets::quiet_button(ui, false, icon::TRASH, &format!("Remove {name} of {who}"), tip)
                    .clicked()
                {
                    context.apply(ui, WebCommand::Withdraw { thing: format!("{who}.{name}") });
                }
                let button = ui.button(widgets::caption(icon::PLUS, "State"));
                if widgets::named(button, &format!("Add a state to {name} of {who}"), "Add a box").clicked() {
                    let mut script = Script::new(group.web.settings());
                    let state = script.own_name(group.id, "new");
                    let states: Vec<&str> = group.states.iter().chain([&state]).map(String::as_str).collect();
                    let added = script.set(who, &[(&format!("states.{name}"), &typed_list(&states))]);
                    if context.carry_out(ui, added.map(|()| script)) {
                        self.choose(group, &state);
                        self.name.focus();
                    }
                }
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    parts::heading(ui, &format!("{who}: {name}"))
                });
            })
        });
    }

    fn diagram(&mut self, ui: &mut Ui, group: &Group, cards: &mut Cards, context: &mut TabContext) {
        let (passages, nodes) =
            (group.passages(context.session.run()), Vec::from_iter(0..=group.states.len()));
        let between = |ends: [usize; 2]| passages.iter().filter(move |own| own.ends == ends);
        let levels: Vec<_> = nodes.chunks(if nodes.len() > 6 { 3 } else { 2 }).map(<[_]>::to_vec).collect();
        let layout = Layout::new(
            &levels,
            |from, to| between([from, to]).next().is_some(),
            ui.cursor().min,
            ui.available_width(),
        );
        ui.allocate_rect(layout.bounds, Sense::hover());
        let flow = |ends| between(ends).map(|own| own.rate).sum::<f64>();
        let most = layout.arrows.iter().map(|arrow| flow([arrow.from, arrow.to])).fold(1e-9, f64::max);
        let marks = group.web.settings().state_marks();
        let mark =
            |node| marks.iter().find(|mark| mark.species == group.id && mark.state == group.name_of(node));
        for arrow in &layout.arrows {
            let colour = mark(arrow.to).map_or(theme::colours().muted, |mark| line_colour(mark.colour));
            arrow.draw(ui.painter(), (flow([arrow.from, arrow.to]) / most) as f32, colour, self.beads);
        }
        let mut boxes = Vec::new();
        for &(node, rect) in &layout.nodes {
            let (response, square) = self.node(ui, group, (node, rect), context);
            match mark(node) {
                Some(mark) => {
                    context.viewer.art.draw(ui.painter(), group.web.settings().appearance(group.id), square);
                    if mark.is_worn {
                        context.viewer.art.draw_mark(
                            ui.painter(),
                            mark,
                            square.right_top() + egui::vec2(-6.0, 7.0),
                            16.0,
                        );
                    }
                }
                None => {
                    _ = ui.painter().text(
                        square.center(),
                        Align2::CENTER_CENTER,
                        icon::SKULL,
                        theme::regular(22.0),
                        theme::colours().muted,
                    )
                }
            }
            boxes.push((node, response));
        }
        for arrow in &layout.arrows {
            let Some(Passage { rule, is_otherwise, ends, .. }) = between([arrow.from, arrow.to]).next()
            else {
                continue;
            };
            let (text, slot) = match (is_otherwise, rule.chance.0) {
                (true, _) => ("the rest".to_owned(), Slot::Otherwise),
                (_, 100.0) if rule.after > 0 => (counted(rule.after, "step"), Slot::After),
                (_, chance) => (exact(chance) + "%", Slot::Chance),
            };
            let button =
                arrow.button(ui, ui.id().with(("arrow", ends)), Some(text), cards.is_open(&rule.name));
            let [from, to] = ends.map(|node| group.name_of(node));
            let button = widgets::named(
                button,
                &format!("From {from} to {to} {}", group.who()),
                &sentence_of(group.web.settings(), rule),
            );
            if button.clicked() {
                cards.open(&rule.name, slot);
            } else if is_deleted(&button) {
                context.apply(ui, WebCommand::Withdraw { thing: rule.name.clone() });
            }
        }
        if let Some(ends) = layout.follow_drag(ui, &boxes) {
            join(ui, group, ends, cards, context);
        }
    }

    fn node(
        &mut self,
        ui: &Ui,
        group: &Group,
        (node, rect): (usize, Rect),
        context: &mut TabContext,
    ) -> (Response, Rect) {
        let (name, who, is_a_state) = (group.name_of(node), group.who(), node < group.states.len());
        let figure =
            (if is_a_state { grouped(group.count(name)) } else { String::new() }, theme::colours().text);
        let (response, square) = diagram::node(
            ui,
            (ui.id().with(("state", node)), rect),
            name,
            figure,
            self.is_chosen(group, name),
        );
        let tip = if is_a_state {
            "Click to change it, or drag to what they should become"
        } else {
            "Drag a state here to make it deadly"
        };
        let response = widgets::named(response, &capitalised(&format!("{name} {who}")), tip);
        if is_a_state && response.clicked() {
            self.choose(group, name);
        } else if is_a_state && is_deleted(&response) {
            context.apply(ui, WebCommand::Withdraw { thing: format!("{who}.{name}") });
        }
        (response, square)
    }

    fn form(
        &mut self,
        ui: &mut Ui,
        group: &Group,
        place: usize,
        cards: &mut Cards,
        context: &mut TabContext,
    ) {
        let (who, state) = (group.who(), group.name_of(place));
        if let Some(name) = parts::name_row(ui, &format!("{who}.{state}"), &mut self.name, context) {
            self.chosen = Some([who.to_owned(), name]);
        }
        // Those in the state that all are born in are the ones to vaccinate, or to infect.
        let only = Selection {
            wanted: group.states[..1].iter().filter(|_| place > 0).cloned().collect(),
            unwanted: Vec::new(),
        };
        let tip = format!(
            "Make so many of the {}{who} {state}, now",
            only.wanted.first().map(|first| format!("{first} ")).unwrap_or_default()
        );
        let amounts = AMOUNTS.map(|amount| (Value::Amount(amount).to_string(), false, amount));
        if let Some(amount) = parts::options(ui, &format!("Make {state}"), &tip, amounts) {
            context.apply(
                ui,
                WebCommand::Make { species: who.to_owned(), amount, into: state.to_owned(), only },
            );
        }
        let others = (0..=group.states.len())
            .filter(|&other| other != place)
            .map(|other| (outcome(group.name_of(other)), false, other));
        if let Some(other) =
            parts::options(ui, "Let them", "Make a rule, as a drag from box to box does", others)
        {
            join(ui, group, [place, other], cards, context);
        }
        if place > 0 {
            dial(ui, &format!("{who}.start.{state}"), context);
        }
    }
}

/// Makes a rule from one node to another, and opens it.
fn join(ctx: &egui::Context, group: &Group, ends: [usize; 2], cards: &mut Cards, context: &mut TabContext) {
    if ends[0] == group.states.len() {
        context
            .services
            .report::<()>(Err("Nothing comes back from the dead. Drag from a state to another box."));
        return;
    }
    let ([from, to], mut script) = (ends.map(|node| group.name_of(node)), Script::new(group.web.settings()));
    let name = script.rule(
        &format!("{from} to {to}"),
        group.who(),
        &[("while", &typed_list(&[from])), ("chance", "5%"), ("becomes", to)],
    );
    if context.carry_out(ctx, name.clone().map(|_| script)) {
        cards.open(&name.unwrap_or_default(), Slot::Chance);
    }
}
