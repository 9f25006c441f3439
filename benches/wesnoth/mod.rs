//! Battle for Wesnoth's AI playing itself: the nearest thing to a playtest in another hex game with
//! an editor and Lua scenarios. It is measured on Linux, from Debian's package.

use std::path::Path;
use std::process::Command;

const PROGRAM: &str = "/usr/games/wesnoth-1.16";

const FLAGS: &str = "--nogui --nosound --nomusic --nodelay --noaddons --multiplayer \
    --scenario=multiplayer_The_Freelands --controller=1:ai --controller=2:ai --turns 12 \
    --ignore-map-settings --exit-at-end --log-info=ai/actions";

/// Its games differ much in length.
const GAMES: u32 = 120;

/// The CPU seconds of the programs that this one has run. Linux counts them in hundredths.
fn children_cpu() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    let ticks = stat.rsplit(") ").next()?.split(' ').skip(13).take(2);
    ticks.map(|ticks| Some(ticks.parse::<f64>().ok()? / 100.0)).sum()
}

/// The unit moves made and the CPU seconds used.
fn play(games: u32, home: &Path) -> Option<[f64; 2]> {
    let before = children_cpu()?;
    let mut command = Command::new(PROGRAM);
    command.args(FLAGS.split_whitespace()).arg(format!("--multiplayer-repeat={games}"));
    command.env("HOME", home).env("SDL_VIDEODRIVER", "dummy").env("SDL_AUDIODRIVER", "dummy");
    let output = command.output().ok().filter(|output| output.status.success())?;
    let log = String::from_utf8_lossy(&output.stderr);
    let moves =
        log.lines().filter(|it| it.contains("start of execution") && it.contains(" move by "));
    Some([moves.count() as f64, children_cpu()? - before])
}

/// Games and unit moves for each CPU second, with start-up left out.
pub fn rates() -> Option<[f64; 2]> {
    let home = tempfile::tempdir().ok()?;
    // The first run fills Wesnoth's cache.
    play(1, home.path())?;
    let (short, long) = (play(1, home.path())?, play(1 + GAMES, home.path())?);
    Some([f64::from(GAMES), long[0] - short[0]].map(|count| count / (long[1] - short[1])))
}
