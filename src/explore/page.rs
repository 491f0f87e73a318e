//! The page's files, which are built into the program.

macro_rules! files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("page/", $name)))),+] };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "map.css",
    "panel.css",
    "camera.js",
    "controls.js",
    "dom.js",
    "fields.js",
    "frame.js",
    "framing.js",
    "gestures.js",
    "history.js",
    "link.js",
    "main.js",
    "map.js",
    "navigation.js",
    "numbers.js",
    "poster.js",
    "route.js",
    "scene.js",
    "server.js",
    "store.js",
    "taking.js",
    "tiles.js",
    "tools.js",
    "typed.js"
];

/// The media type and the text of the file at the address `path`.
pub fn file(path: &str) -> Option<(&'static str, &'static str)> {
    let wanted = if path == "/" {
        "index.html"
    } else {
        path.strip_prefix('/')?
    };
    let &(name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let media_type = match name.rsplit_once('.')?.1 {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some((media_type, text))
}
