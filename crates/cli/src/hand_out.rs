//! `wildgrid hand-out`.

use super::{Context, Failure, Subcommand};
use crate::check::play;
use crate::failure::warned;
use desktop::{page_beside, tell};
use lesson::Lesson;
use lesson::review::Kind;
use std::path::PathBuf;
use std::sync::Arc;
use tables::File;
use worlds::rehearsal::{class_for_handing_out, findings};
use worlds::{Scenes, share};

const EXAMPLES: &str = "\
Keep your own file: marking needs its answers. A lesson in which `wildgrid check` finds a fault is refused.

Examples:
  wildgrid hand-out grass.toml --out for-class.toml
  wildgrid hand-out grass.toml --out for-class.html
  wildgrid hand-out grass.toml --link https://school.example/wildgrid.html";

/// Write a lesson for students, with its answers taken out: as a file, a page or a link
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Your lesson, with its answers
    #[arg(value_name = "LESSON.toml")]
    lesson: PathBuf,
    /// A lesson's file; or, if it ends in .html, the whole program as a web page with the lesson inside
    #[arg(long, value_name = "FILE", required_unless_present = "link")]
    out: Option<PathBuf>,
    /// Make a link to the wildgrid.html at this address. It is printed, or written to --out
    #[arg(long, value_name = "ADDRESS")]
    link: Option<String>,
    /// The page to copy, if it is not beside the program
    #[arg(long, value_name = "wildgrid.html", conflicts_with = "link")]
    page: Option<PathBuf>,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let (scenes, file) = (context.scenes, Arc::new(context.disk.file("the lesson", &self.lesson)));
        let lesson = Arc::new(warned(|warnings| scenes.read_lesson(file, warnings))?);
        let text = lesson.hand_out();
        let out = self.out.map(|path| context.disk.file("--out", path).reserve()).transpose()?;
        let is_page = out.as_ref().is_some_and(|out| out.has_ending("html") || out.has_ending("htm"));
        let contents = match (&self.link, self.page) {
            (Some(_), _) if is_page => {
                return Err(Failure::usage("A page holds the lesson itself, so it needs no --link."));
            }
            (Some(address), _) => {
                let link = share::link(address, &text)?;
                if address.split('#').next().is_some_and(|own| own.contains('?')) {
                    tell("The link leaves out the address's query, which may hold your own access token.");
                }
                share::caution(&link)
                    .into_iter()
                    .for_each(|caution| tell(format_args!("The link is made. {caution}")));
                link + "\n"
            }
            (None, Some(path)) if is_page => share::page(Some(&context.disk.file("--page", path)), &text)?,
            (None, Some(_)) => return Err(Failure::usage("With --page, --out must end in .html.")),
            (None, None) if is_page => share::page(page_beside().as_deref(), &text)?,
            (None, None) => text,
        };
        vet(scenes, &lesson)?;
        match out {
            Some(out) => Ok(out.write(contents.as_bytes())?),
            None => Ok(context.out.write_all(contents.as_bytes())?),
        }
    }
}

/// Refuses a lesson with a fault. The length of a link is told where one is made.
fn vet(scenes: Scenes, lesson: &Arc<Lesson>) -> Result<(), Failure> {
    let mut outcomes = play(scenes, lesson, 0..1)?;
    outcomes.extend(play(scenes, lesson, 1..class_for_handing_out(lesson, &outcomes[0]))?);
    let found = findings(lesson, &outcomes);
    match found.first().filter(|finding| finding.kind.is_fault()) {
        Some(fault) => Err(Failure::other(format!("The lesson is not handed out. {fault}"))),
        None => {
            let advice = found.iter().filter(|finding| finding.kind != Kind::LongLink);
            advice.for_each(|finding| tell(format_args!("Advice: {finding}")));
            Ok(())
        }
    }
}
