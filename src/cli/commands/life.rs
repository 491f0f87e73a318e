//! `gridreel life`.

use std::io::{IsTerminal, stdout};
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::cli::inputs::Input;
use crate::cli::options::{Shared, Uses, values};
use crate::cli::run::Run;
use crate::cli::tally::Tally;
use crate::model::{Color, Count, Error, ErrorKind, Palette, Result, Steps, excerpt};
use crate::source::life::{Census, Life, LifeView, Method};

const MOST_BYTES: u64 = 256 << 20;

/// For benchmarks only: `push` or `prune` forces that way of stepping a flat start.
const METHOD_VARIABLE: &str = "GRIDREEL_LIFE_METHOD";

const EXAMPLES: &str = "\
Examples:
  gridreel life --dims 4 --count
  gridreel life gosper-gun -n 120 --trails -o gun.gif
  gridreel life --view voxels --delay 500ms -o cubes.gif
  gridreel life --dims 40 --caption -o density.png
  gridreel life acorn -n 5206 --region 300x300 -o acorn.png";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[arg(help = pattern_help())]
    pattern: Option<PathBuf>,
    /// Dimensions, from 2 to 100 [default: 3 for a grid of # and ., 2 for a Life pattern file]
    #[arg(long, value_name = "D")]
    dims: Option<usize>,
    /// The last step [default: 100 in 2 dimensions, otherwise 6]
    #[arg(short = 'n', long, visible_alias = "iterations", value_name = "N", value_parser = values::step)]
    steps: Option<u64>,
    /// Births and survivals, as B36/S23, B5..7/S6,12 or B3/S23:T30,20 [default: the file's, or B3/S23]
    #[arg(long)]
    rule: Option<String>,
    /// Planes side by side, live cells over each x,y, or cubes [default: slices up to 4 dimensions, density above]
    #[arg(id = "life_view", long = "view", value_name = "VIEW", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["slices", "density", "voxels"]).map(view))]
    view: Option<LifeView>,
    /// Draw only the plane at these coordinates after x and y
    #[arg(long, value_name = "Z,W,...", allow_hyphen_values = true, value_parser = coordinates)]
    slice: Option<Box<[i32]>>,
    /// Keep a moving pattern centred
    #[arg(long)]
    follow: bool,
    /// Colour cells by age, and let those that die fade away
    #[arg(long)]
    trails: bool,
    #[arg(long, value_name = "NAME|C,C,...", help = palette_help())]
    palette: Option<Palette>,
    #[command(flatten)]
    shared: Shared,
}

fn pattern_help() -> String {
    let names: Vec<&str> = Life::builtin_names().collect();
    format!(
        "A file of # and ., RLE, plaintext or Life 1.0x; - for standard input; or one of {} [default: {}]",
        names.join(", "),
        names[0]
    )
}

fn palette_help() -> String {
    format!(
        "The gradient for density, voxels and trails: {}, or colours",
        Palette::names().collect::<Vec<_>>().join(", ")
    )
}

fn view(name: String) -> LifeView {
    match &name.to_ascii_lowercase()[..] {
        "density" => LifeView::Density,
        "voxels" => LifeView::Voxels,
        _ => LifeView::Slices,
    }
}

fn coordinates(text: &str) -> Result<Box<[i32]>> {
    let malformed = |_| Error::parameter(format!("{} is not a plane; write whole numbers, as in -1,0", excerpt(text)));
    text.replace('−', "-").split(',').map(|number| number.trim().parse().map_err(malformed)).collect()
}

/// The digits of a half such as `S10` or `B14`, whose writer may have meant a count above 9.
fn maybe_one_count(rule: &str) -> Option<(char, char)> {
    rule.split(|it: char| it.is_alphabetic() || "/_ ".contains(it)).find_map(|half| match *half.as_bytes() {
        [tens @ b'1', units @ b'0'..=b'9'] | [tens @ b'2', units @ (b'0' | b'1')] => Some((tens.into(), units.into())),
        _ => None,
    })
}

pub fn run(mut args: Args) -> Result<()> {
    let mut run = Run::new(std::mem::take(&mut args.shared), &["output/life.gif"])?;
    let (life, name) = args.load(&mut run)?;
    let life = args.look(life, &run)?;
    let blame_pattern = |error: Error| if error.kind() == ErrorKind::Input { error.at(&name) } else { error };

    let steps = run.steps(args.steps.unwrap_or_else(|| life.usual_last_step()))?;
    let counted = run.counted(steps);
    if run.draws() {
        let drawn = if run.draws_every_step() { steps } else { Steps::only(steps.last()) };
        let (animation, rows) = life.reel(drawn, counted, &run.job).map_err(blame_pattern)?;
        run.draw(&animation)?;
        return run.print_tallies(rows.into_iter().map(|row| Ok(tally(row))));
    }
    // Rows that scroll by would tear a progress bar.
    let job = if run.options.outputs.stats && stdout().is_terminal() { run.job.part(1) } else { run.job.clone() };
    let rows = life.census(counted.unwrap_or(steps), &job).map_err(blame_pattern)?;
    run.print_tallies(rows.map(|row| row.map(tally)))
}

fn tally(Census { step, width, height, count }: Census) -> Tally {
    Tally { step, width: Count(width.into()), height: Count(height.into()), lit: count }
}

impl Args {
    /// What is simulated, and the pattern's name for messages.
    fn load(&self, run: &mut Run) -> Result<(Life, String)> {
        let builtins: Vec<&str> = Life::builtin_names().collect();
        let path = self.pattern.as_deref().unwrap_or(Path::new(builtins[0]));
        let typed = path.to_str().filter(|_| self.pattern.is_none() || !path.is_file()).unwrap_or_default();
        let is_grid = typed.contains('#') && typed.chars().all(|symbol| "#./".contains(symbol));
        let builtin = Life::builtin_text(typed);
        let (name, bytes) = match builtin.or(is_grid.then_some(typed)) {
            Some(text) => (typed.into(), text.into()),
            None => match run.read(path, &builtins, MOST_BYTES)? {
                Input::Bytes { name, bytes } => (name, bytes),
                Input::Builtin(name) => (name.into(), Life::builtin_text(name).unwrap_or_default().into()),
            },
        };
        let blame = |error: Error| if error.kind() == ErrorKind::Parameter { error } else { error.at(&name) };
        let life = Life::read(&bytes, self.rule.as_deref(), &run.job).map_err(blame)?;
        let method = match std::env::var(METHOD_VARIABLE).unwrap_or_default().as_str() {
            "" => Method::Quickest,
            "push" => Method::Push,
            "prune" => Method::Prune,
            _ => return Err(Error::parameter(format!("{METHOD_VARIABLE} must be push or prune, or not be set"))),
        };
        let dims = self.dims.unwrap_or(life.dimensions());
        if dims > 2 {
            self.note_surprises_of_depth(builtin.is_none() && life.is_flat(), run);
        }
        Ok((life.dims(dims).method(method), name))
    }

    /// What someone who has the plane in mind may not expect of more dimensions.
    fn note_surprises_of_depth(&self, is_own_flat_start: bool, run: &Run) {
        let wants_depth = self.dims.is_some() || self.view.is_some() || self.slice.is_some();
        if is_own_flat_start && !wants_depth && (run.draws() || self.steps.is_some()) {
            run.job.note("a grid of # and . runs in 3 dimensions; --dims 2 keeps it in the plane");
        }
        if let Some((tens, units)) = self.rule.as_deref().and_then(maybe_one_count) {
            run.job.note(format!(
                "in the rule, {tens}{units} means {tens} or {units}; for one count, write `{tens}{units},`"
            ));
        }
    }

    /// `life` with the options for drawing, each of which must matter.
    fn look(&self, mut life: Life, run: &Run) -> Result<Life> {
        let (view, color) = (&run.options.view, &run.options.color);
        run.require("--region", view.region.is_some(), Uses::Cells)?;
        run.require("--view", self.view.is_some(), Uses::Cells)?;
        run.require("--slice", self.slice.is_some(), Uses::Cells)?;
        run.require("--follow", self.follow, Uses::Cells)?;
        run.require("--trails", self.trails, Uses::Cells)?;
        run.require("--palette", self.palette.is_some(), Uses::Pixels)?;
        if let Some(view) = self.view {
            life = life.view(view);
        }
        if let Some(slice) = &self.slice {
            life = life.slice(slice);
            if slice.len() + 2 < life.dimensions() {
                run.job.note(format!("--slice gives {} of the coordinates after x and y; the rest are 0", slice.len()));
            }
        }
        if view.to_region.is_some() && life.chosen_view() == LifeView::Voxels {
            return Err(Error::parameter("--to-region flies over a plane, which voxels are not; use another --view"));
        }
        let (ink, paper) = if color.invert { (color.bg, color.fg) } else { (color.fg, color.bg) };
        let paper = paper.unwrap_or(if color.invert { Color::BLACK } else { Color::WHITE });
        let uses_ink = life.chosen_view() == LifeView::Slices;
        let palette = match (&self.palette, ink.filter(|_| !uses_ink)) {
            (Some(_), None) if uses_ink && !self.trails => {
                return Err(Error::parameter("--palette would have no effect without --trails or another --view"));
            }
            (Some(_), Some(_)) => {
                return Err(Error::parameter("--palette and --fg both colour the live cells of this view; give one"));
            }
            (None, Some(ink)) => Palette::new([paper.mix(ink, 0.3), ink])?,
            (palette, None) => palette.clone().unwrap_or_default(),
        };
        Ok(life.follow(self.follow).trails(self.trails).palette(palette).fade_to(paper).region(view.region))
    }
}
