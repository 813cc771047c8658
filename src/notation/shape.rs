//! The size of the value that is due, and how to say it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Number,
    Vector(usize),
    Matrix(usize, usize),
}

impl Shape {
    pub fn of_size(rows: usize, columns: usize) -> Self {
        match (rows, columns) {
            (1, 1) => Self::Number,
            (_, 1) => Self::Vector(rows),
            _ => Self::Matrix(rows, columns),
        }
    }

    /// How to type such a value, without a word of its size.
    pub fn example(self) -> &'static str {
        match self {
            Self::Number => "a number, such as 7, -1/2 or 0.25",
            Self::Vector(_) => "a list, such as 4, -1/2, 0.7",
            Self::Matrix(..) => "rows with ; between, such as 4 7; 9 -2",
        }
    }

    /// As in `a list of 3 numbers`.
    pub fn description(self) -> String {
        match self {
            Self::Number => "one number".to_owned(),
            Self::Vector(count) | Self::Matrix(1, count) => format!("a list of {count} numbers"),
            Self::Matrix(rows, columns) => format!("{rows} rows of {columns}"),
        }
    }

    pub fn size(self) -> (usize, usize) {
        match self {
            Self::Number => (1, 1),
            Self::Vector(rows) => (rows, 1),
            Self::Matrix(rows, columns) => (rows, columns),
        }
    }
}
