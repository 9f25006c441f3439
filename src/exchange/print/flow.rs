//! Lays headings, paragraphs and tables out on pages. Lengths are in millimetres.

use crate::draw::font::Font;
use crate::draw::pdf::{Page, Pdf};
use crate::draw::picture::{Area, Ink, Pen, Picture, Point, Text, point};

/// No printer needs a wider one.
pub const MARGIN: f32 = 10.0;

/// The room for a page's head and for its foot.
const BAND: f32 = 6.0;

pub const BODY: f32 = 3.2;
const SMALLEST: f32 = 2.2;
const LEADING: f32 = 1.3;
pub const GREY: Ink = Ink::rgb(0x707070);
const SHADE: Ink = Ink::rgb(0xe8e8e8);

/// The most lines that are printed of one cell.
const MOST_LINES: usize = 30;

pub struct Flow {
    pub pdf: Pdf,
    title: String,
    /// Upright.
    pub paper: Point,
    pub page: Page,
    is_open: bool,
    /// The top of what is still free on the page.
    pub y: f32,
    part: String,
}

/// A row of headings, each with one that it may share with its neighbours.
pub type Headings = Vec<(String, Option<String>)>;

pub fn headings(titles: &[&str]) -> Headings {
    titles.iter().map(|title| (title.to_string(), None)).collect()
}

/// Text that starts at a point.
pub fn left(text: &str, at: Point, font: Font, size: f32) -> Text {
    let mut text = Text::new(text, at, font, size, Ink::BLACK);
    text.at.x += text.width() / 2.0;
    text
}

pub fn wrapped(text: &str, font: Font, size: f32, width: f32) -> Vec<String> {
    crate::words::wrapped(text, width, |word| font.width(word) * size)
}

/// The part of a page that is not margin, head or foot.
pub fn body(size: Point) -> Area {
    Area { min: point(MARGIN, MARGIN + BAND), max: size - point(MARGIN, MARGIN + BAND) }
}

fn blank(size: Point) -> Page {
    Page { size, bookmark: None, windows: Vec::new(), picture: Picture::default() }
}

impl Flow {
    pub fn new(title: &str, paper: Point) -> Flow {
        let (pdf, title, page) = (Pdf::new(title), title.into(), blank(paper));
        Flow { pdf, title, paper, page, is_open: false, y: 0.0, part: String::new() }
    }

    pub fn body(&self) -> Area {
        body(self.page.size)
    }

    pub fn end_page(&mut self) {
        if std::mem::take(&mut self.is_open) {
            self.pdf.add(&self.page);
        }
    }

    /// Starts a page, with `name` at its head and a line to check the printer's scale by at its foot.
    pub fn start_page(&mut self, name: &str, size: Point) {
        self.end_page();
        (self.page, self.is_open, self.y) = (blank(size), true, body(size).min.y);
        let (head, foot, width) = (MARGIN + 2.5, size.y - MARGIN, size.x - 2.0 * MARGIN);
        let picture = &mut self.page.picture;
        let title = Text::new(&self.title, point(0.0, head), Font::Title, BODY, Ink::BLACK)
            .fit(width * 0.4, 2.5);
        let name =
            Text::new(name, point(0.0, head), Font::Bold, BODY, Ink::BLACK).fit(width * 0.55, 2.5);
        let number = Text::new(
            &(self.pdf.pages() + 1).to_string(),
            point(0.0, foot),
            Font::Plain,
            BODY,
            Ink::BLACK,
        );
        picture.text(Text { at: point(MARGIN + title.width() / 2.0, head), ..title });
        for text in [name, number] {
            picture
                .text(Text { at: point(size.x - MARGIN - text.width() / 2.0, text.at.y), ..text });
        }
        let ends = [(0.0, -1.5), (0.0, 0.0), (50.0, 0.0), (50.0, -1.5)];
        picture.stroke(
            Pen::default().lines(&ends.map(|(x, y)| point(MARGIN + x, foot + y))),
            Ink::BLACK,
            0.2,
        );
        picture.text(left(
            "50 mm, if printed at actual size",
            point(MARGIN + 52.0, foot),
            Font::Plain,
            2.4,
        ));
    }

    /// Starts a part of the whole on a page of its own.
    pub fn start_part(&mut self, name: &str) {
        self.start_page(name, self.paper);
        (self.part, self.page.bookmark) = (name.into(), Some(name.into()));
    }

    /// Takes this much of the page's height, from a new page if need be, and gives its top.
    pub fn take(&mut self, height: f32) -> f32 {
        if self.y + height > self.body().max.y && self.y > self.body().min.y {
            self.start_page(&self.part.clone(), self.paper);
        }
        self.y += height;
        self.y - height
    }

    /// Goes to a new page unless this much is left.
    pub fn keep(&mut self, height: f32) {
        self.y = self.take(height);
    }

    pub fn lines(&mut self, text: &str, font: Font, size: f32) {
        let width = self.body().size().x;
        for line in wrapped(text, font, size, width) {
            let at = point(MARGIN, self.take(size * LEADING) + size);
            self.cell(&line, at, (font, size), width, false);
        }
    }

    /// `room` is how much must follow on the same page.
    pub fn heading(&mut self, text: &str, room: f32) {
        self.y += if self.y > self.body().min.y { 4.0 } else { 0.0 };
        self.keep((8.0 + room).min(self.body().size().y));
        self.lines(text, Font::Title, 4.6);
        self.y += 1.5;
    }

    pub fn paragraphs(&mut self, text: &str) {
        for paragraph in text.lines().filter(|it| !it.trim().is_empty()) {
            self.lines(paragraph, Font::Plain, BODY);
            self.y += 1.6;
        }
    }

    /// One line of text, in a width that starts at a point.
    pub fn cell(
        &mut self,
        text: &str,
        at: Point,
        (font, size): (Font, f32),
        width: f32,
        is_centred: bool,
    ) {
        let text = Text::new(text, at, font, size, Ink::BLACK).fit(width + 0.02, size * 0.7);
        let middle = if is_centred { width } else { text.width() } / 2.0;
        self.page.picture.text(Text { at: at + point(middle, 0.0), ..text });
    }

    pub fn frame(&mut self, area: Area, ink: Ink, width: f32) {
        self.page.picture.stroke(Pen::default().polygon(&area.corners()), ink, width);
    }

    /// A ruled table, whose headings are repeated on each page. One that is too wide is cut into
    /// several, which each have its first column. `least` is the least width and height of a cell.
    pub fn table(&mut self, headings: &Headings, rows: &[Vec<String>], least: Point) {
        const PAD: f32 = 2.0;
        let room = self.body().size().x;
        // For each column, the width of its longest word and of its longest cell, at a size of 1.
        let measure = |(column, (title, _)): (usize, &(String, _))| {
            let cells = rows.iter().filter_map(|row| row.get(column)).map(|it| (it, Font::Plain));
            cells.chain([(title, Font::Bold)]).fold([0.0_f32; 2], |[word, whole], (text, font)| {
                let longest = text.split_whitespace().map(|it| font.width(it)).fold(0.0, f32::max);
                let own = if font == Font::Bold {
                    longest.max(font.width(text) / 2.0)
                } else {
                    font.width(text)
                };
                [word.max(longest.min(14.0)), whole.max(own)]
            })
        };
        let measures: Vec<[f32; 2]> = headings.iter().enumerate().map(measure).collect();
        let width = |column: usize, sort: usize, size: f32| {
            (measures[column][sort] * size + PAD).max(least.x)
        };
        let mut rest: Vec<usize> = (1..headings.len()).collect();
        while !headings.is_empty() {
            let mut used = width(0, 0, SMALLEST);
            let fitting = rest
                .iter()
                .take_while(|it| {
                    used += width(**it, 0, SMALLEST);
                    used <= room
                })
                .count();
            let columns: Vec<usize> =
                [0].into_iter().chain(rest.drain(..fitting.max(1).min(rest.len()))).collect();
            let total = |sort, size| columns.iter().map(|it| width(*it, sort, size)).sum::<f32>();
            let sizes = [2.9, 2.6, 2.4];
            let size =
                sizes.into_iter().find(|size| total(0, *size) * 1.15 <= room).unwrap_or(SMALLEST);
            let share = ((room - total(0, size)) / (total(1, size) - total(0, size)).max(0.01))
                .clamp(0.0, 1.0);
            let spread = |it: &usize| {
                (*it, width(*it, 0, size) + share * (width(*it, 1, size) - width(*it, 0, size)))
            };
            let layout =
                Grid { columns: columns.iter().map(spread).collect(), size, least: least.y };
            layout.draw(self, headings, rows);
            self.y += 3.0;
            if rest.is_empty() {
                break;
            }
        }
    }
}

/// The columns of a table that fit across a page, each with its width.
struct Grid {
    columns: Vec<(usize, f32)>,
    size: f32,
    least: f32,
}

impl Grid {
    fn lines(&self, text: &str, font: Font, width: f32) -> Vec<String> {
        wrapped(text, font, self.size, width - 2.0).into_iter().take(MOST_LINES).collect()
    }

    fn height(&self, cells: &[(&str, f32)], font: Font) -> f32 {
        let lines = cells.iter().map(|(text, width)| self.lines(text, font, *width).len()).max();
        lines.unwrap_or(1).max(1) as f32 * self.size * LEADING + 1.4
    }

    fn row(&self, flow: &mut Flow, cells: &[(&str, f32)], font: Font, height: f32) {
        let (mut x, top) = (MARGIN, flow.take(height));
        for (text, width) in cells {
            let area = Area { min: point(x, top), max: point(x + width, top + height) };
            if font == Font::Bold {
                flow.page.picture.fill(Pen::default().polygon(&area.corners()), SHADE);
            }
            flow.frame(area, GREY, 0.15);
            for (line, n) in self.lines(text, font, *width).iter().zip(0_u8..) {
                let at = point(x + 1.0, top + 0.6 + self.size * (1.0 + f32::from(n) * LEADING));
                flow.cell(
                    line,
                    at,
                    (font, self.size),
                    width - 2.0,
                    font == Font::Bold || *width < 16.0,
                );
            }
            x += width;
        }
    }

    fn draw(&self, flow: &mut Flow, headings: &Headings, rows: &[Vec<String>]) {
        let group = |it: &(usize, f32)| headings[it.0].1.as_deref().unwrap_or_default();
        let groups = self.columns.chunk_by(|a, b| group(a) == group(b));
        let groups: Vec<(&str, f32)> =
            groups.map(|run| (group(&run[0]), run.iter().map(|it| it.1).sum())).collect();
        let titles: Vec<(&str, f32)> =
            self.columns.iter().map(|(it, width)| (&*headings[*it].0, *width)).collect();
        let heads: Vec<_> = [groups, titles]
            .into_iter()
            .filter(|row| row.iter().any(|it| !it.0.is_empty()))
            .collect();
        let head: f32 = heads.iter().map(|row| self.height(row, Font::Bold)).sum();
        let mut page = None;
        for row in rows {
            let cells =
                self.columns.iter().map(|(it, width)| (row.get(*it).map_or("", |it| it), *width));
            let cells: Vec<(&str, f32)> = cells.collect();
            let height = self.height(&cells, Font::Plain).max(self.least);
            flow.keep(height + if page.is_none() { head } else { 0.0 });
            if page.replace(flow.pdf.pages()) != page {
                heads
                    .iter()
                    .for_each(|row| self.row(flow, row, Font::Bold, self.height(row, Font::Bold)));
            }
            self.row(flow, &cells, Font::Plain, height);
        }
    }
}
