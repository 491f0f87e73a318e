//! Tables as programs and spreadsheets write them, and long tables as places.

use fastrand::Rng;
use gridreel::{Input, Output};

use crate::common::Sandbox;

/// Frames of rows of cells. `None` is a gap.
type Frames = Vec<Vec<Vec<Option<f64>>>>;

/// The frames as text, with `/` after each row and between frames, and the notes.
fn read(options: &str, input: impl AsRef<[u8]>) -> (String, String) {
    let (frames, stderr) = crate::numbers::read(options, input);
    let notes: Vec<&str> = stderr
        .lines()
        .filter(|line| line.contains("note"))
        .collect();
    (frames, notes.join("\n"))
}

/// The frames of a run that has no note.
fn clean(options: &str, input: &str) -> String {
    let (frames, notes) = read(options, input);
    assert_eq!(notes, "", "{input}");
    frames
}

fn refusal(options: &str, input: impl AsRef<[u8]>) -> String {
    let outcome = Sandbox::new().pipe(&format!("frames --stats {options}"), input);
    assert_ne!(outcome.status, 0, "{}", outcome.text());
    outcome.stderr
}

fn cells_of(text: &str) -> Result<Frames, String> {
    let animation = Input::new()
        .read(std::io::Cursor::new(text.to_owned()))
        .map_err(|error| error.to_string())?;
    let cell = |cell: &str| cell.parse().ok().filter(|number: &f64| !number.is_nan());
    let frame = |index| {
        let text = animation.frame(index).unwrap().to_text().unwrap();
        text.lines()
            .map(|row| row.split_whitespace().map(cell).collect())
            .collect()
    };
    Ok((0..animation.frame_count()).map(frame).collect())
}

/// One way to print tables.
#[derive(Debug)]
struct Printer {
    separator: &'static str,
    has_decimal_commas: bool,
    has_fractions: bool,
    gap: &'static str,
    quote: &'static str,
    line_end: &'static str,
    title: Option<&'static str>,
    header: Header,
    index: Index,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Header {
    None,
    Words,
    Years,
    Counted,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Index {
    None,
    Words,
    Counted,
}

impl Printer {
    fn random(random: &mut Rng) -> Self {
        let separator = random
            .choice([",", ", ", ";", "\t", "|", " ", "   "])
            .unwrap();
        let is_spaced = separator.trim_matches(' ').is_empty();
        let has_fractions = random.bool();
        let gaps = [
            "NA", "nan", "NaN", "null", "None", "n/a", "#N/A", "#DIV/0!", "#VALUE!", "*****", "",
        ];
        let mut header = random
            .choice([Header::None, Header::Words, Header::Years, Header::Counted])
            .unwrap();
        let mut index = random
            .choice([Index::None, Index::None, Index::Words, Index::Counted])
            .unwrap();
        // Whole numbers that count may be cells, unless a corner or fractions show otherwise.
        if !has_fractions && header == Header::Counted && index == Index::None {
            header = Header::Words;
        }
        if !has_fractions && index == Index::Counted && (header == Header::None || is_spaced) {
            index = Index::Words;
        }
        Self {
            separator,
            has_decimal_commas: matches!(separator, ";" | "\t") && random.bool(),
            has_fractions,
            gap: gaps[random.usize(..gaps.len() - usize::from(is_spaced))],
            quote: if random.u8(..5) == 0 { "\"" } else { "" },
            line_end: if random.bool() { "\n" } else { "\r\n" },
            title: random
                .choice([
                    None,
                    Some("Soil moisture"),
                    Some("Run 7 of the survey"),
                    Some("# depth in m"),
                ])
                .unwrap(),
            header,
            index,
        }
    }

    fn line(&self, label: &str, cells: impl Iterator<Item = String>) -> String {
        let label = (self.index != Index::None).then(|| label.to_owned());
        let quoted = |field: String| {
            if field.is_empty() {
                field
            } else {
                format!("{0}{field}{0}", self.quote)
            }
        };
        label
            .into_iter()
            .chain(cells)
            .map(quoted)
            .collect::<Vec<_>>()
            .join(self.separator)
            + self.line_end
    }

    fn cell(&self, cell: Option<f64>) -> String {
        match cell {
            None => self.gap.to_owned(),
            Some(number) if self.has_decimal_commas && self.has_fractions => {
                format!("{number:.2}").replace('.', ",")
            }
            Some(number) if self.has_fractions => format!("{number:.2}"),
            Some(number) => number.to_string(),
        }
    }

    fn frame(&self, rows: &[Vec<Option<f64>>]) -> String {
        let width = rows[0].len();
        let mut text = self.title.map_or(String::new(), |title| {
            format!("{title}{0}{0}", self.line_end)
        });
        let head = |column: usize| match self.header {
            Header::Years => (1990 + column).to_string(),
            Header::Counted => column.to_string(),
            _ => format!("site{column}"),
        };
        if self.header != Header::None {
            text += &self.line("", (0..width).map(head));
        }
        for (number, row) in rows.iter().enumerate() {
            let label = if self.index == Index::Words {
                format!("plot{number}")
            } else {
                number.to_string()
            };
            text += &self.line(&label, row.iter().map(|&cell| self.cell(cell)));
        }
        text
    }
}

#[test]
fn random_tables_come_back_cell_by_cell_in_every_separator() {
    let mut random = Rng::with_seed(26);
    let mut wrong = Vec::new();
    for _ in 0..1500 {
        let printer = Printer::random(&mut random);
        let (width, height, count) = (random.usize(4..10), random.usize(4..10), random.usize(1..4));
        let gaps_in_100 = random.choice([0, 5, 25]).unwrap();
        let unit = if printer.has_fractions { 0.25 } else { 1.0 };
        let mut cell =
            || (random.u8(..100) >= gaps_in_100).then(|| f64::from(random.i32(-40..200)) * unit);
        let mut rows = || {
            (0..height)
                .map(|_| (0..width).map(|_| cell()).collect())
                .collect()
        };
        let frames: Frames = (0..count).map(|_| rows()).collect();
        let text = frames
            .iter()
            .map(|rows| printer.frame(rows))
            .collect::<Vec<_>>()
            .join(printer.line_end);
        let found = cells_of(&text);
        if found.as_ref() != Ok(&frames) {
            let size = found.map(|frames| {
                frames
                    .iter()
                    .map(|rows| (rows[0].len(), rows.len()))
                    .collect::<Vec<_>>()
            });
            wrong.push(format!(
                "{printer:?}\n{text}gave {size:?} for {width}x{height}\n"
            ));
        }
    }
    wrong.sort_by_key(String::len);
    assert!(
        wrong.is_empty(),
        "{} are wrong:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(8)].concat()
    );
}

#[test]
fn what_surrounds_a_table_goes_without_a_note() {
    for text in [
        "Soil moisture,,,\n,,,\nA,B,C,D\n1.5,2,3,4.5\n5,6.5,7,8\n,,,\nSource: a survey,,,\n",
        ",,,,\n,A,B,C,D\n,1.5,2,3,4.5\n,5,6.5,7,8\n,,,,\n",
        "2015,2016,2017,2018\n1.5,2,3,4.5\n5,6.5,7,8\n",
        "id,a,b,c,d\n0,1.5,2,3,4.5\n1,5,6.5,7,8\n",
        "town,state,a,b,c,d\n\"Salem, West\",OR,1.5,2,3,4.5\nNew York,NY,5,6.5,7,8\n",
        "New York 1.5 2 3 4.5\nSalem 5 6.5 7 8\n",
        "1.5 2 3 4.5   # the top\n5 6.5 7 8\n",
        "     a    b  c    d\n0  1.5    2  3  4.5\n1    5  6.5  7    8\n\n[2 rows x 4 columns]\n",
        "a,b,c,d\n-,-,-,-\n1.5,2,3,4.5\n5,6.5,7,8\n",
        "1.5, 2, 3, 4.5;\n5, 6.5, 7, 8;\n",
        "1.5,2,3,4.5,\n5,6.5,7,8,\n",
    ] {
        assert_eq!(clean("", text), "1.5 2 3 4.5/5 6.5 7 8/", "{text}");
    }
}

#[test]
fn a_row_of_numbers_is_never_dropped_in_silence() {
    let (frames, notes) = read("", "400,450,532\n0.5,0.25,1.5\n2.5,3.5,1.25\n");
    assert!(
        frames.starts_with("0.5")
            && notes.contains("line 1, `400,450,532`")
            && notes.contains("--keep-labels")
    );
    let (frames, notes) = read("", "1.5,2,3\n\n4,5,6\n7,8,9.5\n");
    assert!(
        frames == "1.5 2 3/4 5 6/7 8 9.5/" && notes.contains("--separator ''"),
        "{frames} {notes}"
    );
    assert!(
        read("", "5 2\n1.5 2 3 4 5\n6 7 8 9 1.5\n")
            .1
            .contains("line 1, `5 2`")
    );
    for kept in [
        "100,100,100\n25.5,30.5,25.5\n",
        "1,2,3,4,5,6\n4,5,6,1,2,3\n2,3,1,5,6,4\n5,6,4,2,3,1\n",
    ] {
        assert_eq!(
            read("", kept).0.matches('/').count(),
            kept.lines().count(),
            "{kept}"
        );
    }
}

#[test]
fn a_short_row_ends_in_gaps() {
    for text in [
        "10,20,30,40,50\n60,70\n11,12,13,14,15\n0,1,2,3,9\n",
        "10 20 30 40 50\n60 70\n11 12 13 14 15\n0 1 2 3 9\n",
    ] {
        let (frames, notes) = read("", text);
        assert_eq!(
            frames,
            "10 20 30 40 50/60 70 nan nan nan/11 12 13 14 15/0 1 2 3 9/"
        );
        assert!(notes.contains("line 2"), "{notes}");
    }
}

#[test]
fn the_small_frames_of_a_growing_grid_are_no_captions() {
    let square = |side: usize| format!("{}\n", "15 ".repeat(side)).repeat(side);
    for sides in [[1, 3, 5], [2, 4, 6]] {
        assert_eq!(cells_of(&sides.map(square).join("\n")).unwrap().len(), 3);
    }
}

#[test]
fn a_field_that_is_no_number_is_an_error_that_names_its_line() {
    for (text, line, field) in [
        ("1,2,3\n4,five,6\n7,8,9\n", 2, "five"),
        ("1.5,2,3\n4,5,6\nseven,8,9\n", 3, "seven"),
        ("a,b,c\n1.5,2,3\n4,5,6x\n", 3, "6x"),
        ("1.5 2.5 3.5\n4.5 oops 6.5\n", 2, "oops"),
        ("1.5 oops\n2.5 3.5\n4.5 5.5\n", 1, "oops"),
        ("1.5,red,2.5,3\n4.5,blue,6.5,7\n", 1, "red"),
    ] {
        let message = refusal("", text);
        assert!(
            message.contains(&format!("line {line}: `{field}` is no number")),
            "{message}"
        );
    }
    let long = "0.125,2.5,3.75,4\r\n".repeat(200_000) + "1,2,x,4\r\n";
    assert!(refusal("", long).contains("line 200001: `x` is no number"));
}

#[test]
fn a_row_that_may_only_look_like_the_header_is_noted() {
    let table = "0,1,2\n0.5,1.5,2.5\n3.5,4.5,5.5\n";
    assert_eq!(clean("", &table.repeat(2)).matches("//").count(), 1);
    let (_, notes) = read("", format!("{table}0,1,2\n6.5,7.5,8.5\n"));
    assert!(notes.contains("left out 2 rows"), "{notes}");
}

#[test]
fn fortran_octave_and_esri_are_read() {
    assert_eq!(
        clean("", "0.250100.125 0.5 0.8\n0.7500.375 0.3 0.6\n"),
        "0.25 100.125 0.5 0.8/0.75 0.375 0.3 0.6/"
    );
    assert_eq!(
        clean("", " 1.5E+00-2.5E+00\n-3.0E+00-4.0E-01\n"),
        "1.5 -2.5/-3 -0.4/"
    );
    let stars = "  1.250**************  4.000\n*******  1.000  2.000*******\n  0.250  1.000  \
                 2.000  3.500\n";
    assert_eq!(clean("", stars), "1.25 nan nan 4/nan 1 2 nan/0.25 1 2 3.5/");
    let matrix = "u =\n\n Columns 1 and 2:\n\n   10   2\n   4   5\n\n Column 3:\n\n   3\n   6\n\n";
    assert_eq!(clean("", &matrix.repeat(2)), "10 2 3/4 5 6//10 2 3/4 5 6/");
    assert_eq!(
        clean(
            "",
            "A =\n\n   1.0e+03 *\n\n    0.5000    1.2500\n    2.0000    0.2500\n"
        ),
        "500 1250/2000 250/"
    );
    let header =
        "ncols 3\nnrows 2\nxllcorner 0.5\nyllcorner 0.5\ncellsize 10\nNODATA_value -9999\n";
    for cells in ["1 -9999 3\n4 5 6\n", "1 -9999\n3 4\n5 6\n"] {
        assert_eq!(clean("", &format!("{header}{cells}")), "1 nan 3/4 5 6/");
    }
    assert!(refusal("", format!("{header}1 2 3\n4 5\n")).contains("ncols 3"));
    assert!(refusal("", format!("{header}1 2 3\n")).contains("row 1 of nrows 2"));
    let with_fraction = header.replace("nrows 2", "nrows 2.0");
    assert!(refusal("", format!("{with_fraction}1 2 3\n")).contains("row 1 of nrows 2"));
}

#[test]
fn accounts_and_single_columns_are_read() {
    assert_eq!(clean("", "(1.50),$2.00\n3.25-,50%\n"), "-1.5 2/-3.25 0.5/");
    assert_eq!(
        ["0.5\n1.25\n3.75\n", "a,0.5\nb,1.25\nc,3.75\n"].map(|it| clean("", it)),
        ["0.5/1.25/3.75/"; 2]
    );
}

#[test]
fn a_comma_within_a_number_is_read_by_the_rest_of_the_table() {
    assert_eq!(
        clean("", "\"1,234\",2.5\n30,\"5,000\"\n"),
        "1234 2.5/30 5000/"
    );
    assert_eq!(clean("", "1,234;2,5\n30;5.000\n"), "1.234 2.5/30 5000/");
    assert!(
        read("", "1,234;2,500\n3,125;5,000\n")
            .1
            .contains("read as 1.234")
    );
}

#[test]
fn long_tables_are_places() {
    let frames = "10 20/30 nan//11 nan/nan 41/";
    for (options, text) in [
        (
            "",
            "x,y,value,step\n0,0,10,0\n1,0,20,0\n0,1,30,0\n0,0,11,1\n1,1,41,1\n",
        ),
        (
            "",
            "Ants\n\nT;Value;Y;X\n0,5;11;0;0\n-1;10;0;0\n0,5;41;1;1\n-1;20;0;1\n-1;30;1;0\n",
        ),
        (
            "",
            ",t,x,y,heat,kind\n0,May,0,0,10,a\n1,May,1,0,20,b\n2,May,0,1,30,a\n3,June,0,0,11,a\n4,\
             June,1,1,41,b\n",
        ),
        ("", "# x y z\n0 0 10\n1 0 20\n0 1 30\n\n0 0 11\n1 1 41\n"),
        (
            "",
            "x,y,value\n0,0,10\n1,0,20\n0,1,30\nvalue,y,x\n11,0,0\n41,1,1\n",
        ),
        (
            "--using px,py,c,tick",
            "who,tick,px,py,c\nal,0,0,0,10\nbo,0,1,0,20\ncy,0,0,1,30\nal,1,0,0,11\nbo,1,1,1,41\n",
        ),
        (
            "",
            "run,7,of,9\nx,y,value,t\n-,-,-,-\n0,0,10,0\n1,0,20,0\n0,1,30,0\n0,0,11,1\n1,1,41,1\n",
        ),
        (
            "--using 3,2,4,1",
            "0 0 0 10 7\n0 0 1 20 7\n0 1 0 30 7\n1 0 0 11 7\n1 1 1 41 7\n",
        ),
    ] {
        assert_eq!(clean(options, text), frames, "{text}");
    }
    assert_eq!(
        read("", "id,m,x,y,iter\n0,5,0,0,0\n1,7,1,1,0\n0,5,1,0,1\n").0,
        "#./.#//.#/../"
    );
    assert_eq!(
        clean("--using a,b,,n -n 0", "a,b,n\n0,0,0\n1,1,0\n1,0,1\n"),
        "#./.#/"
    );
    assert!(
        read("", "x,y,value,error\n0,0,10,0.5\n1,0,20,0.5\n")
            .1
            .contains("left out the numbers under `error`")
    );
    assert_eq!(
        clean("--split fields", "x,y,value\n0,0,10\n1,0,20\n"),
        "0 0 10/1 0 20/"
    );
}

#[test]
fn an_unnamed_mesh_is_places() {
    let by_rows = "0 0 1\n1 0 2\n2 0 3\n0 1 4\n1 1 5\n2 1 6\n";
    let by_columns = "0.0,0.0,1\n0.0,0.5,4\n\n0.5,0.0,2\n0.5,0.5,5\n\n1.0,0.0,3\n1.0,0.5,6\n";
    assert_eq!(
        [by_rows, by_columns].map(|text| clean("", text)),
        ["123/456/"; 2]
    );
    assert_eq!(
        read("", by_columns.replace("1.0,0.5", "1.0,0.7"))
            .0
            .matches("//")
            .count(),
        2
    );
}

#[test]
fn a_large_long_table_gives_the_same_frames_in_any_order() {
    let mut rows: Vec<String> = (0..240_000)
        .map(|at| {
            format!(
                "{},{},{},{}.5\n",
                at / 40_000,
                at % 200,
                at / 200 % 200,
                at % 977
            )
        })
        .collect();
    let pictures = |rows: &[String]| {
        let animation = Input::new()
            .read(std::io::Cursor::new(format!(
                "t,x,y,value\n{}",
                rows.concat()
            )))
            .unwrap();
        let picture = |index| {
            Output::new()
                .scale(1)
                .to_image(&animation.frame(index).unwrap())
                .unwrap()
        };
        (0..animation.frame_count())
            .map(picture)
            .collect::<Vec<_>>()
    };
    let in_order = pictures(&rows);
    Rng::with_seed(1).shuffle(&mut rows);
    assert!(in_order.len() == 6 && in_order[0] != in_order[1] && in_order == pictures(&rows));
}

#[test]
fn faults_of_long_tables_name_the_column_or_the_line() {
    let table = "px,py,c\n0,0,1\n1,0,red\n";
    for (options, cause) in [
        (
            "--using px,pz",
            "`pz`, and there is no such column; the header has `px`, `py`, `c`",
        ),
        ("--using px,py,c", "line 3: `red` is no number"),
        ("--using 1,4", "only 3"),
        ("--using 0,1", "from 1"),
        ("--using px", "two to four columns"),
        ("--using px,py --literal", "--literal"),
    ] {
        let message = refusal(options, table);
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal("", "x,y,t\n0,0,0\n1,1,0\n1,0,\n").contains("line 4: this row has no t"));
}

#[test]
fn a_line_that_is_cut_like_the_rows_is_a_row_an_error_or_a_note() {
    for (text, field) in [
        ("1.5,2.5\n3.5,4.5\noops,3.5\n6.5,8.1\n", "oops"),
        (
            "1.5,2.5,3.5\nERR,1.5,ERR\n6.5,8.1,2.2\n1.1,2.2,3.3\n",
            "ERR",
        ),
        ("1.5,2.5,3.5\n#ERR,5.5,6.5\n7.1,8.1,9.1\n", "#ERR"),
        ("<0.1,2.5,3.5\n<0.1,5.5,6.5\n0.3,1.1,2.2\n", "<0.1"),
        ("x,y,value\n0,0,1\n1,0,2\n0,oops\n1,1,3\n", "oops"),
        ("x,y,value,step\n0,0,1,0\n1,0,2,1\n0,1,2,oops\n", "oops"),
    ] {
        assert!(
            refusal("", text).contains(&format!("`{field}` is no number")),
            "{text}"
        );
    }
    assert_eq!(
        read("", "1.5,2.5\n?,?\n4.5,5.5\n").0,
        "1.5 2.5/nan nan/4.5 5.5/"
    );
    for damaged in ["oops 3.5 1.1", "(4.5) 5.5 6.5"] {
        let text = format!("1.5 2.5 3.5\n{damaged}\n6.5 8.1 2.2\n1.1 2.2 3.3\n");
        assert!(read("", text).1.contains(damaged), "{damaged}");
    }
}

#[test]
fn columns_of_measurements_are_not_taken_for_labels_or_steps() {
    for header in ["NO,CO,O3", "T,P,V", "NA,EU,JP"] {
        assert_eq!(
            clean("", &format!("{header}\n1.5,2.5,3.5\n1.7,2.1,3.3\n")),
            "1.5 2.5 3.5/1.7 2.1 3.3/"
        );
    }
    let frames = read(
        "",
        "0,0.5,0.2\n1,0.3,0.1\n2,0.7,0.9\n\n0.4,0.5,0.2\n1.3,0.3,0.1\n1.9,0.7,0.9\n",
    )
    .0;
    assert!(
        frames.ends_with("//0.4 0.5 0.2/1.3 0.3 0.1/1.9 0.7 0.9/"),
        "{frames}"
    );
    assert_eq!(
        clean("", "x,y,T\n0,0,20.5\n1,0,21.5\n0,1,22.1\n1,1,23.7\n"),
        "20.5 21.5/22.1 23.7/"
    );
    assert_eq!(clean("", ",x,y\nx,1.0,0.5\ny,0.4,1.0\n"), "1 0.5/0.4 1/");
    assert!(read("", "1,2\n1.5,2.5\n").1.contains("as a header"));
    let blank_field = "  1.5  2.5  3.5\n  4.5       6.5\n  7.5  8.5  9.5\n";
    assert_eq!(
        clean("", blank_field),
        "1.5 2.5 3.5/4.5 nan 6.5/7.5 8.5 9.5/"
    );
}
