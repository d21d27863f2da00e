//! The floating-point modes of a function.

/// `-fp-contract`: when a multiplication and an addition may fuse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Contract {
    /// Not even in `llvm.fmuladd`.
    Off,
    /// Where the IR allows it.
    #[default]
    On,
    /// Always.
    Fast,
}

/// An instruction that adds to a product as fast as an addition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MultiplyAdd {
    /// `v_mad` rounds twice, as a multiplication and an addition do, so it is always allowed. It flushes denormals.
    Mad,
    /// `v_fma` rounds once, so it changes results.
    Fused,
}

/// One denormal field of the MODE register, with the hardware's values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Denormals {
    Flush,
    FlushOutputs,
    FlushInputs,
    #[default]
    Keep,
}

impl Denormals {
    /// Reads `denormal-fp-math`: a mode for outputs, and perhaps another for inputs.
    pub fn parse(attribute: &str) -> Option<Denormals> {
        let flushes = |mode: &str| match mode.trim() {
            "preserve-sign" => Some(true),
            // The hardware's flushing keeps the sign, so it cannot serve `positive-zero`.
            "ieee" | "dynamic" | "positive-zero" => Some(false),
            _ => None,
        };
        let (outputs, inputs) = attribute.split_once(',').unwrap_or((attribute, attribute));
        Some(match (flushes(outputs)?, flushes(inputs)?) {
            (true, true) => Denormals::Flush,
            (true, false) => Denormals::FlushOutputs,
            (false, true) => Denormals::FlushInputs,
            (false, false) => Denormals::Keep,
        })
    }
}

/// The float settings in a wave's MODE register. Rounding is always to nearest even.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FloatMode {
    pub f32: Denormals,
    pub f64_f16: Denormals,
    /// Whether instructions quiet signalling NaNs, as IEEE 754-2008 asks.
    pub ieee: bool,
    /// Whether `clamp` turns a NaN into 0.
    pub dx10_clamp: bool,
}

impl FloatMode {
    /// The low byte of the MODE register, which llc prints as `FloatMode`.
    pub fn bits(self) -> u32 {
        (self.f32 as u32) << 4 | (self.f64_f16 as u32) << 6
    }
}
