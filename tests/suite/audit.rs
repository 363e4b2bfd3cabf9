//! Judging other people's formulas, and splitting a puzzle.

use predicates::str::contains;
use proptest::prelude::*;

use crate::backtracker::{cells, is_valid, solutions};
use crate::properties::seeded;
use crate::support::*;

pub fn verdict(flags: &str, formula: &str) -> serde_json::Value {
    json_lines(&stdout(call(&format!("sudoku-explain audit --format json {flags}"), formula)))
        .remove(0)
}

#[test]
fn each_of_our_own_encodings_is_right() {
    for (puzzle, encoding) in
        [".".repeat(16), ".".repeat(81)].iter().flat_map(|p| ENCODINGS.map(|e| (p, e)))
    {
        for (flags, own) in [("", ""), ("", "--amo sequential"), ("--numbering decimal", "")] {
            let formula =
                stdout(call(&format!("sudoku2cnf --encoding {encoding} {flags} {own}"), &**puzzle));
            let expected =
                if encoding == "triad" || !own.is_empty() { "sound" } else { "equivalent" };
            assert_eq!(
                verdict(flags, &formula)["status"],
                expected,
                "{puzzle} {encoding} {flags} {own}"
            );
        }
    }
}

#[test]
fn each_at_most_one_form_with_helpers_is_sound() {
    for form in FORMS_WITH_HELPERS {
        for encoding in ["minimal", "extended", "reduced"] {
            let line = format!("sudoku2cnf --encoding {encoding} --amo {form}");
            let formula = stdout(call(&line, ESCARGOT).success());
            let judged = verdict("--puzzle fixtures/escargot.sudoku", &formula);
            assert_eq!(judged["status"], "sound", "{line}");
        }
    }
}

#[test]
fn givens_and_rules_are_held_against_the_formula() {
    let (scratch, rule) = (Scratch::new(), "--rule 'killer 5 r1c1 r2c3'");
    let puzzle = format!("--puzzle {}", scratch.write("puzzle", T));
    let encode = |flags: &str, puzzle: &str| stdout(call(&format!("sudoku2cnf {flags}"), puzzle));
    for (formula, flags, status) in [
        (encode("", T), &*puzzle, "equivalent"),
        (encode("--encoding minimal", T), "", "equivalent"),
        (encode("", EMPTY_4X4), &*puzzle, "too-weak"),
        (encode("", U), &*puzzle, "too-strong"),
        (encode(rule, EMPTY_4X4), rule, "sound"),
        (encode("", EMPTY_4X4), rule, "too-weak"),
        (encode(rule, EMPTY_4X4), "", "too-strong"),
    ] {
        assert_eq!(verdict(flags, &formula)["status"], status, "{flags}");
    }
}

/// The minimal encoding of a 4x4, written out here.
pub fn minimal(var: fn(i32, i32) -> i32) -> Vec<Vec<i32>> {
    let are_peers = |a: i32, b: i32| {
        a / 4 == b / 4 || a % 4 == b % 4 || (a / 8, a % 4 / 2) == (b / 8, b % 4 / 2)
    };
    let pairs = (0..16).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| are_peers(a, b));
    let differ = pairs.flat_map(|(a, b)| (1..=4).map(move |v| vec![-var(a, v), -var(b, v)]));
    (0..16).map(|cell| (1..=4).map(|v| var(cell, v)).collect()).chain(differ).collect()
}

pub fn text(clauses: &[Vec<i32>]) -> String {
    clauses
        .iter()
        .map(|lits| lits.iter().map(|lit| format!("{lit} ")).collect::<String>() + "0\n")
        .collect()
}

#[test]
fn an_untidy_file_is_judged_and_another_numbering_is_not() {
    let formula = text(&minimal(|cell, value| 4 * cell + value)).repeat(2).replace('\n', " ");
    let assert = call(
        "sudoku-explain audit --format line",
        format!("c old line ends\rp cnf 64 7\r\n{formula}\n%\n0\n"),
    );
    assert.success().stdout("equivalent\n").stderr(contains("header"));
    let decimal = text(&minimal(|cell, value| 100 * (cell / 4) + 10 * (cell % 4) + 110 + value));
    let by_value = text(&minimal(|cell, value| 16 * (value - 1) + cell + 1));
    for (formula, flags, cause) in [
        (&*decimal, "--numbering standard", "fit --numbering decimal"),
        (&by_value, "", "no numbering"),
        ("1 -70 33 0\n", "", "no numbering"),
    ] {
        call(&format!("sudoku-explain audit --format line {flags}"), formula)
            .code(2)
            .stdout("invalid\n")
            .stderr(contains(cause));
    }
}

/// The variable for a row, a column and a value, all from 0.
type Numbering = fn(i32, i32, i32) -> i32;

/// The minimal encoding of a 9x9 with these boxes.
/// With `helpers`, each pair's clause goes through a variable of its own.
fn course(boxes: &[i32], var: Numbering, helpers: bool) -> String {
    let box_of = |cell: i32| cell / 27 * 3 + cell % 9 / 3;
    let are_peers = |a: i32, b: i32| {
        a / 9 == b / 9 || a % 9 == b % 9 || box_of(a) == box_of(b) && boxes.contains(&box_of(a))
    };
    let var = |cell: i32, value| var(cell / 9, cell % 9, value);
    let mut clauses: Vec<Vec<_>> = (0..81).map(|c| (0..9).map(|v| var(c, v)).collect()).collect();
    for (a, b) in
        (0..81).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|&(a, b)| are_peers(a, b))
    {
        for (x, y) in (0..9).map(|v| (var(a, v), var(b, v))) {
            let helper = 729 + clauses.len() as i32;
            clauses.extend(if helpers {
                vec![vec![-x, helper], vec![-helper, -y]]
            } else {
                vec![vec![-x, -y]]
            });
        }
    }
    text(&clauses)
}

const ALL_BOXES: [i32; 9] = [0, 1, 2, 3, 4, 5, 6, 7, 8];

/// Two boxes of a band or stack imply its third (Demoen and Garcia de la Banda). One does not.
#[test]
fn boxes_that_follow_by_counting_may_be_missing() {
    let standard = |r, c, v| 81 * r + 9 * c + v + 1;
    for (boxes, status) in [
        (&ALL_BOXES[..8], "equivalent"),
        (&[0, 1, 3, 4], "equivalent"),
        (&[0, 1, 2, 3], "too-weak"),
        (&[0, 4, 8], "too-weak"),
    ] {
        assert_eq!(verdict("", &course(boxes, standard, false))["status"], status, "{boxes:?}");
    }
}

#[test]
fn a_numbering_with_an_offset_or_gaps_or_in_another_order_gets_no_verdict() {
    let numberings: [(Numbering, &str, bool); 8] = [
        (|r, c, v| 81 * r + 9 * c + v + 2, "", false),
        (|r, c, v| 81 * (r + 1) + 9 * (c + 1) + v + 1, "", false),
        (|r, c, v| 256 * r + 16 * c + v + 1, "", false),
        (|r, c, v| 100 * r + 10 * c + v + 1, "", false),
        (|r, c, v| 100 * r + 10 * c + v + 1, "--numbering decimal", false),
        (|r, c, v| 81 * v + 9 * r + c + 1, "", true),
        (|r, c, v| 81 * v + 9 * r + c + 1, "--rule diagonals", false),
        (|r, c, v| 81 * (r / 3 * 3 + c / 3) + 9 * (r % 3 * 3 + c % 3) + v + 1, "", false),
    ];
    for (var, flags, helpers) in numberings {
        let verdict = verdict(flags, &course(&ALL_BOXES, var, helpers));
        assert!(verdict["message"].to_string().contains("fit no numbering"), "{verdict}");
    }
    let small = text(&minimal(|cell, value| 4 * cell + value));
    assert_eq!(verdict("--box 3x3", &small)["message"], "its variables fit a grid of side 4");
    assert_eq!(verdict("--box 3x3", "")["status"], "invalid");
    // Variable 18 says that r2c1 holds 2.
    let transposed = verdict("--puzzle .2..............", &format!("18 0 {small}"));
    assert_eq!(transposed["status"], "invalid");
}

#[test]
fn no_numbering_is_advised_that_does_not_fit_either() {
    let compact = |puzzle| stdout(call("sudoku2cnf --compact", puzzle).success());
    let open_cells = std::fs::read_to_string("fixtures/cases/audit-open-cells.cnf").unwrap();
    let by_value = std::fs::read_to_string("fixtures/cases/audit-value-first.cnf").unwrap();
    for (formula, flags) in [
        (open_cells, String::new()),
        (by_value, String::new()),
        (compact(ESCARGOT), String::new()),
        (compact(ESCARGOT), format!("--puzzle {ESCARGOT}")),
        (compact(T), String::new()),
        (compact(T), format!("--puzzle {T}")),
        (compact(HAS_373), format!("--puzzle {HAS_373}")),
    ] {
        for numbering in ["", "--numbering standard", "--numbering decimal"] {
            let verdict = verdict(&format!("{numbering} {flags}"), &formula);
            assert!(verdict["numbering"].is_null(), "{verdict}");
            // This hint names the flag, but advises no numbering.
            let hint = "; for any other, give --numbering with an expression in r, c and d";
            let reasons = verdict["message"].as_str().unwrap().strip_suffix(hint).unwrap();
            assert!(!reasons.contains("--numbering"), "{verdict}");
            assert_eq!(verdict["status"], "invalid");
            assert!(verdict["message"].to_string().contains("fit no numbering"), "{verdict}");
        }
    }
}

/// Each clause is tied to a helper that is pinned, so none shows the size or the box.
#[test]
fn a_right_formula_passes_however_little_its_clauses_show() {
    let plain = stdout(call("sudoku2cnf --box 2x3 --bare --encoding minimal", ".".repeat(36)));
    let clauses = plain.lines().filter(|line| !line.starts_with(['c', 'p']));
    let hidden: String = clauses.map(|clause| format!("-217 {clause}\n")).collect();
    let verdict = verdict("", &(hidden + "217 0\n"));
    assert_eq!([&verdict["status"], &verdict["box"]], ["sound", "2x3"]);
}

#[test]
fn two_values_in_one_cell_are_no_givens() {
    let rules = text(&minimal(|cell, value| 4 * cell + value));
    assert_eq!(verdict("", &format!("1 0 2 0 {rules}"))["status"], "too-strong");
    let message = &verdict("", &format!("1 0 6 0 1 0 {rules}"))["message"];
    assert_eq!(message, "with 2 givens set aside, its models are exactly the solutions");
}

/// Whether the clauses have a model that is no grid. A set of values is tried for each cell in turn.
fn has_stray_model(clauses: &[Vec<i32>], sets: &mut Vec<u16>) -> bool {
    let known = 4 * sets.len() as i32;
    let may_hold = |&lit: &i32| lit.abs() > known || holds(sets, lit);
    if !clauses.iter().all(|lits| lits.iter().any(may_hold)) {
        return false;
    } else if sets.len() == 16 {
        return !is_grid(sets);
    }
    (0..16).any(|set| {
        sets.push(set);
        (has_stray_model(clauses, sets), sets.pop()).0
    })
}

fn holds(sets: &[u16], lit: i32) -> bool {
    ((sets[(lit.abs() - 1) as usize / 4] >> ((lit.abs() - 1) % 4)) & 1 == 1) == (lit > 0)
}

fn is_grid(sets: &[u16]) -> bool {
    let values: Vec<_> = sets.iter().map(|set| set.trailing_zeros() as u16 + 1).collect();
    sets.iter().all(|set| set.is_power_of_two()) && is_valid(2, 2, &values)
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_changed_clause_gets_the_verdict_of_brute_force(
        place in any::<prop::sample::Index>(),
        added in prop::option::of(prop::collection::vec((1..=64i32, any::<bool>()), 2..5)),
    ) {
        let mut clauses = minimal(|cell, value| 4 * cell + value);
        match added {
            Some(lits) => clauses.push(lits.iter().map(|&(var, sign)| if sign { var } else { -var }).collect()),
            None => drop(clauses.remove(place.index(clauses.len()))),
        }
        let is_model = |sets: &[u16]| clauses.iter().all(|lits| lits.iter().any(|&lit| holds(sets, lit)));
        let sets_of = |grid: &[u16]| grid.iter().map(|&v| (1 << v) >> 1).collect::<Vec<u16>>();
        let expected = if has_stray_model(&clauses, &mut Vec::new()) {
            "too-weak"
        } else if solutions(2, 2, &[0; 16], usize::MAX).iter().all(|grid| is_model(&sets_of(grid))) {
            "equivalent"
        } else {
            "too-strong"
        };
        let verdict = verdict("", &text(&clauses));
        prop_assert_eq!(&verdict["status"], expected);
        if let Some(grid) = verdict["grid"].as_str() {
            let marks = sets_of(&cells(grid));
            let sets: Vec<u16> = marks.chunks(marks.len() / 16).map(|cell| cell.iter().sum()).collect();
            prop_assert!(is_model(&sets) == (expected == "too-weak") && is_model(&sets) != is_grid(&sets));
        }
    }
}

#[test]
fn the_parts_have_each_solution_once() {
    for (puzzle, flags, parts) in [
        (HAS_373, "--parts 20", 20),
        (T, "--parts 5", 2),
        (EMPTY_4X4, "--parts 7 --rule diagonals", 7),
    ] {
        let split = stdout(call(&format!("sudoku-explain split {flags}"), puzzle).success());
        assert_eq!(
            stdout(builtin("--count --format line", &*split).success()).lines().count(),
            parts
        );
        let rule = flags.splitn(3, ' ').nth(2).unwrap_or_default();
        let whole = stdout(builtin(&format!("--all {rule}"), puzzle));
        let joined = stdout(builtin("--all --format line", split)).replace("\n\n", "\n");
        assert_eq!(sorted_lines(&joined), sorted_lines(&whole));
    }
    call("sudoku-explain split --parts 2", UNSOLVABLE).code(1).stdout("unsolvable\n");
}

/// The grid is cyclic, so its first two rows can swap values in each of four cycles of columns.
#[test]
fn parts_read_back_in_any_of_the_usual_symbols() {
    for symbols in ["123456789ABCDEFG", "0123456789abcdef", "ABCDEFGHIJKLMNOP"] {
        let symbol = |i: usize| &symbols[(i % 16 + 4 * (i / 16) + i / 64) % 16..][..1];
        let puzzle = ".".repeat(32) + &(32..256).map(symbol).collect::<String>();
        let parts = stdout(call("sudoku-explain split --parts 2", &*puzzle).success());
        let joined = stdout(builtin("--all", parts).success()).replace("\n\n", "\n");
        assert_eq!(joined.lines().count(), 16, "{symbols}");
        assert!(joined.lines().all(|grid| grid.ends_with(&puzzle[32..])), "{symbols}");
    }
}
