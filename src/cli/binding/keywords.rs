//! Keywords as the program's arguments, and the parser's complaints in keywords.

use std::ffi::{OsStr, OsString};

use clap::{CommandFactory, FromArgMatches};

use crate::cli::commands::{Cli, Command};
use crate::cli::options::RunningOptions;
use crate::model::setting::keyword_for;
use crate::model::{Error, Result, excerpt};
use crate::request::Request;

/// No value can be taken for a flag, since each is joined to its own.
pub fn arguments(
    command: &str,
    operand: Option<&OsStr>,
    keywords: &[(&str, Option<OsString>)],
) -> Vec<OsString> {
    let option = |(keyword, value): &(&str, Option<OsString>)| {
        let flag = OsString::from(format!("--{}", keyword.replace('_', "-")));
        value.as_deref().map_or(flag.clone(), |value| {
            [&flag, OsStr::new("="), value].into_iter().collect()
        })
    };
    let operand = operand
        .into_iter()
        .flat_map(|operand| ["--".into(), operand.into()]);
    ["gridreel".into(), command.into()]
        .into_iter()
        .chain(keywords.iter().map(option))
        .chain(operand)
        .collect()
}

pub fn parse(arguments: &[OsString]) -> Result<(Request, RunningOptions)> {
    let mut parser = Cli::command();
    let parsed = parser
        .try_get_matches_from_mut(arguments)
        .and_then(|matches| Cli::from_arg_matches(&matches));
    match parsed
        .map_err(|error| complaint(&error, parser.find_subcommand(&arguments[1])))?
        .command
    {
        Command::Fractal(args) => Ok((args.request(), args.shared.running)),
        Command::Life(args) => Ok((args.request(), args.shared.running)),
        Command::Maze(args) => Ok((args.request(), args.shared.running)),
        Command::Frames(args) => Ok((args.request(), args.shared.running)),
        _ => Err(Error::parameter(format!(
            "{} takes no keywords",
            excerpt(&arguments[1].to_string_lossy())
        ))),
    }
}

/// The parser's first paragraph, on one line.
fn complaint(error: &clap::Error, command: Option<&clap::Command>) -> Error {
    let rendered = error.render().to_string();
    let paragraph = rendered
        .trim_start_matches("error: ")
        .split("\n\n")
        .next()
        .unwrap_or_default();
    let mut message = paragraph.split_whitespace().collect::<Vec<_>>().join(" ");
    let options = || {
        command
            .iter()
            .flat_map(|it| it.get_arguments())
            .filter_map(|it| Some((it, it.get_long()?)))
    };
    for (option, name) in options() {
        message = message.replace(&format!("'{option}'"), &keyword_for(&format!("--{name}")));
    }
    let flags: Vec<String> = options().map(|(_, name)| format!("--{name}")).collect();
    let word = |word: &str| {
        if flags.iter().any(|flag| flag == word) {
            keyword_for(word)
        } else {
            word.into()
        }
    };
    Error::parameter(message.split(' ').map(word).collect::<Vec<_>>().join(" "))
}
