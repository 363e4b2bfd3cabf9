//! What a release wrote must still be written, and still be read. The data, and how it was made,
//! is in `fixtures/released`.

use std::fs;

use sha2::{Digest, Sha256};

use crate::backtracker;
use crate::support::*;

/// The SHA-256 of the header and the clauses, in any order and with their literals in any order.
fn checksum(formula: &str) -> String {
    let in_order = |line: &str| sorted_lines(&line.replace(' ', "\n")).join(" ") + "\n";
    let mut lines: Vec<_> =
        formula.lines().filter(|l| !l.starts_with("c ")).map(in_order).collect();
    lines.sort();
    Sha256::digest(lines.concat()).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn classic_formulas_keep_their_header_and_their_set_of_clauses() {
    let table = fs::read_to_string("fixtures/released/formulas.tsv").unwrap();
    assert!(!table.is_empty());
    for (released, line) in table.lines().map(|row| row.split_once('\t').unwrap()) {
        assert_eq!(checksum(&stdout(call(line, "").success())), released, "{line}");
    }
}

#[test]
fn stored_models_still_decode() {
    for (name, (puzzle, solution)) in [("escargot", NAMED[0]), ("6x6-triad", NAMED[2])] {
        let stem = format!("fixtures/released/{name}");
        for arguments in [
            format!("{stem}.model"),
            format!("{stem}.model --puzzle {puzzle}"),
            format!("{stem}-compact.model --compact --puzzle {puzzle}"),
        ] {
            call(&format!("model2sudoku --format line {arguments}"), "")
                .success()
                .stdout(lines(&[solution]));
        }
    }
}

#[test]
fn a_stored_formula_still_gives_its_puzzle_rules_and_numbering() {
    for (name, solution) in [("4x4-decimal", S), ("variant-compact", "1234341243212143")] {
        let stem = format!("fixtures/released/{name}");
        call(&format!("model2sudoku --format line --puzzle {stem}.cnf {stem}.model"), "")
            .success()
            .stdout(lines(&[solution]));
    }
}

#[test]
fn a_stored_variant_keeps_its_rules_and_its_compact_numbering() {
    let stem = "fixtures/released/variant";
    let stored = fs::read_to_string(format!("{stem}.sudoku")).unwrap();
    let rules =
        |text: &str| lines(&text.lines().filter(|l| l.starts_with("rule")).collect::<Vec<_>>());
    for puzzle in [format!("{stem}-compact.cnf"), format!("{stem}.sudoku --compact")] {
        let line = format!("model2sudoku --format grid {stem}-compact.model --puzzle {puzzle}");
        let decoded = stdout(call(&line, "").success());
        assert_eq!(rules(&decoded), rules(&stored));
    }
}

#[test]
fn a_stored_model_still_spells_its_puzzle() {
    let decoded = call("model2sudoku --format json fixtures/released/carried.model", "").success();
    let record = &json_lines(&stdout(decoded))[0];
    let stored = fs::read_to_string("fixtures/released/variant.sudoku").unwrap();
    let rules: Vec<_> = stored.lines().filter_map(|line| line.strip_prefix("rule ")).collect();
    assert_eq!(record["rules"], serde_json::json!(rules));
    assert_eq!(
        [&record["puzzle"], &record["solutions"][0]],
        ["ab..............", "abcdcdabdcbabadc"]
    );
}

#[test]
fn a_stored_dictionary_still_opens_whole() {
    let lookup = "sudoku-dict lookup fixtures/released/all-4x4.gz";
    call(lookup, U).success().stdout(lines(&[S]));

    let grids = backtracker::solutions(2, 2, &backtracker::cells(EMPTY_4X4), 1000);
    let mut grids: Vec<String> = grids.iter().map(|cells| backtracker::line(cells)).collect();
    grids.sort();
    assert_eq!(grids.len(), 288);
    let found = stdout(call(&format!("{lookup} --all"), EMPTY_4X4).success());
    assert_eq!(sorted_lines(&found), grids);
}

/// It has no stored solution, so it would be refused if its rules text or a drawing counted as unread.
#[test]
fn a_stored_link_opens_with_nothing_unread() {
    let shown = call("sudoku-explain show --format json fixtures/released/link.txt", "").success();
    let record = &json_lines(&stdout(shown))[0];
    assert!(record["unread"].is_null(), "{record}");
    for rule in ["killer 15 r1c1 r1c2 r2c1", "zipper r1c1 r1c2 r1c3", "x-sum 20 r4c0"] {
        assert!(record["rules"].as_array().unwrap().contains(&rule.into()), "{record}");
    }
}

/// In other programs' links, this key bans only the differences that the dots have.
#[test]
fn a_stored_links_negative_difference_still_bans_1_too() {
    let command =
        "sudoku-explain show --format json fixtures/released/link-negative-difference.txt";
    let record = &json_lines(&stdout(call(command, "").success()))[0];
    assert_eq!(
        record["rules"],
        serde_json::json!(["white-dot 3 r2c2 r2c3", "negative-difference"])
    );
}

/// Its rules text is known by its checksum, so the sentences of the catalogue are free to change.
#[test]
fn a_stored_link_with_a_checksum_opens_with_nothing_unread() {
    let command = "sudoku-explain show --format json fixtures/released/link-with-checksum.txt";
    let record = &json_lines(&stdout(call(command, "").success()))[0];
    assert!(
        record["unread"].is_null() && record["rules"].as_array().unwrap().len() == 5,
        "{record}"
    );
}
