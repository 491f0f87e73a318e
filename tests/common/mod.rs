//! What the tests of the program share: a scratch folder to run it in, and decoders for what it
//! writes.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::metadata::LoopCount;
use image::{AnimationDecoder, RgbaImage};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

pub const BLACK: [u8; 4] = [0, 0, 0, 255];
pub const WHITE: [u8; 4] = [255; 4];

/// An empty folder in which the program runs.
pub struct Sandbox(TempDir);

pub struct Outcome {
    pub status: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    pub fn text(&self) -> String {
        String::from_utf8(self.stdout.clone()).unwrap()
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Every file in the folder, hidden ones too, in order.
    pub fn files(&self) -> Vec<String> {
        let root = self.0.path();
        files_under(root)
            .iter()
            .map(|path| {
                path.strip_prefix(root)
                    .unwrap()
                    .to_string_lossy()
                    .replace('\\', "/")
            })
            .collect()
    }

    /// The program with `line` as its arguments, split at spaces outside quotes.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridreel"));
        command.args(words(line)).current_dir(self.0.path());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub fn pipe(&self, line: &str, input: impl AsRef<[u8]>) -> Outcome {
        let mut child = self.command(line).spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        // The program may refuse before it has read everything.
        let feeder = std::thread::spawn(move || drop(stdin.write_all(&input)));
        let output = child.wait_with_output().unwrap();
        feeder.join().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(!stderr.contains("panicked"), "gridreel {line}\n{stderr}");
        Outcome {
            status: output.status.code().unwrap_or(-1),
            stdout: output.stdout,
            stderr,
        }
    }

    pub fn run(&self, line: &str) -> Outcome {
        self.pipe(line, "")
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Outcome {
        let outcome = self.run(line);
        assert_eq!(outcome.status, 0, "gridreel {line}\n{}", outcome.stderr);
        outcome
    }

    /// Expects this exit status, a message with all of `mentions`, and no file made or lost.
    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, mentions: &[&str]) {
        let before = self.files();
        let outcome = self.run(line);
        assert_eq!(
            outcome.status, status,
            "gridreel {line}\n{}",
            outcome.stderr
        );
        for mention in mentions {
            assert!(
                outcome.stderr.contains(mention),
                "gridreel {line}\nlacks {mention:?}:\n{}",
                outcome.stderr
            );
        }
        assert_eq!(self.files(), before, "gridreel {line}");
    }

    pub fn png(&self, name: &str) -> RgbaImage {
        decode_png(&self.read(name))
    }

    pub fn gif(&self, name: &str) -> Gif {
        decode_gif(&self.read(name))
    }
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = paths
        .flat_map(|path| {
            if path.is_dir() {
                files_under(&path)
            } else {
                vec![path]
            }
        })
        .collect();
    files.sort();
    files
}

/// `line` split at spaces outside quotes.
pub fn words(line: &str) -> Vec<String> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for character in line.chars() {
        match (quote, character) {
            (None, ' ') => words.extend(word.take()),
            (None, '\'' | '"') => (quote, word) = (Some(character), Some(word.unwrap_or_default())),
            (Some(open), _) if open == character => quote = None,
            _ => word.get_or_insert_default().push(character),
        }
    }
    words.extend(word);
    words
}

pub fn decode_png(bytes: &[u8]) -> RgbaImage {
    image::load_from_memory_with_format(bytes, image::ImageFormat::Png)
        .unwrap()
        .into_rgba8()
}

pub struct Gif {
    /// As a viewer shows them.
    pub frames: Vec<RgbaImage>,
    /// In hundredths.
    pub delays: Vec<u16>,
    /// Total plays, where 0 is forever.
    pub plays: u32,
}

pub fn decode_gif(bytes: &[u8]) -> Gif {
    let shown = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames();
    let mut decoder = gif::DecodeOptions::new().read_info(bytes).unwrap();
    let delays = std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.delay))
        .collect();
    let plays = match decoder.repeat() {
        gif::Repeat::Infinite => 0,
        gif::Repeat::Finite(repeats) => u32::from(repeats) + 1,
    };
    Gif {
        frames: shown.map(|frame| frame.unwrap().into_buffer()).collect(),
        delays,
        plays,
    }
}

pub fn decode_webp(bytes: &[u8]) -> Gif {
    let decoder = WebPDecoder::new(Cursor::new(bytes)).unwrap();
    if !decoder.has_animation() {
        return Gif {
            frames: vec![image::load_from_memory(bytes).unwrap().into_rgba8()],
            delays: Vec::new(),
            plays: 0,
        };
    }
    let plays = match decoder.loop_count() {
        LoopCount::Infinite => 0,
        LoopCount::Finite(plays) => plays.get(),
    };
    let shown = decoder.into_frames().collect_frames().unwrap();
    let delays = shown
        .iter()
        .map(|frame| (Duration::from(frame.delay()).as_millis() / 10) as u16)
        .collect();
    Gif {
        frames: shown.into_iter().map(image::Frame::into_buffer).collect(),
        delays,
        plays,
    }
}

/// An animation draws only the part of each frame that changes, while numbered files are drawn
/// whole, so each checks the other. Gives the number of frames.
pub fn assert_parts_make_whole_frames(command: &str) -> usize {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("{command} -o a.webp -o %03d.png"));
    let frames = decode_webp(&sandbox.read("a.webp")).frames;
    let mut names = sandbox.files();
    names.retain(|name| name.ends_with(".png"));
    assert_eq!(frames.len(), names.len(), "{command}");
    for (frame, name) in frames.iter().zip(&names) {
        assert!(*frame == sandbox.png(name), "{command}, {name}");
    }
    frames.len()
}

/// Black as `#`, white as `.` and anything else as `?`, a line for each row.
pub fn as_text(image: &RgbaImage) -> String {
    let symbol = |pixel: &image::Rgba<u8>| match pixel.0 {
        BLACK => '#',
        WHITE => '.',
        _ => '?',
    };
    image
        .rows()
        .flat_map(|row| row.map(symbol).chain(['\n']))
        .collect()
}

/// Rows of text at another size, by the exact nearest rule.
pub fn resized(text: &str, width: usize, height: usize) -> String {
    let rows: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
    let nearest =
        |pixel: usize, pixels: usize, cells: usize| (2 * pixel + 1) * cells / (2 * pixels);
    let line = |row: &[u8]| {
        (0..width)
            .map(|x| char::from(row[nearest(x, width, row.len())]))
            .chain(['\n'])
            .collect::<String>()
    };
    (0..height)
        .map(|y| line(rows[nearest(y, height, rows.len())]))
        .collect()
}

pub fn sha256(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)
        .iter()
        .map(|byte| format!("{byte:02x}"))
        .collect()
}
