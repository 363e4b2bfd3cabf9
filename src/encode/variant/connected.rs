//! Cells that form one piece, by a breadth-first search that is unrolled into clauses.
//!
//! The search starts from one member, the *root*. A helper says that a cell is reached within k steps,
//! and in the end every member has to be. Choosing a spanning tree would take fewer helpers, but would
//! give a solution one model for each tree. For n cells and up to m members, this takes at most n·m
//! helpers and 7n·m clauses.

use super::builder::Builder;
use crate::encode::Term;
use crate::grid::Connection;
use crate::sat::Flow;

/// A term that is true exactly when the members form one piece.
pub(super) fn reify(connection: &Connection, out: &mut Builder) -> Flow<Term> {
    let mut is_member = Vec::new();
    for &cell in &connection.cells {
        let holds: Vec<Term> =
            connection.values.iter().map(|&value| out.term(cell, value)).collect();
        is_member.push(out.any(&holds)?);
    }
    let possible_members = is_member.iter().filter(|&&term| term != Term::False).count();

    let mut is_reached = root(&is_member, out)?;
    // Among m members, no shortest path has more than m - 1 steps.
    for _ in 1..possible_members.min(connection.max_members) {
        let mut is_reached_next = Vec::new();
        for (index, neighbours) in connection.neighbours.iter().enumerate() {
            let nearby = neighbours.iter().chain([&index]).map(|&other| is_reached[other]);
            is_reached_next.push(reached_from(is_member[index], nearby.collect(), out)?);
        }
        is_reached = is_reached_next;
    }

    let mut conditions = vec![out.any(&is_member)?];
    for (&is_member, &is_reached) in is_member.iter().zip(&is_reached) {
        conditions.push(out.any(&[!is_member, is_reached])?);
    }
    out.all(&conditions)
}

/// For each cell, a term that says that it is the root. That is a cell which is sure to be a member, if
/// there is one, and otherwise the first member.
fn root(is_member: &[Term], out: &mut Builder) -> Flow<Vec<Term>> {
    let mut is_root = vec![Term::False; is_member.len()];
    if let Some(sure) = is_member.iter().position(|&term| term == Term::True) {
        is_root[sure] = Term::True;
        return Ok(is_root);
    }
    let mut has_earlier_member = Term::False;
    for (index, &term) in is_member.iter().enumerate() {
        is_root[index] = out.all(&[term, !has_earlier_member])?;
        has_earlier_member = out.any(&[has_earlier_member, term])?;
    }
    Ok(is_root)
}

/// A term that says that a cell is a member, and that it or a neighbour was reached a step earlier.
fn reached_from(is_member: Term, mut nearby: Vec<Term>, out: &mut Builder) -> Flow<Term> {
    nearby.retain(|&term| term != Term::False);
    if is_member == Term::False || nearby.is_empty() {
        return Ok(Term::False);
    }
    if nearby.contains(&Term::True) {
        return Ok(is_member);
    }
    let is_reached = out.helper()?;
    out.implies(is_reached, [is_member])?;
    out.implies(is_reached, nearby.iter().copied())?;
    for term in nearby {
        out.clause([!is_member, !term, is_reached])?;
    }
    Ok(is_reached)
}
