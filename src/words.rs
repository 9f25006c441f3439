//! Counts, lists and names, as people read them.

use std::fmt::Display;

/// `12,345`.
pub fn number(n: impl Display) -> String {
    let digits = n.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// `1 hex`, `1,000 hexes`.
pub fn count(n: impl Display, noun: &str) -> String {
    let (n, end) = (number(n), if noun.ends_with('x') { "es" } else { "s" });
    format!("{n} {noun}{}", if n == "1" { "" } else { end })
}

/// `a, b and c`.
pub fn list(names: impl IntoIterator<Item = impl Into<String>>) -> String {
    short_list(names, usize::MAX)
}

/// [`list`] in at `most` so many parts, of which the last may be `5 more`.
pub fn short_list(names: impl IntoIterator<Item = impl Into<String>>, most: usize) -> String {
    let mut names: Vec<String> = names.into_iter().map(Into::into).collect();
    if names.len() > most {
        let more = names.split_off(most - 1).len();
        names.push(format!("{} more", number(more)));
    }
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} and {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// The first few of some names, with commas alone between them, and how many more there are.
pub fn some_of<T: AsRef<str>>(names: &[T]) -> String {
    const MOST: usize = 12;
    let first: Vec<&str> = names.iter().take(MOST).map(T::as_ref).collect();
    let more = names.len() - first.len();
    first.join(", ") + &if more > 0 { format!(" and {more} more") } else { String::new() }
}

/// `stem` itself or, if that is taken, the first of `stem-2`, `stem-3` and so on that is not.
pub fn free_name(stem: &str, mut is_taken: impl FnMut(&str) -> bool) -> String {
    let mut names = [stem.into()].into_iter().chain((2_u64..).map(|n| format!("{stem}-{n}")));
    names.find(|name| !is_taken(name)).expect("there are more numbers than names")
}

/// The lines of a text, each with as many words as fit in `width` by `measure`.
pub fn wrapped(text: &str, width: f32, measure: impl Fn(&str) -> f32) -> Vec<String> {
    let (mut lines, mut room) = (Vec::<String>::new(), 0.0);
    for word in text.split_whitespace() {
        let length = measure(word);
        room -= length + measure(" ");
        match lines.last_mut().filter(|_| room >= -0.01) {
            Some(line) => *line += &format!(" {word}"),
            None => {
                lines.push(word.into());
                room = width - length;
            }
        }
    }
    lines
}

/// A word as it must be typed in a shell.
pub fn argument(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.into(), String::from)
}
