//! Solving for the size of a slip at one place.
//!
//! An amount is added to one cell of the tape, and the tape is replayed. A root search finds the
//! amount that gives one typed entry, the other entries narrow it to a range, and the round values
//! in that range are the slips that a person could have made.

use crate::diagnosis::causes::odds;
use crate::math::Number;
use crate::recipe::{Cell, Tape};

/// With more round values in range than this, the answer has too few digits to say which.
const MOST_CANDIDATES: f64 = 40.0;
/// Where the search for an amount begins, in multiples of the result's own size.
const STARTS: [f64; 5] = [0.0, 0.7, -0.7, 9.0, -9.0];
/// The first three points of a search, from its start. Uneven steps avoid landing on a pole.
const FIRST_STEPS: [f64; 3] = [0.0, 0.013, -0.007];
/// A search that has not settled by then is not near a root.
const MOST_ITERATIONS: usize = 10;
/// How many of the wrong entries are tried as the one to solve for.
const MOST_LEADS: usize = 3;
/// A longer denominator is not one that a person works with.
const LARGEST_DENOMINATOR: i64 = 1_000_000;
/// Roots that are nearer than this share of the result's size are one root, found twice.
const SAME_ROOT: f64 = 1e-5;
/// A search ends within this share of its aim, which is well above floating-point noise.
const ROOT_ACCURACY: f64 = 1e-7;
/// The step for measuring a slope, as a share of the result's size.
const SLOPE_STEP: f64 = 1e-6;
/// A wide range of amounts is never likelier than the commonest single slip.
const MOST_CHANCE_OF_RANGE: f64 = 0.1;

/// A typed entry that the slip has to give.
pub(super) struct Aim {
    pub cell: usize,
    pub value: f64,
    pub tolerance: f64,
}

pub(super) struct Size {
    /// The chance that a slip at this place has a size that gives the answer.
    pub chance: f64,
    /// The slipped result, if only one fits.
    pub value: Option<Number>,
}

pub(super) struct Solver<'a> {
    pub tape: &'a Tape,
    pub aims: Vec<Aim>,
    /// The cells in which a typed entry may have been used, as typed, to work out another.
    pub reused: Vec<(usize, f64)>,
    /// The power of ten of the finest decimal that was typed.
    pub last_decimal: Option<i32>,
}

/// The tape with one result open to change.
struct Trial<'a> {
    solver: &'a Solver<'a>,
    place: usize,
    reused: &'a [(usize, f64)],
    order: Vec<usize>,
    values: Vec<f64>,
}

/// An amount at which an aim is met.
struct Root {
    amount: f64,
    /// Whether no other amount can meet it.
    is_only_one: bool,
}

impl Aim {
    fn is_met(&self, values: &[f64]) -> bool {
        (values[self.cell] - self.value).abs() <= self.tolerance
    }
}

impl Solver<'_> {
    pub fn size_at(&self, place: usize) -> Option<Size> {
        let size = self.size_with(place, &[]);
        if size.is_some() || self.reused.is_empty() {
            return size;
        }
        self.size_with(place, &self.reused)
    }

    fn size_with(&self, place: usize, reused: &[(usize, f64)]) -> Option<Size> {
        let changed: Vec<usize> = reused
            .iter()
            .map(|(cell, _)| *cell)
            .chain([place])
            .collect();
        let order = self.tape.downstream(&changed);
        let mut trial = Trial {
            solver: self,
            place,
            reused,
            order,
            values: self.tape.values(),
        };
        trial.run(0.0);
        let missed: Vec<&Aim> = self
            .aims
            .iter()
            .filter(|aim| !aim.is_met(&trial.values))
            .collect();
        if missed.iter().any(|aim| !trial.order.contains(&aim.cell)) {
            return None;
        }
        let scale = self.tape.cells()[place].value.abs().max(1.0);
        // The amount meets every aim, so it is among the roots of any one that moves with it.
        let mut roots = missed
            .into_iter()
            .take(MOST_LEADS)
            .map(|lead| trial.roots(lead, scale));
        let roots = roots.find(|roots| !roots.is_empty())?;
        roots
            .into_iter()
            .find_map(|amount| trial.size_near(amount, scale))
    }
}

impl Trial<'_> {
    fn run(&mut self, amount: f64) {
        let order = std::mem::take(&mut self.order);
        self.run_through(&order, amount);
        self.order = order;
    }

    fn run_through(&mut self, order: &[usize], amount: f64) {
        self.solver
            .tape
            .replay(&mut self.values, order, |cell, value| {
                match self.reused.iter().find(|(own, _)| *own == cell) {
                    Some((_, typed)) => *typed,
                    None if cell == self.place => value + amount,
                    None => value,
                }
            });
    }

    /// A point on the graph of the miss against the amount.
    fn miss(&mut self, aim: &Aim, order: &[usize], amount: f64) -> (f64, f64) {
        self.run_through(order, amount);
        (amount, self.values[aim.cell] - aim.value)
    }

    /// A result that is used twice, as Σx is, can meet one aim by two amounts.
    fn roots(&mut self, aim: &Aim, scale: f64) -> Vec<f64> {
        let order = self.solver.tape.leading_to(aim.cell, &self.order);
        let mut roots: Vec<f64> = Vec::new();
        for start in STARTS {
            let Some(root) = self.root(aim, &order, start * scale, scale) else {
                continue;
            };
            if roots
                .iter()
                .all(|known| (known - root.amount).abs() > SAME_ROOT * scale)
            {
                roots.push(root.amount);
            }
            if root.is_only_one || roots.len() == 2 {
                break;
            }
        }
        roots
    }

    /// The amount at which `aim` is met.
    ///
    /// Each step fits (a + bt)/(1 + ct) through three points. That is the exact form of a solution
    /// when one number in its equations changes, so it ends at once there, even across a pole.
    fn root(&mut self, aim: &Aim, order: &[usize], start: f64, scale: f64) -> Option<Root> {
        let mut points = FIRST_STEPS.map(|step| self.miss(aim, order, start + step * scale));
        for iteration in 0..MOST_ITERATIONS {
            let [(t0, g0), (t1, g1), (t2, g2)] = points;
            let first_slope = (g1 - g0) / (t1 - t0);
            let bend = ((g2 - g0) / (t2 - t0) - first_slope) / (g2 - g1);
            let next = t0 - g0 / (first_slope - g1 * bend);
            if !next.is_finite() {
                return None;
            }
            let point = self.miss(aim, order, next);
            if point.1.abs() <= aim.tolerance.min(ROOT_ACCURACY * aim.value.abs().max(1.0)) {
                return Some(Root {
                    amount: next,
                    is_only_one: iteration == 0,
                });
            }
            points = [point, points[0], points[1]];
        }
        None
    }

    /// The amounts round `amount` at which every aim is met, as far as a straight line tells.
    fn range_near(&mut self, amount: f64, scale: f64) -> Option<(f64, f64)> {
        let step = SLOPE_STEP * scale;
        self.run(amount + step);
        let ahead: Vec<f64> = self
            .solver
            .aims
            .iter()
            .map(|aim| self.values[aim.cell])
            .collect();
        self.run(amount);
        let mut low = f64::NEG_INFINITY;
        let mut high = f64::INFINITY;
        for (aim, ahead) in self.solver.aims.iter().zip(ahead) {
            let miss = self.values[aim.cell] - aim.value;
            let slope = (ahead - self.values[aim.cell]) / step;
            // An entry that the slip hardly moves says nothing of its size.
            if slope.abs() * scale <= aim.tolerance {
                continue;
            }
            let ends = [-aim.tolerance, aim.tolerance].map(|end| amount + (end - miss) / slope);
            low = low.max(ends[0].min(ends[1]));
            high = high.min(ends[0].max(ends[1]));
        }
        if !low.is_finite() || !high.is_finite() || low > high + step {
            return None;
        }
        Some((low - step, high + step))
    }

    fn meets_every_aim(&mut self, amount: f64) -> bool {
        self.run(amount);
        self.solver.aims.iter().all(|aim| aim.is_met(&self.values))
    }

    fn size_near(&mut self, amount: f64, scale: f64) -> Option<Size> {
        let (low, high) = self.range_near(amount, scale)?;
        let cell = &self.solver.tape.cells()[self.place];
        let grids = denominators(cell, self.solver.last_decimal);
        let sizes = grids
            .into_iter()
            .filter_map(|denominator| self.size_on_grid(cell, denominator, low, high));
        let best = sizes.max_by(|a, b| a.chance.total_cmp(&b.chance));
        let turned = -2.0 * cell.value;
        if (low..=high).contains(&turned) && turned != 0.0 && self.meets_every_aim(turned) {
            let chance = odds::SIGN_SLIP + best.map_or(0.0, |best| best.chance);
            return Some(Size {
                chance,
                value: Some(-cell.trace.value()),
            });
        }
        best
    }

    /// People slip to a number with the same denominator, or as many decimals.
    fn size_on_grid(&mut self, cell: &Cell, denominator: i64, low: f64, high: f64) -> Option<Size> {
        let per_one = denominator as f64;
        let right = (cell.value * per_one).round();
        let first = ((cell.value + low) * per_one).ceil();
        let last = ((cell.value + high) * per_one).floor();
        if last - first >= MOST_CANDIDATES {
            let middle = (first + last) / 2.0;
            let chance =
                (last - first) * odds::chance_of_slip((middle - right).abs().floor() + 0.5);
            if !self.meets_every_aim(middle / per_one - cell.value) {
                return None;
            }
            return Some(Size {
                chance: chance.min(MOST_CHANCE_OF_RANGE),
                value: None,
            });
        }
        let mut fitting = Vec::new();
        for numerator in first as i64..=last as i64 {
            if numerator as f64 != right
                && self.meets_every_aim(numerator as f64 / per_one - cell.value)
            {
                fitting.push(numerator);
            }
        }
        let chance = fitting
            .iter()
            .map(|&numerator| odds::chance_of_slip((numerator as f64 - right).abs()))
            .sum();
        match fitting[..] {
            [] => None,
            [only] => Some(Size {
                chance,
                value: Number::from(only).over(&denominator.into()),
            }),
            _ => Some(Size {
                chance,
                value: None,
            }),
        }
    }
}

/// What a slipped value of this cell may be a whole number of parts of.
fn denominators(cell: &Cell, last_decimal: Option<i32>) -> Vec<i64> {
    let mut denominators = Vec::new();
    let mut numbers = cell.trace.terms();
    numbers.push(cell.trace.value());
    if numbers.iter().all(|number| number.is_exact())
        && let Some(common) = Number::common_denominator(numbers).to_i64()
        && common <= LARGEST_DENOMINATOR
    {
        // Halves and fifths are worked as decimals.
        let mut powers = (0..=LARGEST_DENOMINATOR.ilog10()).map(|places| 10i64.pow(places));
        denominators.push(powers.find(|power| power % common == 0).unwrap_or(common));
    }
    if let Some(last) = last_decimal
        && !cell.is_whole
        && last.unsigned_abs() <= LARGEST_DENOMINATOR.ilog10()
    {
        denominators.push(10i64.pow(last.unsigned_abs()));
    }
    denominators
}
