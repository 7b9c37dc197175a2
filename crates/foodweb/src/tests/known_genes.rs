//! What theory says of genes. The test prints the manual's table.

use super::*;

/// So many mice with two parents, a gene, a generation in each step, no food and no upkeep, and then these commands.
fn mice(count: u32, changes: &str, lines: &str, seed: u64) -> FoodWeb {
    let usual = "animals=mice mice.upkeep=0 mice.parents=2 mice.genes.fur=B,b mice.generation=1";
    let mut world = FoodWeb::new(&web(&format!("{usual} mice.count={count} {changes}")), Seed(seed)).unwrap();
    world.told(lines);
    world
}

/// The share of each genotype, in percent.
fn shares(world: &FoodWeb) -> [f64; 3] {
    let count = |pair: [&str; 2]| {
        world.figures[world
            .settings
            .column_of(&Recorded::Genotype(SpeciesId(0), pair.map(str::to_owned), None))
            .unwrap()]
    };
    [["B", "B"], ["B", "b"], ["b", "b"]]
        .map(|pair| 100.0 * f64::from(count(pair)) / f64::from(world.animal_count()))
}

/// The mean of each figure over so many seeds.
fn means<const FIGURES: usize>(seeds: u64, measure: impl Fn(u64) -> [f64; FIGURES] + Sync) -> [f64; FIGURES] {
    let runs = over_seeds(seeds, measure);
    std::array::from_fn(|which| mean(runs.iter().map(|run| run[which])))
}

#[track_caller]
fn hold<const FIGURES: usize>(
    what: &str,
    ours: [f64; FIGURES],
    theory: [f64; FIGURES],
    tolerance: impl Fn(f64) -> f64,
) {
    println!("{what}: {ours:.3?} beside {theory:.3?}");
    ours.into_iter().zip(theory).for_each(|(ours, theory)| assert_near(ours, theory, tolerance(theory)));
}

#[test]
#[ignore = "many seeds"]
fn known_answers_of_genetics() {
    let close = |theory: f64| 0.03 * theory;
    let b = |world: &FoodWeb| shares(world)[2] + shares(world)[1] / 2.0;
    let hybrids = |seed| {
        mice(0, "mice.genes.ears=L,l mice.generation_size=4000", "add mice 100 B/b L/l", seed).run(1).clone()
    };
    hold("B/b × B/b", means(20, |seed| shares(&hybrids(seed))), [25.0, 50.0, 25.0], close);
    let sixteenths = |seed| {
        let (young, mut counts) = (hybrids(seed).all("mice"), [0.0; 4]);
        young.iter().for_each(|one| {
            counts[(0..2)
                .map(|gene| usize::from(one.genome().alleles(gene) == [1, 1]) << gene)
                .sum::<usize>()] += 16.0 / 4000.0
        });
        counts
    };
    hold("Two genes", means(20, sixteenths), [9.0, 3.0, 3.0, 1.0], close);
    hold(
        "B at 70%",
        means(20, |seed| shares(mice(5000, "mice.start.B=70%", "", seed).run(1))),
        [49.0, 42.0, 9.0],
        close,
    );
    let unmixed = |seed| {
        shares(mice(0, "mice.generation_size=5000", "add mice 3500 B/B; add mice 1500 b/b", seed).run(1))
    };
    hold("From B/B and b/b alone", means(20, unmixed), [49.0, 42.0, 9.0], close);
    // Runs differ so much that it takes this many to bring the mean's error well within 3%.
    let [first, later @ ..] = means(30_000, |seed| {
        let mut world = mice(50, "", "", seed);
        [0, 50, 50].map(|steps| shares(world.run(steps))[1])
    });
    hold("Heterozygotes among 50", later.map(|share| share / first), [0.605, 0.366], close);
    let wins = |seed| {
        let mut world = mice(50, "mice.start.B=20%", "", seed);
        while ![0.0, 100.0].contains(&b(world.run(10))) {}
        [100.0 - b(&world)]
    };
    hold("B wins", means(2000, wins), [20.0], |_| 3.0);
    hold(
        "A lethal allele",
        means(100, |seed| [b(mice(2000, "", "rule a who=mice while=b/b becomes=dead", seed).run(10))]),
        [100.0 / 12.0],
        close,
    );
    let balance =
        "rule a who=mice while=B/B set.death_chance=10%; rule b who=mice while=b/b set.death_chance=80%";
    hold(
        "Heterozygote advantage",
        means(20, |seed| [mean(mice(2000, "", balance, seed).run(80).trace(100, b))]),
        [100.0 / 9.0],
        close,
    );
    let gap = |changes: &'static str| {
        means(12, move |seed| {
            let mut world = mice(
                2000,
                &format!(
                    "mice.generation=0 mice.limit=2000 mice.death_chance=2% mice.birth_chance=10% {changes}"
                ),
                "",
                seed,
            );
            let (found, b) = (shares(world.run(1000)), b(&world) / 100.0);
            let expected = [(1.0 - b).powi(2), 2.0 * b * (1.0 - b), b * b];
            [0, 1, 2].map(|which| found[which] - 100.0 * expected[which])
        })
    };
    hold("Points from Hardy and Weinberg, with no generations", gap("mice.start.B=70%"), [0.0; 3], |_| 1.5);
    let inbred = gap("mice.mate_within=1 mice.speed=0.05")[1];
    println!("Heterozygotes of slow animals that mate nearby: {inbred:.1} points");
    assert!(inbred < -2.0);
}
