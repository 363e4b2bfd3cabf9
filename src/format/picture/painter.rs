//! Draws the figures of a sketch, each with a sample for the legend.

use std::collections::HashSet;

use super::canvas::{CHARACTER_WIDTH, Canvas, Point, scaled, stroke};
use super::shapes::{self, INK, PAPER, SIDES, centre, outline, outlined, rounded_stroke};
use crate::format::arrangement::DrawnBoard;
use crate::format::sketch::{Clue, Figure, LineFigure, Shade, Sketched};
use crate::grid::{Badge, Cell, Colour, Mark, Rule, Sign, Stroke};

/// What singles out a rule in a picture, beside the glow around its figure.
pub(crate) const DAGGER: &str = "†";

const GLOW: &str = "#ffc14d";
const DIAGONAL: &str = "#5aa7dc";

/// The lengths of dashes and gaps. Each colour of line has a pattern of its own, so that the lines
/// can be told apart in black and white.
const DASHES: [&[f64]; 6] =
    [&[], &[0.3, 0.08], &[0.08, 0.08], &[0.3, 0.07, 0.07, 0.07], &[0.16, 0.16], &[0.7, 0.1]];

/// A sample lies around this point, and is up to two cells wide and one high.
const SAMPLE: Point = Point::new(1.0, 0.0);
const SAMPLE_LINE: [Point; 2] = [Point::new(0.4, 0.0), Point::new(1.6, 0.0)];

/// The layers of a picture, from the bottom. The grid's lines go between `badges` and `over`.
#[derive(Default)]
pub(super) struct Layers {
    pub shading: Canvas,
    pub glow: Canvas,
    pub thick_lines: Canvas,
    pub lines: Canvas,
    pub badges: Canvas,
    pub over: Canvas,
    pub labels: Canvas,
    pub has_cages: bool,
    pub has_outside_clues: bool,
}

pub(super) struct Painter<'a> {
    pub layers: Layers,
    arrangement: &'a DrawnBoard,
    /// The colours of the plain lines and of the shaded cells, each in the order of first use.
    line_colours: Vec<Colour>,
    shade_colours: Vec<Colour>,
    /// Each cell of a maximum or minimum, with that rule's name.
    extremes: HashSet<(&'static str, Cell)>,
    /// A tint lets the paper shine through, so a cell must get it only once.
    tinted: HashSet<Cell>,
}

fn joined(numbers: &[i64], separator: &str) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(separator)
}

fn dashed_outline() -> String {
    format!(r#"stroke-dasharray="4 3" {}"#, stroke("#000", 0.02))
}

impl<'a> Painter<'a> {
    pub fn new(arrangement: &'a DrawnBoard, sketch: &[Sketched]) -> Self {
        let mut painter = Self {
            layers: Layers::default(),
            arrangement,
            line_colours: Vec::new(),
            shade_colours: Vec::new(),
            extremes: HashSet::new(),
            tinted: HashSet::new(),
        };
        for Sketched { rule, figure, .. } in sketch {
            match figure {
                Err(_) if rule.is_map() => painter.label_regions(rule),
                Ok(Figure::Shade(shade)) => add_new(&mut painter.shade_colours, shade.colour),
                Ok(Figure::Line(line)) if is_plain(line.stroke) => {
                    add_new(&mut painter.line_colours, line.colour);
                }
                _ => {}
            }
            if matches!(rule.mark(), Mark::Extreme { .. }) {
                painter.extremes.extend(rule.cells.iter().map(|&cell| (rule.name(), cell)));
            }
        }
        painter
    }

    /// Writes a small label in each cell, for regions that their borders alone would not show.
    fn label_regions(&mut self, map: &Rule) {
        for (index, region) in map.regions.iter().enumerate() {
            let label = ('a'..='z').nth(index).map_or(format!("z{index}"), String::from);
            for at in self.centres(region) {
                self.layers.labels.text(at + Point::new(-0.33, 0.31), 0.24, INK, &label);
            }
        }
    }

    fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| centre(self.arrangement, cell)).collect()
    }

    /// Whether a value may be a number of several digits.
    fn has_long_numbers(&self) -> bool {
        self.arrangement.board().highest() > 9
    }

    /// Draws the figure, and returns its sample.
    pub fn paint(&mut self, rule: &Rule, figure: &Figure) -> Canvas {
        let mut sample = Canvas::default();
        match *figure {
            Figure::None | Figure::Borders => {}
            Figure::Diagonals { falling, rising } => {
                let style = stroke(DIAGONAL, 0.04);
                self.layers.lines.lines(self.diagonals(falling, rising), &style);
                sample.lines([SAMPLE_LINE], &style);
            }
            Figure::Shade(ref shade) => self.shade(shade, &mut sample),
            Figure::Extremes { is_maximum } => self.extremes(rule, is_maximum, &mut sample),
            Figure::Badges(badge) => self.badges(rule, badge, &mut sample),
            Figure::Candidates => self.candidates(rule),
            Figure::Cage { ref label } => self.cage(rule, label, &mut sample),
            Figure::Line(ref line) => self.line(line, &mut sample),
            Figure::Edges(sign) => self.edges(rule, sign, &mut sample),
            Figure::Corner => self.corner(rule, &mut sample),
            Figure::Clue(ref clue) => self.clue(rule, clue, &mut sample),
        }
        sample
    }

    /// Singles out a figure with a glow and a dagger.
    pub fn single_out(&mut self, rule: &Rule, figure: &Figure) {
        let middles = self.centres(&rule.cells);
        let disc = format!(r#"fill="{GLOW}""#);
        let dagger_at = match *figure {
            Figure::None | Figure::Borders => return,
            Figure::Diagonals { falling, rising } => {
                let diagonals = self.diagonals(falling, rising);
                self.layers.glow.lines(&diagonals, &stroke(GLOW, 0.2));
                diagonals[0][0] + Point::new(0.5, if falling { 0.2 } else { -0.2 })
            }
            Figure::Line(ref line) => {
                let path = self.centres(&line.path);
                self.layers.glow.lines([&path], &rounded_stroke(GLOW, 0.5));
                let step = path[1] - path[0];
                path[0] + step * 0.62 + step.direction().turned() * 0.33
            }
            Figure::Edges(_) => {
                for pair in middles.windows(2) {
                    self.layers.glow.circle((pair[0] + pair[1]) * 0.5, 0.27, &disc);
                }
                (middles[0] + middles[1]) * 0.5 + Point::new(0.24, -0.24)
            }
            Figure::Corner => {
                let at = self.corner_of(rule);
                self.layers.glow.circle(at, 0.38, &disc);
                at + Point::new(0.36, -0.3)
            }
            Figure::Clue(ref clue) => {
                let at = self.point_of(rule, clue);
                self.layers.glow.circle(at, 0.34, &disc);
                at + Point::new(0.36, -0.1)
            }
            // A small board has no room for any window of windoku.
            Figure::Shade(ref shade) if shade.areas.is_empty() => return,
            Figure::Shade(ref shade) => self.glow_around(&shade.areas.concat()),
            Figure::Extremes { .. }
            | Figure::Badges(_)
            | Figure::Candidates
            | Figure::Cage { .. } => self.glow_around(&rule.cells),
        };
        self.layers.labels.text(dagger_at, 0.3, INK, DAGGER);
    }

    /// Returns a place for the dagger.
    fn glow_around(&mut self, cells: &[Cell]) -> Point {
        let middles = self.centres(cells);
        self.layers.glow.lines(outline(&middles, 0.1), &rounded_stroke(GLOW, 0.14));
        middles[middles.len() - 1] + Point::new(0.3, 0.24)
    }

    /// Only a square board without holes has diagonals. They end at its corners, short of any extra cells.
    fn diagonals(&self, falling: bool, rising: bool) -> Vec<[Point; 2]> {
        let side = self.arrangement.board().rows() as f64;
        let mut diagonals = Vec::new();
        if falling {
            diagonals.push([Point::new(0.0, 0.0), Point::new(side, side)]);
        }
        if rising {
            diagonals.push([Point::new(0.0, side), Point::new(side, 0.0)]);
        }
        diagonals
    }

    /// Where there are several colours of shading, each has a letter too, so that they can be told
    /// apart in black and white.
    fn letter_of(&self, colour: Colour) -> Option<String> {
        if self.shade_colours.len() < 2 {
            return None;
        }
        let index = self.shade_colours.iter().position(|&other| other == colour)?;
        ('A'..).nth(index).map(String::from)
    }

    fn shade(&mut self, shade: &Shade, sample: &mut Canvas) {
        let letter = self.letter_of(shade.colour);
        for cell in shade.areas.concat() {
            if !self.tinted.insert(cell) {
                continue;
            }
            let at = centre(self.arrangement, cell);
            shapes::tint(&mut self.layers.shading, at, shade.colour);
            if let Some(letter) = &letter {
                self.layers.labels.text(at + Point::new(0.36, -0.34), 0.2, INK, letter);
            }
        }
        shapes::tint(sample, SAMPLE, shade.colour);
        if let Some(letter) = &letter {
            sample.text(SAMPLE, 0.6, INK, letter);
        }
    }

    /// Neighbours with the same mark are not compared, and so have no arrow between them.
    fn extremes(&mut self, rule: &Rule, is_maximum: bool, sample: &mut Canvas) {
        for &cell in &rule.cells {
            if !self.tinted.insert(cell) {
                continue;
            }
            let at = centre(self.arrangement, cell);
            shapes::tint(&mut self.layers.shading, at, Colour::GREY);
            for next in self.arrangement.board().neighbours(cell) {
                if !self.extremes.contains(&(rule.name(), next)) {
                    let side = centre(self.arrangement, next) - at;
                    shapes::extreme_arrow(&mut self.layers.over, at, side, is_maximum);
                }
            }
        }
        shapes::tint(sample, SAMPLE, Colour::GREY);
        for side in SIDES {
            shapes::extreme_arrow(sample, SAMPLE, side, is_maximum);
        }
    }

    /// A ring by itself is dashed, unlike the bulb of an arrow.
    fn badges(&mut self, rule: &Rule, badge: Badge, sample: &mut Canvas) {
        let edge = format!(r#"stroke-dasharray="5 3" {}"#, stroke("#444", 0.035));
        for at in self.centres(&rule.cells) {
            shapes::badge(&mut self.layers.badges, at, badge, &edge);
        }
        shapes::badge(sample, SAMPLE, badge, &edge);
    }

    fn candidates(&mut self, rule: &Rule) {
        let text = joined(&rule.numbers, if self.has_long_numbers() { " " } else { "" });
        let size = f64::min(0.2, 0.9 / CHARACTER_WIDTH / text.len() as f64);
        for at in self.centres(&rule.cells) {
            self.layers.over.text(at + Point::new(0.0, 0.37), size, INK, &text);
        }
    }

    fn cage(&mut self, rule: &Rule, label: &str, sample: &mut Canvas) {
        self.layers.has_cages = true;
        self.layers.over.lines(outline(&self.centres(&rule.cells), 0.08), &dashed_outline());
        if let Some(&first) = rule.cells.iter().min()
            && !label.is_empty()
        {
            let width = 0.24 * CHARACTER_WIDTH * label.len() as f64 + 0.03;
            let at = centre(self.arrangement, first) + Point::new(width / 2.0 - 0.455, -0.35);
            self.layers.labels.rectangle(at, Point::new(width, 0.22), 0.0, PAPER);
            self.layers.labels.text(at, 0.24, INK, label);
        }
        let style = format!(r#"stroke-dasharray="6 5" {}"#, stroke("#000", 0.04));
        sample.rectangle(SAMPLE, Point::new(1.4, 0.8), 0.0, &style);
    }

    fn line(&mut self, line: &LineFigure, sample: &mut Canvas) {
        let path = self.centres(&line.path);
        let colour = line.colour;
        match line.stroke {
            Stroke::Thermometer => {
                shapes::thermometer(&mut self.layers.thick_lines, &path, colour);
                shapes::thermometer(sample, &SAMPLE_LINE, colour);
            }
            Stroke::SlowThermometer => {
                shapes::hollow_thermometer(&mut self.layers.thick_lines, &path, colour);
                shapes::hollow_thermometer(sample, &SAMPLE_LINE, colour);
            }
            Stroke::Arrow => {
                let bulb = line.bulb.map(|cell| centre(self.arrangement, cell));
                shapes::arrow(&mut self.layers.badges, &path, bulb);
                shapes::arrow(sample, &SAMPLE_LINE, [SAMPLE_LINE[0]; 2]);
            }
            Stroke::Ends(badge) => {
                let style = stroke(colour.hex, 0.07);
                self.layers.lines.lines([&path], &style);
                sample.lines([SAMPLE_LINE], &style);
                let edge = stroke(colour.hex, 0.04);
                for end in [path[0], path[path.len() - 1]] {
                    shapes::badge(&mut self.layers.badges, end, badge, &edge);
                }
                for end in SAMPLE_LINE {
                    shapes::badge(sample, end, badge, &edge);
                }
            }
            Stroke::Ordered | Stroke::Set | Stroke::Steps => self.plain_line(line, &path, sample),
        }
    }

    fn plain_line(&mut self, line: &LineFigure, path: &[Point], sample: &mut Canvas) {
        let index = self.line_colours.iter().position(|&colour| colour == line.colour);
        let dashes = DASHES[index.unwrap_or(0) % DASHES.len()];
        let style = if dashes.is_empty() {
            rounded_stroke(line.colour.hex, 0.2)
        } else {
            let lengths: Vec<_> = dashes.iter().map(|&dash| scaled(dash).to_string()).collect();
            format!(r#"stroke-dasharray="{}" {}"#, lengths.join(" "), stroke(line.colour.hex, 0.18))
        };
        // A white rim shows that a line only crosses an earlier one.
        if dashes.is_empty() && line.stroke != Stroke::Steps {
            self.layers.lines.lines([path], &stroke("#fff", 0.28));
        }
        self.layers.lines.lines([path], &style);
        // A dash may stop short of a cell's middle, so a dot shows where the line ends.
        if !dashes.is_empty() {
            for end in [path[0], path[path.len() - 1]] {
                self.layers.lines.circle(end, 0.09, &format!(r#"fill="{}""#, line.colour.hex));
            }
        }
        sample.lines([[Point::new(0.1, 0.0), Point::new(1.9, 0.0)]], &style);
    }

    fn edges(&mut self, rule: &Rule, sign: Sign, sample: &mut Canvas) {
        let number = joined(&rule.numbers, "");
        for pair in self.centres(&rule.cells).windows(2) {
            shapes::sign(&mut self.layers.over, [pair[0], pair[1]], sign, &number);
        }
        let mut small = Canvas::default();
        shapes::sign(&mut small, [Point::new(-0.5, 0.0), Point::new(0.5, 0.0)], sign, "");
        sample.insert_scaled(SAMPLE, 2.0, &small);
    }

    /// The point in the middle of a quadruple's four cells.
    fn corner_of(&self, rule: &Rule) -> Point {
        let middles = self.centres(&rule.cells);
        middles.into_iter().fold(Point::new(0.0, 0.0), |sum, middle| sum + middle) * 0.25
    }

    fn corner(&mut self, rule: &Rule, sample: &mut Canvas) {
        let at = self.corner_of(rule);
        self.layers.over.circle(at, 0.28, &outlined());
        let rows = rule.numbers.chunks(2);
        let size = if self.has_long_numbers() { 0.15 } else { 0.21 };
        let top = -0.1 * (rows.len() as f64 - 1.0);
        for (i, row) in rows.enumerate() {
            let down = Point::new(0.0, top + 0.2 * i as f64);
            self.layers.over.text(at + down, size, INK, &joined(row, " "));
        }
        sample.lines(SIDES.map(|side| [SAMPLE, SAMPLE + side * 0.5]), &stroke("#777", 0.04));
        sample.circle(SAMPLE, 0.3, &outlined());
    }

    /// A clue stands one step before its first cell. Without an arrow, it stands a little nearer.
    fn point_of(&self, rule: &Rule, clue: &Clue) -> Point {
        let middle = centre(self.arrangement, rule.cells[0]) - way_of(clue);
        if clue.is_diagonal() { middle } else { middle + way_of(clue) * 0.1 }
    }

    fn clue(&mut self, rule: &Rule, clue: &Clue, sample: &mut Canvas) {
        let at = self.point_of(rule, clue);
        self.layers.has_outside_clues = true;
        let size = if clue.text().len() > 2 { 0.32 } else { 0.38 };
        self.layers.over.text(at, size, INK, &clue.text());
        if clue.is_diagonal() {
            shapes::pointer(&mut self.layers.over, at, way_of(clue));
            let mut small = Canvas::default();
            shapes::pointer(&mut small, Point::new(-0.33, -0.33), Point::new(1.0, 1.0));
            sample.insert_scaled(SAMPLE, 2.5, &small);
        }
    }
}

fn add_new(colours: &mut Vec<Colour>, colour: Colour) {
    if !colours.contains(&colour) {
        colours.push(colour);
    }
}

fn is_plain(stroke: Stroke) -> bool {
    matches!(stroke, Stroke::Ordered | Stroke::Set | Stroke::Steps)
}

fn way_of(clue: &Clue) -> Point {
    let (down, right) = clue.step;
    Point::new(right as f64, down as f64)
}
