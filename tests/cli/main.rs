//! The real binary, run with no display.

mod console;
mod counts;
mod cup;
mod docs;
mod experiments;
mod fieldwork;
mod foodweb;
mod forms;
mod formulas;
mod guard;
mod lab;
mod lessons;
#[cfg(target_os = "linux")]
mod limits;
mod marking;
mod notes;
mod ocean;
mod plans;
mod released;
mod rules;
mod run;
mod saves;
#[cfg(target_os = "linux")]
mod workbook_limits;
mod workbooks;

use assert_cmd::Command;
use serde_json::Value;

/// The program with these arguments.
pub fn wildgrid(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    command.args(args).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The words of a line, and then some arguments that may have spaces in them.
pub fn words<'a>(line: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    line.split(' ').chain(more.iter().copied()).collect()
}

/// What a run that must succeed prints.
pub fn stdout(args: &[&str]) -> String {
    String::from_utf8(wildgrid(args).assert().success().get_output().stdout.clone()).unwrap()
}

/// The one line of JSON that a run prints when `--json` is added.
pub fn json(args: &[&str]) -> Value {
    serde_json::from_str(&stdout(&[args, &["--json"]].concat())).unwrap()
}

/// The sentence of a run that must exit 2 with one line on stderr and nothing on stdout.
pub fn refusal(args: &[&str]) -> String {
    let output = wildgrid(args).assert().code(2).stdout("").get_output().clone();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(said.lines().count(), 1, "{said}");
    said.trim_end().strip_prefix("wildgrid: ").unwrap().to_owned()
}

/// A folder for one test's files.
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Scratch {
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file and gives its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }
}
