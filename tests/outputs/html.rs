//! What the player's page holds. `scripts/browser/player.test.js` tries it in browsers.

use base64::prelude::{BASE64_STANDARD, Engine};
use gridreel::{Format, Fractal, Output};
use serde_json::{Value, json};

use crate::apng::decode;
use crate::common::{Gif, Sandbox};

struct Player {
    page: String,
    apng: Vec<u8>,
    schedule: Value,
}

impl Player {
    fn of(command: &str) -> Self {
        let page = Sandbox::new()
            .ok(&format!("{command} -o - --format html"))
            .text();
        let between = |start: &str, end: &str| {
            let (_, rest) = page.split_once(start).unwrap();
            rest.split_once(end).unwrap().0
        };
        Self {
            apng: BASE64_STANDARD.decode(between("base64,", "\"")).unwrap(),
            schedule: between("application/json\">", "<").parse().unwrap(),
            page,
        }
    }

    fn stored(&self) -> Gif {
        decode(&self.apng)
    }
}

#[test]
fn the_page_holds_the_frames_of_the_gif() {
    let sandbox = Sandbox::new();
    for command in [
        "fractal -n 5 --size 41 --fg teal --bg transparent",
        "life glider -n 150 --scale 2",
        "maze --region 7x5 --solve",
    ] {
        sandbox.ok(&format!("{command} -o a.gif"));
        let frames = Player::of(command).stored().frames;
        assert!(frames == sandbox.gif("a.gif").frames, "{command}");
    }
}

#[test]
fn a_frame_is_stored_once_however_it_is_played() {
    let player = Player::of("life glider --from 4 -n 8 --every 2 --bounce --hold 1000s --loop 3");
    assert_eq!(player.stored().frames.len(), 3);
    let expected = json!({
        "steps": ["4", "6", "8"],
        "frames": [0, 1, 2, 1],
        "microseconds": [100_000, 100_000, 1_000_000_000, 100_000],
        "plays": 3,
    });
    assert_eq!(player.schedule, expected);
}

#[test]
fn no_frame_is_dropped_for_being_brief() {
    let player = Player::of("life glider -n 29 --fps 300");
    assert_eq!(player.schedule["microseconds"], json!(vec![3333; 30]));
    assert_eq!(player.stored().frames.len(), 30);
}

#[test]
fn some_frames_are_stored_whole_for_seeking() {
    let apng = Player::of("life glider -n 400 --scale 1").apng;
    let size = &apng[16..24];
    let controls = apng.windows(16).filter(|bytes| bytes.starts_with(b"fcTL"));
    let whole = controls.filter(|bytes| &bytes[8..] == size).count();
    assert!((2..=26).contains(&whole), "{whole}");
}

#[test]
fn a_title_is_only_text() {
    let page = Player::of("life glider -n 1 --title '\"></title><b>&amp;'").page;
    let escaped = "&quot;&gt;&lt;/title&gt;&lt;b&gt;&amp;amp;";
    assert_eq!(page.matches(escaped).count(), 2);
    assert!(!page.contains("<b>"));
}

#[test]
fn the_library_and_convert_write_it_and_it_is_never_numbered() {
    let sandbox = Sandbox::new();
    sandbox.ok("fractal carpet -n 3 -o a.html -o 'f-%d.png'");
    let mut page = Vec::new();
    let frames = Fractal::builtin("carpet").unwrap().animation(3).unwrap();
    let report = Output::new().write(&frames, Format::Html, &mut page);
    assert_eq!(report.unwrap().frames, 4);
    assert!(page == sandbox.read("a.html"));

    sandbox.ok("convert -delay 5 f-3.png f-3.png b.html");
    assert!(sandbox.read("b.html").starts_with(b"<!doctype html>"));
    sandbox.fails("fractal -o 'a-%d.html'", 2, &["not numbered"]);
}
