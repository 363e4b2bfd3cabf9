//! Samurais: as people write their 21 rows, and as `sudoku-gen` makes them.

use predicates::str::contains;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use crate::board_judge::{Filling, TestBoard};
use crate::support::*;

const SHOW: &str = "sudoku-explain show --format json";

fn board() -> TestBoard {
    TestBoard {
        box_width: 3,
        box_height: 3,
        rows: 21,
        columns: 21,
        is_raw: false,
        grids: vec![(1, 1), (1, 13), (7, 7), (13, 1), (13, 13)],
        lowest: 1,
        highest: 9,
        extra: Vec::new(),
    }
}

/// A full samurai in which each row is a shifted one, with every third cell or so blank.
fn givens() -> Filling {
    let mut givens = Filling::new();
    for (row, column) in board().cells() {
        if (row * row + column) % 3 != 0 {
            givens.insert((row, column), ((row - 1) % 3 * 3 + (row - 1) / 3 + column - 1) % 9 + 1);
        }
    }
    givens
}

fn as_line(givens: &Filling) -> String {
    board().cells().iter().map(|cell| givens.get(cell).map_or(".".into(), i64::to_string)).collect()
}

/// The 21 rows, with these words for a blank and for a hole. A hole of `None` is left out.
fn rows(blank: &str, hole: Option<&str>, separator: &str) -> Vec<String> {
    let cells = board().cells();
    let givens = givens();
    let word = |cell| match givens.get(&cell) {
        Some(number) => Some(number.to_string()),
        None if cells.contains(&cell) => Some(blank.to_owned()),
        None => hole.map(String::from),
    };
    let row =
        |row| Vec::from_iter((1..=21).filter_map(|column| word((row, column)))).join(separator);
    (1..=21).map(row).collect()
}

fn text(rows: &[String]) -> String {
    rows.join("\n") + "\n"
}

#[track_caller]
fn assert_reads(text: &str, count: usize) {
    let records = json_lines(&stdout(call(SHOW, text).success()));
    assert_eq!(records.len(), count, "{text}");
    for record in records {
        assert_eq!(record["puzzle"], as_line(&givens()), "{text}");
        assert_eq!(record["rules"], serde_json::json!(["board samurai"]), "{text}");
    }
}

#[test]
fn its_holes_may_be_left_out_or_filled() {
    for blank in ["0", ".", "-"] {
        for hole in [None, Some(" "), Some("."), Some("0"), Some("*"), Some("x"), Some("#")] {
            for separator in ["", " ", ",", "\t"] {
                assert_reads(&text(&rows(blank, hole, separator)), 1);
            }
        }
    }
}

#[test]
fn it_is_read_from_a_sheet_a_list_and_a_drawing() {
    assert_reads(&text(&rows("", Some(""), ";")), 1);
    let trimmed: Vec<_> =
        rows("0", Some("."), "").iter().map(|row| row.trim_end_matches('.').into()).collect();
    assert_reads(&text(&trimmed), 1);
    for hole in [None, Some("0"), Some("-1")] {
        let lists: Vec<_> = rows("0", hole, ", ").iter().map(|row| format!("[{row}]")).collect();
        assert_reads(&format!("[{}]\n", lists.join(",\n ")), 1);
        assert_reads(&format!("{{\"puzzle\": [{}]}}\n", lists.join(",")), 1);
        assert_reads(&format!("grid = [\n{},\n]\n", lists.join(",\n")), 1);
    }
    assert_reads(&stdout(call("sudoku-explain show --format box", text(&trimmed))), 1);
    assert_reads(&format!("21 21\n{}", text(&rows("0", None, " "))), 1);
    assert_reads(&serde_json::json!({"puzzle": rows(".", None, "")}).to_string(), 1);
    let bands: Vec<_> = rows(".", Some(" "), " ").chunks(3).map(text).collect();
    assert_reads(&bands.join("\n"), 1);
    assert_reads(&bands.join(&format!("{}\n", "-".repeat(21))), 1);
}

#[test]
fn a_file_may_hold_several_below_their_titles() {
    let one = text(&rows(".", None, ""));
    assert_reads(&format!("Samurai Sudoku 1\n{one}\n# samurai 2\n{one}{one}"), 3);
    call(SHOW, format!("Samurai\n{ESCARGOT}\n"))
        .code(2)
        .stderr(contains("`Samurai` states a rule"));
}

#[test]
fn a_damaged_one_is_refused_with_its_fault() {
    let damage = |hole, row: usize, change: &dyn Fn(&mut String)| {
        let mut rows = rows("0", hole, "");
        change(&mut rows[row - 1]);
        call(SHOW, text(&rows)).code(2)
    };
    for hole in [None, Some("0")] {
        damage(hole, 2, &|row| _ = row.pop()).stderr(contains("row 2 of this samurai"));
        damage(hole, 8, &|row| row.replace_range(..1, "l")).stderr(contains("`l` in r8c1"));
        damage(hole, 8, &|row| row.clear());
    }
    damage(Some("0"), 1, &|row| row.replace_range(9..10, "5")).stderr(contains("the hole r1c10"));
    let two = [rows("0", None, ""), rows("0", None, "")[..20].into()].concat();
    call(SHOW, text(&two)).code(2).stderr(contains("here are 41"));
    let whole = rows("0", Some("0"), "");
    let doubled = [&whole[..2], &whole[1..]].concat();
    call(SHOW, text(&doubled)).code(2).stderr(contains("22"));
    call(SHOW, text(&whole) + "\n" + &text(&whole[..20]) + "\n" + &text(&whole))
        .code(2)
        .stderr(contains("line 23: a samurai has 21 rows, and here are 20"));
    call(SHOW, text(&whole) + "\n1.34\n3412\n2143\n4321\n").code(2).stderr(contains("too short"));

    let mut sheet = rows("", Some(""), ",");
    sheet[10].insert(0, ',');
    call(SHOW, text(&sheet)).code(2).stderr(contains("row 11 of this samurai has 22 cells"));
    call(SHOW, as_line(&givens())).code(2).stderr(contains("`board samurai`"));
}

#[test]
fn other_values_and_other_boards_are_not_taken_for_it() {
    let lower =
        |c: char| c.to_digit(10).map_or(c, |digit| char::from_digit(digit - 1, 10).unwrap());
    let from_zero: String = text(&rows(".", None, "")).chars().map(lower).collect();
    call(SHOW, &*from_zero).code(2).stderr(contains("`0` could be a blank or a value"));
    call(&format!("{SHOW} --symbols 012345678"), from_zero).success();

    // Without its top right grid, it is another board.
    for hole in ["0", "x"] {
        let mut rows = rows("0", Some(hole), "");
        for (index, row) in rows.iter_mut().enumerate().take(9) {
            let start = if index < 6 { 12 } else { 15 };
            row.replace_range(start.., &hole.repeat(21 - start));
        }
        call(SHOW, text(&rows)).code(2).stderr(contains("may be another board"));
    }
}

#[test]
fn its_stored_solution_may_have_its_holes_filled_too() {
    let puzzle = rows("0", Some("0"), "").concat();
    let solved = stdout(builtin("--format line", &*puzzle).success());
    let mut values = solved.trim().chars();
    let cells = board().cells();
    let mut solution = String::new();
    for place in (1..=21).flat_map(|row| (1..=21).map(move |column| (row, column))) {
        solution.push(if cells.contains(&place) { values.next().unwrap() } else { '0' });
    }
    builtin("--check", format!("puzzle,solution\n{puzzle},{solution}\n")).success();
}

#[test]
fn a_21x21_sudoku_is_no_samurai() {
    let shape_of = |flags: &str, text: String| {
        json_lines(&stdout(call(&format!("{SHOW} {flags}"), text)))[0]["box"].clone()
    };
    let generated = stdout(call("sudoku-gen --box 7x3 --givens 20 --seed 1 --format line", ""));
    let as_rows =
        generated.trim().as_bytes().chunks(21).map(|row| String::from_utf8_lossy(row).into());
    assert_eq!(shape_of("", text(&Vec::from_iter(as_rows))), "7x3");
    assert_eq!(shape_of("", text(&vec![".".repeat(21); 21])), "7x3");
    assert_eq!(shape_of("--box 7x3", text(&rows(".", Some("."), ""))), "7x3");
}

#[test]
fn a_generated_one_has_one_solution_and_keeps_its_symmetry() {
    let generate = "sudoku-gen --board samurai --seed 1 --symmetry quarter-turn --format json";
    let record = &json_lines(&stdout(call(generate, "").success()))[0];
    let symbols = record["puzzle"].as_str().unwrap().chars();
    let cells = board().cells().into_iter().zip(symbols);
    let givens: Filling =
        cells.filter_map(|(cell, c)| Some((cell, c.to_digit(10)?.into()))).collect();
    assert!(givens.keys().all(|&(row, column)| givens.contains_key(&(column, 22 - row))));
    assert!(givens.len() < 150, "{}", givens.len());
    let solution = record["solutions"][0].as_str().unwrap();
    builtin("--unique --certify --format line", record.to_string()).stdout(lines(&[solution]));

    // With half of its solution given too, the backtracker is quick enough to confirm that.
    let numbers = solution.chars().map(|c| i64::from(c.to_digit(10).unwrap()));
    let mut filled: Filling = board().cells().into_iter().zip(numbers).step_by(2).collect();
    filled.extend(givens);
    let found = board().fillings(&filled, 2, &mut ChaCha8Rng::seed_from_u64(1));
    assert_eq!(Vec::from_iter(found.iter().map(as_line)), [solution]);

    for format in ["line", "csv"] {
        let generate = format!("sudoku-gen --board samurai --format {format}");
        call(&generate, "").code(2).stderr(contains("would lose the puzzle's board"));
    }
}
