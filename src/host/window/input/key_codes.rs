//! egui's name for each of miniquad's keys.

use egui::Key;
use macroquad::miniquad::KeyCode;

/// None for modifiers, and for most punctuation, which counts only by the character that it types.
pub fn key_of(code: KeyCode) -> Option<Key> {
    macro_rules! table {
        ($($same:ident)*; $($code:ident => $key:ident),*) => {
            match code {
                $(KeyCode::$same => Some(Key::$same),)*
                $(KeyCode::$code => Some(Key::$key),)*
                _ => None,
            }
        };
    }
    table! {
        Escape Tab Backspace Enter Space Insert Delete Home End PageUp PageDown Minus
        A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
        F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12;
        Left => ArrowLeft, Right => ArrowRight, Up => ArrowUp, Down => ArrowDown, KpEnter => Enter,
        Equal => Equals, KpAdd => Plus, KpSubtract => Minus, Kp0 => Num0,
        Key0 => Num0, Key1 => Num1, Key2 => Num2, Key3 => Num3, Key4 => Num4,
        Key5 => Num5, Key6 => Num6, Key7 => Num7, Key8 => Num8, Key9 => Num9
    }
}
