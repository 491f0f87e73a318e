//! LZW a pixel at a time. Where runs are short, their ends are the branches that a processor cannot foresee, and this
//! has none.

use super::{CODES, Codes, Lesson};

pub struct Tree {
    /// By colour and string, the code of the two together, or 0. In that order, no sum stands between one look-up and
    /// the next.
    longer: Vec<[u16; CODES]>,
    used: Vec<(u8, u16)>,
    /// The string matched so far, once there is a pixel.
    matched: Option<usize>,
    pixels: u64,
    codes: Codes,
}

impl Tree {
    /// For pixels below `colors`.
    pub fn new(colors: usize) -> Self {
        Self { longer: vec![[0; CODES]; colors], used: Vec::new(), matched: None, pixels: 0, codes: Codes::new(colors) }
    }

    /// `row` is not empty.
    pub fn extend(&mut self, row: &[u8]) {
        let (mut matched, first) = self.matched.map_or((row[0].into(), 1), |matched| (matched, 0));
        let longer = &mut self.longer[..];
        for (at, &color) in row.iter().enumerate().skip(first) {
            let code = &mut longer[usize::from(color)][matched];
            if *code != 0 {
                matched = (*code).into();
                continue;
            }
            match self.codes.write(matched, self.pixels + at as u64) {
                Lesson::Learn(new) => {
                    *code = new;
                    self.used.push((color, matched as u16));
                }
                Lesson::Ignore => {}
                Lesson::Clear => {
                    self.used.drain(..).for_each(|(color, string)| longer[usize::from(color)][usize::from(string)] = 0)
                }
            }
            matched = color.into();
        }
        (self.matched, self.pixels) = (Some(matched), self.pixels + row.len() as u64);
    }

    pub fn finish(self) -> Vec<u8> {
        self.codes.finish(self.matched.unwrap_or(0))
    }
}
