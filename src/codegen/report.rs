//! `--report`: what each kernel takes, what that leaves of the occupancy, and where its pressure peaks.

use std::fmt::Write;

use serde::Serialize;

use super::regalloc::Peaks;
use crate::emit::{Function, Kernel};
use crate::ir::Module;
use crate::isa::Processor;

#[derive(Serialize)]
pub struct Report {
    kernel: String,
    vgprs: u32,
    /// With those that the special registers take.
    sgprs: u32,
    lds_bytes: u32,
    /// For each lane.
    scratch_bytes: u32,
    vgpr_spills: u32,
    sgpr_spills: u32,
    waves_per_simd: u32,
    /// Everything that keeps one more wave out. Empty if the SIMD is full.
    limits: Vec<Limit>,
    vgpr_peak: Peak,
    sgpr_peak: Peak,
}

#[derive(Serialize)]
struct Limit {
    resource: Resource,
    /// How much less would let a wave more in, if any amount would.
    excess: Option<u32>,
}

#[derive(Serialize, Clone, Copy)]
#[serde(rename_all = "snake_case")]
enum Resource {
    Vgprs,
    Sgprs,
    LdsBytes,
    GroupSize,
}

#[derive(Serialize)]
struct Peak {
    live: u32,
    /// Where the block starts in the source.
    line: Option<usize>,
}

impl Report {
    pub fn new(module: &Module, function: &Function, kernel: &Kernel, peaks: Peaks, processor: &Processor) -> Report {
        let (header, resources) = (&module.functions[function.id], &function.resources);
        let line_of = |offset| module.source.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
        let (vgprs, sgprs) = (resources.registers.vgprs.into(), resources.total_sgprs(processor));
        let by_lds = |bytes| processor.waves_for_lds(bytes, header.max_group_size());
        type WavesFor<'a> = &'a dyn Fn(u32) -> u32;
        let uses: [(Resource, u32, WavesFor); 4] = [
            (Resource::Vgprs, vgprs, &|count| processor.waves_for_vgprs(count)),
            (Resource::Sgprs, sgprs, &|count| processor.waves_for_sgprs(count)),
            (Resource::GroupSize, 0, &by_lds),
            (Resource::LdsBytes, kernel.lds_bytes, &|bytes| {
                if by_lds(bytes) < by_lds(0) { by_lds(bytes) } else { u32::MAX }
            }),
        ];
        let waves = uses.iter().map(|(_, amount, waves_for)| waves_for(*amount)).fold(Processor::MAX_WAVES, u32::min);
        let binding =
            uses.iter().filter(|(_, amount, waves_for)| waves_for(*amount) == waves && waves < Processor::MAX_WAVES);
        let limits = binding.map(|&(resource, amount, waves_for)| Limit {
            resource,
            excess: (1..=amount).find(|excess| waves_for(amount - excess) > waves),
        });
        let [vgpr_peak, sgpr_peak] = [peaks.vector, peaks.scalar]
            .map(|peak| Peak { live: peak.registers, line: peak.span.offset().map(line_of) });
        Report {
            kernel: header.name.to_string(),
            vgprs,
            sgprs,
            lds_bytes: kernel.lds_bytes,
            scratch_bytes: resources.scratch_bytes,
            vgpr_spills: resources.vgpr_spills,
            sgpr_spills: resources.sgpr_spills,
            waves_per_simd: waves,
            limits: limits.collect(),
            vgpr_peak,
            sgpr_peak,
        }
    }

    pub fn json(reports: &[Report]) -> String {
        serde_json::to_string_pretty(reports).expect("a report is plain data") + "\n"
    }

    pub fn tables(reports: &[Report]) -> String {
        reports.iter().map(Report::table).collect::<Vec<_>>().join("\n")
    }

    fn table(&self) -> String {
        let limits: Vec<String> = self.limits.iter().map(Limit::text).collect();
        let limits = if limits.is_empty() {
            "the most there can be".into()
        } else {
            format!("limited by {}", limits.join(" and "))
        };
        let rows = [
            ("VGPRs", self.vgprs, self.vgpr_peak.text(self.vgpr_spills)),
            ("SGPRs", self.sgprs, self.sgpr_peak.text(self.sgpr_spills)),
            ("LDS", self.lds_bytes, "bytes for each work-group".into()),
            ("Scratch", self.scratch_bytes, "bytes for each lane".into()),
            ("Waves per SIMD", self.waves_per_simd, limits),
        ];
        let mut table = format!("Kernel {}\n", self.kernel);
        for (name, amount, remark) in rows {
            writeln!(table, "  {name:<14} {amount:>6}  {remark}").expect("a string takes any text");
        }
        table
    }
}

impl Limit {
    fn text(&self) -> String {
        let (name, less) = match self.resource {
            Resource::Vgprs => ("VGPRs", "fewer"),
            Resource::Sgprs => ("SGPRs", "fewer"),
            Resource::LdsBytes => ("LDS", "bytes less"),
            Resource::GroupSize => ("the work-group size", "fewer"),
        };
        self.excess.map_or(name.into(), |excess| format!("{name} ({excess} {less} would gain a wave)"))
    }
}

impl Peak {
    fn text(&self, spills: u32) -> String {
        let place = self.line.map_or(String::new(), |line| format!(", in the block at line {line}"));
        let spills = if spills == 0 { String::new() } else { format!("; {spills} more spilled") };
        format!("{} live at the peak{place}{spills}", self.live)
    }
}
