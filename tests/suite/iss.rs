//! The text of the Interactive Sudoku Solver (ISS), against its own counts and the rules that it stands for.

use predicates::str::contains;

use crate::support::*;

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
        (".Shape~6x9", "6x9"),
        (".Shape~9x9~0-8", "0-8"),
        (".Shape~9x9~~Raw", "`Raw`"),
        (".Shape~4x4.Shape~6x6", "contradicts"),
        (".Var~A~x~1", "`Var`"),
        (".ChaosConstruction", "`ChaosConstruction`"),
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
