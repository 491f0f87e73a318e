//! A request for a book of puzzles.

use super::MazeRequest;
use crate::model::setting::{
    ANSWERS, COUNT, DIFFICULTY, EVERY, FROM, PANELS, PUZZLES, SHEETS, SHOW, STATS, TO_REGION,
};
use crate::model::{Error, Region, Result};
use crate::request::Draft;
use crate::source::maze::{Book, Maze};

impl MazeRequest {
    pub(super) fn check_book(&self, draft: &Draft) -> Result<()> {
        let of_one_picture = [TO_REGION, FROM, EVERY, PANELS, SHEETS, COUNT, STATS, SHOW];
        let clash = draft
            .request
            .settings()
            .0
            .into_iter()
            .find(|(setting, _)| of_one_picture.contains(setting));
        Err(Error::parameter(
            match (self.puzzles, clash, self.maze.difficulty) {
                (Some(_), Some((setting, _)), _) => {
                    format!("{setting} is for one maze, and {PUZZLES} makes pages; give one")
                }
                (None, ..) if self.answers.is_some() => {
                    format!("{ANSWERS} go at the back of a book; add {PUZZLES}")
                }
                (None, _, Some(range)) if range.first < range.last => {
                    format!(
                        "{DIFFICULTY} {range} rises through a book; add {PUZZLES}, or give one \
                         level"
                    )
                }
                _ => return Ok(()),
            },
        ))
    }

    pub(super) fn compose_book(
        &self,
        maze: &Maze,
        region: Region,
        count: usize,
        draft: &mut Draft,
    ) -> Result<()> {
        let book = Book::new(maze, region, count, draft.job)?;
        if let Some(to) = self
            .solution
            .as_ref()
            .and_then(|_| draft.made.destinations.pop())
        {
            draft.made.extra = Some((book.pages(true, None)?, to));
        }
        draft.made.frames = Some(book.pages(self.solve, self.answers)?);
        Ok(())
    }
}
