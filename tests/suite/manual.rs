//! What the manual says: its examples, its links and its rule on imports.

use std::fs;
use std::path::{Path, PathBuf};

use predicates::str::contains;

use crate::support::*;

pub fn files_below(directory: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(directory).unwrap().map(|entry| entry.unwrap().path());
    let paths = paths
        .flat_map(|path| if path.is_dir() { files_below(&path, extension) } else { vec![path] });
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let mut paths = files_below(Path::new("docs"), "md");
    paths.extend(["README.md".into(), "CHANGELOG.md".into()]);
    paths.into_iter().map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

/// Each `console` block runs in a shell of its own, and must print what it shows. A page's blocks share
/// a directory, as they do for someone who follows the page.
#[test]
fn the_examples_print_what_they_show() {
    let mut blocks = 0;
    for (page, text) in pages() {
        let scratch = Scratch::new();
        let fixtures = fs::canonicalize("fixtures").unwrap();
        std::os::unix::fs::symlink(fixtures, scratch.path("fixtures")).unwrap();
        for block in
            text.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap())
        {
            blocks += 1;
            let (commands, output): (Vec<_>, Vec<_>) =
                block.lines().partition(|line| line.starts_with("$ "));
            let script = lines(&commands.iter().map(|line| &line[2..]).collect::<Vec<_>>());
            let mut needs = ["kissat", "minisat", "jq", "parallel", "python3", "rsvg-convert"]
                .into_iter()
                .filter(|name| script.contains(name));
            if needs.all(installed) {
                let mut shell = shell(&format!("exec 2>&1\n{script}"));
                let printed =
                    stdout(shell.current_dir(scratch.dir()).env("HOME", scratch.dir()).assert());
                assert_eq!(printed, lines(&output), "{}:\n{script}", page.display());
            }
        }
    }
    assert!(blocks > 10);
}

/// The anchors that GitHub gives a page's headings.
fn anchors(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    let mut anchors = Vec::new();
    let outside_code = text.split("```").step_by(2);
    for heading in outside_code.flat_map(str::lines).filter(|line| line.starts_with('#')) {
        let title = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
        anchors.push(title.chars().filter(|&c| c.is_alphanumeric() || "-_".contains(c)).collect());
    }
    anchors
}

#[test]
fn links_lead_to_files_and_headings() {
    for (page, text) in pages() {
        for rest in text.split("](").skip(1).filter(|link| !link.starts_with("https:")) {
            let (link, _) = rest.split_once(')').unwrap();
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{link} in {}", page.display());
            let has_anchor = anchor.is_empty() || anchors(&target).contains(&anchor.into());
            assert!(has_anchor, "{link} in {}", page.display());
        }
    }
}

#[test]
fn each_help_ends_with_examples_and_exit_codes() {
    for command in [
        "sudoku2cnf",
        "model2sudoku",
        "run",
        "sudoku-gen",
        "sudoku-bench run",
        "sudoku-dict lookup",
        "sudoku-explain repair",
    ] {
        call(&format!("{command} --help"), "")
            .success()
            .stdout(contains("Examples:"))
            .stdout(contains("Exit codes"));
        call(&format!("{command} --no-such-flag"), "").code(2).stdout("");
    }
}

#[test]
fn the_short_help_of_run_fits_a_screen_and_the_long_one_has_the_rest() {
    let short = stdout(shell("COLUMNS=80 run -h").assert().success());
    assert!(short.lines().count() <= 24, "{short}");
    assert!(short.lines().all(|line| line.len() <= 80), "{short}");
    for common in ["--unique", "--count", "--all", "--format", "--solver", "--timeout", "--certify"]
    {
        assert!(short.contains(&format!("      {common} ")), "{common}");
    }
    let long = stdout(call("run --help", "").success());
    for rare in ["--max-clauses", "--fields", "sudoku-explain audit", "convert"] {
        assert!(long.contains(rare) && !short.contains(rare), "{rare}");
    }
}
