//! LZW for large frames of many colours, which steps through three parts of the frame at once.
//!
//! In such a frame nearly every other pixel ends a string, and no processor can predict which. A
//! search with no branch avoids that cost, but then each look-up waits for the one before. So the
//! frame is cut into *lanes*, each with its own dictionary, and one loop takes a pixel of each. The
//! waits then overlap. A code that clears the dictionary joins each lane's codes to the next's.

use std::hint::select_unpredictable;

use super::{CODES, Codes, Lesson, TRIAL};

const LANES: usize = 3;
/// With fewer pixels, the dictionaries that each lane leaves unfinished cost too many bytes.
pub const FEWEST_PIXELS: usize = 1 << 17;

/// A string and the low four bits of a colour choose a slot. It holds the colour's high four bits
/// above their code, or else 0. If another string has the slot, this one is never found, which
/// costs under 1% in size and spares a branch.
const SLOTS: usize = 16 * CODES;
/// The room for codes that wait to be written, each at the code that it teaches.
const WAITING: usize = (CODES + TRIAL as usize).next_power_of_two();

/// What each colour does to a string, to give their slot. Colours that share their low bits move
/// the string by different amounts, so that they seldom clash.
const SHIFTS: [u16; 256] = {
    let mut shifts = [0; 256];
    let mut color = 0;
    while color < 256 {
        shifts[color] = ((color % 16) * CODES + (color / 16 * 2519) % CODES) as u16;
        color += 1;
    }
    shifts
};

/// Compresses `pixels`, whose indices are below `colors`. There must be one for each lane.
pub fn compress_in_lanes(pixels: &[u8], colors: usize) -> Vec<u8> {
    let length = pixels.len() / LANES;
    let parts: [&[u8]; LANES] = std::array::from_fn(|lane| &pixels[lane * length..][..length]);
    let mut lanes: [Lane; LANES] = std::array::from_fn(|_| Lane::new(colors));
    let mut cursors: [Cursor; LANES] = std::array::from_fn(|lane| Cursor {
        matched: parts[lane][0].into(),
        next: lanes[lane].first,
    });
    #[allow(
        clippy::needless_range_loop,
        reason = "each lane has its own pixel at that place"
    )]
    for at in 1..length {
        for lane in 0..LANES {
            lanes[lane].step(&mut cursors[lane], parts[lane][at], at);
        }
    }
    let last = LANES - 1;
    for (at, &color) in (length..).zip(&pixels[LANES * length..]) {
        lanes[last].step(&mut cursors[last], color, at);
    }

    let mut joined = Codes::new(colors);
    for (index, (lane, cursor)) in lanes.iter_mut().zip(cursors).enumerate() {
        lane.codes
            .write_quietly(&lane.waiting[lane.first..cursor.next]);
        lane.codes.end(cursor.matched.into(), index == last);
        joined.output.append(&lane.codes.output);
    }
    joined.output.finish()
}

/// The part of a lane that changes with each pixel. It is apart so that it stays in registers.
#[derive(Clone, Copy)]
struct Cursor {
    /// The string matched so far.
    matched: u16,
    /// The code that the next string would get. It runs on past the last.
    next: usize,
}

struct Lane {
    slots: Box<[u16; SLOTS]>,
    /// What a slot must hold in order to learn a string: 0, or once the dictionary is full, a
    /// number that none holds.
    vacant: u32,
    /// The codes from `first` on wait here. They are written together when `due` is reached.
    waiting: Box<[u16; WAITING]>,
    first: usize,
    due: usize,
    codes: Codes,
}

impl Lane {
    fn new(colors: usize) -> Self {
        let mut lane = Self {
            slots: bytemuck::zeroed_box(),
            vacant: 0,
            waiting: bytemuck::zeroed_box(),
            first: 0,
            due: 0,
            codes: Codes::after_a_clear(colors),
        };
        lane.start_waiting();
        lane
    }

    /// Takes in the lane's pixel number `at`.
    #[inline(always)]
    fn step(&mut self, cursor: &mut Cursor, color: u8, at: usize) {
        let slot = &mut self.slots[usize::from(cursor.matched ^ SHIFTS[usize::from(color)])];
        let held = *slot;
        let tag = u16::from(color & 0xf0) << 8;
        let code = held ^ tag;
        let is_found = code.wrapping_sub(1) < CODES as u16 - 1;
        *slot = select_unpredictable(
            u32::from(held) == self.vacant,
            tag | cursor.next as u16,
            held,
        );
        self.waiting[cursor.next % WAITING] = cursor.matched;
        cursor.next += usize::from(!is_found);
        cursor.matched = select_unpredictable(is_found, code, color.into());
        if cursor.next == self.due {
            cursor.next = self.write_waiting(at);
        }
    }

    /// Writes the codes that are due, which hold so many `pixels`, and gives the next code.
    #[cold]
    fn write_waiting(&mut self, pixels: usize) -> usize {
        let last = self.due - 1;
        self.codes.write_quietly(&self.waiting[self.first..last]);
        if let Lesson::Clear = self.codes.write(self.waiting[last].into(), pixels as u64) {
            self.slots.fill(0);
        }
        self.start_waiting();
        self.first
    }

    fn start_waiting(&mut self) {
        self.first = self.codes.next;
        self.due = self.first + self.codes.quiet_count() + 1;
        self.vacant = if self.codes.next == CODES {
            u32::MAX
        } else {
            0
        };
    }
}
