//! Reading a rulebook, and applying it for one step.

use std::fmt::{self, Display};

use super::motif::{Motif, symbols_of};
use super::symbols::{MOST_SYMBOLS, Symbols};
use crate::model::{Error, Result, excerpt, text};

/// An arrow comes before any that it contains.
const ARROWS: [&str; 11] = [
    "==>", "=>", "-->", "->", "=&gt;", "-&gt;", "–>", "—>", "⇒", "→", "⟹",
];

/// The rules of one book, under every orientation of their left sides.
#[derive(Debug)]
pub struct Rulebook {
    pub symbols: Symbols,
    /// The start when none is given.
    pub start: Motif,
    rules: Vec<Rule>,
    /// For blocks of side 1, 2 and 3, the rule for each block's code.
    by_code: [Vec<Option<usize>>; 3],
}

#[derive(Debug)]
struct Rule {
    line: usize,
    from: Motif,
    to: Motif,
}

/// Why a picture cannot take another step.
#[derive(Debug, Clone)]
pub enum Stuck {
    /// The block, spelt out.
    NoRule(String),
    CannotCut(usize),
}

impl Rulebook {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text::tidy(text);
        let lines_with = |symbols: &Symbols| -> Vec<(usize, &str)> {
            let contents = text
                .lines()
                .map(|content| without_comment(content, symbols).trim());
            (1..)
                .zip(contents)
                .filter(|(_, content)| !content.chars().all(|symbol| symbol == '#'))
                .collect()
        };
        // The left sides tell what is a cell, and so what is a comment on the right.
        let lines = lines_with(&symbols_and_start(&lines_with(&Symbols::plain()))?.0);
        for (line, content) in &lines {
            text::check_decoded(content).map_err(|error| error.at(format!("line {line}")))?;
        }
        let (symbols, start) = symbols_and_start(&lines)?;
        let by_code = [MOST_SYMBOLS + 1, 16, 512].map(|codes| vec![None; codes]);
        let mut book = Self {
            start: Motif::parse(start, &symbols)?,
            symbols,
            rules: Vec::new(),
            by_code,
        };
        for (line, content) in lines {
            Rule::parse(line, content, &book.symbols)
                .and_then(|rule| book.add(rule))
                .map_err(|error| error.at(format!("line {line}")))?;
        }
        if book.rules.is_empty() {
            return Err(Error::input("there are no rules")
                .remedy("write one a line, as in ../.# => ##./#../..."));
        }
        Ok(book)
    }

    /// The side of what a single cell becomes, if this book replaces single cells.
    pub fn single_cell_factor(&self) -> Option<usize> {
        (self.rules[0].from.side == 1).then_some(self.rules[0].to.side)
    }

    /// The picture one step on.
    pub fn grow(&self, picture: &Motif) -> Result<Motif, Stuck> {
        let size = match picture.side {
            _ if self.single_cell_factor().is_some() => 1,
            side if side % 2 == 0 => 2,
            side if side % 3 == 0 => 3,
            side => return Err(Stuck::CannotCut(side)),
        };
        let replace = |code: usize| match self.by_code[size - 1][code] {
            Some(rule) => Ok(&self.rules[rule].to),
            None => Err(Stuck::NoRule(
                Motif::from_code(size, code).spelt(&self.symbols),
            )),
        };
        Ok(Motif::join(
            picture.side / size,
            &picture
                .codes(size)
                .map(replace)
                .collect::<Result<Vec<_>, _>>()?,
        ))
    }

    fn add(&mut self, rule: Rule) -> Result<()> {
        if let Some(first) = self.rules.first() {
            if (first.from.side == 1) != (rule.from.side == 1) {
                return Err(Error::input(format!(
                    "this rule and the one on line {} are of different kinds; a book replaces \
                     either single cells or blocks",
                    first.line
                )));
            }
            if first.from.side == 1 && first.to.side != rule.to.side {
                return Err(Error::input(format!(
                    "a cell becomes {0}x{0} here but {1}x{1} on line {2}",
                    rule.to.side, first.to.side, first.line
                ))
                .remedy("make both the same size"));
            }
        }
        let size = rule.from.side;
        match self.by_code[size - 1][rule.from.code_at(0, 0, size)]
            .map(|earlier| &self.rules[earlier])
        {
            Some(earlier) if earlier.to == rule.to => Ok(()),
            Some(earlier) => Err(Error::input(format!(
                "the rule for {} disagrees with the one for {} on line {}, which matches \
                     the same blocks",
                rule.from.spelt(&self.symbols),
                earlier.from.spelt(&self.symbols),
                earlier.line
            ))
            .remedy("remove one")),
            None => {
                for turned in rule.from.orientations() {
                    self.by_code[size - 1][turned.code_at(0, 0, size)] = Some(self.rules.len());
                }
                self.rules.push(rule);
                Ok(())
            }
        }
    }
}

impl Display for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spelt = |motif: &Motif| motif.spelt(&self.symbols);
        self.rules
            .iter()
            .try_for_each(|rule| writeln!(f, "{} => {}", spelt(&rule.from), spelt(&rule.to)))
    }
}

/// A book's symbols are the single cells that have rules, or else `#` and `.`. With other symbols
/// it starts from the first that becomes more than itself.
fn symbols_and_start<'a>(lines: &[(usize, &'a str)]) -> Result<(Symbols, &'a str)> {
    let mut texts = Vec::new();
    let mut start = None;
    for (from, to) in lines
        .iter()
        .filter_map(|(_, content)| split_at_arrow(content))
    {
        let mut cells = symbols_of(from).filter(|&symbol| symbol != "/");
        // The first rule decides the kind of book, so that a stray one is blamed and no other.
        let text = match (cells.next(), cells.next()) {
            (Some(text), None) => text,
            _ if texts.is_empty() => break,
            _ => continue,
        };
        texts.extend((!texts.contains(&text)).then_some(text));
        start = start.or(symbols_of(to)
            .any(|symbol| symbol != text && symbol != "/")
            .then_some(text));
        if texts.len() > MOST_SYMBOLS {
            return Err(Error::limit(format!(
                "the book is past the limit of {MOST_SYMBOLS} different characters"
            )));
        }
    }
    Ok(match texts[..] {
        [] => (Symbols::plain(), ".#./..#/###"),
        _ if texts.iter().all(|text| ["#", "."].contains(text)) => (Symbols::plain(), "#"),
        [first, ..] => (
            Symbols::of(texts, start.unwrap_or(first)),
            start.unwrap_or(first),
        ),
    })
}

impl Rule {
    fn parse(line: usize, content: &str, symbols: &Symbols) -> Result<Self> {
        let (from, to) = split_at_arrow(content).ok_or_else(|| {
            Error::input(format!(
                "{} has no arrow; a rule looks like ../.# => ##./#../...",
                excerpt(content)
            ))
        })?;
        if from
            .strip_prefix("# ")
            .is_some_and(|rest| Motif::parse(rest, symbols).is_ok())
        {
            return Err(Error::input("`#` is a cell here, and starts no comment")
                .remedy("put // before a rule to switch it off"));
        }
        let from = Motif::parse(from, symbols)?;
        let to = Motif::parse(to, symbols)?;
        match (from.side, to.side) {
            (2.., _) if !symbols.is_plain() => Err(Error::input(
                "a book with characters other than # and . replaces single cells, and never blocks",
            )),
            (1, 2..) | (2, 3) | (3, 4) => Ok(Self { line, from, to }),
            (before, after) => Err(Error::input(format!(
                "the rule turns {before}x{before} into {after}x{after}; it must turn 2x2 into \
                 3x3, 3x3 into 4x4, or one cell into a larger square"
            ))),
        }
    }
}

fn split_at_arrow(content: &str) -> Option<(&str, &str)> {
    ARROWS.iter().find_map(|arrow| content.split_once(arrow))
}

/// The line without its comment. `#` also starts most rules, so it starts a comment only if no grid
/// follows it.
pub fn without_comment<'a>(line: &'a str, symbols: &Symbols) -> &'a str {
    let is_remark = |text: &str| {
        let before_arrow = split_at_arrow(text).map_or(text, |(before, _)| before);
        let has_rows = ["#/", "./", "…/"]
            .iter()
            .any(|row_end| before_arrow.contains(row_end));
        let has_words = symbols_of(before_arrow)
            .any(|symbol| symbol != "/" && symbols.value_of(symbol).is_none());
        // Bytes that could not be decoded may be the cells or the hard spaces of a rule, which must
        // not be dropped.
        let may_be_spoilt_rule = before_arrow.len() < text.len()
            && text::is_misdecoded(before_arrow)
            && !text::may_have_word(before_arrow);
        let is_prose = text.trim_start_matches('#').starts_with([' ', '\t'])
            && before_arrow
                .split(|c: char| !c.is_alphabetic())
                .any(|word| word.len() > 2);
        !may_be_spoilt_rule && (is_prose || (has_words && !has_rows))
    };
    let content = line.trim();
    if content.starts_with("//")
        || content.starts_with("```")
        || (content.starts_with('#') && is_remark(content))
    {
        return "";
    }
    let after_rule = line.rfind(" # ").filter(|&at| is_remark(&line[at + 1..]));
    &line[..line.find(" //").or(after_rule).unwrap_or(line.len())]
}
