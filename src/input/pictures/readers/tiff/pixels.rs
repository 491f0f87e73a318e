//! Decodes the samples of a TIFF page from its strips or tiles, plane after plane and row after
//! row.

use tiff::decoder::{BufferLayoutPreference, ChunkType, Decoder, DecodingResult, Limits};
use tiff::tags::{CompressionMethod, Predictor, Tag};

use super::disguise::{Disguised, Storage};
use crate::input::pictures::sink::{Stop, check_size};
use crate::model::Job;

/// The fill order in which a byte's lowest bit comes first.
const LOWEST_BIT_FIRST: u16 = 2;

/// Those of the present page, which lie `shift` bytes after the place that it gives. Its size has
/// been checked.
pub fn read(
    tiff: &mut Decoder<Disguised>,
    shift: u64,
    job: &Job,
) -> Result<(DecodingResult, BufferLayoutPreference), Stop> {
    // The order is that of the compressed bytes, except in JPEG, which has an order of its own.
    let is_jpeg =
        tiff.find_tag_unsigned(Tag::Compression)? == Some(CompressionMethod::ModernJPEG.to_u16());
    let has_reversed_bits =
        !is_jpeg && tiff.find_tag_unsigned(Tag::FillOrder)? == Some(LOWEST_BIT_FIRST);
    let mut data = DecodingResult::U8(Vec::new());
    let layout = tiff.image_buffer_layout()?;
    if layout.planes == 1 && has_predicted_spare_bands(tiff)? {
        return Err(Stop::Lacking("spare bands with a predictor".into()));
    }
    tiff.inner().storage = Storage {
        shift,
        has_reversed_bits,
    };
    if tiff.get_chunk_type() == ChunkType::Tile {
        data.resize_to(&layout, &Limits::unlimited())?;
        read_tiles(tiff, &layout, data.as_buffer(0).as_bytes_mut(), job)?;
    } else {
        tiff.read_image_to_buffer(&mut data)?;
    }
    tiff.inner().storage = Storage::default();
    Ok((data, layout))
}

/// The decoder drops spare bands before it undoes the predictor, which then scrambles the colours.
fn has_predicted_spare_bands(tiff: &mut Decoder<Disguised>) -> Result<bool, Stop> {
    let bands = tiff
        .find_tag_unsigned(Tag::SamplesPerPixel)?
        .unwrap_or(1u16);
    let predictor = tiff
        .find_tag_unsigned(Tag::Predictor)?
        .unwrap_or(Predictor::None.to_u16());
    Ok(bands > tiff.colortype()?.num_samples() && predictor != Predictor::None.to_u16())
}

/// Given a whole page, the decoder may take the padding of the outer tiles for pixels, and write it
/// over other rows or past the end. So each tile is read alone, and only its real pixels are
/// copied.
fn read_tiles(
    tiff: &mut Decoder<Disguised>,
    layout: &BufferLayoutPreference,
    all: &mut [u8],
    job: &Job,
) -> Result<(), Stop> {
    let (width, height) = tiff.dimensions()?;
    let (tile_width, tile_height) = tiff.chunk_dimensions();
    let color = tiff.colortype()?;
    // The bits that a pixel takes in one plane.
    let bits = usize::from(color.bit_depth()) * usize::from(color.num_samples()) / layout.planes;
    check_size(
        (tile_width as usize, tile_height as usize),
        bits.div_ceil(8) as u128,
        job,
    )?;
    let row_bytes = (width as usize * bits).div_ceil(8);
    let tile_row_bytes = (tile_width as usize * bits).div_ceil(8);
    let mut index = 0;
    for plane in all
        .chunks_exact_mut(row_bytes * height as usize)
        .take(layout.planes)
    {
        for band in plane.chunks_mut(row_bytes * tile_height as usize) {
            for left in (0..row_bytes).step_by(tile_row_bytes) {
                let used_bytes = tile_row_bytes.min(row_bytes - left);
                let mut tile = tiff.read_chunk(index)?;
                let tile = tile.as_buffer(0);
                for (row, piece) in band
                    .chunks_exact_mut(row_bytes)
                    .zip(tile.as_bytes().chunks_exact(used_bytes))
                {
                    row[left..][..used_bytes].copy_from_slice(piece);
                }
                index += 1;
            }
        }
    }
    Ok(())
}
