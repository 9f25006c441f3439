//! Saves carry their own rules, and open whatever has happened since.

use sandtable::internals::game::{Game, Setup};
use sandtable::internals::scenario::Document;
use serde_json::Value;

use crate::driver::*;

const SCRIPT: &str = "rules:wrap('act', function(inner, g, side)
    inner(g, side)
    g.vars.total = (g.vars.total or 0) + 10
    g:move('a', g:unit('a').at.neighbors[2])
    g:set_terrain('0505', 'bog')
    g:log('{} rolls {}.', g:unit('a'), g:roll('1d1000', 'luck'))
  end)";

fn half_played() -> Game {
    let mut game = start(SCRIPT);
    game.answer(label("go")).unwrap();
    game.answer(label("go")).unwrap();
    game
}

#[test]
fn a_save_outlives_its_scenario() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    for (name, text) in [("scenario.yaml", SCENARIO), ("rules.lua", RULES), ("script.lua", SCRIPT)]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut game = Game::start(&Document::open(folder.path()).unwrap(), &Setup::default()).unwrap();
    game.answer(label("go")).unwrap();
    let path = elsewhere.path().join("any name.yaml");
    game.save(&path).unwrap();
    assert!(Game::is_save(&path) && !Game::is_save(&folder.path().join("scenario.yaml")));
    drop(folder);
    let mut loaded = Game::load(&path).unwrap().game;
    play_out(&mut loaded).unwrap();
    assert_eq!(vars(&loaded)["total"], 40);
}

#[test]
fn a_save_runs_the_shipped_scripts_that_it_carries() {
    let mut save: Value = serde_json::from_str(&half_played().to_save()).unwrap();
    let script = &mut save["files"]["<shipped>/std/init.lua"];
    *script =
        format!("{}\nfunction rules.turn_title() return 'Carried' end", script.as_str().unwrap())
            .into();
    let loaded = Game::from_save(&save.to_string(), "save").unwrap();
    assert_eq!(loaded.game.turn_title(1).unwrap().as_deref(), Some("Carried"));
}

#[test]
fn a_save_that_replays_differently_opens_from_its_snapshot() {
    let mut game = half_played();
    let loaded = Game::from_save(&game.to_save().replace("+ 10", "+ 1"), "save").unwrap();
    assert!(loaded.mismatch.is_some());
    let mut reopened = loaded.game;
    assert_eq!(
        (reopened.view(None), reopened.map(), reopened.log()),
        (game.view(None), game.map(), game.log())
    );
    assert!(!reopened.can_undo());

    play_out(&mut game).unwrap();
    play_out(&mut reopened).unwrap();
    assert_eq!((vars(&reopened)["total"].clone(), reopened.log()), (22.into(), game.log()));
    assert!(reopened.undo().unwrap());
    reopened.restart(0).unwrap();
    assert_eq!(
        (reopened.view(None), reopened.map()),
        (start(SCRIPT).view(None), start(SCRIPT).map())
    );
}

#[test]
fn a_save_holds_only_the_tables_that_are_still_in_use() {
    let save_after = |dropped: u32| {
        let mut game = start(&format!(
            "function rules.later(g, kept)
               g:choose('red', 'go', {{ 'go' }})
               g.vars.same = kept.inner == g.vars.shared and kept.inner.n
             end
             function rules.pause(g) g:choose('red', 'go', {{ 'go' }}) end
             function rules.act(g, side)
               g:choose(side, 'go', {{ 'go' }})
               for n = 1, {dropped} do g.vars.shared = {{ n }} end
               g.vars.shared = {{ n = 7 }}
               g:push('pause')
               g:push('later', {{ inner = g.vars.shared }})
             end"
        ));
        game.answer(label("go")).unwrap();
        game.to_save()
    };
    let save = save_after(999);
    assert_eq!(save.len(), save_after(100).len());
    let loaded = Game::from_save(&save.replace("n = 7", "n = 8"), "save").unwrap();
    assert!(loaded.mismatch.is_some());
    let mut game = loaded.game;
    game.answer(label("go")).unwrap();
    game.answer(label("go")).unwrap();
    assert_eq!(vars(&game)["same"], 7);
}

#[test]
fn a_damaged_or_later_save_is_refused() {
    let text = half_played().to_save();
    let refusal =
        |text: &str| Game::from_save(text, "save").err().expect("a refusal")[0].to_string();
    assert!(refusal(&text[..text.len() / 2]).contains("not a whole Sandtable save"));
    assert!(
        refusal(&text.replace("\"sandtable_save\":1", "\"sandtable_save\":2"))
            .contains("later Sandtable")
    );
    for pointer in [
        "/units/0/at",
        "/units/0/side",
        "/ground/0/0",
        "/clock/phases/0/phase",
        "/log/2/what/note/args/0/unit",
    ] {
        let mut save: Value = serde_json::from_str(&text).unwrap();
        *save["snapshot"].pointer_mut(pointer).unwrap() = 999.into();
        assert!(refusal(&save.to_string()).contains("does not fit"), "{pointer}");
    }
}

#[test]
fn a_save_that_cannot_be_written_says_why() {
    let folder = tempfile::tempdir().unwrap();
    let problem = half_played().save(&folder.path().join("missing/game")).unwrap_err();
    assert!(problem.message.starts_with("cannot save the game"), "{problem}");
}
