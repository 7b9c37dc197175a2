//! The system's fonts. Nothing is read until a name needs one.

use fontdb::{Database, FaceInfo, Source, Style};
use parking_lot::Mutex;
use picture::fonts::{Font, drawable, shortfall};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{LazyLock, Once};

/// The usual families of Linux, Windows and macOS, which are tried before any other. A font that merely has a
/// script's letters, as one for mathematics has Arabic's, may not join them.
const USUAL: &str = "Noto Sans Arabic, Noto Sans Hebrew, Noto Sans Devanagari, Noto Sans Thai, Noto Sans CJK SC, \
    Segoe UI, Nirmala UI, Leelawadee UI, Microsoft YaHei, Yu Gothic, Malgun Gothic, \
    Geeza Pro, Arial Hebrew, Kohinoor Devanagari, Thonburi, PingFang SC, Hiragino Sans GB, Hiragino Sans, \
    Apple SD Gothic Neo, DejaVu Sans";

/// The families that draw Chinese characters in the forms that readers of this locale know.
fn favourites(locale: &str) -> &'static str {
    match locale.split('-').collect::<Vec<_>>()[..] {
        ["ja", ..] => "Noto Sans CJK JP, Yu Gothic, Hiragino Sans",
        ["ko", ..] => "Noto Sans CJK KR, Malgun Gothic, Apple SD Gothic Neo",
        ["zh", "Hant" | "TW" | "HK" | "MO", ..] => {
            "Noto Sans CJK TC, Microsoft JhengHei, PingFang TC, Heiti TC"
        }
        _ => "",
    }
}

/// Some fonts, and the files among them that have been read.
struct Installed {
    database: Database,
    /// The best first.
    faces: Vec<FaceInfo>,
    read: BTreeMap<PathBuf, &'static [u8]>,
}

impl Installed {
    fn new(database: Database, locale: &str) -> Self {
        let known: Vec<&str> = favourites(locale).split(", ").chain(USUAL.split(", ")).collect();
        let is_called = |face: &FaceInfo, name: &str| face.families.iter().any(|(family, _)| family == name);
        // A Mac's last resort has a box for every letter.
        let mut faces: Vec<FaceInfo> =
            database.faces().filter(|face| !face.post_script_name.contains("LastResort")).cloned().collect();
        faces.sort_by_cached_key(|face| {
            let rank = known.iter().position(|name| is_called(face, name)).unwrap_or(known.len());
            let (name, is_slanted) = (face.post_script_name.clone(), face.style != Style::Normal);
            (rank, is_slanted, face.weight.0.abs_diff(400), face.monospaced, !name.contains("Sans"), name)
        });
        Self { database, faces, read: BTreeMap::new() }
    }

    fn for_letters(&mut self, letters: &[char]) -> Vec<Font> {
        let (mut wanted, mut fonts) = (letters.to_vec(), Vec::new());
        for face in &self.faces {
            if wanted.is_empty() {
                break;
            }
            let found = self.database.with_face_data(face.id, |bytes, index| drawable(bytes, index, &wanted));
            if let (Some(found), Source::File(path)) = (found.filter(|found| !found.is_empty()), &face.source)
                && let Some(bytes) =
                    self.read.get(path).copied().or_else(|| Some(std::fs::read(path).ok()?.leak()))
            {
                self.read.insert(path.clone(), bytes);
                wanted.retain(|letter| !found.contains(letter));
                fonts.push(Font { bytes, index: face.index });
            }
        }
        fonts
    }
}

/// Fonts that between them have as many of these letters as can be had.
pub fn for_letters(letters: &[char]) -> Vec<Font> {
    static SYSTEM: LazyLock<Mutex<Installed>> = LazyLock::new(|| {
        let mut database = Database::new();
        database.load_system_fonts();
        Mutex::new(Installed::new(database, &sys_locale::get_locale().unwrap_or_default()))
    });
    SYSTEM.lock().for_letters(letters)
}

/// The same, and the first time that some letter has no font, it says so on stderr.
pub fn for_pictures(letters: &[char]) -> Vec<Font> {
    static TOLD: Once = Once::new();
    let fonts = for_letters(letters);
    if let Some(sentence) = shortfall(letters, &fonts) {
        TOLD.call_once(|| desktop::tell(sentence));
    }
    fonts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_regular_face_is_read_once_and_only_for_letters_that_it_has() {
        let (folder, mut database) = (tempfile::tempdir().unwrap(), Database::new());
        for (name, bytes) in
            [("a.ttf", Font::BOLD.bytes), ("b.ttf", b"damaged"), ("c.ttf", Font::REGULAR.bytes)]
        {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        database.load_fonts_dir(folder.path());
        let mut installed = Installed::new(database, "en-GB");
        assert!(installed.for_letters(&['猫']).is_empty() && installed.read.is_empty());
        let [first, again] = [['ж', '猫'], ['ζ', 'ж']].map(|letters| installed.for_letters(&letters));
        assert!(first.len() == 1 && first[0].bytes == Font::REGULAR.bytes);
        assert_eq!(again.iter().map(|font| font.key()).collect::<Vec<_>>(), [first[0].key()]);
    }
}
