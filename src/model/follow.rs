//! A view that follows some kinds of cell from frame to frame.
//!
//! Every frame is first searched for those cells. The [path](super::glide) of the view is then
//! planned along each axis, with all of their places known.

use super::glide::{Sighting, path};
use super::symbol::Named;
use super::{
    Animation, Content, Error, Fact, Frame, Grid, Job, Plan, Position, Reel, Region, Result, Span,
    View, Window, excerpt, grouped, words,
};
use crate::settings::{FILL_ALIGN, FOLLOW_CELLS, REGION};

/// The most cells of a frame that are searched.
const MOST_CELLS: u128 = 1 << 30;

impl Animation {
    /// The same frames through a view of `width` by `height` cells, which glides to keep the cells
    /// that are printed as `characters` in sight. Where those leap or spread too far for that, it
    /// glides on and a note says so.
    ///
    /// ```
    /// let walk = gridreel::Input::new().read("@....#\n\n.....@\n".as_bytes())?;
    /// assert_eq!(walk.follow("@", 3, 1)?.frame(1)?.to_text()?, "..@\n");
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no frame has such a cell, or the frames are not plain grids of one size.
    pub fn follow(&self, characters: &str, width: u128, height: u128) -> Result<Animation> {
        let (job, notes) = Job::default().keeping_notes();
        let mut reel = Following::new(self, characters, Region::new(0, 0, width, height)?, &job)?;
        let mut all_notes = reel.plan.notes.to_vec();
        all_notes.extend(notes.take());
        reel.plan.notes = all_notes.into();
        Ok(Animation::new(reel))
    }
}

/// A reel that shows a moving part of another.
pub struct Following {
    whole: Animation,
    /// Its canvas is the last view.
    plan: Plan,
    /// Where each view starts across and down, from the corner of the whole.
    paths: [Vec<f64>; 2],
}

impl Following {
    /// Only the size of `view` counts.
    pub fn new(whole: &Animation, characters: &str, view: Region, job: &Job) -> Result<Self> {
        let plan = whole.plan();
        let picture = whole.region();
        if plan.sizing.grows || plan.ruling.is_some() || plan.panels != (1, 1) {
            return Err(Error::parameter(words!(
                "{} needs plain frames of one size, which are not stretched as by {}",
                FOLLOW_CELLS,
                FILL_ALIGN
            )));
        }
        let sightings = search(whole, characters, job)?;
        let view_size = [view.width() as f64, view.height() as f64];
        let picture_size = [picture.width() as f64, picture.height() as f64];
        let paths = [0, 1].map(|axis| {
            let on_axis = |seen: &Option<[Sighting; 2]>| seen.map(|both| both[axis]);
            let along: Vec<_> = sightings.iter().map(on_axis).collect();
            path(&along, view_size[axis], picture_size[axis])
        });

        let mut missed = 0;
        for (index, seen) in sightings.iter().enumerate() {
            let Some(seen) = seen else { continue };
            let is_in_view = |axis: usize| seen[axis].lies_in(paths[axis][index], view_size[axis]);
            if !(is_in_view(0) && is_in_view(1)) {
                missed += 1;
            }
        }
        if missed > 0 {
            let cause = words!(
                "some of {} is out of view in {} of {} frames, where it spreads or leaps too far",
                excerpt(characters),
                grouped(missed),
                grouped(plan.frames)
            );
            job.note(cause.remedy(words!("a larger {} shows more", REGION)));
        }

        let last = plan.frames - 1;
        let x = picture.x() + paths[0][last] as i128;
        let y = picture.y() + paths[1][last] as i128;
        let mut plan = Plan {
            canvas: Region::new(x, y, view.width(), view.height())?,
            marks: Vec::new(),
            recipe: None,
            ..plan.clone()
        };
        plan.sizing.glides = true;
        Ok(Self {
            whole: whole.clone(),
            plan,
            paths,
        })
    }
}

/// Where in each frame the cells that are printed as `characters` are, across and down.
fn search(whole: &Animation, characters: &str, job: &Job) -> Result<Vec<Option<[Sighting; 2]>>> {
    let plan = whole.plan();
    let named = plan.alphabet().named(characters);
    let window = Window::of_picture(whole.region(), MOST_CELLS)?;
    let stage = job.stage("following", Some(plan.frames as u64));
    let search_frame = |index| {
        let frame = whole.reel().frame(index)?;
        Ok(sight(&frame.panels[0].content, window, plan, &named))
    };
    let mut sightings = Vec::with_capacity(plan.frames);
    job.map_ordered(plan.frames, search_frame, |seen| {
        sightings.push(seen);
        stage.advance(1)
    })?;
    if sightings.iter().all(Option::is_none) {
        return Err(Error::parameter(words!(
            "{} {} finds no cell that is printed so",
            FOLLOW_CELLS,
            excerpt(characters)
        )));
    }
    Ok(sightings)
}

/// Where the `named` cells of one frame are in `window`, across and down.
fn sight(content: &Content, window: Window, plan: &Plan, named: &Named) -> Option<[Sighting; 2]> {
    let cell_at = |column: usize, row: usize| (window.x + column as i128, window.y + row as i128);
    if let Some(screen) = content.screen() {
        let characters = screen.characters.iter();
        let is_named: Vec<bool> = characters.map(|it| named.holds(&it.text)).collect();
        return extent(window, |column, row| {
            let (x, y) = cell_at(column, row);
            is_named[screen.place(x, y) as usize]
        });
    }
    match content {
        Content::Cells(source) => {
            let swatches = plan.swatches.iter();
            let is_named: Vec<bool> = swatches.map(|it| named.holds(&it.text)).collect();
            let cells = Grid::capture(&**source, window).cells;
            extent(window, |column, row| {
                is_named[usize::from(cells[row * window.width + column])]
            })
        }
        Content::Colors(painter) => extent(window, |column, row| {
            let (x, y) = cell_at(column, row);
            painter.text(x, y).is_some_and(|text| named.holds(&text))
        }),
    }
}

/// The bounds and the mean place, across and down, of the cells of `window` that `is_target` picks
/// by their column and row.
fn extent(window: Window, is_target: impl Fn(usize, usize) -> bool) -> Option<[Sighting; 2]> {
    let nothing = Sighting {
        start: f64::MAX,
        end: 0.0,
        middle: 0.0,
    };
    let mut sightings = [nothing; 2];
    let mut count = 0.0;
    for row in 0..window.height {
        for column in (0..window.width).filter(|&column| is_target(column, row)) {
            for (seen, at) in sightings.iter_mut().zip([column as f64, row as f64]) {
                seen.start = seen.start.min(at);
                seen.end = seen.end.max(at + 1.0);
                seen.middle = seen.middle + at + 0.5;
            }
            count += 1.0;
        }
    }
    if count == 0.0 {
        return None;
    }
    for seen in &mut sightings {
        seen.middle /= count;
    }
    Some(sightings)
}

impl Reel for Following {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let picture = self.whole.region();
        let canvas = self.plan.canvas;
        let span = |axis: usize, corner: i128, length: u128| Span {
            start: Position::whole(corner) + Position::from_f64(self.paths[axis][index]),
            length: Position::whole(length as i128),
        };
        let view = View {
            x: span(0, picture.x(), canvas.width()),
            y: span(1, picture.y(), canvas.height()),
        };
        self.whole.reel().framed(index, view)
    }

    fn step(&self, index: usize) -> u128 {
        self.whole.reel().step(index)
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.whole.reel().fact(index, fact)
    }
}
