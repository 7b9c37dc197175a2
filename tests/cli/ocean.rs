//! `wildgrid run ocean`.

use crate::{Scratch, json, refusal, stdout};

/// The arguments of `run ocean`, from a line with no spaces inside a word.
fn run(line: &str) -> Vec<&str> {
    ["run", "ocean"].into_iter().chain(line.split_whitespace()).collect()
}

#[test]
fn every_preset_runs_with_both_species_alive() {
    for (preset, steps) in [("waves", 300), ("dewdney", 20), ("energy", 300), ("planet", 1)] {
        let result = json(&run(&format!("--preset {preset} --seed 1 --steps {steps}")));
        assert_eq!(result["step"], steps);
        assert!(["fish", "sharks"].iter().all(|species| result["counts"][species] != 0), "{result}");
    }
}

#[test]
fn one_seed_gives_one_digest_on_any_number_of_threads() {
    let digest = |seed: u32, threads: u32| {
        let line = format!("--set width=401 --set height=700 --steps 10 --seed {seed} --threads {threads}");
        json(&run(&line))["digest"].clone()
    };
    let alone = digest(5, 1);
    assert_eq!([digest(5, 2), digest(5, 8)], [alone.clone(), alone.clone()]);
    assert_ne!(digest(6, 1), alone);
}

#[test]
fn the_default_ocean_cycles_and_its_counts_add_up_row_by_row() {
    let csv = stdout(&run("--seed 2 --steps 1000 --every 5 --csv -"));
    let mut lines = csv.lines();
    assert_eq!(lines.next(), Some("step,fish,sharks,fish_born,sharks_born,eaten,starved"));
    let rows: Vec<Vec<i64>> =
        lines.map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    for pair in rows.windows(2) {
        let (before, now) = (&pair[0], &pair[1]);
        assert_eq!([now[1], now[2]], [before[1] + now[3] - now[5], before[2] + now[4] - now[6]]);
    }
    // A swing runs from a tenth below the mean to a tenth above it, or back.
    let mean = rows.iter().map(|row| row[1]).sum::<i64>() / rows.len() as i64;
    let mut sides: Vec<i64> =
        rows.iter().map(|row| ((row[1] - mean) * 10 / mean).signum()).filter(|&side| side != 0).collect();
    sides.dedup();
    assert!(sides.len() > 10, "{} swings", sides.len());
}

#[test]
fn a_map_comes_back_as_it_went_in_and_its_sharks_starve_on_time() {
    let scratch = Scratch::default();
    let map = "SSSSS#\n......\nSSSSS#\n......\n";
    let path = scratch.file("map.txt", map.replace('\n', "\r\n"));
    let printed = |steps| {
        let mut args = run("--set starve=3 --set shark_breed=100 --seed 1 --print-map --map");
        args.extend([path.as_str(), "--steps", steps]);
        stdout(&args)
    };
    assert_eq!(printed("0"), map);
    assert_eq!(printed("2").matches('S').count(), 10);
    assert_eq!(printed("3"), map.replace('S', "."));
}

#[test]
fn impossible_sizes_and_counts_are_refused_with_the_cause() {
    let refused = |line: &str| refusal(&run(&format!("--steps 1 {line}")));
    assert!(refused("--set width=2 --set height=2").contains("from 3 to 16384, not 2"));
    assert!(refused("--set height=16385").contains("from 3 to 16384, not 16385"));
    let crowded = refused("--set width=3 --set height=3 --set fish=9 --set sharks=1");
    assert!(crowded.contains("need 10 cells") && crowded.contains("only 9"), "{crowded}");
    let full = json(&run("--steps 5 --set width=3 --set height=3 --set fish=9 --set sharks=0"));
    assert_eq!(full["counts"]["fish"], 9);
}

#[test]
fn a_bad_map_is_refused_with_its_line() {
    let scratch = Scratch::default();
    let refused =
        |map: &str| refusal(&[run("--steps 1 --map"), vec![&scratch.file("map.txt", map)]].concat());
    for (map, causes) in [
        ("...\n....\n...\n", ["line 2", "has 4 cells"]),
        ("...\n...\n.x.\n", ["line 3", "\"x\" in column 2"]),
        ("f.\n.S\n", ["2×2", "at least 3×3"]),
    ] {
        let sentence = refused(map);
        assert!(causes.iter().all(|cause| sentence.contains(cause)), "{sentence}");
    }
}
