//! Volumes as cubes and as slices, against a painter that hides nothing and against flat frames.

use std::time::Duration;

use fastrand::Rng;
use gridreel::{Format, Frame, Input, Output, Recorder, Request, VolumeView};
use image::{Rgba, RgbaImage};

use crate::common::{Sandbox, WHITE, decode_gif, decode_png};
use crate::numbers::{array, header, read};

const DEPTH: usize = 5;
const HEIGHT: usize = 6;
const WIDTH: usize = 7;
const SHAPE: &str = "5, 6, 7";

/// The x, y and z of each cell, in the order of an array.
fn cells() -> impl Iterator<Item = [usize; 3]> {
    (0..DEPTH * HEIGHT * WIDTH).map(|at| [at % WIDTH, at / WIDTH % HEIGHT, at / WIDTH / HEIGHT])
}

/// A volume of the numbers from 0 to 3, in which many cubes are hidden.
fn kinds(seed: u64) -> Vec<f64> {
    let mut rng = Rng::with_seed(seed);
    cells().map(|_| rng.u8(0..4).into()).collect()
}

/// The cells that are not 0, as lines of `x,y,z,value`.
fn listed(numbers: &[f64]) -> String {
    let filled = cells().zip(numbers).filter(|(_, number)| **number != 0.0);
    let line = |([x, y, z], number): ([usize; 3], &f64)| format!("{x},{y},{z},{number}\n");
    filled.map(line).collect()
}

fn output(options: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let outcome = Sandbox::new().pipe(&format!("frames --scale 1 -o - {options}"), input);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stdout
}

fn picture(options: &str, input: impl AsRef<[u8]>) -> RgbaImage {
    decode_png(&output(&format!("--format png {options}"), input))
}

/// The white, or the black if negative, in the pixel of a cube that is 16 wide and 17 tall.
fn light_at(x: i64, y: i64) -> Option<f64> {
    let slope = |x: i64| (2 * x - 15).abs() / 4;
    let is_inside = |x: i64, y: i64| (0..16).contains(&x) && y >= slope(x) && y < 17 - slope(x);
    let neighbours = [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)];
    if !is_inside(x, y) {
        None
    } else if !neighbours.iter().all(|&(x, y)| is_inside(x, y)) {
        Some(-0.55)
    } else if y < 8 - slope(x) {
        Some(0.25)
    } else {
        Some(if x < 8 { -0.08 } else { -0.32 })
    }
}

/// Paints every cube, from the back to the front.
fn naive_cubes(mut cubes: Vec<([usize; 3], [u8; 4])>) -> RgbaImage {
    let corner = |cell: [usize; 3]| {
        let [x, y, z] = cell.map(|at| at as i64);
        (8 * (x - y), 4 * (x + y) - 9 * z)
    };
    cubes.sort_by_key(|&(cell, _)| (cell.iter().sum::<usize>(), corner(cell).1));
    let lefts = || cubes.iter().map(|&(cell, _)| corner(cell).0);
    let tops = || cubes.iter().map(|&(cell, _)| corner(cell).1);
    let (left, top) = (lefts().min().unwrap(), tops().min().unwrap());
    let width = lefts().max().unwrap() + 16 - left;
    let height = tops().max().unwrap() + 17 - top;

    let mut image = RgbaImage::from_pixel(width as u32, height as u32, Rgba(WHITE));
    for &(cell, color) in &cubes {
        for (x, y) in (0..17).flat_map(|y| (0..16).map(move |x| (x, y))) {
            let Some(light) = light_at(x, y) else {
                continue;
            };
            let added = 255.0 * light.max(0.0);
            let mut pixel = color.map(|it| (f64::from(it) * (1.0 - light.abs()) + added) as u8);
            pixel[3] = 255;
            let (across, down) = corner(cell);
            image.put_pixel(
                (across + x - left) as u32,
                (down + y - top) as u32,
                Rgba(pixel),
            );
        }
    }
    image
}

/// The cubes of `numbers`, each in the colour that it has in a flat frame.
fn as_flat_frames_would(options: &str, numbers: &[f64]) -> RgbaImage {
    let tall = array(&format!("{}, {WIDTH}", DEPTH * HEIGHT), numbers.to_vec());
    let flat = picture(options, tall);
    let colored = cells().zip(flat.pixels()).zip(numbers);
    let filled = colored.filter(|(_, number)| **number != 0.0 && !number.is_nan());
    naive_cubes(filled.map(|((cell, color), _)| (cell, color.0)).collect())
}

#[track_caller]
fn assert_close(one: &RgbaImage, other: &RgbaImage, levels: u8) {
    assert_eq!(one.dimensions(), other.dimensions());
    let gaps = one.iter().zip(other.iter()).map(|(a, b)| a.abs_diff(*b));
    let widest = gaps.max().unwrap();
    assert!(widest <= levels, "the pictures are {widest} levels apart");
}

#[test]
fn cubes_keep_the_colors_of_flat_frames() {
    for (seed, options) in (0..).zip(["", "--palette viridis", "--color 2=red", "--range 0:9"]) {
        let mut numbers = kinds(seed);
        numbers[40] = f64::NAN;
        let drawn = picture(
            &format!("--view voxels {options}"),
            array(SHAPE, numbers.clone()),
        );
        assert_close(&drawn, &as_flat_frames_would(options, &numbers), 1);
    }
}

#[test]
fn many_numbers_take_colors_that_are_close() {
    let mut rng = Rng::with_seed(7);
    let numbers: Vec<f64> = cells().map(|_| (rng.f64() - 0.2).max(0.0)).collect();
    let drawn = picture(
        "--view voxels --palette magma",
        array(SHAPE, numbers.clone()),
    );
    assert_close(
        &drawn,
        &as_flat_frames_would("--palette magma", &numbers),
        10,
    );
}

#[test]
fn zero_is_empty_however_many_other_numbers_there_are() {
    // With 256 numbers the layers are in full colour, and with more they are in shades.
    for count in [255, 256, 257, 512] {
        let numbers = (0..512).map(|at| f64::from(at % count));
        let options = "--view voxels --palette red,red";
        let filled = (0..512).filter(|at| at % count as usize != 0);
        let cubes = filled.map(|at| ([at % 2, at / 2 % 2, at / 4], [255, 0, 0, 255]));
        let drawn = picture(options, array("128, 2, 2", numbers));
        assert_close(&drawn, &naive_cubes(cubes.collect()), 1);
    }
}

#[test]
fn the_lesser_of_two_numbers_is_not_empty() {
    let numbers: Vec<f64> = kinds(1).iter().map(|kind| 1.0 + kind % 2.0).collect();
    let drawn = picture("--view voxels", array(SHAPE, numbers.clone()));
    assert_close(&drawn, &as_flat_frames_would("", &numbers), 1);
}

#[test]
fn a_transparent_kind_and_a_region_open_the_volume() {
    let numbers = kinds(2);
    let is_kept = |[x, _, _]: [usize; 3], number: f64| x < 4 && number != 3.0;
    let kept = cells()
        .zip(&numbers)
        .map(|(cell, &it)| if is_kept(cell, it) { it } else { 0.0 });
    let options = "--view voxels --range 0:3";
    let opened = format!("{options} --color 3=transparent --region 4x6+0+0");
    assert!(
        picture(&opened, array(SHAPE, numbers.clone())) == picture(options, array(SHAPE, kept))
    );
}

#[test]
fn lit_places_are_drawn_as_life_draws_them() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "start.txt",
        "z=0\n##.\n#..\n\nz=1\n.#.\n..#\n\nz=2\n#..\n...\n",
    );
    sandbox.write("places.txt", "0,0,0\n1,0,0\n0,1,0\n1,0,1\n2,1,1\n0,0,2\n");
    for options in [
        "voxels",
        "voxels --palette magma",
        "voxels --fg teal",
        "slices",
    ] {
        sandbox.ok(&format!("life start.txt -n 0 -o life.png --view {options}"));
        sandbox.ok(&format!(
            "frames places.txt --points -o places.png --view {options}"
        ));
        assert!(
            sandbox.png("life.png") == sandbox.png("places.png"),
            "{options}"
        );
    }
}

#[test]
fn each_slice_is_its_layer_on_one_scale() {
    let numbers: Vec<f64> = (0..DEPTH * HEIGHT * WIDTH)
        .map(|at| at as f64 + 0.5)
        .collect();
    let sliced = picture("--view slices", array(SHAPE, numbers.clone()));
    let flat = picture("", array("30, 7", numbers));
    let block = |image: &RgbaImage, x, y| {
        image::imageops::crop_imm(image, x, y, WIDTH as u32, HEIGHT as u32).to_image()
    };
    let mut corners = (0..sliced.height()).flat_map(|y| (0..sliced.width()).map(move |x| (x, y)));
    // One search goes on through all the layers, so they must come in reading order.
    for z in 0..DEPTH {
        let layer = block(&flat, 0, (z * HEIGHT) as u32);
        assert!(corners.any(|(x, y)| block(&sliced, x, y) == layer), "z={z}");
    }
}

#[test]
fn a_run_is_the_same_in_every_order_and_from_every_store() {
    let run = [kinds(3), kinds(4), kinds(5)];
    let in_rows = array("3, 5, 6, 7", run.concat());
    let mut in_columns = header("<f8", true, "3, 5, 6, 7");
    for x in 0..WIDTH {
        for y in 0..HEIGHT {
            for z in 0..DEPTH {
                let at = (z * HEIGHT + y) * WIDTH + x;
                in_columns.extend(run.iter().flat_map(|volume| volume[at].to_le_bytes()));
            }
        }
    }
    let one_by_one = run.clone().map(|volume| array(SHAPE, volume)).concat();
    let options = "--view voxels --format gif --range 0:3";
    let expected = output(options, &in_rows);
    assert_eq!(decode_gif(&expected).frames.len(), 3);
    assert!(output(options, &in_columns) == expected);
    assert!(output(options, &one_by_one) == expected);
    let places = run.each_ref().map(|volume| listed(volume)).join("\n");
    let from_places = output(&format!("{options} --points"), places);
    assert!(decode_gif(&from_places).frames == decode_gif(&expected).frames);

    // A file is read in place, and `-n` counts its volumes.
    let sandbox = Sandbox::new();
    sandbox.write("run.npy", &in_rows);
    let first_two = sandbox.ok(&format!("frames run.npy --scale 1 -o - -n 1 {options}"));
    assert!(first_two.stdout == output(options, array("2, 5, 6, 7", run[..2].concat())));
}

#[test]
fn places_come_in_every_form() {
    let expected = "z=-1/#.//z=0/..//z=1/.#//z=-1/..//z=0/.#//z=1/../";
    for (options, input) in [
        ("--points", "0,5,-1\n1,5,1\n\n1,5,0\n"),
        ("--points", "0 5 -1\n1 5 1\n\n1 5 0\n"),
        ("--points", "{(0, 5, -1), (1, 5, 1)}\n{(1, 5, 0)}\n"),
        ("", "t,Z,y,x\n1,0,5,1\n0,-1,5,0\n0,1,5,1\n"),
        ("--using c,b,a,,n", "n;a;b;c\n0;-1;5;0\n0;1;5;1\n1;0;5;1\n"),
        ("--using 1,2,3,,4", "0,5,-1,0\n1,5,1,0\n1,5,0,1\n"),
    ] {
        let (frames, notes) = read(&format!("--view slices {options}"), input);
        assert_eq!(frames, expected, "{input}");
        assert!(!notes.contains("note"), "{notes}");
    }
    let rows = array("3, 4", [0, 5, -1, 0, 1, 5, 1, 0, 1, 5, 0, 1].map(f64::from));
    assert_eq!(read("--view slices --using 1,2,3,,4", rows).0, expected);
}

#[test]
fn places_are_never_taken_for_a_flat_mesh() {
    let (frames, _) = read("--view slices --points", "0,0,0\n0,1,0\n\n1,0,0\n1,1,0\n");
    assert_eq!(frames, "#./#.//.#/.#/");
    let spaced = (0..9).map(|at| format!("{},{},0,{}\n", at % 3 * 2, at / 3 * 2, at + 1));
    let drawn = picture("--view slices --points", spaced.collect::<String>());
    assert_eq!(drawn.dimensions(), (5, 5));
}

#[test]
fn flat_frames_are_the_layers_of_one_volume() {
    assert_eq!(
        read("--view slices", "#.\n..\n\n..\n.#\n").0,
        "z=0/#./..//z=1/../.#/"
    );
    let headed = "z=-1\n#.\n..\n\nz=0\n..\n.#\n";
    assert_eq!(read("--view slices", headed).0, "z=-1/#./..//z=0/../.#/");
    let numbers = kinds(6);
    let layers = numbers
        .chunks(HEIGHT * WIDTH)
        .flat_map(|layer| array("6, 7", layer.to_vec()));
    let stacked = picture("--view voxels", layers.collect::<Vec<u8>>());
    assert!(stacked == picture("--view voxels", array(SHAPE, numbers)));
}

#[test]
fn doubtful_readings_get_a_note() {
    let (_, notes) = read("--view slices", "1,1,1\n1,2,3\n\n1,0,0\n1,1,0\n");
    assert!(notes.contains("give --points"), "{notes}");
    let (_, notes) = read("--view voxels --points", "0,0,0,0\n1,0,0,2\n");
    assert!(notes.contains("whose value is 0 are empty: 1"), "{notes}");
    let (_, notes) = read("--view voxels", array("2, 2, 2", [0.0; 8]));
    assert!(notes.contains("no cube to draw"), "{notes}");
}

#[test]
fn faults_name_their_causes() {
    let text = |text: &str| text.as_bytes().to_vec();
    let mixed = [array("2, 1, 1", [1.0; 2]), array("1, 1", [1.0])].concat();
    for (options, input, cause) in [
        ("", text("2,2,2\n1,2,3\n"), "give --points"),
        ("", array("2, 2", [1.0; 4]), "one flat frame"),
        ("", array("1, 1, 1, 1, 2", [1.0; 2]), "is no volume"),
        ("", mixed, "some are flat"),
        ("", text("x,y,value\n0,0,1\n"), "needs a z"),
        ("", text("z=1\n#.\n..\n\nz=0\n.#\n..\n"), "comes after z=1"),
        ("", header("|u1", false, "513, 512, 512"), "512x512x512"),
        ("", header("|u1", false, "10001, 1, 1"), "10,000 layers"),
        (
            "-n 1",
            text("#.\n..\n\n.#\n..\n\n..\n##\n"),
            "counts volumes",
        ),
        ("--points", text("1,2\n"), "`x y z` or `x y z value`"),
        ("--points", text("1,2,3\n1,2\n"), "line 2"),
        ("--points", text("0,0.5,0\n"), "y = 0.5"),
        ("--points", text("0,,0\n1,1,1\n"), "no y"),
        ("--points", text("0,0,0\n900,900,900\n"), "901x901x901"),
        (
            "--points --region 2x2+9+9",
            text("0,0,0\n"),
            "outside the volume",
        ),
        ("--points --count", text("0,0,0\n"), "for flat frames"),
        (
            "--points --to-region 1x1",
            text("0,0,0\n"),
            "flies over a plane",
        ),
        ("--using 1,2", text("0,0,0\n"), "three to five columns"),
    ] {
        let line = format!("frames --view voxels -o out.gif {options}");
        let outcome = Sandbox::new().pipe(&line, input);
        assert_ne!(outcome.status, 0, "{cause}");
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}

#[test]
fn a_recorder_draws_what_the_program_does() {
    let numbers = kinds(8);
    let expected = picture("--view voxels --range 0:3", array(SHAPE, numbers.clone()));
    for frame in [
        Frame::from_volume(WIDTH, HEIGHT, DEPTH, &numbers),
        Frame::from_voxel_numbers(cells().zip(numbers.clone())),
    ] {
        let mut request = Request::frames();
        let options = [("view", "voxels"), ("range", "0:3"), ("scale", "1")];
        for (name, value) in options
            .into_iter()
            .chain([("format", "png"), ("output", "-")])
        {
            request = request.set(name, value).unwrap();
        }
        let mut recorder = Recorder::with_input(request.input());
        recorder.add(frame).unwrap();
        assert!(decode_png(&request.run_with(recorder).unwrap().stream) == expected);
    }
}

#[test]
fn a_recorder_counts_and_times_volumes() {
    let mut recorder = Recorder::with_input(Input::new().view(VolumeView::Slices));
    recorder
        .add(Frame::from_voxels([(0, 0, 0), (1, 0, 1)]))
        .unwrap();
    let refused = [
        Frame::from_voxels([(0, 0, 20_000)]),
        Frame::from_places([(0, 0)]),
        Frame::from_rows([[1, 0]]),
        Frame::from_voxel_words([((0, 0, 0), "#")]),
    ];
    for frame in refused {
        assert!(recorder.add(frame).is_err());
    }
    assert!(recorder.record([[true]]).is_err());
    assert!(recorder.set_input(Input::new()).is_err());
    let nothing = Frame::from_voxels(Vec::<[i32; 3]>::new());
    recorder.add(nothing.hold(Duration::from_secs(3))).unwrap();
    recorder.add(Frame::from_voxels([[1, 0, 0]])).unwrap();
    assert_eq!(recorder.frame_count(), 3);

    let animation = recorder.finish().unwrap();
    let last = animation.frame(2).unwrap().to_text().unwrap();
    assert_eq!(last, "z=0\n.#\n\nz=1\n..\n");
    let mut gif = Vec::new();
    Output::new()
        .write(&animation, Format::Gif, &mut gif)
        .unwrap();
    assert_eq!(decode_gif(&gif).delays[1], 300);

    let flat = Recorder::new().add(Frame::from_voxels([(0, 0, 0)]));
    assert!(flat.unwrap_err().to_string().contains("need Input::view"));
}
