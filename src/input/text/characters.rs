//! Sets of characters, which compare in a few instructions while they are ASCII.

use crate::model::symbol::{Head, Length, columns_of, stands_alone};

/// A set of characters. White space is never in it.
#[derive(Debug, Clone, Default)]
pub struct Characters {
    ascii: u128,
    /// Sorted.
    others: Vec<char>,
}

impl Characters {
    pub fn of(text: &str) -> Self {
        const VISIBLE: u128 = u128::MAX << b'!';
        let mut present = [0; 256];
        text.bytes().for_each(|byte| present[usize::from(byte)] = 1);
        // The product gathers eight bytes of 0 or 1 into its top eight bits.
        let eights: &[[u8; 8]] = present.as_chunks().0;
        let bits = |at: usize| {
            (u64::from_le_bytes(eights[at]).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
        };
        let ascii = u128::from_le_bytes(std::array::from_fn(bits)) & VISIBLE;
        let mut set = Self {
            ascii,
            others: Vec::new(),
        };
        if !text.is_ascii() {
            set.insert_others(text);
        }
        set
    }

    fn insert_others(&mut self, text: &str) {
        // A row has few kinds of cell, so nearly every character is among the latest that were new.
        let mut latest = [Head::of(b" "); 8];
        let mut at = 0;
        while at < text.len() {
            let head = Head::of(&text.as_bytes()[at..]).first();
            if !latest
                .iter()
                .fold(head.length() == 1, |any, &known| any | (known == head))
            {
                latest.rotate_right(1);
                latest[0] = head;
                text[at..]
                    .chars()
                    .take(1)
                    .filter(|it| !it.is_whitespace())
                    .for_each(|other| self.insert(other));
            }
            at += head.length();
        }
    }

    /// The length of `text`, whose characters these are. Where they are simple and alike, counting
    /// bytes tells it.
    pub fn length_of(&self, text: &str) -> Length {
        let columns = |character: &char| columns_of(character.encode_utf8(&mut [0; 4]));
        let Some(width) = self.others.first().map(columns) else {
            return Length::of(text);
        };
        if !self
            .others
            .iter()
            .all(|other| stands_alone(*other) && columns(other) == width)
        {
            return Length::of(text);
        }
        let glyphs = text.chars().count();
        let ascii = text.bytes().filter(u8::is_ascii).count();
        Length {
            glyphs,
            columns: ascii + width * (glyphs - ascii),
        }
    }

    pub fn insert_first_of(&mut self, glyph: &str) {
        match glyph.chars().next() {
            Some(first) if first.is_ascii() => self.ascii |= 1 << u32::from(first),
            Some(first) => self.insert(first),
            None => {}
        }
    }

    fn insert(&mut self, other: char) {
        if let Err(at) = self.others.binary_search(&other) {
            self.others.insert(at, other);
        }
    }

    pub fn add(&mut self, more: &Self) {
        self.ascii |= more.ascii;
        more.others.iter().for_each(|&other| self.insert(other));
    }

    pub fn len(&self) -> usize {
        self.ascii.count_ones() as usize + self.others.len()
    }

    pub fn contains(&self, character: char) -> bool {
        match u32::from(character) {
            code @ ..128 => self.ascii >> code & 1 == 1,
            _ => self.others.binary_search(&character).is_ok(),
        }
    }

    /// How many characters are in both sets.
    pub fn shared(&self, other: &Self) -> usize {
        (self.ascii & other.ascii).count_ones() as usize
            + self.others.iter().filter(|&&it| other.contains(it)).count()
    }

    pub fn holds_all(&self, other: &Self) -> bool {
        other.shared(self) == other.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = char> + '_ {
        let lower = |&bits: &u128| Some(bits & bits.wrapping_sub(1));
        let ascii = std::iter::successors(Some(self.ascii), lower).take_while(|&bits| bits != 0);
        ascii
            .map(|bits| char::from(bits.trailing_zeros() as u8))
            .chain(self.others.iter().copied())
    }

    pub fn has_digits(&self) -> bool {
        self.ascii >> b'0' & 0x3ff != 0
    }
}
