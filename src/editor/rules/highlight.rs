//! Splits Lua text into runs to be coloured.
//!
//! Invariant: the runs, joined, are the text, however wrong or unfinished it is.

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Plain,
    Keyword,
    Comment,
    Text,
    Number,
    Call,
}

pub(super) fn runs(mut rest: &str) -> impl Iterator<Item = (Token, &str)> {
    std::iter::from_fn(move || {
        let (token, length) = first_run(rest)?;
        let (run, after) = rest.split_at(length);
        rest = after;
        Some((token, run))
    })
}

fn first_run(text: &str) -> Option<(Token, usize)> {
    let first = text.chars().next()?;
    let span = |within: fn(char) -> bool| text.find(|c| !within(c)).unwrap_or(text.len());
    Some(if let Some(comment) = text.strip_prefix("--") {
        (Token::Comment, long_bracket(comment).map_or_else(|| span(|c| c != '\n'), |n| n + 2))
    } else if let Some(length) = long_bracket(text) {
        (Token::Text, length)
    } else if first == '"' || first == '\'' {
        (Token::Text, quoted(text, first))
    } else if first.is_ascii_digit() {
        (Token::Number, span(|c| c.is_ascii_alphanumeric() || c == '.'))
    } else if first.is_alphabetic() || first == '_' {
        let (word, after) = text.split_at(span(|c| c.is_alphanumeric() || c == '_'));
        let name = if after.starts_with('(') { Token::Call } else { Token::Plain };
        (if KEYWORDS.contains(&word) { Token::Keyword } else { name }, word.len())
    } else {
        (Token::Plain, span(char::is_whitespace).max(first.len_utf8()))
    })
}

/// The length of the `[==[ ... ]==]` that starts the text, if one does.
fn long_bracket(text: &str) -> Option<usize> {
    let level = text.strip_prefix('[')?.find(|c| c != '=')?;
    text[level + 1..].starts_with('[').then(|| {
        let close = format!("]{}]", "=".repeat(level));
        text.find(&close).map_or(text.len(), |at| at + close.len())
    })
}

/// The length of the quoted string that starts the text. An open one ends with its line.
fn quoted(text: &str, quote: char) -> usize {
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if !escaped && (c == quote || c == '\n') {
            return at + 1;
        }
        escaped = !escaped && c == '\\';
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::Token::*;
    use super::*;

    #[test]
    fn each_kind_of_run_is_told_apart() {
        let text = "if x2 then g:log('a\\'--', 1.5) end --[=[ ]] \n]=] t[ [[é]] ] -- \"rest";
        let marked: Vec<_> = runs(text).filter(|(token, _)| *token != Plain).collect();
        let expected = [
            (Keyword, "if"),
            (Keyword, "then"),
            (Call, "log"),
            (Text, "'a\\'--'"),
            (Number, "1.5"),
            (Keyword, "end"),
            (Comment, "--[=[ ]] \n]=]"),
            (Text, "[[é]]"),
            (Comment, "-- \"rest"),
        ];
        assert_eq!(marked, expected);
    }

    #[test]
    fn unfinished_text_loses_nothing() {
        let text = "x = [==[½]==] .. \"é\\\"\" --[[ ü ]] → 0x1f";
        for (end, _) in text.char_indices() {
            assert_eq!(runs(&text[..end]).map(|run| run.1).collect::<String>(), text[..end]);
        }
    }
}
