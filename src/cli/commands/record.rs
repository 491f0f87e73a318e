//! `gridreel record`, which runs a program and reads frames from what it prints.

use std::ffi::OsString;
use std::sync::Arc;

use clap::{Arg, ArgMatches, Command, value_parser};

use super::drawing::Drawing;
use crate::cli::console::Console;
use crate::cli::deliver::deliver_from;
use crate::cli::flags;
use crate::cli::record::{Plan, Session, own_screen};
use crate::input::capture::Capture;
use crate::input::files::{Holds, Opened};
use crate::input::terminal::ScreenSize;
use crate::request::{Subject, Supply};
use crate::settings::{
    ARRAY, AS_COLOR, AS_STACK, CAPTION, COLOR, DURATION, FPS, INPUTS, LAST_STEP, NO_SORT, OUTPUT,
    POINTS, SCALE, SCREEN, SIZE, THEME, TIME, TITLE, USING,
};
use crate::{Request, Result};

const USUAL_SCREEN: ScreenSize = (120, 40);

const RECORD: Drawing = Drawing {
    new_request: Request::frames,
    takes: |setting| ![INPUTS, NO_SORT, POINTS, USING, ARRAY].contains(&setting),
    unsuited: &[AS_STACK, AS_COLOR],
    own_options: &[SCREEN, TIME],
    main_options: &[
        OUTPUT, TIME, SCREEN, LAST_STEP, SCALE, SIZE, FPS, DURATION, COLOR, THEME, TITLE, CAPTION,
    ],
    examples: &[
        "gridreel record -o rain.gif -- sh examples/frames/rain.sh",
        "gridreel record --time 1s -o rain.gif -- sh examples/frames/rain.sh",
        "gridreel record --screen 80x24 --ansi ignore -o rain.gif -- sh examples/frames/rain.sh",
    ],
    footnote: Some("Ctrl-C ends the recording, and writes what there is."),
};

pub fn describe(command: Command) -> Command {
    let program = Arg::new("command")
        .help("The program and its arguments, after --; no shell reads them")
        .value_name("COMMAND")
        .value_parser(value_parser!(OsString))
        .num_args(1..)
        .required(true)
        .trailing_var_arg(true);
    RECORD.describe(command.arg(program))
}

pub fn run(matches: &ArgMatches) -> Result<()> {
    let mut request = RECORD.request(matches)?;
    let Subject::Frames(frames) = &mut request.subject else {
        unreachable!("a recording is a request for frames");
    };
    let reading = &mut frames.input.options;
    reading.keeps_ansi.get_or_insert(true);
    let capture: Capture = flags::group(matches)?;
    let plan = Plan {
        command: matches
            .get_many("command")
            .into_iter()
            .flatten()
            .cloned()
            .collect(),
        screen: capture.screen.or_else(own_screen).unwrap_or(USUAL_SCREEN),
        time: capture.time,
        encoding: reading.encoding.unwrap_or_default(),
    };

    let name = format!("the output of {}", plan.command[0].display());
    let console = Console::new(request.output.running.quiet);
    let session = Session::new(plan, console.clone());
    let failure = session.failure.clone();
    let stream = Opened {
        name,
        holds: Holds::Text,
        bytes: Box::new(session),
        path: None,
    };
    let outcome = deliver_from(Some(Supply::Stream(stream)), &request, &console);
    // What a failing program drew has been written. If it drew nothing, its failure is the reason.
    let failure = Arc::into_inner(failure).and_then(|failure| failure.into_inner());
    failure.map_or(outcome, Err)
}
