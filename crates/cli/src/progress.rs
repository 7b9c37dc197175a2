//! The progress bar.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on stderr that shows only on a terminal and clears itself when dropped.
/// With a `total` of 0 there is none.
pub fn bar(total: u64, unit: &str) -> ProgressBar {
    if total == 0 {
        return ProgressBar::hidden();
    }
    let template = format!("{{wide_bar}} {{human_pos}}/{{human_len}} {unit}, {{eta}} left");
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)
}
