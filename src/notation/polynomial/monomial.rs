//! Products of names, and of whatever else cannot be expanded.

use super::Polynomial;
use crate::math::Function;
use crate::notation::{ErrorKind, print};

/// Far beyond any real model, and it bounds the work of expanding a power.
pub(super) const MAX_POWER: i64 = 200;

/// With no factors, it is 1.
#[derive(Clone, Debug, Default)]
pub struct Monomial {
    /// Different atoms, each with a whole power that is not zero.
    pub(super) factors: Vec<(Atom, i64)>,
}

#[derive(Clone, Debug)]
pub(super) enum Atom {
    Name(String),
    Function {
        function: Function,
        argument: Polynomial,
        written: String,
    },
    Power {
        base: Polynomial,
        exponent: Polynomial,
        written: String,
    },
}

impl PartialEq for Atom {
    /// How an atom was written makes no difference.
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Name(name), Self::Name(other_name)) => name == other_name,
            (
                Self::Function {
                    function, argument, ..
                },
                Self::Function {
                    function: other_function,
                    argument: other_argument,
                    ..
                },
            ) => function == other_function && argument == other_argument,
            (
                Self::Power { base, exponent, .. },
                Self::Power {
                    base: other_base,
                    exponent: other_exponent,
                    ..
                },
            ) => base == other_base && exponent == other_exponent,
            _ => false,
        }
    }
}

impl Atom {
    fn mentions(&self, name: &str) -> bool {
        match self {
            Self::Name(own) => own == name,
            Self::Function { argument, .. } => argument.mentions(name),
            Self::Power { base, exponent, .. } => base.mentions(name) || exponent.mentions(name),
        }
    }

    /// The text of this atom to a positive power.
    fn text(&self, power: i64) -> String {
        match self {
            Self::Name(name) if power == 1 => name.clone(),
            Self::Name(name) => print::powered(name, power),
            Self::Function { written, .. } | Self::Power { written, .. } => {
                if power == 1 {
                    written.clone()
                } else {
                    print::powered(&format!("({written})"), power)
                }
            }
        }
    }
}

impl PartialEq for Monomial {
    /// The order of the factors makes no difference.
    fn eq(&self, other: &Self) -> bool {
        self.factors.len() == other.factors.len()
            && self
                .factors
                .iter()
                .all(|factor| other.factors.contains(factor))
    }
}

impl From<Atom> for Monomial {
    fn from(atom: Atom) -> Self {
        Self {
            factors: vec![(atom, 1)],
        }
    }
}

impl Monomial {
    /// Drops the factors that have cancelled, and holds the rest to the limit.
    fn checked(mut factors: Vec<(Atom, i64)>) -> Result<Self, ErrorKind> {
        factors.retain(|(_, power)| *power != 0);
        if factors.iter().any(|(_, power)| power.abs() > MAX_POWER) {
            return Err(power_too_high());
        }
        Ok(Self { factors })
    }

    pub(super) fn times(&self, other: &Self) -> Result<Self, ErrorKind> {
        let mut factors = self.factors.clone();
        for (atom, power) in &other.factors {
            match factors.iter_mut().find(|(own, _)| own == atom) {
                Some((_, own_power)) => *own_power += power,
                None => factors.push((atom.clone(), *power)),
            }
        }
        Self::checked(factors)
    }

    pub(super) fn powi(&self, exponent: i64) -> Result<Self, ErrorKind> {
        let mut factors = self.factors.clone();
        for (_, power) in &mut factors {
            *power *= exponent;
        }
        Self::checked(factors)
    }

    pub fn as_name(&self) -> Option<&str> {
        match self.factors.as_slice() {
            [(Atom::Name(name), 1)] => Some(name),
            _ => None,
        }
    }

    pub(super) fn mentions(&self, name: &str) -> bool {
        self.factors.iter().any(|(atom, _)| atom.mentions(name))
    }

    /// The other factors, if `name` occurs once, as itself.
    pub(super) fn multiplier_of(&self, name: &str) -> Option<Self> {
        let (with_name, factors): (Vec<_>, Vec<_>) = self
            .factors
            .iter()
            .cloned()
            .partition(|(atom, _)| atom.mentions(name));
        match with_name.as_slice() {
            [(Atom::Name(_), 1)] => Some(Self { factors }),
            _ => None,
        }
    }

    /// As in `x²`, `x·y` and `/x`, to follow a coefficient; empty for 1.
    pub(super) fn text(&self) -> String {
        let mut above = Vec::new();
        let mut below = String::new();
        for (atom, power) in &self.factors {
            if *power > 0 {
                above.push(atom.text(*power));
            } else {
                below.push('/');
                below.push_str(&atom.text(-power));
            }
        }
        above.join("·") + &below
    }
}

pub(super) fn power_too_high() -> ErrorKind {
    ErrorKind::Limit(format!("{MAX_POWER} for a power of a name"))
}
