//! Times the tangram solver in-process: `cargo bench --bench solver -- [BOARDS [SEED]]`.
//!
//! Exits 1 if a recorded board is answered wrongly or a best minimum is left unproved.

use std::collections::HashSet;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fs, iter};

use golfcheck::internals::cells::{Cells, HEIGHT, WIDTH};
use golfcheck::internals::families::FAMILIES;
use golfcheck::internals::piece::Piece;
use golfcheck::internals::{Random, solver};

const RECORDED: &str = include_str!("../tests/data/boards.tsv");
const DEFAULT_BOARDS: u64 = 10_000;
const DEFAULT_SEED: u64 = 1;
/// A longer time may be another process's doing, so it is taken twice more and the least counts.
const SUSPECT: Duration = Duration::from_millis(1);

#[derive(Default)]
struct Timings {
    times: Vec<Duration>,
    worst: Duration,
    slowest: String,
}

impl Timings {
    fn time<T>(&mut self, kind: &str, holes: Cells, work: impl Fn(Cells) -> T) -> T {
        let once = || {
            let started = Instant::now();
            (black_box(work(black_box(Cells::BOARD - holes))), started.elapsed())
        };
        let (answer, first) = once();
        let time = if first > SUSPECT { first.min(once().1).min(once().1) } else { first };
        if time > self.worst {
            (self.worst, self.slowest) = (time, format!("{kind}: {}", listed(holes)));
        }
        self.times.push(time);
        answer
    }

    fn print(mut self, title: &str) {
        self.times.sort();
        let Some(median) = self.times.get(self.times.len() / 2) else { return };
        let [median, worst] = [median, &self.worst].map(|time| time.as_secs_f64() * 1000.0);
        println!("{title:28}{:7} boards, median {median:.3} ms, worst {worst:.3} ms", self.times.len());
        println!("  slowest, {}", self.slowest);
    }
}

fn listed(holes: Cells) -> String {
    holes.iter().map(|(x, y)| format!("({x},{y})")).collect::<Vec<_>>().join(", ")
}

struct Board {
    family: &'static str,
    holes: Cells,
    /// The best minimum where it is on record, or `-` for no tiling.
    expected: Option<&'static str>,
}

fn recorded_board(row: &'static str) -> Board {
    let fields: Vec<&str> = row.split('\t').collect();
    let numbers: Vec<usize> = fields[3].split(['(', ',', ')']).filter_map(|number| number.parse().ok()).collect();
    let holes = numbers.chunks(2).map(|hole| (hole[0], hole[1])).collect();
    Board { family: fields[0], holes, expected: Some(fields[2]) }
}

fn fresh_board(mut random: Random) -> Board {
    let family = random.pick(&FAMILIES);
    Board { family: family.name, holes: (family.holes)(&mut random), expected: None }
}

/// Returns how many boards failed.
fn time_boards(title: &str, boards: impl Iterator<Item = Board>) -> usize {
    let (mut deciding, mut optimising, mut failures) = (Timings::default(), Timings::default(), 0);
    for Board { family, holes, expected } in boards {
        let mut answer = "-".to_owned();
        if deciding.time(family, holes, solver::tile).is_ok()
            && let Ok(best) = optimising.time(family, holes, solver::best)
        {
            answer = best.tiling.minimum().to_string();
            if best.tiling.minimum() < best.upper_bound {
                println!("UNPROVED, from {answer} to {}: {}", best.upper_bound, listed(holes));
                failures += 1;
            }
        }
        if let Some(expected) = expected.filter(|&expected| expected != answer) {
            println!("WRONG, {answer} for {expected}: {}", listed(holes));
            failures += 1;
        }
    }
    deciding.print(&format!("{title}, deciding"));
    optimising.print(&format!("{title}, best minimum"));
    failures
}

/// Every set of four connected cells.
fn tetrominoes() -> HashSet<Cells> {
    let each = |cells: Cells| cells.iter().map(|(x, y)| Cells::at(x, y));
    (1..4).fold(each(Cells::BOARD).collect(), |shapes, _| {
        shapes.into_iter().flat_map(|shape| each(shape.grown() - shape).map(move |cell| shape | cell)).collect()
    })
}

fn scattered_flaw(mut random: Random) -> Cells {
    let (count, mut holes) = (4 * random.within(1..=3), Cells::EMPTY);
    while holes.len() < count {
        holes |= Cells::at(random.below(WIDTH), random.below(HEIGHT));
    }
    holes
}

/// Splits a board of nothing but one letter, less each of `flaws`.
fn time_splits(flaws: impl Iterator<Item = Cells>) {
    let mut splitting = Timings::default();
    for holes in flaws {
        for piece in Piece::ALL {
            let _ = splitting.time(&piece.letter().to_string(), holes, |patch| solver::split(patch, piece));
        }
    }
    splitting.print("one letter, splitting");
}

/// Known only on Linux.
fn peak_memory() -> Option<String> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    status.lines().find_map(|line| Some(line.strip_prefix("VmHWM:")?.trim().to_owned()))
}

fn main() -> ExitCode {
    // Cargo adds `--bench`.
    let numbers: Result<Vec<u64>, _> =
        env::args().skip(1).filter(|word| word != "--bench").map(|word| word.parse()).collect();
    let (count, seed) = match numbers.as_deref() {
        Ok([]) => (DEFAULT_BOARDS, DEFAULT_SEED),
        Ok(&[count]) => (count, DEFAULT_SEED),
        Ok(&[count, seed]) => (count, seed),
        _ => {
            eprintln!("usage: cargo bench --bench solver -- [BOARDS [SEED]]");
            return ExitCode::from(2);
        }
    };
    let streams = || (0..count).map(|stream| Random::new(seed, stream));
    let failures = time_boards("boards.tsv", RECORDED.lines().skip(1).map(recorded_board))
        + time_boards("fresh", streams().map(fresh_board));
    time_splits(iter::once(Cells::EMPTY).chain(tetrominoes()).chain(streams().map(scattered_flaw)));
    if let Some(peak) = peak_memory() {
        println!("peak memory: {peak}");
    }
    ExitCode::from(u8::from(failures > 0))
}
