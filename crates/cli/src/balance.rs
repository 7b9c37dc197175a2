//! `wildgrid balance`.

use super::{Context, Failure, Subcommand, WorldArgs, flags, progress, start};
use desktop::tell;
use engine::number::{rounded, whole};
use engine::run::Memory;
use engine::search::Search;
use engine::settings::Value;
use engine::words::{grouped, printable, quoted};
use engine::{AnySettings, Refusal, World, scenario};
use foodweb::FoodWeb;
use foodweb::balance::{Balance, Balanced, SEEDS_TRIED, STEPS_TRIED, Wishes};
use serde_json::{Map, json};
use std::path::PathBuf;
use tables::File;
use worlds::console::table;

const EXAMPLES: &str = "\
It exits with 1, and writes no scenario, if it finds no settings under which all last in 19 seeds of 20.

Examples:
  wildgrid balance --scenario pond.toml --out pond-balanced.toml
  wildgrid balance --preset wolves --aim wolves=150 --keep sheep.birth_chance --seed 1 --out wolves.toml --json";

/// Find settings under which every species of a food web lasts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The word foodweb, or a scenario in place of --scenario
    #[arg(value_name = "WEB.toml", conflicts_with = "student")]
    web: Option<PathBuf>,
    /// Where to write the balanced scenario
    #[arg(long, value_name = "BALANCED.toml")]
    out: PathBuf,
    /// The mean count that a species is to have; may be repeated [default: a pyramid of numbers]
    #[arg(long = "aim", value_name = "NAME=COUNT", value_parser = aim)]
    aims: Vec<(String, u32)>,
    /// A setting to leave as it is, or a species for all of its own; may be repeated
    #[arg(long = "keep", value_name = "KEY")]
    kept: Vec<String>,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// The result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
    #[command(flatten)]
    world: WorldArgs,
}

fn aim(text: &str) -> Result<(String, u32), Refusal> {
    let (name, count) = text
        .rsplit_once('=')
        .ok_or_else(|| Refusal::not_allowed("--aim", quoted(text), "NAME=COUNT, as in foxes=60"))?;
    Ok((name.to_owned(), whole("--aim", count, 1..=u32::MAX)?))
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let (scene, world) = self.world.with_scene_or_file(self.web, context)?;
        let recipe = world.recipe(context)?;
        let scene = context
            .scenes
            .chosen(scene.as_deref(), &recipe)?
            .map_or_else(|| context.scenes.find(FoodWeb::NAME), Ok)?;
        if scene.name != FoodWeb::NAME {
            return Err(Failure::usage(format!("Only a food web can be balanced, not the {}.", scene.name)));
        }
        let run = start::begin(scene, "balance", &recipe, Memory::FLAT, context)?;
        let (out, start) = (context.disk.file("--out", self.out).reserve()?, run.start()?);
        let search = Balance::new(
            start.settings.of::<FoodWeb>(),
            &Wishes { aims: self.aims, kept: self.kept },
            run.seed(),
        )?;
        let found = flags::on_threads(self.threads, || {
            Ok(progress::by_share(|progress| search.finish(&Default::default(), progress)))
        })?;
        let found = found.expect("nobody can cancel it");
        if found.faults.is_empty() {
            let settings = AnySettings::new::<FoodWeb>(found.settings.clone());
            out.write(scenario::write_with(&settings, None, run.notes(), run.schedule()).as_bytes())?;
        }
        if self.json {
            writeln!(context.out, "{}", as_json(&found, run.seed()))?;
        } else {
            recipe.seed().is_none().then(|| tell(format_args!("seed {}", run.seed())));
            write!(context.out, "{}", as_text(&found))?;
        }
        match found.faults.is_empty() {
            true => Ok(()),
            false => Err(Failure::other(printable(&format!(
                "This web could not be balanced. {}",
                found.faults.join(" ")
            )))),
        }
    }
}

/// A number where it is one, and otherwise as it is typed.
pub(super) fn json_of(value: &Value) -> serde_json::Value {
    let text = value.to_string();
    text.parse::<serde_json::Number>().map_or(text.into(), Into::into)
}

fn as_json(found: &Balanced, seed: engine::Seed) -> serde_json::Value {
    let changes = |which: fn(&(String, Value, Value)) -> &Value| {
        Map::from_iter(found.changes.iter().map(|own| (own.0.clone(), json_of(which(own)))))
    };
    let species = found.species.iter().map(|own| {
        (
            own.name.clone(),
            json!({"aim": own.aim, "mean": own.mean, "lost": own.lost, "crowded": own.crowded}),
        )
    });
    json!({
        "seed": seed,
        "seed_text": seed.to_string(),
        "balanced": found.faults.is_empty(),
        "lasting": found.lasting,
        "seeds": SEEDS_TRIED,
        "steps": STEPS_TRIED,
        "settings": changes(|own| &own.2),
        "before": changes(|own| &own.1),
        "species": Map::from_iter(species),
        "faults": found.faults,
    })
}

fn as_text(found: &Balanced) -> String {
    let changes =
        found.changes.iter().map(|(key, old, new)| [printable(key), old.to_string(), new.to_string()]);
    let species = found
        .species
        .iter()
        .map(|own| [printable(&own.name), own.aim.map(grouped).unwrap_or_default(), rounded(own.mean, 0)]);
    format!(
        "{}\n{}\nAll last for {} steps in {} of {SEEDS_TRIED} fresh seeds.\n",
        table(["Setting", "Was", "Now"], changes),
        table(["Species", "Aim", "Mean"], species),
        grouped(STEPS_TRIED),
        found.lasting
    )
}
