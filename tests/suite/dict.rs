use std::collections::BTreeSet;
use std::fs;

use assert_cmd::assert::Assert;
use flate2::Crc;
use predicates::str::contains;

use crate::backtracker::{cells, is_valid, line, solutions};
use crate::support::*;

/// Builds `d.gz` and returns its text, as the system's gzip reads it.
fn build(scratch: &Scratch, flags: &str) -> String {
    let path = scratch.path("d.gz");
    call(&format!("sudoku-dict build -o {path} {flags}"), "")
        .success()
        .stderr(contains("grids kept"));
    stdout(shell(&format!("gzip -dc {path}")).assert().success())
}

fn lookup(scratch: &Scratch, dictionary: &str, puzzles: &str) -> Assert {
    command(&format!("sudoku-dict lookup {dictionary}"))
        .current_dir(scratch.dir())
        .write_stdin(puzzles)
        .assert()
}

fn permutations(items: Vec<usize>) -> Vec<Vec<usize>> {
    if items.is_empty() {
        return vec![Vec::new()];
    }
    let starting_with = |&first: &usize| {
        let rests = permutations(items.iter().copied().filter(|&item| item != first).collect());
        rests.into_iter().map(move |rest| [vec![first], rest].concat())
    };
    items.iter().flat_map(starting_with).collect()
}

/// The cyclic method as it is defined, with no pruning.
fn try_every_arrangement(width: usize, height: usize) -> Vec<String> {
    let side = width * height;
    let (row_orders, mut grids) = (permutations((1..side).collect()), Vec::new());
    for columns in permutations((0..side).collect()) {
        for rows in &row_orders {
            let row =
                |i: &usize| columns.iter().map(|j| ((i + j) % side + 1) as u16).collect::<Vec<_>>();
            let grid: Vec<u16> = [0].iter().chain(rows).flat_map(row).collect();
            grids.extend(is_valid(width, height, &grid).then(|| line(&grid)));
        }
    }
    grids.sort();
    grids
}

#[test]
fn the_cyclic_method_gives_the_known_grids() {
    let scratch = Scratch::new();
    for (shape, count, checksum) in
        [("2x2", 64, 137_188_030_176), ("3x2", 5184, 11_305_126_292_448)]
    {
        let text = build(&scratch, &format!("--box {shape}"));
        let crc = |line: &str| {
            let mut crc = Crc::new();
            crc.update(line.as_bytes());
            u64::from(crc.sum())
        };
        assert_eq!(
            (text.lines().count(), text.split_inclusive('\n').map(crc).sum()),
            (count, checksum)
        );
    }
    for (width, height) in [(1, 1), (2, 2), (3, 2), (2, 3), (4, 1), (1, 5)] {
        let text = build(&scratch, &format!("--box {width}x{height}"));
        assert_eq!(sorted_lines(&text), try_every_arrangement(width, height));
    }
    call(&format!("sudoku-dict build --box 3x2 -o {}", scratch.path("d.gz")), "")
        .stderr(contains("86,400 arrangements"));
}

#[test]
fn the_sat_method_gives_every_grid() {
    let all: Vec<String> = solutions(2, 2, &[0; 16], 999).iter().map(|grid| line(grid)).collect();
    assert_eq!(all.len(), 288);
    for solver in ["builtin", "minisat"].into_iter().filter(|solver| installed(solver)) {
        assert_eq!(
            sorted_lines(&build(
                &Scratch::new(),
                &format!("--box 2x2 --method sat --solver {solver}")
            )),
            all
        );
    }
}

#[test]
fn an_endless_job_needs_a_limit() {
    let scratch = Scratch::new();
    for (flags, size) in [("--method sat --solver builtin", 3), ("--box 4x4", 4)] {
        call(&format!("sudoku-dict build {flags} -o {}", scratch.path("none.gz")), "")
            .code(2)
            .stderr(contains("--limit"));
        // More than one block, so that their joining is tested too.
        let text = build(&scratch, &format!("{flags} --limit 20000"));
        assert_eq!(text.lines().collect::<BTreeSet<_>>().len(), 20_000);
        assert!(text.lines().all(|grid| is_valid(size, size, &cells(grid))));
    }
    assert_eq!(scratch.files("").len(), 1);
    let large = build(&scratch, "--box 6x6 --limit 2");
    lookup(&scratch, "d.gz", &large).success().stdout(large.clone());
}

#[test]
fn lookup_answers_each_puzzle_in_its_place() {
    let scratch = Scratch::new();
    build(&scratch, "--box 2x2 --method sat --solver builtin");
    let many = [U, "11..............", S2].repeat(50);
    lookup(&scratch, "d.gz", &lines(&many))
        .code(1)
        .stdout(lines(&[S, "absent", S2].repeat(50)))
        .stderr(contains("`run`"));
    lookup(&scratch, "d.gz", ",2,3,4\n3,4,1,2\n2,1,4,3\n4,3,2,1\n")
        .success()
        .stdout(contains("p 2 2\n1 2 3 4\n"));
    let output =
        stdout(lookup(&scratch, "d.gz --all", &lines(&[T, "11..............", T])).code(1));
    assert_eq!(
        output.split("\n\n").map(sorted_lines).collect::<Vec<_>>(),
        [vec![S, S2], vec!["absent"], vec![S, S2]]
    );
}

#[test]
fn any_list_from_run_serves_as_a_dictionary() {
    let scratch = Scratch::new();
    for format in ["line", "grid", "box"] {
        let list = stdout(builtin(&format!("--all --format {format}"), lines(&[S2, U])).success());
        for list in [list.replace('\n', "\r\n"), list] {
            scratch.write("list", list);
            lookup(&scratch, "list", &lines(&[U, "4..4............"]))
                .code(1)
                .stdout(lines(&[S, "absent"]));
        }
    }
}

#[test]
fn a_damaged_or_unsuitable_dictionary_is_an_error_and_no_miss() {
    let scratch = Scratch::new();
    build(&scratch, "--box 3x2");
    let whole = fs::read(scratch.path("d.gz")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let six = format!("11{}", ".".repeat(34));
    for damaged in [&whole[..whole.len() / 2], &whole[..whole.len() - 1], &flipped, b""] {
        scratch.write("bad", damaged);
        lookup(&scratch, "bad", &six).code(2).stdout("").stderr(contains("dictionary"));
    }
    for list in [
        lines(&[S2, &S[..9]]),
        lines(&[S2, "1234341221434325"]),
        lines(&[S2, "2234341221434321"]),
        lines(&[S2, "1234341221434322"]),
        lines(&["1234341221434322", S2]),
        lines(&["cbadadcbbadcdcba", "abcdcdabbadcdcbb"]),
    ] {
        scratch.write("bad", list);
        lookup(&scratch, "bad", U).code(2).stdout("").stderr(contains("corrupt"));
    }
    lookup(&scratch, "d.gz", U).code(2).stdout("invalid\n").stderr(contains("6x6"));
    lookup(&scratch, "d.gz --box 2x3", &six).code(2);
}

#[test]
fn a_solver_that_finds_no_grid_is_wrong() {
    let scratch = Scratch::new();
    let solver = scratch.script("solver", "echo s UNSATISFIABLE");
    call(
        &format!(
            "sudoku-dict build --box 2x2 --method sat --solver {solver} -o {}",
            scratch.path("d.gz")
        ),
        "",
    )
    .code(4);
    assert_eq!(scratch.files("").len(), 1);
}

#[test]
fn a_list_may_be_in_the_stated_symbols_or_the_default_ones() {
    let scratch = Scratch::new();
    scratch.write("list", lines(&[S2, S]));
    lookup(&scratch, "list --symbols 4321", U).success().stdout(lines(&[S]));
    lookup(&scratch, "list --symbols abcd", ".bcdcdabbadcdcba")
        .success()
        .stdout("abcdcdabbadcdcba\n");
}
