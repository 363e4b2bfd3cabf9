use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::sat::{Flow, Sink};

type Clause = Vec<i64>;

/// The formulas have this many variables, and a proof may bring in two more.
const VARS: i64 = 6;

fn lits(clause: &[i64]) -> Vec<Lit> {
    clause.iter().map(|&number| Lit::from_dimacs(number).unwrap()).collect()
}

/// Clauses in DIMACS numbers, as a formula.
struct WrittenFormula<'a>(&'a [Clause]);

impl Formula for WrittenFormula<'_> {
    fn emit(&self, sink: &mut dyn Sink) -> Flow<usize> {
        let Self(clauses) = self;
        for clause in *clauses {
            sink.clause(&lits(clause))?;
        }
        Ok(VARS as usize)
    }
}

fn verdict(formula: &[Clause], proof: &[u8]) -> Result<(), String> {
    check(&WrittenFormula(formula), proof, Budget::default(), None)
        .map_err(|error| error.to_string())
}

/// Whether `bits` has the bit for this variable, which counts from 1.
fn has_bit(bits: i64, var: i64) -> bool {
    (bits >> (var - 1)) & 1 == 1
}

/// The clause over these variables in which those with a bit in `signs` are negated.
fn signed(vars: impl IntoIterator<Item = i64>, signs: i64) -> Clause {
    vars.into_iter().map(|var| if has_bit(signs, var) { -var } else { var }).collect()
}

/// Every clause over the first three variables.
fn all_eight() -> Vec<Clause> {
    (0..8).map(|signs| signed(1..=3, signs)).collect()
}

#[test]
fn text_binary_picosat_and_frat_say_the_same() {
    let proofs: [&[u8]; 4] = [
        b"c hello\n1 2 0 d 1 2\n3 0\n1 0\r\n2 0\n0\n",
        b"a\x02\x04\0d\x02\x04\x06\0a\x02\0a\x04\0a\0",
        b"%RUPD32 3 8\n1 2 0\n1 0\n2 0\n0\n",
        b"o 1 1 2 3 0\na 9 1 2 0 l 1 5 0\nd 1 1 2 3 0\nr 9 3 0\na 10 1 0\na 11 2 0\nf 11 2 0\n",
    ];
    for proof in proofs {
        let mut copy = Vec::new();
        check(&WrittenFormula(&all_eight()), proof, Budget::default(), Some(&mut copy)).unwrap();
        assert_eq!(
            String::from_utf8(copy).unwrap().replace("d 1 2 3 0\n", ""),
            "1 2 0\n1 0\n2 0\n0\n"
        );
    }
}

#[test]
fn a_cut_empty_invented_or_foreign_proof_fails() {
    let fault = |formula: &[Clause], proof: &str| verdict(formula, proof.as_bytes()).unwrap_err();
    assert!(fault(&all_eight(), "").contains("after 0 steps"));
    assert!(fault(&all_eight(), "1 2 0\n1 0\n").contains("after 2 steps"));
    assert!(fault(&all_eight(), "1 2 0\n1").contains("cut off"));
    assert!(fault(&all_eight(), "0\n").contains("step 1 adds"));
    assert!(fault(&[vec![1, 2], vec![-1, 3]], "3 0\n-3 0\n0\n").contains("step 2 adds"));
    assert!(fault(&all_eight()[1..], "1 2 0\n1 0\n2 0\n0\n").contains("step 1 adds"));
    assert!(
        fault(&all_eight(), "d 1 2 3 0\nd -1 2 3 0\n1 2 0\n1 0\n2 0\n0\n")
            .contains("does not follow")
    );
}

#[test]
fn a_new_variable_may_be_defined_but_no_unit_contradicted() {
    let defined = "2000000000 -1 0\n-2000000000 1 0\n2000000000 2 0\n1 0\n2 0\n";
    assert_eq!(verdict(&all_eight(), defined.as_bytes()), Ok(()));
    // Once its reason is deleted, no clause holds the unit 2, and -2 would be RAT on clauses alone.
    assert!(verdict(&[vec![1], vec![-1, 2]], b"d -1 2 0\nd 1 0\n-2 0\n0\n").is_err());
}

#[test]
fn a_formula_that_propagation_refutes_needs_no_steps() {
    assert_eq!(verdict(&[vec![1, 2], vec![]], b""), Ok(()));
    assert_eq!(verdict(&[vec![-1, 2], vec![-1, -2], vec![1]], b""), Ok(()));
}

#[test]
fn a_check_ends_with_its_budget() {
    let spent = Budget::default().within(Some(Duration::ZERO));
    let proof = "1 2 3 0\n".repeat(1000);
    let result = check(&WrittenFormula(&all_eight()), proof.as_bytes(), spent, None);
    assert!(matches!(result, Err(ProofError::Stopped(Stop::TimedOut))));
}

#[test]
fn a_proof_that_never_ends_is_refused_or_stopped() {
    let endless = |start: &'static [u8], byte, budget| {
        let proof = io::BufReader::new(io::Read::chain(start, io::repeat(byte)));
        check(&WrittenFormula(&all_eight()), proof, budget, None).unwrap_err()
    };
    assert!(matches!(endless(b"a", 2, Budget::default()), ProofError::Unreadable(1, _)));
    let soon = Budget::default().within(Some(Duration::from_millis(10)));
    assert!(matches!(endless(b"1 2", b'\n', soon), ProofError::Stopped(Stop::TimedOut)));
}

#[test]
fn a_lemma_of_half_a_million_literals_is_checked() {
    let long: String = (7..500_007).map(|var| format!("{var} ")).collect();
    assert_eq!(verdict(&all_eight(), format!("{long}0\n1 2 0\n1 0\n2 0\n").as_bytes()), Ok(()));
}

#[test]
fn a_proof_in_another_format_is_named() {
    let proofs: [(&[u8], &str); 4] = [
        (b"8 d 0\n9 1 2 0 1 5 0\n10 1 0 9 3 7 0\n", "LRAT"),
        (b"9 1 2 0 1 5 0\n9 d 1 5 0\n", "LRAT"),
        (b"a\x12\x02\x04\0\x02\x0a\0", "LRAT"),
        (b"\x1f\x8b\x08\0\0\0", "gzip"),
    ];
    for (proof, format) in proofs {
        assert!(verdict(&all_eight(), proof).unwrap_err().contains(format), "{proof:?}");
    }
}

fn clauses(vars: i64, lengths: std::ops::Range<usize>) -> impl Strategy<Value = Clause> {
    let vars = prop::sample::subsequence((1..=vars).collect::<Vec<_>>(), lengths).prop_shuffle();
    (vars, any::<u8>()).prop_map(|(vars, signs)| signed(vars, signs.into()))
}

/// The leaves and nodes of a full decision tree, deepest first: a proof, if there is no model.
fn decision_tree() -> Vec<(Step, Clause)> {
    let mut proof = Vec::new();
    for depth in (1..VARS).rev() {
        for signs in 0..1 << depth {
            proof.push((Step::Add, signed((1..=depth).rev(), signs)));
        }
    }
    proof
}

/// Tries every assignment.
fn is_satisfiable(formula: &[Clause]) -> bool {
    (0..1 << VARS).any(|assignment| {
        let holds = |&lit: &i64| has_bit(assignment, lit.abs()) == (lit > 0);
        formula.iter().all(|clause| clause.iter().any(holds))
    })
}

fn outside_checker_accepts(formula: &[Clause], proof: &[(Step, Clause)]) -> bool {
    let codes = |clause: &Clause| lits(clause).iter().map(|lit| lit.index() as u32).collect();
    let formula: Vec<Vec<u32>> = formula.iter().map(codes).collect();
    let steps = proof.iter().map(|(step, clause)| (*step == Step::Delete, codes(clause)));
    let steps: Vec<_> = steps.chain([(false, Vec::new())]).collect();
    dratify::Checker::new(VARS as u32 + 2, &formula, true, true).check(&steps).ok
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 6000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn no_mutated_proof_refutes_a_satisfiable_formula_and_an_outside_checker_agrees(
        formula in prop::collection::vec(clauses(VARS, 2..4), 10..40),
        edits in prop::collection::vec((0..4u8, any::<prop::sample::Index>(), clauses(VARS + 2, 1..4)), 0..6),
    ) {
        let mut proof = decision_tree();
        let is_mutated = !edits.is_empty();
        for (kind, place, clause) in edits {
            let at = place.index(proof.len());
            match kind {
                0 => drop(proof.remove(at)),
                1 => proof.insert(at, (Step::Add, clause)),
                2 => proof.insert(at, (Step::Delete, place.get(&formula).clone())),
                _ => drop(proof.drain(..at)),
            }
            proof.push((Step::Add, vec![1]));
        }
        let mut text = Vec::new();
        let mut binary = Vec::new();
        for (step, clause) in &proof {
            steps::write_text(&mut text, *step, &lits(clause)).unwrap();
            step.write_binary(&mut binary, lits(clause).into_iter()).unwrap();
        }
        let has_model = is_satisfiable(&formula);
        let accepts = verdict(&formula, &text).is_ok();
        prop_assert!(!(has_model && accepts));
        prop_assert!(has_model || is_mutated || accepts);
        prop_assert_eq!(verdict(&formula, &binary).is_ok(), accepts);
        prop_assert_eq!(outside_checker_accepts(&formula, &proof), accepts);
    }
}
