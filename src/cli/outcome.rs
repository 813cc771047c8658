//! How a command ends.

use std::io;

use super::flags::StatedIn;
use crate::document::Fault;

pub(super) type Outcome = Result<Status, Failure>;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Success = 0,
    /// A wrong answer, a faulty lesson, or input that ended early.
    FellShort = 1,
    Unusable = 2,
}

#[derive(Debug)]
pub(super) enum Failure {
    Input(Fault, StatedIn),
    Output(io::Error),
}

impl Failure {
    pub fn in_sheet(fault: Fault) -> Self {
        Self::Input(fault, StatedIn::Sheet)
    }
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Input(fault, StatedIn::Flags)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}
