use super::*;

/// Each answer in short: a model as its true variables, and an error as its variant.
fn read(output: &str) -> Vec<String> {
    let describe = |answer| match answer {
        Ok(Answer::Sat(Model { true_vars, .. })) => {
            format!("{:?}", true_vars.iter().map(|var| var.index() + 1).collect::<Vec<_>>())
        }
        Ok(other) => format!("{other:?}"),
        Err(error) => format!("{error:?}"),
    };
    Answers::new(output.as_bytes()).map(describe).collect()
}

#[test]
fn a_model_may_stand_before_or_after_its_verdict() {
    assert_eq!(read("c hi\ns SATISFIABLE\nv 1 -2\nc hi\nv 3 \nv 0\n"), ["[1, 3]"]);
    assert_eq!(read("v 1 -2 0\r\nv -1 2 0\r\ns SATISFIABLE\r\n"), ["[1]", "[2]"]);
    assert_eq!(read("s SATISFIABLE\nv 1 -2 3 \n"), ["[1, 3]"]);
}

#[test]
fn minisat_says_each_verdict_twice() {
    assert_eq!(read("SAT\n-1 2 0\nWARNING: FPU\nSATISFIABLE\n"), ["[2]"]);
    assert_eq!(read("SATISFIABLE\nSAT\n-1 2 0\n"), ["[2]"]);
    assert_eq!(read("UNSAT\nUNSATISFIABLE\nUNSAT\nUNSATISFIABLE\n"), ["Unsat", "Unsat"]);
    assert_eq!(read("SAT\n1 0\nSATISFIABLE\nSAT\n-1 0\nSATISFIABLE\n"), ["[1]", "[]"]);
    assert_eq!(read("elimination left:  992SAT\n-1 2 0\n17\nSATISFIABLE\n"), ["[2]"]);
    assert_eq!(read("SATISFIABLE\n"), ["ModelWithheld"]);
}

#[test]
fn picosat_ends_a_list_with_its_length() {
    assert_eq!(read("s SOLUTIONS 0\n"), ["Unsat"]);
    assert_eq!(read("s SATISFIABLE\nv 1 0\ns SOLUTIONS 1"), ["[1]"]);
}

#[test]
fn the_log_may_show_whether_unsat_is_from_the_run_of_the_model_before_it() {
    let sat = "s SATISFIABLE\nv 1 0\n";
    let unsat = "s UNSATISFIABLE\n";
    let going_on = "c Number of solutions found until now: 1\n";
    for (output, expected) in [
        (format!("{sat}{unsat}"), AfterModel::Unclear),
        (format!("c a solver\n{sat}c its statistics\n{unsat}"), AfterModel::Unclear),
        (format!("c a solver\n{sat}{going_on}{unsat}"), AfterModel::SameRun),
        (format!("{sat}{going_on}{sat}{unsat}"), AfterModel::Unclear),
        (format!("c a solver\n{sat}c a solver\n{unsat}"), AfterModel::NewRun),
        (format!("{sat}s SOLUTIONS 1\ns SOLUTIONS 0\n"), AfterModel::NewRun),
        (format!("v 1 0\ns SATISFIABLE\n{unsat}"), AfterModel::NewRun),
        ("SAT\n1 0\nUNSAT\n".into(), AfterModel::NewRun),
    ] {
        let mut answers = Answers::new(output.as_bytes());
        assert!(answers.any(|answer| answer.unwrap() == Answer::Unsat));
        assert_eq!(answers.after_model(), expected, "{output}");
    }
}

#[test]
fn giving_up_differs_from_saying_nothing() {
    for output in ["s UNKNOWN\n", "c UNKNOWN\n", "timeout\n", "INDET\nINDETERMINATE\n"] {
        assert_eq!(read(output), ["Unknown"]);
    }
    for output in ["", "c s UNSATISFIABLE\n", "p cnf 1 1\n1 0\n", "v 1 0\n"] {
        assert_eq!(read(output), ["NoVerdict"]);
    }
}

#[test]
fn a_comment_is_the_answer_only_if_no_verdict_follows() {
    assert_eq!(read("c UNKNOWN\ns SATISFIABLE\nv 1 -2 0\n"), ["[1]"]);
    assert_eq!(read("c UNKNOWN\nv 1 -2 0\ns SATISFIABLE\n"), ["[1]"]);
    assert_eq!(read("v 1 -2 0\nc UNKNOWN\ns SATISFIABLE\n"), ["[1]"]);
    assert_eq!(read("c UNKNOWN\ns UNSATISFIABLE\n"), ["Unsat"]);
    assert_eq!(read("s UNKNOWN\nc UNKNOWN\n"), ["Unknown"]);
    assert_eq!(read("s SATISFIABLE\nv 1 0\nc UNKNOWN\n"), ["[1]", "Unknown"]);
    assert_eq!(read("c UNKNOWN\nv 1 0\n"), ["Unknown", "NoVerdict"]);
}

#[test]
fn a_damaged_model_is_refused() {
    assert_eq!(read("s SATISFIABLE\n"), ["CutOff(2)"]);
    assert_eq!(read("s SATISFIABLE\nv 1\nv 2"), ["CutOff(3)"]);
    assert_eq!(read("s SATISFIABLE\nv 1 -"), ["CutOff(2)"]);
    assert_eq!(read("SAT\n1 2\n"), ["CutOff(3)"]);
    assert_eq!(read("s SATISFIABLE\nv 1 0\ns SATISFIABLE\n"), ["[1]", "CutOff(4)"]);
    for fragment in ["s", "s ", "s SATISFIABL", "s UNS"] {
        assert_eq!(read(&format!("s SATISFIABLE\nv 1 0\n{fragment}")), ["[1]", "CutOff(3)"]);
    }
    assert_eq!(read("s SATISFIABLE\nv 3 1 -1 0\n"), ["Repeated { var: 1, line: 2 }"]);
    assert_eq!(read("s SATISFIABLE\nv 1 2 -2\nv 3"), ["Repeated { var: 2, line: 2 }"]);
    assert!(read("s SATISFIABLE\nv 1 99999999999 0\n")[0].starts_with("NotALiteral"));
}
