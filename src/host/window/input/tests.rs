use super::*;
use OperatingSystem::{Mac, Nix, Windows};

const NO_KEYS: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const CTRL: KeyMods = KeyMods { ctrl: true, ..NO_KEYS };

/// All that is waiting, frame by frame, at two pixels to a point.
fn frames(input: &mut Input, is_typing: bool) -> Vec<Vec<Event>> {
    let clipboard = || "Tom\r\nKaa\r\n".to_owned();
    std::iter::from_fn(|| input.is_waiting().then(|| input.take(2.0, is_typing, clipboard))).collect()
}

fn events(input: &mut Input) -> Vec<Event> {
    frames(input, true).concat()
}

fn primary(x: f32, pressed: bool) -> Event {
    let (pos, button) = (pos2(x, 0.0), PointerButton::Primary);
    Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE }
}

fn moved(x: f32) -> Event {
    Event::PointerMoved(pos2(x, 0.0))
}

/// The left button is down, and egui knows.
fn dragging() -> Input {
    let mut input = Input::new(Nix);
    input.mouse_button_down_event(MouseButton::Left, 10.0, 0.0);
    assert_eq!(events(&mut input), [primary(5.0, true)]);
    input
}

#[test]
fn each_press_and_release_gets_a_frame_of_its_own() {
    let mut input = dragging();
    input.mouse_motion_event(20.0, 0.0);
    input.mouse_button_up_event(MouseButton::Left, 20.0, 0.0);
    input.mouse_button_down_event(MouseButton::Left, 40.0, 0.0);
    input.resume_drags(|button| button == MouseButton::Left);
    assert_eq!(
        frames(&mut input, false),
        [vec![moved(10.0), primary(10.0, false)], vec![primary(20.0, true)]]
    );
}

#[test]
fn typing_shares_a_frame_until_a_key_leaves_the_field() {
    for (is_typing, lengths) in [(true, &[3, 1][..]), (false, &[1, 1, 1, 1])] {
        let mut input = Input::new(Nix);
        for code in [KeyCode::A, KeyCode::B, KeyCode::KpEnter, KeyCode::C] {
            input.key_down_event(code, NO_KEYS, false);
        }
        assert_eq!(frames(&mut input, is_typing).iter().map(Vec::len).collect::<Vec<_>>(), lengths);
    }
}

#[test]
fn a_shortcut_typed_twice_counts_twice() {
    let mut input = Input::new(Nix);
    for _ in 0..2 {
        input.key_down_event(KeyCode::RightBracket, NO_KEYS, false);
        input.char_event(']', NO_KEYS, false);
    }
    assert_eq!(frames(&mut input, false), [[Event::Text("]".into())], [Event::Text("]".into())]]);
}

#[test]
fn a_modifier_counts_from_its_own_press_to_its_own_release() {
    let mut input = Input::new(Nix);
    input.key_down_event(KeyCode::LeftShift, NO_KEYS, false);
    input.key_up_event(KeyCode::LeftShift, KeyMods { shift: true, ..NO_KEYS });
    assert_eq!(events(&mut input), [Modifiers::SHIFT, Modifiers::NONE].map(Event::ModifiersChanged));
}

#[test]
fn alt_gr_types_but_shortcuts_and_special_keys_do_not() {
    for (held, character, types) in [
        (KeyMods { alt: true, ..CTRL }, '@', true),
        (NO_KEYS, 'é', true),
        (CTRL, 'q', false),
        (NO_KEYS, '\u{8}', false),
        (NO_KEYS, '\u{f700}', false),
    ] {
        let mut input = Input::new(Windows);
        input.key_down_event(KeyCode::Q, held, false);
        input.char_event(character, held, false);
        assert_eq!(events(&mut input).contains(&Event::Text(character.into())), types, "{character:?}");
    }
}

/// A key is pressed with the system's command key, and types a character.
fn shortcut(system: OperatingSystem, code: KeyCode, character: Option<char>) -> Vec<Event> {
    let (mut input, held) =
        (Input::new(system), if system == Mac { KeyMods { logo: true, ..NO_KEYS } } else { CTRL });
    input.key_down_event(code, held, false);
    character.into_iter().for_each(|character| input.char_event(character, held, false));
    let mut events = events(&mut input);
    events.retain(|event| !matches!(event, Event::ModifiersChanged(_) | Event::Key { pressed: false, .. }));
    events
}

#[test]
fn each_systems_command_key_cuts_copies_and_pastes_with_no_last_line_end() {
    for (system, typed) in [(Nix, "xcv"), (Mac, "xcv"), (Windows, "\u{18}\u{3}\u{16}")] {
        let keys = [KeyCode::X, KeyCode::C, KeyCode::V].into_iter().zip(typed.chars());
        let events: Vec<Event> = keys.flat_map(|(code, typed)| shortcut(system, code, Some(typed))).collect();
        assert_eq!(events, [Event::Cut, Event::Copy, Event::Paste("Tom\nKaa".into())]);
    }
}

#[test]
fn a_shortcut_goes_by_what_is_printed_on_its_key() {
    for (keyboard, system, code, typed, meant) in [
        ("French", Windows, KeyCode::Q, Some('\u{1}'), Some(Key::A)),
        ("German", Windows, KeyCode::Y, Some('\u{1a}'), Some(Key::Z)),
        ("Dvorak", Windows, KeyCode::Q, None, None),
        ("French", Mac, KeyCode::Q, Some('a'), Some(Key::A)),
        ("German", Mac, KeyCode::Slash, Some('-'), Some(Key::Minus)),
        ("German", Nix, KeyCode::Unknown, Some('+'), Some(Key::Plus)),
        ("American", Nix, KeyCode::Minus, Some('-'), Some(Key::Minus)),
        ("Russian", Nix, KeyCode::S, Some('ы'), Some(Key::S)),
    ] {
        let key = |event| if let Event::Key { key, .. } = event { key } else { panic!("{event:?}") };
        let keys: Vec<Key> = shortcut(system, code, typed).into_iter().map(key).collect();
        assert_eq!(keys, Vec::from_iter(meant), "{keyboard} on {system:?}");
    }
}

#[test]
fn a_dead_key_puts_its_accent_on_the_next_letter() {
    for (keys, meant) in
        [("\u{301}ee", "ée"), ("\u{30c}Z", "Ž"), ("\u{303} \u{302}2", "~^2"), ("\u{302}\u{302}", "^")]
    {
        let mut input = Input::new(Nix);
        for key in keys.chars() {
            let accent = Some(key).filter(|key| !key.is_ascii());
            input.dead_keys = Box::new(move || accent);
            if accent.is_none() {
                input.char_event(key, NO_KEYS, false);
            }
            input.key_down_event(KeyCode::Unknown, NO_KEYS, false);
        }
        let text = |event| if let Event::Text(text) = event { text } else { panic!("{event:?}") };
        assert_eq!(events(&mut input).into_iter().map(text).collect::<String>(), meant);
    }
}

#[test]
fn a_notch_up_and_to_the_left_is_the_same_on_every_system() {
    for (system, dx, dy) in [(Nix, 1.0, 1.0), (Windows, -120.0, 120.0), (Mac, 40.0, 40.0)] {
        let mut input = Input::new(system);
        input.mouse_wheel_event(dx, dy);
        assert!(
            matches!(events(&mut input)[..], [Event::MouseWheel { delta, .. }] if delta == vec2(1.0, 1.0))
        );
    }
}

#[test]
fn a_button_let_go_outside_is_released_where_it_was_last_seen() {
    let mut input = dragging();
    input.mouse_button_up_event(MouseButton::Unknown, 80.0, 0.0);
    assert_eq!(events(&mut input), [primary(5.0, false), moved(40.0)]);
}

#[test]
fn a_drag_goes_on_when_it_comes_back_into_the_window() {
    let mut input = dragging();
    input.mouse_button_up_event(MouseButton::Left, 80.0, 0.0);
    input.resume_drags(|button| button == MouseButton::Left);
    input.mouse_button_up_event(MouseButton::Left, 90.0, 0.0);
    input.resume_drags(|_| false);
    assert_eq!(events(&mut input), [moved(40.0), primary(45.0, false)]);
}

#[test]
fn losing_the_focus_lets_go_of_buttons_and_modifiers() {
    let mut input = dragging();
    input.key_down_event(KeyCode::LeftControl, NO_KEYS, false);
    input.window_minimized_event();
    input.char_event('a', NO_KEYS, false);
    let events = events(&mut input);
    assert!(matches!(events[1], Event::PointerButton { pressed: false, .. }));
    assert_eq!(
        events[2..],
        [Event::ModifiersChanged(Modifiers::NONE), Event::WindowFocused(false), Event::Text("a".into())]
    );
}
