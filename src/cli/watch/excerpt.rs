//! Makes a short input out of the two ends of a long one, for the ordinary readers.
//!
//! An excerpt has the first frame and the latest few. The first brings any heading, and keeps the
//! colours of characters and the range of numbers steady from one glimpse to the next.

use super::dividers::{self, lines_of};
use super::tail::{Ends, line_count};
use crate::input::files::Holds;

/// The reader of text guesses better from several frames than from one.
const TEXT_PIECES: usize = 6;

pub struct Excerpt {
    pub bytes: Vec<u8>,
    /// Whether it was cut with no knowledge of its frames, so that the last may be unfinished.
    pub is_rough: bool,
}

impl Excerpt {
    fn of(start: &[u8], end: &[u8]) -> Self {
        Self {
            bytes: [start, end].concat(),
            is_rough: false,
        }
    }
}

/// The excerpts to try, with the best first. There are none if `ends` has too few frames. `rows` is
/// the height of a frame, if the user gave it.
pub fn excerpts(ends: &Ends, holds: Holds, rows: Option<usize>) -> Vec<Excerpt> {
    if holds != Holds::Text {
        return of_files(ends);
    }
    let places = dividers::of_text(&ends.end);
    let excerpt = if places.is_empty() {
        of_lines(ends, rows)
    } else {
        of_divided_text(ends, places)
    };
    excerpt.into_iter().collect()
}

/// The latest file may be unfinished. Its reader then fails, and the one before it is tried.
fn of_files(ends: &Ends) -> Vec<Excerpt> {
    let first_length = dividers::of_files(&ends.start, &ends.start).get(1).copied();
    let first = &ends.start[..first_length.unwrap_or(0)];
    let mut places = dividers::of_files(&ends.end, &ends.start);
    places.push(ends.end.len());
    let latest_two = places.windows(2).rev().take(2);
    latest_two
        .map(|pair| Excerpt::of(first, &ends.end[pair[0]..pair[1]]))
        .collect()
}

/// A *piece* runs from one of the dividers' `places` to the next.
fn of_divided_text(ends: &Ends, mut places: Vec<usize>) -> Option<Excerpt> {
    let text = &ends.end[..];
    if ends.is_all && places[0] > 0 {
        places.insert(0, 0);
    }
    let latest_places = &places[places.len().saturating_sub(TEXT_PIECES)..];
    if !ends.is_all && latest_places.len() < 3 {
        return None;
    }
    let end = end_of_whole_frames(text, latest_places);
    if ends.is_all {
        return Some(Excerpt::of(&[], &text[..end]));
    }
    let first_places = dividers::of_text(&ends.start);
    let first_length = first_places.into_iter().find(|&place| place > 0);
    let first = &ends.start[..first_length.unwrap_or(0)];
    Some(Excerpt::of(first, &text[latest_places[0]..end]))
}

/// The last piece counts as whole once it has as many lines as any of those before it.
fn end_of_whole_frames(text: &[u8], places: &[usize]) -> usize {
    let last_place = places[places.len() - 1];
    let earlier_pieces = places.windows(2).map(|pair| &text[pair[0]..pair[1]]);
    let usual_lines = earlier_pieces.map(line_count).max().unwrap_or(0);
    if line_count(&text[last_place..]) < usual_lines {
        last_place
    } else if text[..last_place].ends_with(b"\n") {
        whole_lines(text).len()
    } else {
        // These frames end with no line feed.
        text.len()
    }
}

/// For text in which nothing divides the frames, such as a long table.
fn of_lines(ends: &Ends, rows: Option<usize>) -> Option<Excerpt> {
    let text = whole_lines(&ends.end);
    let lines = lines_of(text);
    let first_number = ends.line_count - lines.len() as u64;
    let period = rows.unwrap_or(1) as u64;
    let mut places: Vec<usize> = lines.iter().map(|line| line.place).collect();
    places.push(text.len());
    let mut cuts = (first_number..)
        .zip(places)
        // The first line may have lost its start.
        .skip(usize::from(!ends.is_all))
        .filter(|(number, _)| number % period == 0)
        .map(|(_, place)| place);
    let latest = &text[cuts.next()?..cuts.last()?];

    let mut first_length = 0;
    if !ends.is_all {
        first_length = lines_of(&ends.start).get(period as usize)?.place;
    }
    Some(Excerpt {
        is_rough: rows.is_none(),
        ..Excerpt::of(&ends.start[..first_length], latest)
    })
}

fn whole_lines(text: &[u8]) -> &[u8] {
    let length = memchr::memrchr(b'\n', text).map_or(0, |place| place + 1);
    &text[..length]
}

#[cfg(test)]
mod tests {
    use super::super::tail::Tail;
    use super::*;

    /// The excerpts of `stream` when each of its ends is so many bytes.
    fn cut(stream: &str, length: usize, holds: Holds, rows: Option<usize>) -> Vec<String> {
        let mut tail = Tail::default();
        stream.as_bytes().chunks(7).for_each(|part| tail.push(part));
        let all = excerpts(&tail.ends(length), holds, rows).into_iter();
        all.map(|it| String::from_utf8(it.bytes).unwrap()).collect()
    }

    #[test]
    fn text_is_cut_between_frames_wherever_it_stops() {
        for (before, after, rows) in [
            ("", "\n", None),
            ("", "\r\n\r\n", None),
            ("Step 7\n", "", None),
            ("Step 7\n\n", "\n", None),
            ("", "------\n", None),
            ("\x1b[H\x1b[2J", "", None),
            ("", "", Some(3)),
        ] {
            let frame = |letter: char| format!("{before}###\n<{letter}.\n.{letter}>\n{after}");
            let earlier: String = ('a'..='y').map(frame).collect();
            let last = frame('z');
            for arrived in 0..=last.len() {
                for length in [100, 10_000] {
                    let stream = format!("{earlier}{}", &last[..arrived]);
                    let [excerpt] = &cut(&stream, length, Holds::Text, rows)[..] else {
                        panic!("{stream:?}");
                    };
                    let counts = ["###", "<", ">"].map(|part| excerpt.matches(part).count());
                    assert_eq!(counts, [counts[0]; 3], "{excerpt:?}");
                    let latest = if stream.contains("z>\n") { "z>" } else { "y>" };
                    assert!(excerpt.contains(latest), "{excerpt:?}");
                    assert!(excerpt.len() <= 2 * length);
                }
            }
        }
    }

    #[test]
    fn a_long_table_keeps_its_heading() {
        let stream = format!("step,x,y\n{}2,5,", "1,2,3\n".repeat(50));
        let expected = "step,x,y\n1,2,3\n1,2,3\n";
        assert_eq!(cut(&stream, 20, Holds::Text, None), [expected]);
    }

    #[test]
    fn the_latest_file_is_tried_and_then_the_one_before() {
        let stream = "MAGIC!aa MAGIC!bb MAGIC!cc MAGIC!dd MAGIC!e";
        let expected = ["MAGIC!aa MAGIC!e", "MAGIC!aa MAGIC!dd "];
        assert_eq!(cut(stream, 20, Holds::Pictures, None), expected);
    }
}
