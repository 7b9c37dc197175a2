//! The lessons that come with the program.

/// A lesson in the gallery.
pub struct BuiltIn {
    /// What its card says under the title.
    pub line: &'static str,
    pub text: &'static str,
}

/// From the easiest on.
pub const ALL: [BuiltIn; 8] = [
    BuiltIn {
        line: "Cells, the origin and distance: find animals on a grid, and see what changes when the origin moves.",
        text: include_str!("../lessons/cats-and-snakes.toml"),
    },
    BuiltIn {
        line: "Sharks and fish rise and fall in turn. Who gains when the fish breed faster?",
        text: include_str!("../lessons/cycles.toml"),
    },
    BuiltIn {
        line: "Carrying capacity: what stops a population from growing for ever?",
        text: include_str!("../lessons/carrying-capacity.toml"),
    },
    BuiltIn {
        line: "A trophic cascade: take away the wolves, and watch the grass.",
        text: include_str!("../lessons/cascade.toml"),
    },
    BuiltIn {
        line: "Competition: two grazers that never fight, and only one that lasts.",
        text: include_str!("../lessons/competition.toml"),
    },
    BuiltIn {
        line: "Sustainable yield: hunt harder, and find where it stops paying.",
        text: include_str!("../lessons/harvest.toml"),
    },
    BuiltIn {
        line: "Natural selection: moths change colour, though no moth ever does.",
        text: include_str!("../lessons/selection.toml"),
    },
    BuiltIn {
        line: "Fit a model to your own counts, and then to real hares and lynx.",
        text: include_str!("../lessons/fitting.toml"),
    },
];
