//! The Lab's introduction.

use tab::About;

pub const ABOUT: About = About {
    title: "The lab",
    what: "One run is an anecdote. The lab runs a world many times over a range of \
           settings, and charts how often each outcome happens.",
    rules: &[
        "Each value is run as many times as Repeats says, each time with a seed of its own.",
        "The outcome is who is alive at the last step.",
        "The bars on a share are 95% intervals: the true share is very likely within them.",
        "The form starts from the world that you came from, and one repeat of every value is done before the next.",
        "A period and a lag count only in runs whose cycle stands out from chance.",
    ],
    notice: &[
        "Survival often changes within a value or two, like a cliff.",
        "Four times the repeats make the bars half as long.",
        "At the cliff's edge, the same settings end differently from seed to seed.",
    ],
    things_to_try: &[
        "Press Run, then click a point at which both die out, and watch how it happens.",
        "Vary a second setting, for a heat map.",
        "Vary the width, and the height together with it. Why is a small world more fragile?",
        "Change a fixed setting and run again. Under Earlier, lay the first sweep under the second.",
        "Vary how fast the fish breed, and look at the mean number of sharks.",
    ],
    keys: &[
        ("Space", "Run, or cancel"),
        ("Click a point, a cell or a panel", "Watch one of its runs; again for the next"),
    ],
};
