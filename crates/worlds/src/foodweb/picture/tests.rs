//! Portraits of tiny webs.

use super::{Region, SHEETS, layers, portrait};
use engine::settings::{Settings, Value};
use engine::{Rgb, Seed, World};
use foodweb::{FoodWeb, Look, WebSettings};
use picture::Picture;
use picture::sprite::Atlas;

/// The default web on this map, with nothing alive but what the `settings` say.
fn web(map: &str, settings: &str) -> FoodWeb {
    let mut web = WebSettings::default();
    web.set("map", Value::Lines(map.split(' ').map(str::to_owned).collect())).unwrap();
    let all = "grass.cover=0% sheep.count=0 wolves.count=0".split(' ').chain(settings.split_whitespace());
    all.filter_map(|pair| pair.split_once('=')).for_each(|(key, text)| web.set_text(key, text).unwrap());
    FoodWeb::new(&web, Seed(1)).unwrap()
}

fn colours(picture: &Picture) -> Vec<Rgb> {
    picture.pixels().iter().map(|pixel| Rgb(pixel.red(), pixel.green(), pixel.blue())).collect()
}

fn lightness(picture: &Picture) -> f32 {
    colours(picture).into_iter().map(Rgb::lightness).sum::<f32>() / picture.pixels().len() as f32
}

#[test]
fn every_look_has_its_own_sheet_and_its_own_outline_at_16_pixels() {
    let outlines: Vec<Vec<bool>> = (0..SHEETS.len())
        .map(|sheet| {
            let atlas = Atlas::new(&SHEETS[sheet..=sheet], 16).picture;
            let first_frame = atlas.pixels().chunks(atlas.width() as usize).flat_map(|line| &line[..20]);
            first_frame.map(|pixel| pixel.alpha() > 127).collect()
        })
        .collect();
    for &look in Look::ALL {
        let comment = SHEETS[look as usize].svg.lines().nth(1).unwrap();
        assert!(comment.contains(if look == Look::Weed { "thistle" } else { look.word() }), "{look}");
        for (place, other) in outlines.iter().enumerate().skip(look as usize + 1) {
            let apart = outlines[look as usize].iter().zip(other).filter(|(a, b)| a != b).count();
            assert!(apart >= 20, "{look} and sheet {place} differ in {apart} pixels");
        }
    }
}

#[test]
fn from_afar_a_pixel_is_the_average_of_its_cells() {
    let [ground, rock, refuge] = colours(&portrait(&web(".#+", ""), 3))[..] else { panic!("three pixels") };
    assert!(ground != rock && refuge.lightness() > ground.lightness() + 0.15);
    let half = |a: Rgb, b: Rgb| Rgb(a.0.midpoint(b.0), a.1.midpoint(b.1), a.2.midpoint(b.2));
    assert_eq!(colours(&portrait(&web("..##+ .+##+", ""), 3))[1..], [rock, refuge]);
    assert_eq!(colours(&portrait(&web(".# .#", ""), 1)), [half(ground, rock)]);
}

#[test]
fn a_lone_cell_is_rounded_and_cells_of_a_kind_run_together() {
    let at = |map, x: usize, y: usize| colours(&portrait(&web(map, ""), 120))[y * 120 + x];
    let (ground, rock) = (at("... .#. ...", 0, 0), at("... .#. ...", 41, 60));
    assert_ne!(ground, rock);
    assert_eq!([at("... .#. ...", 79, 40), at("... .## ...", 79, 40)], [ground, rock]);
}

#[test]
fn a_refuge_has_a_bright_line_round_it_and_none_within_even_under_grass() {
    let picture = colours(&portrait(&web(".... .++. .++. ....", "grass.cover=100%"), 48));
    let is_bright = |x: usize, y: usize| picture[y * 48 + x].lightness() > 0.85;
    assert!([[12, 18], [35, 18], [18, 12], [18, 35]].into_iter().all(|[x, y]| is_bright(x, y)));
    assert!(!(15..33).any(|x| is_bright(x, 18)) && !is_bright(10, 18));
}

#[test]
fn a_forest_has_whole_trees_even_from_afar() {
    let trees = |settings: &str, side| {
        let forest = web(&[".".repeat(12).as_str(); 12].join(" "), &format!("grass.cover=100% {settings}"));
        let region = Region { columns: 0..12, rows: 0..12, block: 1, detail: 1, has_dots: false };
        let all = layers(&forest, &region, side, 1.0).unwrap();
        all.into_iter()
            .find(|own| own.sheet == Look::Tree as usize)
            .map(|own| (own.stamps.len(), own.size > 16.0))
    };
    assert_eq!([12.0, 6.0].map(|side| trees("grass.look=tree", side)), [Some((144, true)), Some((36, true))]);
    assert_eq!(trees("", 12.0), None);
}

#[test]
fn from_afar_flames_are_drawn_and_grass_is_not() {
    let sheets = |settings| {
        let region = Region { columns: 0..2, rows: 0..1, block: 1, detail: 1, has_dots: false };
        Vec::from_iter(layers(&web("..", settings), &region, 5.0, 1.0).unwrap().iter().map(|own| own.sheet))
    };
    assert_eq!(sheets("grass.cover=100% grass.look=fire"), [Look::Fire as usize]);
    assert!(sheets("grass.cover=100%").is_empty());
}

#[test]
fn animals_show_by_their_shade_as_sprites_and_as_dots() {
    for side in [6, 120] {
        let with = |settings| lightness(&portrait(&web("... ... ...", settings), side));
        let (dark, light) = (with("sheep.count=9 sheep.shade=0"), with("sheep.count=9 sheep.shade=1"));
        assert!(dark < with("") - 0.02 && light > with("") + 0.1, "{side}: {dark}, {light}");
    }
}

#[test]
fn a_state_and_a_rule_show_as_sprites_and_as_dots() {
    let health = "sheep.count=9 sheep.states.health=well,sick";
    let darkening = "rules=soot soot.who=sheep soot.while=sick soot.set.shade=0";
    for side in [6, 120] {
        let with = |more: &str| portrait(&web("... ... ...", &format!("{health} {more}")), side);
        let reds = |more| colours(&with(more)).into_iter().filter(|own| own.0 > 200 && own.1 < 120).count();
        assert!(reds("") == 0 && reds("sheep.start.sick=100%") > 0, "{side}");
    }
    let sick = |more| {
        lightness(&portrait(&web("... ... ...", &format!("{health} sheep.start.sick=100% {more}")), 120))
    };
    assert!(sick(darkening) < sick("") - 0.1);
}

#[test]
fn each_ground_has_its_own_colour_and_a_rule_can_colour_a_plant() {
    let mut settings = WebSettings::default();
    let grounds = "grounds=lake,north,south grass.cover=0% sheep.count=0 wolves.count=0";
    grounds
        .split(' ')
        .filter_map(|pair| pair.split_once('='))
        .for_each(|(key, text)| settings.set_text(key, text).unwrap());
    settings.set("map", Value::Lines([".~^*".to_owned()].into_iter().collect())).unwrap();
    let mut all = colours(&portrait(&FoodWeb::new(&settings, Seed(1)).unwrap(), 4));
    assert!(all[1].2 > all[1].0 + 60, "the lake is blue");
    all.sort_by_key(|own| (own.0, own.1, own.2));
    all.dedup();
    assert_eq!(all.len(), 4);
    let grass = |more: &str| lightness(&portrait(&web("..", &format!("grass.cover=100% {more}")), 2));
    assert!(
        grass("seasons.winter=9 rules=snow snow.who=grass snow.while=winter snow.set.colour=#ffffff")
            > grass("") + 0.1
    );
}

#[test]
fn every_species_of_the_course_has_a_picture() {
    let plants = "algae, ash, buttercups, clover, daisies, fire, flowers, grass, green seaweed, kelp, lichen, \
        plankton, poppies, red seaweed, remains, rich soil, shrubs, trees, weeds, wrack";
    let animals = "aphids, bacteria, bees, beetles, birds, cod, crabs, deer, dormice, eagles, fish, frogs, \
        grasshoppers, hares, hawks, limpets, lizards, lynx, mice, moths, ospreys, otters, people, \
        rabbits, rats, sardines, sheep, shrimps, snails, snakes, tadpoles, urchins, voles, wolves, worms";
    for (names, is_plant) in [(plants, true), (animals, false)] {
        let unknown = names.split(", ").filter(|name| Look::suggested_for(name, is_plant).is_none());
        assert_eq!(Vec::from_iter(unknown), [""; 0]);
    }
}
