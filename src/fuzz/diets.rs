//! Tables of who eats whom.

use super::accepted;
use engine::settings::Settings;
use foodweb::diet::{self, Diets, Doubt};
use tables::{Asker, Source};

/// Any answer that a question offers settles it, and any web that comes of the table is sound.
pub fn diets(bytes: &[u8]) {
    let Some(source) = accepted(Source::of_bytes("web.csv", bytes)) else { return };
    diet::is_one(&source);
    let read = |eaters: Option<&str>| Diets::read(&source, eaters, &mut source.reading(Asker::Flags));
    let outcomes = match read(None) {
        Err(Doubt::Direction(question)) => question.answers.iter().map(|(_, own)| read(Some(own))).collect(),
        outcome => vec![outcome],
    };
    for outcome in outcomes {
        let fault = |doubt| if let Doubt::Fault(error) = doubt { error } else { panic!("it asks again") };
        let Some(diets) = accepted(outcome.map_err(fault)) else { continue };
        diets.twins();
        accepted(diets.web(&diets.shortlist())).iter().for_each(|web| assert_eq!(web.check_all(), Ok(())));
    }
}
