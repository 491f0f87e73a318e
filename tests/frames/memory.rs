//! Files in memory give the frames that the same files give from the disk.

use std::io::{Cursor, Write};

use gridreel::{Animation, ErrorKind, Format, Input, Job, MemoryFiles, Output};

use crate::GLIDER;
use crate::pictures::drawn;

fn png(frame: &str) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    drawn(frame)
        .write_to(&mut png, image::ImageFormat::Png)
        .unwrap();
    png.into_inner()
}

/// The glider as a stack of bytes in NumPy's format.
fn npy() -> Vec<u8> {
    let header = "{'descr': '|u1', 'fortran_order': False, 'shape': (3, 4, 5), }\n";
    let mut npy = b"\x93NUMPY\x01\x00".to_vec();
    npy.extend((header.len() as u16).to_le_bytes());
    npy.extend(header.bytes());
    let cells = GLIDER.concat().replace('\n', "");
    npy.extend(cells.chars().map(|cell| u8::from(cell == '#')));
    npy
}

fn npz() -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive
        .start_file("glider.npy", zip::write::SimpleFileOptions::default())
        .unwrap();
    archive.write_all(&npy()).unwrap();
    archive.finish().unwrap().into_inner()
}

fn files() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("run/8.png", png(GLIDER[0])),
        ("run/9.png", png(GLIDER[1])),
        ("run/10.png", png(GLIDER[2])),
        ("run/.hidden.png", png(GLIDER[0])),
        ("run/notes.md", b"no frame".to_vec()),
        ("run/deeper/0.txt", GLIDER[0].into()),
        ("run/deeper/still/1.txt", GLIDER[1].into()),
        ("run/deeper/still/2.txt", GLIDER[2].into()),
        ("run.txt", GLIDER.join("\n").into()),
        ("run.npy", npy()),
        ("run.npz", npz()),
    ]
}

fn in_memory() -> Input {
    let mut memory = MemoryFiles::new();
    for (name, bytes) in files() {
        memory.insert(name, bytes);
    }
    Input::new().job(Job::new().files(memory).spool_in_memory())
}

fn gif(animation: Animation) -> Vec<u8> {
    assert_eq!(animation.frame_count(), GLIDER.len());
    let mut gif = Vec::new();
    Output::new()
        .write(animation, Format::Gif, &mut gif)
        .unwrap();
    gif
}

#[test]
fn folders_texts_arrays_and_globs_read_as_from_the_disk() {
    let disk = tempfile::tempdir().unwrap();
    for (name, bytes) in files() {
        let path = disk.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let names = [
        "run",
        "./run/deeper/../",
        "run.txt",
        "run.npy",
        "run.npz",
        "r*/*.png",
        "run/**/?.txt",
    ];
    for name in names {
        let expected = gif(Input::new().open(disk.path().join(name)).unwrap());
        assert!(gif(in_memory().open(name).unwrap()) == expected, "{name}");
    }
}

#[test]
fn pipes_of_pictures_and_archives_are_spooled_in_memory() {
    for bytes in [GLIDER.map(png).concat(), npz()] {
        let expected = gif(Input::new().read(Cursor::new(bytes.clone())).unwrap());
        assert!(gif(in_memory().read(Cursor::new(bytes)).unwrap()) == expected);
    }
}

#[test]
fn a_pipe_that_outgrows_memory_is_past_a_limit() {
    let job = Job::new().spool_in_memory().max_memory(100_000);
    let pipe = Cursor::new(png(GLIDER[0]).repeat(2000));
    let error = Input::new().job(job).read(pipe).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}

#[test]
fn the_disk_is_out_of_sight() {
    for name in ["Cargo.toml", "examples", "*.toml", "ru"] {
        assert_eq!(
            in_memory().open(name).unwrap_err().kind(),
            ErrorKind::Io,
            "{name}"
        );
    }
}
