//! Where a matrix product keeps its matrices in the lanes of a wave.
//!
//! A lane holds a run of one row of A, the same run of one column of B, and some elements of one column of C and D.

/// The ways in which a wave holds the matrices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// MFMA. A lane's results are in runs of this many rows.
    Mfma { run: usize },
    /// RDNA 3's WMMA. Each 16 lanes have their own copy of A and B, and take turns with the rows of the result.
    Duplicated,
    /// RDNA 4's WMMA. A lane's results are one run of rows.
    Spread,
}

/// The sizes of a product, each of whose blocks computes D = A × B + C for square C and D.
#[derive(Clone, Copy)]
pub struct Shape {
    pub layout: Layout,
    pub lanes: usize,
    pub blocks: usize,
    /// The rows of A, and the columns of B.
    pub size: usize,
    /// The columns of A, and the rows of B.
    pub depth: usize,
}

/// The place of one element of C or D.
pub struct Cell {
    pub block: usize,
    pub row: usize,
    pub column: usize,
}

impl Shape {
    /// The rows of A, or the columns of B, in all blocks.
    pub fn lines(&self) -> usize {
        self.blocks * self.size
    }

    /// The lanes over which each line would spread, if it were long enough.
    pub fn lanes_per_line(&self) -> usize {
        self.lanes / self.lines()
    }

    /// The lane that holds one of the `runs` equal parts of a line.
    pub fn lane_of_run(&self, line: usize, run: usize, runs: usize) -> usize {
        let group = if runs == 4 { self.group_order(run) } else { run };
        group * self.lines() + line
    }

    /// RDNA 4 runs a wide wave as two halves, each of which takes half of what a lane of a narrow wave has. So the
    /// second and the third group of 16 lanes change places.
    fn group_order(&self, group: usize) -> usize {
        if self.layout == Layout::Spread && self.lanes == 64 { group % 2 * 2 + group / 2 } else { group }
    }

    pub fn results_per_lane(&self) -> usize {
        let copies = if self.layout == Layout::Duplicated { self.blocks } else { 1 };
        self.lines() * self.size / self.lanes / copies
    }

    /// The element of C and D that a lane has at this index.
    pub fn cell(&self, lane: usize, index: usize) -> Cell {
        let group = lane / self.size;
        let groups = self.lanes / self.size;
        let per_block = self.size * self.size / self.lanes;
        let (block, row) = match self.layout {
            Layout::Duplicated => (group, index * groups + group),
            Layout::Spread => (0, self.group_order(group) * per_block + index),
            // The blocks are too small to fill a register each, and so lie side by side.
            Layout::Mfma { run } if per_block == 0 => (group % self.blocks, group / self.blocks * run + index),
            Layout::Mfma { run } => (index / per_block, (index % per_block / run * groups + group) * run + index % run),
        };
        Cell { block, row, column: lane % self.size }
    }
}
