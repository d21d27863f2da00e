//! Reads the names of registers: `v7`, `vcc`, `s[4:5]`, `v[base + 1]` and `[s4, s5]`.

use crate::isa::syntax::SPECIAL_REGISTERS;
use crate::isa::{Parsed, Reg, Scanner};

/// The widest tuple of registers that assembly can name.
const MAX_TUPLE_DWORDS: i64 = 32;

/// A run of registers whose names are a prefix and a number.
struct File {
    prefix: &'static str,
    first: Reg,
    count: u16,
}

const FILES: [File; 5] = [
    File { prefix: "v", first: Reg::vgpr(0, 1), count: Reg::VGPRS },
    File { prefix: "s", first: Reg::sgpr(0, 1), count: Reg::SGPRS },
    File { prefix: "a", first: Reg::agpr(0, 1), count: Reg::VGPRS },
    File { prefix: "acc", first: Reg::agpr(0, 1), count: Reg::VGPRS },
    File { prefix: "ttmp", first: Reg::ttmp(0, 1), count: Reg::TTMPS },
];

impl Reg {
    /// Reads a register's name, such as `v7`, `s[4:5]` or `vcc`.
    pub fn named(name: &str) -> Option<Reg> {
        let mut scanner = Scanner::new(name);
        scanner.reg().ok()?.filter(|_| scanner.is_at_end())
    }

    fn special_named(name: &str) -> Option<Reg> {
        SPECIAL_REGISTERS.into_iter().find_map(|(full_name, reg)| {
            let short_name = full_name.strip_prefix("src_").unwrap_or(full_name);
            match name.strip_prefix(full_name).or(name.strip_prefix(short_name))? {
                "" => Some(reg),
                "_lo" if reg.width() == 2 => Some(reg.lo()),
                "_hi" if reg.width() == 2 => Some(reg.hi()),
                _ => None,
            }
        })
    }
}

impl Scanner<'_> {
    /// `None` if no register comes next. A `.l` or `.h` after the name is left for the caller.
    pub fn reg(&mut self) -> Parsed<Option<Reg>> {
        if !self.eat("[") {
            return self.single_name();
        }
        let mut tuple = self.single_name()?.ok_or_else(|| self.expected("a register"))?;
        while self.eat(",") {
            let start = *self;
            let is_next = |reg: &Reg| *reg == tuple.part(tuple.width(), 1) && reg.bank() == tuple.bank();
            if self.single_name()?.filter(is_next).is_none() || i64::from(tuple.width()) == MAX_TUPLE_DWORDS {
                return Err(start.expected("the register that follows the one before"));
            }
            tuple = tuple.part(0, tuple.width() + 1);
        }
        self.expect("]")?;
        Ok(Some(tuple))
    }

    fn single_name(&mut self) -> Parsed<Option<Reg>> {
        let start = *self;
        let word = self.next_word();
        let name = word.strip_suffix(".l").or(word.strip_suffix(".h")).unwrap_or(word);
        let (prefix, digits) = name.split_at(name.trim_end_matches(|last: char| last.is_ascii_digit()).len());
        let Some(file) = FILES.iter().find(|file| file.prefix == prefix) else {
            return Ok(Reg::special_named(name).inspect(|_| _ = self.take(name.len())));
        };

        self.take(name.len());
        let (first, last) = if !digits.is_empty() {
            let index = digits.parse().unwrap_or(i64::MAX);
            (index, index)
        } else if self.eat("[") {
            let first = self.integer()?;
            let last = if self.eat(":") { self.integer()? } else { first };
            self.expect("]")?;
            (first, last)
        } else {
            *self = start;
            return Ok(None);
        };
        if first < 0 || last >= file.count.into() {
            return Err(start.error(format!("the registers are {prefix}0 to {prefix}{}", file.count - 1)));
        }
        if last < first || last - first >= MAX_TUPLE_DWORDS {
            return Err(start.error(format!("a range must rise, and hold at most {MAX_TUPLE_DWORDS} registers")));
        }
        Ok(Some(Reg::from_unit(file.first.unit() + first as u16, (last - first + 1) as u8)))
    }
}
