//! Completing a path as it is typed.

use std::path::{MAIN_SEPARATOR, PathBuf, is_separator};

use crate::files::Files;

/// More names than this would not fit on a screen.
const MOST_LISTED: usize = 200;

/// With `~` as the home folder, and without the quotation marks of a dropped file.
pub(super) fn expanded(files: &dyn Files, text: &str) -> PathBuf {
    let text = text.trim().trim_matches(['"', '\'']);
    match text.strip_prefix("~/").zip(files.home()) {
        Some((rest, home)) => home.join(rest),
        // Standard input is the keyboard here.
        None if text == "-" => "./-".into(),
        None => text.into(),
    }
}

/// The names that the last part of `text` begins. A folder's ends with a separator.
pub(super) fn matches(files: &dyn Files, text: &str) -> Vec<String> {
    let (folder, start) = split_last_part(text, is_separator);
    let mut names = Vec::new();
    for mut entry in files.list(&expanded(files, folder)) {
        let is_hidden = entry.name.starts_with('.') && start.is_empty();
        if entry.name.starts_with(start) && !is_hidden {
            if entry.is_folder {
                entry.name.push(MAIN_SEPARATOR);
            }
            names.push(entry.name);
        }
    }
    names.sort();
    names.truncate(MOST_LISTED);
    names
}

/// `text` with its last part extended as far as all the `names` that it begins agree.
pub(super) fn completed(text: &str, names: &[String], separates: fn(char) -> bool) -> String {
    let (before, start) = split_last_part(text, separates);
    let candidates = names.iter().filter(|name| name.starts_with(start));
    let common = candidates.map(String::as_str).reduce(common_start);
    format!("{before}{}", common.unwrap_or(start))
}

fn split_last_part(text: &str, separates: fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.rfind(separates).map_or(0, |at| at + 1))
}

fn common_start<'a>(first: &'a str, second: &'a str) -> &'a str {
    let shared = first
        .chars()
        .zip(second.chars())
        .take_while(|(a, b)| a == b);
    let length: usize = shared.map(|(character, _)| character.len_utf8()).sum();
    &first[..length]
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::files::MemoryFiles;

    #[test]
    fn a_name_is_completed_as_far_as_the_candidates_agree() {
        let files = MemoryFiles::default();
        for path in ["lab/größe-1.csv", "lab/größe-2.csv", "lab/.hidden", "notes"] {
            files.replace(Path::new(path), b"").unwrap();
        }
        let names = matches(&files, "lab/");
        assert_eq!(names, ["größe-1.csv", "größe-2.csv"]);
        assert_eq!(completed("lab/g", &names, is_separator), "lab/größe-");
        assert_eq!(completed("lab/x", &names, is_separator), "lab/x");
    }
}
