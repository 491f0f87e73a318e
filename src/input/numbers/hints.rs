//! Notes for frames of numbers that may have been meant in another way: as lists of places, as
//! colours, as several frames, or as a table with a header.

use rustc_hash::FxHashSet;

use super::{Field, counts_from, is_even};
use crate::input::recording::Recording;
use crate::model::{Message, grouped, words};
use crate::settings::{POINTS, ROWS};

/// For rows that may be many frames with nothing between them.
pub fn uncut(recording: &Recording) -> Option<Message> {
    let (width, height) = recording.largest();
    (recording.len() == 1 && height >= 12.max(2 * width + 1)).then(|| {
        words!(
            "nothing ends a frame, so there is one of {} rows",
            grouped(height)
        )
        .remedy(words!("{} N cuts it into frames of N", ROWS))
    })
}

/// Lists of places are laid out just as narrow grids of numbers are.
pub fn places(field: &Field) -> Option<Message> {
    let column = |at: usize| field.rows().map(|row| row[at]).collect::<Vec<_>>();
    let is_scan = |along: usize| {
        is_even(&column(along)) && column(1 - along).windows(2).all(|pair| pair[0] == pair[1])
    };
    let is_listing = || {
        let pairs: FxHashSet<_> = field
            .rows()
            .map(|row| [row[0], row[1]].map(f64::to_bits))
            .collect();
        field.height >= 8 && pairs.len() == field.height
    };
    let columns = match field.width {
        _ if field.height <= 2 => return None,
        2 if field
            .numbers
            .iter()
            .any(|&number| number != 0.0 && number != 1.0) =>
        {
            "x and y"
        }
        3 if field.height > 3 && (is_scan(0) || is_scan(1)) || is_listing() => "x, y and a value",
        _ => return None,
    };
    Some(
        words!("each number is drawn as a cell")
            .remedy(words!("if the rows are {columns}, give {}", POINTS)),
    )
}

/// For printed numbers that may be places, colours, or have a header that nothing proves to be one.
pub fn other_meanings(field: &Field) -> impl Iterator<Item = Message> {
    let greatest = field.numbers.iter().copied().fold(0.0, f64::max);
    let is_varied = || {
        field
            .numbers
            .iter()
            .map(|it| it.to_bits())
            .collect::<FxHashSet<_>>()
            .len()
            >= 10
    };
    let are_colors = match field.width {
        _ if field.numbers.iter().any(|number| number.fract() != 0.0) => false,
        3 => greatest <= 255.0 && (greatest >= 100.0 || field.height >= 8 && is_varied()),
        4 => greatest == 255.0,
        _ => false,
    };
    let colors = || {
        words!("each number is drawn as a cell")
            .remedy("if the rows are red, green and blue, print one number a cell")
            .remedy("give pictures or an array")
    };
    places(field)
        .into_iter()
        .chain(are_colors.then(colors))
        .chain(header(field).filter(|_| field.width > 2))
}

/// For a first row that is drawn, though it counts as pandas's header does.
pub fn header(field: &Field) -> Option<Message> {
    let is_headed = field.width > 1
        && counts_from(0.0, field.rows().take(1).flatten().copied())
        && field
            .rows()
            .nth(1)
            .is_some_and(|second| field.width == 2 || !is_even(second));
    is_headed.then(|| {
        words!("the first row counts from 0, and is drawn")
            .remedy("if it is a header, save the table without it")
    })
}
