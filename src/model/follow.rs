//! A view that follows some kinds of cell from frame to frame.

use super::glide::{Sighting, path};
use super::setting::{FILL_ALIGN, FOLLOW_CELLS, REGION};
use super::symbol::Named;
use super::{
    Animation, Content, Error, Fact, Frame, Grid, Job, Plan, Position, Reel, Region, Result, Span,
    View, Window, excerpt, grouped, words,
};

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
        reel.plan.notes = reel
            .plan
            .notes
            .iter()
            .cloned()
            .chain(notes.take())
            .collect();
        Ok(Animation::new(reel))
    }
}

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
        let (plan, picture) = (whole.plan(), whole.region());
        if plan.sizing.grows || plan.ruling.is_some() || plan.panels != (1, 1) {
            return Err(Error::parameter(words!(
                "{} needs plain frames of one size, which are not stretched as by {}",
                FOLLOW_CELLS,
                FILL_ALIGN
            )));
        }
        let (named, window) = (
            plan.alphabet().named(characters),
            Window::of_picture(picture, MOST_CELLS)?,
        );
        let stage = job.stage("following", Some(plan.frames as u64));
        let mut sightings = Vec::with_capacity(plan.frames);
        let search = |index| {
            Ok(sight(
                &whole.reel().frame(index)?.panels[0].content,
                window,
                plan,
                &named,
            ))
        };
        job.map_ordered(plan.frames, search, |seen| {
            sightings.push(seen);
            stage.advance(1)
        })?;
        if sightings.iter().all(Option::is_none) {
            let characters = excerpt(characters);
            return Err(Error::parameter(words!(
                "{} {characters} finds no cell that is printed so",
                FOLLOW_CELLS
            )));
        }
        let sides = [view.width() as f64, view.height() as f64];
        let paths = [0, 1].map(|axis| {
            let along: Vec<_> = sightings
                .iter()
                .map(|seen| seen.map(|both| both[axis]))
                .collect();
            path(
                &along,
                sides[axis],
                [window.width, window.height][axis] as f64,
            )
        });
        let is_missed = |&index: &usize| {
            sightings[index].is_some_and(|seen| {
                (0..2).any(|axis| !seen[axis].lies_in(paths[axis][index], sides[axis]))
            })
        };
        if let missed @ 1.. = (0..plan.frames).filter(is_missed).count() {
            job.note(
                words!(
                    "some of {} is out of view in {} of {} frames, where it spreads or leaps too \
                     far",
                    excerpt(characters),
                    grouped(missed),
                    grouped(plan.frames)
                )
                .remedy(words!("a larger {} shows more", REGION)),
            );
        }
        let [x, y] = [0, 1].map(|axis| paths[axis][plan.frames - 1] as i128);
        let canvas = Region::new(
            picture.x() + x,
            picture.y() + y,
            view.width(),
            view.height(),
        )?;
        let mut plan = Plan {
            canvas,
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

/// Where the `named` cells are in `window`, across and down.
fn sight(content: &Content, window: Window, plan: &Plan, named: &Named) -> Option<[Sighting; 2]> {
    let (mut seen, mut count) = (
        [Sighting {
            start: f64::MAX,
            end: 0.0,
            middle: 0.0,
        }; 2],
        0.0,
    );
    let mut see = |offset: usize| {
        for (seen, at) in seen
            .iter_mut()
            .zip([offset % window.width, offset / window.width].map(|at| at as f64))
        {
            *seen = Sighting {
                start: seen.start.min(at),
                end: seen.end.max(at + 1.0),
                middle: seen.middle + at + 0.5,
            };
        }
        count += 1.0;
    };
    match (content.screen(), content) {
        (Some(screen), _) => {
            let is_named: Vec<bool> = screen
                .characters
                .iter()
                .map(|character| named.holds(&character.text))
                .collect();
            let place = |at: usize| {
                screen.place(
                    window.x + (at % window.width) as i128,
                    window.y + (at / window.width) as i128,
                )
            };
            (0..window.area())
                .filter(|&offset| is_named[place(offset) as usize])
                .for_each(&mut see);
        }
        (None, Content::Cells(source)) => {
            let is_named: Vec<bool> = plan
                .swatches
                .iter()
                .map(|swatch| named.holds(&swatch.text))
                .collect();
            let cells = Grid::capture(&**source, window).cells;
            (0..cells.len())
                .filter(|&offset| is_named[usize::from(cells[offset])])
                .for_each(&mut see);
        }
        (None, Content::Colors(painter)) => {
            let text = |at: usize| {
                painter.text(
                    window.x + (at % window.width) as i128,
                    window.y + (at / window.width) as i128,
                )
            };
            (0..window.area())
                .filter(|&offset| text(offset).is_some_and(|text| named.holds(&text)))
                .for_each(&mut see);
        }
    }
    (count > 0.0).then(|| {
        seen.map(|seen| Sighting {
            middle: seen.middle / count,
            ..seen
        })
    })
}

impl Reel for Following {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let (picture, canvas) = (self.whole.region(), self.plan.canvas);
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
