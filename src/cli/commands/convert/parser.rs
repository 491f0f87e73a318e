//! Reads ImageMagick's arguments.
//!
//! A setting holds for the files that follow it. An operator works on the files before it, or if
//! there are none, on the next run of files. Parentheses hide the files before them from operators,
//! but settings reach past them.

use std::ffi::OsString;
use std::path::PathBuf;

use super::colors::color;
use super::values::{
    INTERPOLATIONS, amount, delay, dispose, filter, gravity, lacks, one_of, output_of, places,
    whole, without_format,
};
use crate::Format;
use crate::model::{Color, Error, Result};
use crate::request::convert::{
    Area, Dispose, Edit, Geometry, Gravity, Group, Recolor, Resizer, Script, Step,
};

/// A GIF counts the plays after the first in 16 bits.
const MOST_PLAYS: u32 = 65_536;

#[derive(Debug)]
pub struct Parser {
    pub script: Script,
    pub is_quiet: bool,
    pub notes: Vec<String>,
    /// The settings so far.
    next: Group,
    filter: Resizer,
    background: Option<Color>,
    gravity: Option<Gravity>,
    /// Whether the present list has pictures, and the same for those that parentheses have set
    /// aside.
    has_pictures: bool,
    outer: Vec<bool>,
    /// Operators that came before any picture.
    waiting: Vec<Step>,
    /// Whether ImageMagick would still remember where a cropped picture lay.
    keeps_canvas: bool,
    /// Options that would give up quality for size, and are passed over.
    lossy: Vec<String>,
    /// Settings that no file has followed.
    unused: Vec<String>,
}

impl Parser {
    pub fn parse(words: &[OsString]) -> Result<Self> {
        let is_option = |word: &&OsString| {
            matches!(
                word.as_encoded_bytes(),
                [b'-' | b'+', _, ..] | [b'(' | b')']
            )
        };
        let Some((output, words)) = words
            .split_last()
            .filter(|(last, rest)| !is_option(last) && !rest.is_empty())
        else {
            return Err(Error::parameter(
                "the last argument must be the output, after the inputs, as in *.png out.gif",
            ));
        };
        let mut parser = Self {
            script: Script {
                steps: Vec::new(),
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
            background: None,
            gravity: None,
            has_pictures: false,
            outer: Vec::new(),
            waiting: Vec::new(),
            keeps_canvas: false,
            lossy: Vec::new(),
            unused: Vec::new(),
        };
        let (mut words, mut after_option) = (words.iter(), true);
        while let Some(word) = words.next() {
            if is_option(&word) {
                let option = word.to_string_lossy();
                // ImageMagick carries waiting operators into parentheses that follow their files at
                // once.
                if option != "(" {
                    parser.stop_waiting();
                }
                let missing =
                    || Error::parameter("a value must follow, and the output must come last");
                let mut value = || {
                    words
                        .next()
                        .map(|value| value.to_string_lossy().into_owned())
                        .ok_or_else(missing)
                };
                parser
                    .obey(&option, &mut value)
                    .map_err(|error| error.at(&option))?;
            } else {
                parser.add_input(word, after_option)?;
            }
            after_option = is_option(&word);
        }
        parser.stop_waiting();
        if !parser.outer.is_empty() {
            return Err(Error::parameter("a ( has no ) after it")
                .remedy("put a space on each side of both"));
        }
        if parser.script.groups().next().is_none() {
            return Err(Error::parameter("no input was given")
                .remedy("name the pictures before the output"));
        }
        (parser.script.format, parser.script.output) = output_of(output)?;
        parser.note_surprises();
        Ok(parser)
    }

    fn note_surprises(&mut self) {
        for setting in &self.unused {
            self.notes.push(format!(
                "{setting} follows the inputs, so as in ImageMagick it does nothing; put it first"
            ));
        }
        let is_video = matches!(self.script.format, Format::Mp4 | Format::Webm);
        let instead = if is_video {
            "writes video at one quality"
        } else {
            "stays lossless"
        };
        self.notes.extend(
            self.lossy
                .iter()
                .map(|option| format!("{option} changes nothing, since gridreel {instead}")),
        );
        if self.keeps_canvas {
            self.notes.push(
                "ImageMagick would keep a canvas around a -crop; gridreel drops it, as +repage \
                 does"
                    .into(),
            );
        }
    }

    fn add_input(&mut self, word: &OsString, starts_group: bool) -> Result<()> {
        let path = without_format(word).1;
        if !path.exists() && word.as_encoded_bytes().ends_with(b"]") {
            return Err(Error::parameter(format!(
                "{}: gridreel convert cannot choose frames in brackets; `gridreel frames` has \
                 --from and -n",
                path.display()
            )));
        }
        if starts_group {
            self.script.steps.push(Step::Read(Group {
                inputs: Vec::new(),
                ..self.next
            }));
            self.has_pictures = true;
            self.unused.clear();
        }
        if let Some(Step::Read(group)) = self.script.steps.last_mut() {
            group.inputs.push(path.into());
        }
        Ok(())
    }

    /// Runs the waiting operators if pictures have come, with the settings that they lacked.
    fn stop_waiting(&mut self) {
        if !self.has_pictures {
            return;
        }
        for mut step in self.waiting.drain(..) {
            match &mut step {
                Step::Edit(Edit::Resize(method, _)) => *method = method.or(Some(self.filter)),
                Step::Edit(Edit::Crop(area)) => area.gravity = area.gravity.or(self.gravity),
                Step::Edit(Edit::Extend(area, background)) => {
                    (area.gravity, *background) = (
                        area.gravity.or(self.gravity),
                        background.or(self.background),
                    );
                }
                _ => {}
            }
            self.script.steps.push(step);
        }
    }

    /// The options that change which list is worked on, or what is in it.
    fn obey(&mut self, option: &str, value: &mut dyn FnMut() -> Result<String>) -> Result<()> {
        let step = match option {
            "(" => {
                self.outer.push(std::mem::take(&mut self.has_pictures));
                Step::Open
            }
            ")" => {
                self.has_pictures |= self
                    .outer
                    .pop()
                    .ok_or_else(|| Error::parameter("no ( comes before it"))?;
                Step::Close
            }
            "-clone" | "+clone" => {
                self.has_pictures = true;
                Step::Copy(if option == "+clone" {
                    vec![(-1, -1)]
                } else {
                    places(&value()?)?
                })
            }
            _ => return self.operate(option, value),
        };
        self.script.steps.push(step);
        Ok(())
    }

    fn operate(&mut self, option: &str, value: &mut dyn FnMut() -> Result<String>) -> Result<()> {
        let mut name = || value().map(|name| name.to_ascii_lowercase().replace(['-', '_'], ""));
        let resize = |method, size: String| {
            Geometry::parse(&size).map(|size| Step::Edit(Edit::Resize(method, size)))
        };
        let recolor = |recolor| Step::Edit(Edit::Recolor(recolor));
        let last = self.waiting.last().or(self.script.steps.last());
        let is_flat = matches!(last, Some(Step::Edit(Edit::Recolor(Recolor::Flatten(_)))));
        let step = match option {
            "-resize" => resize(self.has_pictures.then_some(self.filter), value()?)?,
            "-scale" => resize(Some(Resizer::Box), value()?)?,
            "-sample" => resize(Some(Resizer::Sample), value()?)?,
            "-crop" => {
                self.keeps_canvas = true;
                Step::Edit(Edit::Crop(Area::parse(&value()?, self.gravity)?))
            }
            "-extent" => Step::Edit(Edit::Extend(
                Area::parse(&value()?, self.gravity)?,
                self.background,
            )),
            "-negate" => recolor(Recolor::Negate),
            "-colors" => match whole(&value()?, u32::MAX)? {
                most @ 1..=256 => recolor(Recolor::Reduce(most as usize)),
                most => {
                    self.lossy.push(format!("{option} {most}"));
                    return Ok(());
                }
            },
            "-colorspace" => match &name()?[..] {
                "gray" | "grey" => recolor(Recolor::Grey),
                "srgb" => return Ok(()),
                other => return Err(lacks(other, "Gray or sRGB")),
            },
            "-delete" => Step::Delete(places(&value()?)?),
            "+delete" => Step::Delete(vec![(-1, -1)]),
            "+swap" => Step::Swap,
            "-reverse" => Step::Reverse,
            "-coalesce" => Step::Coalesce,
            "-layers" => match &name()?[..] {
                "coalesce" | "optimize" => Step::Coalesce,
                // These take each frame to be whole. The GIF is optimised in any case.
                "optimizeframe" | "optimizeplus" => Step::SetDispose(Dispose::Clear),
                "optimizetransparency" => return Ok(()),
                other => return Err(lacks(other, "Optimize, OptimizeFrame or Coalesce")),
            },
            "-alpha" => match &name()?[..] {
                "remove" => recolor(Recolor::Flatten(self.background.unwrap_or(Color::WHITE))),
                "on" | "set" => return Ok(()),
                "off" if is_flat => return Ok(()),
                other => return Err(lacks(other, "remove")),
            },
            "-set" => match &name()?[..] {
                "delay" => Step::SetDelay(delay(&value()?)?),
                "dispose" => Step::SetDispose(dispose(&value()?)?),
                other => return Err(lacks(other, "delay or dispose")),
            },
            _ => return self.set(option, value),
        };
        if self.has_pictures {
            &mut self.script.steps
        } else {
            &mut self.waiting
        }
        .push(step);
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
            "-background" => self.background = Some(color(&value()?)?),
            "-gravity" => self.gravity = gravity(&value()?)?,
            "+gravity" => self.gravity = None,
            "-fuzz" | "-quality" => {
                let loses = amount(&value()?)? > 0.0;
                self.lossy.extend(loses.then(|| option.into()));
            }
            // It has no part in ImageMagick's resizing either.
            "-interpolate" => one_of(&value()?, INTERPOLATIONS)?,
            "-dither" => {
                let method = value()?;
                one_of(&method, "none floydsteinberg riemersma")?;
                if !method.eq_ignore_ascii_case("none") {
                    self.notes.push(
                        "-dither changes nothing, since gridreel keeps flat colours flat".into(),
                    );
                }
            }
            "+repage" => self.keeps_canvas = false,
            "-adjoin" | "+adjoin" => self.script.adjoins = option == "-adjoin",
            "-quiet" => self.is_quiet = true,
            // Frames here are always undithered and free of metadata.
            "+dither" | "+fuzz" | "-strip" => {}
            // Progress and what was written are always reported.
            "-monitor" | "-verbose" => {}
            _ => {
                return Err(Error::parameter(
                    "gridreel convert lacks this option; `gridreel convert --help` lists those \
                     that it has",
                ));
            }
        }
        if matches!(option, "-delay" | "-dispose") {
            self.unused.push(option.into());
        }
        Ok(())
    }
}
