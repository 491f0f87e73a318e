//! What each format can hold.

use super::{Destination, Format, Output, pyramid, video};
use crate::encode::{Effort, gif, pdf, png, svg, webp};
use crate::model::setting::{AREA_FILTER, DPI, EFFORT, PANELS, PAPER, REGION, SCALE, SIZE};
use crate::model::{Error, Filter, Job, Rect, Result, any_of, grouped, words};
use crate::render::{Pages, Purpose};

/// Refuses pages that the format cannot hold, and notes what it will lose. Gives width, height and
/// frames.
pub fn check_format(
    pages: &Pages,
    destination: &Destination,
    output: &Output,
    job: &Job,
) -> Result<(usize, usize, usize)> {
    /// Pillow's default limit on pixels, and that of Debian's ImageMagick on a side.
    const WIDELY_READ: (usize, usize) = (178_956_970, 16_000);
    let format = destination.format;
    let Rect { width, height, .. } = match is_in_panes(output, destination) {
        true => pages.layout.pane(0).rect,
        false => Rect::sized(pages.layout.width, pages.layout.height),
    };
    let no_longer_than = |limit: usize| match width.max(height) <= limit {
        true => Ok(()),
        false => Err(Error::limit(format!(
            "{}: {width}x{height} is past {}'s limit of {} pixels a side",
            destination.path.display(),
            format.to_string().to_uppercase(),
            grouped(limit)
        ))
        .remedy(words!("lower {}", any_of([SIZE, SCALE])))
        .remedy(words!("choose a {}", REGION))),
    };
    let appearance = &output.appearance;
    if appearance.dpi.is_some()
        && appearance.paper.is_none()
        && !appearance.has_measured_length()
        && matches!(
            format,
            Format::Gif | Format::Webp | Format::Mp4 | Format::Webm
        )
    {
        job.note(words!(
            "a .{format} stores no resolution, so {} changes it only with {} or a length in mm",
            DPI,
            PAPER
        ));
    }
    if appearance.panes.is_some() && !is_in_panes(output, destination) {
        job.note(
            words!(
                "{} shows all of {} together",
                destination.path.display(),
                PANELS
            )
            .remedy("a .pdf")
            .remedy("a .png or .svg with %d in its name, has them apart"),
        );
    }
    match format {
        Format::Gif => {
            no_longer_than(gif::LONGEST_SIDE).and_then(|()| pages.afford_frame(job))?;
            if pages
                .table
                .colors
                .iter()
                .any(|color| (1..255).contains(&color.alpha()))
            {
                gif::note_partial_transparency(pages.table.background(), job);
            }
        }
        Format::Webp => {
            no_longer_than(webp::LONGEST_SIDE).and_then(|()| webp::check(pages, job))?
        }
        Format::Apng => no_longer_than(png::LONGEST_SIDE).and_then(|()| pages.afford_frame(job))?,
        Format::Png => {
            no_longer_than(png::LONGEST_SIDE)?;
            let best = Effort::Best;
            if output.effort == Some(best)
                && !png::is_held_whole(Rect::sized(width, height), &pages.table, best)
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
            if width * height > WIDELY_READ.0 || width.max(height) > WIDELY_READ.1 {
                job.note(format!(
                    "many programs refuse a picture of {width}x{height}; vips opens it, and .pdf \
                     or .dzi may serve better"
                ));
            }
        }
        Format::Mp4 | Format::Webm => return video::check(pages, format, job),
        Format::Svg => svg::check(pages, job)?,
        Format::Pdf => pdf::check(pages, output.sheets, job)?,
        Format::DeepZoom => pyramid::check(pages, job)?,
        Format::Text | Format::Json | Format::Rle | Format::Macrocell => {}
    }
    let frames = if is_in_panes(output, destination) {
        pages.layout.panes().len()
    } else if destination.purpose() == Purpose::Series {
        pages.animation().frame_count()
    } else {
        pages.timeline.beats.len()
    };
    Ok((width, height, frames))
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
    pages
        .page(0)
        .ok()
        .filter(|page| page.panels.iter().all(|panel| panel.linework.is_none()))?;
    let (share, _) = pages.layout.line_share.zip(pages.layout.paper)?;
    let dots = share * pages.layout.slots[0].width as f64
        / (pages.animation().region().width() as f64 + share);
    (pages.table.filter == Filter::Nearest && dots < 3.0 && (dots - dots.round()).abs() > 0.02)
        .then_some((name, dots))
}
