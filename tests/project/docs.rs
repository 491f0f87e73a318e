//! The docs have no dead links, and each command has examples. `scripts/check docs` runs them.

use crate::common::Sandbox;
use crate::{files_in, read, root};

#[test]
fn every_link_and_picture_in_the_docs_exists() {
    for page in files_in("docs", "md")
        .into_iter()
        .chain([root().join("README.md")])
    {
        let text = read(&page);
        let links = text
            .split("](")
            .skip(1)
            .map(|rest| rest.split([')', '#']).next().unwrap());
        let pictures = text
            .split("src=\"")
            .skip(1)
            .map(|rest| rest.split('"').next().unwrap());
        for target in links
            .chain(pictures)
            .filter(|target| !target.contains("://"))
        {
            assert!(
                page.parent().unwrap().join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

#[test]
fn every_command_has_help_that_ends_with_examples() {
    for command in [
        "",
        "fractal",
        "life",
        "maze",
        "frames",
        "record",
        "convert",
        "completions",
    ] {
        let help = Sandbox::new().ok(&format!("{command} --help")).text();
        assert!(
            help.split_once("\nExample")
                .is_some_and(|(_, examples)| examples.contains(&format!("gridreel {command}"))),
            "{command}"
        );
    }
}
