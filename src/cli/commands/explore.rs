//! `gridreel explore`: a page on this machine that shows a maze or a fractal as a map.

use std::io::{Write, stdout};
use std::process::{self, Stdio};

use clap::{ArgMatches, Args, Command};

use super::drawing::Drawing;
use super::parsed;
use crate::cli::console::Console;
use crate::cli::server;
use crate::explore::{Explorer, World};
use crate::export::cleanup;
use crate::model::options::{Role, Setting};
use crate::settings::{
    BACKGROUND, CENTER, COLOR, FOREGROUND, INVERT, LAST_STEP, PALETTE, ROUTE, SEED, SHADE, START,
};
use crate::{Error, Job, Request, Result};

const EXAMPLES: &str = "\
Examples:
  gridreel explore maze
  gridreel explore fractal vicsek -n 60";

const MAZE: Drawing = Drawing {
    new_request: Request::maze,
    takes: |setting| is_shared(setting) || [SHADE, PALETTE, ROUTE, CENTER].contains(&setting),
    unsuited: &[],
    own_options: &[],
    main_options: &[SEED, CENTER, SHADE, PALETTE, ROUTE, FOREGROUND, BACKGROUND],
    examples: &[
        "gridreel explore maze",
        "gridreel explore maze --seed minotaur --center 1e24,0 --port 8080",
    ],
    footnote: None,
};

const FRACTAL: Drawing = Drawing {
    new_request: Request::fractal,
    takes: |setting| is_shared(setting) || [COLOR, LAST_STEP].contains(&setting),
    unsuited: &[],
    own_options: &[],
    main_options: &[LAST_STEP, START, COLOR, FOREGROUND, BACKGROUND],
    examples: &[
        "gridreel explore fractal",
        "gridreel explore fractal vicsek -n 60",
    ],
    footnote: None,
};

/// Either kind takes the options that choose its world, and the two colours.
fn is_shared(setting: Setting) -> bool {
    setting.role() == Role::World || [FOREGROUND, BACKGROUND, INVERT].contains(&setting)
}

#[derive(clap::Args)]
#[command(next_help_heading = "Serving", next_display_order = 100)]
struct Serving {
    /// The port; 0 takes a free one
    #[arg(long, value_name = "N", default_value_t = 0, global = true)]
    port: u16,
    /// Print the page's address, and open no browser
    #[arg(long, global = true)]
    no_open: bool,
    /// No notes
    #[arg(short, long, global = true)]
    quiet: bool,
}

pub fn describe(command: Command) -> Command {
    let maze = Command::new("maze").about("Browse an infinite maze");
    let fractal = Command::new("fractal").about("Browse a substitution fractal");
    Serving::augment_args(command)
        .subcommands([MAZE.describe(maze), FRACTAL.describe(fractal)])
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommand_value_name("KIND")
        .subcommand_help_heading("Kinds")
        .after_help(EXAMPLES)
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let args: Serving = parsed(matches);
    let request = match matches.subcommand().expect("a kind is required") {
        ("maze", matches) => MAZE.request(matches)?,
        (_, matches) => FRACTAL.request(matches)?,
    };
    let console = Console::new(args.quiet);
    let job = console.job();
    let world = World::new(&request, &job)?;
    let listener = server::listen(args.port)?;
    let port = listener.local_addr()?.port();
    // Ctrl-C is how a server is meant to end, and it leaves nothing unfinished.
    let _ending = cleanup::track(|| Ok::<_, Error>(((), || process::exit(0))))?;

    let address = format!("http://127.0.0.1:{port}/");
    writeln!(stdout(), "{address}")?;
    console.say("The explorer is running. Press Ctrl-C to stop it.");
    if !args.no_open {
        open_in_browser(address, job.clone());
    }
    server::serve(Explorer::new(world), listener, job.threads)
}

fn open_in_browser(address: String, job: Job) {
    let (program, arguments): (_, &[&str]) = match std::env::consts::OS {
        "macos" => ("open", &[]),
        "windows" => ("cmd", &["/c", "start", ""]),
        _ => ("xdg-open", &[]),
    };
    // Some openers stay until the browser closes.
    std::thread::spawn(move || {
        let mut opener = process::Command::new(program);
        opener
            .args(arguments)
            .arg(&address)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if !opener.status().is_ok_and(|status| status.success()) {
            job.note(format!("no browser opened; go to {address} in yours"));
        }
    });
}
