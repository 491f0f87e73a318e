//! Decodes one file, frame by frame. A plain PNG goes row by row and is never held whole; `image` reads the rest.

use std::fmt::Display;
use std::io::{BufRead, BufReader, Cursor, Read, Seek, SeekFrom};
use std::ops::ControlFlow;

use image::codecs::{bmp::BmpDecoder, gif::GifDecoder, jpeg::JpegDecoder, png::PngDecoder, pnm::PnmDecoder};
use image::metadata::{LoopCount, Orientation};
use image::{AnimationDecoder, DynamicImage, Frames, ImageDecoder};

use super::file::Bytes;
use super::rows::{Keep, RowReader, raster_of_image};
use super::{PictureFormat, SIGNATURE_BYTES, Shot, check_size, jpeg};
use crate::model::{Error, Job, Result};

type Reader = BufReader<Box<dyn Bytes>>;

/// An animation's decoder holds the canvas, the frame before and the new frame, in RGBA.
const BYTES_AN_ANIMATED_PIXEL: u128 = 12;

/// Hands each frame of `file`, of which there is at least one, to `each`.
pub fn each_shot(
    file: Box<dyn Bytes>,
    job: &Job,
    keep: &dyn Fn((usize, usize)) -> Result<Keep>,
    each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>,
) -> Result<()> {
    let mut bytes = BufReader::with_capacity(1 << 15, file);
    let start = peek(&mut bytes)?;
    let Some(format) = PictureFormat::of(&start)? else {
        return Err(Error::input(if start.is_empty() {
            "the file is empty; make it again, or leave it out"
        } else {
            "this is not a PNG, GIF, JPEG, BMP, PBM, PGM or PPM picture; leave it out"
        }));
    };
    let decoder = Decoder { format, job, keep };
    loop {
        let shot = match format {
            PictureFormat::Gif => return decoder.gif(bytes, each),
            PictureFormat::Png => match decoder.png(&mut bytes)? {
                Some(shot) => shot,
                None => return decoder.apng(bytes, each),
            },
            PictureFormat::Netpbm => decoder.still(decoder.sound(PnmDecoder::new(&mut bytes))?)?,
            PictureFormat::Bmp => decoder.still(decoder.sound(BmpDecoder::new(&mut bytes))?)?,
            PictureFormat::Jpeg => decoder.jpeg(&mut bytes)?,
        };
        // A program may write one picture after another into a file or a pipe.
        while bytes.fill_buf()?.first().is_some_and(u8::is_ascii_whitespace) {
            bytes.consume(1);
        }
        if each(shot)?.is_break() || PictureFormat::of(&peek(&mut bytes)?).ok().flatten() != Some(format) {
            return Ok(());
        }
    }
}

fn peek(bytes: &mut Reader) -> Result<Vec<u8>> {
    let mut start = Vec::new();
    bytes.take(SIGNATURE_BYTES as u64).read_to_end(&mut start)?;
    bytes.seek_relative(-(start.len() as i64))?;
    Ok(start)
}

struct Decoder<'a> {
    format: PictureFormat,
    job: &'a Job,
    keep: &'a dyn Fn((usize, usize)) -> Result<Keep>,
}

impl Decoder<'_> {
    fn damaged(&self, cause: impl Display) -> Error {
        let (format, cause) = (self.format.name(), cause.to_string());
        let cause = cause.trim_end_matches(['.', '\n']);
        Error::input(format!("this {format} is cut off or corrupt ({cause}); make it again, or leave it out"))
    }

    fn sound<T>(&self, decoded: Result<T, impl Display>) -> Result<T> {
        decoded.map_err(|cause| self.damaged(cause))
    }

    fn shot(&self, image: &DynamicImage) -> Result<Shot> {
        let size = (image.width() as usize, image.height() as usize);
        Ok(Shot { raster: raster_of_image(image, &(self.keep)(size)?), size, timing: None })
    }

    fn check(&self, decoder: &impl ImageDecoder, bytes_a_pixel: u128) -> Result<()> {
        let (width, height) = decoder.dimensions();
        check_size((width as usize, height as usize), bytes_a_pixel, self.job)
    }

    fn still(&self, mut decoder: impl ImageDecoder) -> Result<Shot> {
        self.check(&decoder, u128::from(decoder.color_type().bytes_per_pixel()) + 4)?;
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let mut image = self.sound(DynamicImage::from_decoder(decoder))?;
        image.apply_orientation(orientation);
        self.shot(&image)
    }

    fn jpeg(&self, bytes: &mut impl Read) -> Result<Shot> {
        let mut whole = Vec::new();
        bytes.read_to_end(&mut whole)?;
        let decoder = self.sound(JpegDecoder::new(Cursor::new(&whole)))?;
        let (width, height) = decoder.dimensions();
        if !jpeg::is_whole(&whole, u64::from(width) * u64::from(height)) {
            return Err(self.damaged(format!("its data does not fill {width}x{height} pixels")));
        }
        self.still(decoder)
    }

    /// `None` for an animated PNG.
    fn png(&self, bytes: &mut Reader) -> Result<Option<Shot>> {
        let start = bytes.stream_position()?;
        let mut decoder = png::Decoder::new(&mut *bytes);
        decoder.set_transformations(png::Transformations::EXPAND);
        decoder.set_ignore_text_chunk(true);
        decoder.set_ignore_iccp_chunk(true);
        let header = self.sound(decoder.read_header_info())?;
        let (size, interlaced) = ((header.width as usize, header.height as usize), header.interlaced);
        check_size(size, if interlaced { 8 } else { 0 }, self.job)?;
        let keep = (self.keep)(size)?;
        check_size(keep.size(size), 4, self.job)?;
        let mut png = self.sound(decoder.read_info())?;
        if png.info().animation_control.is_some() {
            return Ok(bytes.seek(SeekFrom::Start(start)).map(|_| None)?);
        }
        let (color_type, depth) = png.output_color_type();
        let mut reader = RowReader::new(&keep, color_type.samples());
        let mut push = |row: &[u8]| match depth {
            png::BitDepth::Sixteen => reader.push(&row.as_chunks().0.iter().map(nearest_byte).collect::<Vec<u8>>()),
            _ => reader.push(row),
        };
        if interlaced {
            let mut whole = vec![0; png.output_buffer_size().unwrap_or_default()];
            let row_bytes = self.sound(png.next_frame(&mut whole))?.line_size;
            whole.chunks_exact(row_bytes).for_each(push);
        } else {
            while let Some(row) = self.sound(png.next_row())? {
                push(row.data());
            }
        }
        self.sound(png.finish())?;
        Ok(Some(Shot { raster: reader.finish(size), size, timing: None }))
    }

    fn apng(&self, bytes: Reader, each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>) -> Result<()> {
        let decoder = self.sound(PngDecoder::new(bytes))?;
        self.check(&decoder, BYTES_AN_ANIMATED_PIXEL)?;
        let decoder = self.sound(decoder.apng())?;
        let plays = match decoder.loop_count() {
            LoopCount::Infinite => 0,
            LoopCount::Finite(plays) => plays.get(),
        };
        self.animation(decoder.into_frames(), plays, each)
    }

    fn gif(&self, mut bytes: Reader, each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>) -> Result<()> {
        // `image` takes a GIF that plays once for one that loops. A stored count leaves out the first play.
        let plays = match self.sound(gif::Decoder::new(&mut bytes))?.repeat() {
            gif::Repeat::Infinite => 0,
            gif::Repeat::Finite(repeats) => u32::from(repeats) + 1,
        };
        bytes.rewind()?;
        let mut decoder = self.sound(GifDecoder::new(bytes))?;
        self.check(&decoder, BYTES_AN_ANIMATED_PIXEL)?;
        // A frame may claim to be larger than the canvas.
        let mut limits = image::Limits::no_limits();
        limits.max_alloc = Some(self.job.max_memory);
        self.sound(decoder.set_limits(limits))?;
        self.animation(decoder.into_frames(), plays, each)
    }

    fn animation(
        &self,
        frames: Frames,
        plays: u32,
        each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>,
    ) -> Result<()> {
        let mut outcome = Err(self.damaged("it has no frames"));
        for frame in frames {
            let frame = self.sound(frame)?;
            let timing = Some((frame.delay().into(), plays));
            outcome = Ok(());
            if each(Shot { timing, ..self.shot(&frame.into_buffer().into())? })?.is_break() {
                break;
            }
        }
        outcome
    }
}

fn nearest_byte(&sample: &[u8; 2]) -> u8 {
    ((u32::from(u16::from_be_bytes(sample)) + 128) / 257) as u8
}
