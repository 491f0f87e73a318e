//! [`Reel`], the trait behind every animation. A reel is a function from an index to a [`Frame`].
//!
//! Its [`Plan`] says what holds for all frames, such as their number, size and colours. So an
//! output can be laid out before any frame is made.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::Write;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use super::symbol::Alphabet;
use super::{
    Animation, CELL_HEIGHT, Color, Filter, Given, Hexagons, Job, Key, Layer, Mark, OwnSteps,
    Painter, Plot, Position, Region, Repertoire, Result, Ruling, Screen, Source, Spacing, View,
};

/// The swatch of unlit cells, which an output's background recolours.
pub const BACKGROUND: u8 = 0;
/// The swatch of lit cells, which an output's foreground recolours.
pub const INK: u8 = 1;

/// Frames, any of which may be asked for in any order, from any thread.
pub trait Reel: Send + Sync {
    fn plan(&self) -> &Plan;

    /// Frame `index`, which is less than the plan's `frames`.
    fn frame(&self, index: usize) -> Result<Frame>;

    /// Frame `index`, showing `part` of the plan's canvas. The part keeps its place in the whole,
    /// which for this frame may have moved or shrunk.
    fn framed(&self, index: usize, part: View) -> Result<Frame> {
        Ok(self.frame(index)?.showing(part, self.plan().canvas))
    }

    /// Units outside of which two frames are the same, if they have one panel with one view. It
    /// spares an animation the drawing of all the rest.
    fn changed(&self, _one: usize, _other: usize) -> Option<Region> {
        None
    }

    /// The step that frame `index` shows, which numbers its file. Steps rise with the index.
    fn step(&self, index: usize) -> u128 {
        index as u128
    }

    /// What a caption may say of frame `index`, if the reel knows it.
    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        Ok(fact.of_step(self.step(index)))
    }

    /// The last frame on a canvas of its own, where the shared canvas would not suit a single
    /// picture.
    fn still(&self) -> Result<Option<Animation>> {
        Ok(None)
    }

    /// The frame for each view of a flight, from the views' `widths`. `None` is an even pace.
    fn flown(&self, _widths: &[f64]) -> Option<Vec<usize>> {
        None
    }

    /// The whole world of frame `index` as a pattern file, if it is one of Life's.
    fn pattern(
        &self,
        _index: usize,
        _notation: Notation,
        _job: &Job,
    ) -> Result<Option<Arc<dyn Data>>> {
        Ok(None)
    }

    /// Frame `index` as a page, if the frames are a book.
    fn leaf(&self, _index: usize) -> Option<Leaf> {
        None
    }
}

/// A page of a book, which is laid out by itself.
pub struct Leaf {
    pub frame: Animation,
    /// It goes under any title.
    pub heading: String,
    /// How far into the book its cells belong, from 0 to 1. A range of widths goes by that.
    pub progress: f64,
}

/// A panel that repeats another page of a book, at whatever size fills its place.
#[derive(Debug, Clone, Copy)]
pub struct SmallCopy {
    pub region: Region,
    pub ruling: Option<&'static Ruling>,
    pub spacing: Spacing,
    /// That of the page's [`Leaf`].
    pub progress: f64,
}

/// What frames show, for other programs to read.
pub trait Data: Debug + Send + Sync {
    fn write(&self, out: &mut dyn Write) -> Result<()>;
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Rle,
    Macrocell,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    /// The usual line under the frame, which every reel has.
    Caption,
    Step,
    /// The lit cells of the whole frame.
    Count,
    Seed,
}

impl Fact {
    /// For a reel that knows no more than its `step`.
    pub fn of_step(self, step: u128) -> Option<String> {
        match self {
            Self::Caption => Some(format!("step {step}")),
            Self::Step => Some(step.to_string()),
            Self::Count | Self::Seed => None,
        }
    }
}

/// What holds for every frame of a reel.
#[derive(Debug, Clone)]
pub struct Plan {
    /// At least 1.
    pub frames: usize,
    /// What each panel shows. Where frames differ in size, this is the largest.
    pub canvas: Region,
    /// What a flight with no place of its own ends on, if not the canvas.
    pub focus: Option<Region>,
    /// The cells that exist, which a region may not leave; `None` for an endless world.
    pub bounds: Option<Region>,
    /// Panels across and down.
    pub panels: (usize, usize),
    /// One for each panel if they are small copies, and otherwise none.
    pub copies: Vec<SmallCopy>,
    /// Whether the panels are runs or steps to be compared, and not the parts of one picture.
    pub compares: bool,
    /// Whether any panel has [layers](Panel::layers).
    pub has_layers: bool,
    pub plot: Option<Arc<Plot>>,
    /// Any steps that the frames came with, which a plot, a montage and layers go by.
    pub steps: Option<Arc<OwnSteps>>,
    /// Whether the cells are only the pixels of a drawing, as of cubes, and so count nothing.
    pub is_drawing: bool,
    /// What each cell value looks like: from 2 to 256 entries, of which the first are
    /// [`BACKGROUND`] and [`INK`].
    pub swatches: Vec<Swatch>,
    /// What the cells are printed as, where the swatches may not tell it all.
    pub alphabet: Option<Arc<Alphabet>>,
    /// What the frames hold, if they are [screens](Source::screen).
    pub repertoire: Option<Arc<Repertoire>>,
    pub usual_style: UsualStyle,
    /// Whether any panel is [`Content::Colors`].
    pub true_color: bool,
    /// Whether those panels also come [in swatches](Painter::in_swatches).
    pub is_shaded: bool,
    pub key: Option<Arc<Key>>,
    /// `None` if a unit is just a cell.
    pub ruling: Option<&'static Ruling>,
    pub spacing: Spacing,
    /// Why the cells cannot be written as text or counted, if they cannot.
    pub lacks_text: Option<super::Message>,
    /// How the cells lie, if they are drawn as hexagons.
    pub hexagons: Option<Hexagons>,
    pub sizing: Sizing,
    pub pace: Pace,
    pub marks: Vec<Mark>,
    /// Whether a caption goes on to name the region in view, which a crop or a camera may change.
    pub captions_region: bool,
    /// Whether the caller gave frames their captions. They are then drawn without asking, and a
    /// frame that has none gets none, rather than one made from its step.
    pub is_captioned: bool,
    /// The command and the settings that give these frames, where those alone can.
    pub recipe: Option<Arc<Given>>,
    pub data: Option<Arc<dyn Data>>,
    /// What making the frames had to say, for a library user's [`Report`](crate::Report).
    pub notes: Arc<[super::Message]>,
}

impl Plan {
    /// Black and white frames of one panel, all showing the whole of `canvas`.
    pub fn new(frames: usize, canvas: Region) -> Self {
        Self {
            frames,
            canvas,
            focus: None,
            bounds: Some(canvas),
            panels: (1, 1),
            copies: Vec::new(),
            compares: false,
            has_layers: false,
            plot: None,
            steps: None,
            is_drawing: false,
            swatches: Swatch::unlit_and_lit(),
            alphabet: None,
            repertoire: None,
            usual_style: UsualStyle::default(),
            true_color: false,
            is_shaded: false,
            key: None,
            ruling: None,
            spacing: Spacing::PLAIN,
            lacks_text: None,
            hexagons: None,
            sizing: Sizing::default(),
            pace: Pace::default(),
            marks: Vec::new(),
            captions_region: false,
            is_captioned: false,
            recipe: None,
            data: None,
            notes: Arc::default(),
        }
    }

    /// Hexagons have smooth edges, and so look alike at any scale.
    pub fn set_hexagons(&mut self, hexagons: Hexagons) {
        self.hexagons = Some(hexagons);
        self.sizing.even_cells = false;
    }

    pub fn has_screens(&self) -> bool {
        self.repertoire.is_some()
    }

    /// The cells of the whole picture, which a crop or a camera does not change.
    pub fn whole(&self) -> Region {
        self.bounds.unwrap_or(self.canvas)
    }

    /// How many times taller than wide a cell is.
    pub fn cell_height(&self) -> f64 {
        let [width, height] = self.spacing.unit;
        if self.has_screens() {
            CELL_HEIGHT
        } else {
            height / width
        }
    }

    /// Refuses to give cells that would not tell what the pictures show.
    pub fn check_text(&self) -> Result<()> {
        let refusal = self.lacks_text.clone().map(super::Error::parameter);
        refusal.map_or(Ok(()), Err)
    }

    /// The source's cells that `region` shows.
    pub fn cells(&self, region: Region) -> Region {
        if self.ruling.is_some() {
            Ruling::cells(region)
        } else {
            region
        }
    }

    /// The whole units that stand for `view`, where there are no parts of one.
    pub fn units(&self, view: View) -> Region {
        let nearest = |start: Position| Position::whole((start + Position::from_f64(0.5)).cell);
        let mut view = view;
        if self.sizing.glides {
            (view.x.start, view.y.start) = (nearest(view.x.start), nearest(view.y.start));
        }
        view.cells()
    }

    pub fn alphabet(&self) -> Arc<Alphabet> {
        let texts = || {
            self.swatches
                .iter()
                .map(|swatch| swatch.text.clone())
                .collect()
        };
        self.alphabet.clone().unwrap_or_else(|| {
            Arc::new(Alphabet {
                texts: texts(),
                is_field: false,
            })
        })
    }
}

/// How a cell value looks in a picture, and in text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Swatch {
    pub color: Color,
    /// What text output has for it.
    pub symbol: String,
    /// What it was printed as, by which users name it.
    pub text: String,
    /// Whether the colour means nothing and nobody asked for it, so that a style may pick another.
    pub is_free: bool,
}

impl Swatch {
    /// The symbols for colours that have none of their own, in turn.
    pub fn symbols() -> impl Iterator<Item = String> {
        ".#o+*x@%=~"
            .chars()
            .chain('A'..='Z')
            .chain('\u{100}'..)
            .map(String::from)
    }

    pub fn new(color: Color, symbol: impl Into<String>) -> Self {
        let symbol = symbol.into();
        Self {
            color,
            text: symbol.clone(),
            symbol,
            is_free: false,
        }
    }

    pub fn free(color: Color, symbol: &str) -> Self {
        Self {
            is_free: true,
            ..Self::new(color, symbol)
        }
    }

    pub fn unlit_and_lit() -> Vec<Self> {
        vec![Self::free(Color::WHITE, "."), Self::free(Color::BLACK, "#")]
    }
}

/// How a reel's cells are best drawn. An output's own settings win.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct UsualStyle {
    /// The colours were made for a dark terminal. The free swatches are still those for white, as a
    /// theme expects.
    pub is_dark: bool,
    /// The cells were printed as a board, with lines between them and a character in each.
    pub is_ruled: bool,
    /// The characters that are drawn as joined lines.
    pub lines: String,
    /// Swatches that all take the colour that an output gives the first of them.
    pub one_color: Vec<usize>,
    /// Swatches that are only a pale wash of their colours over the background.
    pub washes: Vec<usize>,
    pub letters: Vec<Letter>,
    pub touching: Option<Touching>,
}

/// The swatches that a source's lines touch, and so must stand out from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Touching {
    /// A gradient, or nothing.
    pub shades: Range<usize>,
    /// Whether any shades colour the lines themselves, on the background.
    pub has_shaded_lines: bool,
    /// Whether any shades lie between lines of ink. Only panels that share a page have both.
    pub has_ink_lines: bool,
    /// Whether the user chose the shades' very colours, which must then stay.
    pub are_shades_exact: bool,
    /// Single colours that nobody chose.
    pub marks: Vec<usize>,
    /// A line over the shades, whose colour was picked only to stand out from them.
    pub highlight: Option<usize>,
}

/// A kind of cell that was printed as a character on a colour of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Letter {
    pub swatch: usize,
    /// `None` is whatever reads best.
    pub ink: Option<Color>,
    pub fill: Color,
}

/// How a reel's frames are best sized.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sizing {
    /// Frames differ in size. Each is stretched to fill an animation's canvas, and is sized alone
    /// in a file of its own.
    pub grows: bool,
    /// A size takes the largest whole scale that fits, so that cells are even.
    pub even_cells: bool,
    /// The view keeps its size, and moves by fractions of a cell.
    pub glides: bool,
    /// The side that every output fits by default, where no whole scale would do.
    pub usual_side: Option<usize>,
    /// The filter when none is asked for, in place of the one that the size of the cells would
    /// choose.
    pub filter: Option<Filter>,
    /// The side that an animation fits by default, in place of a whole scale.
    pub animation_side: Option<usize>,
}

/// The timing that a reel brings with it. An output's own settings win.
#[derive(Debug, Clone, Default)]
pub struct Pace {
    /// A delay for every frame.
    pub delays: Option<Arc<[Duration]>>,
    /// The last frame's time, which outlasts an output's own delay, but not its duration.
    pub hold: Option<Duration>,
    /// Frames that have times of their own. They are always shown, and shrink only if a duration
    /// has no room for them.
    pub pauses: BTreeMap<usize, Duration>,
    /// Write `delays` as they are, even those too short for browsers, and drop no frame.
    pub verbatim: bool,
    /// Total plays, where 0 is forever.
    pub plays: Option<u32>,
}

/// One moment of a reel: its panels, row after row.
#[derive(Clone)]
pub struct Frame {
    pub panels: Vec<Panel>,
}

impl Frame {
    /// A frame of one panel of cells.
    pub fn of(source: Arc<dyn Source>, region: Region) -> Self {
        Self {
            panels: vec![Panel::new(Content::Cells(source), region.into())],
        }
    }

    /// With each panel's view, which stands for `whole`, cut to the place that `part` has in that.
    pub fn showing(mut self, part: View, whole: Region) -> Self {
        let whole = View::from(whole);
        for Panel { view, .. } in &mut self.panels {
            *view = View {
                x: view.x.share(part.x, whole.x),
                y: view.y.share(part.y, whole.y),
            };
        }
        self
    }
}

/// A view of some content.
#[derive(Clone)]
pub struct Panel {
    pub content: Content,
    pub view: View,
    /// Drawn above the panel when there are several, and a heading in text.
    pub label: Option<String>,
    /// What lies over the content, from the bottom up.
    pub layers: Vec<Arc<Layer>>,
}

impl Panel {
    /// The label as text has it. A picture has room for two lines.
    pub fn label_in_one_line(&self) -> Option<String> {
        Some(self.label.as_ref()?.replace('\n', " · "))
    }

    /// A panel with no label and no layers.
    pub fn new(content: Content, view: View) -> Self {
        Self {
            content,
            view,
            label: None,
            layers: Vec::new(),
        }
    }
}

/// What a panel shows.
#[derive(Clone)]
pub enum Content {
    Cells(Arc<dyn Source>),
    Colors(Arc<dyn Painter>),
}

impl Content {
    pub fn screen(&self) -> Option<&Screen> {
        match self {
            Self::Cells(source) => source.screen(),
            Self::Colors(_) => None,
        }
    }
}
