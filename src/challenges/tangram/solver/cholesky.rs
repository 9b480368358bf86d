//! Solves a symmetric, positive semi-definite system whose entries lie mostly near the diagonal.

/// A pivot below this share of its first value belongs to a row that repeats earlier ones.
const DEPENDENT: f64 = 1e-11;

/// The lower triangle of a matrix.
pub struct Symmetric {
    rows: Vec<Vec<f64>>,
    /// Each row is zero before this column, and so is that row of the factor.
    starts: Vec<usize>,
}

impl Symmetric {
    pub fn zero(size: usize) -> Self {
        Self { rows: (1..=size).map(|length| vec![0.0; length]).collect(), starts: (0..size).collect() }
    }

    /// Adds `amount` wherever both the row and the column are among `indices`, which ascend.
    pub fn add_to_pairs(&mut self, indices: &[usize], amount: f64) {
        for (position, &row) in indices.iter().enumerate() {
            self.starts[row] = self.starts[row].min(indices[0]);
            indices[..=position].iter().for_each(|&column| self.rows[row][column] += amount);
        }
    }

    /// The vector that the matrix maps to `values`, with zero for each dependent row.
    pub fn solve(mut self, mut values: Vec<f64>) -> Vec<f64> {
        self.factorise();
        let rows = self.rows.iter().zip(self.starts).enumerate();
        for (index, (row, start)) in rows.clone() {
            values[index] = (values[index] - dot(&row[start..index], &values[start..index])) / row[index];
        }
        for (index, (row, start)) in rows.rev() {
            values[index] /= row[index];
            (start..index).for_each(|column| values[column] -= row[column] * values[index]);
        }
        values
    }

    fn factorise(&mut self) {
        for (index, &start) in self.starts.iter().enumerate() {
            let (above, rest) = self.rows.split_at_mut(index);
            let row = &mut rest[0];
            for (column, other) in above.iter().enumerate().skip(start) {
                let shared = start.max(self.starts[column])..column;
                row[column] = (row[column] - dot(&row[shared.clone()], &other[shared])) / other[column];
            }
            let pivot = row[index] - dot(&row[start..index], &row[start..index]);
            row[index] = if pivot > DEPENDENT * row[index] { pivot.sqrt() } else { f64::INFINITY };
        }
    }
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_solves_a_system_in_which_a_row_is_repeated() {
        let mut matrix = Symmetric::zero(4);
        matrix.add_to_pairs(&[0, 1, 3], 4.0);
        matrix.add_to_pairs(&[2, 3], 1.0);
        matrix.add_to_pairs(&[3], 9.0);
        assert_eq!(matrix.solve(vec![16.0, 16.0, 5.0, 48.0]), [1.0, 0.0, 2.0, 3.0]);
    }
}
