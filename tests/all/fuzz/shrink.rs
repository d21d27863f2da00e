//! Shrinks a failing kernel by delta debugging (Zeller and Hildebrandt, 2002): it cuts statements, in ever shorter runs,
//! and keeps each cut after which the kernel still fails in the same way.

use super::TestCase;
use super::generator::{Cut, Cuts, Uniformity};
use super::module::generate;
use std::ops::Range;

/// Two failures count as the same if their messages agree in so many leading characters.
const SIGNATURE_LENGTH: usize = 8;

struct Shrinker<'a> {
    seed: u64,
    failure: &'a str,
    cuts: Cuts,
    /// The kernel with those cuts.
    smallest: TestCase,
}

pub fn shrink(seed: u64, failure: &str) -> TestCase {
    let mut shrinker = Shrinker { seed, failure, cuts: Cuts::new(), smallest: generate(seed, &Cuts::new()) };
    let count = shrinker.smallest.statement_count;
    let run_lengths = (0..=count.ilog2()).rev().map(|exponent| 1 << exponent);
    for length in run_lengths.chain([1]) {
        for start in (0..count).step_by(length).rev() {
            shrinker.try_cut(start..start + length, Cut::Constant);
        }
    }

    // A statement may matter only in that its value is no constant.
    for cut in [Cut::Input(Uniformity::Divergent), Cut::Input(Uniformity::Uniform), Cut::Constant] {
        for statement in (0..count).rev() {
            shrinker.try_cut(statement..statement + 1, cut);
        }
    }
    shrinker.smallest
}

impl Shrinker<'_> {
    fn try_cut(&mut self, statements: Range<usize>, cut: Cut) {
        let mut cuts = self.cuts.clone();
        for statement in statements {
            cuts.entry(statement).or_insert(cut);
        }
        if cuts.len() == self.cuts.len() {
            return;
        }
        let candidate = generate(self.seed, &cuts);
        if candidate.source == self.smallest.source || self.fails_alike(&candidate) {
            self.cuts = cuts;
            self.smallest = candidate;
        }
    }

    fn fails_alike(&self, candidate: &TestCase) -> bool {
        let Some(failure) = candidate.failure() else { return false };
        failure.chars().take(SIGNATURE_LENGTH).eq(self.failure.chars().take(SIGNATURE_LENGTH))
    }
}
