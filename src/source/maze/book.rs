//! A book of puzzles: numbered, all different, and perhaps with their answers at the back.
//!
//! The puzzles are made at once, so that none repeats another. Each page is drawn only when an
//! output asks for it.

use std::collections::HashSet;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::grade::{Difficulty, HARDEST};
use super::puzzle::Maker;
use super::{Maze, Puzzle};
use crate::model::{
    Animation, Error, Fact, Frame, Given, Job, Leaf, Panel, Picture, Plan, Reel, Region, Result,
    grouped, words,
};
use crate::settings::{ANSWERS, PUZZLES, REGION, SOLVE};

const MOST_PUZZLES: usize = 10_000;
const MOST_ANSWERS_PER_PAGE: usize = 100;
/// How often a puzzle is made before it is accepted that every one repeats another.
const MOST_ATTEMPTS: u64 = 64;
/// About how much memory a finished puzzle keeps.
const BYTES_PER_CELL: u128 = 32;

impl Maze {
    /// A book of `count` different puzzles, each the size of `region`. The first is the one that
    /// [`Maze::puzzle`] gives, unless the [difficulty rises](Maze::difficulty_range).
    ///
    /// # Errors
    /// As for [`Maze::puzzle`]; if `count` is not from 1 to 10,000; or if `region` is too small to
    /// give so many different puzzles.
    pub fn book(&self, region: Region, count: usize) -> Result<Book> {
        Book::new(self, region, count, &self.job)
    }

    /// Makes the puzzles of a [book](Maze::book) get harder, from the first of these
    /// [levels](Maze::difficulty) to the last. A single puzzle has the first level.
    #[must_use]
    pub fn difficulty_range(self, levels: RangeInclusive<u8>) -> Self {
        let (first, last) = levels.into_inner();
        Self {
            difficulty: Some(Difficulty { first, last }),
            ..self
        }
    }
}

/// Numbered puzzles, one to a page, from [`Maze::book`].
///
/// [`Output::save`](crate::Output::save) writes it to one PDF, or to a file for each page if the
/// name has a `%d`.
///
/// ```
/// use gridreel::{Maze, Output};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("book.pdf");
/// let maze = Maze::new("rain").difficulty_range(1..=5);
/// let book = maze.book("12x16".parse()?, 10)?.answers(4)?;
/// assert_eq!(book.page_count(), 10 + 3);
/// Output::new().paper("A5".parse()?).save(&book, path)?;
/// # Ok::<(), gridreel::Error>(())
/// ```
#[derive(Clone)]
pub struct Book {
    contents: Contents,
    pages: Animation,
}

/// What is in a book.
#[derive(Clone)]
struct Contents {
    puzzles: Arc<[Puzzle]>,
    difficulty: Option<Difficulty>,
    /// Whether each puzzle's own page shows its solution.
    is_solved: bool,
    /// `None` if there are no answers at the back.
    answers_per_page: Option<usize>,
}

impl Book {
    pub(crate) fn new(maze: &Maze, region: Region, count: usize, job: &Job) -> Result<Self> {
        if !(1..=MOST_PUZZLES).contains(&count) {
            let most = grouped(MOST_PUZZLES);
            let cause = words!("{} must be from 1 to {most}", PUZZLES);
            return Err(Error::parameter(cause));
        }
        let mut puzzles = different_puzzles(maze, region, count, job)?;
        // A higher rank among its own candidates does not always make a puzzle harder than the one
        // before, so the book is sorted too.
        if maze.difficulty.is_some_and(|it| it.first < it.last) {
            puzzles.sort_by_cached_key(|puzzle| puzzle.measures().score);
        }
        Ok(Self::of(Contents {
            puzzles: puzzles.into(),
            difficulty: maze.difficulty,
            is_solved: false,
            answers_per_page: None,
        }))
    }

    fn of(contents: Contents) -> Self {
        let pages = Animation::new(BookReel {
            plan: contents.plan(),
            contents: contents.clone(),
        });
        Self { contents, pages }
    }

    /// This book with the answers at the back, `per_page` to a page.
    ///
    /// # Errors
    /// If `per_page` is not from 1 to 100.
    pub fn answers(&self, per_page: usize) -> Result<Self> {
        if !(1..=MOST_ANSWERS_PER_PAGE).contains(&per_page) {
            return Err(Error::parameter(words!(
                "{} must be from 1 to {MOST_ANSWERS_PER_PAGE} to a page",
                ANSWERS
            )));
        }
        Ok(Self::of(Contents {
            answers_per_page: Some(per_page),
            ..self.contents.clone()
        }))
    }

    /// This book with each puzzle's solution drawn on its own page.
    #[must_use]
    pub fn solved(&self) -> Self {
        Self::of(Contents {
            is_solved: true,
            ..self.contents.clone()
        })
    }

    /// The puzzles, in the order of their pages.
    pub fn puzzles(&self) -> &[Puzzle] {
        &self.contents.puzzles
    }

    /// The number of pages, with those of the answers.
    pub fn page_count(&self) -> usize {
        self.pages.frame_count()
    }

    /// The pages with [`Book::solved`] and [`Book::answers`] applied as a request asks.
    pub(crate) fn pages(&self, is_solved: bool, answers: Option<usize>) -> Result<Animation> {
        let mut book = self.clone();
        if is_solved {
            book = book.solved();
        }
        if let Some(per_page) = answers {
            book = book.answers(per_page)?;
        }
        Ok(book.pages)
    }
}

impl AsRef<Animation> for Book {
    fn as_ref(&self) -> &Animation {
        &self.pages
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Book")
            .field("puzzles", &self.puzzles().len())
            .field("pages", &self.page_count())
            .finish()
    }
}

/// Makes `count` puzzles in parallel. One that repeats an earlier one is made again, in order, so
/// that the number of threads changes nothing.
fn different_puzzles(maze: &Maze, region: Region, count: usize, job: &Job) -> Result<Vec<Puzzle>> {
    let maker = Maker::new(maze, region, job)?;
    let remedies = [
        words!("lower {}", PUZZLES),
        words!("choose a smaller {}", REGION),
    ];
    let bytes = BYTES_PER_CELL * region.area() * count as u128;
    job.afford(bytes, "the book", remedies)?;

    let one_thread = job.part(1);
    let make = |index: usize, attempt: u64| {
        let rank = maze.difficulty.map(|it| it.rank(index, count));
        maker.puzzle(attempt << 32 | index as u64, rank, &one_thread)
    };
    let mut puzzles = Vec::new();
    let mut seen = HashSet::new();
    let stage = job.stage("puzzles", Some(count as u64));
    let keep = |mut puzzle: Puzzle| {
        let index = puzzles.len();
        let mut attempts = 1;
        while !seen.insert(puzzle.links().to_vec()) {
            if attempts == MOST_ATTEMPTS {
                return Err(repeat_error(index + 1));
            }
            puzzle = make(index, attempts)?;
            attempts += 1;
        }
        puzzles.push(puzzle);
        stage.advance(1)
    };
    job.map_ordered(count, |index| make(index, 0), keep)?;
    Ok(puzzles)
}

fn repeat_error(number: usize) -> Error {
    Error::parameter(format!("puzzle {number} would repeat another at this size"))
        .remedy(words!("lower {}", PUZZLES))
        .remedy(words!("choose a larger {}", REGION))
}

impl Contents {
    /// The first puzzle's plan, with a frame for each page and the book's settings in its recipe.
    fn plan(&self) -> Plan {
        let count = self.puzzles.len();
        let answer_pages = self.answers_per_page.map_or(0, |it| count.div_ceil(it));
        let settings = Given::default()
            .with(PUZZLES, [count])
            .with(ANSWERS, self.answers_per_page)
            .switch(SOLVE, self.is_solved);

        let mut plan = self.puzzles[0].picture().as_ref().plan().clone();
        plan.frames = count + answer_pages;
        if let Some(recipe) = &plan.recipe {
            plan.recipe = Some(Arc::new(Given::clone(recipe).and(settings)));
        }
        plan
    }

    fn page(&self, index: usize) -> Leaf {
        match index.checked_sub(self.puzzles.len()) {
            None => self.puzzle_page(index),
            Some(answer_index) => self.answer_page(answer_index),
        }
    }

    fn puzzle_page(&self, index: usize) -> Leaf {
        let mut heading = format!("Puzzle {}", index + 1);
        if let Some(difficulty) = self.difficulty {
            let level = difficulty.level(index, self.puzzles.len());
            heading += "   ";
            heading += &"★".repeat(level.into());
            heading += &"☆".repeat((HARDEST - level).into());
        }
        let puzzle = self.puzzles[index].uncached();
        let picture = if self.is_solved {
            puzzle.solved()
        } else {
            puzzle.picture()
        };
        Leaf {
            frame: picture.into(),
            heading,
        }
    }

    /// `index` counts from the first page of answers.
    fn answer_page(&self, index: usize) -> Leaf {
        let per_page = self.answers_per_page.unwrap_or(1);
        let first = index * per_page;
        let solved: Vec<Picture> = self.puzzles[first..]
            .iter()
            .take(per_page)
            .map(|puzzle| puzzle.uncached().solved())
            .collect();
        let mut panels: Vec<Panel> = solved
            .iter()
            .flat_map(|picture| picture.as_ref().reel().frame(0))
            .flat_map(|frame| frame.panels)
            .collect();

        let mut plan = solved[0].as_ref().plan().clone();
        plan.data = None;
        let mut heading = format!("Answer {}", first + 1);
        if per_page > 1 {
            heading = "Answers".into();
            plan.panels = (per_page, 1);
            plan.marks.clear();
            for (panel, number) in panels.iter_mut().zip(first + 1..) {
                panel.label = Some(format!("Puzzle {number}"));
            }
        }
        let frame = Animation::new(AnswerPage {
            first: solved[0].clone(),
            frame: Frame { panels },
            plan,
        });
        Leaf { frame, heading }
    }
}

/// A book as a reel, with a frame for each page.
struct BookReel {
    contents: Contents,
    plan: Plan,
}

impl Reel for BookReel {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        self.contents.page(index).frame.reel().frame(0)
    }

    fn step(&self, index: usize) -> u128 {
        index as u128 + 1
    }

    fn leaf(&self, index: usize) -> Option<Leaf> {
        Some(self.contents.page(index))
    }
}

/// One page of answers, as a reel of one frame.
struct AnswerPage {
    /// The first answer on the page, whose seed a caption may name.
    first: Picture,
    frame: Frame,
    plan: Plan,
}

impl Reel for AnswerPage {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, _index: usize) -> Result<Frame> {
        Ok(self.frame.clone())
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.first.as_ref().reel().fact(index, fact)
    }
}
