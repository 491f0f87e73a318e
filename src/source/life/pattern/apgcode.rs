//! Catagolue's names of objects, such as `xq4_153`: strips five cells high, a character for each
//! column.

use super::{Line, Sketch};
use crate::model::{Result, excerpt};

/// The prefix and the cells, and any rule after a slash, as Catagolue's addresses have it.
pub fn parts(text: &str) -> Option<(&str, &str, Option<&str>)> {
    let (code, rule) = text
        .split_once('/')
        .map_or((text, None), |(code, rule)| (code, Some(rule)));
    let (prefix, cells) = code.split_once('_')?;
    let number = ["xs", "xp", "xq", "yl"]
        .iter()
        .find_map(|kind| prefix.strip_prefix(kind))?;
    (!number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()))
        .then_some((prefix, cells, rule))
}

pub fn read(line: Line, sketch: &mut Sketch) -> Result<()> {
    let fault = |cause: &str| line.fault(format!("the apgcode {} {cause}", excerpt(line.text)));
    let Some((prefix, cells, _)) = parts(line.text)
        .filter(|(prefix, cells, _)| prefix.starts_with('x') && !cells.contains('_'))
    else {
        return Err(fault(
            "is of a kind that is not supported; give an xs, xp or xq code of two states, or RLE",
        ));
    };
    let mut digits = cells.chars().map(|symbol| {
        symbol
            .to_digit(36)
            .ok_or_else(|| fault("has more than letters and digits"))
    });
    let mut x = 0;
    let mut top = 0;
    let mut size = [0, 0];
    let mut count = 0;
    while let Some(digit) = digits.next() {
        match digit? {
            32 => x += 2,
            33 => x += 3,
            34 => {
                x += 4 + i128::from(
                    digits
                        .next()
                        .ok_or_else(|| fault("ends in y; is it cut short?"))??,
                )
            }
            35 => (x, top) = (0, top + 5),
            column => {
                for y in (0..5).filter(|y| column >> y & 1 == 1) {
                    sketch.run(x, top + y, 1, 1)?;
                    (size, count) = ([size[0].max(x + 1), size[1].max(top + y + 1)], count + 1);
                }
                x += 1;
            }
        }
    }
    if cells.is_empty()
        || prefix
            .strip_prefix("xs")
            .is_some_and(|stated| stated.parse() != Ok(count))
    {
        return Err(fault(&format!("has {count} live cells; is it cut short?")));
    }
    sketch.place_by_size(size[0], size[1]);
    Ok(())
}
