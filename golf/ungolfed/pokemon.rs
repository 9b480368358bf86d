//! The readable twin of `golf/pokemon.rs`. `golf/pokemon.md` explains both.

/// The defending types, in the order that the chart was packed for. Type 0 is "no second type", neutral to everything.
const TYPES: [&str; 19] = [
    "", "Ice", "Grass", "Water", "Steel", "Fairy", "Fighting", "Fire", "Bug", "Dark", "Psychic", "Dragon", "Poison",
    "Ground", "Electric", "Ghost", "Fly", "Normal", "Rock",
];

/// The type chart. Each byte was chosen so that `effect` hashes it to the right value for every cell that reads it.
const CHART: &[u8; 64] =
    b"*b37O/9%C7v(^-0\x19^c,}PbtK*\x122\x1e4-YHN&;*h*\x1d\x13/\x134dg%0\x7fTB\x1dN9E^#\x07\x7f\x0fgk\x1a\x1a6";

/// How one type takes one attack, as a factor to be multiplied by that of the other type: 2 is immune, 3 resists, 6 is
/// neutral, and 7 is weak. The attacks are numbered 43 to 60, in an order of their own that never shows in the output.
fn effect(defender: usize, attack: usize) -> usize {
    let byte = CHART[attack ^ (defender % 8 * 8)] as usize;
    let hash = defender * attack % byte % 17 / 4;
    // For the hashes 0 to 4 this gives 6, 7, 6, 3, 2.
    (6 - hash) | 2
}

/// The resistances (immunities included) and the weaknesses of a pair of types.
fn count(first: usize, second: usize) -> (f64, f64) {
    let mut tally = [0.0; 3];
    for attack in 43..61 {
        // The product is at most 18 for a resistance, 21 or 36 for a neutral hit, and 42 or 49 for a weakness.
        tally[effect(first, attack) * effect(second, attack) / 19] += 1.0;
    }
    let [resistances, _neutral, weaknesses] = tally;
    (resistances, weaknesses)
}

/// A row's place in the order: better ratios get lower ranks, and within a ratio so do higher counts.
fn rank(resistances: f64, weaknesses: f64) -> usize {
    (weaknesses / resistances * 200.0 - weaknesses) as usize
}

fn main() {
    for wanted in 0..999 {
        for (first, first_name) in TYPES.iter().enumerate() {
            for (second, second_name) in TYPES[..first].iter().enumerate() {
                let (resistances, weaknesses) = count(first, second);
                if rank(resistances, weaknesses) == wanted {
                    let slash = if second == 0 { "" } else { "/" };
                    let ratio = resistances / weaknesses;
                    println!("{first_name}{slash}{second_name} -> {resistances}/{weaknesses} = {ratio}");
                }
            }
        }
    }
}
