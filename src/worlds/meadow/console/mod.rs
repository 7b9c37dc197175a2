//! `wildgrid console`: the meadow, one typed command at a time.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "the command line touches the outside"
)]

pub mod answer;
mod input;
pub mod request;
pub mod text;

use crate::cli::{Context, Failure, Subcommand, WorldArgs, tell};
use crate::host::native::{Disk, draw_seed};
use answer::Answer;
use engine::run::{Memory, Run, Step};
use engine::save;
use engine::{Generator, Refusal, Seed};
use input::Input;
use meadow::{Meadow, Reply, shuffled};
use request::Request;
use std::io::{BufWriter, Write};

const EXAMPLES: &str = "\
Type `help` at the prompt for the commands.

Examples:
  wildgrid console --preset classroom --seed 1
  echo 'within 50' | wildgrid console --json";

/// Type commands at the meadow, or pipe in a script of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Answer each command with one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let recipe = self.world.recipe(context)?;
        let seed = recipe.seed().unwrap_or_else(draw_seed);
        let run = Run::new(recipe.settings::<Meadow>()?, seed, Memory::SERIES_ONLY)?;
        let mut console = Console::new(run, context.disk.clone());
        let mut input = Input::open()?;
        if input.is_terminal() {
            tell(format_args!("The meadow, seed {seed}. Type help for the commands, quit to leave."));
        } else if recipe.seed().is_none() {
            tell(format_args!("seed {seed}"));
        }
        let (mut out, mut any_refused) = (BufWriter::new(&mut context.out), false);
        while let Some((number, line)) = input.next_line()? {
            let grid = console.run.world().grid();
            let Some(request) = line.and_then(|line| Request::parse(&line, grid)).transpose() else {
                continue;
            };
            let quits = matches!(request, Ok(Request::Quit));
            let answer = request.and_then(|request| console.answer(request));
            any_refused |= answer.is_err();
            match answer {
                _ if self.json => writeln!(out, "{}", answer::json(&answer, grid))?,
                Ok(answer) => text::write(&mut out, &answer, grid)?,
                Err(refusal) if input.is_terminal() => tell(refusal),
                Err(refusal) => tell(format_args!("line {number}: {refusal}")),
            }
            out.flush()?;
            if quits {
                break;
            }
        }
        if any_refused && !input.is_terminal() { Err(Failure::silent(2)) } else { Ok(()) }
    }
}

/// The run, and the viewer's own generator for `shuffle`.
pub struct Console {
    pub run: Run<Meadow>,
    shuffler: Generator,
    disk: Disk,
}

impl Console {
    pub fn new(run: Run<Meadow>, disk: Disk) -> Self {
        Self { shuffler: Generator::new(Seed(!run.seed().0)), run, disk }
    }

    /// Carries a request out, or refuses it and changes nothing.
    pub fn answer(&mut self, request: Request) -> Result<Answer<'_>, Refusal> {
        Ok(match request {
            Request::Do(command) => {
                let done = command.to_string();
                match self.run.apply(command)? {
                    Reply::Done => Answer::Done(done),
                    Reply::Animal(id) => Answer::Animals(vec![self.run.world().animal(id)?]),
                    Reply::Path(path) => Answer::Path(path),
                }
            }
            Request::Step(steps) => {
                self.run.advance_to(Step(self.run.step().0.saturating_add(steps)));
                Answer::Status(&self.run)
            }
            Request::Undo => {
                let undone = self.run.undoable().first().map(|entry| format!("undo: {}", entry.command));
                let step = self.run.undo().ok_or_else(|| Refusal::new("There is nothing to undo."))?;
                self.run.advance_to(step);
                Answer::Done(undone.unwrap_or_default())
            }
            Request::Save(path) => {
                save::write(&self.run, &self.disk.file("the save", &path))
                    .map_err(|error| Refusal::new(error.sentence))?;
                Answer::Done(format!("save to {}", path.display()))
            }
            Request::Within(radius) => Answer::Near(self.run.world().within(radius)?),
            Request::List => Answer::Animals(self.run.world().animals().iter().collect()),
            Request::Show(id) => Answer::Portrait(self.run.world().animal(id)?),
            Request::Grid => Answer::Grid(self.run.world()),
            Request::Cell(cell) => Answer::Cell(cell, self.run.world().stack(cell).collect()),
            Request::CellAt(x, y) => Answer::CellAt(self.run.world().grid().cell_at(x, y)),
            Request::Shuffle => Answer::Animals(shuffled(self.run.world().animals(), &mut self.shuffler)),
            Request::Help => Answer::Help,
            Request::Quit => Answer::Nothing,
        })
    }
}
