//! Each stated limit, with 1 GiB of address space: what allocates before it refuses is ended.

use crate::Scratch;
use std::process::Output;

const MIB: usize = 1 << 20;

/// Runs a line of arguments in the scratch folder, with `script` on stdin.
fn capped(scratch: &Scratch, line: &str, script: &str) -> Output {
    let mut shell = assert_cmd::Command::new("sh");
    shell.args(["-c", "ulimit -v 1048576 && exec \"$0\" \"$@\"", env!("CARGO_BIN_EXE_wildgrid")]);
    // Each thread would reserve a heap of its own, however many cores there are.
    shell
        .args(line.split(' '))
        .current_dir(scratch.path(""))
        .env_remove("DISPLAY")
        .env("RAYON_NUM_THREADS", "2");
    shell.write_stdin(script).output().unwrap()
}

fn assert_refused(output: Output, cause: &str) {
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && said.lines().count() == 1 && said.contains(cause),
        "{cause}: {said}"
    );
}

#[test]
fn whatever_is_just_over_a_limit_is_refused() {
    let scratch = Scratch::default();
    for (name, bytes) in [("big", 64 * MIB + 1), ("vast", 300 * MIB)] {
        std::fs::File::create(scratch.path(name)).unwrap().set_len(bytes as u64).unwrap();
    }
    scratch.file("wide", format!("{}\n", ".".repeat(1025)).repeat(1025));
    for (line, cause) in [
        ("run ocean --steps 1 --set width=16384 --set height=16385", "from 3 to 16384"),
        ("--scene ocean --set width=99999 --set height=99999", "from 3 to 16384"),
        ("run ocean --steps 1 --set width=16384 --set height=16384 --set fish=100%", "has only 268,435,456"),
        ("run ocean --steps 1 --map vast", "limit of 257 MiB"),
        ("run meadow --steps 1 --set size=1025", "from 2 to 1024"),
        ("run meadow --steps 1 --map wide", "not 1025×1025"),
        ("run meadow --steps 1 --set cats=500000 --set snakes=500001", "at most 1,000,000"),
        ("names big", "limit of 64 MiB"),
        ("names /dev/zero", "limit of 64 MiB"),
        ("cup --auto --teams big", "limit of 64 MiB"),
        ("run meadow --steps 1 --scenario big", "limit of 64 MiB"),
        ("sweep ocean --repeats 1000000001 --steps 1 --out r.csv", "1,000,000,000 runs"),
        ("sweep ocean --vary fish=1..268435456 --repeats 4 --steps 1 --out r.csv", "1,000,000,000 runs"),
    ] {
        assert_refused(capped(&scratch, line, ""), cause);
    }
    assert_refused(capped(&scratch, "console --seed 1", "size 1025"), "from 2 to 1024");
}

#[test]
fn a_file_of_too_many_pieces_is_refused_and_one_at_the_limits_fits_in_memory() {
    let scratch = Scratch::default();
    for (piece, line) in
        [("a\n", "names f"), (",", "cup --auto --teams f"), ("=", "run meadow --steps 1 --scenario f")]
    {
        scratch.file("f", piece.repeat(8 * MIB));
        assert_refused(capped(&scratch, line, ""), "limit of 2,500,000 lines and cells");
        scratch.file("f", piece.repeat(2_500_000));
        assert!(matches!(capped(&scratch, line, "").status.code(), Some(0 | 2)), "{line}");
    }
    scratch.file("f", format!("Bella{}\n", " ".repeat(1018)).repeat(64 * 1024));
    assert_eq!(capped(&scratch, "names f", "").stdout, "Bella\n".repeat(64 * 1024).as_bytes());
}
