//! Finding the one number that answers a question, and judging it.

use super::numerals::{self, Number};
use super::tokens::{self, Kind, Token};
use super::vocabulary::{self as known, stem};
use super::{Doubt, Mark};
use crate::{Page, Question};
use engine::number::{exact, rounded};
use std::fmt;

/// Beside a number, each makes a bound or a sum of it.
const QUALIFYING_SIGNS: &str = "<>≤≥≦≧⩽⩾≠¬±∓+^/÷×√∞%‰";

/// What a question's wording tells of its answers.
pub struct Asked {
    /// The stems of its words, which an answer may repeat.
    words: Vec<String>,
    mentions: Vec<Mention>,
    /// The steps that it is about, whether it names them or not.
    steps: Vec<f64>,
    wants_percent: bool,
    /// It does not ask for a percentage, but one would be no surprise.
    suggests_percent: bool,
}

/// A number, between the stems of the words next to it.
struct Mention {
    before: Option<String>,
    number: Number,
    after: Option<String>,
    /// It is written on to the word before, as in R2.
    is_in_a_name: bool,
}

impl Mention {
    fn at(tokens: &[Token], place: usize) -> Option<Self> {
        let word = |token: Option<&Token>| Some(stem(token?.word()?).to_owned());
        Some(Self {
            before: word(tokens[..place].iter().rev().find(|token| !token.is_sign("=:#^*"))),
            number: tokens[place].number()?,
            after: word(tokens[place + 1..].iter().find(|token| !token.is_sign("*"))),
            is_in_a_name: tokens[place].is_attached && tokens[place - 1].word().is_some(),
        })
    }

    fn is_a_moment(&self) -> bool {
        self.before.as_deref().is_some_and(|word| known::MOMENTS.has(word))
            || self.after.as_deref() == Some("step")
    }

    fn has_number_of(&self, other: &Self) -> bool {
        self.number.may_be(other.number.value) && self.number.is_percent == other.number.is_percent
    }

    fn repeats(&self, other: &Self) -> bool {
        let is_shared = |own: &Option<String>, other: &Option<String>| own.is_some() && own == other;
        self.has_number_of(other)
            && (is_shared(&self.before, &other.before) || is_shared(&self.after, &other.after))
    }
}

/// The number that an answer gives.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    number: Number,
    /// Whether the question takes 8% as 8, and not as 0.08.
    is_in_percent: bool,
}

impl Reading {
    /// What is compared with the right answer.
    pub fn value(self) -> f64 {
        self.meant().value
    }

    /// In the question's own terms.
    pub(crate) fn meant(self) -> Number {
        let is_share = self.number.is_percent && !self.is_in_percent;
        self.number.map(|value| if is_share { value / 100.0 } else { value })
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = self.value();
        let digits = if (1e-3..1e15).contains(&value.abs()) { rounded(value, 6) } else { exact(value) };
        write!(f, "{digits}{}", if self.is_in_percent { "%" } else { "" })
    }
}

impl Asked {
    pub fn new(page: &Page, question: &Question) -> Self {
        let tokens = numerals::gathered(&tokens::of(&question.ask), &[]);
        let words: Vec<String> =
            tokens.iter().filter_map(Token::word).map(|word| stem(word).into()).collect();
        let has = |some: known::Words| words.iter().any(|word| some.has(word));
        // The sign or the word of "2%" has gone into its number.
        let says_percent = tokens.iter().any(|token| token.is_sign("%"))
            || words.iter().any(|word| known::is_percent(word))
            || words.windows(2).any(|pair| pair == ["per", "cent"] || pair == ["por", "ciento"]);
        Self {
            mentions: (0..tokens.len()).filter_map(|place| Mention::at(&tokens, place)).collect(),
            steps: page
                .stop_at
                .into_iter()
                .chain(question.counted_step())
                .map(|step| step.0 as f64)
                .collect(),
            wants_percent: says_percent && !has(known::FRACTIONS),
            suggests_percent: has(known::SHARES) || question.ask.contains('%') || page.text.contains('%'),
            words,
        }
    }

    /// The number that `text` gives as its answer, if that is beyond doubt. The right answer has no part in this.
    pub fn read(&self, text: &str) -> Result<Reading, Doubt> {
        let tokens = self.tokens_of(text);
        let mut found: Vec<(usize, Mention)> =
            (0..tokens.len()).filter_map(|place| Some((place, Mention::at(&tokens, place)?))).collect();
        let is_named = |own: &Mention| self.mentions.iter().any(|named| own.has_number_of(named));
        let is_repeated = |own: &Mention| self.mentions.iter().any(|named| own.repeats(named));
        let is_its_step = |own: &Mention| {
            own.is_a_moment() && (is_named(own) || self.steps.iter().any(|&step| own.number.may_be(step)))
        };
        // "Step 300" and "R2" are never an answer. "40 wolves" may be, though the question has them too.
        found.retain(|(_, own)| {
            !(is_repeated(own) && (own.is_in_a_name || own.before.as_deref() == Some("step")))
        });
        for is_restated in [&is_its_step as &dyn Fn(&Mention) -> bool, &is_repeated] {
            if found.iter().any(|(_, own)| !is_restated(own)) {
                found.retain(|(_, own)| !is_restated(own));
            }
        }
        let (place, number) =
            found.first().map(|(place, own)| (*place, own.number)).ok_or(Doubt::NoNumber)?;
        if number.value.is_nan() {
            Err(Doubt::NoNumber)
        } else if found.iter().any(|(_, own)| !own.number.agrees_with(number)) || has_a_range(&tokens) {
            Err(Doubt::SeveralNumbers)
        } else if (0..tokens.len()).all(|other| self.is_harmless(&tokens, other, other > place)) {
            Ok(Reading { number, is_in_percent: self.wants_percent })
        } else {
            Err(Doubt::Qualified)
        }
    }

    /// The mark for a `reading`, where `admits` knows the right answer, which `is_whole` if it counts animals.
    pub(crate) fn judge(&self, reading: Reading, is_whole: bool, admits: impl Fn(f64) -> bool) -> Mark {
        let (written, Number { value, swapped, .. }) = (reading.number, reading.meant());
        let unsure = Mark::NeedsLook(Doubt::TwoReadings);
        let has_a_point = swapped.is_some_and(|swapped| swapped.abs() > value.abs());
        if admits(value) {
            // A count has no percent, and no three decimals.
            let is_odd = is_whole && (has_a_point || (written.is_percent && value != 0.0));
            return if is_odd { unsure } else { Mark::Right };
        }
        match swapped.filter(|&swapped| admits(swapped)) {
            Some(_) if has_a_point => return Mark::Right,
            Some(small) if is_whole || small.fract() == 0.0 => return Mark::Wrong,
            // 9,847 is copied from a figure. 1,200 and 160,125 look like thousands.
            Some(small) if small.abs() < 10.0 && written.value % 10.0 != 0.0 => return Mark::Right,
            Some(_) => return unsure,
            None => {}
        }
        let may_be_meant = match (self.wants_percent, written.is_percent) {
            (true, false) => value.abs() <= 1.0 && admits(value * 100.0),
            (true, true) => value.abs() <= 100.0 && admits(value / 100.0),
            (false, true) => {
                self.suggests_percent && !is_whole && written.value > 1.0 && admits(written.value)
            }
            (false, false) => false,
        };
        match (may_be_meant, written.may_be_two) {
            (true, _) => unsure,
            (_, true) => Mark::NeedsLook(Doubt::SeveralNumbers),
            _ => Mark::Wrong,
        }
    }

    fn has(&self, word: &str) -> bool {
        self.words.iter().any(|own| own == stem(word))
    }

    /// An answer's tokens, without the digits of names, such as R² or "q1:", and without its explanation.
    fn tokens_of(&self, text: &str) -> Vec<Token> {
        let mut tokens = tokens::of(text);
        let mut place = 0;
        while place < tokens.len() {
            let is_digits = |token: &Token| matches!(token.kind, Kind::Digits(_)) && token.is_attached;
            let in_its_name = match &tokens[place..] {
                [name, ..] if name.word().is_none() => 0,
                [_, raised, power, ..] if raised.is_sign("^") && is_digits(power) => 2,
                [_, digits, sign, ..] if is_digits(digits) && sign.is_sign("=:") => 1,
                _ => 0,
            };
            tokens.drain(place + 1..place + 1 + in_its_name);
            place += 1;
        }
        let mut tokens = numerals::gathered(&tokens, &self.words);
        let is_about = |word: &str| {
            self.has(word)
                && ![known::LEAD_INS, known::HARMLESS, known::QUALIFIERS].iter().any(|some| some.has(word))
        };
        for place in 1..tokens.len() {
            // No sheep.
            if tokens[place - 1].word() == Some("no") && tokens[place].word().is_some_and(is_about) {
                tokens[place - 1].kind = Kind::Number(Number::plain(0.0));
            }
        }
        let last_number = tokens.iter().rposition(|token| token.number().is_some()).unwrap_or(0);
        let is_a_reason = |token: &Token| token.word().is_some_and(|word| known::REASONS.has(word));
        if let Some(reason) = tokens[last_number..].iter().position(is_a_reason) {
            tokens.truncate(last_number + reason);
        }
        tokens
    }

    /// Whether the token at `place` leaves the answer's number as it is.
    fn is_harmless(&self, tokens: &[Token], place: usize, is_after_it: bool) -> bool {
        let (token, before, next) = (&tokens[place], tokens[..place].last(), tokens.get(place + 1));
        let is_before_a_number = next.is_some_and(|next| next.number().is_some());
        let Some(word) = token.word() else {
            // The dash of "sheep - 160" is no minus. That of "- 160" or "sheep-160" may be.
            let stands_apart = before.is_some_and(|before| !matches!(before.kind, Kind::Sign(_)))
                && !token.is_attached
                && next.is_some_and(|next| !next.is_attached);
            let may_be_a_minus = token.is_sign("-") && is_before_a_number && !stands_apart;
            let is_the_unit = token.is_sign("%") && self.wants_percent;
            return !may_be_a_minus && (is_the_unit || !token.is_sign(QUALIFYING_SIGNS));
        };
        let is_a_name = next.is_some_and(|next| next.is_sign("=:")) || (word.len() == 1 && !is_after_it);
        let is_known = self.has(word) || known::LEAD_INS.has(word) || known::HARMLESS.has(word);
        let is_the_unit = is_after_it && before.is_some_and(|before| before.number().is_some());
        match word {
            "or" => is_before_a_number || next.and_then(Token::word) == Some("so"),
            // R squared.
            "squared" if !is_after_it => true,
            // "160 more", to someone who asks how many more.
            _ if known::QUALIFIERS.has(word) => {
                self.has(word) && (is_after_it || !leads_to_a_number(tokens, place))
            }
            _ if is_the_unit => self.is_a_unit(word, token.is_attached, is_known),
            _ => is_known || is_a_name || known::ARTICLES.has(word),
        }
    }

    /// Whether a word straight after a number says no more than what was counted, in the unit that was asked for.
    fn is_a_unit(&self, word: &str, is_attached: bool, is_known: bool) -> bool {
        if word == "m" && !self.words.iter().any(|own| known::DISTANCES.has(own)) {
            return false;
        }
        if let Some(unit) = known::unit_of(word) {
            let asked = self.words.iter().filter(|own| own.len() > 1).filter_map(|own| known::unit_of(own));
            let mut of_its_kind = asked.filter(|asked| asked.quantity == unit.quantity).peekable();
            // Unasked, one letter may be anything: 160 G.
            let is_plain = word.len() > 1 || word == "m";
            return if of_its_kind.peek().is_none() {
                is_plain
            } else {
                of_its_kind.any(|asked| asked == unit)
            };
        }
        match is_attached {
            true => is_known && word != "x",
            false => is_known || (word.chars().count() > 2 && !known::may_qualify(word)),
        }
    }
}

/// Whether a word governs the next number, as in "not 160" or "more than about 160", but not in "the maximum is 160".
fn leads_to_a_number(tokens: &[Token], place: usize) -> bool {
    let ends_the_subject =
        |token: &Token| token.is_sign("=:") || token.word().is_some_and(|word| ["is", "was"].contains(&word));
    !tokens[place..].iter().take_while(|token| token.number().is_none()).any(ends_the_subject)
}

/// Whether two numbers are joined, as in "160 to 300", even if the question has one of them.
fn has_a_range(tokens: &[Token]) -> bool {
    tokens.windows(3).any(|three| {
        let is_joined = three[1].word().is_some_and(|word| ["to", "or", "and"].contains(&word));
        is_joined
            && three[0].number().zip(three[2].number()).is_some_and(|(low, high)| !low.agrees_with(high))
    })
}
