//! From the rows of results files to rankings, comparisons of two entries, and plots.

mod evidence;
mod grouping;
mod missing;
mod notes;
mod plot;
mod ranking;
mod results;
mod standing;
mod statistics;
mod table;
mod typeset;
mod versus;

use serde_json::Value;

use crate::format::{csv_row, printable};
pub(crate) use grouping::Grouping;
use grouping::RankedGroup;
pub(crate) use missing::missing_runs;
pub(crate) use plot::{cactus, scatter};
pub(crate) use ranking::Ranking;
pub(crate) use results::Results;
pub(crate) use standing::Standing;
use typeset::Markup;
pub(crate) use versus::Versus;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RankingFormat {
    Text(Markup),
    Csv,
    Json,
}

impl RankingFormat {
    pub const ALL: [Self; 5] = [
        Self::Text(Markup::Plain),
        Self::Text(Markup::Markdown),
        Self::Text(Markup::Latex),
        Self::Csv,
        Self::Json,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Text(Markup::Plain) => "table",
            Self::Text(Markup::Markdown) => "markdown",
            Self::Text(Markup::Latex) => "latex",
            Self::Csv => "csv",
            Self::Json => "json",
        }
    }
}

/// The columns of a ranking as `csv`, which are also its keys as `json`. New ones go at the end.
const STANDING_FIELDS: &str = "solver encoding runs solved timeout error wrong par2 par2_min \
    par2_max median_s peak_rss_kb solver_version virtual_best_par2 amo sat unsat unchecked memout \
    conflicts variables clauses";

/// The same for a comparison of two entries.
const VERSUS_FIELDS: &str =
    "a b puzzles runs wins losses ties ratio low high p significant unsolved_a unsolved_b";

/// The whole ranking, or one for each group of its puzzles.
pub(crate) fn render(
    results: &Results,
    whole: &Ranking,
    by: Option<Grouping>,
    format: RankingFormat,
) -> serde_json::Result<String> {
    let groups = match by {
        Some(grouping) => grouping.rank(&results.rows),
        None => vec![RankedGroup { name: String::new(), ranking: whole.clone() }],
    };
    match format {
        RankingFormat::Json => {
            let objects = json_objects(&groups, by)?;
            Ok(serde_json::to_string_pretty(&objects)? + "\n")
        }
        RankingFormat::Csv => {
            let mut fields = Vec::from_iter(by.map(Grouping::name));
            fields.extend(STANDING_FIELDS.split_whitespace());
            Ok(csv(&fields, &json_objects(&groups, by)?))
        }
        RankingFormat::Text(markup) => {
            let table = table::render(whole, &groups, by, markup);
            let notes = markup.paragraph(&notes::render(results, whole, by));
            Ok(format!("{table}\n{notes}"))
        }
    }
}

pub(crate) fn render_versus(versus: &Versus, format: RankingFormat) -> serde_json::Result<String> {
    match format {
        RankingFormat::Json => Ok(serde_json::to_string_pretty(versus)? + "\n"),
        RankingFormat::Csv => {
            let fields: Vec<_> = VERSUS_FIELDS.split_whitespace().collect();
            Ok(csv(&fields, &[serde_json::to_value(versus)?]))
        }
        RankingFormat::Text(markup) => Ok(markup.paragraph(&versus.to_string())),
    }
}

/// One object for each entry in each group.
fn json_objects(groups: &[RankedGroup], by: Option<Grouping>) -> serde_json::Result<Vec<Value>> {
    let mut objects = Vec::new();
    for RankedGroup { name, ranking } in groups {
        let virtual_best_par2 = ranking.virtual_best.as_ref().map(|best| best.par2);
        for standing in &ranking.standings {
            let mut object = serde_json::to_value(standing)?;
            object["virtual_best_par2"] = virtual_best_par2.into();
            if let Some(grouping) = by {
                object[grouping.name()] = name.as_str().into();
            }
            objects.push(object);
        }
    }
    Ok(objects)
}

/// A header that names the fields, and a row for each object.
fn csv(fields: &[&str], objects: &[Value]) -> String {
    let header: Vec<_> = fields.iter().map(ToString::to_string).collect();
    let mut text = csv_row(&header);
    for object in objects {
        let cells: Vec<_> = fields.iter().map(|&field| csv_cell(&object[field])).collect();
        text += &csv_row(&cells);
    }
    text
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => printable(text),
        other => other.to_string(),
    }
}
