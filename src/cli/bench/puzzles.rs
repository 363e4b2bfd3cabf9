//! The puzzles of a comparison. They are read twice, to check them and to run them, and never held.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::bench::PuzzleId;
use crate::cli::input::{self, Slot};
use crate::format::ReadOptions;
use crate::grid::Puzzle;
use crate::solver::cleanup::TempFile;
use crate::solver::temp_file;

pub(super) struct Named {
    /// The file, with `#K` for the K-th puzzle of a collection.
    pub name: String,
    pub id: PuzzleId,
    pub puzzle: Puzzle,
}

pub(super) struct PuzzleSet {
    /// Each file as it was named, and where it can be read.
    files: Vec<(PathBuf, PathBuf)>,
    /// Copies of the inputs that can be read only once.
    copies: Vec<TempFile>,
    options: ReadOptions,
}

impl PuzzleSet {
    pub fn new(paths: &[PathBuf], options: ReadOptions) -> anyhow::Result<Self> {
        let mut set = Self { files: Vec::new(), copies: Vec::new(), options };
        paths.iter().try_for_each(|path| set.add(path))?;
        Ok(set)
    }

    /// A directory stands for its files, in order, but for hidden ones, notes, plots and results.
    fn add(&mut self, path: &Path) -> anyhow::Result<()> {
        let context = || format!("cannot read {}", input::name(path));
        if path.is_dir() && !input::is_stdin(path) {
            let entries = path.read_dir().and_then(Iterator::collect::<io::Result<Vec<_>>>);
            let mut names: Vec<_> =
                entries.with_context(context)?.iter().map(|entry| entry.file_name()).collect();
            names.sort();
            names.retain(|name| {
                let name = name.to_string_lossy().to_lowercase();
                !([".", "readme", "license"].iter().any(|start| name.starts_with(start))
                    || [".md", ".svg", ".jsonl"].iter().any(|end| name.ends_with(end)))
            });
            return names.iter().try_for_each(|name| self.add(&path.join(name)));
        } else if input::can_be_read_twice(path) {
            self.files.push((path.into(), path.into()));
        } else {
            let copy = temp_file(".txt").context("cannot create a temporary file")?;
            io::copy(&mut input::open(path)?, &mut copy.file()).with_context(context)?;
            self.files.push((path.into(), copy.path().into()));
            self.copies.push(copy);
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = anyhow::Result<Named>> + Send + use<> {
        let options = self.options.clone();
        let slots = self.files.clone().into_iter().flat_map(move |(name, place)| {
            let mut slots = input::slots_named(&place, name, options.clone()).peekable();
            std::iter::from_fn(move || Some((slots.next()?, slots.peek().is_some())))
        });
        let mut copies = HashMap::new();
        slots.map(move |(slot, has_next)| {
            let slot: Slot = slot?;
            let puzzle = slot.entry()?.puzzle.clone();
            let index =
                if has_next || slot.index > 1 { format!("#{}", slot.index) } else { String::new() };
            let puzzle_sha256 = PuzzleId::hash(&puzzle);
            let copy = copies.entry(u64::from_str_radix(&puzzle_sha256[..16], 16)?).or_insert(0);
            *copy += 1;
            let id = PuzzleId { puzzle_sha256, puzzle_copy: *copy };
            Ok(Named { name: format!("{}{index}", slot.path.display()), id, puzzle })
        })
    }
}
