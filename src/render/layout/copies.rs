//! Lays out small copies of other pages, such as a book's answers. Their places are equal, and each
//! is as large in its place as its own proportions allow.

use std::borrow::Cow;

use super::fit::{Fitted, FittedCopy, Room};
use super::{Contents, Layout};
use crate::model::{Plan, Result, SmallCopy};
use crate::render::Appearance;

impl Room<'_> {
    /// A slot that holds any of the plan's copies, with the size that each has in it.
    pub fn fit_copies(&self, contents: &Contents, appearance: &Appearance) -> Result<Fitted> {
        let fit = |copy| self.fit_copy(copy, contents, appearance);
        let copies = &contents.plan.copies;
        let mut all = fit(&copies[0])?;
        for copy in &copies[1..] {
            let one = fit(copy)?;
            all.slot = all.slot.max(one.slot);
            all.has_hairlines |= one.has_hairlines;
            all.is_unprintable |= one.is_unprintable;
            all.copies.extend(one.copies);
        }
        // On paper the places are the same on every page, whatever is in them.
        if let Some(room) = self.slot.filter(|_| appearance.paper.is_some()) {
            all.slot = all.slot.max(room.map(f64::floor));
        }
        Ok(all)
    }

    /// `copy` as if it were the only one.
    fn fit_copy(
        &self,
        copy: &SmallCopy,
        contents: &Contents,
        appearance: &Appearance,
    ) -> Result<Fitted> {
        let plan = Plan {
            ruling: copy.ruling,
            spacing: copy.spacing,
            ..contents.plan.clone()
        };
        let contents = Contents {
            plan: &plan,
            region: copy.region,
            ..*contents
        };
        let appearance = Appearance {
            progress: copy.progress,
            ..appearance.clone()
        };
        let mut fitted = self.fit(&contents, &appearance)?;
        fitted.copies.push(FittedCopy {
            size: fitted.slot,
            line_share: fitted.line_share,
            spacing: copy.spacing,
        });
        Ok(fitted)
    }
}

impl Layout {
    /// The layout as panel `index` needs it, with its own lines and units if it is a small copy.
    pub fn for_panel(&self, index: usize) -> Cow<'_, Self> {
        let Some(copy) = self.copies.get(index) else {
            return Cow::Borrowed(self);
        };
        Cow::Owned(Self {
            line_share: copy.line_share,
            spacing: copy.spacing,
            ..self.clone()
        })
    }
}
