//! `wildgrid odds`: each team's chance of the title, from many cups.

use super::Entry;
use crate::{Context, Failure, Subcommand, flags, progress};
use cup::odds::Odds;
use cup::report::{self, Cell, Table};
use cup::{Cup, TeamId};
use engine::words::counted;
use serde_json::{Map, Value, json};

const EXAMPLES: &str = "\
The teams are those of `wildgrid cup` with the same seed. Injuries, weights and, without
--weight, the weighted factor are drawn afresh for each cup.

Examples:
  wildgrid odds --cups 20000
  wildgrid odds --teams league.csv --neutral --seed 7 --cups 100000 --json";

/// About this many matches are played between moves of the progress bar.
const MATCHES_A_BATCH: u64 = 50_000;

/// Play many cups and give each team's chance of the title
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many cups to play
    #[arg(long, value_name = "N", value_parser = flags::count_from(1, "--cups"), allow_negative_numbers = true)]
    cups: u64,
    #[command(flatten)]
    entry: Entry,
    /// How many threads to use, which never changes the result; one a core by default
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let cup = self.entry.start(&context.disk)?.snapshot();
        let odds = flags::on_threads(self.threads, || Ok(play(&cup, self.cups)))?;
        let out = &mut context.out;
        if self.json {
            writeln!(out, "{}", to_json(&cup, &odds))?;
        } else {
            write!(out, "{}\n{}", titles(&cup, &odds), measures(&odds))?;
        }
        Ok(())
    }
}

fn play(cup: &Cup, cups: u64) -> Odds {
    let (bar, batch) = (progress::bar(cups, "cups"), MATCHES_A_BATCH / cup.teams().len() as u64);
    let mut odds = Odds::empty(cup);
    while odds.cups < cups {
        let numbers = odds.cups..cups.min(odds.cups + batch);
        odds = odds.plus(Odds::from_the_start(cup, numbers));
        bar.set_position(odds.cups);
    }
    odds
}

fn titles(cup: &Cup, odds: &Odds) -> Table {
    let row = |team: TeamId| {
        let [low, high] = odds.interval(team).map(|share| 100.0 * share);
        let chance = format!("{:.1}%", 100.0 * odds.title(team));
        vec![
            report::team_cell(cup, team),
            Cell::figure(chance),
            Cell::figure(format!("{low:.1}% to {high:.1}%")),
        ]
    };
    let title = format!("Title odds from {}, seed {}", counted(odds.cups, "cup"), cup.seed());
    Table::new(title, &["Team", "Chance", "95% interval"], odds.favourites().into_iter().map(row))
}

fn measures(odds: &Odds) -> Table {
    let measures = odds.measures();
    let percent = |share: f64| format!("{:.1}%", 100.0 * share);
    let rows = [
        ("Goals in 90 minutes", format!("{:.2}", measures.goals_90), "2.46"),
        ("Level after 90 minutes", percent(measures.level_90), "27% to 34%"),
        (
            "Shoot-out kicks scored",
            measures.shootout_conversion.map_or("none taken".to_owned(), percent),
            "68%",
        ),
        ("Yellow cards a match", format!("{:.2}", measures.yellows), "3.85"),
        ("Sendings-off a match", format!("{:.2}", measures.reds), "0.24"),
    ];
    let row = |(name, here, real)| vec![Cell::words(name), Cell::figure(here), Cell::figure(real)];
    Table::new("The matches", &["Measure", "Here", "World Cups 1990-2022"], rows.into_iter().map(row))
}

fn to_json(cup: &Cup, odds: &Odds) -> Value {
    let by_team = |value: &dyn Fn(TeamId) -> Value| -> Map<String, Value> {
        cup.ids().map(|team| (cup.team(team).name.clone(), value(team))).collect()
    };
    let measures = odds.measures();
    json!({
        "titles": by_team(&|team| odds.title(team).into()),
        "intervals": by_team(&|team| odds.interval(team).into()),
        "goals_90": measures.goals_90,
        "level_90": measures.level_90,
        "shootout_conversion": measures.shootout_conversion,
        "yellows": measures.yellows,
        "reds": measures.reds,
        "home_margin_90": measures.home_margin_90,
        "seed": cup.seed().0,
        "seed_text": cup.seed().to_string(),
        "cups": odds.cups,
    })
}
