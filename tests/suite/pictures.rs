//! Pictures and cages: what setters show.

use std::collections::BTreeSet;

use predicates::str::contains;
use serde_json::json;

use crate::backtracker::{cells, solutions};
use crate::support::*;
use crate::variant_rules::{Grid, ON_4X4};

const KILLER: &str = "fixtures/variants/killer.sudoku";

/// In each, the last rule cannot be drawn truly on a 9x9.
pub const MISLEADING: &[&str] = &[
    "white-dot r1c1 r1c4",
    "thermo r1c1 r1c3",
    "quadruple 1 r1c1 r1c4 r4c1 r4c4",
    "killer 5 r1c1 r2c2",
    "arrow 2 r1c2 r1c1 r2c1 r3c1",
    "clone r1c1 r1c2 r5c6 r5c5",
    "clone r1c1 r2c1 r2c2 r3c2",
    "region-sum r1c3 r1c4 r2c4 r1c3",
    "sandwich 5 r0c2; x-sum 20 r0c2",
    "white-dot r1c1 r1c2; black-dot r1c2 r1c1",
    "killer 3 r1c1 r1c2; killer 5 r1c2 r1c3",
    "extra-region r1c1 r2c4; extra-region r2c4 r5c5",
    "lockout r1c6 r2c6 r3c6; thermo r1c6 r1c5",
    "arrow r8c1 r8c2 r8c3; between r8c3 r9c3 r9c4",
    "thermo r3c1 r3c2 r3c3; thermo r3c5 r3c4 r3c3",
    "thermo r2c1 r2c2 r2c3; thermo r1c2 r2c2 r3c3",
    "thermo r2c1 r2c2 r2c3; odd r2c2",
    "renban r1c1 r1c2; renban r1c2 r1c3",
    "renban r1c1 r1c2 r1c3; whisper r1c2 r1c3",
    "between r1c1 r1c2 r1c3; double-arrow r1c2 r2c2 r3c2",
    "maximum r2c2; palindrome r2c2 r3c3 r3c4",
];

/// In each, all rules can be drawn on a 9x9, though they meet.
pub const CLEAR: &[&str] = &[
    "thermo r2c1 r2c2 r2c3; thermo r1c2 r2c2 r3c2",
    "thermo r2c1 r2c2 r2c3; thermo r2c1 r2c2 r3c2",
    "arrow 2 r1c1 r1c2 r2c1 r3c1; arrow 2 r1c1 r1c2 r1c3 r1c4",
    "between r1c1 r1c2 r1c3; between r1c3 r2c3 r3c3",
    "whisper r1c1 r1c2 r1c3; whisper r1c2 r2c2 r1c1",
    "renban r1c1 r1c2 r2c2 r1c1; whisper r2c2 r2c3; white-dot r1c1 r1c2",
    "extra-region r1c1 r1c2; extra-region r2c1 r2c2; extra-region r5c5 r7c7",
    "clone r1c1 r1c2 r5c5 r5c6; clone r3c3 r4c3 r7c8 r8c8",
    "sandwich 5 r10c2; x-sum 20 r0c2",
];

pub fn texts(svg: &str) -> Vec<&str> {
    let elements = svg.lines().filter_map(|line| line.strip_suffix("</text>"));
    elements.map(|element| element.split_once('>').unwrap().1).collect()
}

#[test]
fn each_value_and_total_is_text_and_givens_are_bold() {
    let grid = stdout(builtin(&format!("--format line {KILLER}"), ""));
    let file = std::fs::read_to_string(KILLER).unwrap();
    let totals =
        file.lines().filter_map(|line| line.strip_prefix("rule killer ")?.split(' ').next());
    let expected: Vec<_> = totals.chain(grid.trim().split_inclusive(|_| true)).collect();
    let svg = stdout(builtin(&format!("--format svg {KILLER}"), ""));
    assert_eq!(texts(&svg)[..expected.len()], expected);
    assert_eq!(stdout(builtin("--format svg", U)).matches("bold").count(), 15);
}

#[test]
fn a_title_stays_text() {
    let grid = vec![vec![json!({}); 4]; 4];
    let puzzle = json!({"size": 4, "grid": grid, "title": "</text><b>", "author": "A&\u{1}"});
    let link = stdout(call("sudoku-explain show --format link", puzzle.to_string()));
    let svg = stdout(call("sudoku-explain show --format svg", link).success());
    assert_eq!(texts(&svg)[0], "&lt;/text&gt;&lt;b&gt;");
    assert!(texts(&svg)[1].starts_with("by A&amp;") && !svg.contains('\u{1}'));
}

/// The picture of an empty 9x9 with these rules.
fn picture(rules: &str) -> String {
    let command = format!("sudoku-explain show --format svg {}", rule_flags(rules));
    stdout(call(&command, ".".repeat(81)).success())
}

pub fn words(svg: &str) -> String {
    texts(svg).join(" ")
}

pub fn height(svg: &str) -> f64 {
    svg.split(r#"height=""#).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

#[test]
fn each_rule_has_a_sentence_and_is_named_only_if_it_is_listed() {
    let rules: BTreeSet<_> = ON_4X4.iter().flat_map(|case| case.0.split("; ")).collect();
    for rule in rules {
        let command = format!("sudoku-explain show --format svg {}", rule_flags(rule));
        let words = words(&stdout(call(&command, EMPTY_4X4).success()));
        let name = rule.split(' ').next().unwrap();
        if words.contains("Not drawn") {
            let text = rule.replace(' ', "").replace('>', "&gt;");
            assert!(words.replace(' ', "").ends_with(&text), "{rule}: {words}");
        } else {
            assert!(words.ends_with('.') && !words.contains(['{', '}']), "{rule}: {words}");
            assert!(!name.contains('-') || !words.contains(name), "{rule}: {words}");
        }
    }
}

#[test]
fn a_rule_whose_drawing_would_mislead_is_listed() {
    for &rules in MISLEADING {
        let last = rules.rsplit("; ").next().unwrap();
        let words = words(&picture(rules));
        assert!(
            words.ends_with(last) && words.matches("Not drawn").count() == 1,
            "{rules}: {words}"
        );
    }
}

#[test]
fn rules_that_meet_clearly_are_all_drawn() {
    for &rules in CLEAR {
        assert!(!picture(rules).contains("Not drawn"), "{rules}");
    }
}

#[test]
fn a_legend_has_the_numbers_and_colours_of_this_puzzle() {
    let rules = "whisper r1c1 r1c2; whisper 4 r2c1 r2c2; white-dot 3 r3c1 r3c2; negative-difference; \
        clone r5c1 r6c4; clone r5c5 r7c7; clone r7c7 r9c1";
    let words = words(&picture(rules));
    for part in [
        "green line differ by at least 5.",
        "orange line differ by at least 4.",
        "never differ by 1 or 3.",
        "The grey areas",
        "The yellow areas",
    ] {
        assert!(words.contains(part), "{part}: {words}");
    }
    assert_eq!(words.matches("areas").count(), 2);
}

#[test]
fn a_listed_rule_stands_under_the_sentence_with_its_own_number() {
    let words = words(&picture("whisper r1c1 r1c3; whisper 2 r2c1 r2c3; whisper r3c1 r3c3"));
    assert!(words.contains("at least 2. whisper 2 r2c1 r2c3 Not drawn"), "{words}");
    assert!(words.ends_with("at least 5. whisper r1c1 r1c3 whisper r3c1 r3c3"), "{words}");
}

#[test]
fn regions_that_do_not_hang_together_have_labels() {
    let command = "sudoku-explain show --format svg --rule 'regions 1212343412123434'";
    assert!(texts(&stdout(call(command, EMPTY_4X4))).concat().starts_with("aaaabbbbccccdddd"));
}

#[test]
fn other_symbols_than_the_numbers_have_a_key_beside_rules() {
    let svg = stdout(builtin("--format svg --symbols 0123 --rule 'killer 3 r1c1 r1c2'", EMPTY_4X4));
    assert!(words(&svg).contains("the symbols 0 1 2 3 count as 1 to 4"));
}

#[test]
fn a_long_list_is_cut_after_the_height_of_the_grid_and_counts_the_rest() {
    let rules: Vec<_> = (1..=100).map(|total| format!("sum {total} r1c1 r5c5")).collect();
    let svg = picture(&rules.join("; "));
    let listed = texts(&svg).iter().filter(|text| text.ends_with("r5c5")).count();
    assert!(
        listed > 10 && words(&svg).ends_with(&format!("{} more rules are left out.", 100 - listed))
    );
    assert!(height(&svg) < 2.1 * height(&stdout(builtin("--format svg", ESCARGOT))));
}

#[test]
fn a_picture_says_what_it_has_not_read() {
    let input = format!("# cage 3 A1 A2\n{EMPTY_4X4}\n");
    let svg = stdout(call("sudoku-explain show --ignore-unread --format svg", input));
    assert!(words(&svg).contains("Left out, though it may be a rule: # cage 3 A1 A2"), "{svg}");
}

#[test]
fn only_a_picture_of_several_puzzles_numbers_them() {
    let numbers = |flags: &str, input: &[&str]| {
        let svg = stdout(builtin(&format!("{flags} --format svg"), lines(input)));
        let numbers = texts(&svg).into_iter().filter_map(|text| text.strip_prefix("No. "));
        numbers.collect::<String>()
    };
    assert_eq!(numbers("--all --limit 2", &[EMPTY_4X4, U, EMPTY_4X4]), "11233");
    assert_eq!(numbers("--all --limit 2", &[EMPTY_4X4]), "");
}

/// The first cage is right, and no two values of a 4x4 add up to 8.
#[test]
fn the_rule_to_blame_has_a_dagger_in_its_own_cells() {
    let rules = rule_flags("killer 3 r1c1 r1c2; killer 8 r4c1 r4c2");
    let svg =
        stdout(call(&format!("sudoku-explain repair --format svg {rules}"), EMPTY_4X4).code(1));
    let daggers: Vec<_> = svg.lines().filter(|line| line.ends_with(">†</text>")).collect();
    let y: f64 = daggers[0].split('"').nth(3).unwrap().parse().unwrap();
    assert!(daggers.len() == 1 && (3.0 * 48.0..4.0 * 48.0).contains(&y), "{daggers:?}");
    assert!(!svg.contains("standard input"));
    let svg = stdout(call("sudoku-explain redundant --format svg --rule 'odd r1c1'", U));
    assert_eq!(svg.matches(">†</text>").count(), 1);
}

#[test]
fn a_picture_holds_200_results_and_says_so() {
    let svg = stdout(builtin("--all --format svg", EMPTY_4X4).code(2).stderr(contains("200")));
    assert!(texts(&svg).len() == 200 * 16 && svg.ends_with("</svg>\n"));
}

#[test]
fn cages_on_a_terminal_are_not_read_back_as_a_classic_puzzle() {
    for command in ["sudoku-explain show", "run --solver builtin"] {
        let drawing = stdout(call(&format!("{command} --format box {KILLER}"), "").success());
        assert!(drawing.starts_with("┌15━") && drawing.matches("rule").count() == 1, "{drawing}");
        builtin("", drawing).code(2);
    }
}

#[test]
fn redundant_rules_are_those_that_the_backtracker_can_spare() {
    let cages: [&[i32]; 5] = [&[11, 12], &[13, 14], &[21, 31], &[13, 23, 32], &[24, 34]];
    let puzzle = "12..............";
    let total = |grid: &[u16], cells: &[i32]| {
        cells.iter().map(|&cell| Grid(grid).of([cell])[0]).sum::<i32>()
    };
    let cages = cages.map(|places| (total(&cells(S), places), places));
    let all = solutions(2, 2, &cells(puzzle), usize::MAX);
    let is_spare = |&place: &usize| {
        let holds = |grid: &[u16], i: usize| i == place || total(grid, cages[i].1) == cages[i].0;
        all.iter().filter(|grid| (0..cages.len()).all(|i| holds(grid, i))).count() == 1
    };
    let spare: Vec<_> = (0..cages.len()).filter(is_spare).collect();
    assert!((1..cages.len()).contains(&spare.len()), "{spare:?}");
    let rules = cages.map(|(total, places)| {
        places.iter().fold(format!("little-killer {total}"), |text, c| {
            format!("{text} r{}c{}", c / 10, c % 10)
        })
    });
    let ask = |format| {
        stdout(call(
            &format!(
                "sudoku-explain redundant --format {format} {}",
                rule_flags(&rules.join("; "))
            ),
            puzzle,
        ))
    };
    assert_eq!(
        json_lines(&ask("json"))[0]["redundant_rules"],
        json!(Vec::from_iter(spare.iter().map(|&i| &rules[i])))
    );
    let places: Vec<_> = spare.iter().map(|place| format!("rule{}", place + 1)).collect();
    assert!(ask("line").trim().ends_with(&places.join(" ")));
}

/// Whether the cells, each as a row and a column, hang together.
fn are_connected(mut cells: Vec<(i32, i32)>) -> bool {
    let mut stack = Vec::from_iter(cells.pop());
    while let Some((row, column)) = stack.pop() {
        stack.extend(cells.extract_if(.., |(r, c)| (*r - row).abs() + (*c - column).abs() == 1));
    }
    cells.is_empty()
}

#[test]
fn generated_killers_and_jigsaws_are_connected_and_certified_unique() {
    for flags in [
        "--killer",
        "--jigsaw",
        "--box 3x2 --killer --jigsaw --rule diagonal-",
        "--box 2x2 --killer",
    ] {
        let puzzles = stdout(call(&format!("sudoku-gen --count 2 --seed 1 {flags}"), "").success());
        let records =
            json_lines(&stdout(builtin("--unique --certify --format json", puzzles).success()));
        assert_eq!(records.len(), 2);
        for record in records {
            let givens = record["puzzle"].as_str().unwrap();
            let (side, mut caged) = (givens.len().isqrt() as i32, 0);
            for rule in
                record["rules"].as_array().unwrap().iter().map(|rule| rule.as_str().unwrap())
            {
                if let Some(map) = rule.strip_prefix("regions ") {
                    let region = |label| (0..).zip(map.chars()).filter(move |cell| cell.1 == label);
                    assert!(map.chars().all(|label| are_connected(
                        region(label).map(|(i, _)| (i / side, i % side)).collect()
                    )));
                } else if rule.starts_with("killer") {
                    let place =
                        |name: &str| (name[1..2].parse().unwrap(), name[3..].parse().unwrap());
                    let cage: Vec<_> = rule.split(' ').skip(2).map(place).collect();
                    caged += cage.len();
                    assert!((2..=6).contains(&cage.len()) && are_connected(cage), "{rule}");
                }
            }
            assert!(
                !flags.contains("killer")
                    || caged == givens.len() && givens.chars().all(|c| c == '.')
            );
            assert_eq!(record["rules"].to_string().contains("regions"), flags.contains("jigsaw"));
        }
    }
}
