//! Builds clap's arguments from the declarations of options, and reads back their values.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgAction, ArgMatches, value_parser};

use crate::Result;
use crate::model::options::{Arity, Dashes, Group, Setting, Value};

/// The flag or the operand of `setting`. The help hides any option or choice that is `unsuited`.
pub fn flag(setting: Setting, unsuited: &[Setting]) -> Arg {
    let declared = setting.declared;
    let syntax = declared.syntax;
    let mut flag = Arg::new(setting.name())
        .help(setting.help())
        .hide(unsuited.contains(&setting))
        .help_heading(declared.heading);
    if !declared.is_operand {
        flag = flag
            .long(setting.name())
            .short(declared.short)
            .visible_aliases(declared.alias);
    }
    flag = match syntax.arity {
        Arity::Switch => return flag.action(ArgAction::SetTrue),
        Arity::Optional => flag.num_args(0..=1).require_equals(true),
        Arity::One => flag,
        Arity::Many => flag.action(ArgAction::Append),
    };
    flag = flag
        .value_name(syntax.placeholder)
        .allow_hyphen_values(syntax.dashes == Dashes::Always)
        .allow_negative_numbers(syntax.dashes == Dashes::InNumbers);
    // The request parses the values later. clap is told only of choices and paths, which it can
    // complete in a shell.
    if !syntax.choices.is_empty() {
        let choice = |&name: &&'static str| {
            PossibleValue::new(name).hide(unsuited.contains(&setting.set_to(name, name)))
        };
        flag.value_parser(PossibleValuesParser::new(syntax.choices.iter().map(choice)))
            .ignore_case(true)
    } else if setting.takes_a_path() {
        flag.value_parser(value_parser!(PathBuf))
    } else {
        flag.value_parser(value_parser!(OsString))
    }
}

/// The value of `setting`, if the command line gives it one.
pub fn value(matches: &ArgMatches, setting: Setting) -> Option<Value> {
    let name = setting.name();
    if setting.declared.syntax.arity == Arity::Switch && !matches.get_flag(name) {
        return None;
    }
    let words = matches.get_raw(name)?;
    Some(setting.value_of(words.map(word).collect()))
}

/// A struct of options that a command reads for itself, as the command line sets them.
pub fn group<G: Group + Default>(matches: &ArgMatches) -> Result<G> {
    let mut group = G::default();
    for &setting in group.declared() {
        if let Some(value) = value(matches, setting) {
            group
                .set(setting, &value)
                .map_err(|error| error.at(setting))?;
        }
    }
    Ok(group)
}

/// Only a file's name may be other than Unicode.
fn word(word: &OsStr) -> Value {
    word.to_str()
        .map_or_else(|| Value::Path(word.into()), Value::from)
}
