//! What the names in an expression stand for.

use super::{ErrorKind, Polynomial};
use crate::math::{Function, Matrix, Number};

/// A message quotes no more of an unknown name, which may be a whole pasted line.
const LONGEST_QUOTED_NAME: usize = 40;

/// Every value is a matrix, and a single one is 1×1.
pub type Value = Matrix<Polynomial>;

pub trait Scope {
    fn value(&self, name: &str) -> Result<Value, ErrorKind>;

    fn call(&self, name: &str, _arguments: &[Matrix]) -> Result<Matrix, ErrorKind> {
        Err(ErrorKind::UnknownName(name.into()))
    }
}

/// Plain arithmetic, with `e` for Euler's number.
pub struct NoNames;

impl Scope for NoNames {
    fn value(&self, name: &str) -> Result<Value, ErrorKind> {
        match name {
            "e" => Ok(Value::scalar(Number::ONE.apply(Function::Exp)?.into())),
            _ => Err(ErrorKind::UnknownName(
                name.chars().take(LONGEST_QUOTED_NAME).collect(),
            )),
        }
    }
}

/// These names stand for themselves.
impl Scope for Vec<String> {
    fn value(&self, name: &str) -> Result<Value, ErrorKind> {
        if self.iter().any(|own| own == name) {
            Ok(Value::scalar(Polynomial::name(name)))
        } else {
            NoNames.value(name)
        }
    }
}
