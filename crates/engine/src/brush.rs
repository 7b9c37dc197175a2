//! The cells under a round brush that is drawn along a straight line.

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
