//! A short check of a scenario by random play.

use super::Outcome;
use crate::ai::{Level, Player};
use crate::files::Folder;
use crate::game::{Answer, Game, Rejection, Setup};
use crate::problem::Problem;
use crate::scenario::Document;

const GAMES: u64 = 10;

/// No game is played on once this many orders have been given in all.
const ORDERS: usize = 3000;

/// Plays some games, each of which must then replay from its save.
pub fn check(folder: &Folder, main: &str) -> Outcome {
    let (mut games, mut orders) = (0, 0);
    let mut play = || -> Result<(), Problem> {
        let first = |mut problems: Vec<Problem>| problems.remove(0);
        let document = Document::read(folder.clone(), main).map_err(first)?;
        let mut game = Game::start(&document, &Setup::default()).map_err(first)?;
        while games < GAMES && orders < ORDERS {
            games += 1;
            game.restart(games)?;
            let mut player = Player::new(Level::Random, games, 0);
            while game.decision().is_some() && orders < ORDERS {
                let answer = player.choose(&mut game)?;
                // A person is shown the odds first.
                if let Answer::Attack(attack) = &answer
                    && let Err(Rejection::Failed(problem)) = game.preview(attack)
                {
                    return Err(problem);
                }
                game.answer(answer).map_err(|rejection| match rejection {
                    Rejection::Failed(problem) => problem,
                    refused => {
                        Problem::error(main, format!("an offered order is refused: {refused}"))
                    }
                })?;
                orders += 1;
            }
            game.view(None)?;
            if let Some(cause) = Game::from_save(&game.to_save(), main).map_err(first)?.mismatch {
                return Err(Problem::error(main, format!("its save does not replay: {cause}")));
            }
        }
        // The computer asks rules that random play has no need of.
        game.restart(games)?;
        if let Some(side) = game.deciding_side() {
            Player::new(Level::Quick, games, side).choose(&mut game)?;
        }
        Ok(())
    };
    let failure = play().err();
    let name = match &failure {
        None => format!("random play: {orders} orders over {games} seeds"),
        Some(_) if games == 0 => "the scenario starts".into(),
        Some(_) => format!("random play with seed {games}"),
    };
    Outcome { file: main.into(), line: None, name, failure }
}
