//! The rules of flight, written once for the judge, the solver and the generator.

pub const ROWS: usize = 7;
pub const COLUMNS: usize = 32;
pub const MIDDLE: usize = 3;
pub const LAST: usize = COLUMNS - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Level,
    Up,
    Down,
}

impl Mark {
    pub const ALL: [Self; 3] = [Self::Level, Self::Up, Self::Down];

    pub fn from_char(c: char) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| mark.symbol() == c)
    }

    pub fn symbol(self) -> char {
        ['-', '/', '\\'][self as usize]
    }

    pub fn mirrored(self) -> Self {
        [Self::Level, Self::Down, Self::Up][self as usize]
    }

    /// The step table: how many rows below this mark the next one lies, if it may follow.
    pub fn drop_to(self, next: Self) -> Option<isize> {
        match (self, next) {
            (Self::Level, Self::Level) => Some(0),
            (Self::Up, Self::Down) | (Self::Down, Self::Up) => None,
            (Self::Up, _) | (_, Self::Up) => Some(-1),
            (Self::Down, _) | (_, Self::Down) => Some(1),
        }
    }
}

/// One column's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub row: usize,
    pub mark: Mark,
}

impl Step {
    /// Both ends of a flight count as this.
    pub const END: Self = Self { row: MIDDLE, mark: Mark::Level };

    /// Where `mark` lies if it follows this step, within the field.
    pub fn then(self, mark: Mark) -> Option<Self> {
        let row = self.row.checked_add_signed(self.mark.drop_to(mark)?)?;
        (row < ROWS).then_some(Self { row, mark })
    }

    pub fn leads_to(self, next: Self) -> bool {
        self.then(next.mark) == Some(next)
    }
}

/// A step for every column, the two ends included.
pub type Flight = [Step; COLUMNS];

/// The legal flight of least total `cost(column, step)`, where `None` bars a step.
/// If there is none, the error is the first column that no flight reaches.
pub fn cheapest(mut cost: impl FnMut(usize, Step) -> Option<usize>) -> Result<Flight, usize> {
    // For each column, row and mark: the least cost of getting there, and the step before.
    let mut reached = [[[None::<(usize, Step)>; 3]; ROWS]; COLUMNS];
    reached[0][MIDDLE][Mark::Level as usize] = Some((0, Step::END));
    for column in 1..COLUMNS {
        let mut is_reached = false;
        for mark in Mark::ALL {
            for row in 0..ROWS {
                let Some((spent, _)) = reached[column - 1][row][mark as usize] else { continue };
                let from = Step { row, mark };
                for to in Mark::ALL.into_iter().filter_map(|next| from.then(next)) {
                    let price = if column == LAST { (to == Step::END).then_some(0) } else { cost(column, to) };
                    let Some(total) = price.map(|price| spent + price) else { continue };
                    let best = &mut reached[column][to.row][to.mark as usize];
                    if best.is_none_or(|(known, _)| total < known) {
                        *best = Some((total, from));
                    }
                    is_reached = true;
                }
            }
        }
        if !is_reached {
            return Err(column);
        }
    }
    let mut flight = [Step::END; COLUMNS];
    for column in (1..COLUMNS).rev() {
        let Step { row, mark } = flight[column];
        flight[column - 1] = reached[column][row][mark as usize].ok_or(column)?.1;
    }
    Ok(flight)
}
