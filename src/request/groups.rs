//! A request's options all together, whichever of its structs holds each.

use super::{FractalRequest, MazeRequest, Request, Subject};
use crate::model::options::{COMMAND, Given, Group, Setting, Value};
use crate::model::{ErrorKind, Result};

/// Lists the structs of options in a request, by `&` or by `&mut`, in the order of a recipe.
macro_rules! groups {
    ($request:ident, $visit:ident, $($borrow:tt)+) => {{
        match $($borrow)+ $request.subject {
            Subject::Fractal(fractal) => $visit($($borrow)+ **fractal),
            Subject::Life(life) => {
                $visit($($borrow)+ **life);
                $visit($($borrow)+ life.drawing);
            }
            Subject::Maze(maze) => {
                $visit($($borrow)+ maze.maze);
                $visit($($borrow)+ **maze);
                $visit($($borrow)+ maze.artwork);
            }
            Subject::Frames(frames) => {
                $visit($($borrow)+ **frames);
                $visit($($borrow)+ frames.input);
                $visit($($borrow)+ frames.input.options);
            }
        }
        $visit($($borrow)+ $request.scope);
        $visit($($borrow)+ $request.output.appearance);
        $visit($($borrow)+ $request.output.appearance.cells);
        $visit($($borrow)+ $request.showing);
        $visit($($borrow)+ $request.output.appearance.figure);
        $visit($($borrow)+ $request.output.timing);
        $visit($($borrow)+ $request.output.writing);
        $visit($($borrow)+ $request.output.running);
        $visit($($borrow)+ $request.shorthands);
        $visit($($borrow)+ $request.targets);
    }};
}

impl Request {
    /// The name of the program's command.
    pub(crate) fn command(&self) -> &'static str {
        match self.subject {
            Subject::Fractal(_) => "fractal",
            Subject::Life(_) => "life",
            Subject::Maze(_) => "maze",
            Subject::Frames(_) => "frames",
        }
    }

    pub(super) fn groups<'a>(&'a self) -> Vec<&'a dyn Group> {
        let mut all = Vec::new();
        let mut add = |group: &'a dyn Group| all.push(group);
        groups!(self, add, &);
        all
    }

    /// Whether the subject has an option that is declared in one of its structs.
    pub(super) fn has(&self, setting: Setting) -> bool {
        !setting.declared.is_for_mazes || self.maze_request().is_some()
    }

    pub(crate) fn setting_named(&self, name: &str) -> Option<Setting> {
        let name = name.replace('_', "-");
        let is_named =
            |setting: &Setting| setting.name() == name || setting.declared.alias == Some(&name);
        self.settings().into_iter().find(is_named)
    }

    /// Gives one of its own options a value. An error names the option.
    pub(crate) fn assign(&mut self, setting: Setting, value: &Value) -> Result<()> {
        let mut outcome = Ok(());
        let mut set = |group: &mut dyn Group| {
            if group.declared().contains(&setting) {
                outcome = group.set(setting, value);
            }
        };
        groups!(self, set, &mut);
        outcome.map_err(|error| match error.kind() {
            ErrorKind::Mismatch => error.at(setting),
            _ => error.at(setting).into_kind(ErrorKind::Parameter),
        })
    }

    /// All that was given. As the program's arguments, it parses to this request again.
    pub(crate) fn given(&self) -> Given {
        let mut given = Given::default().with(COMMAND, [self.command()]);
        for group in self.groups() {
            given = given.and(group.given());
        }
        given
    }

    /// Each subject declares this option for itself, since each has another default.
    pub(crate) fn last_step(&self) -> Option<u128> {
        match &self.subject {
            Subject::Fractal(fractal) => fractal.last_step,
            Subject::Life(life) => life.last_step,
            Subject::Maze(_) => None,
            Subject::Frames(frames) => frames.last_step,
        }
    }

    pub(crate) fn maze_request(&self) -> Option<&MazeRequest> {
        match &self.subject {
            Subject::Maze(maze) => Some(maze),
            _ => None,
        }
    }

    pub(crate) fn fractal_request(&self) -> Option<&FractalRequest> {
        match &self.subject {
            Subject::Fractal(fractal) => Some(fractal),
            _ => None,
        }
    }

    pub(super) fn moves_its_camera(&self) -> bool {
        let zooms = self
            .fractal_request()
            .is_some_and(|fractal| fractal.zoom_loop);
        zooms || self.scope.to_region.is_some()
    }
}
