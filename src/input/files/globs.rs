//! Finds the files that match a pattern such as `run/**/frame-*.png`.
//!
//! The `glob` crate matches each name. Its own search knows only the disk, so the folders are
//! walked here, through the job's resolver.

use std::io;
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};

use crate::model::{Error, FileKind, Resolver, Result};

/// As in a shell, a wildcard does not match the dot that starts a hidden name.
const OPTIONS: MatchOptions = MatchOptions {
    case_sensitive: !cfg!(windows),
    require_literal_separator: true,
    require_literal_leading_dot: true,
};

pub fn has_wildcard(name: &str) -> bool {
    name.contains(['*', '?', '['])
}

/// A file or a folder that matches the start of the pattern.
struct Match {
    path: PathBuf,
    is_folder: bool,
}

/// The files that match `pattern`, each once.
pub fn matching(pattern: &str, resolver: &dyn Resolver) -> Result<Vec<PathBuf>> {
    // A fault late in the pattern is reported even if its start matches nothing.
    parse(pattern)?;
    let mut matches = vec![Match {
        path: PathBuf::new(),
        is_folder: true,
    }];
    for component in Path::new(pattern).components() {
        let mut next = Vec::new();
        for folder in matches.iter().filter(|found| found.is_folder) {
            follow(&folder.path, component, resolver, &mut next)?;
        }
        matches = next;
    }
    // Only folders match a pattern that ends in a separator.
    let allows_files = !pattern.ends_with(std::path::is_separator);
    let files = matches
        .into_iter()
        .filter(|found| allows_files && !found.is_folder);
    let mut paths: Vec<PathBuf> = files.map(|found| found.path).collect();
    paths.sort();
    paths.dedup();
    Ok(paths)
}

/// Adds to `matches` whatever one more component of the pattern leads to from `folder`.
fn follow(
    folder: &Path,
    component: Component,
    resolver: &dyn Resolver,
    matches: &mut Vec<Match>,
) -> Result<()> {
    let name = component.as_os_str().to_string_lossy();
    match component {
        Component::CurDir => matches.push(Match {
            path: folder.into(),
            is_folder: true,
        }),
        Component::Prefix(_) | Component::RootDir => {
            matches.push(Match {
                path: folder.join(component),
                is_folder: true,
            });
        }
        _ if name == "**" => add_all_folders(folder, resolver, matches)?,
        _ if has_wildcard(&name) => matches.extend(entries_like(&parse(&name)?, folder, resolver)?),
        _ => {
            let path = folder.join(component);
            if let Ok(kind) = resolver.kind(&path) {
                matches.push(Match {
                    path,
                    is_folder: kind == FileKind::Folder,
                });
            }
        }
    }
    Ok(())
}

/// Adds `folder`, and the folders at any depth under it that are not hidden.
fn add_all_folders(folder: &Path, resolver: &dyn Resolver, matches: &mut Vec<Match>) -> Result<()> {
    matches.push(Match {
        path: folder.into(),
        is_folder: true,
    });
    for entry in entries_like(&parse("*")?, folder, resolver)? {
        if entry.is_folder {
            add_all_folders(&entry.path, resolver, matches)?;
        }
    }
    Ok(())
}

fn entries_like(
    pattern: &Pattern,
    folder: &Path,
    resolver: &dyn Resolver,
) -> io::Result<Vec<Match>> {
    let is_current = folder.as_os_str().is_empty();
    let mut matches = Vec::new();
    for (name, kind) in resolver.list(if is_current { Path::new(".") } else { folder })? {
        if name
            .to_str()
            .is_some_and(|name| pattern.matches_with(name, OPTIONS))
        {
            matches.push(Match {
                path: folder.join(name),
                is_folder: kind == FileKind::Folder,
            });
        }
    }
    Ok(matches)
}

fn parse(pattern: &str) -> Result<Pattern> {
    Pattern::new(pattern).map_err(|error| Error::parameter(error.msg))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::input::access::Disk;

    #[test]
    fn the_walk_finds_what_the_glob_crate_finds() {
        let root = tempfile::tempdir().unwrap();
        for name in "a1.txt a2.csv .a3.txt b/a4.txt b/c/a5.txt b/.d/a6.txt e/a4.txt".split(' ') {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, "").unwrap();
        }
        let patterns = "* a?.* a[2-9]* */a4.txt **/*.txt b/** b/**/a* b/../*.csv */ none/* **/c/*";
        for pattern in patterns.split(' ') {
            let pattern = format!("{}/{pattern}", root.path().display());
            let found = glob::glob_with(&pattern, OPTIONS)
                .unwrap()
                .map(Result::unwrap);
            let mut expected: Vec<PathBuf> = found.filter(|path| !path.is_dir()).collect();
            expected.sort();
            assert_eq!(matching(&pattern, &Disk).unwrap(), expected, "{pattern}");
        }
    }
}
