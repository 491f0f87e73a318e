//! Cells that look like labels, and layout that looks like cells.

use super::*;

const DIGITS: (&str, &str, &str) = ("0", "1", ", ");

#[test]
fn cells_that_happen_to_count_are_kept() {
    assert_eq!(
        read(&"[[0 1 2 3]\n [1 2 3 4]\n [2 3 4 5]]\n".repeat(2)),
        ["0123\n1234\n2345\n"; 2].join("\n")
    );
    assert_eq!(read("[[0 1 2]\n [0 0 0]\n [0 1 0]]\n"), "012\n000\n010\n");
    assert_eq!(
        read("[[0 0 1]\n [1 0 0]\n [2 1 0]\n [3 0 0]]\n"),
        "001\n100\n210\n300\n"
    );
    for text in [
        "1 2 3\n4 0 5\n7 8 6\n\n1 2 3\n4 5 0\n7 8 6\n\n1 2 3\n4 5 6\n7 8 0\n",
        "1 . . .\n2 . . .\n3 * . .\n2 * . .\n",
        "0 1 . .\n1 . . .\n. . . .\n. . . .\n\n0 1 2 .\n1 2 . .\n2 . . .\n. . . .\n\n0 1 2 3\n1 2 \
         3 .\n2 3 . .\n3 . . .\n",
    ] {
        assert_eq!(read(text), text.replace(' ', ""));
    }
}

#[test]
fn labels_are_kept_on_request() {
    let text = "0 1 2 3\n1 . # .\n2 # . .\n3 . . #\n";
    assert_eq!(read(text), ".#.\n#..\n..#\n");
    assert_eq!(
        read_with(
            text,
            ReadOptions {
                keeps_labels: true,
                ..ReadOptions::default()
            }
        ),
        text.replace(' ', "")
    );
}

#[test]
fn double_spaced_rows_are_one_frame() {
    let spaced = |gap: &str, frame: &str| printed(CLEAN, (".", "#", gap), "{}\n\n", frame);
    for frame in [
        "Step {n}\n{}",
        "{}--------------------\n",
        "\x1b[2J{}",
        "{}\n",
        "{}\n\n",
    ] {
        assert_eq!(
            [read(&spaced("", frame)), read(&spaced(" ", frame))],
            [CLEAN; 2],
            "{frame}"
        );
    }
    let separated = ReadOptions {
        separator: Some("Step".into()),
        ..ReadOptions::default()
    };
    assert_eq!(read_with(&spaced("", "Step {n}\n{}"), separated), CLEAN);
    let counted = |rows| ReadOptions {
        rows: Some(rows),
        ..ReadOptions::default()
    };
    assert_eq!(read_with(&spaced("", "{}"), counted(4)), CLEAN);
    assert_eq!(
        read_with(&CLEAN.replacen("###", "\n###", 1), counted(4)),
        CLEAN
    );
    assert_eq!(
        read_with(&spaced("", "{}\n"), counted(1))
            .matches("\n\n")
            .count(),
        11
    );
}

#[test]
fn arrays_may_hold_words_and_wrapped_values() {
    for (unlit, lit) in [
        ("Dead", "Alive"),
        ("Dead", "Live"),
        ("np.int64(0)", "np.int64(1)"),
        ("np.False_", "np.True_"),
        ("np.str_('.')", "np.str_('#')"),
        ("None", "Some(1)"),
        ("<Cell.DEAD: 0>", "<Cell.ALIVE: 1>"),
        ("' '", "'#'"),
        ("''", "'X'"),
        ("None", "'X'"),
        ("null", "\"X\""),
        ("'dead'", "'alive'"),
        ("'off'", "'on'"),
        ("'open'", "'wall'"),
    ] {
        for (row, frame) in [("[{}], ", "[{}]\n"), ("[{}]\n", "{}\n")] {
            assert_eq!(
                read(&printed(CLEAN, (unlit, lit, ", "), row, frame)),
                CLEAN,
                "{lit} in {row}"
            );
        }
    }
    assert_eq!(read("[[Alive, Alive], [Dead, Alive]]\n"), "##\n.#\n");
}

#[test]
fn rows_may_be_listed_in_other_ways() {
    for (cells, row, frame) in [
        (("Dead", "Alive", " "), "[{}]\n", "{}\n"),
        (("dead", "alive", " "), "{}\n", "Step {n}\n{}"),
        (("' '", "'#'", " "), "[{}]\n", "[{}]\n"),
        ((".", "#", ""), "    '{}',\n", "{}\n"),
        (
            ("\" \"", "\"#\"", "  "),
            "[{n},] {}\n",
            "     [,1] [,2] [,3] [,4] [,5]\n{}",
        ),
        (DIGITS, "{n} [{}]\n", "{}"),
        (DIGITS, "({}), ", "[{}]\n"),
        (("'.'", "'#'", ", "), "({}),\n ", "[{}]\n"),
        (DIGITS, "Row {n}: [{}]\n", "{}\n"),
        (
            ("0", "1", "    "),
            "[{n},]    {}\n",
            "     [,1] [,2] [,3] [,4] [,5]\n{}",
        ),
    ] {
        let text = printed(CLEAN, cells, row, frame);
        assert_eq!(read(&text), CLEAN, "{text}");
    }
    assert_eq!(
        read("Bool[0 1 0; 1 1 1]\n[1 0 0; 0 0 1]\n"),
        ".#.\n###\n\n#..\n..#\n"
    );
    assert_eq!(
        read("[[None, 'X'], ['O', 'X'], [None, None]]\n"),
        " None    X\n    O    X\n None None\n"
    );
    assert_eq!(read("['oxxo', 'oxxo', 'oooo']\n"), ".##.\n.##.\n....\n");
    assert!(read("     [,1]\n[1,] 0\n     [,2]\n[1,] 1\n").contains("options(width"));
}

#[test]
fn words_and_lists_are_rows_only_where_they_are_the_rule() {
    for remark in [
        "left right left",
        "done done done",
        "['wolf', 'sheep']",
        "['N', 'E']",
        "1{n} [main INFO]",
    ] {
        for cells in [(".", "#", ""), ("0", "1", " ")] {
            assert_eq!(
                read(&printed(CLEAN, cells, "{}\n", &format!("{remark}\n{{}}\n"))),
                CLEAN,
                "{remark}"
            );
        }
    }
    let colors = read("red green blue\nred red blue\ngreen green green\nblue 0 green\n");
    assert_eq!(colors.split_whitespace().count(), 12, "{colors}");
    assert_eq!(read("['SSIR', 'SIRS', 'SSIR']\n"), "SSIR\nSIRS\nSSIR\n");
    assert_eq!(
        read("[['abcd', 'efgh'], ['bcde', 'fghi']]\n"),
        "abcd\nefgh\n\nbcde\nfghi\n"
    );
    let by_letter = ReadOptions {
        split: Some(Split::Characters),
        ..ReadOptions::default()
    };
    assert_eq!(
        read_with("['tree', 'fire', 'tree']\n", by_letter),
        "tree\nfire\ntree\n"
    );
    assert_eq!(
        read("0 [0, 1]\n1 [1, 1]\n0 [1, 0]\n1 [0, 0]\n"),
        ".#\n##\n\n#.\n..\n"
    );
    assert_eq!(read("step 1: [0 1 0; 1 1 0]\n"), ".#.\n##.\n");
}

#[test]
fn logged_places_are_no_frames() {
    for frame in ["[(1, 2), (3, {n})]\n{}\n", "{(1, 2), (3, {n})}\n{}\n"] {
        assert_eq!(
            read(&printed(CLEAN, (".", "#", ""), "{}\n", frame)),
            CLEAN,
            "{frame}"
        );
    }
}

#[test]
fn colours_and_places_are_not_taken_for_cells_in_silence() {
    for text in [
        "[[(255, 0, 0), (0, 0, 0)], [(0, 0, 0), (0, 0, 255)]]\n",
        "[[[200   0  10]\n  [  0   0   0]]]\n",
    ] {
        assert!(notes(text).contains("red, green and blue"), "{text}");
    }
    assert!(notes("3,4\n5,6\n7,1\n").contains("--points"));
    for text in [
        "[(1, 2), (3, 4), (5, 6)]\n[(1, 3), (3, 4), (5, 7)]\n",
        "{(1, 2), (3, 4)}\n",
    ] {
        assert!(notes(text).contains("if those are places"), "{text}");
    }
    for text in [
        "[[2, 128, 0, 0], [4, 256, 0, 2]]\n",
        "1 2 3\n4 0 5\n7 8 6\n",
        "0 1\n1 0\n1 1\n",
    ] {
        assert!(!notes(text).contains("if "), "{text}");
    }
}

#[test]
fn text_may_stand_around_an_array() {
    for frame in [
        "[{}] {n}\n",
        "&{[{}] 5 4}\n",
        "Grid { cells: [{}] }\n",
        "{\"step\": {n}, \"grid\": [{}]}\n",
        "{\"grid\":[{}],\"t\":{n}}\n",
        "[INFO] step {n}: [{}] done\n",
    ] {
        assert_eq!(
            read(&printed(CLEAN, DIGITS, "[{}], ", frame)),
            CLEAN,
            "{frame}"
        );
    }
}

#[test]
fn an_array_that_breaks_off_leaves_the_whole_ones() {
    assert_eq!(
        read(&(printed(CLEAN, DIGITS, "[{}],\n", "[{}]\n") + "[[1, 1, 1, 1, 1],\n [0, 0")),
        CLEAN
    );
}

#[test]
fn layout_is_not_cells() {
    let wrong: Vec<_> = [
        ((".", "#", ""), "{}\x1b[E", "\x1b[H{}"),
        ((" ", "X", "|"), "|{}|\n", "{}\n"),
        ((" ", "X", "|"), "{}\n", "{}\n"),
        ((" ", "X", " | "), "| {} |\n", "{}\n"),
        ((" ", "#", " | "), "{}\n", "{}\n"),
        (("-1", "+1", " "), "{}\n", "{}\n"),
        (("00.0", "01.0", " "), "{}\n", "{}\n"),
        ((".", "#", ""), "\"{}\"\n", "{}\n"),
        ((" ", "#", ""), "'{}'\n", "{}\n"),
        ((" ", "#", ""), "{}\n", "#{n}\n{}"),
    ]
    .into_iter()
    .map(|(cells, row, frame)| printed(CLEAN, cells, row, frame))
    .map(|text| (read(&text), text))
    .filter(|(found, _)| found != CLEAN)
    .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(read(" |X| \n | | \n"), ".#.\n...\n");
    assert_eq!(read("\".#\"\n.#\".\n"), "\".#\"\n.#\".\n");
}
