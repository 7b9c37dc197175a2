//! egui shapes each Arabic or Hebrew word rightly, but sets the words from left to right. This moves them.

use egui::emath::GuiRounding;
use egui::epaint::TextShape;
use egui::epaint::text::Row;
use egui::text::{CCursor, CCursorRange};
use egui::{Context, Galley, TextEdit};
use picture::reading_order::{is_right_to_left, pieces};
use std::sync::Arc;

/// Changes only what is painted, and not the galley that egui keeps for the next frame.
pub fn put_in_order(galley: &mut Arc<Galley>) {
    let galley = Arc::make_mut(galley);
    for placed in &mut galley.rows {
        let row = Arc::make_mut(&mut placed.row);
        let line: Vec<char> = row.glyphs.iter().map(|glyph| glyph.chr).collect();
        let mut order = Vec::new();
        for piece in pieces(&line) {
            // Numbers run from left to right even in Arabic digits, which egui turns round as it does letters.
            let is_number = |a: &char, b: &char| a.is_numeric() && b.is_numeric() && is_right_to_left(*a);
            let mut start = piece.start;
            for run in line[piece].chunk_by(is_number) {
                order.extend((start..start + run.len()).rev());
                start += run.len();
            }
        }
        arrange(row, &order, galley.pixels_per_point);
    }
}

/// egui counts most letters of such a word twice, which puts a field's cursor past the end, where Backspace finds
/// nothing to delete.
pub fn keep_cursor_within(ctx: &Context, text: &TextShape) -> Option<()> {
    let field = ctx.memory(egui::Memory::focused)?;
    ctx.read_response(field).filter(|response| response.rect.intersects(text.visual_bounding_rect()))?;
    let mut state = TextEdit::load_state(ctx, field)?;
    let (range, end) = (state.cursor.char_range()?, CCursor::new(text.galley.text().chars().count()));
    let within = |cursor: CCursor| if cursor.index > end.index { end } else { cursor };
    state.cursor.set_char_range(Some(CCursorRange::two(within(range.secondary), within(range.primary))));
    state.store(ctx, field);
    Some(())
}

/// Sets the glyphs side by side in this order.
fn arrange(row: &mut Row, order: &[usize], pixels_per_point: f32) {
    let starts = |order: &mut dyn Iterator<Item = usize>| {
        let (mut starts, mut x) = (vec![0.0; row.glyphs.len()], 0.0);
        for place in order {
            starts[place] = x;
            x += row.glyphs[place].advance_width;
        }
        starts
    };
    let (old, new) = (starts(&mut (0..order.len())), starts(&mut order.iter().copied()));
    for (place, glyph) in row.glyphs.iter().enumerate().filter(|(_, glyph)| !glyph.uv_rect.is_nothing()) {
        // Whole pixels keep the letters sharp.
        let shift = (new[place] - old[place]).round_to_pixels(pixels_per_point);
        let corners = glyph.first_vertex as usize..glyph.first_vertex as usize + 4;
        row.visuals
            .mesh
            .vertices
            .get_mut(corners)
            .into_iter()
            .flatten()
            .for_each(|corner| corner.pos.x += shift);
    }
}

#[cfg(test)]
mod tests {
    use egui::{Context, Shape};

    #[test]
    fn the_words_of_a_name_are_painted_from_right_to_left() {
        let ctx = Context::default();
        crate::theme::install(&ctx);
        let output = ctx.run_ui(Default::default(), |ui| _ = ui.label("A א ב Z"));
        let Some(Shape::Text(text)) = output.shapes.last().map(|clipped| clipped.shape.clone()) else {
            panic!()
        };
        output.drop_without_applying_deltas();
        let row = &text.galley.rows[0];
        let x = |letter| {
            let glyph = row.glyphs.iter().find(|glyph| glyph.chr == letter).unwrap();
            row.visuals.mesh.vertices[glyph.first_vertex as usize].pos.x
        };
        assert!(['A', 'ב', 'א', 'Z'].map(x).is_sorted());
    }

    #[test]
    fn backspace_at_the_end_of_a_name_deletes_its_last_letter() {
        let field = |ui: &mut egui::Ui, name: &mut String| ui.text_edit_singleline(name).request_focus();
        let mut harness = egui_kittest::Harness::new_ui_state(field, "מכבי".to_owned());
        crate::theme::install(&harness.ctx);
        for key in [egui::Key::End, egui::Key::Backspace] {
            harness.key_press(key);
            harness.run_steps(3);
        }
        assert_eq!(harness.state(), "מכב");
    }
}
