//! Just enough of SVG and PDF to paint their rectangles, in the slowest and plainest way.

use std::io::Read;

use image::{Rgba, RgbaImage};

/// Left, top, right and bottom, in pixels. A hole has its left and right swapped.
pub type Edges = [f64; 4];

pub struct Path {
    pub color: [u8; 4],
    pub rects: Vec<Edges>,
}

pub fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

pub fn numbers(text: &str) -> Vec<f64> {
    text.split(|c: char| !c.is_ascii_digit() && !"-.".contains(c))
        .filter_map(|word| word.parse().ok())
        .collect()
}

/// The colour at each pixel's centre, moved by `nudge`.
pub fn paint(paths: &[Path], (width, height): (u32, u32), nudge: (f64, f64)) -> RgbaImage {
    let mut image = RgbaImage::new(width, height);
    for path in paths {
        let mut windings = vec![0; (width * height) as usize];
        for &[left, top, right, bottom] in &path.rects {
            let pixel =
                |edge: f64, nudge: f64, end: u32| ((edge - 0.5 - nudge).ceil() as u32).min(end);
            for y in pixel(top, nudge.1, height)..pixel(bottom, nudge.1, height) {
                for x in
                    pixel(left.min(right), nudge.0, width)..pixel(left.max(right), nudge.0, width)
                {
                    windings[(y * width + x) as usize] += if left < right { 1 } else { -1 };
                }
            }
        }
        for (pixel, _) in image
            .pixels_mut()
            .zip(windings)
            .filter(|&(_, winding)| winding != 0)
        {
            assert!(
                path.color[3] == 255 || pixel[3] == 0,
                "something shows through a translucent colour"
            );
            *pixel = Rgba(path.color);
        }
    }
    image
}

/// The paths that are made of rectangles.
pub fn svg_paths(svg: &str) -> Vec<Path> {
    let path = |element: &str| {
        let [red, green, blue, _] = between(element, "fill=\"", "\"")?
            .parse::<gridreel::Color>()
            .ok()?
            .to_rgba();
        let opacity =
            between(element, "fill-opacity=\"", "\"").map_or(1.0, |opacity| numbers(opacity)[0]);
        let matrix =
            between(element, "matrix(", ")").map_or(vec![1.0, 0.0, 0.0, 1.0, 0.0, 0.0], numbers);
        let (mut x, mut y) = (0.0, 0.0);
        let rect = |tile: &str| {
            let [across, down, width, height, _] = numbers(tile)[..] else {
                panic!("{tile}")
            };
            (x, y) = if tile.starts_with('M') {
                (across, down)
            } else {
                (x + across, y + down)
            };
            placed(
                [matrix[0], matrix[3], matrix[4], matrix[5]],
                [x, y, width, height],
            )
        };
        let data = between(element, " d=\"", "\"").filter(|data| data.ends_with('z'))?;
        let rects = data.split_terminator('z').map(rect).collect();
        Some(Path {
            color: [red, green, blue, (opacity * 255.0).round() as u8],
            rects,
        })
    };
    svg.split("<path").skip(1).filter_map(path).collect()
}

fn placed([across, down, left, top]: [f64; 4], [x, y, width, height]: [f64; 4]) -> Edges {
    [
        left + x * across,
        top + y * down,
        left + (x + width) * across,
        top + (y + height) * down,
    ]
}

pub struct Pdf {
    bytes: Vec<u8>,
    /// The same bytes, each at the same offset, with those beyond ASCII as `?`.
    pub text: String,
    offsets: Vec<usize>,
}

impl Pdf {
    pub fn new(bytes: Vec<u8>) -> Self {
        let text: String = bytes
            .iter()
            .map(|&byte| {
                if byte.is_ascii() {
                    char::from(byte)
                } else {
                    '?'
                }
            })
            .collect();
        let table = &text[numbers(text.rsplit_once("startxref").unwrap().1)[0] as usize..];
        let entries = between(table, "xref\n", "trailer").unwrap().lines().skip(1);
        let offsets = entries.map(|entry| numbers(entry)[0] as usize).collect();
        Self {
            bytes,
            text,
            offsets,
        }
    }

    /// Each page's dictionary.
    pub fn pages(&self) -> Vec<&str> {
        let kids = numbers(between(&self.text, "/Kids [", "]").unwrap());
        kids.iter()
            .step_by(2)
            .map(|&id| between(self.object(id), "obj", "endobj").unwrap())
            .collect()
    }

    fn object(&self, id: f64) -> &str {
        let object = &self.text[self.offsets[id as usize]..];
        assert!(object.starts_with(&format!("{id} 0 obj")));
        object
    }

    pub fn stream(&self, id: f64) -> String {
        let start = self.offsets[id as usize]
            + self.object(id).find("stream\n").unwrap()
            + "stream\n".len();
        let mut data = String::new();
        flate2::read::ZlibDecoder::new(&self.bytes[start..])
            .read_to_string(&mut data)
            .unwrap();
        data
    }

    pub fn content(&self, page: &str) -> String {
        numbers(between(page, "/Contents [", "]").unwrap())
            .iter()
            .step_by(2)
            .map(|&id| self.stream(id))
            .collect()
    }

    /// The filled rectangles of a page, in pixels from its top left.
    pub fn paths(&self, page: &str, dpi: f64) -> Vec<Path> {
        let height = page_box(page, "MediaBox")[3] / 25.4 * dpi;
        let mut states = vec![([dpi / 72.0, -dpi / 72.0, 0.0, height], [0, 0, 0, 255])];
        let (mut paths, mut rects) = (Vec::new(), Vec::new());
        for line in self.content(page).lines() {
            let (state, given) = (*states.last().unwrap(), numbers(line));
            let (matrix, color) = states.last_mut().unwrap();
            match line.rsplit(' ').next().unwrap() {
                "q" => states.push(state),
                "Q" => drop(states.pop()),
                "cm" => {
                    let [left, top, right, bottom] =
                        placed(*matrix, [given[4], given[5], given[0], given[3]]);
                    *matrix = [right - left, bottom - top, left, top];
                }
                "g" | "rg" => {
                    (0..3).for_each(|at| color[at] = (given[at % given.len()] * 255.0) as u8)
                }
                "gs" => color[3] = given[0] as u8,
                "re" => rects.push(placed(*matrix, given.try_into().unwrap())),
                "f" => paths.push(Path {
                    color: *color,
                    rects: std::mem::take(&mut rects),
                }),
                "n" => rects.clear(),
                _ => {}
            }
        }
        assert!(states.len() == 1 && rects.is_empty());
        paths
    }
}

/// Left, bottom, right and top, in millimetres from the bottom left.
pub fn page_box(page: &str, name: &str) -> [f64; 4] {
    let points = numbers(between(page, &format!("/{name} ["), "]").unwrap());
    std::array::from_fn(|edge| (points[edge] / 72.0 * 25.4 * 1000.0).round() / 1000.0)
}
