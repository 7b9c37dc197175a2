//! The folders in which the window keeps things.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

/// Where the window writes without being asked.
#[derive(Clone, Default)]
pub struct Folders {
    /// For recovery saves; with none, none are kept.
    pub recovery: Option<PathBuf>,
    pub preferences: Option<PathBuf>,
    /// For the cup's results, to be tried in turn.
    pub results: Vec<PathBuf>,
}

impl Folders {
    /// Results go to the current folder, or else to Documents; after a double-click, only there.
    pub fn usual() -> Self {
        let own = directories::ProjectDirs::from("", "", "Wildgrid");
        let mut results: Vec<PathBuf> = [home_for_files()].into_iter().chain(documents()).collect();
        results.dedup();
        let preferences = own.as_ref().map(|own| own.config_dir().to_owned());
        Self { preferences, recovery: own.map(|own| own.data_local_dir().join("recovery")), results }
    }
}

/// Where the window first offers to keep files: the current folder, or Documents when the
/// program was started by a double-click and the current folder means nothing to the user.
pub fn home_for_files() -> PathBuf {
    let current = std::env::current_dir().unwrap_or_default();
    if was_double_clicked(&current) { documents().unwrap_or(current) } else { current }
}

/// The user's Documents folder, or their home if they have none.
fn documents() -> Option<PathBuf> {
    let user = directories::UserDirs::new()?;
    let named = user.document_dir().map_or_else(|| user.home_dir().join("Documents"), Path::to_owned);
    Some(if named.is_dir() { named } else { user.home_dir().to_owned() })
}

/// A desktop starts a program with no terminal, in its own folder, the home folder or the root.
fn was_double_clicked(current: &Path) -> bool {
    let own = std::env::current_exe().ok().and_then(|program| program.parent().map(Path::to_owned));
    let home = directories::UserDirs::new().map(|user| user.home_dir().to_owned());
    let is_usual = current.parent().is_none()
        || [own, home]
            .iter()
            .flatten()
            .any(|folder| same_file::is_same_file(folder, current).unwrap_or(false));
    is_usual && !io::stdin().is_terminal() && !io::stderr().is_terminal()
}
