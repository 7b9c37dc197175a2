//! `wildgrid match`.

use super::over::OverArgs;
use crate::balance::json_of;
use crate::{Context, Failure, Subcommand, WorldArgs, flags, progress, start};
use desktop::tell;
use engine::run::Memory;
use engine::words::{printable, quoted};
use engine::{Refusal, scenario};
use lab::matching::{Free, Matched, SEEDS_COMPARED};
use picture::svg;
use serde_json::{Map, Value, json};
use std::path::PathBuf;
use tables::File;
use worlds::console::table;

const EXAMPLES: &str = "\
Examples:
  wildgrid match foodweb --over counts.csv --free wolves.eats.sheep=10..40 --out matched.toml
  wildgrid match --scenario lynx.toml --over pelts.csv --pair \"Hare=hares*10\" --pair \"Lynx=lynx*10\" \\
      --free hares.birth_chance=2%..20% --free lynx.eats.hares=5..60 --out matched.toml --chart matched.svg";

/// Tune some settings of a world until its runs have the patterns of real counts
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("over", |over| over.required(true).help("The table of counts to match; its first time is step 0")))]
pub struct Args {
    scene: Option<String>,
    /// A setting to tune, and its range; up to six
    #[arg(long, value_name = "KEY=LOW..HIGH", required = true, num_args = 1..)]
    free: Vec<String>,
    /// Where to write the matched scenario
    #[arg(long, value_name = "MATCHED.toml")]
    out: PathBuf,
    /// Print the result as one line of JSON
    #[arg(long)]
    json: bool,
    /// Draw one run of the matched world under the counts
    #[arg(long, value_name = "FILE.svg|.png")]
    chart: Option<PathBuf>,
    /// The result is the same for any number [default: one a core]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = flags::threads)]
    threads: Option<u32>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    over: OverArgs,
}

impl Subcommand for Args {
    fn run(self, context: &mut Context) -> Result<(), Failure> {
        let recipe = self.world.recipe(context)?;
        // A preset that only one world has says which is meant.
        let has_preset = |scene: &&worlds::AnyScene| {
            recipe.preset.as_ref().is_some_and(|name| (scene.defaults)().preset(name).is_ok())
        };
        let by_preset = Some(Vec::from_iter(context.scenes.0.iter().filter(has_preset)))
            .filter(|all| all.len() == 1)
            .map(|all| all[0]);
        let unsaid = || Failure::usage(format!("Say what to match: {}.", context.scenes.listed(false)));
        let scene =
            context.scenes.chosen(self.scene.as_deref(), &recipe)?.or(by_preset).ok_or_else(unsaid)?;
        let mut run = start::begin(scene, "match", &recipe, Memory::FLAT, context)?;
        self.over.lay(&mut *run, context)?;
        let out = context.disk.file("--out", &self.out).reserve()?;
        let chart = flags::reserve_chart(self.chart.as_deref(), &context.disk)?;
        let settings = run.start()?.settings;
        let free = |text: &String| {
            let malformed =
                || Refusal::not_allowed("--free", quoted(text), "KEY=LOW..HIGH, as in starve=2..9");
            text.rsplit_once('=')
                .ok_or_else(malformed)
                .and_then(|(key, range)| Free::parse(&*settings, key.trim(), range))
        };
        let free = self.free.iter().map(free).collect::<Result<_, _>>()?;
        let found = flags::on_threads(self.threads, || {
            Ok(progress::by_share(|progress| run.matched(free, progress))?)
        })?;
        out.write(scenario::write_with(&found.settings, None, run.notes(), run.schedule()).as_bytes())?;
        if let Some(file) = &chart {
            let mut shown = (scene.start)(&found.settings, run.seed(), Memory::SERIES_ONLY)?;
            *shown.notes_mut() = run.notes().clone();
            shown.replan(run.schedule().clone())?;
            while (shown.step().0 as f64) < chart::last_observed(run.notes()) && shown.advance() {}
            svg::write(&shown.chart(&Default::default()), file)?;
        }
        if self.json {
            return Ok(writeln!(context.out, "{}", as_json(&found, run.seed()))?);
        }
        recipe.seed().is_none().then(|| tell(format_args!("seed {}", run.seed())));
        Ok(write!(context.out, "{}", as_text(&found))?)
    }
}

fn as_json(found: &Matched, seed: engine::Seed) -> Value {
    let by_key = |field: fn(&lab::matching::Tuned) -> Value| {
        Map::from_iter(found.tuned.iter().map(|own| (own.free.key.clone(), field(own))))
    };
    let patterns = found.patterns.iter().map(|own| {
        (own.key.clone(), json!({"observed": own.observed, "simulated": own.simulated, "range": own.range, "matches": own.matches}))
    });
    json!({
        "seed": seed,
        "seed_text": seed.to_string(),
        "settings": by_key(|own| json_of(&own.value)),
        "intervals": by_key(|own| json!(own.interval)),
        "patterns": Map::from_iter(patterns),
        "notes": found.verdict(),
    })
}

fn as_text(found: &Matched) -> String {
    let settings =
        found.tuned.iter().map(|own| [printable(&own.free.key), own.value.to_string(), own.certainty()]);
    let patterns = found.patterns.iter().map(|own| {
        let [label, observed, simulated, range] = own.cells();
        [printable(&label), observed, simulated, range, if own.matches { "yes" } else { "no" }.to_owned()]
    });
    format!(
        "{}\n{}\n{}\n",
        table(["Setting", "Value", "95% interval"], settings),
        table(
            ["Pattern", "Observed", "Simulated", &format!("Over {SEEDS_COMPARED} seeds"), "Matches"],
            patterns
        ),
        found.verdict().iter().map(|own| printable(own)).collect::<Vec<_>>().join("\n")
    )
}
