//! File dialogs: the system's own, or one drawn inside the window on a desktop that has none.

use super::DiskFile;
use super::folders::home_for_files;
use desktop::files_within;
use egui_file_dialog::{DialogState, FileDialog};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::task::Poll;
use std::time::Duration;
use tables::File;
use ui::host::{Dialogs, FileQuestion};

const OURS: &str = "Files that can be opened";
/// While the system's dialog is open, its answer is looked for this often.
const GLANCE: Duration = Duration::from_millis(100);

/// At most one question about a file.
#[derive(Default)]
pub struct Dialog {
    asking: Option<Asking>,
    /// Whether it was asked in this frame.
    is_new: bool,
    /// Whether the answer is a folder, which stands for the files in it.
    wants_folder: bool,
    /// Where the user last was.
    folder: Option<PathBuf>,
}

/// The dialog that is open.
enum Asking {
    System(mpsc::Receiver<Vec<PathBuf>>),
    Drawn(Box<FileDialog>),
}

impl Dialogs for Dialog {
    fn ask(&mut self, question: FileQuestion) {
        let folder = self.folder.clone().unwrap_or_else(home_for_files);
        (self.is_new, self.wants_folder) = (true, matches!(question, FileQuestion::Folder { .. }));
        self.asking = Some(match super::system::file_dialog() {
            Some(dialog) => system(question, dialog.set_directory(folder)),
            None => drawn(question, folder),
        });
    }

    fn answer(&mut self, ctx: &egui::Context) -> Poll<Vec<Arc<dyn File>>> {
        // The click that asked would take the focus from the file's name.
        if std::mem::take(&mut self.is_new) {
            ctx.request_repaint();
            return Poll::Pending;
        }
        let paths = match &mut self.asking {
            None => Vec::new(),
            Some(Asking::System(answer)) => match answer.try_recv() {
                Err(mpsc::TryRecvError::Empty) if !is_given_up(ctx) => {
                    ctx.request_repaint_after(GLANCE);
                    return Poll::Pending;
                }
                answer => answer.unwrap_or_default(),
            },
            Some(Asking::Drawn(dialog)) => match dialog.update(ctx).state().clone() {
                DialogState::Open => {
                    // Its backdrop stops clicks, but not Tab.
                    let layer = egui::LayerId::new(egui::Order::Middle, dialog.get_window_id());
                    ctx.memory_mut(|memory| memory.set_modal_layer(layer));
                    return Poll::Pending;
                }
                DialogState::Picked(path) => vec![path],
                DialogState::PickedMultiple(paths) => paths,
                _ => Vec::new(),
            },
        };
        self.asking = None;
        self.folder = paths.first().and_then(|path| path.parent()).map(Path::to_owned).or(self.folder.take());
        // A folder with nothing to be had in it is handed on as it is, so that the user hears of it.
        let within = |path: PathBuf| {
            let files = self.wants_folder.then(|| files_within(&path).ok()).flatten();
            files.filter(|files| !files.is_empty()).unwrap_or(vec![path])
        };
        Poll::Ready(paths.into_iter().flat_map(within).map(DiskFile::alone).collect())
    }
}

/// Keeps the window from asking twice. The system's dialog may be behind the window, or may never come.
fn is_given_up(ctx: &egui::Context) -> bool {
    let modal = egui::Modal::new("system dialog".into()).show(ctx, |ui| {
        ui.label("Choose a file in the dialog that has opened.");
        ui.button("Cancel").on_hover_text("Go on without a file").clicked()
    });
    modal.inner
}

fn system(question: FileQuestion, dialog: rfd::FileDialog) -> Asking {
    let (sender, answer) = mpsc::channel();
    let show: Box<dyn FnOnce() -> Option<Vec<PathBuf>> + Send> = match question {
        FileQuestion::Open { title, endings, many } => {
            let dialog = dialog.set_title(title).add_filter(OURS, endings).add_filter("All files", &["*"]);
            Box::new(
                move || if many { dialog.pick_files() } else { dialog.pick_file().map(|path| vec![path]) },
            )
        }
        FileQuestion::Folder { title } => {
            let dialog = dialog.set_title(title);
            Box::new(move || dialog.pick_folder().map(|path| vec![path]))
        }
        FileQuestion::Save { title, suggested_name } => {
            let ending = suggested_name.rsplit('.').next().unwrap_or_default();
            let dialog = dialog.set_title(title).set_file_name(suggested_name);
            let dialog =
                dialog.add_filter(format!(".{ending} files"), &[ending]).add_filter("All files", &["*"]);
            Box::new(move || dialog.save_file().map(|path| vec![path]))
        }
    };
    super::system::show_dialog(Box::new(move || drop(sender.send(show().unwrap_or_default()))));
    Asking::System(answer)
}

fn drawn(question: FileQuestion, folder: PathBuf) -> Asking {
    use ui::widgets::icon;
    let dialog = FileDialog::new().initial_directory(folder).resizable(false);
    let dialog = dialog
        .default_file_icon(icon::FILE)
        .default_folder_icon(icon::FOLDER)
        .removable_device_icon(icon::USB);
    let dialog = dialog
        .parent_directory_icon(icon::ARROW_UP)
        .back_icon(icon::ARROW_LEFT)
        .forward_icon(icon::ARROW_RIGHT);
    let dialog = dialog.new_folder_icon(icon::FOLDER_PLUS).menu_icon(icon::LIST);
    let mut dialog = dialog.anchor(egui::Align2::CENTER_CENTER, [0.0, 0.0]).default_size([650.0, 480.0]);
    let config = dialog.config_mut();
    // Removable ones are still listed.
    config.show_devices = false;
    // These two fields are black in either theme, and a search would put its first match in place of the name to save.
    (config.show_search, config.show_path_edit_button) = (false, false);
    (config.keybindings.edit_path, config.keybindings.home_edit_path) = (Vec::new(), Vec::new());
    match question {
        FileQuestion::Open { title, endings, many } => {
            dialog = dialog
                .title(title)
                .add_file_filter_extensions(OURS, endings.to_vec())
                .default_file_filter(OURS);
            if many { dialog.pick_multiple() } else { dialog.pick_file() }
        }
        FileQuestion::Folder { title } => {
            dialog = dialog.title(title);
            dialog.pick_directory();
        }
        FileQuestion::Save { title, suggested_name } => {
            dialog = dialog.title(title).default_file_name(suggested_name);
            dialog.save_file();
        }
    }
    Asking::Drawn(Box::new(dialog))
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui_kittest::kittest::Queryable;

    #[test]
    fn a_name_can_be_typed_as_soon_as_a_click_has_opened_the_drawn_dialog() {
        let folder = tempfile::tempdir().unwrap();
        let frame = |ui: &mut egui::Ui, (dialog, chosen): &mut (Dialog, Vec<String>)| {
            if ui.button("Export").clicked() {
                let question = FileQuestion::Save { title: "Chart", suggested_name: "chart.png" };
                *dialog = Dialog {
                    asking: Some(drawn(question, folder.path().into())),
                    is_new: true,
                    ..Dialog::default()
                };
            }
            if let Poll::Ready(files) = dialog.answer(ui) {
                chosen.extend(files.iter().map(|file| file.name()));
            }
        };
        let mut harness = egui_kittest::Harness::new_ui_state(frame, Default::default());
        harness.get_by_label("Export").click();
        harness.run_steps(4);
        harness.event(egui::Event::Text("mine".into()));
        harness.key_press(egui::Key::Enter);
        harness.run_steps(4);
        assert!(
            matches!(&harness.state().1[..], [name] if name.ends_with("mine.png")),
            "{:?}",
            harness.state().1
        );
    }
}
