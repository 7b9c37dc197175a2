//! The file dialog, which is drawn inside the window and so needs nothing from the desktop.

use super::DiskFile;
use super::folders::home_for_files;
use egui_file_dialog::{DialogState, FileDialog};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::task::Poll;
use tables::File;
use ui::host::{Dialogs, FileQuestion};

/// At most one question about a file.
#[derive(Default)]
pub struct Dialog {
    asking: Option<FileDialog>,
    /// Where the user last was.
    folder: Option<PathBuf>,
}

impl Dialogs for Dialog {
    fn ask(&mut self, question: FileQuestion) {
        let (title, name) = match question {
            FileQuestion::Open { title } => (title, ""),
            FileQuestion::Save { title, suggested_name } => (title, suggested_name),
        };
        let mut dialog = self.dialog(title).default_file_name(name);
        if name.is_empty() {
            dialog.pick_file()
        } else {
            dialog.save_file()
        }
        self.asking = Some(dialog);
    }

    fn answer(&mut self, ctx: &egui::Context) -> Poll<Option<Arc<dyn File>>> {
        let Some(dialog) = &mut self.asking else { return Poll::Ready(None) };
        let state = dialog.update(ctx).state().clone();
        if state == DialogState::Open {
            // Its backdrop stops clicks, but not Tab.
            ctx.memory_mut(|memory| {
                memory.set_modal_layer(egui::LayerId::new(egui::Order::Middle, dialog.get_window_id()))
            });
            return Poll::Pending;
        }
        let (Some(_), DialogState::Picked(path)) = (self.asking.take(), state) else {
            return Poll::Ready(None);
        };
        self.folder = path.parent().map(Path::to_owned);
        Poll::Ready(Some(DiskFile::alone(path)))
    }
}

impl Dialog {
    fn dialog(&self, title: &str) -> FileDialog {
        use ui::widgets::icon;
        let dialog = FileDialog::new()
            .title(title)
            .initial_directory(self.folder.clone().unwrap_or_else(home_for_files));
        let dialog = dialog
            .default_file_icon(icon::FILE)
            .default_folder_icon(icon::FOLDER)
            .device_icon(icon::HARD_DRIVE);
        dialog.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).default_size([750.0, 540.0]).resizable(false)
    }
}
