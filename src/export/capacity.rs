//! Checks, before anything is drawn, that the output format can hold the pages, and notes what it
//! will lose.

use super::{Destination, Format, Output, pyramid, video};
use crate::encode::{Effort, gif, html, pdf, png, svg, webp};
use crate::model::{Error, Filter, Job, Rect, Result, any_of, grouped, words};
use crate::render::{Pages, Purpose};
use crate::settings::{AREA_FILTER, DPI, EFFORT, PANELS, PAPER, REGION, SCALE, SIZE};

/// Pillow's default limit on a picture's pixels.
const MOST_WIDELY_READ_PIXELS: usize = 178_956_970;
/// The limit of Debian's ImageMagick on a side.
const LONGEST_WIDELY_READ_SIDE: usize = 16_000;

/// Refuses pages that the format cannot hold, and notes what it will lose. Gives width, height and
/// frames.
pub fn check_format(
    pages: &Pages,
    destination: &Destination,
    output: &Output,
    job: &Job,
) -> Result<(usize, usize, usize)> {
    let format = destination.format;
    let is_in_panes = is_in_panes(output, destination);
    let rect = if is_in_panes {
        pages.layout.pane(0).rect
    } else {
        Rect::sized(pages.layout.width, pages.layout.height)
    };
    note_idle_settings(destination, output, job);
    check_sides(rect, destination)?;
    match format {
        Format::Gif => check_gif(pages, job)?,
        Format::Webp => webp::check(pages, job)?,
        Format::Apng | Format::Html => pages.afford_frame(job)?,
        Format::Png => advise_on_png(rect, pages, output, job),
        Format::Mp4 | Format::Webm => return video::check(pages, format, job),
        Format::Svg => svg::check(pages, job)?,
        Format::Pdf => pdf::check(pages, output.appearance.sheets, job)?,
        Format::DeepZoom => pyramid::check(pages, job)?,
        Format::Text | Format::Json | Format::Rle | Format::Macrocell => {}
    }
    let frames = if is_in_panes {
        pages.layout.panes().len()
    } else if destination.purpose() == Purpose::Series {
        pages.animation().frame_count()
    } else {
        pages.timeline.beats.len()
    };
    Ok((rect.width, rect.height, frames))
}

/// Notes the settings that this format has no use for.
fn note_idle_settings(destination: &Destination, output: &Output, job: &Job) {
    let format = destination.format;
    let appearance = &output.appearance;
    let lacks_resolution = matches!(
        format,
        Format::Gif | Format::Webp | Format::Mp4 | Format::Webm | Format::Html
    );
    let is_sized_in_print = appearance.paper.is_some() || appearance.has_measured_length();
    if appearance.dpi.is_some() && lacks_resolution && !is_sized_in_print {
        job.note(words!(
            "a .{format} stores no resolution, so {} changes it only with {} or a length in mm",
            DPI,
            PAPER
        ));
    }
    if appearance.panes.is_some() && !is_in_panes(output, destination) {
        let path = destination.path.display();
        let cause = words!("{path} shows all of {} together", PANELS);
        job.note(cause.remedy("a .pdf, or a .png or .svg with %d in its name, has them apart"));
    }
}

/// Refuses a picture that is too wide or too tall for a format of pixels.
fn check_sides(rect: Rect, destination: &Destination) -> Result<()> {
    let limit = match destination.format {
        Format::Gif => gif::LONGEST_SIDE,
        Format::Webp => webp::LONGEST_SIDE,
        Format::Png | Format::Apng => png::LONGEST_SIDE,
        Format::Html => html::LONGEST_SIDE,
        _ => return Ok(()),
    };
    let Rect { width, height, .. } = rect;
    if width.max(height) <= limit {
        return Ok(());
    }
    let cause = format!(
        "{}: {width}x{height} is past {}'s limit of {} pixels a side",
        destination.path.display(),
        destination.format.to_string().to_uppercase(),
        grouped(limit)
    );
    Err(Error::limit(cause)
        .remedy(words!("lower {}", any_of([SIZE, SCALE])))
        .remedy(words!("choose a {}", REGION)))
}

fn check_gif(pages: &Pages, job: &Job) -> Result<()> {
    pages.afford_frame(job)?;
    let colors = &pages.table.colors;
    if colors.iter().any(|color| (1..255).contains(&color.alpha())) {
        gif::note_partial_transparency(pages.table.background(), job);
    }
    Ok(())
}

fn advise_on_png(rect: Rect, pages: &Pages, output: &Output, job: &Job) {
    if output.writing.effort == Some(Effort::Best)
        && !png::is_held_whole(rect, &pages.table, Effort::Best)
    {
        job.note(words!(
            "a PNG this large is compressed in bands, whatever the {}",
            EFFORT
        ));
    }
    if let Some((lines, dots)) = uneven_lines(pages) {
        job.note(
            words!("{lines} are {dots:.1} pixels, so they come out in two thicknesses")
                .remedy(words!("raise {}", DPI))
                .remedy(words!("use {}", AREA_FILTER)),
        );
    }
    let Rect { width, height, .. } = rect;
    if rect.area() > MOST_WIDELY_READ_PIXELS || width.max(height) > LONGEST_WIDELY_READ_SIDE {
        let cause = words!("many programs refuse a picture of {width}x{height}");
        job.note(cause.remedy("vips opens it, and .pdf or .dzi may serve better"));
    }
}

/// Whether each pane of the last frame gets a file or a page of its own.
pub fn is_in_panes(output: &Output, destination: &Destination) -> bool {
    let is_numbered = destination.purpose() == Purpose::Series
        && matches!(destination.format, Format::Png | Format::Svg);
    output.appearance.panes.is_some() && (is_numbered || destination.format == Format::Pdf)
}

/// The name and the thickness in pixels of a ruling's lines on paper, if rounding it makes some of
/// them look plainly thicker.
fn uneven_lines(pages: &Pages) -> Option<(&'static str, f64)> {
    let name = pages.animation().plan().ruling?.line.name;
    let page = pages.page(0).ok()?;
    let is_stroked = page.panels.iter().any(|panel| panel.linework.is_some());
    if is_stroked || pages.layout.paper.is_none() || pages.table.filter != Filter::Nearest {
        return None;
    }
    let share = pages.layout.line_share?;
    let units = pages.animation().region().width() as f64 + share;
    let dots = share * pages.layout.slots[0].width as f64 / units;
    let is_uneven = dots < 3.0 && (dots - dots.round()).abs() > 0.02;
    is_uneven.then_some((name, dots))
}
