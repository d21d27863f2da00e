//! The vector ALU's operands and results for a whole wave, and the loops that apply one operation to them.
//!
//! A `map_*` loop is for a cheap operation. It runs on all lanes so that the host can vectorise it, and so its
//! operation must not panic on the garbage in inactive ones. A `for_active*` loop runs on the active lanes alone.

use std::array;

use num_traits::{AsPrimitive, Bounded};

use crate::isa::Processor;
use crate::run::Approx;
use crate::run::bits::{halves, join};
use crate::run::emulator::lanes::{LANES, Row, lanes_in};
use crate::run::emulator::mode::Mode;

/// A value of up to 64 bits in each lane. A narrow one is zero-extended in `low`.
#[derive(Clone)]
pub struct LaneValues {
    pub low: Row,
    /// It counts only if the values are wide.
    pub high: Row,
    is_wide: bool,
}

impl LaneValues {
    const ZERO: LaneValues = LaneValues { low: [0; LANES], high: [0; LANES], is_wide: false };

    #[inline]
    pub fn get(&self, lane: usize) -> u64 {
        join(self.low[lane], if self.is_wide { self.high[lane] } else { 0 })
    }

    #[inline]
    pub fn set(&mut self, lane: usize, value: u64) {
        [self.low[lane], self.high[lane]] = halves(value);
    }

    pub fn set_width(&mut self, bits: u32) {
        self.is_wide = bits > 32;
    }

    /// The dwords that hold a float's sign.
    pub fn top_mut(&mut self) -> &mut Row {
        if self.is_wide { &mut self.high } else { &mut self.low }
    }
}

pub struct Alu {
    pub processor: &'static Processor,
    pub approx: Approx,
    pub mode: Mode,
    /// The lanes that get a result. DPP may disable some that are active.
    pub exec: u64,
    pub vcc: u64,
    /// Whether an integer result saturates.
    pub saturates: bool,
    pub sources: [LaneValues; 3],
    pub result: LaneValues,
    /// A bit for each lane: the outcome of a compare, or a carry.
    pub flags: u64,
    /// Rows in which a fast path broadcasts the low, and then the high, dwords of scalar sources.
    pub broadcasts: [[Row; 3]; 2],
}

impl Alu {
    pub fn new(processor: &'static Processor, approx: Approx) -> Alu {
        Alu {
            processor,
            approx,
            mode: Mode::new(0, processor),
            exec: 0,
            vcc: 0,
            saturates: false,
            sources: [LaneValues::ZERO; 3],
            result: LaneValues::ZERO,
            flags: 0,
            broadcasts: [[[0; LANES]; 3]; 2],
        }
    }

    #[inline]
    pub fn inputs(&self, lane: usize) -> [u64; 3] {
        [self.sources[0].get(lane), self.sources[1].get(lane), self.sources[2].get(lane)]
    }

    pub fn map_dwords(&mut self, operation: impl Fn(u32, u32, u32) -> u32) {
        let [a, b, c] = &self.sources;
        for lane in 0..LANES {
            self.result.low[lane] = operation(a.low[lane], b.low[lane], c.low[lane]);
        }
    }

    /// Applies an exact operation to integers of type `T`. Its result then wraps or saturates.
    pub fn map_integers<T>(&mut self, operation: impl Fn(i64, i64, i64) -> i64)
    where
        T: Copy + Bounded + Into<i64> + 'static,
        u32: AsPrimitive<T>,
    {
        let exact = |a: u32, b: u32, c: u32| operation(a.as_().into(), b.as_().into(), c.as_().into());
        if self.saturates {
            self.map_dwords(|a, b, c| exact(a, b, c).clamp(T::min_value().into(), T::max_value().into()) as u32);
        } else {
            self.map_dwords(|a, b, c| exact(a, b, c) as u32);
        }
    }

    /// Sets the flags by a test of dwords.
    pub fn map_flags(&mut self, test: impl Fn(u32, u32, u32) -> bool) {
        let [a, b, c] = &self.sources;
        let outcomes: [u8; LANES] = array::from_fn(|lane| u8::from(test(a.low[lane], b.low[lane], c.low[lane])));
        // The product gathers the low bit of each of eight bytes in its top byte.
        let gather = |eight: [u8; 8]| (u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
        self.flags = u64::from_le_bytes(array::from_fn(|index| gather(outcomes.as_chunks().0[index])));
    }

    pub fn for_active(&mut self, operation: impl Fn(u64, u64, u64) -> u64) {
        self.for_active_lanes(|_, [a, b, c]| operation(a, b, c));
    }

    /// Applies an operation that takes its lane's number too.
    pub fn for_active_lanes(&mut self, operation: impl Fn(usize, [u64; 3]) -> u64) {
        for lane in lanes_in(self.exec) {
            self.result.set(lane, operation(lane, self.inputs(lane)));
        }
    }

    /// Applies an operation that gives a result and a flag.
    pub fn for_active_with_flag(&mut self, operation: impl Fn([u64; 3]) -> (u64, bool)) {
        self.flags = 0;
        for lane in lanes_in(self.exec) {
            let (value, flag) = operation(self.inputs(lane));
            self.result.set(lane, value);
            self.flags |= u64::from(flag) << lane;
        }
    }

    /// Sets the flags by a test of the first two sources.
    pub fn for_active_flags(&mut self, test: impl Fn(u64, u64) -> bool) {
        self.for_active_with_flag(|[a, b, _]| (0, test(a, b)));
    }

    /// Changes the result of each active lane.
    pub fn adjust_result(&mut self, change: impl Fn(u64) -> u64) {
        for lane in lanes_in(self.exec) {
            self.result.set(lane, change(self.result.get(lane)));
        }
    }
}
