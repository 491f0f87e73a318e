//! What each layer may import.

use std::path::PathBuf;

use crate::{files_in, read};

const LAYERS: [(&str, &[&str]); 9] = [
    ("model", &[]),
    ("coords", &["model"]),
    ("input", &["model"]),
    ("render", &["model"]),
    ("source/fractal", &["model", "coords"]),
    ("source/life", &["model", "coords"]),
    ("source/maze", &["model", "coords"]),
    ("encode", &["model", "render"]),
    ("export", &["model", "render", "encode"]),
];

/// Each file of a layer, how many modules below the layer it lies, and its code without comments or unit tests.
fn code_of(layer: &str) -> impl Iterator<Item = (String, usize, String)> {
    let folder = crate::root().join("src").join(layer);
    let is_test = |path: &PathBuf| path.ends_with("tests.rs") || path.parent().unwrap().ends_with("tests");
    files_in(&format!("src/{layer}"), "rs").into_iter().filter(move |path| !is_test(path)).map(move |path| {
        let depth = path.strip_prefix(&folder).unwrap().iter().count() - usize::from(path.ends_with("mod.rs"));
        let text = read(&path);
        let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
        (
            path.display().to_string(),
            depth,
            lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"),
        )
    })
}

#[test]
fn layers_import_only_what_lies_below_them() {
    for (layer, allowed) in LAYERS {
        let own = layer.replace('/', "::");
        for (path, depth, code) in code_of(layer) {
            for used in code.split("crate::").skip(1) {
                let is_allowed = allowed.iter().chain([&own.as_str()]).any(|module| used.starts_with(module));
                assert!(is_allowed, "{path} uses crate::{}", used.lines().next().unwrap());
            }
            assert!(!code.contains(&"super::".repeat(depth + 1)), "{path} climbs out of its layer");
        }
    }
}

#[test]
fn only_the_program_prints_or_exits_and_no_world_touches_files_or_codecs() {
    for (layer, _) in LAYERS {
        let mut banned =
            vec!["println!", "print!", "dbg!", "process::exit", "io::stdout", "io::stderr", "clap", "indicatif"];
        if layer.starts_with("source") || matches!(layer, "model" | "coords" | "render") {
            banned.extend(["std::fs", "tempfile", "image::", "png::", "gif::", "flate2", "std::env"]);
        }
        for (path, _, code) in code_of(layer) {
            let words = |banned: &str| {
                code.match_indices(banned)
                    .any(|(at, _)| !code[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_'))
            };
            assert_eq!(banned.iter().find(|banned| words(banned)), None, "{path}");
        }
    }
}
