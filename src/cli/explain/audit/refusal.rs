//! What is said of a formula that fits none of the numberings.

use crate::encode::StatedNumbering;
use crate::explain::audit::Misfit;

/// A numbering that was tried, and why the formula does not fit it.
pub(super) struct Rejected<'a> {
    pub numbering: &'a StatedNumbering,
    pub misfit: Misfit,
}

/// Names a numbering or a side that the formula does fit, or else says what is wrong with each numbering.
pub(super) fn message(rejected: &[Rejected]) -> String {
    let was_tried = |other: &StatedNumbering| rejected.iter().any(|one| one.numbering == other);
    let mut reasons = Vec::new();
    for Rejected { numbering, misfit } in rejected {
        let reason = match misfit {
            // That numbering was rejected too, so naming it would be false advice.
            Misfit::OtherNumbering(other) if was_tried(other) => &Misfit::Unknown,
            Misfit::OtherNumbering(_) | Misfit::OtherSide(_) => return misfit.to_string(),
            _ => misfit,
        };
        reasons.push(format!("under {numbering}, {reason}"));
    }
    if rejected.iter().any(|one| one.numbering.is_expression()) {
        reasons.push("in an expression, r, c and d count from 1".to_owned());
    } else {
        reasons.push("for any other, give --numbering with an expression in r, c and d".to_owned());
    }
    format!("its variables fit no numbering: {}", reasons.join("; "))
}
