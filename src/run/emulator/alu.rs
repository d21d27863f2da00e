//! The vector ALU's operands and results for a whole wave, and the loops that apply one operation to them.
//!
//! A cheap operation runs on all 64 lanes, in a loop that the host vectorises, so it must not panic on garbage. A
//! costly one runs on the active lanes alone.

use std::array::from_fn;

use num_traits::{AsPrimitive, Bounded};

use super::special::Mode;
use super::{LANES, Row, active, halves};
use crate::isa::Processor;
use crate::run::Approx;

/// A value of up to 64 bits in each lane. A narrow one is zero-extended in `low`.
#[derive(Clone)]
pub struct Lanes {
    pub low: Row,
    high: Row,
    is_wide: bool,
}

impl Lanes {
    #[inline]
    pub fn get(&self, lane: usize) -> u64 {
        u64::from(if self.is_wide { self.high[lane] } else { 0 }) << 32 | u64::from(self.low[lane])
    }

    #[inline]
    pub fn set(&mut self, lane: usize, value: u64) {
        [self.low[lane], self.high[lane]] = halves(value);
    }

    pub fn set_width(&mut self, bits: u32) {
        self.is_wide = bits > 32;
    }

    pub fn high(&mut self) -> &mut Row {
        &mut self.high
    }

    /// The dwords that hold a float's sign.
    pub fn top(&mut self) -> &mut Row {
        if self.is_wide { &mut self.high } else { &mut self.low }
    }
}

pub struct Alu {
    pub processor: &'static Processor,
    pub approx: Approx,
    pub mode: Mode,
    pub exec: u64,
    pub vcc: u64,
    /// Whether an integer result saturates.
    pub saturates: bool,
    pub sources: [Lanes; 3],
    pub result: Lanes,
    /// The outcome of a compare, or the carries.
    pub flags: u64,
    /// Room for a short cut to spread the low and the high dwords of scalar sources.
    pub spare: [[Row; 3]; 2],
}

impl Alu {
    pub fn new(processor: &'static Processor, approx: Approx) -> Alu {
        let result = Lanes { low: [0; LANES], high: [0; LANES], is_wide: false };
        let (sources, spare) = (from_fn(|_| result.clone()), [[[0; LANES]; 3]; 2]);
        Alu { processor, approx, mode: Mode(0), exec: 0, vcc: 0, saturates: false, sources, result, flags: 0, spare }
    }

    #[inline]
    pub fn inputs(&self, lane: usize) -> [u64; 3] {
        [self.sources[0].get(lane), self.sources[1].get(lane), self.sources[2].get(lane)]
    }

    /// A cheap operation on dwords.
    pub fn words(&mut self, operation: impl Fn(u32, u32, u32) -> u32) {
        let [a, b, c] = &self.sources;
        for lane in 0..LANES {
            self.result.low[lane] = operation(a.low[lane], b.low[lane], c.low[lane]);
        }
    }

    /// A cheap operation on integers of type `T`, whose exact result wraps or saturates.
    pub fn integers<T>(&mut self, operation: impl Fn(i64, i64, i64) -> i64)
    where
        T: Copy + Bounded + Into<i64> + 'static,
        u32: AsPrimitive<T>,
    {
        let exact = |a: u32, b: u32, c: u32| operation(a.as_().into(), b.as_().into(), c.as_().into());
        if self.saturates {
            self.words(|a, b, c| exact(a, b, c).clamp(T::min_value().into(), T::max_value().into()) as u32);
        } else {
            self.words(|a, b, c| exact(a, b, c) as u32);
        }
    }

    /// A cheap test of dwords.
    pub fn test(&mut self, test: impl Fn(u32, u32, u32) -> bool) {
        let [a, b, c] = &self.sources;
        let bytes: [u8; LANES] = from_fn(|lane| u8::from(test(a.low[lane], b.low[lane], c.low[lane])));
        // The product gathers the low bit of each of eight bytes in its top byte.
        let gather = |eight: [u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        self.flags = u64::from_le_bytes(from_fn(|index| gather(bytes.as_chunks().0[index])));
    }

    /// A costly or 64-bit operation.
    pub fn each(&mut self, operation: impl Fn(u64, u64, u64) -> u64) {
        self.each_lane(|_, [a, b, c]| (operation(a, b, c), false));
    }

    /// A costly operation that needs its lane's number or gives a flag.
    pub fn each_lane(&mut self, operation: impl Fn(usize, [u64; 3]) -> (u64, bool)) {
        self.flags = 0;
        for lane in active(self.exec) {
            let (value, flag) = operation(lane, self.inputs(lane));
            self.result.set(lane, value);
            self.flags |= u64::from(flag) << lane;
        }
    }
}

#[inline]
pub fn update(row: &mut Row, change: impl Fn(u32) -> u32) {
    row.iter_mut().for_each(|value| *value = change(*value));
}

/// All ones in each lane of the mask.
pub fn spread(mask: u64) -> Row {
    const BITS: [u32; 32] = {
        let (mut bits, mut index) = ([0; 32], 0);
        while index < 32 {
            bits[index] = 1 << index;
            index += 1;
        }
        bits
    };
    let mut row = [0; LANES];
    for (lanes, half) in row.as_chunks_mut::<32>().0.iter_mut().zip(halves(mask)) {
        for (lane, bit) in lanes.iter_mut().zip(BITS) {
            *lane = if half & bit != 0 { !0 } else { 0 };
        }
    }
    row
}

/// Copies the lanes of the mask.
#[inline]
pub fn blend(target: &mut Row, source: &Row, mask: u64) {
    if mask == u64::MAX {
        *target = *source;
    } else {
        for ((target, source), chosen) in target.iter_mut().zip(source).zip(spread(mask)) {
            *target = *target & !chosen | source & chosen;
        }
    }
}
