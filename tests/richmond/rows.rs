//! OR-1: each phase and segment changes the game, offers its choice and writes in the log.

use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::table::{Table, table};
use crate::trial::case;

struct Row {
    phase: &'static str,
    turn: u32,
    words: &'static str,
    /// The rule that is its body.
    step: &'static str,
    check: fn(&mut Table),
}

impl Row {
    /// Whether the check holds, with this script.
    fn holds(&self, lua: &str) -> bool {
        let mut case = case(self.phase, self.turn, self.words);
        case.script += lua;
        let mut t = table(case);
        if t.kind() == "before" {
            t.play("end");
        }
        catch_unwind(AssertUnwindSafe(|| (self.check)(&mut t))).is_ok()
    }

    /// An Action Cycle with no activation would never end, so the empty body ends it.
    fn emptied(&self) -> String {
        let ending = if self.step == "activation" { "rules.round(g).is_last = true" } else { "" };
        format!("rules:wrap('{}', function(_inner, g) {ending} end)", self.step)
    }
}

/// Two tests for each row: that it holds, and that it fails once its phase is emptied.
macro_rules! rows {
    ($($name:ident: $phase:literal, $turn:literal, $step:literal, $words:literal, $check:expr;)*) => {
        $(mod $name {
            use super::*;

            const ROW: Row =
                Row { phase: $phase, turn: $turn, words: $words, step: $step, check: $check };

            #[test]
            fn is_real() {
                assert!(ROW.holds(""));
            }

            #[test]
            fn fails_without_its_body() {
                assert!(!ROW.holds(&ROW.emptied()));
            }
        })*
    };
}

rows! {
    phase_1: "union_invasion", 1, "union_invasion", "U5@S5815 Ud@S5810", |t| {
        t.run("?invasion; urbanna; with U5; pick N5019").has("U5 Ud", "N5019, N5119");
        t.says("The Union lands at Urbanna.");
    };
    phase_2: "random_events", 2, "random_events", "dice:2,2", |t| {
        assert_eq!(t.run("?after").says("It rains.").weather(), "rain");
        assert_eq!(t.again(&[5, 6]).prints("print(rules.wins_ties(g))"), "union");
    };
    phase_3: "leader_transfer", 2, "leader_transfer",
    "Ul@S5815 U5@S5815 U6@S5816 Cl@N0627 C5@N0627 C6@N0527", |t| {
        t.run("?leader_transfer; Ul S5816; ?leader_transfer; Cl N0527");
        t.has("Ul Cl", "S5816, N0527").says("Ul transfers to S5816.");
    };
    phase_4_departures: "off_map_movement", 4, "departures", "U5@fort-monroe C5@N0120", |t| {
        t.run("?departure").send("sail U5", "N5119").run("?departure; transfer C5");
        t.has("U5 C5", "N5119 on 5, valley on 13").says("U5: on the way to Urbanna by sea");
    };
    phase_4_arrivals: "off_map_movement", 4, "arrivals", "U5>4:fort-monroe C5>4:N0101,N0102", |t| {
        t.run("?arrival; pick N0102").has("U5 C5", "fort-monroe, N0102");
        t.says("U5 arrives at Fort Monroe.");
    };
    phase_5: "county_control", 2, "county_control", "U5@N0409 confederate:Hanover", |t| {
        t.run("?after").says("Hanover County passes to the Union");
        assert_eq!(t.owner("Hanover County"), "union");
    };
    phase_6: "gunboats", 2, "gunboats", "Ub@chesapeake Ubx@chesapeake C5@N5119", |t| {
        t.run("?gunboat; steam Ub; york-river; bombard Ubx [6]").has("Ub", "york-river");
        t.shows("C5", "4@N5119 F0 disorganized").says("Ubx bombards C5 in N5119: 1D.");
    };
    phase_7: "attachment", 2, "attachment", "U5@S5815 U6@S5815 Cl@N0627 C5@N0627 C6@N0527+formation=X",
    |t| {
        t.run("?attachment; merge U5; end; ?attachment; join C6").shows("U6", "11@S5815 F0");
        assert_eq!(t.says("U5 merges into U6").unit("C6").formation.unwrap(), "I");
    };
    phase_8a: "action_cycle", 2, "initiative", "U5@S5815 C5@N0627 dice:4,3", |t| {
        assert_eq!(t.says("(Union initiative): 4").asked(), "2 union action");
    };
    phase_8b: "action_cycle", 2, "activation",
    "C5@N2131 Us2@S5712+emplacement=3 C6@S5511 dice:1,6", |t| {
        t.run("?action; march C5 [1]; destroy [1]; siege_fire Us2 [6]").says("destroy the bridge");
        assert!(!t.shows("C6", "5@S5511 F0 disorganized").has_hexside("bridge", "N2131/N2132"));
    };
    phase_9: "recovery", 2, "recovery",
    "U5@N2131 U6@S5815+disorganized U7@S5815+fatigue=4 broken-bridge:N2131/N2132", |t| {
        assert!(t.run("?river_work; repair U5 [1]").has_hexside("bridge", "N2131/N2132"));
        t.shows("U6", "6@S5815 F0 breastwork").shows("U7", "7@S5815 F1 exhausted");
        t.says("U6 recovers.");
    };
    phase_10a: "strategic", 7, "strategic_segment", "U5@S5815 dice:5", |t| {
        t.run("?after").tracks("command_points", 4).says("Lincoln presses");
        t.again(&[2]).shows("U5", "4@S5815 F0");
    };
    phase_10b: "reinforcement", 7, "reinforcement_segment", "C5>7:N0627+pool=richmond dice:1", |t| {
        t.run("?after").has("C5", "N0627").says("C5 arrives at Richmond.");
    };
    phase_10c: "valley", 35, "valley_segment",
    "C9@valley Cl@valley+id=jackson U8@rappahannock+held", |t| {
        t.run("?offensive; attack [1,6,1]").tracks("valley", 2).reads("U8", "held", "false");
        t.says("Substantive Victory").says("Lincoln releases U8.");
    };
    phase_10d: "virginia", 14, "virginia_segment", "Cv@norfolk Ub@hampton-roads+monitor", |t| {
        t.run("?challenge; decline; ?sortie; sortie [1]").has("Cv", "eliminated").scores(15);
        t.says("The Virginia is destroyed");
        assert_eq!(t.prints("print(not rules.check_gunboat_zone(g, 'james-east'))"), "true");
    };
    phase_10e: "norfolk", 14, "norfolk_segment", "U10@fort-monroe", |t| {
        assert_eq!(t.run("?norfolk; attack").says("Norfolk falls.").owner("norfolk"), "union");
    };
    phase_10f: "siege_artillery", 7, "siege_artillery_segment", "Us2@S5815", |t| {
        t.run("?after").reads("Us2", "emplacement", "1").says("emplacement step 1");
    };
    phase_10g: "depot", 7, "depot_segment", "Ud@S5810 U5@N5119", |t| {
        t.run("?dismantle; pick Ud; ?depot; pick N5119").scores(-6);
        t.has("Ud urbanna-depot", "exited, N5119").says("Urbanna depot is begun.");
    };
    phase_10h: "supply_status", 7, "supply_status_segment", "U5@N2001 U6@N2001+unsupplied", |t| {
        t.run("?after").reads("U5", "unsupplied", "true").reads("U5 U6", "manpower", "5 5");
        t.says("U5 is out of supply");
    };
    phase_10i: "ammunition", 7, "ammunition_segment", "U5@S5815+combats=3", |t| {
        t.run("?after").reads("U5", "combats", "0").says("Ammunition is issued to U5.");
    };
    phase_10j: "posture", 7, "posture_segment", "", |t| {
        t.run("?posture; active").tracks("command_points", 0).tracks("posture", 1);
        t.says("The Union is Active");
    };
    phase_10k: "reorganization", 42, "reorganization_segment",
    "U5@S5815+id=sykes U6@S5816+id=w-f-smith Ul>+id=porter-corps+held Ul>+id=franklin-corps+held",
    |t| {
        t.run("?reorganize; reorganize").has("porter-corps franklin-corps", "S5815, S5816");
        t.says("takes command of sykes");
    };
    phase_10l: "a_p_hill", 49, "a_p_hill_segment",
    "C5@N0627+id=field C6@S0810+id=gregg Cl>+id=a-p-hill+held", |t| {
        t.run("?new_leader; pick gregg").has("a-p-hill", "S0810").says("takes command of");
    };
    phase_10m: "victory_points", 7, "victory_points_segment", "union:Hanover", |t| {
        assert_eq!(t.run("?after").scores(5).says("Hanover: +5 VP.").column("summary", "1")[19], "5");
    };
    phase_10n: "end_game", 91, "end_game_segment", "score:200 dice:1", |t| {
        assert_eq!(t.run("?over").says("The campaign is over.").result(), "union Substantive");
    };
    phase_11: "turn_indication", 2, "turn_indication",
    "$phases=random_events U5@S5815 Ub@chesapeake+fired dice:6,6,1,1,3,3", |t| {
        t.run("?after").reads("Ub", "fired", "false").says("Turn 3 is next: Monday 7 April 1862.");
        assert!(t.skip_to("3 union action").status().join("").contains("Gale"));
        assert!(!t.skip_to("4 union action").status().join("").contains("Gale"));
        assert_eq!(t.prints("print(rules.today(g).gale)"), "nil");
        assert_eq!(t.turn_title(), "Tuesday 8 April 1862");
    };
}
