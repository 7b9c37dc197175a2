//! The ocean's introduction.

use tab::About;

pub const ABOUT: About = About {
    title: "The ocean",
    what: "Wa-Tor is a planet of water, shaped like a doughnut: swim off one edge and you come back at the \
           other. A. K. Dewdney described it in 1984. Nobody here plans anything, yet waves cross the ocean \
           and the two populations rise and fall in turn.",
    rules: &[
        "In each step every animal takes one turn, in a shuffled order, and swims to a free cell beside it.",
        "A shark next to a fish eats it instead. One that goes too long without a meal starves.",
        "An animal that is old enough leaves a newborn behind as it swims.",
        "Under the energy rule, sharks store up their meals, and breed by giving half away.",
    ],
    notice: &[
        "Sharks gather at the edge of a shoal and eat their way in, leaving empty water behind.",
        "On the graph, each peak of sharks comes a little after a peak of fish.",
        "From close by, young animals are smaller and a shark about to starve is pale.",
    ],
    things_to_try: &[
        "Cull 90% of the sharks. Are there fewer of them or more, a hundred steps later?",
        "Let sharks go longer without food. Does that help them?",
        "Paint a ring of reef round some fish, and later open a gap in it.",
        "Choose Planet, run it at full speed, and zoom in until you can see one fish.",
        "Run Dewdney's small ocean a few times. Why do species die out there, and not here?",
    ],
    keys: &[
        ("Point at a cell", "Its animal's age and hunger"),
        ("Arrows,  Shift+arrows", "Point with the keyboard, a cell or ten at a time"),
        ("B", "The next brush"),
        ("Enter", "Paint where the arrows point"),
        ("Esc", "Put the brush down"),
        ("Right-drag", "Pan while holding a brush"),
    ],
};
