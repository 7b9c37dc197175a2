//! The food web's introduction.

use tab::About;

pub const ABOUT: About = About {
    title: "The food web",
    what: "A world of your own. You say what grows, who lives and who eats whom, and the young inherit \
           from their parents. It opens on grass, sheep and wolves, under the rules of Uri Wilensky's Wolf \
           Sheep Predation (1997).",
    rules: &[
        "In each step an animal flees, chases or wanders, pays its upkeep, and eats what it can on its cell.",
        "It starves when its energy runs out. When it breeds, the young gets half of its energy.",
        "The young inherit speed, sight and shade, changed a little if you let those mutate.",
        "Plants regrow where they were eaten, sprout on bare ground, or spread. Nothing passes rock, and no \
         animal is caught in a refuge.",
    ],
    notice: &[
        "Each peak of wolves follows a peak of sheep, and is followed by a peak of grass.",
        "Far less energy reaches the hunters than the grazers take in.",
        "Nobody chooses which traits spread. Those that leave more young simply become common.",
    ],
    things_to_try: &[
        "Add foxes and watch. Then rewind to before them, change something else, and compare the futures.",
        "Remove the wolves. What happens to the grass?",
        "Let the grass regrow twice as fast. Does that help the wolves?",
        "Paint a refuge. Is one large one better for the sheep than many small ones?",
        "Let the sheep's speed mutate. Then give speed a cost, and see where it settles.",
    ],
    keys: &[
        ("Drag in the web", "Link a food to its eater"),
        ("Delete", "Remove the species or link that Tab has reached, or else the inspected animal"),
        ("Click,  drag an animal", "Inspect it, move it"),
        ("N", "Inspect the next animal in sight"),
        ("Arrows", "Nudge the inspected animal, or else point at cells"),
        ("B", "The next brush"),
        ("Enter", "Paint, or inspect, where the arrows point"),
        ("Esc", "Put the brush down, or let the animal go"),
        ("M", "Show or hide the side panel"),
    ],
};
