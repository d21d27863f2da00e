//! What a value is: its operation and flags. Each operation's comment gives its operands.

use super::{Align, AsmId, BufferAccess, CallSiteId, FuncId, GlobalId, Intrinsic, Type, spelled};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// The function's parameter of this index. It is in no block.
    Arg(u32),

    // Constants are in no block, and equal constants of one body are one value.
    /// A scalar integer: see `Body::int`.
    Int,
    /// A scalar float: see `Body::float_bits`.
    Float,
    /// The pointer whose bits are all zero.
    Null,
    /// A struct or array of zeros. A zero vector is a `Composite`.
    Zero,
    Undef,
    Poison,
    /// A vector, struct or array: `[member…]`, all constants.
    Composite,
    /// The address of a global variable.
    Global(GlobalId),
    /// The address of a function.
    Function(FuncId),

    Add,
    Sub,
    Mul,
    UDiv,
    SDiv,
    URem,
    SRem,
    Shl,
    LShr,
    AShr,
    And,
    Or,
    Xor,
    FAdd,
    FSub,
    FMul,
    FDiv,
    FRem,
    FNeg,
    ICmp(IntPredicate),
    FCmp(FloatPredicate),
    /// `[condition, if true, if false]`
    Select,
    Freeze,

    Trunc,
    ZExt,
    SExt,
    FpTrunc,
    FpExt,
    FpToUi,
    FpToSi,
    UiToFp,
    SiToFp,
    PtrToInt,
    IntToPtr,
    Bitcast,
    AddrSpaceCast,

    /// `[vector, index]`
    ExtractElement,
    /// `[vector, element, index]`
    InsertElement,
    /// `[first, second, mask]`, with a constant mask: see `Body::shuffle_mask`.
    ShuffleVector,
    /// `[aggregate, index…]`, with i32 constants as indices.
    ExtractValue,
    /// `[aggregate, member, index…]`, with i32 constants as indices.
    InsertValue,

    /// `[count]` objects of this type. The result is a private pointer, or a flat one if the source says so.
    Alloca(Type, Align),
    /// `[pointer, index…]` over this source element type: see `Body::gep_terms`.
    Gep(Type),
    /// `[pointer]`
    Load(Access),
    /// `[pointer, value]`: the pointer comes first, as in every access.
    Store(Access),
    /// `[pointer, value]`
    AtomicRmw(RmwOp, Access),
    /// `[pointer, expected, new]`, giving `{old, i1}`. The ordering covers success and failure.
    CmpXchg(Access),
    Fence(Access),

    /// `[argument…]`
    Intrinsic(Intrinsic),
    /// `[descriptor, index, offset, scalar offset, data…]`: any of the buffer intrinsics.
    Buffer(BufferAccess),
    /// `llvm.read_register`.
    ReadRegister(NamedRegister),
    /// `[argument…]`, which match the function's signature. A variadic function may be given more.
    Call(FuncId, CallSiteId),
    /// `[argument…, callee]`
    CallIndirect(CallSiteId),
    /// `[argument…]`
    Asm(AsmId),

    /// `[value…]`, one for each label. Each predecessor has one entry, however many edges come from it.
    Phi,
    /// No operand, and one label.
    Br,
    /// `[condition]`, with the labels `[if true, if false]`.
    CondBr,
    /// `[value, case…]`, with the labels `[default, case…]`.
    Switch,
    /// `[]` or `[value]`
    Ret,
    Unreachable,
}

/// Pairs keywords with operations. The keyword alone gives an operation of the first group, so those can also be parsed.
macro_rules! keywords {
    ($($word:literal $plain:ident,)+ ; $($other_word:literal $other:pat,)+) => {
        impl Op {
            /// The word that an instruction starts with, or that is a constant.
            pub(super) fn keyword(self) -> &'static str {
                use Op::*;
                match self { $($plain => $word,)+ $($other => $other_word,)+ }
            }

            pub(super) fn from_keyword(word: &[u8]) -> Option<Op> {
                $(if word == $word.as_bytes() { return Some(Op::$plain) })+
                None
            }
        }
    };
}

keywords! {
    "add" Add, "sub" Sub, "mul" Mul, "and" And, "or" Or, "xor" Xor, "shl" Shl, "lshr" LShr, "ashr" AShr,
    "udiv" UDiv, "sdiv" SDiv, "urem" URem, "srem" SRem,
    "fadd" FAdd, "fsub" FSub, "fmul" FMul, "fdiv" FDiv, "frem" FRem, "fneg" FNeg, "select" Select, "freeze" Freeze,
    "trunc" Trunc, "zext" ZExt, "sext" SExt, "fptrunc" FpTrunc, "fpext" FpExt,
    "fptoui" FpToUi, "fptosi" FpToSi, "uitofp" UiToFp, "sitofp" SiToFp,
    "ptrtoint" PtrToInt, "inttoptr" IntToPtr, "bitcast" Bitcast, "addrspacecast" AddrSpaceCast,
    "extractelement" ExtractElement, "insertelement" InsertElement, "shufflevector" ShuffleVector,
    "extractvalue" ExtractValue, "insertvalue" InsertValue,
    ;
    "icmp" ICmp(_), "fcmp" FCmp(_), "alloca" Alloca(..), "getelementptr" Gep(_), "load" Load(_), "store" Store(_),
    "atomicrmw" AtomicRmw(..), "cmpxchg" CmpXchg(_), "fence" Fence(_),
    "call" Intrinsic(_) | Buffer(_) | ReadRegister(_) | Call(..) | CallIndirect(_) | Asm(_),
    "phi" Phi, "br" Br | CondBr, "switch" Switch, "ret" Ret, "unreachable" Unreachable,
    "null" Null, "zeroinitializer" Zero, "undef" Undef, "poison" Poison,
    "" Arg(_) | Int | Float | Composite | Global(_) | Function(_),
}

impl Op {
    pub fn is_constant(self) -> bool {
        use Op::*;
        matches!(self, Int | Float | Null | Zero | Undef | Poison | Composite | Global(_) | Function(_))
    }

    /// Whether a value of this kind belongs in a block: all but arguments and constants.
    pub fn is_instruction(self) -> bool {
        !self.is_constant() && !matches!(self, Op::Arg(_))
    }

    /// Whether LLVM has this operation as a `call`.
    pub(super) fn is_written_as_call(self) -> bool {
        use Op::*;
        matches!(self, Intrinsic(_) | Buffer(_) | ReadRegister(_) | Call(..) | CallIndirect(_) | Asm(_))
    }

    pub fn is_phi(self) -> bool {
        matches!(self, Op::Phi)
    }

    pub fn is_terminator(self) -> bool {
        matches!(self, Op::Br | Op::CondBr | Op::Switch | Op::Ret | Op::Unreachable)
    }

    pub fn is_int_binary(self) -> bool {
        use Op::*;
        matches!(self, Add | Sub | Mul | UDiv | SDiv | URem | SRem | Shl | LShr | AShr | And | Or | Xor)
    }

    pub fn is_float_binary(self) -> bool {
        matches!(self, Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem)
    }

    pub fn is_cast(self) -> bool {
        use Op::*;
        matches!(self, Trunc | ZExt | SExt | FpTrunc | FpExt | FpToUi | FpToSi | UiToFp | SiToFp)
            || matches!(self, PtrToInt | IntToPtr | Bitcast | AddrSpaceCast)
    }

    /// Whether an instruction with this operation and a result of this type can have fast-math flags.
    pub fn takes_fast_math_flags(self, result: Type) -> bool {
        match self {
            Op::FCmp(_) | Op::FNeg | Op::FpExt | Op::FpTrunc => true,
            Op::Intrinsic(_) | Op::Select => result.is_float(),
            _ => self.is_float_binary(),
        }
    }

    pub fn is_commutative(self) -> bool {
        matches!(self, Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor | Op::FAdd | Op::FMul)
    }

    /// How a load, store or atomic operation touches the memory at its first operand.
    pub fn access(self) -> Option<Access> {
        match self {
            Op::Load(access) | Op::Store(access) | Op::AtomicRmw(_, access) | Op::CmpXchg(access) => Some(access),
            _ => None,
        }
    }

    /// The same memory operation or fence with another access.
    pub(super) fn with_access(self, access: Access) -> Op {
        match self {
            Op::Load(_) => Op::Load(access),
            Op::Store(_) => Op::Store(access),
            Op::AtomicRmw(op, _) => Op::AtomicRmw(op, access),
            Op::CmpXchg(_) => Op::CmpXchg(access),
            Op::Fence(_) => Op::Fence(access),
            _ => self,
        }
    }

    /// Whether it does nothing but steer the scheduler.
    pub fn is_order_hint(self) -> bool {
        self.effects() == Effects::HINT
    }

    /// What the operation may do besides giving a value. Calls and inline assembly may do anything here;
    /// `Module::may_write` knows their attributes.
    pub fn effects(self) -> Effects {
        match self {
            Op::Load(access) if access.is_plain() => Effects::READS,
            Op::Store(access) if access.is_plain() => Effects::WRITES,
            Op::Load(_) | Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(_) | Op::Fence(_) => Effects::MEMORY,
            Op::Intrinsic(intrinsic) => intrinsic.effects(),
            Op::Buffer(access) => access.effects(),
            Op::ReadRegister(_) => Effects::CONVERGENT | Effects::KEEP,
            Op::Call(..) | Op::CallIndirect(_) | Op::Asm(_) => Effects::all(),
            _ => Effects::empty(),
        }
    }
}

bitflags::bitflags! {
    /// What the source promises about an instruction. Dropping a flag is always right, so two instructions that merge
    /// keep the intersection.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Flags: u32 {
        const NUW = 1 << 0;
        /// On `getelementptr`, this is `nusw`.
        const NSW = 1 << 1;
        const EXACT = 1 << 2;
        const DISJOINT = 1 << 3;
        const NNEG = 1 << 4;
        const INBOUNDS = 1 << 5;
        const SAMESIGN = 1 << 6;

        const REASSOC = 1 << 7;
        const NNAN = 1 << 8;
        const NINF = 1 << 9;
        const NSZ = 1 << 10;
        const ARCP = 1 << 11;
        const CONTRACT = 1 << 12;
        const AFN = 1 << 13;
        /// All seven fast-math flags.
        const FAST = 0x7f << 7;

        /// `!fpmath` allows an error of 1 ulp or more.
        const ULP_1 = 1 << 14;
        /// 2 ulp or more; `ULP_1` is set too.
        const ULP_2 = 1 << 15;
        /// 2.5 ulp or more; `ULP_1` and `ULP_2` are set too.
        const ULP_2_5 = 1 << 16;

        /// `!invariant.load`
        const INVARIANT = 1 << 17;
        const NONTEMPORAL = 1 << 18;
        /// `!amdgpu.noclobber`: nothing in the kernel writes the place before this load.
        const NOCLOBBER = 1 << 19;
        /// `!noundef`: a result that breaks the load's `!range` is undefined behaviour, and not just poison.
        const NOUNDEF = 1 << 20;
        /// `!amdgpu.no.remote.memory`: an atomic operation's memory is on this device.
        const NO_REMOTE_MEMORY = 1 << 21;
        /// `!amdgpu.no.fine.grained.memory`: the host does not see that memory while the kernel runs.
        const NO_FINE_GRAINED_MEMORY = 1 << 22;
        /// `!amdgpu.ignore.denormal.mode`: an atomic addition may flush denormals.
        const IGNORE_DENORMAL_MODE = 1 << 23;
    }
}

impl Flags {
    /// The flags of `!fpmath`, each with the error in ulps from which it is set, in ascending order.
    pub(super) const ACCURACIES: [(Flags, f64); 3] = [(Flags::ULP_1, 1.0), (Flags::ULP_2, 2.0), (Flags::ULP_2_5, 2.5)];
}

bitflags::bitflags! {
    /// What an instruction does besides giving a value. With none, it may be moved, merged and deleted freely.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Effects: u8 {
        const READS = 1;
        const WRITES = 2;
        const MEMORY = Self::READS.bits() | Self::WRITES.bits();
        /// It depends on which lanes run it, so it neither merges with another nor moves to another block.
        const CONVERGENT = 4;
        /// It stays, and in its order, though it touches no memory and nothing uses its value.
        const KEEP = 8;
        /// It says how its block should be scheduled. It stays with that code, but anything may move past it.
        const HINT = 16;
    }
}

impl Effects {
    /// Whether an instruction with these effects may be deleted when nothing uses its value.
    pub fn is_removable(self) -> bool {
        !self.intersects(Effects::WRITES | Effects::KEEP | Effects::HINT)
    }
}

/// How an operation reads an integer's top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Unsigned,
    Signed,
}

impl Sign {
    pub fn is_signed(self) -> bool {
        self == Sign::Signed
    }

    /// The cast that widens an integer and keeps its value.
    pub fn extension(self) -> Op {
        match self {
            Sign::Unsigned => Op::ZExt,
            Sign::Signed => Op::SExt,
        }
    }
}

/// How memory is accessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: Align,
    pub volatile: bool,
    pub ordering: Ordering,
    pub scope: Scope,
    /// A `one-as` scope: the ordering covers only the address space accessed.
    pub one_space: bool,
}

impl Access {
    pub fn plain(align: Align) -> Access {
        Access { align, ..Access::default() }
    }

    pub fn is_atomic(self) -> bool {
        self.ordering != Ordering::NotAtomic
    }

    /// Neither volatile nor atomic.
    pub fn is_plain(self) -> bool {
        !self.volatile && !self.is_atomic()
    }
}

spelled! {
    /// An atomic ordering, from the weakest to the strongest. `Acquire` and `Release` do not cover each other.
    #[derive(Default)]
    Ordering {
        #[default]
        NotAtomic = "",
        Unordered = "unordered",
        Monotonic = "monotonic",
        Acquire = "acquire",
        Release = "release",
        AcqRel = "acq_rel",
        SeqCst = "seq_cst",
    }
}

impl Ordering {
    pub fn acquires(self) -> bool {
        matches!(self, Ordering::Acquire | Ordering::AcqRel | Ordering::SeqCst)
    }

    pub fn releases(self) -> bool {
        matches!(self, Ordering::Release | Ordering::AcqRel | Ordering::SeqCst)
    }
}

spelled! {
    /// A `syncscope`, from the narrowest to the widest.
    #[derive(Default)]
    Scope {
        SingleThread = "singlethread",
        Wavefront = "wavefront",
        Workgroup = "workgroup",
        Agent = "agent",
        #[default]
        System = "",
    }
}

spelled! {
    /// The operation of an `atomicrmw`.
    RmwOp {
        Xchg = "xchg", Add = "add", Sub = "sub", And = "and", Nand = "nand", Or = "or", Xor = "xor",
        Max = "max", Min = "min", UMax = "umax", UMin = "umin",
        UIncWrap = "uinc_wrap", UDecWrap = "udec_wrap", USubCond = "usub_cond", USubSat = "usub_sat",
        FAdd = "fadd", FSub = "fsub", FMax = "fmax", FMin = "fmin", FMaximum = "fmaximum", FMinimum = "fminimum",
        FMaximumNum = "fmaximumnum", FMinimumNum = "fminimumnum",
    }
}

impl RmwOp {
    pub fn is_float(self) -> bool {
        use RmwOp::*;
        matches!(self, FAdd | FSub | FMax | FMin | FMaximum | FMinimum | FMaximumNum | FMinimumNum)
    }
}

spelled! {
    /// A register that `llvm.read_register` can read.
    NamedRegister {
        Exec = "exec", ExecLo = "exec_lo", ExecHi = "exec_hi", M0 = "m0",
        FlatScratch = "flat_scratch", FlatScratchLo = "flat_scratch_lo", FlatScratchHi = "flat_scratch_hi",
    }
}

impl NamedRegister {
    pub(super) fn ty(self) -> Type {
        match self {
            NamedRegister::Exec | NamedRegister::FlatScratch => Type::I64,
            _ => Type::I32,
        }
    }
}

spelled! {
    IntPredicate {
        Eq = "eq", Ne = "ne",
        Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule",
        Sgt = "sgt", Sge = "sge", Slt = "slt", Sle = "sle",
    }
}

impl IntPredicate {
    /// In LLVM's order, in which `llvm.amdgcn.icmp` numbers them from 32.
    pub const ALL: [IntPredicate; 10] = {
        use IntPredicate::*;
        [Eq, Ne, Ugt, Uge, Ult, Ule, Sgt, Sge, Slt, Sle]
    };

    pub fn is_signed(self) -> bool {
        matches!(self, IntPredicate::Sgt | IntPredicate::Sge | IntPredicate::Slt | IntPredicate::Sle)
    }

    /// How the predicate reads its operands. `eq` and `ne` count as unsigned.
    pub fn sign(self) -> Sign {
        if self.is_signed() { Sign::Signed } else { Sign::Unsigned }
    }

    /// The predicate that holds when this one does not.
    pub fn inverse(self) -> IntPredicate {
        use IntPredicate::*;
        match self {
            Eq => Ne,
            Ne => Eq,
            Ugt => Ule,
            Uge => Ult,
            Ult => Uge,
            Ule => Ugt,
            Sgt => Sle,
            Sge => Slt,
            Slt => Sge,
            Sle => Sgt,
        }
    }

    /// The predicate that gives the same result with the operands exchanged.
    pub fn swapped(self) -> IntPredicate {
        use IntPredicate::*;
        match self {
            Eq | Ne => self,
            Ugt => Ult,
            Uge => Ule,
            Ult => Ugt,
            Ule => Uge,
            Sgt => Slt,
            Sge => Sle,
            Slt => Sgt,
            Sle => Sge,
        }
    }
}

spelled! {
    /// As a number, the set of outcomes for which it holds: 1 equal, 2 greater, 4 less, 8 unordered.
    FloatPredicate {
        False = "false", Oeq = "oeq", Ogt = "ogt", Oge = "oge", Olt = "olt", Ole = "ole", One = "one", Ord = "ord",
        Uno = "uno", Ueq = "ueq", Ugt = "ugt", Uge = "uge", Ult = "ult", Ule = "ule", Une = "une", True = "true",
    }
}

impl FloatPredicate {
    /// In LLVM's order, in which `llvm.amdgcn.fcmp` numbers them from 0.
    pub const ALL: [FloatPredicate; 16] = {
        use FloatPredicate::*;
        [False, Oeq, Ogt, Oge, Olt, Ole, One, Ord, Uno, Ueq, Ugt, Uge, Ult, Ule, Une, True]
    };
}
