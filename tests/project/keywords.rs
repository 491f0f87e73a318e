//! Python's keywords and their types are those that the options declare.

use gridreel::{Request, Role};

use crate::{read, root};

const FILE: &str = "python/gridreel/_declared.py";
const HEADING: &str = "\
\"\"\"The keywords that the library declares. `GRIDREEL_RELIST=1 cargo test --test project` writes this file.\"\"\"

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

if TYPE_CHECKING:
    from . import _kinds
";

/// A line for each option that a Python call takes by keyword.
fn fields(request: &Request) -> Vec<String> {
    let mut lines = Vec::new();
    for setting in request.settings() {
        let keyword = match setting.name() {
            "from" => "from_".into(),
            name => name.replace('-', "_"),
        };
        if setting.role() == Role::Drawing {
            lines.push(format!("    {keyword}: _kinds.{} | None\n", setting.kind()));
        }
    }
    lines
}

/// A class with those of the `lines` that its `base` lacks.
fn class(name: &str, base: &str, lines: &[String], inherited: &[String]) -> String {
    let own = lines.iter().filter(|line| !inherited.contains(line));
    format!(
        "\n\nclass {name}({base}, total=False):\n{}",
        String::from_iter(own.cloned())
    )
}

#[test]
fn the_stubs_have_the_declared_options() {
    let all = [
        Request::fractal(),
        Request::life(),
        Request::maze(),
        Request::frames(),
    ]
    .map(|it| fields(&it));
    let [fractal, life, maze, frames] = &all;
    let mut shared = fractal.clone();
    shared.retain(|line| all.iter().all(|lines| lines.contains(line)));
    // A recorder takes its frames one at a time, and takes all that it is given.
    let mut recorder = frames.clone();
    recorder.retain(|line| !line.contains(" steps:") && !line.contains(" read_as:"));

    let stubs = [
        HEADING.into(),
        class("Shared", "TypedDict", &shared, &[]),
        class("Fractal", "Shared", fractal, &shared),
        class("Life", "Shared", life, &shared),
        class("Maze", "Shared", maze, &shared),
        class("Recorder", "Shared", &recorder, &shared),
        class("Frames", "Recorder", frames, &recorder),
    ]
    .concat();
    if std::env::var_os("GRIDREEL_RELIST").is_some() {
        std::fs::write(root().join(FILE), &stubs).unwrap();
    }
    assert_eq!(read(FILE), stubs, "set GRIDREEL_RELIST=1 to write it again");
}
