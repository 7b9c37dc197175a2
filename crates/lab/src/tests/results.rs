//! Runs held in memory, and their charts.

use super::*;
use std::num::NonZeroU64;
use std::sync::Arc;

fn recorded(plan: Plan) -> Arc<Plan> {
    Arc::new(Results::plan_for(Request { every: NonZeroU64::new(5), ..plan.request().clone() }).unwrap())
}

fn results_of(plan: &Arc<Plan>, rows: impl IntoIterator<Item = Row>) -> Results {
    let mut results = Results::new(Arc::clone(plan));
    rows.into_iter().for_each(|row| results.add(row));
    results
}

fn finished(plan: Plan) -> Results {
    let plan = recorded(plan);
    results_of(&plan, rows(&plan, 1))
}

#[test]
fn one_repeat_of_every_combination_comes_before_the_next() {
    let plan = recorded(pond(&["starve=1..3"], 2, 9));
    let left = |results: Results| results.left().iter().map(|run| run.0).collect::<Vec<_>>();
    assert_eq!(left(results_of(&plan, [])), [0, 2, 4, 1, 3, 5]);
    assert_eq!(left(results_of(&plan, rows(&plan, 1).into_iter().take(3))), [4, 3, 5]);
}

#[test]
fn rows_may_arrive_in_any_order_or_twice_and_come_back_from_bytes() {
    let plan = recorded(pond(&["starve=1..3"], 5, 20));
    let all = rows(&plan, 1);
    let foreign =
        [Row { run: RunNumber(15), ..all[0].clone() }, Row { counts: Vec::new(), ..all[0].clone() }];
    let shuffled = results_of(&plan, foreign.into_iter().chain(all.iter().rev().chain(&all).cloned()));
    let back = Results::from_bytes(&shuffled.to_bytes(), &|_| Ok(OCEAN())).unwrap();
    assert_eq!((back.done(), back.plan().request()), (15, plan.request()));
    assert_eq!(back.summaries(), results_of(&plan, all).summaries());
}

#[test]
fn sides_that_go_together_are_charted_as_an_area_or_as_a_shape() {
    for (sides, words) in [
        (["width=4,8", "height=5,10"], [">Area in cells", ">80<"]),
        (["width=4,8", "height=10,5"], [">Shape (", ">8×5<"]),
    ] {
        let mut request = request(base(OCEAN, &[]), &sides, 1, 2).unwrap();
        request.join("width,height");
        let svg = finished(Plan::new(request).unwrap()).chart(Measure::SURVIVAL).svg();
        assert!(words.iter().all(|word| svg.contains(word)), "{words:?}");
    }
}

#[test]
fn a_chart_names_a_setting_as_the_window_does_and_gives_its_unit() {
    let svg = finished(pond(&["starve=2,4"], 1, 2)).chart(Measure::SURVIVAL).svg();
    assert!(
        svg.contains("as “Sharks starve at” varies<")
            && svg.contains(">Sharks starve at (steps without food)<")
    );
}

#[test]
fn every_measure_is_drawn_over_an_earlier_sweep_that_says_how_it_differs() {
    for vary in [&[][..], &["starve=2,4"], &["starve=2,4", "fish=5,9"]] {
        let (present, mut request) = (finished(pond(vary, 2, 10)), pond(vary, 2, 10).request().clone());
        request.settings.set_text("order", "fish-first").unwrap();
        request
            .variations
            .iter_mut()
            .take(1)
            .for_each(|own| *own = Variation::parse(&*OCEAN(), "starve=4..6").unwrap());
        let earlier = finished(Plan::new(request).unwrap());
        for measure in present.plan().measures() {
            assert_eq!(present.plan().measure(&present.plan().word_for(measure)), Ok(measure));
            let svg = present.chart(measure).over(earlier.plan(), earlier.summaries()).svg();
            assert!(svg.contains("arlier, with Order = fish-first") && !svg.contains("NaN"), "{measure:?}");
        }
    }
    assert!(!pond(&["starve=2,4"], 1, 1).can_lie_under(&pond(&["fish=2,4"], 1, 1)));
}
