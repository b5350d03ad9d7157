//! A dual simplex method for "choose as few columns as possible", with rows that come and go.
//!
//! It is made for branch and cut, which needs the duals at every pivot, rows that can be removed,
//! and a cheap copy that resumes from its basis. Nothing here is trusted: the duals are only a
//! suggestion, which [`super::certificate`] checks in integers.

use std::rc::Rc;

const INFEASIBLE: f64 = 1e-6;
const SMALLEST_PIVOT: f64 = 1e-6;
const DUAL_SLACK: f64 = 1e-8;
/// Costs differ by up to this much, which keeps the method from cycling among ties.
const PERTURBATION: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    AtLeast,
    AtMost,
    Exactly,
}

/// A limit on how many of some columns are chosen.
#[derive(Clone)]
pub struct Row {
    /// In ascending order.
    pub columns: Rc<[u32]>,
    pub sense: Sense,
    pub count: u32,
    /// A row that the others imply for whole solutions, so that it may be dropped.
    pub optional: bool,
}

impl Row {
    /// The factor that turns the row into an "at least".
    pub fn sign(&self) -> f64 {
        if self.sense == Sense::AtMost { -1.0 } else { 1.0 }
    }

    fn contains(&self, column: usize) -> bool {
        self.columns.binary_search_by_key(&column, |&member| member as usize).is_ok()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Variable {
    Column(usize),
    Slack(usize),
}

/// A basic variable, with its row of the basis inverse.
#[derive(Clone)]
struct Basic {
    variable: Variable,
    value: f64,
    inverse: Vec<f64>,
    /// The squared length of `inverse`, for steepest-edge pricing.
    norm: f64,
}

#[derive(Clone)]
pub struct Simplex {
    pub rows: Vec<Row>,
    basis: Vec<Basic>,
    pub duals: Vec<f64>,
    reduced_costs: Vec<f64>,
    /// Whether each column may be chosen. One may be forbidden at any time, but never allowed again.
    pub allowed: Vec<bool>,
    /// What the caller calls each column. Columns are renumbered as forbidden ones are dropped.
    names: Rc<[usize]>,
}

impl Simplex {
    pub fn new(columns: usize, rng: &mut fastrand::Rng) -> Self {
        let (rows, basis, duals) = Default::default();
        let reduced_costs = (0..columns).map(|_| 1.0 + PERTURBATION * rng.f64()).collect();
        Self { rows, basis, duals, reduced_costs, allowed: vec![true; columns], names: (0..columns).collect() }
    }

    /// About how many numbers a pivot touches.
    pub fn size(&self) -> usize {
        let entries: usize = self.rows.iter().map(|row| row.columns.len()).sum();
        self.rows.len().pow(2) + entries + 4 * self.allowed.len()
    }

    /// The value of the duals: a lower bound, up to rounding.
    pub fn objective(&self) -> f64 {
        let terms = self.rows.iter().zip(&self.duals);
        terms.map(|(row, dual)| row.sign() * f64::from(row.count) * dual).sum()
    }

    /// The name and the value of each column that the solution uses.
    pub fn support(&self) -> Vec<(usize, f64)> {
        let used = self.basis.iter().filter_map(|basic| match basic.variable {
            Variable::Column(column) if basic.value > INFEASIBLE => Some((self.names[column], basic.value)),
            _ => None,
        });
        used.collect()
    }

    /// The allowed columns whose names pass a test.
    pub fn columns_where(&self, mut test: impl FnMut(usize) -> bool) -> Rc<[u32]> {
        (0_u32..)
            .zip(self.names.iter().zip(&self.allowed))
            .filter(|&(_, (&name, &allowed))| allowed && test(name))
            .map(|(column, _)| column)
            .collect()
    }

    /// The name and the reduced cost of each allowed column.
    pub fn reduced_costs(&self) -> impl Iterator<Item = (usize, f64)> {
        let allowed = (0..self.names.len()).filter(|&column| self.allowed[column]);
        allowed.map(|column| (self.names[column], self.reduced_costs[column]))
    }

    pub fn add_row(&mut self, row: Row) {
        let mut inverse = vec![0.0; self.rows.len() + 1];
        let mut sum = 0.0;
        for basic in &mut self.basis {
            basic.inverse.push(0.0);
            if matches!(basic.variable, Variable::Column(column) if row.contains(column)) {
                add_scaled(&mut inverse, row.sign(), &basic.inverse);
                sum += basic.value;
            }
        }
        inverse[self.rows.len()] = -1.0;
        self.basis.push(Basic {
            variable: Variable::Slack(self.rows.len()),
            value: row.sign() * (sum - f64::from(row.count)),
            norm: squared_length(&inverse),
            inverse,
        });
        self.duals.push(0.0);
        self.rows.push(row);
    }

    /// Drops the optional rows that the solution does not lean on.
    pub fn drop_idle_rows(&mut self) {
        for place in (0..self.basis.len()).rev() {
            let Variable::Slack(row) = self.basis[place].variable else { continue };
            if !self.rows[row].optional {
                continue;
            }
            self.basis.swap_remove(place);
            self.rows.swap_remove(row);
            self.duals.swap_remove(row);
            for basic in &mut self.basis {
                basic.inverse.swap_remove(row);
                if basic.variable == Variable::Slack(self.rows.len()) {
                    basic.variable = Variable::Slack(row);
                }
            }
        }
    }

    /// Drops the forbidden columns, once there are enough of them to pay for it.
    pub fn drop_forbidden_columns(&mut self) {
        let mut keep = self.allowed.clone();
        for basic in &self.basis {
            if let Variable::Column(column) = basic.variable {
                keep[column] = true;
            }
        }
        let kept: Vec<_> = (0..keep.len()).filter(|&column| keep[column]).collect();
        if kept.len() * 10 > keep.len() * 9 {
            return;
        }
        let mut renumbered = vec![None; keep.len()];
        for (new, &old) in (0_u32..).zip(&kept) {
            renumbered[old] = Some(new);
        }
        for row in &mut self.rows {
            row.columns = row.columns.iter().filter_map(|&old| renumbered[old as usize]).collect();
        }
        for basic in &mut self.basis {
            if let Variable::Column(column) = &mut basic.variable {
                *column = kept.partition_point(|old| old < column);
            }
        }
        self.reduced_costs = kept.iter().map(|&old| self.reduced_costs[old]).collect();
        self.allowed = kept.iter().map(|&old| self.allowed[old]).collect();
        self.names = kept.iter().map(|&old| self.names[old]).collect();
    }

    /// Takes one step towards the optimum, or returns `false` when there. If the rows cannot be
    /// met, each step raises the objective without end.
    pub fn pivot(&mut self) -> bool {
        let Some(place) = self.leaving() else { return false };
        // Seen from this side, the variables that can repair the leaving one have positive rates.
        let side = self.basis[place].value.signum();
        let slack_rates: Vec<_> = self.basis[place].inverse.iter().map(|x| -side * x).collect();
        let mut rates = vec![0.0; self.allowed.len()];
        for (row, rate) in self.rows.iter().zip(&slack_rates) {
            if rate.abs() > 1e-11 {
                let rate = -rate * row.sign();
                for &column in row.columns.iter() {
                    rates[column as usize] += rate;
                }
            }
        }
        let entering = self.entering(&rates, &slack_rates);
        let step = entering.map_or(100.0 / self.basis[place].value.abs(), |(_, step)| step);
        add_scaled(&mut self.reduced_costs, -step, &rates);
        add_scaled(&mut self.duals, -step, &slack_rates);
        if let Some((variable, _)) = entering {
            self.exchange(place, variable);
        }
        true
    }

    fn may_be_positive(&self, variable: Variable) -> bool {
        match variable {
            Variable::Column(column) => self.allowed[column],
            Variable::Slack(row) => self.rows[row].sense != Sense::Exactly,
        }
    }

    fn leaving(&self) -> Option<usize> {
        let broken = self.basis.iter().enumerate().filter(|(_, basic)| {
            basic.value < -INFEASIBLE || basic.value > INFEASIBLE && !self.may_be_positive(basic.variable)
        });
        let steepness = broken.map(|(place, basic)| (place, basic.value.powi(2) / basic.norm));
        steepness.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(place, _)| place)
    }

    /// Harris's ratio test: of the variables that nearly tie, the one with the largest pivot.
    fn entering(&self, rates: &[f64], slack_rates: &[f64]) -> Option<(Variable, f64)> {
        let mut limit = f64::INFINITY;
        let mut close = Vec::new();
        let mut consider = |variable, cost: f64, rate: f64| {
            #[expect(clippy::needless_bitwise_bool, reason = "each test alone is a branch that predicts badly")]
            if (rate > SMALLEST_PIVOT) & (cost <= limit * rate) && self.may_be_positive(variable) {
                limit = limit.min((cost.max(0.0) + DUAL_SLACK) / rate);
                close.push((variable, cost.max(0.0) / rate, rate));
            }
        };
        for (row, (&dual, &rate)) in self.duals.iter().zip(slack_rates).enumerate() {
            consider(Variable::Slack(row), dual, rate);
        }
        for (column, (&cost, &rate)) in self.reduced_costs.iter().zip(rates).enumerate() {
            consider(Variable::Column(column), cost, rate);
        }
        let tied = close.into_iter().filter(|&(_, step, _)| step <= limit);
        tied.max_by(|a, b| a.2.total_cmp(&b.2)).map(|(variable, step, _)| (variable, step))
    }

    fn exchange(&mut self, place: usize, entering: Variable) {
        let entries: Vec<(usize, f64)> = match entering {
            Variable::Slack(row) => vec![(row, -1.0)],
            Variable::Column(column) => (self.rows.iter().enumerate())
                .filter(|(_, row)| row.contains(column))
                .map(|(index, row)| (index, row.sign()))
                .collect(),
        };
        let rate = |basic: &Basic| -> f64 { entries.iter().map(|&(row, sign)| sign * basic.inverse[row]).sum() };
        let mut pivot = self.basis.swap_remove(place);
        let scale = rate(&pivot).recip();
        pivot.variable = entering;
        pivot.value *= scale;
        pivot.norm *= scale * scale;
        for entry in &mut pivot.inverse {
            *entry *= scale;
        }
        for basic in &mut self.basis {
            let rate = rate(basic);
            if rate.abs() > 1e-11 {
                basic.value -= rate * pivot.value;
                add_scaled(&mut basic.inverse, -rate, &pivot.inverse);
                basic.norm = squared_length(&basic.inverse);
            }
        }
        self.basis.push(pivot);
    }
}

fn add_scaled(sum: &mut [f64], factor: f64, addend: &[f64]) {
    for (sum, addend) in sum.iter_mut().zip(addend) {
        *sum += factor * addend;
    }
}

fn squared_length(vector: &[f64]) -> f64 {
    // Separate running sums let the compiler use vector instructions.
    let (chunks, rest) = vector.as_chunks::<8>();
    let mut sums = [0.0; 8];
    for chunk in chunks {
        for (sum, x) in sums.iter_mut().zip(chunk) {
            *sum += x * x;
        }
    }
    sums.iter().sum::<f64>() + rest.iter().map(|x| x * x).sum::<f64>()
}
