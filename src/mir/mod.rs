//! Machine IR: machine instructions with virtual registers, in blocks.
//!
//! Every virtual register is one dword. A wide operand is a [`Tuple`] of them, which allocation makes contiguous.
//! Registers are in SSA form, but for the lane masks into which several blocks merge their lanes.
//!
//! Blocks are in layout order, with loops contiguous, and form two graphs. Each lane follows the logical one, and the
//! wave as a whole follows the linear one.
//!
//! [`Function::verify`] checks these rules. It needs nothing but the function, so it can run after any pass.

mod function;
mod hints;
mod print;
mod selected;
mod verify;

pub use function::*;
pub use hints::*;
pub use selected::*;
