//! The manual says what the program does.

use crate::{stdout, wildgrid};

#[test]
fn the_meadows_worked_example_is_what_the_console_prints() {
    let blocks = include_str!("../../docs/meadow.md").split("```console").skip(1);
    let lines: Vec<&str> =
        blocks.flat_map(|block| block.lines().skip(1).take_while(|line| *line != "```")).collect();
    let args: Vec<&str> = lines[0].split(' ').skip(2).collect();
    let script: Vec<&str> = lines.iter().filter_map(|line| line.strip_prefix("meadow> ")).collect();
    let printed: String = lines[1..]
        .iter()
        .filter(|line| !line.starts_with("meadow> "))
        .map(|line| format!("{line}\n"))
        .collect();
    assert!(script.len() > 10);
    wildgrid(&args).write_stdin(script.join("\n")).assert().success().stdout(printed);
}

/// `docs/reference.md` as the program would write it.
fn reference() -> String {
    let mut page = String::from(include_str!("../../docs/reference.md").split("## Commands").next().unwrap());
    page += "## Commands\n";
    let overview = stdout(&["--help"]);
    let listed =
        overview.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    page += &format!("\n### wildgrid\n\n```text\n{overview}```\n");
    for command in commands {
        page += &format!("\n### wildgrid {command}\n\n```text\n{}```\n", stdout(&[command, "--help"]));
    }
    for (scene, title) in [("meadow", "Meadow"), ("ocean", "Ocean"), ("foodweb", "Food web"), ("cup", "Cup")]
    {
        page += &format!("\n## {title} settings\n\n```toml\n{}```\n", stdout(&["settings", scene]));
    }
    page.replace("wildgrid.exe", "wildgrid")
}

#[test]
fn the_reference_is_what_the_program_says_of_itself() {
    let (path, current) = (concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md"), reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, &current).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == current, "run: UPDATE_DOCS=1 cargo test the_reference");
}
