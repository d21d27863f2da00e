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
    /// It means nothing unless there are unknown bits.
    pub origin: Origin,
}

impl Taint {
    pub const NONE: Taint = Taint::new(0, Cause::Register { unit: 0 });

    pub const fn new(bits: u64, cause: Cause) -> Taint {
        Taint { bits, origin: Origin { cause, is_computed: false } }
    }

    pub fn is_some(self) -> bool {
        self.bits != 0
    }

    pub fn with_bits(self, bits: u64) -> Taint {
        Taint { bits, ..self }
    }

    pub fn masked(self, mask: u64) -> Taint {
        self.with_bits(self.bits & mask)
    }

    pub fn shifted_up(self, count: u32) -> Taint {
        self.with_bits(self.bits << count)
    }

    pub fn shifted_down(self, count: u32) -> Taint {
        self.with_bits(self.bits >> count)
    }

    pub fn computed(self) -> Taint {
        Taint { origin: Origin { is_computed: true, ..self.origin }, ..self }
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
        Taint { bits: self.bits | other.bits, origin: if keeps_origin { self.origin } else { other.origin } }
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
