//! No modules import each other in a circle.
//!
//! A module depends on a sibling if it, or any module inside it, has a path that leads into that
//! sibling. The path may start with `crate` or `super`, and stand in a `use` or in an expression.
//! A name that their parent re-exports counts as the parent's own.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::layers::code_of;

/// The names from the crate's root down to a module or an item.
type Segments = Vec<String>;

/// The siblings that each module depends on.
type Dependencies = BTreeMap<Segments, BTreeSet<Segments>>;

fn segments(path: &str) -> Segments {
    path.split("::").map(String::from).collect()
}

fn module_of(file: &str) -> Segments {
    let relative = Path::new(file).strip_prefix(crate::root().join("src"));
    let relative = relative.unwrap().with_extension("");
    relative
        .iter()
        .map(|name| name.to_string_lossy().into_owned())
        .filter(|name| name != "mod" && name != "lib")
        .collect()
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Reads one path off the front of `code`. With braces it is several: `a::{b, c}` is `a::b` and
/// `a::c`.
fn read_paths(code: &mut &str) -> Vec<Segments> {
    *code = code.trim_start();
    if let Some(list) = code.strip_prefix('{') {
        *code = list;
        return read_list(code);
    }
    let length = code.find(|it| !is_in_name(it)).unwrap_or(code.len());
    let (name, rest) = code.split_at(length);
    *code = rest;
    let Some(rest) = code.strip_prefix("::") else {
        return vec![vec![name.to_owned()]];
    };
    *code = rest;
    let mut paths = read_paths(code);
    for path in &mut paths {
        path.insert(0, name.to_owned());
    }
    paths
}

/// Reads paths up to and including the closing brace.
fn read_list(code: &mut &str) -> Vec<Segments> {
    let mut paths = Vec::new();
    loop {
        paths.extend(read_paths(code));
        // This also passes over an `as` and its name.
        let end = code.find([',', '}']).expect("a list is closed");
        let is_last = code[end..].starts_with('}');
        *code = &code[end + 1..];
        if is_last {
            return paths;
        }
    }
}

/// Every path in the `code` of `module` that may lead out of it, written from the crate's root.
fn paths_in(module: &[String], code: &str) -> Vec<Segments> {
    let mut paths = Vec::new();
    for keyword in ["crate::", "super::"] {
        for (start, _) in code.match_indices(keyword) {
            let is_inside_a_path = code[..start].ends_with("::");
            let is_a_visibility = code[..start].ends_with("pub(in ");
            if !is_inside_a_path && !is_a_visibility {
                paths.extend(read_paths(&mut &code[start..]));
            }
        }
    }
    paths.iter().map(|path| resolve(module, path)).collect()
}

fn resolve(module: &[String], path: &[String]) -> Segments {
    let mut resolved = module.to_vec();
    for name in path {
        match name.as_str() {
            "crate" => resolved.clear(),
            "super" => drop(resolved.pop()),
            _ => resolved.push(name.clone()),
        }
    }
    resolved
}

/// `sources` holds the code of each module.
fn dependencies(sources: &BTreeMap<Segments, String>) -> Dependencies {
    let mut dependencies = Dependencies::new();
    for (module, code) in sources {
        for path in paths_in(module, code) {
            // The two siblings are where the module's own path and this one part.
            let Some(fork) = module.iter().zip(&path).position(|(a, b)| a != b) else {
                continue;
            };
            let user = module[..=fork].to_vec();
            let used = path[..=fork].to_vec();
            if sources.contains_key(&used) {
                dependencies.entry(user).or_default().insert(used);
            }
        }
    }
    dependencies
}

fn is_in_a_circle(module: &Segments, dependencies: &Dependencies) -> bool {
    let mut reached = BTreeSet::new();
    let mut pending = vec![module];
    while let Some(user) = pending.pop() {
        for used in dependencies.get(user).into_iter().flatten() {
            if reached.insert(used) {
                pending.push(used);
            }
        }
    }
    reached.contains(module)
}

fn modules_in_circles(dependencies: &Dependencies) -> Vec<String> {
    dependencies
        .keys()
        .filter(|module| is_in_a_circle(module, dependencies))
        .map(|module| module.join("::"))
        .collect()
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let sources = code_of("")
        .map(|(file, _, code)| (module_of(&file), code))
        .collect();
    let mut dependencies = dependencies(&sources);
    assert!(dependencies.len() > 100);
    // It gathers the names of all layers' options, for all layers' messages, and holds no code.
    dependencies.remove(&segments("settings"));

    assert_eq!(modules_in_circles(&dependencies), [""; 0]);
}

#[test]
fn a_circle_is_found_however_the_sibling_is_named() {
    for (module, code) in [
        ("top::one", "use super::two;"),
        ("top::one", "use super::{Item, other::{A, B as C}, two::*};"),
        ("top::one", "let value = super::two::make();"),
        ("top::one", "use crate::top::two::Item;"),
        ("top::one", "use crate::{other, top::{two::Item}};"),
        ("top::one::inner", "use super::super::two::Item;"),
    ] {
        let mut sources = BTreeMap::new();
        sources.insert(segments("top::one"), String::new());
        sources.insert(segments("top::two"), "use super::one;".into());
        assert_eq!(modules_in_circles(&dependencies(&sources)), [""; 0]);

        sources.insert(segments(module), code.into());
        let found = modules_in_circles(&dependencies(&sources));
        assert_eq!(found, ["top::one", "top::two"], "{code}");
    }
}
