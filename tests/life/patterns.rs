//! Pattern files as people write them, and as they get them wrong.

use gridreel::{ErrorKind, Life, Region};

const GLIDER: &str = ".#.\n..#\n###\n";

fn drawn(pattern: &str, step: u64) -> (String, Region) {
    let life: Life = pattern
        .parse()
        .unwrap_or_else(|error| panic!("{pattern:?}: {error}"));
    let picture = life.dims(2).picture(step).unwrap();
    (picture.to_text().unwrap(), picture.region())
}

#[test]
fn every_format_gives_the_same_glider() {
    for pattern in [
        GLIDER,
        "\n\n  .#.\n  ..#  \n  ###\n\n\n",
        ".#\n..#\n###",
        ".#./..#/###",
        ". # .\n. . #\n# # #\n",
        "# A small glider\n.#.\n..#\n###\n",
        "Before any cycles:\n\nz=0, w=0\n.#.\n..#\n###\n",
        "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#N Glider\n#\n#####\n#C x = 9\nX=0,Y=0,Rule=life\n.A$2.A$3A",
        "#r 23/3\n#R -1 -1\n x = 99, y = 1\n b o $ 2\nb o$\n#C inside\n3o! then 2o$o\nmore",
        "bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23\nbx$2by$x\n2y!",
        "by$2bx$oxy",
        "bo\n$2bo$3o",
        "!Name: Glider\n!\n.O\n..O\nOOO\n",
        "!Rule 90/150 emulator\n.O\n..O\nOOO\n",
        "#C Rule: works in any rule with B3\n#C Rule:\n#C Rules: on/off cells\nx = 3, y = \
         3\nbo$2bo$3o!",
        "#C rule 90/150 emulator\nx = 3, y = 3\nbo$2bo$3o!",
        ".o.\n..o\nooo",
        ".*.\n..*\n***",
        "#Life 1.05\n#D words\n#N\n#P\n.*\n..*\n#P 0 2\n***\n",
        "#P 1 0\n*\n.*\n#P 0 2\n***\n",
        "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n+2\t2\n2 2\n",
        "```\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o\n```",
        "x = 3, y = 3, rule = B3/S23 bo$2b o$3o! #C [[ ZOOM 8 ]]",
        "#N Glider #C The first ship. x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "Look at this!\nCode: Select all\nx = 3, y = 3, rule = B3/S23,\nbo$2bo$3o!",
        "[code]x = 3, y = 3, h = 0, v = 0\nbo$2bo$3o![/code]",
        "#Life 1.05\n#D Rule: B2/S\n#N\n#P\n.*\n..*\n***",
        "xq4_456",
        "```x = 3, y = 3\nbo$2bo$3o```",
        "`bo$2bo$3o!`",
        "> x = 3, y = 3\n> bo$2bo$3o!",
        "#N Glider x = 3, y = 3, rule = B3/S23 bo$2b\no$3o!",
        "#N Glider x = 3, y = 3 bo$2bo$3o!\nThanks for looking",
        "#C A block is x = 2, y = 2 2o$2o!\nbo$2bo$3o!",
        "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
        "(1, 0)\n(2, 1)\n(0, 2)\n(1, 2)\n(2, 2)",
    ] {
        for text in [
            pattern.into(),
            pattern.replace('\n', "\r"),
            format!("\u{feff}{}", pattern.replace('\n', "\r\n")),
        ] {
            assert_eq!(
                drawn(&text, 0),
                (GLIDER.into(), "3x3+0+0".parse().unwrap()),
                "{text:?}"
            );
            assert_eq!(
                drawn(&text, 4),
                (GLIDER.into(), "3x3+1+1".parse().unwrap()),
                "{text:?}"
            );
        }
    }
}

#[test]
fn cells_keep_their_places_and_gaps() {
    for (pattern, rows, region) in [
        (
            "#CXRLE Pos=-7,20 Gen=3\nx = 1, y = 4\no3$o!",
            "#\n.\n.\n#\n",
            "1x4-7+20",
        ),
        ("!\n\nO\n\n.O\n", "#.\n..\n.#\n", "2x3+0+1"),
        ("#Life 1.06\n-9 -8\n-8 -8\n", "##\n", "2x1-9-8"),
        ("#Life 1.05\n#P -3 4\n.*\n", "#\n", "1x1-2+4"),
        ("##\n#.\n", "##\n#.\n", "2x2+0+0"),
        ("99999999999bo!", "#\n", "1x1+99999999999+0"),
        (
            "999999999999999999999999999999bo!",
            "#\n",
            "1x1+999999999999999999999999999999+0",
        ),
        ("[M2]\n*$\n4 0 0 0 1\n", "#\n", "1x1+0+1"),
        ("[M2]\n#R /2/3\n1 0 1 2 0\n", ".#\nB.\n", "2x2-1+0"),
        (
            "xs4_1w1y01z1",
            "#..#....#\n.........\n.........\n.........\n.........\n#........\n",
            "9x6+0+0",
        ),
        ("x = 0, y = 0\n!", ".\n", "1x1+0+0"),
    ] {
        assert_eq!(
            drawn(pattern, 0),
            (rows.into(), region.parse().unwrap()),
            "{pattern:?}"
        );
    }
}

#[test]
fn wide_rows_of_short_and_long_runs_are_read_cell_for_cell() {
    let mut rng = fastrand::Rng::with_seed(3);
    let mut rle = String::from("#CXRLE Pos=0,0\nx = 0, y = 0\n");
    let mut rows = String::new();
    for _ in 0..30 {
        let mut row = String::new();
        while row.len() < 300 {
            let count = rng.choice([1, 1, 1, 2, 3, 8, 9, 10, 19, 70]).unwrap();
            let (letter, cell) = rng.choice([('o', "#"), ('b', ".")]).unwrap();
            row += &cell.repeat(count);
            if count > 1 {
                rle += &count.to_string();
            }
            // A line may end anywhere, even between a count and its letter.
            rle.extend((rng.u8(..40) == 0).then_some('\n'));
            rle.push(letter);
        }
        rle.push('$');
        rows += &format!("{row:.<370}\n");
    }
    let expected: Vec<u8> = rows
        .lines()
        .flat_map(str::bytes)
        .map(|it| u8::from(it == b'#'))
        .collect();
    for pattern in [rle + "!", rows] {
        let life = pattern.parse::<Life>().unwrap().dims(2);
        let region = Region::new(0, 0, 370, 30).unwrap();
        assert!(life.cells(0, Some(region)).unwrap().cells == expected);
    }
}

#[test]
fn long_runs_are_exact_and_too_many_are_refused_at_once() {
    let expected = format!(
        "{}{}\n{}{}\n",
        ".".repeat(3),
        "#".repeat(200),
        "#".repeat(65),
        ".".repeat(138)
    );
    assert_eq!(
        drawn("#CXRLE Pos=-77,-1\n3b199oo$65o!", 0),
        (expected, "203x2-77-1".parse().unwrap())
    );
    assert_eq!(
        "10000000o$"
            .repeat(5000)
            .parse::<Life>()
            .unwrap_err()
            .kind(),
        ErrorKind::Limit
    );
}

#[test]
fn a_files_rule_is_obeyed() {
    for pattern in [
        "x = 2, y = 1, rule = B2/S\n2o!",
        "#r /2\n2o!",
        "```x = 2, y = 1, rule = B2/S\n2o!\n```",
        "#Life 1.05\n#R /2\n#P 0 0\n**",
        "#Life 1.06\n#R B2/S\n0 0\n1 0",
        "!Rule: B2/S\nOO",
        "!Rule: B2/S (Seeds)\nOO",
        "!Rule B2/S, also called Seeds\nOO",
        "#C rule: B2/S\nx = 2, y = 1\n2o!",
        "#C Rules = B2/S.\nx = 2, y = 1\n2o!",
        "#C Rule: \"B2/S\"\n##",
        "// rule: B2/S\n##",
        "#R B2/S\n##",
    ] {
        assert_eq!(drawn(pattern, 1).0, "##\n..\n##\n", "{pattern:?}");
    }
}

#[test]
fn a_bounded_grid_lies_around_the_pattern() {
    let on = |grid: &str| format!("x = 3, y = 3, rule = B3/S23:{grid}\nbo$2bo$3o!");
    assert_eq!(drawn(&on("T8,8"), 32), drawn(GLIDER, 0));
    assert_eq!(
        drawn(&on("P8,8"), 32),
        ("##\n##\n".into(), "2x2+3+3".parse().unwrap())
    );
    for header in ["x = 0, y = 0", "x = 30, y = 3"] {
        let in_the_corner = format!("{header}, rule = B3/S23:P8,8\nbo$2bo$3o!");
        assert_eq!(
            drawn(&in_the_corner, 40),
            ("##\n##\n".into(), "2x2+6+6".parse().unwrap())
        );
    }
    let message = on("T2,8")
        .parse::<Life>()
        .unwrap()
        .count(0)
        .unwrap_err()
        .to_string();
    assert!(message.contains("outside its rule's 2x8 grid"), "{message}");
}

#[test]
fn faults_name_their_line_and_cause() {
    for (pattern, line, cause) in [
        (".#.\n..#\n#o#\n", 3, "`o`"),
        (".#.\n.x#\n###\n", 2, "`x`"),
        (".#.\n\n###\n", 2, "blank line"),
        (" #\n  #\n###\n", 2, "spaces"),
        ("# #\n###\n", 1, "spaces"),
        ("010\n001\n111\n", 1, "0s and 1s"),
        ("#..\n### the last row\n", 2, "not a cell"),
        ("2 2\n#.\n##\n", 2, "two whole numbers"),
        (".A.\n..A\nAAA\n", 1, "`A`"),
        ("OXO\nOOX\nXXX\n", 1, "which of `O` and `X`"),
        ("ooo\noo*\n***\n", 2, "which of `o` and `*`"),
        ("z=0\n#\nz=0\n#", 3, "also at line 1"),
        ("#\nz=1\n#", 2, "rows above"),
        ("z=one\n#", 1, "not a heading"),
        ("w=1\n#", 1, "not a heading"),
        ("After 1 cycle:\n#\nAfter 2 cycles:\n#", 3, "second step"),
        ("x = 3, y = 3\nbo$\n2b?$3o!", 3, "`?`"),
        ("x = three, y = 3\no!", 1, "header"),
        ("x = 3, y = 3\nbo$2", 2, "cut short"),
        ("x = 3, y = 3\n0o!", 2, "count of 0"),
        ("x = 1, y = 1\no\nx = 1, y = 1\no", 3, "second pattern"),
        ("x = 3, y = 3\n.A$2.B!", 2, "multi-state"),
        ("x = 3, y = 3\nbo$xA!", 2, "state 217"),
        ("#C\nx = 1, y = 1, rule = B3/S2x\no!", 2, "malformed"),
        ("x = 1, y = 1, rule = 345/3/6\nF!", 2, "state 6"),
        ("x = 1, y = 1, rule = Codd\nB!", 1, "rule table"),
        ("#Life 1.05\n#R 23/03\n*", 2, "B0"),
        ("#Life 1.05\n#P 1\n*", 2, "#P"),
        ("#Life 1.06\n1 2\n3 4 5", 3, "two whole numbers"),
        ("!\n.O\n.Q", 3, "`Q`"),
        ("[M2]\n*$\n4 1 0 0 3\n", 3, "forward"),
        ("[M2]\n*$\n4 1 0 0 1\n5 2 0", 4, "cut short"),
        ("[M2]\n*$\n4 1 0 0 1\n.*$\n", 4, "cut short"),
        ("[M2]\n*$\n5 1 0 0 1\n", 3, "of level 3"),
        ("[M2]\n........*$\n", 2, "8x8"),
        ("[M2]\n1 0 2 0 0\n", 2, "state 2"),
        ("#MCell 4.00\n#L o", 1, "MCell"),
        ("xs5_33", 1, "4 live cells"),
        ("yl144_1_16_afb5f3db", 1, "not supported"),
    ] {
        let error = pattern.parse::<Life>().unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with(&format!("line {line}: ")) && message.contains(cause),
            "{pattern:?}: {message}"
        );
        assert_eq!(error.kind(), ErrorKind::Input, "{pattern:?}");
    }
    for pattern in [
        "99999999999o",
        "9999999999999999999999999999999999999999999bo!",
        "1 2\n3 -9999999999999999999999999999999",
        "[M2]\n111 0 0 0 0",
        "z=9999999999\n#",
    ] {
        assert_eq!(
            pattern.parse::<Life>().unwrap_err().kind(),
            ErrorKind::Limit,
            "{pattern:?}"
        );
    }
}

#[test]
fn no_jumble_of_pieces_panics() {
    let pieces = [
        "#",
        ".",
        "o",
        "b",
        "$",
        "!",
        "\n",
        "\n",
        " ",
        "3",
        "-",
        "9999999999999999999",
        "x = 1, y = ",
        ", rule = ",
        "B",
        "/",
        "S",
        ":T",
        ",",
        "#P ",
        "#R ",
        "z=",
        "w=",
        "*",
        "é",
        "#CXRLE Pos=",
        "#Life 1.05\n",
        "#Life 1.06\n",
        "..",
        "[M2]\n",
        "xq4_",
        "pA",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for _ in 0..60_000 {
        let text: String = (0..rng.usize(..9))
            .map(|_| rng.choice(pieces).unwrap())
            .collect();
        read += usize::from(text.parse::<Life>().and_then(|life| life.count(1)).is_ok());
    }
    assert!(read > 1000, "{read}");
}

#[test]
fn a_comment_that_may_mean_another_rule_is_noted() {
    let notes = |comment: &str| {
        let life: Life = format!("{comment}\nbo$2bo$3o!").parse().unwrap();
        gridreel::Output::new()
            .write(life.picture(0).unwrap(), gridreel::Format::Text, Vec::new())
            .unwrap()
            .notes
    };
    for comment in ["#C The rule is B36/S23.", "#C Rule: my own"] {
        assert!(notes(comment)[0].starts_with("line 1: "), "{comment}");
    }
    assert!(notes("#C The rule is B3/S23.").is_empty());
}

#[test]
fn a_bounded_rule_makes_a_plain_grid_flat() {
    let life: Life = ".#.\n..#\n###".parse().unwrap();
    assert_eq!(
        life.rule("B3/S23:T30,20")
            .unwrap()
            .count(100)
            .unwrap()
            .to_u64(),
        Some(5)
    );
}

#[test]
fn a_dash_in_a_rule_makes_no_range() {
    // Each cell of a block has 3 neighbours.
    let count = |rule: &str| {
        format!("x = 2, y = 2, rule = {rule}\n2o$2o!")
            .parse::<Life>()
            .unwrap()
            .count(1)
            .unwrap()
    };
    assert_eq!(
        [count("B3/S2-4"), count("B3/S2..4")].map(|count| count.to_u64()),
        [Some(0), Some(4)]
    );
}

#[test]
fn any_rule_of_two_states_may_keep_its_history() {
    let next =
        |rule: &str, cells: &str| drawn(&format!("x = 3, y = 3, rule = {rule}\n{cells}!"), 1).0;
    assert_eq!(next("B3/S23History", "3A"), ".#.\nB#B\n.#.\n");
    assert_eq!(next("B2/SHistory", "2A"), "##\nBB\n##\n");
    // A boundary cell kills only its neighbours, and in a hexagonal rule the cell to the lower left
    // is none.
    assert_eq!(next("B/S0History", ".F$A"), ".F\nB.\n");
    assert_eq!(next("B/S0HHistory", ".F$A"), ".F\n#.\n");
    assert_eq!(next("B/S0HHistory", "F$.A"), "F.\n.B\n");
}
