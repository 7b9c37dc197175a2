//! What is said of a bad rule, state, gene, ground, season or curve.

use crate::settings::presets::read;

const WEB: &str = r#"
[rules.flu]
RULE
[plants.grass]
[animals.people]
start = { sick = "5%" }
states.health = ["well", "sick", "immune"]
PEOPLE
[animals.dogs]
[seasons]
summer = 5
winter = 5
"#;

fn refusal(rule: &str, people: &str, more: &str) -> String {
    let rule = if rule.contains("who") { rule.to_owned() } else { format!("who = 'people'; {rule}") };
    let text = (WEB.replace("RULE", &rule).replace("PEOPLE", people) + more).replace("; ", "\n");
    read(&text).expect_err(&text).sentence
}

#[test]
fn a_bad_rule_gets_one_sentence_with_its_name_and_the_cause() {
    for (rule, cause) in [
        ("while = 'sik'; becomes = 'dead'", "did you mean sick?"),
        ("becomes = 'imune'", "did you mean immune?"),
        ("who = 'peple'; becomes = 'dead'", "did you mean people?"),
        ("who = 'dogs'; while = 'sick'; becomes = 'dead'", "a state of the people, not of the dogs"),
        ("who = 'dogs'; becomes = 'sick'", "a state of the people, not of the dogs"),
        ("while = ['sick', 'well']; becomes = 'dead'", "cannot hold together"),
        ("while = 'sick'; unless = 'sick'; becomes = 'dead'", "cannot hold together"),
        ("unless = ['summer', 'winter']; becomes = 'dead'", "cannot hold together"),
        ("while = ['age > 5', 'age < 6']; becomes = 'dead'", "cannot hold together"),
        ("while = 'shade > 1'; becomes = 'dead'", "can never hold"),
        ("while = 'rock'; becomes = 'dead'", "can never hold"),
        ("while = 'enrgy < 5'; becomes = 'dead'", "did you mean energy?"),
        ("while = 'age = 5'; becomes = 'dead'", "Compare with"),
        ("while = 'age > nan'; becomes = 'dead'", "number"),
        ("while = 'female'; becomes = 'dead'", "no sexes"),
        ("becomes = 'sick'; set = { speed = 0 }", "both becomes and set"),
        ("chance = '5%'; times = { speed = 2 }", "both chance and times"),
        ("becomes = 'sick'; moves_to = 'refuge'", "both becomes and moves_to"),
        ("while = 'sick'", "does nothing"),
        ("within = 3; becomes = 'sick'", "whom it meets"),
        ("meets = 'dogs'; within = 51; becomes = 'sick'", "from 0 to 50"),
        ("chance = 0.3; becomes = 'sick'", "% sign"),
        ("becoms = 'sick'", "did you mean becomes?"),
        ("set = { sped = 0 }", "did you mean speed?"),
        ("set = { count = 5 }", "No rule can change count"),
        ("times = { look = 2 }", "Only a number"),
        ("while = 'sick'; set = { limit = 5 }", "only by season or count"),
        ("spares = ['cats']", "no species"),
        ("who = 'grass'; while = 'age > 3'; set = { regrow = 5 }", "only by ground, season or count"),
        ("who = 'grass'; meets = 'grass'; becomes = 'dead'", "within 1 or more"),
        ("who = 'grass'; moves_to = 'refuge'", "neither move nor eat"),
        ("who = ''; becomes = 'dead'", "which plant or animal"),
    ] {
        let sentence = refusal(rule, "", "");
        assert!(
            sentence.contains("flu") && sentence.contains(cause) && !sentence.contains('\n'),
            "{rule}: {sentence}"
        );
    }
}

#[test]
fn a_bad_state_gene_ground_or_curve_gets_one_sentence_with_its_key() {
    let many = |count: u32, line: &str| {
        String::from_iter((0..count).map(|number| line.replace('N', &number.to_string())))
    };
    for (people, more, cause) in [
        ("states.x = ['a', 'Sick']", "", "people.states.x: the name \"Sick\" is used twice"),
        ("states.x = ['a', 'dead']", "", "has a meaning already"),
        ("states.x = ['a', 'Unless']", "", "has a meaning already"),
        ("states.x = ['a', 'winter']", "", "season"),
        ("states.x = ['a', 'born']", "", "columns"),
        ("states.x = ['a', 'b/c']", "", "the sign /"),
        ("", "[animals.mice]; states = ['a', 'b']", "Give each group a name"),
        (&many(4, "states.xN = ['aN']\n"), "", "4 groups"),
        (&format!("states.x = [{}]", many(14, "'aN',")), "", "16 states"),
        ("genes.fur = ['B', 'B']", "", "people.genes.fur: the name \"B\" is used twice"),
        ("genes.fur = ['B', 'sick']", "", "used twice"),
        ("genes.fur = ['a', 'b', 'c', 'd', 'e']", "", "4 alleles"),
        (&many(9, "genes.xN = ['aN']\n"), "", "8 genes"),
        (
            "genes.fur = ['B', 'b']; mutation.fir = '1%'",
            "",
            "people.mutation.fir: There is no gene \"fir\"; did you mean fur?",
        ),
        ("leaves = 'dogs'", "", "people.leaves: \"dogs\" is not a plant"),
        (
            "lives_on = 'watter'",
            "[grounds.water]",
            "people.lives_on: There is no ground \"watter\"; did you mean water?",
        ),
        (
            "",
            "[animals.mice]; genes.fur = ['B', 'b']; start = { B = '70%', b = '40%' }",
            "mice.start.B and mice.start.b add up to 110%",
        ),
        (
            "",
            "[animals.mice]; genes.fur = ['B', 'b']; start = { C = '7%' }",
            "mice.start.C: There is no state or allele",
        ),
        ("", "[animals.mice]; states.a = ['b', 'c']; start = { b = '7%' }", "first in its group"),
        ("", "[grounds.dogs]", "used twice"),
        ("", "[grounds.rock]", "has a meaning already"),
        ("", "[grounds.water]; symbol = '#'", "another ground"),
        ("", "[grounds.water]; symbol = '≈'", "one plain letter"),
        ("", &many(9, "[grounds.gN]\n"), "at most 8 grounds"),
        ("", &many(11, "sN = 1\n"), "at most 12 seasons"),
        ("", &many(9000, "[rules.rN]\n"), "at most 64 rules"),
        ("", "[curves]; width = [[0, 5]]", "only a number that can change"),
        ("", "[curves]; ground_shade = [[0, 2]]", "from 0 to 1"),
        ("", "[curves]; ground_shade = [0, 1]", "must be a curve"),
        ("", "[curves]; 'people.start.immune' = [[0, '1%'], [9, '99%']]", "On its curves"),
    ] {
        let sentence = refusal("becomes = 'dead'", people, more);
        assert!(sentence.contains(cause), "{people}{more}: {sentence}");
    }
}
