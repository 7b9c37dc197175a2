//! No output destroys a file that the command reads, or one that it was only to add to.

use crate::{Scratch, wildgrid};
use std::fs;

const INPUTS: [(&str, &str); 5] = [
    ("n.csv", "Ada\nBo"),
    ("m.txt", "...\n...\n..."),
    ("t.csv", "Ash\nElm\nOak\nYew"),
    ("s.toml", "scene = 'meadow'\ncat_names = 'n.csv'\nmap = 'm.txt'"),
    ("pets.csv", "Owner,Pet\nAnn,Ada"),
];

fn folder() -> Scratch {
    let scratch = Scratch::default();
    INPUTS.iter().for_each(|(name, text)| drop(scratch.file(name, text)));
    scratch
}

/// Runs `line` with this input, and checks that it is turned down and that every file is whole.
fn assert_guarded(scratch: &Scratch, line: &str, typed: &str) {
    let args: Vec<_> = line.split(' ').collect();
    let output = wildgrid(&args).current_dir(scratch.path("")).write_stdin(typed).output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!output.status.success() && said.contains("cannot be both"), "{line}: {said}");
    for (name, text) in INPUTS {
        assert_eq!(fs::read_to_string(scratch.path(name)).unwrap(), text, "{line}");
    }
}

#[test]
fn an_input_is_never_an_output_however_it_was_named() {
    let scratch = folder();
    for line in [
        "run meadow --steps 5 --set cat_names=n.csv --csv n.csv",
        "run meadow --steps 5 --set cat_names=pets.csv#Pet --csv ./pets.csv",
        "run meadow --steps 5 --set map=m.txt --save m.txt",
        "run --scenario s.toml --steps 5 --csv n.csv",
        "run --scenario s.toml --steps 5 --gif m.txt",
        "sweep meadow --repeats 1 --steps 1 --set cat_names=n.csv --out runs.csv --summary n.csv",
        "sweep --scenario s.toml --repeats 1 --steps 1 --out m.txt",
        "cup --auto --teams t.csv --save t.csv",
    ] {
        assert_guarded(&scratch, line, "");
    }
    assert_guarded(&scratch, "console --scenario s.toml", "save n.csv");
    assert_guarded(&scratch, "console --set map=m.txt", "save m.txt");
}

#[cfg(unix)]
#[test]
fn a_link_does_not_hide_an_input() {
    let scratch = folder();
    std::os::unix::fs::symlink("n.csv", scratch.path("soft.csv")).unwrap();
    fs::hard_link(scratch.path("n.csv"), scratch.path("hard.csv")).unwrap();
    for link in ["soft.csv", "hard.csv"] {
        assert_guarded(&scratch, &format!("run meadow --steps 1 --set cat_names=n.csv --csv {link}"), "");
    }
}

#[cfg(target_os = "linux")]
fn program(scratch: &Scratch, line: &str) -> std::process::Command {
    let mut program = std::process::Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    program.args(line.split(' ')).current_dir(scratch.path(""));
    program
}

#[cfg(target_os = "linux")]
#[test]
fn a_log_that_the_shell_adds_to_keeps_what_it_had() {
    let scratch = Scratch::default();
    let log = scratch.file("log.txt", "before\n");
    let added_to = fs::File::options().append(true).open(&log).unwrap();
    assert!(
        program(&scratch, "run meadow --steps 1 --csv /dev/stdout")
            .stdout(added_to)
            .status()
            .unwrap()
            .success()
    );
    assert!(fs::read_to_string(log).unwrap().starts_with("before\nstep,snakes,"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_export_that_is_cut_short_leaves_no_file() {
    use std::io::Read;
    let scratch = Scratch::default();
    let mut program = program(&scratch, "run meadow --seed 1 --steps 999999999 --gif a.gif --csv -");
    let mut child = program.stdout(std::process::Stdio::piped()).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 0);
}

#[test]
fn the_page_beside_the_program_is_never_written_over() {
    let folder = Scratch::default();
    let program = folder.path(&format!("wildgrid{}", std::env::consts::EXE_SUFFIX));
    // Writing a copy would race with the other tests, whose children could inherit it while it is open.
    let built = env!("CARGO_BIN_EXE_wildgrid");
    std::fs::hard_link(built, &program).or_else(|_| std::fs::copy(built, &program).map(drop)).unwrap();
    let blank = "<script id=\"inside\" type=\"text/plain\"></script>";
    let (page, lesson) = (
        folder.file("wildgrid.html", blank),
        folder.file("own.toml", include_str!("../samples/lessons/grass.toml")),
    );
    for args in
        [["hand-out", &lesson, "--out", &page], ["run", "ocean", "--steps=1", &format!("--csv={page}")]]
    {
        let output = assert_cmd::Command::new(&program).args(args).assert().code(2).get_output().clone();
        assert!(String::from_utf8_lossy(&output.stderr).contains("is part of Wildgrid itself"));
    }
    assert_eq!(std::fs::read_to_string(page).unwrap(), blank);
}
