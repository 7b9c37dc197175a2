//! A sweep as a command line.

use super::{Plan, Request};
use engine::settings::Value;

impl Plan {
    /// The shortest flags that give the world: a preset and what differs from it. None if it takes a scenario.
    pub fn world_flags(&self) -> Option<Vec<String>> {
        let (settings, varied) = (&self.request().settings, self.varied_keys());
        let ways = settings.presets().into_iter().enumerate().filter_map(|(index, (name, _, preset))| {
            let mut flags = Vec::from_iter((index > 0).then(|| format!("--preset {name}")));
            for (setting, own) in settings.values() {
                match (preset.get(&setting.key)?, own) {
                    (usual, own) if own == usual || varied.contains(&&*setting.key) => {}
                    (_, Value::Lines(_)) => return None,
                    (_, own) => flags.push(format!("--set {}", one_word(format!("{}={own}", setting.key)))),
                }
            }
            (preset.describe().len() == settings.describe().len()).then_some(flags)
        });
        ways.min_by_key(Vec::len)
    }

    /// The command line of this sweep, with `world` as the flags for its world, up to its outputs.
    pub fn command(&self, world: &[String]) -> String {
        let Request { settings, schedule, variations, together, repeats, steps, settle, seed, fit, .. } =
            self.request();
        let mut words = vec![format!("wildgrid sweep {}", settings.scene())];
        words.extend_from_slice(world);
        words
            .extend(variations.iter().map(|variation| format!("--vary {}", one_word(variation.to_string()))));
        words.extend(together.iter().map(|keys| format!("--together {}", one_word(keys.join(",")))));
        words.extend(schedule.events().iter().map(|event| format!("--at {}", one_word(event.to_string()))));
        words.push(format!("--repeats {repeats} --steps {steps} --seed {seed}"));
        words.extend((*settle > 0).then(|| format!("--settle {settle}")));
        words.extend(fit.then(|| "--fit".to_owned()));
        words.extend(
            self.request().formulas.iter().map(|own| format!("--formula {}", one_word(own.to_string()))),
        );
        words.join(" ")
    }
}

/// Quotes a text if a shell would make more of it than one word. Windows knows only double quotes.
pub fn one_word(text: String) -> String {
    let is_plain = text.chars().all(|character| character.is_alphanumeric() || "_-.,:=%".contains(character));
    match is_plain {
        true => text,
        false if text.contains(['"', '$', '`', '\\', '!']) => format!("'{}'", text.replace('\'', r"'\''")),
        false => format!("\"{text}\""),
    }
}
