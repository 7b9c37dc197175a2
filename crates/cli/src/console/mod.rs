//! `wildgrid console`: a world, one typed command at a time.

mod input;

use super::start::{self, MissedPlans};
use super::{Context, Failure, Subcommand, WorldArgs};
use desktop::{Disk, tell};
use engine::run::Memory;
use engine::{Refusal, typed};
use input::Input;
use serde_json::{Value, json};
use std::io::Write;
use std::path::PathBuf;
use tables::File;
use tables::write::SpreadsheetFile;
use worlds::AnyRun;
use worlds::console::{Answer, Listener};

const EXAMPLES: &str = "\
Type `help` at the prompt for the commands.

Examples:
  wildgrid console --preset classroom --seed 1
  echo 'within 50' | wildgrid console --json
  printf 'step 200\\ncull sharks 50\\nstep 100\\n' | wildgrid console ocean --seed 7";

/// Type commands at a world, or pipe in a script of them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    scene: Option<String>,
    /// Go on from a save
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Answer each command with one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let (mut run, is_drawn) = self.open(context)?;
        let (scene, seed) = (run.scene(), run.seed());
        let mut input = Input::open(format!("{scene}> "))?;
        if input.is_terminal() {
            tell(format_args!("The {scene}, seed {seed}. Type help for the commands, quit to leave."));
        } else if is_drawn {
            tell(format_args!("seed {seed}"));
        }
        let (mut listener, mut missed) = (Listener::new(self.json, seed), MissedPlans::default());
        let mut any_refused = false;
        missed.tell(&*run);
        while let Some((number, line)) = input.next_line()? {
            let words = line.and_then(|line| typed::words(&line));
            if words.as_ref().is_ok_and(Vec::is_empty) {
                continue;
            }
            let quits = matches!(words.as_deref(), Ok([verb]) if verb == "quit" || verb == "exit");
            let answer = match words {
                Ok(_) if quits => Ok(listener.answer(String::new, || json!({}))),
                words => words.and_then(|words| obey(&mut *run, &words, &mut listener, &context.disk)),
            };
            any_refused |= answer.is_err();
            missed.tell(&*run);
            match answer {
                Ok(Answer::Text(lines)) => context.out.write_all(lines.as_bytes())?,
                Ok(Answer::Json(fields)) => context.out.write_all(json_line(true, fields).as_bytes())?,
                Err(refusal) if self.json => {
                    context.out.write_all(json_line(false, json!({"error": refusal.sentence})).as_bytes())?
                }
                Err(refusal) if input.is_terminal() => tell(refusal),
                Err(refusal) => tell(format_args!("line {number}: {refusal}")),
            }
            Write::flush(context.out)?;
            if quits {
                break;
            }
        }
        if any_refused && !input.is_terminal() { Err(Failure::silent(2)) } else { Ok(()) }
    }
}

impl Args {
    /// The run, and whether its seed was drawn.
    fn open(&self, context: &Context) -> Result<(Box<dyn AnyRun>, bool), Failure> {
        let (asked, memory) = (self.scene.as_deref(), Memory::SERIES_ONLY);
        if let Some(path) = &self.load {
            // As with `run`, a save may replace the one that it goes on from.
            let save = context.disk.file("the save", path);
            return Ok((start::load(&save, asked, &self.world, memory, context)?, false));
        }
        let recipe = self.world.recipe(context)?;
        let scene = context.scenes.chosen(asked, &recipe)?.unwrap_or(&context.scenes.0[0]);
        Ok((start::begin(scene, "console", &recipe, memory, context)?, recipe.seed().is_none()))
    }
}

fn obey(
    run: &mut dyn AnyRun,
    words: &[String],
    listener: &mut Listener,
    disk: &Disk,
) -> Result<Answer, Refusal> {
    match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["save", path] => {
            run.save(&disk.file("the save", path)).map_err(|error| Refusal::new(error.sentence))?;
            Ok(listener.done(&format!("save to {path}")))
        }
        ["notebook", path] if let Some(table) = run.notebook() => {
            let written = SpreadsheetFile(&disk.file("the notebook", path)).write(table.as_bytes());
            written.map_err(|error| Refusal::new(error.sentence))?;
            Ok(listener.done(&format!("write the notebook to {path}")))
        }
        ref words => run.obey(words, listener),
    }
}

/// `ok` first, and then the `fields`.
fn json_line(ok: bool, mut fields: Value) -> String {
    if let Some(fields) = fields.as_object_mut() {
        fields.shift_insert(0, "ok".to_owned(), ok.into());
    }
    format!("{fields}\n")
}
