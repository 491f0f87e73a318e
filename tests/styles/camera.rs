//! `--follow` and `--live`.

use image::RgbaImage;

use crate::common::{Sandbox, as_text};
use crate::{BLUE, RED, sandbox_with};

/// `@` walks along a floor of 60 cells, and passes a post `O` at cell 30.
fn walk(places: impl IntoIterator<Item = usize>) -> String {
    let row = |symbol: char, at: usize| {
        (0..60)
            .map(|x| if x == at { symbol } else { '.' })
            .collect::<String>()
    };
    places
        .into_iter()
        .map(|at| format!("{}\n{}\n{}\n\n", row('O', 30), row('@', at), "#".repeat(60)))
        .collect()
}

fn left_of(image: &RgbaImage, color: [u8; 4]) -> Option<u32> {
    image
        .enumerate_pixels()
        .find(|(.., pixel)| pixel.0 == color)
        .map(|(x, ..)| x)
}

#[test]
fn the_view_glides_by_parts_of_a_cell_and_keeps_its_target() {
    let sandbox = sandbox_with(&walk((0..180).map(|step| step / 3)));
    let line = "frames in.txt --follow @ --region 15x3 --color @=red --color O=blue";
    assert!(
        !sandbox
            .ok(&format!("{line} --scale 12 -o a.gif -o %d.txt"))
            .stderr
            .contains("out of view")
    );
    let frames = sandbox.gif("a.gif").frames;
    assert!(
        frames
            .iter()
            .all(|frame| frame.pixels().filter(|pixel| pixel.0 == RED).count() == 144)
    );
    let post: Vec<u32> = frames
        .iter()
        .filter_map(|frame| left_of(frame, BLUE))
        .filter(|&x| x > 0)
        .collect();
    assert!(
        post.len() > 30
            && post
                .windows(2)
                .all(|pair| (3..=5).contains(&(pair[0] - pair[1]))),
        "{post:?}"
    );
    for step in 0..180 {
        let text = String::from_utf8(sandbox.read(&format!("{step}.txt"))).unwrap();
        assert!(
            text.contains('@') && text.ends_with(&format!("\n{}\n", "#".repeat(15))),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_followed_is_refused_or_noted() {
    let sandbox = sandbox_with(&walk([[2; 20], [57; 20]].concat()));
    sandbox.fails(
        "frames in.txt --follow @ -o a.gif",
        2,
        &["--follow", "--region 80x45"],
    );
    sandbox.fails(
        "frames in.txt --follow @ --region 9x3+0+0 -o a.gif",
        2,
        &["no place"],
    );
    sandbox.fails(
        "frames in.txt --follow Z --region 9x3 -o a.gif",
        2,
        &["`Z` finds no cell"],
    );
    assert!(
        sandbox
            .ok("frames in.txt --follow @ --region 9x9 -o a.gif")
            .stderr
            .contains("out of view")
    );
}

#[test]
fn a_live_flight_runs_from_the_first_step_of_one_region_to_the_last_of_the_other() {
    let sandbox = sandbox_with(&walk(0..40));
    for (world, last, from, to) in [
        ("life acorn", 30, "8x4-2-1", "32x16-16-8"),
        ("frames in.txt", 39, "4x2+0+1", "6x3+36+0"),
        ("fractal noise", 6, "27x27+0+0", "9x9+9+0"),
    ] {
        let world = format!("{world} -n {last} --size 96");
        sandbox.ok(&format!(
            "{world} --region {from} --to-region {to} --live --duration 2s -o a.gif"
        ));
        sandbox.ok(&format!("{world} --region {from} -o from.gif"));
        sandbox.ok(&format!("{world} --region {to} -o to.png"));
        let frames = sandbox.gif("a.gif").frames;
        assert_eq!(
            as_text(&frames[0]),
            as_text(&sandbox.gif("from.gif").frames[0]),
            "{world}"
        );
        assert_eq!(
            as_text(&frames[49]),
            as_text(&sandbox.png("to.png")),
            "{world}"
        );
    }
}

#[test]
fn every_step_has_its_turn_and_its_caption() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "life glider -n 8 --every 2 --region 9x9 --to-region 20x20 --live --duration 0.4s \
         --caption-text {step} -o %d.svg",
    );
    let step = |frame: u32| String::from_utf8(sandbox.read(&format!("{frame}.svg"))).unwrap();
    assert!(
        [0, 0, 2, 2, 4, 4, 6, 6, 8, 8]
            .iter()
            .zip(0..)
            .all(|(it, frame)| step(frame).contains(&format!(">{it}</text>")))
    );
    let notes = sandbox
        .ok("life glider --region 12x12 --to-region 9x9 --live --duration 0.4s -o a.gif")
        .stderr;
    assert!(notes.contains("room for 10 of the 101 steps"), "{notes}");
    sandbox.fails("life glider --live -o b.gif", 2, &["--live", "--to-region"]);
}

#[test]
fn a_way_draws_itself_during_a_flight() {
    let sandbox = Sandbox::new();
    for maze in [
        "maze --solve --region 12x12 --to-region 6x6",
        "maze --route 0,0:5,5 --region 6x6 --to-region 24x24",
    ] {
        let line = format!("{maze} --size 120 --duration 0.4s");
        sandbox.ok(&format!("{line} -o still.gif"));
        sandbox.ok(&format!("{line} --live -o live.gif"));
        let [still, live] = ["still.gif", "live.gif"].map(|name| sandbox.gif(name).frames);
        assert!(still[0] != live[0] && still[9] == live[9], "{maze}");
    }
}

#[test]
fn a_flight_moves_with_what_is_followed() {
    let sandbox = sandbox_with(&walk(5..55));
    for world in [
        "frames in.txt --follow @ --color @=red",
        "life glider -n 80 --follow --fg red",
    ] {
        for live in ["", "--live"] {
            sandbox.ok(&format!(
                "{world} --region 9x3 --to-region 6x2 {live} --size 90 --duration 2s -o a.gif"
            ));
            assert!(
                sandbox
                    .gif("a.gif")
                    .frames
                    .iter()
                    .all(|frame| left_of(frame, RED).is_some()),
                "{world} {live}"
            );
        }
    }
}

#[test]
fn regions_with_no_place_open_on_the_first_step_and_stay_in_the_picture() {
    let sandbox = sandbox_with(&walk(20..60));
    sandbox.ok("life glider -n 99 --region 5x5 --to-region 60x60 --live -o life/%d.txt");
    assert_eq!(
        sandbox
            .read("life/0.txt")
            .iter()
            .filter(|&&cell| cell == b'#')
            .count(),
        5
    );
    sandbox.ok(
        "frames in.txt --follow @ --region 6x1 --to-region 30x3 --live -o end.png -o a.gif \
         --scale 1",
    );
    sandbox.ok("frames in.txt --region 30x3+30+0 -o still.png --scale 1");
    assert!(sandbox.png("end.png") == sandbox.png("still.png"));
}
