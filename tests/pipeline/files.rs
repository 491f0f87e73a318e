//! How outputs reach the disk.

use std::io::Read;

use crate::common::{Sandbox, decode_png};

#[test]
fn folders_are_made_and_extensions_are_read_in_any_case() {
    let sandbox = Sandbox::new();
    let closing = sandbox.ok("fractal -n 2 --from 1 --scale 1 -o a/b/x.PNG -o c/%d/y.Txt").stderr;
    assert_eq!(sandbox.files(), ["a/b/x.PNG", "c/1/y.Txt", "c/2/y.Txt"]);
    assert!(closing.contains(&format!("a/b/x.PNG: 6x6, 1 frame, {} bytes", sandbox.read("a/b/x.PNG").len())));
    assert!(decode_png(&sandbox.ok("fractal -n 2 --scale 1 --format png -o -").stdout) == sandbox.png("a/b/x.PNG"));
}

#[test]
fn nothing_is_written_if_any_output_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("f-3.png", "old");
    sandbox.fails("fractal -o a.gif -o f-%d.png --no-clobber", 1, &["f-3.png", "--no-clobber"]);
    sandbox.fails("fractal -o a.gif -o f-3.png --no-clobber", 1, &["f-3.png", "--no-clobber"]);
    sandbox.fails("fractal -o a.gif -o f-3.png/x.png", 1, &["f-3.png/x.png"]);
    sandbox.fails("fractal -o a.gif -o a.jpg", 2, &["a.jpg", "png"]);
    sandbox.fails("fractal -o a.gif -o ./a.gif", 2, &["twice"]);
    sandbox.fails("fractal -o z%d.png -o z3.png", 2, &["z3.png", "twice"]);
    sandbox.fails("maze --to-region 1e7x1e7 -o a.gif -o %d.txt", 1, &["1,000,000"]);
    sandbox.fails("fractal -o a.png -o a.gif --scale 40", 1, &["65,535"]);
}

#[test]
fn numbered_files_of_an_earlier_run_are_kept_and_noted() {
    let sandbox = Sandbox::new();
    let notes = |options: &str| sandbox.ok(&format!("fractal {options} -o %d.png")).stderr;
    assert!(!notes("-n 4").contains("earlier") && !notes("-n 4").contains("earlier"));
    assert!(notes("-n 2").contains("3.png is from an earlier run"));
    assert!(notes("-n 4 --every 2").contains("1.png is from an earlier run"));
    assert_eq!(sandbox.files().len(), 5);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = Sandbox::new();
    for line in ["fractal -n 24 -o -", "fractal noise -n 24 --scale 1 --format png -o -", "fractal -n 9000 --stats"] {
        let mut child = sandbox.command(line).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && !String::from_utf8_lossy(&output.stderr).contains("error"), "{line}");
    }
}

#[test]
fn a_pyramid_is_kept_over_what_changes_no_pixel() {
    let sandbox = Sandbox::new();
    sandbox.write("book.txt", "# => ##/#.\n. => ../..\n");
    sandbox.ok("fractal book.txt -n 3 -o a.dzi");
    assert!(sandbox.ok("fractal ./book.txt -n 3 --stats -o a.dzi").stderr.contains("kept"));
    assert!(sandbox.ok("fractal book.txt -n 4 -o a.dzi").stderr.contains("removed"));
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
        let outcome = sandbox.ok("fractal carpet -n 0 --format txt -o old.txt -o new.txt -o /dev/stdout -o /dev/null");
        assert_eq!([outcome.stdout, sandbox.read("real/old.txt"), sandbox.read("real/new.txt")], [b"#\n"; 3]);
        assert!(sandbox.path("old.txt").is_symlink() && sandbox.path("new.txt").is_symlink());
    }

    #[test]
    fn a_new_file_gets_the_usual_mode_and_an_old_one_keeps_its_own() {
        let sandbox = Sandbox::new();
        let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
        for (name, mode) in [("private.png", 0o600), ("locked.png", 0o444)] {
            sandbox.write(name, "old");
            fs::set_permissions(sandbox.path(name), fs::Permissions::from_mode(mode)).unwrap();
        }
        sandbox.write("usual", "");
        sandbox.ok("fractal -n 1 -o new.png -o private.png");
        assert_eq!((mode("new.png"), mode("private.png")), (mode("usual"), 0o600));
        sandbox.fails("fractal -n 1 -o locked.png", 1, &["read-only"]);
    }
}
