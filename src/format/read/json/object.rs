//! One JSON object: which of its members may hold puzzles, and which have been read as such.

use std::borrow::Cow;

use super::members;
use super::value::{JsonMember, RawJson};
use crate::format::exchange::{ExchangeError, Imported, fpuzzles, sudokumaker};
use crate::format::read::options::ReadOptions;
use crate::format::read::parts::{self, Part};
use crate::format::read::record::Record;
use crate::format::read::{token, unread};

/// The key of a list of rule lines, as our own output has it.
const RULES_KEY: &str = "rules";

/// A string of up to this length under a key such as `puzzle` is an id, and not what is left of a grid.
const MAX_ID_LENGTH: usize = 8;

/// An object while its puzzles are being taken out. The three lists have an entry for each member.
pub(super) struct OpenObject<'a> {
    pub members: &'a [JsonMember<'a>],
    pub parts: Vec<Part<'a>>,
    /// The member has been read as puzzles or as their rules.
    pub is_taken: Vec<bool>,
}

impl<'a> OpenObject<'a> {
    pub fn new(members: &'a [JsonMember<'a>], options: &ReadOptions) -> Self {
        let parts = members::as_parts(members, options);
        Self { members, parts, is_taken: vec![false; members.len()] }
    }

    /// The indices of the members whose keys are names for a puzzle, the plainest name first.
    pub fn keys_for_puzzles(&self) -> Vec<usize> {
        let mut named: Vec<usize> =
            (0..self.parts.len()).filter(|&i| self.parts[i].role.is_puzzle()).collect();
        named.sort_by_key(|&i| self.parts[i].role);
        named
    }

    /// The value with the plainest name for a solution.
    pub fn solutions(&self) -> Option<RawJson<'a>> {
        let named = (0..self.parts.len()).filter(|&i| self.parts[i].role.is_solution());
        let plainest = named.min_by_key(|&i| self.parts[i].role)?;
        Some(self.members[plainest].value)
    }

    /// The options with the box and the board that the object states.
    pub fn with_stated_board<'o>(&self, options: &'o ReadOptions) -> Cow<'o, ReadOptions> {
        let rules = self.members.iter().find(|member| member.key == RULES_KEY);
        let lines = rules.and_then(|rules| members::rule_lines(rules.value)).unwrap_or_default();
        parts::with_stated_board(options, &self.parts, &lines)
    }

    /// Gives the object's only puzzle what its other members hold.
    pub fn describe_only_puzzle(mut self, record: &mut Record, options: &ReadOptions) {
        self.take_rules(record, options);
        let others = self.into_others();
        members::notes_at_any_depth(&others, options).give_to(record);
        members::pass_on(record, &others, options);
    }

    /// Adds the rules under [`RULES_KEY`] to the puzzle, if they are our own rule lines.
    fn take_rules(&mut self, record: &mut Record, options: &ReadOptions) {
        let Some(index) = self.parts.iter().position(|part| part.name == RULES_KEY) else { return };
        let lines = members::rule_lines(self.members[index].value);
        self.is_taken[index] = lines.is_some();
        let Some(lines) = lines else { return };
        parts::add_rules(record, &lines, &self.parts[index], options);
    }

    /// The parts that have not been taken.
    pub fn into_others(self) -> Vec<Part<'a>> {
        let parts = self.parts.into_iter().zip(self.is_taken);
        parts.filter(|&(_, is_taken)| !is_taken).map(|(part, _)| part).collect()
    }
}

/// `None` unless the object is a puzzle of f-puzzles or of SudokuMaker.
pub(super) fn read_other_programs_puzzle(
    object: RawJson,
    members: &[JsonMember],
) -> Option<Result<Imported, ExchangeError>> {
    if members.iter().any(|member| fpuzzles::is_grid(&member.key, member.value.source)) {
        return Some(fpuzzles::read(object.source));
    }
    let is_sudokumaker = members.iter().any(|member| sudokumaker::is_signature(&member.key))
        && members.iter().any(|member| member.key == "puzzle" && member.value.is_object());
    is_sudokumaker.then(|| sudokumaker::read(object.source))
}

/// Whether a member with a key such as `puzzle`, and no grid, is a puzzle that is missing or cut short.
pub(super) fn is_lost_puzzle(member: &JsonMember) -> bool {
    let text = member.text.trim();
    let is_missing = token::is_blank(text) || token::is_rounded(text) || text == "[]";
    let is_cut_short =
        member.value.is_string() && text.len() > MAX_ID_LENGTH && !token::is_title(text);
    is_missing || is_cut_short
}

/// A solution is no puzzle, and neither is the data of a rule, such as a map of regions. But an object
/// under a key such as `killer` may hold puzzles of that variant.
pub(super) fn may_hold_puzzles(value: RawJson, part: &Part) -> bool {
    !part.role.is_solution()
        && (value.is_object() || !unread::is_key_of_rules(part.name, part.text))
}
