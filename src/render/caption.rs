//! Captions that users write themselves, with fields in braces.

use super::Appearance;
use super::appearance::BookPage;
use crate::model::{Animation, Error, Fact, Result, excerpt, words};
use crate::settings::CAPTION_TEXT;

/// Plain text or a field of a caption's template.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Token<'a> {
    Text(&'a str),
    /// With the field's name.
    Fact(Fact, &'a str),
    LastStep,
    Region,
    Usual,
}

/// `{{` and `}}` stand for braces.
fn tokens(mut template: &str) -> Result<Vec<Token<'_>>> {
    let mut tokens = Vec::new();
    while let Some(at) = template.find(['{', '}']) {
        let (text, rest) = template.split_at(at);
        let (token, length) = match rest.find('}').filter(|_| rest.starts_with('{')) {
            _ if rest.starts_with("{{") || rest.starts_with("}}") => {
                (Some(Token::Text(&rest[..1])), 2)
            }
            Some(end) => (field(&rest[1..end]), end + 1),
            None => (None, rest.len()),
        };
        let unknown = || {
            Error::parameter(words!(
                "{} has no field {}",
                CAPTION_TEXT,
                excerpt(&rest[..length])
            ))
            .remedy(
                "use {step}, {last}, {count}, {seed}, {region} or {caption}, and double a brace \
                 that is just text",
            )
        };
        tokens.extend([Token::Text(text), token.ok_or_else(unknown)?]);
        template = &rest[length..];
    }
    tokens.push(Token::Text(template));
    Ok(tokens)
}

fn field(name: &str) -> Option<Token<'_>> {
    Some(match &name.trim().to_ascii_lowercase()[..] {
        "step" => Token::Fact(Fact::Step, name),
        "count" => Token::Fact(Fact::Count, name),
        "seed" => Token::Fact(Fact::Seed, name),
        "last" => Token::LastStep,
        "region" => Token::Region,
        "caption" => Token::Usual,
        _ => return None,
    })
}

impl Appearance {
    pub fn check_caption(&self) -> Result<()> {
        tokens(self.caption_text.as_deref().unwrap_or_default()).map(drop)
    }

    /// Whether the frames' own captions are drawn.
    pub fn shows_usual_caption(&self) -> bool {
        let has_field = |text| tokens(text).is_ok_and(|tokens| tokens.contains(&Token::Usual));
        self.caption_text.as_deref().map_or(self.caption, has_field)
    }

    /// The line under frame `index`, if there is one.
    pub fn caption_of(&self, animation: &Animation, index: usize) -> Result<Option<String>> {
        let usual = if self.book_page.is_some() && !self.numbers_pages {
            "{caption} · page {step}"
        } else {
            "{caption}"
        };
        let Some(template) = self
            .caption_text
            .as_deref()
            .or(self.caption.then_some(usual))
        else {
            return Ok(None);
        };
        let reel = animation.reel();
        let text = |token| match (token, self.book_page) {
            (Token::Fact(Fact::Step, _), Some(BookPage::Numbered { number, .. })) => {
                Ok(number.to_string())
            }
            (Token::LastStep, Some(BookPage::Numbered { last, .. })) => Ok(last.to_string()),
            (Token::Text(text), _) => Ok(text.into()),
            (Token::Fact(fact, name), _) => reel.fact(index, fact)?.ok_or_else(|| {
                Error::parameter(format!("these frames have no {{{name}}}"))
                    .remedy(words!("leave it out of {}", CAPTION_TEXT))
            }),
            (Token::LastStep, _) => reel
                .fact(animation.frame_count() - 1, Fact::Step)
                .map(Option::unwrap_or_default),
            (Token::Region, _) => animation.region_at(index).map(|region| region.to_string()),
            (Token::Usual, _) => animation.caption(index),
        };
        tokens(template)?
            .into_iter()
            .map(text)
            .collect::<Result<String>>()
            .map(Some)
    }
}
