//! Rulebooks as people save and paste them.

use gridreel::{ErrorKind, Fractal};

use crate::common::Sandbox;

const CLEAN: &str = "../.# => ##./#../...\n.#./..#/### => #..#/..../..../#..#\n";
const STEP_2: &str = "##.##.\n#..#..\n......\n##.##.\n#..#..\n......\n";

#[test]
fn every_spelling_gives_the_same_fractal() {
    let mut books: Vec<Vec<u8>> = ["->", "⇒", "=&gt;", "→", "-->"]
        .map(|arrow| CLEAN.replace("=>", arrow).into())
        .into();
    books.extend(
        [
            CLEAN.into(),
            CLEAN.trim().into(),
            format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
            CLEAN.replace('\n', "\r"),
            CLEAN.replace('\n', " \t\n\n  "),
            CLEAN.replace(' ', ""),
            CLEAN.replace(' ', "\u{a0}"),
            CLEAN.replace('/', " / "),
            CLEAN.replace("...", "…"),
            CLEAN.repeat(2),
            format!("#comment\n# 2017\n# ----\n####\n#\n{CLEAN}"),
            format!("{CLEAN}#./.. => ##./#../...\n"),
            format!("# my rules => from day 21\n// more\n```\n{CLEAN}```\n"),
            CLEAN.replace('\n', "  # a comment\n"),
            CLEAN.replace('\n', " // a comment\n"),
        ]
        .map(String::into_bytes),
    );
    books.push(
        format!("\u{feff}{CLEAN}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    );
    for book in books {
        let fractal = Fractal::from_bytes(&book)
            .unwrap_or_else(|error| panic!("{}: {error}", String::from_utf8_lossy(&book)));
        assert_eq!(fractal.picture(2).unwrap().to_text().unwrap(), STEP_2);
    }
}

#[test]
fn faults_name_their_cause_and_line() {
    for (book, mentions) in [
        ("", &["no rules"][..]),
        ("\n../.# ##./#../...", &["line 2", "no arrow"]),
        ("../.x => ##./#../...", &["line 1", "`x`"]),
        ("../.# => ##./#./...", &["line 1", "row 2 is 2 long"]),
        ("../.# => ##/#.", &["line 1", "2x2 into 2x2"]),
        ("../.# =>", &["line 1", "missing"]),
        (
            "../.# => ##./#../...\n\n#./.. => .../.../...",
            &["line 3", "line 1", "disagrees"],
        ),
        (
            "../.# => ##./#../...\n# => ##/#.",
            &["line 2", "line 1", "different kinds"],
        ),
        (
            "# => ##/#.\n. => .../.../...",
            &["line 2", "line 1", "same size"],
        ),
        ("# => # #/   /# #", &["line 1", "spaces"]),
        ("# ../.# => ##./#../...", &["line 1", "//"]),
        ("#./.. = ##./#../...", &["line 1", "no arrow"]),
        ("# => ##/#O", &["line 1", "`O`"]),
    ] {
        let error = book.parse::<Fractal>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Input);
        assert!(
            mentions
                .iter()
                .all(|mention| error.to_string().contains(mention)),
            "{book:?}: {error}"
        );
    }
}

#[test]
fn a_start_may_have_128_cells_a_side_and_no_more() {
    let start = |side: usize| {
        Fractal::builtin("noise")
            .unwrap()
            .start(&format!("{}\n", "#".repeat(side)).repeat(side))
    };
    assert_eq!(
        start(128).unwrap().picture(7).unwrap().region().width(),
        2187
    );
    assert_eq!(start(129).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn the_built_in_books_take_any_start() {
    for name in [
        "medallion",
        "lace",
        "frost",
        "quilt",
        "fern",
        "noise",
        "carpet",
        "vicsek",
    ] {
        let start = crate::naive::random_grid(123, &mut fastrand::Rng::with_seed(6));
        assert!(
            Fractal::builtin(name)
                .unwrap()
                .start(&start)
                .unwrap()
                .count(30)
                .unwrap()
                .to_f64()
                > 0.0
        );
    }
}

#[test]
fn spaces_in_a_start_are_never_taken_for_nothing() {
    let start = |grid: &str| {
        Fractal::builtin("carpet")
            .unwrap()
            .start(grid)
            .and_then(|it| it.picture(0)?.to_text())
    };
    assert_eq!(start("# two cells\n# .\n. #\n").unwrap(), "#.\n.#\n");
    for grid in ["# #\n   \n# #\n", "#  \n   \n   \n", "#x\n##\n"] {
        assert_eq!(
            start(grid).unwrap_err().kind(),
            ErrorKind::Input,
            "{grid:?}"
        );
    }
}

#[test]
fn undecodable_bytes_are_harmless_in_comments_and_refused_in_rules() {
    let commented = [
        b"# r\xe8gles\n# \xcf\xf0\xe0 => \xe2\n# \xa9\n",
        CLEAN.trim().as_bytes(),
        b" // \xe9\n",
    ]
    .concat();
    assert_eq!(
        Fractal::from_bytes(&commented)
            .unwrap()
            .picture(2)
            .unwrap()
            .to_text()
            .unwrap(),
        STEP_2
    );

    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (encoding, book, line, step_1) in [
        (
            "windows-1252",
            b"// dots\n# => #\xb7/\xb7#\n\xb7 => \xb7\xb7/\xb7\xb7\n".to_vec(),
            2,
            "#·\n·#\n",
        ),
        (
            "windows-1252",
            b". => ../..\n#\xa0=> #./.#\n".to_vec(),
            2,
            "#.\n.#\n",
        ),
        ("utf-16le", utf16(". => ../..\n# => #./.#\n"), 1, "#.\n.#\n"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("book.txt", book);
        sandbox.fails(
            "fractal book.txt -n 1 -o -",
            1,
            &[&format!("book.txt: line {line}: "), "--encoding"],
        );
        assert_eq!(
            sandbox
                .ok(&format!("fractal book.txt --encoding {encoding} -n 1 -o -"))
                .text(),
            step_1
        );
    }
}

#[test]
fn a_start_has_the_encoding_too() {
    let sandbox = Sandbox::new();
    sandbox.write("start.txt", b"###\n\x85\n#.#\n");
    sandbox.fails(
        "fractal --start start.txt -n 0 -o -",
        1,
        &["start.txt: line 2: ", "--encoding"],
    );
    assert_eq!(
        sandbox
            .ok("fractal --start start.txt --encoding cp1252 -n 0 -o -")
            .text(),
        "###\n...\n#.#\n"
    );
    sandbox.fails("fractal --encoding cp1252 -n 0 -o -", 2, &["no effect"]);
}
