//! The list below a grid, of the rules that have no figure. It is cut after so many lines.

use std::collections::HashSet;

/// One line of the list.
pub(super) struct Row {
    pub text: String,
    pub is_indented: bool,
}

pub(super) struct List {
    pub rows: Vec<Row>,
    /// How many rules have found no room.
    pub left_out: usize,
    max_rows: usize,
    /// In characters.
    width: usize,
    said: HashSet<String>,
}

impl List {
    pub fn new(max_rows: usize, width: usize) -> Self {
        Self { rows: Vec::new(), left_out: 0, max_rows, width, said: HashSet::new() }
    }

    pub fn is_full(&self) -> bool {
        self.rows.len() == self.max_rows
    }

    /// Adds a rule that its sentence says in full.
    pub fn add_sentence(&mut self, sentence: &str) {
        if !self.try_add(&[sentence.into()], "") {
            self.left_out += 1;
        }
    }

    /// Adds a rule that is not drawn, below those of its sentences that are new. If those take too much
    /// room, the rule is still better listed without them than left out.
    pub fn add_rule(&mut self, mut sentences: Vec<String>, text: &str) {
        sentences[0].insert_str(0, "Not drawn: ");
        if !self.try_add(&sentences, text) && !self.try_add(&["Not drawn:".into()], text) {
            self.left_out += 1;
        }
    }

    /// Adds all or nothing, and says which.
    fn try_add(&mut self, sentences: &[String], text: &str) -> bool {
        let room = self.max_rows - self.rows.len();
        if text.len() > room * self.width {
            return false;
        }
        let mut rows = Vec::new();
        let mut new = HashSet::new();
        for sentence in sentences {
            if !self.said.contains(sentence) && new.insert(sentence.clone()) {
                let lines = wrap(sentence, self.width).into_iter();
                rows.extend(lines.map(|text| Row { text, is_indented: false }));
            }
        }
        let lines = wrap(text, self.width - 2).into_iter();
        rows.extend(lines.map(|text| Row { text, is_indented: true }));
        if rows.len() > room {
            return false;
        }
        self.rows.append(&mut rows);
        self.said.extend(new);
        true
    }
}

/// Lines of at most `width` characters. A word is broken only if it is longer than that.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<Vec<char>> = Vec::new();
    for word in text.split_whitespace() {
        let word: Vec<char> = word.chars().collect();
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < width => {
                line.push(' ');
                line.extend(word);
            }
            _ => lines.extend(word.chunks(width).map(<[char]>::to_vec)),
        }
    }
    lines.into_iter().map(String::from_iter).collect()
}
