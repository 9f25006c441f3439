//! A scanned map, and how it lies under the grid.
//!
//! Invariant: a [`Fit`] can be undone, so each pixel has one place on paper.

/// A picture to trace the map from, or to play on. The rules never see it.
#[derive(Clone, Debug, PartialEq)]
pub struct Scan {
    /// A PNG or JPEG file, by its name in the scenario's folder.
    pub file: String,
    /// From 0, which hides it, to 1.
    pub opacity: f64,
    /// `None` until it is fitted to the grid.
    pub fit: Option<Fit>,
    /// Once fitted, it is shown and printed in place of what is drawn on the map.
    pub is_board: bool,
}

impl Scan {
    pub fn new(file: &str) -> Scan {
        Scan { file: file.into(), opacity: 0.9, fit: None, is_board: false }
    }
}

/// Where the grid lies in a picture, in pixels to the right of its top left corner and down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    origin: [f64; 2],
    across: [f64; 2],
    down: [f64; 2],
}

fn cross(a: [f64; 2], b: [f64; 2]) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn minus(a: [f64; 2], b: [f64; 2]) -> [f64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

/// Whether two steps are so nearly in line, or so short, that they span no plane.
fn in_line(a: [f64; 2], b: [f64; 2]) -> bool {
    cross(a, b).abs() <= 0.1 * a[0].hypot(a[1]) * b[0].hypot(b[1])
}

impl Fit {
    /// `origin` is the centre of the top left hex. `across` and `down` are the steps that go one
    /// hex radius to the right on the map, and one down it. `None` if they flatten the picture.
    pub fn new(origin: [f64; 2], across: [f64; 2], down: [f64; 2]) -> Option<Fit> {
        let is_sane = [origin, across, down].as_flattened().iter().all(|part| part.abs() < 1e9);
        let is_sound = is_sane && !in_line(across, down) && cross(across, down).abs() > 1e-6;
        is_sound.then_some(Fit { origin, across, down })
    }

    /// The fit that puts points of the paper on their pixels. Two pairs set size, offset and
    /// tilt, and a third sets stretch. `None` for any other number, or for points in one line.
    ///
    /// ```
    /// let pairs = [([0.0, 0.0], [50.0, 40.0]), ([10.0, 0.0], [350.0, 40.0])];
    /// let fit = sandtable::internals::scenario::Fit::through(&pairs).unwrap();
    /// assert_eq!(fit.pixel([0.0, 2.0]), [50.0, 100.0]);
    /// ```
    pub fn through(pairs: &[([f32; 2], [f64; 2])]) -> Option<Fit> {
        let ((paper, pixel), rest) = pairs.split_first()?;
        let paper = paper.map(f64::from);
        let step =
            |pair: &([f32; 2], _)| [minus(pair.0.map(f64::from), paper), minus(pair.1, *pixel)];
        let [[a, to_a], [b, to_b]] = match rest {
            [second] => [step(second), step(second).map(|[x, y]| [-y, x])],
            [second, third] => [step(second), step(third)],
            _ => return None,
        };
        let solve = |of_a: f64, of_b: f64| {
            rounded([0, 1].map(|i| (to_a[i] * of_a + to_b[i] * of_b) / cross(a, b)), 1e4)
        };
        let fit = Fit::new(*pixel, solve(b[1], -a[1]), solve(-b[0], a[0]))?;
        fit.moved([-paper[0] as f32, -paper[1] as f32]).filter(|_| !in_line(a, b))
    }

    /// The same fit for paper whose origin is at this point of the old.
    pub(super) fn moved(self, origin: [f32; 2]) -> Option<Fit> {
        Fit::new(rounded(self.pixel(origin), 1e2), self.across, self.down)
    }

    /// The origin and the two steps, as given to [`Fit::new`].
    pub fn parts(self) -> [[f64; 2]; 3] {
        [self.origin, self.across, self.down]
    }

    /// The pixel under a point of the paper.
    pub fn pixel(self, paper: [f32; 2]) -> [f64; 2] {
        let [x, y] = paper.map(f64::from);
        [0, 1].map(|i| self.origin[i] + self.across[i] * x + self.down[i] * y)
    }

    /// The point of the paper over a pixel.
    pub fn paper(self, pixel: [f64; 2]) -> [f32; 2] {
        let (step, area) = (minus(pixel, self.origin), cross(self.across, self.down));
        [cross(step, self.down), cross(self.across, step)].map(|part| (part / area) as f32)
    }
}

/// Numbers as short as a file needs them. Adding zero takes the sign off a negative zero.
fn rounded(pair: [f64; 2], steps: f64) -> [f64; 2] {
    pair.map(|number| (number * steps).round() / steps + 0.0)
}
