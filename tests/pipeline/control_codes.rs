//! Control codes in names and values stay text.

use crate::common::Sandbox;

#[cfg(unix)]
#[test]
fn no_code_in_a_name_or_a_value_reaches_the_terminal() {
    let sandbox = Sandbox::new();
    sandbox.write("f\x1b[2J-1.txt", "#.\n.#\n");
    sandbox.write("f\x1b[2J-2.txt", "#.\n.#\n");
    sandbox.write("f\x1b[2J-4.txt", "#.\n.#\n");
    sandbox.write(
        "bad.rle",
        "x = 1, y = 1, rule = B3\x1b]0;title\x07/S23\no!\n",
    );
    for line in [
        "frames missing\x1b[2J.txt",
        "frames f\x1b[2J-*.txt -o a.gif",
        "fractal -n 1 -o a\x1b[2J\u{9b}.png",
        "life --rule B3/\x1b[2J\r",
        "life bad.rle",
        "fractal --filter \x1b[2J\x07",
        "fractal --\x1b[2J\x07",
        "convert -\x1b[2J a.gif",
    ] {
        // The parser would otherwise strip some codes by itself, since this is no terminal.
        let output = sandbox
            .command(line)
            .env("CLICOLOR_FORCE", "1")
            .output()
            .unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            !said.is_empty() && !said.replace('\n', "").contains(char::is_control),
            "{line:?}: {said:?}"
        );
    }
}

#[test]
fn a_recipe_spells_a_seed_with_control_codes_exactly() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --region 4x4 --seed a\x01b\tc\u{85}d -o a.png -o a.svg");
    let recipe = r"--seed 'a'$'\x01''b'$'\t''c'$'\xc2\x85''d' ";
    for name in ["a.png", "a.svg"] {
        assert!(
            String::from_utf8_lossy(&sandbox.read(name)).contains(recipe),
            "{name}"
        );
    }
}
