//! The limits on input, set well above real use. `docs/supported-ir.md` and `docs/assembly.md` list them.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::diag::{Error, Result, Span};

/// A bound, and the name by which a refusal calls it.
#[derive(Clone, Copy)]
pub struct Limit {
    pub most: u64,
    name: &'static str,
    unit: &'static str,
}

pub const FILE_SIZE: Limit = Limit { most: 128 << 20, name: "file size", unit: "bytes" };
pub const NESTING: Limit = Limit { most: 128, name: "nesting", unit: "levels" };
pub const INTEGER_SIZE: Limit = Limit { most: 4096, name: "integer size", unit: "bits" };
pub const VECTOR_LENGTH: Limit = Limit { most: 1024, name: "vector length", unit: "elements" };
pub const VECTOR_SIZE: Limit = Limit { most: 1 << 15, name: "vector size", unit: "bits" };
pub const TYPE_SIZE: Limit = Limit { most: 1 << 40, name: "array and struct size", unit: "bytes" };
pub const VALUE_SIZE: Limit = Limit { most: 1 << 16, name: "the size of an array or struct value", unit: "bytes" };
pub const VALUE_MEMBERS: Limit = Limit { most: 1 << 12, name: "an array or struct value", unit: "members" };
pub const VALUE_ELEMENTS: Limit = Limit { most: 1 << 16, name: "an array or struct value", unit: "elements" };
pub const ARGUMENT_SIZE: Limit = Limit { most: 1 << 20, name: "the size of an argument in memory", unit: "bytes" };
pub const ALIGNMENT: Limit = Limit { most: 1 << 16, name: "an object's alignment", unit: "bytes" };
pub const DATA_SIZE: Limit = Limit { most: 128 << 20, name: "a module's initialised data and padding", unit: "bytes" };
pub const LANEWISE_INTRINSICS: Limit =
    Limit { most: 50_000, name: "what the intrinsics on long vectors expand to", unit: "operations" };
pub const BITCODE_TABLE: Limit = Limit { most: 1 << 25, name: "a table in bitcode", unit: "fields" };
pub const BITCODE_EXPANSION: Limit =
    Limit { most: 1 << 26, name: "what the shared records of bitcode expand to", unit: "fields" };
pub const SECTIONS: Limit = Limit { most: 20_000, name: "an object", unit: "sections" };
pub const MACRO_PARAMETERS: Limit = Limit { most: 256, name: "a macro", unit: "parameters" };
pub const MACRO_EXPANSION: Limit =
    Limit { most: 32 << 20, name: "what macros and repetitions expand to", unit: "bytes" };
pub const DECOMPRESSED_SIZE: Limit =
    Limit { most: 512 << 20, name: "what offload bundles decompress to", unit: "bytes" };

impl Limit {
    #[inline]
    pub fn check(&self, amount: u64, span: Span) -> Result<()> {
        if amount <= self.most { Ok(()) } else { Err(self.refusal(span)) }
    }

    #[cold]
    fn refusal(&self, span: Span) -> Error {
        Error::new(span, format!("this is past the limit on {}, which is {} {}", self.name, self.most, self.unit))
    }
}

/// The work that a module may expand to. Its types are bounded one by one, but a few lines can still ask for a product
/// of them all, such as a multiplication of eight 4,096-bit integers.
///
/// A unit is an operation that an expansion or selection makes. All functions draw on one budget, from any thread.
#[derive(Debug, Default)]
pub struct WorkBudget {
    total: u64,
    spent: AtomicU64,
}

impl WorkBudget {
    const FOR_ANY_MODULE: u64 = 250_000;
    const FOR_EACH_INSTRUCTION: u64 = 32;

    pub fn for_instructions(count: usize) -> WorkBudget {
        WorkBudget { total: Self::FOR_ANY_MODULE + Self::FOR_EACH_INSTRUCTION * count as u64, spent: AtomicU64::new(0) }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn spend(&self, operations: usize, span: Span) -> Result<()> {
        let spent = self.spent.fetch_add(operations as u64, Ordering::Relaxed) + operations as u64;
        let name = "the work that a module of this size expands to";
        Limit { most: self.total, name, unit: "operations" }.check(spent, span)
    }
}

impl Clone for WorkBudget {
    fn clone(&self) -> WorkBudget {
        WorkBudget { total: self.total, spent: self.spent.load(Ordering::Relaxed).into() }
    }
}
