//! What each layer may import, and what it may know of.

use std::path::PathBuf;

use crate::{files_in, read};

const LAYERS: [(&str, &[&str]); 12] = [
    ("model", &[]),
    ("coords", &["model"]),
    ("input", &["model"]),
    ("render", &["model"]),
    ("source/fractal", &["model", "coords"]),
    ("source/life", &["model", "coords"]),
    ("source/maze", &["model", "coords"]),
    ("encode", &["model", "render"]),
    ("export", &["model", "render", "encode"]),
    ("show", &["model", "render", "export"]),
    (
        "request",
        &[
            "model", "coords", "source", "input", "render", "export", "show",
        ],
    ),
    (
        "explore",
        &["model", "source", "render", "export", "request"],
    ),
];

/// Each file of a layer, how many modules below the layer it lies, and its code without comments or
/// unit tests.
pub fn code_of(layer: &str) -> impl Iterator<Item = (String, usize, String)> {
    let folder = crate::root().join("src").join(layer);
    let is_test =
        |path: &PathBuf| path.ends_with("tests.rs") || path.parent().unwrap().ends_with("tests");
    files_in(&format!("src/{layer}"), "rs")
        .into_iter()
        .filter(move |path| !is_test(path))
        .map(move |path| {
            let depth = path.strip_prefix(&folder).unwrap().iter().count()
                - usize::from(path.ends_with("mod.rs"));
            let text = read(&path);
            let lines = text
                .split("#[cfg(test)]\nmod tests {")
                .next()
                .unwrap()
                .lines();
            (
                path.display().to_string(),
                depth,
                lines
                    .filter(|line| !line.trim_start().starts_with("//"))
                    .collect::<Vec<_>>()
                    .join("\n"),
            )
        })
}

#[test]
fn layers_import_only_what_lies_below_them() {
    for (layer, allowed) in LAYERS {
        let own = layer.replace('/', "::");
        for (path, depth, code) in code_of(layer) {
            for used in code.split("crate::").skip(1) {
                let is_allowed = allowed
                    .iter()
                    .chain([&own.as_str(), &"settings::"])
                    .any(|module| used.starts_with(module));
                assert!(
                    is_allowed,
                    "{path} uses crate::{}",
                    used.lines().next().unwrap()
                );
            }
            assert!(
                !code.contains(&"super::".repeat(depth + 1)),
                "{path} climbs out of its layer"
            );
        }
    }
}

#[test]
fn only_the_program_prints_or_exits_and_no_world_touches_files_or_codecs() {
    // Drawing in the terminal is printing, and is done only when a request asks for it.
    for (layer, _) in LAYERS.into_iter().filter(|(layer, _)| *layer != "show") {
        let mut banned = vec![
            "println!",
            "print!",
            "dbg!",
            "process::exit",
            "io::stdout",
            "io::stderr",
            "clap",
            "indicatif",
            "axum",
            "tokio",
        ];
        if layer.starts_with("source") || matches!(layer, "model" | "coords" | "render") {
            banned.extend([
                "std::fs", "tempfile", "png::", "gif::", "flate2", "std::env",
            ]);
            // `image` may hold and resize pixels, as it does a maze's photograph.
            banned.extend([
                "image::open",
                "codecs",
                "ImageReader",
                "ImageFormat",
                "load_from_memory",
            ]);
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

#[test]
fn layers_take_only_the_names_of_options_from_the_settings() {
    for (path, _, code) in LAYERS.iter().flat_map(|(layer, _)| code_of(layer)) {
        for used in code.split("crate::settings::").skip(1) {
            let names = used.split(';').next().unwrap();
            assert!(!names.contains(char::is_lowercase), "{path} takes {names}");
        }
    }
}

#[test]
fn no_layer_spells_a_flag() {
    let options = read("tests/interface/options.txt");
    let flags: Vec<&str> = options
        .split([' ', ',', ']', '\n'])
        .filter(|word| word.starts_with('-'))
        .collect();
    assert!(
        ["--size", "-n", "-delay"]
            .iter()
            .all(|flag| flags.contains(flag))
    );
    for (path, _, code) in LAYERS.iter().flat_map(|(layer, _)| code_of(layer)) {
        // These spell other programs' own.
        if path.ends_with("convert/flags.rs") || path.ends_with("ffmpeg.rs") {
            continue;
        }
        let is_long = |word: &str| {
            word.strip_prefix("--")
                .is_some_and(|name| name.starts_with(char::is_lowercase))
        };
        let strings = code.replace("'\"'", "").replace("\\\"", "");
        let strings = strings.split('"').skip(1).step_by(2);
        let mut words =
            strings.flat_map(|text| text.split(|it: char| !it.is_alphanumeric() && it != '-'));
        assert_eq!(
            words.find(|word| is_long(word) || flags.contains(word)),
            None,
            "{path}"
        );
    }
}

#[test]
fn options_name_only_rust_that_exists() {
    let api = read("tests/interface/api.txt");
    let code: String = code_of("").map(|(_, _, code)| code + "\n").collect();
    let is_outside_name = |it: char| !it.is_alphanumeric() && it != '_';
    let rows = code
        .lines()
        .filter(|line| line.contains("rust: Some(") || line.contains(".set_to("));
    let strings = rows.flat_map(|row| row.split('"').skip(1).step_by(2));
    let words = strings.flat_map(|text| text.split(|it| is_outside_name(it) && it != ':'));
    let paths: Vec<_> = words.filter_map(|word| word.split_once("::")).collect();
    assert!(paths.contains(&("Input", "read_as")));
    for (owner, name) in paths {
        let mut items = api
            .lines()
            .filter_map(|line| line.strip_prefix(owner)?.strip_prefix(": "));
        assert!(
            items.any(|item| item.split(is_outside_name).any(|word| word == name)),
            "{owner}::{name}"
        );
    }
}

#[test]
fn the_model_and_the_renderer_know_nothing_of_mazes() {
    for (path, _, code) in code_of("model")
        .chain(code_of("render"))
        .filter(|(path, ..)| !path.contains("options"))
    {
        let code = code.to_lowercase();
        let mut words = code.split(|it: char| !it.is_alphabetic());
        let is_of_mazes = |word: &&str| {
            ["maze", "wall", "passage", "puzzle", "gate"]
                .iter()
                .any(|it| word.starts_with(it))
        };
        assert_eq!(words.find(is_of_mazes), None, "{path}");
    }
}
