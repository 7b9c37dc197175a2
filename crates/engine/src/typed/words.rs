//! Cutting a typed line into words, so that Windows paths and a word processor's quotes mean what they seem to.

use crate::Refusal;

/// Each curly mark that can open a quotation, and those that close it.
const CURLY: [(char, &str); 6] = [('“', "”“"), ('”', "”"), ('„', "“”"), ('‘', "’"), ('«', "»"), ('»', "«")];

/// The words of a line, the first in small letters; none for a blank line or a `#` comment.
pub fn words(line: &str) -> Result<Vec<String>, Refusal> {
    let line = line.trim();
    let words = split(line);
    if let Some([id, text]) = bare_answer(line, words.as_deref()) {
        return Ok(["answer", id, text].map(str::to_owned).into());
    }
    // A file's name needs no quotes, whatever spaces and apostrophes it has.
    match line.split_once(char::is_whitespace) {
        Some((verb, path))
            if ["save", "notebook"].contains(&&*verb.to_lowercase())
                && words.as_ref().is_none_or(|words| words.len() > 2) =>
        {
            Ok(vec![verb.to_lowercase(), path.trim().to_owned()])
        }
        _ => words.ok_or_else(|| {
            Refusal::new("A quote is not closed; write a name with an apostrophe as name=\"O'Malley\".")
        }),
    }
}

/// A text as it must be typed to be read as one word.
pub fn word(text: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "_-+.,%=".contains(letter);
    match text {
        _ if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        _ if !text.contains(['"', '\\']) => format!("\"{text}\""),
        // Nothing has a meaning within single quotes but the next one.
        _ => format!("'{}'", text.replace('\'', "'\"'\"'")),
    }
}

/// The ID and the text of `answer ID TEXT`, which is prose and is taken as it stands unless it is all in quotes.
fn bare_answer<'a>(line: &'a str, words: Option<&[String]>) -> Option<[&'a str; 2]> {
    let (verb, rest) = line.split_once(char::is_whitespace)?;
    let (id, text) = rest.trim_start().split_once(char::is_whitespace)?;
    let opens = |mark| matches!(mark, '"' | '\'') || CURLY.iter().any(|(opener, _)| *opener == mark);
    let is_quoted = text.trim_start().starts_with(opens) && words.is_some_and(|words| words.len() == 3);
    (verb.eq_ignore_ascii_case("answer") && !is_quoted).then(|| [id, text.trim_start()])
}

/// None if a quotation is left open.
fn split(line: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut closers) = (Vec::<String>::new(), None::<String>, "");
    let mut characters = line.chars().chain([' ']).peekable();
    while let Some(character) = characters.next() {
        let so_far = word.as_deref().unwrap_or_default();
        // Elsewhere a backslash is part of a path, and so are the two that begin a network path.
        let is_escaped = |next: &char| match next {
            '"' => true,
            '\\' => !so_far.is_empty(),
            '\'' | ' ' => closers.is_empty(),
            _ => false,
        };
        if character == '\\'
            && closers != "'"
            && let Some(escaped) = characters.next_if(is_escaped)
        {
            word.get_or_insert_default().push(escaped);
            continue;
        }
        let may_open = so_far.is_empty() || so_far.ends_with('=');
        let curly = CURLY.iter().find(|(opener, _)| may_open && *opener == character);
        // A colour is a value, not a comment.
        let awaits_value = matches!(&words[..], [verb, _] if verb == "tune");
        // Within curly single quotes, the same mark is also an apostrophe.
        let is_apostrophe = character == '’' && characters.peek().is_some_and(|next| next.is_alphanumeric());
        match character {
            _ if closers.contains(character) && !is_apostrophe => closers = "",
            _ if !closers.is_empty() => word.get_or_insert_default().push(character),
            '#' if word.is_none() && !awaits_value => break,
            _ if character.is_whitespace() => words
                .extend(word.take().map(|word| if words.is_empty() { word.to_lowercase() } else { word })),
            _ => {
                let word = word.get_or_insert_default();
                match (character, curly) {
                    ('"', _) => closers = "\"",
                    ('\'', _) => closers = "'",
                    (_, Some((_, own))) => closers = own,
                    _ => word.push(character),
                }
            }
        }
    }
    words.extend(word);
    closers.is_empty().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_can_be_typed_as_one_word() {
        for text in ["", "a b", "#1", "O'Neil", "\\\\x\\", "\"'\\\"", "“so”", "a=‘b", " 狐 "] {
            assert_eq!(words(&format!("say {} 1", word(text))).unwrap(), ["say", text, "1"]);
        }
    }

    #[test]
    fn paths_and_names_are_taken_as_typed() {
        for (line, expected) in [
            (r"SAVE C:\Users\me\a.wildgrid", &["save", r"C:\Users\me\a.wildgrid"][..]),
            (r"save \\school\share\a.wildgrid # mine", &["save", r"\\school\share\a.wildgrid"]),
            (r"save C:\O'Neil\My Runs\a.wildgrid", &["save", r"C:\O'Neil\My Runs\a.wildgrid"]),
            (r#"save "C:\My Runs\a.wildgrid""#, &["save", r"C:\My Runs\a.wildgrid"]),
            ("set 1 name=“Sir Hiss”", &["set", "1", "name=Sir Hiss"]),
            ("set 1 name=„Herr Zisch“ x=1", &["set", "1", "name=Herr Zisch", "x=1"]),
            ("set 1 name=O’Malley", &["set", "1", "name=O’Malley"]),
            ("set 1 name=‘Mr O’Malley’", &["set", "1", "name=Mr O’Malley"]),
            (r#"set 1 name="Tom \"Tiny\"" a\ b '\' """#, &["set", "1", "name=Tom \"Tiny\"", "a b", "\\", ""]),
            ("tune sheep.colour #fff # white", &["tune", "sheep.colour", "#fff"]),
            ("  # it's a comment", &[]),
            ("answer why It's what they're for, #1", &["answer", "why", "It's what they're for, #1"]),
            ("answer cull “less grass”", &["answer", "cull", "less grass"]),
        ] {
            assert_eq!(words(line).unwrap(), expected, "{line}");
        }
        assert!(words("set 1 name=“Sir Hiss").is_err() && words("set 1 name=O'Malley").is_err());
    }
}
