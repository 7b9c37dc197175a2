//! The cup's introduction.

use tab::About;

pub const ABOUT: About = About {
    title: "The cup",
    what: "A four-a-side knockout cup. One team is yours: after a warm-up you watch the matches, and take and save its penalties yourself. You can pick another team, or only watch.",
    rules: &[
        "Performance = 2 × reputation + speed × power + teamwork + star − injury.",
        "You pick speed, power or teamwork. Each team's rating for it is multiplied by its own hidden weight, from 0.5 to 1.5, which is revealed when the cup is over.",
        "In each attack some players go forward and some defend. Their skills, scaled by their team's performance, decide it, and the keeper's catching decides saves.",
        "A second yellow card is a red. A player who is sent off misses the next match too, and a team with fewer than two players forfeits.",
        "A draw goes to extra time, then to five penalties each, then to sudden death. The computer chooses without seeing your choice.",
    ],
    notice: &[
        "The rings on the grass mark who takes part in an attack: the larger its numbers, the likelier a shot.",
        "Fast teams counter, powerful teams cross and shoot from afar, and teamwork makes passing moves.",
        "The referee, venue, weather, crowd and home side all count. The line-ups say how.",
    ],
    things_to_try: &[
        "Give one team five stars for everything and watch its odds. They never reach 100%.",
        "Miss a penalty, press Retake, and compare the two futures in the History page.",
        "Choose the World preset in Settings for 64 teams, or load your own from a spreadsheet.",
    ],
    keys: &[
        ("A  S  D,  or  ←  ↑  →", "At a penalty: left, centre, right"),
        ("P", "Go to a waiting penalty from another page"),
        ("N", "Skip to the end of the match"),
        ("Enter", "Go on with the ending"),
    ],
};
