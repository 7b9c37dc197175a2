//! `wildgrid web`.

use super::{Context, Failure, Subcommand};
use desktop::tell;
use engine::words::{printable, some_of};
use engine::{AnySettings, scenario};
use foodweb::diet::{self, Diets, Doubt};
use foodweb::{FoodWeb, MOST_SPECIES};
use std::path::PathBuf;
use tables::{Asker, File, Source};

const EXAMPLES: &str = "\
Examples:
  wildgrid web pond.csv --out pond.toml
  wildgrid web diets.xlsx --only \"Cod,Herring,Krill,Plankton\" --out sea.toml
  wildgrid balance --scenario pond.toml --out pond-balanced.toml";

/// Make a food web's scenario from a table of who eats whom
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A list of links, under headings such as predator,prey; or a diet matrix with the eaters along the top
    file: PathBuf,
    /// Where to write the scenario
    #[arg(long, value_name = "WEB.toml")]
    out: PathBuf,
    /// Take only these species
    #[arg(long, value_name = "A,B")]
    only: Vec<String>,
    /// Where the eaters are, if the table does not say: a list's column, by heading or number; or a matrix's top or side
    #[arg(long, value_name = "COLUMN|top|side")]
    eaters: Option<String>,
    /// The sheet of a workbook, by name or by number from 1 [default: the first with a table]
    #[arg(long, value_name = "SHEET")]
    sheet: Option<String>,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let whole = Source::read(&context.disk.file("the table", &self.file))?;
        let (out, source) =
            (context.disk.file("--out", &self.out).reserve()?, whole.on_sheet(self.sheet.as_deref())?);
        let mut reading = source.reading(Asker::Flags);
        let diets =
            Diets::read(&source, self.eaters.as_deref(), &mut reading).map_err(|doubt| match doubt {
                Doubt::Fault(error) => error.into(),
                Doubt::Direction(question) => {
                    let answers: Vec<_> = question
                        .answers
                        .iter()
                        .map(|(means, word)| format!("--eaters {word} if {means}"))
                        .collect();
                    Failure::usage(format!(
                        "{} does not say {}: give {}.",
                        source.name,
                        question.about,
                        answers.join(", or ")
                    ))
                }
            })?;
        reading.note().into_iter().for_each(tell);
        // A name with a comma in it is given by itself.
        let split = |list: &String| match diets.places_of(std::slice::from_ref(list)) {
            Ok(_) => vec![list.clone()],
            Err(_) => {
                list.split(',').map(str::trim).filter(|own| !own.is_empty()).map(str::to_owned).collect()
            }
        };
        let only: Vec<String> = self.only.iter().flat_map(split).collect();
        let web = diets.web(&match &only[..] {
            [] if diets.names.len() > MOST_SPECIES => return Err(too_many(&source.name, &diets)),
            [] => diets.shortlist(),
            names => diets.places_of(names)?,
        })?;
        let (summary, name) = (printable(&diet::summary(&web)), out.name());
        out.write(scenario::write(&AnySettings::new::<FoodWeb>(web), None).as_bytes())?;
        Ok(writeln!(
            context.out,
            "{summary}\nTo make it last: wildgrid balance --scenario {} --out BALANCED.toml",
            engine::typed::word(&name)
        )?)
    }
}

/// Says which species to merge, and which to keep.
fn too_many(file: &str, diets: &Diets) -> Failure {
    let merges: Vec<String> = diets.twins().into_iter().map(|group| some_of(group, "and")).collect();
    let merges = match merges.is_empty() {
        true => String::new(),
        false => format!("merge those with the same foods and enemies ({}), or ", merges.join("; ")),
    };
    let kept: Vec<String> = diets.shortlist().iter().map(|&own| diets.names[own].replace(',', "")).collect();
    Failure::usage(printable(&format!(
        "{file} has {} species, and a web has {MOST_SPECIES} at most: {merges}leave some out, as in --only \"{}\", which keeps those with the most links.",
        diets.names.len(),
        kept.join(",")
    )))
}
