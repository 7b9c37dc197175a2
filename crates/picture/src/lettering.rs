//! Turns the lines of SVG text that need a borrowed font into outlines.
//!
//! resvg cannot be left to them. It gives up on a line in which two fonts make different numbers of glyphs, and
//! it piles up the glyphs of a Hindi or Thai syllable.

use crate::fonts::{Font, may_be_lacking};
use crate::reading_order::{is_right_to_left, pieces};
use harfrust::{Direction, ShapeOptions, ShaperData, UnicodeBuffer};
use resvg::usvg::roxmltree::{Document, Node};
use skrifa::instance::Size;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::BTreeSet;
use std::fmt::Write;

/// The letters in `svg` that the built-in font lacks.
pub fn lacking(svg: &str) -> Vec<char> {
    let letters: BTreeSet<char> = svg.chars().filter(|&c| may_be_lacking(c)).collect();
    letters.into_iter().filter(|&letter| !Font::REGULAR.has(letter)).collect()
}

/// The same picture, with a path in place of each line that has any of these `letters`.
pub fn outline(svg: &str, letters: &[char], fonts: &[Font]) -> String {
    let document = Document::parse(svg).expect("our own SVG is well formed");
    let (mut out, mut copied) = (String::new(), 0);
    for element in document.descendants().filter(|node| node.has_tag_name("text")) {
        if let Some(content) = element.first_child().filter(|child| child.is_text() && !child.has_siblings())
            && let Some(text) = content.text().filter(|text| text.contains(letters))
        {
            let before = &svg[copied..element.range().start];
            let attributes = &svg[element.range().start + "<text".len()..content.range().start];
            let _ = write!(out, r#"{before}<path d="{}"{attributes}</path>"#, path(element, text, fonts));
            copied = element.range().end;
        }
    }
    out + &svg[copied..]
}

fn path(element: Node, text: &str, fonts: &[Font]) -> String {
    let inherited = |name| element.ancestors().find_map(|node| node.attribute(name));
    let number = |value: Option<&str>| value.and_then(|value| value.parse::<f32>().ok());
    let size = number(inherited("font-size")).unwrap_or(12.0);
    let own = if inherited("font-weight") == Some("bold") { Font::BOLD } else { Font::REGULAR };
    let words = words(text, &[&[own], fonts].concat());
    let write_from = |at| {
        let mut pen = Pen { at, scale: 1.0, path: String::new() };
        words.iter().for_each(|(word, font)| pen.write(word, *font, size));
        pen
    };
    let share_before = match inherited("text-anchor") {
        Some("middle") => 0.5,
        Some("end") => 1.0,
        _ => 0.0,
    };
    let drop = if element.attribute("dominant-baseline") == Some("central") { MIDDLE * size } else { 0.0 };
    let [x, y] = ["x", "y"].map(|name| number(element.attribute(name)).unwrap_or(0.0));
    write_from([x - share_before * write_from([0.0; 2]).at[0], y + drop]).path
}

/// How far the middle of the built-in font is above its baseline, in ems.
const MIDDLE: f32 = 0.388;

/// The parts of `text` from left to right that can each be shaped at once, with the first font that has them.
fn words(text: &str, fonts: &[Font]) -> Vec<(String, Font)> {
    let line: Vec<char> = text.trim().chars().collect();
    let mut words = Vec::new();
    for piece in pieces(&line).into_iter().map(|piece| &line[piece]) {
        let mut font = 0;
        let mut with_font = |&character: &char| {
            if !matches!(character, '\u{200c}' | '\u{200d}') {
                font = fonts.iter().position(|font| font.has(character)).unwrap_or(0);
            }
            (character, font)
        };
        let (letters, start): (Vec<_>, _) = (piece.iter().map(&mut with_font).collect(), words.len());
        let parts = letters.chunk_by(|a, b| a.1 == b.1 && a.0.is_numeric() == b.0.is_numeric());
        words.extend(parts.map(|part| (part.iter().map(|letter| letter.0).collect(), fonts[part[0].1])));
        if is_right_to_left(piece[0]) {
            words[start..].reverse();
        }
    }
    words
}

/// Writes glyphs as the data of an SVG path.
struct Pen {
    /// Where the next glyph starts, on the baseline.
    at: [f32; 2],
    /// The picture's units to one of the font's.
    scale: f32,
    path: String,
}

impl Pen {
    fn write(&mut self, word: &str, font: Font, size: f32) {
        let Ok(face) = FontRef::from_index(font.bytes, font.index) else { return };
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(word);
        if word.starts_with(char::is_numeric) {
            buffer.set_direction(Direction::LeftToRight);
        }
        buffer.guess_segment_properties();
        let (data, outlines) = (ShaperData::new(&face), face.outline_glyphs());
        let shaper = data.shaper(&face).build();
        self.scale = size / shaper.units_per_em() as f32;
        let shaped = shaper.shape(buffer, ShapeOptions::default());
        for (glyph, place) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let next = self.point(place.x_advance as f32, 0.0);
            self.at = self.point(place.x_offset as f32, place.y_offset as f32);
            if let Some(outline) = outlines.get(GlyphId::new(glyph.glyph_id)) {
                // A damaged glyph leaves a gap.
                let _ = outline.draw(Size::unscaled(), self);
            }
            self.at = next;
        }
    }

    fn point(&self, x: f32, y: f32) -> [f32; 2] {
        [self.at[0] + x * self.scale, self.at[1] - y * self.scale]
    }

    fn add(&mut self, command: char, points: &[[f32; 2]]) {
        self.path.push(command);
        for &[x, y] in points {
            let [x, y] = self.point(x, y);
            let _ = write!(self.path, "{x:.2} {y:.2} ");
        }
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add('M', &[[x, y]]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add('L', &[[x, y]]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.add('Q', &[[x1, y1], [x, y]]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.add('C', &[[x1, y1], [x2, y2], [x, y]]);
    }

    fn close(&mut self) {
        self.add('Z', &[]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::svg::parse;

    #[test]
    fn an_outlined_line_covers_what_it_would_as_text() {
        for style in [
            r#"text-anchor="end""#,
            r#"text-anchor="middle" font-weight="bold""#,
            r#"dominant-baseline="central""#,
        ] {
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" height="99" font-size="20">
                   <text x="450" y="50" {style}>Мурка &amp; Tom &lt;3</text></svg>"#
            );
            let outlined = outline(&svg, &['М'], &[]);
            assert!(!outlined.contains("<text"));
            let [a, b] = [svg, outlined].map(|svg| parse(&svg).root().abs_stroke_bounding_box());
            let apart = [a.left() - b.left(), a.right() - b.right(), a.top() - b.top()];
            assert!(apart.iter().all(|gap| gap.abs() < 0.5), "{style}: {a:?} {b:?}");
        }
    }

    #[test]
    fn a_name_that_no_font_has_is_still_placed_from_right_to_left() {
        assert_eq!(lacking("Мурка אב"), ['א', 'ב']);
        let words: Vec<String> =
            words("Cat عبد الله١٢", &[Font::REGULAR]).into_iter().map(|word| word.0).collect();
        assert_eq!(words, ["Cat ", "١٢", "الله", " ", "عبد"]);
    }
}
