//! Reads the header of a NumPy array, which gives its shape, its type of number and its order.

use std::io::Read;

use npyz::{DType, Endianness, NpyHeader, Order, TypeStr};

use crate::input::numbers::Element;
use crate::model::panics::decoding;
use crate::model::{Error, Result, byte_size, excerpt};

pub const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy's own limit.
const LONGEST_HEADER: u64 = 10_000;

pub struct Header {
    pub element: Element,
    pub shape: Vec<u64>,
    /// Whether the first axis changes fastest, as in Fortran.
    pub is_by_columns: bool,
    pub length: u64,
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
            length: whole.len() as u64,
        })
    }

    /// The bytes of the header and the numbers.
    pub fn total(&self) -> u128 {
        u128::from(self.length)
            + self
                .shape
                .iter()
                .map(|&side| u128::from(side))
                .product::<u128>()
                * self.element.size() as u128
    }

    pub fn cut_off(&self) -> Error {
        let shape = shape_text(&self.shape);
        let bytes = byte_size(self.total());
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
            "save their size, their angle or their real part",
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

/// The parser trusts its input: it allocates what is claimed, recurses without limit and lets
/// products overflow. So those are checked here.
fn whole_header(bytes: &mut (impl Read + ?Sized)) -> Result<Vec<u8>> {
    let mut whole = Vec::new();
    let mut more = |count: u64| match bytes.take(count).read_to_end(&mut whole)? as u64 == count {
        true => Ok(whole[whole.len() - count as usize..].to_vec()),
        false => Err(damaged()),
    };
    let start = more(8)?;
    if !start.starts_with(MAGIC) {
        return Err(
            Error::input("something that is no array stands where one should start")
                .remedy("write only arrays there"),
        );
    }
    let length = more(if start[6] == 1 { 2 } else { 4 })?
        .iter()
        .rfold(0, |sum, &byte| sum << 8 | u64::from(byte));
    let text = String::from_utf8_lossy(&more(if length <= LONGEST_HEADER {
        length
    } else {
        return Err(damaged());
    })?)
    .into_owned();
    let mut depths = text.chars().scan(0, |depth, it| {
        *depth = (*depth + i32::from("([{".contains(it)) - i32::from(")]}".contains(it))).max(0);
        Some(*depth)
    });
    // NumPy writes neither arithmetic nor numbers in other bases.
    if depths.any(|depth| depth > 4)
        || text.contains(['+', '\\'])
        || ["0x", "0o", "0b"]
            .iter()
            .any(|base| text.to_lowercase().contains(base))
    {
        return Err(damaged());
    }
    let numbers = text.replace('_', "");
    let sides = numbers
        .split(|it: char| !it.is_ascii_digit())
        .filter_map(|digits| digits.parse::<f64>().ok());
    if sides.map(|side| side.max(1.0)).product::<f64>() > 1e18 {
        return Err(
            Error::limit("this array's header claims more numbers than any file holds")
                .remedy("save it again"),
        );
    }
    // Python 2 put an L after each long integer, which the parser does not know.
    for at in whole.len() - length as usize..whole.len() {
        if whole[at] == b'L' && whole[at - 1].is_ascii_digit() {
            whole[at] = b' ';
        }
    }
    Ok(whole)
}
