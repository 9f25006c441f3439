//! What a LuaCATS comment says of one thing, and the types that it writes.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    #[default]
    Field,
    /// Called with a dot, or with nothing before it.
    Function,
    /// Called with a colon.
    Method,
    /// A class or an alias.
    Type,
    Event,
    Chart,
    Phase,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Entry {
    pub sort: Sort,
    /// The class that it belongs to, if any.
    pub owner: String,
    pub name: String,
    pub params: Vec<Param>,
    /// Its own type, or that of what it returns.
    pub ty: String,
    pub help: String,
    pub file: String,
    pub line: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Param {
    pub name: String,
    pub ty: String,
    pub help: String,
}

impl Param {
    /// Reads `name type help`, as after `@param` or `@field`.
    pub(super) fn read(text: &str) -> Param {
        let (name, rest) = text.split_once(' ').unwrap_or((text, ""));
        let (ty, help) = split_type(rest);
        let ty = if name.ends_with('?') { format!("{ty}?") } else { ty.into() };
        Param { name: name.trim_end_matches('?').into(), ty, help: help.into() }
    }

    /// Reads `a: A, b: B`.
    pub(super) fn list(text: &str) -> Vec<Param> {
        let read = |part: &str| Param::read(&part.replacen(": ", " ", 1));
        split_outside(text, ',').filter(|part| !part.is_empty()).map(read).collect()
    }
}

impl Entry {
    /// How a script writes it: `g:roll`, `unit.side` or `"enter"`.
    pub fn title(&self) -> String {
        let owner = match &*self.owner {
            "" if matches!(self.sort, Sort::Event | Sort::Chart | Sort::Phase) => {
                return format!("\"{}\"", self.name);
            }
            "" => return self.name.clone(),
            "Game" => "g".into(),
            "TestGame" => "t".into(),
            "Rules" | "Unit" | "Hex" | "Area" | "Reach" => self.owner.to_lowercase(),
            other => other.into(),
        };
        format!("{owner}{}{}", if self.sort == Sort::Method { ':' } else { '.' }, self.name)
    }

    /// What follows the name in its signature.
    pub fn shape(&self) -> String {
        let typed =
            |name: &str, ty: &str| format!("{name}{}{ty}", if ty.is_empty() { "" } else { ": " });
        let params: Vec<String> = self.params.iter().map(|p| typed(&p.name, &p.ty)).collect();
        match self.sort {
            Sort::Function | Sort::Method | Sort::Event => {
                typed(&format!("({})", params.join(", ")), &self.ty)
            }
            _ => typed("", &self.ty),
        }
    }

    pub fn signature(&self) -> String {
        self.title() + &self.shape()
    }

    /// The parameter that takes the argument at this index.
    pub fn param(&self, index: usize) -> Option<&Param> {
        self.params.get(index).or(self.params.last().filter(|last| last.name == "..."))
    }
}

/// Each character with how many brackets it lies within. A bracket lies within itself.
fn depths(text: &str) -> impl Iterator<Item = (usize, char, usize)> {
    text.char_indices().scan(0usize, |depth, (at, c)| {
        *depth += usize::from("({[<".contains(c));
        let within = *depth;
        *depth = depth.saturating_sub(usize::from(")}]>".contains(c)));
        Some((at, c, within))
    })
}

fn split_outside(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let cuts = depths(text).filter(move |(_, c, depth)| *c == separator && *depth == 0);
    cuts.map(|(at, ..)| at)
        .chain([text.len()])
        .scan(0, |start, end| Some(text[std::mem::replace(start, end + 1)..end].trim()))
}

/// Parts the type that starts a text from the words after it.
pub(super) fn split_type(text: &str) -> (&str, &str) {
    let ends = |(at, c, depth): &(usize, char, usize)| {
        *c == ' ' && *depth == 0 && !text[..*at].ends_with(':')
    };
    let (ty, rest) = text.split_at(depths(text).find(ends).map_or(text.len(), |found| found.0));
    (ty, rest.trim_start_matches([' ', '#']))
}

/// The parameters and the result of `fun(a: A): R`.
pub(super) fn function_type(ty: &str) -> Option<(Vec<Param>, &str)> {
    let rest = ty.strip_prefix("fun").filter(|rest| rest.starts_with('('))?;
    let (close, ..) = depths(rest).find(|(_, c, depth)| *c == ')' && *depth == 1)?;
    Some((Param::list(&rest[1..close]), rest[close + 1..].trim_start_matches([':', ' '])))
}

/// The types that a union is made of.
pub(super) fn alternatives(ty: &str) -> impl Iterator<Item = &str> {
    split_outside(ty, '|').map(|one| one.trim_end_matches('?')).filter(|one| !one.is_empty())
}

/// The key and the value of `table<K, V>`.
pub(super) fn table_type(ty: &str) -> Option<(&str, &str)> {
    let mut parts = split_outside(ty.strip_prefix("table<")?.strip_suffix('>')?, ',');
    Some((parts.next()?, parts.next()?))
}

/// The type of the items of a list, or of the values of a table.
pub(super) fn item_type(ty: &str) -> Option<&str> {
    alternatives(ty).find_map(|one| {
        let listed = one.strip_suffix("[]").map(|item| {
            item.strip_prefix('(').and_then(|item| item.strip_suffix(')')).unwrap_or(item)
        });
        listed.or_else(|| Some(table_type(one)?.1))
    })
}
