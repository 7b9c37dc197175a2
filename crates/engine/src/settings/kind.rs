//! What a setting may hold, and how it is read from text.

use super::{Amount, Lines, Value};
use crate::words::{grouped, listed, quoted};
use crate::{Refusal, map, number};
use tables::{File, FileError, names};

/// The kinds of file that a setting can name.
#[derive(Clone, Copy, Debug)]
pub enum FileKind {
    /// One name a line.
    Names,
    /// Rows of these characters.
    Map(&'static str),
    /// A table that the world reads itself, and what to call such a file.
    Table(&'static str, fn(&dyn File) -> Result<Lines, FileError>),
}

impl FileKind {
    /// The contents of a file, as the value of a setting.
    pub fn read(self, file: &dyn File) -> Result<Value, FileError> {
        Ok(Value::Lines(match self {
            Self::Names => names::read_for(tables::Asker::Window, file, None)?.into(),
            Self::Map(alphabet) => map::read(file, alphabet)?,
            Self::Table(_, read) => read(file)?,
        }))
    }
}

/// A setting's type and range. Both ends of a range are allowed.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Whole(u32, u32),
    OneOf(&'static [u32]),
    Real(f64, f64),
    Flag,
    Choice(&'static [&'static str]),
    /// A count up to this, or a share.
    Amount(u32),
    File(FileKind),
}

impl Kind {
    /// What is allowed, as a phrase.
    pub fn allowed(&self) -> String {
        match *self {
            Self::Whole(least, most) => number::describe_whole(&(least..=most)),
            Self::OneOf(numbers) => listed(numbers, "or"),
            Self::Real(least, most) => format!("a number from {least} to {most}"),
            Self::Flag => "true or false".to_owned(),
            Self::Choice(words) => listed(words, "or"),
            Self::Amount(most) => format!("a count up to {} or a share from 0% to 100%", grouped(most)),
            Self::File(FileKind::Names) => "a file of names".to_owned(),
            Self::File(FileKind::Map(_)) => "a map file".to_owned(),
            Self::File(FileKind::Table(what, _)) => what.to_owned(),
        }
    }

    /// Reads and checks a typed value. Files are read before they reach a world, not here.
    pub fn parse(&self, key: &str, text: &str) -> Result<Value, Refusal> {
        let text = text.trim();
        let not_allowed = || Refusal::not_allowed(key, number::shown(text), self.allowed());
        let takes_numbers = !matches!(self, Self::Flag);
        let refusal = || number::ambiguity(key, text).filter(|_| takes_numbers).unwrap_or_else(not_allowed);
        let value = match *self {
            Self::Whole(least, most) => Value::Whole(number::whole(key, text, least..=most)?),
            Self::OneOf(_) => Value::Whole(number::whole(key, text, 0..=u32::MAX).map_err(|_| refusal())?),
            Self::Real(..) => Value::Real(number::real(key, text).map_err(|_| refusal())?),
            Self::Flag => Value::Flag(match text.to_lowercase().as_str() {
                "true" | "yes" | "on" => true,
                "false" | "no" | "off" => false,
                _ => return Err(refusal()),
            }),
            Self::Choice(words) => Value::Choice(words[Self::choose(key, text, words)?].to_owned()),
            Self::Amount(most) => Value::Amount(
                match text.strip_suffix('%') {
                    Some(share) => number::real(key, share).map(Amount::Percent),
                    None => number::whole(key, text, 0..=most).map(Amount::Count),
                }
                .map_err(|_| refusal())?,
            ),
            Self::File(_) => {
                return Err(Refusal::about(
                    key,
                    format!("{key} is {}, which cannot be given here.", self.allowed()),
                ));
            }
        };
        self.check(key, &value)?;
        Ok(value)
    }

    /// The index of the word that was typed, in any case.
    pub fn choose(key: &str, text: &str, words: &[&str]) -> Result<usize, Refusal> {
        let found = words.iter().position(|word| word.eq_ignore_ascii_case(text.trim()));
        found.ok_or_else(|| Refusal::not_allowed(key, quoted(text.trim()), listed(words, "or")))
    }

    pub fn check(&self, key: &str, value: &Value) -> Result<(), Refusal> {
        let fits = match (*self, value) {
            (Self::Whole(least, most), Value::Whole(number)) => (least..=most).contains(number),
            (Self::OneOf(numbers), Value::Whole(number)) => numbers.contains(number),
            (Self::Real(least, most), Value::Real(number)) => (least..=most).contains(number),
            (Self::Choice(words), Value::Choice(word)) => words.contains(&word.as_str()),
            (Self::Amount(most), Value::Amount(Amount::Count(count))) => *count <= most,
            (Self::Amount(_), Value::Amount(Amount::Percent(share))) => (0.0..=100.0).contains(share),
            (Self::File(FileKind::Map(alphabet)), Value::Lines(rows)) => {
                return map::check(rows, alphabet).map_err(|fault| {
                    Refusal::about(key, format!("Row {} of the map {}.", fault.row + 1, fault.clause))
                });
            }
            (Self::Flag, Value::Flag(_)) | (Self::File(_), Value::Lines(_)) => true,
            _ => false,
        };
        if fits { Ok(()) } else { Err(Refusal::not_allowed(key, value, self.allowed())) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_is_a_count_or_a_share() {
        let kind = Kind::Amount(1000);
        assert_eq!(kind.parse("fish", "12"), Ok(Value::Amount(Amount::Count(12))));
        assert_eq!(kind.parse("fish", "12,5 %"), Ok(Value::Amount(Amount::Percent(12.5))));
        for text in ["101%", "-1", "0.3", "nan%", "1001"] {
            assert!(kind.parse("fish", text).is_err(), "{text}");
        }
        assert_eq!(Amount::Percent(29.0).of(100), 29);
    }

    #[test]
    fn a_refusal_names_the_key_the_value_and_what_is_allowed() {
        let refusal = Kind::OneOf(&[5, 10]).parse("cell_size", "7").unwrap_err();
        assert_eq!(refusal.sentence, "cell_size must be 5 or 10, not 7.");
        assert!(Kind::Real(0.0, 1.0).check("x", &Value::Real(f64::NAN)).is_err());
    }
}
