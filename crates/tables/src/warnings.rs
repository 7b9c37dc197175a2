//! What users should know about how their input was taken, though it was not refused.

/// Sentences in the order in which they arose, each once. Whoever asked for the reading shows them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Warnings(Vec<String>);

impl Extend<String> for Warnings {
    fn extend<Sentences: IntoIterator<Item = String>>(&mut self, sentences: Sentences) {
        for sentence in sentences {
            if !self.0.contains(&sentence) {
                self.0.push(sentence);
            }
        }
    }
}

impl IntoIterator for Warnings {
    type Item = String;
    type IntoIter = std::vec::IntoIter<String>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
