//! Turns bytes into a line of assembly that gives the very same bytes again.

use smallvec::{SmallVec, smallvec};

use super::decode::decode_encoded;
use super::{Dual, Encoded, Form, Format, Inst, Label, Names, Opcode, Operand, Processor, Role, Scanner, Slot};
use super::{Statement, SymbolId};

/// The instructions of one line, with their constants as they are encoded.
pub struct Decoded<'a> {
    pub insts: SmallVec<[Inst; 2]>,
    pub bytes: &'a [u8],
}

/// Spells the one operand that is not a number or a register.
struct Spelled<'a>(&'a str);

impl Names for Spelled<'_> {
    fn label(&self, _: Label, out: &mut String) {
        out.push_str(self.0);
    }

    fn symbol(&self, _: SymbolId, out: &mut String) {
        out.push_str(self.0);
    }
}

impl<'a> Decoded<'a> {
    /// The line that `bytes` start with, if the processor has such instructions.
    pub fn new(bytes: &'a [u8], processor: &Processor) -> Option<Decoded<'a>> {
        if let Some((Dual { first, second }, size)) = Dual::decode_encoded(bytes, processor) {
            return Some(Decoded { insts: smallvec![first, second], bytes: &bytes[..size] });
        }
        let (first, size) = decode_encoded(bytes, processor)?;
        if first.opcode == Opcode::v_mfma_ld_scale_b32
            && let Some((product, own_size)) = decode_encoded(&bytes[size..], processor)
            && product.opcode.info().format == Format::Mfma
        {
            return Some(Decoded { insts: smallvec![first, product], bytes: &bytes[..size + own_size] });
        }
        Some(Decoded { insts: smallvec![first], bytes: &bytes[..size] })
    }

    pub fn literal(&self) -> Option<u32> {
        self.insts.iter().flat_map(Inst::operands).find_map(|operand| match operand {
            Operand::Encoded(Encoded::Literal(dword)) => Some(*dword),
            _ => None,
        })
    }

    /// For a branch, the bytes from its end to its target.
    pub fn distance(&self) -> Option<i64> {
        let inst = self.insts.first().filter(|inst| inst.opcode.has_target())?;
        Some(4 * i64::from(inst.operand(Role::Imm).constant()? as i16))
    }

    /// The text, perhaps with an expression for the branch's target or else for the literal. It need not be legal.
    pub fn text(&self, expression: Option<&str>, processor: &Processor) -> String {
        let mut insts = self.insts.clone();
        for inst in &mut insts {
            let target = inst.opcode.info().position(Role::Imm).filter(|_| inst.opcode.has_target());
            for (index, operand) in inst.operands.iter_mut().enumerate() {
                if expression.is_some()
                    && (Some(index) == target || matches!(operand, Operand::Encoded(Encoded::Literal(_))))
                {
                    *operand = Operand::Label(Label::from_u32(0));
                }
            }
            *inst = inst.with_plain_constants(processor);
        }

        let names = Spelled(expression.unwrap_or_default());
        let mut text = String::new();
        match insts[..] {
            [first, second] if first.form == Form::Dual => Dual { first, second }.print(processor, &names, &mut text),
            [scales, product] => return scaled_product_text(scales, product, processor),
            _ => insts[0].print(processor, &names, &mut text),
        }
        text
    }

    /// Whether a line assembles to these bytes, but for those that an expression in it stands for.
    pub fn is_spelled_by(&self, text: &str, processor: &Processor) -> bool {
        let Ok(statement) = Statement::parse(Scanner::new(text), processor) else { return false };
        let mut bytes = Vec::with_capacity(self.bytes.len());
        statement.encode(processor, &mut bytes);
        let known = match statement.unknown.map(|unknown| unknown.slot) {
            Some(Slot::Target) => 2..bytes.len(),
            Some(Slot::Literal) => 0..bytes.len() - 4,
            None => 0..bytes.len(),
        };
        bytes.len() == self.bytes.len() && bytes[known.clone()] == self.bytes[known]
    }
}

/// `v_mfma_scale_*` has the operands of both instructions, and then the modifiers of both.
fn scaled_product_text(scales: Inst, mut product: Inst, processor: &Processor) -> String {
    let types = std::mem::take(&mut product.modifiers.mfma);
    let plain_scales = Inst { modifiers: scales.opcode.info().plain_modifiers(), ..scales }.text(processor);
    let (_, sources) = plain_scales.split_once(' ').expect("it has operands");
    let list = |bits: u8| format!("[{},{},0]", bits & 1, bits >> 1 & 1);
    format!(
        "{}, {sources} op_sel:{} op_sel_hi:{} cbsz:{} blgp:{}",
        product.text(processor).replacen("v_mfma_", "v_mfma_scale_", 1),
        list(scales.modifiers.op_sel),
        list(scales.modifiers.op_sel_hi),
        types.cbsz,
        types.blgp,
    )
}
