//! What depends on the keyboard's layout: the keys of shortcuts, and accents.

use egui::Key;
use egui::os::OperatingSystem::{self, Mac, Nix, Windows};
use unicode_normalization::char::compose;

/// Whether, in a shortcut, this key is known by the character that it types. miniquad's codes are places on an
/// American keyboard on Windows and macOS, where a French Ctrl+A would quit. On X11 it has no code for a German +.
pub fn goes_by_character(system: OperatingSystem, key: Key) -> bool {
    match key {
        Key::Plus | Key::Equals | Key::Minus => matches!(system, Mac | Nix),
        _ => (Key::A..=Key::Z).contains(&key) && matches!(system, Mac | Windows),
    }
}

/// The key of a shortcut that typed this character.
pub fn shortcut_key(character: char) -> Option<Key> {
    match character {
        // Windows types Ctrl+A as the first control character, and so on, whatever the alphabet.
        '\u{1}'..='\u{1a}' => shortcut_key(char::from(character as u8 - 1 + b'a')),
        _ => Key::from_name(character.encode_utf8(&mut [0; 4])),
    }
}

/// What a character types after a dead key with this combining `accent`. If the two make no letter, the accent
/// stands by itself.
pub fn accented(accent: char, character: char) -> String {
    let alone = match accent {
        '\u{300}' => "`",
        '\u{301}' => "'",
        '\u{302}' => "^",
        '\u{303}' => "~",
        '\u{308}' => "\"",
        '\u{30a}' => "°",
        _ => "",
    };
    match compose(character, accent) {
        Some(letter) => letter.to_string(),
        None if character == ' ' => alone.to_owned(),
        None => format!("{alone}{character}"),
    }
}
