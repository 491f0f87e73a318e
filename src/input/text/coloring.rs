//! Gives every symbol of the input its swatch: which is unlit, which is ink, and what colour each has.

use rustc_hash::{FxHashMap, FxHashSet};

use super::TextOptions;
use super::fields::{glyph_count, glyphs, number};
use super::hues::{self, DOTS, FAINT, SOLID};
use super::survey::{Dialect, Space};
use super::symbols::{BLANK, Symbol, without_presentation};
use crate::input::legend::{Legend, Lookup};
use crate::input::line::Colors;
use crate::input::raster::color_of;
use crate::model::setting::{COLOR, COLOR_EXAMPLE, PALETTE};
use crate::model::{BACKGROUND, Color, Job, Swatch, excerpt};

/// The most symbols that the note lists.
const LISTED: usize = 24;
const UNLIT_WORDS: [&str; 4] = ["dead", "empty", "off", "white"];
/// These are unlit only where nothing else is, since among numbers they stand for missing ones.
const NOTHINGS: [&str; 3] = ["none", "null", "nil"];

struct Coloring<'a> {
    symbols: &'a [(Symbol, u64)],
    options: &'a TextOptions,
    /// What the terminal was cleared to, and the colour behind its characters that tells nothing of them.
    ground: Option<Color>,
    usual_fill: u32,
    /// The different texts, leaving out [`BLANK`].
    texts: Vec<&'a str>,
    /// The numbers among them in order, if they are more than 0 and 1.
    scale: Vec<f64>,
    /// Whether there are at most two kinds of cell, counting spaces where they are the unlit kind.
    is_binary: bool,
}

/// `symbols` are by value, with their counts.
pub fn legend(
    symbols: &[(Symbol, u64)],
    dialect: &Dialect,
    options: &TextOptions,
    ground: Option<Color>,
    job: &Job,
) -> Legend {
    let mut texts: Vec<&str> = symbols[1..].iter().map(|(symbol, _)| &symbol.text[..]).collect();
    texts.sort_unstable();
    texts.dedup();
    let mut scale: Vec<f64> = texts.iter().filter_map(|text| number(text)).collect();
    scale.sort_by(f64::total_cmp);
    if scale.iter().all(|&value| value == 0.0 || value == 1.0) && options.palette.is_none() {
        scale.clear();
    }
    // Among numbers an empty field is a missing one, but on a board with no mark for it, it is the unlit cell.
    let may_be_unlit = |text: &&str| DOTS.contains(text) || FAINT.contains(text) || number(text).is_some();
    let are_blanks_cells = match dialect.space {
        Space::Margin(_) => dialect.has_holes && !texts.iter().any(may_be_unlit),
        Space::Background | Space::Symbol => true,
    };
    let has_blanks = symbols[BLANK as usize].1 > 0 && are_blanks_cells;
    let coloring = Coloring {
        symbols,
        options,
        ground,
        usual_fill: usual_fill(symbols),
        is_binary: texts.len() + usize::from(has_blanks) <= 2,
        texts,
        scale,
    };
    let order = coloring.order(has_blanks);
    let swatches = coloring.swatches(&order);
    coloring.explain(&order, &swatches, job);
    // A symbol that is not listed is BLANK, and the background.
    let lookup = if swatches.len() <= 256 {
        let listed = order.iter().zip(0..=255).filter_map(|(value, swatch)| Some(((*value)? as u32, swatch)));
        Lookup::Swatches([(BLANK, BACKGROUND)].into_iter().chain(listed).collect())
    } else {
        let mut colors = vec![swatches[0].color; symbols.len()];
        order.iter().zip(&swatches).for_each(|(value, swatch)| colors[value.unwrap_or(0)] = swatch.color);
        return Legend { swatches: swatches[..2].to_vec(), padding: BACKGROUND, lookup: Lookup::Colors(colors) };
    };
    Legend { swatches, padding: BACKGROUND, lookup }
}

/// The commonest fill, unless only fills tell the characters apart.
fn usual_fill(symbols: &[(Symbol, u64)]) -> u32 {
    let mut fills: FxHashMap<u32, u64> = FxHashMap::default();
    let characters = || symbols[1..].iter().filter(|(symbol, _)| symbol.text != "█");
    characters().for_each(|(symbol, count)| *fills.entry(symbol.colors.fill).or_default() += count);
    let strokes: FxHashSet<u32> = characters().map(|(symbol, _)| symbol.colors.stroke).collect();
    let is_telling = fills.len() > strokes.len();
    fills.into_iter().max_by_key(|&(fill, count)| (count, fill)).filter(|_| !is_telling).map_or(0, |(fill, _)| fill)
}

impl Coloring<'_> {
    /// The value of each swatch's symbol. The background and the ink may have none.
    fn order(&self, has_blanks: bool) -> Vec<Option<usize>> {
        let mut rest: Vec<usize> = (1..self.symbols.len()).collect();
        rest.sort_by_key(|&value| {
            let (symbol, count) = &self.symbols[value];
            (self.terminal_color(symbol) != 0, !count, &symbol.text, symbol.colors)
        });
        let text = |value: usize| &self.symbols[value].0.text[..];
        let first_of = |rest: &[usize], listed: &str| {
            glyphs(listed).find_map(|glyph| rest.iter().position(|&value| text(value) == glyph))
        };
        let of_two = || match self.scale.first() {
            _ if self.texts.len() != 2 => None,
            Some(&least) if self.scale.len() == 2 => rest.iter().position(|&value| number(text(value)) == Some(least)),
            _ => rest.iter().position(|&value| !SOLID.contains(text(value))),
        };
        let is_lit_alone = |at: &usize| self.texts.len() == 1 && SOLID.contains(text(rest[*at]));
        let faint = || first_of(&rest, FAINT).filter(|at| !is_lit_alone(at)).or_else(of_two);
        let background = if has_blanks && self.is_binary { None } else { first_of(&rest, DOTS) };
        let word =
            |words: &[&str]| rest.iter().position(|&value| words.iter().any(|it| it.eq_ignore_ascii_case(text(value))));
        let nothing = || word(&NOTHINGS).filter(|_| self.scale.is_empty());
        let printed = || word(&UNLIT_WORDS).or_else(faint).or_else(nothing);
        let background = background.or_else(|| if has_blanks { None } else { printed() }).map(|at| rest.remove(at));
        let ink = first_of(&rest, SOLID).or((!rest.is_empty()).then_some(0)).map(|at| rest.remove(at));
        rest.sort_by_key(|&value| (text(value), self.symbols[value].0.colors));
        [background, ink].into_iter().chain(rest.into_iter().map(Some)).collect()
    }

    fn swatches(&self, order: &[Option<usize>]) -> Vec<Swatch> {
        let unprinted = [" ", "#"].map(|text| Symbol { text: text.into(), ..Symbol::default() });
        let symbol = |index: usize| order[index].map_or_else(|| &unprinted[index], |value| &self.symbols[value].0);
        let mut colors: Vec<Option<Color>> = (0..order.len()).map(|index| self.color(symbol(index), index)).collect();
        // In a grid that is printed in one colour, only the lit cells take it.
        let [unlit, ink] = [0, 1].map(|index| self.terminal_color(symbol(index)));
        if unlit != 0 && unlit == ink && symbol(0).text != symbol(1).text {
            colors[0] = self.color(&Symbol { colors: Colors::NONE, ..symbol(0).clone() }, 0);
        }
        let mut taken: Vec<Color> = colors.iter().flatten().copied().take(256).collect();
        for (index, color) in colors.iter_mut().enumerate().filter(|(_, color)| color.is_none()) {
            let free = *color.insert(hues::free(&symbol(index).text, &taken));
            taken.extend((taken.len() < 64).then_some(free));
        }
        let widest = self.texts.iter().map(|text| glyph_count(text)).max().unwrap_or(1);
        let printed = |index: usize| match &symbol(index).text[..] {
            text if self.is_binary => {
                if text == symbol(0).text && (index == 0 || self.texts.len() > 1) { "." } else { "#" }.into()
            }
            text if widest > 1 => format!("{text:>0$}", widest + 1),
            text => text.to_owned(),
        };
        colors.into_iter().flatten().enumerate().map(|(index, color)| Swatch::new(color, printed(index))).collect()
    }

    /// A cell shows the colour behind its character where that is what differs. 0 is no colour.
    fn terminal_color(&self, symbol: &Symbol) -> u32 {
        let Colors { stroke, fill } = symbol.colors;
        if fill != 0 && (fill != self.usual_fill && symbol.text != "█" || stroke == 0 && DOTS.contains(&symbol.text))
        {
            fill
        } else {
            stroke
        }
    }

    /// The colour of the symbol of swatch `index`, unless it is free to take any.
    fn color(&self, symbol: &Symbol, index: usize) -> Option<Color> {
        let text = &symbol.text[..];
        if let Some((_, color)) = self.options.colors.iter().rfind(|(named, _)| self.names(named, text)) {
            return Some(*color);
        }
        match (self.terminal_color(symbol), self.ground, index) {
            (color @ 1.., ..) => return Some(color_of(color)),
            (_, Some(ground), 0) => return Some(ground),
            (_, Some(ground), 1) if ground.lightness() < 0.5 => return Some(Color::WHITE),
            _ => {}
        }
        if let Some(value) = number(text).filter(|_| !self.scale.is_empty()) {
            return Some(self.options.palette.clone().unwrap_or_default().at(self.position(value)));
        }
        let fixed = hues::fixed(text);
        match index {
            0 if fixed != Some(Color::BLACK) && (text == " " || DOTS.contains(text) || FAINT.contains(text)) => {
                Some(Color::WHITE)
            }
            1 if SOLID.contains(text) && (text != "▓" || self.is_binary) || DOTS.contains(text) => Some(Color::BLACK),
            2.. => fixed.filter(|&color| color != Color::WHITE && color != Color::BLACK),
            _ if self.is_binary => fixed.or(Some([Color::WHITE, Color::BLACK][index])),
            _ => fixed,
        }
    }

    /// A few numbers are spread evenly along the palette, to tell them apart, and many by their size.
    fn position(&self, value: f64) -> f64 {
        let (least, last) = (self.scale[0], self.scale.len() - 1);
        match last {
            0 => 1.0,
            1..16 => self.scale.partition_point(|&other| other < value) as f64 / last as f64,
            _ => (value / 2.0 - least / 2.0) / (self.scale[last] / 2.0 - least / 2.0),
        }
    }

    /// Whether the characters that were given a colour name `text`. They are one cell's whole text if any cell has that.
    fn names(&self, named: &str, text: &str) -> bool {
        let is_whole = self.texts.binary_search(&named).is_ok();
        if is_whole { named == text } else { glyphs(named).any(|glyph| without_presentation(glyph) == text) }
    }

    fn explain(&self, order: &[Option<usize>], swatches: &[Swatch], job: &Job) {
        for (named, _) in &self.options.colors {
            if !self.texts.iter().chain([&" "]).any(|text| self.names(named, text)) {
                job.note(format!("{COLOR} {} changes nothing, since no cell is printed so", excerpt(named)));
            }
        }
        if self.options.palette.is_some() && self.scale.is_empty() {
            job.note(format!(
                "{PALETTE} changes nothing, since no cell is a number; {COLOR_EXAMPLE} colours characters"
            ));
        }
        let is_usual =
            |(index, swatch): (usize, &Swatch)| index < 2 && swatch.color == [Color::WHITE, Color::BLACK][index];
        let is_known = |text: &&str| [DOTS, FAINT, SOLID].iter().any(|listed| listed.contains(text));
        if swatches.iter().enumerate().all(is_usual) && self.texts.iter().all(is_known) {
            return;
        }
        let is_long_scale = self.scale.len() > 10;
        let mut entries: Vec<(&str, Color)> = (order.iter().zip(swatches))
            .filter_map(|(value, swatch)| Some((&self.symbols[(*value)?].0.text[..], swatch.color)))
            .filter(|(text, _)| !is_long_scale || number(text).is_none())
            .collect();
        entries.sort_by(|one, other| {
            f64::total_cmp(&number(one.0).unwrap_or(f64::MIN), &number(other.0).unwrap_or(f64::MIN))
        });
        let mut parts: Vec<String> =
            entries.iter().take(LISTED).map(|(text, color)| format!("{} {color}", excerpt(text))).collect();
        if entries.len() > LISTED {
            parts.push(format!("and {} more", entries.len() - LISTED));
        }
        if is_long_scale {
            parts.push(format!("{} to {} along the palette", self.scale[0], self.scale[self.scale.len() - 1]));
        }
        job.note(format!("legend: {}; {COLOR_EXAMPLE} changes it", parts.join(", ")));
    }
}
