//! The words in a solver's command line that stand for files.

use std::ffi::OsString;
use std::path::Path;

pub(super) const CNF: &str = "{cnf}";
pub(super) const OUT: &str = "{out}";
pub(super) const PROOF: &str = "{proof}";

pub(super) fn mentions(args: &[String], text: &str) -> bool {
    args.iter().any(|arg| arg.contains(text))
}

/// Every name in braces, except a shell's `${name}`.
pub(super) fn placeholders(arg: &str) -> impl Iterator<Item = &str> {
    arg.match_indices('{').filter_map(|(open, _)| {
        let close = open + arg[open..].find('}')?;
        let name = &arg[open + 1..close];
        let is_name = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-'));
        (is_name && !arg[..open].ends_with('$')).then(|| &arg[open..=close])
    })
}

/// Fills in the placeholders in one pass, so that a path is never searched for more of them.
pub(super) fn substitute(arg: &str, files: &[(&str, &Path)]) -> OsString {
    let (mut filled, mut rest) = (OsString::new(), arg);
    let next = |text: &str| {
        files.iter().filter_map(|&(name, path)| Some((text.find(name)?, name, path))).min()
    };
    while let Some((start, name, path)) = next(rest) {
        filled.extend([rest[..start].as_ref(), path.as_os_str()]);
        rest = &rest[start + name.len()..];
    }
    filled.push(rest);
    filled
}
