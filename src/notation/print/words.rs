//! Positions, lists and counts in English.

/// `first`, `second`, and so on, for a position that counts from 0.
pub fn ordinal(index: usize) -> String {
    const WORDS: [&str; 6] = ["first", "second", "third", "fourth", "fifth", "sixth"];
    if let Some(&word) = WORDS.get(index) {
        return word.to_owned();
    }
    let number = index + 1;
    let suffix = match number % 10 {
        _ if (11..=13).contains(&(number % 100)) => "th",
        1 => "st",
        2 => "nd",
        3 => "rd",
        _ => "th",
    };
    format!("{number}{suffix}")
}

/// As in `a, b and c`. A long list is cut short.
pub fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    /// More items than this would bury the sentence that they stand in.
    const LONGEST: usize = 12;
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > LONGEST {
        items[LONGEST - 1] = format!("{} more", items.len() + 1 - LONGEST);
        items.truncate(LONGEST);
    }
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// As in `1 row` and `3 rows`.
pub fn count(number: usize, noun: &str) -> String {
    if number == 1 {
        return format!("1 {noun}");
    }
    match noun.strip_suffix("ry") {
        Some(stem) => format!("{number} {stem}ries"),
        None => format!("{number} {noun}s"),
    }
}
