//! The order of words on a line that holds a name in Arabic or Hebrew.
//!
//! Our sentences are English, so only the words of one name change places. Unicode's own rule would also
//! carry along the numbers and names beside it, and turn a score of 2–1 round.

use std::ops::Range;

/// Whether it is in one of the blocks of the scripts that are written from right to left.
pub fn is_right_to_left(character: char) -> bool {
    matches!(character, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// The pieces of a line, as they stand from left to right. Each right-to-left word is a piece, whose
/// letters the font's shaping turns round.
pub fn pieces(line: &[char]) -> Vec<Range<usize>> {
    // Persian has invisible joiners inside its words.
    let is_in_word = |c: char| is_right_to_left(c) || matches!(c, '\u{200c}' | '\u{200d}');
    let mut pieces: Vec<Range<usize>> = Vec::new();
    for chunk in line.chunk_by(|&a, &b| is_in_word(a) == is_in_word(b)) {
        let start = pieces.last().map_or(0, |last| last.end);
        pieces.push(start..start + chunk.len());
    }
    let is_in_name = |piece: &Range<usize>| {
        let joins = matches!(line[piece.clone()], [' ' | '\u{a0}' | '-' | '\'' | '’' | '"' | '_']);
        is_in_word(line[piece.start]) || (joins && piece.start > 0 && piece.end < line.len())
    };
    pieces.chunk_by_mut(|a, b| is_in_name(a) && is_in_name(b)).for_each(<[_]>::reverse);
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Vec<String> {
        let line: Vec<char> = text.chars().collect();
        pieces(&line).into_iter().map(|piece| line[piece].iter().collect()).collect()
    }

    #[test]
    fn the_first_word_of_a_name_stands_on_the_right() {
        assert_eq!(shown("Cat אב גד-הו ate"), ["Cat ", "הו", "-", "גד", " ", "אב", " ate"]);
        assert_eq!(shown(" אב "), [" ", "אב", " "]);
    }

    #[test]
    fn a_score_stays_between_its_teams_and_a_list_keeps_its_order() {
        assert_eq!(shown("مصر 2–1 قطر, עכו"), ["مصر", " 2–1 ", "قطر", ", ", "עכו"]);
        assert_eq!(shown("plain"), ["plain"]);
        assert!(shown("").is_empty());
    }
}
