//! Who is in the class: a [`ClassList`], which may be a platform's [`Gradebook`], and whose each file is.

mod claim;
mod gradebook;
mod headings;
mod list;
mod name;
#[cfg(test)]
mod tests;
mod upload;

pub use claim::{Claim, Puzzle};
pub use gradebook::{Filling, GradeColumn, Gradebook};
pub use list::{ClassList, Person, PersonId};
pub(crate) use upload::Upload;
