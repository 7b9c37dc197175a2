//! Knowing a file again, wherever it lies.

use super::{HandIn, Work};
use crate::roll::Upload;
use crate::text::folded;
use engine::Digester;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Of a file's work, the name in it, and its own name without its folder. It is in stored files.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Fingerprint(String);

impl Fingerprint {
    pub(super) fn of(path: &str, work: Option<&Work>) -> Self {
        let mut digester = Digester::default();
        digester.value(&(tables::without_folder(path), Upload::in_path(path).map(|upload| upload.number)));
        digester.value(&work.map(|work| (work.likeness.bits(), work.student().map(folded))));
        Self(format!("{:016x}", digester.finish().bits()))
    }
}

/// Adds `new` files to the `old`. One that comes again, changed or not, is no copy of itself.
pub fn take_in(old: &mut Vec<Arc<HandIn>>, new: Vec<Arc<HandIn>>) {
    let place =
        |own: &HandIn| (own.source.name.clone(), own.work.as_ref().and_then(Work::student).map(folded));
    let places: BTreeSet<_> = new.iter().map(|own| place(own)).collect();
    let prints: BTreeSet<_> = new.iter().map(|own| &own.fingerprint).collect();
    old.retain(|own| !places.contains(&place(own)) && !prints.contains(&own.fingerprint));
    old.extend(new);
}
