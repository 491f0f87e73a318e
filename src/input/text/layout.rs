//! Where each frame lies.

use super::findings::Findings;
use super::survey::Dialect;
use super::transcript::Walk;

/// Whether frames stay where they were printed. Only bounding boxes are laid over each other, and rows that were cut
/// short say nothing of a frame's size.
pub fn is_pinned(walk: Walk, dialect: &Dialect, findings: &Findings) -> bool {
    let ([left, top], options) = (findings.margins, walk.options);
    let has_margin = left.most().max(top.most()) > 0;
    options.is_literal
        || walk.transcript.traits.is_addressed
        || left.varies()
        || top.varies()
        || dialect.is_ragged && (has_margin || !findings.heights.varies() && !dialect.is_stripped)
        || options.rows.is_some() && dialect.is_stripped
}
