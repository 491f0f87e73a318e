//! The options that every drawing command shares.

pub(super) mod values;

use std::path::PathBuf;
use std::time::Duration;

use clap::value_parser;

use crate::export::Shard;
use crate::model::RegionSpec;
use crate::render::{Appearance, CellStyle, Size, Timing};
use crate::request::{Counting, Request, Subject, Targets};
use crate::{CellShape, Color, Effort, Filter, Format, Job, Length, Output, Paper, Theme};

#[derive(Clone, clap::Args)]
pub struct Shared {
    #[command(flatten)]
    pub outputs: OutputOptions,
    #[command(flatten)]
    pub view: ViewOptions,
    #[command(flatten)]
    pub lettering: LetteringOptions,
    #[command(flatten)]
    pub color: ColorOptions,
    #[command(flatten)]
    pub style: StyleOptions,
    #[command(flatten)]
    pub time: TimeOptions,
    #[command(flatten)]
    pub page: PageOptions,
    #[command(flatten)]
    pub running: RunningOptions,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Outputs")]
pub struct OutputOptions {
    /// Write a .gif, .apng, .webp, .mp4, .webm, .png, .svg, .pdf, .txt or .dzi, a puzzle's .json,
    /// or Life's .rle or .mc; %03d numbers a file for each step, and - is standard output [may
    /// repeat]
    #[arg(
        short = 'o',
        long = "output",
        value_name = "PATH",
        allow_hyphen_values = true
    )]
    pub paths: Vec<PathBuf>,
    /// The format of every output, whatever its extension
    #[arg(long, value_name = "EXT")]
    pub format: Option<Format>,
    /// The first step written [default: 0]
    #[arg(long, value_name = "K", value_parser = values::step)]
    pub from: Option<u128>,
    /// Write every Kth step, and always the last [default: 1]
    #[arg(long, value_name = "K", value_parser = values::stride)]
    pub every: Option<u128>,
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
    /// Time for bytes, in PNG, GIF, APNG and WebP; the pixels are the same [default: normal]
    #[arg(long, ignore_case = true, value_parser = values::one_of::<Effort>(Effort::NAMES))]
    pub effort: Option<Effort>,
    /// Never replace a file
    #[arg(long)]
    pub no_clobber: bool,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "View and size")]
pub struct ViewOptions {
    /// The cells to draw, from the top-left cell X,Y; centred without +X+Y
    #[arg(long, value_name = "WxH+X+Y")]
    pub region: Option<RegionSpec>,
    /// Fly from --region to here, at the last step
    #[arg(long, value_name = "WxH+X+Y")]
    pub to_region: Option<RegionSpec>,
    /// Let the steps run during that flight
    #[arg(long)]
    pub live: bool,
    /// Pixels a cell
    #[arg(long, value_name = "K", conflicts_with = "size", value_parser = values::scale)]
    pub scale: Option<u32>,
    /// Fit inside this many pixels; N means NxN, and WxH! stretches
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// A page of exactly this many pixels, with the picture centred on it
    #[arg(long, value_name = "WxH", value_parser = values::canvas)]
    pub canvas: Option<(u32, u32)>,
    /// Take the cell at a pixel's centre; shade by all the cells in it, as a looping zoom does; or
    /// do that with an exposure for sparse patterns [default: nearest, but cells smaller than
    /// pixels are shaded]
    #[arg(long, ignore_case = true, value_parser = values::one_of::<Filter>(Filter::NAMES))]
    pub filter: Option<Filter>,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Lettering")]
pub struct LetteringOptions {
    /// A line of text above the cells [may repeat]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Vec<String>,
    /// A smaller line under the title [may repeat]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub subtitle: Vec<String>,
    /// A line under the cells: the step and count, or a maze's seed and region
    #[arg(long)]
    pub caption: bool,
    /// A caption of your own, with {step}, {last}, {count}, {seed}, {region} or {caption} in it
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub caption_text: Option<String>,
    /// A colour bar or a key beside the cells: for your own frames, a book's colours, Life's
    /// density and a maze's distances
    #[arg(long)]
    pub legend: bool,
    /// A .ttf or .otf file, for lettering and glyphs [default: DejaVu]
    #[arg(long, value_name = "FILE")]
    pub font: Option<PathBuf>,
    /// The colour of the lettering
    #[arg(long, value_name = "COLOR")]
    pub text_color: Option<Color>,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Style")]
pub struct StyleOptions {
    /// Colours, palette, grid and font together; single options override it
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = values::one_of::<Theme>(Theme::NAMES))]
    pub theme: Option<Theme>,
    /// Lines between the cells; --grid=none takes a theme's away
    #[arg(long, value_name = "COLOR", require_equals = true)]
    pub grid: Option<Option<Color>>,
    /// The shape of lit cells; round ones melt into their neighbours [default: square]
    #[arg(long, value_name = "SHAPE", ignore_case = true, value_parser = values::one_of::<CellShape>(CellShape::NAMES))]
    pub cells: Option<CellShape>,
    /// Write each cell's character or number in it, or only these characters
    #[arg(long, value_name = "CHARS", require_equals = true)]
    pub glyphs: Option<Option<String>>,
    /// A small picture for each of these characters [may repeat]
    #[arg(long = "sprite", value_name = "CHARS=FILE", allow_hyphen_values = true, value_parser = values::sprite)]
    pub sprites: Vec<(String, PathBuf)>,
}

#[derive(Clone, clap::Args)]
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

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Time")]
pub struct TimeOptions {
    /// A frame's time, as 80ms or 0.5s [default: 100ms]
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    pub delay: Option<Duration>,
    /// Frames a second
    #[arg(long, value_name = "RATE", value_parser = values::rate)]
    pub fps: Option<f64>,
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

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Paper")]
pub struct PageOptions {
    /// Fit the picture to a page: A0 to A6, letter, or a size such as 600x900mm
    #[arg(long, value_name = "SIZE")]
    pub paper: Option<Paper>,
    /// Turn the paper so that its long side is across
    #[arg(long)]
    pub landscape: bool,
    /// The space around the picture, in pixels, mm or in [default: 10mm on paper]
    #[arg(long, value_name = "LENGTH")]
    pub margin: Option<Length>,
    /// More page beyond the paper's edge, to be trimmed off [default: 0]
    #[arg(long, value_name = "LENGTH")]
    pub bleed: Option<Length>,
    /// Pixels an inch [default: 300]
    #[arg(long, value_name = "N")]
    pub dpi: Option<u32>,
    /// Split a PDF's page over printable sheets of this size
    #[arg(long, value_name = "SIZE")]
    pub sheets: Option<Paper>,
    /// Spread the picture over so many pages of the paper, to hang side by side
    #[arg(long, value_name = "CxR", value_parser = values::panels)]
    pub panels: Option<(u32, u32)>,
}

#[derive(Clone, clap::Args)]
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
    pub fn request(&self, subject: Subject, last_step: Option<u128>) -> Request {
        let Self {
            outputs,
            view,
            lettering,
            color,
            style,
            time,
            page,
            ..
        } = self.clone();
        let mut output = Output::new().no_clobber(outputs.no_clobber);
        output.effort = outputs.effort;
        let lines =
            |lines: Vec<String>| Some(lines.join("\n")).filter(|text| !text.trim().is_empty());
        output.appearance = Appearance {
            scale: view.scale,
            fit: view.size,
            filter: view.filter,
            canvas: view.canvas,
            is_live: view.live,
            theme: style.theme,
            cells: CellStyle {
                grid: style.grid,
                shape: style.cells,
                glyphs: style.glyphs,
                ..CellStyle::default()
            },
            title: lines(lettering.title),
            subtitle: lines(lettering.subtitle),
            caption: lettering.caption,
            caption_text: lettering.caption_text,
            legend: lettering.legend,
            text_color: lettering.text_color,
            paper: page.paper,
            margin: page.margin,
            bleed: page.bleed,
            dpi: page.dpi,
            panes: page.panels,
            ..color.appearance()
        };
        let TimeOptions {
            delay,
            fps,
            duration,
            hold,
            plays,
            bounce,
        } = time;
        output.timing = Timing {
            delay,
            duration,
            hold,
            plays,
            bounce,
            exact: false,
        };
        (output.sheets, output.shard, output.font_path) =
            (page.sheets, outputs.shard, lettering.font);
        let counts = outputs
            .count
            .then_some(Counting::LastStep)
            .or(outputs.stats.then_some(Counting::EachStep));
        Request {
            subject,
            region: view.region,
            to_region: view.to_region,
            last_step,
            from: outputs.from,
            every: outputs.every,
            output,
            sprites: style.sprites,
            landscape: page.landscape,
            fps,
            targets: Targets {
                paths: outputs.paths,
                format: outputs.format,
                counts,
                show: outputs.show,
            },
        }
    }
}

impl ColorOptions {
    pub fn appearance(&self) -> Appearance {
        Appearance {
            foreground: self.fg,
            background: self.bg,
            invert: self.invert,
            ..Appearance::default()
        }
    }
}

impl RunningOptions {
    pub fn limit(&self, job: Job) -> Job {
        self.max_memory.into_iter().fold(
            job.threads(self.threads.unwrap_or(0).into()),
            Job::max_memory,
        )
    }
}
