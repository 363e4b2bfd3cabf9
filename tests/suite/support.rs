//! Known puzzles, and ways to call the commands.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::Duration;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use tempfile::TempDir;

pub const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const ESCARGOT_SOLVED: &str =
    "162857493534129678789643521475312986913586742628794135356478219241935867897261354";
/// Escargot with one given more: no solution, though no two givens clash.
pub const UNSOLVABLE: &str =
    "12...7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
/// Escargot with one given less.
pub const HAS_373: &str =
    "1....7.9..3......8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
pub const EMPTY_4X4: &str = "................";

/// A full grid, a puzzle with only that solution, and one that has `S2` as well.
pub const S: &str = "1234341221434321";
pub const U: &str = ".234341221434321";
pub const T: &str = ".2.4.4.221434321";
pub const S2: &str = "3214143221434321";

/// The named puzzles and their only solutions.
pub const NAMED: [(&str, &str); 3] = [
    ("fixtures/escargot.sudoku", ESCARGOT_SOLVED),
    (
        "fixtures/deescover-hardest.sudoku",
        "648571329327948561195623847812495736759236184463817952974382615286159473531764298",
    ),
    ("fixtures/deescover-6x6.sudoku", "314265526143143526652431435612261354"),
];

pub const ENCODINGS: [&str; 5] = ["minimal", "efficient", "extended", "reduced", "triad"];
/// The at-most-one forms that use helper variables for any list of four literals or more.
pub const FORMS_WITH_HELPERS: [&str; 4] = ["sequential", "binary", "commander", "product"];

pub fn binaries() -> &'static Path {
    Path::new(env!("CARGO_BIN_EXE_run")).parent().unwrap()
}

/// One of our commands, from a line of shell words.
pub fn process(line: &str) -> std::process::Command {
    let words = shell_words::split(line).unwrap();
    let mut command = std::process::Command::new(binaries().join(&words[0]));
    command.args(&words[1..]).env_remove("SUDOKU_SOLVER").env_remove("CLICOLOR_FORCE");
    command
}

pub fn command(line: &str) -> Command {
    let mut command = Command::from_std(process(line));
    // Only so that a hang ends in a failure.
    command.timeout(Duration::from_secs(300));
    command
}

pub fn call(line: &str, input: impl Into<Vec<u8>>) -> Assert {
    command(line).write_stdin(input).assert()
}

/// `run` with the builtin solver.
pub fn builtin(flags: &str, input: impl Into<Vec<u8>>) -> Assert {
    call(&format!("run --solver builtin {flags}"), input)
}

/// A bash script that finds our commands on its PATH.
pub fn shell(script: &str) -> Command {
    let path = format!("{}:{}", binaries().display(), std::env::var("PATH").unwrap_or_default());
    let mut command = Command::new("bash");
    command.args(["-c", script]).env("PATH", path).env_remove("SUDOKU_SOLVER");
    command.timeout(Duration::from_secs(300));
    command
}

pub fn stdout(assert: Assert) -> String {
    String::from_utf8(assert.get_output().stdout.clone()).unwrap()
}

pub fn lines(items: &[&str]) -> String {
    items.iter().map(|item| format!("{item}\n")).collect()
}

pub fn sorted_lines(text: &str) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    lines.sort_unstable();
    lines
}

pub fn json_lines(text: &str) -> Vec<serde_json::Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Whether a program is there to test with. Its absence fails CI, and is announced elsewhere.
pub fn installed(program: &str) -> bool {
    let found = program == "builtin" || which::which(program).is_ok();
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{program} must be installed in CI");
        // Not `eprintln!`, which the test harness would swallow.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let notice = format!("NOT RUN: {test}, as {program} is not installed\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}

/// The literals that say a grid's values, from the numbering in the manual.
pub fn literals(grid: &str) -> String {
    let side = grid.len().isqrt();
    let holds = |var: usize| usize::from(grid.as_bytes()[var / side] - b'0') == var % side + 1;
    (0..side.pow(3))
        .map(|var| format!("{}{} ", if holds(var) { "" } else { "-" }, var + 1))
        .collect()
}

/// A solver's output for a grid.
pub fn model(grid: &str) -> String {
    format!("s SATISFIABLE\nv {}0\n", literals(grid))
}

/// A directory that lasts for one test.
pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn dir(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> String {
        self.dir().join(name).display().to_string()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// A shell script, in which `$HERE` is this directory.
    pub fn script(&self, name: &str, body: &str) -> String {
        // A child writes it. Were it open for writing here while another test forks, running it
        // would fail as "text file busy".
        let text = format!("#!/bin/sh\nHERE='{}'\n{body}\n", self.dir().display());
        Command::new("tee").arg(self.path(name)).write_stdin(text).assert().success();
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
        self.path(name)
    }

    pub fn files(&self, subdirectory: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(subdirectory)).unwrap();
        let mut files: Vec<_> =
            entries.map(|entry| entry.unwrap().path().display().to_string()).collect();
        files.sort();
        files
    }
}

/// A flag for each rule in a list such as `diagonals; odd r1c1`.
pub fn rule_flags(rules: &str) -> String {
    rules.split("; ").map(|rule| format!(" --rule '{rule}'")).collect()
}

/// The text has the solutions of these rules on an empty 4x4, and keeps them in the native format.
pub fn means(text: &str, rules: &str) {
    let flags = rule_flags(rules);
    let expected = stdout(builtin(&format!("--all {flags}"), EMPTY_4X4));
    assert!((2..288).contains(&expected.lines().count()), "{rules}");
    let native = stdout(call("sudoku-explain show --format grid", text).success());
    for text in [text, &native] {
        let listed = stdout(builtin("--all --format line", text).success());
        assert_eq!(sorted_lines(&listed), sorted_lines(&expected), "{text}");
    }
}

/// An empty 4x4 of f-puzzles, with further keys.
pub fn fpuzzle(keys: serde_json::Value) -> String {
    let mut puzzle =
        serde_json::json!({"size": 4, "grid": vec![vec![serde_json::json!({}); 4]; 4]});
    puzzle.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    puzzle.to_string()
}
