//! The man pages and completions that `make install` writes.

use crate::support::*;

#[path = "../../docs/manuals.rs"]
#[expect(dead_code, reason = "its `main` is not called here")]
mod manuals;

fn share() -> Scratch {
    let scratch = Scratch::new();
    manuals::write_all(scratch.dir()).unwrap();
    scratch
}

#[test]
fn bash_completes_flags_and_values_after_a_subcommand() {
    let share = share();
    for (typed, offered) in [
        ("run --uniq", "--unique"),
        ("sudoku-bench run --time", "--timeout"),
        ("sudoku-bench report --format m", "markdown"),
        ("sudoku-explain propagate --enc", "--encoding"),
        ("sudoku-dict lo", "lookup"),
    ] {
        let command = typed.split(' ').next().unwrap();
        let script = share.path(&format!("bash-completion/completions/{command}"));
        shell(&format!(
            r#"source '{script}'; COMP_WORDS=({typed}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            read -ra spec < <(complete -p {command} | grep -o -- '-F [^ ]*')
            "${{spec[1]}}" {command} "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[@]}}""#
        ))
        .assert()
        .stdout(lines(&[offered]));
    }
}

#[test]
fn every_man_page_has_its_examples_and_exit_codes() {
    let share = share();
    let pages = share.files("man/man1");
    // Seven commands and fourteen subcommands.
    assert_eq!(pages.len(), 21);
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap();
        assert!(text.contains(".SH EXAMPLES\n.nf\n") && text.contains("EXIT CODES"), "{page}");
        assert!(!text.contains(".nf\n.fi"), "{page} has no example");
    }
}
