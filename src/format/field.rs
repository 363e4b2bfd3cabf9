//! The value of a CSV column or a JSON key.

#[derive(Clone, Debug)]
pub(crate) enum Field {
    Text(String),
    /// Any JSON but a string, as it was written, on one line.
    Json(String),
}

impl Field {
    /// For JSON that may take several lines.
    pub(super) fn json(source: &str) -> Self {
        Self::Json(source.lines().map(str::trim).collect())
    }

    /// The text, or the JSON as it was written.
    pub fn written(&self) -> &str {
        match self {
            Self::Text(text) | Self::Json(text) => text,
        }
    }

    /// The content of its CSV cell, which is empty for JSON's `null`.
    pub fn to_csv(&self) -> String {
        match self {
            Self::Json(json) if json == "null" => String::new(),
            _ => self.written().to_owned(),
        }
    }

    pub fn to_json(&self) -> String {
        match self {
            Self::Text(text) => serde_json::Value::from(text.as_str()).to_string(),
            Self::Json(json) => json.clone(),
        }
    }
}
