//! What the columns of a teams table hold, by their headings.

use crate::sheet::COLUMNS;
use engine::words::{nearest, quoted};
use tables::table::{TableRow, plain};

/// Places in [`COLUMNS`].
pub const TEAM: usize = 0;
pub const PLAYER: usize = 1;
pub const ROLE: usize = 2;
pub const SKILLS: std::ops::Range<usize> = 3..7;
pub const QUALITIES: std::ops::Range<usize> = 7..12;

/// Other words for the first of [`COLUMNS`], the likeliest first.
const OTHER_WORDS: [&[&str]; 3] = [
    &[
        "team",
        "club",
        "squad",
        "side",
        "nationalteam",
        "country",
        "countryfull",
        "nation",
        "nationality",
        "mannschaft",
        "verein",
        "équipe",
        "equipo",
    ],
    &[
        "player",
        "name",
        "fullname",
        "shortname",
        "spieler",
        "joueur",
        "jugador",
        "student",
        "pupil",
        "member",
        "athlete",
    ],
    &["role", "position", "pos", "playerposition", "positionname"],
];
/// A player's name may be in two columns.
const FIRST_NAMES: [&str; 7] = ["firstname", "first", "givenname", "forename", "vorname", "prénom", "nombre"];
const SURNAMES: [&str; 8] =
    ["lastname", "last", "surname", "familyname", "secondname", "nachname", "nom", "apellido"];
const RATINGS: [&str; 12] = [
    "rating",
    "elo",
    "elorating",
    "overall",
    "overallrating",
    "ovr",
    "strength",
    "spi",
    "points",
    "totalpoints",
    "pts",
    "score",
];
/// Like ratings, but the least is the best.
const RANKS: [&str; 6] = ["rank", "ranking", "fifarank", "seed", "position", "pos"];

/// Where a column is, and how its heading gave it away.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub column: usize,
    /// Whether the heading is our own word. Such a column is held to our own rules.
    pub is_exact: bool,
    /// The best mark, where the heading gives it, as in "Shooting (out of 10)".
    pub top: Option<u32>,
}

/// Where a teams table has each thing that is read.
#[derive(Clone, Debug, Default)]
pub struct Headings {
    /// In the order of [`COLUMNS`].
    pub found: [Option<Found>; 12],
    /// The rest of a player's name, where that column has only the first.
    pub surname: Option<usize>,
    /// The columns "Player 1", "Player 2" and so on, of a table with a row for each team.
    pub side_by_side: Vec<usize>,
    pub rating: Option<usize>,
    /// Whether `rating` is a rank.
    pub least_is_best: bool,
}

/// The columns that are headed with our own word `name`.
pub fn exactly(header: &TableRow, name: &str) -> Vec<usize> {
    let spellings =
        [name.to_owned(), format!("{name} name"), format!("{name} rating"), format!("{name} 1-5")];
    spellings.iter().flat_map(|spelling| header.columns_headed(spelling)).collect()
}

/// Whether a cell is a word for teams.
pub fn heads_teams(cell: &str) -> bool {
    any_of(&TableRow::new(0, vec![cell.to_owned()]), OTHER_WORDS[TEAM]).is_some()
}

/// The column that is headed by the first of `words` to head any.
fn any_of(header: &TableRow, words: &[&str]) -> Option<usize> {
    let headings: Vec<String> = header.cells.iter().map(|cell| plain(cell)).collect();
    let is = |heading: &str, word: &str| {
        heading.strip_prefix(word).is_some_and(|rest| ["", "s", "name", "names"].contains(&rest))
    };
    words.iter().find_map(|word| headings.iter().position(|heading| is(heading, word)))
}

/// The column whose heading is `name` and then only its scale.
fn with_scale(header: &TableRow, name: &str) -> Option<Found> {
    const FILLERS: [&str; 12] =
        ["", "s", "out", "of", "to", "from", "max", "rating", "skill", "score", "level", "stars"];
    header.cells.iter().enumerate().find_map(|(column, heading)| {
        let heading = heading.to_lowercase();
        let words = heading.strip_prefix(name)?.split(|character: char| !character.is_alphanumeric());
        let numbers: Vec<u32> = words
            .filter(|word| !FILLERS.contains(word))
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()?;
        let top = numbers.last().copied();
        top.is_none_or(|top| (3..=100).contains(&top)).then_some(Found { column, is_exact: false, top })
    })
}

impl Headings {
    pub fn of(header: &TableRow) -> Self {
        let loose = |column| Found { column, is_exact: false, top: None };
        let mut found: [Option<Found>; 12] = std::array::from_fn(|place| {
            let exact = exactly(header, COLUMNS[place])
                .first()
                .map(|&column| Found { is_exact: true, ..loose(column) });
            exact.or_else(|| match OTHER_WORDS.get(place) {
                Some(words) => any_of(header, words).map(loose),
                None => with_scale(header, COLUMNS[place]),
            })
        });
        let is_numbered = |&column: &usize| {
            plain(header.cell(column)).strip_prefix("player").is_some_and(|rest| rest.parse::<u8>().is_ok())
        };
        let mut side_by_side: Vec<usize> = (0..header.cells.len()).filter(is_numbered).collect();
        let of_player = |words: &[&str]| {
            let with_player: Vec<String> = words.iter().map(|word| format!("player{word}")).collect();
            any_of(header, words)
                .or_else(|| any_of(header, &with_player.iter().map(String::as_str).collect::<Vec<_>>()))
        };
        let (first, last) = (of_player(&FIRST_NAMES), of_player(&SURNAMES));
        let is_bare = |player: Found| plain(header.cell(player.column)) == "name" && found[TEAM].is_some();
        // Beside "Surname", "Name" is the first name, and beside "Vorname" it is the last.
        let name = found[PLAYER].filter(|&player| is_bare(player)).map(|player| player.column);
        let mut surname = None;
        if found[PLAYER].is_none() || (name.is_some() && first.is_some() != last.is_some()) {
            let (first, last) = (first.or(name), last.or(name));
            (found[PLAYER], surname) = (first.or(last).map(loose), last.filter(|_| first.is_some()));
        }
        // With no other word for teams, "Name" is theirs.
        if found[TEAM].is_none()
            && found[PLAYER].is_some_and(|player| plain(header.cell(player.column)) == "name")
        {
            found.swap(TEAM, PLAYER);
        }
        if found[PLAYER].is_some() {
            side_by_side.clear();
        }
        let mut headings =
            Self { found, surname, side_by_side, rating: any_of(header, &RATINGS), least_is_best: false };
        if headings.found[PLAYER].is_none() {
            headings.by_team(header);
        }
        headings
    }

    /// Takes each row for a team. Its position is then a place in a league.
    pub fn by_team(&mut self, header: &TableRow) {
        (self.found[PLAYER], self.found[ROLE], self.surname) = (None, None, None);
        if self.rating.is_none() {
            (self.rating, self.least_is_best) = (any_of(header, &RANKS), true);
        }
    }

    pub fn column(&self, place: usize) -> Option<usize> {
        self.found[place].map(|found| found.column)
    }

    pub fn is_exact(&self, place: usize) -> bool {
        self.found[place].is_some_and(|found| found.is_exact)
    }

    /// The columns that are read.
    pub fn used(&self) -> Vec<usize> {
        let found = self.found.iter().flatten().map(|found| found.column);
        found.chain(self.side_by_side.iter().copied()).chain(self.rating).chain(self.surname).collect()
    }

    /// Refuses a heading that is there twice, and a near miss: ignoring it would replace the user's
    /// figures with drawn ones.
    pub fn check(&self, header: &TableRow) -> Result<(), String> {
        if let Some(name) = COLUMNS.into_iter().find(|name| exactly(header, name).len() > 1) {
            return Err(format!("There are two columns headed {name}; remove or rename one."));
        }
        let missing: Vec<&str> = COLUMNS
            .into_iter()
            .zip(self.found)
            .filter(|(_, at)| at.is_none())
            .map(|(name, _)| name)
            .collect();
        let used = self.used();
        for (_, heading) in header.cells.iter().enumerate().filter(|(column, _)| !used.contains(column)) {
            let word = heading.to_lowercase();
            // A league table counts the matches played, and may count the players.
            let is_known = ["played", "players", "role"].contains(&&*word);
            let is_slip =
                |name: &&str| !is_known && strsim::normalized_damerau_levenshtein(&word, name) > 0.74;
            if let Some(name) = nearest(heading, &missing).filter(is_slip) {
                return Err(format!("There is no column {}; did you mean {name}?", quoted(heading)));
            }
        }
        Ok(())
    }
}
