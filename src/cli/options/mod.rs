//! The options that every drawing command shares.

mod relevance;
pub(super) mod values;

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::value_parser;

pub use self::relevance::Uses;
use crate::export::{Format, Output, Shard};
use crate::model::{Color, Filter, RegionSpec};
use crate::render::{Appearance, Length, Paper, Size, Timing};

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Shared {
    #[command(flatten)]
    pub outputs: OutputOptions,
    #[command(flatten)]
    pub view: ViewOptions,
    #[command(flatten)]
    pub color: ColorOptions,
    #[command(flatten)]
    pub time: TimeOptions,
    #[command(flatten)]
    pub page: PageOptions,
    #[command(flatten)]
    pub running: RunningOptions,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Outputs")]
pub struct OutputOptions {
    /// Write a .gif, .apng, .mp4, .webm, .png, .svg, .pdf, .txt or .dzi; %03d numbers a file for each step, and - is standard output [may repeat]
    #[arg(short = 'o', long = "output", value_name = "PATH", allow_hyphen_values = true)]
    pub paths: Vec<PathBuf>,
    /// The format of every output, whatever its extension
    #[arg(long, value_name = "EXT")]
    pub format: Option<Format>,
    /// The first step written [default: 0]
    #[arg(long, value_name = "K", value_parser = values::step)]
    pub from: Option<u64>,
    /// Write every Kth step, and always the last [default: 1]
    #[arg(long, value_name = "K", value_parser = values::stride)]
    pub every: Option<u64>,
    /// Print the number of lit cells at the last step
    #[arg(long, conflicts_with = "stats")]
    pub count: bool,
    /// Print step,width,height,count for each step, as CSV
    #[arg(long)]
    pub stats: bool,
    /// Draw or play it in the terminal
    #[arg(long)]
    pub show: bool,
    /// Write only share I of N of a .dzi's tiles
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Never replace a file
    #[arg(long)]
    pub no_clobber: bool,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "View and size")]
pub struct ViewOptions {
    /// The cells to draw, from the top-left cell X,Y; centred without +X+Y
    #[arg(long, value_name = "WxH+X+Y")]
    pub region: Option<RegionSpec>,
    /// Fly from --region to here, at the last step
    #[arg(long, value_name = "WxH+X+Y")]
    pub to_region: Option<RegionSpec>,
    /// Pixels a cell
    #[arg(long, value_name = "K", conflicts_with = "size", value_parser = values::scale)]
    pub scale: Option<u32>,
    /// Fit inside this many pixels; N means NxN, and WxH! stretches
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Take the cell at a pixel's centre, or shade by all the cells in it [default: nearest]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(["nearest", "area"]).map(values::filter))]
    pub filter: Option<Filter>,
    /// A line of text above the cells
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    /// A line under the cells: the step and count, or a maze's seed and region
    #[arg(long)]
    pub caption: bool,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Colour")]
pub struct ColorOptions {
    /// The colour of lit cells: a CSS name, hex, or transparent [default: black]
    #[arg(long, value_name = "COLOR")]
    pub fg: Option<Color>,
    /// The colour of unlit cells [default: white]
    #[arg(long, value_name = "COLOR")]
    pub bg: Option<Color>,
    /// Swap those two colours
    #[arg(long)]
    pub invert: bool,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Time")]
pub struct TimeOptions {
    /// A frame's time, as 80ms or 0.5s [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub delay: Option<Duration>,
    /// Frames a second
    #[arg(long, value_name = "RATE", conflicts_with = "delay", value_parser = values::rate)]
    pub fps: Option<Duration>,
    /// The whole length; steps are dropped evenly, or shown longer, to fit
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub duration: Option<Duration>,
    /// The last frame's time
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub hold: Option<Duration>,
    /// Total plays, where 0 is forever [default: 0, or 1 with --show]
    #[arg(long = "loop", value_name = "N")]
    pub plays: Option<u32>,
    /// Play forward, then back
    #[arg(long)]
    pub bounce: bool,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Paper")]
pub struct PageOptions {
    /// Fit the picture to a page: A0 to A6, letter, or a size such as 600x900mm
    #[arg(long, value_name = "SIZE")]
    pub paper: Option<Paper>,
    /// Turn the paper so that its long side is across
    #[arg(long, requires = "paper")]
    pub landscape: bool,
    /// The space around the picture, in pixels, mm or in [default: 10mm on paper]
    #[arg(long, value_name = "LENGTH")]
    pub margin: Option<Length>,
    /// Background beyond the paper's edge, to be trimmed off [default: 0]
    #[arg(long, value_name = "LENGTH", requires = "paper")]
    pub bleed: Option<Length>,
    /// Pixels an inch [default: 300]
    #[arg(long, value_name = "N")]
    pub dpi: Option<u32>,
    /// Split a PDF's page over printable sheets of this size
    #[arg(long, value_name = "SIZE")]
    pub sheets: Option<Paper>,
}

#[derive(Debug, Clone, Default, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunningOptions {
    /// No progress, notes or closing lines
    #[arg(short, long)]
    pub quiet: bool,
    /// How many threads work [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The memory that a simulation, a puzzle or a frame may take [default: 4GiB]
    #[arg(long, value_name = "BYTES", value_parser = values::bytes)]
    pub max_memory: Option<u64>,
}

impl Shared {
    /// All but the flight's destination, which may be relative to the picture.
    pub fn to_output(&self) -> Output {
        let Self { view, color, time, page, .. } = self;
        let mut output = Output::new();
        output.appearance = Appearance {
            size: view.scale.map(Size::Scale).or(view.size).unwrap_or_default(),
            filter: view.filter.unwrap_or_default(),
            foreground: color.fg,
            background: color.bg,
            invert: color.invert,
            title: view.title.clone().filter(|title| !title.trim().is_empty()),
            caption: view.caption,
            paper: page.paper.map(|paper| if page.landscape { paper.landscape() } else { paper }),
            margin: page.margin,
            bleed: page.bleed,
            dpi: page.dpi,
            ..Appearance::default()
        };
        output.timing = Timing {
            delay: time.delay.or(time.fps),
            duration: time.duration,
            hold: time.hold,
            plays: time.plays,
            bounce: time.bounce,
            exact: false,
        };
        (output.sheets, output.shard) = (page.sheets, self.outputs.shard);
        output
    }
}
