//! `sandtable render`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::input;
use super::output::{Failure, Result, print};
use crate::exchange::{Board, Paper, Print, picture, write_drawing};
use crate::files::extension;

#[derive(clap::Args)]
pub struct Args {
    /// A scenario or a save
    game: PathBuf,
    /// The file to write: a picture (.png, .svg), or all that is needed to print and play (.pdf)
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The paper of a PDF [default: a4]
    #[arg(long, ignore_case = true, value_parser = papers())]
    paper: Option<Paper>,
    /// A hex's size from side to side in a PDF, in millimetres [default: 19]
    #[arg(long, value_name = "MM")]
    hex: Option<f32>,
    /// A counter's width in a PDF, in millimetres [default: four fifths of a hex]
    #[arg(long, value_name = "MM")]
    counter: Option<f32>,
    /// Draw a PNG of the bare map with this many pixels to a hex, and print its grid for VASSAL
    #[arg(long, value_name = "PIXELS", num_args = 0..=1, default_missing_value = "100")]
    board: Option<u32>,
}

fn papers() -> impl TypedValueParser<Value = Paper> {
    let paper =
        |name: String| if name.eq_ignore_ascii_case("a4") { Paper::A4 } else { Paper::Letter };
    PossibleValuesParser::new(["a4", "letter"]).map(paper)
}

pub fn run(Args { game, output, paper, hex, counter, board }: Args, json: bool) -> Result {
    let cannot = |cause: &dyn std::fmt::Display| {
        Failure::new(format!("cannot write {}: {cause}", output.display()))
    };
    let extension = extension(&output);
    match &*extension {
        "png" | "svg" if paper.is_some() || hex.or(counter).is_some() => {
            return Err(cannot(
                &"--paper, --hex and --counter are for a PDF. End its name in .pdf.",
            ));
        }
        "svg" | "pdf" if board.is_some() => {
            return Err(cannot(&"a board is a PNG. End its name in .png."));
        }
        "png" | "svg" | "pdf" => {}
        _ => return Err(cannot(&"its format is unknown. End its name in .png, .svg or .pdf.")),
    }

    let game = input::position(&game)?;
    let write = |bytes: &[u8]| write_drawing(&game, &output, bytes).map_err(Failure::from);
    match (&*extension, board) {
        ("pdf", _) => {
            let usual = Print::default();
            let print = Print {
                paper: paper.unwrap_or(usual.paper),
                hex: hex.unwrap_or(usual.hex),
                counter,
            };
            write(&print.pdf(&game).map_err(Failure::in_game(&game))?)
        }
        (end, None) => write(&picture(&game, end == "svg").map_err(Failure::in_game(&game))?),
        (_, Some(pixels)) => {
            let board = Board::draw(&game, pixels).map_err(Failure::in_game(&game))?;
            write(&board.png)?;
            let [width, height] = board.size;
            match json {
                true => print(
                    serde_json::json!({ "width": width, "height": height, "vassal": board.grid }),
                ),
                false => print(board),
            }
        }
    }
}
