//! Telling the story and hearing the answers.

use std::fmt::{Display, Write as _};
use std::io::{self, BufRead, IsTerminal, Read, Write};
use tables::text;

/// No answer is longer; the rest of such a line is dropped.
const LONGEST_ANSWER: u64 = 4096;

/// The story goes to stdout and questions to stderr. When stdout is kept for JSON, the story
/// goes to stderr too, and only as far as there are questions.
pub struct Dialogue {
    listening: bool,
    stdout_is_taken: bool,
    untold: String,
}

impl Dialogue {
    pub fn new(listening: bool, stdout_is_taken: bool) -> Self {
        Self { listening, stdout_is_taken, untold: String::new() }
    }

    pub fn say(&mut self, line: impl Display) {
        let _ = writeln!(self.untold, "{line}");
    }

    /// The next answer, trimmed; none with `--auto`, or once input has ended.
    pub fn ask(&mut self, question: &str) -> io::Result<Option<String>> {
        if !self.listening {
            return Ok(None);
        }
        self.catch_up()?;
        // A closed stderr must not end a cup whose results go elsewhere.
        let _ = write!(io::stderr(), "{question} ");
        let answer = read_line();
        self.listening = answer.is_some();
        if !(self.listening && io::stdin().is_terminal()) {
            let _ =
                writeln!(io::stderr(), "{}", answer.as_deref().unwrap_or("(the computer decides from here)"));
        }
        Ok(answer)
    }

    pub fn finish(&mut self) -> io::Result<()> {
        if self.stdout_is_taken { Ok(()) } else { self.catch_up() }
    }

    fn catch_up(&mut self) -> io::Result<()> {
        let story = std::mem::take(&mut self.untold);
        if self.stdout_is_taken {
            let _ = io::stderr().write_all(story.as_bytes());
            return Ok(());
        }
        io::stdout().write_all(story.as_bytes())
    }
}

fn read_line() -> Option<String> {
    let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
    input.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut bytes).ok().filter(|&count| count > 0)?;
    if bytes.len() as u64 == LONGEST_ANSWER && !bytes.ends_with(b"\n") {
        input.skip_until(b'\n').ok()?;
    }
    Some(text::tidy(&String::from_utf8_lossy(&bytes)).replace(char::is_control, " ").trim().to_owned())
}
