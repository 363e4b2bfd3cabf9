//! Data sets: every record is accounted for, checked, and keeps its columns.

use std::fs;
use std::io::Cursor;

use predicates::str::contains;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use sudoku_dimacs::{ReadOptions, Reader};

use crate::backtracker::{cells, line};
use crate::properties::seeded;
use crate::support::*;

fn statuses(flags: &str, input: &str) -> Vec<String> {
    let records = json_lines(&stdout(builtin(&format!("--format json {flags}"), input)));
    records.iter().map(|record| record["status"].as_str().unwrap().into()).collect()
}

#[test]
fn each_file_that_is_easy_to_misread_meets_its_rule() {
    let table = fs::read_to_string("fixtures/cases/expected.tsv").unwrap();
    for row in table.lines().skip(1) {
        let [file, rule, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let assert = builtin(&format!("--format json fixtures/cases/{file}"), "");
        let output = assert.get_output().clone();
        let messages = output.stderr.iter().filter(|&&byte| byte == b'\n').count();
        let records = json_lines(&stdout(assert));
        let read: Vec<_> =
            records.iter().map(|r| r["puzzle"].as_str().unwrap_or("invalid")).collect();
        let is_read = read.join(" ") == expected;
        let is_refused = output.status.code() == Some(2)
            && messages <= 3
            && read.iter().all(|&puzzle| puzzle == "invalid" || expected.contains(puzzle));
        let holds = match rule {
            "read" => is_read,
            "read-or-refuse" => is_read || is_refused,
            "refuse" => is_refused,
            _ => is_read && messages > 0 || is_refused,
        };
        assert!(holds, "{file}: {read:?}");
    }
    assert!(table.lines().count() > 30);
}

#[test]
fn a_foreign_format_gets_one_message_that_quotes_it() {
    let rows: Vec<&str> = (0..9).map(|row| &ESCARGOT[9 * row..][..9]).collect();
    let assert = builtin("", format!("{}\n", rows.join("0")).repeat(50)).code(2);
    let messages = String::from_utf8_lossy(&assert.get_output().stderr);
    assert_eq!(messages.lines().count(), 1);
    assert!(
        messages.contains("line 1: `1....7.9.0.3") && messages.contains("CSV, JSON"),
        "{messages}"
    );
}

#[test]
fn check_finds_the_solution_in_each_layout() {
    let (good, wrong, cut) = (ESCARGOT_SOLVED, "1".repeat(81), &ESCARGOT_SOLVED[1..]);
    let forms = [
        ("id,quiz,answer\n", "7,{P},{S}\n"),
        ("", "{\"solution\": \"{S}\", \"board\": \"{P}\"}\n"),
        ("", "{P} {S}\n"),
        ("", "{P}\n{S}\n"),
    ];
    for (header, form) in forms {
        let record = |solution: &str| form.replace("{P}", ESCARGOT).replace("{S}", solution);
        let text = [header.into(), record(""), record(good), record(&wrong), record(cut)].concat();
        assert_eq!(
            statuses("--check --unique", &text),
            ["mismatch", "unique", "mismatch", "mismatch"],
            "{text}"
        );
        builtin("--check", text)
            .code(1)
            .stderr(contains("no solution is stored"))
            .stderr(contains("is wrong: r1c6 holds 1"))
            .stderr(contains("is malformed: 80 cells"));
    }
    assert_eq!(statuses("--check --unique", &format!("{T},{S2}")), ["multiple"]);
    assert_eq!(
        statuses("--check", ".234\n3412\n2143\n4321\n\n1234\n3412\n2143\n4321\n"),
        ["solved"]
    );
}

#[test]
fn check_takes_the_column_that_is_most_plainly_named() {
    let status = |names: [&str; 2], [first, second]: [&str; 2]| {
        let csv = format!("puzzle,{}\n{U},{first},{second}\n", names.join(","));
        let object = json!({"puzzle": U, names[0]: first, names[1]: second}).to_string();
        let statuses = [csv, object].map(|text| statuses("--check", &text).join(" "));
        assert_eq!(statuses[0], statuses[1], "{names:?}");
        statuses[0].clone()
    };
    for damaged in ["", "1.23E+15", "#VALUE!", "N/A", &S[..8], &S[1..], S2] {
        assert_eq!(status(["old_solution", "solution"], [S, damaged]), "mismatch", "{damaged}");
        assert_eq!(status(["answer", "solution"], [S, damaged]), "mismatch", "{damaged}");
        assert_eq!(status(["old_solution", "answer"], [damaged, S]), "solved", "{damaged}");
    }
    for reasoning in ["Only a one fits.", &format!("We start from {U} and find {S2} or {T}")] {
        assert_eq!(status(["solution", "answer"], [reasoning, S]), "solved", "{reasoning}");
    }
    assert_eq!(status(["solutions", "answer"], ["6.67E+21", S]), "solved");
}

#[test]
fn check_takes_no_damaged_record_for_the_solution_of_the_one_above() {
    let text = format!("1,{ESCARGOT},{ESCARGOT_SOLVED}\n2,{ESCARGOT},\n3,,{ESCARGOT_SOLVED}\n");
    assert_eq!(statuses("--check", &text), ["solved", "mismatch", "invalid"]);
    let cut = &ESCARGOT[1..];
    assert_eq!(statuses("--check", &lines(&[cut, cut])), ["invalid", "invalid"]);
}

#[test]
fn what_a_spreadsheet_does_to_a_puzzle_is_named() {
    let with_zeros = "00".to_owned() + &ESCARGOT[2..].replace('.', "0");
    for (field, cause) in [
        ("1.23E+80", "line 2: `1.23E+80` is a grid that a spreadsheet has rounded"),
        (with_zeros.trim_start_matches('0'), "line 2: 76 digits make no puzzle; a grid of side 9"),
    ] {
        builtin("", format!("id,puzzle\n1,{field}\n")).code(2).stderr(contains(cause));
    }
}

#[test]
fn fields_are_carried_through_and_stay_text() {
    let text = format!("id,status,puzzle,note\r\n\r\n-7,new,{U},\"=1,\n2\"\r\n8,old,,\r\n");
    builtin("--fields --format csv", &*text).code(2).stdout(format!(
        "source,index,box,puzzle,status,solver,solutions,count,complete,id,input_status,note\n\
         -,1,2x2,{U},solved,builtin,{S},,,-7,new,\"'=1,\n2\"\n\
         -,2,,,invalid,builtin,,,,8,old,\n"
    ));
    let records = json_lines(&stdout(builtin("--fields --format json", text)));
    assert_eq!([&records[0]["line"], &records[1]["line"]], [3, 5]);
    assert_eq!(records[0]["fields"], json!({"id": "-7", "status": "new", "note": "=1,\n2"}));

    let nested = json!({"id": 4, "data": {"grid": U, "tags": ["a"]}}).to_string();
    let records = json_lines(&stdout(builtin("--fields --format json", nested).success()));
    assert_eq!(records[0]["fields"], json!({"id": 4, "tags": ["a"]}));
    builtin("--fields", U).code(2).stderr(contains("--format json"));
}

#[test]
fn a_column_that_is_not_there_is_named() {
    let json = json!([{"a": U, "b": T}, {"a": U}]).to_string();
    assert_eq!(statuses("--unique --column b", &json), ["multiple", "invalid"]);
    builtin("--column quiz", format!("id,puzzle\n1,{U}\n"))
        .code(2)
        .stdout("")
        .stderr(contains("`quiz`"));
    builtin("--column 2 --layout rows", U).code(2).stderr(contains("--layout csv or json"));
}

#[test]
fn exclude_takes_the_solutions_out_of_our_own_records() {
    let scratch = Scratch::new();
    let expected = stdout(call(&format!("sudoku2cnf --exclude {}", scratch.write("plain", S)), T));
    for format in ["json", "csv"] {
        let records = stdout(call(&format!("model2sudoku --format {format}"), model(S)));
        let file = scratch.write(format, records);
        call(&format!("sudoku2cnf --exclude {file}"), T).success().stdout(expected.clone());
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    /// Whatever stands around them, and whichever line is lost or doubled.
    #[test]
    fn no_line_of_cells_vanishes_without_a_message(
        (separator, blank) in select(&[("", "."), ("", "0"), (" ", "0"), (",", "0"), (";", "."), (",", "")][..]),
        parts in prop::collection::vec((0..3usize, select(&["", "\n", "Grid 7\n", "12\n", "=========\n", "# x\n"][..])), 1..6),
        (place, copies) in (any::<prop::sample::Index>(), 0..3usize),
    ) {
        let row = |cells: &str| {
            let cells: Vec<String> = cells.chars().map(|c| c.to_string().replace('.', blank)).collect();
            cells.join(separator) + "\n"
        };
        // Each line, with the number of cells in it.
        let mut lines = Vec::new();
        for (kind, above) in parts {
            lines.push((above.to_owned(), 0));
            match kind {
                0 => lines.push((format!("{ESCARGOT}\n"), 81)),
                _ => lines.extend((0..9).map(|r| (row(&ESCARGOT[9 * r..][..9]), 9))),
            }
        }
        let at = place.index(lines.len());
        let changed = lines.remove(at);
        lines.splice(at..at, vec![changed; copies]);
        let text: String = lines.iter().map(|(text, _)| &**text).collect();

        let mut reader = Reader::new(Cursor::new(text.clone()), ReadOptions::default());
        let items: Vec<_> = reader.by_ref().collect();
        if items.iter().all(Result::is_ok) && reader.take_warning().is_none() {
            prop_assert_eq!(81 * items.len(), lines.iter().map(|(_, cells)| cells).sum::<usize>(), "{}", text);
            for entry in items.into_iter().flatten() {
                prop_assert_eq!(line(&entry.puzzle.givens()), line(&cells(ESCARGOT)));
            }
        }
    }
}
