//! The best curve that only rises and then only falls. Counts that it follows have grown or crashed, and have no
//! cycle, however well a wave may fit what a straight line leaves of them.

/// The least sum of squared misses that such a curve leaves of the `counts`, which are in order of time.
pub(super) fn misses(counts: &[f64]) -> f64 {
    let (rising, falling) = (rising_misses(counts.iter()), rising_misses(counts.iter().rev()));
    rising
        .iter()
        .zip(falling.iter().rev())
        .map(|(before, after)| before + after)
        .fold(f64::INFINITY, f64::min)
}

/// What the best rising curve leaves of the first 0, 1, 2… counts, by pooling neighbours that are out of order.
fn rising_misses<'a>(counts: impl Iterator<Item = &'a f64>) -> Vec<f64> {
    let (mut pools, mut left, mut misses) = (Vec::<(f64, f64)>::new(), 0.0, vec![0.0]);
    for &count in counts {
        let (mut mean, mut size) = (count, 1.0);
        while let Some((other, other_size)) = pools.pop_if(|(other, _)| *other > mean) {
            left += (other - mean) * (other - mean) * size * other_size / (size + other_size);
            mean = (mean * size + other * other_size) / (size + other_size);
            size += other_size;
        }
        pools.push((mean, size));
        misses.push(left);
    }
    misses
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_hump_is_followed_exactly_and_a_second_is_not() {
        assert_eq!(super::misses(&[1.0, 2.0, 9.0, 4.0, 4.0, 0.0]), 0.0);
        assert_eq!(super::misses(&[0.0, 6.0, 0.0, 4.0, 0.0]), 8.0);
    }
}
