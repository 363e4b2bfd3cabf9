//! What a file says about a puzzle, beside its cells and rules.

/// A text that is not known is empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Metadata {
    pub title: String,
    pub author: String,
}

impl Metadata {
    /// The title or the author, if `key` is the word for one of them in any letter case.
    pub(super) fn credit_mut(&mut self, key: &str) -> Option<&mut String> {
        let key = key.trim();
        if key.eq_ignore_ascii_case("title") {
            Some(&mut self.title)
        } else if key.eq_ignore_ascii_case("author") {
            Some(&mut self.author)
        } else {
            None
        }
    }

    /// The title and the author, as far as they are known, each with its key.
    pub fn credits(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let both = [("title", self.title.as_str()), ("author", self.author.as_str())];
        both.into_iter().filter(|(_, text)| !text.is_empty())
    }

    /// Takes the title or the author from `other` where this has none.
    pub(super) fn fill_credits_from(&mut self, other: Self) {
        if self.title.is_empty() {
            self.title = other.title;
        }
        if self.author.is_empty() {
            self.author = other.author;
        }
    }
}
