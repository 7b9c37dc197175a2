//! What a newcomer is told about the meadow.

use tab::About;

pub const ABOUT: About = About {
    title: "The meadow",
    what: "Named cats and snakes live on a square grid. Each has a position (x, y and a height z), and the grid tells which cell that is in. Nobody is ever put back: all that you see comes from a few rules.",
    rules: &[
        "A snake with no other snake in its 3×3 block of cells hides in the grass and cannot be caught. It breeds every so often, unless it is crowded.",
        "A cat chases the nearest snake that it can see, and sleeps after a meal. Enough meals bring a kitten, if no other cat is near. Too long with none, and it starves.",
        "Behaviour is layered, and the highest layer with something to do wins: obey you, return to the grid, rest or hide, hunt or flee, wander.",
    ],
    notice: &[
        "The two lines on the graph take turns: many snakes feed many kittens, and many cats thin the snakes.",
        "Hiding is what saves the snakes: the fewer there are, the safer each one is.",
    ],
    things_to_try: &[
        "Click a cat, then click beside two snakes. Its card shows it change from prowling to chasing.",
        "Drag the origin somewhere else, and watch everyone walk back to the grid.",
        "Drag the timeline back, cull half the cats on the History page, and compare the two futures.",
        "Choose the Maze preset, select an animal and right-click a far cell.",
    ],
    keys: &[
        ("Click, then click", "Pick an animal up and put it down; dragging works too"),
        ("Click again", "Pick the next one down in a pile"),
        ("Esc", "Let go"),
        ("B", "Take the next tool: cat, snake, hedge, erase"),
        ("M", "Open or close the side panel"),
        ("Right-click", "Send the selected animal walking there"),
        ("N", "Select the next animal"),
        ("Arrows,  PageUp,  PageDown", "Nudge the selected animal, or change its height"),
        ("Delete", "Remove the selected animal"),
    ],
};
