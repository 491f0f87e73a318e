//! Places in brackets, as programs print them: `(3, 4)`, `{(0, 0), (3, 1)}`, `[[1 2] [3 4]]`,
//! `{(0, 0): 5}` or `[Point { x: 1, y: 2 }]`. Only brackets, commas and numbers count, so names may
//! be anything.

const OPENERS: [char; 3] = ['(', '[', '{'];

/// What `Sets::read` found in a line: brackets still open, one place, a frame of places, or only
/// text.
pub enum Bracketed {
    /// The brackets go on in the next line.
    Open,
    Place(Vec<f64>),
    /// A whole frame, and the text before it.
    Set(Vec<Vec<f64>>, String),
    Text,
}

/// A parser of bracketed places that is fed a line at a time, since a set may span many lines.
#[derive(Default)]
pub struct Sets {
    depth: usize,
    /// The numbers of each item of the outermost brackets.
    items: Vec<Vec<f64>>,
    item: Vec<f64>,
    before: String,
}

impl Sets {
    pub fn is_open(&self) -> bool {
        self.depth > 0
    }

    pub fn read(&mut self, line: &str) -> Bracketed {
        let mut rest = line;
        if !self.is_open() {
            // A caption may have brackets of its own, and a set may stand in a call, as in
            // `frozenset({(1, 2)})`.
            let Some(start) = line.find(['[', '{']).or(line.find('(')) else {
                return Bracketed::Text;
            };
            let before = line[..start]
                .trim_end_matches('(')
                .trim_end_matches(char::is_alphabetic);
            (*self, rest) = (
                Self {
                    before: before.trim().into(),
                    ..Self::default()
                },
                &line[start..],
            );
        }
        let inside = rest;
        while let Some(next) = rest.chars().next() {
            let mut length = next.len_utf8();
            match next {
                _ if OPENERS.contains(&next) => {
                    self.end_item_if(
                        self.depth == 1
                            && self.item.len() >= 2
                            && self.item_is_closed(inside, rest),
                    );
                    self.depth += 1;
                }
                ')' | ']' | '}' if self.depth == 1 => {
                    return self.close(&inside[..inside.len() - rest.len()]);
                }
                ')' | ']' | '}' => self.depth -= 1,
                ',' => self.end_item_if(self.depth == 1),
                _ if next.is_alphabetic() => {
                    length = rest
                        .find(|it: char| !it.is_alphanumeric() && it != '_')
                        .unwrap_or(rest.len())
                }
                _ => length = self.take_number(rest).unwrap_or(length),
            }
            rest = &rest[length..];
        }
        if self
            .items
            .iter()
            .chain([&self.item])
            .all(|item| item.len() < 2)
            && !inside.trim().trim_matches(OPENERS).is_empty()
            && self.items.is_empty()
            && self.depth == 1
        {
            self.depth = 0;
            return Bracketed::Text;
        }
        Bracketed::Open
    }

    /// Whether the bracket that starts `rest` begins an item, and is not that of a value such as
    /// `np.int64(5)`.
    fn item_is_closed(&self, inside: &str, rest: &str) -> bool {
        !inside[..inside.len() - rest.len()].ends_with(char::is_alphanumeric)
    }

    /// The length of the number that starts `text`, which is added to the item.
    fn take_number(&mut self, text: &str) -> Option<usize> {
        let bytes = text.as_bytes();
        let goes_on = |at: &usize| match bytes[*at] {
            b'-' | b'+' => *at == 0 || bytes[at - 1] | 32 == b'e',
            byte => byte.is_ascii_digit() || matches!(byte, b'.' | b'e' | b'E'),
        };
        let length = (0..bytes.len()).take_while(goes_on).count();
        let number = text[..length].parse().ok()?;
        // Python leaves out a complex number's real part when it is zero.
        self.item
            .extend((self.item.is_empty() && text[length..].starts_with('j')).then_some(0.0));
        self.item.push(number);
        Some(length)
    }

    fn end_item_if(&mut self, is_over: bool) {
        if is_over && !self.item.is_empty() {
            self.items.push(std::mem::take(&mut self.item));
        }
    }

    /// Ends the outermost brackets, and classes what they held. `last` is the part of them that was
    /// on this line.
    fn close(&mut self, last: &str) -> Bracketed {
        self.end_item_if(true);
        let Self { items, before, .. } = std::mem::take(self);
        let is_flat = items.iter().all(|item| item.len() == 1)
            || items.len() == 1 && last.starts_with('(') && last.matches(OPENERS).count() == 1;
        match items.concat() {
            none if none.is_empty() && last.trim().trim_matches(OPENERS).is_empty() => {
                Bracketed::Set(items, before)
            }
            place if is_flat && place.len() > 1 && before.is_empty() => Bracketed::Place(place),
            _ if is_flat => Bracketed::Text,
            _ => Bracketed::Set(items, before),
        }
    }
}
