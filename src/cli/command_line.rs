//! The program's arguments, which under an interpreter are not the process's own.

use std::ffi::OsString;
use std::sync::OnceLock;

static WORDS: OnceLock<Vec<OsString>> = OnceLock::new();

pub fn remember(words: Vec<OsString>) {
    WORDS.get_or_init(|| words);
}

/// From the program's name on.
pub fn words() -> &'static [OsString] {
    WORDS.get().map_or(&[], Vec::as_slice)
}

/// Whether any help that is printed should be the summary.
pub fn asks_for_short_help() -> bool {
    // The parser stops at the first request for help, and what follows `--` is another program's.
    let mut own = words()
        .iter()
        .take_while(|&word| word != "--help" && word != "--");
    // `-q` is the only other short flag that takes no value, and so may be joined to `-h`.
    own.any(|word| word == "-h" || word == "-qh")
}
