//! How long a fit takes with 400 rows and with 1,000,000, on counts that suit the model and on counts that do not.

use engine::{Generator, Seed};
use std::time::Instant;
use wildgrid_analysis::fitting::{Counts, Errors, Model, Point, Roles, fit};

/// Noisy waves, which go round so many times.
fn waves(rows: u32, cycles: f64) -> [Vec<Point>; 2] {
    let mut chance = Generator::new(Seed(1));
    [0.0, 1.5].map(|behind| {
        let point = |row| {
            let angle = std::f64::consts::TAU * cycles * f64::from(row) / f64::from(rows) - behind;
            (f64::from(row), 100.0 * libm::exp(0.5 * libm::sin(angle) + chance.real(-0.2..0.2)))
        };
        (0..rows).map(point).collect()
    })
}

fn main() {
    for &model in Model::ALL {
        let slowest = |rows| {
            let mut slowest = 0.0_f64;
            for series in [0.2, 5.0, 80.0].map(|cycles| waves(rows, cycles)) {
                let counts = series.each_ref().map(|points| Counts { name: "waves", points });
                for &errors in Errors::ALL {
                    let start = Instant::now();
                    fit(model, errors, &counts[..model.series()], Roles::Find).expect("the counts are sound");
                    slowest = slowest.max(start.elapsed().as_secs_f64());
                }
            }
            slowest
        };
        println!(
            "{model}: at worst {:.3} s with 400 rows and {:.1} s with 1,000,000",
            slowest(400),
            slowest(1_000_000)
        );
    }
}
