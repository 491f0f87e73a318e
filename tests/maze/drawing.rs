//! A way that draws itself. An animation draws only the part of each frame that changes, while
//! numbered files are drawn whole, so each checks the other.

use crate::common::{Sandbox, decode_webp};

fn assert_parts_make_the_whole_frames(options: &str) {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "maze {options} --effort fast -o a.webp -o %03d.png"
    ));
    let frames = decode_webp(&sandbox.read("a.webp")).frames;
    let mut names = sandbox.files();
    names.retain(|name| name.ends_with(".png"));
    let stills: Vec<_> = names.iter().map(|name| sandbox.png(name)).collect();
    assert!(frames.len() > 5, "{options}");
    assert_eq!(frames.len(), stills.len(), "{options}");
    for (index, (frame, still)) in frames.iter().zip(&stills).enumerate() {
        assert!(frame == still, "{options}, frame {index}");
    }
}

#[test]
fn in_every_style() {
    for style in ["blocks", "round", "pipes", "lines", "outline"] {
        assert_parts_make_the_whole_frames(&format!("--solve --region 14x12 --style {style}"));
    }
}

#[test]
fn on_every_tiling() {
    for maze in [
        "--tiling hex --region 14x13+1+1",
        "--tiling triangle --region 25x12+1+0 --style pipes",
        "--tiling polar --rings 8",
        "--weave --region 12x12 --style pipes",
    ] {
        assert_parts_make_the_whole_frames(&format!("--solve {maze}"));
    }
}

#[test]
fn through_gates_in_a_rim_and_into_a_room() {
    for maze in [
        "--shape star --rim --region 24x24",
        "--room '' --region 22x22",
    ] {
        assert_parts_make_the_whole_frames(&format!("--solve {maze}"));
    }
}

#[test]
fn on_a_route_that_leaves_the_picture_and_comes_back() {
    for drawing in [
        "--scale 1",
        "--tiling hex",
        "--size 211 --caption",
        "--size 24",
    ] {
        let route = "--route -9,3:200,7 --region 30x30-15-15";
        assert_parts_make_the_whole_frames(&format!("{route} {drawing}"));
    }
}
