//! Frames of text that are drawn just as they were printed, letters and all. Nothing is guessed:
//! each character lies in the column that a terminal would give it.
//!
//! A screen lists its own different cells, so the colours of all screens together are never held in
//! memory.

mod cells;
mod stored;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use self::cells::{Cell, Glyphs, Sheet};
use self::stored::{StoredScreens, Typesetter};
use super::coloring::note_idle_options;
use super::line::Line;
use super::options::ReadOptions;
use super::reel::Recorded;
use super::spool::Records;
use crate::model::symbol::Alphabet;
use crate::model::{Color, Job, Plan, Region, Repertoire, Result, Swatch};

/// The most different cells that an output is told of beforehand.
const MOST_LISTED: usize = 1 << 15;

/// Collects frames of text in a spool, noting where each differs from the one before, and makes
/// them a reel.
pub struct Screens {
    options: ReadOptions,
    glyphs: Glyphs,
    records: Records,
    /// For each screen, the cells in which it differs from the one before.
    changes: Vec<Option<Region>>,
    latest: Sheet,
    /// The different cells, or one more than [`MOST_LISTED`] of them.
    listed: FxHashSet<Cell>,
    width: usize,
    height: usize,
}

impl Screens {
    pub fn new(options: &ReadOptions, job: &Job) -> Self {
        Self {
            options: options.clone(),
            glyphs: Glyphs::default(),
            records: Records::new(job),
            changes: Vec::new(),
            latest: Sheet::default(),
            listed: FxHashSet::default(),
            width: 1,
            height: 1,
        }
    }

    pub fn len(&self) -> usize {
        self.records.len()
    }

    /// Adds a frame, which lies at the top left. It may be blank, or have no lines at all.
    pub fn push(&mut self, lines: &[Line], job: &Job) -> Result<()> {
        job.check()?;
        let keeps_colors = self.options.keeps_ansi != Some(false);
        let sheet = Sheet::of(lines, keeps_colors, &mut self.glyphs);
        self.width = self.width.max(sheet.width());
        self.height = self.height.max(lines.len());
        let room = (MOST_LISTED + 1).saturating_sub(self.listed.len());
        let fresh: Vec<Cell> = sheet
            .cells
            .iter()
            .filter(|cell| !self.listed.contains(cell))
            .copied()
            .collect();
        self.listed.extend(fresh.into_iter().take(room));
        self.changes.push(sheet.difference(&self.latest));
        self.records.push(&sheet.to_bytes())?;
        self.latest = sheet;
        Ok(())
    }

    /// Makes the reel. `ground` is the colour that the program cleared the terminal to, if it chose
    /// one.
    pub fn finish(mut self, ground: Option<Color>, job: &Job) -> Result<Recorded> {
        if self.len() == 0 {
            self.push(&[], job)?;
        }
        let canvas = Region::new(0, 0, self.width as u128, self.height as u128)?;
        job.afford(
            canvas.area(),
            "a canvas that holds all the frames",
            ["leave out the odd ones"],
        )?;
        let mut listed: Vec<Cell> = self.listed.into_iter().collect();
        listed.sort_unstable();

        let alphabet = Alphabet {
            texts: self.glyphs.texts,
            is_field: false,
        };
        let ground = ground.filter(|_| self.options.keeps_ansi != Some(false));
        let typesetter = Typesetter::new(&alphabet, &listed, ground, &self.options);
        note_idle_options(
            &self.options,
            |named| !alphabet.lacks(&alphabet.named(named)),
            false,
            job,
        );
        let characters = listed
            .iter()
            .map(|&cell| typesetter.character(cell))
            .collect();

        let mut plan = Plan::new(self.records.len(), canvas);
        // To clear the terminal to black is to ask for its usual ground.
        if let Some(ground) = ground.filter(|&ground| ground != Color::BLACK) {
            plan.swatches = vec![
                Swatch::new(ground, "."),
                Swatch::new(ground.contrasting(), "#"),
            ];
        } else {
            plan.usual_style.is_dark = true;
        }
        plan.repertoire = Some(Arc::new(Repertoire {
            characters,
            is_complete: listed.len() <= MOST_LISTED,
        }));
        plan.alphabet = Some(Arc::new(alphabet));
        plan.sizing.even_cells = true;
        Ok(Recorded::of(
            plan,
            StoredScreens {
                records: self.records,
                changes: self.changes,
                typesetter,
            },
        ))
    }
}
