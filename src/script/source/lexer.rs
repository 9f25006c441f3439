//! Splits Lua text into tokens.
//!
//! Invariant: only white space lies between the tokens, however wrong or unfinished the text is.

pub(crate) const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

const LONG_SIGNS: [&str; 7] = ["...", "..", "==", "~=", "<=", ">=", "::"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Keyword,
    Comment,
    Text,
    Number,
    Sign,
}

/// A token, and the bytes that it takes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub start: usize,
    pub end: usize,
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let (kind, length) = first_token(rest)?;
        let start = text.len() - rest.len();
        end = start + length;
        Some(Token { kind, start, end })
    })
}

pub(crate) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Whether a table's key can be written without quotes.
pub(crate) fn is_name(text: &str) -> bool {
    text.is_ascii() && first_token(text) == Some((Kind::Name, text.len()))
}

/// Any text as a Lua string.
pub(crate) fn quote(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

fn first_token(text: &str) -> Option<(Kind, usize)> {
    let first = text.chars().next()?;
    let span = |within: fn(char) -> bool| text.find(|c| !within(c)).unwrap_or(text.len());
    Some(if let Some(comment) = text.strip_prefix("--") {
        (
            Kind::Comment,
            long_bracket(comment).map_or_else(|| span(|c| c != '\n' && c != '\r'), |n| n + 2),
        )
    } else if let Some(length) = long_bracket(text) {
        (Kind::Text, length)
    } else if first == '"' || first == '\'' {
        (Kind::Text, quoted(text, first))
    } else if first.is_ascii_digit() {
        (Kind::Number, span(|c| c.is_ascii_alphanumeric() || c == '.'))
    } else if is_word(first) {
        let word = &text[..span(is_word)];
        (if KEYWORDS.contains(&word) { Kind::Keyword } else { Kind::Name }, word.len())
    } else {
        let long = LONG_SIGNS.iter().find(|sign| text.starts_with(**sign));
        (Kind::Sign, long.map_or(first.len_utf8(), |sign| sign.len()))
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
    let mut rest = &text[1..];
    while let Some(at) = rest.find([quote, '\n', '\\']) {
        let escaped = &rest[at + 1..];
        if !rest[at..].starts_with('\\') {
            return text.len() - escaped.len() - usize::from(rest[at..].starts_with('\n'));
        }
        rest = match escaped.as_bytes() {
            [b'\r', b'\n', ..] | [b'\n', b'\r', ..] => &escaped[2..],
            [b'z', ..] => escaped[1..].trim_start(),
            _ => &escaped[escaped.ceil_char_boundary(1.min(escaped.len()))..],
        };
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::Kind::*;
    use super::*;

    #[test]
    fn each_kind_of_token_is_told_apart() {
        let text = "if x2 ~= 'a\\'--' .. 1.5 --[=[ ]] \n]=] [[é]] -- \"rest";
        let found: Vec<_> = tokens(text).map(|t| (t.kind, &text[t.start..t.end])).collect();
        let expected = [
            (Keyword, "if"),
            (Name, "x2"),
            (Sign, "~="),
            (Text, "'a\\'--'"),
            (Sign, ".."),
            (Number, "1.5"),
            (Comment, "--[=[ ]] \n]=]"),
            (Text, "[[é]]"),
            (Comment, "-- \"rest"),
        ];
        assert_eq!(found, expected);
    }

    #[test]
    fn unfinished_text_loses_nothing() {
        let text = "x = [==[½]==] .. \"é\\\"\" --[[ ü ]] → 0x1f";
        for (end, _) in text.char_indices() {
            let joined: String = tokens(&text[..end]).map(|t| &text[t.start..t.end]).collect();
            assert_eq!(joined.replace(' ', ""), text[..end].replace(' ', ""));
        }
    }

    #[test]
    fn quoted_text_reads_back_the_same() {
        let text = "a \"b\" \\n \n\r\0 é ]]";
        let read: String = mlua::Lua::new().load(quote(text)).eval().unwrap();
        assert_eq!(read, text);
    }
}
