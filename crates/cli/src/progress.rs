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

/// Does some work that tells how far it has got, from 0 to 1, under such a bar.
pub fn by_share<T>(work: impl FnOnce(&(dyn Fn(f32) + Sync)) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(1000).with_style(style).with_finish(ProgressFinish::AndClear);
    work(&|share| bar.set_position((1000.0 * share) as u64))
}
