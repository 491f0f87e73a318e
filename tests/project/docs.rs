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

#[test]
fn a_short_help_fits_one_screen_and_has_two_examples() {
    for command in [
        "fractal",
        "life",
        "maze",
        "frames",
        "record",
        "explore maze",
        "explore fractal",
    ] {
        if command.starts_with("explore") && !cfg!(feature = "explore") {
            continue;
        }
        let help = Sandbox::new().ok(&format!("{command} -h")).text();
        assert!(help.lines().count() < 24, "{help}");
        assert!(
            help.lines().all(|line| line.chars().count() <= 80),
            "{help}"
        );
        assert_eq!(help.matches("\n  gridreel ").count(), 2, "{help}");
    }
}

#[test]
fn a_help_lists_only_what_its_command_takes() {
    let help = |command: &str| Sandbox::new().ok(&format!("{command} --help")).text();
    let [maze, life] = ["maze", "life"].map(help);
    assert!(maze.contains("--wall ") && !maze.contains("--sprite "));
    assert!(life.contains("--sprite ") && !life.contains("--wall "));
    assert!(life.contains("round, dots") && !maze.contains("round, dots"));
}
