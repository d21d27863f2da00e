//! The cycle model. Each wave keeps its own clock, and the other waves of its SIMD hide part of its waiting.

use super::profile::Traffic;
use super::step::Step;
use crate::isa::{Format, Opcode, Processor};
use crate::object::read::LoadedDescriptor;
use crate::run::matrix::Product;

pub const SCALAR_LATENCY: u64 = 20;
pub const LDS_LATENCY: u64 = 20;
pub const VECTOR_LATENCY: u64 = 320;
/// What a jump costs beyond its issue.
pub const JUMP_PENALTY: u64 = 16;
/// What each pass of an MFMA costs.
const MFMA_PASS: u32 = 4;
/// What each unit of an `s_sleep` costs.
pub const SLEEP_UNIT: u64 = 64;

/// The cycles that an instruction takes to issue. `product` is what it computes, if it multiplies matrices.
pub fn cost(opcode: Opcode, product: Option<&Product>, processor: &Processor) -> u32 {
    let info = opcode.info();
    match product {
        Some(product) if info.format == Format::Mfma => MFMA_PASS * product.mfma_passes(opcode, processor),
        Some(product) => product.wmma_cycles(),
        // These are hints to the sequencer, which take no issue slot.
        None if matches!(opcode, Opcode::s_delay_alu | Opcode::s_clause) => 0,
        // Only a vector instruction of a wide wave issues once for each half.
        None if processor.has_wgp && (info.format.is_salu() || info.format == Format::Smem) => 1,
        None => processor.cycles(info.rate),
    }
}

/// A wave's cycles, as if it had its SIMD to itself.
#[derive(Clone, Default)]
pub struct Clock {
    pub now: u64,
    /// The cycles during which the wave held its SIMD, so that no other wave could issue a vector instruction.
    vector_busy: u64,
    /// The same for the scalar unit. GCN's serves four SIMDs in turn, so each SIMD has one issue in four cycles.
    scalar_busy: u64,
    /// The cache lines that the wave's vector accesses have touched. The cache delivers one in each cycle.
    pub cache_lines: u64,
    /// The cycles for which the wave's accesses have held the banks of LDS.
    pub lds_passes: u64,
}

impl Clock {
    pub fn issue(&mut self, step: &Step) {
        self.now += step.cycles;
        match step.info.format {
            // The sequencer handles waits, branches and barriers itself.
            Format::Sopp => {}
            format if format.is_salu() || format == Format::Smem => self.scalar_busy += step.cycles,
            _ => self.vector_busy += step.cycles,
        }
    }

    pub fn wait_until(&mut self, time: u64) {
        self.now = self.now.max(time);
    }

    /// The cycles between one wave's end and the next's, on a SIMD that always holds this many waves like this one.
    ///
    /// The vector cache and LDS work beside the waves, and serve all the SIMDs of a compute unit. So they add nothing
    /// to a wave's time until one of them is the bottleneck.
    pub fn share_of_simd(&self, resident_waves: u32, processor: &Processor) -> f64 {
        self.issue_interval(resident_waves).max(memory_bound(self.cache_lines.max(self.lds_passes), processor))
    }

    /// The cycles for which the wave held the vector or the scalar unit.
    pub fn busy(&self) -> u64 {
        self.vector_busy + self.scalar_busy
    }

    /// Splits the wave's share of its SIMD, by what each cause adds to those before it.
    pub fn breakdown(&self, lines: Traffic, passes: Traffic, resident_waves: u32, processor: &Processor) -> Breakdown {
        let never_stalled = Clock { now: self.busy(), ..self.clone() };
        let units = if self.busy() == 0 { 0.0 } else { never_stalled.issue_interval(resident_waves) };
        let stalled = self.issue_interval(resident_waves);
        let at_best = stalled.max(memory_bound(lines.needed.max(passes.needed), processor));

        // The cache and LDS work side by side. Where both would be a bottleneck, they share the blame.
        let [by_cache, by_lds] = [lines, passes].map(|unit| (memory_bound(unit.taken, processor) - at_best).max(0.0));
        let blame = if by_cache + by_lds > 0.0 { by_cache.max(by_lds) / (by_cache + by_lds) } else { 0.0 };
        Breakdown {
            units,
            stalls: (stalled - units).max(0.0),
            transfers: at_best - stalled,
            scattered: blame * by_cache,
            bank_conflicts: blame * by_lds,
        }
    }

    /// Mean value analysis (Reiser and Lavenberg, 1980) of a closed network whose servers are the vector and the scalar
    /// unit. A wave finds each queue as it is on average with one wave fewer, so the waves are added one at a time.
    fn issue_interval(&self, resident_waves: u32) -> f64 {
        let waiting = (self.now - self.vector_busy - self.scalar_busy) as f64;
        let mut vector_queue = 0.0;
        let mut scalar_queue = 0.0;
        let mut interval = 0.0;
        for waves in 1..=resident_waves {
            let vector_time = self.vector_busy as f64 * (1.0 + vector_queue);
            let scalar_time = self.scalar_busy as f64 * (1.0 + scalar_queue);
            interval = (vector_time + scalar_time + waiting) / f64::from(waves);
            vector_queue = vector_time / interval;
            scalar_queue = scalar_time / interval;
        }
        interval
    }
}

/// The causes of a wave's share of its SIMD.
pub struct Breakdown {
    /// The share of a wave that does nothing but hold the vector and the scalar unit.
    pub units: f64,
    /// What its branches and waits add.
    pub stalls: f64,
    /// What the cache and LDS would add even for consecutive addresses.
    pub transfers: f64,
    pub scattered: f64,
    pub bank_conflicts: f64,
}

/// The least share of a wave that takes so many cycles from the vector cache or from LDS.
fn memory_bound(cycles: u64, processor: &Processor) -> f64 {
    let simds_per_compute_unit = if processor.has_wgp { 2 } else { 4 };
    (simds_per_compute_unit * cycles) as f64
}

/// The waves that fit on each SIMD.
pub fn resident_waves(descriptor: &LoadedDescriptor, lds_bytes: u32, group_size: u32) -> u32 {
    let processor = descriptor.processor;
    let by_vgprs = descriptor.waves_for_vgprs();
    let by_sgprs = processor.waves_for_sgprs(descriptor.sgprs);
    let by_lds = processor.waves_for_lds(lds_bytes, group_size);
    by_vgprs.min(by_sgprs).min(by_lds)
}
