//! Deep Zoom pyramids: `poster.dzi`, and the tiles in `poster_files/LEVEL/COLUMN_ROW.png`.
//!
//! The unit of work is a group: one tile and the 84 under it on the next three levels. Its pixels
//! are drawn once, at the finest of those levels, and halved for each of the others. A group needs
//! nothing from any other, so threads, shards and reruns can take any of them in any order, and
//! write the same bytes.

mod folder;
mod halve;
mod levels;
mod shard;
mod store;
mod tier;
mod tile;

use std::path::Path;

use self::folder::Folder;
use self::levels::{Levels, OVERLAP, TILE_SIDE, Tile, TileGroup};
pub use self::shard::Shard;
use self::store::{Sent, TileStore};
use self::tier::Tier;
use super::{Output, Sink};
use crate::model::{Error, Job, Rect, Result, any_of, grouped, words};
use crate::render::Pages;
use crate::settings::{NO_CLOBBER, REGION, SCALE, SHARD, SIZE};

const MOST_TILES: usize = 100_000_000;
/// The most that a thread holds: a group in RGBA, its half, and the sums of the area filter.
const GROUP_BYTES: u64 = 48 << 20;

pub fn check(pages: &Pages, job: &Job) -> Result<()> {
    let (width, height) = (pages.layout.width, pages.layout.height);
    let tiles = Levels::new(width, height).tile_count();
    if tiles > MOST_TILES {
        return Err(Error::limit(
            words!(
                "a pyramid of {width}x{height} has {} tiles, past the limit of {}",
                grouped(tiles),
                grouped(MOST_TILES)
            )
            .remedy(words!("lower {}", any_of([SIZE, SCALE])))
            .remedy(words!("choose a smaller {}", REGION)),
        ));
    }
    if tiles > MOST_TILES / 100 {
        job.note(format!(
            "the pyramid has {} tiles, each a file of its own",
            grouped(tiles)
        ));
    }
    Ok(())
}

/// Refuses a pyramid that may not be written at `path`.
pub fn check_place(output: &Output, path: &Path, sink: &Sink) -> Result<()> {
    let is_shared = output.writing.is_sharded();
    if is_shared && output.writing.no_clobber {
        return Err(Error::parameter(
            words!(
                "every {} writes the same .dzi file, which {} forbids",
                SHARD,
                NO_CLOBBER
            )
            .remedy("leave it out"),
        ));
    }
    if is_shared && output.resume_key.is_none() {
        let cause = words!("each {} must know that it draws the same picture", SHARD);
        return Err(Error::parameter(cause).remedy("give them one key with Output::resumable"));
    }
    match sink {
        Sink::Disk(guard) => Folder::inspect(path, output, guard).map(drop),
        Sink::Caller(_) => Ok(()),
    }
}

/// Gives the number of files in this run's share, and their bytes. Both include tiles kept from an
/// earlier run.
pub fn save(
    pages: &Pages,
    output: &Output,
    path: &Path,
    sink: &Sink,
    job: &Job,
) -> Result<(usize, u64)> {
    let levels = Levels::new(pages.layout.width, pages.layout.height);
    let shard = output.writing.shard.unwrap_or(Shard::WHOLE);
    let tiers = Tier::all(pages, &output.appearance, levels)?;
    let store: Box<dyn TileStore> = match sink {
        Sink::Disk(guard) => Box::new(Folder::claim(path, output, guard, job)?),
        Sink::Caller(_) => Box::new(Sent::new(path, sink, job)),
    };

    let groups = levels.group_count();
    let threads = job
        .threads
        .min((job.max_memory / GROUP_BYTES).max(1) as usize);
    // Where groups are fewer than threads, their tiles are shared out too.
    let within = job.part(job.threads.div_ceil(threads.min(groups)));
    let write = |index: usize| {
        let group = levels.group(index);
        let Some(owns) = shard.share_of(index, groups) else {
            return Ok(Totals::default());
        };
        let tiles = levels
            .tiles_in(group)
            .enumerate()
            .filter(|&(place, _)| owns(place))
            .map(|(_, tile)| tile);
        write_group(group, tiles, &tiers[group.tier], levels, &*store, &within)
    };
    let stage = job.stage("tiles", Some(groups as u64));
    let mut total = Totals::default();
    job.part(threads).map_ordered(groups, write, |totals| {
        total.tiles += totals.tiles;
        total.kept += totals.kept;
        total.bytes += totals.bytes;
        stage.advance(1)
    })?;
    drop(stage);

    store.check_claim()?;
    let bytes = sink.save(path, job, |out| {
        Ok(out.write_all(descriptor(levels).as_bytes())?)
    })?;
    if total.kept > 0 {
        job.note(format!(
            "kept {} of {} tiles from an earlier run",
            grouped(total.kept),
            grouped(total.tiles)
        ));
    }
    Ok((total.tiles + 1, total.bytes + bytes))
}

#[derive(Default)]
struct Totals {
    tiles: usize,
    kept: usize,
    bytes: u64,
}

/// Writes those of `tiles` that are missing. They come finest level first.
fn write_group(
    group: TileGroup,
    tiles: impl Iterator<Item = Tile>,
    tier: &Tier,
    levels: Levels,
    store: &dyn TileStore,
    job: &Job,
) -> Result<Totals> {
    let mut totals = Totals::default();
    let mut missing = Vec::new();
    for tile in tiles {
        totals.tiles += 1;
        match store.finished_size(tile) {
            Some(bytes) => {
                totals.kept += 1;
                totals.bytes += bytes;
            }
            None => missing.push(tile),
        }
    }
    if missing.is_empty() {
        return Ok(totals);
    }
    let mut pixels = tier.draw(levels.rect_under(group.crown, group.base), job)?;
    let mut level = group.base;
    for row in missing.chunk_by(|a, b| a.level == b.level) {
        for _ in row[0].level..level {
            pixels = tier.halve(&pixels);
        }
        level = row[0].level;
        let origin = levels.rect_under(group.crown, level);
        store.check_claim()?;
        store.make_level(level)?;
        let write = |index: usize| {
            let rect = levels.rect_under(row[index], level);
            let png = tile::encode(
                &pixels,
                Rect {
                    x: rect.x - origin.x,
                    y: rect.y - origin.y,
                    ..rect
                },
            )?;
            store.write(row[index], &png).map(|()| png.len() as u64)
        };
        totals.bytes += job.collect_ordered(row.len(), write)?.iter().sum::<u64>();
    }
    Ok(totals)
}

fn descriptor(levels: Levels) -> String {
    let Rect { width, height, .. } = levels.rect(levels.finest());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<Image xmlns="http://schemas.microsoft.com/deepzoom/2008" Format="png" Overlap="{OVERLAP}" TileSize="{TILE_SIDE}">
  <Size Width="{width}" Height="{height}"/>
</Image>
"#
    )
}
