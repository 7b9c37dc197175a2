//! A lesson as a worksheet to print.

use lesson::Script;
use ui::services::Export;

/// The tooltip of each button that gives one.
pub const PRINT_TIP: &str = "Save a worksheet with no answers, to open in a browser and print";

pub fn worksheet(script: &Script) -> Export {
    let (name, html) = (format!("{}-worksheet.html", script.file_stem()), script.worksheet());
    Export::new("Save a worksheet", PRINT_TIP, name, move |file| file.write(html.as_bytes()))
}
