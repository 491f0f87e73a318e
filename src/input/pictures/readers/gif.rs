//! Reads the frames of a GIF, with their delays.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::time::Duration;

use gif::{ColorOutput, DecodeOptions, DecodingError, DisposalMethod, Repeat};

use crate::input::pictures::canvas::{Canvas, Disposal, Patch};
use crate::input::pictures::part::Part;
use crate::input::pictures::samples::Samples;
use crate::input::pictures::sink::{Sink, Stop, check_size};

const EXTENSION: u8 = 0x21;
const IMAGE: u8 = 0x2c;
const TRAILER: u8 = 0x3b;
/// The two extensions that bear on the frames.
const CONTROL: u8 = 0xf9;
const APPLICATION: u8 = 0xff;

impl From<DecodingError> for Stop {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::Io(error) => error.into(),
            _ => Self::damaged(error),
        }
    }
}

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    let mut blocks = Blocks {
        part,
        next: Next::Header,
        ready: VecDeque::new(),
        awaits_image: false,
    };
    let mut options = DecodeOptions::new();
    options.set_color_output(ColorOutput::RGBA);
    let mut gif = options.read_info(&mut blocks)?;
    // A stored count leaves out the first play.
    let plays = match gif.repeat() {
        Repeat::Infinite => 0,
        Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    let mut canvas = Canvas::new(
        (gif.width().into(), gif.height().into()),
        Samples::new(4, 8),
        plays,
        sink,
    )?;
    while let Some(frame) = gif.next_frame_info()?.cloned() {
        // A frame may be empty, or claim to be larger than the canvas.
        check_size(
            (frame.width.max(1).into(), frame.height.max(1).into()),
            4,
            sink.job,
        )?;
        let mut bytes = vec![0; gif.buffer_size()];
        gif.read_into_buffer(&mut bytes)?;
        let patch = Patch {
            left: frame.left.into(),
            top: frame.top.into(),
            width: frame.width.into(),
            pixels: bytes.as_chunks().0,
            blends: true,
            disposal: match frame.dispose {
                DisposalMethod::Any | DisposalMethod::Keep => Disposal::Keep,
                DisposalMethod::Background => Disposal::Clear,
                DisposalMethod::Previous => Disposal::Restore,
            },
            delay: Duration::from_millis(10 * u64::from(frame.delay)),
        };
        canvas.show(&patch, sink)?;
    }
    if blocks.next == (Next::End { has_trailer: false }) {
        sink.note(
            "the GIF lacks its closing byte; its frames are whole, but there may have been more",
        );
    }
    Ok(())
}

/// One GIF as the decoder needs it: with no extension that it might not know, with a trailer, and
/// with nothing after.
struct Blocks<'a, 'b> {
    part: &'a mut Part<'b>,
    next: Next,
    ready: VecDeque<u8>,
    /// Whether a frame's timing has come without its pixels.
    awaits_image: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Header,
    Block,
    Data { is_kept: bool },
    End { has_trailer: bool },
}

impl Blocks<'_, '_> {
    /// Reads the next piece into `piece`, unless it is left out.
    fn step(&mut self, piece: &mut Vec<u8>) -> io::Result<Next> {
        let palette_bytes = |flags: u8| {
            if flags & 0x80 == 0 {
                0
            } else {
                6 << (flags & 7)
            }
        };
        let part = &mut *self.part;
        Ok(match self.next {
            Next::Header => {
                part.append(13, piece)?;
                part.append(palette_bytes(piece[10]), piece)?;
                Next::Block
            }
            Next::Block => match part.fill_buf()?.first().copied() {
                Some(IMAGE) => {
                    part.append(10, piece)?;
                    part.append(palette_bytes(piece[9]) + 1, piece)?;
                    self.awaits_image = false;
                    Next::Data { is_kept: true }
                }
                Some(EXTENSION) => {
                    let [_, label] = part.array()?;
                    let is_kept = matches!(label, CONTROL | APPLICATION);
                    piece.extend([EXTENSION, label].into_iter().filter(|_| is_kept));
                    self.awaits_image |= label == CONTROL;
                    Next::Data { is_kept }
                }
                Some(TRAILER) => part
                    .append(1, piece)
                    .map(|()| Next::End { has_trailer: true })?,
                // Some writers end a block twice.
                Some(0) => part.array::<1>().map(|_| Next::Block)?,
                Some(_) if part.format_ahead()?.is_none() => {
                    return Err(io::Error::other("a block is of no known kind"));
                }
                _ if self.awaits_image => return Err(io::ErrorKind::UnexpectedEof.into()),
                _ => {
                    piece.push(TRAILER);
                    Next::End { has_trailer: false }
                }
            },
            Next::Data { is_kept } => {
                let [length] = part.array()?;
                piece.push(length);
                part.append(length.into(), piece)?;
                piece.retain(|_| is_kept);
                if length == 0 { Next::Block } else { self.next }
            }
            end @ Next::End { .. } => end,
        })
    }
}

impl Read for Blocks<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() && !matches!(self.next, Next::End { .. }) {
            let mut piece = Vec::from(std::mem::take(&mut self.ready));
            self.next = self.step(&mut piece)?;
            self.ready = piece.into();
        }
        self.ready.read(buffer)
    }
}
