//! The pages of a book: one for each puzzle, and then any answers. Each is drawn only when an output
//! asks for it.

use std::sync::Arc;

use super::Book;
use crate::model::{Animation, Fact, Frame, Given, Leaf, Picture, Plan, Reel, Result, SmallCopy};
use crate::settings::{ANSWERS, FIRST, PUZZLES, SOLVE};
use crate::source::maze::Puzzle;
use crate::source::maze::grade::HARDEST;

/// What is in a book.
#[derive(Clone)]
pub struct Contents {
    pub puzzles: Arc<[Puzzle]>,
    /// The level of difficulty that is printed on each puzzle, if it has one.
    pub levels: Arc<[Option<u8>]>,
    /// The number of the first puzzle, and of its page.
    pub first: usize,
    /// The settings that give the puzzles, apart from their count and numbers, if any do.
    pub recipe: Option<Arc<Given>>,
    /// Whether each puzzle's own page shows its solution.
    pub is_solved: bool,
    /// `None` if there are no answers at the back.
    pub answers_per_page: Option<usize>,
}

impl Contents {
    /// A frame for each page.
    pub fn pages(&self) -> Animation {
        Animation::new(BookReel {
            plan: self.plan(),
            contents: self.clone(),
        })
    }

    /// The first puzzle's plan, with a frame for each page and the book's settings in its recipe.
    fn plan(&self) -> Plan {
        let count = self.puzzles.len();
        let answer_pages = self.answers_per_page.map_or(0, |it| count.div_ceil(it));
        let settings = Given::default()
            .with(PUZZLES, [count])
            .with(FIRST, Some(self.first).filter(|&first| first > 1))
            .with(ANSWERS, self.answers_per_page)
            .switch(SOLVE, self.is_solved);

        let mut plan = self.puzzles[0].picture().as_ref().plan().clone();
        plan.frames = count + answer_pages;
        let recipe = self.recipe.as_deref().cloned();
        plan.recipe = recipe.map(|recipe| Arc::new(recipe.and(settings)));
        plan
    }

    fn page(&self, index: usize) -> Leaf {
        let Some(answer_index) = index.checked_sub(self.puzzles.len()) else {
            return self.puzzle_page(index);
        };
        match self.answers_per_page {
            Some(per_page @ 2..) => self.page_of_answers(answer_index * per_page, per_page),
            _ => self.answer_page(answer_index),
        }
    }

    fn progress(&self, index: usize) -> f64 {
        Book::progress(index, self.puzzles.len())
    }

    fn puzzle_page(&self, index: usize) -> Leaf {
        let mut heading = format!("Puzzle {}", self.first + index);
        if let Some(level) = self.levels[index] {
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
            progress: self.progress(index),
        }
    }

    /// The answer to the puzzle at `index`, alone on its page.
    fn answer_page(&self, index: usize) -> Leaf {
        let solved = self.puzzles[index].uncached().solved();
        let plan = solved.as_ref().plan().clone();
        Leaf {
            frame: AnswerPage::of(vec![solved], plan, None),
            heading: format!("Answer {}", self.first + index),
            progress: self.progress(index),
        }
    }

    /// Small copies of the answers, from the puzzle at `start` on.
    fn page_of_answers(&self, start: usize, per_page: usize) -> Leaf {
        let puzzles = self.puzzles[start..].iter().take(per_page);
        let solved: Vec<Picture> = puzzles.map(|it| it.uncached().solved()).collect();
        let plans = || solved.iter().map(|picture| picture.as_ref().plan());
        let copy = |(plan, index): (&Plan, usize)| SmallCopy {
            region: plan.canvas,
            ruling: plan.ruling,
            spacing: plan.spacing,
            progress: self.progress(index),
        };
        // The puzzles have the same swatches, except that a shape adds one for what is outside it.
        let fullest = plans().max_by_key(|plan| plan.swatches.len());
        let mut plan = fullest.expect("a page has an answer").clone();
        plan.panels = (per_page, 1);
        plan.copies = plans().zip(start..).map(copy).collect();
        plan.marks.clear();
        if let Some(shared) = &mut plan.usual_style.touching {
            for own in plans().filter_map(|plan| plan.usual_style.touching.as_ref()) {
                shared.has_shaded_lines |= own.has_shaded_lines;
                shared.has_ink_lines |= own.has_ink_lines;
            }
        }
        Leaf {
            frame: AnswerPage::of(solved, plan, Some(self.first + start)),
            heading: "Answers".into(),
            progress: self.progress(start),
        }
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
        (self.contents.first + index) as u128
    }

    fn leaf(&self, index: usize) -> Option<Leaf> {
        Some(self.contents.page(index))
    }
}

/// One page of answers, as a reel of one frame.
struct AnswerPage {
    answers: Vec<Picture>,
    /// The number in the first answer's label, if they have labels.
    first_label: Option<usize>,
    plan: Plan,
}

impl AnswerPage {
    fn of(answers: Vec<Picture>, plan: Plan, first_label: Option<usize>) -> Animation {
        Animation::new(Self {
            answers,
            first_label,
            plan: Plan { data: None, ..plan },
        })
    }
}

impl Reel for AnswerPage {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, _index: usize) -> Result<Frame> {
        let mut panels = Vec::new();
        for (index, answer) in self.answers.iter().enumerate() {
            let mut panel = answer.as_ref().reel().frame(0)?.panels.remove(0);
            let number = self.first_label.map(|first| first + index);
            panel.label = number.map(|number| format!("Puzzle {number}"));
            panels.push(panel);
        }
        Ok(Frame { panels })
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.answers[0].as_ref().reel().fact(index, fact)
    }
}
