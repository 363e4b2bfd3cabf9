//! Who wrote each column or key of a record: the user, or one of our own commands.

use crate::format::own_columns::{self, ResultName};
use crate::format::{COMMON_COLUMNS, INPUT_PREFIX};

/// The keys that our JSON has beside the common columns, and that each command writes anew.
const REPLACED_JSON_KEYS: [&str; 3] = ["line", "unread", "message"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FieldOwner {
    User,
    /// Our `puzzle`.
    Puzzle,
    /// It describes the earlier command's own run, as `source` and `status` do.
    Replaced,
    Result(ResultName),
    /// The `title` or `author` of our JSON.
    Credit,
    /// The object `fields` of our JSON, whose members are the user's.
    Fields,
}

/// A record is taken for our own output only if it has all the columns that we always write.
fn is_own_output(names: &[&str]) -> bool {
    COMMON_COLUMNS.iter().all(|common| names.contains(common))
}

/// For a name that means the same in our CSV and our JSON, wherever it stands.
fn of_common_name(name: &str) -> Option<FieldOwner> {
    if name == "puzzle" {
        return Some(FieldOwner::Puzzle);
    }
    if let Some(result) = own_columns::results_in_every_csv().find(|result| result.name == name) {
        return Some(FieldOwner::Result(result));
    }
    COMMON_COLUMNS.contains(&name).then_some(FieldOwner::Replaced)
}

/// The owner of each key of a JSON object.
pub(super) fn of_json_keys(keys: &[&str]) -> Vec<FieldOwner> {
    if !is_own_output(keys) {
        return vec![FieldOwner::User; keys.len()];
    }
    let results = own_columns::results_among(keys);
    let owner_of = |key: &str| {
        if let Some(&result) = results.iter().find(|result| result.name == key) {
            return FieldOwner::Result(result);
        }
        match key {
            "title" | "author" => FieldOwner::Credit,
            "fields" => FieldOwner::Fields,
            "extra" => FieldOwner::Result(own_columns::EXTRA_CELLS),
            _ if REPLACED_JSON_KEYS.contains(&key) => FieldOwner::Replaced,
            _ => of_common_name(key).unwrap_or(FieldOwner::User),
        }
    };
    keys.iter().map(|key| owner_of(key)).collect()
}

/// The owner of each column of a CSV file. [`own_columns`] says where our results end.
pub(super) fn of_csv_columns(names: &[&str]) -> Vec<FieldOwner> {
    let mut owners = vec![FieldOwner::User; names.len()];
    if !is_own_output(names) {
        return owners;
    }
    for (column, name) in names.iter().enumerate() {
        if let Some(owner) = of_common_name(name)
            && !names[..column].contains(name)
        {
            owners[column] = owner;
        }
    }
    if let Some(complete) = names.iter().position(|&name| name == "complete") {
        let first = complete + 1;
        for (offset, result) in own_columns::leading_results(&names[first..]).iter().enumerate() {
            owners[first + offset] = FieldOwner::Result(*result);
        }
    }
    owners
}

/// The names of a CSV file's columns, without the prefixes that our own output gave the user's.
///
/// `input_status` becomes `status` again, since our `status` is what made it take the prefix. But if
/// there is an `input2_status` too, it is unclear which was which, and both stay as they are.
pub(super) fn without_prefixes<'a>(names: &[&'a str], owners: &[FieldOwner]) -> Vec<&'a str> {
    let mut plain_names = names.to_vec();
    let own_columns: Vec<usize> =
        (0..names.len()).filter(|&column| owners[column] != FieldOwner::User).collect();
    let Some(&last_own_column) = own_columns.last() else { return plain_names };
    let prefix = format!("{INPUT_PREFIX}_");
    for (column, name) in names.iter().enumerate() {
        let Some(plain) = name.strip_prefix(&prefix) else { continue };
        let is_name_of_ours = own_columns.iter().any(|&own| names[own] == plain);
        let is_first_field = column == last_own_column + 1;
        let would_begin_set = is_first_field && begins_set(plain, &names[column + 1..]);
        if is_name_of_ours || would_begin_set {
            let second = format!("{INPUT_PREFIX}2_{plain}");
            if !names.contains(&second.as_str()) {
                plain_names[column] = plain;
            }
        }
    }
    plain_names
}

/// Whether a column of this name, with these after it, would be taken for one of our results.
fn begins_set(name: &str, later_names: &[&str]) -> bool {
    let columns = [&[name], later_names].concat();
    !own_columns::leading_results(&columns).is_empty()
}
