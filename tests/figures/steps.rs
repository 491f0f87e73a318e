//! Layers, plots and montages go by the steps that frames and tables came with.

use crate::common::Sandbox;
use crate::{RED, assert_has, middle_of, texts};

/// A sandbox whose `long.csv` has steps 0, 10 and 20, and whose `in.txt` has three frames.
fn with_frames() -> Sandbox {
    let sandbox = Sandbox::new();
    let corners = |step| format!("{step},0,0\n{step},3,2\n");
    let rows = [0, 10, 20].map(corners).concat();
    sandbox.write("long.csv", format!("step,x,y\n{rows}"));
    sandbox.write("in.txt", "#...\n....\n....\n\n".repeat(3));
    sandbox
}

#[test]
fn a_dot_lies_on_the_frame_of_its_step() {
    let sandbox = with_frames();
    let has_dots = |table: &str| {
        sandbox.write("dots.csv", table);
        sandbox.ok("frames long.csv --dots red=dots.csv --scale 50 -o %d.png");
        [0, 1, 2].map(|index| middle_of(&sandbox.png(&format!("{index}.png")), RED).is_some())
    };
    assert_eq!(has_dots("step,x,y\n0,1,1\n20,1,1\n"), [true, false, true]);
    assert_eq!(
        has_dots("step,x,y\n5,1,1\n10,1,1\n15,1,1\n"),
        [false, true, false]
    );
    sandbox.write("dots.csv", "step,x,y\n1,1,1\n2,1,1\n");
    sandbox.fails("frames long.csv --dots red=dots.csv", 1, &["no `step`"]);
}

#[test]
fn steps_that_only_the_whole_run_explains_are_refused_when_it_is_cut_short() {
    let sandbox = with_frames();
    sandbox.write("dots.csv", "step,x,y\n0,1,1\n2,1,1\n");
    sandbox.fails(
        "frames in.txt -n 1 --dots red=dots.csv",
        1,
        &["leave out -n"],
    );
}

#[test]
fn a_montage_lists_the_steps_of_a_table() {
    let labels = texts(&with_frames(), "frames long.csv --montage 20,0");
    assert_eq!(labels, ["step 20", "step 0"]);
}

#[test]
fn a_plot_gives_its_steps_to_frames_that_have_none() {
    let sandbox = with_frames();
    sandbox.write("log.csv", "time,energy\n0,5\n0.25,7\n0.5,6\n");
    let labels = texts(&sandbox, "frames in.txt --plot log.csv --montage 3");
    assert_has(&labels, &["time 0.25", "time", "0.4", "energy"]);
}

#[test]
fn a_plot_that_does_not_fit_the_frames_is_refused() {
    let sandbox = with_frames();
    for (frames, table, words) in [
        ("long.csv", "step,n\n50,1\n60,2\n", "no `step` from 0 to 20"),
        ("in.txt", "step,n\n0,1\n100,2\n", "nothing tells"),
        ("in.txt", "1\n2\n3\n4\n", "frame 2 is the last"),
        ("in.txt", "0,oops\n1,2\n2,3\n", "`oops`"),
    ] {
        sandbox.write("log.csv", table);
        sandbox.fails(&format!("frames {frames} --plot log.csv"), 1, &[words]);
    }
}

#[test]
fn a_plot_reads_a_table_as_people_save_it() {
    let sandbox = with_frames();
    let plotted = |table: &str| {
        sandbox.write("log.csv", table);
        sandbox.ok("frames in.txt --plot log.csv -o plot.png");
        sandbox.png("plot.png")
    };
    let clean = plotted("step,a,b\n0,1.5,-2\n1,2,3\n2,4,1\n");
    for table in [
        "sep=;\nstep;a;b\n0;1,5;−2\n1;2;3\n2;4;1\n",
        "My run,,,\nstep,a,b,\n,m,kg,\n0,1.5,-2,\n1,2,3,\n2,4,1,\n",
        ",step,who,a,b\n0,0,me,1.5,-2\n1,1,me,2,3\n2,2,me,4,1\n",
        "step,a,b\n0,1.5,(2)\n,,\n1,2,3\n2,4,1\n",
        "```\n# a b\n1.5 -2\n2 3\n4 1\n```\n",
        "| a | b |\n|---|---|\n| 1.5 | -2 |\n| 2 | 3 |\n| 4 | 1 |\n",
    ] {
        assert!(plotted(table) == clean, "{table}");
    }
}
