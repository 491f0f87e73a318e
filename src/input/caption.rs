//! Chooses a frame's caption from the lines of text that were printed between frames.

/// Whether `text` has one of the words with which programs count their frames.
pub fn names_a_step(text: &str) -> bool {
    const WORDS: [&str; 11] = [
        "start", "step", "gen", "after", "round", "frame", "tick", "turn", "iter", "minute",
        "initial",
    ];
    let folded = text.to_ascii_lowercase();
    let mut words = folded.split(|it: char| !it.is_ascii_alphabetic());
    words.any(|word| WORDS.iter().any(|known| word.starts_with(known)))
}

/// `line` without the strokes around it.
pub fn caption_of(line: &str) -> String {
    let text =
        line.trim_matches(|it: char| it.is_whitespace() || "=-*#~_─━═:,;+╭╮┌┐╔╗╰╯└┘".contains(it));
    text.chars()
        .map(|it| if it == '\t' { ' ' } else { it })
        .take(200)
        .collect()
}

/// The latest line is the caption, unless only an earlier one counts the frames.
pub fn offer(caption: &mut String, line: &str) {
    if names_a_step(line) || !names_a_step(caption) {
        *caption = caption_of(line);
    }
}
