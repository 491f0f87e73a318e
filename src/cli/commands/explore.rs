//! `gridreel explore`: a page on this machine that shows a maze or a fractal as a map.

use std::io::{Write, stdout};
use std::process::{Command, Stdio};

use super::{fractal, maze};
use crate::cli::console::Console;
use crate::cli::options::{ColorOptions, values};
use crate::cli::server;
use crate::explore::{Explorer, World};
use crate::export::cleanup;
use crate::model::parse_cell;
use crate::{Error, Job, Result};

const EXAMPLES: &str = "\
Examples:
  gridreel explore maze
  gridreel explore maze --seed minotaur --center 1e24,0 --port 8080
  gridreel explore fractal vicsek -n 60";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, subcommand_value_name = "KIND", subcommand_help_heading = "Kinds")]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
    /// The port on this machine; 0 takes a free one
    #[arg(
        long,
        value_name = "N",
        default_value_t = 0,
        global = true,
        help_heading = "Serving"
    )]
    port: u16,
    /// Only print the page's address, without opening a browser
    #[arg(long, global = true, help_heading = "Serving")]
    no_open: bool,
    /// No notes
    #[arg(short, long, global = true, help_heading = "Serving")]
    quiet: bool,
}

#[derive(clap::Subcommand)]
enum Kind {
    /// Browse an infinite maze
    #[command(after_help = EXAMPLES)]
    Maze {
        #[command(flatten)]
        choice: maze::Choice,
        /// The cell to start at [default: 0,0]
        #[arg(long, visible_alias = "centre", value_name = "X,Y", allow_hyphen_values = true, value_parser = parse_cell)]
        center: Option<(i128, i128)>,
        #[command(flatten)]
        color: ColorOptions,
    },
    /// Browse a substitution fractal
    #[command(after_help = EXAMPLES)]
    Fractal {
        #[command(flatten)]
        book: fractal::Book,
        /// The step to start at [default: as for gridreel fractal]
        #[arg(short = 'n', long, visible_alias = "iterations", value_name = "N", value_parser = values::step)]
        steps: Option<u128>,
        #[command(flatten)]
        color: ColorOptions,
    },
}

pub fn run(args: Args) -> Result<()> {
    let console = Console::new(args.quiet);
    let job = console.job();
    let world = match args.kind {
        Kind::Maze {
            choice,
            center,
            color,
        } => World::of_maze(&choice.maze(), center, &color.appearance(), &job)?,
        Kind::Fractal { book, steps, color } => World::of_fractal(
            book.request().with_seed_picked(&job),
            steps,
            &color.appearance(),
        )?,
    };
    let listener = server::listen(args.port)?;
    let port = listener.local_addr()?.port();
    // Ctrl-C is how a server is meant to end, and it leaves nothing unfinished.
    let _ending = cleanup::track(|| Ok::<_, Error>(((), || std::process::exit(0))))?;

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
        let mut opener = Command::new(program);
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
