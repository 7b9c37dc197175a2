//! Charts fit for a report, as SVG text.

use crate::run::Run;
use crate::sim::core::Habitat;

/// Both populations against the step.
pub fn population<W: Habitat>(_run: &Run<W>) -> String {
    String::new()
}
