//! The edits that are made while a file is decoded, so that only the pixels that will show are ever
//! held.

use super::geometry::{Resizer, Sides};
use super::recolor::Recolor;
use super::script::{Edit, Step};

/// Those for one run of files, each with the number of its step.
pub struct Early(Vec<(usize, Edit)>);

impl Early {
    /// One for each run of files in `steps`.
    pub fn of_each_group(steps: &[&Step]) -> Vec<Self> {
        // These need a picture as it is at their turn.
        let is_barrier = |step: &Step| {
            matches!(
                step,
                Step::Copy(_) | Step::Edit(Edit::Crop(_) | Edit::Extend(..))
            )
        };
        // Pictures may be resized before they are laid over each other only if all of them are.
        let has_barrier = steps.iter().any(|step| is_barrier(step));
        let after = |read: usize| {
            let (mut edits, mut depth, mut is_coalesced) = (Vec::new(), 0usize, false);
            for (number, step) in steps.iter().enumerate().skip(read) {
                match **step {
                    Step::Open => depth += 1,
                    Step::Close => depth = depth.saturating_sub(1),
                    Step::Copy(_) => break,
                    _ if depth > 0 => {}
                    _ if is_barrier(step) => break,
                    Step::Coalesce if has_barrier => break,
                    Step::Coalesce => is_coalesced = true,
                    // It must see what shows through.
                    Step::Edit(Edit::Recolor(_)) if is_coalesced => {}
                    Step::Edit(edit) => edits.push((number, edit)),
                    _ => {}
                }
            }
            Self(edits)
        };
        (0..steps.len())
            .filter(|&number| matches!(steps[number], Step::Read(_)))
            .map(after)
            .collect()
    }

    pub fn includes(&self, step: usize) -> bool {
        self.0.iter().any(|&(number, _)| number == step)
    }

    pub fn resizes_after(&self, step: usize) -> bool {
        self.0
            .iter()
            .any(|&(number, edit)| number > step && matches!(edit, Edit::Resize(..)))
    }

    /// Each resizing of a picture of `size`: its method, and the size that it gives.
    pub fn resizings(&self, mut size: Sides) -> Vec<(Resizer, Sides)> {
        let resizing = |&(_, edit): &(usize, Edit)| {
            let Edit::Resize(method, geometry) = edit else {
                return None;
            };
            size = geometry.apply(size);
            Some((method.unwrap_or(Resizer::Smooth), size))
        };
        self.0.iter().filter_map(resizing).collect()
    }

    pub fn recolorings(&self) -> impl Iterator<Item = Recolor> {
        self.0.iter().filter_map(|&(_, edit)| {
            if let Edit::Recolor(recolor) = edit {
                Some(recolor)
            } else {
                None
            }
        })
    }
}
