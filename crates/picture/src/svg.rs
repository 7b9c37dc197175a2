//! Turning SVG into pixels, with the embedded fonts and any that the host lends.

use super::fonts::{self, Font};
use super::{Picture, blank, lettering, write_png};
use resvg::tiny_skia::Transform;
use resvg::usvg::{Options, Tree, fontdb};
use std::sync::{Arc, LazyLock};
use tables::{File, FileError};

/// The longest side of a chart saved as PNG: sharp across a printed page.
const CHART_SIDE: u32 = 1920;

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for font in [Font::REGULAR, Font::BOLD] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(font.bytes)));
    }
    fonts.set_sans_serif_family("Noto Sans");
    Arc::new(fonts)
});

/// Parses SVG that we wrote ourselves; users' text gets into it only once it is escaped.
pub fn parse(svg: &str) -> Tree {
    let options =
        Options { fontdb: Arc::clone(&FONTS), font_family: "Noto Sans".to_owned(), ..Options::default() };
    let letters = lettering::lacking(svg);
    let outlined = (!letters.is_empty()).then(|| lettering::outline(svg, &letters, &fonts::borrow(&letters)));
    Tree::from_str(outlined.as_deref().unwrap_or(svg), &options).expect("our own SVG is well formed")
}

pub fn render(svg: &str, longest_side: u32) -> Picture {
    let tree = parse(svg);
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = longest_side as f32 / width.max(height);
    let mut picture = blank((width * scale).round() as u32, (height * scale).round() as u32);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
    picture
}

/// Checks that a chart's file has a name whose ending chooses SVG or PNG.
pub fn check_name(file: &dyn File) -> Result<(), FileError> {
    if file.has_ending("svg") || file.has_ending("png") {
        Ok(())
    } else {
        Err(FileError::content(file.name(), "cannot hold a chart: its name must end in .svg or .png"))
    }
}

/// Writes a chart as SVG or PNG, by the ending of the file's name.
pub fn write(svg: &str, file: &dyn File) -> Result<(), FileError> {
    check_name(file)?;
    if file.has_ending("png") {
        write_png(&render(svg, CHART_SIDE), file)
    } else {
        file.write(svg.as_bytes())
    }
}
