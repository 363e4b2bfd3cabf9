//! `--fields` in every command, and in chains of commands.

use predicates::str::contains;
use serde_json::{Value, json};

use crate::support::*;

const COMMON: &str = "source,index,box,puzzle,status,solver,solutions,count,complete";
const FORMATS: [&str; 2] = ["csv", "json"];
const SHOW: &str = "sudoku-explain show";
const RUN: &str = "run --solver builtin";

/// The output of one command under `--fields`, whatever its exit code.
fn pass(command: &str, format: &str, input: &str) -> String {
    stdout(call(&format!("{command} --fields --format {format}"), input))
}

/// The records after a last pass through `show`.
fn shown(input: &str) -> Vec<Value> {
    json_lines(&pass(SHOW, "json", input))
}

fn header(csv: &str) -> &str {
    csv.lines().next().unwrap()
}

fn statuses(records: &[Value]) -> Vec<&str> {
    records.iter().map(|record| record["status"].as_str().unwrap()).collect()
}

/// Each way to choose a format for so many commands.
fn mixes(commands: u32) -> Vec<Vec<&'static str>> {
    let mix = |bits: usize| (0..commands).map(|place| FORMATS[(bits >> place) & 1]).collect();
    (0..1 << commands).map(mix).collect()
}

#[test]
fn every_command_that_answers_records_takes_the_flag() {
    let scratch = Scratch::new();
    let csv = format!("id,puzzle\n7,{U}\n");
    let lookup = format!("sudoku-dict lookup {}", scratch.write("grids.txt", lines(&[S])));
    let mut commands = vec![RUN.to_owned(), format!("{lookup} --all"), lookup];
    for topic in [
        "show",
        "candidates",
        "redundant",
        "repair",
        "propagate",
        "split --parts 2",
        "rate",
        "canonical",
    ] {
        commands.push(format!("sudoku-explain {topic}"));
    }
    commands.push(format!("model2sudoku --puzzle - {}", scratch.write("model", model(S))));
    for command in &commands {
        assert_eq!(json_lines(&pass(command, "json", &csv))[0]["fields"], json!({"id": "7"}));
        let output = pass(command, "csv", &csv);
        assert!(header(&output).ends_with(",id") && output.ends_with(",7\n"), "{output}");
        call(&format!("{command} --fields"), &*csv).code(2).stderr(contains("--format json"));
        let without = stdout(call(&format!("{command} --format json"), &*csv));
        assert!(!without.contains("fields"), "{without}");
    }
    call("sudoku-explain clauses --fields --format csv", U).code(2).stdout("");
    call("model2sudoku --fields --format csv", model(S)).code(2).stderr(contains("--puzzle"));
}

#[test]
fn a_chain_keeps_the_fields_and_the_results_in_every_mix_of_formats() {
    let csv = format!("id,status,source,puzzle,solution,note\na,new,book,{U},{S},=1\n");
    let commands = [
        "run --solver builtin --check --unique --certify",
        "sudoku-explain propagate",
        "sudoku-explain repair",
    ];
    for formats in mixes(3) {
        let mut text = csv.clone();
        for (command, format) in commands.iter().zip(&formats) {
            text = pass(command, format, &text);
        }
        assert_eq!(
            pass("run --solver builtin --check", "csv", &text),
            format!(
                "{COMMON},candidates,certified,repair,id,input_status,input_source,solution,note\n\
                 -,1,2x2,{U},solved,builtin,{S},,,{S},true,none,a,new,book,{S},'=1\n"
            ),
            "{formats:?}"
        );
        let mut record = shown(&text).remove(0);
        record["line"] = Value::Null;
        let fields =
            json!({"id": "a", "status": "new", "source": "book", "solution": S, "note": "=1"});
        let expected = json!({
            "source": "-", "index": 1, "line": null, "box": "2x2", "puzzle": U, "status": "read",
            "solver": null, "solutions": [S], "certified": true, "candidates": S, "repair": [],
            "fields": fields,
        });
        assert_eq!(record, expected, "{formats:?}");
    }
}

#[test]
fn an_earlier_result_is_replaced_only_by_a_command_that_gives_it() {
    for format in FORMATS {
        let counted = pass("run --solver builtin --count", format, T);
        let solved = pass("run --solver builtin --unique", format, &counted);
        let record = &shown(&solved)[0];
        assert_eq!([&record["count"], &record["complete"]], [&json!(2), &json!(true)]);
        assert_eq!(record["solutions"].as_array().unwrap().len(), 2);

        let record = &shown(&pass("run --solver builtin --count --limit 1", format, &solved))[0];
        assert_eq!([&record["count"], &record["complete"]], [&json!(1), &json!(false)]);
        assert_eq!(record["solutions"].as_array().unwrap().len(), 2);

        // `run` gives `solutions` even where there are none.
        let refuted = pass("run --solver builtin --rule 'even r1c1'", "json", &solved);
        assert_eq!(json_lines(&refuted)[0]["solutions"], json!([]));
    }
}

#[test]
fn an_earlier_result_is_spelt_as_its_own_command_would_in_the_other_format() {
    let cases = [("redundant", U), ("redundant", T), ("candidates", T), ("repair", UNSOLVABLE)];
    for (topic, puzzle) in cases {
        let command = format!("sudoku-explain {topic}");
        let csv = pass(&command, "csv", puzzle);
        let json = pass(&command, "json", puzzle);
        assert_eq!(pass(SHOW, "csv", &json), pass(SHOW, "csv", &csv));
        let mut expected = json_lines(&json).remove(0);
        if topic == "repair" {
            for choice in expected["repair"].as_array_mut().unwrap() {
                choice["value"] = Value::Null;
            }
        }
        let record = &shown(&csv)[0];
        assert_eq!(record[topic], expected[topic]);
        assert_eq!(record["redundant_rules"], expected["redundant_rules"]);
    }
}

#[test]
fn the_users_solution_is_still_checked_after_any_chain() {
    for name in ["solution", "solutions", "grid2"] {
        let csv = format!("index,status,puzzle,{name}\n1,a,{U},{S}\n2,b,{U},{S2}\n");
        for formats in mixes(2) {
            let solved = pass(RUN, formats[0], &csv);
            let text = pass("sudoku-explain propagate", formats[1], &solved);
            builtin("--check", text).code(1).stdout(lines(&[S, "mismatch"]));
        }
    }
}

#[test]
fn a_users_column_is_never_taken_for_one_of_our_results() {
    // Each of these files has names that our output has too.
    let files = [
        json!({"status": "new", "source": "book", "index": "9", "count": "3"}),
        json!({"grade": "A"}),
        json!({"candidates": "3"}),
        json!({"certified": "by me", "repair": "none"}),
        json!({"fields": "x", "message": "hello", "line": "4"}),
    ];
    for fields in files {
        let mut record = fields.clone();
        record["puzzle"] = json!(U);
        for formats in mixes(2) {
            let first = pass(SHOW, formats[0], &record.to_string());
            let second = pass("sudoku-explain propagate", formats[1], &first);
            let last = &shown(&second)[0];
            assert_eq!(last["fields"], fields, "{second}");
            assert_eq!(last["candidates"], S);
            assert!(last.get("certified").is_none() && last.get("count").is_none(), "{last}");
        }
    }

    let passed = pass(SHOW, "csv", &format!("id,candidates,puzzle\n1,3,{U}\n"));
    assert_eq!(header(&passed), format!("{COMMON},id,candidates"));
    let once = pass("sudoku-explain candidates", "csv", &passed);
    assert_eq!(header(&once), format!("{COMMON},candidates,id,input_candidates"));
    assert_eq!(pass("sudoku-explain candidates", "csv", &once), once);

    let both = pass(SHOW, "csv", &format!("status,input_status,puzzle\na,b,{U}\n"));
    assert_eq!(header(&both), format!("{COMMON},input2_status,input_status"));
    assert_eq!(pass(SHOW, "csv", &both), both);
}

#[test]
fn a_grade_and_a_canonical_form_are_neither_puzzle_nor_solution() {
    let csv = format!(
        "{COMMON},canonical,grade,score,depth,givens,input_grade\n\
         -,1,2x2,{T},read,,,,,{S},easy,1.50,0,12,B\n"
    );
    let json = pass(SHOW, "json", &csv);
    assert!(json.contains(r#""grade":"easy","score":1.50,"depth":0,"givens":12,"#), "{json}");
    assert_eq!(json_lines(&json)[0]["fields"], json!({"grade": "B"}));
    // This sorts the keys, and writes the score as 1.5.
    let sorted = json_lines(&json)[0].to_string();
    assert_eq!(pass(SHOW, "csv", &sorted), csv.replace("1.50", "1.5"));
    for text in [csv, json] {
        builtin("--count", &*text).success().stdout("2\n");
        builtin("--check", &*text).code(1).stderr(contains("no solution is stored"));
        builtin("", text.replace(T, "lost")).code(2).stdout("invalid\n");
    }

    let users = pass(SHOW, "csv", &format!("puzzle,grade,score,depth,givens\n{U},A,1,2,3\n"));
    assert_eq!(header(&users), format!("{COMMON},input_grade,score,depth,givens"));
    let fields = json!({"grade": "A", "score": "1", "depth": "2", "givens": "3"});
    assert_eq!(shown(&users)[0]["fields"], fields);
}

/// The first record is invalid and has this text and these fields, however often it is passed on.
#[track_caller]
fn assert_stays_invalid(input: &str, text: &str, fields: Value) {
    let first = json_lines(&pass(RUN, "json", input));
    for formats in mixes(2) {
        let once = pass(RUN, formats[0], input);
        let twice = pass("sudoku-explain candidates", formats[1], &once);
        let records = json_lines(&pass(RUN, "json", &twice));
        assert_eq!(statuses(&records), statuses(&first), "{twice}");
        assert_eq!(records[0]["status"], "invalid", "{twice}");
        assert_eq!(records[0]["puzzle"], text, "{twice}");
        assert_eq!(records[0]["fields"], fields, "{twice}");
        let without_fields = stdout(builtin("--format line", twice).code(2));
        assert!(without_fields.starts_with("invalid\n"), "{without_fields}");
    }
}

#[test]
fn a_damaged_first_record_keeps_its_text_and_its_fields() {
    for text in ["see page 3", "x", ".23434122143432", "-23434122143432x1", "=A1", "N/A", ""] {
        let csv = format!("id,puzzle,solution\na,{text},{S}\nb,{U},{S}\n");
        assert_stays_invalid(&csv, text, json!({"id": "a", "solution": S}));
    }
    let json = format!("{{\"id\":\"a\",\"puzzle\":\"x\"}}\n{{\"id\":\"b\",\"puzzle\":\"{U}\"}}\n");
    assert_stays_invalid(&json, "x", json!({"id": "a"}));
    let short = format!("id,puzzle,note\na,{U}\nb,{U},c\n");
    assert_stays_invalid(&short, &format!("a,{U}"), json!({"id": "a", "note": ""}));

    let list = json!({"id": 1, "puzzle": [[0, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2]]});
    let again = shown(&pass(RUN, "json", &list.to_string()));
    assert_eq!(again[0]["puzzle"], list["puzzle"]);
    assert_eq!(again[0]["fields"], json!({"id": 1}));
}

#[test]
fn each_layout_keeps_the_text_of_an_invalid_record() {
    let texts = [
        ".23434122143432",
        ". 2 | 3 4\n3 4 | 1 2\n----+----\n2 1 | 4 3\n4 3 | 2 9",
        "p 2 2\ntitle A, \"B\"\n0 2 3 9\n3 4 1 2\n\n2 1 4 3\n4 3 2 1",
        "p 2 2\nrule kiler 3 r1c1 r1c2\n0 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1",
        "111 0\n122 0",
    ];
    for text in texts {
        assert_stays_invalid(&format!("{text}\n"), text, json!({}));
    }
    let sound = "p 2 2\n0 2 3 4 3 4 1 2 2 1 4 3 4 3 2 1";
    assert_stays_invalid(&format!("{}\nc The next.\n{sound}\n", texts[2]), texts[2], json!({}));
}

#[test]
fn a_record_that_is_refused_after_reading_stays_invalid() {
    assert_stays_invalid(&format!("Diagonals\n{U}\n"), U, json!({}));
    let csv = format!("puzzle,variant\n{U},killer\n{U},\n");
    assert_stays_invalid(&csv, U, json!({"variant": "killer"}));
    // The givens clash under 3x2 boxes, and fit 2x3.
    let six = format!("1.......1{}", ".".repeat(27));
    assert_stays_invalid(&lines(&[&six]), &six, json!({}));
}

#[test]
fn a_variant_keeps_its_rules_in_every_mix_of_formats() {
    // Under the classic rules alone, this has several solutions.
    let givens = "123....2........";
    let native = "p 2 2\nrule diagonals\n1 2 3 0 0 0 0 2 0 0 0 0 0 0 0 0";
    let own_column = format!("rules,puzzle\nstandard,{givens}\n");
    for (input, flags) in [(native, ""), (&own_column, " --rule diagonals")] {
        for formats in mixes(3) {
            let mut text = pass(&format!("{RUN}{flags}"), formats[0], input);
            // This command does not take a variant, but has to leave it to the next.
            text = pass("sudoku-explain canonical", formats[1], &text);
            text = pass(SHOW, formats[2], &text);
            builtin("--unique --format line", text).success().stdout("1234341243212143\n");
        }
    }
}

#[test]
fn a_variant_whose_rules_have_no_column_is_not_left_as_a_classic_puzzle() {
    let input =
        format!("{}\n{}\n", json!({"puzzle": U}), json!({"puzzle": U, "rules": ["diagonals"]}));
    let csv = stdout(builtin("--fields --format csv", input).code(2).stderr(contains("\"rules\"")));
    assert_eq!(statuses(&shown(&csv)), ["read", "invalid"]);
}

#[test]
fn a_puzzle_that_one_command_does_not_take_keeps_its_text_and_its_box() {
    let zeros = "0".repeat(100);
    for format in FORMATS {
        let refused = pass("sudoku-explain canonical --box 2x5", format, &zeros);
        assert!(refused.contains("invalid") && refused.contains(&zeros), "{refused}");
        let record = &shown(&refused)[0];
        assert_eq!([&record["status"], &record["box"]], ["read", "2x5"]);
    }
}

#[test]
fn earlier_results_do_not_pass_to_another_puzzle() {
    let csv = format!("puzzle,fixed\n{U},{T}\n.23,{T}\n");
    for format in FORMATS {
        let certified = pass(&format!("{RUN} --unique --certify"), format, &csv);
        assert_eq!(shown(&certified)[0]["certified"], true);
        for command in ["show --rule 'even r1c1'", "show --column puzzle", "split --parts 2"] {
            let output = pass(&format!("sudoku-explain {command}"), "json", &certified);
            let record = &json_lines(&output)[0];
            let is_same_puzzle = command.contains("--column");
            assert_eq!(record["certified"] == true, is_same_puzzle, "{command}");
            assert_eq!(record["solutions"] == json!([S]), is_same_puzzle, "{command}");
        }
    }
    let certified = pass(&format!("{RUN} --unique --certify"), "csv", &csv);
    let other_column = json_lines(&pass("sudoku-explain show --column fixed", "json", &certified));
    assert_eq!(statuses(&other_column), ["read", "read"]);
    assert!(other_column[0]["certified"].is_null());
}

#[test]
fn our_own_solution_is_checked_in_any_symbols() {
    let large = crate::backtracker::line(&crate::backtracker::pattern(4, 4));
    for solution in [&large, "ABCDCDABBADCDCBA"] {
        let puzzle = format!(".{}", &solution[1..]);
        for format in ["json", "csv"] {
            let ours = stdout(builtin(&format!("--format {format}"), &*puzzle).success());
            builtin("--check --format line", ours).success().stdout(lines(&[solution]));
        }
    }
}

#[test]
fn our_own_solution_is_checked_in_any_order_of_the_keys() {
    let json = pass("sudoku-explain candidates", "json", &pass(RUN, "json", T));
    let with_sorted_keys = json_lines(&json)[0].to_string();
    builtin("--check", with_sorted_keys).success();
}

#[test]
fn a_first_field_may_have_several_lines() {
    let records = shown(&format!("note,puzzle\n\"two\nlines\",{U}\nok,{U}\n"));
    assert_eq!(statuses(&records), ["read", "read"]);
    assert_eq!(records[0]["fields"], json!({"note": "two\nlines"}));
}

#[test]
fn a_field_that_is_not_in_utf_8_is_reported() {
    let csv = [b"note,puzzle\ncaf\xe9,", U.as_bytes(), b"\n"].concat();
    builtin("", csv.clone()).success();
    builtin("--fields --format csv", csv).code(2).stderr(contains("\"note\" has lost characters"));
}

#[test]
fn a_mended_record_is_read_once_its_status_is_emptied() {
    let damaged = json!({"puzzle": "123....2.......", "rules": ["diagonals"]}).to_string();
    let mended = pass(SHOW, "json", &pass(RUN, "json", &damaged)).replace("2...", "2....");
    builtin("", &*mended).code(2).stderr(contains("empty its `status`"));
    builtin("", mended.replace("invalid", "")).success().stdout("1234341243212143\n");
}

#[test]
fn a_broken_first_line_costs_the_later_records_no_column() {
    let broken = r#"{"id": 1, "puzzle": ".23"#;
    let json = format!("{broken}\n{{\"id\": 2, \"puzzle\": \"{U}\"}}\n");
    let csv = pass(RUN, "csv", &json);
    assert_eq!(header(&csv), format!("{COMMON},id"));
    let records = shown(&csv);
    assert_eq!(records[0]["puzzle"], broken);
    assert_eq!(records[1]["fields"], json!({"id": "2"}));
}

#[test]
fn an_invalid_record_from_a_file_called_totals_is_no_total() {
    let csv = format!("{COMMON}\ntotals.csv,1,,x,invalid,,,,\ntotals.csv,2,2x2,{U},read,,,,\n");
    assert_eq!(statuses(&shown(&csv)), ["invalid", "read"]);
}

#[test]
fn our_csv_is_still_ours_after_a_spreadsheet_has_saved_it() {
    let csv = format!(
        "{COMMON},certified,id\n-,1,2x2,{U},counted,builtin,,1,TRUE,FALSE,a\n-,2,,{U},invalid,,,,,,b\n"
    );
    let records = shown(&csv.replace(',', "; "));
    assert_eq!(statuses(&records), ["read", "invalid"]);
    assert_eq!([&records[0]["complete"], &records[0]["certified"]], [true, false]);
}

#[test]
fn a_title_an_author_and_rules_survive_a_chain() {
    let native = format!("p 2 2\ntitle Monday\nauthor Ann\nrule odd r1c1\n{}\n", "0 ".repeat(16));
    let json = pass(SHOW, "json", &pass(RUN, "json", &native));
    let record = &json_lines(&json)[0];
    assert_eq!([&record["title"], &record["author"]], ["Monday", "Ann"]);
    assert_eq!([&record["rules"], &record["fields"]], [&json!(["odd r1c1"]), &json!({})]);
    assert_eq!(header(&pass(RUN, "csv", &json)), format!("{COMMON},title,author,rules"));

    let csv = format!("Title,puzzle\nMonday,{U}\n");
    let again = pass(RUN, "csv", &pass(RUN, "json", &csv));
    assert_eq!(header(&again), format!("{COMMON},Title"));
    assert_eq!(shown(&again)[0]["title"], "Monday");
}
