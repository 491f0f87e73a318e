//! Reads the formats Life 1.05 and Life 1.06, which give the coordinates of their cells.

use super::{Sketch, integer, lines, rows};
use crate::model::{Result, excerpt};

/// Two numbers, as `3 -4`, `3,-4` or `(3, -4)`.
pub fn pair(text: &str) -> Option<[i128; 2]> {
    let mut words = text
        .split([' ', '\t', ',', ';', '(', ')'])
        .filter(|word| !word.is_empty());
    let pair = [integer(words.next()?)?, integer(words.next()?)?];
    words.next().is_none().then_some(pair)
}

pub fn opens_block(text: &str) -> bool {
    text.strip_prefix("#P")
        .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
}

/// Life 1.05: blocks of `.` and `*`, each under `#P x y`.
pub fn read_blocks(text: &str, sketch: &mut Sketch) -> Result<()> {
    let [mut left, mut y] = [0, 0];
    for line in lines(text) {
        if opens_block(line.text) {
            let place = if line.text == "#P" {
                Some([0, 0])
            } else {
                pair(&line.text[2..])
            };
            [left, y] =
                place.ok_or_else(|| line.fault("#P needs two whole numbers, as in #P -1 5"))?;
        } else if !line.is_remark() {
            rows::draw(line, rows::STARS, [left, y], sketch)?;
            y = y.saturating_add(1);
        }
    }
    Ok(())
}

/// Life 1.06: `x y` on each line.
pub fn read_pairs(text: &str, sketch: &mut Sketch) -> Result<()> {
    for line in lines(text).filter(|line| !line.is_remark()) {
        let [x, y] = pair(line.text).ok_or_else(|| {
            line.fault(format!("{} is not a cell of Life 1.06", excerpt(line.text)))
                .remedy("write two whole numbers, as -1 5")
        })?;
        sketch.run(x, y, 1, 1).map_err(|error| line.place(error))?;
    }
    Ok(())
}
