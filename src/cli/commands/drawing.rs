//! A command whose flags are the options of a request, and its two kinds of help.

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::cli::{command_line, flags};
use crate::model::options::{Role, Setting};
use crate::{Request, Result};

/// The headings that all commands share, in their order. A command's own come before them.
const SHARED_HEADINGS: [&str; 8] = [
    "Outputs",
    "View and size",
    "Lettering",
    "Colour",
    "Style",
    "Time",
    "Paper",
    "Running",
];

/// In the short help, a longer one would push every line past the edge of the screen.
const LONGEST_PLACEHOLDER: usize = 11;
const SHORT_TEMPLATE: &str =
    "{about}\n{usage-heading} {usage}\n\n{positionals}\n{options}{after-help}";
const SHORT_TEMPLATE_WITHOUT_COMMAND: &str =
    "{about}\n{usage-heading} {usage}\n\n{options}{after-help}";

/// How one command presents a kind of request.
pub struct Drawing {
    pub new_request: fn() -> Request,
    /// Whether the command has one of the request's options.
    pub takes: fn(Setting) -> bool,
    /// Options and choices that the help leaves out, since the request refuses them. They are still
    /// read, so that it can say why.
    pub unsuited: &'static [Setting],
    /// Options that the command reads for itself, which are no part of the request.
    pub own_options: &'static [Setting],
    /// The dozen options of the short help.
    pub main_options: &'static [Setting],
    /// The short help has the first two.
    pub examples: &'static [&'static str],
    /// A last paragraph for the full help.
    pub footnote: Option<&'static str>,
}

impl Drawing {
    /// Gives `command` its flags and its help.
    pub fn describe(&self, mut command: Command) -> Command {
        let request = (self.new_request)();
        let mut settings = [self.own_options, &self.settings(&request)].concat();
        settings.sort_by_key(|setting| place_in_help(*setting));
        let is_short = command_line::asks_for_short_help();
        for setting in settings {
            let flag = flags::flag(setting, self.unsuited);
            command = command.arg(if is_short {
                self.in_one_line(flag, setting)
            } else {
                flag
            });
        }
        if is_short {
            return self.with_short_help(command);
        }
        let footnote = self.footnote.map(|text| format!("\n\n{text}"));
        command.after_help(examples(self.examples) + &footnote.unwrap_or_default())
    }

    /// The request that a parsed command line makes.
    pub fn request(&self, matches: &ArgMatches) -> Result<Request> {
        let mut request = (self.new_request)();
        for setting in self.settings(&request) {
            if let Some(value) = flags::value(matches, setting) {
                request.assign(setting, &value)?;
            }
        }
        Ok(request)
    }

    fn settings(&self, request: &Request) -> Vec<Setting> {
        let mut settings = request.settings();
        settings.retain(|&setting| (self.takes)(setting));
        settings
    }

    /// One screen, with a line for each of the main options.
    fn with_short_help(&self, command: Command) -> Command {
        let template = match command.get_positionals().next() {
            Some(_) => SHORT_TEMPLATE,
            None => SHORT_TEMPLATE_WITHOUT_COMMAND,
        };
        let help = Arg::new("help")
            .short('h')
            .long("help")
            .action(ArgAction::Help);
        command
            .disable_help_flag(true)
            .arg(
                help.help("This summary; --help lists every option")
                    .display_order(usize::MAX),
            )
            .help_template(template)
            .after_help(examples(&self.examples[..2]))
    }

    fn in_one_line(&self, mut flag: Arg, setting: Setting) -> Arg {
        let declared = setting.declared;
        let place = self.main_options.iter().position(|&it| it == setting);
        if declared.syntax.placeholder.len() > LONGEST_PLACEHOLDER {
            flag = flag.value_name("NAME");
        }
        flag.hide(place.is_none() && !declared.is_operand)
            .display_order(place.unwrap_or_default())
            .help(setting.summary())
            .help_heading(None)
            .hide_possible_values(!declared.syntax.choices.is_empty())
            .visible_alias(None)
            .aliases(declared.alias)
    }
}

/// Options are listed by their headings, and those that ask for a result lead their heading.
fn place_in_help(setting: Setting) -> impl Ord {
    let heading = SHARED_HEADINGS
        .iter()
        .position(|&it| Some(it) == setting.declared.heading);
    (heading, heading.is_none() || setting.role() != Role::Target)
}

fn examples(lines: &[&str]) -> String {
    format!("Examples:\n  {}", lines.join("\n  "))
}
