//! `gridreel record`.

use std::ffi::OsString;
use std::sync::Arc;
use std::time::Duration;

use super::frames::{Reach, TextArgs};
use crate::cli::console::Console;
use crate::cli::deliver::deliver_from;
use crate::cli::options::{Shared, values};
use crate::cli::record::{Plan, Session, own_screen};
use crate::input::files::{Holds, Opened};
use crate::input::terminal::{LONGEST_SCREEN, ScreenSize};
use crate::model::excerpt;
use crate::request::{FramesRequest, Subject};
use crate::{Error, Result};

const USUAL_SCREEN: ScreenSize = (120, 40);

const EXAMPLES: &str = "\
Examples:
  gridreel record -o rain.gif -- sh examples/frames/rain.sh
  gridreel record --screen 80x24 --time 1s --ansi ignore -o rain.gif -- sh examples/frames/rain.sh

Ctrl-C ends the recording, and writes what there is.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("ansi", |ansi| ansi.help("Whether terminal colours colour the cells [default: keep]")))]
pub struct Args {
    /// The program and its arguments, after --; no shell reads them
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    /// The program's screen, in columns and rows [default: this terminal's, or 120x40]
    #[arg(long, value_name = "WxH", value_parser = screen)]
    screen: Option<ScreenSize>,
    /// Stop the program after this long, as 10s or 2min
    #[arg(long, value_name = "TIME", value_parser = values::time)]
    time: Option<Duration>,
    #[command(flatten)]
    reach: Reach,
    #[command(flatten)]
    text: TextArgs,
    #[command(flatten)]
    shared: Shared,
}

fn screen(text: &str) -> Result<ScreenSize> {
    let side = |side: &str| {
        side.trim()
            .parse()
            .ok()
            .filter(|side| (1..=LONGEST_SCREEN).contains(side))
    };
    text.split_once(['x', 'X', '×'])
        .and_then(|(columns, rows)| side(columns).zip(side(rows)))
        .ok_or_else(|| {
            Error::parameter(format!(
                "{} is not columns and rows up to {LONGEST_SCREEN}, as in 120x40",
                excerpt(text)
            ))
        })
}

pub fn run(args: Args) -> Result<()> {
    let Args {
        command,
        screen,
        time,
        reach,
        text,
        shared,
    } = args;
    let mut input = text.input().align(reach.align);
    input.options.keeps_ansi.get_or_insert(true);
    let encoding = input.options.encoding.unwrap_or_default();
    let request = shared.request(
        Subject::Frames(FramesRequest {
            inputs: Vec::new(),
            input,
            follow: reach.follow,
        }),
        reach.steps,
    );

    let (name, console) = (
        format!("the output of {}", command[0].display()),
        Console::new(shared.running.quiet),
    );
    let plan = Plan {
        command,
        screen: screen.or_else(own_screen).unwrap_or(USUAL_SCREEN),
        time,
        encoding,
    };
    let session = Session::new(plan, console.clone());
    let failure = session.failure.clone();
    let stream = Opened {
        name,
        holds: Holds::Text,
        bytes: Box::new(session),
        path: None,
    };
    let outcome = deliver_from(Some(stream), &request, &shared.running, &console);
    // What a failing program drew has been written. If it drew nothing, its failure is the reason.
    Arc::into_inner(failure)
        .and_then(|failure| failure.into_inner())
        .map_or(outcome, Err)
}
