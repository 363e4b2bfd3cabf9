//! `--by`: a ranking for each family of puzzles, or for each puzzle.

use std::fmt;

use super::ranking::Ranking;
use super::standing::group_by;
use crate::bench::store::Measurement;

/// How the puzzles are divided among several rankings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Grouping {
    /// A collection, or the directory of files that hold one puzzle each.
    Family,
    Puzzle,
}

pub(super) struct RankedGroup<'a> {
    pub name: String,
    pub ranking: Ranking<'a>,
}

impl Grouping {
    pub const ALL: [Self; 2] = [Self::Family, Self::Puzzle];

    pub fn name(self) -> &'static str {
        match self {
            Self::Family => "family",
            Self::Puzzle => "puzzle",
        }
    }

    /// A ranking for each group, in order of name. A group with rows of both tasks gets a ranking for
    /// each, as in `set.txt (solve)` and `set.txt (unique)`.
    pub(super) fn rank(self, rows: &[Measurement]) -> Vec<RankedGroup<'_>> {
        let mut groups = Vec::new();
        for (group, rows) in group_by(rows, |row| self.group_of(&row.puzzle)) {
            let tasks = group_by(rows, |row| row.task);
            let has_both_tasks = tasks.len() > 1;
            for (task, rows) in tasks {
                let ranking = Ranking::of(rows.into_iter()).expect("no group is empty");
                let name = if has_both_tasks {
                    format!("{group} ({})", task.name())
                } else {
                    group.to_string()
                };
                groups.push(RankedGroup { name, ranking });
            }
        }
        groups
    }

    fn group_of(self, puzzle: &str) -> GroupName<'_> {
        let puzzle = GroupName::parse(puzzle);
        match self {
            Self::Puzzle => puzzle,
            Self::Family => puzzle.family(),
        }
    }
}

/// `PATH`, or `PATH#K` for the K-th puzzle of a collection. K is kept as a number, so that `#9` sorts
/// before `#10`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct GroupName<'a> {
    path: &'a str,
    number: Option<u64>,
}

impl<'a> GroupName<'a> {
    fn parse(puzzle: &'a str) -> Self {
        if let Some((path, number)) = puzzle.rsplit_once('#')
            && let Ok(number) = number.parse()
        {
            return Self { path, number: Some(number) };
        }
        Self { path: puzzle, number: None }
    }

    /// The family of `hard/set.txt#7` is `hard/set.txt`, and that of `hard/one.txt` is `hard`.
    fn family(self) -> Self {
        let path = match self.number {
            Some(_) => self.path,
            None => self.path.rsplit_once('/').map_or(".", |(directory, _)| directory),
        };
        Self { path, number: None }
    }
}

impl fmt::Display for GroupName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            Some(number) => write!(f, "{}#{number}", self.path),
            None => f.write_str(self.path),
        }
    }
}
