//! How a command ends when it does not succeed.

use desktop::tell;
use engine::Refusal;
use engine::words::capitalised;
use std::io;
use std::process::ExitCode;
use tables::{FileError, Warnings, cause};

/// A sentence for stderr, if any, and the exit code.
#[derive(Debug)]
pub struct Failure {
    sentence: Option<String>,
    code: u8,
}

impl Failure {
    /// Bad usage or input: exit 2.
    pub fn usage(sentence: impl Into<String>) -> Self {
        Self { sentence: Some(sentence.into()), code: 2 }
    }

    /// Anything else: exit 1.
    pub fn other(sentence: impl Into<String>) -> Self {
        Self { sentence: Some(sentence.into()), code: 1 }
    }

    /// Ends with `code` when all that needed saying has been said.
    pub fn silent(code: u8) -> Self {
        Self { sentence: None, code }
    }

    pub fn sentence(&self) -> Option<&str> {
        self.sentence.as_deref()
    }

    pub fn report(self) -> ExitCode {
        if let Some(sentence) = self.sentence {
            tell(format_args!("wildgrid: {sentence}"));
        }
        ExitCode::from(self.code)
    }
}

/// Does the `reading`, and writes its warnings to stderr, whether or not it succeeds.
pub fn warned<T>(reading: impl FnOnce(&mut Warnings) -> T) -> T {
    let mut warnings = Warnings::default();
    let outcome = reading(&mut warnings);
    warnings.into_iter().for_each(tell);
    outcome
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self::usage(refusal.sentence)
    }
}

impl From<FileError> for Failure {
    fn from(error: FileError) -> Self {
        if error.bad_input { Self::usage(error.sentence) } else { Self::other(error.sentence) }
    }
}

/// For the standard streams. A reader that has gone away is no fault.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::silent(0),
            _ => Self::other(format!("Cannot write the output: {}.", cause(&error))),
        }
    }
}

/// Help and the version are printed as they are; a fault is folded into one line.
impl From<clap::Error> for Failure {
    fn from(error: clap::Error) -> Self {
        if !error.use_stderr() {
            return error.print().map_or_else(Self::from, |()| Self::silent(0));
        }
        if let Some(refusal) =
            std::error::Error::source(&error).and_then(|source| source.downcast_ref::<Refusal>())
        {
            return refusal.clone().into();
        }
        let text = error.to_string();
        let lines = text
            .lines()
            .map(str::trim)
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let words: Vec<&str> =
            lines.filter(|line| !line.is_empty() && !line.starts_with("tip: to pass")).collect();
        let sentence = words.join(" ").replace("error: ", "").replace(" tip:", ";");
        Self::usage(format!("{}; see --help.", capitalised(&sentence)))
    }
}
