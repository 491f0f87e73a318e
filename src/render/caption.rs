//! Captions that users write themselves, with fields in braces.

use super::Appearance;
use crate::model::setting::CAPTION_TEXT;
use crate::model::{Animation, Error, Fact, Result, excerpt, words};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Piece<'a> {
    Text(&'a str),
    /// With the field's name.
    Fact(Fact, &'a str),
    LastStep,
    Region,
    Usual,
}

/// `{{` and `}}` stand for braces.
fn pieces(mut template: &str) -> Result<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    while let Some(at) = template.find(['{', '}']) {
        let (text, rest) = template.split_at(at);
        let (piece, length) = match rest.find('}').filter(|_| rest.starts_with('{')) {
            _ if rest.starts_with("{{") || rest.starts_with("}}") => {
                (Some(Piece::Text(&rest[..1])), 2)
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
            .remedy(format!(
                "use {{step}}, {{last}}, {{count}}, {{seed}}, {{region}} or {{caption}}, and \
                 double a brace that is just text"
            ))
        };
        pieces.extend([Piece::Text(text), piece.ok_or_else(unknown)?]);
        template = &rest[length..];
    }
    pieces.push(Piece::Text(template));
    Ok(pieces)
}

fn field(name: &str) -> Option<Piece<'_>> {
    Some(match &name.trim().to_ascii_lowercase()[..] {
        "step" => Piece::Fact(Fact::Step, name),
        "count" => Piece::Fact(Fact::Count, name),
        "seed" => Piece::Fact(Fact::Seed, name),
        "last" => Piece::LastStep,
        "region" => Piece::Region,
        "caption" => Piece::Usual,
        _ => return None,
    })
}

impl Appearance {
    pub fn check_caption(&self) -> Result<()> {
        pieces(self.caption_text.as_deref().unwrap_or_default()).map(drop)
    }

    /// Whether the frames' own captions are drawn.
    pub fn shows_usual_caption(&self) -> bool {
        let has_field = |text| pieces(text).is_ok_and(|pieces| pieces.contains(&Piece::Usual));
        self.caption_text.as_deref().map_or(self.caption, has_field)
    }

    /// The line under frame `index`, if there is one.
    pub fn caption_of(&self, animation: &Animation, index: usize) -> Result<Option<String>> {
        let usual = if self.page_numbers.is_some() {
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
        let text = |piece| match (piece, self.page_numbers) {
            (Piece::Fact(Fact::Step, _), Some([page, _])) | (Piece::LastStep, Some([_, page])) => {
                Ok(page.to_string())
            }
            (Piece::Text(text), _) => Ok(text.into()),
            (Piece::Fact(fact, name), _) => reel.fact(index, fact)?.ok_or_else(|| {
                Error::parameter(format!("these frames have no {{{name}}}"))
                    .remedy(words!("leave it out of {}", CAPTION_TEXT))
            }),
            (Piece::LastStep, _) => reel
                .fact(animation.frame_count() - 1, Fact::Step)
                .map(Option::unwrap_or_default),
            (Piece::Region, _) => animation.region_at(index).map(|region| region.to_string()),
            (Piece::Usual, _) => animation.caption(index),
        };
        pieces(template)?
            .into_iter()
            .map(text)
            .collect::<Result<String>>()
            .map(Some)
    }
}
