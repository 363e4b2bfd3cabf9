//! Looking into a JSON value without building a tree.
//!
//! A value stays a slice of what was read, which keeps its line, its order and its numbers as written.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::format::Field;

/// A value that has passed [`check`](super::stream::check), or a part of one.
#[derive(Clone, Copy)]
pub(super) struct RawJson<'a> {
    /// The value as it was written.
    pub source: &'a str,
}

/// A key of an object, and its value.
pub(super) struct JsonMember<'a> {
    pub key: String,
    pub value: RawJson<'a>,
    /// The value's [`text`](RawJson::text).
    pub text: Cow<'a, str>,
}

impl<'a> RawJson<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source }
    }

    pub fn is_object(self) -> bool {
        self.source.starts_with('{')
    }

    pub fn is_list(self) -> bool {
        self.source.starts_with('[')
    }

    pub fn is_string(self) -> bool {
        self.source.starts_with('"')
    }

    pub fn is_null(self) -> bool {
        self.source == "null"
    }

    /// A string's content, or else the value as it was written.
    pub fn text(self) -> Cow<'a, str> {
        let content = self.source.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let Some(content) = content else { return self.source.into() };
        if content.contains('\\')
            && let Ok(unescaped) = serde_json::from_str::<String>(self.source)
        {
            return unescaped.into();
        }
        content.into()
    }

    pub fn to_field(self) -> Field {
        if self.is_string() { Field::Text(self.text().into()) } else { Field::json(self.source) }
    }

    /// The items of a list. Any other value has none.
    pub fn items(self) -> Vec<Self> {
        if !self.is_list() {
            return Vec::new();
        }
        let items: Vec<&RawValue> = serde_json::from_str(self.source).unwrap_or_default();
        items.into_iter().map(|item| Self::new(item.get())).collect()
    }

    /// The members of an object, in the order in which they were written. Any other value has none.
    pub fn members(self) -> Vec<JsonMember<'a>> {
        let by_key: BTreeMap<String, &RawValue> =
            serde_json::from_str(self.source).unwrap_or_default();
        let mut members = Vec::with_capacity(by_key.len());
        for (key, value) in by_key {
            let value = Self::new(value.get());
            members.push(JsonMember { key, value, text: value.text() });
        }
        members.sort_by_key(|member| member.value.source.as_ptr());
        members
    }
}
