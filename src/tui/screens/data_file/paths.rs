//! Completing a path as it is typed.

use std::path::{MAIN_SEPARATOR_STR, PathBuf, is_separator};

const MOST_LISTED: usize = 200;
const MOST_READ: usize = 5_000;

/// With `~` as the home folder, and without the quotation marks of a dropped file.
pub(super) fn expanded(text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    match text.strip_prefix("~/").zip(etcetera::home_dir().ok()) {
        Some((rest, home)) => home.join(rest),
        // Standard input is the keyboard here.
        None if text == "-" => "./-".into(),
        None => text.into(),
    }
}

/// The names that the last part of `text` begins. A folder's ends with a separator.
pub(super) fn matches(text: &str) -> Vec<String> {
    let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |at| at + 1));
    let entries = expanded(if folder.is_empty() { "." } else { folder })
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .take(MOST_READ);
    let named = entries.map(|entry| (entry.file_name().to_string_lossy().into_owned(), entry));
    let wanted = named
        .filter(|(name, _)| {
            name.starts_with(start) && (!name.starts_with('.') || !start.is_empty())
        })
        .take(MOST_LISTED);
    let mut names: Vec<String> = wanted
        .map(|(name, entry)| {
            name + if entry.path().is_dir() {
                MAIN_SEPARATOR_STR
            } else {
                ""
            }
        })
        .collect();
    names.sort();
    names
}

/// `text` with its last part extended as far as all the `names` that it begins agree.
pub(super) fn completed(text: &str, names: &[String], separates: fn(char) -> bool) -> String {
    let (before, start) = text.split_at(text.rfind(separates).map_or(0, |at| at + 1));
    let shared = |common: String, name: String| {
        common
            .chars()
            .zip(name.chars())
            .take_while(|(a, b)| a == b)
            .map(|(a, _)| a)
            .collect()
    };
    let common = names
        .iter()
        .filter(|name| name.starts_with(start))
        .cloned()
        .reduce(shared);
    format!("{before}{}", common.unwrap_or(start.to_owned()))
}
