//! Text that is not UTF-8.

use crate::common::Sandbox;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

/// Each character as the byte of the same number, which is how these tests spell other code pages.
fn bytes(text: &str) -> Vec<u8> {
    text.chars()
        .map(|character| u8::try_from(character).unwrap())
        .collect()
}

fn picture(options: &str, input: impl AsRef<[u8]>) -> Vec<u8> {
    let outcome = Sandbox::new().pipe(&format!("frames {options} --format apng -o -"), input);
    assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    outcome.stdout
}

#[test]
fn undecodable_cells_are_refused_by_their_line_and_read_in_the_named_encoding() {
    let table = "0.5,1.5,2.5\n3.5,4.5,5.5\n6.5,7.5,8.5\n".repeat(9);
    for (encoding, file, meant, line) in [
        (
            "windows-1252",
            bytes("#o#\no#o\n\n#o#\n·#·\n"),
            "#o#\no#o\n\n#o#\n·#·\n".to_owned(),
            5,
        ),
        (
            "cp866",
            bytes("\u{db}\u{b0}\u{db}\n\u{b0}\u{db}\u{b0}\n"),
            "█░█\n░█░\n".into(),
            1,
        ),
        (
            "shift_jis",
            bytes("\u{81}\u{a1}\u{81}\u{a0}\n\u{81}\u{a0}\u{81}\u{a1}\n"),
            "■□\n□■\n".into(),
            1,
        ),
        (
            "latin1",
            bytes("1 2 3\n4\u{a0}5 6\n7 8 9\n"),
            "1 2 3\n4 5 6\n7 8 9\n".into(),
            2,
        ),
        (
            "latin1",
            bytes(&format!("{table}1.5,\u{a0}2.5,3.5\n")),
            format!("{table}1.5,2.5,3.5\n"),
            28,
        ),
        (
            "utf-16le",
            utf16("#.\n.#\n", u16::to_le_bytes),
            "#.\n.#\n".into(),
            1,
        ),
        (
            "utf-16be",
            utf16("█·\n·█\n", u16::to_be_bytes),
            "█·\n·█\n".into(),
            1,
        ),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("in.txt", &file);
        sandbox.fails(
            "frames in.txt -o out.gif",
            1,
            &[&format!("in.txt: line {line}: "), "--encoding"],
        );
        assert_eq!(
            picture(&format!("--encoding {encoding}"), file),
            picture("", meant),
            "{encoding}"
        );
    }
    Sandbox::new().fails(
        "frames --encoding klingon",
        2,
        &["`klingon`", "windows-1252"],
    );
}

#[test]
fn undecodable_captions_and_labels_do_no_harm() {
    let grids = [
        "#...#...\n.#...#..\n..#...#.\n",
        "1 2 3\n4 5 6\n",
        "0.5,1.5,2.5\n3.5,4.5,7.5\n",
    ];
    // The last two are Russian, in Windows-1251.
    for caption in [
        "Génération 1",
        "t = 5 µs",
        "\u{d8}\u{e0}\u{e3} 1",
        "\u{cd}\u{e0}\u{f7}\u{e0}\u{eb}\u{ee}",
    ] {
        for grid in grids {
            let captioned = bytes(&format!("{caption}\n{grid}\n{caption}\n{grid}"));
            assert!(
                picture("", captioned) == picture("", format!("{grid}\n{grid}")),
                "{caption}\n{grid}"
            );
        }
    }
}

#[test]
fn a_list_of_files_has_an_encoding_too() {
    let sandbox = Sandbox::new();
    sandbox.write("é.txt", "#.\n.#\n");
    sandbox.write("list", bytes("# Liste des étapes\né.txt\n"));
    sandbox.fails("frames @list -o -", 1, &["list: line 2: ", "--encoding"]);
    assert_eq!(
        sandbox.ok("frames @list --encoding latin1 -o -").text(),
        "#.\n.#\n"
    );
}

#[cfg(unix)]
#[test]
fn a_recorded_program_has_an_encoding_too() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", bytes("\u{db}\u{b0}\n\u{b0}\u{db}\n"));
    sandbox.fails("record -o out.gif -- cat in.txt", 1, &["--encoding"]);
    sandbox.ok("record --encoding cp866 -o recorded.png -- cat in.txt");
    sandbox.pipe("frames -o meant.png", "█░\n░█\n");
    assert_eq!(sandbox.png("recorded.png"), sandbox.png("meant.png"));
}
