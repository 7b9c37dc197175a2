//! Scenario files, in every world.

use desktop::DiskFile;
use engine::recipe::Recipe;
use engine::scenario::{self, Scenario};
use engine::{AnySettings, Seed};
use tables::FileError;

fn settings(text: &str, defaults: AnySettings) -> Result<AnySettings, FileError> {
    Recipe { scenario: Some(Scenario::parse(text, DiskFile::alone("s.toml"))?), ..Recipe::default() }
        .over(defaults, &mut Default::default())
}

#[test]
fn every_preset_reads_back_as_written() {
    for defaults in worlds::ALL.0.iter().chain(super::toy::SCENES.0).map(|scene| (scene.defaults)()) {
        for (name, _, preset) in defaults.presets() {
            let written = scenario::write(&preset, Some(Seed(u64::MAX)));
            assert_eq!(settings(&written, defaults.clone()), Ok(preset), "{name}");
        }
        assert_eq!(defaults.presets()[0].2, defaults);
    }
}

#[test]
fn a_fault_is_given_with_its_line() {
    let error = |text| settings(text, AnySettings::defaults::<meadow::Meadow>()).unwrap_err().sentence;
    assert_eq!(error("\nszie = 3"), "s.toml, line 2: There is no setting \"szie\"; did you mean size?");
    assert_eq!(error("size = 1"), "s.toml, line 1: size must be a whole number from 2 to 1024, not 1.");
    assert!(
        error("cats = 1\ncat_speed = nan")
            .starts_with("s.toml, line 2: cat_speed must be a number from 0 to 4")
    );
    assert!(
        error("cats = 1\n\nscene = meadow")
            .starts_with("s.toml, line 3: Text and shares go in quotation marks")
    );
    assert_eq!(error("scene = \"cup\""), "s.toml is a scenario for the cup, not the meadow.");
}
