//! Starts the program on a display of its own, and reads what its probe reports.

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(60);

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The running program. Its home and its current folder are scratch folders.
pub struct Window {
    program: Option<Process>,
    _server: Process,
    display: String,
    home: tempfile::TempDir,
}

impl Window {
    pub fn open(args: &[&str]) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp", "-noreset"]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is installed"));
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let mut window = Self {
            program: None,
            _server: server,
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
        };
        std::fs::create_dir(window.folder()).unwrap();
        window.reopen(args);
        window
    }

    /// Kills the program if it still runs, and starts it again with the same home.
    pub fn reopen(&mut self, args: &[&str]) {
        self.program = None;
        let _ = std::fs::remove_file(self.probe());
        let mut program = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
        program.args(args).current_dir(self.folder()).stdin(Stdio::null());
        program.env("DISPLAY", &self.display).env("WILDGRID_PROBE", self.probe()).env("HOME", self.home());
        self.program = Some(Process(
            program
                .env_remove("XDG_DATA_HOME")
                .env_remove("XDG_CONFIG_HOME")
                .env_remove("WILDGRID_SCALE")
                .spawn()
                .unwrap(),
        ));
        self.wait_for("the first frames", |state| state["frame"].as_u64() >= Some(1));
        self.move_to([640.0, 20.0]);
    }

    /// Closes the window by its key, and waits for a clean exit.
    pub fn quit(&mut self) {
        self.xdotool(&["key", "ctrl+q"]);
        let mut program = self.program.take().unwrap();
        let began = Instant::now();
        while program.0.try_wait().unwrap().is_none() {
            assert!(began.elapsed() < PATIENCE, "the window did not close");
            std::thread::sleep(Duration::from_millis(15));
        }
        assert!(program.0.wait().unwrap().success());
    }

    #[allow(dead_code, reason = "only the benchmark asks")]
    pub fn process_id(&self) -> u32 {
        self.program.as_ref().unwrap().0.id()
    }

    #[allow(dead_code, reason = "the benchmark does not ask")]
    pub fn display(&self) -> &str {
        &self.display
    }

    pub fn home(&self) -> &Path {
        self.home.path()
    }

    /// The program's current folder, where its file dialogs open.
    pub fn folder(&self) -> PathBuf {
        self.home().join("work")
    }

    /// The latest report: `tab`, `busy`, `run`, `scene` and `controls`.
    pub fn state(&self) -> Value {
        std::fs::read(self.probe()).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap())
    }

    /// The first report in which something holds.
    pub fn wait_for(&self, what: &str, holds: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        loop {
            let mut state = self.state();
            if holds(&state) {
                return state;
            }
            if began.elapsed() > PATIENCE {
                state.as_object_mut().map(|fields| fields.remove("controls"));
                panic!("waited in vain for {what}: {state}");
            }
            std::thread::sleep(Duration::from_millis(15));
        }
    }

    /// The report once nothing moves any more.
    pub fn at_rest(&self) -> Value {
        self.wait_for("rest", |state| state["busy"] == false)
    }

    /// Waits until some text or control contains these words.
    pub fn wait_to_see(&self, words: &str) {
        self.wait_for(words, |state| {
            controls(state).any(|control| control["name"].as_str().unwrap().contains(words))
        });
    }

    /// An enabled control's left, top, right and bottom, once it has stopped moving.
    pub fn place_of(&self, name: &str) -> [f64; 4] {
        let find = |state: &Value| {
            let named =
                controls(state).filter(|control| control["name"] == name && control["enabled"] == true);
            named.min_by_key(|control| control["is_text"] == true).map(|control| control["rect"].clone())
        };
        loop {
            let place = find(&self.wait_for(name, |state| find(state).is_some()));
            std::thread::sleep(Duration::from_millis(80));
            if find(&self.state()) == place {
                return serde_json::from_value(place.unwrap()).unwrap();
            }
        }
    }

    pub fn middle_of(&self, name: &str) -> [f64; 2] {
        let [left, top, right, bottom] = self.place_of(name);
        [left.midpoint(right), top.midpoint(bottom)]
    }

    pub fn click(&self, name: &str) {
        self.click_at(self.middle_of(name));
    }

    pub fn click_at(&self, point: [f64; 2]) {
        self.move_to(point);
        self.input(&["click", "1"]);
    }

    pub fn right_click_at(&self, point: [f64; 2]) {
        self.move_to(point);
        self.input(&["click", "3"]);
    }

    /// Presses at the first point, moves through the rest, and lets go at the last.
    pub fn drag(&self, points: &[[f64; 2]]) {
        self.move_to(points[0]);
        self.xdotool(&["mousedown", "1"]);
        points[1..].iter().for_each(|&point| self.move_to(point));
        self.input(&["mouseup", "1"]);
    }

    /// Turns the wheel over a point: up for positive notches.
    pub fn scroll(&self, point: [f64; 2], notches: i32) {
        self.move_to(point);
        self.xdotool(&[
            "click",
            "--repeat",
            &notches.abs().to_string(),
            "--delay",
            "30",
            if notches > 0 { "4" } else { "5" },
        ]);
        std::thread::sleep(Duration::from_millis(400));
    }

    pub fn move_to(&self, [x, y]: [f64; 2]) {
        self.xdotool(&["mousemove", &format!("{x:.0}"), &format!("{y:.0}")]);
        std::thread::sleep(Duration::from_millis(60));
    }

    /// Presses a key by xdotool's name for it, such as `space` or `ctrl+z`.
    pub fn key(&self, key: &str) {
        self.input(&["key", key]);
    }

    pub fn type_text(&self, text: &str) {
        self.input(&["type", "--delay", "20", "--", text]);
    }

    /// Replaces a field's text and presses Enter.
    pub fn enter(&self, field: &str, text: &str) {
        self.click(field);
        self.key("ctrl+a");
        self.type_text(text);
        self.key("Return");
    }

    /// Answers an open save dialog with a name, and waits for the file.
    pub fn save_as(&self, name: &str) -> PathBuf {
        self.wait_to_see("File name");
        self.key("ctrl+a");
        self.type_text(name);
        self.key("Return");
        self.wait_to_see(&format!("Wrote {}", self.folder().join(name).display()));
        self.folder().join(name)
    }

    /// Answers an open dialog with a file in the current folder.
    pub fn pick(&self, name: &str) {
        let state = self.wait_for(name, |state| {
            controls(state).any(|control| control["name"].as_str().unwrap().ends_with(name))
        });
        let row =
            controls(&state).filter_map(|control| control["name"].as_str()).find(|row| row.ends_with(name));
        self.click(row.unwrap());
        self.click("🗀  Open");
    }

    /// Sends input, and waits for a frame that shows what it did.
    fn input(&self, args: &[&str]) {
        let before = self.state()["inputs"].as_u64();
        self.xdotool(args);
        let seen = self.wait_for("the input to arrive", |state| state["inputs"].as_u64() > before);
        // The frame that sees a click was laid out before it, and on a busy machine the next can be long in coming.
        self.wait_for("the next frame", |state| {
            state["settled"] == true || state["frame"].as_u64() > seen["frame"].as_u64()
        });
        std::thread::sleep(Duration::from_millis(60));
    }

    pub fn xdotool(&self, args: &[&str]) {
        let status = Command::new("xdotool").args(args).env("DISPLAY", &self.display).status();
        assert!(status.expect("xdotool is installed").success());
    }

    fn probe(&self) -> PathBuf {
        self.home().join("probe.json")
    }
}

/// Where a position in the world is on the screen.
pub fn on_screen(state: &Value, [x, y]: [f64; 2]) -> [f64; 2] {
    let [left, top, scale]: [f64; 3] = serde_json::from_value(state["scene"]["lens"].clone()).unwrap();
    [left + x * scale, top + y * scale]
}

fn controls(state: &Value) -> impl Iterator<Item = &Value> {
    state["controls"].as_array().into_iter().flatten()
}
