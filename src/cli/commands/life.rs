//! `gridreel life`.

use std::path::PathBuf;

use crate::cli::options::{Shared, values};
use crate::model::excerpt;
use crate::request::{LifeRequest, Request, Subject};
use crate::{Encoding, Error, Life, LifeView, Palette, Result};

const EXAMPLES: &str = "\
Examples:
  gridreel life --dims 4 --count
  gridreel life gosper-gun -n 120 --trails -o gun.gif
  gridreel life lwss --period -o ship.gif
  gridreel life gosper-gun -n 1e18 --count
  gridreel life --view voxels --delay 500ms -o cubes.gif
  gridreel life --dims 40 --caption -o density.png
  gridreel life acorn -n 5206 --region 300x300 -o acorn.png";

#[derive(Clone, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = pattern_help())]
    pattern: Option<PathBuf>,
    /// Dimensions, from 2 to 100 [default: 3 for a grid of # and ., 2 for a Life pattern file]
    #[arg(long, value_name = "D")]
    dims: Option<usize>,
    /// The last step [default: 100 in 2 dimensions, otherwise 6]
    #[arg(short = 'n', long, visible_alias = "iterations", value_name = "N", value_parser = values::step)]
    steps: Option<u128>,
    /// As B36/S23, B2-a/S12, 345/2/4, WireWorld, B5..7/S6,12 or B3/S23:T30,20 [default: the file's,
    /// or B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// Planes side by side, live cells over each x,y, or cubes [default: slices up to 4 dimensions,
    /// density above]
    #[arg(
        id = "life_view",
        long = "view",
        value_name = "VIEW",
        ignore_case = true
    )]
    #[arg(value_parser = values::one_of::<LifeView>(LifeView::NAMES))]
    view: Option<LifeView>,
    /// Draw only the plane at these coordinates after x and y
    #[arg(long, value_name = "Z,W,...", allow_hyphen_values = true, value_parser = coordinates)]
    slice: Option<Box<[i32]>>,
    /// Keep a moving pattern centred
    #[arg(long)]
    follow: bool,
    /// Find the period of an oscillator, a spaceship or a gun, by step N or 10,000, and draw one
    /// seamless loop
    #[arg(long)]
    period: bool,
    /// Colour cells by age, and let those that die fade away
    #[arg(long)]
    trails: bool,
    #[arg(long, value_name = "NAME|C,C,...", help = palette_help())]
    palette: Option<Palette>,
    /// The encoding of the pattern's file, such as windows-1252 or utf-16le [default: UTF-8, or
    /// UTF-16 by its BOM]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    #[command(flatten)]
    pub shared: Shared,
}

fn pattern_help() -> String {
    let names: Vec<&str> = Life::builtin_names().collect();
    format!(
        "A file of # and ., RLE, macrocell, plaintext or Life 1.0x; RLE or an apgcode itself; - \
         for standard input; or one of {} [default: {}]",
        names.join(", "),
        names[0]
    )
}

fn palette_help() -> String {
    format!(
        "The gradient for density, voxels, trails and states: {}, or colours",
        Palette::names().collect::<Vec<_>>().join(", ")
    )
}

fn coordinates(text: &str) -> Result<Box<[i32]>> {
    let malformed = |_| {
        Error::parameter(format!(
            "{} is not a plane; write whole numbers, as in -1,0",
            excerpt(text)
        ))
    };
    text.replace('−', "-")
        .split(',')
        .map(|number| number.trim().parse().map_err(malformed))
        .collect()
}

impl Args {
    pub fn request(&self) -> Request {
        let Self {
            pattern,
            dims,
            steps,
            rule,
            view,
            slice,
            follow,
            period,
            trails,
            palette,
            encoding,
            shared,
        } = self.clone();
        shared.request(
            Subject::Life(LifeRequest {
                pattern,
                dims,
                rule,
                view,
                slice,
                follow,
                period,
                trails,
                palette,
                encoding,
            }),
            steps,
        )
    }
}
