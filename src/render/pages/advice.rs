//! Notes that tell the user what a page will lose, and which settings change nothing on it.

use crate::model::options::Setting;
use crate::model::{Emblem, Error, Job, Plan, Result, Sample, any_of, excerpt, words};
use crate::render::layout::{FINEST_PRINT_MM, Layout, TextBox};
use crate::render::linework::PlacedLinework;
use crate::render::panel::PlacedPanel;
use crate::render::{Appearance, ColorTable, Fonts, Size};
use crate::settings::{
    AREA_FILTER, BACKGROUND, CAPTION, CAPTION_TEXT, CELLS, COLUMNS, DPI, FONT, FONT_SIZE,
    FOREGROUND, INVERT, LEGEND, NAME, ORIGIN, PALETTE, PHOTO, REGION, SIZE, STYLE, SUBTITLE,
    TEXT_COLOR, THEME, TILING, TITLE,
};

/// Makes the layout's own notes, and says what a title, a caption or a legend loses.
pub fn advise_on_lettering(
    plan: &Plan,
    layout: &Layout,
    caption: Option<&str>,
    appearance: &Appearance,
    job: &Job,
) {
    for note in &layout.notes {
        job.note(note.clone());
    }
    let has_font =
        appearance.font.is_some() && appearance.cells.glyphs.is_none() && !plan.has_screens();
    // Arrows follow the colour and the size of the letters.
    for (setting, is_given) in [
        (FONT, has_font),
        (
            TEXT_COLOR,
            appearance.text_color.is_some() && !has_arrows(plan),
        ),
        (
            FONT_SIZE,
            appearance.figure.font_size.is_some() && !has_arrows(plan),
        ),
    ] {
        if is_given && !layout.is_lettered() {
            job.note(
                words!("{} changes nothing without lettering", setting)
                    .remedy(words!("add a {}", any_of([TITLE, CAPTION]))),
            );
        }
    }
    advise_on_line_breaks(layout, appearance, job);
    for mark in &layout.marks {
        if let Emblem::Symbol(text) | Emblem::Inscription(text) = &mark.emblem {
            note_missing(&appearance.fonts_for(&mark.emblem), text, job);
        }
    }

    let lines = lines_of_text(layout, caption);
    if has_font && let Some(font) = &appearance.font {
        let characters = lines.iter().flat_map(|line| line.text.chars());
        let mut letters = characters.filter(|it| !it.is_whitespace()).peekable();
        if letters.peek().is_some() && !letters.any(|letter| font.has(letter)) {
            job.note(words!(
                "{} has none of these letters, so all are set in the built-in font",
                FONT
            ));
        }
    }
    for line in lines {
        advise_on_line(&line, layout, job);
    }
}

impl Layout {
    /// Says only what the title and the subtitle lose.
    pub fn advise_on_headings(&self, job: &Job) {
        for line in lines_of_text(self, None) {
            advise_on_line(&line, self, job);
        }
    }
}

fn has_arrows(plan: &Plan) -> bool {
    let mut samples = plan.key.iter().flat_map(|key| &key.layers);
    samples.any(|sample| matches!(sample, Sample::Arrows(_)))
}

/// A line of text on the page, and the setting that asks for it.
struct Line<'a> {
    setting: Setting,
    text: &'a str,
    place: TextBox,
}

fn lines_of_text<'a>(layout: &'a Layout, caption: Option<&'a str>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut add = |setting, text, place| {
        lines.push(Line {
            setting,
            text,
            place,
        })
    };
    for (place, text) in &layout.headings {
        add(TITLE, text.as_str(), *place);
    }
    if let (Some(text), Some(place)) = (caption, layout.caption) {
        add(CAPTION, text, place);
    }
    for (place, text) in &layout.key.texts {
        add(LEGEND, text, *place);
    }
    lines
}

fn advise_on_line_breaks(layout: &Layout, appearance: &Appearance, job: &Job) {
    if layout.headings.iter().any(|(_, text)| text.contains("\\n")) {
        job.note(
            words!("`\\n` is drawn as it is typed")
                .remedy("for a new line, put a line break in it")
                .remedy(words!("repeat {}", TITLE)),
        );
    }
    if let Some(caption) = &appearance.caption_text
        && caption.trim().contains('\n')
    {
        let cause = words!(
            "{} is one line, so a space stands for each line break",
            CAPTION_TEXT
        );
        job.note(cause.remedy(words!("{} may have more", SUBTITLE)));
    }
}

fn note_missing(fonts: &Fonts, text: &str, job: &Job) {
    let missing = String::from_iter(fonts.missing(text));
    if !missing.is_empty() {
        let missing = excerpt(&missing);
        job.note(format!(
            "the font lacks {missing}; a box stands in for each"
        ));
    }
}

/// Says if the font lacks letters of `line`, or if it is too long.
fn advise_on_line(line: &Line, layout: &Layout, job: &Job) {
    note_missing(&layout.fonts, line.text, job);
    let drawn = layout.letter(line.text, line.place);
    if drawn.text.ends_with('…') && !line.text.trim_end().ends_with('…') {
        job.note(words!(
            "{} is too long for the page, and is cut short",
            line.setting
        ));
    }
}

/// Says when the chosen colours hide the cells or miss them.
pub fn advise_on_colors(plan: &Plan, table: &ColorTable, appearance: &Appearance, job: &Job) {
    if appearance.theme.is_some()
        && plan.key.is_none()
        && !plan.swatches[1..].iter().any(|swatch| swatch.is_free)
    {
        job.note(words!(
            "{} leaves the frames' own colours as they are",
            THEME
        ));
    }
    if plan.has_screens() && appearance.has_legend() {
        job.note(words!(
            "{} has nothing to explain, since the text is drawn as it was printed",
            LEGEND
        ));
    }
    if plan.is_shaded && (appearance.invert || appearance.foreground.is_some()) {
        job.note(
            words!(
                "{} and {} leave a scale of numbers as it is",
                FOREGROUND,
                INVERT
            )
            .remedy(words!(
                "{} colours it, and _r after a palette's name reverses it",
                PALETTE
            )),
        );
    }
    if let [unlit, lit] = table.colors[..]
        && unlit == lit
        && appearance.foreground.or(appearance.background).is_some()
    {
        job.note(
            words!("lit and unlit cells are both {lit}")
                .remedy(words!("set both {} and {}", FOREGROUND, BACKGROUND))
                .remedy(words!("use {}", INVERT)),
        );
    }
}

/// Says which of a figure's options change nothing.
pub fn advise_on_figure(plan: &Plan, appearance: &Appearance, job: &Job) {
    let style = &appearance.figure;
    if style.columns.is_some() && plan.panels == (1, 1) {
        job.note(words!("{} changes nothing with one panel", COLUMNS));
    }
    if let Some([_, _, bottom, top]) = style.extent
        && has_arrows(plan)
        && (top > bottom) != style.is_upward()
    {
        let cause = words!("an arrow's v points toward later rows, and there y falls");
        job.note(cause.remedy(words!("change the sign of v, or {}", ORIGIN)));
    }
    for (named, _) in style.idle_names(plan) {
        let cause = words!(
            "{} {} changes nothing, since the key has no such entry",
            NAME,
            excerpt(named)
        );
        job.note(cause);
    }
}

/// For cells that have linework, where `panel` has the smallest.
pub fn advise_on_linework(
    panel: &PlacedPanel,
    appearance: &Appearance,
    is_still: bool,
    job: &Job,
) -> Result<()> {
    if appearance.cells.has_drawings() {
        return Err(Error::parameter(words!(
            "{} shapes flat cells, and {} draws strokes",
            CELLS,
            any_of([STYLE, PHOTO, TILING])
        ))
        .remedy("give one"));
    }
    if appearance
        .foreground
        .is_some_and(|color| color.alpha() == 0)
    {
        job.note(
            words!("strokes in a transparent {} draw nothing", FOREGROUND)
                .remedy(words!("only flat cells are cut out of the {}", BACKGROUND)),
        );
    }
    if is_still
        && panel
            .linework
            .as_ref()
            .is_none_or(PlacedLinework::is_blurred)
    {
        job.note(
            words!("the cells are too small for strokes")
                .remedy(words!("raise {}", any_of([SIZE, DPI])))
                .remedy(words!("choose a smaller {}", REGION)),
        );
    }
    Ok(())
}

/// Says so if some strokes are too thin to print. The layout has said it of the ruling's own lines.
pub fn advise_on_thin_strokes(panel: &PlacedPanel, plan: &Plan, layout: &Layout, job: &Job) {
    let pixels = panel
        .linework
        .as_ref()
        .and_then(PlacedLinework::thinner_stroke);
    let millimeters = pixels.map(|pixels| pixels * layout.pixel_mm());
    if let Some(width) = millimeters.filter(|&it| layout.paper.is_some() && it < FINEST_PRINT_MM)
        && let Some(ruling) = plan.ruling
    {
        let cause = words!(
            "the thinnest strokes are {width:.3}mm wide, and under {FINEST_PRINT_MM}mm may not print"
        );
        let widths = any_of([ruling.line.setting, ruling.space.setting]);
        job.note(cause.remedy(words!("raise {}", widths)));
    }
}

/// Says so if a map takes the place of cells whose colours or widths were chosen.
pub fn advise_on_map(panel: &PlacedPanel, appearance: &Appearance, job: &Job) {
    let is_styled = appearance.foreground.or(appearance.background).is_some()
        || appearance.invert
        || appearance.line.or(appearance.space()).is_some();
    let caveat = panel.painter().and_then(|painter| painter.caveat());
    if let Some(caveat) = caveat.filter(|_| is_styled && appearance.destination.is_none()) {
        job.note(caveat);
    }
}

/// For frames that are not shaded unless that is asked for, where `panel` is the most crowded.
pub fn advise_on_dropped_cells(panel: &PlacedPanel, appearance: &Appearance, job: &Job) {
    let is_size_chosen = appearance.size() != Size::Usual
        || appearance.paper.is_some()
        || appearance.destination.is_some();
    if is_size_chosen && panel.drops_cells() && panel.painter().is_none() {
        job.note(
            words!("at this size some cells get no pixel").remedy(words!(
                "{} shades each pixel by all of its cells",
                AREA_FILTER
            )),
        );
    }
}
