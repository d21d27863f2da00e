//! Which bits of a value cannot be trusted, and why.

use crate::run::emulator::program::Program;

/// An instruction, as its offset in the code object.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Site(u32);

impl Site {
    pub fn at(address: u64, program: &Program) -> Site {
        Site((address - program.image.base) as u32)
    }

    pub fn address(self, program: &Program) -> u64 {
        program.image.base + u64::from(self.0)
    }
}

/// An entry in the sanitizer's list of descriptions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Remark(pub u32);

/// What made bits unknown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// Nothing has written the register with this unit.
    Register {
        unit: u16,
    },
    /// A load found a byte that nothing has written.
    Scratch {
        load: Site,
        offset: u32,
    },
    Lds {
        load: Site,
        offset: u32,
    },
    /// A load went beyond the object that the remark names.
    Outside {
        load: Site,
        offset: i32,
        object: Remark,
    },
    /// A load raced with an earlier store. The remark is the whole message.
    Race(Remark),
}

impl Cause {
    /// Whether the bits may be the unwritten fourth element of a vector of three.
    pub fn may_be_fourth(self, element_bytes: u32) -> bool {
        match self {
            Cause::Register { .. } => true,
            Cause::Lds { offset, .. } | Cause::Scratch { offset, .. } => is_in_fourth_element(offset, element_bytes),
            Cause::Outside { .. } | Cause::Race(_) => false,
        }
    }
}

/// Whether a byte lies in the last element of an aligned vector of four.
pub fn is_in_fourth_element(offset: u32, element_bytes: u32) -> bool {
    offset / element_bytes % 4 == 3
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub cause: Cause,
    /// Whether the bits have gone through more than copies.
    pub is_computed: bool,
}

impl Origin {
    /// Whether the bits could not be padding, and so must not reach global memory.
    pub fn is_more_than_padding(self) -> bool {
        self.is_computed || matches!(self.cause, Cause::Outside { .. } | Cause::Race(_))
    }

    /// Of two origins in one value, the one that tells more is kept.
    fn rank(self) -> (bool, u8) {
        let cause = match self.cause {
            Cause::Register { .. } => 0,
            Cause::Scratch { .. } => 1,
            Cause::Lds { .. } => 2,
            Cause::Outside { .. } => 3,
            Cause::Race(_) => 4,
        };
        (self.is_more_than_padding(), cause)
    }
}

/// The unknown bits of a value of up to 64 bits.
#[derive(Clone, Copy)]
pub struct Taint {
    pub bits: u64,
    /// Those of them that have gone through more than copies. The rest may be padding, as in a register's other half.
    computed_bits: u64,
    /// It means nothing unless there are unknown bits.
    pub origin: Origin,
}

impl Taint {
    pub const NONE: Taint = Taint::new(0, Cause::Register { unit: 0 });

    pub const fn new(bits: u64, cause: Cause) -> Taint {
        Taint { bits, computed_bits: 0, origin: Origin { cause, is_computed: false } }
    }

    pub fn is_some(self) -> bool {
        self.bits != 0
    }

    pub fn with_bits(self, bits: u64) -> Taint {
        Taint { bits, computed_bits: if self.origin.is_computed { bits } else { 0 }, ..self }
    }

    /// Moves or drops bits, each by itself.
    #[inline]
    pub fn moved(self, to: impl Fn(u64) -> u64) -> Taint {
        let computed_bits = to(self.computed_bits);
        Taint { bits: to(self.bits), computed_bits, origin: Origin { is_computed: computed_bits != 0, ..self.origin } }
    }

    pub fn masked(self, mask: u64) -> Taint {
        self.moved(|bits| bits & mask)
    }

    pub fn shifted_up(self, count: u32) -> Taint {
        self.moved(|bits| bits << count)
    }

    pub fn shifted_down(self, count: u32) -> Taint {
        self.moved(|bits| bits >> count)
    }

    pub fn computed(self) -> Taint {
        Taint { computed_bits: self.bits, origin: Origin { is_computed: true, ..self.origin }, ..self }
    }

    /// The taint of a result in which any bit may depend on any bit of this value.
    pub fn mixed(self) -> Taint {
        if self.is_some() { self.with_bits(u64::MAX).computed() } else { self }
    }

    /// The taint of a result in which a bit depends only on those at and below it, as in a sum.
    pub fn carried_up(self) -> Taint {
        self.with_bits(self.bits | self.bits.wrapping_neg()).computed()
    }

    #[inline]
    pub fn union(self, other: Taint) -> Taint {
        if !other.is_some() {
            return self;
        }
        let keeps_origin = self.is_some() && self.origin.rank() >= other.origin.rank();
        let origin = if keeps_origin { self.origin } else { other.origin };
        Taint { bits: self.bits | other.bits, computed_bits: self.computed_bits | other.computed_bits, origin }
    }

    /// Shifts also pack and unpack structures, whose padding they move byte by byte. One that splits a byte has computed
    /// with it.
    pub fn after_shift_by(self, count: u32) -> Taint {
        if count.is_multiple_of(8) { self } else { self.computed() }
    }

    /// Takes a byte that is stored. Bit-fields fill a byte from its low end, so only its high bits may be padding.
    pub fn as_stored_byte(self) -> Taint {
        if self.bits == self.carried_up().bits & 0xff { self } else { self.computed() }
    }
}
