//! `wildgrid check`.

use super::{Context, Failure, Subcommand, flags, progress};
use crate::failure::warned;
use engine::Refusal;
use engine::words::counted;
use lesson::Lesson;
use lesson::review::{Finding, Outcome};
use rayon::prelude::*;
use serde_json::json;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;
use worlds::Scenes;
use worlds::rehearsal::{USUAL_CLASS, findings, worlds_among};

const EXAMPLES: &str = "\
It exits 1 if a student could not do the lesson, or could not be marked. Advice alone leaves it at 0.

Examples:
  wildgrid check grass.toml
  wildgrid check grass.toml --students 200 --json";

/// Play a lesson for a made-up class, and say what would go wrong
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your lesson, with its answers
    #[arg(value_name = "LESSON.toml")]
    lesson: PathBuf,
    /// How many names to play it for
    #[arg(long, value_name = "N", default_value_t = USUAL_CLASS, allow_negative_numbers = true, value_parser = students)]
    students: u32,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// How many threads to use; by default, one a core
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
}

fn students(text: &str) -> Result<u32, Refusal> {
    engine::number::whole("--students", text, 1..=10_000)
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let (scenes, file) = (context.scenes, Arc::new(context.disk.file("the lesson", &self.lesson)));
        let lesson = Arc::new(warned(|warnings| scenes.read_lesson(file, warnings))?);
        let worlds = worlds_among(&lesson, self.students);
        let found = findings(&lesson, &flags::on_threads(self.threads, || play(scenes, &lesson, 0..worlds))?);
        let faults = found.iter().filter(|finding| finding.kind.is_fault()).count();
        let level = |finding: &Finding| if finding.kind.is_fault() { "fault" } else { "advice" };
        if self.json {
            let each = |own: &Finding| json!({"level": level(own), "kind": own.kind.word(), "id": own.id, "message": own.sentence});
            let all: Vec<_> = found.iter().map(each).collect();
            writeln!(
                context.out,
                "{}",
                json!({"ok": faults == 0, "students": self.students, "findings": all})
            )?;
        } else {
            for finding in &found {
                writeln!(context.out, "{}: {finding}", engine::words::capitalised(level(finding)))?;
            }
            let verdict = match faults {
                0 => "it is ready to hand out".to_owned(),
                some => format!("{} to mend", counted(some as u64, "fault")),
            };
            writeln!(context.out, "Played for {}: {verdict}.", counted(self.students, "student"))?;
        }
        context.out.flush()?;
        if faults == 0 { Ok(()) } else { Err(Failure::silent(1)) }
    }
}

/// How it goes for the made-up students with these numbers.
pub fn play(scenes: Scenes, lesson: &Arc<Lesson>, students: Range<u32>) -> Result<Vec<Outcome>, Failure> {
    let bar = progress::bar(students.len() as u64, "students");
    let played = students.into_par_iter().map(|number| Ok(scenes.rehearse(lesson, number)?.finish()));
    played.inspect(|_| bar.inc(1)).collect()
}
