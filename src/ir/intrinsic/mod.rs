//! The table of intrinsics: each one's name, signature, effects and uniformity.
//!
//! A row reads `Variant "name" (PARAMETER, …) -> RESULT [vectors], EFFECTS, Uniformity;`.
//!
//! - The name has neither `llvm.` nor type suffixes.
//! - The constants above the table give the types. `INTn`, `FPn`, `PTRn` and `ANYn` are overloaded: in
//!   `(FP0, INT1) -> FP0`, both `FP0` are one float type, and the name's suffixes are those of `FP0` and `INT1`.
//! - Overloaded types are scalars, unless the row has `[vectors]`.
//! - A row with no uniformity has [`ResultUniformity::AsArguments`].
//!
//! A new row is read, verified and printed with no other change. `ir::build` maps old names and synonyms to these rows.
//! An intrinsic that a few other operations can stand for has no row here, but one in [`composite`].

pub(super) mod composite;
mod signature;
#[cfg(test)]
mod tests;

use super::{AddrSpace, Effects, Op, Type};
use signature::{Signature, TypePattern};

/// Whether an intrinsic's result is the same in all lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResultUniformity {
    /// It is uniform if its arguments are.
    AsArguments,
    Uniform,
    Divergent,
}

const VOID: TypePattern = TypePattern::Is(Type::Void);
const I1: TypePattern = TypePattern::Is(Type::I1);
const I8: TypePattern = TypePattern::Is(Type::I8);
const I32: TypePattern = TypePattern::Is(Type::I32);
const I64: TypePattern = TypePattern::Is(Type::I64);
const F32: TypePattern = TypePattern::Is(Type::Float);
const F64: TypePattern = TypePattern::Is(Type::Double);
const V2F16: TypePattern = TypePattern::Is(Type::vector(Type::Half, 2));
const V2I16: TypePattern = TypePattern::Is(Type::vector(Type::I16, 2));
const V4I16: TypePattern = TypePattern::Is(Type::vector(Type::I16, 4));
const V4F16: TypePattern = TypePattern::Is(Type::vector(Type::Half, 4));
const V8F16: TypePattern = TypePattern::Is(Type::vector(Type::Half, 8));
const V2BF16: TypePattern = TypePattern::Is(Type::vector(Type::BFloat, 2));
const V8BF16: TypePattern = TypePattern::Is(Type::vector(Type::BFloat, 8));
const V2F32: TypePattern = TypePattern::Is(Type::vector(Type::Float, 2));
const V4F32: TypePattern = TypePattern::Is(Type::vector(Type::Float, 4));
const V16F32: TypePattern = TypePattern::Is(Type::vector(Type::Float, 16));
const V32F32: TypePattern = TypePattern::Is(Type::vector(Type::Float, 32));
const V4F64: TypePattern = TypePattern::Is(Type::vector(Type::Double, 4));
const V16I32: TypePattern = TypePattern::Is(Type::vector(Type::I32, 16));
const V32I32: TypePattern = TypePattern::Is(Type::vector(Type::I32, 32));
const V4I32: TypePattern = TypePattern::Is(Type::vector(Type::I32, 4));
const FLAT: TypePattern = TypePattern::Is(Type::Ptr(AddrSpace::Flat));
const CONSTANT: TypePattern = TypePattern::Is(Type::Ptr(AddrSpace::Constant));
const LOCAL: TypePattern = TypePattern::Is(Type::Ptr(AddrSpace::Local));
const IMM1: TypePattern = TypePattern::Immediate(Type::I1);
const IMM16: TypePattern = TypePattern::Immediate(Type::I16);
const IMM32: TypePattern = TypePattern::Immediate(Type::I32);
const INT0: TypePattern = TypePattern::Int(0);
const INT1: TypePattern = TypePattern::Int(1);
const INT2: TypePattern = TypePattern::Int(2);
const FP0: TypePattern = TypePattern::Float(0);
const FP1: TypePattern = TypePattern::Float(1);
const PTR0: TypePattern = TypePattern::Ptr(0);
const PTR1: TypePattern = TypePattern::Ptr(1);
const ANY0: TypePattern = TypePattern::Any(0);
const ANY1: TypePattern = TypePattern::Any(1);
const VEC0: TypePattern = TypePattern::Vector(0);
const VEC1: TypePattern = TypePattern::Vector(1);
const FLAG0: TypePattern = TypePattern::FlagOf(0);
const LANE0: TypePattern = TypePattern::ElementOf(0);
const OVERFLOW: TypePattern = TypePattern::Pair(&INT0, &FLAG0);
const SCALED: TypePattern = TypePattern::Pair(&FP0, &I1);
const FREXP: TypePattern = TypePattern::Pair(&FP0, &INT1);

const PURE: Effects = Effects::empty();
const READS: Effects = Effects::READS;
const WRITES: Effects = Effects::WRITES;
const MEMORY: Effects = Effects::MEMORY;
const CONVERGENT: Effects = Effects::CONVERGENT;
const KEEP: Effects = Effects::KEEP;
const HINT: Effects = Effects::HINT;
/// A trap keeps the stores before it, which the host may look at.
const TRAP: Effects = KEEP.union(READS);
/// Accesses do not move across what reads or spends time.
const CLOCK: Effects = KEEP.union(MEMORY);
const BARRIER: Effects = Effects::all();

macro_rules! intrinsics {
    (@uniformity) => { ResultUniformity::AsArguments };
    (@uniformity $uniformity:ident) => { ResultUniformity::$uniformity };
    (@vectors) => { false };
    (@vectors vectors) => { true };
    ($($(#[$doc:meta])* $variant:ident $name:literal ($($param:ident),*) -> $result:ident $([$vectors:ident])?,
        $effects:ident $(, $uniformity:ident)?;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Intrinsic { $($(#[$doc])* $variant,)+ }

        impl Intrinsic {
            #[cfg(test)]
            pub const ALL: &[Intrinsic] = &[$(Self::$variant),+];

            /// The name with neither `llvm.` nor type suffixes.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)+ }
            }

            pub(super) fn from_name(name: &str) -> Option<Intrinsic> {
                match name { $($name => Some(Self::$variant),)+ _ => None }
            }

            fn signature(self) -> Signature {
                match self { $(Self::$variant => Signature { params: &[$($param),*], result: $result },)+ }
            }

            fn takes_vectors(self) -> bool {
                match self { $(Self::$variant => intrinsics!(@vectors $($vectors)?),)+ }
            }

            pub fn effects(self) -> Effects {
                match self { $(Self::$variant => $effects,)+ }
            }

            pub fn uniformity(self) -> ResultUniformity {
                match self { $(Self::$variant => intrinsics!(@uniformity $($uniformity)?),)+ }
            }
        }
    };
}

intrinsics! {
    // Hints.
    Assume "assume" (I1) -> VOID, KEEP;
    LifetimeStart "lifetime.start" (PTR0) -> VOID, KEEP;
    LifetimeEnd "lifetime.end" (PTR0) -> VOID, KEEP;
    IsConstant "is.constant" (ANY0) -> I1 [vectors], PURE;
    ObjectSize "objectsize" (PTR1, IMM1, IMM1, IMM1) -> INT0, PURE;
    Trap "trap" () -> VOID, TRAP;
    DebugTrap "debugtrap" () -> VOID, TRAP;
    ReturnAddress "returnaddress" (IMM32) -> FLAT, PURE;
    StackSave "stacksave" () -> PTR0, MEMORY;
    StackRestore "stackrestore" (PTR0) -> VOID, MEMORY;
    VaStart "va_start" (PTR0) -> VOID, WRITES;
    ReadCycleCounter "readcyclecounter" () -> I64, CLOCK, Uniform;
    /// It gives its argument, and no operation moves across it. So two of them hold an operation in its place.
    ArithmeticFence "arithmetic.fence" (ANY0) -> ANY0 [vectors], KEEP;

    // Memory. LLVM's arguments are followed by each pointer's alignment in bytes. An `IMM1` means `volatile`.
    Memcpy "memcpy" (PTR0, PTR1, INT2, IMM1, IMM32, IMM32) -> VOID, MEMORY;
    Memmove "memmove" (PTR0, PTR1, INT2, IMM1, IMM32, IMM32) -> VOID, MEMORY;
    Memset "memset" (PTR0, I8, INT1, IMM1, IMM32) -> VOID, WRITES;
    MemsetPattern "experimental.memset.pattern" (PTR0, ANY1, INT2, IMM1, IMM32) -> VOID [vectors], WRITES;
    MaskedLoad "masked.load" (PTR1, FLAG0, VEC0, IMM32) -> VEC0 [vectors], READS, Divergent;
    MaskedGather "masked.gather" (PTR1, FLAG0, VEC0, IMM32) -> VEC0 [vectors], READS, Divergent;
    ExpandLoad "masked.expandload" (PTR1, FLAG0, VEC0, IMM32) -> VEC0 [vectors], READS, Divergent;
    MaskedStore "masked.store" (VEC0, PTR1, FLAG0, IMM32) -> VOID [vectors], WRITES;
    MaskedScatter "masked.scatter" (VEC0, PTR1, FLAG0, IMM32) -> VOID [vectors], WRITES;
    CompressStore "masked.compressstore" (VEC0, PTR1, FLAG0, IMM32) -> VOID [vectors], WRITES;
    PtrMask "ptrmask" (PTR0, INT1) -> PTR0 [vectors], PURE;

    // Integers.
    Abs "abs" (INT0, IMM1) -> INT0 [vectors], PURE;
    SMin "smin" (INT0, INT0) -> INT0 [vectors], PURE;
    SMax "smax" (INT0, INT0) -> INT0 [vectors], PURE;
    UMin "umin" (INT0, INT0) -> INT0 [vectors], PURE;
    UMax "umax" (INT0, INT0) -> INT0 [vectors], PURE;
    SCmp "scmp" (INT1, INT1) -> INT0 [vectors], PURE;
    UCmp "ucmp" (INT1, INT1) -> INT0 [vectors], PURE;
    Ctpop "ctpop" (INT0) -> INT0 [vectors], PURE;
    Ctlz "ctlz" (INT0, IMM1) -> INT0 [vectors], PURE;
    Cttz "cttz" (INT0, IMM1) -> INT0 [vectors], PURE;
    Bswap "bswap" (INT0) -> INT0 [vectors], PURE;
    BitReverse "bitreverse" (INT0) -> INT0 [vectors], PURE;
    Clmul "clmul" (INT0, INT0) -> INT0 [vectors], PURE;
    Fshl "fshl" (INT0, INT0, INT0) -> INT0 [vectors], PURE;
    Fshr "fshr" (INT0, INT0, INT0) -> INT0 [vectors], PURE;
    SAddWithOverflow "sadd.with.overflow" (INT0, INT0) -> OVERFLOW [vectors], PURE;
    UAddWithOverflow "uadd.with.overflow" (INT0, INT0) -> OVERFLOW [vectors], PURE;
    SSubWithOverflow "ssub.with.overflow" (INT0, INT0) -> OVERFLOW [vectors], PURE;
    USubWithOverflow "usub.with.overflow" (INT0, INT0) -> OVERFLOW [vectors], PURE;
    SMulWithOverflow "smul.with.overflow" (INT0, INT0) -> OVERFLOW [vectors], PURE;
    UMulWithOverflow "umul.with.overflow" (INT0, INT0) -> OVERFLOW [vectors], PURE;
    SAddSat "sadd.sat" (INT0, INT0) -> INT0 [vectors], PURE;
    UAddSat "uadd.sat" (INT0, INT0) -> INT0 [vectors], PURE;
    SSubSat "ssub.sat" (INT0, INT0) -> INT0 [vectors], PURE;
    USubSat "usub.sat" (INT0, INT0) -> INT0 [vectors], PURE;
    SShlSat "sshl.sat" (INT0, INT0) -> INT0 [vectors], PURE;
    UShlSat "ushl.sat" (INT0, INT0) -> INT0 [vectors], PURE;
    SMulFix "smul.fix" (INT0, INT0, IMM32) -> INT0 [vectors], PURE;
    UMulFix "umul.fix" (INT0, INT0, IMM32) -> INT0 [vectors], PURE;
    SMulFixSat "smul.fix.sat" (INT0, INT0, IMM32) -> INT0 [vectors], PURE;
    UMulFixSat "umul.fix.sat" (INT0, INT0, IMM32) -> INT0 [vectors], PURE;

    // Floats.
    Fabs "fabs" (FP0) -> FP0 [vectors], PURE;
    CopySign "copysign" (FP0, FP0) -> FP0 [vectors], PURE;
    Canonicalize "canonicalize" (FP0) -> FP0 [vectors], PURE;
    Fma "fma" (FP0, FP0, FP0) -> FP0 [vectors], PURE;
    FMulAdd "fmuladd" (FP0, FP0, FP0) -> FP0 [vectors], PURE;
    MinNum "minnum" (FP0, FP0) -> FP0 [vectors], PURE;
    MaxNum "maxnum" (FP0, FP0) -> FP0 [vectors], PURE;
    Minimum "minimum" (FP0, FP0) -> FP0 [vectors], PURE;
    Maximum "maximum" (FP0, FP0) -> FP0 [vectors], PURE;
    MinimumNum "minimumnum" (FP0, FP0) -> FP0 [vectors], PURE;
    MaximumNum "maximumnum" (FP0, FP0) -> FP0 [vectors], PURE;
    Floor "floor" (FP0) -> FP0 [vectors], PURE;
    Ceil "ceil" (FP0) -> FP0 [vectors], PURE;
    Trunc "trunc" (FP0) -> FP0 [vectors], PURE;
    /// Also `nearbyint` and `roundeven`.
    Rint "rint" (FP0) -> FP0 [vectors], PURE;
    Round "round" (FP0) -> FP0 [vectors], PURE;
    LRint "lrint" (FP1) -> INT0 [vectors], PURE;
    LRound "lround" (FP1) -> INT0 [vectors], PURE;
    Sqrt "sqrt" (FP0) -> FP0 [vectors], PURE;
    Sin "sin" (FP0) -> FP0 [vectors], PURE;
    Cos "cos" (FP0) -> FP0 [vectors], PURE;
    Tan "tan" (FP0) -> FP0 [vectors], PURE;
    Exp "exp" (FP0) -> FP0 [vectors], PURE;
    Exp2 "exp2" (FP0) -> FP0 [vectors], PURE;
    Exp10 "exp10" (FP0) -> FP0 [vectors], PURE;
    Log "log" (FP0) -> FP0 [vectors], PURE;
    Log2 "log2" (FP0) -> FP0 [vectors], PURE;
    Log10 "log10" (FP0) -> FP0 [vectors], PURE;
    Pow "pow" (FP0, FP0) -> FP0 [vectors], PURE;
    Powi "powi" (FP0, INT1) -> FP0 [vectors], PURE;
    Ldexp "ldexp" (FP0, INT1) -> FP0 [vectors], PURE;
    Frexp "frexp" (FP0) -> FREXP [vectors], PURE;
    IsFpClass "is.fpclass" (FP0, IMM32) -> FLAG0 [vectors], PURE;
    FpToSiSat "fptosi.sat" (FP1) -> INT0 [vectors], PURE;
    FpToUiSat "fptoui.sat" (FP1) -> INT0 [vectors], PURE;

    // Reductions.
    ReduceAdd "vector.reduce.add" (INT0) -> LANE0 [vectors], PURE;
    ReduceMul "vector.reduce.mul" (INT0) -> LANE0 [vectors], PURE;
    ReduceAnd "vector.reduce.and" (INT0) -> LANE0 [vectors], PURE;
    ReduceOr "vector.reduce.or" (INT0) -> LANE0 [vectors], PURE;
    ReduceXor "vector.reduce.xor" (INT0) -> LANE0 [vectors], PURE;
    ReduceSMin "vector.reduce.smin" (INT0) -> LANE0 [vectors], PURE;
    ReduceSMax "vector.reduce.smax" (INT0) -> LANE0 [vectors], PURE;
    ReduceUMin "vector.reduce.umin" (INT0) -> LANE0 [vectors], PURE;
    ReduceUMax "vector.reduce.umax" (INT0) -> LANE0 [vectors], PURE;
    ReduceFAdd "vector.reduce.fadd" (LANE0, FP0) -> LANE0 [vectors], PURE;
    ReduceFMul "vector.reduce.fmul" (LANE0, FP0) -> LANE0 [vectors], PURE;
    ReduceFMin "vector.reduce.fmin" (FP0) -> LANE0 [vectors], PURE;
    ReduceFMax "vector.reduce.fmax" (FP0) -> LANE0 [vectors], PURE;
    ReduceFMinimum "vector.reduce.fminimum" (FP0) -> LANE0 [vectors], PURE;
    ReduceFMaximum "vector.reduce.fmaximum" (FP0) -> LANE0 [vectors], PURE;

    // What a wave starts with.
    WorkitemIdX "amdgcn.workitem.id.x" () -> I32, PURE, Divergent;
    WorkitemIdY "amdgcn.workitem.id.y" () -> I32, PURE, Divergent;
    WorkitemIdZ "amdgcn.workitem.id.z" () -> I32, PURE, Divergent;
    WorkgroupIdX "amdgcn.workgroup.id.x" () -> I32, PURE;
    WorkgroupIdY "amdgcn.workgroup.id.y" () -> I32, PURE;
    WorkgroupIdZ "amdgcn.workgroup.id.z" () -> I32, PURE;
    /// The wave's number within its group.
    WaveId "amdgcn.wave.id" () -> I32, PURE;
    DispatchPtr "amdgcn.dispatch.ptr" () -> CONSTANT, PURE;
    DispatchId "amdgcn.dispatch.id" () -> I64, PURE;
    QueuePtr "amdgcn.queue.ptr" () -> CONSTANT, PURE;
    KernargSegmentPtr "amdgcn.kernarg.segment.ptr" () -> CONSTANT, PURE;
    ImplicitArgPtr "amdgcn.implicitarg.ptr" () -> CONSTANT, PURE;
    GroupStaticSize "amdgcn.groupstaticsize" () -> I32, PURE;
    WavefrontSize "amdgcn.wavefrontsize" () -> I32, PURE;

    // The nine dwords before the arguments, for a triple with no OS.
    NGroupsX "r600.read.ngroups.x" () -> I32, PURE;
    NGroupsY "r600.read.ngroups.y" () -> I32, PURE;
    NGroupsZ "r600.read.ngroups.z" () -> I32, PURE;
    GlobalSizeX "r600.read.global.size.x" () -> I32, PURE;
    GlobalSizeY "r600.read.global.size.y" () -> I32, PURE;
    GlobalSizeZ "r600.read.global.size.z" () -> I32, PURE;
    LocalSizeX "r600.read.local.size.x" () -> I32, PURE;
    LocalSizeY "r600.read.local.size.y" () -> I32, PURE;
    LocalSizeZ "r600.read.local.size.z" () -> I32, PURE;

    // The hardware's arithmetic. `Hw` marks those that share a generic intrinsic's name.
    Rcp "amdgcn.rcp" (FP0) -> FP0 [vectors], PURE;
    RcpLegacy "amdgcn.rcp.legacy" (F32) -> F32, PURE;
    Rsq "amdgcn.rsq" (FP0) -> FP0 [vectors], PURE;
    RsqLegacy "amdgcn.rsq.legacy" (F32) -> F32, PURE;
    RsqClamp "amdgcn.rsq.clamp" (FP0) -> FP0 [vectors], PURE;
    HwSqrt "amdgcn.sqrt" (FP0) -> FP0 [vectors], PURE;
    HwLog "amdgcn.log" (FP0) -> FP0 [vectors], PURE;
    HwExp2 "amdgcn.exp2" (FP0) -> FP0 [vectors], PURE;
    HwSin "amdgcn.sin" (FP0) -> FP0 [vectors], PURE;
    HwCos "amdgcn.cos" (FP0) -> FP0 [vectors], PURE;
    DivScale "amdgcn.div.scale" (FP0, FP0, IMM1) -> SCALED [vectors], PURE;
    DivFmas "amdgcn.div.fmas" (FP0, FP0, FP0, I1) -> FP0 [vectors], PURE;
    DivFixup "amdgcn.div.fixup" (FP0, FP0, FP0) -> FP0 [vectors], PURE;
    FDivFast "amdgcn.fdiv.fast" (F32, F32) -> F32, PURE;
    FmadFtz "amdgcn.fmad.ftz" (FP0, FP0, FP0) -> FP0 [vectors], PURE;
    FMulLegacy "amdgcn.fmul.legacy" (F32, F32) -> F32, PURE;
    Fract "amdgcn.fract" (FP0) -> FP0 [vectors], PURE;
    FrexpMant "amdgcn.frexp.mant" (FP0) -> FP0 [vectors], PURE;
    FrexpExp "amdgcn.frexp.exp" (FP1) -> INT0 [vectors], PURE;
    TrigPreop "amdgcn.trig.preop" (FP0, I32) -> FP0 [vectors], PURE;
    Class "amdgcn.class" (FP0, I32) -> I1 [vectors], PURE;
    FMed3 "amdgcn.fmed3" (FP0, FP0, FP0) -> FP0 [vectors], PURE;
    CvtPkRtz "amdgcn.cvt.pkrtz" (F32, F32) -> V2F16, PURE;
    CvtPkI16 "amdgcn.cvt.pk.i16" (I32, I32) -> V2I16, PURE;
    CvtPkU16 "amdgcn.cvt.pk.u16" (I32, I32) -> V2I16, PURE;
    CvtPkNormI16 "amdgcn.cvt.pknorm.i16" (F32, F32) -> V2I16, PURE;
    CvtPkNormU16 "amdgcn.cvt.pknorm.u16" (F32, F32) -> V2I16, PURE;
    CvtPkU8 "amdgcn.cvt.pk.u8.f32" (F32, I32, I32) -> I32, PURE;
    CvtOffI4 "amdgcn.cvt.off.f32.i4" (I32) -> F32, PURE;
    /// The constant of each conversion of 8-bit floats picks a byte of a dword, or a half.
    CvtFromFp8 "amdgcn.cvt.f32.fp8" (I32, IMM32) -> F32, PURE;
    CvtFromBf8 "amdgcn.cvt.f32.bf8" (I32, IMM32) -> F32, PURE;
    CvtPkFromFp8 "amdgcn.cvt.pk.f32.fp8" (I32, IMM1) -> V2F32, PURE;
    CvtPkFromBf8 "amdgcn.cvt.pk.f32.bf8" (I32, IMM1) -> V2F32, PURE;
    CvtPkToFp8 "amdgcn.cvt.pk.fp8.f32" (F32, F32, I32, IMM1) -> I32, PURE;
    CvtPkToBf8 "amdgcn.cvt.pk.bf8.f32" (F32, F32, I32, IMM1) -> I32, PURE;
    CubeId "amdgcn.cubeid" (F32, F32, F32) -> F32, PURE;
    CubeSc "amdgcn.cubesc" (F32, F32, F32) -> F32, PURE;
    CubeTc "amdgcn.cubetc" (F32, F32, F32) -> F32, PURE;
    CubeMa "amdgcn.cubema" (F32, F32, F32) -> F32, PURE;
    LogClamp "amdgcn.log.clamp" (F32) -> F32, PURE;
    FDot2 "amdgcn.fdot2" (V2F16, V2F16, F32, IMM1) -> F32, PURE;
    SDot2 "amdgcn.sdot2" (V2I16, V2I16, I32, IMM1) -> I32, PURE;
    UDot2 "amdgcn.udot2" (V2I16, V2I16, I32, IMM1) -> I32, PURE;
    SDot4 "amdgcn.sdot4" (I32, I32, I32, IMM1) -> I32, PURE;
    UDot4 "amdgcn.udot4" (I32, I32, I32, IMM1) -> I32, PURE;
    SDot8 "amdgcn.sdot8" (I32, I32, I32, IMM1) -> I32, PURE;
    UDot8 "amdgcn.udot8" (I32, I32, I32, IMM1) -> I32, PURE;
    /// Each constant before a factor says whether its parts are signed.
    SUDot4 "amdgcn.sudot4" (IMM1, I32, IMM1, I32, I32, IMM1) -> I32, PURE;
    SUDot8 "amdgcn.sudot8" (IMM1, I32, IMM1, I32, I32, IMM1) -> I32, PURE;
    FDot2Bf16 "amdgcn.fdot2.f32.bf16" (V2BF16, V2BF16, F32, IMM1) -> F32, PURE;
    MulU24 "amdgcn.mul.u24" (I32, I32) -> INT0, PURE;
    MulI24 "amdgcn.mul.i24" (I32, I32) -> INT0, PURE;
    MulHiU24 "amdgcn.mulhi.u24" (I32, I32) -> I32, PURE;
    MulHiI24 "amdgcn.mulhi.i24" (I32, I32) -> I32, PURE;
    Ubfe "amdgcn.ubfe" (INT0, I32, I32) -> INT0, PURE;
    Sbfe "amdgcn.sbfe" (INT0, I32, I32) -> INT0, PURE;
    Sffbh "amdgcn.sffbh" (INT0) -> INT0, PURE;
    AlignByte "amdgcn.alignbyte" (I32, I32, I32) -> I32, PURE;
    Perm "amdgcn.perm" (I32, I32, I32) -> I32, PURE;
    Lerp "amdgcn.lerp" (I32, I32, I32) -> I32, PURE;
    SadU8 "amdgcn.sad.u8" (I32, I32, I32) -> I32, PURE;
    SadHiU8 "amdgcn.sad.hi.u8" (I32, I32, I32) -> I32, PURE;
    SadU16 "amdgcn.sad.u16" (I32, I32, I32) -> I32, PURE;
    MsadU8 "amdgcn.msad.u8" (I32, I32, I32) -> I32, PURE;
    QsadPk "amdgcn.qsad.pk.u16.u8" (I64, I32, I64) -> I64, PURE;
    MqsadPk "amdgcn.mqsad.pk.u16.u8" (I64, I32, I64) -> I64, PURE;
    Mqsad "amdgcn.mqsad.u32.u8" (I64, I32, V4I32) -> V4I32, PURE;
    IsShared "amdgcn.is.shared" (FLAT) -> I1, PURE;
    IsPrivate "amdgcn.is.private" (FLAT) -> I1, PURE;

    // Reductions over the active lanes. The constant only suggests a method.
    WaveAdd "amdgcn.wave.reduce.add" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveSub "amdgcn.wave.reduce.sub" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveAnd "amdgcn.wave.reduce.and" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveOr "amdgcn.wave.reduce.or" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveXor "amdgcn.wave.reduce.xor" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveSMin "amdgcn.wave.reduce.min" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveSMax "amdgcn.wave.reduce.max" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveUMin "amdgcn.wave.reduce.umin" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveUMax "amdgcn.wave.reduce.umax" (INT0, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveFAdd "amdgcn.wave.reduce.fadd" (FP0, IMM32) -> FP0, CONVERGENT, Uniform;
    WaveFSub "amdgcn.wave.reduce.fsub" (FP0, IMM32) -> FP0, CONVERGENT, Uniform;
    WaveFMin "amdgcn.wave.reduce.fmin" (FP0, IMM32) -> FP0, CONVERGENT, Uniform;
    WaveFMax "amdgcn.wave.reduce.fmax" (FP0, IMM32) -> FP0, CONVERGENT, Uniform;

    // Across lanes.
    Ballot "amdgcn.ballot" (I1) -> INT0, CONVERGENT, Uniform;
    InverseBallot "amdgcn.inverse.ballot" (INT0) -> I1, CONVERGENT, Divergent;
    WaveICmp "amdgcn.icmp" (ANY1, ANY1, IMM32) -> INT0, CONVERGENT, Uniform;
    WaveFCmp "amdgcn.fcmp" (FP1, FP1, IMM32) -> INT0, CONVERGENT, Uniform;
    ReadFirstLane "amdgcn.readfirstlane" (ANY0) -> ANY0 [vectors], CONVERGENT, Uniform;
    ReadLane "amdgcn.readlane" (ANY0, I32) -> ANY0 [vectors], CONVERGENT, Uniform;
    WriteLane "amdgcn.writelane" (ANY0, I32, ANY0) -> ANY0 [vectors], CONVERGENT, Divergent;
    SetInactive "amdgcn.set.inactive" (ANY0, ANY0) -> ANY0 [vectors], CONVERGENT, Divergent;
    WholeWave "amdgcn.strict.wwm" (ANY0) -> ANY0 [vectors], CONVERGENT;
    MbcntLo "amdgcn.mbcnt.lo" (I32, I32) -> I32, PURE, Divergent;
    MbcntHi "amdgcn.mbcnt.hi" (I32, I32) -> I32, PURE, Divergent;
    DsPermute "amdgcn.ds.permute" (I32, I32) -> I32, CONVERGENT, Divergent;
    DsBpermute "amdgcn.ds.bpermute" (I32, I32) -> I32, CONVERGENT, Divergent;
    WaveShuffle "amdgcn.wave.shuffle" (ANY0, I32) -> ANY0 [vectors], CONVERGENT, Divergent;
    DsSwizzle "amdgcn.ds.swizzle" (I32, IMM32) -> I32, CONVERGENT, Divergent;
    MovDpp "amdgcn.mov.dpp" (ANY0, IMM32, IMM32, IMM32, IMM1) -> ANY0 [vectors], CONVERGENT, Divergent;
    UpdateDpp "amdgcn.update.dpp" (ANY0, ANY0, IMM32, IMM32, IMM32, IMM1) -> ANY0 [vectors], CONVERGENT, Divergent;
    MovDpp8 "amdgcn.mov.dpp8" (ANY0, IMM32) -> ANY0 [vectors], CONVERGENT, Divergent;
    /// After the old value and the source come two dwords of lane numbers, `fi` and `bound_ctrl`.
    PermLane16 "amdgcn.permlane16" (ANY0, ANY0, I32, I32, IMM1, IMM1) -> ANY0 [vectors], CONVERGENT, Divergent;
    PermLaneX16 "amdgcn.permlanex16" (ANY0, ANY0, I32, I32, IMM1, IMM1) -> ANY0 [vectors], CONVERGENT, Divergent;
    PermLane64 "amdgcn.permlane64" (ANY0) -> ANY0 [vectors], CONVERGENT, Divergent;

    // CDNA's matrix products, A × B + C, which a whole wave computes. The constants are cbsz, abid and blgp.
    Mfma32x32x1F32 "amdgcn.mfma.f32.32x32x1f32" (F32, F32, V32F32, IMM32, IMM32, IMM32)
        -> V32F32, CONVERGENT, Divergent;
    Mfma16x16x1F32 "amdgcn.mfma.f32.16x16x1f32" (F32, F32, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma4x4x1F32 "amdgcn.mfma.f32.4x4x1f32" (F32, F32, V4F32, IMM32, IMM32, IMM32) -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x2F32 "amdgcn.mfma.f32.32x32x2f32" (F32, F32, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma16x16x4F32 "amdgcn.mfma.f32.16x16x4f32" (F32, F32, V4F32, IMM32, IMM32, IMM32) -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x4F16 "amdgcn.mfma.f32.32x32x4f16" (V4F16, V4F16, V32F32, IMM32, IMM32, IMM32)
        -> V32F32, CONVERGENT, Divergent;
    Mfma16x16x4F16 "amdgcn.mfma.f32.16x16x4f16" (V4F16, V4F16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma4x4x4F16 "amdgcn.mfma.f32.4x4x4f16" (V4F16, V4F16, V4F32, IMM32, IMM32, IMM32) -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x8F16 "amdgcn.mfma.f32.32x32x8f16" (V4F16, V4F16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma16x16x16F16 "amdgcn.mfma.f32.16x16x16f16" (V4F16, V4F16, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x4I8 "amdgcn.mfma.i32.32x32x4i8" (I32, I32, V32I32, IMM32, IMM32, IMM32) -> V32I32, CONVERGENT, Divergent;
    Mfma16x16x4I8 "amdgcn.mfma.i32.16x16x4i8" (I32, I32, V16I32, IMM32, IMM32, IMM32) -> V16I32, CONVERGENT, Divergent;
    Mfma4x4x4I8 "amdgcn.mfma.i32.4x4x4i8" (I32, I32, V4I32, IMM32, IMM32, IMM32) -> V4I32, CONVERGENT, Divergent;
    Mfma32x32x8I8 "amdgcn.mfma.i32.32x32x8i8" (I32, I32, V16I32, IMM32, IMM32, IMM32) -> V16I32, CONVERGENT, Divergent;
    Mfma16x16x16I8 "amdgcn.mfma.i32.16x16x16i8" (I32, I32, V4I32, IMM32, IMM32, IMM32) -> V4I32, CONVERGENT, Divergent;
    Mfma32x32x2Bf16 "amdgcn.mfma.f32.32x32x2bf16" (V2I16, V2I16, V32F32, IMM32, IMM32, IMM32)
        -> V32F32, CONVERGENT, Divergent;
    Mfma16x16x2Bf16 "amdgcn.mfma.f32.16x16x2bf16" (V2I16, V2I16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma4x4x2Bf16 "amdgcn.mfma.f32.4x4x2bf16" (V2I16, V2I16, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x4Bf16 "amdgcn.mfma.f32.32x32x4bf16" (V2I16, V2I16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma16x16x8Bf16 "amdgcn.mfma.f32.16x16x8bf16" (V2I16, V2I16, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x4Bf161k "amdgcn.mfma.f32.32x32x4bf16.1k" (V4I16, V4I16, V32F32, IMM32, IMM32, IMM32)
        -> V32F32, CONVERGENT, Divergent;
    Mfma16x16x4Bf161k "amdgcn.mfma.f32.16x16x4bf16.1k" (V4I16, V4I16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma4x4x4Bf161k "amdgcn.mfma.f32.4x4x4bf16.1k" (V4I16, V4I16, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x8Bf161k "amdgcn.mfma.f32.32x32x8bf16.1k" (V4I16, V4I16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma16x16x16Bf161k "amdgcn.mfma.f32.16x16x16bf16.1k" (V4I16, V4I16, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma16x16x4F64 "amdgcn.mfma.f64.16x16x4f64" (F64, F64, V4F64, IMM32, IMM32, IMM32) -> V4F64, CONVERGENT, Divergent;
    Mfma4x4x4F64 "amdgcn.mfma.f64.4x4x4f64" (F64, F64, F64, IMM32, IMM32, IMM32) -> F64, CONVERGENT, Divergent;
    Mfma16x16x8Xf32 "amdgcn.mfma.f32.16x16x8.xf32" (V2F32, V2F32, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x4Xf32 "amdgcn.mfma.f32.32x32x4.xf32" (V2F32, V2F32, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma16x16x32I8 "amdgcn.mfma.i32.16x16x32.i8" (I64, I64, V4I32, IMM32, IMM32, IMM32) -> V4I32, CONVERGENT, Divergent;
    Mfma16x16x32Fp8Fp8 "amdgcn.mfma.f32.16x16x32.fp8.fp8" (I64, I64, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma16x16x32Fp8Bf8 "amdgcn.mfma.f32.16x16x32.fp8.bf8" (I64, I64, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma16x16x32Bf8Fp8 "amdgcn.mfma.f32.16x16x32.bf8.fp8" (I64, I64, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma16x16x32Bf8Bf8 "amdgcn.mfma.f32.16x16x32.bf8.bf8" (I64, I64, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma16x16x32F16 "amdgcn.mfma.f32.16x16x32.f16" (V8F16, V8F16, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma16x16x32Bf16 "amdgcn.mfma.f32.16x16x32.bf16" (V8BF16, V8BF16, V4F32, IMM32, IMM32, IMM32)
        -> V4F32, CONVERGENT, Divergent;
    Mfma32x32x16I8 "amdgcn.mfma.i32.32x32x16.i8" (I64, I64, V16I32, IMM32, IMM32, IMM32)
        -> V16I32, CONVERGENT, Divergent;
    Mfma32x32x16Fp8Fp8 "amdgcn.mfma.f32.32x32x16.fp8.fp8" (I64, I64, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma32x32x16Fp8Bf8 "amdgcn.mfma.f32.32x32x16.fp8.bf8" (I64, I64, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma32x32x16Bf8Fp8 "amdgcn.mfma.f32.32x32x16.bf8.fp8" (I64, I64, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma32x32x16Bf8Bf8 "amdgcn.mfma.f32.32x32x16.bf8.bf8" (I64, I64, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma32x32x16F16 "amdgcn.mfma.f32.32x32x16.f16" (V8F16, V8F16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma32x32x16Bf16 "amdgcn.mfma.f32.32x32x16.bf16" (V8BF16, V8BF16, V16F32, IMM32, IMM32, IMM32)
        -> V16F32, CONVERGENT, Divergent;
    Mfma16x16x64I8 "amdgcn.mfma.i32.16x16x64.i8" (V4I32, V4I32, V4I32, IMM32, IMM32, IMM32)
        -> V4I32, CONVERGENT, Divergent;
    Mfma32x32x32I8 "amdgcn.mfma.i32.32x32x32.i8" (V4I32, V4I32, V16I32, IMM32, IMM32, IMM32)
        -> V16I32, CONVERGENT, Divergent;

    // RDNA's products. The constants choose the result's half, or the signs of the factors and a clamp.
    WmmaF16 "amdgcn.wmma.f32.16x16x16.f16" (ANY1, ANY1, VEC0) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaBf16 "amdgcn.wmma.f32.16x16x16.bf16" (ANY1, ANY1, VEC0) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaInF16 "amdgcn.wmma.f16.16x16x16.f16" (ANY1, ANY1, VEC0, IMM1) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaInBf16 "amdgcn.wmma.bf16.16x16x16.bf16" (ANY1, ANY1, VEC0, IMM1) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaInF16Tied "amdgcn.wmma.f16.16x16x16.f16.tied" (ANY1, ANY1, VEC0, IMM1) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaInBf16Tied "amdgcn.wmma.bf16.16x16x16.bf16.tied" (ANY1, ANY1, VEC0, IMM1)
        -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaI8 "amdgcn.wmma.i32.16x16x16.iu8" (IMM1, ANY1, IMM1, ANY1, VEC0, IMM1) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaI4 "amdgcn.wmma.i32.16x16x16.iu4" (IMM1, ANY1, IMM1, ANY1, VEC0, IMM1) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaI4Deep "amdgcn.wmma.i32.16x16x32.iu4" (IMM1, ANY1, IMM1, ANY1, VEC0, IMM1)
        -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaFp8Fp8 "amdgcn.wmma.f32.16x16x16.fp8.fp8" (ANY1, ANY1, VEC0) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaFp8Bf8 "amdgcn.wmma.f32.16x16x16.fp8.bf8" (ANY1, ANY1, VEC0) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaBf8Fp8 "amdgcn.wmma.f32.16x16x16.bf8.fp8" (ANY1, ANY1, VEC0) -> VEC0 [vectors], CONVERGENT, Divergent;
    WmmaBf8Bf8 "amdgcn.wmma.f32.16x16x16.bf8.bf8" (ANY1, ANY1, VEC0) -> VEC0 [vectors], CONVERGENT, Divergent;

    // LDS. The address of a counter, and that to which a load goes, must be the same in all lanes.
    DsAppend "amdgcn.ds.append" (PTR0, IMM1) -> I32, BARRIER, Divergent;
    DsConsume "amdgcn.ds.consume" (PTR0, IMM1) -> I32, BARRIER, Divergent;
    /// Its constants are the bytes for each lane, an offset to both pointers, and the cache bits.
    LoadToLds "amdgcn.load.to.lds" (PTR0, LOCAL, IMM32, IMM32, IMM32) -> VOID, MEMORY;

    // The global wave sync. The last argument numbers one of its resources.
    GwsInit "amdgcn.ds.gws.init" (I32, I32) -> VOID, BARRIER;
    GwsBarrier "amdgcn.ds.gws.barrier" (I32, I32) -> VOID, BARRIER;
    GwsSemaV "amdgcn.ds.gws.sema.v" (I32) -> VOID, BARRIER;
    GwsSemaBr "amdgcn.ds.gws.sema.br" (I32, I32) -> VOID, BARRIER;
    GwsSemaP "amdgcn.ds.gws.sema.p" (I32) -> VOID, BARRIER;
    GwsSemaReleaseAll "amdgcn.ds.gws.sema.release.all" (I32) -> VOID, BARRIER;

    // Operations on lane masks, whose argument must be the same in all lanes.
    WholeQuadMask "amdgcn.s.wqm" (INT0) -> INT0, CONVERGENT, Uniform;
    QuadMask "amdgcn.s.quadmask" (INT0) -> INT0, CONVERGENT, Uniform;
    BitReplicate "amdgcn.s.bitreplicate" (I32) -> I64, CONVERGENT, Uniform;

    // Control.
    Barrier "amdgcn.s.barrier" () -> VOID, BARRIER;
    BarrierSignal "amdgcn.s.barrier.signal" (IMM32) -> VOID, BARRIER;
    BarrierWait "amdgcn.s.barrier.wait" (IMM16) -> VOID, BARRIER;
    WaveBarrier "amdgcn.wave.barrier" () -> VOID, BARRIER;
    SchedBarrier "amdgcn.sched.barrier" (IMM32) -> VOID, KEEP;
    SchedGroupBarrier "amdgcn.sched.group.barrier" (IMM32, IMM32, IMM32) -> VOID, HINT;
    IglpOpt "amdgcn.iglp.opt" (IMM32) -> VOID, HINT;
    Waitcnt "amdgcn.s.waitcnt" (IMM32) -> VOID, BARRIER;
    Sleep "amdgcn.s.sleep" (IMM32) -> VOID, CLOCK;
    SetPrio "amdgcn.s.setprio" (IMM16) -> VOID, CLOCK;
    Nop "amdgcn.s.nop" (IMM16) -> VOID, CLOCK;
    SetHalt "amdgcn.s.sethalt" (IMM32) -> VOID, CLOCK;
    IncPerfLevel "amdgcn.s.incperflevel" (IMM32) -> VOID, CLOCK;
    DecPerfLevel "amdgcn.s.decperflevel" (IMM32) -> VOID, CLOCK;
    SendMsg "amdgcn.s.sendmsg" (IMM32, I32) -> VOID, BARRIER;
    SendMsgHalt "amdgcn.s.sendmsghalt" (IMM32, I32) -> VOID, BARRIER;
    SendMsgRtn "amdgcn.s.sendmsg.rtn" (IMM32) -> INT0, CLOCK, Uniform;
    TraceData "amdgcn.s.ttracedata" (I32) -> VOID, CLOCK;
    MemTime "amdgcn.s.memtime" () -> I64, CLOCK, Uniform;
    MemRealTime "amdgcn.s.memrealtime" () -> I64, CLOCK, Uniform;
    GetReg "amdgcn.s.getreg" (IMM32) -> I32, CLOCK, Uniform;
    SetReg "amdgcn.s.setreg" (IMM32, I32) -> VOID, CLOCK;
    GetPc "amdgcn.s.getpc" () -> I64, PURE;
    DcacheInv "amdgcn.s.dcache.inv" () -> VOID, BARRIER;
    DcacheInvVol "amdgcn.s.dcache.inv.vol" () -> VOID, BARRIER;
    DcacheWb "amdgcn.s.dcache.wb" () -> VOID, BARRIER;
    DcacheWbVol "amdgcn.s.dcache.wb.vol" () -> VOID, BARRIER;
    BufferWbinvl1 "amdgcn.buffer.wbinvl1" () -> VOID, BARRIER;
    BufferWbinvl1Sc "amdgcn.buffer.wbinvl1.sc" () -> VOID, BARRIER;
    BufferWbinvl1Vol "amdgcn.buffer.wbinvl1.vol" () -> VOID, BARRIER;
    EndPgm "amdgcn.endpgm" () -> VOID, BARRIER;
}

impl Intrinsic {
    pub fn is_matrix_product(self) -> bool {
        (Intrinsic::Mfma32x32x1F32..=Intrinsic::WmmaBf8Bf8).contains(&self)
    }

    /// The operation that a `vector.reduce.*` combines lanes with.
    pub fn reduction_step(self) -> Option<Op> {
        use Intrinsic::*;
        Some(match self {
            ReduceAdd => Op::Add,
            ReduceMul => Op::Mul,
            ReduceAnd => Op::And,
            ReduceOr => Op::Or,
            ReduceXor => Op::Xor,
            ReduceFAdd => Op::FAdd,
            ReduceFMul => Op::FMul,
            ReduceSMin => Op::Intrinsic(SMin),
            ReduceSMax => Op::Intrinsic(SMax),
            ReduceUMin => Op::Intrinsic(UMin),
            ReduceUMax => Op::Intrinsic(UMax),
            ReduceFMin => Op::Intrinsic(MinNum),
            ReduceFMax => Op::Intrinsic(MaxNum),
            ReduceFMinimum => Op::Intrinsic(Minimum),
            ReduceFMaximum => Op::Intrinsic(Maximum),
            _ => return None,
        })
    }

    /// The operation that a `wave.reduce.*` combines lanes with. A difference starts from zero.
    pub fn wave_reduction_step(self) -> Option<Op> {
        use Intrinsic::*;
        Some(match self {
            WaveAdd => Op::Add,
            WaveSub => Op::Sub,
            WaveAnd => Op::And,
            WaveOr => Op::Or,
            WaveXor => Op::Xor,
            WaveFAdd => Op::FAdd,
            WaveFSub => Op::FSub,
            WaveSMin => Op::Intrinsic(SMin),
            WaveSMax => Op::Intrinsic(SMax),
            WaveUMin => Op::Intrinsic(UMin),
            WaveUMax => Op::Intrinsic(UMax),
            WaveFMin => Op::Intrinsic(MinNum),
            WaveFMax => Op::Intrinsic(MaxNum),
            _ => return None,
        })
    }

    /// The positions of the pointers whose alignments follow LLVM's arguments.
    pub fn aligned_pointers(self) -> &'static [usize] {
        use Intrinsic::*;
        match self {
            Memcpy | Memmove => &[0, 1],
            Memset | MemsetPattern | MaskedLoad | MaskedGather | ExpandLoad => &[0],
            MaskedStore | MaskedScatter | CompressStore => &[1],
            _ => &[],
        }
    }
}
