//! What a learning platform wrote in a file's path about who handed it in.

/// The student, as the platform names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Upload<'a> {
    /// `leeann` from Canvas, or `Ann Lee` from Moodle.
    pub name: &'a str,
    /// Canvas's ID of the user, or Moodle's number of the participant.
    pub number: &'a str,
}

impl<'a> Upload<'a> {
    /// The outermost, since a student chooses the names within their own upload.
    pub fn in_path(path: &'a str) -> Option<Self> {
        // Canvas names a file, which may be a zip, and never a folder. `class_2025_10_/` is the teacher's own.
        let from_canvas = |part: &'a str| Self::from_canvas(part).filter(|_| part.contains('.'));
        let parts = || path.split(['/', '\\']);
        let is_in_an_upload = |own: &Self| !Self::is_a_date(own.number);
        parts()
            .find_map(|part| Self::from_moodle(part).or(from_canvas(part).filter(is_in_an_upload)))
            .or_else(|| parts().next_back().and_then(from_canvas))
    }

    /// `leeann_123_456_work.wildgrid`, or `leeann_LATE_123_456_work.wildgrid`.
    fn from_canvas(part: &'a str) -> Option<Self> {
        let mut pieces = part.split('_');
        let name = pieces.next()?;
        let mut pieces = pieces.skip_while(|piece| piece.eq_ignore_ascii_case("late"));
        let (number, attachment, _own_name) = (pieces.next()?, pieces.next()?, pieces.next()?);
        (is_number(number) && is_number(attachment)).then_some(Self { name, number })
    }

    /// `Ann Lee_123_assignsubmission_file`, with or without more after it.
    fn from_moodle(part: &'a str) -> Option<Self> {
        let (name, number) = part.split_once("_assignsubmission_")?.0.rsplit_once('_')?;
        is_number(number).then_some(Self { name, number })
    }

    fn is_a_date(number: &str) -> bool {
        number.len() == 4 && number.starts_with("20")
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
