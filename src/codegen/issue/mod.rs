//! The passes that help RDNA issue its instructions. The code is right without them, so only optimising levels run them.

mod clauses;
mod delays;
mod dual;
mod release;

pub use clauses::form_clauses;
pub use delays::insert_delays;
pub use dual::pair_instructions;
pub use release::release_vgprs;
