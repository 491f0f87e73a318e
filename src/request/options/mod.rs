//! The options that a request has besides those of its output: those that all subjects share, and
//! in the other files each subject's own.

mod figure;
mod fractal;
mod frames;
mod life;
mod maze;

use std::path::PathBuf;

pub use self::figure::*;
pub use self::fractal::*;
pub use self::frames::*;
pub use self::life::*;
pub use self::maze::*;
use crate::export::Format;
use crate::export::options::WRITING;
use crate::model::options::{
    Dashes, Declaration, Form, Need, Role, Value, forms, options, values_as_text,
};
use crate::model::{RegionSpec, Result};
use crate::render::timing::PACING;

values_as_text!(Format);

const SPRITE_FORM: Form<(String, PathBuf)> =
    Form::new("Sprites", "CHARS=FILE", read_sprite, write_sprite).dashes(Dashes::Always);

const TARGET: Declaration = Declaration {
    role: Role::Target,
    ..WRITING
};
const STEPPING: Declaration = Declaration {
    heading: Some("Outputs"),
    ..Declaration::USUAL
};
const VIEWING: Declaration = Declaration {
    heading: Some("View and size"),
    ..Declaration::USUAL
};

options! {
    /// What is asked for. If nothing is, the subject's usual files are written.
    #[derive(Debug, Clone)]
    pub struct Targets {
        /// The file to write, such as out.gif or out.png.
        /// It may be a .gif, .apng, .webp, .mp4, .webm, .html (a player), .png, .svg, .pdf, .txt
        /// or .dzi, a puzzle's .json, or Life's .rle or .mc; %03d numbers a file for each step,
        /// and - is standard output
        paths: Vec<PathBuf> = OUTPUT {
            name: "output",
            form: forms::FILE.shown_as("PATH").dashes(Dashes::Always),
            short: Some('o'),
            ..TARGET
        }
        /// Print the number of lit cells at the last step
        count: bool = COUNT {
            name: "count",
            form: forms::SWITCH,
            ..TARGET
        }
        /// Print step,width,height,count for each step, as CSV
        stats: bool = STATS {
            name: "stats",
            form: forms::SWITCH,
            ..TARGET
        }
        /// Draw or play it in the terminal
        show: bool = SHOW {
            name: "show",
            form: forms::SWITCH,
            ..TARGET
        }
        /// The format of every output, whatever its extension
        format: Option<Format> = FORMAT {
            name: "format",
            form: forms::parsed::<Format>("Text", "EXT"),
            rust: Some("a Format to Output::write"),
            label: Some("Format"),
            ..WRITING
        }
    }
}

options! {
    /// The steps and the cells that are drawn.
    #[derive(Debug, Clone)]
    pub struct Scope {
        /// The first step written
        from: Option<u128> = FROM {
            name: "from",
            form: forms::STEP.shown_as("K"),
            default: 0,
            rust: Some("the first step"),
            ..STEPPING
        }
        /// Write every Kth step, and always the last
        every: Option<u128> = EVERY {
            name: "every",
            form: Form::new("Whole", "K", read_stride, forms::displayed),
            default: 1,
            rust: Some("the stride"),
            ..STEPPING
        }
        /// The cells to draw, from the top-left cell X,Y;
        /// centred without +X+Y
        region: Option<RegionSpec> = REGION {
            name: "region",
            form: forms::REGION,
            rust: Some("region"),
            label: Some("Region"),
            ..VIEWING
        }
        /// Fly from --region to here, at the last step
        to_region: Option<RegionSpec> = TO_REGION {
            name: "to-region",
            form: forms::REGION,
            need: Need::Cells,
            rust: Some("Output::fly_to"),
            ..VIEWING
        }
    }
}

options! {
    /// The options that an output has in another form, into which a request turns them.
    #[derive(Debug, Clone)]
    pub struct Shorthands {
        /// A small picture for each of these characters
        sprites: Vec<(String, PathBuf)> = SPRITE {
            name: "sprite",
            form: SPRITE_FORM,
            heading: Some("Style"),
            need: Need::Pixels,
            rust: Some("Output::sprite"),
            ..Declaration::USUAL
        }
        /// Turn the paper so that its long side is across
        landscape: bool = LANDSCAPE {
            name: "landscape",
            form: forms::SWITCH,
            heading: Some("Paper"),
            rust: Some("Paper::landscape"),
            label: Some("Orientation"),
            ..Declaration::USUAL
        }
        /// Frames a second
        fps: Option<f64> = FPS {
            name: "fps",
            form: Form::new("Number", "RATE", read_rate, forms::displayed),
            ..PACING
        }
    }
}

fn read_stride(value: &Value) -> Result<u128> {
    let stride = value.whole()?.filter(|&stride| stride > 0);
    stride.ok_or_else(|| {
        value
            .is_not("a stride")
            .remedy("give a whole number from 1")
    })
}

fn read_rate(value: &Value) -> Result<f64> {
    value.number()?.ok_or_else(|| {
        value
            .is_not("a rate")
            .remedy("give frames a second, such as 25 or 0.5")
    })
}

fn read_sprite(value: &Value) -> Result<(String, PathBuf)> {
    let text = match value {
        Value::List(pair) if pair.len() == 2 => {
            return Ok((forms::characters(&pair[0])?, forms::path(&pair[1])?));
        }
        Value::Text(text) => text,
        _ => return Err(value.mismatch("a picture for each kind of cell")),
    };
    // Either side may have `=` in it, so the first run of them is taken to end the characters.
    let ends_characters = |&at: &usize| at > 0 && !text[at + 1..].starts_with('=');
    match text
        .match_indices('=')
        .map(|(at, _)| at)
        .find(ends_characters)
    {
        Some(at) if at + 1 < text.len() => Ok((text[..at].into(), text[at + 1..].into())),
        _ => Err(value.is_not("characters and a file, as in '@=robot.png'")),
    }
}

fn write_sprite((characters, path): &(String, PathBuf)) -> Option<String> {
    Some(format!("{characters}={}", path.display()))
}
