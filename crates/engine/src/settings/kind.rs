//! What a setting may hold, and how it is read from text.

use super::value::split_names;
use super::{Amount, Curve, Span, Unit, Value};
use crate::words::{grouped, listed, quoted};
use crate::{Refusal, Rgb, map, number};
use tables::{Asker, File, FileError, Preview, Source, Warnings, names};

/// The kinds of file that a setting can name.
#[derive(Clone, Copy, Debug)]
pub enum FileKind {
    /// One name a line.
    Names,
    /// Rows of these characters.
    Map(&'static str),
    /// A table that the world reads itself, given the column of its names, and what to call such a file.
    Table(&'static str, fn(&Source, Option<&str>) -> Preview),
}

impl FileKind {
    /// The contents of a file, as the value of a setting.
    pub fn read(self, file: &dyn File, warnings: &mut Warnings) -> Result<Value, FileError> {
        self.read_column(file, None, Asker::Window, warnings)
    }

    /// How a file reads with its names in this `column`.
    pub fn preview(self, file: &dyn File, column: Option<&str>) -> Result<Preview, FileError> {
        self.preview_for(file, column, Asker::Window)
    }

    pub(crate) fn read_column(
        self,
        file: &dyn File,
        column: Option<&str>,
        asker: Asker,
        warnings: &mut Warnings,
    ) -> Result<Value, FileError> {
        Ok(Value::Lines(match self {
            // The largest map is not worth a copy.
            Self::Map(alphabet) => map::read(file, alphabet, warnings)?,
            _ => self.preview_for(file, column, asker)?.accept(warnings)?.into(),
        }))
    }

    fn preview_for(self, file: &dyn File, column: Option<&str>, asker: Asker) -> Result<Preview, FileError> {
        Ok(match self {
            Self::Names => names::preview(&Source::read(file)?, column, asker),
            Self::Map(alphabet) => {
                Preview::plain(map::read(file, alphabet, &mut Warnings::default())?.to_vec())
            }
            Self::Table(_, preview) => preview(&Source::read(file)?, column),
        })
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
    /// From 0% to 100%, held as an [`Amount::Percent`].
    Percent,
    /// Held as a [`Value::Choice`] such as `#a4f08c`.
    Colour,
    /// Users' names, typed with commas between them.
    Names,
    /// One name of the user's, held as a [`Value::Choice`] that is empty for none.
    Name,
    /// The choice of this word, such as [`AUTO`](super::AUTO), or else that kind.
    Or(&'static str, &'static Kind),
    Curve(Span),
}

impl Kind {
    /// The numbers that it allows, if it is a range of them.
    pub fn span(self) -> Option<Span> {
        match self {
            Self::Whole(least, most) => {
                Some(Span { least: least.into(), most: most.into(), unit: Unit::Whole })
            }
            Self::Real(least, most) => Some(Span { least, most, unit: Unit::Real }),
            Self::Percent => Some(Span { least: 0.0, most: 100.0, unit: Unit::Percent }),
            Self::Or(_, kind) => kind.span(),
            _ => None,
        }
    }

    /// Whether it holds users' text, a file or a curve, which no slider and no sweep can range over.
    pub fn is_text(self) -> bool {
        matches!(self, Self::File(_) | Self::Names | Self::Name | Self::Curve(_))
    }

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
            Self::Percent => "a share from 0% to 100%, with its % sign".to_owned(),
            Self::Colour => "a colour such as #a4f08c".to_owned(),
            Self::Names => "a list of names, or none".to_owned(),
            Self::Name => "a name, or none".to_owned(),
            Self::Or(word, kind) => format!("{word} or {}", kind.allowed()),
            Self::Curve(Span { unit: Unit::Percent, .. }) => {
                "steps with their values, such as 0:1% 500:9%".to_owned()
            }
            Self::Curve(_) => "steps with their values, such as 0:1 500:9".to_owned(),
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
            // A bare 0.5 is a half to some and 0.5% to others. Only 0 is the same to both.
            Self::Percent => Value::Amount(Amount::Percent(match text.strip_suffix('%') {
                Some(share) => number::real(key, share).map_err(|_| refusal())?,
                None => number::real(key, text).ok().filter(|&bare| bare == 0.0).ok_or_else(refusal)?,
            })),
            Self::Colour => Value::Choice(Rgb::parse(text).ok_or_else(refusal)?.to_string()),
            Self::Names => Value::Names(split_names(text)),
            Self::Name => Value::Choice(text.to_owned()),
            Self::Curve(span) => Value::Curve(Curve::parse(key, text, span)?),
            Self::Or(word, _) if text.eq_ignore_ascii_case(word) => Value::Choice(word.to_owned()),
            Self::Or(_, kind) => kind.parse(key, text).map_err(|_| refusal())?,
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
            (Self::Amount(_) | Self::Percent, Value::Amount(Amount::Percent(share))) => {
                (0.0..=100.0).contains(share)
            }
            (Self::Colour, Value::Choice(text)) => Rgb::parse(text).is_some(),
            (Self::Names, Value::Names(_)) | (Self::Name, Value::Choice(_)) => true,
            (Self::Curve(span), Value::Curve(curve)) => return curve.check(key, span),
            (Self::Or(own, _), Value::Choice(word)) if word == own => true,
            (Self::Or(_, kind), _) => kind.check(key, value).is_ok(),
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
    fn a_percent_needs_its_sign_unless_it_is_zero() {
        let parsed = |text| Kind::Percent.parse("cover", text).map(|value| value.to_string()).ok();
        assert_eq!(["0,5 %", "0"].map(parsed), ["0.5%", "0%"].map(|text| Some(text.to_owned())));
        assert_eq!(["0.5", "50", "101%"].map(parsed), [None, None, None]);
    }

    #[test]
    fn colours_names_and_auto_read_back_as_they_are_shown() {
        let colour = Kind::Or(crate::settings::AUTO, &Kind::Colour);
        for (kind, typed, shown) in [
            (colour, "#AF8", "#aaff88"),
            (colour, "Auto", "auto"),
            (Kind::Names, "a ,b c", "a, b c"),
            (Kind::Names, "", "none"),
            (Kind::Names, r#"a "b", "c, d","none""#, r#"a "b", "c, d", "none""#),
        ] {
            let value = kind.parse("key", typed).unwrap();
            assert_eq!((value.to_string().as_str(), kind.parse("key", shown)), (shown, Ok(value)));
        }
        assert!(colour.parse("key", "#12345").is_err());
    }

    #[test]
    fn a_refusal_names_the_key_the_value_and_what_is_allowed() {
        let refusal = Kind::OneOf(&[5, 10]).parse("cell_size", "7").unwrap_err();
        assert_eq!(refusal.sentence, "cell_size must be 5 or 10, not 7.");
        assert!(Kind::Real(0.0, 1.0).check("x", &Value::Real(f64::NAN)).is_err());
    }
}
