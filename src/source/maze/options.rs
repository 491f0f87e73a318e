//! The options that choose a maze, and what is drawn on it.

use std::num::NonZeroU128;
use std::sync::Arc;

use super::grade::Difficulty;
use super::icon::Icons;
use super::photo::Photo;
use super::picture::KeptTiles;
use super::plane::Cell;
use super::shape::MazeShape;
use super::style::{
    MazeCorridors, MazeGates, MazeKind, MazeLayout, MazeShading, MazeStyle, MazeTiling,
};
use crate::model::options::{
    Arity, Dashes, Declaration, Form, Need, Role, Setting, Value, forms, options,
};
use crate::model::{Color, Job, Palette, Result, parse_route};

pub const ORGANIC_LAYOUT: Setting = LAYOUT.set_to("organic", "MazeLayout::Organic");
pub const SQUARES_LAYOUT: Setting = LAYOUT.set_to("squares", "MazeLayout::Squares");
pub const DISTANCE_SHADE: Setting = SHADE.set_to("distance", "MazeShading::Distance");
pub const LEVEL_SHADE: Setting = SHADE.set_to("level", "MazeShading::Level");

const ROUTE_FORM: Form<[Cell; 2]> =
    Form::new("Route", "X,Y:X,Y", read_route, write_route).dashes(Dashes::Always);

const RIM_FORM: Form<bool> =
    Form::new("Switch", "none", read_rim, write_rim).arity(Arity::Optional);

const CHOOSING: Declaration = Declaration {
    role: Role::World,
    ..Declaration::USUAL
};
const DRAWING: Declaration = Declaration {
    need: Need::Pixels,
    ..Declaration::USUAL
};
pub const FOR_POSTERS: Declaration = Declaration {
    heading: Some("Posters"),
    ..Declaration::USUAL
};
pub const FOR_PUZZLES: Declaration = Declaration {
    heading: Some("Puzzles and books"),
    ..Declaration::USUAL
};

options! {
    /// A maze that covers the whole plane. Any region can be drawn, at a cost that follows its
    /// size and not its place, and pictures of neighbouring regions join exactly. The same
    /// settings give the same maze in every release.
    ///
    /// Regions are in maze cells. As text, a region of W by H cells is 2W+1 by 2H+1 characters,
    /// with its walls.
    ///
    /// It keeps some of what it has carved, so many small neighbouring regions cost little more
    /// than one that holds them all.
    ///
    /// ```
    /// use gridreel::{Maze, MazeKind};
    ///
    /// let maze = Maze::new("minotaur").kind(MazeKind::Loops);
    /// let text = maze.picture("30x10+1e24-5".parse()?)?.to_text()?;
    /// assert_eq!(text.lines().count(), 21);
    /// # Ok::<(), gridreel::Error>(())
    /// ```
    #[derive(Debug, Clone)]
    pub struct Maze {
        /// A number or any word, which chooses the maze;
        /// `random` picks one and prints it
        seed: String = SEED {
            name: "seed",
            form: forms::SEED,
            default: String::from("0"),
            is_always_written: true,
            label: Some("Seed"),
            ..CHOOSING
        }
        /// One path between any two cells; many; or a single line through all
        kind: MazeKind = KIND {
            name: "kind",
            form: forms::choice::<MazeKind>("KIND", MazeKind::NAMES),
            default: MazeKind::default(),
            rust: Some("Maze::kind"),
            label: Some("Kind"),
            ..CHOOSING
        }
        /// No seams, or the nested squares on show
        layout: MazeLayout = LAYOUT {
            name: "layout",
            form: forms::choice::<MazeLayout>("LAYOUT", MazeLayout::NAMES),
            default: MazeLayout::default(),
            rust: Some("Maze::layout"),
            label: Some("Layout"),
            ..CHOOSING
        }
        /// Long corridors, or many short dead ends, in the organic layout
        corridors: Option<MazeCorridors> = CORRIDORS {
            name: "corridors",
            form: forms::choice::<MazeCorridors>("CORRIDORS", MazeCorridors::NAMES),
            default: MazeCorridors::Winding,
            rust: Some("Maze::corridors"),
            label: Some("Corridors"),
            ..CHOOSING
        }
        /// Let a square maze's passages cross over and under each other
        is_woven: bool = WEAVE {
            name: "weave",
            form: forms::SWITCH,
            rust: Some("Maze::weave"),
            ..Declaration::USUAL
        }
        /// The number of rings in a polar maze
        rings: Option<u32> = RINGS {
            name: "rings",
            form: forms::WHOLE,
            usually: Some("20, or what fits the paper"),
            rust: Some("Maze::rings"),
            ..Declaration::USUAL
        }
        /// Colour the passages by distance or by level,
        /// which is their place in the hierarchy
        shading: Option<MazeShading> = SHADE {
            name: "shade",
            form: forms::choice::<MazeShading>("SHADE", MazeShading::NAMES),
            rust: Some("Maze::shading"),
            label: Some("Shading"),
            ..DRAWING
        }
        /// The colours of shading and maps:
        /// a name, or colours of your own
        palette: Option<Palette> = MAZE_PALETTE {
            name: "palette",
            form: forms::PALETTE,
            default: Palette::default(),
            built_in: || Palette::names().collect(),
            rust: Some("Maze::palette"),
            label: Some("Palette"),
            ..DRAWING
        }
        /// Draw the way between any two cells of the endless maze
        route: Option<[Cell; 2]> = ROUTE {
            name: "route",
            form: ROUTE_FORM,
            rust: Some("Maze::route"),
            label: Some("Route"),
            ..Declaration::USUAL
        }
        /// Draw blocks, round, pipes, lines or outline:
        /// square or round walls; passages as tubes; strokes for a plotter; outlines for a cutter
        style: Option<MazeStyle> = STYLE {
            name: "style",
            form: forms::choice::<MazeStyle>("STYLE", MazeStyle::NAMES),
            default: MazeStyle::default(),
            need: Need::Pixels,
            rust: Some("Maze::style"),
            label: Some("Style"),
            ..FOR_POSTERS
        }
        /// Clear a room in the middle of a puzzle, with this text in it, and make it the goal
        room: Option<String> = ROOM {
            name: "room",
            form: forms::LINES,
            rust: Some("Maze::room"),
            ..FOR_POSTERS
        }
        /// Draw the shape's smooth outline, heavier than the walls;
        /// --rim=none takes it from rings
        rim: Option<bool> = RIM {
            name: "rim",
            form: RIM_FORM,
            usually: Some("only for rings"),
            rust: Some("Maze::rim"),
            ..FOR_POSTERS
        }
        /// Draw a map at this many cells to a pixel, and keep its colours at any other size
        map_scale: Option<NonZeroU128> = MAP_SCALE {
            name: "map-scale",
            form: Form::new("Whole", "CELLS", read_map_scale, forms::displayed),
            need: Need::Pixels,
            rust: Some("Maze::map"),
            ..FOR_POSTERS
        }
        /// Where a puzzle starts and ends
        gates: Option<MazeGates> = GATES {
            name: "gates",
            form: forms::choice::<MazeGates>("PLACE", MazeGates::NAMES),
            default: MazeGates::default(),
            rust: Some("Maze::gates"),
            ..FOR_PUZZLES
        }
        /// One colour for both gates, or none
        gate_color: Option<Color> = GATE_COLOR {
            name: "gate-color",
            form: forms::COLOR,
            usually: Some("green and red"),
            need: Need::Pixels,
            rust: Some("Maze::gate_color"),
            ..FOR_PUZZLES
        }
        /// The colour of a solution or a route
        solution_color: Option<Color> = SOLUTION_COLOR {
            name: "solution-color",
            form: forms::COLOR,
            need: Need::Pixels,
            rust: Some("Maze::solution_color"),
            ..FOR_PUZZLES
        }
        /// From 1 to 5;
        /// in a book, a range such as 1..5 gets steadily harder
        difficulty: Option<Difficulty> = DIFFICULTY {
            name: "difficulty",
            form: Form::new("Difficulty", "D", read_difficulty, forms::displayed),
            rust: Some("Maze::difficulty"),
            label: Some("Difficulty"),
            ..FOR_PUZZLES
        }
    }
    beside {
        pub(crate) tiling: MazeTiling,
        pub(crate) shape: Option<Arc<MazeShape>>,
        pub(crate) photo: Option<Photo>,
        pub(crate) icons: Option<Icons>,
        /// For a maze that has no palette of its own.
        pub(crate) theme_palette: Option<Palette>,
        /// Which of the seed's puzzles this is, and which of that one's candidates. The first of
        /// the first is the seed's own.
        pub(crate) variant: (u64, u32),
        pub(crate) job: Job,
        pub(crate) kept_tiles: KeptTiles,
    }
}

fn read_route(value: &Value) -> Result<[Cell; 2]> {
    match value {
        Value::Text(text) => parse_route(text),
        Value::List(ends) if ends.len() == 2 => {
            Ok([forms::cell(&ends[0])?, forms::cell(&ends[1])?])
        }
        _ => Err(value.mismatch("((x, y), (x, y))")),
    }
}

fn write_route([from, to]: &[Cell; 2]) -> Option<String> {
    Some(format!(
        "{}:{}",
        forms::write_cell(from)?,
        forms::write_cell(to)?
    ))
}

fn read_rim(value: &Value) -> Result<bool> {
    match value {
        Value::Text(text) if text.trim().eq_ignore_ascii_case("none") => Ok(false),
        _ => value
            .switch()
            .ok_or_else(|| value.mismatch("true, false or none")),
    }
}

fn write_rim(has_rim: &bool) -> Option<String> {
    (!has_rim).then(|| "none".into())
}

fn read_map_scale(value: &Value) -> Result<NonZeroU128> {
    let cells = value.whole()?.filter(|&cells| cells <= 10u128.pow(30));
    cells
        .and_then(NonZeroU128::new)
        .ok_or_else(|| value.is_not("a number of cells from 1 to 1e30"))
}

fn read_difficulty(value: &Value) -> Result<Difficulty> {
    match forms::pair(value, "(low, high)")? {
        Some((first, last)) => Difficulty { first, last }.check(),
        None => value.text()?.parse(),
    }
}
