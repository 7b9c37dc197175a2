//! The samples are one small workbook, saved by LibreOffice in each format.

use super::*;
use crate::counts::{self, Options};
use crate::{Asker, Source, names};
use std::io::{Read, Write};

const SAMPLES: [&[u8]; 3] = [
    include_bytes!("../../samples/pond.xlsx"),
    include_bytes!("../../samples/pond.xls"),
    include_bytes!("../../samples/pond.ods"),
];

fn sources() -> [Source; 3] {
    SAMPLES.map(|bytes| Source::of_bytes("pond", bytes).unwrap())
}

#[test]
fn every_format_gives_the_same_dates_numbers_and_results_of_formulas() {
    for source in sources() {
        let read = |sheet: Option<&str>| {
            let options = Options { sheet: sheet.map(str::to_owned), ..Options::default() };
            let preview = counts::preview(&source, &options, Asker::Flags);
            (
                preview.counts.map(|counts| serde_json::to_string(&counts).unwrap()),
                preview.reading.note().unwrap_or_default(),
            )
        };
        let (pond, note) = read(None);
        assert_eq!(
            pond.unwrap(),
            r#"{"time":"Date","unit":"day","from":"2024-03-01","series":[{"name":"Frogs","points":[[0,800],[7,1200],[31,950]]},{"name":"Algae, dry","points":[[0,1.125],[7,2.375]]}]}"#
        );
        assert!(
            note.contains("sheet \"Pond\", but") && note.contains("--sheet") && note.contains("line 3"),
            "{note}"
        );
        for plate in ["plate", "3"] {
            assert!(read(Some(plate)).0.unwrap().contains("[[0,-0.002],[0.5,0.25],[25.5,1.5]]"));
        }
        assert!(read(Some("Lake")).0.unwrap_err().sentence.contains("has no sheet \"Lake\""));
    }
}

#[test]
fn a_choice_names_a_sheet_a_column_or_both() {
    for source in sources() {
        let names = |choice| names::preview(&source, Some(choice), Asker::Window).lines.unwrap();
        assert_eq!([names("Pets"), names("Pets!"), names("4!Name")], [["Seán", "Smith, Jr", "小白"]; 3]);
        assert_eq!(names("pets!Owner"), ["Ann", "Bo", "Cy"]);
    }
}

/// The parts of a zip or of a compound file, which is what a checksum would otherwise keep from being read.
fn parts(bytes: &[u8]) -> Vec<(String, Vec<u8>)> {
    let whole = |part: &mut dyn Read| {
        let mut bytes = Vec::new();
        part.read_to_end(&mut bytes).unwrap();
        bytes
    };
    if bytes.starts_with(BINARY) {
        let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).unwrap();
        return vec![("Workbook".to_owned(), whole(&mut file.open_stream("Workbook").unwrap()))];
    }
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let part = |place| {
        let mut part = zip.by_index(place).unwrap();
        (part.name().unwrap().into_owned(), whole(&mut part))
    };
    (0..zip::ZipArchive::new(Cursor::new(bytes)).unwrap().len())
        .map(part)
        .filter(|(_, it)| !it.is_empty())
        .collect()
}

fn packed(parts: &[(String, Vec<u8>)]) -> Vec<u8> {
    if let [(name, stream)] = parts {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream(name).unwrap().write_all(stream).unwrap();
        return file.into_inner().into_inner();
    }
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, bytes) in parts {
        zip.start_file(name, stored).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn no_damage_causes_a_panic() {
    let mut state = 1_u64;
    let mut below = |end: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % end
    };
    let rounds = 400;
    for sample in SAMPLES {
        let (whole, mut refused) = (parts(sample), 0);
        for round in 0..rounds {
            let (mut parts, mut file) = (whole.clone(), sample.to_vec());
            let bytes = if round % 4 == 0 { &mut file } else { &mut parts[below(whole.len())].1 };
            for _ in 0..1 + below(6) {
                let (at, odd) = (
                    below(bytes.len() - 2),
                    [&b"\xff\xff"[..], b"\0", b"99", "é".as_bytes(), b"\"", b"<", b"\x01"],
                );
                let odd = odd[below(odd.len())];
                bytes[at..at + odd.len()].copy_from_slice(odd);
            }
            refused += usize::from(sheets(&if round % 4 == 0 { file } else { packed(&parts) }).is_err());
        }
        assert!(refused > 0 && refused < rounds, "{refused}");
        (4..sample.len()).step_by(257).for_each(|end| drop(sheets(&sample[..end])));
    }
}

/// The `.xls` sample with these records before the end of its last sheet.
fn with_records(records: &[(u16, &[u8])]) -> Result<Vec<Sheet>, Fault> {
    let mut parts = parts(SAMPLES[1]);
    let stream = &mut parts[0].1;
    let end = stream.windows(4).rposition(|bytes| bytes == [0x0A, 0, 0, 0]).unwrap();
    let bytes = |(kind, data): &(u16, &[u8])| {
        [&kind.to_le_bytes(), &(data.len() as u16).to_le_bytes(), *data].concat()
    };
    stream.splice(end..end, records.iter().flat_map(bytes));
    sheets(&packed(&parts))
}

#[test]
fn an_old_workbook_survives_false_merges_and_is_refused_for_a_far_cell_or_a_password() {
    assert_eq!(with_records(&[(0x00E5, &[200, 0, 1])]).unwrap().len(), 5);
    let far_number = [0xFF, 0xFF, 0xFF, 0xFF, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    assert_eq!(with_records(&[(0x0203, &far_number)]).unwrap_err(), Fault::Cells);
    assert_eq!(with_records(&[(0x002F, &[0, 0])]).unwrap_err(), Fault::Locked);
}
