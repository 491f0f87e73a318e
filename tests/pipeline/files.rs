//! How outputs reach the disk.

use std::io::Read;

use crate::common::{Sandbox, decode_png};

#[test]
fn folders_are_made_and_extensions_are_read_in_any_case() {
    let sandbox = Sandbox::new();
    let closing = sandbox
        .ok("fractal -n 2 --from 1 --scale 1 -o a/b/x.PNG -o c/%d/y.Txt")
        .stderr;
    assert_eq!(sandbox.files(), ["a/b/x.PNG", "c/1/y.Txt", "c/2/y.Txt"]);
    assert!(closing.contains(&format!(
        "a/b/x.PNG: 6x6, 1 frame, {} bytes",
        sandbox.read("a/b/x.PNG").len()
    )));
    assert!(
        decode_png(
            &sandbox
                .ok("fractal -n 2 --scale 1 --format png -o -")
                .stdout
        ) == sandbox.png("a/b/x.PNG")
    );
}

#[test]
fn nothing_is_written_if_any_output_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("f-3.png", "old");
    sandbox.fails(
        "fractal -o a.gif -o f-%d.png --no-clobber",
        1,
        &["f-3.png", "--no-clobber"],
    );
    sandbox.fails(
        "fractal -o a.gif -o f-3.png --no-clobber",
        1,
        &["f-3.png", "--no-clobber"],
    );
    sandbox.fails("fractal -o a.gif -o f-3.png/x.png", 1, &["f-3.png/x.png"]);
    sandbox.fails("fractal -o a.gif -o a.jpg", 2, &["a.jpg", "png"]);
    sandbox.fails("fractal -o a.gif -o ./a.gif", 2, &["twice"]);
    sandbox.fails("fractal -o z%d.png -o z3.png", 2, &["z3.png", "twice"]);
    sandbox.fails(
        "maze --to-region 1e7x1e7 -o a.gif -o %d.txt",
        1,
        &["1,000,000"],
    );
    sandbox.fails("fractal -o a.png -o a.gif --scale 40", 1, &["65,535"]);
}

#[test]
fn numbered_files_of_an_earlier_run_are_kept_and_noted() {
    let sandbox = Sandbox::new();
    let notes = |options: &str| sandbox.ok(&format!("fractal {options} -o %d.png")).stderr;
    assert!(!notes("-n 4").contains("earlier") && !notes("-n 4").contains("earlier"));
    assert!(notes("-n 3").contains("note: 4.png is from an earlier run"));
    assert!(notes("-n 3 --from 1 --every 2").contains("3 files are from an earlier run"));
    assert!(notes("-n 3 --from 1 --every 2").contains(": 0.png, 2.png, 4.png\n"));
    assert_eq!(sandbox.files().len(), 5);

    sandbox.ok("life glider -n 40 -o steps/%02d/a.txt");
    let said = sandbox.ok("life glider -n 2 -o steps/%02d/a.txt").stderr;
    assert!(
        said.contains("38 files") && said.contains("steps/03/a.txt to steps/40/a.txt"),
        "{said}"
    );
}

#[test]
fn our_own_folder_holds_the_last_series_and_keeps_other_files() {
    let sandbox = Sandbox::new();
    let in_folder = |name: &str| format!("output/fractal/{name}");
    sandbox.ok("fractal -n 5");
    for name in ["frame-0004.png", "notes.txt"] {
        sandbox.write(&in_folder(name), "mine");
    }
    // The same name, when the user gives it, is the user's.
    assert!(
        sandbox
            .ok("fractal -n 1 -o output/fractal/frame-%02d.png")
            .stderr
            .contains("4 files")
    );
    assert!(
        !sandbox
            .ok("fractal carpet -n 2 --from 1")
            .stderr
            .contains("earlier")
    );
    let expected = [
        "frame-0004.png",
        "frame-01.png",
        "frame-02.png",
        "notes.txt",
    ]
    .map(in_folder);
    assert_eq!(sandbox.files()[..4], expected);
    assert_eq!(sandbox.files()[4..], ["output/fractal.gif"]);

    let said = sandbox
        .ok("fractal carpet -n 1 --sprite #=output/fractal/frame-02.png")
        .stderr;
    assert!(
        said.contains("frame-02.png is from an earlier run"),
        "an input is never removed: {said}"
    );
}

#[test]
fn a_file_on_standard_input_is_not_replaced() {
    let sandbox = Sandbox::new();
    for (content, line) in [
        ("#.\n.#\n\n.#\n#.\n", "frames -o 0.txt"),
        ("#.\n.#\n\n.#\n#.\n", "frames - -o %d.txt"),
        (".#.\n..#\n###\n", "life - -o ./0.txt"),
        ("# => ##/#.\n. => ../..\n", "fractal - --save-rules 0.txt"),
    ] {
        sandbox.write("0.txt", content);
        let input = std::fs::File::open(sandbox.path("0.txt")).unwrap();
        let output = sandbox.command(line).stdin(input).output().unwrap();
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("one of the run's inputs"),
            "{line}"
        );
        assert_eq!(
            (output.status.code(), sandbox.read("0.txt")),
            (Some(1), content.into()),
            "{line}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    for line in [
        "fractal -n 24 -o -",
        "fractal noise -n 24 --scale 1 --format png -o -",
        "fractal -n 9000 --stats",
    ] {
        let mut child = sandbox.command(line).spawn().unwrap();
        child
            .stdout
            .take()
            .unwrap()
            .read_exact(&mut [0; 10])
            .unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"),
            "{line}"
        );
    }
}

#[test]
fn a_pyramid_is_kept_over_what_changes_no_pixel() {
    let sandbox = Sandbox::new();
    sandbox.write("book.txt", "# => ##/#.\n. => ../..\n");
    sandbox.ok("fractal book.txt -n 3 -o a.dzi");
    assert!(
        sandbox
            .ok("fractal ./book.txt -n 3 --stats -o a.dzi")
            .stderr
            .contains("kept")
    );
    assert!(
        sandbox
            .ok("fractal book.txt -n 4 -o a.dzi")
            .stderr
            .contains("removed")
    );
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_devices_are_written_through() {
        let sandbox = Sandbox::new();
        sandbox.write("real/old.txt", "old");
        symlink("real/old.txt", sandbox.path("old.txt")).unwrap();
        symlink("real/new.txt", sandbox.path("new.txt")).unwrap();
        let outcome = sandbox.ok(
            "fractal carpet -n 0 --format txt -o old.txt -o new.txt -o /dev/stdout -o /dev/null",
        );
        assert_eq!(
            [
                outcome.stdout,
                sandbox.read("real/old.txt"),
                sandbox.read("real/new.txt")
            ],
            [b"#\n"; 3]
        );
        assert!(sandbox.path("old.txt").is_symlink() && sandbox.path("new.txt").is_symlink());
    }

    #[test]
    fn a_new_file_gets_the_usual_mode_and_an_old_one_keeps_its_own() {
        let sandbox = Sandbox::new();
        let mode = |name| {
            fs::metadata(sandbox.path(name))
                .unwrap()
                .permissions()
                .mode()
                & 0o777
        };
        for (name, mode) in [("private.png", 0o600), ("locked.png", 0o444)] {
            sandbox.write(name, "old");
            fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
        }
        sandbox.write("usual", "");
        sandbox.ok("fractal -n 1 -o new.png -o private.png");
        assert_eq!(
            (mode("new.png"), mode("private.png")),
            (mode("usual"), 0o600)
        );
        sandbox.fails("fractal -n 1 -o locked.png", 1, &["read-only"]);
    }
}
