//! Imports run one way: between modules, by their layers, and between all files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::manual::files_below;

/// A module imports only from the layers before its own.
const LAYERS: [&[&str]; 8] = [
    &["parallel"],
    &["grid", "sat"],
    &["simplify", "solver", "format"],
    &["encode", "rate"],
    &["search"],
    &["intake"],
    &["bench", "generate", "dict", "explain"],
    &["cli"],
];

/// Such as `["format", "read", "csv"]`.
type ModulePath = Vec<String>;

/// Each file's code, without comments and unit tests.
struct Sources(BTreeMap<ModulePath, String>);

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The paths in `a::{b, c::{d, e}}`.
fn expand(tree: &str) -> Vec<ModulePath> {
    let Some((start, rest)) = tree.split_once('{') else {
        let path = tree.split(" as ").next().unwrap().split("::").map(str::trim);
        return vec![
            path.filter(|&name| !["", "self"].contains(&name)).map(String::from).collect(),
        ];
    };
    let mut depth = 0;
    let branches = rest[..rest.rfind('}').unwrap()].split(|c| {
        depth += i32::from(c == '{') - i32::from(c == '}');
        c == ',' && depth == 0
    });
    let branches = branches.filter(|branch| !branch.trim().is_empty());
    branches.flat_map(|branch| expand(&format!("{start}{branch}"))).collect()
}

/// The paths of the `use` items, and the code without those items and the `mod` items.
fn split_off_uses(code: &str) -> (Vec<ModulePath>, String) {
    let (mut paths, mut rest) = (Vec::new(), String::new());
    for statement in code.split(';') {
        let start = statement.lines().find(|line| !line.is_empty() && !line.starts_with('#'));
        let words = start.unwrap_or_default().split(' ');
        let keyword = words.take(2).find(|word| !word.starts_with("pub"));
        let has = |word| keyword == Some(word);
        if has("use") {
            paths.extend(expand(statement.split_once("use ").unwrap().1));
        } else if !has("mod") {
            rest += statement;
        }
    }
    (paths, rest)
}

impl Sources {
    fn of(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let entry = |(name, text): (String, String)| {
            let names = name.trim_end_matches(".rs").split('/').map(String::from);
            let lines = text.lines().take_while(|&line| line != "#[cfg(test)]");
            let code: Vec<_> = lines.filter(|line| !line.trim().starts_with("//")).collect();
            (
                names.filter(|name| name != "mod" && name != "lib").collect(),
                code.join("\n").replace("pub(in crate::", "pub("),
            )
        };
        Self(files.into_iter().map(entry).collect())
    }

    fn of_this_crate() -> Self {
        let paths = files_below(Path::new("src"), "rs").into_iter();
        let paths =
            paths.filter(|path| !path.starts_with("src/bin") && !path.ends_with("tests.rs"));
        Self::of(paths.map(|path| {
            let name = path.strip_prefix("src").unwrap().display().to_string();
            (name, fs::read_to_string(path).unwrap())
        }))
    }

    /// The file that defines what a path names, through any re-exports. `None` for another crate.
    fn resolve(&self, from: &ModulePath, path: &[String]) -> Option<ModulePath> {
        let mut module = from.clone();
        for (i, name) in path.iter().enumerate() {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match &**name {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                _ if self.0.contains_key(&child) => module = child,
                _ if i == 0 => return None,
                _ => {
                    let (uses, _) = split_off_uses(&self.0[&module]);
                    return match uses.iter().find(|path| path.last() == Some(name)) {
                        Some(origin) => self.resolve(&module, origin),
                        None => Some(module),
                    };
                }
            }
        }
        Some(module)
    }

    /// The files whose items this one's code names. Merely passing an item on is no import.
    fn imports(&self, module: &ModulePath) -> BTreeSet<ModulePath> {
        let (uses, code) = split_off_uses(&self.0[module]);
        let mentions: Vec<_> =
            code.split(|c| !is_in_name(c) && c != ':').flat_map(expand).collect();
        let in_full = |mention: &ModulePath| match uses.iter().find(|u| u.last() == mention.first())
        {
            Some(path) => [&path[..], &mention[1..]].concat(),
            None if mention.len() > 1 => mention.clone(),
            None => Vec::new(),
        };
        let paths: BTreeSet<_> = mentions.iter().map(in_full).collect();
        paths
            .iter()
            .filter_map(|path| self.resolve(module, path))
            .filter(|to| to != module)
            .collect()
    }

    /// Each import that leads back to its own file.
    fn tangled(&self) -> Vec<String> {
        let graph: BTreeMap<_, _> =
            self.0.keys().map(|module| (module, self.imports(module))).collect();
        let leads_to = |start: &ModulePath, goal: &ModulePath| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
            while let Some(module) = open.pop() {
                open.extend(graph[module].iter().filter(|&next| seen.insert(next)));
            }
            seen.contains(goal)
        };
        let edges = graph.iter().flat_map(|(&from, all)| all.iter().map(move |to| (from, to)));
        let edges = edges.filter(|(from, to)| leads_to(to, from));
        edges.map(|(from, to)| format!("{} > {}", from.join("/"), to.join("/"))).collect()
    }
}

#[test]
fn no_file_imports_itself_by_way_of_others() {
    assert_eq!(Sources::of_this_crate().tangled(), [""; 0]);
}

#[test]
fn a_cycle_is_seen_through_a_re_export() {
    let with = |code: &str| {
        let files = [
            ("lib.rs", "mod a;"),
            ("a/mod.rs", "mod b;\nmod c;\npub use b::B;\npub use c::{C, f};"),
            ("a/b.rs", "use super::{C};\npub struct B(C);"),
            ("a/c.rs", code),
        ];
        Sources::of(files.map(|(name, code)| (name.into(), code.into()))).tangled().len()
    };
    assert_eq!(with("pub struct C;"), 0);
    assert_eq!(with("pub struct C;\npub fn f(_: crate::a::B) {}"), 2);
}

#[test]
fn a_module_imports_only_from_lower_layers() {
    let sources = Sources::of_this_crate();
    let layer = |module: &str| LAYERS.iter().position(|layer| layer.contains(&module)).unwrap();
    for (module, code) in sources.0.iter().filter(|(module, _)| !module.is_empty()) {
        let own = &*module[0];
        for other in sources.imports(module).iter().map(|other| &*other[0]).filter(|&o| o != own) {
            assert!(
                layer(other) < layer(own) && (own, other) != ("solver", "grid"),
                "{module:?}: {other}"
            );
        }
        assert!(
            own == "cli" || !code.contains("anyhow::") && !code.contains("clap::"),
            "{module:?}"
        );
    }
}
