//! Keyboard shortcuts. None fires while the user is typing or a dialog is open.

use egui::{Context, Event, Id, InputState, Key, Modifiers, Vec2};

/// Each arrow key, with the way that it points on the screen.
pub const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

const BLOCKED: &str = "keys blocked";
const TABBING: &str = "keys are moving the focus";

/// Ends a frame. If a dialog is open or a field has the focus, the next frame's keys are theirs,
/// even if one of those keys closes the dialog or leaves the field.
pub fn end_frame(ctx: &Context, has_dialog: bool) {
    let blocked = has_dialog || is_typing(ctx);
    let tabbed = ctx.input(|input| input.key_pressed(Key::Tab) || input.key_pressed(Key::F6));
    let tabbing = tabbed || (are_moving_the_focus(ctx) && !is_pointer_in_use(ctx));
    ctx.data_mut(|data| {
        data.insert_temp(Id::new(BLOCKED), blocked);
        data.insert_temp(Id::new(TABBING), tabbing);
    });
}

/// Whether the pointer is moving or pressing, and so takes over from the keys.
pub fn is_pointer_in_use(ctx: &Context) -> bool {
    ctx.input(|input| input.pointer.is_moving() || input.pointer.any_down())
}

/// Whether Tab or F6 has been pressed since the pointer was last used.
pub fn are_moving_the_focus(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp(Id::new(TABBING))) == Some(true)
}

fn is_typing(ctx: &Context) -> bool {
    ctx.memory(egui::Memory::focused).is_some_and(|id| egui::TextEdit::load_state(ctx, id).is_some())
}

/// Whether keys are shortcuts, and are not for a field or a dialog.
pub fn are_free(ctx: &Context) -> bool {
    !is_typing(ctx) && ctx.data(|data| data.get_temp(Id::new(BLOCKED))) != Some(true)
}

/// Whether this character was typed, in either case and on any keyboard layout.
pub fn typed(ctx: &Context, character: char) -> bool {
    let is_it = |event: &Event| matches!(event, Event::Text(text) if text.eq_ignore_ascii_case(character.encode_utf8(&mut [0; 4])));
    are_free(ctx) && ctx.input(|input| input.events.iter().any(is_it))
}

/// What was pasted, unless a field takes it.
pub fn pasted(ctx: &Context) -> Option<String> {
    let text = |event: &Event| if let Event::Paste(text) = event { Some(text.clone()) } else { None };
    ctx.input(|input| input.events.iter().find_map(text)).filter(|_| are_free(ctx))
}

/// Whether a key such as Space or an arrow was pressed, and no focused control has a use for it.
pub fn pressed(ctx: &Context, key: Key) -> bool {
    are_free(ctx) && ctx.memory(egui::Memory::focused).is_none() && ctx.input(|input| input.key_pressed(key))
}

/// Delete, and Backspace too, which is the key that a Mac calls delete.
pub const DELETE: [Key; 2] = [Key::Delete, Key::Backspace];

/// Whether either key for deleting was pressed, and no focused control has a use for it.
pub fn deleted(ctx: &Context) -> bool {
    DELETE.into_iter().any(|key| pressed(ctx, key))
}

/// The way of the arrow that was pressed, for the control that has the focus.
pub fn arrow(input: &InputState) -> Option<Vec2> {
    ARROWS.into_iter().find(|&(key, _)| input.key_pressed(key)).map(|(_, way)| way)
}

/// Whether a key was pressed with Ctrl, or with Cmd on a Mac.
pub fn command(ctx: &Context, key: Key) -> bool {
    are_free(ctx) && ctx.input_mut(|input| input.consume_key(Modifiers::COMMAND, key))
}
