//! Numbered puzzles, all different, with their answers at the back.

use std::collections::HashSet;
use std::sync::Arc;

use super::grade::{Difficulty, HARDEST};
use super::puzzle::Maker;
use super::{Maze, Puzzle};
use crate::model::setting::{ANSWERS, PUZZLES, REGION, SOLVE};
use crate::model::{
    Animation, Error, Fact, Frame, Given, Job, Leaf, Panel, Picture, Plan, Reel, Region, Result,
    grouped, words,
};

const MOST_PUZZLES: usize = 10_000;
const MOST_ANSWERS: usize = 100;
/// How often a puzzle is made anew if it repeats another.
const TRIES: u64 = 64;

#[derive(Clone)]
pub struct Book {
    puzzles: Arc<[Puzzle]>,
    difficulty: Option<Difficulty>,
}

impl Book {
    /// The first puzzle is the one that `maze` gives alone, unless the book's puzzles are sorted to
    /// get harder.
    pub fn new(maze: &Maze, region: Region, count: usize, job: &Job) -> Result<Self> {
        if !(1..=MOST_PUZZLES).contains(&count) {
            return Err(Error::parameter(words!(
                "{} must be from 1 to {}",
                PUZZLES,
                grouped(MOST_PUZZLES)
            )));
        }
        let (maker, alone) = (Maker::new(maze, region, job)?, job.part(1));
        job.afford(
            32 * region.area() * count as u128,
            "the book",
            [
                words!("lower {}", PUZZLES),
                words!("choose a smaller {}", REGION),
            ],
        )?;
        let make = |index: usize, attempt: u64| {
            let rank = maze
                .difficulty
                .map(|difficulty| difficulty.rank(index, count));
            maker.puzzle(attempt << 32 | index as u64, rank, &alone)
        };
        let (mut puzzles, mut seen) = (Vec::new(), HashSet::new());
        let stage = job.stage("puzzles", Some(count as u64));
        job.map_ordered(
            count,
            |index| make(index, 0),
            |mut puzzle: Puzzle| {
                for attempt in 1.. {
                    if seen.insert(puzzle.links().to_vec()) {
                        break;
                    } else if attempt == TRIES {
                        return Err(Error::parameter(format!(
                            "puzzle {} would repeat another at this size",
                            puzzles.len() + 1
                        ))
                        .remedy(words!("lower {}", PUZZLES))
                        .remedy(words!("choose a larger {}", REGION)));
                    }
                    puzzle = make(puzzles.len(), attempt)?;
                }
                puzzles.push(puzzle);
                stage.advance(1)
            },
        )?;
        // One rank is harder in some puzzles than in others.
        if maze
            .difficulty
            .is_some_and(|difficulty| difficulty.first < difficulty.last)
        {
            puzzles.sort_by_cached_key(|puzzle| puzzle.measures().score);
        }
        Ok(Self {
            puzzles: puzzles.into(),
            difficulty: maze.difficulty,
        })
    }

    /// A page for each puzzle, and then any pages of so many `answers`.
    pub fn pages(&self, is_solved: bool, answers: Option<usize>) -> Result<Animation> {
        if answers.is_some_and(|answers| !(1..=MOST_ANSWERS).contains(&answers)) {
            return Err(Error::parameter(words!(
                "{} must be from 1 to {MOST_ANSWERS} to a page",
                ANSWERS
            )));
        }
        let (count, first) = (self.puzzles.len(), self.puzzles[0].picture());
        let own = Given::default()
            .with(PUZZLES, [count])
            .with(ANSWERS, answers)
            .switch(SOLVE, is_solved);
        let plan = first.as_ref().plan();
        let plan = Plan {
            frames: count + answers.map_or(0, |answers| count.div_ceil(answers)),
            recipe: plan
                .recipe
                .as_deref()
                .map(|recipe| recipe.clone().and(own).into()),
            ..plan.clone()
        };
        Ok(Animation::new(Leaves {
            book: self.clone(),
            is_solved,
            answers: answers.unwrap_or(1),
            plan,
        }))
    }
}

struct Leaves {
    book: Book,
    is_solved: bool,
    answers: usize,
    plan: Plan,
}

impl Leaves {
    fn puzzle(&self, index: usize) -> Leaf {
        let Book {
            puzzles,
            difficulty,
        } = &self.book;
        let stars = difficulty.map_or(String::new(), |difficulty| {
            let level = difficulty.level(index, puzzles.len());
            format!(
                "   {}{}",
                "★".repeat(level.into()),
                "☆".repeat((HARDEST - level).into())
            )
        });
        let puzzle = puzzles[index].uncached();
        let picture = if self.is_solved {
            puzzle.solved()
        } else {
            puzzle.picture()
        };
        Leaf {
            frame: picture.into(),
            heading: format!("Puzzle {}{stars}", index + 1),
        }
    }

    fn answers(&self, first: usize) -> Leaf {
        let puzzles = self.book.puzzles[first..].iter().take(self.answers);
        let solved: Vec<Picture> = puzzles.map(|puzzle| puzzle.uncached().solved()).collect();
        let mut plan = Plan {
            data: None,
            ..solved[0].as_ref().plan().clone()
        };
        let mut panels: Vec<Panel> = solved
            .iter()
            .flat_map(|it| it.as_ref().reel().frame(0))
            .flat_map(|it| it.panels)
            .collect();
        let heading = if self.answers == 1 {
            format!("Answer {}", first + 1)
        } else {
            (first + 1..)
                .zip(&mut panels)
                .for_each(|(number, panel)| panel.label = Some(format!("Puzzle {number}")));
            (plan.panels, plan.marks) = ((self.answers, 1), Vec::new());
            "Answers".into()
        };
        Leaf {
            frame: Animation::new(Answers {
                first: solved[0].clone(),
                frame: Frame { panels },
                plan,
            }),
            heading,
        }
    }

    fn page(&self, index: usize) -> Leaf {
        match index.checked_sub(self.book.puzzles.len()) {
            None => self.puzzle(index),
            Some(page) => self.answers(page * self.answers),
        }
    }
}

impl Reel for Leaves {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        self.page(index).frame.reel().frame(0)
    }

    fn step(&self, index: usize) -> u128 {
        index as u128 + 1
    }

    fn leaf(&self, index: usize) -> Option<Leaf> {
        Some(self.page(index))
    }
}

/// One page of them.
struct Answers {
    first: Picture,
    frame: Frame,
    plan: Plan,
}

impl Reel for Answers {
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
