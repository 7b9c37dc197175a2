//! Genes, mates and generations, in tiny scenes.

use super::*;
use engine::run::{Memory, Run, Step};

fn flock(lines: &str) -> FoodWeb {
    scene("").told("set sheep.parents=2 sheep.genes.fur=B,b").told(lines).clone()
}

fn genotypes(world: &FoodWeb) -> [f64; 3] {
    ["sheep_B/B", "sheep_B/b", "sheep_b/b"].map(|heading| world.under(heading))
}

#[test]
fn only_a_female_with_a_mate_gives_birth_and_the_father_pays_nothing() {
    let mut world = flock("add sheep 5 b/b female; set sheep.birth_chance=100% sheep.start_energy=9");
    assert_eq!(step_both(&mut world, 1).under("sheep_born"), 0.0);
    let father =
        world.told("add sheep 1 B/B male").all("sheep").into_iter().find(|one| one.sex() == "male").unwrap();
    assert_eq!(genotypes(step_both(&mut world, 1)), [1.0, 5.0, 5.0]);
    assert_eq!((world.the(father.id()).energy(), world.under("sheep_B")), (father.energy(), 0.318182));
}

#[test]
fn a_litter_has_one_father() {
    for seed in 0..9 {
        let mut world = seeded("", seed);
        world.told("set sheep.parents=2 sheep.genes.fur=B,b sheep.birth_chance=100% sheep.litter=9; add sheep 1 b/b female; add sheep 1 B/B male; add sheep 1 b/b male");
        assert!([0.0, 9.0].contains(&genotypes(step_both(&mut world, 1))[1]));
    }
}

/// The share of the young whose father is `B/B`, where 2,000 `b/b` females can have such a male or a `b/b` one.
fn share_of_dark_fathers(males: u32, lines: &str) -> f64 {
    let mut world = flock(
        "ground east; fill east 8 0 8 8; fill rock 3 0 7 8; fill rock 0 2 8 8; tune edges walls; add sheep 2000 b/b female ground",
    );
    world
        .told(&format!(
            "add sheep {males} b/b male ground; add sheep {males} B/B male east; tune sheep.birth_chance 100%"
        ))
        .told(lines);
    genotypes(world.run(1))[1] / world.under("sheep_born")
}

#[test]
fn a_female_chooses_by_attraction_among_those_in_reach_and_of_her_shade() {
    const DARK: &str = "rule dark who=sheep while=B/_";
    for males in [3, 900] {
        for within in ["anywhere", "20"] {
            let share = |lines: &str| {
                share_of_dark_fathers(males, &format!("tune sheep.mate_within {within}; {lines}"))
            };
            assert_near(share(""), 0.5, 0.04);
            assert_near(share(&format!("{DARK} set.attraction=3")), 0.75, 0.04);
            assert_near(
                share(&format!("{DARK} set.attraction=3 set.shade=0.3; tune sheep.mate_shade 0.2")),
                0.75,
                0.04,
            );
            assert_eq!(
                [
                    share(&format!("{DARK} set.attraction=0")),
                    share(&format!("{DARK} set.shade=0.29; tune sheep.mate_shade 0.2"))
                ],
                [0.0; 2]
            );
        }
        assert_eq!(share_of_dark_fathers(males, "tune sheep.mate_within 4"), 0.0);
    }
}

#[test]
fn a_trait_comes_from_one_parent_or_the_other() {
    let mut world = flock(
        "tune sheep.shade_variety 0.5; add sheep 1 female; add sheep 1 male; set sheep.birth_chance=100% sheep.litter=400",
    );
    let parents = Vec::from_iter(world.all("sheep").iter().map(|one| one.value(Trait::Shade)));
    let young = step_both(&mut world, 1).all("sheep");
    let like = |parent: usize| young.iter().filter(|one| one.value(Trait::Shade) == parents[parent]).count();
    assert!(like(0) + like(1) == 402 && like(0).abs_diff(201) < 35);
}

#[test]
fn no_allele_appears_but_by_mutation_which_makes_any_other_equally() {
    let mut world = scene("");
    world.told("set sheep.genes.fur=B,b,c sheep.start.B=100% sheep.generation=1 sheep.generation_size=3000; add sheep 9");
    assert_eq!(step_both(&mut world, 2).under("sheep_B"), 1.0);
    step_both(world.told("tune sheep.mutation.fur 20%"), 1);
    ["sheep_b", "sheep_c"].iter().for_each(|allele| assert_near(world.under(allele), 0.1, 0.015));
}

#[test]
fn with_one_copy_a_genotype_is_its_allele() {
    let mut world = scene("");
    world.told("set sheep.copies=1 sheep.genes.wall=S,R; add sheep 30 S; add sheep 10 R; rule drug who=sheep while=S becomes=dead");
    assert_eq!(
        [world.under("sheep_R"), step_both(&mut world, 1).under("sheep_R"), world.under("sheep")],
        [0.25, 1.0, 10.0]
    );
    assert!(
        world.settings.columns().tabled().all(|(_, own)| !own.name.contains('/'))
            && world.obey("add sheep 1 R/R").is_err()
    );
}

#[test]
fn a_generation_replaces_all_with_so_many_from_each_ground() {
    let mut world = flock(
        "ground north; fill north 0 0 8 3; fill rock 0 4 8 4; tune edges walls; add sheep 20 north B/B; add sheep 20 ground b/b",
    );
    world.told("set sheep.generation=2 sheep.generation_size.north=30 sheep.generation_size.ground=5 sheep.birth_chance=100% count_by_ground=true");
    assert_eq!(step_both(&mut world, 1).under("sheep_born"), 0.0);
    assert_eq!(
        ["sheep_died", "sheep", "sheep@north"].map(|heading| step_both(&mut world.clone(), 1).under(heading)),
        [40.0, 35.0, 30.0]
    );
    assert_eq!(step_both(world.told("tune sheep.limit 12"), 1).under("sheep"), 12.0);
    assert!(world.under("sheep_B@north") >= 0.5);
}

#[test]
fn one_sex_alone_dies_out_and_the_banner_says_why() {
    let mut run = Run::<FoodWeb>::new(
        scene_settings("sheep.count=30 sheep.parents=2 sheep.death_chance=10% sheep.birth_chance=50%"),
        Seed(1),
        Memory::REWINDABLE,
    )
    .unwrap();
    run.apply(FoodWeb::command(run.world().settings(), &["cull", "sheep", "100%", "while", "male"]).unwrap())
        .unwrap();
    run.advance_to(Step(200));
    assert!(
        Extinction::all(&run)[0].to_string().ends_with(": only females were left, so no more were born.")
    );
}

#[test]
fn a_cross_counts_its_young_and_leaves_the_world_alone() {
    let mut world = flock("tune sheep.genes.ears L,l; add sheep 9");
    let crossed = |reply| if let Reply::Crossed(result) = reply { result } else { panic!("no cross") };
    let (digest, mut cross) = (world.digest(), |line| world.obey(line).map(crossed));
    let expected = |result: &CrossResult| {
        Vec::from_iter(result.classes.iter().map(|own| format!("{} {}", own.name, own.expected)))
    };
    let [first, second] = ["cross sheep B/b b/B 400"; 2].map(|line| cross(line).unwrap());
    assert!(expected(&first) == ["B/B 100", "B/b 200", "b/b 100"] && first != second && first.p() > 0.001);
    let two = cross("cross sheep B/b,L/l L/l,B/b 1600 by B/_,L/_").unwrap();
    assert_eq!(expected(&two), ["B/_,L/_ 900", "B/_,not L/_ 300", "not B/_,L/_ 300", "not B/_,not L/_ 100"]);
    assert!(
        ["cross sheep B/_ b/b 9", "cross sheep B/b L/l 9", "cross sheep B/b b/b 9 by L/_"]
            .into_iter()
            .all(|line| cross(line).is_err())
    );
    assert_eq!(world.digest(), digest);
}

#[test]
fn a_cross_takes_no_more_conditions_than_a_rule() {
    let mut world = flock("");
    let mut cross = |count| world.obey(&format!("cross sheep B/b B/b 9 by {}", "B/_ ".repeat(count)));
    assert!(cross(32).is_ok());
    assert_eq!(cross(33).unwrap_err().sentence, "There may be 32 conditions at most.");
}

#[test]
fn a_pedigree_is_found_by_replay_and_agrees_with_mendel() {
    let web = preset("wolves", "sheep.parents=2 sheep.birth_chance=9% sheep.genes.fur=A,B,C,D");
    let mut run = Run::<FoodWeb>::new(web, Seed(1), Memory::REWINDABLE).unwrap();
    let founder = run.world().all("sheep")[0];
    assert!(Pedigree::of(&run, founder, 2).parents.is_empty());
    run.advance_to(Step(150));
    let lambs = run.world().all("sheep").into_iter().filter(|one| one.age() < 3);
    let pedigrees = Vec::from_iter(lambs.map(|lamb| Pedigree::of(&run, lamb, 2)));
    assert!(pedigrees.iter().any(|own| own.parents.iter().all(|parent| parent.parents.len() == 2)));
    for Pedigree { animal, parents, .. } in &pedigrees {
        assert_eq!([parents[0].animal.sex(), parents[1].animal.sex()], SEXES);
        assert!((0..2).all(|side| {
            parents[side].animal.genome().alleles(0).contains(&animal.genome().alleles(0)[side])
        }));
    }
}
