//! Lists of links and diet matrices as people keep them.

use super::*;

const MEADOW: &str = "fox: rabbit, vole; rabbit: grass; vole: clover, grass";

fn read_as(text: &str, eaters: Option<&str>) -> (Result<Diets, Doubt>, String) {
    let source = Source::of_text("web.csv", text);
    let mut reading = source.reading(tables::Asker::Flags);
    (Diets::read(&source, eaters, &mut reading), reading.note().unwrap_or_default())
}

/// Each eater with its foods, in the order of the alphabet.
fn told(diets: &Diets) -> String {
    let name = |own: &usize| diets.names[*own].to_lowercase();
    let eaters = (0..diets.names.len()).filter(|&own| !diets.foods[own].is_empty());
    let lines = eaters.map(|own| {
        format!(
            "{}: {}",
            name(&own),
            Vec::from_iter(BTreeSet::from_iter(diets.foods[own].iter().map(name))).join(", ")
        )
    });
    Vec::from_iter(BTreeSet::from_iter(lines)).join("; ")
}

#[test]
fn every_usual_form_gives_the_same_web() {
    for text in [
        "predator,prey\nfox,rabbit\nfox,vole\nrabbit,grass\nvole,grass\nvole,clover",
        "Our meadow\n\nFood;Eater;Note\nrabbit;fox;often\nvole;Fox;\ngrass;rabbit;\ngrass;vole;\nclover;vole;\ngrass;vole;again",
        "\"\",\"resource\",\"consumer\"\n1,rabbit,fox\n2,vole,fox\n3,grass,rabbit\n4,grass,vole\n5,clover,vole\n6,fox,fox",
        "Organism\tEats\nfox\trabbit, vole\nrabbit\tgrass\nvole\tgrass; clover\ngrass\t-",
        "eater,food\nfox,rabbit,vole\nrabbits,grass\nvoles,grass,clover",
        "Species,Eaten by\nrabbit,fox\nvole,fox\ngrass,rabbit\ngrass,vole\nclover,vole",
        "Group,fox,rabbit,vole,grass\nfox,,,,\nrabbit,0.7,,,\nvole,0.3,NA,0,\ngrass,,1,0.5,\nclover,,,0.4,\nImport,,,0.1,",
        "fox;rabbit;vole\nrabbit;x;;\nvole;x;;\ngrass;;x;x\nclover;;;x",
        ",Prey \\ predator,1,2,3\n1,fox,0,0,0\n2,rabbit,70,0,0\n3,vole,30,0,0\n4,grass,0,100,50\n5,clover,0,0,50\n,Sum,100,100,100",
        "fox,rabbit,vole,Group\n1,,,rabbit\n1,,,vole\n,1,1,grass\n,,1,clover",
        "Group,fox,rabbit,vole,Remarks\nrabbit,1,,,seen\nvole,1,,,\ngrass,,1,1,in May\nclover,,,1,",
        "predator,prey\nfox,rabbit\nｆｏｘ,vole\nrabbit,grass\nvole,grass\nvole,clover",
        "Consumer,rabbit,vole,grass,clover\nfox,1,1,0,0\nrabbit,0,0,1,0\nvole,0,0,1,1",
    ] {
        assert_eq!(
            told(&read_as(text, None).0.unwrap_or_else(|doubt| panic!("{text}: {doubt:?}"))),
            MEADOW,
            "{text}"
        );
    }
}

#[test]
fn an_unclear_direction_is_asked_about_with_an_example() {
    for (text, answer) in [
        ("from,to\nrabbit,fox\nvole,fox\ngrass,rabbit\ngrass,vole\nclover,vole", "2"),
        ("fox,rabbit\nfox,vole\nrabbit,grass\nvole,grass\nvole,clover", "1"),
        ("A,B\nfox,rabbit\nfox,vole\nrabbit,grass\nvole,grass\nvole,clover", "1"),
        (",rabbit,vole,grass,clover\nfox,0.7,0.3,,\nrabbit,,,1,\nvole,,,0.6,0.4", "side"),
    ] {
        let Err(Doubt::Direction(question)) = read_as(text, None).0 else { panic!("{text} was guessed at") };
        assert!(
            question.answers.contains(&("\"fox\" eats \"rabbit\"".to_owned(), answer.to_owned())),
            "{question:?}"
        );
        assert_eq!(told(&read_as(text, Some(answer)).0.unwrap()), MEADOW, "{text}");
    }
}

#[test]
fn what_is_dropped_or_merged_is_told_and_odd_names_are_kept_apart() {
    let (diets, note) = read_as("predator,prey\nfox,fox\nfoxes,\"Cod, young\"\nfox,D. pulex", None);
    assert_eq!(told(&diets.unwrap()), "fox: cod, young, d pulex");
    assert_eq!(
        note,
        "How web.csv was read: took \"foxes\" for \"fox\"; dropped the link from \"fox\" to itself."
    );
    assert_eq!(
        told(&read_as("Group,Top.Hunters\nTop Hunters,0\nmice,1", None).0.unwrap()),
        "top hunters: mice"
    );
}

#[test]
fn a_bad_table_gets_its_cause() {
    for (text, cause) in [
        ("", "is neither a list of links"),
        ("predator,prey\nfox,fox", "has no link from one species to another"),
        ("Group,fox,vole\nvole,lots,0\ngrass,0,1", "Under \"fox\" there is \"lots\""),
        ("name,class,age\nAda,4b,old", "head two of them predator and prey"),
    ] {
        let Err(Doubt::Fault(fault)) = read_as(text, None).0 else { panic!("{text} was read") };
        assert!(fault.sentence.contains(cause), "{fault}");
    }
}

#[test]
fn a_matrix_is_read_to_its_last_row_or_refused() {
    let read = |rows: usize| read_as(&format!("Group,fox\n{}hare,1", "vole,1\n".repeat(rows - 1)), None).0;
    assert_eq!(told(&read(MOST_NAMES).unwrap()), "fox: hare, vole");
    let Err(Doubt::Fault(fault)) = read(MOST_NAMES + 2) else { panic!("its last rows were lost") };
    assert!(fault.sentence.contains("has over 2,000 rows"), "{fault}");
}

#[test]
fn counts_and_names_are_not_taken_for_webs() {
    let is_a_web = |text| is_one(&Source::of_text("a.csv", text));
    assert!(
        is_a_web("prey,predator\nvole,fox")
            && is_a_web("from,to\nvole,fox")
            && is_a_web(",fox,vole\nfox,0,0\nvole,1,0")
    );
    assert!(
        !["year,prey,predator\n1900,30,4", "name,age\nAda,3\nBo,4", "Ada\nBo", "month,cats,dogs\nMay,3,4"]
            .into_iter()
            .any(is_a_web)
    );
}

#[test]
fn a_large_table_is_cut_to_species_that_all_have_food() {
    let links: String =
        (0..12).map(|own| format!("mouse {own},grass {}\nowl,mouse {own}\n", own % 6)).collect();
    let diets = read_as(&format!("predator,prey\n{links}"), None).0.unwrap();
    assert!(
        diets.web(&(0..19).collect()).unwrap_err().sentence.contains("16 plants and animals at most, not 19")
    );
    assert!(diets.twins().contains(&vec!["mouse 0", "mouse 6"]));
    let web = diets.web(&diets.shortlist()).unwrap();
    assert!(
        web.cast().count() == 16
            && web.find("owl").is_ok()
            && web.group(false).all(|(_, own)| !own.links.is_empty())
    );
    let only = |names: &str| {
        diets.places_of(&Vec::from_iter(names.split(',').map(str::to_owned))).and_then(|own| diets.web(&own))
    };
    assert_eq!(summary(&only("OWL,mouse 1,grass 1").unwrap()), "1 plant (grass 1), 2 animals and 2 links.");
    assert!(only("owl,grass 1").unwrap_err().sentence.starts_with("\"owl\" would have nothing to eat"));
}
