//! Flights from one region to another.
//!
//! Between nested views, the edges move in straight lines while the width changes geometrically.
//! That is a zoom about one fixed point, so the inner view never leaves the screen. Each view is
//! measured from the inner one, which keeps rounding errors a tiny share of what is on screen, at
//! any depth. Regions that are not nested are joined by way of a view that holds both.

use crate::model::{
    Animation, Content, Fact, Filter, Frame, Pace, Panel, Plan, Position, Reel, Region, Result,
    Span, View, ease, evenly,
};

/// The slot that a flight is seen in.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub width: f64,
    pub height: f64,
    /// The closing line that a ruled view also shows, in units.
    pub rim: f64,
}

impl Screen {
    /// At least the units in a pixel when `view` fills the screen. A thin line may be widened to a
    /// pixel.
    fn scale(self, view: View) -> f64 {
        let along = |span: Span, pixels: f64| (span.length.to_f64() + self.rim.max(0.5)) / pixels;
        along(view.x, self.width).max(along(view.y, self.height))
    }

    /// `view`, widened or heightened about its centre if it would otherwise be stretched by more
    /// than rounding does.
    fn frame(self, view: View) -> View {
        // A region of the screen's own shape is not widened for the sake of its closing line.
        let (across, down) = (view.x.length.to_f64(), view.y.length.to_f64());
        let misfit = (across / down * self.height - self.width).abs();
        if misfit <= (self.width / self.height).max(1.0) / 2.0 {
            return view;
        }
        let width = view.x.length.to_f64() + self.rim;
        let height = view.y.length.to_f64() + self.rim;
        let scale = (self.width / width).min(self.height / height);
        let grown = |span: Span, shown: f64, pixels: f64| {
            let half = Position::from_f64((pixels / scale - shown) / 2.0);
            if (shown * scale).round() >= pixels {
                span
            } else {
                Span {
                    start: span.start - half,
                    length: span.length + half + half,
                }
            }
        };
        View {
            x: grown(view.x, width, self.width),
            y: grown(view.y, height, self.height),
        }
    }
}

/// A reel that shows another through a camera, which moves from one view to a second.
pub struct Flight {
    steps: Animation,
    /// Which of `steps` each frame shows.
    shown: Vec<usize>,
    /// Whether the steps pass at an even pace.
    pub is_even: bool,
    plan: Plan,
    /// The last step as it is, and as a moving camera sees it.
    exact: Frame,
    moving: Frame,
    /// The units in a pixel at the ends, if those are shown as stills.
    ends: Option<[f64; 2]>,
    filter: Filter,
    from: View,
    /// A view that holds both ends, which may be one of them.
    widest: View,
    to: View,
}

impl Flight {
    /// `frames` frames over `steps`, from their own region to `destination`. With no `screen`,
    /// views keep their shapes.
    pub fn new(
        steps: Animation,
        destination: Region,
        frames: usize,
        screen: Option<Screen>,
        filter: Filter,
    ) -> Result<Self> {
        steps.check_inside(destination)?;
        let framed = |view: View| screen.map_or(view, |screen| screen.frame(view));
        let from = View::from(steps.region());
        let to = framed(destination.into());
        let widest = match steps.region().union(destination) {
            both if both == destination => to,
            _ if View::union(from, to) == from => from,
            _ => framed(View::union(from, to)),
        };
        let exact = steps.reel().frame(steps.frame_count() - 1)?;
        let ends = screen
            .filter(|_| filter == Filter::Nearest)
            .map(|screen| [from, to].map(|view| screen.scale(view)));
        let moving = in_motion(exact.clone(), ends);
        let mut plan = Plan {
            frames,
            pace: Pace::default(),
            marks: Vec::new(),
            ..steps.plan().clone()
        };
        plan.canvas = widest.cells();
        plan.sizing.grows = false;
        plan.sizing.glides = false;
        let mut flight = Self {
            steps,
            shown: Vec::new(),
            is_even: true,
            plan,
            exact,
            moving,
            ends,
            filter,
            from,
            widest,
            to,
        };
        let widths: Vec<f64> = (0..frames)
            .map(|index| flight.view_of(index).x.length.to_f64())
            .collect();
        let shown = flight.steps.reel().flown(&widths);
        flight.is_even = shown.is_none();
        flight.shown = shown.unwrap_or_else(|| evenly(flight.steps.frame_count(), frames));
        Ok(flight)
    }

    /// A panel as it is seen from farthest off.
    pub fn widest_panel(&self) -> Panel {
        Panel {
            view: self.widest,
            ..self.moving.panels[0].clone()
        }
    }

    fn view_of(&self, index: usize) -> View {
        self.view_at(index as f64 / (self.plan.frames - 1) as f64)
    }

    /// The view when `progress` of the time, from 0 to 1, has passed.
    fn view_at(&self, progress: f64) -> View {
        // The camera zooms out to the widest view and back in. Time is shared by their lengths.
        let effort = |inner: View| {
            if inner == self.widest {
                0.0
            } else {
                1.0 + magnification(inner, self.widest).ln()
            }
        };
        let out = effort(self.from);
        let back_in = effort(self.to);
        match progress * (out + back_in) {
            _ if progress >= 1.0 => self.to,
            done if done <= out => zoom(self.from, self.widest, ease(done / out.max(1.0))),
            done => zoom(self.to, self.widest, ease(1.0 - (done - out) / back_in)),
        }
    }
}

impl Reel for Flight {
    fn plan(&self) -> &Plan {
        &self.plan
    }

    fn frame(&self, index: usize) -> Result<Frame> {
        let last = self.plan.frames - 1;
        let view = self.view_of(index);
        let is_still = self.filter == Filter::Nearest && (index == 0 || index == last);
        let step = self.shown[index];
        if step == self.steps.frame_count() - 1 {
            let whole = if is_still { &self.exact } else { &self.moving };
            return Ok(whole.clone().showing(view, self.steps.region()));
        }
        let frame = self.steps.reel().framed(step, view)?;
        Ok(if is_still {
            frame
        } else {
            in_motion(frame, self.ends)
        })
    }

    fn fact(&self, index: usize, fact: Fact) -> Result<Option<String>> {
        self.steps.reel().fact(self.shown[index], fact)
    }
}

/// `frame` as a moving camera sees it.
fn in_motion(mut frame: Frame, ends: Option<[f64; 2]>) -> Frame {
    for panel in &mut frame.panels {
        if let Content::Cells(source) = &mut panel.content {
            *source = source
                .stand_in(ends.as_slice().as_flattened())
                .unwrap_or_else(|| source.clone());
        }
    }
    frame
}

fn magnification(inner: View, outer: View) -> f64 {
    let ratio = |inner: Span, outer: Span| outer.length.to_f64() / inner.length.to_f64();
    ratio(inner.x, outer.x)
        .max(ratio(inner.y, outer.y))
        .max(1.0)
}

/// The view `progress` of the way out from `inner` to `outer`, in equal ratios.
fn zoom(inner: View, outer: View, progress: f64) -> View {
    let log_ratio = magnification(inner, outer).ln();
    let share = if log_ratio < 1e-9 {
        progress
    } else {
        (log_ratio * progress).exp_m1() / log_ratio.exp_m1()
    };
    let between =
        |near: Position, far: Position| near + Position::from_f64((far - near).to_f64() * share);
    let span = |near: Span, far: Span| Span {
        start: between(near.start, far.start),
        length: between(near.length, far.length),
    };
    if progress >= 1.0 {
        outer
    } else {
        View {
            x: span(inner.x, outer.x),
            y: span(inner.y, outer.y),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Picture;

    fn flight(from: &str, to: &str) -> Flight {
        let everywhere = "2e33x2e33".parse().unwrap();
        let still = Picture::from_fn(everywhere, |_, _| false)
            .crop(from.parse().unwrap())
            .unwrap();
        let screen = Screen {
            width: 400.0,
            height: 300.0,
            rim: 0.0,
        };
        Flight::new(
            still.into(),
            to.parse().unwrap(),
            300,
            Some(screen),
            Filter::Nearest,
        )
        .unwrap()
    }

    #[test]
    fn a_deep_zoom_keeps_its_target_in_view_and_never_jitters() {
        let flight = flight(
            "4e30x3e30+0+0",
            "40x30+1234567890123456789012345678901+999999999999999999999999999999",
        );
        let views: Vec<View> = (0..=1000)
            .map(|tick| flight.view_at(f64::from(tick) / 1000.0))
            .collect();
        assert_eq!((views[0], views[1000]), (flight.from, flight.to));
        for pair in views.windows(2) {
            assert_eq!(
                View::union(pair[0], pair[1]),
                pair[0],
                "each view lies within the one before"
            );
            assert!(magnification(pair[1], pair[0]) < 1.11);
        }
        // The fixed point of the zoom keeps its place on screen.
        let fixed = 1_234_567_890_123_456_789_012_345_678_901_f64 / 4e30;
        for view in views {
            let on_screen = ((flight.to.x.start - view.x.start).to_f64() + 40.0 * fixed)
                / view.x.length.to_f64();
            assert!((on_screen - fixed).abs() < 1e-9);
        }
    }

    #[test]
    fn distant_regions_are_joined_by_a_view_of_both_in_the_screens_shape() {
        let flight = flight("40x30+0+0", "10x30+1e12+0");
        assert_eq!(
            flight.to,
            View::from("40x30+999999999985+0".parse::<Region>().unwrap())
        );
        assert!(
            flight
                .widest
                .cells()
                .encloses("1000000000010x30+0+0".parse().unwrap())
        );
        for view in (0..=100).map(|tick| flight.view_at(f64::from(tick) / 100.0)) {
            assert!((view.x.length.to_f64() / view.y.length.to_f64() - 4.0 / 3.0).abs() < 1e-6);
        }
    }
}
