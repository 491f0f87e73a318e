//! ImageMagick's colours, which are those of CSS with X11's beside them.

use palette::{FromColor, Hsl, Srgb};

use crate::model::{Color, Result};

/// The names that CSS lacks or means otherwise, and the numbered ones that the rule in [`numbered`]
/// would miss.
const OWN: [(&str, u32); 31] = [
    ("gray", 0x7e7e7e),
    ("grey", 0xbebebe),
    ("fractal", 0x808080),
    ("opaque", 0x000000),
    ("navyblue", 0x000080),
    ("lightgoldenrod", 0xeedd82),
    ("lightslateblue", 0x8470ff),
    ("mediumforestgreen", 0x32814b),
    ("mediumgoldenrod", 0xd1c166),
    ("violetred", 0xd02090),
    ("cadetblue1", 0x98f5ff),
    ("coral1", 0xff7256),
    ("darkorange1", 0xff7f00),
    ("hotpink1", 0xff6eb4),
    ("hotpink2", 0xee6aa7),
    ("hotpink3", 0xcd6090),
    ("hotpink4", 0x8b3a62),
    ("indianred1", 0xff6a6a),
    ("khaki1", 0xfff68f),
    ("lightpink1", 0xffaeb9),
    ("lightskyblue1", 0xb0e2ff),
    ("maroon1", 0xff34b3),
    ("pink1", 0xffb5c5),
    ("plum1", 0xffbbff),
    ("purple1", 0x9b30ff),
    ("royalblue1", 0x4876ff),
    ("salmon1", 0xff8c69),
    ("skyblue1", 0x87ceff),
    ("tan1", 0xffa54f),
    ("turquoise1", 0x00f5ff),
    ("violetred1", 0xff3e96),
];

pub fn color(value: &str) -> Result<Color> {
    let folded = value.to_ascii_lowercase().replace(' ', "");
    named(&folded)
        .or_else(|| numbered(&folded))
        .or_else(|| function(&folded))
        .map_or_else(|| value.parse(), Ok)
}

fn named(name: &str) -> Option<Color> {
    let own = OWN
        .iter()
        .find(|(own, _)| *own == name)
        .map(|&(_, rgb)| Color::hex(rgb));
    own.or_else(|| {
        palette::named::from_str(name).map(|css| Color::rgb(css.red, css.green, css.blue))
    })
}

/// `gray0` to `gray100` are percentages. `red1` is red at its brightest, and `red2` to `red4` are
/// ever darker.
fn numbered(name: &str) -> Option<Color> {
    let (hue, number) = name.split_at(name.find(|it: char| it.is_ascii_digit())?);
    let number: u8 = number.parse().ok()?;
    if matches!(hue, "gray" | "grey") {
        let grey = (f64::from(number) * 2.55 + 0.5) as u8;
        return (number <= 100).then_some(Color::rgb(grey, grey, grey));
    }
    let brightness = *[255, 238, 205, 139].get(usize::from(number).checked_sub(1)?)?;
    let [red, green, blue, _] = named(&format!("{hue}1"))
        .or_else(|| named(hue))?
        .to_rgba()
        .map(u32::from);
    let greatest = red.max(green).max(blue).max(1);
    let [red, green, blue] = [red, green, blue]
        .map(|channel| ((channel * 255 / greatest * brightness + 64) / 255) as u8);
    Some(Color::rgb(red, green, blue))
}

/// `rgb(...)`, `gray(...)` or `hsl(...)`, perhaps with an opacity from 0 to 1. Any number may be a
/// percentage.
fn function(text: &str) -> Option<Color> {
    let (name, numbers) = text.strip_suffix(')')?.split_once('(')?;
    let numbers: Vec<&str> = numbers.split(',').collect();
    let share = |text: &str, whole: f64| match text.strip_suffix('%') {
        Some(percent) => percent.parse().ok().map(|percent: f64| percent / 100.0),
        None => text.parse().ok().map(|number: f64| number / whole),
    };
    let (rgb, rest) = match (name.strip_suffix('a').unwrap_or(name), &numbers[..]) {
        ("gray", [grey, rest @ ..]) => ([share(grey, 255.0)?; 3], rest),
        ("rgb" | "srgb", [red, green, blue, rest @ ..]) => (
            [
                share(red, 255.0)?,
                share(green, 255.0)?,
                share(blue, 255.0)?,
            ],
            rest,
        ),
        ("hsl", [hue, saturation, lightness, rest @ ..]) => {
            let hsl = Hsl::new_srgb(
                360.0 * share(hue, 360.0)?,
                share(saturation, 255.0)?,
                share(lightness, 255.0)?,
            );
            (Srgb::<f64>::from_color(hsl).into(), rest)
        }
        _ => return None,
    };
    let alpha = match rest {
        [] => 1.0,
        [alpha] => share(alpha, 1.0)?,
        _ => return None,
    };
    Some(Color::from_rgba(
        [rgb[0], rgb[1], rgb[2], alpha].map(|share| (255.0 * share + 0.5) as u8),
    ))
}
