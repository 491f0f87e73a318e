//! Writes frames as text, with a symbol for each cell and a line for each row.

use std::io::Write;

use crate::model::{
    Animation, Content, Error, Job, Plan, Region, Result, Screen, Source, Window, grouped, words,
};
use crate::settings::REGION;

const LONGEST_SIDE: u128 = 1_000_000;
const STRIP_CELLS: usize = 1 << 20;

/// The columns and rows of each panel of the largest frame. Fails if they cannot be written as
/// text.
pub fn size(plan: &Plan) -> Result<(usize, usize)> {
    if plan.true_color {
        return Err(too_many_colors());
    }
    checked_size(plan.cells(plan.canvas))
}

fn checked_size(cells: Region) -> Result<(usize, usize)> {
    if cells.width().max(cells.height()) > LONGEST_SIDE {
        let limit = grouped(LONGEST_SIDE);
        return Err(
            Error::limit(format!("text is limited to {limit} cells a side"))
                .remedy(words!("choose a smaller {}", REGION)),
        );
    }
    Ok((cells.width() as usize, cells.height() as usize))
}

fn too_many_colors() -> Error {
    Error::parameter("frames with over 256 colours cannot be written as text").remedy("write PNG")
}

/// Frame `index`. Each labelled panel gets a heading, and a blank line comes between panels.
pub fn write(animation: &Animation, index: usize, out: &mut dyn Write, job: &Job) -> Result<()> {
    let plan = animation.plan();
    let symbols: Vec<&[u8]> = plan
        .swatches
        .iter()
        .map(|swatch| swatch.symbol.as_bytes())
        .collect();
    let frame = animation.reel().frame(index)?;
    for (number, panel) in frame.panels.iter().enumerate() {
        let Content::Cells(source) = &panel.content else {
            return Err(too_many_colors());
        };
        if number > 0 {
            writeln!(out)?;
        }
        if let Some(label) = panel.label_in_one_line() {
            writeln!(out, "{label}")?;
        }
        if let Some(screen) = source.screen() {
            write_screen(screen, plan.units(panel.view), out, job)?;
            continue;
        }
        let source = source.in_text().unwrap_or_else(|| source.clone());
        write_cells(
            &*source,
            plan.cells(plan.units(panel.view)),
            &symbols,
            out,
            job,
        )?;
    }
    Ok(())
}

fn write_screen(screen: &Screen, region: Region, out: &mut dyn Write, job: &Job) -> Result<()> {
    let (width, _) = checked_size(region)?;
    for y in region.y()..region.bottom() {
        let line: String = screen
            .row(region.x(), y, width)
            .map(|(text, _)| text)
            .collect();
        writeln!(out, "{line}")?;
        job.check()?;
    }
    Ok(())
}

fn write_cells(
    source: &dyn Source,
    region: Region,
    symbols: &[&[u8]],
    out: &mut dyn Write,
    job: &Job,
) -> Result<()> {
    let (width, height) = checked_size(region)?;
    let rows = (STRIP_CELLS / width).max(1);
    let single_bytes: Option<Vec<u8>> = symbols
        .iter()
        .map(|symbol| (symbol.len() == 1).then(|| symbol[0]))
        .collect();
    let spell = |strip: usize| {
        let window = Window {
            x: region.x(),
            y: region.y() + (strip * rows) as i128,
            width,
            height: rows.min(height - strip * rows),
        };
        let mut cells = vec![0; window.area()];
        source.fill(window, &mut cells);
        let mut text = Vec::with_capacity(cells.len() + window.height);
        for row in cells.chunks_exact(width) {
            match &single_bytes {
                Some(bytes) => text.extend(row.iter().map(|&cell| bytes[usize::from(cell)])),
                None => row
                    .iter()
                    .for_each(|&cell| text.extend_from_slice(symbols[usize::from(cell)])),
            }
            text.push(b'\n');
        }
        Ok(text)
    };
    let strips = height.div_ceil(rows);
    let stage = job.stage("rows", Some(strips as u64));
    job.map_ordered(strips, spell, |text| {
        out.write_all(&text)?;
        stage.advance(1)
    })
}
