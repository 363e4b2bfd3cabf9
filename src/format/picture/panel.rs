//! One grid with the words around it: a heading, a legend, notes, and the rules that are not drawn.

use std::collections::HashSet;

use super::canvas::{Canvas, Point};
use super::grid;
use super::list::{List, wrap};
use super::painter::{DAGGER, Painter};
use crate::format::arrangement::DrawnBoard;
use crate::format::drawing::Drawing;
use crate::format::sketch::{self, Figure, Sketched};
use crate::grid::{Rule, Rules};

const AT_LEFT: &str = r##"fill="#000" text-anchor="start""##;

/// The legend names the grids and the extra cells, and a player who counts rows or columns to find them
/// has to know this.
const NARROWED_GAPS: &str = "Wide gaps between cells are drawn narrower than they are.";

/// A small grid's panel still has room for words.
const LEAST_WIDTH: f64 = 7.0;

/// The room around a grid that has clues outside it.
const CLUE_BORDER: f64 = 0.8;

/// The room between a grid and the words above or below it.
const GAP: f64 = 0.15;

/// From the top of a line of text to its middle, as a share of the font's size.
const LINE_MIDDLE: f64 = 0.7;

/// The mean width of a character in prose, as a share of the font's size. Digits alone are wider.
const PROSE_WIDTH: f64 = 0.57;

/// From one line of text to the next, as a multiple of the font's size.
const LEADING: f64 = 1.35;

/// What a panel says beside its grid.
pub(crate) struct Captions<'a> {
    /// Above the grid. The first line is larger.
    pub heading: &'a [String],
    /// Below it.
    pub notes: &'a [String],
    /// Last of all, and smaller.
    pub footnote: &'a str,
    /// The texts of the rules that get a dagger.
    pub singled_out: &'a [&'a str],
}

pub(crate) struct Panel {
    pub(super) canvas: Canvas,
    pub(super) width: f64,
    /// It grows as things are added at the bottom.
    pub(super) height: f64,
    font_size: f64,
}

impl Panel {
    /// A panel without a drawing has only words.
    pub fn new(drawing: Option<&Drawing>, captions: &Captions) -> Self {
        let Some(drawing) = drawing else {
            let mut panel = Self::with_heading(LEAST_WIDTH, 0.0, captions.heading);
            panel.write_all(captions.notes);
            return panel;
        };
        let rules = drawing.puzzle.rules();
        let singled_out: HashSet<&str> = captions.singled_out.iter().copied().collect();
        let sketch = sketch::sketch(rules.variants(), rules);
        let arrangement = DrawnBoard::new(rules);
        let mut painter = Painter::new(&arrangement, &sketch);
        let legend = paint(&sketch, &singled_out, &mut painter);

        let rows = arrangement.rows() as f64;
        let columns = arrangement.columns() as f64;
        let border = if painter.layers.has_outside_clues { CLUE_BORDER } else { 0.0 };
        let width = LEAST_WIDTH.max(columns + 2.0 * border);
        let mut panel = Self::with_heading(width, columns, captions.heading);
        let gap_above = if captions.heading.is_empty() { 0.0 } else { GAP };
        let top = panel.height + border + gap_above;
        let grid = grid::draw(drawing, &arrangement, &painter.layers);
        panel.canvas.insert(Point::new(border, top), &grid);
        panel.height = top + rows + border + GAP;

        panel.write_all(captions.notes);
        panel.write_all(&sketch::board_sentences(rules));
        if arrangement.has_narrowed_gap() {
            panel.write(NARROWED_GAPS, 0.0, panel.font_size);
        }
        panel.write_all(key_to_symbols(drawing).as_slice());
        for entry in &legend {
            panel.write_legend(entry);
        }
        // The list may be as tall as the longer side of the grid.
        let max_rows = (rows.max(columns) / (LEADING * panel.font_size)) as usize;
        let mut list = List::new(max_rows, panel.characters(0.0, panel.font_size));
        fill_list(&mut list, &sketch, rules, &singled_out);
        panel.write_list(&list);
        panel.write(captions.footnote, 0.0, 0.8 * panel.font_size);
        panel
    }

    fn with_heading(width: f64, columns: f64, heading: &[String]) -> Self {
        // Words grow with a wide grid, which is shown at a smaller scale.
        let font_size = 0.27 * (columns / 12.0).max(1.0);
        let mut panel = Self { canvas: Canvas::default(), width, height: 0.0, font_size };
        for (index, line) in heading.iter().enumerate() {
            panel.write(line, 0.0, if index == 0 { 1.4 * font_size } else { font_size });
        }
        panel
    }

    /// How many characters fit into a line that starts at `left`.
    fn characters(&self, left: f64, font_size: f64) -> usize {
        ((self.width - left) / (font_size * PROSE_WIDTH)) as usize
    }

    fn write_line(&mut self, line: &str, left: f64, font_size: f64) {
        let at = Point::new(left, self.height + LINE_MIDDLE * font_size);
        self.canvas.text(at, font_size, AT_LEFT, line);
        self.height += LEADING * font_size;
    }

    /// Adds a paragraph at the bottom.
    fn write(&mut self, text: &str, left: f64, font_size: f64) {
        for line in wrap(text, self.characters(left, font_size)) {
            self.write_line(&line, left, font_size);
        }
    }

    fn write_all(&mut self, paragraphs: &[String]) {
        for paragraph in paragraphs {
            self.write(paragraph, 0.0, self.font_size);
        }
    }

    fn write_legend(&mut self, LegendEntry { sample, sentence }: &LegendEntry) {
        let font_size = self.font_size;
        self.height += 0.2 * font_size;
        if !sample.is_empty() {
            let at = Point::new(0.0, self.height + LINE_MIDDLE * font_size);
            self.canvas.insert_scaled(at, 1.5 * font_size, sample);
        }
        self.write(sentence, 3.6 * font_size, font_size);
        self.height += 0.2 * font_size;
    }

    fn write_list(&mut self, list: &List) {
        let font_size = self.font_size;
        for row in &list.rows {
            self.write_line(&row.text, if row.is_indented { font_size } else { 0.0 }, font_size);
        }
        match list.left_out {
            0 => {}
            1 => self.write("1 more rule is left out.", 0.0, font_size),
            count => self.write(&format!("{count} more rules are left out."), 0.0, font_size),
        }
    }
}

/// Variant rules speak of numbers, so a player has to know which symbol stands for which.
fn key_to_symbols(drawing: &Drawing) -> Option<String> {
    if drawing.puzzle.is_classic() {
        return None;
    }
    let board = drawing.puzzle.board();
    let mut symbols = Vec::new();
    let mut are_numbers = true;
    for value in board.values() {
        let symbol = drawing.symbol(value);
        are_numbers &= symbol == board.number_of(value).to_string();
        symbols.push(symbol);
    }
    if are_numbers {
        return None;
    }
    let (lowest, highest) = board.numbers().into_inner();
    Some(format!("In the rules, the symbols {} count as {lowest} to {highest}.", symbols.join(" ")))
}

/// A small sample of a figure, and the sentence that says what it means.
struct LegendEntry<'a> {
    sample: Canvas,
    sentence: &'a str,
}

/// Draws each figure, and returns the legend, which has an entry for each different sentence.
fn paint<'a>(
    sketch: &'a [Sketched],
    singled_out: &HashSet<&str>,
    painter: &mut Painter,
) -> Vec<LegendEntry<'a>> {
    let mut legend: Vec<LegendEntry> = Vec::new();
    for Sketched { rule, figure, sentence } in sketch {
        let Ok(figure) = figure else { continue };
        if is_in_words(figure) {
            continue;
        }
        let sample = painter.paint(rule, figure);
        if singled_out.contains(rule.text()) {
            painter.single_out(rule, figure);
        }
        if legend.iter().all(|entry| entry.sentence != sentence) {
            legend.push(LegendEntry { sample, sentence });
        }
    }
    legend
}

/// Whether the figure has no place of its own in the grid, so that its sentence goes into the list.
fn is_in_words(figure: &Figure) -> bool {
    matches!(figure, Figure::None | Figure::Borders)
}

/// First come the rules that a sentence says in full. Then come those that are not drawn, each kind
/// below its sentence, and last the clauses from a file.
fn fill_list(list: &mut List, sketch: &[Sketched], rules: &Rules, singled_out: &HashSet<&str>) {
    let daggered = |rule: &str, text: &str| {
        if singled_out.contains(rule) { format!("{DAGGER} {text}") } else { text.to_owned() }
    };
    let mut undrawn = Vec::new();
    for sketched @ Sketched { rule, figure, sentence } in sketch {
        match figure {
            Ok(figure) if is_in_words(figure) => {
                list.add_sentence(&daggered(rule.text(), sentence));
            }
            Err(_) if rule.is_map() => list.add_sentence(&daggered(rule.text(), sentence)),
            Ok(_) => {}
            Err(_) => undrawn.push(sketched),
        }
    }
    undrawn.sort_by_key(|sketched| (sketched.rule.name(), &sketched.sentence));
    for Sketched { rule, sentence, .. } in undrawn {
        let text = daggered(rule.text(), rule.text());
        list.add_rule(sentence, &sentences_of_parts(rule, rules), &text);
    }
    for text in rules.lines().skip(sketch.len()) {
        list.add_rule(Rule::sentence_of_kind("clause"), &[], &daggered(&text, &text));
    }
}

/// The sentences of the rules within an `or` or an `and`, at any depth.
fn sentences_of_parts(rule: &Rule, rules: &Rules) -> Vec<String> {
    let mut sentences = Vec::new();
    for part in &rule.parts {
        // Without its name, it would read like a rule that always holds.
        sentences.push(format!("`{}` says: {}", part.name(), sketch::listed_sentence(part, rules)));
        sentences.extend(sentences_of_parts(part, rules));
    }
    sentences
}
