//! Marking 30 hand-ins and 300: at the terminal with every export, and in the real window under Xvfb.
//!
//! `cargo bench --features internals --bench marking`

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/window/driver.rs"]
mod driver;
mod measure;

use desktop::DiskFile;
use driver::Window;
use measure::{median, seconds};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use tables::write::Zip;
use worlds::console::Listener;

const LESSON: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/lessons/cascade.toml");
const SIZES: [usize; 2] = [30, 300];
const ROUNDS: usize = 3;

/// Writes a platform's zip and its gradebook for each size of class. Each zip has a torn file too.
fn write_classes(folder: &Path) {
    let lesson = worlds::ALL.read_lesson(DiskFile::alone(LESSON), &mut Default::default()).unwrap();
    let hand_in = |number: usize| {
        let student = format!("Pupil N{number}").parse().unwrap();
        let mut run = worlds::ALL.begin_lesson(&lesson, Some(&student), engine::Seed(0)).unwrap();
        let lines =
            format!("step 300,answer sheep300 380,cull wolves 100,step 300,answer why Reason-{number}");
        for line in lines.split(',') {
            run.obey(&line.split(' ').collect::<Vec<_>>(), &mut Listener::new(false, run.seed())).unwrap();
        }
        run.save(&*DiskFile::alone(folder.join("one.wildgrid"))).unwrap();
        std::fs::read(folder.join("one.wildgrid")).unwrap()
    };
    let saves: Vec<_> = (0..SIZES[1]).map(hand_in).collect();
    for size in SIZES {
        let (mut zip, mut gradebook) = (Zip::default(), "Student,ID,Wolves\n".to_owned());
        zip.add("torn.wildgrid", &saves[0][..100]);
        for (number, save) in saves[..size].iter().enumerate() {
            zip.add(&format!("n{number}pupil_{number}_1_work.wildgrid"), save);
            gradebook += &format!("\"N{number}, Pupil\",{number},\n");
        }
        std::fs::write(folder.join(format!("{size}.zip")), zip.finish()).unwrap();
        std::fs::write(folder.join(format!("{size}.csv")), gradebook).unwrap();
    }
}

fn at_the_terminal(folder: &Path, size: usize) -> f64 {
    let words = format!(
        "{size}.zip --out marks.xlsx --gradebook {size}.csv --into Wolves --filled filled.csv --feedback pages"
    );
    let mut mark = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
    mark.args(["mark", "--threads", "1", "--lesson", LESSON]).args(words.split(' ')).current_dir(folder);
    seconds(|| {
        let said = String::from_utf8(mark.output().unwrap().stderr).unwrap();
        assert!(said.contains(&format!("Marked {} files, of which 1 needs a look.", size + 1)), "{said}");
    })
}

/// The seconds until the class is on show, and those between the frames that were seen meanwhile.
fn in_the_window(folder: &Path, size: usize) -> (f64, Vec<f64>) {
    // A small class is marked before the window's first frame.
    let (began, mut gaps) = (Instant::now(), Vec::new());
    let window = Window::open(&[folder.join(format!("{size}.zip")).to_str().unwrap()]);
    let mut last = (window.state()["frame"].clone(), Instant::now());
    loop {
        let state = window.state();
        if state["frame"] != last.0 {
            gaps.push(last.1.elapsed().as_secs_f64());
            last = (state["frame"].clone(), Instant::now());
        }
        if state["scene"].as_str().is_some_and(|table| table.lines().count() == size + 2) {
            return (began.elapsed().as_secs_f64(), gaps);
        }
        std::thread::sleep(Duration::from_millis(3));
    }
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    write_classes(folder.path());
    let rounds: Vec<_> =
        (0..ROUNDS).map(|_| SIZES.map(|size| at_the_terminal(folder.path(), size))).collect();
    let [few, many] = [0, 1].map(|place| median(rounds.iter().map(|round| round[place]).collect()));
    println!(
        "Terminal, one thread: 30 in {few:.2} s and 300 in {many:.2} s, {:.1} times as long",
        many / few
    );
    let [(few, _), (many, gaps)] = SIZES.map(|size| in_the_window(folder.path(), size));
    println!("Window: 30 in {few:.2} s and 300 in {many:.2} s, {:.1} times as long", many / few);
    let (frames, longest) = (gaps.len(), gaps.iter().copied().fold(0.0, f64::max) * 1e3);
    println!(
        "Meanwhile it drew {frames} frames: median {:.0} ms apart, at most {longest:.0} ms",
        median(gaps) * 1e3
    );
}
