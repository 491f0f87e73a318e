//! The files that dots, lines and arrows come from.

use image::RgbaImage;

use crate::common::Sandbox;
use crate::{RED, middle_of};

/// A sandbox whose `in.txt` has three frames of 4x3 cells.
fn with_frames() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", "#...\n....\n....\n\n".repeat(3));
    sandbox
}

fn npy(shape: &str, is_by_columns: bool, numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    let order = if is_by_columns { "True" } else { "False" };
    let header = format!("{{'descr': '<f8', 'fortran_order': {order}, 'shape': {shape}, }}");
    let mut bytes = b"\x93NUMPY\x01\x00\x76\x00".to_vec();
    bytes.extend(format!("{header:117}\n").bytes());
    bytes.extend(numbers.into_iter().flat_map(f64::to_le_bytes));
    bytes
}

fn drawn(sandbox: &Sandbox, option: &str, file: impl AsRef<[u8]>) -> Vec<RgbaImage> {
    sandbox.write("layer", file);
    sandbox.ok(&format!("frames in.txt --scale 50 {option}layer -o %d.png"));
    (0..3)
        .map(|index| sandbox.png(&format!("{index}.png")))
        .collect()
}

#[test]
fn dots_come_in_the_forms_of_points() {
    let sandbox = with_frames();
    let places = |file: &[u8]| -> Vec<_> {
        drawn(&sandbox, "--dots red=", file)
            .iter()
            .map(|it| middle_of(it, RED))
            .collect()
    };
    let walk = [
        Some([75.0, 75.0]),
        Some([100.0, 75.0]),
        Some([125.0, 125.0]),
    ];
    assert_eq!(places(b"1,1\n\n1.5,1\n\n2,2\n"), walk);
    assert_eq!(places(b"id,t,y,x\n7,0.2,2,2\n7,0,1,1\n7,0.1,1,1.5\n"), walk);
    assert_eq!(places(b"[(1, 1)]\n[(1.5, 1)]\n[(2, 2)]\n"), walk);
    assert_eq!(
        places(&npy("(3, 1, 2)", false, [1.0, 1.0, 1.5, 1.0, 2.0, 2.0])),
        walk
    );
    assert_eq!(places(b"1 1\nnan nan\n"), [walk[0]; 3]);
    assert_eq!(
        places(b"step,x,y\n0,1,1\n2,2,2\n"),
        [walk[0], None, walk[2]]
    );
}

#[test]
fn arrows_come_as_arrays_or_tables() {
    let sandbox = with_frames();
    let cells = || (0..3).flat_map(|y| (0..4).map(move |x| [x, y].map(f64::from)));
    let vector = |[x, y]: [f64; 2]| [x + 1.0, y - x];
    let table: String = cells()
        .map(|[x, y]| format!("{x} {y} {} {}\n", x + 1.0, y - x))
        .collect();
    let expected = drawn(&sandbox, "--arrows ", table);
    let planes = || (0..2).flat_map(move |axis| cells().map(move |cell| vector(cell)[axis]));
    let by_columns = (0..4).flat_map(|x| (0..3).flat_map(move |y| vector([x, y].map(f64::from))));
    for file in [
        npy("(3, 4, 2)", false, cells().flat_map(vector)),
        npy("(2, 3, 4)", false, planes()),
        npy("(2, 3, 4)", true, by_columns),
        npy("(3, 2, 3, 4)", false, (0..3).flat_map(|_| planes())),
    ] {
        assert!(drawn(&sandbox, "--arrows ", file) == expected);
    }
}

#[test]
fn a_file_of_the_wrong_length_or_shape_is_refused_by_its_frame() {
    let sandbox = with_frames();
    sandbox.write("two.csv", "1,1\n\n2,2\n");
    sandbox.fails(
        "frames in.txt --dots red=two.csv",
        1,
        &["--dots", "two.csv", "frame 2"],
    );
    sandbox.fails(
        "frames in.txt -n 0 --lines red=two.csv -o two.csv --format png",
        1,
        &["two.csv"],
    );
    sandbox.write("wrong.npy", npy("(2, 4, 3)", false, [1.0; 24]));
    sandbox.fails(
        "frames in.txt --arrows wrong.npy",
        1,
        &["--arrows", "frame 0", "4 rows of 3"],
    );
    sandbox.write("word.csv", "x,y,u,v\n1,1,1,1\n1,2,one,1\n");
    sandbox.fails(
        "frames in.txt --arrows word.csv",
        1,
        &["word.csv", "line 3", "`one`"],
    );
}
