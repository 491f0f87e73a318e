//! gridreel's own compressors beside the crates that could replace them, on one thread and the same
//! bytes.
//!
//! `compressors deflate FILE` takes PNG scanlines, and `compressors lzw FILE WIDTH HEIGHT COLORS`
//! frames of palette indices. Each line of output is a name, the median seconds and the bytes.

// Only a part of each of the library's files is used.
#![allow(dead_code, unused_imports)]

#[path = "../../../src/encode"]
mod encode {
    pub mod bits;
    pub mod deflate;
    pub mod gif {
        pub mod lzw;
        pub mod runs;
    }
}
#[path = "../../../src/model/runs.rs"]
mod model;

use std::io::Write;
use std::time::Instant;

use encode::gif::{lzw::Tree, runs::Runs};

fn report(name: &str, compress: impl Fn() -> usize) {
    let mut runs = [(); 5].map(|()| {
        let (start, bytes) = (Instant::now(), compress());
        (start.elapsed(), bytes)
    });
    runs.sort();
    println!("{name}\t{}\t{}", runs[2].0.as_secs_f64(), runs[2].1);
}

fn deflate(data: &[u8]) {
    report("ours", || encode::deflate::Deflater::stream_of(data).len());
    report("libdeflate 6", || {
        let mut compressor = libdeflater::Compressor::new(Default::default());
        let mut bytes = vec![0; compressor.zlib_compress_bound(data.len())];
        compressor.zlib_compress(data, &mut bytes).unwrap()
    });
    report("zlib-rs 6", || {
        let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
        encoder
            .write_all(data)
            .and_then(|()| encoder.finish())
            .unwrap()
            .len()
    });
}

fn lzw(data: &[u8], [width, height, colors]: [usize; 3]) {
    let each = |compress: &dyn Fn(&[u8]) -> Vec<u8>| {
        data.chunks(width * height)
            .map(|it| compress(it).len())
            .sum()
    };
    let by_runs = |frame: &[u8]| {
        let mut runs = Runs::default();
        frame.chunks(width).for_each(|row| runs.add_row(row, 1));
        runs.compress()
    };
    let by_pixels = |frame: &[u8]| {
        let mut tree = Tree::new(colors);
        tree.extend(frame);
        tree.finish()
    };
    let depth = colors.next_power_of_two().ilog2().max(2) as u8;
    report("runs", || each(&by_runs));
    report("pixels", || each(&by_pixels));
    report("weezl", || {
        each(&|frame| {
            weezl::encode::Encoder::new(weezl::BitOrder::Lsb, depth)
                .encode(frame)
                .unwrap()
        })
    });
}

fn main() {
    let words: Vec<String> = std::env::args().collect();
    let data = std::fs::read(&words[2]).unwrap();
    if words[1] == "deflate" {
        deflate(&data)
    } else {
        lzw(&data, [3, 4, 5].map(|at| words[at].parse().unwrap()))
    }
}
