//! What rules and genes cost, beside a web that has none.

use super::{LARGE_SIDE, LARGE_STEPS, all_live, compare, rate, turns, wolves};
use engine::run::Step;
use engine::schedule::Event;
use engine::settings::Settings;
use engine::{Seed, World};
use wildgrid_foodweb::{FoodWeb, WebSettings};

/// The rules of the Virus model, but for the chance and the reach of a meeting.
const DISEASE: &str = "set sheep.states.health=well,sick,immune sheep.start.sick=20%
    rule recovery who=sheep while=sick after=20 chance=75% becomes=immune otherwise=dead
    rule waning who=sheep while=immune after=52 becomes=well
    rule bedridden who=sheep while=sick set.birth_chance=0
    rule infection who=sheep while=well meets=sheep meets_while=sick becomes=sick";
const GENES: &str = "set sheep.parents=2 sheep.birth_chance=8% sheep.genes.fur=B,b sheep.genes.ears=L,l
    set wolves.parents=2 wolves.birth_chance=10% wolves.genes.fur=B,b wolves.genes.ears=L,l";

fn tell(world: &mut FoodWeb, lines: &str) {
    for line in lines.lines() {
        let command = Event::once(Step(0), line.to_owned()).read::<FoodWeb>(world.settings());
        command
            .and_then(|command| world.apply(&command))
            .unwrap_or_else(|refusal| panic!("{line}: {refusal}"));
    }
}

fn bytes_an_animal(world: &FoodWeb) -> f64 {
    world.animal_bytes() as f64 / f64::from(world.animal_count())
}

/// Times `wolves` as it is and with some commands given, which may depend on the number of sheep. Each round begins
/// afresh, since a disease that has died out costs less.
fn beside_plain(what: &str, lines: impl Fn(u32) -> String) {
    for (side, steps, times) in
        [(51, 30, 150), (LARGE_SIDE / 3, LARGE_STEPS, 2), (LARGE_SIDE, LARGE_STEPS, 1)]
    {
        let mut plain = wolves(side);
        turns(&mut plain, 40);
        let mut ruled = plain.clone();
        tell(&mut ruled, &lines(plain.count(plain.settings().find("sheep").expect("it has sheep"))));
        [&mut plain, &mut ruled].into_iter().for_each(|world| _ = turns(world, 4));
        let mut bytes = 0.0;
        compare(&format!("{side}×{side}, plain and {what}"), || {
            let mut copies = [&plain, &ruled].map(|world| vec![world.clone(); times]);
            let rates = copies
                .each_mut()
                .map(|worlds| rate(|| worlds.iter_mut().map(|world| turns(world, steps)).sum()));
            assert!(all_live(&copies[1][0]));
            bytes = bytes_an_animal(&copies[1][0]) - bytes_an_animal(&copies[0][0]);
            rates
        });
        if side == LARGE_SIDE {
            println!("  {bytes:.1} more bytes an animal");
        }
    }
}

pub fn cost_of_rules() {
    beside_plain("a disease", |_| format!("{DISEASE} chance=65%"));
    beside_plain("a disease within 3", |_| format!("{DISEASE} chance=3% within=3"));
    beside_plain("a disease anywhere", |sheep| {
        format!("{DISEASE} chance={:.9}% within=anywhere", 6.0 / f64::from(sheep))
    });
}

pub fn cost_of_genes() {
    beside_plain("two genes", |_| GENES.to_owned());
    beside_plain("two genes, with mates within 3", |_| {
        format!("{GENES}\nset sheep.mate_within=3 wolves.mate_within=3")
    });
}

/// A fire on 4096×4096, beside a program that looks at every cell in every step.
pub fn fire() {
    const SIDE: usize = 4096;
    const STEPS: u32 = 20;
    let mut web = WebSettings::empty();
    for (key, text) in [
        ("width", "4096"),
        ("height", "4096"),
        ("edges", "walls"),
        ("plants", "trees"),
        ("trees.cover", "65%"),
    ] {
        web.set_text(key, text).expect("it is in range");
    }
    let mut world = FoodWeb::new(&web, Seed(1)).expect("it is sound");
    tell(
        &mut world,
        "introduce fire plant living=false
        introduce ash plant living=false
        rule spread who=trees meets=fire within=1 becomes=fire
        rule burnout who=fire becomes=ash
        fill fire 0 0 0 4095",
    );
    let code = |cell: wildgrid_foodweb::Cell| cell.plant.map_or(0, |plant| plant.index() as u8 + 1);
    let mut cells: Vec<u8> = (0..SIDE as u32).flat_map(|y| world.row(y, 0..SIDE as u32).map(code)).collect();
    let mut next = cells.clone();
    let mut scan = || {
        for (cell, next) in next.iter_mut().enumerate() {
            let (x, burns) = (cell % SIDE, |other: usize| cells.get(other) == Some(&2));
            *next = match cells[cell] {
                1 if (x > 0 && burns(cell - 1))
                    || (x + 1 < SIDE && burns(cell + 1))
                    || burns(cell.wrapping_sub(SIDE))
                    || burns(cell + SIDE) =>
                {
                    2
                }
                2 => 3,
                same => same,
            };
        }
        std::mem::swap(&mut cells, &mut next);
    };
    let looked_at = f64::from(STEPS) * (SIDE * SIDE) as f64;
    compare("Fire on 4096×4096, ours and a scan, by the cell", || {
        [
            rate(|| (0..STEPS).map(|_| world.step()).last().map_or(0.0, |()| looked_at)),
            rate(|| (0..STEPS).map(|_| scan()).last().map_or(0.0, |()| looked_at)),
        ]
    });
    let fire = world.count(world.settings().find("fire").expect("it has a fire"));
    assert!(fire > 0 && fire as usize == cells.iter().filter(|&&cell| cell == 2).count());
}
