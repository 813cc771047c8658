//! The kinds of step. Each is one file, and a line in [`KINDS`].

mod choice;
mod move_line;
mod move_point;
mod moving;
mod precision;
mod value;

use super::keys::Keys;
use super::task::{Kind, Task};
use crate::recipe::Quantity;

static KINDS: &[&Kind] = &[
    &value::VALUE,
    &value::EXPRESSION,
    &choice::CHOICE,
    &move_line::MOVE_LINE,
    &move_point::MOVE_POINT,
];

/// The kind that a step states, or else the default.
pub(super) fn kind_of(step: &Keys) -> &'static Kind {
    if let Some(name) = step.written("kind") {
        if let Some(kind) = KINDS.iter().find(|kind| kind.name == name.text) {
            return kind;
        }
        step.unknown_choice(&name, KINDS.iter().map(|kind| kind.name).collect());
    }
    &value::VALUE
}

/// Format 1 lets a step have the keys of another kind, and passes over them.
pub(super) fn keys_of_every_kind() -> impl Iterator<Item = &'static str> {
    KINDS.iter().flat_map(|kind| kind.keys).copied()
}

/// The task of giving one of the recipe's quantities, with no demands.
pub(super) fn asking_for(quantity: &Quantity) -> Box<dyn Task> {
    Box::new(value::Value::of(quantity.clone()))
}
