//! Output names, which may number their files with `%d` or `%03d`.

use std::fs;
use std::path::{Path, PathBuf, is_separator};

use super::Format;
use crate::model::{Error, Result};
use crate::render::Purpose;

/// Where an output goes, and in which format.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Destination {
    /// As it was given.
    pub path: PathBuf,
    pub format: Format,
    /// Whether gridreel chose the name, and so may remove what an earlier run left under it.
    pub is_our_own: bool,
    numbering: Option<Numbering>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Numbering {
    /// The rest is a name within this.
    folder: PathBuf,
    before: String,
    digits: usize,
    after: String,
}

impl Destination {
    /// Without a `format`, the extension picks it.
    pub fn new(path: &Path, format: Option<Format>) -> Result<Self> {
        if path.file_name().is_none() || path.to_string_lossy().ends_with(is_separator) {
            let example = path.join("frame-%03d.png");
            return Err(Error::parameter(format!(
                "`{}` names no file; try {}",
                path.display(),
                example.display()
            )));
        }
        let format = format.map_or_else(|| Format::of_path(path), Ok)?;
        let numbering = Numbering::find(path).map_err(|error| error.at(path.display()))?;
        if numbering.is_some()
            && matches!(
                format,
                Format::Apng | Format::Mp4 | Format::Webm | Format::Html | Format::DeepZoom
            )
        {
            return Err(Error::parameter(format!(
                "{}: {format} files are not numbered by step",
                path.display()
            ))
            .remedy("take %d out of the name, or write PNGs"));
        }
        Ok(Self {
            path: path.into(),
            format,
            is_our_own: false,
            numbering,
        })
    }

    /// For a writer, rather than a file.
    pub fn stream(format: Format) -> Result<Self> {
        if format == Format::DeepZoom {
            return Err(Error::parameter("a Deep Zoom pyramid is a folder of files")
                .remedy("give it a name that ends in .dzi"));
        }
        Ok(Self {
            path: "-".into(),
            format,
            is_our_own: false,
            numbering: None,
        })
    }

    pub fn is_stream(&self) -> bool {
        self.path == Path::new("-")
    }

    pub fn purpose(&self) -> Purpose {
        match self.numbering {
            Some(_) => Purpose::Series,
            None if self.format.moves() => Purpose::Motion,
            None => Purpose::Still,
        }
    }

    /// The file for `step`.
    pub fn path_for(&self, step: u128) -> PathBuf {
        match &self.numbering {
            Some(Numbering {
                folder,
                before,
                digits,
                after,
            }) => folder.join(format!("{before}{step:0digits$}{after}")),
            None => self.path.clone(),
        }
    }

    /// The paths that a numbered name gives for the steps found in its folder, in order. Not all
    /// need be files.
    pub fn paths_in_folder(&self) -> Vec<PathBuf> {
        let mut steps = self
            .numbering
            .as_ref()
            .map(Numbering::steps_in_folder)
            .unwrap_or_default();
        steps.sort_unstable();
        steps.dedup();
        steps.into_iter().map(|step| self.path_for(step)).collect()
    }
}

impl Numbering {
    /// The numbers in the names that fit. The number may be in a folder's name, as it is in
    /// `%d/frame.png`.
    fn steps_in_folder(&self) -> Vec<u128> {
        let name_start = self.before.rfind(is_separator).map_or(0, |at| at + 1);
        let (folder, prefix) = self.before.split_at(name_start);
        let suffix = self.after.split(is_separator).next().unwrap_or_default();
        let step_of = |entry: fs::DirEntry| -> Option<u128> {
            entry
                .file_name()
                .to_str()?
                .strip_prefix(prefix)?
                .strip_suffix(suffix)?
                .parse()
                .ok()
        };
        let Ok(entries) = fs::read_dir(Path::new(".").join(&self.folder).join(folder)) else {
            return Vec::new();
        };
        entries.flatten().filter_map(step_of).collect()
    }

    /// A name without a number keeps every `%`. In one with a number, `%%` stands for `%`. A folder
    /// that exists is taken as it is spelt, since the user may only be working in it.
    fn find(path: &Path) -> Result<Option<Self>> {
        const MOST_DIGITS: usize = 40;
        let folder = path
            .ancestors()
            .skip(1)
            .find(|folder| folder.is_dir())
            .unwrap_or(Path::new(""));
        let Some(name) = path.strip_prefix(folder).ok().and_then(Path::to_str) else {
            return Ok(None);
        };
        let mut found: Option<(String, usize)> = None;
        let (mut literal, mut rest) = (String::new(), name);
        while let Some((text, after)) = rest.split_once('%') {
            literal += text;
            let after_digits = after.trim_start_matches(|c: char| c.is_ascii_digit());
            let digits = &after[..after.len() - after_digits.len()];
            // Only zeros pad, so that the `%20d` of a name copied from a URL is no number.
            match after_digits
                .strip_prefix('d')
                .filter(|_| digits.len() < 2 || digits.starts_with('0'))
            {
                Some(_) if found.is_some() => {
                    return Err(Error::parameter("the name has two numbers")
                        .remedy("keep one %d, and write %% for a %"));
                }
                Some(after) => {
                    found = Some((
                        std::mem::take(&mut literal),
                        digits.parse().unwrap_or(0).min(MOST_DIGITS),
                    ));
                    rest = after;
                }
                None => {
                    literal.push('%');
                    rest = after.strip_prefix('%').unwrap_or(after);
                }
            }
        }
        Ok(found.map(|(before, digits)| Self {
            folder: folder.into(),
            before,
            digits,
            after: literal + rest,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_numbered_as_printf_would() {
        for (name, expected) in [
            ("a/%d.png", "a/7.png"),
            ("f-%03d.PNG", "f-007.PNG"),
            ("%d/100%%.png", "7/100%.png"),
            ("100%.png", "100%.png"),
            ("100%%.png", "100%%.png"),
            ("my%20dog.png", "my%20dog.png"),
        ] {
            assert_eq!(
                Destination::new(Path::new(name), None).unwrap().path_for(7),
                Path::new(expected)
            );
        }
        for name in ["%d-%d.png", "%d.mp4", "x", "x.jpg", "frames/", ""] {
            assert!(Destination::new(Path::new(name), None).is_err(), "{name}");
        }
    }
}
