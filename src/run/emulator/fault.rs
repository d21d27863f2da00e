//! The error that stops a wave. The machine adds the instruction, the group and the wave to its message.

/// Why a wave cannot go on. The details are boxed so that an instruction's `Result` fits a register.
#[derive(Debug)]
pub struct Fault(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    lane: Option<usize>,
    finding: Option<Finding>,
}

/// The faults that the machine must tell from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Race,
    /// A use of LDS that nothing had written. It is a race instead if another wave is about to write there.
    UnwrittenLds,
    /// An access at this offset from a null pointer.
    NullPointer(u64),
}

/// Makes a [`Fault`] from the arguments of `format!`.
macro_rules! fault {
    ($($format:tt)*) => {
        $crate::run::emulator::fault::Fault::new(format!($($format)*))
    };
}
pub(super) use fault;

impl Fault {
    #[cold]
    pub fn new(message: String) -> Fault {
        Fault(Box::new(Details { message, lane: None, finding: None }))
    }

    pub fn in_lane(mut self, lane: usize) -> Fault {
        self.0.lane = Some(lane);
        self
    }

    pub fn of(mut self, finding: Finding) -> Fault {
        self.0.finding = Some(finding);
        self
    }

    pub fn is(&self, finding: Finding) -> bool {
        self.0.finding == Some(finding)
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The lane at fault, unless the whole wave is.
    pub fn lane(&self) -> Option<usize> {
        self.0.lane
    }
}
