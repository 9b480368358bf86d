//! Limits on work. They count steps, not time, so that every run gives the same answer.

/// The work or the memory allowed ran out. What was learnt is kept for the next attempt.
#[derive(Debug)]
pub struct Unfinished;

/// The steps left. A step is about the work of trying one piece in one place.
pub struct Budget(pub usize);

impl Budget {
    /// Pays for work about to be done. The last payment may overdraw, so every budget buys something.
    pub fn spend(&mut self, steps: usize) -> Result<(), Unfinished> {
        if self.0 == 0 {
            return Err(Unfinished);
        }
        self.charge(steps);
        Ok(())
    }

    /// Pays for work that cannot be left half done.
    pub fn charge(&mut self, steps: usize) {
        self.0 = self.0.saturating_sub(steps);
    }
}
