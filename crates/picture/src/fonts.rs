//! Fonts for the scripts that the built-in ones lack. The host lends them when a name needs them.

use skrifa::instance::Size;
use skrifa::outline::pen::PathElement;
use skrifa::{FontRef, MetadataProvider};
use std::collections::BTreeSet;
use std::sync::OnceLock;
use tables::words::listed;
use unicode_script::{Script, UnicodeScript};

/// One face of a font file. A font that has been lent stays until the program ends.
#[derive(Clone, Copy)]
pub struct Font {
    pub bytes: &'static [u8],
    /// Its place in a file that holds several.
    pub index: u32,
}

impl Font {
    pub const REGULAR: Self = Self { bytes: ttf_noto_sans::REGULAR, index: 0 };
    pub const BOLD: Self = Self { bytes: ttf_noto_sans::BOLD, index: 0 };

    pub fn has(self, letter: char) -> bool {
        FontRef::from_index(self.bytes, self.index).is_ok_and(|face| face.charmap().map(letter).is_some())
    }

    /// A name that no other font has.
    pub fn key(self) -> String {
        format!("font-{:p}-{}", self.bytes.as_ptr(), self.index)
    }
}

/// Those of the `letters` that the font in these `bytes` can draw. One that has only bitmaps draws none.
pub fn drawable(bytes: &[u8], index: u32, letters: &[char]) -> Vec<char> {
    let Ok(face) = FontRef::from_index(bytes, index) else { return Vec::new() };
    let (glyphs, outlines) = (face.charmap(), face.outline_glyphs());
    let has_outline = |letter| {
        let mut strokes: Vec<PathElement> = Vec::new();
        outlines.get(glyphs.map(letter)?)?.draw(Size::unscaled(), &mut strokes).ok()?;
        strokes.pop()
    };
    letters.iter().copied().filter(|&letter| has_outline(letter).is_some()).collect()
}

/// Whether a name may need another font for it. Icons and emoji are not worth a search.
pub fn may_be_lacking(character: char) -> bool {
    let is_wide_punctuation = matches!(character, '\u{3001}'..='\u{30ff}' | '\u{ff01}'..='\u{ff65}');
    character > '\u{17f}' && (character.is_alphanumeric() || is_wide_punctuation)
}

/// What to tell the user if even the `fonts` that were found for these `letters` lack some of them.
pub fn shortfall(letters: &[char], fonts: &[Font]) -> Option<String> {
    let lacking = letters.iter().filter(|&&letter| !fonts.iter().any(|font| font.has(letter)));
    let scripts: BTreeSet<&str> = lacking
        .filter_map(|letter| match letter.script() {
            Script::Common | Script::Inherited | Script::Unknown => None,
            Script::Han => Some("Chinese"),
            Script::Hiragana | Script::Katakana => Some("Japanese"),
            Script::Hangul => Some("Korean"),
            script => Some(script.full_name()),
        })
        .collect();
    let listed = (!scripts.is_empty()).then(|| listed(&Vec::from_iter(scripts), "and"))?;
    Some(format!(
        "Some {listed} letters are drawn as boxes, because Wildgrid finds no font for them here. \
         The names themselves are unchanged."
    ))
}

/// Finds fonts that between them have as many of these letters as can be had.
pub type Lender = fn(&[char]) -> Vec<Font>;

static LENDER: OnceLock<Lender> = OnceLock::new();

/// Says, once for the whole program, where pictures get their fonts. Until then they have only the built-in ones.
pub fn borrow_from(lender: Lender) {
    LENDER.get_or_init(|| lender);
}

pub(crate) fn borrow(letters: &[char]) -> Vec<Font> {
    LENDER.get().map(|lend| lend(letters)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortfall_names_the_scripts_that_no_font_has() {
        let sentence = shortfall(&['猫', 'ж', 'ม', 'ね', 'ネ', 'ー'], &[Font::REGULAR]).unwrap();
        assert!(sentence.starts_with("Some Chinese, Japanese and Thai letters are"), "{sentence}");
        assert_eq!(shortfall(&['ж'], &[Font::REGULAR]), None);
    }

    #[test]
    fn a_damaged_font_draws_nothing() {
        assert_eq!(drawable(Font::REGULAR.bytes, 0, &['ж', '猫']), ['ж']);
        assert_eq!(drawable(&Font::REGULAR.bytes[..500], 0, &['ж']), []);
    }
}
