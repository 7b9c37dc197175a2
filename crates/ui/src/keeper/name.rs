//! The names of kept files. A name says all that decides whether its file stays, so that windows which
//! share a store need tell each other nothing.

use std::fmt;

/// How much a piece of work would be missed. Work pushes out only that of its own worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    /// It ran, and the user changed nothing.
    Watched,
    /// It began from settings of the user's own.
    SetUp,
    Changed,
}

impl Worth {
    pub const ALL: [Self; 3] = [Self::Changed, Self::SetUp, Self::Watched];

    /// How many of each owner's are kept, those that are open apart.
    pub const fn most_kept(self) -> usize {
        match self {
            Self::Watched => 3,
            Self::SetUp => 5,
            Self::Changed => 20,
        }
    }

    /// Release 0.1.0 wrote no tag, so none of its saves is taken for idle.
    fn tag(self) -> &'static str {
        match self {
            Self::Watched => "-watched",
            Self::SetUp => "-set-up",
            Self::Changed => "",
        }
    }
}

/// `ocean-0123456789abcdef-watched.wildgrid`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// A scene, or the lab.
    pub owner: String,
    pub worth: Worth,
    /// It stays the same while the work is open, even if its worth grows.
    pub(super) number: u64,
    pub(super) ending: String,
}

impl Name {
    /// None for any other file in the store.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let ((owner, rest), (_, ending)) = (text.split_once('-')?, text.rsplit_once('.')?);
        let number = u64::from_str_radix(rest.get(..16)?, 16).ok()?;
        let names =
            Worth::ALL.map(|worth| Self { owner: owner.into(), worth, number, ending: ending.into() });
        names.into_iter().find(|name| name.to_string() == text && !owner.starts_with('.'))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{:016x}{}.{}", self.owner, self.number, self.worth.tag(), self.ending)
    }
}
