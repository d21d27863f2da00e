//! The directives that put data or padding into a section.

use super::Assembler;
use super::fixups::{FixupKind, LEB_BYTES, fits};
use crate::isa::{Column, Expression, Parsed, Scanner};
use crate::limits;
use crate::object::CODE_FILLER;

impl Assembler<'_> {
    pub(super) fn data_directive(&mut self, name: &str, scanner: &mut Scanner) -> Parsed<bool> {
        match name {
            ".byte" => self.list(scanner, |this, scanner| this.integer(scanner, 1))?,
            ".short" | ".hword" | ".2byte" => self.list(scanner, |this, scanner| this.integer(scanner, 2))?,
            ".long" | ".int" | ".4byte" => self.list(scanner, |this, scanner| this.integer(scanner, 4))?,
            ".quad" | ".8byte" => self.list(scanner, |this, scanner| this.integer(scanner, 8))?,
            ".float" | ".single" | ".double" => self.list(scanner, |this, scanner| {
                let column = scanner.column();
                let value = scanner.float().map_or_else(|| scanner.integer().map(|value| value as f64), Ok)?;
                match name {
                    ".double" => this.append(&value.to_le_bytes(), column),
                    _ => this.append(&(value as f32).to_le_bytes(), column),
                }
            })?,
            ".ascii" | ".asciz" | ".string" => self.list(scanner, |this, scanner| {
                let column = scanner.column();
                let mut bytes = scanner.string()?;
                bytes.extend((name != ".ascii").then_some(0));
                this.append(&bytes, column)
            })?,
            ".uleb128" | ".sleb128" => self.list(scanner, |this, scanner| this.leb128(scanner, name == ".sleb128"))?,
            ".zero" | ".space" | ".skip" => {
                let start = *scanner;
                let count = self.known_number_in(scanner, 0, i64::MAX)?;
                let value = self.next_argument(scanner)?.unwrap_or(0);
                self.fill(count as u64, &[value as u8], start)?;
            }
            ".fill" => {
                let start = *scanner;
                let count = self.known_number_in(scanner, 0, i64::MAX)?;
                let size = if scanner.eat(",") { self.known_number_in(scanner, 1, 8)? } else { 1 };
                // Only the low four bytes of the value count.
                let value = u64::from(self.next_argument(scanner)?.unwrap_or(0) as u32);
                self.fill(count as u64, &value.to_le_bytes()[..size as usize], start)?;
            }
            ".org" => self.advance(scanner)?,
            ".p2align" | ".p2alignw" | ".p2alignl" | ".balign" | ".balignw" | ".balignl" | ".align" => {
                self.align(name, scanner)?
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Items with commas between them. There may be none.
    pub(super) fn list(
        &mut self,
        scanner: &mut Scanner,
        item: impl Fn(&mut Self, &mut Scanner) -> Parsed<()>,
    ) -> Parsed<()> {
        if scanner.is_at_end() {
            return Ok(());
        }
        item(self, scanner)?;
        while scanner.eat(",") {
            item(self, scanner)?;
        }
        Ok(())
    }

    /// An argument after a comma, unless it is left out.
    fn next_argument(&mut self, scanner: &mut Scanner) -> Parsed<Option<i64>> {
        if scanner.eat(",") && !scanner.is_at(",") { self.known_number(scanner).map(Some) } else { Ok(None) }
    }

    pub(super) fn append(&mut self, bytes: &[u8], column: Column) -> Parsed<()> {
        self.sections.stored_bytes += bytes.len() as u64;
        let contents = self.contents();
        if !contents.kind.is_zeroed() {
            contents.append(bytes);
        } else if bytes.iter().all(|&byte| byte == 0) {
            contents.grow_to(contents.size + bytes.len() as u64);
        } else {
            return Err(column.error(format!("the section {} can hold only zeros", contents.name)));
        }
        Ok(())
    }

    /// Appends so many copies of a pattern.
    pub(super) fn fill(&mut self, count: u64, pattern: &[u8], start: Scanner) -> Parsed<()> {
        let bytes = count.saturating_mul(pattern.len() as u64);
        let kind = self.contents().kind;
        if kind.is_zeroed() && kind.is_loaded() && pattern.iter().all(|&byte| byte == 0) {
            let size = self.here().offset.saturating_add(bytes);
            self.check_limit(limits::TYPE_SIZE, size, start)?;
            self.contents().grow_to(size);
            return Ok(());
        }
        self.check_limit(limits::DATA_SIZE, self.sections.stored_bytes.saturating_add(bytes), start)?;
        self.append(&pattern.repeat(count as usize), start.column())
    }

    /// Reads `OFFSET, FILLER`, and pads the section up to that offset, which may also be an address in it.
    fn advance(&mut self, scanner: &mut Scanner) -> Parsed<()> {
        let (start, here) = (*scanner, self.here());
        let target = self.known_value(scanner)?;
        let offset = match target.place() {
            Some(place) if place.section == here.section => place.offset as i64,
            _ => target.number().ok_or_else(|| start.error("expected a number, or an address in this section"))?,
        };
        if offset < here.offset as i64 {
            return Err(start.error(format!(".org cannot go back from the offset {}", here.offset)));
        }
        let filler = self.next_argument(scanner)?.unwrap_or(0);
        self.fill(offset as u64 - here.offset, &[filler as u8], start)
    }

    fn integer(&mut self, scanner: &mut Scanner, size: u8) -> Parsed<()> {
        let column = scanner.column();
        match scanner.expression()? {
            Expression::Number(value) if fits(value, size) => self.append(&value.to_le_bytes()[..size.into()], column),
            Expression::Number(value) => Err(column.error(format!("{value} does not fit {} bits", 8 * size))),
            value => {
                self.add_fixup(self.here(), FixupKind::Data { size }, value, column)?;
                self.append(&[0; 8][..size.into()], column)
            }
        }
    }

    /// A number in as few groups of seven bits as it needs. One that is not known yet gets [`LEB_BYTES`] of them.
    fn leb128(&mut self, scanner: &mut Scanner, is_signed: bool) -> Parsed<()> {
        let mut start = *scanner;
        let column = start.column();
        let written = scanner.expression()?;
        let Ok(value) = self.known_number(&mut start) else {
            self.add_fixup(self.here(), FixupKind::Leb128, written, column)?;
            return self.append(&[0; LEB_BYTES], column);
        };
        let leb = if is_signed {
            gimli::leb128::write::Leb128::signed(value)
        } else {
            gimli::leb128::write::Leb128::unsigned(value as u64)
        };
        self.append(leb.bytes(), column)
    }

    /// Aligns the start of the present section to at least so many bytes.
    pub(super) fn raise_alignment(&mut self, alignment: u64, start: Scanner) -> Parsed<()> {
        if !alignment.is_power_of_two() {
            return Err(start.error("an alignment must be a power of two"));
        }
        self.check_limit(limits::ALIGNMENT, alignment, start)?;
        // The padding before the section takes room in the file too.
        let increase = alignment.saturating_sub(self.contents().alignment);
        self.contents().alignment += increase;
        self.sections.stored_bytes += increase;
        self.check_limit(limits::DATA_SIZE, self.sections.stored_bytes, start)
    }

    /// Reads `ALIGNMENT, FILLER, MOST_BYTES`. Code is padded with `s_nop` unless another filler is given.
    fn align(&mut self, name: &str, scanner: &mut Scanner) -> Parsed<()> {
        let start = *scanner;
        let alignment = match name.starts_with(".p2") {
            true => 1 << self.known_number_in(scanner, 0, 62)?,
            false => self.known_number_in(scanner, 0, i64::MAX)?.max(1) as u64,
        };
        let filler = self.next_argument(scanner)?;
        let most_bytes = self.next_argument(scanner)?.unwrap_or(i64::MAX);

        self.raise_alignment(alignment, start)?;
        let contents = self.contents();
        let gap = contents.size.next_multiple_of(alignment) - contents.size;
        if gap > most_bytes as u64 {
            return Ok(());
        }
        let (value, size) = match (filler, name.chars().next_back()) {
            (_, Some('l')) => (filler.unwrap_or(0), 4),
            (_, Some('w')) => (filler.unwrap_or(0), 2),
            (None, _) if contents.kind.is_code() => (CODE_FILLER.into(), 4),
            _ => (filler.unwrap_or(0), 1),
        };
        self.fill(gap % size, &[0], start)?;
        self.fill(gap / size, &value.to_le_bytes()[..size as usize], start)
    }
}
