//! Reads the immediates that assembly may spell out: `hwreg()`, `sendmsg()`, `gpr_idx()`, `swizzle()` and the counts of
//! `s_waitcnt`.

use std::ops::RangeInclusive;

use crate::isa::{Counter, Hwreg, Parsed, Processor, Scanner, Waitcnt};

/// A name, its number, and the major versions of the processors that have it.
type Named = (&'static str, u8, RangeInclusive<u32>);

/// Each name follows `HW_REG_`, or on RDNA 4 also `HW_REG_WAVE_`.
#[rustfmt::skip]
const HARDWARE_REGISTERS: &[Named] = &[
    ("MODE", 1, 6..=12), ("STATUS", 2, 6..=12), ("TRAPSTS", 3, 6..=11), ("HW_ID", 4, 6..=9), ("HW_ID", 23, 10..=10),
    ("GPR_ALLOC", 5, 6..=12), ("LDS_ALLOC", 6, 6..=12), ("IB_STS", 7, 6..=12), ("SH_MEM_BASES", 15, 9..=11),
    ("TBA_LO", 16, 9..=10), ("TBA_HI", 17, 9..=10), ("TMA_LO", 18, 9..=10), ("TMA_HI", 19, 9..=10),
    ("XCC_ID", 20, 9..=9), ("SQ_PERF_SNAPSHOT_DATA", 21, 9..=9), ("SQ_PERF_SNAPSHOT_DATA1", 22, 9..=9),
    ("SQ_PERF_SNAPSHOT_PC_LO", 23, 9..=9), ("SQ_PERF_SNAPSHOT_PC_HI", 24, 9..=9),
    ("FLAT_SCR_LO", 20, 10..=11), ("FLAT_SCR_HI", 21, 10..=11), ("XNACK_MASK", 22, 10..=10), ("HW_ID1", 23, 10..=12),
    ("HW_ID2", 24, 10..=12), ("POPS_PACKER", 25, 10..=10), ("IB_STS2", 28, 10..=11), ("SHADER_CYCLES", 29, 10..=11),
    ("PERF_SNAPSHOT_PC_LO", 18, 11..=11), ("PERF_SNAPSHOT_PC_HI", 19, 11..=11), ("PERF_SNAPSHOT_DATA", 27, 11..=11),
    ("STATE_PRIV", 4, 12..=12), ("PERF_SNAPSHOT_DATA", 10, 12..=12), ("PERF_SNAPSHOT_PC_LO", 11, 12..=12),
    ("PERF_SNAPSHOT_PC_HI", 12, 12..=12), ("PERF_SNAPSHOT_DATA1", 15, 12..=12), ("PERF_SNAPSHOT_DATA2", 16, 12..=12),
    ("EXCP_FLAG_PRIV", 17, 12..=12), ("EXCP_FLAG_USER", 18, 12..=12), ("TRAP_CTRL", 19, 12..=12),
    ("SCRATCH_BASE_LO", 20, 12..=12), ("SCRATCH_BASE_HI", 21, 12..=12), ("SCHED_MODE", 26, 12..=12),
    ("SHADER_CYCLES_LO", 29, 12..=12), ("SHADER_CYCLES_HI", 30, 12..=12),
    ("DVGPR_ALLOC_LO", 31, 12..=12), ("DVGPR_ALLOC_HI", 32, 12..=12),
];

/// Each name follows `MSG_`.
#[rustfmt::skip]
const MESSAGES: &[Named] = &[
    ("INTERRUPT", 1, 6..=12), ("GS", 2, 6..=10), ("GS_DONE", 3, 6..=10), ("HS_TESSFACTOR", 2, 11..=12),
    ("DEALLOC_VGPRS", 3, 11..=12), ("SAVEWAVE", 4, 8..=10), ("STALL_WAVE_GEN", 5, 9..=11), ("HALT_WAVES", 6, 9..=11),
    ("ORDERED_PS_DONE", 7, 9..=10), ("EARLY_PRIM_DEALLOC", 8, 9..=10), ("GS_ALLOC_REQ", 9, 9..=12),
    ("GET_DOORBELL", 10, 9..=10), ("GET_DDID", 11, 10..=10), ("SYSMSG", 15, 6..=12),
    ("RTN_GET_DOORBELL", 128, 11..=12), ("RTN_GET_DDID", 129, 11..=12), ("RTN_GET_TMA", 130, 11..=12),
    ("RTN_GET_REALTIME", 131, 11..=12), ("RTN_SAVE_WAVE", 132, 11..=12), ("RTN_GET_TBA", 133, 11..=12),
    ("RTN_GET_TBA_TO_PC", 134, 11..=12), ("RTN_GET_SE_AID_ID", 135, 12..=12),
];

/// What a message may ask for.
#[rustfmt::skip]
const OPERATIONS: &[Named] = &[
    ("GS_OP_NOP", 0, 6..=10), ("GS_OP_CUT", 1, 6..=10), ("GS_OP_EMIT", 2, 6..=10), ("GS_OP_EMIT_CUT", 3, 6..=10),
    ("SYSMSG_OP_ECC_ERR_INTERRUPT", 1, 6..=12), ("SYSMSG_OP_REG_RD", 2, 6..=12), ("SYSMSG_OP_HOST_TRAP_ACK", 3, 6..=8),
    ("SYSMSG_OP_TTRACE_PC", 4, 6..=12),
];

/// The bits of a pattern of `ds_swizzle_b32` that pick among 32 lanes. Lane `i` reads `(i & and | or) ^ xor`.
const fn lane_masks(and: i64, or: i64, xor: i64) -> i64 {
    and | or << 5 | xor << 10
}

impl Scanner<'_> {
    /// A name of the table after one of `prefixes`, or else a number up to `most`.
    fn named_number(&mut self, table: &[Named], prefixes: &[&str], most: u8, processor: &Processor) -> Parsed<u8> {
        let word = self.next_word();
        let is_spelled = |(name, ..): &&Named| prefixes.iter().any(|prefix| word.strip_prefix(prefix) == Some(name));
        let mut entries = table.iter().filter(is_spelled).peekable();
        if entries.peek().is_none() {
            return Ok(self.integer_in(0, most.into())? as u8);
        }
        let [major, ..] = processor.version();
        let Some(&(_, number, _)) = entries.find(|(.., versions)| versions.contains(&major)) else {
            return Err(self.error(format!("{} has no {word}", processor.name)));
        };
        self.word();
        Ok(number)
    }

    fn hardware_register(&mut self, processor: &Processor) -> Parsed<u8> {
        self.named_number(HARDWARE_REGISTERS, &["HW_REG_", "HW_REG_WAVE_"], 63, processor)
    }

    /// What stands within `hwreg()`, such as `HW_REG_MODE, 4, 2`.
    pub(super) fn hwreg(&mut self, processor: &Processor) -> Parsed<Hwreg> {
        let mut hwreg = Hwreg { id: self.hardware_register(processor)?, offset: 0, size: 32 };
        if self.eat(",") {
            hwreg.offset = self.integer_in(0, 31)? as u8;
            self.expect(",")?;
            hwreg.size = self.integer_in(1, 32)? as u8;
        }
        Ok(hwreg)
    }

    /// The same within braces, such as `id: 1, size: 2`.
    pub(super) fn hwreg_fields(&mut self, processor: &Processor) -> Parsed<Hwreg> {
        let mut hwreg = Hwreg { id: 0, offset: 0, size: 32 };
        while !self.is_at("}") {
            let field = self.expect_one_of(&["id", "offset", "size"])?;
            self.expect(":")?;
            match field {
                0 => hwreg.id = self.hardware_register(processor)?,
                1 => hwreg.offset = self.integer_in(0, 31)? as u8,
                _ => hwreg.size = self.integer_in(1, 32)? as u8,
            }
            self.eat(",");
        }
        Ok(hwreg)
    }

    /// What stands within `sendmsg()`: a message, and before RDNA 3 perhaps an operation and a stream.
    pub(super) fn message(&mut self, processor: &Processor) -> Parsed<u64> {
        let most = if processor.has_true16 { u8::MAX } else { 15 };
        let mut bits = u64::from(self.named_number(MESSAGES, &["MSG_"], most, processor)?);
        if self.eat(",") {
            bits |= u64::from(self.named_number(OPERATIONS, &[""], 7, processor)?) << 4;
        }
        if self.eat(",") {
            bits |= (self.integer_in(0, 3)? as u64) << 8;
        }
        Ok(bits)
    }

    /// What stands within `gpr_idx()`, as a bit for each operand that is named.
    pub(super) fn indexed_operands(&mut self) -> u64 {
        let mut mask = 0;
        while let Some(position) = self.one_of(&["SRC0", "SRC1", "SRC2", "DST"]) {
            mask |= 1 << position;
            self.eat(",");
        }
        mask
    }

    /// Such as `vmcnt(0) & lgkmcnt(1)`, or `None` if no counter comes next. `vmcnt_sat` takes a count beyond the limit.
    pub(super) fn waitcnt(&mut self, processor: &Processor) -> Parsed<Option<Waitcnt>> {
        let mut wait = None;
        loop {
            let word = self.next_word();
            let name = word.strip_suffix("_sat").unwrap_or(word);
            let Some(counter) = Counter::COMBINED.into_iter().find(|counter| counter.name() == name) else {
                return Ok(wait);
            };
            self.word();
            self.expect("(")?;
            let limit = i64::from(counter.limit(processor));
            let count = self.integer_in(0, if name == word { limit } else { i64::MAX })?.min(limit);
            wait = Some(wait.unwrap_or(Waitcnt::none(processor)).with(counter, count as u8));
            self.expect(")")?;
            if !self.eat("&") {
                self.eat(",");
            }
        }
    }

    /// What stands within `swizzle()`, as the pattern of `ds_swizzle_b32`.
    pub(super) fn swizzle(&mut self) -> Parsed<i64> {
        const MODES: [&str; 7] = ["QUAD_PERM", "BITMASK_PERM", "BROADCAST", "SWAP", "REVERSE", "FFT", "ROTATE"];
        Ok(match MODES[self.expect_one_of(&MODES)?] {
            "QUAD_PERM" => {
                let mut pattern = 0x8000;
                for lane in 0..4 {
                    pattern |= self.argument(0, 3)? << (2 * lane);
                }
                pattern
            }
            "BITMASK_PERM" => self.swizzle_by_bits()?,
            "BROADCAST" => {
                let lanes = self.group_size(2, 32)?;
                lane_masks(32 - lanes, self.argument(0, lanes - 1)?, 0)
            }
            "SWAP" => lane_masks(31, 0, self.group_size(1, 16)?),
            "REVERSE" => lane_masks(31, 0, self.group_size(2, 32)? - 1),
            "FFT" => 0xe000 | self.argument(0, 31)?,
            _ => 0xc000 | self.argument(0, 1)? << 10 | self.argument(0, 31)? << 5,
        })
    }

    /// Such as `, "01pip"`, which says of each bit of a lane's number whether it is cleared, set, preserved or inverted.
    fn swizzle_by_bits(&mut self) -> Parsed<i64> {
        self.expect(",")?;
        let wrong = self.expected("five of the characters 0, 1, p and i");
        let letters: [u8; 5] = self.string()?.try_into().map_err(|_| wrong.clone())?;
        letters.into_iter().try_fold(0, |pattern, letter| match letter {
            b'0' => Ok(pattern << 1),
            b'1' => Ok(pattern << 1 | lane_masks(0, 1, 0)),
            b'p' => Ok(pattern << 1 | lane_masks(1, 0, 0)),
            b'i' => Ok(pattern << 1 | lane_masks(1, 0, 1)),
            _ => Err(wrong.clone()),
        })
    }

    fn argument(&mut self, least: i64, most: i64) -> Parsed<i64> {
        self.expect(",")?;
        self.integer_in(least, most)
    }

    fn group_size(&mut self, least: i64, most: i64) -> Parsed<i64> {
        self.expect(",")?;
        let column = self.column();
        let lanes = self.integer_in(least, most)?;
        if lanes.count_ones() == 1 { Ok(lanes) } else { Err(column.error("a group's size must be a power of two")) }
    }
}
