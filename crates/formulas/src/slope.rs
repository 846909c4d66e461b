//! Quadratic irrational numbers, and the Beatty sequence that goes through given points.

/// The largest number under a root, factor before it, and denominator.
const ROOTS: i32 = 200;
const FACTORS: i32 = 4;
const DENOMINATORS: i32 = 24;

/// Fewer points fit too many slopes.
const FEWEST_POINTS: usize = 20;

/// `(whole + factor * sqrt(root)) / over`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slope {
    pub whole: i32,
    pub factor: i32,
    pub root: i32,
    pub over: i32,
}

pub const PHI: Slope = Slope { whole: 1, factor: 1, root: 5, over: 2 };

/// A sequence in `n`.
pub enum Beatty {
    /// `(factor * n + offset) // over`.
    Rational { factor: i32, offset: i32, over: i32 },
    /// `(floor((n + shift) * slope) + offset) // over`.
    Irrational { slope: Slope, shift: i32, offset: i32, over: i32 },
}

impl Slope {
    /// `floor(n * self)`, exactly.
    pub fn times(self, n: i32) -> i64 {
        let factor = i128::from(n) * i128::from(self.factor);
        let size = (factor * factor * i128::from(self.root)).isqrt() as i64;
        let irrational = if factor < 0 { -size - 1 } else { size };
        (i64::from(n) * i64::from(self.whole) + irrational).div_euclid(self.over.into())
    }

    /// The slopes that are this close to a number, the simplest first.
    fn near(number: f64, within: f64) -> Vec<Self> {
        let mut slopes = Vec::new();
        for root in (2..=ROOTS).filter(|root| (2..15).all(|k| root % (k * k) != 0)) {
            for factor in (1..=FACTORS).flat_map(|k| [k, -k]) {
                let irrational = f64::from(factor) * f64::from(root).sqrt();
                for over in 1..=DENOMINATORS {
                    let whole = number * f64::from(over) - irrational;
                    if (whole - whole.round()).abs() < within * f64::from(over) {
                        slopes.push(Self { whole: whole.round() as i32, factor, root, over });
                    }
                }
            }
        }
        slopes.sort_by_cached_key(|slope| (slope.height(), slope.over));
        slopes
    }

    /// The size of the coefficients of its minimal polynomial.
    fn height(self) -> i64 {
        let [whole, factor, root, over] =
            [self.whole, self.factor, self.root, self.over].map(i64::from);
        let sizes = [over * over, 2 * whole * over, whole * whole - factor * factor * root];
        let divides = |divisor: &i64| sizes.iter().all(|size| size % divisor == 0);
        let common = (1..=over * over).rev().find(divides).unwrap_or(1);
        sizes.iter().map(|size| size.abs() / common).sum()
    }
}

impl Beatty {
    /// The sequence through most of the points `(n, value)`.
    pub fn through(mut points: Vec<(i32, i32)>) -> Option<Self> {
        points.retain(|&(n, _)| n > 0);
        points.sort_unstable();
        points.dedup();
        // Exceptions are among the small ones.
        let mut points = points.split_off(points.len() / 8);
        let mut ratios = Vec::from_iter(points.iter().map(|&(n, v)| f64::from(v) / f64::from(n)));
        ratios.sort_by(f64::total_cmp);
        let (ratio, all) = (*ratios.get(ratios.len() / 2)?, points.len());
        points.retain(|&(n, value)| (f64::from(value) - ratio * f64::from(n)).abs() < 16.0);
        let is_function = points.windows(2).all(|pair| pair[0].0 < pair[1].0);
        if points.len() < FEWEST_POINTS.max(all / 3) || !is_function {
            return None;
        }
        if let Some(line) = rational(&points) {
            return Some(line);
        }
        let (rise, run) = rise_and_run(&points);
        Slope::near(rise / run, 1.0 / run).into_iter().find_map(|slope| {
            let shifts = (0..=8).flat_map(|shift| [shift, -shift]);
            // The fraction that has to be added before rounding is mostly 0.
            let mut ways = [1, slope.over].into_iter().flat_map(|over| {
                shifts
                    .clone()
                    .map(move |shift| (Slope { over: slope.over / over, ..slope }, shift, over))
            });
            ways.find_map(|(slope, shift, over)| {
                let offset = offset(&points, over, |n| slope.times(n + shift))?;
                Some(Self::Irrational { slope, shift, offset, over })
            })
        })
    }
}

/// A `c` such that the points are `(n, (line(n) + c) // over)`.
fn offset(points: &[(i32, i32)], over: i32, line: impl Fn(i32) -> i64) -> Option<i32> {
    let (mut least, mut most) = (i64::MAX, i64::MIN);
    let fits = points.iter().all(|&(n, value)| {
        let height = i64::from(over) * i64::from(value) - line(n);
        (least, most) = (least.min(height), most.max(height));
        most - least < over.into()
    });
    most.try_into().ok().filter(|_| fits)
}

/// From the first point to the last.
fn rise_and_run(points: &[(i32, i32)]) -> (f64, f64) {
    let (first, last) = (points[0], points[points.len() - 1]);
    ((last.1 - first.1).into(), (last.0 - first.0).into())
}

/// A line with a small denominator that, rounded down, goes through all the points.
fn rational(points: &[(i32, i32)]) -> Option<Beatty> {
    let (rise, run) = rise_and_run(points);
    (1..=(points.len() as i32 / 4).min(60)).find_map(|over| {
        let factor = (rise / run * f64::from(over)).round() as i32;
        let offset = offset(points, over, |n| i64::from(factor) * i64::from(n))?;
        Some(Beatty::Rational { factor, offset, over })
    })
}
