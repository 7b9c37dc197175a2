//! Sets lines of SVG text that need more than one font.
//!
//! resvg's own fallback gives up on a line in which two fonts make different numbers of glyphs, as they do
//! for any Hindi or joined Arabic name beside Latin text. So each word is given its font and its place here.

use crate::fonts::{Font, may_be_lacking};
use crate::reading_order::pieces;
use resvg::usvg::roxmltree::{Document, Node};

/// The letters in `svg` that the built-in font lacks.
pub fn lacking(svg: &str) -> Vec<char> {
    let letters: std::collections::BTreeSet<char> = svg.chars().filter(|&c| may_be_lacking(c)).collect();
    letters.into_iter().filter(|&letter| !Font::REGULAR.has(letter)).collect()
}

/// The same picture, in which each line that has any of these `letters` calls on the `fonts` by their keys.
pub fn set(svg: &str, letters: &[char], fonts: &[Font]) -> String {
    let document = Document::parse(svg).expect("our own SVG is well formed");
    let (mut out, mut copied) = (String::new(), 0);
    for element in document.descendants().filter(|node| node.has_tag_name("text")) {
        if let Some(content) = element.first_child().filter(|child| child.is_text() && !child.has_siblings())
            && let Some(text) = content.text().filter(|text| text.contains(letters))
        {
            out += &svg[copied..content.range().start];
            out += &line(element, text, fonts);
            copied = content.range().end;
        }
    }
    out + &svg[copied..]
}

fn line(element: Node, text: &str, fonts: &[Font]) -> String {
    let inherited = |name| element.ancestors().find_map(|node| node.attribute(name));
    let number = |value: Option<&str>| value.and_then(|value| value.parse::<f32>().ok());
    let size = number(inherited("font-size")).unwrap_or(12.0);
    let own = if inherited("font-weight") == Some("bold") { Font::BOLD } else { Font::REGULAR };
    let words = words(text, own, fonts);
    let widths: Vec<f32> =
        words.iter().map(|(word, font)| font.unwrap_or(own).width_of(word) * size).collect();
    let share_before = match inherited("text-anchor") {
        Some("middle") => 0.5,
        Some("end") => 1.0,
        _ => 0.0,
    };
    let mut x = number(element.attribute("x")).unwrap_or(0.0) - share_before * widths.iter().sum::<f32>();
    let mut spans = String::new();
    for ((word, font), width) in words.into_iter().zip(widths) {
        if word != " " {
            let family = font.map(|font| format!(r#" font-family="{}""#, font.key())).unwrap_or_default();
            let word = word.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            spans += &format!(r#"<tspan x="{x:.2}" text-anchor="start"{family}>{word}</tspan>"#);
        }
        x += width;
    }
    spans
}

/// The words and spaces of `text` from left to right, each with the font that it borrows, if any.
fn words(text: &str, own: Font, fonts: &[Font]) -> Vec<(String, Option<Font>)> {
    let line: Vec<char> = text.trim().chars().collect();
    let mut words = Vec::new();
    for piece in pieces(&line) {
        let mut last = None;
        let mut lender_of = |character| {
            if !matches!(character, '\u{200c}' | '\u{200d}') {
                last = fonts.iter().position(|font| font.has(character)).filter(|_| !own.has(character));
            }
            (character, last)
        };
        let lettered: Vec<_> = line[piece].iter().map(|&character| lender_of(character)).collect();
        for word in lettered.chunk_by(|a, b| a.1 == b.1 && a.0 != ' ' && b.0 != ' ') {
            words.push((word.iter().map(|letter| letter.0).collect(), word[0].1.map(|place| fonts[place])));
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::svg::parse;

    fn picture(anchor: &str, text: &str) -> String {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="900" height="99" font-size="20">
               <text x="450" y="50" font-weight="bold" text-anchor="{anchor}">{text}</text></svg>"#
        )
    }

    #[test]
    fn a_line_set_word_by_word_covers_what_it_would_as_a_whole() {
        for anchor in ["start", "middle", "end"] {
            let whole = picture(anchor, "Мурка &amp; Tom &lt;3");
            let in_words = set(&whole, &['М'], &[]);
            assert_eq!(in_words.matches("<tspan").count(), 4);
            let [a, b] = [whole, in_words].map(|svg| parse(&svg).root().abs_stroke_bounding_box());
            assert!((a.left() - b.left()).abs() + (a.right() - b.right()).abs() < 1.0, "{a:?} {b:?}");
        }
    }

    #[test]
    fn a_name_that_no_font_has_is_still_placed_from_right_to_left() {
        let svg = picture("start", "Мурка אב גד");
        assert_eq!(lacking(&svg), ['א', 'ב', 'ג', 'ד']);
        let in_words = set(&svg, &lacking(&svg), &[]);
        assert!(in_words.find("גד").unwrap() < in_words.find("אב").unwrap());
        assert!(parse(&svg).root().has_children());
    }
}
