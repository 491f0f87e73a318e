//! The choice between speed and size when compressing, and the zlib compressor for data that is
//! held whole.

use crate::model::names;

/// Time for bytes, in PNG, APNG, GIF and WebP. The pixels are the same at every effort.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effort {
    /// The first way that comes to hand.
    Fast,
    /// The smaller of a few quick ways.
    #[default]
    Normal,
    /// The smallest file, in up to a hundred times as long.
    Best,
}

names!(
    Effort,
    "an effort",
    Fast = "fast",
    Normal = "normal",
    Best = "best"
);

/// `data` as a zlib stream, at one of libdeflate's levels from 1 to 12.
#[cfg(feature = "libdeflate")]
pub fn zlib(data: &[u8], level: u8) -> Vec<u8> {
    let mut compressor = libdeflater::Compressor::new(
        libdeflater::CompressionLvl::new(level.into()).unwrap_or_default(),
    );
    let mut bytes = vec![0; compressor.zlib_compress_bound(data.len())];
    let length = compressor
        .zlib_compress(data, &mut bytes)
        .expect("the bound leaves room");
    bytes.truncate(length);
    bytes
}

#[cfg(not(feature = "libdeflate"))]
pub fn zlib(data: &[u8], level: u8) -> Vec<u8> {
    use std::io::Write;

    let mut encoder =
        flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::new(level.min(9).into()));
    encoder
        .write_all(data)
        .and_then(|()| encoder.finish())
        .expect("a vector takes any bytes")
}
