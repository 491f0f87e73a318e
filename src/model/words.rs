//! Text that mentions options, before anybody knows who will read it.
//!
//! One option is `--size` to the program, `size` to Python and “Size in pixels” to the explorer's
//! page. So [`words!`] keeps each option apart from the text around it, until a face names it.

use std::cell::RefCell;
use std::fmt::{self, Display};

use super::options::Setting;
use super::{either, printable};

/// Like `format!`, but an argument may also be a [`Setting`] or other [`Words`]. Those follow the
/// template, and are not named inside its braces.
macro_rules! words {
    ($template:literal $(, $part:expr)* $(,)?) => {{
        let writer = $crate::model::WordsWriter::default();
        writer.write(format_args!($template $(, writer.argument(&$part))*));
        writer.finish()
    }};
}

pub(crate) use words;

/// A phrase, made by [`words!`] or from plain text.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Words(Vec<Part>);

#[derive(Debug, Clone, PartialEq, Eq)]
enum Part {
    Text(String),
    /// One option, or several that are joined by "or".
    AnyOf(Vec<Setting>),
}

/// A face's name for an option, or `None` if the face does not have it.
pub type Naming<'a> = &'a dyn Fn(Setting) -> Option<String>;

impl Words {
    /// The phrase for a face, or `None` if it mentions an option that the face does not have.
    pub fn worded(&self, name_of: Naming) -> Option<String> {
        let mut phrase = String::new();
        for part in &self.0 {
            match part {
                Part::Text(text) => phrase += text,
                Part::AnyOf(settings) => phrase += &name_any(settings, name_of)?,
            }
        }
        Some(printable(&phrase))
    }

    fn push_text(&mut self, more: &str) {
        match self.0.last_mut() {
            Some(Part::Text(text)) => *text += more,
            _ => self.0.push(Part::Text(more.into())),
        }
    }
}

/// Options of which any one will do, as in "lower --size or --scale". A face lists those it has.
pub fn any_of(settings: impl IntoIterator<Item = Setting>) -> Words {
    Words(vec![Part::AnyOf(settings.into_iter().collect())])
}

fn name_any(settings: &[Setting], name_of: Naming) -> Option<String> {
    let names: Vec<String> = settings.iter().copied().filter_map(name_of).collect();
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    (!names.is_empty()).then(|| either(&names))
}

impl<T: Display> From<T> for Words {
    fn from(text: T) -> Self {
        Self(vec![Part::Text(text.to_string())])
    }
}

impl From<Setting> for Words {
    fn from(setting: Setting) -> Self {
        any_of([setting])
    }
}

/// Collects the parts of one use of [`words!`], in the order in which they are formatted.
#[derive(Default)]
pub struct WordsWriter(RefCell<Words>);

impl WordsWriter {
    pub fn write(&self, text: fmt::Arguments) {
        fmt::write(&mut &*self, text).expect("writing to memory cannot fail");
    }

    pub fn argument<'a>(&'a self, argument: &'a (impl Argument + ?Sized)) -> impl Display + 'a {
        Bound {
            argument,
            writer: self,
        }
    }

    pub fn finish(self) -> Words {
        self.0.into_inner()
    }

    fn push(&self, part: Part) {
        self.0.borrow_mut().0.push(part);
    }
}

impl fmt::Write for &WordsWriter {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().push_text(text);
        Ok(())
    }
}

/// An argument that knows its writer, which a formatter cannot tell it.
struct Bound<'a, T: ?Sized> {
    argument: &'a T,
    writer: &'a WordsWriter,
}

impl<T: Argument + ?Sized> Display for Bound<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.argument.add_to(self.writer, f)
    }
}

/// What may fill a pair of braces in [`words!`].
pub trait Argument {
    fn add_to(&self, writer: &WordsWriter, f: &mut fmt::Formatter<'_>) -> fmt::Result;
}

impl<T: Display + ?Sized> Argument for T {
    fn add_to(&self, _: &WordsWriter, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fmt(f)
    }
}

impl Argument for Setting {
    fn add_to(&self, writer: &WordsWriter, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        writer.push(Part::AnyOf(vec![*self]));
        Ok(())
    }
}

impl Argument for Words {
    fn add_to(&self, writer: &WordsWriter, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in &self.0 {
            writer.push(part.clone());
        }
        Ok(())
    }
}
