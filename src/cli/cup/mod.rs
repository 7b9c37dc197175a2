//! `wildgrid cup`: one cup on the terminal.

mod dialogue;
mod host;
mod json;

use super::Failure;
use super::failure::tell;
use crate::files::output::{Claims, Output};
use crate::files::recipe::draw_seed;
use crate::files::{save, teams};
use crate::run::{Memory, Run};
use crate::sim::core::{Seed, number};
use crate::sim::cup::report::{RESULTS_FILE, Report};
use crate::sim::cup::{Command, Cup, CupSettings, Factor};
use dialogue::Dialogue;
use host::Host;
use std::io::{self, Write};
use std::path::PathBuf;

const EXAMPLES: &str = "\
It asks for what the flags leave open. Enter keeps the answer in brackets, and `practice` at any
question calls up a shoot-out. With --auto, or once input ends, the computer decides.

Examples:
  wildgrid cup
  wildgrid cup --weight speed --play Japan
  wildgrid cup --teams league.csv --seed 7 --auto --json";

/// Play a football cup, taking and saving the penalties yourself
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    entry: Entry,
    /// Take and save this team's penalties
    #[arg(long, value_name = "TEAM")]
    play: Option<String>,
    /// Ask nothing: the computer decides
    #[arg(long)]
    auto: bool,
    /// Where to write the results
    #[arg(long, value_name = "FILE", default_value = RESULTS_FILE)]
    out: PathBuf,
    /// Print the results as one line of JSON
    #[arg(long)]
    json: bool,
    /// Tell every attack and shot, not only the highlights
    #[arg(long)]
    commentary: bool,
    /// Also save the cup, to rewind and watch in the window
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

/// The flags that say who plays, shared with `odds`.
#[derive(clap::Args)]
pub struct Entry {
    /// A table with a row for each player; without it, built-in nations play
    #[arg(long, value_name = "FILE")]
    teams: Option<PathBuf>,
    /// How many built-in nations play, from 4 to 64
    #[arg(long, value_name = "N", conflicts_with = "teams", allow_negative_numbers = true)]
    #[arg(value_parser = |text: &str| number::whole("--nations", text, 4..=64))]
    nations: Option<u32>,
    /// The seed; without it one is drawn and shown
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// The factor that gets the hidden weights
    #[arg(long, value_name = "speed|power|teamwork", value_parser = |text: &str| Factor::parse("--weight", text))]
    weight: Option<Factor>,
    /// Play on neutral ground, with no home advantage
    #[arg(long)]
    neutral: bool,
}

impl Entry {
    /// A cup in its set-up, with the factor picked if the flag gave one.
    pub fn start(&self) -> Result<Run<Cup>, Failure> {
        let defaults = CupSettings::default();
        let settings = CupSettings {
            teams: self.teams.as_deref().map(teams::read).transpose()?.unwrap_or_default(),
            nations: self.nations.unwrap_or(defaults.nations),
            neutral: self.neutral,
        };
        let mut run = Run::new(settings, self.seed.unwrap_or_else(draw_seed), Memory::SERIES_ONLY)?;
        if self.weight.is_some() {
            run.apply(Command::Weigh(self.weight))?;
        }
        Ok(run)
    }
}

pub fn run(args: Args) -> Result<(), Failure> {
    let mut run = args.entry.start()?;
    if let Some(name) = &args.play {
        let team = run.world().team(run.world().find(name)?).name.clone();
        run.apply(Command::Play(Some(team)))?;
    }
    args.check_paths()?;

    let mut host = Host { run, dialogue: Dialogue::new(!args.auto, args.json), every_event: args.commentary };
    host.set_up()?;
    host.play()?;
    let Host { run, mut dialogue, .. } = host;
    let report =
        Report::new(run.world()).ok_or_else(|| Failure::other("The cup stopped before its final."))?;

    // The files come first, so that a reader who stops listening does not lose them.
    let written = Output::write_whole(&args.out, report.to_string().as_bytes());
    let saved = args.save.as_deref().map_or(Ok(()), |path| save::write(&run, path));
    let shown = dialogue.finish().and_then(|()| match args.json {
        true => writeln!(io::stdout(), "{}", json::results(run.world())),
        false => write!(io::stdout(), "\n{report}"),
    });
    written.and(saved)?;
    shown?;
    if !args.json {
        tell(format_args!(
            "\nThe results are in {}.",
            std::path::absolute(&args.out).unwrap_or(args.out).display()
        ));
    }
    Ok(())
}

impl Args {
    fn check_paths(&self) -> Result<(), Failure> {
        let mut claims = Claims::reading(self.entry.teams.as_deref().map(|path| ("--teams", path)));
        claims.write("--out", &self.out)?;
        self.save.as_deref().map_or(Ok(()), |path| claims.write("--save", path))?;
        self.save.as_deref().map_or(Ok(()), Output::check)?;
        // The results are worth seeing even without their file, so this only warns a player in time.
        if let (false, Err(error)) = (self.auto, Output::check(&self.out)) {
            tell(format_args!("wildgrid: {error} The results will only be shown."));
        }
        Ok(())
    }
}
