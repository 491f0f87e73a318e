//! Puts compressed frames in a GIF file.
//!
//! The file's own palette comes first, and takes up to 768 bytes. So the first frames wait until
//! one needs it, and a short animation in which none does is written without it.

use std::io::Write;

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::patch::Colors;
use crate::model::{Error, Rect, Result};
use crate::render::Beat;

/// Beside so many bytes of frames, a palette no longer matters.
const MOST_WAITING: usize = 1 << 17;

pub struct GifFile<'a> {
    /// Where the file goes, until it is begun.
    out: Option<&'a mut dyn Write>,
    encoder: Option<Encoder<&'a mut dyn Write>>,
    width: u16,
    height: u16,
    palette: Vec<u8>,
    plays: u32,
    waiting: Vec<Frame<'static>>,
    waiting_bytes: usize,
}

impl<'a> GifFile<'a> {
    pub fn new(out: &'a mut dyn Write, page: Rect, colors: &Colors, plays: u32) -> Self {
        Self {
            out: Some(out),
            encoder: None,
            width: page.width as u16,
            height: page.height as u16,
            palette: colors.global.concat(),
            plays,
            waiting: Vec::new(),
            waiting_bytes: 0,
        }
    }

    /// Adds `frame` for as long as `beat` lasts, which may take several copies.
    pub fn add(&mut self, mut frame: Frame<'static>, beat: Beat) -> Result<()> {
        for ticks in beat.shares(u16::MAX.into()) {
            frame.delay = ticks as u16;
            self.add_with_its_delay(&frame)?;
        }
        Ok(())
    }

    pub fn add_with_its_delay(&mut self, frame: &Frame<'static>) -> Result<()> {
        if let Some(encoder) = &mut self.encoder {
            return encoder.write_lzw_pre_encoded_frame(frame).map_err(failure);
        }
        self.waiting.push(frame.clone());
        self.waiting_bytes += frame.buffer.len();
        if frame.palette.is_none() || self.waiting_bytes > MOST_WAITING {
            self.begin()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        // If the file is not yet begun, no frame has needed its palette.
        self.palette.clear();
        self.begin()?;
        if let Some(encoder) = self.encoder {
            encoder.into_inner().map_err(failure)?;
        }
        Ok(())
    }

    /// Writes the header and the frames that wait, unless that has been done.
    fn begin(&mut self) -> Result<()> {
        let Some(out) = self.out.take() else {
            return Ok(());
        };
        let mut encoder =
            Encoder::new(out, self.width, self.height, &self.palette).map_err(failure)?;
        if let Some(repeat) = repeat_of(self.plays) {
            encoder.set_repeat(repeat).map_err(failure)?;
        }
        for frame in std::mem::take(&mut self.waiting) {
            encoder
                .write_lzw_pre_encoded_frame(&frame)
                .map_err(failure)?;
        }
        self.encoder = Some(encoder);
        Ok(())
    }
}

/// A GIF counts the plays after the first, and says nothing if there are none.
fn repeat_of(plays: u32) -> Option<Repeat> {
    match plays {
        0 => Some(Repeat::Infinite),
        1 => None,
        _ => Some(Repeat::Finite((plays - 1) as u16)),
    }
}

/// Not a `From`, which would make the `gif` crate part of the public API.
fn failure(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => error.into(),
        other => std::io::Error::other(other).into(),
    }
}
