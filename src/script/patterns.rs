//! What a search with one of Lua's patterns will cost.
//!
//! Lua cannot be interrupted within a search, and some take for ever. A bound on the worst case would
//! refuse everyday patterns, so each search is first gone through here, step for step as in
//! `lstrlib.c`, but counting. What Lua makes an error of ends the count, and Lua then tells it.

/// How deep Lua lets a match go.
const DEEPEST: u32 = 200;

/// The count has passed its limit, or the pattern is malformed.
struct Stop;

struct Search<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    /// The start of each capture, and its end once it has one.
    captures: Vec<(usize, Option<usize>)>,
    steps_left: u64,
}

fn is_of_class(byte: u8, class: u8) -> bool {
    let is_of = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        b'z' => byte == 0,
        _ => return class == byte,
    };
    is_of != class.is_ascii_uppercase()
}

/// `item` is a letter, a dot, a class or a set.
fn is_in(byte: u8, item: &[u8]) -> bool {
    let (mut set, is_wanted) = match item {
        [b'.'] => return true,
        [b'%', class] => return is_of_class(byte, *class),
        [b'[', b'^', set @ .., _] => (set, false),
        [b'[', set @ .., _] => (set, true),
        _ => return item == [byte],
    };
    loop {
        let (is_found, rest) = match set {
            [] => return !is_wanted,
            [b'%', class, rest @ ..] => (is_of_class(byte, *class), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [one, rest @ ..] => (*one == byte, rest),
        };
        if is_found {
            return is_wanted;
        }
        set = rest;
    }
}

/// Parts a pattern after its first item.
fn split_item(pattern: &[u8]) -> Result<(&[u8], &[u8]), Stop> {
    let mut end = if pattern.starts_with(b"%") { 2 } else { 1 };
    if pattern.starts_with(b"[") {
        let first = 1 + usize::from(pattern.starts_with(b"[^"));
        end = first;
        while end == first || *pattern.get(end).ok_or(Stop)? != b']' {
            end += 1 + usize::from(pattern.get(end) == Some(&b'%'));
        }
        end += 1;
    }
    pattern.split_at_checked(end).ok_or(Stop)
}

impl Search<'_> {
    fn spend(&mut self, steps: usize) -> Result<(), Stop> {
        let left = self.steps_left.checked_sub(steps as u64);
        self.steps_left = left.unwrap_or(0);
        left.map(drop).ok_or(Stop)
    }

    fn has(&mut self, at: usize, item: &[u8]) -> Result<bool, Stop> {
        self.spend(1 + item.len() / 4)?;
        Ok(self.text.get(at).is_some_and(|byte| is_in(*byte, item)))
    }

    /// Where a match of `pattern` from a place ends, if there is one.
    fn end(
        &mut self,
        mut at: usize,
        mut pattern: &[u8],
        depth: u32,
    ) -> Result<Option<usize>, Stop> {
        if depth > DEEPEST {
            return Err(Stop);
        }
        loop {
            self.spend(1)?;
            pattern = match pattern {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok(Some(at).filter(|at| *at == self.text.len())),
                [b'(', rest @ ..] => {
                    // A capture of a position is one that no back reference ever matches.
                    let after = rest.strip_prefix(b")");
                    self.captures.push((at, after.map(|_| usize::MAX)));
                    let end = self.end(at, after.unwrap_or(rest), depth + 1)?;
                    self.captures.pop();
                    return Ok(end);
                }
                [b')', rest @ ..] => {
                    let open = self.captures.iter().rposition(|it| it.1.is_none()).ok_or(Stop)?;
                    self.captures[open].1 = Some(at);
                    let end = self.end(at, rest, depth + 1)?;
                    self.captures[open].1 = None;
                    return Ok(end);
                }
                [b'%', b'b', open, close, rest @ ..] => {
                    let Some(end) = self.balanced(at, *open, *close)? else { return Ok(None) };
                    at = end;
                    rest
                }
                [b'%', b'f', rest @ ..] => {
                    let (set, rest) = split_item(rest)?;
                    self.spend(set.len())?;
                    let is_inside = |at| is_in(self.text.get(at).copied().unwrap_or(0), set);
                    if is_inside(at.wrapping_sub(1)) || !is_inside(at) {
                        return Ok(None);
                    }
                    rest
                }
                [b'%', digit @ b'0'..=b'9', rest @ ..] => {
                    let capture = self.captures.get(usize::from(digit.wrapping_sub(b'1')));
                    let (start, end) = *capture.ok_or(Stop)?;
                    let Some(same) = self.text.get(start..end.ok_or(Stop)?) else {
                        return Ok(None);
                    };
                    self.spend(same.len() / 16)?;
                    if !self.text[at..].starts_with(same) {
                        return Ok(None);
                    }
                    at += same.len();
                    rest
                }
                _ => {
                    let (item, after) = split_item(pattern)?;
                    match (self.has(at, item)?, after) {
                        (false, [b'*' | b'?' | b'-', rest @ ..]) => rest,
                        (false, _) => return Ok(None),
                        (true, [b'?', rest @ ..]) => match self.end(at + 1, rest, depth + 1)? {
                            None => rest,
                            end => return Ok(end),
                        },
                        (true, [b'+', rest @ ..]) => {
                            return self.longest(at + 1, item, rest, depth);
                        }
                        (true, [b'*', rest @ ..]) => return self.longest(at, item, rest, depth),
                        (true, [b'-', rest @ ..]) => return self.shortest(at, item, rest, depth),
                        (true, rest) => {
                            at += 1;
                            rest
                        }
                    }
                }
            };
        }
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Result<Option<usize>, Stop> {
        let Some(inside) = self.text[at..].strip_prefix(&[open]) else { return Ok(None) };
        let mut depth = 1_usize;
        let length = inside.iter().position(|byte| {
            depth = if *byte == close { depth - 1 } else { depth + usize::from(*byte == open) };
            depth == 0
        });
        self.spend(length.unwrap_or(inside.len()))?;
        Ok(length.map(|length| at + length + 2))
    }

    fn longest(
        &mut self,
        at: usize,
        item: &[u8],
        rest: &[u8],
        depth: u32,
    ) -> Result<Option<usize>, Stop> {
        let mut last = at;
        while self.has(last, item)? {
            last += 1;
        }
        (at..=last).rev().find_map(|at| self.end(at, rest, depth + 1).transpose()).transpose()
    }

    fn shortest(
        &mut self,
        mut at: usize,
        item: &[u8],
        rest: &[u8],
        depth: u32,
    ) -> Result<Option<usize>, Stop> {
        loop {
            match self.end(at, rest, depth + 1)? {
                None if self.has(at, item)? => at += 1,
                end => return Ok(end),
            }
        }
    }

    /// Tries each place from one on, and gives where the last match that is wanted ends.
    fn scan(&mut self, mut at: usize, how: &[u8]) -> Result<Option<usize>, Stop> {
        let anchored = self.pattern.strip_prefix(b"^").filter(|_| how != b"gmatch");
        let mut last = None;
        while at <= self.text.len() {
            match self.end(at, anchored.unwrap_or(self.pattern), 0)? {
                Some(end) if last != Some(end) => (at, last) = (end, Some(end)),
                _ => at += 1,
            }
            if anchored.is_some() || last.is_some() && !how.starts_with(b"g") {
                break;
            }
        }
        Ok(last)
    }
}

/// The steps that the function of `string` named `how` takes from a place in a text, up to `most`.
pub(super) fn steps(how: &[u8], (text, from): (&[u8], usize), pattern: &[u8], most: u64) -> u64 {
    let mut search = Search { text, pattern, captures: Vec::new(), steps_left: most };
    search.scan(from, how).ok();
    most - search.steps_left
}

#[cfg(test)]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_match_ends_where_lua_s_own_does() {
        const PARTS: [&str; 26] = [
            "a", "b", ".", "%a", "%S", "%z", "[ab]", "[^a]", "[a-c(]", "[]%-]", "*", "+", "-", "?",
            "(", ")", "()", "%1", "%b()", "%f[%w]", "^", "$", "%", "[", " ", "%(",
        ];
        let (lua, mut rng) = (mlua::Lua::new(), rand_chacha::ChaCha8Rng::seed_from_u64(1));
        let find = "return function(s, p) return select(2, s:find(p)) or nil end";
        let find: mlua::Function = lua.load(find).eval().unwrap();
        let mut matches = 0;
        for _ in 0..50_000 {
            let mut some = |parts: &[&str], most| {
                String::from_iter(
                    (0..rng.random_range(1..most)).map(|_| *parts.choose(&mut rng).unwrap()),
                )
            };
            // `find` takes a pattern with nothing special in it as plain text, so each starts with `x?`.
            let (text, pattern) =
                (some(&["a", "a", "b", "(", ")", " ", "-"], 9), "x?".to_owned() + &some(&PARTS, 7));
            let (bytes, captures) = (text.as_bytes(), Vec::new());
            let mut search =
                Search { text: bytes, pattern: pattern.as_bytes(), captures, steps_left: 1 << 30 };
            let found = search.scan(0, b"find").ok();
            if let Ok(end) = find.call::<Option<usize>>((&*text, &*pattern)) {
                assert_eq!(found, Some(end), "{text:?} {pattern:?}");
                matches += u32::from(end.is_some());
            }
        }
        assert!(matches > 3000);
    }
}
