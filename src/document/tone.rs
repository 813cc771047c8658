//! What a piece of text means.

/// Each format chooses a look for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Quiet,
    Right,
    Wrong,
    Hint,
    /// What a hint or a cause speaks of.
    Focus,
}
