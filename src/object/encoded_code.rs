//! Encodes the code of one function.

use cranelift_entity::SecondaryMap;

use super::Reference;
use super::notes::NotedAccess;
use crate::isa::{Code, Dual, Inst, Issue, Label, Opcode, Processor};

/// Offsets count from the first instruction.
pub struct EncodedCode {
    pub bytes: Vec<u8>,
    pub references: Vec<Reference>,
    /// The instructions that have notes.
    pub noted: Vec<NotedAccess>,
}

impl EncodedCode {
    pub fn of(code: &Code, processor: &Processor) -> EncodedCode {
        // Few instructions are longer than this.
        let bytes = 8 * code.blocks.iter().map(|block| block.insts.len()).sum::<usize>();
        let mut encoded = EncodedCode { bytes: Vec::with_capacity(bytes), references: Vec::new(), noted: Vec::new() };
        encoded.add_code(code, processor);
        encoded
    }

    fn add_code(&mut self, code: &Code, processor: &Processor) {
        let mut starts = SecondaryMap::<Label, usize>::with_capacity(code.label_count());
        let mut branch_ends = Vec::new();
        for block in &code.blocks {
            starts[block.label] = self.bytes.len();
            for issue in block.issues() {
                let inst = match issue {
                    Issue::Single(inst) => inst,
                    Issue::Dual(&[first, second]) => {
                        Dual { first, second }.encode(processor, &mut self.bytes);
                        continue;
                    }
                };
                if let Some(note) = inst.modifiers.note.index() {
                    self.noted.push(NotedAccess(self.bytes.len() as u64, note));
                }
                if inst.opcode == Opcode::p_symbol_address {
                    for step in &inst.symbol_address_steps(processor) {
                        self.add_inst(step, processor);
                    }
                } else {
                    self.add_inst(inst, processor);
                }
                if let Some(target) = inst.target() {
                    branch_ends.push((self.bytes.len(), target));
                }
            }
        }

        // A branch is one dword, whose low half counts the dwords from its own end to its target.
        for (end, target) in branch_ends {
            let dwords = (starts[target] as i64 - end as i64) / 4;
            let dwords = i16::try_from(dwords).expect("branches are within reach");
            self.bytes[end - 4..end - 2].copy_from_slice(&dwords.to_le_bytes());
        }
    }

    fn add_inst(&mut self, inst: &Inst, processor: &Processor) {
        inst.encode(processor, &mut self.bytes);
        if let Some(literal) = inst.symbol() {
            self.references.push(Reference {
                offset: self.bytes.len() as u64 - 4,
                ty: literal.relocation.into(),
                symbol: literal.symbol,
                addend: literal.addend.into(),
            });
        }
    }
}
