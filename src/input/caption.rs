//! The lines of text between frames, one of which becomes a caption.

use std::collections::VecDeque;

use crate::model::{excerpt, grouped};

/// Whether `text` has one of the words with which programs count their frames.
pub fn names_a_step(text: &str) -> bool {
    const WORDS: [&str; 11] =
        ["start", "step", "gen", "after", "round", "frame", "tick", "turn", "iter", "minute", "initial"];
    let folded = text.to_ascii_lowercase();
    let mut words = folded.split(|it: char| !it.is_ascii_alphabetic());
    words.any(|word| WORDS.iter().any(|known| word.starts_with(known)))
}

/// `line` without the strokes around it.
pub fn caption_of(line: &str) -> String {
    let text = line.trim_matches(|it: char| it.is_whitespace() || "=-*#~_─━═:,;+╭╮┌┐╔╗╰╯└┘".contains(it));
    text.chars().map(|it| if it == '\t' { ' ' } else { it }).take(200).collect()
}

/// The latest line is the caption, unless only an earlier one counts the frames.
pub fn offer(caption: &mut String, line: &str) {
    if names_a_step(line) || !names_a_step(caption) {
        *caption = caption_of(line);
    }
}

/// The lines of text that show nowhere in the picture.
#[derive(Debug, Default)]
pub struct SkippedLines {
    count: usize,
    first: Option<String>,
    /// The latest, which may yet be drawn: each as a caption, and as a note would give it.
    waiting: VecDeque<(String, String)>,
}

impl SkippedLines {
    pub fn see(&mut self, number: u64, line: &str) {
        const MOST_WAITING: usize = 10_000;
        self.waiting.push_back((caption_of(line), format!("line {number}, {}", excerpt(line.trim()))));
        self.settle(self.waiting.len().saturating_sub(MOST_WAITING));
    }

    /// Takes back the line that became `caption`.
    pub fn draw(&mut self, caption: &str) {
        let is_it = |(waiting, _): &(String, String)| waiting == caption;
        if let Some(at) = (!caption.is_empty()).then(|| self.waiting.iter().position(is_it)).flatten() {
            self.settle(at);
            self.waiting.pop_front();
        }
    }

    fn settle(&mut self, lines: usize) {
        for (_, told) in self.waiting.drain(..lines) {
            self.first.get_or_insert(told);
        }
        self.count += lines;
    }

    /// Such as `2 lines of text (the first is line 1, …)`.
    pub fn told(&self) -> Option<String> {
        let first = self.first.as_ref().or(self.waiting.front().map(|(_, told)| told))?;
        Some(match self.count + self.waiting.len() {
            1 => format!("1 line of text ({first})"),
            count => format!("{} lines of text (the first is {first})", grouped(count)),
        })
    }
}
