//! The quick ways give what the plain ways, other thread counts and the first release give.

use super::*;

fn meadow(changes: &str, seed: u64) -> Meadow {
    let mut settings = MeadowSettings::default();
    for (key, text) in changes.split_whitespace().map(|change| change.split_once('=').unwrap()) {
        settings.set_text(key, text).unwrap();
    }
    Meadow::new(&settings, Seed(seed)).unwrap()
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

#[test]
fn sparse_and_piled_up_meadows_keep_their_released_digests() {
    let released = [
        ("", 1500, "1c0d7567f7e69ea3"),
        ("size=4 cats=600 snakes=1500 cat_sight=30 snake_sight=12", 20, "d76179d9d9aacaa7"),
        ("size=1024 cats=300 snakes=900 cat_sight=30", 60, "8875940a21d750c0"),
        ("size=12 cell_size=5 cats=5000 snakes=7000 cat_sight=17.5 cat_speed=4", 6, "7728f89bfe7b92c7"),
    ];
    for (changes, count, digest) in released {
        let mut meadow = meadow(changes, 1);
        on_threads(1, || steps(&mut meadow, count));
        assert_eq!(meadow.digest().to_string(), digest, "{changes}");
    }
}

#[test]
fn any_number_of_threads_gives_the_same_run() {
    let play = |seed| {
        let mut meadow = meadow("size=16 cats=250 snakes=450 snake_breed=5 snake_crowd=20 starve=30", seed);
        let mut chance = Generator::new(Seed(seed));
        for _ in 0..30 {
            let _ = meadow.apply(&random_command(&meadow, &mut chance));
            meadow.step();
        }
        check_invariants(&meadow);
        (meadow.digest(), meadow.count())
    };
    let [one, three] = [1, 3].map(|threads| on_threads(threads, || (0..5).map(play).collect::<Vec<_>>()));
    assert_eq!(one, three);
}

#[test]
fn the_cells_are_right_however_many_commands_pass_between_looks() {
    let mut meadow = empty(&[]);
    for between in [1, 63, 64, 65, 200, 2] {
        for _ in 0..between {
            meadow.apply(&Command::Add { species: Species::Cat, details: Details::default() }).unwrap();
        }
        meadow.apply(&Command::Place { id: AnimalId(1), x: f64::from(between), y: 5.0 }).unwrap();
        check_invariants(&meadow);
    }
}

#[test]
fn open_cells_are_counted_past_the_hedges_as_they_now_stand() {
    let mut hedges: Hedges = [0, 1, 4].map(CellId).into_iter().collect();
    assert_eq!([0, 1, 2].map(|rank| hedges.open_cell(rank).0), [2, 3, 5]);
    hedges.set(CellId(1), false);
    assert_eq!([0, 1, 2].map(|rank| hedges.open_cell(rank).0), [1, 2, 3]);
}

#[test]
fn a_list_of_names_is_never_mistaken_for_an_earlier_one() {
    for name in ["Ada", "Bob", "", "Cyd"] {
        let settings = MeadowSettings { cats: 1, cat_names: [name.to_owned()].into(), ..Default::default() };
        let first_cat = Meadow::new(&settings, Seed(1)).map(|meadow| meadow.animals()[0].name().to_owned());
        assert_eq!(first_cat.ok().as_deref(), Some(name).filter(|name| !name.is_empty()));
    }
}
