//! A request for a book of puzzles.

use crate::model::{Error, Region, Result, words};
use crate::request::Draft;
use crate::request::MazeRequest;
use crate::settings::{
    ANSWERS, COUNT, DIFFICULTY, EVERY, FROM, PANELS, PUZZLES, SHEETS, SHOW, STATS, TO_REGION,
};
use crate::source::maze::{Book, Maze};

impl MazeRequest {
    pub(super) fn check_book(&self, draft: &Draft) -> Result<()> {
        let of_one_picture = [TO_REGION, FROM, EVERY, PANELS, SHEETS, COUNT, STATS, SHOW];
        if self.puzzles.is_some() {
            let Some(setting) = draft
                .request
                .given()
                .find(|it| of_one_picture.contains(&it))
            else {
                return Ok(());
            };
            return Err(Error::parameter(words!(
                "{} is for one maze, and {} makes pages",
                setting,
                PUZZLES
            ))
            .remedy("give one"));
        }
        if self.answers.is_some() {
            return Err(
                Error::parameter(words!("{} go at the back of a book", ANSWERS))
                    .remedy(words!("add {}", PUZZLES)),
            );
        }
        match self.maze.difficulty {
            Some(range) if range.first < range.last => Err(Error::parameter(words!(
                "{} {range} rises through a book",
                DIFFICULTY
            ))
            .remedy(words!("add {}", PUZZLES))
            .remedy("give one level")),
            _ => Ok(()),
        }
    }

    pub(super) fn compose_book(
        &self,
        maze: &Maze,
        region: Region,
        count: usize,
        draft: &mut Draft,
    ) -> Result<()> {
        let book = Book::new(maze, region, count, draft.job)?;
        if let Some(to) = self.take_solution_file(draft) {
            draft.made.extra = Some((book.pages(true, None)?, to));
        }
        draft.made.frames = Some(book.pages(self.solve, self.answers)?);
        Ok(())
    }
}
