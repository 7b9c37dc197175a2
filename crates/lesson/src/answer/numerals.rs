//! The ways of writing one number: 1,200.5, 3/4, 1.6e2, 160k, minus seven, 96%.

use super::tokens::{Kind, Token};
use super::vocabulary::{self, stem};

/// A number as it was written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Number {
    /// As this program writes numbers: 1,200 is large and 1.200 is small. NaN if it is no number, as 1.2.3 is not.
    pub value: f64,
    /// As those read it who use the comma and the point the other way round, if that differs.
    pub swapped: Option<f64>,
    pub is_percent: bool,
    /// It was written as "160 170" is, which may be two numbers.
    pub may_be_two: bool,
}

impl Number {
    pub fn plain(value: f64) -> Self {
        Self { value, swapped: None, is_percent: false, may_be_two: false }
    }

    /// Whether it is this amount, by either reading.
    pub fn may_be(self, amount: f64) -> bool {
        self.value == amount || self.swapped == Some(amount)
    }

    /// Whether both say the same, as 3/4 and 75% do.
    pub fn agrees_with(self, other: Self) -> bool {
        let [own, other] = [self, other].map(|one| one.value / if one.is_percent { 100.0 } else { 1.0 });
        (own - other).abs() <= own.abs() * 1e-12
    }

    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { value: change(self.value), swapped: self.swapped.map(change), ..self }
    }
}

/// The `tokens`, with each run of them that makes a number turned into one. A word among the `units`
/// multiplies nothing: "160 thousand" is 160 to someone who asks how many thousands.
pub fn gathered(tokens: &[Token], units: &[String]) -> Vec<Token> {
    let (mut reader, mut gathered) = (Reader { tokens, units, at: 0 }, Vec::new());
    while let Some(first) = tokens.get(reader.at) {
        gathered.push(match reader.attempt(Reader::number) {
            Some(number) => Token { kind: Kind::Number(number), is_attached: first.is_attached },
            None => {
                reader.at += 1;
                first.clone()
            }
        });
    }
    gathered
}

/// A place among tokens. A method that gives none may have moved on, unless it was called through `attempt`.
struct Reader<'a> {
    tokens: &'a [Token],
    units: &'a [String],
    at: usize,
}

impl<'a> Reader<'a> {
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let found = read(self);
        self.at = if found.is_some() { self.at } else { start };
        found
    }

    fn take<T>(&mut self, read: impl FnOnce(&'a Token) -> Option<T>) -> Option<T> {
        let found = read(self.tokens.get(self.at)?)?;
        self.at += 1;
        Some(found)
    }

    fn word(&mut self, words: &[&str]) -> Option<()> {
        self.take(|token| words.contains(&token.word()?).then_some(()))
    }

    fn sign(&mut self, signs: &str) -> Option<()> {
        self.take(|token| token.is_sign(signs).then_some(()))
    }

    /// Passes a dash that touches the word before it, if there is one.
    fn hyphen(&mut self) {
        self.take(|token| (token.is_sign("-") && token.is_attached).then_some(()));
    }

    fn digits(&mut self) -> Option<&'a str> {
        self.take(|token| if let Kind::Digits(digits) = &token.kind { Some(&**digits) } else { None })
    }

    fn whole(&mut self) -> Option<f64> {
        self.digits()?.parse::<u64>().ok().map(|whole| whole as f64)
    }

    fn is_attached(&self) -> bool {
        self.tokens.get(self.at).is_some_and(|token| token.is_attached)
    }

    fn number(&mut self) -> Option<Number> {
        let sign = self.attempt(Self::leading_sign).unwrap_or(1.0);
        let mut number = self.attempt(Self::numeral).or_else(|| self.spelt().map(Number::plain))?;
        if let Some(part) = self.attempt(Self::added_fraction) {
            number = number.map(|whole| whole + part);
        } else if let Some(parts) = self.attempt(Self::denominator) {
            number = number.map(|taken| taken / parts);
        } else if let Some(power) = self.attempt(Self::power_of_ten) {
            number = number.map(|lead| lead * ten_to(power));
        } else if let Some(power) = self.attempt(Self::power) {
            number = number.map(|base| if base == 10.0 { ten_to(power) } else { f64::NAN });
        }
        while let Some(scale) = self.attempt(Self::scale) {
            number = number.map(|value| value * scale);
        }
        number.is_percent = self.attempt(Self::percent).is_some();
        Some(number.map(|size| if size.is_finite() { sign * size + 0.0 } else { f64::NAN }))
    }

    /// A dash is a minus only if it touches its number and no other: "158-162" has none.
    fn leading_sign(&mut self) -> Option<f64> {
        if self.word(&["minus", "negative"]).is_some() {
            return Some(-1.0);
        }
        let follows_text = self.is_attached() && !matches!(self.tokens[self.at - 1].kind, Kind::Sign(_));
        let sign = self.sign("-").map(|()| -1.0).or_else(|| self.sign("+").map(|()| 1.0))?;
        (self.is_attached() && !follows_text).then_some(sign)
    }

    fn numeral(&mut self) -> Option<Number> {
        let (mut text, mut may_be_two) = (self.digits()?.to_owned(), false);
        let first_group = text.len();
        while let Some(group) = self.attempt(|reader| {
            let group = reader.digits()?;
            let whole = group.split(['.', ',']).next()?;
            (!text.contains(['.', ',']) && is_grouped(&format!("{text} {whole}"), ' ')).then_some(group)
        }) {
            may_be_two |= first_group > 1 && !group.starts_with('0');
            text = format!("{text} {group}");
        }
        Some(Number { may_be_two, ..marked(&text) })
    }

    /// The " 1/2" or " and a half" after a whole number.
    fn added_fraction(&mut self) -> Option<f64> {
        let taken = match self.word(&["and"]) {
            Some(()) => self.word(&["a", "an"]).map(|()| 1.0).or_else(|| self.below_a_hundred())?,
            None => self.whole()?,
        };
        Some(taken / self.denominator()?).filter(|&part| part < 1.0)
    }

    fn denominator(&mut self) -> Option<f64> {
        if self.sign("/").is_some() {
            return self.numeral().map(|number| number.value);
        }
        self.hyphen();
        self.take(|token| vocabulary::parts_in(token.word()?))
    }

    /// The "e2" or " × 10^2" of scientific notation.
    fn power_of_ten(&mut self) -> Option<f64> {
        if self.is_attached() && self.word(&["e"]).is_some() {
            return self.exponent();
        }
        self.sign("×*·⋅").or_else(|| self.word(&["x"]))?;
        self.whole().filter(|&base| base == 10.0)?;
        self.power()
    }

    fn power(&mut self) -> Option<f64> {
        self.sign("^")?;
        self.exponent()
    }

    fn exponent(&mut self) -> Option<f64> {
        let sign = if self.sign("-").is_some() { -1.0 } else { self.sign("+").map_or(1.0, |()| 1.0) };
        Some(sign * self.whole()?)
    }

    fn scale(&mut self) -> Option<f64> {
        self.hyphen();
        // Half a million.
        self.word(&["a"]);
        let units = self.units;
        let word = self.take(Token::word).filter(|word| !units.iter().any(|unit| unit == stem(word)))?;
        vocabulary::scale_of(word)
    }

    fn percent(&mut self) -> Option<()> {
        self.sign("%")
            .or_else(|| self.take(|token| vocabulary::is_percent(token.word()?).then_some(())))
            .or_else(|| {
                self.word(&["per"])?;
                self.word(&["cent"])
            })
    }

    /// A number in English words.
    fn spelt(&mut self) -> Option<f64> {
        if self.word(&["half"]).is_some() {
            return Some(0.5);
        }
        let mut group = self.below_a_thousand()?;
        let (mut total, mut last_scale) = (0.0, f64::INFINITY);
        // The last scale, which has nothing after it, is left for the caller if it is the only one.
        while let Some((scale, next)) = self.attempt(|reader| {
            let scale = reader.scale().filter(|&scale| (1000.0..last_scale).contains(&scale))?;
            let next = reader.attempt(|reader| {
                reader.word(&["and"]);
                reader.below_a_thousand()
            });
            (next.is_some() || total > 0.0).then_some((scale, next.unwrap_or(0.0)))
        }) {
            (total, group, last_scale) = (total + group * scale, next, scale);
        }
        Some(total + group + self.attempt(Self::spelt_decimals).unwrap_or(0.0))
    }

    fn spelt_decimals(&mut self) -> Option<f64> {
        self.word(&["point"])?;
        let digit = |token: &Token| vocabulary::value_of(token.word()?).filter(|&value| value < 10);
        let digits: String = std::iter::from_fn(|| self.take(digit)).map(|digit| digit.to_string()).collect();
        format!(".{digits}").parse().ok()
    }

    fn below_a_thousand(&mut self) -> Option<f64> {
        let lead = self.below_a_hundred().or_else(|| self.attempt(Self::article_for_one));
        let hundred = self.attempt(|reader| {
            reader.hyphen();
            reader.word(&["hundred"])
        });
        if hundred.is_none() {
            return lead;
        }
        let rest = self.attempt(|reader| {
            reader.hyphen();
            reader.word(&["and"]);
            reader.hyphen();
            reader.below_a_hundred()
        });
        lead.or(rest.map(|_| 1.0)).map(|lead| 100.0 * lead + rest.unwrap_or(0.0))
    }

    /// The "a" of "a hundred" or "a third".
    fn article_for_one(&mut self) -> Option<f64> {
        self.word(&["a", "an"])?;
        let next = self.tokens.get(self.at)?.word()?;
        vocabulary::scale_of(next).or(vocabulary::parts_in(next)).map(|_| 1.0)
    }

    fn below_a_hundred(&mut self) -> Option<f64> {
        let lead = self.take(|token| vocabulary::value_of(token.word()?))?;
        let ones = self.attempt(|reader| {
            reader.hyphen();
            reader
                .take(|token| vocabulary::value_of(token.word()?))
                .filter(|ones| lead >= 20 && (1..10).contains(ones))
        });
        Some((lead + ones.unwrap_or(0)).into())
    }
}

/// Read and not worked out, since `powf` differs between platforms.
fn ten_to(power: f64) -> f64 {
    format!("1e{power}").parse().unwrap_or(f64::NAN)
}

/// What digits mean with these marks between them.
fn marked(text: &str) -> Number {
    let grouped = |whole: &str| {
        let mark = whole.chars().find(|letter| !letter.is_ascii_digit())?;
        is_grouped(whole, mark).then(|| whole.replace(mark, ""))
    };
    let with_decimals = text.rfind(['.', ',']).and_then(|at| {
        let (whole, mark, part) = (&text[..at], &text[at..=at], &text[at + 1..]);
        let whole = grouped(whole).filter(|_| !whole.contains(mark)).unwrap_or(whole.to_owned());
        format!("{whole}.{part}").parse::<f64>().ok()
    });
    match (grouped(text).and_then(|digits| digits.parse().ok()), with_decimals) {
        (Some(large), Some(small)) => {
            let [value, swapped] = if text.contains(',') { [large, small] } else { [small, large] };
            Number { swapped: Some(swapped), ..Number::plain(value) }
        }
        (large, small) => Number::plain(large.or(small).or(text.parse().ok()).unwrap_or(f64::NAN)),
    }
}

/// Whether `mark` sets off thousands in these digits: in threes, or in twos before the last three as in India.
fn is_grouped(digits: &str, mark: char) -> bool {
    let groups: Vec<&str> = digits.split(mark).collect();
    let [first, middle @ .., last] = &groups[..] else { return false };
    let are_all = |size| middle.iter().all(|group| group.len() == size);
    (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && last.len() == 3
        && (are_all(3) || (are_all(2) && mark == ','))
        && groups.iter().all(|group| group.bytes().all(|byte| byte.is_ascii_digit()))
}
