//! Boards with lines between their cells, and drawings that only look like them.

use super::*;

const GAME: &str = "X..\n...\n...\n\nX..\n.O.\n...\n\nX.X\n.O.\n..O\n";

/// Each frame of `clean` as a table, whose `divider` stands between its rows.
fn ruled(clean: &str, (unlit, gap): (&str, &str), row: &str, divider: &str, frame: &str) -> String {
    let drawn = |(number, text): (usize, &str)| {
        let cells: Vec<String> = text
            .chars()
            .map(|cell| cell.to_string().replace('.', unlit))
            .collect();
        row.replace("{n}", &number.to_string())
            .replace("{}", &cells.join(gap))
            + "\n"
    };
    let rows = |text: &str| {
        text.lines()
            .enumerate()
            .map(drawn)
            .collect::<Vec<_>>()
            .join(divider)
    };
    clean
        .split("\n\n")
        .map(|text| frame.replace("{}", &rows(text)))
        .collect()
}

fn without_unlit_marks(text: &str) -> String {
    text.replace([' ', '-'], ".")
}

#[test]
fn the_lines_of_a_board_are_not_cells() {
    let lid = "+---+---+---+\n";
    let boards = [
        ("|", "{}", "-----\n", "{}"),
        ("|", "{}", "-+-+-\n", "{}"),
        (" | ", "{}", "---------\n", "{}---------\n"),
        (" | ", "{}", "--|---|--\n", "{}"),
        (" | ", "{}", "- + - + -\n", "{}"),
        (" | ", " {} ", "---+---+---\n", "{}"),
        (" | ", "{n}  {} ", "  ---+---+---\n", "   0   1   2\n{}"),
        (
            " | ",
            "| {} |",
            "-------------\n",
            "-------------\n{}-------------\n",
        ),
        (
            " | ",
            "| {} |",
            " --- --- ---\n",
            " --- --- ---\n{} --- --- ---\n",
        ),
        (" | ", "| {} |", lid, &format!("{lid}{{}}{lid}")),
        (" | ", "| {} |", "", &format!("{lid}{{}}{lid}")),
        (
            " | ",
            "| {} | {n}",
            lid,
            &format!("{lid}{{}}{lid}  a   b   c\n"),
        ),
        (
            " | ",
            "| {n} | {} |",
            "",
            "|   | 0 | 1 | 2 |\n|---|---|---|---|\n{}",
        ),
        (
            " │ ",
            "│ {} │",
            "├───┼───┼───┤\n",
            "┌───┬───┬───┐\n{}└───┴───┴───┘\n",
        ),
        ("║", "║{}║", "╠═╬═╬═╣\n", "╔═╦═╦═╗\n{}╚═╩═╩═╝\n"),
    ];
    let mut wrong = Vec::new();
    for (gap, row, divider, table) in boards {
        for (unlit, frame) in [
            (" ", "{}\n"),
            (".", "Next turn:\n{}"),
            ("-", "\x1b[2J{}"),
            (" ", "{}================\n"),
        ] {
            let text = ruled(
                GAME,
                (unlit, gap),
                row,
                divider,
                &frame.replace("{}", table),
            );
            let trimmed: String = text
                .lines()
                .map(|line| line.trim_end().to_owned() + "\r\n")
                .collect();
            let found = [text, trimmed].map(|text| (without_unlit_marks(&read(&text)), text));
            wrong.extend(found.into_iter().filter(|(found, _)| found != GAME));
        }
    }
    assert!(
        wrong.is_empty(),
        "{} are wrong: {:#?}",
        wrong.len(),
        &wrong[..wrong.len().min(12)]
    );
}

#[test]
fn tables_may_touch_and_hold_wide_cells() {
    let lid = "+---+---+---+---+---+\n";
    assert_eq!(
        read(&ruled(
            CLEAN,
            (" ", " | "),
            "| {} |",
            lid,
            &format!("{lid}{{}}{lid}")
        )),
        CLEAN
    );
    assert_eq!(read("X|O|X\n-----\nO| |X\n"), "XOX\nO X\n");
    assert_eq!(
        read("1|2|3\n-+-+-\n4|X|6\n-+-+-\n7|8|9\n"),
        "123\n4X6\n789\n"
    );
    assert_eq!(
        read("+---+---+\n|128|  2|\n+---+---+\n|  4| 16|\n+---+---+\n"),
        " 128   2\n   4  16\n"
    );
    assert_eq!(
        read("+--+--+\n|wK|bQ|\n+--+--+\n|bP|wP|\n+--+--+\n"),
        " wK bQ\n bP wP\n"
    );
}

#[test]
fn a_sudoku_is_one_frame() {
    let clean: String = (0..81)
        .map(|at| ((at + at / 9 * 3 + at / 27) % 9 + 1).to_string())
        .collect();
    let rows: Vec<&str> = (0..9).map(|row| &clean[9 * row..][..9]).collect();
    for (gap, bar, rule) in [
        (" ", " | ", "------+-------+------\n"),
        ("", "|", "---+---+---\n"),
        (" ", " | ", "- - - - -\n"),
    ] {
        let block = |cells: &str| {
            cells
                .chars()
                .map(String::from)
                .collect::<Vec<_>>()
                .join(gap)
        };
        let row = |row: &&str| [0, 3, 6].map(|at| block(&row[at..at + 3])).join(bar) + "\n";
        let text = rows
            .chunks(3)
            .map(|band| band.iter().map(row).collect::<String>())
            .collect::<Vec<_>>()
            .join(rule);
        assert_eq!(read(&text), rows.join("\n") + "\n", "{text}");
    }
}

#[test]
fn walls_stay_cells() {
    let walled = "+--+--+\n|@ |  |\n+--+--+\n|  |  |\n+--+--+\n";
    for text in [
        format!("{walled}\n+--+--+\n|  |  |\n+  +--+\n|@ |  |\n+--+--+\n"),
        format!("{walled}\n+--+--+\n|   @ |\n+--+--+\n|  |  |\n+--+--+\n"),
        "+---+---+\n|.@.|...|\n|...|.$.|\n+---+---+\n".into(),
    ] {
        assert_eq!(read(&text), text);
    }
    assert_eq!(
        read_with(
            walled,
            ReadOptions {
                split: Some(Split::Characters),
                ..ReadOptions::default()
            }
        ),
        walled
    );
}

#[test]
fn a_rule_may_still_end_a_frame() {
    assert_eq!(
        read(&printed(CLEAN, (".", "#", "|"), "{}\n", "{}---------\n")),
        CLEAN
    );
    let separated = ReadOptions {
        separator: Some("-----".into()),
        ..ReadOptions::default()
    };
    assert_eq!(
        read_with("#|.|.\n-----\n.|#|.\n-----\n.|.|#\n", separated),
        "#..\n\n.#.\n\n..#\n"
    );
}

#[test]
fn a_bar_and_a_rule_may_only_set_off_the_labels() {
    for text in [
        "  | 0 1 2 3 4\n--+----------\n0 | . . # . .\n1 | . # # . .\n2 | . . # # .\n",
        "  |01234\n--+-----\n0 |..#..\n1 |.##..\n2 |..##.\n",
    ] {
        assert_eq!(read(text), "..#..\n.##..\n..##.\n", "{text}");
    }
}

#[test]
fn things_that_move_in_rooms_are_not_cells_of_a_table() {
    let room = |row: &str| format!("+---+---+---+\n{row}\n|   |   |   |\n+---+---+---+\n");
    let text = ["|o  |   |   |", "|  o|   |   |"].map(room).join("\n");
    assert!(read(&text).contains("  o|"), "{}", read(&text));
}

#[test]
fn heads_count_both_ways() {
    let lid = "+-+-+-+-+\n";
    let board = |rows: [&str; 3]| rows.map(|row| format!("{lid}{row}\n")).concat() + lid;
    assert_eq!(
        read(&board(["| |1|2|3|", "|4|5|6|7|", "|8|9|1|2|"]))
            .lines()
            .count(),
        3
    );
    let headed = board(["| |1|2|3|", "|1|#|.|.|", "|2|.|#|.|"]);
    assert_eq!(read(&headed), "#..\n.#.\n");
    assert_eq!(
        read_with(
            &headed,
            ReadOptions {
                keeps_labels: true,
                ..ReadOptions::default()
            }
        )
        .lines()
        .count(),
        3
    );
}

#[test]
fn panels_side_by_side_are_no_sudoku() {
    assert_eq!(
        read(&"#..|.#.|..#\n.#.|.#.|.#.\n..#|.#.|#..\n-----------\n".repeat(4))
            .split("\n\n")
            .count(),
        4
    );
}
