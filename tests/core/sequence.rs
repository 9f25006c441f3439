//! The sequence of play.

use sandtable::internals::game::TurnPhase;

use crate::driver::*;

const TRACE: &str = "
  for _, event in ipairs({ 'game_start', 'turn_start', 'turn_end', 'game_end' }) do
    rules:on(event, function(g) g:log('{} {}', event, g.turn) end)
  end
  function rules.note(g, side) g:log('{}/{}', g.phase, side or '-') end
";

fn trace(script: &str) -> String {
    let mut game = start(&format!("{TRACE}{script}"));
    play_out(&mut game).unwrap();
    log(&game).join(", ")
}

#[test]
fn phases_nest_repeat_and_wait_for_their_turn() {
    let played = trace(
        "rules:sequence({
           { name = 'dawn', step = 'note', when = function(g) return g.turn == 2 end },
           { name = 'player', each_side = true, when = function(g) return g.turn == 1 end,
             phases = { { name = 'walk', step = 'note' }, { name = 'talk', step = 'note' } } },
           { name = 'cycle', repeat_until = function(g) return g.vars.n >= 2 end,
             step = function(g) g.vars.n = (g.vars.n or 0) + 1 rules.note(g) end },
         })",
    );
    let first =
        "turn_start 1, walk/red, talk/red, walk/blue, talk/blue, cycle/-, cycle/-, turn_end 1";
    assert_eq!(
        played,
        format!("game_start 1, {first}, turn_start 2, dawn/-, cycle/-, turn_end 2, game_end 2")
    );
}

#[test]
fn a_mod_inserts_replaces_and_removes_phases_by_name() {
    let played = trace(
        "rules:insert_phase({ before = 'action' }, { name = 'early', step = 'note' })
         rules:insert_phase({ after = 'action' }, { name = 'late', step = 'note' })
         rules:insert_phase({ after = 'late' }, { name = 'never', step = 'note' })
         rules:replace_phase('action', { name = 'middle', step = 'note' })
         rules:remove_phase('never')
         rules:on('phase_end', function(g, phase) g:log('end ' .. phase) end)",
    );
    assert!(
        played.contains(
            "turn_start 1, early/-, end early, middle/-, end middle, late/-, end late, turn_end 1"
        ),
        "{played}"
    );
    assert_faults(&[
        ("rules:remove_phase('acton')", "Did you mean \"action\"?"),
        (
            "\nrules:insert_phase({ after = 'action' }, { name = 'p', step = 'atc' }) --!",
            "Did you mean \"act\"?",
        ),
        (
            "rules:insert_phase({ after = 'action' }, { name = 'action', step = 'act' })",
            "two phases",
        ),
        (
            "rules:sequence({ { name = 'p', step = 'act', eachside = true } })",
            "Did you mean \"each_side\"?",
        ),
    ]);
}

#[test]
fn pushed_steps_run_in_order_before_their_parent_runs_again() {
    let played = trace(
        "function rules.say(g, what, unit) g:log('{} {}', what, unit) if what == 'one' then g:push('say', 'inner', unit) end end
         function rules.act(g)
           g:log('act')
           if g.vars.done then g:finish() end
           g.vars.done = true
           g:push('say', 'one', g:unit('a'))
           g:push('say', 'two', g:unit('b'))
           return true
         end",
    );
    assert_eq!(
        played,
        "game_start 1, turn_start 1, act, one Alfa, inner Alfa, two b, act, game_end 1"
    );
}

#[test]
fn finishing_ends_the_game_at_once() {
    let mut game = start(
        "rules:on('turn_end', function(g)
           g:finish({ winner = 'blue', level = 'Marginal' })
           g:log('too late')
         end)",
    );
    play_out(&mut game).unwrap();
    let result = game.result().unwrap();
    assert_eq!(
        (game.turn(), result.winner.as_deref(), &*result.level),
        (1, Some("blue"), "Marginal")
    );
    assert!(!log(&game).contains(&"too late".into()));
    assert!(game.answer(label("go")).is_err());
}

#[test]
fn players_may_stop_early_and_score_the_position() {
    let mut game = run("g:add_score('red', 2, 'deeds') g:add_score('red', 1, 'deeds')");
    game.stop_early().unwrap();
    let result = game.result().unwrap();
    assert_eq!(
        (result.winner.as_deref(), &result.scores[0].parts[..]),
        (Some("red"), &[("deeds".into(), 3.0)][..])
    );
    assert!(game.undo().unwrap() && game.result().is_none() && game.decision().is_some());
}

#[test]
fn the_sequence_tells_the_past_as_it_was_and_foretells_the_rest() {
    fn told(phases: &[TurnPhase]) -> String {
        let one = |it: &TurnPhase| {
            let within = (!it.phases.is_empty()).then(|| format!(" ({})", told(&it.phases)));
            let side = it.side.as_ref().map(|side| format!("/{side}")).unwrap_or_default();
            format!("{}{side} {:?}{}", it.name, it.status, within.unwrap_or_default())
        };
        phases.iter().map(one).collect::<Vec<_>>().join(", ")
    }
    let mut game = start(
        r#"
        local function idle() end
        rules:sequence({
          { name = "once", when = function(g) return not g.vars.done end, step = function(g) g.vars.done = true end },
          { name = "day", phases = { { name = "act", each_side = true, step = "act" } } },
          { name = "late", when = function(g) return g.turn == 2 end, phases = { { name = "tidy", step = idle } } },
          { name = "plan", step = function(g) g.vars.plan = { go = true } end },
          { name = "raid", when = function(g) return g.vars.plan.go end, step = idle },
        })"#,
    );
    let first = "once Done, day Current (act/red Done, act/blue Current), \
                 late Skipped (tidy Skipped), plan Ahead, raid Ahead";
    game.answer(label("go")).unwrap();
    assert_eq!(told(&game.sequence()), first);
    game.answer(label("go")).unwrap();
    assert_eq!(
        told(&game.sequence()),
        "once Skipped, day Current (act/red Current, act/blue Ahead), \
         late Ahead (tidy Ahead), plan Ahead, raid Ahead"
    );
    game.undo().unwrap();
    assert_eq!(told(&game.sequence()), first);
    game.stop_early().unwrap();
    assert_eq!(game.sequence(), []);
}
