//! Formulas.

use super::accepted;
use engine::World;
use engine::formula::{Formula, NamedFormula, Vocabulary};
use foodweb::FoodWeb;

/// The text as a further column, and as a lesson's answer.
pub fn formulas(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let vocabulary = Vocabulary::of(&FoodWeb::columns(&Default::default()));
    for questions in [None, Some(vec!["guess".to_owned()])] {
        if let Some(formula) = accepted(Formula::new(&text, &Vocabulary { questions, ..vocabulary.clone() }))
        {
            assert!(
                [0.0, 7.0, -1e300]
                    .into_iter()
                    .filter_map(|number| formula.value(|_| Some(number)))
                    .all(f64::is_finite)
            );
        }
    }
    let Some(named) = accepted(text.parse::<NamedFormula>()) else { return };
    if accepted(NamedFormula::compile_all(std::slice::from_ref(&named), &vocabulary, &["step"])).is_some() {
        assert_eq!(named.to_string().parse(), Ok(named));
    }
}
