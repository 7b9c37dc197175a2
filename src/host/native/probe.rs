//! For real-window tests only: after each frame, the state and the controls' places are written
//! to the file that `WILDGRID_PROBE` names. Ordinary builds do not have it.

use crate::shell::Shell;
use serde_json::json;
use std::path::PathBuf;

/// Writes the report, if a file is named for it.
pub struct Probe {
    path: Option<PathBuf>,
    /// How many clicks and keys the window has seen, by which a test knows that its own arrived.
    inputs: usize,
}

impl Probe {
    pub fn new(ctx: &egui::Context) -> Self {
        let path = std::env::var_os("WILDGRID_PROBE").map(PathBuf::from);
        if path.is_some() {
            ctx.enable_accesskit();
        }
        Self { path, inputs: 0 }
    }

    pub fn report(&mut self, ctx: &egui::Context, shell: &mut Shell) {
        let Some(path) = &self.path else { return };
        let is_input = |event: &&egui::Event| {
            matches!(
                event,
                egui::Event::PointerButton { pressed: false, .. }
                    | egui::Event::Key { pressed: true, .. }
                    | egui::Event::Text(_)
            )
        };
        self.inputs += ctx.input(|input| input.raw.events.iter().filter(is_input).count());
        let mut report = shell.probe();
        report["controls"] = ctx.viewport(|viewport| {
            let nodes = viewport.this_pass.accesskit_state.iter().flat_map(|state| state.nodes.values());
            let controls = nodes.filter_map(|node| {
                let (name, bounds) = (node.label().or(node.value())?, node.bounds()?);
                let rect = [bounds.x0, bounds.y0, bounds.x1, bounds.y1];
                Some(json!({"name": name, "is_text": node.label().is_none(), "enabled": !node.is_disabled(), "rect": rect}))
            });
            controls.collect()
        });
        (report["inputs"], report["frame"]) = (self.inputs.into(), ctx.cumulative_pass_nr().into());
        (report["scale"], report["settled"]) =
            (ctx.pixels_per_point().into(), (!ctx.has_requested_repaint()).into());
        let half_written = path.with_extension("new");
        let _ = std::fs::write(&half_written, report.to_string())
            .and_then(|()| std::fs::rename(&half_written, path));
    }
}
