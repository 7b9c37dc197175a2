//! A world that no shared code has heard of, with three oddly named species and dotted keys, gets everything.

mod scene;
mod world;

use tab::{AnyWorldTab, WorldTabs};

use crate::shell::testing::TestWindow;
use cli::Context;
use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;
use ui::host::testing::{TestDialogs, TestHost};
use worlds::{AnyScene, Launch, Scenes};

pub const SCENES: Scenes = Scenes(&[AnyScene::of::<world::Ring>()]);
const TABS: WorldTabs = WorldTabs { scenes: SCENES, tabs: &[AnyWorldTab::of::<scene::RingTab>()] };
const PAPER: &str = "=paper, \"A4\"";

/// What a command prints. Its words are split at `|`, and `@` stands for the folder.
fn wildgrid(folder: &TempDir, line: &str) -> String {
    let (line, mut out) = (line.replace('@', &format!("{}/", folder.path().display())), Vec::new());
    let mut context = Context { scenes: SCENES, disk: Default::default(), out: &mut out };
    let words = ["wildgrid"].into_iter().chain(line.split('|')).map(Into::into);
    cli::dispatch(&mut context, words, |_| panic!("it is a subcommand")).unwrap();
    String::from_utf8(out).unwrap()
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn it_runs_into_a_table_a_chart_and_a_save_that_verifies_and_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let json = |line: &str| {
        serde_json::from_str::<Value>(&wildgrid(&folder, &format!("run|--json|{line}"))).unwrap()
    };
    let start = format!("ring|--seed=3|--set|{PAPER}.count=40|--steps");
    assert_eq!(json(&format!("{start}=0"))["counts"], json!({"rock": 100, PAPER: 40, "はさみ": 100}));
    json(&format!("{start}=9|--csv=@a.csv|--chart=@a.svg|--save=@a.wildgrid"));
    assert!(
        read(&folder, "a.csv")
            .starts_with("step,rock,\"'=paper, \"\"A4\"\"\",はさみ,taken\n0,100,40,100,0\n1,")
    );
    for name in [">Rock<", ">=paper, &quot;A4&quot;<", ">はさみ<", "rock.young.each = 3"] {
        assert!(read(&folder, "a.svg").contains(name), "{name}");
    }
    assert!(wildgrid(&folder, "verify|@a.wildgrid").contains("Verified"));
    assert_eq!(json("--load=@a.wildgrid|--steps=6"), json(&format!("{start}=15")));
}

#[test]
fn a_scenario_can_give_it_other_species_and_their_settings() {
    let folder = tempfile::tempdir().unwrap();
    let scenario =
        "scene = 'ring'\nspecies = ['a', 'b', 'c', 'd', 'e']\n[e]\ncount = 7\nyoung = { each = 0 }";
    fs::write(folder.path().join("five.toml"), scenario).unwrap();
    let table = wildgrid(&folder, "run|--scenario=@five.toml|--seed=1|--steps=0|--csv=-");
    assert_eq!(table, "step,a,b,c,d,e,taken\n0,100,100,100,100,7,0\n");
}

#[test]
fn it_is_swept_over_a_dotted_key_and_its_shards_merge() {
    let folder = tempfile::tempdir().unwrap();
    let sweep =
        "sweep|ring|--seed=1|--vary=はさみ.young.each=0,9|--set=はさみ.count=8|--repeats=3|--steps=200";
    wildgrid(
        &folder,
        &format!("{sweep}|--out=@whole.csv|--summary=@summary.csv|--chart=@mean.svg|--show=mean_はさみ"),
    );
    let table = read(&folder, "whole.csv");
    let header = "run,seed,はさみ.young.each,steps,outcome,rock,\"'=paper, \"\"A4\"\"\",はさみ,mean_rock,";
    assert!(table.starts_with(header) && table.lines().count() == 7, "{table}");
    assert!(read(&folder, "summary.csv").contains(",partial_high,extinct,"));
    assert!(read(&folder, "mean.svg").contains("The mean number of はさみ, as “はさみ.young.each” varies"));
    (0..2)
        .for_each(|shard| drop(wildgrid(&folder, &format!("{sweep}|--shard={shard}/2|--out=@{shard}.csv"))));
    wildgrid(&folder, "merge|@1.csv|@0.csv|--out=@merged.csv");
    assert_eq!(read(&folder, "merged.csv"), table);
}

#[test]
fn in_the_window_it_is_graphed_tuned_rewound_filmed_and_swept() {
    let launch = Launch::of_recipe(&SCENES.0[0], &Default::default(), engine::Seed(1)).unwrap();
    let (host, dialogs) = (TestHost::new(), TestDialogs::default());
    let mut window = TestWindow::new(TABS, launch, host.clone(), Box::new(dialogs.clone()));
    assert!(window.shows("100 はさみ") && window.shows(&format!("100 {PAPER}")));
    window.click("Step");
    let first = window.state()["run"]["digest"].clone();
    ["Step", "Cull はさみ", "Step"].into_iter().for_each(|name| window.click(name));
    window.enter("rock.young.each", "8");
    assert_eq!(
        window.state()["run"]["commands"],
        json!(["cull 50% of species 2", "set rock.young.each to 8"])
    );
    *dialogs.0.lock() = Some(host.file("film.gif"));
    ["Export", "Whole run (GIF)", "Step and seed", "Step Back", "Step Back"]
        .into_iter()
        .for_each(|name| window.click(name));
    assert!(host.text_of("film.gif").starts_with("GIF89a"));
    assert_eq!(window.state()["run"]["digest"], first);

    ["Lab", "Run"].into_iter().for_each(|name| window.click(name));
    window.wait_for("the runs", |state| state["scene"]["running"] == false);
    ["Mean はさみ", "はさみ.young.each = 2"].into_iter().for_each(|name| window.click(name));
    assert_eq!(window.state()["tab"], "Ring");
}
