//! `wildgrid cup`: one cup on the terminal.

mod dialogue;
mod guide;
mod json;
pub mod odds;

use crate::failure::warned;
use crate::{Context, Failure, Subcommand};
use cup::report::{RESULTS_FILE, Report};
use cup::{Command, Cup, CupSettings, Factor, teams_file};
use desktop::{Disk, Output, draw_seed, tell};
use dialogue::Dialogue;
use engine::run::{Memory, Run};
use engine::{Seed, number, save};
use guide::Guide;
use std::path::PathBuf;
use tables::File;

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
    /// The sheet of a workbook that holds the teams, by name or by number from 1
    #[arg(long, value_name = "SHEET", requires = "teams")]
    sheet: Option<String>,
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
    pub fn start(&self, disk: &Disk) -> Result<Run<Cup>, Failure> {
        let defaults = CupSettings::default();
        let settings = CupSettings {
            teams: self
                .teams
                .as_ref()
                .map(|path| {
                    warned(|warnings| {
                        teams_file::read(&disk.file("--teams", path), self.sheet.as_deref(), warnings)
                    })
                })
                .transpose()?
                .unwrap_or_default(),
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

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let mut run = self.entry.start(&context.disk)?;
        if let Some(name) = &self.play {
            let team = run.world().team(run.world().find(name)?).name.clone();
            run.apply(Command::Play(Some(team)))?;
        }
        self.check_paths(&context.disk)?;

        let mut guide =
            Guide { run, dialogue: Dialogue::new(!self.auto, self.json), every_event: self.commentary };
        guide.set_up()?;
        guide.play()?;
        let Guide { run, mut dialogue, .. } = guide;
        let report =
            Report::new(run.world()).ok_or_else(|| Failure::other("The cup stopped before its final."))?;

        // The files come first, so that a reader who stops listening does not lose them.
        let written = context.disk.file("--out", &self.out).write(report.to_string().as_bytes());
        let saved =
            self.save.as_deref().map_or(Ok(()), |path| save::write(&run, &context.disk.file("--save", path)));
        let shown = dialogue.finish().and_then(|()| match self.json {
            true => writeln!(context.out, "{}", json::results(run.world())),
            false => write!(context.out, "\n{report}"),
        });
        written.and(saved)?;
        shown?;
        if !self.json {
            tell(format_args!(
                "\nThe results are in {}.",
                std::path::absolute(&self.out).unwrap_or(self.out).display()
            ));
        }
        Ok(())
    }
}

impl Args {
    fn check_paths(&self, disk: &Disk) -> Result<(), Failure> {
        disk.file("--out", &self.out).guard()?;
        self.save.as_ref().map(|path| disk.file("--save", path).reserve()).transpose()?;
        // The results are worth seeing even without their file, so this only warns a player in time.
        if let (false, Err(error)) = (self.auto, Output::check(&self.out)) {
            tell(format_args!("wildgrid: {error} The results will only be shown."));
        }
        Ok(())
    }
}
