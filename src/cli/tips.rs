//! Tips for options that people expect and the program lacks. The parser's own go by spelling, and
//! mislead.

use std::ffi::OsString;

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

use super::command_line;

const TIPS: [(&[&str], &str); 5] = [
    (
        &["--width", "--height", "--cols", "--columns"],
        "--region WxH sets the cells, and --size WxH the pixels",
    ),
    (
        &[
            "--color",
            "--colour",
            "--palette",
            "--foreground",
            "--background",
        ],
        "--fg and --bg set the two colours",
    ),
    (
        &["--portrait"],
        "paper is upright unless --landscape is given",
    ),
    (&["--speed"], "--delay, --fps and --duration set the pace"),
    (&["--frames", "--generations"], "-n sets the last step"),
];

/// For a word after one of these, which is taken for an input.
const STRAY_WORD_TIPS: [(&str, &str); 3] = [
    (
        "--caption",
        "--caption takes no text; --title and --caption-text do",
    ),
    (
        "--grid",
        "a grid's colour needs an equals sign, as in --grid=red",
    ),
    (
        "--glyphs",
        "the glyphs' characters need an equals sign, as in --glyphs=@O",
    ),
];

/// The tip for a word of the command line that `is_blamed`, if it may have been meant as the value
/// of a switch.
pub fn for_stray_word(is_blamed: impl Fn(&str) -> bool) -> Option<&'static str> {
    let is_stray = |word: &OsString| {
        word.to_str()
            .is_some_and(|word| !word.starts_with('-') && is_blamed(word))
    };
    let has_stray = |switch: &str| {
        command_line::words()
            .iter()
            .skip_while(|&it| it != switch)
            .nth(1)
            .is_some_and(is_stray)
    };
    STRAY_WORD_TIPS
        .into_iter()
        .find(|(switch, _)| has_stray(switch))
        .map(|(_, tip)| tip)
}

pub fn with_tip(mut error: Error) -> Error {
    if error
        .get(ContextKind::InvalidSubcommand)
        .is_some_and(|word| word.to_string() == "magick")
    {
        let tip = "`gridreel convert` takes ImageMagick's arguments, placed as for version 6";
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    let Some(word) = error
        .get(ContextKind::InvalidArg)
        .filter(|_| error.kind() == ErrorKind::UnknownArgument)
    else {
        return error;
    };
    let word = word.to_string();
    let tip = match TIPS
        .iter()
        .find(|(options, _)| options.contains(&&word[..]))
    {
        Some((_, tip)) => Some(*tip),
        None => for_stray_word(|stray| stray == word),
    };
    // This one says how to pass the word as a file's name, which is never what was meant.
    error.remove(ContextKind::Suggested);
    if let Some(tip) = tip {
        error.remove(ContextKind::SuggestedArg);
        error.insert(
            ContextKind::Suggested,
            ContextValue::StyledStrs(vec![tip.into()]),
        );
    }
    error
}
