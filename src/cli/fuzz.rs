//! What the fuzzers run, one function a parser. Each may refuse its input, but must not panic, and
//! what it accepts must hold together. The test below runs them quickly on seeded mutations of
//! `fuzz/seeds`.

use std::fmt::{Debug, Display};
use std::io::Cursor;
use std::ops::ControlFlow;
use std::str::FromStr;

use super::commands::convert::parser::Parser;

use crate::coords::Square;
use crate::export::Destination;
use crate::input::align::Align;
use crate::input::options::ReadOptions;
use crate::input::pictures::{Keep, PictureFile, Shot, decode_all};
use crate::input::text::TextReader;
use crate::model::panics::DECODER_FAILED;
use crate::model::{Animation, ErrorKind, Job, Notation, Steps};

use crate::request::convert::{Edit, Step};
use crate::{
    Color, Encoding, Fractal, Input, Length, Life, Palette, Paper, Picture, Recorder, Region,
    Request,
};

const SMALL: u128 = 20_000;

fn small_job() -> Job {
    Job::new().threads(1).max_memory(16 << 20)
}

fn small_text(picture: &Picture) -> Option<String> {
    (picture.region().area() <= SMALL).then(|| picture.to_text().expect("a small picture is text"))
}

/// Whatever is read from `text` reads back the same from its own spelling.
fn round_trip<T: FromStr + Display + PartialEq + Debug>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse::<T>().ok(), Some(value));
    }
}

/// A rulebook, and after a line `--start` a start.
pub fn rulebook(data: &[u8]) {
    let text = Encoding::default().decode(data);
    let fractal = match text.split_once("\n--start\n") {
        Some((book, start)) => book
            .parse::<Fractal>()
            .and_then(|fractal| fractal.start(start)),
        None => Fractal::from_bytes(data),
    };
    let Ok(fractal) = fractal else { return };
    assert_eq!(fractal.count(12).is_ok(), fractal.picture(12).is_ok());
    let rules = fractal.rules();
    assert_eq!(
        rules
            .parse::<Fractal>()
            .map(|saved| saved.rules())
            .ok()
            .as_ref(),
        Some(&rules)
    );
    for step in (0..5).filter(|_| rules.chars().all(|symbol| "#./=> \n".contains(symbol))) {
        let Some(text) = fractal.picture(step).ok().as_ref().and_then(small_text) else {
            return;
        };
        assert_eq!(
            fractal.count(step).ok(),
            Some((text.matches('#').count() as u64).into())
        );
    }
}

/// A Life pattern file.
pub fn pattern(data: &[u8]) {
    let job = small_job();
    let Ok(life) = Life::read(&Encoding::default().decode(data), None, &job) else {
        return;
    };
    for step in [0, 1] {
        let Ok((animation, rows)) = life.reel(Steps::only(step), Some(Steps::only(step)), &job)
        else {
            return;
        };
        for notation in [Notation::Rle, Notation::Macrocell] {
            let (Ok(Some(saved)), mut file) =
                (animation.reel().pattern(0, notation, &job), Vec::new())
            else {
                continue;
            };
            saved.write(&mut file).expect("a vector takes it");
            match Life::read(&Encoding::default().decode(&file), None, &job)
                .and_then(|life| life.job(job.clone()).count(0))
            {
                Ok(count) => assert_eq!(count, rows[0].lit),
                Err(error) => assert_eq!(error.kind(), ErrorKind::Limit, "{error}"),
            }
        }
        if let Some(text) = animation
            .frame(0)
            .ok()
            .filter(|_| life.dimensions() == 2)
            .as_ref()
            .and_then(small_text)
        {
            assert_eq!(
                rows[0].lit,
                (text.matches(|it| !".\n".contains(it)).count() as u64).into()
            );
        }
    }
}

/// A macrocell file, after its first line.
pub fn macrocell(data: &[u8]) {
    pattern(&[b"[M2]\n", data].concat());
}

/// An apgcode, after its first letter.
pub fn apgcode(data: &[u8]) {
    pattern(&[b"x", data].concat());
}

/// A Life rule.
pub fn rule(data: &[u8]) {
    for dims in [2, 3, 9] {
        let Ok(life) = Life::read(
            "bo$2bo$3o!",
            Some(&String::from_utf8_lossy(data)),
            &small_job(),
        ) else {
            return;
        };
        let _ = life
            .dims(dims)
            .tallies(Steps::only(2), &small_job())
            .map(Iterator::count);
    }
}

/// Text frames.
pub fn frames(data: &[u8]) {
    let job = small_job();
    let keeps_ansi = Some(data.len().is_multiple_of(2));
    let mut reader = TextReader::new(
        ReadOptions {
            keeps_ansi,
            ..ReadOptions::default()
        },
        &job,
    );
    let Ok(reel) = reader
        .read("input", data, false, &job)
        .and_then(|()| reader.finish(Align::Auto, &job))
    else {
        return;
    };
    let animation = Animation::new(reel);
    for index in (0..animation.frame_count())
        .take(20)
        .filter(|_| !animation.plan().true_color)
    {
        let picture = animation.frame(index).expect("a counted frame exists");
        let rows = small_text(&picture).map(|text| text.matches('\n').count() as u128);
        assert!(rows.is_none_or(|rows| rows == animation.region().height()));
    }
}

/// Draws some of what `input` reads from `data`.
fn read_and_draw(input: Input, data: &[u8]) {
    let animation = match input
        .job(small_job())
        .last_step(20)
        .read(Cursor::new(data.to_vec()))
    {
        Ok(animation) => animation,
        Err(error) => return assert!(!error.to_string().contains(DECODER_FAILED), "{error}"),
    };
    for index in (0..animation.frame_count()).filter(|_| animation.region().area() <= SMALL) {
        let picture = animation.frame(index).expect("a counted frame exists");
        Recorder::new()
            .record_picture(&picture)
            .expect("a small frame can be painted");
    }
}

/// NumPy's arrays and archives.
pub fn arrays(data: &[u8]) {
    for input in [
        Input::new(),
        Input::new().read_as(crate::ReadAs::Color),
        Input::new().logarithmic(true),
        Input::new().points(true),
    ] {
        read_and_draw(input, data);
    }
}

/// Tables of numbers, and lists of places.
pub fn tables(data: &[u8]) {
    for input in [
        Input::new(),
        Input::new().rows(2).range(Some(0.0), None),
        Input::new().points(true),
    ] {
        read_and_draw(input, data);
    }
}

/// Picture files of every format.
pub fn pictures(data: &[u8]) {
    let file = PictureFile::of_pipe(
        "input".into(),
        Box::new(Cursor::new(data.to_vec())),
        true,
        &small_job(),
    );
    let keep = |_, _| {
        Ok(Keep {
            greys: data.len().is_multiple_of(2),
            ..Keep::default()
        })
    };
    let check = |_,
                 Shot {
                     raster,
                     greys,
                     size,
                     ..
                 }| {
        assert_eq!(
            (raster.size(), raster.values().count()),
            (size, size.0 * size.1)
        );
        assert!(greys.is_none_or(|greys| greys.len() == size.0 * size.1));
        Ok(())
    };
    let mut frames = 0;
    let outcome = decode_all(
        &[file.expect("there is room for a copy")],
        &small_job(),
        keep,
        check,
        |_, ()| {
            frames += 1;
            assert!(frames <= data.len());
            Ok(ControlFlow::Continue(()))
        },
    );
    // Users get an error for a panic, but it may lie in one of our own readers, so the fuzzer must
    // hear of it.
    if let Err(error) = outcome {
        assert!(!error.to_string().contains(DECODER_FAILED), "{error}");
    }
}

/// Regions, lengths, papers, squares, output names, and the value of every option.
pub fn geometry(data: &[u8]) {
    let text = &String::from_utf8_lossy(data);
    round_trip::<Region>(text);
    round_trip::<Length>(text);
    round_trip::<Paper>(text);
    round_trip::<Square>(text);
    for request in [
        Request::fractal(),
        Request::life(),
        Request::maze(),
        Request::frames(),
    ] {
        for setting in request.settings() {
            let _ = request.clone().assign(setting, &text.as_ref().into());
        }
    }
    let _ = Destination::new(text.as_ref().as_ref(), None)
        .map(|destination| destination.path_for(u128::MAX));
}

/// Colours and palettes.
pub fn color(data: &[u8]) {
    let text = &String::from_utf8_lossy(data);
    round_trip::<Color>(text);
    round_trip::<Palette>(text);
    let _ = text.parse::<Palette>().map(|palette| palette.shades(9));
}

/// The arguments of `convert`, with spaces between them.
pub fn convert(data: &[u8]) {
    let words: Vec<_> = String::from_utf8_lossy(data)
        .split(' ')
        .map(Into::into)
        .collect();
    let Ok(Parser { script, .. }) = Parser::parse(&words) else {
        return;
    };
    for step in &script.steps {
        let (width, height) = match step {
            Step::Edit(Edit::Resize(_, geometry)) => geometry.apply((7, 3000)),
            Step::Edit(Edit::Crop(area)) => area
                .cuts((7, 30))
                .flatten()
                .last()
                .map_or((1, 1), |cut| cut.size),
            Step::Edit(Edit::Extend(area, _)) => area.on((7, 3000)).size,
            _ => continue,
        };
        assert!(width > 0 && height > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsers_survive_mutations_of_their_seeds() {
        type Target = (&'static str, fn(&[u8]));
        let targets: [Target; 12] = [
            ("rulebook", rulebook),
            ("pattern", pattern),
            ("macrocell", macrocell),
            ("apgcode", apgcode),
            ("rule", rule),
            ("frames", frames),
            ("geometry", geometry),
            ("color", color),
            ("convert", convert),
            ("pictures", pictures),
            ("arrays", arrays),
            ("tables", tables),
        ];
        let mut random = fastrand::Rng::with_seed(1);
        for (name, target) in targets {
            let folder =
                std::fs::read_dir(format!("{}/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR")))
                    .unwrap();
            let mut seeds: Vec<Vec<u8>> = folder
                .map(|entry| std::fs::read(entry.unwrap().path()).unwrap())
                .collect();
            seeds.sort();
            seeds.iter().for_each(|seed| target(seed));
            for _ in 0..1500 {
                let mut data = seeds[random.usize(..seeds.len())].clone();
                for _ in 0..random.usize(1..4) {
                    let other = &seeds[random.usize(..seeds.len())];
                    let (at, from) = (random.usize(..=data.len()), random.usize(..other.len()));
                    let piece = match random.u8(..4) {
                        0 => vec![random.u8(..)],
                        1 => (random.u64(..) >> random.u32(..64))
                            .to_string()
                            .into_bytes(),
                        _ => other[from..]
                            .iter()
                            .take(random.usize(..8))
                            .copied()
                            .collect(),
                    };
                    data.splice(at..data.len().min(at + random.usize(..3)), piece);
                }
                let survived = std::panic::catch_unwind(|| target(&data)).is_ok();
                assert!(survived, "{name}: {:?}", String::from_utf8_lossy(&data));
            }
        }
    }
}
