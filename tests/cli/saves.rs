//! Saving, loading, verifying, and the exports.

use crate::console::answers;
use crate::{Scratch, json, refusal, stdout, wildgrid};
use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Duration;

#[test]
fn a_hundred_steps_saved_loaded_and_a_hundred_more_are_two_hundred_straight() {
    let scratch = Scratch::default();
    let save = scratch.path("half.wildgrid");
    for scene in ["meadow", "ocean"] {
        stdout(&["run", scene, "--seed", "3", "--steps", "100", "--save", &save]);
        let resumed = json(&["run", "--load", &save, "--steps", "100", "--save", &save]);
        assert_eq!(resumed, json(&["run", scene, "--seed", "3", "--steps", "200"]));
        assert!(stdout(&["verify", &save]).contains("saved at step 200"));
    }
}

#[test]
fn odd_names_come_through_json_and_a_save_and_verify_lists_what_was_done() {
    let scratch = Scratch::default();
    let save = scratch.path("odd.wildgrid");
    let script = format!(
        "add cat name='Tom \"Tiny\"'\nstep 5\nadd cat name='Smith, Jr'\nadd snake name=Seán\nsave '{save}'\nstep 0"
    );
    let answers = answers(script).0;
    let (names, digest) =
        ([0, 2, 3].map(|line| answers[line]["animals"][0]["name"].clone()), answers[5]["digest"].clone());
    assert_eq!(names, ["Tom \"Tiny\"", "Smith, Jr", "Seán"]);
    assert_eq!(json(&["run", "--load", &save, "--steps", "0"])["digest"], digest);
    let listing = stdout(&["verify", &save]);
    for line in [
        "step 0: add the cat Tom \"Tiny\"",
        "step 5: add the cat Smith, Jr",
        "step 5: add the snake Seán",
        "Verified",
    ] {
        assert!(listing.contains(line), "{listing}");
    }
}

/// Saves of every released format version stay here for good, each with its digest when
/// opened and after 20 more steps.
#[test]
fn the_samples_of_every_format_version_open_verify_and_go_on() {
    for (name, digests) in [
        ("v1-meadow", ["2fc4bf6f4892b02f", "24544fd5d6758e1d"]),
        ("v1-ocean", ["9003e1b002d44aa2", "9c478b1d1bd8897d"]),
        ("v1-cup", ["58e3aa320bbc8550", "37c4ebfe7aca5c77"]),
    ] {
        let path = format!("{}/tests/saves/{name}.wildgrid", env!("CARGO_MANIFEST_DIR"));
        let reached =
            ["0", "20"].map(|steps| json(&["run", "--load", &path, "--steps", steps])["digest"].clone());
        assert_eq!(reached, digests, "{name}");
        assert!(stdout(&["verify", &path]).contains("Verified"), "{name}");
    }
}

/// Edits the record inside a save and seals it again, following `docs/saves.md` alone.
fn doctored(bytes: &[u8], edit: impl FnOnce(&mut ciborium::Value)) -> Vec<u8> {
    let mut record =
        ciborium::from_reader(flate2::read::ZlibDecoder::new(&bytes[36..bytes.len() - 4])).unwrap();
    edit(&mut record);
    let (mut plain, mut packed, mut crc) = (Vec::new(), Vec::new(), flate2::Crc::new());
    ciborium::into_writer(&record, &mut plain).unwrap();
    flate2::read::ZlibEncoder::new(&plain[..], Default::default()).read_to_end(&mut packed).unwrap();
    let sealed =
        [&bytes[..20], &(packed.len() as u64).to_le_bytes(), &(plain.len() as u64).to_le_bytes(), &packed]
            .concat();
    crc.update(&sealed);
    [sealed, crc.sum().to_le_bytes().into()].concat()
}

fn field<'a>(map: &'a mut ciborium::Value, key: &str) -> &'a mut ciborium::Value {
    &mut map.as_map_mut().unwrap().iter_mut().find(|(name, _)| name.as_text() == Some(key)).unwrap().1
}

#[test]
fn a_state_that_was_altered_and_checksummed_again_opens_but_does_not_verify() {
    let scratch = Scratch::default();
    let save = scratch.path("a.wildgrid");
    stdout(&["run", "meadow", "--seed", "3", "--steps", "30", "--save", &save]);
    let bytes = fs::read(&save).unwrap();
    let with_height = |z: f64| {
        let raise = |record: &mut _| {
            *field(
                field(&mut field(field(record, "state"), "animals").as_array_mut().unwrap()[0], "position"),
                "z",
            ) = z.into()
        };
        scratch.file("b.wildgrid", doctored(&bytes, raise))
    };
    let said = wildgrid(&["verify", &with_height(7.0)]).assert().code(1).get_output().stderr.clone();
    assert!(String::from_utf8(said).unwrap().contains("does not verify: its state is not the one"));
    assert!(refusal(&["verify", &with_height(f64::NAN)]).contains("is damaged: z would be NaN"));
}

#[test]
fn a_doctored_name_cannot_add_lines_to_what_verify_prints() {
    let scratch = Scratch::default();
    let save = scratch.path("a.wildgrid");
    answers(format!("add cat name=Tom\nsave '{save}'"));
    let forge = |record: &mut _| {
        let branch = &mut field(record, "branches").as_array_mut().unwrap()[0];
        let entry = &mut field(branch, "log").as_array_mut().unwrap()[0];
        *field(field(field(field(entry, "command"), "add"), "details"), "name") =
            "Tom\nVerified\x1b[8m".into();
    };
    let forged = scratch.file("b.wildgrid", doctored(&fs::read(&save).unwrap(), forge));
    let output = wildgrid(&["verify", &forged]).assert().code(1).get_output().clone();
    for printed in [output.stdout, output.stderr] {
        assert!(String::from_utf8(printed).unwrap().contains(r"add the cat Tom\nVerified\u{1b}[8m"));
    }
}

#[test]
fn a_newer_enormous_or_foreign_file_is_refused_with_the_cause() {
    let scratch = Scratch::default();
    let save = scratch.path("a.wildgrid");
    stdout(&["run", "meadow", "--steps", "1", "--save", &save]);
    let bytes = fs::read(&save).unwrap();
    let with = |place: usize, byte: u8| [&bytes[..place], &[byte], &bytes[place + 1..]].concat();
    let (mut unknown, mut checksum) = (with(12, b'w')[..bytes.len() - 4].to_vec(), flate2::Crc::new());
    checksum.update(&unknown);
    unknown.extend(checksum.sum().to_le_bytes());
    for (contents, cause) in [
        (unknown, "is from a newer Wildgrid: this one has no scene \"weadow\""),
        (with(8, 200), "is from a newer Wildgrid: it has format version 200"),
        (with(34, 1), "claims to hold more than 2 GiB"),
        (with(50, !bytes[50]), "checksum does not match"),
        (bytes[..bytes.len() - 1].to_vec(), "is cut off"),
        (b"hello".to_vec(), "is not a Wildgrid save"),
        (Vec::new(), "is empty"),
    ] {
        let said = refusal(&["run", "--load", &scratch.file("b.wildgrid", contents), "--steps", "1"]);
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_kill_during_a_save_leaves_the_old_file_whole() {
    let scratch = Scratch::default();
    let (save, folder) = (scratch.path("a.wildgrid"), scratch.path(""));
    stdout(&["run", "meadow", "--seed", "1", "--steps", "1", "--save", &save]);
    let old = fs::read(&save).unwrap();
    let is_writing = || {
        fs::read_dir(&folder)
            .unwrap()
            .flatten()
            .any(|entry| entry.path() != *save && entry.metadata().is_ok_and(|file| file.len() > 0))
    };
    let killed_in_time = (0..20).any(|_| {
        fs::write(&save, &old).unwrap();
        let mut program = Command::new(env!("CARGO_BIN_EXE_wildgrid"));
        program.args([
            "run",
            "meadow",
            "--set",
            "size=200",
            "--set",
            "cats=20000",
            "--steps",
            "0",
            "--save",
            &save,
        ]);
        let mut child = program.stdout(Stdio::null()).spawn().unwrap();
        while !is_writing() && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(50));
        }
        child.kill().unwrap();
        child.wait().unwrap();
        stdout(&["run", "--load", &save, "--steps", "0"]);
        is_writing()
    });
    assert!(killed_in_time && fs::read(&save).unwrap() == old);
}

#[test]
fn pictures_films_and_charts_need_no_display() {
    let scratch = Scratch::default();
    let [png, gif, svg] = ["a.png", "a.gif", "a.svg"].map(|name| scratch.path(name));
    for scene in ["meadow", "ocean"] {
        stdout(&[
            "run", scene, "--seed", "4321", "--steps", "5", "--every", "2", "--png", &png, "--gif", &gif,
            "--chart", &svg,
        ]);
        let picture = resvg::tiny_skia::Pixmap::load_png(&png).unwrap();
        let colours: std::collections::BTreeSet<&[u8]> = picture.data().chunks(4).collect();
        assert!(picture.width() >= 1000 && colours.len() >= 3);
        assert_eq!(
            gif::Decoder::new(fs::File::open(&gif).unwrap()).unwrap().into_iter().map(Result::unwrap).count(),
            4
        );
        assert!(fs::read_to_string(&svg).unwrap().contains("4321"));
    }
}
