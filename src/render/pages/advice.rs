//! What a page will lose, and shading that cannot be done.

use crate::model::{Content, Error, Filter, Job, Result, excerpt, grouped};
use crate::render::layout::Layout;
use crate::render::lettering::{Lettering, missing_from_font};
use crate::render::panel::PlacedPanel;
use crate::render::{Appearance, ColorTable, Size};

/// The most cells that the area filter visits one by one in a frame.
const MOST_SHADED_CELLS: u128 = 10u128.pow(10);
/// The most times longer than wide that a pixel's part of the picture may be. Past it, floats lose the short side.
const THINNEST_PIXEL: u64 = 1_000_000_000;

/// Makes the layout's own notes, and says what a title or a caption loses.
pub fn advise_on_lettering(layout: &Layout, title: Option<&str>, caption: Option<&str>, job: &Job) {
    layout.notes.iter().for_each(|note| job.note(note));
    for (option, text, place) in [("--title", title, layout.title), ("--caption", caption, layout.caption)] {
        let Some((text, place)) = text.zip(place) else { continue };
        let missing = missing_from_font(text);
        if !missing.is_empty() {
            job.note(format!("the font lacks {}; a box stands in for each", excerpt(&String::from_iter(missing))));
        }
        if Lettering::centered(text, place.frame, place.em).text.ends_with('…') && !text.trim_end().ends_with('…') {
            job.note(format!("{option} is too long for the page, and is cut short"));
        }
    }
}

/// Notes when the chosen colours hide the cells.
pub fn advise_on_colors(table: &ColorTable, appearance: &Appearance, job: &Job) {
    if let [unlit, lit] = table.colors[..]
        && unlit == lit
        && appearance.foreground.or(appearance.background).is_some()
    {
        job.note(format!("lit and unlit cells are both {lit}; set both --fg and --bg, or use --invert"));
    }
}

/// Makes the notes for a page whose most crowded panel is `panel`.
pub fn advise(panel: &PlacedPanel, appearance: &Appearance, flies: bool, job: &Job) -> Result<()> {
    let Content::Cells(source) = &panel.content else { return Ok(()) };
    let is_styled = appearance.foreground.or(appearance.background).is_some()
        || appearance.invert
        || appearance.wall.or(appearance.passage).is_some();
    if panel.painter().is_some() && is_styled && !flies {
        job.note("at this size the maze is a map, which has no walls and takes its colours from --palette");
    }
    if panel.painter().is_some() || !panel.drops_cells() {
        return Ok(());
    }
    let (across, down) = (panel.x.units_per_pixel(), panel.y.units_per_pixel());
    match appearance.filter {
        Filter::Area if !source.summarizes() && across * down * panel.slot.area() as f64 > MOST_SHADED_CELLS as f64 => {
            Err(Error::limit(format!(
                "--filter area would visit more than the limit of {} cells a frame; choose a smaller --region",
                grouped(MOST_SHADED_CELLS)
            )))
        }
        Filter::Area if (across / down).max(down / across) > THINNEST_PIXEL as f64 => Err(Error::limit(format!(
            "--filter area is limited to pixels that cover {} times more one way than the other; choose a less thin --region",
            grouped(THINNEST_PIXEL)
        ))),
        Filter::Nearest if flies => {
            job.note("some cells get no pixel, so the flight may flicker or jump; --filter area makes it smooth");
            Ok(())
        }
        Filter::Nearest if appearance.size != Size::Usual || appearance.paper.is_some() => {
            job.note("at this size some cells get no pixel; --filter area shades each pixel by all of its cells");
            Ok(())
        }
        _ => Ok(()),
    }
}
