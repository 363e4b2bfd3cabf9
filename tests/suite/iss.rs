//! The text of the Interactive Sudoku Solver (ISS), against its own counts and the rules that it stands for.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use predicates::str::contains;

use crate::support::*;
use crate::variant_rules::differ;

/// What has to hold for a filling, which has the board's cells in row order and then any extra ones.
pub type Definition = fn(&[i32]) -> bool;

/// A board that is small enough to try every filling.
pub struct SmallBoard {
    rows: usize,
    columns: usize,
    digits: RangeInclusive<i32>,
    is_raw: bool,
    extra_cells: usize,
}

impl SmallBoard {
    /// The cells of each row and column differ. Boxes are left to the definition.
    pub fn new(rows: usize, columns: usize, digits: RangeInclusive<i32>) -> Self {
        Self { rows, columns, digits, is_raw: false, extra_cells: 0 }
    }

    pub fn raw(self) -> Self {
        Self { is_raw: true, ..self }
    }

    fn with_extra(self, extra_cells: usize) -> Self {
        Self { extra_cells, ..self }
    }

    fn may_follow(&self, filling: &[i32], digit: i32) -> bool {
        let cell = filling.len();
        let shares_line = |other: usize| {
            other / self.columns == cell / self.columns
                || other % self.columns == cell % self.columns
        };
        let is_free = self.is_raw || cell >= self.rows * self.columns;
        is_free || (0..cell).all(|other| !shares_line(other) || filling[other] != digit)
    }

    fn fillings(&self) -> Vec<Vec<i32>> {
        let mut fillings = vec![Vec::new()];
        for _ in 0..self.rows * self.columns + self.extra_cells {
            let mut longer = Vec::new();
            for filling in &fillings {
                for digit in self.digits.clone().filter(|&digit| self.may_follow(filling, digit)) {
                    longer.push([&filling[..], &[digit]].concat());
                }
            }
            fillings = longer;
        }
        fillings
    }

    /// The text's solutions are just the boards that fit the definition, also once it has been written
    /// in the native format.
    pub fn check(&self, text: &str, definition: Definition) {
        let mut expected = BTreeSet::new();
        for filling in self.fillings().iter().filter(|filling| definition(filling)) {
            let on_board = &filling[..self.rows * self.columns];
            expected.insert(on_board.iter().map(|digit| format!("{digit:X}")).collect::<String>());
        }
        assert!(!expected.is_empty(), "{text}");
        let native = stdout(call("sudoku-explain show --format grid", text).success());
        for text in [text, &native] {
            let listed = stdout(builtin("--all --format line", text).success());
            assert_eq!(
                BTreeSet::from_iter(listed.lines().map(str::to_uppercase)),
                expected,
                "{text}"
            );
        }
    }
}

/// The digits of these cells, counted from 0.
pub fn at<const K: usize>(filling: &[i32], cells: [usize; K]) -> [i32; K] {
    cells.map(|cell| filling[cell])
}

/// Whether the two boxes of a 2x4 hold no digit twice.
pub fn has_boxes_2x4(filling: &[i32]) -> bool {
    differ(at(filling, [0, 1, 4, 5])) && differ(at(filling, [2, 3, 6, 7]))
}

/// The digits between the lowest and the highest.
pub fn between_crusts(line: &[i32]) -> &[i32] {
    let lowest = (0..line.len()).min_by_key(|&i| line[i]).unwrap();
    let highest = (0..line.len()).max_by_key(|&i| line[i]).unwrap();
    &line[lowest.min(highest) + 1..lowest.max(highest)]
}

fn as_set(digits: &[i32]) -> BTreeSet<i32> {
    digits.iter().copied().collect()
}

/// Each row is a random puzzle with the count that ISS gave for it, up to 600, or `invalid`.
#[test]
fn each_type_gives_the_count_that_iss_gives() {
    let table = std::fs::read_to_string("fixtures/variants/iss-counts.tsv").unwrap();
    let rows: Vec<Vec<&str>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    let texts: Vec<&str> = rows.iter().map(|row| row[2]).collect();
    let counts = stdout(builtin("--count --limit 600 --layout lines", lines(&texts)));
    assert!(rows.len() > 150 && counts.lines().count() == rows.len());
    for (row, count) in rows.iter().zip(counts.lines()) {
        assert_eq!(count.trim_end_matches('+'), row[1], "{}", row[2]);
    }
}

#[test]
fn each_kind_of_iss_argument_is_read() {
    for (text, rules) in [
        (".~R1C1_2~R2C2_1_3", "candidates 2 r1c1; candidates 1 3 r2c2"),
        (".Cage~5~R1C1~R2C3.Cage~0~R2C2~R3C3", "killer 5 r1c1 r2c3; killer r2c2 r3c3"),
        (".Cage~6~R1C1~R2C3~R2C3", "killer r1c1 r2c3; linear 6 r1c1 2*r2c3"),
        (".Sum~0_=_1_-2~R1C1~R2C3", "linear 0 r1c1 -2*r2c3"),
        (".WhiteDot~R1C1~R1C2~R2C2", "white-dot r1c1 r1c2; white-dot r1c2 r2c2"),
        (".LittleKiller~6~R1C3", "sum 6 r1c3 r2c2 r3c1"),
        (".XSum~C2~~6", "x-sum 6 r5c2"),
        (".Sandwich~5~R1", "sandwich 5 r1c0"),
        (".Quad~R2C2~1~1", "quadruple 1 1 r2c2 r2c3 r3c2 r3c3"),
        (".SameValues~2~R1C1~R1C2~R3C3~R3C4", "same-values r1c1 r1c2 / r3c3 r3c4"),
        // Bits 1 and 7 of the table, six to a character.
        (".Pair~CC~_name~R1C1~R2C3~~R4C1~R4C2", "pair 1-2 2-4 r1c1 r2c3 / r4c1 r4c2"),
        (".Regex~MS4q~R2C2~R2C3", "candidates 1 r2c2"),
        (".Or.And.~R1C1_1.~R1C2_2.End.~R4C4_3.End", "clause r1c1=1 r4c4=3; clause r1c2=2 r4c4=3"),
        // The origin moves to cells 0 and 10.
        (".Replicate~BQ~R1C1.Thermo~R1C1~R1C2.End", "thermo r1c1 r1c2; thermo r3c3 r3c4"),
    ] {
        means(&format!(".Shape~4x4{text}"), rules);
    }
    means("# A title\n.Shape~4x4\n\n.Thermo~R1C1\n~R1C2\n", "thermo r1c1 r1c2");
    means("https://example.org/?q=.Shape%7E4x4.Diagonal~-1", "diagonal-");
}

#[test]
fn odd_items_mean_what_they_do_in_iss() {
    for (text, rules) in [
        (".AllDifferent~R1C1~R2C3~R1C1", "extra-region r1c1 r2c3"),
        (".EqualSum~R1C1~-~R2C3~-", "clone r1c1 r2c3"),
        (".SameValues~3~R1C1~R2C3", "clone r1c1 r2c3"),
        (".Container.Container.Diagonal~1.End.End", "diagonal+"),
        (".Replicate~.Thermo~R1C1~R1C2.End.Diagonal~1", "diagonal+"),
        // An item without a clue or a line is no alternative.
        (".Or.XSum~R1~~.Pair~BB~_a.~R1C1_1.End", "candidates 1 r1c1"),
        // A later clue replaces only one at the same end, and only a sibling.
        (".XSum~R1~3~1.XSum~R1~~10", "x-sum 3 r1c0; x-sum 10 r1c5"),
        (".Quad~R1C2~1.And.Quad~R1C2~2.End", "contains 1 2 r1c2 r1c3 r2c2 r2c3"),
        (".Or.Sandwich~5~R1.Sandwich~2~R1.End", "or ( sandwich 5 r1c0 ) ( sandwich 2 r1c0 )"),
        (".NoBoxes.Jigsaw~0011001122332233.Jigsaw~0111101111011110", "diagonal-"),
        // The pattern is `1(2|3)+?`, in which all but the 1 is optional.
        (".Regex~MSgyfDMpKz8~R1C1", "candidates 1 r1c1"),
    ] {
        means(&format!(".Shape~4x4~4~Sudoku{text}"), rules);
    }
}

#[test]
fn what_iss_refuses_or_we_cannot_state_is_refused_with_its_cause() {
    for (text, cause) in [
        (".Shape~6x9~8", "fewer values"),
        (".Shape~9x9~2-10", "malformed"),
        (".Shape~17x2", "more than the 16"),
        (".Shape~9x9~~Torus", "`Torus`"),
        (".Shape~VA~9.Var~A~~3x3", "names the cell group `VA`"),
        (".Shape~4x4.RegionSize~8", "more cells than there are values"),
        (".Shape~4x4~~Raw.AntiKing", "on a `Raw` board"),
        (".Shape~4x4~~Raw.Sandwich~5~R1", "on a raw board"),
        (".Shape~4x4~0-3.AntiTaxicab", "start at 1"),
        (".Shape~4x4~0-3.XSum~R1~0", "a clue of 0"),
        (".Shape~4x4~0-3.~R1C1_4", "the value 4"),
        (".Shape~9x9~0-8.Entropic~R1C1~R1C2", "the values 1 to 9"),
        (".Shape~6x6~9.Windoku", "needs a `RegionSize`"),
        (".Shape~4x6.Diagonal~1", "not square"),
        (".Shape~4x4.Shape~6x6", "contradicts"),
        (".Var~a", "malformed"),
        (".Var~A~~60000x60000", "limit"),
        (".Var~A.~VA1_1", "`VA1` in"),
        (".Var~A~~2.~VA3_1", "`VA3` in"),
        // That is where the extra cell lies on our board.
        (".Shape~4x4.Var~A.~R6C1_1", "`R6C1` in"),
        (".Shape~2x2.Var~A~~2.Replicate~E.Thermo~R2C1~VA1.End", "has a copy that leaves"),
        (".Shape~3x3.Var~A~~3.Replicate~AB.~R3C1_1.End", "has a copy that leaves"),
        (".Shape~2x2.Var~A~~2.WhiteDot~R2C1~VA1", "share a side"),
        (".ConnectedValues~VA~1", "no `Var`"),
        (".~CC1_1.ChaosConstruction", "`ChaosConstruction` is not supported"),
        (".Shape~9x9~0-9.Doppelganger", "`Doppelganger` is not supported"),
        (".YinYang", "`YinYang` is not supported"),
        (".Fortress~R1C1", "`Fortress` is not known"),
        (".Replicate~.Fortress~R1C1.End", "`Fortress` is not known"),
        (".Cage~x~R1C1", "malformed"),
        (".Lockout~R1C1~R1C2~R1C3", "malformed"),
        (".WhiteDot~2~R1C1~R1C2", "malformed"),
        (".Shape~4x4.Replicate~BAQ.~R1C1_1.End", "malformed"),
        (".And.Thermo~R1C1~R1C2", "no `End`"),
        (".Thermo~R1C1~R1C2.End", "ends nothing"),
        (".Or.NoBoxes.~R1C1_1.End", "cannot stand within"),
        (".Replicate~B.Sandwich~5~R1.End", "cannot stand within"),
        (".StrictXV.Or.V~R1C1~R1C2.End", "inside `Or`"),
        (".Sum~3_=_1_1_1~R1C1~R1C2", "one factor for each cell"),
        (".Shape~4x4.NoBoxes.Jigsaw~0001111122223333", "wrong size"),
        // The pattern is `(12*)?`.
        (".Regex~KDEyKik_~R1C1", "optional group"),
        (&format!(".Shape~4x4{}", ".Or".repeat(1000)), "nesting"),
        (&format!("{}.And.End{}", ".Replicate~____".repeat(7), ".End".repeat(7)), "limit"),
    ] {
        builtin("", text).code(2).stderr(contains(cause));
    }
}

#[test]
fn the_box_is_the_squarest_that_tiles_the_board() {
    for (text, first_line) in [
        (".Shape~6x8", "p 4 2"),
        (".Shape~6x4", "p 2 3"),
        (".Shape~6x6~9", "p 3 2"),
        (".Shape~6x6~9.RegionSize~6.RegionSize~9", "p 3 3"),
    ] {
        call("sudoku-explain show --format grid", text).success().stdout(contains(first_line));
    }
    SmallBoard::new(2, 4, 1..=4).check(".Shape~2x4", has_boxes_2x4);
    SmallBoard::new(2, 4, 1..=4).check(".Shape~2x4.NoBoxes", |_| true);
    SmallBoard::new(2, 2, 1..=4).check(".Shape~2x2~4.RegionSize~4", |g| as_set(g).len() == 4);
    SmallBoard::new(2, 2, 0..=1).raw().check(".Shape~2x2~0-1~Raw.~R1C1_0", |g| g[0] == 0);
}

#[test]
fn regions_and_clues_follow_a_rectangle() {
    let cases: [(&str, Definition); 9] = [
        (".Jigsaw~001011", |g| differ(at(g, [0, 1, 3])) && differ(at(g, [2, 4, 5]))),
        (".RegionSameValues", |g| as_set(&g[..3]) == as_set(&g[3..])),
        (".Sandwich~2~R1", |g| between_crusts(&g[..3]) == [2]),
        (".XSum~R2~~6", |g| g[5] <= 3 && g[3..].iter().rev().take(g[5] as usize).sum::<i32>() == 6),
        (".Skyscraper~C3~~2", |g| g[5] < g[2]),
        (".NumberedRoom~R1~4", |g| g[0] <= 3 && g[g[0] as usize - 1] == 4),
        (".LittleKiller~5~R1C3", |g| g[2] + g[4] == 5),
        (".LittleKiller~5~R2C3", |g| g[5] + g[1] == 5),
        (".Replicate~R.Thermo~R1C1~R1C2.End", |g| g[0] < g[1] && g[4] < g[5]),
    ];
    for (text, definition) in cases {
        SmallBoard::new(2, 3, 1..=4).check(&format!(".Shape~2x3~4{text}"), definition);
    }
    SmallBoard::new(2, 4, 1..=4).check(".Shape~2x4.NoBoxes.DisjointSets.Windoku", |_| true);
    let windows = stdout(call("sudoku-explain show --format grid", ".Shape~4x6.Windoku"));
    assert_eq!(windows.matches("extra-region").count(), 1);
    assert!(windows.contains("extra-region r2c2 r2c3 r2c4 r3c2 r3c3 r3c4"));
}

#[test]
fn a_zero_counts_as_it_is_written() {
    let cases: [(&str, Definition); 12] = [
        (".~R1C1_0~R2C2_0_3", |g| g[0] == 0 && g[4] % 3 == 0),
        (".Arrow~R1C1", |g| g[0] == 0),
        (".Cage~0~R1C1~R2C2", |g| g[0] != g[4]),
        (".Sum~0~R1C1~R2C2", |g| g[0] + g[4] == 0),
        (".Or.Renban~R1C1~R1C1.Lunchbox~0~R1C2.~R2C3_1.End", |g| g[5] == 1),
        (".SumLine~3~R1C1~R2C2", |g| (g[0] + g[4]) % 3 == 0),
        (".SumLine~3~R1C1~R2C2~LOOP", |g| [3, 6].contains(&(g[0] + g[4]))),
        (".Skyscraper~C1~1", |g| g[0] > g[3] || g[0] == 0),
        (".Indexing~C~R1C2", |g| g[1] > 0 && g[g[1] as usize - 1] == 2),
        // Bits 1 and 7 of the table.
        (".Pair~CC~~R1C1~R2C2", |g| [[0, 1], [1, 3]].contains(&at(g, [0, 4]))),
        // The pattern is `0.`.
        (".Regex~MC4~R1C2~R1C3", |g| g[1] == 0),
        // Its one state starts and accepts, and reads only the first of two symbols.
        (".NFA~QGoA~~R1C1~R2C2", |g| g[0] + g[4] == 0),
    ];
    for (text, definition) in cases {
        SmallBoard::new(2, 3, 0..=3).check(&format!(".Shape~2x3~0-3{text}"), definition);
    }
}

/// Two cells of at least 2 make more than 3, so ISS never fills a sandwich of 3 with a 1 and a 2.
#[test]
fn a_sandwich_from_zero_is_no_longer_than_one_from_one() {
    let is_three: Definition = |g| between_crusts(g) == [3];
    SmallBoard::new(1, 5, 0..=4).check(".Shape~1x5~0-4.Sandwich~3~R1", is_three);
    SmallBoard::new(1, 4, 0..=5).check(".Shape~1x4~0-5.Lunchbox~3~R1C1~R1C2~R1C3~R1C4", is_three);
}

#[test]
fn only_the_first_cell_of_a_pill_may_be_zero_or_above_nine() {
    let pill = ".PillArrow~2~R1C2~R1C1~R1C3~R1C3";
    let definition: Definition = |g| 10 * g[0] + g[1] == 2 * g[2] && (1..=9).contains(&g[1]);
    SmallBoard::new(1, 3, 1..=15).check(&format!(".Shape~1x3~15{pill}"), definition);
    SmallBoard::new(1, 3, 0..=9).check(&format!(".Shape~1x3~0-9{pill}"), definition);
}

#[test]
fn the_cells_of_a_var_are_a_grid_of_their_own() {
    // The board is cells 0 to 2, `VA` is 3, and `VB1` to `VB5` are 4 to 8, with three in their first row.
    let cases: [(&str, Definition); 6] = [
        (".Arrow~R1C1~VA~VB5", |g| g[0] == g[3] + g[8]),
        (".Whisper~2~VA~R1C2.~VA_1", |g| g[1] == 3),
        (".GreaterThan~VB2~VB3~VB4~VB5.Thermo~R1C1~VB5", |g| g[0] < g[8] && g[8] < g[5]),
        (".Quad~VB1~1~1~1~1.SameValues~2~VB5~R1C3", |g| g[2] == 1),
        (".Replicate~J~VB1.Thermo~VB1~VB2.End.Thermo~VB5~R1C1", |g| g[0] == 3),
        (".ConnectedValues~VB~3.~VB1_3~VB3_3.SameValues~2~VB2~R1C1", |g| g[0] == 3),
    ];
    for (text, definition) in cases {
        let text = format!(".Shape~1x3.Var~B~label~5.Var~A{text}");
        SmallBoard::new(1, 3, 1..=3).with_extra(6).check(&text, definition);
    }
    let column = ".Shape~1x3.Var~A~~3x1.GreaterThan~VA1~VA2~VA3.SameValues~2~VA2~R1C1";
    SmallBoard::new(1, 3, 1..=3).check(column, |g| g[0] == 2);
    let below_grid = "1...............\n\n.Var~A.~VA_2.SameValues~2~VA~R1C2";
    builtin("--count", below_grid).stdout(format!("{}\n", 288 / 4 / 3));
}

#[test]
fn connected_values_form_one_piece_of_the_stated_size() {
    fn is_one_run(line: &[i32], holds: fn(i32) -> bool) -> bool {
        line.split(|&digit| !holds(digit)).filter(|run| !run.is_empty()).count() == 1
    }
    let row = SmallBoard::new(1, 5, 0..=2).raw();
    row.check(".Shape~1x5~0-2~Raw.ConnectedValues~~0", |g| is_one_run(g, |digit| digit == 0));
    row.check(".Shape~1x5~0-2~Raw.ConnectedValues~~0_2~3", |g| {
        is_one_run(g, |digit| digit != 1) && g.iter().filter(|&&digit| digit != 1).count() == 3
    });
    builtin("--count", ".Shape~1x5~0-2~Raw.ConnectedValues~~0~4000000000").stdout("0\n");
}
