//! The one loop over the pictures in a file or a pipe, which may be of any formats.
//!
//! No reader can make it spin. A reader cannot seek to before its own picture, the next picture
//! starts later than the last one did, and each frame must be paid for with bytes that were really
//! read.

use std::cell::Cell;
use std::io::BufReader;
use std::ops::ControlFlow;

use super::file::PictureFile;
use super::format::{PictureFormat, READABLE, is_marked_netpbm};
use super::part::Part;
use super::readers;
use super::rows::{Keep, Shot};
use super::sink::{Sink, Stop};
use crate::model::panics::{decoding, outside_decoder};
use crate::model::{Encoding, Error, Job, Message, Notes, ReadSeek, Result};

/// No format has a frame in fewer bytes. `P1 1 1 0` is the shortest.
const LEAST_FRAME_BYTES: u64 = 8;

type Reader = fn(&mut Part, &mut Sink) -> Result<(), Stop>;

/// Hands each frame of `file`, of which there is at least one, to `each`. It returns the notes on
/// the file.
pub fn each_shot(
    file: Box<dyn ReadSeek>,
    job: &Job,
    keep: &dyn Fn((usize, usize)) -> Result<Keep>,
    each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>,
) -> Result<Vec<Message>> {
    each_shot_by(readers::read, file, job, keep, each)
}

fn each_shot_by(
    read: Reader,
    file: Box<dyn ReadSeek>,
    job: &Job,
    keep: &dyn Fn((usize, usize)) -> Result<Keep>,
    each: &mut dyn FnMut(Shot) -> Result<ControlFlow<()>>,
) -> Result<Vec<Message>> {
    let mut bytes = without_byte_order_mark(file, job)?;
    let notes = Notes::default();
    for number in 1u64.. {
        let skipped = Cell::new(0);
        let mut gap = Part::new(&mut bytes, &skipped);
        let Some(format) = gap.skip_padding()? else {
            match gap.peek()? {
                rest if number == 1 => return Err(no_picture(&rest, gap.place())),
                rest if rest.is_empty() => {}
                _ => {
                    _ = notes.add(
                        &"the bytes after the last picture are no picture, and are left out".into(),
                    )
                }
            }
            break;
        };
        let reached = Cell::new(0);
        let mut frames = 0;
        let mut paid = |shot| {
            frames += 1;
            if frames * LEAST_FRAME_BYTES > reached.get() {
                return Err(format.damaged("its frames lead in a circle"));
            }
            outside_decoder(|| each(shot))
        };
        let mut part = Part::new(&mut bytes, &reached);
        let mut sink = Sink {
            format,
            job,
            keep,
            each: &mut paid,
            notes: &notes,
        };
        let fault = match decoding(|| read(&mut part, &mut sink)) {
            Ok(()) if frames > 0 && part.place() > 0 => continue,
            Ok(()) => format.damaged("it has no frames"),
            Err(Stop::Enough) => break,
            Err(Stop::Damaged(cause)) => format.damaged(&cause),
            Err(Stop::Lacking(what)) => format.lacking(&what),
            Err(Stop::Failed(error)) => return Err(error),
        };
        return Err(if number > 1 {
            fault.at(format!("picture {number}"))
        } else {
            fault
        });
    }
    Ok(notes.take())
}

/// A plain PPM is text, which Windows may have saved as UTF-16.
fn without_byte_order_mark(
    file: Box<dyn ReadSeek>,
    job: &Job,
) -> Result<BufReader<Box<dyn ReadSeek>>> {
    let mut bytes = BufReader::with_capacity(1 << 15, file);
    if !is_marked_netpbm(&Part::new(&mut bytes, &Cell::new(0)).peek()?) {
        return Ok(bytes);
    }
    let text = Encoding::default().as_utf8(bytes);
    Ok(BufReader::new(
        PictureFile::of_pipe(String::new(), Box::new(text), false, job)?.open(job)?,
    ))
}

fn no_picture(start: &[u8], padding: u64) -> Error {
    match PictureFormat::of(start) {
        Err(unread) => unread,
        Ok(_) if start.is_empty() && padding == 0 => Error::input("the file is empty")
            .remedy("make it again")
            .remedy("leave it out"),
        Ok(_) => Error::input(format!("this is not a {READABLE} picture")).remedy("leave it out"),
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Seek, SeekFrom};

    use super::*;

    #[test]
    fn a_reader_that_panics_gives_an_error() {
        let panics: Reader = |_, _| panic!("out of range");
        let file = Box::new(Cursor::new(b"P1 1 1 0\n"));
        let outcome = each_shot_by(
            panics,
            file,
            &Job::new(),
            &|_| Ok(Keep::default()),
            &mut |_| unreachable!(),
        );
        assert!(outcome.unwrap_err().to_string().contains("out of range"));
    }

    #[test]
    fn a_faulty_reader_cannot_spin() {
        let goes_back: Reader =
            |part, sink| readers::read(part, sink).and_then(|()| Ok(part.rewind()?));
        let goes_further_back: Reader = |part, sink| {
            readers::read(part, sink)?;
            Ok(part.seek(SeekFrom::Current(-20)).map(drop)?)
        };
        let repeats: Reader = |part, sink| loop {
            part.rewind()?;
            readers::read(part, sink)?;
        };
        let does_nothing: Reader = |_, _| Ok(());
        for reader in [goes_back, goes_further_back, repeats, does_nothing] {
            let (file, mut frames) = (Box::new(Cursor::new(b"P1 1 1 0\nP1 1 1 1\n")), 0);
            let outcome = each_shot_by(
                reader,
                file,
                &Job::new(),
                &|_| Ok(Keep::default()),
                &mut |_| {
                    frames += 1;
                    assert!(frames <= 2);
                    Ok(ControlFlow::Continue(()))
                },
            );
            assert!(outcome.unwrap_err().to_string().contains("corrupt"));
        }
    }
}
