//! What `--vary` and `--together` take.

use super::*;

#[test]
fn values_are_read_as_people_write_them_and_printed_as_typed() {
    for (scene, text, values) in [
        (MEADOW, "cat_speed=0.2..0.3:0.025", "0.2 0.225 0.25 0.275 0.3"),
        (MEADOW, "cat_speed= 0,1 .. 0,3 : 0,1", "0.1 0.2 0.3"),
        (MEADOW, "cat_speed=0,5; 1,5", "0.5 1.5"),
        (MEADOW, "ecology=on,off", "true false"),
        (MEADOW, "cell_size=5..10:5", "5 10"),
        (OCEAN, "starve=5, 2,3", "5 2 3"),
        (OCEAN, "starve=1..3,8,20", "1 2 3 8 20"),
        (OCEAN, "starve=20, 1..9:4,10..11", "20 1 5 9 10 11"),
        (OCEAN, "fish=1,125", "1 125"),
        (MEADOW, "cat_sight=0.5..1:0.5,4", "0.5 1 4"),
        (MEADOW, "cat_sight=5,10..30:10", "5 10 20 30"),
        (MEADOW, "cat_sight=1..4:3; 5", "1 4 5"),
        (MEADOW, "cat_sight=0,5..1,5:0,5; 2,25", "0.5 1 1.5 2.25"),
        (WEB, "wolves.start_energy=auto,1..2", "auto 1 2"),
        (OCEAN, "starve=1..10:4", "1 5 9"),
        (OCEAN, "starve=4..4", "4"),
        (OCEAN, "fish=10%..30%:10%", "10% 20% 30%"),
        (OCEAN, "fish=1..2%:0.5", "1% 1.5% 2%"),
        (OCEAN, "order=Mixed,fish-first", "mixed fish-first"),
    ] {
        let variation = Variation::parse(&*scene(), text).unwrap();
        assert_eq!(variation.values().map(|value| value.to_string()).collect::<Vec<_>>().join(" "), values);
        let again = Variation::parse(&*scene(), &variation.to_string()).unwrap();
        assert!(again.values().eq(variation.values()), "{variation}");
    }
}

#[test]
fn a_bad_variation_is_refused_with_its_cause() {
    for (text, cause) in [
        ("starve", "given as KEY=VALUES"),
        ("starv=1..3", "did you mean starve?"),
        ("starve=", "not empty"),
        ("starve=1,,2", "not empty"),
        ("starve=0..5", "from 1 to 2000, not 0"),
        ("starve=9..2", "must go upwards"),
        ("starve=1...5", "is written as 1..10"),
        ("starve=1..5:0", "above 0 as its step, not 0"),
        ("starve=1..5:-1", "above 0 as its step, not -1"),
        ("starve=1..5:0.5", "a whole number above 0"),
        ("starve=1-5", "is written as 1..5, not"),
        ("starve=7,1 to 5", "is written as 1..5, not"),
        ("starve=1,0", "from 1 to 2000, not 0"),
        ("seed=1..3", "--repeats"),
        ("cat_speed=1,125", "ambiguous as 1,125: write 1.125 for one value"),
        ("cat_sight=1..4:1,5", "write 1..4:1.5 for one range, or 1..4:1;5 for a list"),
        ("cats=1,000", "ambiguous"),
        ("cat_speed=0.2..0.3", "needs a step, as in 0.2..0.3:0.025"),
        ("cat_speed=0..1:nan", "as its step"),
        ("cat_speed=0..inf:1", "a number from 0 to 4"),
        ("cat_speed=0..1:1e-300", "at most 9 decimals"),
        ("cell_size=5..10", "5 or 10, not 6"),
        ("ecology=false..true", "has no range"),
        ("map=a.txt,b.txt", "cannot be varied"),
    ] {
        let sentence = Variation::parse(&*MEADOW(), text).unwrap_err().sentence;
        assert!(sentence.contains(cause), "{text}: {sentence}");
    }
}

#[test]
fn keys_that_go_together_make_one_dimension_wherever_they_stand() {
    let mut request = request(base(OCEAN, &[]), &["width=4,4,8", "starve=1,2", "height=3..5"], 1, 1).unwrap();
    request.join(" height, width");
    let plan = Plan::new(request.clone()).unwrap();
    let values = |own| plan.values_of(own).map(|(_, value)| value.to_string()).collect::<String>();
    assert_eq!(
        plan.combinations().map(values).collect::<Vec<_>>(),
        ["413", "423", "414", "424", "815", "825"]
    );
    assert!(plan.command(&[]).contains(" --together width,height "));
    for (keys, cause) in [
        ("width,starve", "starve needs as many values as width: it has 2 values, not 3"),
        ("width", "two or more varied keys"),
        ("width,fish", "names fish, which no --vary does"),
        ("width,height,width", "names width twice"),
    ] {
        request.together.clear();
        request.join(keys);
        let sentence = Plan::new(request.clone()).unwrap_err().sentence;
        assert!(sentence.contains(cause), "{keys}: {sentence}");
    }
}

#[test]
fn a_value_may_not_come_twice() {
    for values in ["starve=2,3,2", "starve=1..3,2..5"] {
        assert_eq!(
            plan_of(MEADOW(), &[values], 1, 1).unwrap_err().sentence,
            "starve is given the value 2 twice."
        );
    }
    let mut request = request(OCEAN(), &["width=4,5,4", "height=3,3,3"], 1, 1).unwrap();
    request.join("width,height");
    assert_eq!(
        Plan::new(request).unwrap_err().sentence,
        "width and height are given the values 4 and 3 twice."
    );
}
