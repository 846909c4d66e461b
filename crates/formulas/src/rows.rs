//! The positions that a formula has to fit: a sample of the table, and counterexamples.

use grundy_base::Result;

use crate::lanes::{Lanes, WIDTH};
use crate::summands::nim_heaps;
use crate::term::Node;
use crate::{Problem, Target};

/// Larger coordinates and values would leave no room for arithmetic in a lane.
const LARGEST: u64 = 1 << 26;

/// The number of a row.
pub type Row = u32;

#[derive(Clone)]
pub struct Rows {
    dimension: usize,
    target: Target,
    /// Coordinates that are taken out of the values by xor.
    pub heaps: Vec<usize>,
    positions: Vec<i32>,
    /// For outcomes, 1 at a P-position and 0 elsewhere.
    values: Vec<i32>,
    /// Every row. Any beginning is a sample, with counterexamples and many small positions.
    pub order: Vec<Row>,
    /// How many of them are counterexamples, which come first.
    pub counterexamples: usize,
}

impl Rows {
    fn new(problem: &Problem, heaps: Vec<usize>) -> Self {
        let (dimension, target) = (problem.file.rules().dimension(), problem.target);
        Self {
            dimension,
            target,
            heaps,
            positions: Vec::new(),
            values: Vec::new(),
            order: Vec::new(),
            counterexamples: 0,
        }
    }

    /// About `most` rows at most: a smaller box, and random rows and P-positions from outside it.
    pub fn sample(problem: &Problem, most: u64) -> Result<Self> {
        let (table, mut rows) = (problem.table, Self::new(problem, nim_heaps(problem)));
        let mut random = fastrand::Rng::with_seed(1);
        let size = |position: &[u64]| position.iter().copied().max().unwrap_or(0);
        let (mut of_size, mut zeros) = (vec![0; 1 << 16], 0);
        table.for_each_row(|position, value| {
            of_size[size(position).min(0xffff) as usize] += 1;
            zeros += u64::from(value == 0);
            problem.budget.check_time()
        })?;
        let mut inside = 0;
        let side = of_size.iter().take_while(|&&count| {
            inside += count;
            inside <= most / 2
        });
        let side = side.count() as u64;
        table.for_each_row(|position, value| {
            if table.rows() <= most
                || size(position) < side
                || random.u64(..table.rows()) < most / 3
                || value == 0 && random.u64(..zeros) < most / 6
            {
                rows.push(position, value);
            }
            problem.budget.check_time()
        })?;
        let mut order = Vec::from_iter(0..rows.values.len() as Row);
        order.sort_by_cached_key(|&row| rows.size(row));
        let key = |(rank, row): (usize, Row)| {
            let root = ((rank + 4) as f64).sqrt();
            ((random.f64() * root * root.sqrt()).to_bits(), row)
        };
        let mut keyed = Vec::from_iter(order.into_iter().enumerate().map(key));
        keyed.sort_unstable();
        rows.order = keyed.into_iter().map(|(_, row)| row).collect();
        Ok(rows)
    }

    fn push(&mut self, position: &[u64], value: u64) -> bool {
        let value = if self.target == Target::Outcome { (value == 0).into() } else { value };
        let value = self.heaps.iter().fold(value, |rest, &heap| rest ^ position[heap]);
        let fits = position.len() == self.dimension
            && position.iter().chain([&value]).all(|&number| number <= LARGEST);
        if fits {
            self.positions.extend(position.iter().map(|&coordinate| coordinate as i32));
            self.values.push(value as i32);
        }
        fits
    }

    /// Puts a counterexample first, and says whether it is small enough for that.
    pub fn add(&mut self, position: &[u64], value: u64) -> bool {
        let fits = self.push(position, value);
        if fits {
            self.order.insert(0, self.order.len() as Row);
            self.counterexamples += 1;
        }
        fits
    }

    pub fn position(&self, row: Row) -> &[i32] {
        &self.positions[row as usize * self.dimension..][..self.dimension]
    }

    /// The position as a table takes it.
    pub fn tuple(&self, row: Row) -> Vec<u64> {
        self.position(row).iter().map(|&coordinate| coordinate as u64).collect()
    }

    pub fn size(&self, row: Row) -> i32 {
        self.position(row).iter().copied().max().unwrap_or(0)
    }

    pub fn value(&self, row: Row) -> i32 {
        self.values[row as usize]
    }

    /// The values of the first rows, which repeat if there are too few.
    pub fn values(&self, rows: &[Row]) -> Lanes {
        std::array::from_fn(|lane| self.value(rows[lane % rows.len()]))
    }

    /// The coordinates of the first rows, which repeat if there are too few.
    pub fn block(&self, rows: &[Row]) -> Vec<Lanes> {
        let mut block = vec![[0; WIDTH]; self.dimension];
        let rows = &rows[..rows.len().min(WIDTH)];
        for (index, lanes) in block.iter_mut().enumerate().filter(|_| !rows.is_empty()) {
            for (lane, &row) in lanes.iter_mut().zip(rows) {
                *lane = self.positions[row as usize * self.dimension + index];
            }
            (rows.len()..WIDTH).for_each(|lane| lanes[lane] = lanes[lane - rows.len()]);
        }
        block
    }

    /// Each of the rows, with the value of the term there.
    pub fn evaluate(&self, term: &Node, rows: &[Row]) -> impl Iterator<Item = (Row, i32)> {
        rows.chunks(WIDTH).flat_map(|rows| rows.iter().copied().zip(term.at(&self.block(rows))))
    }

    /// Those of the rows at which a condition does not hold.
    pub fn failing(&self, condition: &Node, rows: &[Row]) -> Vec<Row> {
        self.evaluate(condition, rows)
            .filter(|&(_, holds)| holds != 1)
            .map(|(row, _)| row)
            .collect()
    }

    /// Those of the rows at which the term is wrong.
    pub fn misfits(&self, term: &Node, rows: &[Row]) -> impl Iterator<Item = Row> {
        self.evaluate(term, rows)
            .filter(|&(row, value)| value != self.value(row))
            .map(|(row, _)| row)
    }

    /// The first row of the whole table at which the term is wrong.
    pub fn misfit_in_table(
        &self,
        problem: &Problem,
        term: &Node,
    ) -> Result<Option<(Vec<u64>, u64)>> {
        let (mut batch, all) =
            (Self::new(problem, self.heaps.clone()), Vec::from_iter(0..WIDTH as Row));
        let test = |batch: &mut Self| {
            let row = batch.misfits(term, &all[..batch.values.len()]).next();
            let found = row.map(|row| batch.tuple(row));
            batch.positions.clear();
            batch.values.clear();
            found
        };
        let stop = problem.table.for_each_row(|position, value| {
            batch.push(position, value);
            if batch.values.len() < WIDTH {
                return Ok(());
            }
            problem.budget.check_time().map_err(Err)?;
            test(&mut batch).map_or(Ok(()), |position| Err(Ok(position)))
        });
        let position = stop.err().transpose()?.or_else(|| test(&mut batch));
        Ok(position
            .and_then(|position| problem.table.get(&position).map(|value| (position, value))))
    }
}
