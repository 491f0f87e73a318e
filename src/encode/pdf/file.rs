//! The outer structure of a PDF file: its header, its numbered objects and its table of their
//! offsets.
//!
//! Each object is written as soon as it is added, so only the offsets stay in memory.

use std::io::Write;

use pdf_writer::{Chunk, Filter, Ref};

use crate::encode::deflate::Deflater;
use crate::model::{Error, Result, any_of, words};
use crate::settings::{DPI, SIZE};

/// The table of offsets has ten digits for each.
const MOST_BYTES: u64 = 9_999_999_999;

/// A writer of PDF objects, which numbers them and remembers where each starts.
pub struct File<'a> {
    out: &'a mut dyn Write,
    length: u64,
    /// The offset of each object, from number 1.
    offsets: Vec<u64>,
}

impl<'a> File<'a> {
    pub fn begin(out: &'a mut dyn Write) -> Result<Self> {
        let header = b"%PDF-1.6\n%\x80\x80\x80\x80\n";
        out.write_all(header)?;
        Ok(Self {
            out,
            length: header.len() as u64,
            offsets: Vec::new(),
        })
    }

    /// A number for an object that is added later.
    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Adds the one object, numbered `id`, that `describe` writes.
    pub fn put(&mut self, id: Ref, describe: impl FnOnce(&mut Chunk, Ref)) -> Result<Ref> {
        let mut chunk = Chunk::new();
        describe(&mut chunk, id);
        self.offsets[id.get() as usize - 1] = self.length;
        self.length += chunk.len() as u64;
        if self.length > MOST_BYTES {
            return Err(Error::limit("the PDF is past its format's limit of 10 GB")
                .remedy(words!("lower {}", any_of([DPI, SIZE]))));
        }
        self.out.write_all(chunk.as_bytes())?;
        Ok(id)
    }

    pub fn add(&mut self, describe: impl FnOnce(&mut Chunk, Ref)) -> Result<Ref> {
        let id = self.reserve();
        self.put(id, describe)
    }

    pub fn add_stream(&mut self, data: &Deflated) -> Result<Ref> {
        self.add(|chunk, id| {
            chunk.stream(id, &data.0).filter(Filter::FlateDecode);
        })
    }

    pub fn finish(self, catalog: Ref, info: Ref) -> Result<()> {
        let count = self.offsets.len() + 1;
        let mut table = Vec::new();
        writeln!(table, "xref\n0 {count}\n0000000000 65535 f ")?;
        self.offsets
            .iter()
            .try_for_each(|offset| writeln!(table, "{offset:010} 00000 n "))?;
        writeln!(
            table,
            "trailer\n<< /Size {count} /Root {} 0 R /Info {} 0 R >>",
            catalog.get(),
            info.get()
        )?;
        writeln!(table, "startxref\n{}\n%%EOF", self.length)?;
        Ok(self.out.write_all(&table)?)
    }
}

/// A zlib stream.
pub struct Deflated(pub Vec<u8>);

impl Deflated {
    pub fn of(data: &[u8]) -> Self {
        Self(Deflater::stream_of(data))
    }
}
