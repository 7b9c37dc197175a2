//! Names in any script. Whatever is drawn is looked over, so no widget needs to know about them.

use super::{bold, regular, right_to_left};
use crate::host::{Host, Job};
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily, FullOutput, Shape};
use picture::fonts::{Font, may_be_lacking, shortfall};
use picture::reading_order::is_right_to_left;
use std::collections::BTreeSet;
use std::sync::Arc;

/// Notes the letters that may need a font, and puts right-to-left names in order.
#[derive(Default)]
pub(super) struct Proofreader {
    seen: BTreeSet<char>,
    /// Those for which nobody has looked yet.
    new: Vec<char>,
}

impl Proofreader {
    fn read(&mut self, ctx: &Context, shape: &mut Shape) {
        match shape {
            Shape::Vec(shapes) => shapes.iter_mut().for_each(|shape| self.read(ctx, shape)),
            Shape::Text(text) if !text.galley.text().is_ascii() => {
                let letters = text.galley.text().chars().filter(|&letter| may_be_lacking(letter));
                self.new.extend(letters.filter(|&letter| self.seen.insert(letter)));
                if text.galley.text().contains(is_right_to_left) {
                    right_to_left::keep_cursor_within(ctx, text);
                    right_to_left::put_in_order(&mut text.galley);
                }
            }
            _ => {}
        }
    }
}

impl egui::Plugin for Proofreader {
    fn debug_name(&self) -> &'static str {
        "Proofreader"
    }

    fn output_hook(&mut self, ctx: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| self.read(ctx, &mut clipped.shape));
        if !self.new.is_empty() {
            ctx.request_repaint();
        }
    }
}

/// Gets fonts from the host for the letters that were drawn as boxes.
#[derive(Default)]
pub struct BorrowedFonts {
    search: Option<Job<(Vec<Font>, Option<String>)>>,
    has_told: bool,
}

impl BorrowedFonts {
    pub fn is_busy(&self) -> bool {
        self.search.is_some()
    }

    /// Call it once a frame. The first time that no font has a letter, it returns what to tell the user.
    pub fn tend(&mut self, ctx: &Context, host: &Arc<dyn Host>) -> Option<String> {
        let Some(search) = &self.search else {
            let mut letters = ctx.with_plugin(|reader: &mut Proofreader| std::mem::take(&mut reader.new))?;
            letters.retain(|&letter| !ctx.fonts_mut(|fonts| fonts.has_glyph(&regular(1.0), letter)));
            if !letters.is_empty() {
                let lender = Arc::clone(host);
                self.search = Some(Job::once(&**host, move || {
                    let fonts = lender.fonts_for(&letters);
                    let shortfall = shortfall(&letters, &fonts);
                    (fonts, shortfall)
                }));
            }
            return None;
        };
        let (fonts, shortfall) = search.take_outcome()?.unwrap_or_default();
        self.search = None;
        fonts.into_iter().for_each(|font| ctx.add_font(as_last_resort(font)));
        ctx.request_repaint();
        shortfall.filter(|_| !std::mem::replace(&mut self.has_told, true))
    }
}

fn as_last_resort(font: Font) -> FontInsert {
    let families = [regular(1.0).family, bold(1.0).family, FontFamily::Monospace];
    let families = families.map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    let data = FontData { index: font.index, ..FontData::from_static(font.bytes) };
    FontInsert::new(&font.key(), data, families.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::host::testing::TestHost;

    /// Draws each text for a few frames. Returns what the user was told, and whether the host was asked.
    fn drawing(texts: &[&str]) -> (Vec<String>, bool) {
        let (ctx, host, mut fonts) = (Context::default(), TestHost::new(), BorrowedFonts::default());
        let (lender, mut told, mut asked) = (Arc::clone(&host) as Arc<dyn Host>, Vec::new(), false);
        crate::theme::install(&ctx);
        for text in texts.iter().flat_map(|text| [*text; 4]) {
            host.pass_a_frame();
            let output = ctx.run_ui(Default::default(), |ui| {
                ui.label(text);
                told.extend(fonts.tend(ui, &lender));
                asked |= fonts.is_busy();
            });
            output.drop_without_applying_deltas();
        }
        (told, asked)
    }

    #[test]
    fn no_font_is_sought_for_what_the_built_in_ones_have() {
        assert_eq!(drawing(&["Zoë, Łukasz, Мурка, Ζευς, Nguyễn 🐈 →"]), (vec![], false));
    }

    #[test]
    fn the_user_is_told_once_that_there_is_no_font() {
        let (told, _) = drawing(&["Tom", "나비", "มะลิ", "나비"]);
        assert!(matches!(&told[..], [only] if only.starts_with("Some Korean letters")), "{told:?}");
    }
}
