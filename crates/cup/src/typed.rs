//! The cup's commands as they are typed, which is how a scenario or a link holds them.

use super::{Command, Cup, CupSettings, Direction, Factor, Person, Player, Quality, Rating, Skills, Team};
use engine::typed::{self, Form, word};
use engine::words::quoted;
use engine::{Refusal, World};

pub const FORMS: &[Form] = &[
    ("rate TEAM QUALITY RATING", "Rate one of a team's qualities"),
    (
        "edit TEAM NAME RATINGS PLAYER SKILLS…",
        "Replace a team and its four players; ratings are a digit each",
    ),
    ("weigh [speed|power|teamwork]", "Pick the weighted factor, or leave it to the computer"),
    ("play [TEAM]", "Take a team's penalties, or only watch"),
    ("begin", "End the set-up"),
    ("penalty [left|centre|right]", "Aim or dive, or leave it to the computer"),
];

pub fn read(settings: &CupSettings, words: &[&str]) -> Result<Command, Refusal> {
    Ok(match *words {
        ["rate", team, quality, rating] => {
            let [rating] = ratings(rating)?;
            Command::Rate { team: team.to_owned(), quality: Quality::parse("quality", quality)?, rating }
        }
        ["edit", team, name, qualities, a, of_a, b, of_b, c, of_c, d, of_d] => {
            let players = [player(a, of_a)?, player(b, of_b)?, player(c, of_c)?, player(d, of_d)?];
            let with = Box::new(Team { name: name.to_owned(), players, qualities: ratings(qualities)? });
            Command::Edit { team: team.to_owned(), with }
        }
        ["weigh"] => Command::Weigh(None),
        ["weigh", factor] => Command::Weigh(Some(Factor::parse("factor", factor)?)),
        ["play"] => Command::Play(None),
        ["play", team] => Command::Play(Some(team.to_owned())),
        ["begin"] => Command::Begin,
        ["penalty"] => Command::Penalty(None),
        ["penalty", direction] => Command::Penalty(Some(Direction::parse("direction", direction)?)),
        _ => Cup::read_tune(settings, words)?,
    })
}

/// The line that [`read`] takes for this command.
pub fn write(command: &Command) -> String {
    let digits = |ratings: &[Rating]| ratings.iter().map(Rating::to_string).collect::<String>();
    let with = |verb: &str, choice: Option<&str>| {
        choice.map_or(verb.to_owned(), |own| format!("{verb} {}", word(own)))
    };
    match command {
        Command::Rate { team, quality, rating } => format!("rate {} {quality} {rating}", word(team)),
        Command::Edit { team, with } => {
            let player = |own: &Player| format!(" {} {}", word(&own.person.name), digits(&own.skills.0));
            let players: String = with.players.iter().map(player).collect();
            format!("edit {} {} {}{players}", word(team), word(&with.name), digits(&with.qualities))
        }
        Command::Weigh(factor) => with("weigh", factor.map(Factor::word)),
        Command::Play(team) => with("play", team.as_deref()),
        Command::Begin => "begin".to_owned(),
        Command::Penalty(direction) => with("penalty", direction.map(Direction::word)),
        Command::Tune { key, value } => typed::tune_line(key, value),
    }
}

fn player(name: &str, skills: &str) -> Result<Player, Refusal> {
    Ok(Player { person: Person { name: name.to_owned().into() }, skills: Skills(ratings(skills)?) })
}

fn ratings<const COUNT: usize>(digits: &str) -> Result<[Rating; COUNT], Refusal> {
    let all: Option<Vec<_>> =
        digits.bytes().map(|digit| Rating::try_from(digit.wrapping_sub(b'0')).ok()).collect();
    let refusal = || Refusal::not_allowed("Ratings", quoted(digits), format!("{COUNT} of the digits 1 to 5"));
    all.and_then(|all| all.try_into().ok()).ok_or_else(refusal)
}
