//! Pages that hold several frames, one after another: a volume, or a stack that was saved with only
//! its first page.

use serde_json::Value;
use tiff::decoder::{ChunkType, Decoder};
use tiff::tags::{CompressionMethod, PlanarConfiguration, Tag};

use super::disguise::Disguised;
use crate::input::pictures::sink::Stop;

/// SGI's tags for the third dimension of a page, and of its tiles.
const IMAGE_DEPTH: Tag = Tag::Unknown(32997);
const TILE_DEPTH: Tag = Tag::Unknown(32998);

/// How many frames a TIFF page holds, and how far apart they lie in the file.
pub struct Slices {
    pub count: u64,
    /// The bytes from the start of one slice's pixels to the start of the next's.
    pub bytes_apart: u64,
    /// Where the last ends, if the page does not point to it.
    pub end: Option<u64>,
}

impl Slices {
    const ONE: Self = Self {
        count: 1,
        bytes_apart: 0,
        end: None,
    };

    /// Finds the slices of the decoder's current page, which is number `index`.
    pub fn of(tiff: &mut Decoder<Disguised>, index: usize) -> Result<Self, Stop> {
        let depth = tiff.find_tag_unsigned(IMAGE_DEPTH)?.unwrap_or(1);
        let is_only_page = index == 0 && !tiff.more_images();
        if depth > 1 {
            Self::of_volume(tiff, depth)
        } else if is_only_page {
            Self::of_stack(tiff)
        } else {
            Ok(Self::ONE)
        }
    }

    /// Finds the slices of a volume. Each strip or tile must hold its part of every slice.
    fn of_volume(tiff: &mut Decoder<Disguised>, depth: u64) -> Result<Self, Stop> {
        let (width, mut height) = tiff.chunk_dimensions();
        let (lengths, chunk_depth) = match tiff.get_chunk_type() {
            ChunkType::Tile => (
                Tag::TileByteCounts,
                tiff.find_tag_unsigned(TILE_DEPTH)?.unwrap_or(1),
            ),
            ChunkType::Strip => {
                height = tiff.dimensions()?.1;
                (Tag::StripByteCounts, depth)
            }
        };
        let is_planar = tiff.find_tag_unsigned(Tag::PlanarConfiguration)?
            == Some(PlanarConfiguration::Planar.to_u16());
        let samples: u64 = if is_planar {
            1
        } else {
            tiff.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1)
        };
        let row_bits = u64::from(width) * samples * u64::from(tiff.colortype()?.bit_depth());
        let bytes_apart = row_bits.div_ceil(8).saturating_mul(height.into());
        let holds_all = |&length: &u64| length >= bytes_apart.saturating_mul(depth);
        if is_compressed(tiff)?
            || chunk_depth < depth
            || !tiff.get_tag_u64_vec(lengths)?.iter().all(holds_all)
        {
            return Err(Stop::Lacking(format!(
                "a depth of {depth}, compressed or in pieces"
            )));
        }
        Ok(Self {
            count: depth,
            bytes_apart,
            end: None,
        })
    }

    /// Finds the slices of a stack that was saved with only its first page. Such a stack is never
    /// compressed, and its page comes before its pixels. A page that was cut out of a stack by
    /// another program may still have the description, but is not laid out so.
    fn of_stack(tiff: &mut Decoder<Disguised>) -> Result<Self, Stop> {
        if tiff.get_chunk_type() != ChunkType::Strip || is_compressed(tiff)? {
            return Ok(Self::ONE);
        }
        let first_pixel = tiff.get_tag_u64_vec(Tag::StripOffsets)?.into_iter().min();
        if first_pixel < tiff.ifd_pointer().map(|page| page.0) {
            return Ok(Self::ONE);
        }
        let description = tiff
            .get_tag_ascii_string(Tag::ImageDescription)
            .unwrap_or_default();
        let (width, height) = tiff.dimensions()?;
        let samples = tiff.find_tag_unsigned(Tag::SamplesPerPixel)?.unwrap_or(1);
        let page_samples = (u64::from(width) * u64::from(height)).saturating_mul(samples);
        let count =
            imagej_count(&description).or_else(|| tifffile_count(&description, page_samples));
        let bytes_apart = tiff
            .get_tag_u64_vec(Tag::StripByteCounts)?
            .into_iter()
            .fold(0, u64::saturating_add);
        let Some(count @ 2..) = count else {
            return Ok(Self::ONE);
        };
        let end = first_pixel.map(|start| start.saturating_add(count.saturating_mul(bytes_apart)));
        Ok(Self {
            count,
            bytes_apart,
            end,
        })
    }
}

fn is_compressed(tiff: &mut Decoder<Disguised>) -> Result<bool, Stop> {
    let method: Option<u16> = tiff.find_tag_unsigned(Tag::Compression)?;
    Ok(method.is_some_and(|method| method != CompressionMethod::None.to_u16()))
}

/// ImageJ describes a stack in lines such as `images=5`.
fn imagej_count(description: &str) -> Option<u64> {
    let mut lines = description.strip_prefix("ImageJ=")?.lines();
    lines
        .find_map(|line| line.strip_prefix("images="))?
        .trim()
        .parse()
        .ok()
}

/// Python's tifffile describes one as `{"shape": [5, 16, 16], "truncated": true}`.
fn tifffile_count(description: &str, page_samples: u64) -> Option<u64> {
    let description: Value = serde_json::from_str(description).ok()?;
    if description["truncated"] != true {
        return None;
    }
    let mut samples = 1u64;
    for side in description["shape"].as_array()? {
        samples = samples.checked_mul(side.as_u64()?)?;
    }
    samples.checked_div(page_samples)
}
