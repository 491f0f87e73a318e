//! A request for a book of puzzles.

use std::collections::HashMap;

use crate::model::options::Setting;
use crate::model::{Error, Region, Result, Words, words};
use crate::request::Draft;
use crate::request::MazeRequest;
use crate::settings::{
    ANSWERS, CENTER, COLOR_PHOTO, COUNT, DIFFICULTY, EVERY, FIRST, FROM, PANELS, PAPER, PASSAGE,
    PUZZLES, REGION, RINGS, SHAPE, SHEETS, SHOW, SQUARE, STATS, TEXT, TILING, TO_REGION, WEAVE,
};
use crate::source::maze::{Book, Maze, MazePhotoMode};

/// The options that are not the same for every puzzle of a varied book.
const VARYING: [Setting; 8] = [TILING, WEAVE, RINGS, SHAPE, TEXT, REGION, CENTER, SQUARE];

impl MazeRequest {
    pub(super) fn check_book(&self, draft: &Draft) -> Result<()> {
        if self.puzzles.is_none() {
            return self.check_one_maze(draft);
        }
        let given = draft.request.given();
        let of_one_picture = [TO_REGION, FROM, EVERY, PANELS, SHEETS, COUNT, STATS, SHOW];
        if let Some(setting) = given.find(|it| of_one_picture.contains(&it)) {
            let fault = words!("{} is for one maze, and {} makes pages", setting, PUZZLES);
            return Err(Error::parameter(fault).remedy("give one"));
        }
        if !has_passage_range(draft) {
            return Ok(());
        }
        if let Some(setting) = given.find(|it| [REGION, SQUARE, RINGS].contains(&it)) {
            let fault = words!(
                "{} fixes the number of cells, which a range in {} would change",
                setting,
                PASSAGE
            );
            return Err(Error::parameter(fault).remedy("give one"));
        }
        if draft.appearance().paper.is_none() {
            let fault = words!("a range in {} changes how many cells fill a page", PASSAGE);
            return Err(Error::parameter(fault).remedy(words!("add {}", PAPER)));
        }
        Ok(())
    }

    /// Refuses what has a meaning only in a book.
    fn check_one_maze(&self, draft: &Draft) -> Result<()> {
        let refusal = |fault: Words| Error::parameter(fault).remedy(words!("add {}", PUZZLES));
        let repeated = |setting: Setting| {
            refusal(words!("a repeated {} takes turns in a book", setting)).remedy("give it once")
        };
        Err(if self.answers.is_some() {
            refusal(words!("{} go at the back of a book", ANSWERS))
        } else if self.first.is_some() {
            refusal(words!("{} numbers the puzzles of a book", FIRST))
        } else if self.tilings.len() > 1 {
            repeated(TILING)
        } else if self.artwork.shapes.len() > 1 {
            repeated(SHAPE)
        } else if let Some(range) = self.maze.difficulty.filter(|it| it.first < it.last) {
            refusal(words!("{} {range} rises through a book", DIFFICULTY)).remedy("give one level")
        } else if has_passage_range(draft) {
            refusal(words!("a range in {} runs through a book", PASSAGE)).remedy("give one width")
        } else if let Some(setting) = draft.made.output.setting_for_books() {
            refusal(words!("{} is for a book", setting))
        } else {
            return Ok(());
        })
    }

    /// `mazes` take turns.
    pub(super) fn compose_book(
        &self,
        mazes: &[Maze],
        count: usize,
        draft: &mut Draft,
    ) -> Result<()> {
        Book::check_count(count)?;
        let regions = self.regions(mazes, count, draft)?;
        self.check_tinted_answers(&regions)?;
        let mut book = Book::new(mazes, &regions, self.first.unwrap_or(1), draft.job)?;
        if mazes.len() > 1 || has_passage_range(draft) {
            book = book.varied_by(&VARYING, draft.request.given());
        }
        if let Some(to) = self.take_solution_file(draft) {
            draft.made.extra = Some((book.pages(true, None)?, to));
        }
        draft.made.frames = Some(book.pages(self.solve, self.answers)?);
        Ok(())
    }

    /// The region of each puzzle, which follows from its turn and the width of its passages.
    fn regions(&self, mazes: &[Maze], count: usize, draft: &mut Draft) -> Result<Vec<Region>> {
        // Fitting a shape takes a while, so it is done once for each turn and width.
        let mut known = HashMap::new();
        let mut regions = Vec::new();
        for index in 0..count {
            let turn = index % mazes.len();
            draft.made.output.appearance.progress = Book::progress(index, count);
            let width = draft.appearance().space().map(|width| width.to_string());
            let key = (turn, width);
            let region = match known.get(&key) {
                Some(&region) => region,
                None => self.region(&mazes[turn], draft)?,
            };
            known.insert(key, region);
            regions.push(region);
        }
        draft.made.output.appearance.progress = 0.0;
        Ok(regions)
    }

    /// A page has one set of colours, and a photograph gives each region a set of its own.
    fn check_tinted_answers(&self, regions: &[Region]) -> Result<()> {
        let is_tinted = self.artwork.photo_mode == Some(MazePhotoMode::Color);
        let share_a_page = self.answers.is_some_and(|per_page| per_page > 1);
        if is_tinted && share_a_page && regions.iter().any(|&it| it != regions[0]) {
            let fault = words!(
                "with {}, puzzles of different sizes cannot share a page",
                COLOR_PHOTO
            );
            return Err(Error::parameter(fault).remedy(words!("use {} 1", ANSWERS)));
        }
        Ok(())
    }
}

fn has_passage_range(draft: &Draft) -> bool {
    draft.appearance().spaces.is_some_and(|it| it.varies())
}
