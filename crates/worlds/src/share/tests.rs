//! Links and pages, whole and damaged.

use super::*;
use crate::ALL;
use engine::recipe::Recipe;
use engine::{Generator, Seed};
use tables::MemoryFile;

const ADDRESS: &str = "https://example.org/wildgrid.html";
const SCENARIO: &str = "scene = \"ocean\"\ntitle = \"Zoë's </script> 海\"\nseed = 7\n";

fn read(link: &str) -> Result<String, String> {
    ALL.open_link(link)
        .and_then(|file| text::read(&*file, &mut Default::default()))
        .map_err(|error| error.sentence)
}

#[test]
fn a_link_gives_back_its_scenario_and_takes_the_place_of_an_older_one() {
    let first = link(ADDRESS, "seed = 1").unwrap();
    let second = link(&first, SCENARIO).unwrap();
    assert!(second.starts_with(&format!("{ADDRESS}#open=")));
    assert_eq!(read(&second).unwrap(), SCENARIO);
    assert_eq!(read(&format!("{second}).")).unwrap(), SCENARIO);
}

#[test]
fn a_link_that_is_cut_or_changed_anywhere_is_refused() {
    let whole = link(ADDRESS, SCENARIO).unwrap();
    for place in ADDRESS.len() + 1..whole.len() {
        assert!(read(&whole[..place]).unwrap_err().contains("damaged"), "cut at {place}");
        let mut changed = whole.clone();
        changed.replace_range(place..=place, if &whole[place..=place] == "A" { "B" } else { "A" });
        assert!(read(&changed).map_or(true, |text| text == SCENARIO), "changed at {place}");
    }
}

#[test]
fn a_link_needs_a_whole_address_and_a_length_that_browsers_take() {
    for address in ["", "wildgrid.html", "https://", "about:srcdoc"] {
        assert!(link(address, SCENARIO).unwrap_err().sentence.contains("in full"));
    }
    let mut generator = Generator::new(Seed(1));
    let noise: String = (0..8000).map(|_| format!("{:x}", generator.bits())).collect();
    assert!(link(ADDRESS, &noise).unwrap_err().sentence.contains("save it as a page"));
    assert!(read(&format!("#{}", pack(&noise).unwrap())).unwrap_err().contains("too long"));
}

#[test]
fn a_page_holds_only_its_latest_scenario() {
    let blank = format!("<p>{}{}<script>rest</script>", POCKET[0], POCKET[1]);
    let fill = |old: &str, new| page(Some(&*MemoryFile::alone("old.html", old.into())), new);
    let filled = fill(&fill(&blank, "seed = 1").unwrap(), SCENARIO).unwrap();
    assert_eq!(read(inside(&filled).unwrap()).unwrap(), SCENARIO);
    assert_eq!(filled.replace(inside(&filled).unwrap(), ""), blank);
    assert!(fill("<p>", SCENARIO).unwrap_err().sentence.starts_with("old.html is not"));
    assert!(page(None, SCENARIO).unwrap_err().sentence.contains("not beside the program"));
}

#[test]
fn a_link_cannot_name_a_file_on_this_machine() {
    let names = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/catnames.txt");
    let file = ALL.open_link(&link(ADDRESS, &format!("scene = 'ocean'\nmap = '{names}'")).unwrap()).unwrap();
    let refusal = ALL.open(file, None, Recipe::default(), Seed(1)).err().unwrap();
    assert!(refusal.sentence.contains("did not come with"), "{refusal}");
}

#[test]
fn a_link_leaves_out_whatever_in_the_address_could_let_someone_in() {
    for address in [
        "https://example.org/wildgrid.html?sf_verifier=secret#x",
        "https://me:secret@example.org/wildgrid.html",
    ] {
        assert_eq!(link(address, SCENARIO), link(ADDRESS, SCENARIO));
    }
    assert!(link("https://example.org/@me/wildgrid.html", SCENARIO).unwrap().contains("org/@me/"));
}

#[test]
fn a_link_that_google_classroom_would_not_take_comes_with_a_caution() {
    let of_length = |length: usize| caution(&format!("https://{}", "x".repeat(length - 8)));
    assert_eq!(of_length(2024), None);
    assert!(of_length(2025).unwrap().contains("2,025 characters, and Google Classroom takes 2,024"));
}

#[test]
fn a_link_to_a_file_comes_with_a_caution_in_any_case() {
    for address in ["file:///wildgrid.html", "FILE:///wildgrid.html"] {
        assert!(caution(&link(address, SCENARIO).unwrap()).unwrap().contains("only on this computer"));
    }
}
