//! Assembles a statement that recurs only once, and then fills in its VGPRs.
//!
//! An unrolled loop may hold one statement thousands of times, and to parse it costs more than all other passes spend
//! on its instructions. So its text is assembled with stand-ins for its VGPRs, which shows where each operand goes:
//!
//! ```text
//! v_add_f32 $0, $1, v9      the template
//! v_add_f32 v0, v2, v9      with low stand-ins
//! v_add_f32 v64, v66, v9    with high ones: the first two places follow $0 and $1, and the third does not
//! ```
//!
//! Any other operand can change which form an instruction takes, so a pattern holds only for one choice of those.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::assemble;
use crate::isa::{Code, Form, Inst, Operand, Processor, Reg};

/// The VGPRs of each set of stand-ins. Both sets together are within the reach of every short form.
const STAND_IN_VGPRS: u16 = 64;

type Operands = SmallVec<[Operand; 8]>;

#[derive(Default)]
pub struct Patterns<'a> {
    /// By the template, and its operands with the low stand-ins.
    statements: FxHashMap<(&'a str, Operands), History>,
}

#[derive(Default)]
enum History {
    #[default]
    Unseen,
    SeenOnce,
    Learned(Pattern),
    HasNoPattern,
}

impl<'a> Patterns<'a> {
    /// The pattern of a statement, if it has been asked for before and has one.
    pub fn find(&mut self, template: &'a str, operands: &[Operand], processor: &Processor) -> Option<&Pattern> {
        let history = self.statements.entry((template, with_stand_ins(operands, 0)?)).or_default();
        match history {
            History::Unseen => *history = History::SeenOnce,
            History::SeenOnce => {
                *history =
                    Pattern::learn(template, operands, processor).map_or(History::HasNoPattern, History::Learned);
            }
            History::Learned(_) | History::HasNoPattern => {}
        }
        if let History::Learned(pattern) = history { Some(pattern) } else { None }
    }
}

pub struct Pattern(Vec<PatternInst>);

struct PatternInst {
    inst: Inst,
    /// For each of the instruction's operands, the statement's operand that takes its place, if one does.
    holes: [Option<usize>; Inst::MAX_OPERANDS],
}

impl Pattern {
    fn learn(template: &str, operands: &[Operand], processor: &Processor) -> Option<Pattern> {
        let low = with_stand_ins(operands, 0)?;
        let high = with_stand_ins(operands, STAND_IN_VGPRS)?;
        let with_low = straight_line(template, &low, processor)?;
        let with_high = straight_line(template, &high, processor)?;

        let find_holes = |(&inst, other): (&Inst, &Inst)| {
            let holes = std::array::from_fn(|index| {
                let has_changed = inst.operands[index] != other.operands[index];
                low.iter().position(|&operand| has_changed && operand == inst.operands[index])
            });
            PatternInst { inst, holes }
        };
        let pattern = Pattern(with_low.iter().zip(&with_high).map(find_holes).collect());
        // This fails for a template that uses an operand's name as mere text, as `${0}1` does.
        pattern.insts(&high).eq(with_high).then_some(pattern)
    }

    /// The statement's instructions for these operands. They are yet to be checked.
    pub fn insts(&self, operands: &[Operand]) -> impl Iterator<Item = Inst> {
        self.0.iter().map(|&PatternInst { mut inst, holes }| {
            for (operand, hole) in inst.operands.iter_mut().zip(holes) {
                if let Some(number) = hole {
                    *operand = operands[number];
                }
            }
            inst
        })
    }
}

/// The operands with distinct, aligned VGPRs from `first` on in place of their own, if there is room for those.
fn with_stand_ins(operands: &[Operand], first: u16) -> Option<Operands> {
    let mut next = first;
    let mut replaced = Operands::from_slice(operands);
    for operand in &mut replaced {
        if let Operand::Reg(reg) = operand
            && reg.is_vgpr()
        {
            *reg = Reg::vgpr(next, reg.width());
            next += u16::from(reg.width()).next_multiple_of(2);
        }
    }
    (next - first <= STAND_IN_VGPRS).then_some(replaced)
}

/// A statement's instructions, if each can be checked for itself and there are no labels or repeats.
fn straight_line(template: &str, operands: &[Operand], processor: &Processor) -> Option<Vec<Inst>> {
    let mut code = Code::default();
    let start = code.new_label();
    code.start_block(start);
    let added_lines = assemble(template, operands, processor, &|_| false, &mut code).ok()?;
    let is_plain = added_lines == 0 && code.blocks.len() == 1 && code.insts().all(|inst| inst.form != Form::Dual);
    is_plain.then(|| code.blocks.swap_remove(0).insts)
}
