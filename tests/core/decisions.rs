//! Typed decisions, the picks that text clients make of them, and exact odds.

use sandtable::internals::game::{Answer, Attack, Game, Pick, Picking, Rejection};

use crate::driver::*;

/// Follows some picks by their text, and gives what is offered next.
fn offered_after(game: &Game, taken: &[&str]) -> Vec<String> {
    let mut picking = Picking::default();
    for text in taken {
        let (_, pick) =
            game.picks(&picking).unwrap().into_iter().find(|(offered, _)| offered == text).unwrap();
        let Pick::Partial(further) = pick else { panic!("{text} ends the answer") };
        picking = further;
    }
    game.picks(&picking).unwrap().into_iter().map(|(text, _)| text).collect()
}

#[test]
fn every_sort_of_option_comes_back_as_it_was_given() {
    let body =
        "local options = { 'word', 7, g:unit('a'), g:hex('0202'), { hexside = { '0101', '0102' } },
          { unit = g:unit('b'), path = { g:hex('0602') } } }
        local answer = g:choose('blue', 'any', options)
        g.vars.answer = type(answer) == 'table' and (answer.to or answer.hexside[2]) or answer";
    assert_eq!(offered_after(&run(body), &[]), ["word", "7", "a", "0202", "0101/0102", "b 0602"]);
    for (index, expected) in
        ["\"word\"", "7", "\"a\"", "\"0202\"", "\"0102\"", "\"0602\""].into_iter().enumerate()
    {
        let mut game = run(body);
        game.answer(game.decision().unwrap().options[index].clone()).unwrap();
        assert_eq!(vars(&game)["answer"].to_string(), expected);
        assert_eq!(Game::from_save(&game.to_save(), "save").unwrap().mismatch, None);
    }
}

#[test]
fn a_refused_answer_gives_its_rule_and_changes_nothing() {
    let mut game = run("g:choose('red', 'k', { 'yes', 'no' }, { check = function(answer)
        if answer == 'no' then return refuse('7.2', '{} must say yes.', g:unit('a')) end end })");
    let before = game.to_save();
    let Err(Rejection::Refused(refusal)) = game.answer(label("no")) else { panic!() };
    assert_eq!((&*refusal.rule, &*refusal.reason), ("7.2", "Alfa must say yes."));
    assert_eq!(refusal.source, Some(("script.lua".into(), 2)));
    for stray in [
        label("maybe"),
        Answer::Number(1),
        Answer::Set(Vec::new()),
        Answer::Attack(Attack::default()),
    ] {
        assert!(matches!(game.answer(stray), Err(Rejection::Refused(_))));
    }
    assert_eq!((game.to_save(), offered_after(&game, &[])), (before, vec!["yes".into()]));
}

#[test]
fn a_decision_with_no_legal_option_is_an_error_at_its_line() {
    assert_faults_in_play(&[
        ("\ng:choose('red', 'k', {}) --!", "no legal option"),
        (
            "g:choose('red', 'k', { 'a' }, { check = function() return refuse('1', 'No.') end })",
            "no legal option",
        ),
        ("g:choose('red', 'k', { g:sets({ 1, 2 }, { min = 3 }) })", "no legal option"),
        ("g:choose('red', 'k', { 'a', nil, 'c' })", "no gaps"),
        ("g:choose('red', 'k', { 'a' }, { promt = 'x' })", "Did you mean \"prompt\"?"),
    ]);
}

#[test]
fn only_picks_that_can_be_completed_are_offered() {
    let game = run("g:choose('red', 'sum', { g:sets({ 1, 2, 4, 5, 9 }) }, { check = function(set)
        local sum = 0
        for _, n in ipairs(set) do sum = sum + n end
        if sum ~= 6 then return refuse('1', 'Not six.'), sum > 6 end end })");
    assert_eq!(offered_after(&game, &[]), ["1", "2", "4", "5"]);
    assert_eq!(offered_after(&game, &["4"]), ["2"]);
    assert_eq!(offered_after(&game, &["4", "2"]), ["done"]);
}

const BATTLES: &str = "
  rules:declare('results', { { name = 'miss' }, { name = 'hit' }, { name = 'rout' } })
  function rules.check_attack() end
  function rules.assess_attack(g, attack) return { might = attack.units[1].might, summary = 'One on one' } end
";

fn chances(game: &Game) -> Vec<(String, f64)> {
    let attack = Attack::new(vec![game.find_unit("a").unwrap()], vec![hex(game, "0606")], None);
    let outcomes = game.odds(&attack).unwrap().outcomes.into_iter();
    outcomes.map(|outcome| (outcome.name, (outcome.chance * 216.0 * 1e9).round() / 1e9)).collect()
}

#[test]
fn odds_are_exact_over_several_rolls() {
    let game = start(&format!(
        "{BATTLES} function rules.resolve_attack(g, terms)
           if g:roll('2d6') + terms.might < 12 then return 'miss' end
           return g:roll('1d6') == 6 and 'rout' or 'hit'
         end"
    ));
    // Two dice reach 9 in 10 ways of 36.
    assert_eq!(
        chances(&game),
        [("miss".into(), 156.0), ("hit".into(), 50.0), ("rout".into(), 10.0)]
    );
    assert_eq!(log(&game), [""; 0]);
}

#[test]
fn odds_that_read_the_position_follow_it() {
    let mut game = start(&format!(
        "{BATTLES} function rules.resolve_attack(g) return g.side == 'red' and 'hit' or 'miss' end"
    ));
    assert_eq!(chances(&game), [("hit".into(), 216.0)]);
    game.answer(label("go")).unwrap();
    assert_eq!(chances(&game), [("miss".into(), 216.0)]);
}

#[test]
fn an_attack_can_be_judged_as_the_first_of_its_phase() {
    let game = start(&format!(
        "{BATTLES} function rules.resolve_attack() return 'hit' end
         function rules.check_attack(g, attack) return attack.units[1].tired and refuse('once', 'No.') end
         function rules.forget_attacks(g) g:unit('a').tired = false end
         {}",
        at_start("g:unit('a').tired = true")
    ));
    let attack = Attack::new(vec![game.find_unit("a").unwrap()], vec![hex(&game, "0606")], None);
    assert_eq!(game.opening_odds(&attack).unwrap().outcomes[0].name, "hit");
    assert_eq!(game.odds(&attack).unwrap_err().to_string(), "once: No.");
}

#[test]
fn a_hex_that_is_not_on_offer_is_named() {
    let game = crate::driver::run("g:choose('red', 'aim', { g:hex('0101'), g:hex('0102') })");
    let why = game.check(&Answer::Hex(crate::driver::hex(&game, "0303"))).unwrap_err();
    assert!(why.to_string().contains("0303 is not one of the options"), "{why}");
}
