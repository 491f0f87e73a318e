//! `--show` into a pipe. Playing needs a terminal, and is in `scripts/checks/outputs.py`.

use crate::common::Sandbox;

fn shown(line: &str, variables: &[(&str, &str)]) -> String {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("{line} --show"));
    let output = command
        .env_clear()
        .envs(variables.iter().copied())
        .output()
        .unwrap();
    assert!(
        output.status.success(),
        "{line}\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert!(sandbox.files().is_empty());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn half_blocks_hold_the_cells_of_the_last_frame() {
    for line in ["fractal -n 5", "maze --region 20x9", "life glider -n 3"] {
        let text = Sandbox::new().ok(&format!("{line} -o -")).text();
        let row = |line: &str, lit: &str| {
            line.chars()
                .map(|c| if lit.contains(c) { '#' } else { '.' })
                .collect::<String>()
        };
        let blocks = shown(&format!("{line} --scale 1"), &[]);
        let rows: Vec<String> = blocks
            .lines()
            .flat_map(|line| [row(line, "▀█"), row(line, "▄█")])
            .collect();
        assert_eq!(
            rows[..text.lines().count()],
            text.lines().collect::<Vec<_>>(),
            "{line}"
        );
    }
}

#[test]
fn anything_fits_the_window() {
    for line in [
        "fractal carpet -n 0",
        "fractal -n 150 --title 'A title that is longer than the narrow window' --caption",
        "fractal -n 9 --scale 50",
        "fractal -n 9 --size 4000x4000!",
        "maze --region 1e20x1e19",
        "maze --paper A4 --solve",
        "life cubes -n 2",
    ] {
        for (columns, rows) in [(30, 8), (200, 60)] {
            let window = [
                ("COLUMNS", &*columns.to_string()),
                ("LINES", &*rows.to_string()),
                ("NO_COLOR", "1"),
            ];
            let text = shown(line, &window);
            assert!((1..rows).contains(&text.lines().count()), "{line}\n{text}");
            assert!(
                text.lines().all(|line| line.chars().count() <= columns),
                "{line}\n{text}"
            );
        }
    }
}

#[test]
fn slices_wrap_rather_than_lose_cells() {
    let lit: usize = Sandbox::new()
        .ok("life cubes -n 4 --count")
        .text()
        .trim()
        .parse()
        .unwrap();
    let blocks = shown("life cubes -n 4", &[("COLUMNS", "45"), ("LINES", "24")]);
    assert_eq!(
        blocks.matches(['▀', '▄']).count() + 2 * blocks.matches('█').count(),
        lit,
        "{blocks}"
    );
}

#[test]
fn colours_follow_the_terminal() {
    let line = "fractal carpet -n 0 --scale 2 --fg #ff0000";
    assert_eq!(shown(line, &[]), "\x1b[48;5;196m  \x1b[0m\n");
    assert_eq!(
        shown(line, &[("COLORTERM", "truecolor")]),
        "\x1b[48;2;255;0;0m  \x1b[0m\n"
    );
    assert_eq!(shown(line, &[("NO_COLOR", "1")]), "██\n");
}

#[test]
fn a_title_cannot_command_the_terminal() {
    assert_eq!(
        shown("fractal carpet -n 0 --scale 1 --title a\x1b[2Jb", &[]),
        "a [2Jb\n▀\n"
    );
}

#[test]
fn frames_may_come_from_standard_input() {
    let outcome = Sandbox::new().pipe("frames --show --scale 1", "#.\n.#\n\n##\n.#\n");
    assert_eq!(outcome.text(), "▀█\n");
    assert!(outcome.stderr.contains("last frame"), "{}", outcome.stderr);
}
