//! Turning SVG into pixels, with the embedded fonts.

use super::{Picture, blank, write_png};
use crate::files::FileError;
use crate::files::output::Output;
use resvg::tiny_skia::Transform;
use resvg::usvg::{Options, Tree, fontdb};
use std::path::Path;
use std::sync::{Arc, LazyLock};

/// The longest side of a chart saved as PNG: sharp across a printed page.
const CHART_SIDE: u32 = 1920;

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for font in [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD] {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(font)));
    }
    fonts.set_sans_serif_family("Noto Sans");
    Arc::new(fonts)
});

/// Parses SVG that we wrote ourselves; users' text gets into it only through [`escape`].
pub fn parse(svg: &str) -> Tree {
    let options =
        Options { fontdb: Arc::clone(&FONTS), font_family: "Noto Sans".to_owned(), ..Options::default() };
    Tree::from_str(svg, &options).expect("our own SVG is well formed")
}

pub fn render(svg: &str, longest_side: u32) -> Picture {
    let tree = parse(svg);
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = longest_side as f32 / width.max(height);
    let mut picture = blank((width * scale).round() as u32, (height * scale).round() as u32);
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut picture.as_mut());
    picture
}

/// Text made safe to stand in SVG, without the characters that XML forbids.
pub fn escape(text: &str) -> String {
    let allowed: String =
        text.chars().filter(|&c| !c.is_control() && !matches!(c, '\u{fffe}' | '\u{ffff}')).collect();
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Checks that a chart can be written to `path`, whose ending chooses SVG or PNG.
pub fn check_path(path: &Path) -> Result<(), FileError> {
    if has_extension(path, "svg") || has_extension(path, "png") {
        Output::check(path)
    } else {
        Err(FileError::content(path, "cannot hold a chart: its name must end in .svg or .png"))
    }
}

/// Writes a chart as SVG or PNG, by the ending of `path`.
pub fn write(svg: &str, path: &Path) -> Result<(), FileError> {
    check_path(path)?;
    if has_extension(path, "png") {
        write_png(&render(svg, CHART_SIDE), path)
    } else {
        Output::write_whole(path, svg.as_bytes())
    }
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}
