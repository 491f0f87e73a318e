//! `gridreel completions`.

use std::io::{Write, stdout};

use clap_complete::Shell;
use clap_mangen::Man;

use super::program;
use crate::model::Result;

const EXAMPLES: &str = "\
Examples:
  gridreel completions bash > gridreel.bash
  gridreel completions --man > gridreel.1";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell to complete for
    #[arg(required_unless_present = "man", ignore_case = true)]
    shell: Option<Shell>,
    /// Print the man page instead
    #[arg(long, conflicts_with = "shell")]
    man: bool,
}

pub fn run(args: Args) -> Result<()> {
    // Gathered first, because the generator panics on a closed pipe.
    let mut text = Vec::new();
    match args.shell {
        Some(shell) => clap_complete::generate(shell, &mut program(), "gridreel", &mut text),
        None => man_page(&mut text)?,
    }
    Ok(stdout().write_all(&text)?)
}

/// One page, with a section for each command.
fn man_page(out: &mut Vec<u8>) -> Result<()> {
    let mut program = program().disable_help_subcommand(true);
    program.build();
    let man = Man::new(program.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_options_section(out)?;
    for command in program.get_subcommands() {
        let (man, mut body) = (Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut body)?;
        man.render_options_section(&mut body)?;
        writeln!(
            out,
            ".SH \"GRIDREEL {}\"",
            command.get_name().to_uppercase()
        )?;
        writeln!(
            out,
            "{}",
            String::from_utf8_lossy(&body)
                .replace(".SH DESCRIPTION\n", "")
                .replace(".SH ", ".SS ")
        )?;
        let examples = command
            .get_after_help()
            .map(ToString::to_string)
            .unwrap_or_default();
        writeln!(
            out,
            ".PP\n.nf\n{}\n.fi",
            examples
                .replace('\\', "\\e")
                .replace('-', "\\-")
                .replace('\'', "\\(aq")
        )?;
    }
    Ok(man.render_version_section(out)?)
}
