//! What a user can do about a fault. How they do it depends on the front end.

use crate::notation::{Error, ErrorKind};

/// A part of a stated problem. It is a flag on the command line, and a key in a sheet or a lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Points,
    Columns,
    Matrix,
    Target,
    Data,
    Sheet,
    X,
    Y,
    Weights,
    Model,
    Residual,
    Weighting,
    Decimal,
    Header,
    KeepTotals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    // In stating a problem.
    GiveProblem,
    GiveOneProblem,
    GiveMatrix,
    ChangeModel,
    NameColumns,
    ChooseColumns,
    UseUsualResidual,
    UseReversedResidual,
    ChangeWeighting,

    // In reading a file.
    ChooseSheet,
    LeaveOutSheet,
    ChooseDecimalMark,
    NameHeaderLine,
    KeepTotals,

    // In lessons and reports.
    ListLessons,
    LintLesson,
    SeeExample,
    Restart,
    Resume,
    Reveal,
    WriteFractionsInFull,

    // In setting an assignment.
    ChooseIdColumn,
    ChooseNameColumn,
    ShareOutData,
    ChangeSampleSize,
    Overwrite,
}

impl Key {
    pub fn name(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Columns => "columns",
            Self::Matrix => "matrix",
            Self::Target => "target",
            Self::Data => "data",
            Self::Sheet => "sheet",
            Self::X => "x",
            Self::Y => "y",
            Self::Weights => "weights",
            Self::Model => "model",
            Self::Residual => "residual",
            Self::Weighting => "weighting",
            Self::Decimal => "decimal",
            Self::Header => "header",
            Self::KeepTotals => "keep-totals",
        }
    }
}

impl Remedy {
    /// What would mend a text that cannot be read, apart from typing it again.
    pub fn for_error(error: &Error) -> Option<Self> {
        match error.kind {
            ErrorKind::NameNotInModel { .. } | ErrorKind::CurveNotOfModel(_) => {
                Some(Self::ChangeModel)
            }
            ErrorKind::SharedColumnName => Some(Self::ChooseColumns),
            _ => None,
        }
    }
}
