//! The record as it is stored: JSON, with the number of its format.

use serde::{Deserialize, Serialize};

use super::Record;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    record: T,
}

pub(super) enum Unreadable {
    Newer,
    Damaged,
}

pub(super) fn encode(record: &Record) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec_pretty(&Versioned {
        format: FORMAT,
        record,
    })
}

pub(super) fn decode(bytes: &[u8]) -> Result<Record, Unreadable> {
    let file: Versioned<serde_json::Value> =
        serde_json::from_slice(bytes).map_err(|_| Unreadable::Damaged)?;
    if file.format > FORMAT {
        return Err(Unreadable::Newer);
    }
    serde_json::from_value(file.record).map_err(|_| Unreadable::Damaged)
}
