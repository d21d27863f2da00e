//! The switches in `-mattr` and `target-features` that change gcnc's code.

use super::Denormals;
use crate::isa::WaveSize;

/// Features that llc knows and that change nothing here, as the processor decides or a pass always runs.
const IGNORED: &str = "16-bit-insts add-no-carry-insts aperture-regs auto-waitcnt-before-barrier ci-insts \
    dl-insts dot1-insts dot2-insts dot7-insts dot10-insts dpp dumpcode DumpCode enable-ds128 enable-flat-scratch \
    enable-prt-strict-null fast-denormal-f32 fast-fmaf flat-address-space flat-global-insts flat-inst-offsets \
    flat-scratch-insts fma-mix-insts fmaf fp64 gcn3-encoding gfx7-gfx8-gfx9-insts gfx8-insts gfx9 gfx9-insts \
    image-insts inv-2pi-inline-imm load-store-opt mad-mac-f32-insts mad-mix-insts \
    max-private-element-size-4 max-private-element-size-8 max-private-element-size-16 movrel promote-alloca \
    s-memrealtime s-memtime-inst scalar-stores sdwa si-scheduler trap-handler unaligned-buffer-access \
    unaligned-ds-access unaligned-scratch-access unsafe-ds-offset-folding vgpr-index-mode vop3p wavefrontsize16 \
    real-true16 architected-flat-scratch mai-insts gfx90a-insts gfx940-insts gfx10-insts gfx10-3-insts gfx11-insts \
    gfx12-insts";

/// Each switch is on, off, or `None` if no list has named it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    pub f32_denormals: Option<Denormals>,
    pub f64_f16_denormals: Option<Denormals>,
    pub flat_for_global: Option<bool>,
    pub unaligned_access: Option<bool>,
    pub half_rate_64_ops: Option<bool>,
    pub xnack: Option<bool>,
    pub sramecc: Option<bool>,
    pub cu_mode: Option<bool>,
    pub wave_size: Option<&'static WaveSize>,
}

impl Features {
    /// The switches of a `target-features` attribute. Front ends list many others there, which pass without a warning.
    pub fn of_attribute(list: Option<&str>) -> Features {
        let mut features = Features::default();
        features.apply(list.unwrap_or_default());
        features
    }

    /// Applies a list such as `+a,-b`, in which the last word wins, and returns the items that name no switch.
    pub fn apply<'a>(&mut self, list: &'a str) -> Vec<&'a str> {
        let mut others = Vec::new();
        for item in list.split(',').filter(|item| !item.is_empty()) {
            let is_on = !item.starts_with('-');
            let denormals = if is_on { Denormals::Keep } else { Denormals::Flush };
            match item.trim_start_matches(['+', '-']) {
                "fp32-denormals" => self.f32_denormals = Some(denormals),
                "fp16-denormals" | "fp64-denormals" | "fp64-fp16-denormals" => self.f64_f16_denormals = Some(denormals),
                "flat-for-global" => self.flat_for_global = Some(is_on),
                "unaligned-access-mode" => self.unaligned_access = Some(is_on),
                "half-rate-64-ops" => self.half_rate_64_ops = Some(is_on),
                "xnack" => self.xnack = Some(is_on),
                "sramecc" => self.sramecc = Some(is_on),
                "cumode" => self.cu_mode = Some(is_on),
                "wavefrontsize32" if is_on => self.wave_size = Some(&WaveSize::WAVE32),
                "wavefrontsize64" if is_on => self.wave_size = Some(&WaveSize::WAVE64),
                // Front ends switch one size off beside switching the other on.
                "wavefrontsize32" | "wavefrontsize64" => {}
                _ => others.push(item),
            }
        }
        others
    }

    /// Applies one setting of a target id, such as `xnack-`.
    pub fn apply_target_id(&mut self, setting: &str) -> Result<(), String> {
        match setting {
            "xnack+" | "xnack-" => self.xnack = Some(setting.ends_with('+')),
            "sramecc+" | "sramecc-" => self.sramecc = Some(setting.ends_with('+')),
            _ => return Err(format!("'{setting}' is not a setting of a target id; use xnack or sramecc, then + or -")),
        }
        Ok(())
    }

    /// These features, and `other`'s where these say nothing.
    pub fn or(self, other: Features) -> Features {
        Features {
            f32_denormals: self.f32_denormals.or(other.f32_denormals),
            f64_f16_denormals: self.f64_f16_denormals.or(other.f64_f16_denormals),
            flat_for_global: self.flat_for_global.or(other.flat_for_global),
            unaligned_access: self.unaligned_access.or(other.unaligned_access),
            half_rate_64_ops: self.half_rate_64_ops.or(other.half_rate_64_ops),
            xnack: self.xnack.or(other.xnack),
            sramecc: self.sramecc.or(other.sramecc),
            cu_mode: self.cu_mode.or(other.cu_mode),
            wave_size: self.wave_size.or(other.wave_size),
        }
    }
}

/// Whether an item that names no switch is still a feature of llc's.
pub(super) fn is_ignored(item: &str) -> bool {
    IGNORED.split(' ').any(|name| name == item.trim_start_matches(['+', '-']))
}
