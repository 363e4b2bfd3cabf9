//! Data sets: every record is accounted for, checked, and keeps its columns.

use std::fs;
use std::io::Cursor;

use predicates::str::contains;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;
use sudoku_dimacs::{ReadOptions, Reader};

use crate::properties::{grids, seeded};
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
fn a_file_in_which_every_line_is_damaged_gets_one_message() {
    let rows: Vec<&str> = (0..9).map(|row| &ESCARGOT[9 * row..][..9]).collect();
    let assert = builtin("", format!("{}\n", rows.join("0")).repeat(50)).code(2);
    let messages = String::from_utf8_lossy(&assert.get_output().stderr);
    assert!(messages.lines().count() == 1 && messages.contains("89 cells"), "{messages}");
}

/// A row holds if `run` prints its answer, or refuses the file and names one of its causes.
#[test]
fn each_file_that_was_once_misread_gives_its_answer_or_names_the_cause() {
    let table = fs::read_to_string("fixtures/cases/answers.tsv").unwrap();
    for row in table.lines().skip(1) {
        let [file, flags, answer, causes] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let text = fs::read(format!("fixtures/cases/{file}")).unwrap();
        let assert = builtin(&format!("--format line {flags}"), text);
        let is_bad_input = assert.get_output().status.code() == Some(2);
        let messages = String::from_utf8_lossy(&assert.get_output().stderr).to_lowercase();
        let is_named =
            |cause: &str| cause.to_lowercase().split('.').all(|part| messages.contains(part));
        let is_refused = is_bad_input && causes != "-" && causes.split('|').any(is_named);
        let is_right = stdout(assert).split_whitespace().eq(answer.split(' '))
            && is_bad_input == answer.contains("invalid");
        assert!(is_right || is_refused && messages.lines().count() <= 3, "{file}: {messages}");
    }
    assert!(table.lines().count() > 30);
}

#[test]
fn an_argument_that_is_no_file_may_be_the_puzzle() {
    builtin(&format!("{U} {ESCARGOT}"), "").success().stdout(lines(&[S, ESCARGOT_SOLVED]));
    let digits = ESCARGOT.replace('.', "0");
    for link in [format!("https://example.org/play?grid={digits}"), format!("example.org/{digits}")]
    {
        builtin(&link, "").success().stdout(lines(&[ESCARGOT_SOLVED]));
    }
    for name in [U[1..].to_owned(), format!("puzzles/{digits}"), "example.org/list.txt".into()] {
        builtin(&name, "").code(2).stderr(contains("cannot open"));
    }
}

#[test]
fn json_without_any_puzzle_gets_one_message_that_names_the_flag() {
    let cells: Vec<_> = (0..81).map(|cell| json!({"val": cell % 10})).collect();
    let by_rows: Vec<_> = cells.chunks(9).collect();
    let on_lines: String = cells.iter().map(|cell| format!("{cell}\n")).collect();
    let only_solutions = json!({"first_solution": S, "second_solution": S2});
    for text in
        [json!(cells).to_string(), json!(by_rows).to_string(), on_lines, only_solutions.to_string()]
    {
        let assert = builtin("", text).code(2).stderr(contains("--column"));
        assert_eq!(String::from_utf8_lossy(&assert.get_output().stderr).lines().count(), 1);
    }
    let late = json!([{}, {}, {}, {}, {"puzzle": U}]).to_string();
    assert_eq!(statuses("", &late), ["invalid", "invalid", "invalid", "invalid", "solved"]);
}

#[test]
fn a_sentence_below_a_table_is_no_record() {
    let sentence = "2 puzzles generated in 0.01 seconds.";
    let table = |below: &str| format!("Puzzle,Difficulty,\n{U},Easy,\n{below}");
    assert_eq!(statuses("", &table(&format!("{sentence}\n"))), ["solved"]);
    assert_eq!(statuses("", &table(sentence)), ["solved", "invalid"]);
    let between = table(&format!("{sentence}\n{U},Easy,\n"));
    assert_eq!(statuses("", &between), ["solved", "invalid", "solved"]);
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
fn check_judges_the_users_solution_after_the_file_has_been_through_run() {
    for name in ["solution", "answer", "solutions", "expected_solution", "grid2"] {
        let csv = format!("puzzle,{name}\n{U},{S}\n{U},{S2}\n");
        for formats in
            [&["csv"][..], &["json"], &["csv", "csv"], &["json", "json"], &["csv", "json"]]
        {
            let mut text = csv.clone();
            for format in formats {
                text = stdout(builtin(&format!("--fields --format {format}"), text).success());
            }
            assert_eq!(statuses("--check", &text), ["solved", "mismatch"], "{text}");
        }
    }
    for lost in ["", "1.23434E+15", "TODO"] {
        for format in ["csv", "json"] {
            let csv = format!("quizzes,solutions\n{U},{lost}\n");
            let text = stdout(builtin(&format!("--fields --format {format}"), csv).success());
            assert_eq!(statuses("--check", &text), ["mismatch"], "{text}");
        }
    }
    let only_ours = stdout(builtin("--format json", U));
    assert_eq!(statuses("--check", &only_ours), ["solved"]);
    let outer = json!({"data": {"puzzle": U, "solutions": [S]}, "solution": S2});
    assert_eq!(statuses("--check", &outer.to_string()), ["mismatch"]);
}

#[test]
fn check_pairs_a_collection_with_its_list_of_solutions() {
    let puzzles = [
        json!({"puzzle": U, "name": "Monday morning"}),
        json!({"puzzle": U, "solution": S}),
        json!({"puzzle": U, "name": "Wednesday morning"}),
    ];
    let text = json!({"puzzles": puzzles, "solutions": [S, S, S2]}).to_string();
    assert_eq!(statuses("--check", &text), ["solved", "solved", "mismatch"]);
}

#[test]
fn a_last_line_that_was_cut_to_a_smaller_grid_is_invalid() {
    let with_commas = |grid: &str| grid.chars().map(String::from).collect::<Vec<_>>().join(",");
    for (flags, cut) in [
        ("", format!("{ESCARGOT}\n{U}")),
        ("--layout lines", format!("{ESCARGOT}\n{U}")),
        ("", format!("1 {ESCARGOT}\n2 {U}")),
        ("", format!("id,puzzle\n1,{ESCARGOT}\n2,{U}")),
        ("", format!("{}\n{}", with_commas(ESCARGOT), with_commas(U))),
    ] {
        assert_eq!(statuses(flags, &cut), ["solved", "invalid"], "{cut}");
        assert_eq!(statuses(flags, &format!("{cut}\n")), ["solved", "solved"], "{cut}");
    }
    for whole in [
        format!("{U}\n{ESCARGOT}"),
        format!("{ESCARGOT} hard\n{U} easy"),
        format!("puzzle\n\"{ESCARGOT}\"\n\"{U}\""),
    ] {
        assert_eq!(statuses("", &whole), ["solved", "solved"], "{whole}");
    }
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
        (with_zeros.trim_start_matches('0'), "line 2: 76 cells make no puzzle; a grid of side 9"),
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

/// A way to write a series of puzzles: what stands above, between and below them, and each record.
#[derive(Clone, Copy, Debug)]
struct Form {
    parts: [&'static str; 3],
    /// `{}` is the grid, and `K` its number.
    record: &'static str,
    /// What follows a cell and a row, and how a blank is written.
    spelling: [&'static str; 3],
}

const PACKED: [&str; 3] = ["", "", "."];

#[rustfmt::skip]
const FORMS: [Form; 16] = [
    Form { parts: ["", "\n", "\n"], record: "{}", spelling: PACKED },
    Form { parts: ["# A list\n", "\n\n", ""], record: "Puzzle K\n{}", spelling: ["", "", "0"] },
    Form { parts: ["", "\n", ""], record: "K,{},4.5", spelling: PACKED },
    Form { parts: ["", "\n", ""], record: "{}", spelling: [",", ",", "0"] },
    Form { parts: ["id,puzzle,note\n", "\n", "\n"], record: "K,{},fine", spelling: PACKED },
    Form { parts: ["id;quiz\n", "\r\n", ""], record: "K;\"{}\"", spelling: [" ", "\n", "0"] },
    Form { parts: ["", "\n", "\n"], record: "{\"id\": K, \"puzzle\": \"{}\"}", spelling: PACKED },
    Form { parts: ["[", ",\n", "]"], record: "{\"grid\": [[{}]]}", spelling: [",", "],[", "0"] },
    Form { parts: ["{\"puzzles\": [", ", ", "]}"], record: "\"{}\"", spelling: PACKED },
    Form { parts: ["", "\n", "\n"], record: "p W H\n{}", spelling: [" ", "\n", "-"] },
    Form { parts: ["", "\n\n", "\n"], record: "{}", spelling: ["", "\n", "."] },
    Form { parts: ["", "\n", "\n"], record: "Grid K\n{}", spelling: ["", "\n", "0"] },
    Form { parts: ["", "\n", "\n"], record: "K\n{}", spelling: [" ", "\n", "0"] },
    Form { parts: ["", "\n", "\n"], record: "{}", spelling: ["\t", "\n", "."] },
    Form { parts: ["", "\n\n", "\n"], record: "{}", spelling: [";", "\n", ""] },
    Form { parts: ["", "\n\n", "\n"], record: "grid = [[{}]]", spelling: [", ", "],\n[", "0"] },
];

#[derive(Clone, Copy, Debug)]
enum Damage {
    CellLost,
    CellAdded,
    WrongSymbol,
    RowLost,
    RowDoubled,
}

impl Form {
    fn grid(&self, values: &[u16], damage: Option<(Damage, usize)>) -> String {
        let ([after_cell, after_row, blank], side) = (self.spelling, values.len().isqrt());
        let cell = |&value: &u16| if value == 0 { blank.into() } else { value.to_string() };
        let mut rows: Vec<Vec<String>> =
            values.chunks(side).map(|row| row.iter().map(cell).collect()).collect();
        if let Some((damage, place)) = damage {
            let (row, column) = (place / side % side, place % side);
            match damage {
                Damage::CellLost => drop(rows[row].remove(column)),
                Damage::CellAdded => rows[row].insert(column, "1".into()),
                Damage::WrongSymbol => rows[row][column] = "§".into(),
                Damage::RowLost => drop(rows.remove(row)),
                Damage::RowDoubled => rows.insert(row, rows[row].clone()),
            }
        }
        rows.iter().map(|row| row.join(after_cell)).collect::<Vec<_>>().join(after_row)
    }

    fn text(&self, (width, height): (usize, usize), grids: impl Iterator<Item = String>) -> String {
        let record = self.record.replace("W H", &format!("{width} {height}"));
        let records = grids
            .zip(1..)
            .map(|(grid, k)| record.replace('K', &k.to_string()).replace("{}", &grid));
        let [above, between, below] = self.parts;
        [above, &records.collect::<Vec<_>>().join(between), below].concat()
    }
}

/// Each record as its givens, or `None` if it is invalid.
fn read(text: &str) -> Vec<Option<Vec<u16>>> {
    let entries = Reader::new(Cursor::new(text.to_owned()), ReadOptions::default());
    entries.map(|entry| Some(entry.ok()?.puzzle.givens())).collect()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn damage_to_one_record_leaves_every_other_answer_in_its_place(
        form in select(&FORMS[..]),
        (width, height, grid) in grids(&[(3, 2), (4, 2), (3, 3), (3, 3)]),
        masks in prop::collection::vec(any::<u128>(), 1..6),
        hurt in any::<prop::sample::Index>(),
        damage in (
            select(&[Damage::CellLost, Damage::CellAdded, Damage::WrongSymbol, Damage::RowLost, Damage::RowDoubled][..]),
            0..81usize,
        ),
    ) {
        // The diagonal stays, so that no row or column is empty and could be a margin.
        let keeps = |mask: u128, i: usize| (mask >> i) & 1 == 1 || i.is_multiple_of(width * height + 1);
        let puzzle = |&mask: &u128| grid.iter().enumerate().map(|(i, &v)| v * u16::from(keeps(mask, i))).collect();
        let puzzles: Vec<Vec<u16>> = masks.iter().map(puzzle).collect();
        let mut expected: Vec<_> = puzzles.iter().cloned().map(Some).collect();
        let text = form.text((width, height), puzzles.iter().map(|values| form.grid(values, None)));
        prop_assert_eq!(&read(&text), &expected, "{}", text);

        let hurt = hurt.index(puzzles.len());
        let grids = puzzles.iter().enumerate().map(|(i, values)| form.grid(values, (i == hurt).then_some(damage)));
        let text = form.text((width, height), grids);
        let found = read(&text);
        expected[hurt] = None;
        // A file that is refused ends in its error, at the damage or above it.
        let is_refused = found.split_last().is_some_and(|(last, above)| {
            last.is_none() && above.len() <= hurt && expected.starts_with(above)
        });
        prop_assert!(found == expected || is_refused, "{}\n{:?}", text, found);
    }
}
