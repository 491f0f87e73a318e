//! Runs side by side, and steps on one page.

use crate::common::Sandbox;
use crate::{BLUE, RED, lines_of, middle_of, texts};

#[test]
fn runs_share_one_scale_and_a_shorter_one_holds_its_last_frame() {
    let sandbox = Sandbox::new();
    sandbox.write("low.csv", "0.5,0.5\n0.5,0.5\n");
    sandbox.write("T=2.txt", "0.5 0.5\n0.5 0.5\n\n9.5 9.5\n9.5 9.5\n");
    let runs =
        "frames --compare 'T = 1=low.csv' --compare hot=T=2.txt --palette blue,red --scale 40";
    sandbox.ok(&format!("{runs} -o a.gif"));
    let frames = sandbox.gif("a.gif").frames;
    let middle = f64::from(frames[0].width()) / 2.0;
    assert_eq!(middle_of(&frames[0], RED), None);
    assert!((middle_of(&frames[0], BLUE).unwrap()[0] - middle).abs() < 1.0);
    assert!(middle_of(&frames[1], BLUE).unwrap()[0] < middle);
    assert!(middle_of(&frames[1], RED).unwrap()[0] > middle);
    assert_eq!(texts(&sandbox, runs), ["T = 1", "hot"]);
}

#[test]
fn a_kind_of_cell_has_one_colour_in_every_run() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "ooo.\nooo.\n");
    sandbox.write("b.txt", "#x.o\n#x..\n");
    sandbox.write("both.txt", "ooo.\nooo.\n\n#x.o\n#x..\n");
    let [compared, joined] = ["--compare a.txt --compare b.txt", "both.txt"].map(|input| {
        let key = texts(&sandbox, &format!("frames {input} --legend"));
        key[key.len() - 4..].to_vec()
    });
    assert_eq!(compared, joined);
    let text = sandbox
        .ok("frames --compare a=a.txt --compare b=b.txt -o -")
        .text();
    assert_eq!(text, "a\nooo.\nooo.\n\nb\n#x.o\n#x..\n");
    sandbox.fails(
        "frames --compare a=a.txt --compare a=b.txt",
        2,
        &["two runs"],
    );
    sandbox.fails("frames a.txt --compare b.txt", 2, &["--compare"]);
    sandbox.fails("frames --compare a.txt -o a.txt", 1, &["a.txt"]);
}

#[test]
fn a_montage_has_the_cells_of_its_steps() {
    let sandbox = Sandbox::new();
    for world in ["life glider --region 9x9+0+0", "fractal"] {
        let step = |step| sandbox.ok(&format!("{world} -n {step} -o -")).text();
        let montage = sandbox.ok(&format!("{world} --montage 6,0,3 -o -")).text();
        assert_eq!(
            montage,
            format!(
                "step 6\n{}\nstep 0\n{}\nstep 3\n{}",
                step(6),
                step(0),
                step(3)
            )
        );
    }
}

#[test]
fn a_montage_spreads_its_steps_from_the_first_to_the_last() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "#.\n..\n\n".repeat(8));
    let steps = |command: &str| texts(&sandbox, command).join(" ").replace("step ", "");
    assert_eq!(steps("frames in.txt --montage 3"), "0 4 7");
    assert_eq!(
        steps("frames in.txt --montage 3 --from 2 --caption-text t{step}"),
        "t2 t5 t7"
    );
    assert_eq!(steps("fractal --montage 6"), "0 2 4 6 8 10");
    assert_eq!(
        steps("life blinker -n 1e12 --montage 3"),
        "0 500,000,000,000 1,000,000,000,000"
    );
    assert_eq!(
        texts(&sandbox, "maze --region 8x8 --solve --montage 4").len(),
        4
    );
    sandbox.fails(
        "frames in.txt --montage 0,8",
        2,
        &["--montage", "no step 8"],
    );
    sandbox.fails("frames in.txt --montage 401", 2, &["400"]);
}

#[test]
fn columns_wrap_the_panels() {
    let sandbox = Sandbox::new();
    for (options, columns) in [
        ("--montage 3", 3),
        ("--montage 4", 2),
        ("--montage 6", 3),
        ("--montage 6 --columns 4", 4),
    ] {
        sandbox.ok(&format!("life blinker -n 9 {options} -o a.svg"));
        let labels = lines_of(&sandbox, "a.svg");
        let first_row = labels
            .iter()
            .filter(|it| it.middle[1] == labels[0].middle[1]);
        assert_eq!(first_row.count(), columns, "{options}");
    }
}

#[test]
fn a_montage_of_runs_has_a_row_for_each() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "#.\n..\n\n".repeat(3));
    let labels = texts(
        &sandbox,
        "frames --compare a=in.txt --compare b=in.txt --montage 2",
    );
    assert_eq!(labels.join(" "), "a step 0 a step 2 b step 0 b step 2");
}

#[test]
fn a_layer_over_runs_that_lie_differently_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("small.txt", "#.\n..\n");
    sandbox.write("large.txt", "#.....\n".repeat(6));
    sandbox.write("dot.csv", "1,1\n");
    let command = "frames --compare small.txt --compare large.txt --dots red=dot.csv";
    sandbox.fails(&format!("{command} --align center"), 1, &["top-left"]);
    sandbox.ok(&format!("{command} --align top-left"));
}
