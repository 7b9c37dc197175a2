//! One sheet as text, with a line for each row and tabs between its cells.

use super::{Fault, MOST_BYTES, MOST_CELLS, within};
use crate::number::{could_be_thousands, exact};
use crate::table::plain;
use crate::text::{lines, tidy};
use calamine::{Data, ExcelDateTime};
use jiff::SignedDuration;

const DAY: f64 = 86_400.0;
/// A date this early in 1900 is a length of time that has passed 24 hours.
const LONGEST_SPAN_IN_DAYS: f64 = 366.0;
const NAMES_OF_NOTES: [&str; 9] =
    ["readme", "notes", "note", "info", "about", "metadata", "instructions", "cover", "contents"];

/// Its lines have the numbers of their rows.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub name: String,
    pub text: String,
}

impl Sheet {
    /// Whether it is words about the other sheets, going by its name or by its being all sentences.
    pub fn is_notes(&self) -> bool {
        let is_sentence = |line: &str| !line.contains('\t') && line.split_whitespace().nth(2).is_some();
        NAMES_OF_NOTES.contains(&&*plain(&self.name)) || lines(&self.text).all(|(_, line)| is_sentence(line))
    }
}

/// How much of the limits the sheets so far have taken.
#[derive(Default)]
pub(super) struct Room {
    filled: u64,
    spanned: u64,
    bytes: u64,
}

/// Takes cells in any order.
#[derive(Default)]
pub(super) struct SheetWriter {
    cells: Vec<((u32, u32), String)>,
}

impl SheetWriter {
    /// `place` is a row and a column, from 0.
    pub fn add(&mut self, place: (u32, u32), value: &Data, room: &mut Room) -> Result<(), Fault> {
        if *value != Data::Empty {
            let text = written(value);
            (room.filled, room.bytes) = (room.filled + 1, room.bytes + text.len() as u64);
            room.bytes += value_bytes_dropped(value, &text);
            within(room.filled, MOST_CELLS, Fault::Cells)?;
            within(room.bytes, MOST_BYTES, Fault::Text)?;
            self.cells.extend((!text.is_empty()).then_some((place, text)));
        }
        Ok(())
    }

    /// The text starts at the first column that holds something.
    pub fn finish(mut self, name: &str, room: &mut Room) -> Result<Sheet, Fault> {
        self.cells.sort_by_key(|(place, _)| *place);
        self.cells.dedup_by_key(|(place, _)| *place);
        let columns = || self.cells.iter().map(|((_, column), _)| *column);
        let (left, right) = (columns().min().unwrap_or(0), columns().max().unwrap_or(0));
        let rows = self.cells.last().map_or(0, |((row, _), _)| u64::from(*row) + 1);
        room.spanned = room.spanned.saturating_add(rows.saturating_mul(u64::from(right - left) + 1));
        within(room.spanned, MOST_CELLS, Fault::Cells)?;
        let (mut text, mut cells) = (String::new(), self.cells.iter().peekable());
        for row in 0..rows as u32 {
            for column in left..=right {
                text.extend(cells.next_if(|(place, _)| *place == (row, column)).map(|(_, cell)| &**cell));
                text.push(if column == right { '\n' } else { '\t' });
            }
        }
        Ok(Sheet { name: on_one_line(name), text })
    }
}

/// Spaces that were tidied away took time to read, so they count against the limit too.
fn value_bytes_dropped(value: &Data, text: &str) -> u64 {
    if let Data::String(whole) = value { whole.len().saturating_sub(text.len()) as u64 } else { 0 }
}

fn on_one_line(text: &str) -> String {
    tidy(text).replace(char::is_control, " ").trim().to_owned()
}

/// A value in a form that the readers can take in only one way.
fn written(value: &Data) -> String {
    let text = match value {
        Data::Float(number) => number_text(*number),
        Data::DateTime(moment) => moment_text(moment),
        Data::DurationIso(span) => {
            span.parse::<SignedDuration>().map_or(span.clone(), |span| clock_text(span.as_secs_f64()))
        }
        other => other.to_string(),
    };
    match on_one_line(&text) {
        text if text.contains(['"', ',', ';', '|']) => format!("\"{}\"", text.replace('"', "\"\"")),
        text => text,
    }
}

fn number_text(number: f64) -> String {
    let text = exact(number);
    if could_be_thousands(&text, '.') { text + "0" } else { text }
}

fn moment_text(moment: &ExcelDateTime) -> String {
    let days = moment.as_f64();
    if !(0.0..3e6).contains(&days) {
        return number_text(days);
    }
    if moment.is_duration() || days < LONGEST_SPAN_IN_DAYS {
        return clock_text(days * DAY);
    }
    let (year, month, day, hour, minute, second, millisecond) = moment.to_ymd_hms_milli();
    match (hour, minute, second, millisecond) {
        (0, 0, 0, 0) => format!("{year}-{month:02}-{day:02}"),
        (.., 0) => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}"),
        _ => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{millisecond:03}"),
    }
}

fn clock_text(seconds: f64) -> String {
    let milliseconds = (seconds.abs() * 1000.0).round() as u64;
    let (sign, whole) = (if seconds < 0.0 { "-" } else { "" }, milliseconds / 1000);
    let clock = format!("{sign}{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
    if milliseconds.is_multiple_of(1000) { clock } else { format!("{clock}.{:03}", milliseconds % 1000) }
}
