//! Arranging a frame's panels in the window.

use crate::model::{Error, Plan, Result, any_of, words};
use crate::settings::{DENSITY_VIEW, SLICE};

/// Columns between panels.
pub const GAP: usize = 1;

pub struct PanelGrid {
    /// Panels in a row.
    pub across: usize,
    /// Whether each row of panels has a line above it, for labels.
    pub is_labelled: bool,
    /// The pixels that a panel may take.
    pub room: (usize, usize),
}

impl PanelGrid {
    /// The plan's own arrangement if it shows every cell, and otherwise the one that shows most.
    pub fn best(plan: &Plan, columns: usize, rows: usize) -> Result<Self> {
        let count = plan.panels.0 * plan.panels.1;
        let with = |across: usize| {
            let rows = rows / count.div_ceil(across);
            let is_labelled = count > 1 && rows > 2;
            let room = (
                ((columns + GAP) / across).saturating_sub(GAP),
                2 * (rows - usize::from(is_labelled)),
            );
            (room.0 > 0 && room.1 > 0).then_some(Self {
                across,
                is_labelled,
                room,
            })
        };
        let scale = |grid: &Self| {
            (grid.room.0 as f64 / plan.canvas.width() as f64)
                .min(grid.room.1 as f64 / plan.canvas.height() as f64)
        };
        with(plan.panels.0)
            .filter(|own| scale(own) >= 1.0)
            .or_else(|| {
                (1..=count)
                    .filter_map(with)
                    .max_by(|a, b| scale(a).total_cmp(&scale(b)))
            })
            .ok_or_else(|| {
                Error::limit(
                    words!("{count} panels do not fit this window")
                        .remedy("enlarge it")
                        .remedy(words!("try {}", any_of([DENSITY_VIEW, SLICE]))),
                )
            })
    }
}
