//! A way that draws itself.

use crate::common::assert_parts_make_whole_frames;

fn check_drawing(options: &str) {
    let frames = assert_parts_make_whole_frames(&format!("maze {options} --effort fast"));
    assert!(frames > 5, "{options}");
}

#[test]
fn in_every_style() {
    for style in ["blocks", "round", "pipes", "lines", "outline"] {
        check_drawing(&format!("--solve --region 14x12 --style {style}"));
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
        check_drawing(&format!("--solve {maze}"));
    }
}

#[test]
fn through_gates_in_a_rim_and_into_a_room() {
    for maze in [
        "--shape star --rim --region 24x24",
        "--room '' --region 22x22",
    ] {
        check_drawing(&format!("--solve {maze}"));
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
        check_drawing(&format!("{route} {drawing}"));
    }
}
