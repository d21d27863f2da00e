//! Chooses what one kernel is made of. Each has only some types and some kinds of statement, so that those meet often
//! (Groce and others, "Swarm testing", 2012).

use super::constants::{chance, pick};
use super::pointer::Dialect;
use super::statements::{self, Statement};
use super::types::{BFLOAT, I32, Type};
use fastrand::Rng;

/// The size of each page of the input buffer.
pub const PAGE_BYTES: u32 = 1024;

/// Seeds take the generations in turn.
const GENERATIONS: [&[&str]; 9] = [
    &["tahiti"],
    &["hawaii"],
    &["fiji", "fiji", "tonga", "carrizo"],
    &["gfx900", "gfx900", "gfx906"],
    &["gfx908", "gfx90a", "gfx90a"],
    &["gfx942", "gfx942", "gfx950"],
    &["gfx1010", "gfx1030", "gfx1030"],
    &["gfx1100", "gfx1100", "gfx1151"],
    &["gfx1201"],
];

/// In any mode but `Ieee`, the IR leaves most float results open. The functions of such a kernel therefore compute only
/// with floats that are small integers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FloatMode {
    Ieee,
    /// Denormals are flushed.
    Flushed,
    /// Functions may have `"unsafe-fp-math"`.
    Unsafe,
}

pub struct Profile {
    pub processor: &'static str,
    pub wave_lanes: u32,
    pub dialect: Dialect,
    pub float_mode: FloatMode,
    pub types: Vec<Type>,
    /// A kind appears as often as its weight.
    pub statements: Vec<Statement>,
    /// The percentage of statements that prefer uniform operands.
    pub uniform_percentage: u32,
    /// The attribute with which narrow integers are passed to functions.
    pub extension: &'static str,
    /// Functions take a copy of their caller's private region.
    pub passes_copy: bool,
    /// Such a kernel has no early return.
    pub has_barriers: bool,
    pub group_size: u32,
    pub groups: u32,
    /// The input buffer: a page of values for each of `types`, and then a page of `clustered`.
    pub input: Vec<u8>,
    /// Numbers that lie close together, so that a tight range holds for them.
    pub clustered: Vec<i64>,
}

impl Profile {
    pub fn random(seed: u64, rng: &mut Rng) -> Profile {
        use {Dialect::*, FloatMode::*};
        let dialect = pick(rng, &[Current, Current, Current, Current, Current, Current, TypedPointers, Llvm4]);
        let float_mode = pick(rng, &[Ieee, Ieee, Ieee, Ieee, Ieee, Ieee, Ieee, Ieee, Flushed, Unsafe]);
        let types = random_types(rng, float_mode);
        let clustered = clustered_numbers(rng);
        let processor = pick(rng, GENERATIONS[seed as usize % GENERATIONS.len()]);
        Profile {
            processor,
            wave_lanes: if is_rdna(processor) && chance(rng, 65) { 32 } else { 64 },
            dialect,
            float_mode,
            statements: statements::random_mix(rng),
            uniform_percentage: pick(rng, &[0, 20, 50, 90]),
            extension: pick(rng, &["", "zeroext ", "signext "]),
            passes_copy: dialect == Current && chance(rng, 25),
            has_barriers: rng.bool(),
            group_size: pick(rng, &[5, 5, 12, 12, 36, 64, 70]),
            groups: rng.u32(1..=2),
            input: input_buffer(rng, &types, &clustered),
            types,
            clustered,
        }
    }

    pub fn work_items(&self) -> u32 {
        self.group_size * self.groups
    }

    pub fn has_flat(&self) -> bool {
        self.processor != "tahiti"
    }

    pub fn has_permutes(&self) -> bool {
        !["tahiti", "hawaii"].contains(&self.processor)
    }

    pub fn is_rdna(&self) -> bool {
        is_rdna(self.processor)
    }

    /// Whether statements may compute with any float.
    pub fn has_ieee_floats(&self) -> bool {
        self.float_mode == FloatMode::Ieee
    }

    /// The offset in the input buffer of the page that suits this type best.
    pub fn page_offset(&self, ty: Type) -> u32 {
        let page = self.types.iter().position(|other| other.scalar() == ty.scalar()).unwrap_or(0);
        page as u32 * PAGE_BYTES
    }

    pub fn clustered_offset(&self) -> u32 {
        self.types.len() as u32 * PAGE_BYTES
    }
}

fn is_rdna(processor: &str) -> bool {
    processor.starts_with("gfx1")
}

pub fn random_scalar_type(rng: &mut Rng) -> Type {
    match rng.u32(..24) {
        0..=11 => Type::int(pick(rng, &[8, 8, 16, 16, 16, 32, 32, 32, 64, 64, 64, 1])),
        12 | 13 => Type::int(rng.u32(2..64)),
        14 => Type::int(pick(rng, &[24, 33, 48, 65, 96, 127, 128, 128, 160, 200])),
        15 => BFLOAT,
        _ => Type::float(pick(rng, &[16, 16, 32, 32, 32, 64])),
    }
}

fn random_types(rng: &mut Rng, float_mode: FloatMode) -> Vec<Type> {
    let lanes = pick(rng, &[2, 2, 2, 3, 4, 4, 1, 5, 8, 16]);
    let vector_percentage = pick(rng, &[0, 0, 50, 75]);
    let mut types = vec![I32];
    for _ in 0..rng.u32(1..5) {
        let any = random_scalar_type(rng);
        let scalar = if float_mode == FloatMode::Ieee { any } else { Type::int(any.bits) };
        types.push(scalar);
        if chance(rng, vector_percentage) {
            types.push(scalar.vector(lanes));
        }
    }
    types
}

fn clustered_numbers(rng: &mut Rng) -> Vec<i64> {
    let spread = 1 << pick(rng, &[1, 4, 7, 8, 9, 15, 16, 17, 22, 23, 24, 25, 31, 32, 33]);
    let least = pick(rng, &[0, 0, 0, 1, spread, -spread, -spread / 2]);
    std::iter::repeat_with(|| least + rng.i64(0..spread)).take(PAGE_BYTES as usize / size_of::<i64>()).collect()
}

fn input_buffer(rng: &mut Rng, types: &[Type], clustered: &[i64]) -> Vec<u8> {
    let mut bytes = Vec::new();
    for ty in types {
        let end = bytes.len() + PAGE_BYTES as usize;
        while bytes.len() < end {
            ty.append_random_lane(rng, &mut bytes);
        }
        bytes.truncate(end);
    }
    bytes.extend(clustered.iter().flat_map(|number| number.to_le_bytes()));
    bytes
}
