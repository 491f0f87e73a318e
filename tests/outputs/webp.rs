use crate::common::{Sandbox, decode_webp};

#[test]
fn a_webp_has_the_timing_of_the_gif() {
    let sandbox = Sandbox::new();
    for options in [
        "",
        "--fps 30 --bounce --loop 3 --hold 1s",
        "--loop 1 --duration 0.5s",
    ] {
        sandbox.ok(&format!(
            "fractal -n 7 --size 41 {options} -o a.webp -o a.gif"
        ));
        let (webp, gif) = (decode_webp(&sandbox.read("a.webp")), sandbox.gif("a.gif"));
        assert_eq!(
            (webp.delays, webp.plays),
            (gif.delays, gif.plays),
            "{options}"
        );
    }
}

#[test]
fn a_single_frame_is_a_still_with_every_colour() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --region 30x20 --shade distance --size 301 --filter area --bg #ff000080 -o a.webp \
         -o a.png",
    );
    let webp = decode_webp(&sandbox.read("a.webp"));
    assert!(webp.delays.is_empty() && webp.frames == [sandbox.png("a.png")]);
}

#[test]
fn the_format_s_limits_are_named() {
    let sandbox = Sandbox::new();
    sandbox.fails("fractal -n 1 --size 16384x1! -o a.webp", 1, &["16,383"]);
    sandbox.fails("fractal -n 1 --loop 65536 -o a.webp", 1, &["65,535"]);
}
