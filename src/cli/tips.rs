//! Tips for options that people expect and the program lacks. The parser's own go by spelling, and mislead.

use clap::error::{ContextKind, ContextValue, Error, ErrorKind};

const TIPS: [(&[&str], &str); 5] = [
    (&["--width", "--height", "--cols", "--columns"], "--region WxH sets the cells, and --size WxH the pixels"),
    (&["--color", "--colour", "--palette", "--foreground", "--background"], "--fg and --bg set the two colours"),
    (&["--portrait"], "paper is upright unless --landscape is given"),
    (&["--speed"], "--delay, --fps and --duration set the pace"),
    (&["--frames", "--generations"], "-n sets the last step"),
];

pub fn with_tip(mut error: Error) -> Error {
    if error.get(ContextKind::InvalidSubcommand).is_some_and(|word| word.to_string() == "magick") {
        let tip = "`gridreel convert` takes ImageMagick's arguments, placed as for version 6";
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    let Some(word) = error.get(ContextKind::InvalidArg).filter(|_| error.kind() == ErrorKind::UnknownArgument) else {
        return error;
    };
    let word = word.to_string();
    let follows_caption = std::env::args_os().skip_while(|it| it != "--caption").nth(1).is_some_and(|it| it == *word);
    let tip = match TIPS.iter().find(|(options, _)| options.contains(&&word[..])) {
        Some((_, tip)) => Some(*tip),
        None => (follows_caption && !word.starts_with('-')).then_some("--caption takes no text; --title does"),
    };
    // This one says how to pass the word as a file's name, which is never what was meant.
    error.remove(ContextKind::Suggested);
    if let Some(tip) = tip {
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error
}
