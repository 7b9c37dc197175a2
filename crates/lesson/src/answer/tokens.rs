//! A text as words, digits and signs, whichever keyboard it came from.

use super::numerals::Number;
use unicode_normalization::UnicodeNormalization;

/// The zero of each script's digits that Unicode does not itself turn into ours. One to nine follow it.
const ZEROS: [u32; 18] = [
    0x660, 0x6f0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xde6, 0xe50, 0xed0, 0xf20,
    0x1040, 0x17e0, 0x1810,
];

/// What a token holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// In small letters, with no accents or apostrophes.
    Word(String),
    /// With any points, commas and apostrophes that stand between them.
    Digits(String),
    /// What [`numerals`](super::numerals) makes of digits and of words for numbers.
    Number(Number),
    Sign(char),
}

/// One piece of a text.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub kind: Kind,
    /// Whether it follows the one before with no space.
    pub is_attached: bool,
}

impl Token {
    pub fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.kind { Some(word) } else { None }
    }

    pub fn number(&self) -> Option<Number> {
        if let Kind::Number(number) = self.kind { Some(number) } else { None }
    }

    pub fn is_sign(&self, signs: &str) -> bool {
        matches!(self.kind, Kind::Sign(sign) if signs.contains(sign))
    }
}

pub fn of(text: &str) -> Vec<Token> {
    let letters: Vec<char> = evened(text).chars().collect();
    let is = |at: usize, test: fn(&char) -> bool| letters.get(at).is_some_and(test);
    let is_digit = |at| is(at, char::is_ascii_digit);
    let is_letter = |at| is(at, |&own| is_in_a_word(own) && !is_a_word_alone(own));
    let (mut tokens, mut at) = (Vec::new(), 0);
    while let Some(&first) = letters.get(at) {
        let (start, before) = (at, at.checked_sub(1).map(|before| letters[before]));
        // The point of ".5", which "approx.160" and "so...160" do not have.
        let opens_decimals = is_digit(at + 1)
            && match first {
                '.' => before.is_none_or(|before| !before.is_alphanumeric() && before != '.'),
                ',' => before.is_none_or(|before| before == '-'),
                _ => false,
            };
        at += 1;
        let kind = if first.is_whitespace() {
            continue;
        } else if is_digit(start) || opens_decimals {
            while is_digit(at) || (is(at, |mark| ".,'·".contains(*mark)) && is_digit(at + 1)) {
                at += 1;
            }
            Kind::Digits(letters[start..at].iter().map(|&own| if own == '·' { '.' } else { own }).collect())
        } else if is_in_a_word(first) {
            while is_letter(start) && (is_letter(at) || (is(at, |own| *own == '\'') && is_letter(at + 1))) {
                at += 1;
            }
            Kind::Word(bare(&letters[start..at].iter().collect::<String>()))
        } else {
            Kind::Sign(first)
        };
        tokens.push(Token { kind, is_attached: before.is_some_and(|before| !before.is_whitespace()) });
    }
    tokens
}

/// Whether a letter is of a script that puts no spaces between words.
pub fn is_a_word_alone(letter: char) -> bool {
    matches!(letter, '\u{e00}'..='\u{eff}' | '\u{3040}'..='\u{9fff}') && letter.is_alphabetic()
}

fn is_in_a_word(letter: char) -> bool {
    (letter.is_alphanumeric() && !letter.is_ascii_digit())
        || unicode_normalization::char::is_combining_mark(letter)
}

/// The text with one spelling for each digit and sign. Unicode's own folding would make 102 of 10², and 11/2 of 1½.
fn evened(text: &str) -> String {
    let (mut plain, mut was_raised) = (String::new(), false);
    for letter in tables::text::tidy(text).chars() {
        let is_raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻".contains(letter);
        match letter {
            _ if is_raised && !was_raised => plain.push('^'),
            '0'..='9' if was_raised => plain.push(' '),
            '¼'..='¾' | '⅐'..='⅞' if plain.ends_with(char::is_numeric) => plain.push(' '),
            _ => {}
        }
        was_raised = is_raised;
        plain.push(letter);
    }
    let even = |letter: char| match letter {
        '−' | '‐'..='―' => '-',
        '⁄' | '∕' => '/',
        '‘' | '’' | '`' | 'ʼ' => '\'',
        '٫' => '.',
        '٬' => '\'',
        '٪' => '%',
        _ => ZEROS
            .iter()
            .find_map(|zero| char::from_digit(u32::from(letter).checked_sub(*zero)?, 10))
            .unwrap_or(letter),
    };
    plain.nfkc().map(even).collect::<String>().replace("!=", "≠").replace("->", "=").replace("=>", "=")
}

/// A word without what a keyboard may lack.
fn bare(word: &str) -> String {
    let (mut bare, small) = (String::new(), crate::text::folded(word));
    for letter in small.chars() {
        match letter {
            '\'' | '\u{300}'..='\u{36f}' => {}
            'ø' => bare.push('o'),
            'ł' => bare.push('l'),
            'đ' => bare.push('d'),
            'æ' => bare.push_str("ae"),
            'œ' => bare.push_str("oe"),
            _ => bare.push(letter),
        }
    }
    bare
}
