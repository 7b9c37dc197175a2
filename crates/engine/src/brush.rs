//! The cells under a round brush that is drawn along a straight line.

use crate::Refusal;
use crate::number::whole;

/// The cells, row by row, whose centres are within `radius` and a half of the line. Its ends lie
/// in a world of this `size`, and `radius` is no more than the longest side that a world can have.
pub fn cells(from: [u32; 2], to: [u32; 2], radius: u32, size: [u32; 2]) -> impl Iterator<Item = [u32; 2]> {
    let reach = move |axis: usize| {
        let (a, b) = (from[axis], to[axis]);
        a.min(b).saturating_sub(radius)..size[axis].min(a.max(b) + radius + 1)
    };
    let all = reach(1).flat_map(move |y| reach(0).map(move |x| [x, y]));
    all.filter(move |&cell| covers(from, to, radius, cell))
}

/// Whole numbers keep the answer the same on every machine.
fn covers(from: [u32; 2], to: [u32; 2], radius: u32, cell: [u32; 2]) -> bool {
    let from_start = |place: [u32; 2]| [0, 1].map(|axis| i64::from(place[axis]) - i64::from(from[axis]));
    let ([px, py], [dx, dy]) = (from_start(cell), from_start(to));
    let (along, length_squared) = (px * dx + py * dy, dx * dx + dy * dy);
    let diameter_squared = (2 * i64::from(radius) + 1).pow(2);
    if along <= 0 {
        4 * (px * px + py * py) <= diameter_squared
    } else if along >= length_squared {
        4 * ((px - dx).pow(2) + (py - dy).pow(2)) <= diameter_squared
    } else {
        4 * (px * dy - py * dx).pow(2) <= diameter_squared * length_squared
    }
}

/// Where a stroke begins and ends.
type Ends = [[u32; 2]; 2];

/// Reads where a brush goes, `X Y [X2 Y2 [RADIUS]]`, as its two ends and its radius. Nothing, if those are not the words.
pub fn parse(words: &[&str]) -> Result<Option<(Ends, u32)>, Refusal> {
    let number = |(key, text): (&str, &&str)| whole(key, text, 0..=1_000_000);
    let numbers = ["x", "y", "x2", "y2", "radius"].into_iter().zip(words).map(number);
    Ok(match numbers.collect::<Result<Vec<_>, _>>()?[..] {
        _ if words.len() > 5 => None,
        [x, y] => Some(([[x, y]; 2], 0)),
        [x, y, x2, y2] => Some(([[x, y], [x2, y2]], 0)),
        [x, y, x2, y2, radius] => Some(([[x, y], [x2, y2]], radius)),
        _ => None,
    })
}

/// The words that [`parse`] reads.
pub fn typed([x, y]: [u32; 2], [x2, y2]: [u32; 2], radius: u32) -> String {
    format!("{x} {y} {x2} {y2} {radius}")
}
