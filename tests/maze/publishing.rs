//! Books that vary from page to page, and that are fit to print and bind.

use gridreel::image::RgbaImage;
use gridreel::{Book, Maze, MazeShape, Output};
use serde_json::Value;

use crate::common::{Sandbox, sha256};

fn json(sandbox: &Sandbox, number: usize) -> Value {
    serde_json::from_slice(&sandbox.read(&format!("{number}.json"))).unwrap()
}

fn text(sandbox: &Sandbox, name: &str) -> String {
    String::from_utf8_lossy(&sandbox.read(name)).into_owned()
}

/// The left, top, right and bottom of the black pixels among `columns` and `rows`.
fn inked(image: &RgbaImage, columns: [u32; 2], rows: [u32; 2]) -> Option<[u32; 4]> {
    let places = (rows[0]..rows[1]).flat_map(|y| (columns[0]..columns[1]).map(move |x| (x, y)));
    places
        .filter(|&place| image[place].0 == [0, 0, 0, 255])
        .map(|(x, y)| [x, y, x + 1, y + 1])
        .reduce(|a, b| {
            [
                a[0].min(b[0]),
                a[1].min(b[1]),
                a[2].max(b[2]),
                a[3].max(b[3]),
            ]
        })
}

#[test]
fn each_page_of_a_range_is_that_of_its_own_passage() {
    let sandbox = Sandbox::new();
    let book = "maze --paper A6 --dpi 100 --puzzles 5";
    sandbox.ok(&format!("{book} --passage 12mm..4mm -o range-%d.png"));
    for (number, passage) in [(1, 12), (2, 10), (5, 4)] {
        sandbox.ok(&format!("{book} --passage {passage}mm -o %d.png"));
        let [own, ranged] = ["", "range-"].map(|it| sandbox.png(&format!("{it}{number}.png")));
        assert!(own == ranged, "{number}");
    }
}

#[test]
fn a_graded_book_with_a_range_gets_finer_and_harder() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --paper A5 --puzzles 6 --passage 12mm..3mm --difficulty 1..5 -o %d.json");
    for (group, key) in [("region", "height"), ("measures", "score")] {
        let value = |number| json(&sandbox, number)[group][key].as_u64().unwrap();
        let values = Vec::from_iter((1..=6).map(value));
        assert!(values.is_sorted_by(|a, b| a < b), "{key}: {values:?}");
    }
}

#[test]
fn shapes_take_turns() {
    let sandbox = Sandbox::new();
    let book = "maze --region 21x21 --puzzles 5";
    sandbox.ok(&format!(
        "{book} --shape heart --shape none --shape star --answers 4 -o turns-%d.txt"
    ));
    for (shape, numbers) in [("heart", &[1, 4][..]), ("none", &[2, 5]), ("star", &[3])] {
        sandbox.ok(&format!(
            "{book} --shape {shape} --solution solved-%d.txt -o %d.txt"
        ));
        for number in numbers {
            let [own, turn, solved] =
                ["", "turns-", "solved-"].map(|it| text(&sandbox, &format!("{it}{number}.txt")));
            assert_eq!(turn, own);
            let answers = text(&sandbox, &format!("turns-{}.txt", 6 + (number - 1) / 4));
            assert!(answers.contains(&format!("Puzzle {number}\n{solved}")));
        }
    }
    let short = sandbox.ok("maze --puzzles 1 --shape heart --shape star -o a.pdf");
    assert!(short.stderr.contains("every --shape"), "{}", short.stderr);
}

#[test]
fn tilings_take_turns_and_get_the_options_that_suit_them() {
    let sandbox = Sandbox::new();
    let book = "maze --paper A6 --dpi 100 --puzzles 4";
    sandbox.ok(&format!(
        "{book} --tiling square --tiling polar --tiling hex --shape heart --shape star --weave \
         --rings 6 -o turns-%d.png"
    ));
    for (number, options) in [
        (1, "--weave --shape heart"),
        (2, "--tiling polar --rings 6"),
        (3, "--tiling hex --shape star"),
        (4, "--weave --shape heart"),
    ] {
        sandbox.ok(&format!("{book} {options} -o %d.png"));
        let [own, turn] = ["", "turns-"].map(|it| sandbox.png(&format!("{it}{number}.png")));
        assert!(own == turn, "{options}");
    }
    for (options, idle) in [
        ("--tiling hex --tiling polar --weave", "--weave"),
        ("--tiling hex --tiling square --rings 6", "--rings"),
        ("--tiling polar --tiling polar --shape star", "--shape"),
    ] {
        sandbox.fails(&format!("{book} {options} -o a.pdf"), 2, &[idle]);
    }
    let as_text = "maze --puzzles 3 --tiling square --tiling hex -o %d.txt";
    sandbox.fails(as_text, 2, &["--tiling hex"]);
}

#[test]
fn answers_fill_their_places_and_keep_their_proportions() {
    let sandbox = Sandbox::new();
    let size = |[left, top, right, bottom]: [u32; 4]| [right - left, bottom - top].map(f64::from);
    for turns in [
        "--shape none --shape circle",
        "--tiling square --tiling triangle",
        "--tiling hex --tiling polar",
    ] {
        sandbox.ok(&format!(
            "maze --paper 200x140mm --dpi 254 --margin 5mm --passage 12mm..3mm --puzzles 2 \
             --answers 2 --columns 2 {turns} --text-color silver --gate-color none -o %d.png"
        ));
        let answers = sandbox.png("3.png");
        for (number, columns) in [(1, [0, 1000]), (2, [1000, 2000])] {
            let page = sandbox.png(&format!("{number}.png"));
            let [width, height] = size(inked(&page, [0, 2000], [0, 1400]).unwrap());
            let [small_width, small_height] = size(inked(&answers, columns, [0, 1400]).unwrap());
            let stretch = small_width / width * height / small_height;
            assert!((stretch - 1.0).abs() < 0.01, "{turns} {number}: {stretch}");
            assert!(small_width > 870.0, "{turns} {number}: {small_width}");
        }
    }
}

#[test]
fn a_chapter_goes_on_where_the_last_stopped() {
    let sandbox = Sandbox::new();
    let book = "maze --paper A6 --dpi 100 --gutter 9mm --page-numbers";
    sandbox.ok(&format!("{book} --puzzles 5 -o whole-%d.png"));
    sandbox.ok(&format!("{book} --puzzles 2 --first 4 -o part-%d.png"));
    assert_eq!(sandbox.files().len(), 7);
    for number in [4, 5] {
        let [whole, part] = ["whole", "part"].map(|it| sandbox.png(&format!("{it}-{number}.png")));
        assert!(whole == part, "{number}");
    }
}

#[test]
fn page_numbers_stand_at_the_outer_corners() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --paper 100x150mm --dpi 254 --gutter 10mm --page-numbers --first 12 --puzzles 2 \
         -o %d.png -o %d.svg",
    );
    let foot = |name| inked(&sandbox.png(name), [0, 1000], [1365, 1500]).unwrap();
    let [left_page, right_page] = ["12.png", "13.png"].map(foot);
    assert!(left_page[0] >= 100 && left_page[2] < 150, "{left_page:?}");
    assert!(
        right_page[0] > 850 && right_page[2] <= 900,
        "{right_page:?}"
    );
    assert!(text(&sandbox, "13.svg").contains(">13<"));
}

/// The boxes of this `kind` in a PDF, in inches.
fn boxes(pdf: &str, kind: &str) -> Vec<Vec<f64>> {
    let inches = |points: &str| (points.parse::<f64>().unwrap() / 72.0 * 1000.0).round() / 1000.0;
    let edges = |rest: &str| {
        rest[..rest.find(']').unwrap()]
            .split(' ')
            .map(inches)
            .collect()
    };
    pdf.split(&format!("/{kind} ["))
        .skip(1)
        .map(edges)
        .collect()
}

#[test]
fn a_bound_page_has_no_bleed_at_its_spine() {
    let sandbox = Sandbox::new();
    let whole = vec![0.0, 0.0, 6.125, 9.25];
    let right = vec![0.0, 0.125, 6.0, 9.125];
    let left = vec![0.125, 0.125, 6.125, 9.125];
    let book = "maze --paper 6x9in --bleed 0.125in --gutter 0.25in --puzzles 2 --answers 2";
    for (more, sides) in [
        ("", "RLR"),
        ("--first 8", "LRL"),
        ("--title T --title-page", "RLRLR"),
        ("--title T --title-page --first 8", "LRLRL"),
    ] {
        sandbox.ok(&format!("{book} {more} -o a.pdf"));
        let pdf = text(&sandbox, "a.pdf");
        let trimmed = |side| {
            if side == 'R' {
                right.clone()
            } else {
                left.clone()
            }
        };
        assert_eq!(
            boxes(&pdf, "TrimBox"),
            Vec::from_iter(sides.chars().map(trimmed))
        );
        assert_eq!(boxes(&pdf, "MediaBox"), vec![whole.clone(); sides.len()]);
        assert_eq!(boxes(&pdf, "BleedBox"), vec![whole.clone(); sides.len()]);
    }
}

#[test]
fn a_bleed_moves_nothing_on_the_trimmed_page() {
    let sandbox = Sandbox::new();
    let book = "maze --paper 100x100mm --dpi 254 --gutter 2mm --puzzles 2 --text-color silver \
                --gate-color none";
    sandbox.ok(&format!("{book} -o plain-%d.png"));
    sandbox.ok(&format!("{book} --bleed 3mm -o bled-%d.png"));
    for (number, shift) in [(1, 0), (2, 30)] {
        let bled = sandbox.png(&format!("bled-{number}.png"));
        let plain = sandbox.png(&format!("plain-{number}.png"));
        assert_eq!(bled.dimensions(), (1030, 1060));
        let [left, _, right, _] = inked(&plain, [0, 1000], [0, 1000]).unwrap();
        let [bled_left, _, bled_right, _] = inked(&bled, [0, 1030], [0, 1060]).unwrap();
        assert_eq!([bled_left, bled_right], [left + shift, right + shift]);
    }
}

#[test]
fn the_title_has_a_right_hand_page_with_a_blank_back() {
    let sandbox = Sandbox::new();
    let book = "maze --paper A6 --dpi 100 --puzzles 1 --title Rain --title-page --theme blueprint";
    for (first, title, blank) in [(1, 1, 2), (6, 7, 6)] {
        sandbox.ok(&format!("{book} --first {first} -o %d.svg -o %d.png"));
        assert!(text(&sandbox, &format!("{title}.svg")).contains(">Rain</text>"));
        let blank = sandbox.png(&format!("{blank}.png"));
        assert!(blank.pixels().all(|it| it.0 == [0x14, 0x40, 0x7d, 255]));
        let puzzle = text(&sandbox, &format!("{}.svg", first + 2));
        assert!(puzzle.contains(&format!(">Puzzle {first}<")) && !puzzle.contains(">Rain</text>"));
    }
}

#[test]
fn what_needs_a_book_or_clashes_in_one_is_refused_by_name() {
    let sandbox = Sandbox::new();
    let refusals: [(&str, &[&str]); 15] = [
        ("--paper A5 --passage 9mm..4mm", &["--passage", "--puzzles"]),
        ("--shape heart --shape star", &["--shape", "--puzzles"]),
        ("--tiling hex --tiling square", &["--tiling", "--puzzles"]),
        ("--first 3", &["--first", "--puzzles"]),
        (
            "--paper A5 --page-numbers",
            &["--page-numbers", "--puzzles"],
        ),
        (
            "--paper A5 --title T --title-page",
            &["--title-page", "--puzzles"],
        ),
        ("--puzzles 2 --passage 9mm..4mm", &["--passage", "--paper"]),
        (
            "--puzzles 2 --paper A5 --passage 9mm..4mm --region 9x9",
            &["--passage", "--region"],
        ),
        (
            "--puzzles 2 --paper A5 --passage 9..4mm",
            &["--passage", "12mm..4mm"],
        ),
        (
            "--puzzles 2 --paper A5 --passage 9mm...4mm",
            &["--passage", "12mm..4mm"],
        ),
        (
            "--puzzles 2 --paper A5 --passage 9mm..0mm",
            &["--passage", "more than 0"],
        ),
        (
            "--puzzles 2 --paper A5 --title-page",
            &["--title-page needs --title"],
        ),
        (
            "--puzzles 2 --title T --title-page",
            &["--title-page needs --paper"],
        ),
        (
            "--puzzles 2 --page-numbers",
            &["--page-numbers needs --paper"],
        ),
        ("--puzzles 2 --first 0", &["--first"]),
    ];
    for (options, mentions) in refusals {
        sandbox.fails(&format!("maze {options} -o a.pdf"), 2, mentions);
    }
}

#[test]
fn the_library_makes_the_same_chapter_as_the_program() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --seed rain --region 15x15+0+0 --puzzles 3 --first 4 --shape none --shape heart \
         --answers 4 --paper A6 --dpi 100 --title T --title-page --page-numbers -o program-%d.png",
    );
    let plain = Maze::new("rain");
    let mazes = [plain.clone(), plain.shape(MazeShape::heart())];
    let book = Book::varied(&mazes, &["15x15+0+0".parse().unwrap(); 3], 4).unwrap();
    let output = Output::new().paper("A6".parse().unwrap()).dpi(100);
    let output = output.title("T").title_page(true).page_numbers(true);
    let path = sandbox.path("library-%d.png");
    output.save(book.answers(4).unwrap(), path).unwrap();
    for number in 4..=9 {
        let page = |maker| sandbox.png(&format!("{maker}-{number}.png"));
        assert!(page("library") == page("program"), "{number}");
    }
    let poster = book.puzzles()[0].picture();
    assert!(output.save(poster, sandbox.path("a.png")).is_err());
}

#[test]
fn a_varied_books_recipe_makes_it_again() {
    let sandbox = Sandbox::new();
    sandbox.ok(
        "maze --puzzles 3 --first 3 --shape none --shape heart --center 1e24,0 --paper A6 \
         --tiling polar --tiling square --tiling hex --weave \
         --passage 8mm..4mm --answers 4 --title T --title-page --page-numbers -o a-%d.svg",
    );
    let first = text(&sandbox, "a-3.svg");
    let (_, recipe) = first.split_once("gridreel maze").unwrap();
    let (recipe, _) = recipe.split_once('<').unwrap();
    sandbox.ok(&format!("maze {recipe} -o b-%d.svg"));
    for number in 3..=8 {
        let page = |copy| sandbox.read(&format!("{copy}-{number}.svg"));
        assert!(page("a") == page("b"), "{recipe}");
    }
}

#[test]
fn a_far_caption_is_rough_and_the_recipe_exact() {
    let sandbox = Sandbox::new();
    sandbox.ok("maze --seed honey --center 1e24,0 --region 55x76 --caption -o a.svg");
    let svg = text(&sandbox, "a.svg");
    assert!(svg.contains(">seed honey · around 10²⁴, 0<"));
    assert!(svg.contains("--region 55x76+999999999999999999999973-38"));
}

#[test]
fn walls_too_thin_to_print_get_a_note() {
    let sandbox = Sandbox::new();
    for (options, is_noted) in [
        ("--wall 0.1mm", true),
        ("--wall 0.15mm", false),
        ("--region 150x200", true),
        ("--region 100x140", false),
        ("--region 100000x100000", false),
        ("--region 500x500 --map-scale 4", false),
        ("--puzzles 2 --answers 64", true),
        ("--puzzles 2 --answers 4", false),
    ] {
        let said = sandbox
            .ok(&format!("maze --paper A6 {options} -o a.pdf"))
            .stderr;
        assert_eq!(
            said.contains("may not print"),
            is_noted,
            "{options}: {said}"
        );
    }
}

#[test]
fn varied_books_never_change() {
    let pinned = [
        ("--passage 12mm..4mm", "e145c1e709b9"),
        ("--passage 9mm..3mm --difficulty 1..5", "c7d1f3313106"),
        (
            "--shape heart --shape none --difficulty 2..4",
            "0042734bd09f",
        ),
        (
            "--tiling hex --tiling polar --tiling square --weave --passage 8mm..4mm",
            "28a6fa9cc8b6",
        ),
        ("--first 49", "3a364ab07f3e"),
        (
            "--title T --title-page --page-numbers --gutter 9mm --bleed 3mm",
            "87a5ed1c0ab8",
        ),
    ];
    let hash = |(options, _): (&'static str, &str)| {
        let sandbox = Sandbox::new();
        sandbox.ok(&format!(
            "maze --seed 2024 --paper A5 --puzzles 6 {options} -o %d.json -o a.pdf"
        ));
        let names = sandbox
            .files()
            .into_iter()
            .filter(|it| it.ends_with("json"));
        let solution = |name: String| {
            let puzzle: Value = serde_json::from_slice(&sandbox.read(&name)).unwrap();
            format!("{} {}", puzzle["solution"], puzzle["measures"]["score"])
        };
        (
            options,
            sha256(String::from_iter(names.map(solution)))[..12].to_owned(),
        )
    };
    assert_eq!(
        pinned.map(hash),
        pinned.map(|(options, hash)| (options, hash.to_owned()))
    );
}
