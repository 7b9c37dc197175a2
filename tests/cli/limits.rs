//! Each stated limit, with 1 GiB of address space: what allocates before it refuses is ended.

use crate::Scratch;
use std::io::{Cursor, Write};
use std::process::Output;

const MIB: usize = 1 << 20;

/// Runs a line of arguments in the scratch folder, with `script` on stdin.
pub fn capped(scratch: &Scratch, line: &str, script: &str) -> Output {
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

pub fn assert_refused(output: Output, cause: &str) {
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
    scratch.file("long", format!("{}\n", ".".repeat(8193)).repeat(3));
    scratch.file("commas", ",".repeat(8 * MIB));
    scratch.file("columns", format!("{}\n", ["1"; 2001].join(",")).repeat(2));
    let species: String = (0..17).map(|number| format!("[animals.a{number}]\n")).collect();
    scratch.file("species", species);
    scratch.file(
        "pages",
        "scene='cup'\n[lesson]\ntitle='T'\n".to_owned() + &"[[lesson.pages]]\ntext='Go'\n".repeat(101),
    );
    for (line, cause) in [
        ("run foodweb --steps 1 --set width=8193", "from 1 to 8192"),
        ("run foodweb --steps 1 --map long", "at most 8192×8192"),
        ("run foodweb --steps 1 --set sheep.count=20000000", "20,000,000 at most"),
        ("run foodweb --steps 1 --scenario species", "at most 16"),
        ("fit vast --model logistic", "limit of 256 MiB"),
        ("fit commas --model logistic", "more than 100,000 bytes"),
        ("fit columns --model logistic", "more than 2000 columns"),
        ("hand-out pages --out class.toml", "up to 100 pages"),
        ("sweep ocean --repeats 1 --steps 1 --seed 1 --shard 0/100001 --out r.csv", "1 to 100,000"),
        ("sweep ocean --repeats 1 --steps 5000000 --out r.csv --series s.csv --every 1", "10,000,000"),
        (
            "sweep ocean --repeats 1 --steps 1 --vary fish=1..101 --vary sharks=1..100 --out r.csv --chart c.svg",
            "10,000",
        ),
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
fn rules_genes_samples_and_formulas_just_over_their_limits_are_refused() {
    let scratch = Scratch::default();
    let each = |count: usize, line: &dyn Fn(usize) -> String| String::from_iter((0..count).map(line));
    let names = |count| each(count, &|number| format!("'n{number}',"));
    let rule = |number| format!("[rules.r{number}]\nwho='sheep'\nchance='1%'\nbecomes='dead'\n");
    let ground =
        |number: usize| format!("[grounds.g{number}]\nsymbol='{}'\n", char::from(b'a' + number as u8));
    for (text, cause) in [
        (each(65, &rule), "at most 64 rules"),
        (each(9, &ground), "at most 8 grounds"),
        (each(13, &|number| format!("seasons.s{number}=5\n")), "at most 12 seasons"),
        (each(5, &|number| format!("sheep.states.g{number}=['a{number}','b{number}']\n")), "4 groups"),
        (format!("sheep.states.g=[{}]", names(17)), "16 states"),
        (format!("sheep.genes.g=[{}]", names(5)), "4 alleles"),
        (each(9, &|number| format!("sheep.genes.g{number}=['A{number}','a{number}']\n")), "8 genes"),
        (format!("{}while=[{}]", rule(0), each(33, &|number| format!("'age > {number}',"))), "32 conditions"),
        (format!("{}meets='wolves'\nwithin=51", rule(0)), "from 0 to 50"),
        (
            format!("[curves]\n'grass.regrow'=[{}]", each(1001, &|step| format!("[{step},5],"))),
            "1,000 points",
        ),
        (each(17, &|number| format!("formulas.f{number}='sheep'\n")), "16 formulas"),
        (format!("formulas.f='{}1'", "1+".repeat(500)), "1,000 characters"),
        (format!("formulas.f='{}1{}'", "(".repeat(51), ")".repeat(51)), "50 brackets"),
    ] {
        scratch.file("web", format!("scene='foodweb'\npreset='wolves'\n{text}"));
        assert_refused(capped(&scratch, "run --scenario web --steps 1", ""), cause);
    }
    for (script, cause) in
        [("quadrats 10001 1\n".to_owned(), "10000"), ("quadrats 10000 1\n".repeat(11), "100,000")]
    {
        assert_refused(capped(&scratch, "console foodweb --seed 1", &script), cause);
    }
    scratch.file(
        "links",
        "food,eater\n".to_owned() + &each(2001, &|number| format!("a{number},a{}\n", number + 1)),
    );
    assert_refused(capped(&scratch, "web links --out web.toml", ""), "2,000");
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

#[test]
fn a_table_of_too_many_counts_is_refused() {
    let scratch = Scratch::default();
    scratch.file("f", "t,n\n".to_owned() + &"1,1\n".repeat(1_000_002));
    assert_refused(capped(&scratch, "fit f --model logistic", ""), "more than 1,000,000 rows");
}

#[test]
fn a_hand_in_beyond_the_limits_gets_its_row() {
    let scratch = Scratch::default();
    scratch.file("lesson.toml", include_str!("../samples/lessons/grass.toml"));
    for (name, bytes) in [("big.wildgrid", 64 * MIB + 1), ("big.zip", 512 * MIB + 1)] {
        std::fs::File::create(scratch.path(name)).unwrap().set_len(bytes as u64).unwrap();
    }
    let output = capped(&scratch, "mark big.wildgrid big.zip --lesson lesson.toml --out -", "");
    assert_eq!(String::from_utf8_lossy(&output.stdout).matches(",unreadable,").count(), 2);
}

/// A zip of `copies` files with this `ending`, each of which holds `bytes`.
fn zip_of(bytes: &[u8], copies: usize, ending: &str) -> zip::ZipWriter<Cursor<Vec<u8>>> {
    let options = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    let (mut zip, first) = (zip::ZipWriter::new(Cursor::new(Vec::new())), format!("0.{ending}"));
    zip.start_file(&first, options).unwrap();
    zip.write_all(bytes).unwrap();
    (1..copies).for_each(|copy| zip.deep_copy_file(&first, &format!("{copy}.{ending}")).unwrap());
    zip
}

#[test]
fn a_zip_that_unpacks_to_gigabytes_is_refused_however_it_is_nested_and_spoils_no_other() {
    let scratch = Scratch::default();
    scratch.file("lesson.toml", include_str!("../samples/lessons/grass.toml"));
    assert!(
        capped(&scratch, "console --scenario lesson.toml --student Ann", "save ann.wildgrid")
            .status
            .success()
    );
    let closed = |zip: zip::ZipWriter<Cursor<Vec<u8>>>| zip.finish().unwrap().into_inner();
    let (zeros, ann) = (vec![0; 40 * MIB], std::fs::read(scratch.path("ann.wildgrid")).unwrap());
    let saves = closed(zip_of(&zeros, 60, "wildgrid"));
    let zips = closed(zip_of(&zeros, 60, "zip"));
    let many = (0..2).fold(closed(zip_of(b"", 200, "txt")), |inner, _| closed(zip_of(&inner, 200, "zip")));
    let mut class = zip_of(&closed(zip_of(&ann, 1, "wildgrid")), 1, "zip");
    for (name, bytes) in [("saves.zip", &saves), ("zips.zip", &zips), ("many.zip", &many)] {
        class.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        class.write_all(bytes).unwrap();
    }
    scratch.file("class.zip", closed(class));
    scratch.file("saves.zip", saves);
    let output = capped(&scratch, "mark class.zip saves.zip --lesson lesson.toml --out -", "");
    let [table, said] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(table.lines().count() == 6 && table.contains("class.zip/0.zip/0.wildgrid,Ann,"), "{table}{said}");
    for refusal in [
        "class.zip/saves.zip unpacks to more than 128 MB",
        "class.zip/zips.zip unpacks to more than 128 MB",
        "class.zip/many.zip has more than 10,000 files",
        "saves.zip unpacks to more than 512 MB",
    ] {
        assert!(said.contains(refusal), "{refusal}: {said}");
    }
}
