//! Running ffmpeg. It writes a temporary file of our naming, so no output name can be taken for an
//! option or a protocol, and an MP4's index can be moved to the front even when the video goes to a
//! pipe.

use std::env;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::export::{Format, atomic, cleanup};
use crate::model::{Error, ErrorKind, Result, locked, words};
use crate::settings::SIZE;

const INPUT: &str = "-nostdin -loglevel error -y -f rawvideo -pixel_format yuv420p";
/// Untagged, a video's colours are guessed from its size. Newer ffmpegs read the filter, and older
/// ones the options.
const COLORS: &str = "-vf setparams=range=tv:colorspace=bt709:color_primaries=bt709:\
                      color_trc=iec61966-2-1 -color_range tv -colorspace bt709 -color_primaries \
                      bt709 -color_trc iec61966-2-1 -pix_fmt yuv420p";
/// Hard edges need a finer quantiser than film does.
const MP4: &str = "-c:v libx264 -preset fast -tune animation -crf 14 -movflags +faststart -f mp4";
const WEBM: &str =
    "-c:v libvpx-vp9 -crf 16 -b:v 0 -deadline good -cpu-used 4 -row-mt 1 -fflags +bitexact -f webm";

pub struct VideoOptions<'a> {
    pub format: Format,
    pub size: (usize, usize),
    /// So many frames in so many seconds.
    pub rate: (u32, u32),
    pub title: Option<&'a str>,
    pub threads: usize,
}

/// Where ffmpeg is. Looking takes no time, while starting it takes a tenth of a second.
pub fn find(format: Format) -> Result<PathBuf> {
    let name = format!("ffmpeg{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH").unwrap_or_default();
    let mut places = env::split_paths(&folders)
        .filter(|folder| folder.as_os_str() != "")
        .map(|folder| Path::new(".").join(folder).join(&name));
    places.find(|path| is_program(path)).ok_or_else(|| {
        failure(format!(
            ".{format} needs ffmpeg, which is not on the PATH; install it, or write a .gif or \
             .apng"
        ))
    })
}

fn is_program(path: &Path) -> bool {
    #[cfg(unix)]
    let may_run =
        |file: &std::fs::Metadata| std::os::unix::fs::MetadataExt::mode(file) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_: &std::fs::Metadata| true;
    path.metadata()
        .is_ok_and(|file| file.is_file() && may_run(&file))
}

/// Compresses the frames that `feed` writes, and copies the video to `out` only if all went well.
pub fn encode(
    settings: &VideoOptions,
    out: &mut dyn Write,
    feed: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let folder = env::temp_dir();
    let (video, _listed) = atomic::temporary_in(&folder).map_err(|error| {
        failure(format!(
            "no temporary file can be made in {}: {error}; set TMPDIR to another folder",
            folder.display()
        ))
    })?;
    run(command(settings, video.path())?, feed)?;
    match io::copy(&mut File::open(video.path())?, out)? {
        0 => Err(failure(
            "ffmpeg wrote no video; check that the ffmpeg on the PATH works",
        )),
        _ => Ok(()),
    }
}

fn command(settings: &VideoOptions, video: &Path) -> Result<Command> {
    let VideoOptions {
        format,
        size: (width, height),
        rate: (frames, seconds),
        title,
        threads,
    } = *settings;
    let codec = if format == Format::Mp4 { MP4 } else { WEBM };
    let options = format!(
        "{INPUT} -video_size {width}x{height} -framerate {frames}/{seconds} -i pipe:0 {COLORS} \
         {codec} -threads {}",
        // ffmpeg advises against more.
        threads.min(16)
    );
    let mut command = Command::new(find(format)?);
    command.args(options.split_whitespace());
    if let Some(title) = title {
        command.arg("-metadata").arg(format!("title={title}"));
    }
    let mut target = OsString::from("file:");
    target.push(video);
    command
        .arg(target)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    Ok(command)
}

fn run(mut command: Command, feed: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let start = || {
        let process = Process(Arc::new(Mutex::new(command.spawn()?)));
        Ok((process.clone(), move || process.stop()))
    };
    let (process, _listed) = cleanup::track(start)
        .map_err(|error: io::Error| failure(format!("ffmpeg could not be started: {error}")))?;
    let mut pipe = process.child().stdin.take().expect("it was piped");
    let log = process.child().stderr.take().expect("it was piped");
    // The log is read meanwhile, or a talkative ffmpeg would block on it. Its end tells that ffmpeg
    // has ended.
    let listener = std::thread::Builder::new()
        .spawn(move || complaints(log))
        .inspect_err(|_| process.stop())?;
    let fed = feed(&mut pipe);
    drop(pipe);
    if fed.as_ref().is_err_and(|error| !error.is_closed_pipe()) {
        process.stop();
        return fed;
    }
    let complaints = listener.join().unwrap_or_default();
    let status = process.child().wait()?;
    // ffmpeg catches some signals, and then ends with this status.
    const INTERRUPTED: i32 = 255;
    if status
        .code()
        .is_none_or(|code| code == INTERRUPTED && complaints.is_empty())
    {
        let cause = format!("ffmpeg was killed ({status}), by somebody or for lack of memory");
        let last_remedy = words!("lower {}{complaints}", SIZE);
        return Err(failure(cause).remedy("try again").remedy(last_remedy));
    }
    let what = match fed {
        // Some versions report a full disk, and still exit with 0.
        Ok(()) if status.success() && complaints.contains("Error ") => {
            return Err(failure(format!(
                "ffmpeg could not finish the video; is there room in TMPDIR?{complaints}"
            )));
        }
        Ok(()) if status.success() => return Ok(()),
        Err(_) if status.success() => "stopped before the last frame".into(),
        _ => format!("failed ({status})"),
    };
    Err(failure(format!(
        "ffmpeg {what}; check that it has the libx264 and libvpx-vp9 encoders, or write an \
         .apng{complaints}"
    )))
}

/// The first lines of ffmpeg's log, which name the cause, each on a new line.
fn complaints(mut log: impl Read) -> String {
    let mut start = Vec::new();
    // A log that breaks off is still worth showing.
    let _ = log
        .by_ref()
        .take(2000)
        .read_to_end(&mut start)
        .and_then(|_| io::copy(&mut log, &mut io::sink()));
    let text = String::from_utf8_lossy(&start);
    text.lines()
        .take(5)
        .map(|line| format!("\n  {}", line.replace(char::is_control, " ")))
        .collect()
}

/// Shared with whatever stops the program.
#[derive(Clone)]
struct Process(Arc<Mutex<Child>>);

impl Process {
    fn child(&self) -> MutexGuard<'_, Child> {
        locked(&self.0)
    }

    fn stop(&self) {
        let mut child = self.child();
        // It may have ended already.
        let _ = child.kill().and_then(|()| child.wait());
    }
}

fn failure(message: impl Into<crate::model::Message>) -> Error {
    Error::new(ErrorKind::Io, message)
}
