//! Steps and places far away, saved patterns, and runs of more frames than are kept.

use gridreel::{Format, Life, Output};

use crate::common::{Sandbox, WHITE, as_text};

const GLIDER: &str = ".#.\n..#\n###\n";

#[test]
fn a_glider_is_found_at_step_10_to_the_30_and_saved_there() {
    let (sandbox, place) = (Sandbox::new(), "3x3+25e28+25e28");
    assert_eq!(
        sandbox
            .ok(&format!("life glider -n 1e30 --region {place} -o -"))
            .text(),
        GLIDER
    );
    assert!(
        sandbox
            .ok("life glider -n 1e30 -o a.rle -o a.mc")
            .stderr
            .contains("Golly reads no RLE")
    );
    for name in ["a.rle", "a.mc"] {
        assert_eq!(
            sandbox
                .ok(&format!("life {name} -n 1e30 --region 3x3+5e29+5e29 -o -"))
                .text(),
            GLIDER
        );
    }
    sandbox.ok("life glider -n 1e30 --trails --region 20x20 -o far.png");
    sandbox.ok("life glider -n 100 --trails --region 20x20 -o near.png");
    assert!(sandbox.png("far.png") == sandbox.png("near.png"));
    assert_eq!(
        sandbox.ok("life gosper-gun -n 1e18 --count").text(),
        "166666666666666713\n"
    );
    sandbox.fails("life gosper-gun -n 1e18 -o gun.rle", 1, &[".mc"]);
}

#[test]
fn a_saved_step_goes_on_as_the_run_did() {
    for (start, rule) in [
        ("acorn", "B3/S23"),
        ("acorn", "B3/S23:T31,20"),
        ("toad", "12/2/200"),
        ("acorn", "LifeHistory"),
    ] {
        let life = Life::builtin(start).unwrap().rule(rule).unwrap();
        for format in [Format::Rle, Format::Macrocell] {
            let mut file = Vec::new();
            Output::new()
                .write(
                    life.animation(60).unwrap().frame(40).unwrap(),
                    format,
                    &mut file,
                )
                .unwrap();
            let (resumed, whole) = (
                Life::from_bytes(&file).unwrap().picture(30).unwrap(),
                life.picture(70).unwrap(),
            );
            assert_eq!(
                resumed.to_text().unwrap(),
                whole.to_text().unwrap(),
                "{rule} as {format}"
            );
            assert!(
                rule.contains(':') || resumed.region() == whole.region(),
                "{rule} as {format}"
            );
        }
    }
}

#[test]
fn the_engine_changes_no_pixel() {
    let sandbox = Sandbox::new();
    for look in [
        "",
        "--trails",
        "--follow --region 50x40",
        "--size 40",
        "--size 40 --filter area",
        "--view density",
        "--cells round --trails --region 30x30",
    ] {
        let [tiled, hashed] = ["tiles", "hashlife"].map(|method| {
            let mut command = sandbox.command(&format!(
                "life acorn --from 500 --every 37 -n 700 {look} -o a.gif"
            ));
            assert!(
                command
                    .env("GRIDREEL_LIFE_METHOD", method)
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
            sandbox.gif("a.gif").frames
        });
        assert!(tiled == hashed, "{look}");
    }
}

#[test]
fn frames_that_are_not_kept_are_made_again() {
    let sandbox = Sandbox::new();
    for (look, bytes) in [
        ("acorn -n 900 --bounce", "200KiB"),
        ("acorn -n 300 --trails", "500KiB"),
        ("glider-3d -n 300 --slice 0", "60KiB"),
    ] {
        let command = format!("life {look} --region 40x30+0+0 --scale 1 --threads 3");
        sandbox.ok(&format!("{command} --max-memory {bytes} -o tight.gif"));
        sandbox.ok(&format!("{command} -o roomy.gif"));
        assert!(
            sandbox.read("tight.gif") == sandbox.read("roomy.gif"),
            "{look}"
        );
    }
}

#[test]
fn the_density_filter_shows_what_the_area_filter_leaves_faint() {
    let sandbox = Sandbox::new();
    let dotted_row = format!("{:.<20}", "#").repeat(10) + "\n";
    let empty_row = ".".repeat(200) + "\n";
    let dots = (dotted_row + &empty_row.repeat(19)).repeat(10);
    sandbox.write("dots.txt", dots);
    for subject in [
        "life gosper-gun -n 1e18",
        "life rabbits -n 17331",
        "frames dots.txt",
        "life acorn --rule LifeHistory -n 1e5",
    ] {
        let darkest = |filter: &str| {
            sandbox.ok(&format!("{subject} --size 20 --filter {filter} -o a.png"));
            sandbox
                .png("a.png")
                .pixels()
                .map(|pixel| pixel.0[0])
                .min()
                .unwrap()
        };
        assert!(
            darkest("area") > 235 && darkest("density") < 215,
            "{subject}"
        );
        assert!(
            sandbox.png("a.png").pixels().any(|pixel| pixel.0 == WHITE),
            "{subject}"
        );
    }
    assert_eq!(
        sandbox
            .ok("life glider -n 0 --scale 1 --filter density -o a.png")
            .status,
        0
    );
    assert_eq!(as_text(&sandbox.png("a.png")), GLIDER);
}

#[test]
fn a_live_flight_opens_where_there_are_cells() {
    let (sandbox, flight) = (
        Sandbox::new(),
        "life 2o900b2o$2o900b2o! --region 9x9 --to-region 910x910 --live --size 99",
    );
    assert!(
        sandbox
            .ok(&format!("{flight} --filter density -o a.gif"))
            .stderr
            .contains("opens on --region 9x9")
    );
    let frames = sandbox.gif("a.gif").frames;
    assert!(as_text(&frames[0]).contains('#'));
    // It still ends on the middle, with a block at each side.
    let last = as_text(&frames[frames.len() - 1]);
    assert!(
        last.lines()
            .any(|row| !row.starts_with('.') && !row.ends_with('.')),
        "{last}"
    );
}

#[test]
fn far_runs_need_no_more_options_than_near_ones() {
    let sandbox = Sandbox::new();
    sandbox.ok("life gosper-gun -n 1e9 --duration 1s --size 20 -o a.gif");
    assert_eq!(sandbox.gif("a.gif").frames.len(), 10);
    sandbox.ok("life gosper-gun -n 1e9 --filter density -o a.png");
    assert_eq!(sandbox.png("a.png").width(), 1024);
    // Twice around a Klein bottle is 160 steps.
    let on_a_bottle = |steps| {
        sandbox
            .ok(&format!(
                "life glider --rule Life:K20*,20 -n {steps} --region 20x20-9-9 -o -"
            ))
            .text()
    };
    assert_eq!(on_a_bottle(160_000_037), on_a_bottle(37));
}

#[test]
fn time_in_a_flight_speeds_up_with_the_zoom() {
    let flight = "life gosper-gun -n 1e12 --region 40x40 --to-region 1e12x1e12 --live --size 40 \
                  --filter density";
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{flight} --duration 4s -o %03d.png"));
    let darkness = |name: &str| {
        sandbox
            .png(name)
            .pixels()
            .map(|pixel| 255 - u32::from(pixel.0[0]))
            .sum::<u32>()
    };
    // At an even pace the second frame would be billions of steps on, and have a full stream of
    // gliders.
    assert!(darkness("001.png") < 255 * 45 && sandbox.png("001.png") != sandbox.png("000.png"));
    assert!(darkness("099.png") > 255 * 5);
}
