//! The file that a setting names, and the column in it: `pets.csv#Pet`.

use crate::Refusal;
use crate::scenario::slips::BACKSLASH;
use crate::settings::{FileKind, Value};
use tables::{Asker, File, FileError, Warnings};

/// Reads the file that `source` means by `text`, as the value of the setting `key`.
pub(crate) fn read(
    kind: FileKind,
    source: &dyn File,
    key: &str,
    text: &str,
    asker: Asker,
    warnings: &mut Warnings,
) -> Result<Value, FileError> {
    // In "data\names.txt", TOML has read a line break.
    if matches!(asker, Asker::Scenario { .. }) && text.contains(char::is_control) {
        let escapes =
            [('\n', "/n"), ('\t', "/t"), ('\r', "/r"), ('\u{8}', "/b"), ('\u{c}', "/f"), ('\u{1b}', "/e")];
        let right =
            escapes.iter().fold(text.replace('\\', "/"), |name, (read, typed)| name.replace(*read, typed));
        let sentence = format!("{BACKSLASH}; write {key} = \"{right}\"");
        return Err(Refusal::about(key, sentence).into());
    }
    let text = text.trim();
    if matches!(kind, FileKind::Map(_)) {
        return kind.read(&*source.named(key, text), warnings);
    }
    let (name, column) = split(text, |name| source.named(key, name).size().is_some());
    let asker = match asker {
        Asker::Scenario { .. } => Asker::Scenario { key, name },
        _ => Asker::Setting { key, name },
    };
    kind.read_column(&*source.named(key, name), column, asker, warnings)
}

/// A file's name and the column after it. Either may hold a `#` of its own, so the longest name that exists wins.
fn split(text: &str, exists: impl Fn(&str) -> bool) -> (&str, Option<&str>) {
    let mut splits =
        text.rmatch_indices('#').map(|(at, _)| (text[..at].trim_end(), Some(text[at + 1..].trim())));
    if !text.contains('#') || exists(text) {
        return (text, None);
    }
    let likeliest =
        splits.clone().next().filter(|(_, column)| !column.unwrap_or_default().contains(['.', '/', '\\']));
    splits.find(|(name, _)| exists(name)).or(likeliest).unwrap_or((text, None))
}
