//! `--report`: what each kernel takes, what that leaves of the occupancy, and where its register pressure peaks.

use std::fmt::Write;

use serde::Serialize;

use super::regalloc::{self, Peaks};
use crate::abi::Resources;
use crate::ir::{FuncId, Module};
use crate::isa::Processor;

/// One kernel's report. The names of the fields are the keys of `--report=json`.
#[derive(Serialize)]
pub struct Report {
    kernel: String,
    /// Its `file:line`, if the module has debug information.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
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
    limits: Vec<OccupancyLimit>,
    /// Only the compiler knows these.
    #[serde(skip_serializing_if = "Option::is_none")]
    vgpr_peak: Option<PeakPressure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sgpr_peak: Option<PeakPressure>,
}

/// What a code object says that a kernel takes.
pub struct DeclaredKernel {
    pub name: String,
    pub processor: &'static Processor,
    pub vgprs: u32,
    pub sgprs: u32,
    pub lds_bytes: u32,
    pub scratch_bytes: u32,
    pub vgpr_spills: u32,
    pub sgpr_spills: u32,
    /// The most work-items in a group.
    pub group_size: u32,
}

#[derive(Serialize)]
struct OccupancyLimit {
    resource: Resource,
    /// How much less of the resource would let one more wave in, if any amount would.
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
struct PeakPressure {
    live: u32,
    /// The line of the IR at which the block with the peak starts.
    line: Option<usize>,
    /// That block's `file:line`, if the module has debug information.
    #[serde(skip_serializing_if = "Option::is_none")]
    source: Option<String>,
}

impl Report {
    /// `resources` cover the kernel's callees, and `peaks` do not.
    pub fn of_kernel(
        module: &Module,
        id: FuncId,
        resources: &Resources,
        lds_bytes: u32,
        peaks: Peaks,
        processor: &'static Processor,
    ) -> Report {
        let header = &module.functions[id];
        let kernel = DeclaredKernel {
            name: header.name.to_string(),
            processor,
            vgprs: resources.total_vgprs(processor),
            sgprs: resources.total_sgprs(processor),
            lds_bytes,
            scratch_bytes: resources.scratch_bytes,
            vgpr_spills: resources.vgpr_spills,
            sgpr_spills: resources.sgpr_spills,
            group_size: header.max_group_size(),
        };
        let with_line = |peak: regalloc::Peak| PeakPressure {
            live: peak.registers,
            line: module.sources.line_number(peak.span),
            source: module.locations.file_and_line(peak.span.location),
        };
        Report {
            vgpr_peak: Some(with_line(peaks.vector)),
            sgpr_peak: Some(with_line(peaks.scalar)),
            ..Report::of_declared(&kernel, module.locations.file_and_line(header.span.location))
        }
    }

    /// `source` is the kernel's `file:line`.
    pub fn of_declared(kernel: &DeclaredKernel, source: Option<String>) -> Report {
        let DeclaredKernel { processor, vgprs, sgprs, lds_bytes, group_size, .. } = *kernel;
        let demand = Demand { processor, vgprs, sgprs, lds_bytes, group_size };
        let waves_per_simd = demand.waves_per_simd();
        Report {
            kernel: kernel.name.clone(),
            source,
            vgprs,
            sgprs,
            lds_bytes,
            scratch_bytes: kernel.scratch_bytes,
            vgpr_spills: kernel.vgpr_spills,
            sgpr_spills: kernel.sgpr_spills,
            waves_per_simd,
            limits: demand.limits(waves_per_simd),
            vgpr_peak: None,
            sgpr_peak: None,
        }
    }

    pub fn json(reports: &[Report]) -> String {
        serde_json::to_string_pretty(reports).expect("a report is plain data") + "\n"
    }

    pub fn tables(reports: &[Report]) -> String {
        reports.iter().map(Report::table).collect::<Vec<_>>().join("\n")
    }

    fn table(&self) -> String {
        let limits = if self.limits.is_empty() {
            "the most there can be".into()
        } else {
            let limits: Vec<String> = self.limits.iter().map(OccupancyLimit::text).collect();
            format!("limited by {}", limits.join(" and "))
        };

        let source = self.source.as_ref().map(|source| format!(" at {source}")).unwrap_or_default();
        let mut table = format!("Kernel {}{source}\n", self.kernel);
        let mut add_row = |name: &str, amount: u32, remark: &str| {
            writeln!(table, "  {name:<14} {amount:>6}  {remark}").expect("a string takes any text");
        };
        add_row("VGPRs", self.vgprs, &register_remark(self.vgpr_peak.as_ref(), self.vgpr_spills));
        add_row("SGPRs", self.sgprs, &register_remark(self.sgpr_peak.as_ref(), self.sgpr_spills));
        add_row("LDS", self.lds_bytes, "bytes for each work-group");
        add_row("Scratch", self.scratch_bytes, "bytes for each lane");
        add_row("Waves per SIMD", self.waves_per_simd, &limits);
        table
    }
}

/// What a kernel asks of a compute unit, as far as that bounds its occupancy.
struct Demand<'a> {
    processor: &'a Processor,
    vgprs: u32,
    sgprs: u32,
    lds_bytes: u32,
    group_size: u32,
}

impl Demand<'_> {
    const RESOURCES: [Resource; 4] = [Resource::Vgprs, Resource::Sgprs, Resource::GroupSize, Resource::LdsBytes];

    /// How much of a resource the kernel could give up. Its work-group size is not its own to choose.
    fn amount(&self, resource: Resource) -> u32 {
        match resource {
            Resource::Vgprs => self.vgprs,
            Resource::Sgprs => self.sgprs,
            Resource::LdsBytes => self.lds_bytes,
            Resource::GroupSize => 0,
        }
    }

    /// The waves for each SIMD that this amount of one resource allows.
    fn waves_for(&self, resource: Resource, amount: u32) -> u32 {
        let waves_without_lds = self.processor.waves_for_lds(0, self.group_size);
        match resource {
            Resource::Vgprs => self.processor.waves_for_vgprs(amount),
            Resource::Sgprs => self.processor.waves_for_sgprs(amount),
            Resource::GroupSize => waves_without_lds,
            Resource::LdsBytes => {
                // LDS is not to blame for a limit that the work-group size sets by itself.
                let waves = self.processor.waves_for_lds(amount, self.group_size);
                if waves < waves_without_lds { waves } else { u32::MAX }
            }
        }
    }

    fn waves_per_simd(&self) -> u32 {
        let allowed = Self::RESOURCES.map(|resource| self.waves_for(resource, self.amount(resource)));
        allowed.into_iter().fold(self.processor.max_waves, u32::min)
    }

    /// The resources that allow no more than `waves`.
    fn limits(&self, waves: u32) -> Vec<OccupancyLimit> {
        let mut limits = Vec::new();
        for resource in Self::RESOURCES {
            let amount = self.amount(resource);
            if waves < self.processor.max_waves && self.waves_for(resource, amount) == waves {
                let excess = (1..=amount).find(|excess| self.waves_for(resource, amount - excess) > waves);
                limits.push(OccupancyLimit { resource, excess });
            }
        }
        limits
    }
}

impl OccupancyLimit {
    fn text(&self) -> String {
        let (name, less) = match self.resource {
            Resource::Vgprs => ("VGPRs", "fewer"),
            Resource::Sgprs => ("SGPRs", "fewer"),
            Resource::LdsBytes => ("LDS", "bytes less"),
            Resource::GroupSize => ("the work-group size", "fewer"),
        };
        match self.excess {
            Some(excess) => format!("{name} ({excess} {less} would gain a wave)"),
            None => name.into(),
        }
    }
}

fn register_remark(peak: Option<&PeakPressure>, spills: u32) -> String {
    peak.map_or_else(|| format!("{spills} spilled"), |peak| peak.text(spills))
}

impl PeakPressure {
    fn text(&self, spills: u32) -> String {
        let mut text = format!("{} live at the peak", self.live);
        if let Some(source) = &self.source {
            text += &format!(", in the block at {source}");
        } else if let Some(line) = self.line {
            text += &format!(", in the block at line {line}");
        }
        if spills > 0 {
            text += &format!("; {spills} more spilled");
        }
        text
    }
}
