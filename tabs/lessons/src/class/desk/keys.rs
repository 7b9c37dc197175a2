//! The keys with which a class is marked.

use super::{Act, Desk, Field};
use egui::{Context, Event, Key};
use lesson::Points;
use ui::keys;

/// For a question's comments, in order.
pub const FOR_COMMENTS: &str = "QWERTYUIO";

impl Desk {
    /// Call it before any field is drawn. Each key is obeyed in its turn, however many come in one frame.
    pub(super) fn obey_keys(&mut self, ctx: &Context) {
        let held = std::mem::take(&mut self.held_keys);
        let events = ctx.input_mut(|input| {
            input.events.splice(0..0, held);
            input.events.clone()
        });
        let is_a_key = |event: &Event| matches!(event, Event::Key { .. } | Event::Text(_) | Event::Paste(_));
        let is_pressed =
            |event: &Event, wanted| matches!(event, Event::Key { key, pressed: true, .. } if *key == wanted);
        // What follows a key that opens or closes a field belongs on the other side of it.
        let (last, opens) = match self.typing {
            Some(_) => (events.iter().position(|event| is_pressed(event, Key::Enter)), false),
            None if keys::are_free(ctx) => {
                let has_focus = ctx.memory(egui::Memory::focused).is_some();
                let opens_a_field = |event: &Event| {
                    self.acts_of(event, has_focus).into_iter().for_each(|act| self.obey(act));
                    self.typing.is_some()
                };
                (events.iter().position(opens_a_field), true)
            }
            None => (None, false),
        };
        if let Some(last) = last {
            self.held_keys = events[last + 1..].iter().filter(|event| is_a_key(event)).cloned().collect();
            let is_kept = |(place, event): &(usize, Event)| !is_a_key(event) || (!opens && *place <= last);
            let kept = events.into_iter().enumerate().filter(is_kept).map(|(_, event)| event).collect();
            ctx.input_mut(|input| input.events = kept);
            ctx.request_repaint();
        }
    }

    /// A control that `has_focus` keeps the arrows and Enter.
    fn acts_of(&mut self, event: &Event, has_focus: bool) -> Vec<Act> {
        let act = match *event {
            Event::Text(ref text) => return text.chars().filter_map(|letter| self.act_of(letter)).collect(),
            Event::Key { key: Key::Z, pressed: true, modifiers, .. }
                if modifiers.command && !modifiers.shift =>
            {
                Act::Undo
            }
            Event::Key { key, pressed: true, .. } if !has_focus => match key {
                Key::ArrowUp => Act::Move(-1),
                Key::ArrowDown => Act::Move(1),
                Key::ArrowLeft => Act::Turn(-1),
                Key::ArrowRight => Act::Turn(1),
                Key::Delete | Key::Backspace => Act::Give(None),
                _ => return Vec::new(),
            },
            _ => return Vec::new(),
        };
        vec![act]
    }

    fn act_of(&mut self, letter: char) -> Option<Act> {
        Some(match letter.to_ascii_uppercase() {
            digit @ '0'..='9' => Act::Give(Some(Points::whole(digit as u16 - u16::from(b'0')))),
            'F' => Act::GiveAll,
            'P' => Act::Type(Field::Points),
            'A' => Act::Accept,
            'C' => Act::Type(Field::Comment),
            'N' => Act::NextUnmarked,
            letter => {
                let id = &self.book.questions().get(self.cursor.question)?.id;
                Act::Comment(self.book.marks().comments_on(id).get(FOR_COMMENTS.find(letter)?)?.0)
            }
        })
    }
}
