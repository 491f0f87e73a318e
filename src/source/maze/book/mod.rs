//! A book of puzzles: numbered, all different, and perhaps with their answers at the back.

mod pages;
mod puzzles;

use std::fmt;
use std::ops::RangeInclusive;
use std::slice;
use std::sync::Arc;

use self::pages::Contents;
use self::puzzles::Order;
use super::grade::Difficulty;
use super::{Maze, Puzzle};
use crate::model::options::Setting;
use crate::model::{Animation, Error, Given, Job, Region, Result, grouped, words};
use crate::settings::{ANSWERS, FIRST, PUZZLES};

const MOST_PUZZLES: usize = 10_000;
const HIGHEST_FIRST: usize = 1_000_000;
const MOST_ANSWERS_PER_PAGE: usize = 100;

impl Maze {
    /// A book of `count` different puzzles, each the size of `region`. The first is the one that
    /// [`Maze::puzzle`] gives, unless the [difficulty rises](Maze::difficulty_range).
    ///
    /// # Errors
    /// As for [`Maze::puzzle`]; if `count` is not from 1 to 10,000; or if `region` is too small to
    /// give so many different puzzles.
    pub fn book(&self, region: Region, count: usize) -> Result<Book> {
        Book::check_count(count)?;
        Book::varied(slice::from_ref(self), &vec![region; count], 1)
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

/// Numbered puzzles, one to a page, from [`Maze::book`] or [`Book::varied`].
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

impl Book {
    /// A puzzle for each of `regions`, which `mazes` take turns to fill. The puzzles and their pages
    /// are numbered from `first`.
    ///
    /// A puzzle's number chooses it among those of its seed, so chapters that go on from each other
    /// repeat none. Answers that share a page have the same colours, so the mazes should too.
    ///
    /// ```
    /// use gridreel::{Book, Maze, MazeShape};
    ///
    /// let plain = Maze::new("rain");
    /// let heart = plain.clone().shape(MazeShape::heart());
    /// let regions = ["12x12".parse()?, "16x16".parse()?, "20x20".parse()?];
    /// let chapter = Book::varied(&[plain, heart], &regions, 21)?;
    /// assert_eq!(chapter.page_count(), 3);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Maze::book`]; if there is no maze; or if `first` is not from 1 to 1,000,000.
    pub fn varied(mazes: &[Maze], regions: &[Region], first: usize) -> Result<Self> {
        let Some(maze) = mazes.first() else {
            return Err(Error::parameter("a book needs at least one maze"));
        };
        Self::new(mazes, regions, first, &maze.job)
    }

    pub(crate) fn new(mazes: &[Maze], regions: &[Region], first: usize, job: &Job) -> Result<Self> {
        let count = regions.len();
        Self::check_count(count)?;
        if !(1..=HIGHEST_FIRST).contains(&first) {
            let most = grouped(HIGHEST_FIRST);
            let cause = words!("{} must be from 1 to {most}", FIRST);
            return Err(Error::parameter(cause));
        }
        let order = Order {
            mazes,
            regions,
            first,
        };
        let puzzles = order.make(job)?;
        let level = |index| Some(order.maze_of(index).difficulty?.level(index, count));
        let is_uniform = mazes.len() == 1 && regions.iter().all(|&it| it == regions[0]);
        Ok(Self::of(Contents {
            recipe: recipe_of(&puzzles[0]).filter(|_| is_uniform),
            puzzles: puzzles.into(),
            levels: (0..count).map(level).collect(),
            first,
            is_solved: false,
            answers_per_page: None,
        }))
    }

    pub(crate) fn check_count(count: usize) -> Result<()> {
        if (1..=MOST_PUZZLES).contains(&count) {
            return Ok(());
        }
        let most = grouped(MOST_PUZZLES);
        let cause = words!("{} must be from 1 to {most}", PUZZLES);
        Err(Error::parameter(cause))
    }

    /// How far into a book of `count` puzzles the one at `index` lies, from 0 to 1.
    pub(crate) fn progress(index: usize, count: usize) -> f64 {
        index as f64 / (count.max(2) - 1) as f64
    }

    /// This book with a recipe: that of its first puzzle, but with the `varying` settings as they
    /// were `given`.
    pub(crate) fn varied_by(self, varying: &[Setting], given: Given) -> Self {
        let recipe = recipe_of(&self.puzzles()[0]).map(|recipe| {
            let shared = Given::clone(&recipe).only(|it| !varying.contains(&it));
            Arc::new(shared.and(given.only(|it| varying.contains(&it))))
        });
        Self::of(Contents {
            recipe,
            ..self.contents
        })
    }

    fn of(contents: Contents) -> Self {
        let pages = contents.pages();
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

    /// The number of pages, with those of the answers. A [title page](crate::Output::title_page)
    /// adds two.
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

fn recipe_of(puzzle: &Puzzle) -> Option<Arc<Given>> {
    puzzle.picture().as_ref().plan().recipe.clone()
}
