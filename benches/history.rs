//! What recording costs, how quick a seek is, and that memory keeps to its budget.

mod measure;

use cup::{Cup, CupSettings};
use engine::run::{Memory, Run, Step};
use engine::{AnySettings, Generator, Seed, World};
use meadow::{Meadow, MeadowSettings};
use measure::{MIB, mebibytes, median, peak_bytes, seconds};
use ocean::{Ocean, OceanSettings};

fn recorded<W: World>(settings: W::Settings) -> Run<W> {
    Run::new(settings, Seed(1), Memory::REWINDABLE).expect("the settings are sound")
}

fn report_memory(name: &str, settings: OceanSettings, steps: u64) {
    let (mut run, mut most) = (recorded::<Ocean>(settings), 0);
    while run.step() < Step(steps) && run.advance() {
        most = most.max(run.bytes_remembered());
    }
    println!(
        "memory, {name}, {steps} steps: history at most {:.1} MiB of a budget of {:.0}; live world {:.1} MiB; process peak {}",
        most as f64 / MIB,
        Memory::REWINDABLE.budget_bytes as f64 / MIB,
        run.world().bytes_held() as f64 / MIB,
        mebibytes(peak_bytes()),
    );
}

/// Turns alternate, so that both see the same machine. They run on past the point where the
/// budget is full and keyframes have to give way.
fn report_recording() {
    const TURNS: u64 = 24;
    const STEPS: u64 = 512;
    let mut run = recorded::<Ocean>(OceanSettings { width: 1024, height: 1024, ..OceanSettings::default() });
    let (mut bare, mut times) = (run.world().clone(), [0.0; 2]);
    for turn in 1..=TURNS {
        times[0] += seconds(|| (0..STEPS).for_each(|_| bare.step()));
        times[1] += seconds(|| run.advance_to(Step(turn * STEPS)));
    }
    assert_eq!(bare.digest(), run.world().digest());
    let slowdown = (times[1] / times[0] - 1.0) * 100.0;
    println!(
        "recording 1024×1024 for {} steps: {:.2} s against {:.2} s bare, {slowdown:+.1}%",
        TURNS * STEPS,
        times[1],
        times[0]
    );
}

fn report_seeking<W: World>(name: &str, mut run: Run<W>) {
    let start = run.clone();
    run.advance_to(Step(10_000));
    let end = run.step().0;
    let again = median(Vec::from([(); 3].map(|()| {
        let mut world = start.world().clone();
        seconds(|| (0..end).for_each(|_| world.step()))
    })));
    let mut chance = Generator::new(Seed(2));
    let seek = |_| {
        let target = Step(chance.index(end as usize) as u64);
        // The least of three leaves out the times when the system ran something else.
        let tries = [run.clone(), run.clone(), run.clone()].map(|mut run| {
            seconds(|| {
                let target = run.head_for(target);
                run.advance_to(target);
            })
        });
        tries.into_iter().fold(f64::MAX, f64::min)
    };
    let seeks: Vec<f64> = (0..300).map(seek).collect();
    let worst = seeks.iter().copied().fold(0.0, f64::max);
    println!(
        "seeking, {name}, {end} steps in {:.2} ms: the median seek costs 1/{:.0} of that, the worst of 300 1/{:.0} ({:.3} ms)",
        again * 1e3,
        again / median(seeks),
        again / worst,
        worst * 1e3,
    );
}

fn main() {
    // A process's peak memory only grows, so each of these cases has a process of its own.
    let small = OceanSettings { width: 80, height: 90, ..OceanSettings::default() };
    let cases = [
        ("80×90", small, 500_000),
        (
            "planet",
            AnySettings::defaults::<Ocean>().preset("planet").expect("it is a preset").of::<Ocean>().clone(),
            3000,
        ),
    ];
    if let Some((name, settings, steps)) =
        cases.iter().find(|(name, ..)| std::env::args().any(|arg| arg == *name))
    {
        return rayon::scope(|_| report_memory(name, settings.clone(), *steps));
    }
    for (name, ..) in cases {
        let status =
            std::env::current_exe().and_then(|own| std::process::Command::new(own).arg(name).status());
        assert!(status.is_ok_and(|status| status.success()));
    }
    rayon::scope(|_| {
        report_recording();
        report_seeking("meadow", recorded::<Meadow>(MeadowSettings::default()));
        report_seeking("ocean", recorded::<Ocean>(OceanSettings::default()));
        let mut cup = recorded::<Cup>(CupSettings::default());
        cup.apply(cup::Command::Begin).expect("a new cup can begin");
        report_seeking("cup", cup);
    });
}
