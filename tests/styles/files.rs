//! Fonts and sprites that are missing, corrupt or huge.

use gridreel::{Format, Output, Picture};

use crate::sandbox_with;

#[test]
fn a_bad_font_or_sprite_is_named_with_its_fault() {
    let (sandbox, font) = (sandbox_with("#@\n..\n"), dejavu::serif::regular());
    sandbox.write("short.ttf", &font[..font.len() / 4]);
    sandbox.write("short.png", &sandbox.read("s.png")[..45]);
    sandbox.write("empty", "");
    sandbox.write("vast.pgm", "P5 30000 30000 255\n");
    std::fs::File::create(sandbox.path("huge"))
        .unwrap()
        .set_len(65 << 20)
        .unwrap();
    for (option, file, fault) in [
        ("--font ", "none.ttf", "os error"),
        ("--font ", "in.txt", "TrueType or OpenType"),
        ("--font ", "empty", "TrueType or OpenType"),
        ("--font ", "short.ttf", "font"),
        ("--font ", "huge", "limit of 64 MiB"),
        ("--sprite @=", "none.png", "os error"),
        ("--sprite @=", "in.txt", "not a sound PNG"),
        ("--sprite @=", "empty", "not a sound PNG"),
        ("--sprite @=", "short.png", "not a sound PNG"),
        ("--sprite @=", "vast.pgm", "30000x30000 is past the limit"),
        ("--sprite @=", "huge", "limit of 32 MiB"),
    ] {
        let flag = option.split(' ').next().unwrap();
        sandbox.fails(
            &format!("frames in.txt --title T {option}{file} -o a.png"),
            1,
            &[flag, file, fault],
        );
    }
    sandbox.fails("frames in.txt --sprite s.png -o a.png", 2, &["@=robot.png"]);
    assert_ne!(
        sandbox
            .run("frames in.txt --sprite @=s.png -o s.png")
            .status,
        0
    );
    assert_eq!(sandbox.png("s.png").dimensions(), (2, 2));
}

#[test]
fn a_damaged_font_is_refused_or_drawn() {
    let (mut random, mut drawn) = (fastrand::Rng::with_seed(9), 0);
    let picture = Picture::from_text("Ag#\n.é@").unwrap();
    for round in 0..300 {
        let mut font = dejavu::sans_mono::regular().to_vec();
        let reach = [400, 40_000, font.len()][round % 3];
        for _ in 0..reach / 40 {
            font[random.usize(..reach)] = random.u8(..);
        }
        if let Ok(output) = Output::new()
            .scale(30)
            .title("Affé gâté")
            .glyphs(true)
            .font(&font)
        {
            output
                .write(
                    &picture,
                    [Format::Png, Format::Svg, Format::Pdf][round / 3 % 3],
                    std::io::sink(),
                )
                .unwrap();
            drawn += 1;
        }
    }
    assert!(drawn > 30, "{drawn}");
}
