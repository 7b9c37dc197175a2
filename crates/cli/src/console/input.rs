//! Where the console's lines come from: a terminal with line editing, or a pipe.

use crate::Failure;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use engine::Refusal;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Stdin};
use tables::{cause, text};

/// A line's number, and the line unless it could not be taken in.
type Line = (usize, Result<String, Refusal>);

/// The source of lines, which counts them.
pub struct Input {
    editor: Option<DefaultEditor>,
    prompt: String,
    /// The standard input as UTF-8. Windows PowerShell writes scripts in UTF-16.
    pipe: BufReader<DecodeReaderBytes<Stdin, Vec<u8>>>,
    /// Lines from the pipe that have been read but not yet handed out.
    waiting: VecDeque<Result<String, Refusal>>,
    count: usize,
}

impl Input {
    pub fn open(prompt: String) -> Result<Self, Failure> {
        let editor =
            io::stdin().is_terminal().then(DefaultEditor::new).transpose().map_err(terminal_failure)?;
        let pipe = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(io::stdin());
        Ok(Self { editor, prompt, pipe: BufReader::new(pipe), waiting: VecDeque::new(), count: 0 })
    }

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// The next line, or none at the end.
    pub fn next_line(&mut self) -> Result<Option<Line>, Failure> {
        match &mut self.editor {
            _ if !self.waiting.is_empty() => {}
            Some(editor) => self.waiting.extend(ask(editor, &self.prompt)?),
            None => {
                self.read_pipe()
                    .map_err(|error| Failure::usage(format!("Cannot read the script: {}.", cause(&error))))?;
            }
        }
        self.count += 1;
        Ok(self.waiting.pop_front().map(|line| (self.count, line)))
    }

    /// Reads no further than one line end, since a program may await each answer in turn.
    fn read_pipe(&mut self) -> io::Result<()> {
        let mut bytes = Vec::new();
        self.pipe.by_ref().take(text::MOST_BYTES).read_until(b'\n', &mut bytes)?;
        if bytes.len() as u64 >= text::MOST_BYTES {
            return Err(io::Error::other(format!("it has a line of over {} MiB", text::MOST_BYTES >> 20)));
        }
        match str::from_utf8(&bytes) {
            Ok(lines) => self.waiting.extend(text::tidy(lines).lines().map(|line| Ok(line.to_owned()))),
            Err(_) => {
                self.waiting.push_back(Err(Refusal::new("That line is not UTF-8; save the script as UTF-8.")))
            }
        }
        Ok(())
    }
}

fn ask(editor: &mut DefaultEditor, prompt: &str) -> Result<Vec<Result<String, Refusal>>, Failure> {
    match editor.readline(prompt) {
        Ok(line) => {
            editor.add_history_entry(&line).map_err(terminal_failure)?;
            Ok(line.split('\n').map(|line| Ok(line.to_owned())).collect())
        }
        // Ctrl+C drops the line, as in a shell.
        Err(ReadlineError::Interrupted) => Ok(vec![Ok(String::new())]),
        Err(ReadlineError::Eof) => Ok(Vec::new()),
        Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
            Ok(vec![Err(Refusal::new("That line is not valid UTF-8."))])
        }
        Err(error) => Err(terminal_failure(error)),
    }
}

fn terminal_failure(error: ReadlineError) -> Failure {
    Failure::other(format!("Cannot read from the terminal: {error}."))
}
