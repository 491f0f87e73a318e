//! Requests: by name, with typed values and results, and with no file system.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use gridreel::{
    ErrorKind, Format, Fractal, Frame, Job, Maze, MemoryFiles, Output, Recorder, Request, Result,
};

type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The files that `request` gives to a sink.
fn sent(request: Request) -> Files {
    let files = Arc::new(Mutex::new(Files::new()));
    let kept = Arc::clone(&files);
    let keep = move |path: &Path, bytes| {
        assert!(kept.lock().unwrap().insert(path.into(), bytes).is_none());
        Ok(())
    };
    request.sink(keep).run().unwrap();
    Arc::into_inner(files).unwrap().into_inner().unwrap()
}

#[test]
fn a_sink_gets_the_files_that_the_disk_would() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let paths = ["a.gif", "steps/%d.png", "b.dzi"].map(|name| folder.path().join(name));
    let request = Request::fractal()
        .set("rules", "carpet")?
        .set("steps", 4)?
        .set("output", paths)?;
    let request = request.set("save_rules", folder.path().join("rules.txt"))?;

    let files = sent(request.clone());
    assert_eq!(std::fs::read_dir(folder.path())?.count(), 0);
    let reports = request.run()?.reports;
    assert_eq!(reports[1].files, 5);
    assert_eq!(
        files.len() as u64,
        1 + reports.iter().map(|report| report.files).sum::<u64>()
    );
    for (path, bytes) in files {
        assert!(std::fs::read(&path)? == bytes, "{}", path.display());
    }
    Ok(())
}

#[test]
fn a_failing_sink_gives_an_error_that_names_the_file() -> Result<()> {
    let request = Request::maze().set("output", "maze.png")?;
    let error = request
        .sink(|_, _| Err(std::io::ErrorKind::StorageFull.into()))
        .run()
        .unwrap_err();
    assert_eq!(error.io_kind(), Some(std::io::ErrorKind::StorageFull));
    assert!(error.to_string().contains("maze.png"), "{error}");
    Ok(())
}

#[test]
fn every_subject_reads_from_memory() -> Result<()> {
    let mut dot = Vec::new();
    Output::new().scale(8).write(
        gridreel::Picture::from_rows([[true]])?,
        Format::Png,
        &mut dot,
    )?;
    let files = MemoryFiles::new()
        .with("book.txt", Fractal::builtin("vicsek")?.rules())
        .with("blinker.rle", "x = 3, y = 1\n3o!")
        .with("run/1.txt", "#.\n..\n")
        .with("run/2.txt", "..\n.#\n")
        .with("dot.png", dot);
    let job = Job::new().files(files).spool_in_memory();
    let text_of = |request: Request| {
        let request = request.job(job.clone()).set("output", "out.txt").unwrap();
        String::from_utf8(sent(request).remove(Path::new("out.txt")).unwrap()).unwrap()
    };

    let vicsek = Fractal::builtin("vicsek")?.picture(2)?.to_text()?;
    assert_eq!(
        text_of(
            Request::fractal()
                .set("rules", "book.txt")?
                .set("steps", 2)?
        ),
        vicsek
    );
    assert_eq!(
        text_of(
            Request::life()
                .set("pattern", "blinker.rle")?
                .set("steps", 1)?
        )
        .matches('#')
        .count(),
        3
    );
    assert_eq!(text_of(Request::frames().set("inputs", "run")?), "..\n.#\n");
    assert_eq!(
        text_of(
            Request::maze()
                .set("shape", "dot.png")?
                .set("region", (9, 9))?
        )
        .lines()
        .count(),
        19
    );
    Ok(())
}

#[test]
fn a_request_draws_what_the_builders_do() -> Result<()> {
    let request = Request::maze()
        .set("seed", "rain")?
        .set("region", (5, -3, 12, 8))?
        .set("puzzle", true)?;
    let request = request
        .set("fg", [0, 0, 128])?
        .set("title", "Rain")?
        .set("format", Format::Png)?;
    let puzzle = Maze::new("rain").puzzle("12x8+5-3".parse()?)?;
    let mut built = Vec::new();
    Output::new()
        .foreground("navy".parse()?)
        .title("Rain")
        .write(puzzle.picture(), Format::Png, &mut built)?;
    assert!(request.set("output", "-")?.run()?.stream == built);
    Ok(())
}

#[test]
fn counts_are_numbers_and_notes_are_messages() -> Result<()> {
    let request = Request::fractal()
        .set("rules", "carpet")?
        .set("steps", 30)?
        .set("every", 10)?;
    let tallies = request.set("stats", true)?.run()?.tallies;
    let counts: Vec<_> = tallies
        .iter()
        .map(|tally| (tally.step, tally.lit.to_u128()))
        .collect();
    assert_eq!(
        counts,
        [0, 10, 20, 30].map(|step| (step, Some(8u128.pow(step as u32))))
    );

    let noted = Request::maze().set("seed", "1..9")?.set("output", "-")?;
    let notes = noted.run()?.notes;
    let worded = notes[0].worded(|setting| (setting.name() == "seed").then(|| "SEED".into()));
    assert_eq!(worded, "SEED 1..9 is one word, and gives one maze");
    assert!(noted.set("quiet", true)?.run()?.notes.is_empty());
    Ok(())
}

#[test]
fn wrong_names_types_and_values_are_told_apart() -> Result<()> {
    let kind = |result: Result<Request>| result.unwrap_err().kind();
    assert_eq!(kind(Request::life().set("wall", 2)), ErrorKind::Mismatch);
    assert_eq!(
        kind(Request::life().set("follow", "no")),
        ErrorKind::Mismatch
    );
    assert_eq!(
        kind(Request::life().set("scale", 2.5)),
        ErrorKind::Parameter
    );
    let clashing = Request::life()
        .set("scale", 2)?
        .set("size", 90)?
        .set("output", "-")?;
    assert_eq!(clashing.check().unwrap_err().kind(), ErrorKind::Parameter);
    clashing.set("size", None::<u32>)?.check()?;

    let mut recorder = Recorder::new();
    recorder.add(Frame::from_lines(["#."]))?;
    assert_eq!(
        Request::maze().run_with(recorder).unwrap_err().kind(),
        ErrorKind::Parameter
    );
    Ok(())
}

#[test]
fn a_pyramid_resumes_under_the_same_key_and_page_alone() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("maze.dzi");
    let picture = Maze::new(1).picture("90x60".parse()?)?;
    let resumes = |output: Output| {
        let notes = output.save(&picture, &path).unwrap().notes;
        notes.iter().any(|note| note.starts_with("kept"))
    };
    let keyed = Output::new().resumable("maze 1");
    assert!(!resumes(keyed.clone().shard(1, 2)?));
    assert!(resumes(keyed.clone()));
    assert!(!resumes(keyed.clone().invert(true)));
    assert!(!resumes(keyed.invert(true).resumable("maze 2")));
    assert!(!resumes(Output::new().invert(true)));
    assert!(Output::new().shard(3, 2).is_err());
    Ok(())
}

#[test]
fn a_message_names_options_as_its_caller_set_them() -> Result<()> {
    let idle = Request::maze().set("output", "maze.png")?.set("delay", 1)?;
    for error in [idle.check().unwrap_err(), idle.run().unwrap_err()] {
        assert!(error.to_string().starts_with("`delay` "), "{error}");
        assert!(error.to_string().contains("`output`"), "{error}");
    }
    let picture = Fractal::builtin("carpet")?.picture(1)?;
    let error = Output::new().scale(0).to_image(&picture).unwrap_err();
    assert!(error.to_string().starts_with("Output::scale "), "{error}");
    Ok(())
}

#[test]
fn a_request_checks_its_colour_scale_before_it_has_frames() -> Result<()> {
    let request = Request::frames().set("output", "a.gif")?.set("log", true)?;
    request.check()?;
    let error = request.set("range", (-2, -1))?.check().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Parameter);
    Ok(())
}
