//! Tests that a request is the same whether it is written as arguments, as keywords or as a query.

use fastrand::Rng;

use super::commands::drawing::Drawing;
use super::commands::program;
use super::commands::subjects::{FRACTAL, FRAMES, LIFE, MAZE};
use crate::model::options::{Arity, Setting, Value};
use crate::request::Request;

/// A value as it is typed, and as Rust or Python would give it.
struct Sample {
    text: &'static str,
    typed: Value,
}

fn sample(text: &'static str, typed: impl Into<Value>) -> Sample {
    Sample {
        text,
        typed: typed.into(),
    }
}

/// Values that have no form but their text.
fn texts(texts: &[&'static str]) -> Vec<Sample> {
    texts.iter().map(|&text| sample(text, text)).collect()
}

/// Values for `setting`. A new option of a known kind needs none of its own.
fn samples(setting: Setting) -> Vec<Sample> {
    let syntax = setting.declared.syntax;
    let far = 10i128.pow(24);
    match (syntax.kind, syntax.placeholder) {
        ("Switch", _) => vec![sample("", true)],
        ("Choice" | "Choices", _) => texts(syntax.choices),
        ("Whole", _) => vec![sample("1", 1), sample("7", 7.0), sample("1e3", 1000)],
        ("Number", _) => vec![
            sample("29.97", 29.97),
            sample("1e-3", 0.001),
            sample("5", 5),
        ],
        ("Bytes", _) => vec![sample("2KiB", 2048), sample("1234567", 1_234_567)],
        ("Time", _) => vec![
            sample("80ms", 0.08),
            sample("2min", 120),
            sample("1.1s", 1.1),
        ],
        ("Size", "CxR") => vec![sample("3", 3), sample("2x4", (2, 4))],
        ("Size", _) => vec![
            sample("80", 80),
            sample("80x60", (80, 60)),
            sample("9x8!", "9x8!"),
        ],
        ("Length", _) => vec![sample("3", 3), sample("0.3in", "0.3in")],
        ("Cell", _) => vec![sample("-3,1e24", (-3, far))],
        ("Route", _) => vec![sample("-1,-1:5,1e24", ((-1, -1), (5, far)))],
        ("Region", _) => vec![sample("9x4", (9, 4)), sample("8x6-5+1e24", (-5, far, 8, 6))],
        ("Coordinates", _) => vec![sample("-1,0", (-1, 0)), sample("2", 2)],
        ("Range", _) => vec![
            sample("-1:2.5", (-1, 2.5)),
            sample(":1e-9", (None::<f64>, 1e-9)),
        ],
        ("Columns", _) => vec![
            sample("1,2", (1, 2)),
            sample("x,y,,t", [Some("x"), Some("y"), None, Some("t")]),
        ],
        ("Difficulty", _) => vec![sample("3", 3), sample("1..5", (1, 5))],
        ("Color", _) => vec![
            sample("teal", [0, 128, 128]),
            sample("#f000", [1.0, 0.0, 0.0, 0.0]),
        ],
        ("Grid", _) => vec![
            sample("", true),
            sample("none", false),
            sample("red", [255, 0, 0]),
        ],
        ("Glyphs", _) => vec![sample("", true), sample("-=", "-="), sample("true", "true")],
        ("Colors", _) => vec![
            sample("O@=red", ("O@", "red")),
            sample("-==#fff", ("-=", [255; 3])),
        ],
        ("Legend", _) => vec![sample("", true), sample("-ω (1/s)", "-ω (1/s)")],
        ("Names", _) => vec![sample("-1=a=b", (-1, "a=b")), sample("==x", ("=", "x"))],
        ("Extent", _) => vec![sample("-1,2,0.5,0", [-1.0, 2.0, 0.5, 0.0])],
        ("Montage", _) => vec![
            sample("6", 6),
            sample("5,", [5]),
            sample("9,1e3", [9, 1000]),
        ],
        ("Icons", _) => vec![sample("-,a b.png", ("-", "a b.png"))],
        ("Plot", _) => texts(&["counts", "a b.csv"]),
        ("Runs", _) => vec![sample("T = 2=a.npy", ("T = 2", "a.npy"))],
        ("Layers", _) => vec![sample("red=a=b.csv", ([255, 0, 0], "a=b.csv"))],
        ("Sprites", _) => vec![
            sample("-==b=c.png", ("-=", "b=c.png")),
            sample("1=a", (true, "a")),
        ],
        ("Palette", _) => vec![
            sample("sunset", "sunset"),
            sample("gold,navy", ["gold", "navy"]),
        ],
        ("Characters", _) => vec![sample("-o", "-o"), sample("2", 2)],
        ("Seed", _) => vec![sample("-7", -7), sample("007", 7), sample("a b", "a b")],
        ("Encoding", _) => texts(&["latin1", "UTF-16LE"]),
        ("Path" | "Paths", _) => texts(&["-", "a b.txt", "it's %d.png", "@list"]),
        ("Lines", _) | ("Text", "TEXT") => texts(&["Zoë's", "--count", "=", "a&b {step}"]),
        ("Text", "SIZE") => texts(&["A4", "8.5x12in"]),
        ("Text", "EXT") => texts(&["gif", "TXT"]),
        ("Text", "PLACE") => texts(&["fill", "Top Left"]),
        ("Text", "I/N") => texts(&["2/3"]),
        ("Text", "H/X,Y") => texts(&["-1/2,-3"]),
        ("Text", "RULE" | "NAME") => texts(&["B36/S23"]),
        _ => panic!("add samples for {setting:?}"),
    }
}

/// About a quarter of the options of `blank`, each with its values.
fn random_options(blank: &Request, random: &mut Rng) -> Vec<(Setting, Vec<Sample>)> {
    let mut options = Vec::new();
    for setting in blank.settings() {
        let mut values = samples(setting);
        random.shuffle(&mut values);
        let repeats = setting.declared.syntax.arity == Arity::Many;
        values.truncate(if repeats { random.usize(1..=2) } else { 1 });
        if random.u8(..4) == 0 {
            options.push((setting, values));
        }
    }
    options
}

fn from_arguments(drawing: &Drawing, arguments: &[String]) -> Request {
    let words = ["gridreel".to_owned()]
        .into_iter()
        .chain(arguments.iter().cloned());
    let matches = program().try_get_matches_from(words).unwrap();
    drawing.request(matches.subcommand().unwrap().1).unwrap()
}

fn as_arguments(blank: &Request, options: &[(Setting, Vec<Sample>)]) -> Vec<String> {
    let mut arguments = vec![blank.command().to_owned()];
    for (setting, values) in options {
        arguments.extend(values.iter().map(|value| match value.text {
            text if setting.declared.is_operand => text.into(),
            "" => format!("--{}", setting.name()),
            text => format!("--{}={text}", setting.name()),
        }));
    }
    arguments
}

fn from_keywords(blank: &Request, options: &[(Setting, Vec<Sample>)]) -> Request {
    let mut request = blank.clone();
    for (setting, values) in options {
        let typed = values.iter().map(|value| value.typed.clone()).collect();
        let value = match setting.declared.syntax.arity {
            Arity::Many => Value::List(typed),
            _ => values[0].typed.clone(),
        };
        request = request
            .set(&setting.name().replace('-', "_"), value)
            .unwrap();
    }
    request
}

#[test]
fn arguments_keywords_and_recipes_make_the_same_request() {
    let mut random = Rng::with_seed(12);
    for drawing in [&FRACTAL, &LIFE, &MAZE, &FRAMES].repeat(150) {
        let blank = (drawing.new_request)();
        let options = random_options(&blank, &mut random);
        let typed = as_arguments(&blank, &options);
        let request = from_arguments(drawing, &typed);
        let assert_same = |other: Request, face: &str| {
            assert_eq!(
                format!("{other:#?}"),
                format!("{request:#?}"),
                "{typed:?} as {face}"
            );
        };

        assert_same(from_keywords(&blank, &options), "keywords");
        assert_same(
            from_arguments(drawing, &request.given().arguments()),
            "a recipe",
        );
    }
}

#[cfg(feature = "explore")]
#[test]
fn arguments_and_the_pages_queries_make_the_same_request() {
    use crate::explore::query::{Query, is_sent};

    let mut random = Rng::with_seed(13);
    for drawing in [&FRACTAL, &MAZE].repeat(300) {
        let blank = (drawing.new_request)();
        let mut options = random_options(&blank, &mut random);
        options.retain(|(setting, _)| is_sent(*setting));
        // A query names each option once.
        for (_, values) in &mut options {
            values.truncate(1);
        }
        let pair = |(setting, values): &(Setting, Vec<Sample>)| {
            let text = if values[0].text.is_empty() {
                "1"
            } else {
                values[0].text
            };
            (setting.name().to_owned(), text.to_owned())
        };
        let pairs: Vec<_> = options.iter().map(pair).collect();
        let names: Vec<_> = options.iter().map(|(setting, _)| setting.name()).collect();

        let queried = Query::new(&pairs, &names).unwrap().request(&blank).unwrap();
        let typed = from_arguments(drawing, &as_arguments(&blank, &options));
        assert_eq!(format!("{queried:#?}"), format!("{typed:#?}"), "{pairs:?}");
    }
}

#[test]
fn no_request_has_two_options_of_one_name() {
    for drawing in [FRACTAL, LIFE, MAZE, FRAMES] {
        let settings = (drawing.new_request)().settings();
        let names: std::collections::HashSet<&str> = settings.iter().map(|it| it.name()).collect();
        assert_eq!(names.len(), settings.len());
        assert!(
            drawing
                .main_options
                .iter()
                .all(|main| settings.contains(main))
        );
    }
}

#[test]
fn the_page_has_no_control_that_names_a_file_but_its_shape() {
    for drawing in [FRACTAL, MAZE] {
        for setting in (drawing.new_request)().settings() {
            let names_a_file = matches!(setting.kind(), "Path" | "Paths" | "Sprites");
            // The explorer itself refuses any shape that is not built in.
            let is_checked = setting.name() == "shape";
            assert!(
                !names_a_file || is_checked || setting.on_page().is_none(),
                "{setting:?}"
            );
        }
    }
}
