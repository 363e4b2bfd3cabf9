//! Automata that are encoded as they are written, because one of them is too large to be determinised.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use crate::support::*;

const STATES: usize = 5;

/// The puzzle's blank cells. They are extra cells, below a raw board of one row.
const BLANKS: usize = 5;

/// The length of that row, which is given.
const ROW: usize = 44;

/// It starts in state 0.
struct TestNfa {
    transitions: Vec<(usize, char, usize)>,
    end: usize,
}

impl TestNfa {
    fn random(rng: &mut ChaCha8Rng) -> Self {
        let mut transitions = Vec::new();
        for from in 0..STATES {
            for symbol in "012/".chars() {
                let targets = (0..STATES).filter(|_| rng.random_bool(0.3));
                transitions.extend(targets.map(|to| (from, symbol, to)));
            }
        }
        Self { transitions, end: rng.random_range(0..STATES) }
    }

    fn accepts_from(&self, state: usize, text: &str) -> bool {
        let Some(next) = text.chars().next() else { return state == self.end };
        let mut moves =
            self.transitions.iter().filter(|&&(from, symbol, _)| (from, symbol) == (state, next));
        moves.any(|&(_, _, to)| self.accepts_from(to, &text[1..]))
    }

    fn rule(&self, cells: &str) -> String {
        let words =
            self.transitions.iter().map(|(from, symbol, to)| format!("{from}>{to}:{symbol} "));
        format!("automaton {}end:{} {cells}", words.collect::<String>(), self.end)
    }
}

/// Says that the 21st cell from the end of the row holds a 1. That takes the subset construction
/// two million states.
fn rule_that_blows_up() -> String {
    let steps: String = (1..21).map(|state| format!(" {state}>{}:12", state + 1)).collect();
    let cells: String = (1..=ROW).map(|column| format!(" r1c{column}")).collect();
    format!("automaton 0>0:12 0>1:1{steps} end:21{cells}")
}

#[test]
fn each_solution_has_one_model_however_many_paths_accept_it() {
    let mut solution_count = 0;
    for seed in 0..4 {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let required = TestNfa::random(rng);
        let optional = TestNfa::random(rng);
        let puzzle = format!(
            "p 3 1\nboard 1x{ROW} raw\nvalues 0-2\nextra r3c1-r3c{BLANKS}\nrule {}\nrule {}\n\
             rule or ( {} ) ( odd r3c1 )\n{}{}\n",
            rule_that_blows_up(),
            required.rule("r3c1 r3c2 / r3c3 r3c4 r3c5"),
            optional.rule("/ r3c5 r3c4 r3c2"),
            "1 ".repeat(ROW),
            "- ".repeat(BLANKS),
        );
        let mut expected = Vec::new();
        for number in 0..3usize.pow(BLANKS as u32) {
            let line = [81, 27, 9, 3, 1].map(|power| (number / power % 3).to_string());
            let with_break = format!("{}/{}", line[..2].concat(), line[2..].concat());
            let backwards = format!("/{}{}{}", line[4], line[3], line[1]);
            let has_either = line[0] == "1" || optional.accepts_from(0, &backwards);
            if required.accepts_from(0, &with_break) && has_either {
                expected.push(line.concat());
            }
        }
        solution_count += expected.len();

        let record = json_lines(&stdout(builtin("--all --format json", &*puzzle))).remove(0);
        let extra = record["extra"].as_array().into_iter().flatten();
        let mut found: Vec<&str> = extra.map(|line| line.as_str().unwrap()).collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{puzzle}");
        if installed("picosat") {
            let count =
                shell("sudoku2cnf | picosat --all -n | tail -n 1").write_stdin(puzzle).assert();
            count.stdout(format!("s SOLUTIONS {}\n", expected.len()));
        }
    }
    assert!(solution_count > 100, "{solution_count}");
}
