//! The file dialog, which is drawn inside the window and so needs nothing from the desktop.

use super::{Export, Writer};
use crate::files::folders::home_for_files;
use egui_file_dialog::{DialogState, FileDialog};
use std::path::{Path, PathBuf};

enum Purpose {
    Open(&'static str),
    Save(Export),
}

/// At most one question about a file, and the last answer to one about opening.
#[derive(Default)]
pub struct Dialog {
    asking: Option<(FileDialog, Purpose)>,
    opened: Option<(&'static str, PathBuf)>,
    /// Where the user last was.
    folder: Option<PathBuf>,
}

impl Dialog {
    pub fn is_open(&self) -> bool {
        self.asking.is_some()
    }

    pub fn open(&mut self, purpose: &'static str, title: &str) {
        let mut dialog = self.dialog(title);
        dialog.pick_file();
        self.asking = Some((dialog, Purpose::Open(purpose)));
    }

    pub fn save(&mut self, export: Export) {
        let mut dialog = self.dialog(export.label).default_file_name(&export.file_name);
        dialog.save_file();
        self.asking = Some((dialog, Purpose::Save(export)));
    }

    pub fn take_opened(&mut self, purpose: &str) -> Option<PathBuf> {
        self.opened.take_if(|(asked, _)| *asked == purpose).map(|(_, path)| path)
    }

    /// Shows the dialog, and returns a file to write once the user has named it.
    pub fn ui(&mut self, ctx: &egui::Context) -> Option<(PathBuf, Writer)> {
        let (dialog, _) = self.asking.as_mut()?;
        let state = dialog.update(ctx).state();
        if state == DialogState::Open {
            // Its backdrop stops clicks, but not Tab.
            ctx.memory_mut(|memory| {
                memory.set_modal_layer(egui::LayerId::new(egui::Order::Middle, dialog.get_window_id()))
            });
            return None;
        }
        let (_, purpose) = self.asking.take()?;
        ctx.request_repaint();
        let DialogState::Picked(path) = state else { return None };
        self.folder = path.parent().map(Path::to_owned);
        match purpose {
            Purpose::Open(purpose) => self.opened = Some((purpose, path)),
            Purpose::Save(export) => return Some((with_ending(path, &export.file_name), export.write)),
        }
        None
    }

    fn dialog(&self, title: &str) -> FileDialog {
        use egui_phosphor::regular as icon;
        let dialog = FileDialog::new()
            .title(title)
            .initial_directory(self.folder.clone().unwrap_or_else(home_for_files));
        let dialog = dialog
            .default_file_icon(icon::FILE)
            .default_folder_icon(icon::FOLDER)
            .device_icon(icon::HARD_DRIVE);
        dialog.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).default_size([720.0, 420.0]).resizable(false)
    }
}

/// Adds the suggested name's ending to a name with none, unless that would replace a file
/// that the user was not asked about.
fn with_ending(path: PathBuf, suggested: &str) -> PathBuf {
    let completed = Path::new(suggested).extension().map(|ending| path.with_extension(ending));
    completed.filter(|completed| path.extension().is_none() && !completed.exists()).unwrap_or(path)
}
