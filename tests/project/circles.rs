//! No modules import each other in a circle.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::layers::code_of;

/// The modules beside its own, or beside its folder, that each module names.
fn imports_of_siblings() -> BTreeMap<PathBuf, Vec<PathBuf>> {
    let mut imports: BTreeMap<PathBuf, Vec<PathBuf>> = BTreeMap::new();
    for (path, _, code) in code_of("") {
        let path = PathBuf::from(path);
        let own = if path.ends_with("mod.rs") {
            path.parent().unwrap().into()
        } else {
            path.with_extension("")
        };
        let is_module = |path: &PathBuf| path.with_extension("rs").exists() || path.is_dir();
        let absolute = format!(
            "crate::{}::",
            own.parent()
                .unwrap()
                .strip_prefix(crate::root().join("src"))
                .map_or_else(
                    |_| String::new(),
                    |folder| folder.to_string_lossy().replace(['/', '\\'], "::")
                )
        );
        for used in code
            .replace(&absolute, "super::")
            .split("use super::")
            .skip(1)
        {
            let list = used.split(';').next().unwrap();
            let names: Vec<&str> = match list.strip_prefix('{') {
                Some(several) => several.split([',', '}']).collect(),
                None => vec![list],
            };
            let modules = names
                .iter()
                .map(|name| name.trim().split("::").next().unwrap())
                .filter(|name| !name.is_empty());
            imports.entry(own.clone()).or_default().extend(
                modules
                    .map(|name| own.with_file_name(name))
                    .filter(is_module),
            );
        }
    }
    imports
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    let mut left = imports_of_siblings();
    assert!(left.values().flatten().count() > 100);
    while let Some(free) = left
        .iter()
        .find(|(_, used)| used.iter().all(|used| !left.contains_key(used)))
    {
        left.remove(&free.0.clone());
    }
    assert!(left.is_empty(), "{:#?}", left.keys());
}
