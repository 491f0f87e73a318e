//! Looks up the main colour of an emoji, so that a cell that was printed as one can take it.

use super::Color;

const COLORS: [(&str, u32); 22] = [
    (
        "🟥🔴❤🛑⭕❌❗❓🚩📍🔺🔻💢💯🍎🍓🍒🍅🌶🍉🍄🌹🐞🦀🦞🚗🚒🎈🧨🚨🎯🧲👹👺😡🥊🩸🎒📕🏮⛔🚫🏎🎅🌋",
        0xe02f3c,
    ),
    (
        "🟧🟠🧡🔥🔶🔸💥🍊🥕🎃🏀🦊🐯🐅🦁🐈🐱🐠🦐🍁🍑🍕🦋🏵🚧",
        0xf28c18,
    ),
    (
        "🟨🟡💛⭐🌟✨⚡☀🌞🌕🌙🌻🌼🍋🍌🌽🧀🐝🐤🐥🐣👑🏆🥇🔑🗝🔒🔔💰🪙💡🚕🚖⚠🎁🍯",
        0xf2c81d,
    ),
    ("🟩🟢💚✅❎🍏🐍🐸🐢🐊🦎🐉🐲🦖🐛🥒🥦🔋📗🧟🦠🤢💵♻", 0x37a93c),
    ("🌲🎄", 0x1c6b40),
    ("🌳🌴🌵", 0x6b9a2f),
    ("🌱🌿🍀☘🍃🍐🥬🎾", 0x9ccf4f),
    (
        "🟦🔵💙🔷🔹🌊🐟🐳🐋🐬🌀🚙🌍🌎🌏📘🫐👮🦕🐦⬆⬇⬅➡⏫⏬⏩⏪🔼🔽",
        0x2b7de1,
    ),
    ("💧💦💎🧊❄🌧🥶🩵🛸", 0x6cc4f2),
    ("🟪🟣💜👾🍇🍆🔮😈👿☂☔🧙🐙", 0x8e44c8),
    ("🩷🌸🌷🌺🐷🐖🦩🧠💖💗💓💕🎀🍬🍩🦄🪱", 0xf08cb4),
    (
        "🟫🟤🤎🐻🐴🐎🐒🐵🐶🐕🦌🐗🐿🦉🦅🦔🐂🪵🌰🥔🍫🍂💩🚪🏈🍖🍗🐌🥾",
        0x8f5a2b,
    ),
    ("🧱🏠🏡🏘⛺", 0xb9573a),
    ("📦🌾🍞🍪🥜🍔🐪🐫🐹🏜🏝📜⌛⏳", 0xc99e63),
    (
        "🐺🐭🐁🐀🐘🦏🦈🐨🪨⛰🗻🏔🌑🌚🤖👽⚙🔩🔧🔨⛏⚔🗡🛡🏰🏢🏭🗿🚀✈🩶🪦🌫👣",
        0x8a94a0,
    ),
    ("💣🕷🐜🦇🦍🎩🎱🕳🖤🏴🐧🪰🦟🥷👤", 0x454b57),
    (
        "🐑🐏🐇🐰🐔🐓🐄🐮🐐🐼🦢🕊🥚🦴💀☠👻☁⛄☃💨🤍🏳🏁⚽⚾🎲👀",
        0xd9d4c7,
    ),
    (
        "🧑👨👩👦👧👶👴👵🚶🏃🧍🕺💃👷🤠🤔🤩🥳🥰🤣🤪🤯🥺👍👎👆👇👈👉👋✊✋",
        0xf5b942,
    ),
    ("⬛⚫◼◾", 0x000000),
    ("⬜⚪◻◽", 0xffffff),
    ("🔲", 0x4c4c4c),
    ("🔳", 0xcccccc),
];

/// The colour of faces.
const YELLOW: Color = Color::hex(0xf5b942);

/// `None` for what is no emoji, or has no one colour that is listed. A sequence shows the colour of
/// its first.
pub fn color(text: &str) -> Option<Color> {
    let first = text.chars().next().filter(|first| !first.is_ascii())?;
    let listed = COLORS
        .iter()
        .find(|(emoji, _)| emoji.contains(first))
        .map(|&(_, rgb)| Color::hex(rgb));
    listed.or(('😀'..='🙏').contains(&first).then_some(YELLOW))
}
