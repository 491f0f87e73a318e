//! Reads ImageMagick's arguments.
//!
//! A setting holds for the files that follow it. An operator works on the files before it, or if there are none, on
//! the first run of files. So the line falls into groups of files, each followed by the operators that run after it.

use std::ffi::OsString;
use std::path::PathBuf;

use super::values::{INTERPOLATIONS, delay, dispose, filter, lacks, one_of, output_of, whole, without_format};
use crate::Format;
use crate::model::{Color, Error, Result};
use crate::request::convert::{Dispose, Geometry, Group, Operator, Resizer, Script};

/// A GIF counts the plays after the first in 16 bits.
const MOST_PLAYS: u32 = 65_536;

#[derive(Debug)]
pub struct Parser {
    pub script: Script,
    pub is_quiet: bool,
    pub notes: Vec<String>,
    /// The settings so far, and the operators that wait for a group.
    next: Group,
    filter: Resizer,
    background: Color,
    /// Settings that no file has followed.
    unused: Vec<String>,
}

impl Parser {
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let is_option = |word: &&OsString| matches!(word.as_encoded_bytes(), [b'-' | b'+', _, ..] | [b'(' | b')']);
        let Some((output, words)) = words.split_last().filter(|(last, rest)| !is_option(last) && !rest.is_empty())
        else {
            return Err(Error::parameter(
                "the last argument must be the output, after the inputs, as in *.png out.gif",
            ));
        };
        let mut parser = Self {
            script: Script {
                groups: Vec::new(),
                output: PathBuf::new(),
                format: Format::Gif,
                plays: None,
                adjoins: true,
                scene: 0,
            },
            is_quiet: false,
            notes: Vec::new(),
            next: Group::default(),
            filter: Resizer::Smooth,
            background: Color::WHITE,
            unused: Vec::new(),
        };
        let (mut words, mut after_option) = (words.iter(), true);
        while let Some(word) = words.next() {
            if is_option(&word) {
                let option = word.to_string_lossy();
                let missing = || Error::parameter("a value must follow, and the output must come last");
                let mut value = || words.next().map(|value| value.to_string_lossy().into_owned()).ok_or_else(missing);
                parser.obey(&option, &mut value).map_err(|error| error.at(&option))?;
            } else {
                parser.add_input(word, after_option)?;
            }
            after_option = is_option(&word);
        }
        parser.close_group();
        if parser.script.groups.is_empty() {
            return Err(Error::parameter("no input was given; name the pictures before the output"));
        }
        for setting in std::mem::take(&mut parser.unused) {
            parser
                .notes
                .push(format!("{setting} follows the inputs, so as in ImageMagick it does nothing; put it first"));
        }
        (parser.script.format, parser.script.output) = output_of(output)?;
        Ok(parser)
    }

    fn add_input(&mut self, word: &OsString, starts_group: bool) -> Result<()> {
        let path = without_format(word).1;
        if !path.exists() && word.as_encoded_bytes().ends_with(b"]") {
            return Err(Error::parameter(format!(
                "{}: gridreel convert cannot choose frames in brackets; `gridreel frames` has --from and -n",
                path.display()
            )));
        }
        if starts_group {
            for operator in &mut self.next.operators {
                if let Operator::Resize(method @ None, _) = operator {
                    *method = Some(self.filter);
                }
            }
            self.close_group();
            self.script.groups.push(Group { inputs: Vec::new(), operators: Vec::new(), ..self.next });
            self.unused.clear();
        }
        self.script.groups.last_mut().into_iter().for_each(|group| group.inputs.push(path.into()));
        Ok(())
    }

    /// Hands the waiting operators to the last group, if there is one.
    fn close_group(&mut self) {
        let Some(group) = self.script.groups.last_mut() else { return };
        group.operators.append(&mut self.next.operators);
    }

    fn obey(&mut self, option: &str, value: &mut dyn FnMut() -> Result<String>) -> Result<()> {
        let mut name = || value().map(|name| name.to_ascii_lowercase().replace(['-', '_'], ""));
        let operator = match option {
            "-resize" => {
                Operator::Resize((!self.script.groups.is_empty()).then_some(self.filter), Geometry::parse(&value()?)?)
            }
            "-scale" => Operator::Resize(Some(Resizer::Box), Geometry::parse(&value()?)?),
            "-sample" => Operator::Resize(Some(Resizer::Sample), Geometry::parse(&value()?)?),
            "-negate" => Operator::Negate,
            "-reverse" => Operator::Reverse,
            "-coalesce" => Operator::Coalesce,
            "-layers" => match &name()?[..] {
                "coalesce" | "optimize" => Operator::Coalesce,
                // These take each frame to be whole. The GIF is optimised in any case.
                "optimizeframe" | "optimizeplus" => Operator::SetDispose(Dispose::Clear),
                "optimizetransparency" => return Ok(()),
                other => return Err(lacks(other, "Optimize, OptimizeFrame or Coalesce")),
            },
            "-alpha" => match &name()?[..] {
                "remove" => Operator::Flatten(self.background),
                "on" | "set" => return Ok(()),
                "off" if matches!(self.next.operators.last(), Some(Operator::Flatten(_))) => return Ok(()),
                other => return Err(lacks(other, "remove")),
            },
            "-set" => match &name()?[..] {
                "delay" => Operator::SetDelay(delay(&value()?)?),
                "dispose" => Operator::SetDispose(dispose(&value()?)?),
                other => return Err(lacks(other, "delay or dispose")),
            },
            _ => return self.set(option, value),
        };
        self.next.operators.push(operator);
        Ok(())
    }

    fn set(&mut self, option: &str, value: &mut dyn FnMut() -> Result<String>) -> Result<()> {
        match option {
            "-delay" => self.next.delay = Some(delay(&value()?)?),
            "+delay" => self.next.delay = None,
            "-dispose" => self.next.dispose = Some(dispose(&value()?)?),
            "+dispose" => self.next.dispose = None,
            "-loop" => self.script.plays = Some(whole(&value()?, MOST_PLAYS)?),
            "-scene" => self.script.scene = whole(&value()?, u32::MAX)?.into(),
            "-filter" => self.filter = filter(&value()?)?,
            "-background" => self.background = value()?.parse()?,
            // It has no part in ImageMagick's resizing either.
            "-interpolate" => one_of(&value()?, INTERPOLATIONS)?,
            "-dither" => one_of(&value()?, "none")?,
            "-adjoin" | "+adjoin" => self.script.adjoins = option == "-adjoin",
            "-quiet" => self.is_quiet = true,
            // Frames here are always whole, undithered and free of metadata.
            "+repage" | "+dither" | "-strip" => {}
            _ => {
                return Err(Error::parameter(
                    "gridreel convert lacks this option; `gridreel convert --help` lists those that it has",
                ));
            }
        }
        if matches!(option, "-delay" | "-dispose") {
            self.unused.push(option.into());
        }
        Ok(())
    }
}
