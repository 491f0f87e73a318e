//! What the user says of how frames are cut and coloured.

mod values;

use self::values::{ANSI_FORM, CENTER_FORM, COLUMNS_FORM, RANGE_FORM};
use super::line::Line;
use crate::model::options::{Declaration, Inputs, Need, Role, Setting, forms, options};
use crate::model::{Color, Encoding, GridTiling, Palette, RegionSpec, names};

/// How a printed row is cut into cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// A cell for each character.
    Characters,
    /// A cell for each two columns of a terminal.
    Pairs,
    /// Cells with spaces, commas or tabs between them.
    Fields,
}

names!(
    Split,
    "a way to split rows",
    Characters = "characters",
    Pairs = "pairs",
    Fields = "fields"
);

/// How to read an input that could be meant in two ways.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReadAs {
    /// An array with three axes is frames of numbers.
    Stack,
    /// An array with three axes is one picture, with an axis of three or four colours.
    Color,
    /// Text is a grid of cells, and whatever lies around that is left out.
    Grid,
    /// Text is drawn as a terminal shows it.
    Screen,
}

names!(
    ReadAs,
    "a way to read",
    Stack = "stack",
    Color = "color",
    Grid = "grid",
    Screen = "screen"
);

/// The ways to draw volumes, whose cells have an x, a y and a z.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VolumeView {
    /// A labelled panel for each z.
    Slices,
    /// Shaded isometric cubes, with z up. Zero, false and NaN are empty. The picture's cells are
    /// the pixels of that drawing.
    Voxels,
}

names!(
    VolumeView,
    "a view of volumes",
    Slices = "slices",
    Voxels = "voxels"
);

pub const VOLUME_SLICES: Setting = VOLUME_VIEW.set_to("slices", "VolumeView::Slices");
pub const VOLUME_VOXELS: Setting = VOLUME_VIEW.set_to("voxels", "VolumeView::Voxels");
pub const EMPTY_LINES: Setting = SEPARATOR.set_to("", "Input::separator(\"\")");
pub const BY_CHARACTERS: Setting = SPLIT.set_to("characters", "Split::Characters");
pub const COLOR_EXAMPLE: Setting = COLOR.set_to("CHARS=C", "Input::color");
pub const AS_STACK: Setting = READ_AS.set_to("stack", "ReadAs::Stack");
pub const AS_COLOR: Setting = READ_AS.set_to("color", "ReadAs::Color");
pub const AS_GRID: Setting = READ_AS.set_to("grid", "ReadAs::Grid");
pub const AS_SCREEN: Setting = READ_AS.set_to("screen", "ReadAs::Screen");

const FOR_TEXT: Declaration = Declaration {
    heading: Some("Text frames"),
    inputs: Inputs::Text,
    role: Role::Files,
    ..Declaration::USUAL
};
const FOR_NUMBERS: Declaration = Declaration {
    heading: Some("Numbers"),
    need: Need::Pixels,
    ..Declaration::USUAL
};
const FOR_PLACES: Declaration = Declaration {
    heading: Some("Numbers"),
    inputs: Inputs::TextOrArrays,
    ..Declaration::USUAL
};

options! {
    /// Whatever is left open is guessed.
    #[derive(Debug, Clone)]
    pub struct ReadOptions {
        /// Text is a grid of cells or a screen as printed; an array with three axes is a stack or a
        /// color picture
        read_as: Option<ReadAs> = READ_AS {
            name: "read-as",
            form: forms::choice::<ReadAs>("READ_AS", ReadAs::NAMES),
            usually: Some("guessed"),
            inputs: Inputs::Arrays,
            role: Role::Drawing,
            rust: Some("Input::read_as"),
            ..FOR_TEXT
        }
        /// Guess nothing:
        /// a character is a cell, and only empty lines, --separator or --rows end a frame
        is_literal: bool = LITERAL {
            name: "literal",
            form: forms::SWITCH,
            rust: Some("Input::literal"),
            ..FOR_TEXT
        }
        /// The line between frames,
        /// or the word that starts it; '' is an empty line
        separator: Option<String> = SEPARATOR {
            name: "separator",
            form: forms::TEXT,
            usually: Some("guessed"),
            rust: Some("Input::separator"),
            ..FOR_TEXT
        }
        /// The rows in each frame, where nothing shows its end
        rows: Option<usize> = ROWS {
            name: "rows",
            form: forms::COUNT,
            rust: Some("Input::rows"),
            ..FOR_TEXT
        }
        /// A cell is one character, a pair of them, or a field between spaces or commas
        split: Option<Split> = SPLIT {
            name: "split",
            form: forms::choice::<Split>("SPLIT", Split::NAMES),
            usually: Some("guessed"),
            rust: Some("Input::split"),
            ..FOR_TEXT
        }
        /// Read what looks like row numbers and column rulers as cells
        keeps_labels: bool = KEEP_LABELS {
            name: "keep-labels",
            form: forms::SWITCH,
            rust: Some("Input::keep_labels"),
            ..FOR_TEXT
        }
        /// The colour of each of these characters
        colors: Vec<(String, Color)> = COLOR {
            name: "color",
            form: forms::COLORS,
            need: Need::Cells,
            inputs: Inputs::TextOrArrays,
            role: Role::Drawing,
            rust: Some("Input::color"),
            ..FOR_TEXT
        }
        /// Whether terminal colours colour the cells
        keeps_ansi: Option<bool> = ANSI {
            name: "ansi",
            form: ANSI_FORM,
            usually: Some("keep in a recording, or where cells differ only by them"),
            rust: Some("Input::terminal_colors"),
            ..FOR_TEXT
        }
        /// The encoding of the text, such as windows-1252 or utf-16le
        encoding: Option<Encoding> = ENCODING {
            name: "encoding",
            form: forms::CHARSET,
            usually: Some("UTF-8, or UTF-16 by its BOM"),
            // A list of names is text, whatever the files that it names hold.
            inputs: Inputs::Any,
            rust: Some("its Encoding"),
            ..FOR_TEXT
        }
        /// The gradient for numbers and greys:
        /// a name such as viridis or magma_r, or colours such as white,gold,navy
        palette: Option<Palette> = PALETTE {
            name: "palette",
            form: forms::PALETTE,
            rust: Some("the palette"),
            label: Some("Palette"),
            ..FOR_NUMBERS
        }
        /// The numbers at the palette's ends;
        /// either may be left out
        range: Option<(Option<f64>, Option<f64>)> = RANGE {
            name: "range",
            form: RANGE_FORM,
            usually: Some("the least and the greatest"),
            rust: Some("Input::range"),
            ..FOR_NUMBERS
        }
        /// The number at the middle of the palette;
        /// an end that is left open lies as far from it as the other
        center: Option<f64> = VCENTER {
            name: "vcenter",
            form: CENTER_FORM,
            rust: Some("Input::center"),
            ..FOR_NUMBERS
        }
        /// Place numbers along the palette by their logarithms
        is_logarithmic: bool = LOG {
            name: "log",
            form: forms::SWITCH,
            rust: Some("Input::logarithmic"),
            ..FOR_NUMBERS
        }
        /// Read places, as x,y or x y value on each line, or a set of pairs on each line
        are_points: bool = POINTS {
            name: "points",
            form: forms::SWITCH,
            rust: Some("Input::points"),
            ..FOR_PLACES
        }
        /// The columns of a long table that hold the places, by name or by number from 1.
        /// With --view, a Z follows the Y
        using: Option<String> = USING {
            name: "using",
            form: COLUMNS_FORM,
            usually: Some("x,y,value,step"),
            rust: Some("Input::using"),
            ..FOR_PLACES
        }
        /// Draw 3D arrays or x,y,z places as volumes:
        /// slices has a panel for each z, and voxels has a cube for each cell that is not 0
        volume_view: Option<VolumeView> = VOLUME_VIEW {
            name: "view",
            form: forms::choice::<VolumeView>("VIEW", VolumeView::NAMES),
            usually: Some("flat frames"),
            inputs: Inputs::Any,
            rust: Some("Input::view"),
            ..FOR_PLACES
        }
        /// The array to read from an .npz archive
        array: Option<String> = ARRAY {
            name: "array",
            form: forms::WORD.shown_as("NAME"),
            inputs: Inputs::Arrays,
            role: Role::Files,
            rust: Some("Input::array"),
            ..FOR_PLACES
        }
        /// The shape of the cells:
        /// hex has odd rows half a cell further right, and hex-axial has each row so
        tiling: Option<GridTiling> = GRID_TILING {
            name: "tiling",
            form: forms::choice::<GridTiling>("TILING", GridTiling::NAMES),
            usually: Some("hexagons if printed rows are staggered, otherwise square"),
            need: Need::Pixels,
            rust: Some("Input::tiling"),
            ..Declaration::USUAL
        }
        /// Fade each dot's path over this many frames
        trails: Option<usize> = DOT_TRAILS {
            name: "trails",
            form: forms::COUNT,
            heading: Some("Figures"),
            need: Need::Pixels,
            rust: Some("Input::trails"),
            ..Declaration::USUAL
        }
    }
    beside {
        /// Each text that is read gives one frame.
        pub is_cut_by_caller: bool,
        /// What stands in for a palette that is not given.
        pub usual_palette: Palette,
        /// Whether the page around a field of numbers stays plain, rather than taking the colour
        /// of zero.
        pub has_plain_ground: bool,
        /// Whether the frames are only counted or written as text, so that their page is no matter.
        pub has_no_pixels: bool,
        /// Whether the cells will be drawn as hexagons, since their rows are printed so.
        pub are_staggered: bool,
        /// Whether the lines that become captions are drawn, and so are not lost.
        pub shows_captions: bool,
        /// The only cells that will be drawn, if that is known.
        pub view: Option<RegionSpec>,
        /// Whether the frames are wanted only for their plain cells, and will not be drawn.
        pub is_plain: bool,
        /// The most frames to read.
        pub most: Option<usize>,
    }
}

impl ReadOptions {
    pub(super) fn lists_places(&self) -> bool {
        self.are_points || self.using.is_some()
    }

    /// Whether cells have a z.
    pub(super) fn has_volumes(&self) -> bool {
        self.volume_view.is_some()
    }

    pub(crate) fn draws_voxels(&self) -> bool {
        self.volume_view == Some(VolumeView::Voxels)
    }

    /// The numbers at the palette's two ends, as far as they are given.
    pub(super) fn ends(&self) -> (Option<f64>, Option<f64>) {
        self.range.unwrap_or_default()
    }

    /// Whether even a few numbers keep their distances along the palette, with no end given.
    pub(super) fn is_linear(&self) -> bool {
        self.range == Some((None, None))
    }

    /// Whether anything is said of the colours of numbers.
    pub(super) fn has_scale(&self) -> bool {
        self.palette.is_some() || self.is_linear() || self.is_measured()
    }

    /// Whether anything is said that colours cannot obey.
    pub(super) fn colors_numbers(&self) -> bool {
        let is_scaled = self.is_logarithmic || self.center.is_some();
        self.palette.is_some() || is_scaled || !self.colors.is_empty()
    }

    /// Whether a number's colour must follow from its size.
    pub(super) fn is_measured(&self) -> bool {
        self.ends() != (None, None) || self.is_logarithmic || self.center.is_some()
    }

    /// The range as it is typed.
    pub(super) fn range_text(&self) -> Option<String> {
        let ends = self.ends();
        values::write_range(&ends).filter(|_| ends != (None, None))
    }

    pub(super) fn is_separator(&self, line: &Line) -> bool {
        self.is_separator_text(&line.text)
    }

    /// A separator with a word in it may go on, as `Step` does in `Step 12`.
    pub(super) fn is_separator_text(&self, line: &str) -> bool {
        self.separator
            .as_deref()
            .map(str::trim)
            .is_some_and(|separator| {
                let text = line.trim();
                !separator.is_empty()
                    && (text == separator
                        || separator.contains(char::is_alphabetic) && text.starts_with(separator))
            })
    }
}
