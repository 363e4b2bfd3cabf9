//! The list below a grid, of the rules that have no figure. It has a limited number of lines.

use std::collections::HashSet;

/// One line of the list.
pub(super) struct ListRow {
    pub text: String,
    pub is_indented: bool,
}

pub(super) struct List {
    pub rows: Vec<ListRow>,
    /// How many rules have found no room.
    pub left_out: usize,
    max_rows: usize,
    /// In characters.
    width: usize,
    /// The sentence that the last rule stands under.
    heading: String,
    /// The sentences of rules within other rules, which are said only once.
    said: HashSet<String>,
}

impl List {
    pub fn new(max_rows: usize, width: usize) -> Self {
        Self {
            rows: Vec::new(),
            left_out: 0,
            max_rows,
            width,
            heading: String::new(),
            said: HashSet::new(),
        }
    }

    /// Adds a rule that its sentence says in full.
    pub fn add_sentence(&mut self, sentence: &str) {
        if !self.try_add(sentence, &[], "") {
            self.left_out += 1;
        }
    }

    /// Adds a rule that is not drawn, below its sentence and those of the rules within it. If those take
    /// too much room, the rule is still better listed without them than left out.
    pub fn add_rule(&mut self, sentence: &str, of_parts: &[String], text: &str) {
        let mut is_added = self.try_add(&format!("Not drawn: {sentence}"), of_parts, text);
        if !is_added {
            is_added = self.try_add("Not drawn, and with no room to explain:", &[], text);
        }
        if !is_added {
            self.left_out += 1;
        }
    }

    /// Adds the heading, the sentences that are new and the text, if they all fit. Returns whether
    /// they did.
    fn try_add(&mut self, heading: &str, of_parts: &[String], text: &str) -> bool {
        let room = self.max_rows - self.rows.len();
        if text.len() > room * self.width {
            return false;
        }
        let mut sentences = Vec::new();
        if heading != self.heading {
            sentences.push(heading);
        }
        for sentence in of_parts {
            if !self.said.contains(sentence) && !sentences.contains(&sentence.as_str()) {
                sentences.push(sentence);
            }
        }
        let mut rows = Vec::new();
        for line in sentences.into_iter().flat_map(|sentence| wrap(sentence, self.width)) {
            rows.push(ListRow { text: line, is_indented: false });
        }
        // A rule's text is indented and mostly digits, which are wider than prose.
        for line in wrap(text, self.width * 5 / 6) {
            rows.push(ListRow { text: line, is_indented: true });
        }
        if rows.len() > room {
            return false;
        }
        self.rows.append(&mut rows);
        self.heading = heading.into();
        self.said.extend(of_parts.iter().cloned());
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
