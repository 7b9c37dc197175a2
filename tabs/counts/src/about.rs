//! What a newcomer is told about the Counts tab.

use tab::About;

pub const ABOUT: About = About {
    title: "Counts",
    what: "The points are counts from your table. The curve is a model: a rule for how populations change, with a few numbers in it. Fitting means finding the numbers that bring the curve nearest to the points.",
    rules: &[
        "R² is the share of the counts' ups and downs that the curve accounts for. 1 is all of them, and below 0 is worse than a level line.",
        "After a fit, each number has a 95% interval: the range of values that the counts cannot tell apart.",
        "With Misses in per cent, being out by half is just as bad among few animals as among many.",
    ],
    notice: &["A curve can fit well and still be the wrong explanation. Look at where it misses."],
    things_to_try: &[
        "Move the sliders until the curve is as near as you can get it. Then press Fit, and compare.",
        "Lay the counts over a world, and change its settings until the lines follow the points.",
    ],
    keys: &[("Ctrl+V", "Paste cells from a spreadsheet, in any tab")],
};
