//! A puzzle's title and author, from each layout that has them to each format that shows them.

use predicates::str::contains;
use serde_json::json;

use crate::support::*;

const TITLE: &str = "Puzzle #3, hard";
const AUTHOR: &str = "Ann Arrow";

fn show(format: &str, input: &str) -> String {
    stdout(call(&format!("sudoku-explain show --format {format}"), input).success())
}

fn native(lines: &str) -> String {
    format!("p 2 2\n{lines}\n{}", "- - - -\n".repeat(4))
}

#[test]
fn credits_are_read_from_each_layout_and_survive_each_format() {
    let inputs = [
        native(&format!("title {TITLE}\nauthor {AUTHOR}")),
        native(&format!("Author: {AUTHOR}\nrule diagonals\nTITLE\t{TITLE}  ")),
        native(&format!("title,\"{TITLE}\",,\nauthor,{AUTHOR},,")),
        json!({"title": TITLE, "author": AUTHOR, "puzzle": EMPTY_4X4}).to_string(),
        format!("Title,puzzle,Author\n\"{TITLE}\",{EMPTY_4X4},{AUTHOR}\n"),
    ];
    for input in inputs {
        for format in ["grid", "json", "link"] {
            let record = &json_lines(&show("json", &show(format, &input)))[0];
            assert_eq!([&record["title"], &record["author"]], [TITLE, AUTHOR], "{format}: {input}");
        }
        let svg = show("svg", &input);
        assert!(svg.contains(TITLE) && svg.contains(AUTHOR), "{input}");
    }
}

#[test]
fn a_line_break_in_a_title_starts_no_line_of_the_native_format() {
    let input = json!({"title": "One\np 3 3", "puzzle": EMPTY_4X4}).to_string();
    assert_eq!(show("grid", &input), native("title One p 3 3"));
}

#[test]
fn a_spreadsheets_quotes_are_no_part_of_a_title() {
    let saved = native(r#"title,"The ""big"" one",,"#);
    assert_eq!(show("grid", &saved), native(r#"title The "big" one"#));
}

#[test]
fn a_title_line_is_judged_like_any_title() {
    builtin("--count", native("title Diagonals")).code(2).stderr(contains("--ignore-unread"));
    builtin("--count", native("title Diagonals\nrule diagonals")).stdout("48\n");
}

#[test]
fn a_second_title_is_an_error() {
    builtin("", native("title One\ntitle Two")).code(2).stderr(contains("second `title`"));
}
