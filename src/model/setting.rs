//! The settings that errors, notes and recipes name, and the one table that spells them.
//!
//! A message is written before anybody knows who will read it. So a [`Setting`] prints as all of
//! its spellings, each behind the mark of its [`Face`], and [`Face::spell`] keeps the reader's own.
//! The marks are among the code points that Unicode sets aside for such use.

use std::fmt::{self, Display};

/// Who reads a message.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Program,
    Rust,
    Page,
    /// A caller by keyword, whose words follow from the program's.
    Keywords,
}

/// The mark of each face with words of its own, in their order, and then the mark at which shared
/// text goes on.
pub(super) const MARKS: [char; 4] = ['\u{fdd0}', '\u{fdd1}', '\u{fdd2}', '\u{fdd3}'];

impl Face {
    /// `message` with each setting as this face calls it.
    pub fn spell(self, message: &str) -> String {
        if self == Self::Keywords {
            let mut parts = message.split(MARKS[Self::Program as usize]);
            let start = parts.next().unwrap_or_default().to_owned();
            return parts.fold(start, |spelt, part| {
                let (flag, rest) = part.split_at(part.find(MARKS).unwrap_or(0));
                spelt + &keyword_for(flag) + &Self::Program.spell(rest)
            });
        }
        let message = if self == Self::Page {
            &for_controls(message)
        } else {
            message
        };
        let mut is_shown = true;
        let keep = |&character: &char| {
            let Some(mark) = MARKS.iter().position(|&mark| mark == character) else {
                return is_shown;
            };
            is_shown = mark == self as usize || mark == MARKS.len() - 1;
            false
        };
        message.chars().filter(keep).collect()
    }
}

/// `message` without its advice on settings that the page has no control for. Each stands in a
/// phrase of its own, as in "a cause; raise this, lower that, or use the other".
fn for_controls(message: &str) -> String {
    const JOINTS: [&str; 4] = ["; ", ", or ", ", ", " or "];
    let [_, _, for_page, for_all] = MARKS;
    let unlabelled = format!("{for_page}{for_all}");
    let (mut kept, mut joint, mut rest) = (String::new(), "", message);
    while !rest.is_empty() {
        let next = JOINTS
            .into_iter()
            .filter_map(|next| Some((rest.find(next)?, next)))
            .min_by_key(|&(at, _)| at);
        let (end, next) = next.unwrap_or((rest.len(), ""));
        let (phrase, missing) = (&rest[..end], rest[..end].matches(&unlabelled).count());
        let is_dropped =
            !kept.is_empty() && missing > 0 && missing == phrase.matches(for_all).count();
        if !is_dropped {
            kept = kept + joint + phrase;
        }
        // What follows a dropped phrase may now begin the clause.
        joint = if is_dropped && joint == JOINTS[0] {
            joint
        } else {
            next
        };
        rest = &rest[end + next.len()..];
    }
    kept
}

/// A flag, with any choice after it, as a caller by keyword writes it.
pub fn keyword_for(flag: &str) -> String {
    let (flag, choice) = flag.split_once(' ').unwrap_or((flag, "'"));
    let keyword = match flag.trim_start_matches('-') {
        "o" | "output" => return "the path".into(),
        "n" => "steps".into(),
        "from" => "from_".into(),
        name => name.replace('-', "_"),
    };
    if choice.starts_with('\'') {
        format!("`{keyword}`")
    } else {
        format!("`{keyword}=\"{choice}\"`")
    }
}

/// Something that a user can set, or one choice for it. Put it in a message with `format!`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Setting {
    /// It ends in `=` if its value may be left out.
    flag: &'static str,
    rust: &'static str,
    /// The explorer's control, if it has one.
    label: Option<&'static str>,
}

impl Setting {
    pub fn flag(self) -> String {
        self.flag.trim_end_matches('=').into()
    }
    pub fn in_rust(self) -> String {
        self.rust.into()
    }
}

impl Face {
    pub fn word(self, message: &super::Message) -> String {
        self.spell(&message.worded(|setting| Some(setting.to_string())))
    }
}

impl Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { flag, rust, label }, [for_program, for_rust, for_page, for_all]) =
            (self, MARKS);
        let flag = flag.trim_end_matches('=');
        let label = label.map_or_else(String::new, |label| format!("“{label}”"));
        write!(
            f,
            "{for_program}{flag}{for_rust}{rust}{for_page}{label}{for_all}"
        )
    }
}

/// The settings that were given, in order, each with its value as it would be typed. A switch has
/// none.
#[derive(Debug, Clone, Default)]
pub struct Given(pub Vec<(Setting, Option<String>)>);

impl Given {
    /// Adds `setting` once for each of `values`, which is usually an `Option`.
    pub fn with(mut self, setting: Setting, values: impl IntoIterator<Item: Display>) -> Self {
        self.0.extend(
            values
                .into_iter()
                .map(|value| (setting, Some(value.to_string()))),
        );
        self
    }

    pub fn switch(mut self, setting: Setting, is_on: bool) -> Self {
        self.0.extend(is_on.then_some((setting, None)));
        self
    }

    /// For a setting that may be given with a value, or without.
    pub fn optional(self, setting: Setting, value: &Option<Option<impl Display>>) -> Self {
        self.with(setting, value.iter().flatten())
            .switch(setting, matches!(value, Some(None)))
    }

    pub fn and(mut self, more: Self) -> Self {
        self.0.extend(more.0);
        self
    }

    /// The program's arguments. This is the only writer of flags.
    pub fn arguments(&self) -> Vec<String> {
        let words =
            |(setting, value): &(Setting, Option<String>)| match (setting.flag, value.clone()) {
                // Neither a file's name nor a value may be taken for a flag.
                ("", Some(name)) if name.starts_with('-') && name != "-" => {
                    vec![format!("./{name}")]
                }
                ("", name) => name.into_iter().collect(),
                (flag, Some(value)) if flag.ends_with('=') => vec![format!("{flag}{value}")],
                (flag, Some(value)) if value.starts_with('-') => vec![format!("{flag}={value}")],
                (flag, value) => [flag.trim_end_matches('=').into()]
                    .into_iter()
                    .chain(value)
                    .collect(),
            };
        self.0.iter().flat_map(words).collect()
    }

    /// The whole command, for a POSIX shell.
    pub fn command_line(&self) -> String {
        self.arguments()
            .into_iter()
            .fold("gridreel".into(), |line, word| {
                line + " " + &shell_word(&word)
            })
    }
}

/// `word`, quoted as far as a POSIX shell needs.
fn shell_word(word: &str) -> String {
    let is_plain =
        |character: char| character.is_ascii_alphanumeric() || "+-.,/:=_%@".contains(character);
    // PNG's and XML's text cannot hold these, and a terminal would obey some of them.
    let is_unprintable =
        |it: char| (it.is_control() && it != '\n') || matches!(it, '\u{fffe}' | '\u{ffff}');
    if !word.is_empty() && !word.starts_with('=') && word.chars().all(is_plain) {
        return word.into();
    }
    let mut quoted = String::from("'");
    for character in word.chars() {
        match character {
            '\'' => quoted += r"'\''",
            _ if is_unprintable(character) => {
                quoted += &format!("'$'{}''", character.to_string().as_bytes().escape_ascii())
            }
            _ => quoted.push(character),
        }
    }
    quoted + "'"
}

macro_rules! settings {
    ($($name:ident $flag:literal $rust:literal $($label:literal)?,)+) => {
        $(pub const $name: Setting = Setting { flag: $flag, rust: $rust, label: settings!(@ $($label)?) };)+
    };
    (@) => { None };
    (@ $label:literal) => { Some($label) };
}

settings! {
    // A command's name or an input, which has no flag.
    OPERAND        ""                  "the input",

    // What is asked for.
    OUTPUT         "-o"                "a file's name",
    FORMAT         "--format"          "a Format to Output::write"  "Format",
    COUNT          "--count"           "Fractal::count",
    STATS          "--stats"           "a table of counts",
    SHOW           "--show"            "the terminal",
    SHARD          "--shard"           "a shard",
    NO_CLOBBER     "--no-clobber"      "Output::no_clobber",
    EFFORT         "--effort"          "Output::effort",
    MAX_MEMORY     "--max-memory"      "Job::max_memory",

    // Where and when.
    REGION         "--region"          "region"                     "Region",
    TO_REGION      "--to-region"       "Output::fly_to",
    LIVE           "--live"            "Output::live",
    FOLLOW_CELLS   "--follow"          "Animation::follow",
    LAST_STEP      "-n"                "the last step"              "Step",
    FROM           "--from"            "the first step",
    EVERY          "--every"           "the stride",

    // The page.
    SCALE          "--scale"           "Output::scale",
    SIZE           "--size"            "Output::size"               "Size in pixels",
    CANVAS         "--canvas"          "Output::canvas",
    FILTER         "--filter"          "Output::filter",
    AREA_FILTER    "--filter area"     "Filter::Area",
    TITLE          "--title"           "Output::title"              "Title",
    SUBTITLE       "--subtitle"        "Output::subtitle",
    CAPTION        "--caption"         "Output::caption",
    CAPTION_TEXT   "--caption-text"    "Output::caption_text",
    FONT           "--font"            "Output::font",
    TEXT_COLOR     "--text-color"      "Output::text_color",
    LEGEND         "--legend"          "Output::legend",
    FOREGROUND     "--fg"              "Output::foreground"         "Ink",
    BACKGROUND     "--bg"              "Output::background"         "Background",
    INVERT         "--invert"          "Output::invert",
    PALETTE        "--palette"         "the palette"                "Palette",
    PAPER          "--paper"           "Output::paper"              "Paper",
    LANDSCAPE      "--landscape"       "Paper::landscape"           "Orientation",
    MARGIN         "--margin"          "Output::margin",
    BLEED          "--bleed"           "Output::bleed",
    DPI            "--dpi"             "Output::dpi",
    SHEETS         "--sheets"          "Output::sheets",
    PANELS         "--panels"          "Output::panels",
    GUTTER         "--gutter"          "a gutter",

    // Styles.
    THEME          "--theme"           "Output::theme"              "Theme",
    GRID           "--grid="           "Output::grid",
    CELLS          "--cells"           "Output::cells",
    GLYPHS         "--glyphs="         "Output::glyphs",
    SPRITE         "--sprite"          "Output::sprite",

    // Time.
    DELAY          "--delay"           "Output::delay",
    FPS            "--fps"             "the rate that Output::delay sets",
    DURATION       "--duration"        "Output::duration",
    HOLD           "--hold"            "Output::hold",
    PLAYS          "--loop"            "Output::plays",
    BOUNCE         "--bounce"          "Output::bounce",

    // The fractal.
    START          "--start"           "Fractal::start",
    ZOOM_LOOP      "--zoom-loop"       "Fractal::zoom_loop",
    SAVE_RULES     "--save-rules"      "Fractal::rules",

    // Life.
    DIMS           "--dims"            "Life::dims",
    RULE           "--rule"            "Life::rule",
    VIEW           "--view"            "Life::view",
    SLICES_VIEW    "--view slices"     "LifeView::Slices",
    DENSITY_VIEW   "--view density"    "LifeView::Density",
    VOXELS_VIEW    "--view voxels"     "LifeView::Voxels",
    SLICE          "--slice"           "Life::slice",
    FOLLOW         "--follow"          "Life::follow",
    PERIOD         "--period"          "the search for a period",
    TRAILS         "--trails"          "Life::trails",

    // Mazes.
    SEED           "--seed"            "the seed"                   "Seed",
    KIND           "--kind"            "Maze::kind"                 "Kind",
    LAYOUT         "--layout"          "Maze::layout"               "Layout",
    ORGANIC_LAYOUT "--layout organic"  "MazeLayout::Organic"        "Layout: organic",
    SQUARES_LAYOUT "--layout squares"  "MazeLayout::Squares"        "Layout: squares",
    CORRIDORS      "--corridors"       "Maze::corridors"            "Corridors",
    SHADE          "--shade"           "Maze::shading"              "Shading",
    DISTANCE_SHADE "--shade distance"  "MazeShading::Distance"      "Shading: distance",
    LEVEL_SHADE    "--shade level"     "MazeShading::Level"         "Shading: level",
    ROUTE          "--route"           "Maze::route"                "Route",
    CENTER         "--center"          "the centre",
    SQUARE         "--square"          "Maze::region_of",
    WALL           "--wall"            "Output::wall",
    PASSAGE        "--passage"         "Output::passage",
    PUZZLE         "--puzzle"          "Maze::puzzle"               "Puzzle",
    SOLVE          "--solve"           "Puzzle::solved"             "Solved",
    SOLUTION       "--solution"        "Puzzle::solved",
    SHAPE          "--shape"           "Maze::shape"                "Shape",
    TEXT           "--text"            "MazeShape::text"            "Text",
    PHOTO          "--photo"           "Maze::photo",
    PHOTO_MODE     "--photo-mode"      "the MazePhotoMode",
    COLOR_PHOTO    "--photo-mode color" "MazePhotoMode::Color",
    STYLE          "--style"           "Maze::style"                "Style",
    MAP_SCALE      "--map-scale"       "a map's scale",
    GATES          "--gates"           "Maze::gates",
    GATE_COLOR     "--gate-color"      "Maze::gate_color",
    SOLUTION_COLOR "--solution-color"  "Maze::solution_color",
    DIFFICULTY     "--difficulty"      "Maze::difficulty"           "Difficulty",
    PUZZLES        "--puzzles"         "a book",
    ANSWERS        "--answers"         "the answers",

    // Users' frames.
    ALIGN          "--align"           "Input::align",
    FILL_ALIGN     "--align fill"      "Align::Fill",
    NO_SORT        "--no-sort"         "Input::sort(false)",
    ENCODING       "--encoding"        "its Encoding",
    LITERAL        "--literal"         "Input::literal",
    TOP_LEFT_ALIGN "--align top-left"  "Align::TopLeft",
    SCREEN         "--screen"          "screen",
    SEPARATOR      "--separator"       "Input::separator",
    EMPTY_LINES    "--separator ''"    "Input::separator(\"\")",
    ROWS           "--rows"            "Input::rows",
    SPLIT          "--split"           "Input::split",
    BY_CHARACTERS  "--split characters" "Split::Characters",
    KEEP_LABELS    "--keep-labels"     "Input::keep_labels",
    COLOR          "--color"           "Input::color",
    COLOR_EXAMPLE  "--color 'CHARS=C'" "Input::color",
    RANGE          "--range"           "Input::range",
    LOG            "--log"             "Input::logarithmic",
    POINTS         "--points"          "Input::points",
    USING          "--using"           "Input::using",
    ARRAY          "--array"           "Input::array",
    READ_AS        "--read-as"         "Input::read_as",
    AS_STACK       "--read-as stack"   "ReadAs::Stack",
    AS_COLOR       "--read-as color"   "ReadAs::Color",
    AS_GRID        "--read-as grid"    "ReadAs::Grid",
    AS_SCREEN      "--read-as screen"  "ReadAs::Screen",
    ANSI           "--ansi"            "Input::terminal_colors",

    // ImageMagick's, for `convert`.
    COALESCE       "-coalesce and -layers" "coalescing",
    POINT_RESIZE   "-filter point -resize" "a point filter",
    CLEAR_FIRST    "-dispose background"   "disposing of them",
    FLATTEN        "-background COLOR -alpha remove" "flattening",
    MOST_COLORS    "-colors"               "reducing",
    CROP           "-crop"                 "the crop",
    LEAST_DELAY    "-delay 2"              "a delay of 2",
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_face_reads_its_own_names() {
        let message = format!("lower {SIZE} or {DPI}");
        assert_eq!(
            [Face::Program, Face::Rust, Face::Page].map(|face| face.spell(&message)),
            [
                "lower --size or --dpi",
                "lower Output::size or Output::dpi",
                "lower “Size in pixels”"
            ]
        );
        let message = format!("{TO_REGION}, {AREA_FILTER} or {LAST_STEP}.");
        assert_eq!(
            Face::Keywords.spell(&message),
            "`to_region`, `filter=\"area\"` or `steps`."
        );
    }

    #[test]
    fn the_page_hears_only_of_its_own_controls() {
        for (message, expected) in [
            (
                format!("too thin; raise {DPI}, or use {AREA_FILTER}"),
                "too thin",
            ),
            (
                format!("no room; lower {MARGIN}, or choose a larger {PAPER}"),
                "no room; choose a larger “Paper”",
            ),
            (
                format!("fine; more {REGION} or {WALL}, or a {SHAPE}"),
                "fine; more “Region”, or a “Shape”",
            ),
            (
                format!("hidden, but for a {MARGIN}; {PALETTE} shows"),
                "hidden; “Palette” shows",
            ),
            (
                "`--dpi`, or so; is a title".into(),
                "`--dpi`, or so; is a title",
            ),
        ] {
            assert_eq!(Face::Page.spell(&message), expected);
        }
    }
}
