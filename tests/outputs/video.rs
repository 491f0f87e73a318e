//! Video, with a shell script in ffmpeg's place. `scripts/checks/outputs.py` runs the real one.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::common::Sandbox;

/// Writes its arguments as the video's first line, and then the frames.
const COPIER: &str = r#"for last; do :; done; { echo "$@"; cat; } > "${last#file:}""#;

/// Gives the exit status and the messages. With no `script`, there is no ffmpeg.
fn run(sandbox: &Sandbox, script: Option<&str>, line: &str) -> (i32, String) {
    let programs = Sandbox::new();
    if let Some(script) = script {
        // Written by another process, since a file that any of our children holds open cannot be
        // run.
        let mut writer = std::process::Command::new("/bin/sh");
        writer.args([
            "-c",
            r#"printf '#!/bin/sh\nPATH=/bin:/usr/bin\n%s\n' "$0" > "$1""#,
            script,
        ]);
        assert!(
            writer
                .arg(programs.path("ffmpeg"))
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(programs.path("ffmpeg"), fs::Permissions::from_mode(0o755)).unwrap();
    }
    let output = sandbox
        .command(line)
        .env("PATH", programs.path(""))
        .env("TMPDIR", sandbox.path(""))
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn frames_arrive_padded_and_on_time() {
    for (options, rate, frames) in [
        ("", "10/1", 5),
        ("--hold 2s", "10/1", 24),
        ("--duration 10s", "1/2", 5),
        ("--fps 25 --bounce", "25/1", 8),
    ] {
        let sandbox = Sandbox::new();
        let (status, said) = run(
            &sandbox,
            Some(COPIER),
            &format!("fractal -n 4 --size 9 {options} -o a.mp4 -o a.png"),
        );
        assert!(
            status == 0 && said.contains(&format!("10x10, {frames} frames")),
            "{options}: {said}"
        );
        let video = sandbox.read("a.mp4");
        let (arguments, planes) = video.split_at(video.len() - frames * 150);
        let arguments = String::from_utf8_lossy(arguments);
        assert!(
            arguments.contains(&format!("10x10 -framerate {rate} "))
                && arguments.ends_with(".tmp\n"),
            "{arguments}"
        );
        let picture = sandbox.png("a.png");
        for (place, &luma) in (0..100).zip(&planes[4 * 150..]) {
            let is_lit = picture
                .get_pixel_checked(place % 10, place / 10)
                .is_some_and(|pixel| pixel[0] == 0);
            assert_eq!(luma, if is_lit { 16 } else { 235 }, "{options}");
        }
    }
}

#[test]
fn any_name_is_only_a_name() {
    for name in ["-y.mp4", "two words.webm", "it's $HOME;.mp4", "pipe:1.mp4"] {
        let sandbox = Sandbox::new();
        assert_eq!(
            run(
                &sandbox,
                Some(COPIER),
                &format!("fractal -n 1 \"--output={name}\"")
            )
            .0,
            0
        );
        assert_eq!(sandbox.files(), [name]);
    }
}

#[test]
fn a_missing_or_failing_ffmpeg_leaves_the_old_file_and_no_other() {
    for (script, mention) in [
        (None, "not on the PATH"),
        (Some("echo Unknown encoder >&2; exit 3"), "Unknown encoder"),
        (Some("kill -KILL $$"), "was killed"),
        (Some("cat > /dev/null; exit 255"), "was killed"),
        (Some("exit 0"), "before the last frame"),
        (Some("cat > /dev/null"), "no video"),
        (Some(&*format!("{COPIER}; exit 1")), "failed"),
        (Some("yes chatter | head -n 50000 >&2; exit 1"), "chatter"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("a.webm", "old");
        let (status, said) = run(&sandbox, script, "fractal -n 3 -o a.webm");
        assert!(
            status == 1 && said.contains(mention) && said.len() < 1000,
            "{script:?}: {said}"
        );
        assert_eq!(
            (sandbox.files(), sandbox.read("a.webm")),
            (vec!["a.webm".into()], b"old".into())
        );
    }
}

#[test]
fn refusals_come_before_any_output() {
    let sandbox = Sandbox::new();
    assert_eq!(run(&sandbox, None, "fractal -n 2 -o a.png -o a.mp4").0, 1);
    assert!(sandbox.files().is_empty());
    sandbox.fails("fractal -n 2 --size 20000 -o a.mp4", 1, &["16,384"]);
}
