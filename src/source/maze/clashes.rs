//! Refuses the options of a maze that have no meaning together.

use super::{Maze, MazeKind, MazeLayout, MazeShading, MazeStyle, MazeTiling};
use crate::model::options::Setting;
use crate::model::{Error, Result, Words, words};
use crate::settings::{
    DISTANCE_SHADE, KIND, LEVEL_SHADE, MAP_SCALE, ORGANIC_LAYOUT, POLAR_TILING, RIM, RINGS, ROOM,
    SHAPE, SQUARES_LAYOUT, STYLE, TILING, WEAVE,
};

const MOST_ROOM_LINES: usize = 8;
const MOST_ROOM_CHARACTERS: usize = 400;

impl Maze {
    pub(crate) fn check(&self) -> Result<()> {
        self.check_tiling()?;
        self.check_rings()?;
        self.check_room()?;
        let Some(setting) = self.smooth_setting() else {
            return Ok(());
        };
        if self.kind == MazeKind::Labyrinth {
            let cause = words!(
                "a labyrinth fills whole squares, and has no place for a {}",
                setting
            );
            return Err(Error::parameter(cause).remedy(words!("choose another {}", KIND)));
        }
        if self.style == Some(MazeStyle::Outline) && self.tiling != MazeTiling::Polar {
            let cause = words!("{} outline cannot cut the curve of a {}", STYLE, setting);
            return Err(Error::parameter(cause).remedy(words!("use {} lines", STYLE)));
        }
        Ok(())
    }

    /// The option that makes cells meet a curve, if any does.
    fn smooth_setting(&self) -> Option<Setting> {
        let room = self.room.as_ref().map(|_| ROOM);
        room.or((self.rim == Some(true)).then_some(RIM))
    }

    /// The option by which this is not a maze of plain squares, if there is one.
    pub(crate) fn unusual_cells(&self) -> Option<Words> {
        match self.tiling {
            MazeTiling::Square => self.is_woven.then(|| words!("{}", WEAVE)),
            tiling => Some(words!("{} {tiling}", TILING)),
        }
    }

    fn check_tiling(&self) -> Result<()> {
        let Some(cells) = self.unusual_cells() else {
            return Ok(());
        };
        let fault = if self.is_woven && self.tiling != MazeTiling::Square {
            words!("{} crosses only squares, and not {}", WEAVE, cells).remedy("give one")
        } else if self.kind == MazeKind::Labyrinth {
            words!("a labyrinth is made of plain squares, and not of {}", cells)
                .remedy(words!("choose another {}", KIND))
        } else if self.layout == MazeLayout::Squares {
            words!(
                "{} is made of plain squares, and not of {}",
                SQUARES_LAYOUT,
                cells
            )
            .remedy(words!("use {}", ORGANIC_LAYOUT))
        } else {
            return Ok(());
        };
        Err(Error::parameter(fault))
    }

    fn check_rings(&self) -> Result<()> {
        let fault = if self.tiling != MazeTiling::Polar {
            match self.rings {
                Some(_) => words!("{} needs {}", RINGS, POLAR_TILING).into(),
                None => return Ok(()),
            }
        } else if self.shape.is_some() {
            words!("{} is round, and takes no other {}", POLAR_TILING, SHAPE).remedy("give one")
        } else if self.shading == Some(MazeShading::Level) {
            words!("{} has no levels for {}", POLAR_TILING, LEVEL_SHADE)
                .remedy(words!("use {}", DISTANCE_SHADE))
        } else if self.map_scale.is_some() {
            words!(
                "{} is finite, and has no map for {}",
                POLAR_TILING,
                MAP_SCALE
            )
            .remedy("give one")
        } else {
            return Ok(());
        };
        Err(Error::parameter(fault))
    }

    fn check_room(&self) -> Result<()> {
        let text = self.room.as_deref().unwrap_or_default();
        if text.lines().count() > MOST_ROOM_LINES || text.chars().count() > MOST_ROOM_CHARACTERS {
            let cause = words!(
                "{} is past the limit of {MOST_ROOM_LINES} lines and {MOST_ROOM_CHARACTERS} characters",
                ROOM
            );
            return Err(Error::limit(cause).remedy("shorten it"));
        }
        Ok(())
    }
}
