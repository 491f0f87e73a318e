//! What a page will lose, and shading that cannot be done.

use crate::model::setting::{
    AREA_FILTER, BACKGROUND, CAPTION, CAPTION_TEXT, CELLS, DENSITY_FILTER, DPI, FONT, FOREGROUND, INVERT, LEGEND,
    PALETTE, PHOTO, REGION, SIZE, STYLE, SUBTITLE, TEXT_COLOR, THEME, TITLE,
};
use crate::model::{Axis, Content, Error, Filter, Job, Kind, Plan, Result, Source, Summary, Tint, excerpt, grouped};
use crate::render::exposure::white_point;
use crate::render::layout::{Layout, Paint};
use crate::render::lettering::Lettering;
use crate::render::panel::PlacedPanel;
use crate::render::{Appearance, ColorTable, Size};

/// The most cells that the area filter visits one by one in a frame.
const MOST_SHADED_CELLS: u128 = 10u128.pow(10);
/// The most times longer than wide that a pixel's part of the picture may be. Past it, floats lose the short side.
const THINNEST_PIXEL: u64 = 1_000_000_000;

/// Makes the layout's own notes, and says what a title, a caption or a legend loses.
pub fn advise_on_lettering(layout: &Layout, caption: Option<&str>, appearance: &Appearance, job: &Job) {
    layout.notes.iter().for_each(|note| job.note(note));
    let has_font = appearance.font.is_some() && appearance.cells.glyphs.is_none();
    for (setting, is_given) in [(FONT, has_font), (TEXT_COLOR, appearance.text_color.is_some())] {
        if is_given && !layout.is_lettered() {
            job.note(format!("{setting} changes nothing without lettering, such as a {TITLE} or a {CAPTION}"));
        }
    }
    let key = layout.key.texts.iter().map(|(place, text)| (LEGEND, Some(&text[..]), Some(*place)));
    let headings = layout.headings.iter().map(|(place, text)| (TITLE, Some(&text[..]), Some(*place)));
    if layout.headings.iter().any(|(_, text)| text.contains("\\n")) {
        job.note(format!("`\\n` is drawn as it is typed; for a new line, repeat {TITLE}, or put a line break in it"));
    }
    if appearance.caption_text.as_ref().is_some_and(|text| text.trim().contains('\n')) {
        job.note(format!(
            "{CAPTION_TEXT} is one line, so a space stands for each line break; {SUBTITLE} may have more"
        ));
    }
    let lines: Vec<_> = headings.chain([(CAPTION, caption, layout.caption)]).chain(key).collect();
    let letters = || lines.iter().filter_map(|(_, text, _)| *text).flat_map(str::split_whitespace).flat_map(str::chars);
    if let Some(font) = appearance.font.as_ref().filter(|_| has_font && letters().next().is_some())
        && !letters().any(|letter| font.has(letter))
    {
        job.note(format!("{FONT} has none of these letters, so all are set in the built-in font"));
    }
    for (setting, text, place) in lines {
        let Some((text, place)) = text.zip(place) else { continue };
        let missing = layout.fonts.missing(text);
        if !missing.is_empty() {
            job.note(format!("the font lacks {}; a box stands in for each", excerpt(&String::from_iter(missing))));
        }
        if Lettering::centered(text, place.frame, place.em, &layout.fonts).text.ends_with('…')
            && !text.trim_end().ends_with('…')
        {
            job.note(format!("{setting} is too long for the page, and is cut short"));
        }
    }
}

/// Says what any colours that were picked for the user mean, and when the chosen ones hide the cells or miss them.
pub fn advise_on_colors(plan: &Plan, table: &ColorTable, appearance: &Appearance, job: &Job) {
    if let Some(Summary { kinds, more, remedy }) = plan.key.as_ref().and_then(|key| key.summary.as_ref()) {
        let drawn = |kind: &Kind| {
            format!("{} {}", excerpt(&kind.name), table.color_for(Paint::Swatch(kind.swatch, kind.color)))
        };
        let parts: Vec<String> = kinds.iter().map(drawn).chain(more.iter().cloned()).collect();
        job.remark(format!("legend: {}; {remedy}", parts.join(", ")));
    }
    if appearance.theme.is_some() && plan.key.is_none() && !plan.swatches[1..].iter().any(|swatch| swatch.is_free) {
        job.note(format!("{THEME} leaves the frames' own colours as they are"));
    }
    if plan.is_shaded && (appearance.invert || appearance.foreground.is_some()) {
        job.note(format!(
            "{FOREGROUND} and {INVERT} leave a scale of numbers as it is; {PALETTE} colours it, and _r after a \
             palette's name reverses it"
        ));
    }
    if let [unlit, lit] = table.colors[..]
        && unlit == lit
        && appearance.foreground.or(appearance.background).is_some()
    {
        job.note(format!(
            "lit and unlit cells are both {lit}; set both {FOREGROUND} and {BACKGROUND}, or use {INVERT}"
        ));
    }
}

/// For cells that have linework, where `panel` has the smallest.
pub fn advise_on_linework(panel: &PlacedPanel, appearance: &Appearance, is_still: bool, job: &Job) -> Result<()> {
    if appearance.cells.has_drawings() {
        return Err(Error::parameter(format!(
            "{CELLS} shapes flat cells, and {STYLE} or {PHOTO} draws strokes; give one"
        )));
    }
    if appearance.foreground.is_some_and(|color| color.alpha() == 0) {
        job.note(format!(
            "strokes in a transparent {FOREGROUND} draw nothing; only flat cells are cut out of the {BACKGROUND}"
        ));
    }
    if is_still && panel.linework.is_none() {
        job.note(format!(
            "the cells are too small for the strokes of {STYLE} or {PHOTO}; a larger {SIZE} or {DPI}, or a smaller {REGION}, makes room"
        ));
    }
    Ok(())
}

/// Makes the notes for a page whose most crowded panel is `panel`.
pub fn advise(panel: &PlacedPanel, table: &ColorTable, appearance: &Appearance, flies: bool, job: &Job) -> Result<()> {
    let Content::Cells(source) = &panel.content else { return Ok(()) };
    let is_styled = appearance.foreground.or(appearance.background).is_some()
        || appearance.invert
        || appearance.line.or(appearance.space).is_some();
    if let Some(caveat) = panel.painter().filter(|_| is_styled && !flies).and_then(|painter| painter.caveat()) {
        job.note(caveat);
    }
    if panel.painter().is_some() || !panel.drops_cells() {
        return Ok(());
    }
    let (across, down) = (panel.x.units_per_pixel(), panel.y.units_per_pixel());
    match appearance.filter() {
        Filter::Area if !source.summarizes() && across * down * panel.slot.area() as f64 > MOST_SHADED_CELLS as f64 => {
            Err(Error::limit(format!(
                "{AREA_FILTER} would visit more than the limit of {} cells a frame; choose a smaller {REGION}",
                grouped(MOST_SHADED_CELLS)
            )))
        }
        Filter::Area if (across / down).max(down / across) > THINNEST_PIXEL as f64 => Err(Error::limit(format!(
            "{AREA_FILTER} is limited to pixels that cover {} times more one way than the other; choose a less thin {REGION}",
            grouped(THINNEST_PIXEL)
        ))),
        _ if appearance.filter != Some(Filter::Density) && job.is_heard() && is_faint(panel, table, &**source) => {
            let fault = match appearance.filter() {
                Filter::Nearest => "most cells get no pixel",
                _ => "the picture is faint",
            };
            job.note(format!("from so far off {fault}; {DENSITY_FILTER} shows a sparse pattern"));
            Ok(())
        }
        Filter::Nearest if flies => {
            job.note(format!(
                "some cells get no pixel, so the flight may flicker or jump; {AREA_FILTER} makes it smooth"
            ));
            Ok(())
        }
        Filter::Nearest if job.is_heard() && misses_every_lit_cell(panel, &**source) => {
            job.note(format!(
                "the picture is blank, since no pixel's centre falls on any of its lit cells; {AREA_FILTER} shows them"
            ));
            Ok(())
        }
        Filter::Nearest if appearance.size != Size::Usual || appearance.paper.is_some() => {
            job.note(format!(
                "at this size some cells get no pixel; {AREA_FILTER} shades each pixel by all of its cells"
            ));
            Ok(())
        }
        _ => Ok(()),
    }
}

/// Whether the panel is seen from afar, and little of even its fullest pixels is lit.
fn is_faint(panel: &PlacedPanel, table: &ColorTable, source: &dyn Source) -> bool {
    const FAINT: f64 = 0.2;
    // The first row with anything in it shows that most pictures are not.
    const LIT_PIXELS: [usize; 2] = [1, 4096];
    let is_faint = |enough| white_point(panel, table, enough).is_some_and(|point| point < FAINT);
    // Any closer, a lone cell makes a pixel that is not faint.
    let is_far = panel.x.units_per_pixel() * panel.y.units_per_pixel() * FAINT > 1.0;
    is_far && is_quick_to_shade(panel, source) && LIT_PIXELS.into_iter().all(is_faint)
}

fn is_quick_to_shade(panel: &PlacedPanel, source: &dyn Source) -> bool {
    const MOST_LOOKED_AT: f64 = 1e8;
    let cells_per_pixel = if source.summarizes() { 1.0 } else { panel.x.units_per_pixel() * panel.y.units_per_pixel() };
    cells_per_pixel * panel.slot.area() as f64 <= MOST_LOOKED_AT
}

/// Row by row, since nearly every picture shows in its first few that it is not blank.
fn misses_every_lit_cell(panel: &PlacedPanel, source: &dyn Source) -> bool {
    if !is_quick_to_shade(panel, source) {
        return false;
    }
    let (mut cells, mut mean) = (vec![0; panel.x.len()], [Tint::default()]);
    let mut tints = [Tint([255.0; 4]); 256];
    tints[0] = Tint::default();
    // The middle first, as margins are often empty.
    let rows = || {
        (0..panel.y.len()).map(|row| (row + panel.y.len() / 2) % panel.y.len()).map(|row| panel.y.slice(row..row + 1))
    };
    let is_blank = |row: Axis| {
        source.sample(&panel.x, &row, &mut cells);
        cells.iter().all(|&cell| cell == 0)
    };
    rows().all(is_blank) && {
        source.shade(&panel.x.in_one_pixel(), &panel.y.in_one_pixel(), &tints, &mut mean);
        mean[0].0[3] > 0.0
    }
}
