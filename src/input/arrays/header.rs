//! Reads the header of a NumPy array, which gives its shape, its type of number and its order.

use std::io::Read;

use npyz::{DType, Endianness, NpyHeader, Order, TypeStr};

use crate::input::numbers::Element;
use crate::model::panics::decoding;
use crate::model::{Error, Result, byte_size, excerpt};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const LONGEST_HEADER: u64 = 10_000;

/// What the start of a `.npy` file says about the numbers after it.
pub struct Header {
    pub element: Element,
    pub shape: Vec<u64>,
    /// Whether the first axis changes fastest, as in Fortran.
    pub is_by_columns: bool,
    pub header_bytes: u64,
}

impl Header {
    pub fn read(bytes: &mut (impl Read + ?Sized)) -> Result<Self> {
        let whole = whole_header(bytes)?;
        let header = decoding(|| NpyHeader::from_reader(&whole[..]).map_err(|_| damaged()))?;
        let element = match header.dtype() {
            _ if header.uses_pickled_array() => refusal(
                "pickled objects, which are not read",
                "save numbers, with a call for each frame if their sizes differ",
            ),
            DType::Plain(kind) => element_of(&kind),
            _ => refusal("records", "save one of their fields"),
        }?;
        let is_by_columns = header.order() == Order::Fortran;
        Ok(Self {
            element,
            shape: header.shape().into(),
            is_by_columns,
            header_bytes: whole.len() as u64,
        })
    }

    /// The bytes of the header and the numbers.
    pub fn total_bytes(&self) -> u128 {
        let count: u128 = self.shape.iter().map(|&side| u128::from(side)).product();
        u128::from(self.header_bytes) + count * self.element.size() as u128
    }

    pub fn cut_off_error(&self) -> Error {
        let shape = shape_text(&self.shape);
        let bytes = byte_size(self.total_bytes());
        Error::input(format!(
            "this array is cut off: its shape {shape} needs {bytes}"
        ))
        .remedy("save it again")
    }
}

fn refusal(what: &str, remedy: &str) -> Result<Element> {
    Err(Error::input(format!("this array holds {what}")).remedy(remedy))
}

/// For a type that is spelt as in a header, such as `<f8`.
pub fn element_named(name: &str) -> Result<Element> {
    name.parse().map_or_else(
        |_| refusal(&format!("the type {}", excerpt(name)), "give numbers"),
        |it| element_of(&it),
    )
}

fn element_of(kind: &TypeStr) -> Result<Element> {
    let letter = kind.type_char().to_str().as_bytes()[0];
    let is_big_endian = kind.endianness() == Endianness::Big;
    match (
        Element::new(letter, kind.size_field(), is_big_endian),
        letter,
    ) {
        (Some(element), _) => Ok(element),
        (_, b'c') => refusal(
            "complex numbers",
            "save their magnitude, their angle or their real part",
        ),
        (_, b'S' | b'U') => refusal("text", "print its rows, or save numbers"),
        _ => refusal(
            &format!("the type {}", excerpt(&kind.to_string())),
            "save it with .astype(float)",
        ),
    }
}

/// As Python prints it.
pub fn shape_text(shape: &[u64]) -> String {
    let sides: Vec<String> = shape.iter().map(u64::to_string).collect();
    format!(
        "({}{})",
        sides.join(", "),
        if sides.len() == 1 { "," } else { "" }
    )
}

fn damaged() -> Error {
    Error::input("an array's header is cut off or corrupt").remedy("save it again")
}

/// Reads the bytes of a header, and makes them fit for the parser.
fn whole_header(bytes: &mut (impl Read + ?Sized)) -> Result<Vec<u8>> {
    // Two bytes of version follow the magic word.
    let start = read_exactly(bytes, MAGIC.len() as u64 + 2)?;
    if !start.starts_with(MAGIC) {
        return Err(
            Error::input("something that is no array stands where one should start")
                .remedy("write only arrays there"),
        );
    }

    // The length of the text is little-endian. It has 2 bytes in version 1, and 4 in later ones.
    let is_version_1 = start[MAGIC.len()] == 1;
    let length_bytes = read_exactly(bytes, if is_version_1 { 2 } else { 4 })?;
    let length = length_bytes
        .iter()
        .rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    if length > LONGEST_HEADER {
        return Err(damaged());
    }

    let mut text = read_exactly(bytes, length)?;
    check_text(&String::from_utf8_lossy(&text))?;
    // Python 2 put an L after each long integer, which the parser does not know.
    for at in 1..text.len() {
        if text[at] == b'L' && text[at - 1].is_ascii_digit() {
            text[at] = b' ';
        }
    }
    Ok([start, length_bytes, text].concat())
}

fn read_exactly(bytes: &mut (impl Read + ?Sized), count: u64) -> Result<Vec<u8>> {
    let mut found = Vec::new();
    bytes.take(count).read_to_end(&mut found)?;
    if (found.len() as u64) < count {
        return Err(damaged());
    }
    Ok(found)
}

/// The parser trusts its input: it recurses without limit, and lets products overflow. So text that
/// would make it do either is refused here.
fn check_text(text: &str) -> Result<()> {
    // NumPy writes neither arithmetic nor numbers in other bases.
    let lowercase = text.to_lowercase();
    let has_other_base = ["0x", "0o", "0b"]
        .iter()
        .any(|base| lowercase.contains(base));
    if bracket_depth(text) > 4 || text.contains(['+', '\\']) || has_other_base {
        return Err(damaged());
    }

    // The product of all its numbers, the size of an element among them, bounds the array's bytes.
    let text = text.replace('_', "");
    let numbers = text
        .split(|it: char| !it.is_ascii_digit())
        .filter_map(|digits| digits.parse::<f64>().ok());
    let most_bytes: f64 = numbers.map(|number| number.max(1.0)).product();
    if most_bytes > 1e18 {
        return Err(
            Error::limit("this array's header claims more numbers than any file holds")
                .remedy("save it again"),
        );
    }
    Ok(())
}

/// The most brackets that are open at once.
fn bracket_depth(text: &str) -> usize {
    let mut depth: usize = 0;
    let mut deepest = 0;
    for character in text.chars() {
        match character {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
    }
    deepest
}
