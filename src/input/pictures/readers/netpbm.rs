//! Reads a picture in one of the Netpbm formats: PBM, PGM, PPM or PAM.

use std::io::{self, BufRead, Read};

use image::codecs::pnm::PnmDecoder;

use crate::input::pictures::part::Part;
use crate::input::pictures::sink::{Sink, Stop};

pub fn read(part: &mut Part, sink: &mut Sink) -> Result<(), Stop> {
    let is_plain = matches!(part.peek()?[..], [_, b'1'..=b'3', ..]);
    if is_plain {
        decode(Uncommented(part), sink)
    } else {
        decode(part, sink)
    }
}

fn decode(bytes: impl Read, sink: &mut Sink) -> Result<(), Stop> {
    let decoder = PnmDecoder::new(bytes)?;
    let white = decoder.header().maximal_sample();
    sink.still(Box::new(decoder), Some(white))
}

/// Gives a line end for each comment, since the decoder takes them only among the header's numbers.
struct Uncommented<R>(R);

impl<R: BufRead> Read for Uncommented<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let (Some(slot), Some(&byte)) = (buffer.first_mut(), self.0.fill_buf()?.first()) else {
            return Ok(0);
        };
        self.0.consume(1);
        *slot = byte;
        if byte == b'#' {
            (&mut self.0)
                .bytes()
                .find(|byte| matches!(byte, Ok(b'\n' | b'\r') | Err(_)))
                .transpose()?;
            *slot = b'\n';
        }
        Ok(1)
    }
}
