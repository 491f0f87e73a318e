//! The program's flags and the library's requests say the same.

use clap::{CommandFactory, Parser};
use fastrand::Rng;

use super::commands::{Cli, Command};
use crate::request::Request;

/// Values of every option that takes one, with `|` between them.
const VALUES: &str = "\
    rules lace|my rules.txt|-\npattern glider|.#./###|-\ninputs a.txt|f-*.png|@list\nstart \
     .#/#.|-\nsteps 0|7|1e30\npaths a.gif|-|-o.png|it's %d.png\nformat gif|TXT\nfrom 0|3\nevery \
     2\nshard 2/3\nregion 9|8x6-5+1e24\nto_region 4x4|1e9x1e9+0+0\nscale 3\nsize \
     80|80x60!\nfilter nearest|Area|density\ntitle Zoë's|-x|--count|=\nfg teal|#1234\nbg \
     transparent\ndelay 80ms|0.07s\nfps 29.97|1e-3\nduration 2min\nhold 1.1s\nplays 0|3\npaper \
     A4|8.5x12in\nmargin 3|0.3in\nbleed 3mm\ndpi 72\nsheets letter\ndims 4\nrule \
     B36/S23\nlife_view voxels|slices\nslice -1,0|2\npalette sunset|gold,navy\nseed -7|007|a \
     b|random\nkind loops|perfect\nlayout squares\ncorridors winding|bushy\nshade level\nroute \
     -1,-1:5,1e20\ncenter -3,4\nsquare -1/2,-3\nwall 1|0.5mm\npassage 9\nsolution b.pdf|-\nalign \
     fill|Top Left\nseparator |-----|Step\nrows 4\nsplit pairs\ncolors O@=red|-==#fff\nansi \
     keep|ignore\nrange -1:2.5|0:|:1e-9|:\narray heat\nusing 1,2|px,py,,tick\nread_as \
     stack|Color\ncanvas 64|1920x1080\nsubtitle a|-b\ncaption_text {step}|-\nfont a \
     b.ttf\ntext_color red\ntheme dark|Paper\ngrid none|#123\ncells round|dots\nglyphs \
     <>|-|=\nsprites @=a.png|-==b=c.png\nfollow_cells @|-o\npanels 3|2x2\nshape heart|a.png\ntext \
     A|-b\nphoto a.jpg\nphoto_mode color\nstyle pipes|blocks\ngates center\ngate_color \
     none|red\nsolution_color #123\nmap_scale 8|1e20\ndifficulty 3|1..5\npuzzles 9\nanswers \
     4\ngutter 5mm\nencoding latin1|UTF-16LE\neffort fast|Best\nbook_seed -7|a \
     b|random\nbook_colors AB=red|-==#fff\nsave_rules a.txt|-";
/// These belong to the job, not to the request.
const OF_THE_JOB: [&str; 4] = ["quiet", "threads", "max_memory", "help"];

fn parse(words: &[String]) -> Result<Request, clap::Error> {
    Ok(
        match Cli::try_parse_from(["gridreel".into()].iter().chain(words))?.command {
            Command::Fractal(args) => args.request(),
            Command::Life(args) => args.request(),
            Command::Maze(args) => args.request(),
            Command::Frames(args) => args.request(),
            _ => unreachable!("only drawing commands are tried"),
        },
    )
}

fn random_words(command: &clap::Command, random: &mut Rng) -> Vec<String> {
    let mut words = vec![command.get_name().to_owned()];
    for option in command
        .get_arguments()
        .filter(|option| !OF_THE_JOB.contains(&option.get_id().as_str()))
    {
        let id = format!("{} ", option.get_id());
        let values = option.get_action().takes_values().then(|| {
            let values = VALUES.lines().find_map(|line| line.strip_prefix(&id));
            values
                .unwrap_or_else(|| panic!("add values for {id}"))
                .split('|')
                .collect::<Vec<_>>()
        });
        let most = if matches!(option.get_action(), clap::ArgAction::Append) {
            2
        } else {
            1
        };
        for _ in 0..random.usize(..=4 * most).saturating_sub(3 * most) {
            words.push(
                match (
                    option.get_long(),
                    values.as_ref().and_then(|values| random.choice(values)),
                ) {
                    (Some(flag), Some(value)) => format!("--{flag}={value}"),
                    (Some(flag), None) => format!("--{flag}"),
                    (None, value) => value.map(ToString::to_string).unwrap_or_default(),
                },
            );
        }
    }
    words
}

#[test]
fn a_request_written_as_arguments_parses_to_the_same_request() {
    let (mut program, mut random, mut tried) = (Cli::command(), Rng::with_seed(12), 0);
    program.build();
    for name in ["fractal", "life", "maze", "frames"].repeat(150) {
        let words = random_words(program.find_subcommand(name).unwrap(), &mut random);
        let request = match parse(&words) {
            Err(error) if error.kind() == clap::error::ErrorKind::ArgumentConflict => continue,
            parsed => parsed.unwrap(),
        };
        let written = request.settings().arguments();
        assert_eq!(
            format!("{:#?}", parse(&written).unwrap()),
            format!("{request:#?}"),
            "{words:?} as {written:?}"
        );
        tried += 1;
    }
    assert!(tried > 500, "{tried}");
}
