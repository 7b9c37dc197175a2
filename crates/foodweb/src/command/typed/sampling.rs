//! The commands of field work.

use crate::{MOST_ANIMALS, MOST_QUADRATS, Net, Sampling, WebSettings};
use engine::Refusal;
use engine::number::{exact, real, whole};
use engine::typed::word;

const FARTHEST: u32 = 1_000_000;

/// Nothing, if the words fit none of their verb's forms.
pub(super) fn read(web: &WebSettings, words: &[&str]) -> Result<Option<Sampling>, Refusal> {
    let cell = |x, y| Ok::<_, Refusal>([whole("x", x, 0..=FARTHEST)?, whole("y", y, 0..=FARTHEST)?]);
    let size = |text| whole("A quadrat's size", text, 1..=FARTHEST);
    Ok(Some(match *words {
        ["quadrat", x, y, side] => Sampling::Quadrat { corner: cell(x, y)?, size: size(side)? },
        ["quadrats", count, side] => Sampling::Quadrats {
            count: whole("The number of quadrats", count, 1..=MOST_QUADRATS)?,
            size: size(side)?,
        },
        ["transect", x, y, x2, y2, ref more @ ..] if more.len() <= 2 => Sampling::Transect {
            from: cell(x, y)?,
            to: cell(x2, y2)?,
            every: whole("The spacing", more.first().unwrap_or(&"1"), 1..=FARTHEST)?,
            size: size(more.get(1).unwrap_or(&"1"))?,
        },
        ["catch", ref rest @ ..] => {
            // A name with spaces needs no quotes, so the line is read from its end.
            let (mut rest, mut marks, mut near) = (rest, false, None);
            loop {
                match *rest {
                    [ref before @ .., last] if last.eq_ignore_ascii_case("mark") && !marks => {
                        (rest, marks) = (before, true)
                    }
                    [ref before @ .., first, x, y, radius]
                        if first.eq_ignore_ascii_case("near") && near.is_none() =>
                    {
                        (rest, near) =
                            (before, Some(Net { centre: cell(x, y)?, radius: real("The radius", radius)? }));
                    }
                    _ => break,
                }
            }
            let [name @ .., count] = rest else { return Ok(None) };
            if name.is_empty() || !count.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
                return Ok(None);
            }
            let species = web.meant_by(&name.join(" "))?;
            Sampling::Catch {
                species,
                count: whole("The number to catch", count, 1..=MOST_ANIMALS)?,
                marks,
                near,
            }
        }
        _ => return Ok(None),
    }))
}

pub(super) fn write(sampling: &Sampling) -> String {
    match sampling {
        Sampling::Quadrat { corner: [x, y], size } => format!("quadrat {x} {y} {size}"),
        Sampling::Quadrats { count, size } => format!("quadrats {count} {size}"),
        Sampling::Transect { from: [x, y], to: [x2, y2], every, size } => {
            format!("transect {x} {y} {x2} {y2} {every} {size}")
        }
        Sampling::Catch { species, count, marks, near } => {
            let net = near.map(|Net { centre: [x, y], radius }| format!(" near {x} {y} {}", exact(radius)));
            format!(
                "catch {} {count}{}{}",
                word(species),
                if *marks { " mark" } else { "" },
                net.unwrap_or_default()
            )
        }
    }
}
