//! The names of kept files. A name says all that decides whether its file stays, so that windows which
//! share a store need tell each other nothing.

use std::fmt;

/// How much a piece of work would be missed. Work pushes out only that of its own importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// It ran, and the user changed nothing.
    Watched,
    /// It began from settings of the user's own.
    SetUp,
    Changed,
}

impl Importance {
    pub const ALL: [Self; 3] = [Self::Changed, Self::SetUp, Self::Watched];

    /// How many are kept for each owner and holder, those that are open apart.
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

/// One student's go at one lesson, in however many windows. It is drawn by chance and owes nothing to their
/// name, so namesakes stay apart and a name can be corrected.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Attempt(pub(super) u64);

impl Attempt {
    /// How many are kept, each with all its work.
    pub const MOST_KEPT: usize = 500;
}

/// Whose a piece of work is. Work pushes out only that of its own holder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    /// Releases up to 0.2.0 named no holder, so only its contents tell whether such a file has answers.
    #[default]
    Anyone,
    Student(Attempt),
    /// A lesson with its answers, or a class's hand-ins.
    Teacher,
}

impl Holder {
    pub fn is_student(self) -> bool {
        matches!(self, Self::Student(_))
    }

    fn tag(self) -> String {
        match self {
            Self::Anyone => String::new(),
            Self::Student(Attempt(number)) => format!("-student-{number:016x}"),
            Self::Teacher => "-teacher".to_owned(),
        }
    }
}

/// `ocean-0123456789abcdef-watched.wildgrid`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    /// A scene, or another tab.
    pub owner: String,
    pub importance: Importance,
    pub holder: Holder,
    /// It stays the same while the work is open, even if its importance grows. The upper half is its window's, and
    /// no other window writes a file with this number.
    pub(super) number: u64,
    pub(super) ending: String,
}

impl Name {
    /// None for any other file in the store.
    pub fn parse(text: &str) -> Option<Self> {
        let (stem, ending) = text.rsplit_once('.')?;
        let ((owner, rest), (_, last)) = (stem.split_once('-')?, stem.rsplit_once('-')?);
        let number = u64::from_str_radix(rest.get(..16)?, 16).ok()?;
        let student = u64::from_str_radix(last, 16).ok().map(|number| Holder::Student(Attempt(number)));
        let mut names = [Holder::Anyone, Holder::Teacher].into_iter().chain(student).flat_map(|holder| {
            Importance::ALL.map(|importance| Self {
                owner: owner.into(),
                importance,
                holder,
                number,
                ending: ending.into(),
            })
        });
        names.find(|name| name.to_string() == text && !owner.starts_with('.'))
    }

    /// Whether one window kept both.
    pub fn is_from_the_window_of(&self, other: &Self) -> bool {
        self.number >> 32 == other.number >> 32
    }

    /// Whether both are of one piece of work, at whatever importance.
    pub(super) fn is_same_work(&self, other: &Self) -> bool {
        (self.number, &self.owner) == (other.number, &other.owner)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { owner, importance, holder, number, ending } = self;
        write!(f, "{owner}-{number:016x}{}{}.{ending}", importance.tag(), holder.tag())
    }
}
