//! What egui knows of its controls, in the form that a screen reader gets.

use super::messages::Place;
use egui::WidgetType;
use egui::accesskit::{Node, NodeId, Role, Toggled, TreeUpdate};
use egui::output::OutputEvent;
use serde::Serialize;
use std::collections::HashMap;

/// A control or a text on the canvas.
#[derive(PartialEq, Serialize)]
pub struct Control {
    id: String,
    /// As ARIA has it.
    role: &'static str,
    name: String,
    value: Option<String>,
    on: Option<bool>,
    enabled: bool,
    place: Place,
}

/// The focus, the changed values and the notices of one frame, in words.
pub fn spoken(events: &[OutputEvent]) -> Vec<String> {
    let notices = events.iter().map(OutputEvent::widget_info).filter(|info| info.typ == WidgetType::Label);
    // A control may be described twice, and the second time has its proper name.
    let control = events.iter().rfind(|event| event.widget_info().typ != WidgetType::Label).filter(|event| {
        // The reader itself echoes what is typed.
        matches!(event, OutputEvent::FocusGained(_)) || event.widget_info().typ != WidgetType::TextEdit
    });
    let sentences = control.map(|event| {
        let info = event.widget_info();
        info.value.map_or_else(|| info.description(), |value| format!("{}, {value}", info.description()))
    });
    sentences
        .into_iter()
        .chain(notices.filter_map(|info| info.label.clone()))
        .map(|text| words(&text))
        .collect()
}

/// All that has a name, in the order in which it was laid out, at `scale` of the browser's pixels to a point.
pub fn controls(update: &TreeUpdate, scale: f32) -> Vec<Control> {
    let nodes: HashMap<NodeId, &Node> = update.nodes.iter().map(|(id, node)| (*id, node)).collect();
    let (mut left, mut found): (Vec<_>, _) = (update.tree.iter().map(|tree| tree.root).collect(), Vec::new());
    while let Some(id) = left.pop() {
        let Some(node) = nodes.get(&id) else { continue };
        left.extend(node.children().iter().rev());
        found.extend(control(id, node, scale));
    }
    found
}

fn control(id: NodeId, node: &Node, scale: f32) -> Option<Control> {
    let role = match node.role() {
        // These repeat the text of their parents, line by line.
        Role::TextRun => return None,
        Role::Label => "paragraph",
        Role::CheckBox => "checkbox",
        Role::RadioButton => "radio",
        Role::Slider | Role::SpinButton => "slider",
        Role::TextInput | Role::MultilineTextInput => "textbox",
        Role::Button | Role::ComboBox | Role::Link => "button",
        _ => "group",
    };
    let (name, bounds) = (words(node.label().or(node.value())?), node.bounds()?);
    let value =
        node.value().map(str::to_owned).or_else(|| node.numeric_value().map(|number| number.to_string()));
    (!name.is_empty()).then(|| Control {
        id: id.0.to_string(),
        role,
        name,
        value,
        on: node.toggled().map(|toggled| toggled == Toggled::True),
        enabled: !node.is_disabled(),
        place: [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|length| length as f32 * scale),
    })
}

/// Icons are characters for private use, which no reader can say.
fn words(text: &str) -> String {
    text.replace(|letter| ('\u{e000}'..='\u{f8ff}').contains(&letter), "").trim().to_owned()
}
