//! The IR passes that selection needs: expansions, address spaces and the shape of the control flow.
