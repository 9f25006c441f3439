use super::coin::{coin, each_turn};
use crate::Desk;

impl Desk {
    /// Plays one shard into a file.
    fn shard(&self, file: &str, flags: &str) {
        let output = self.command(&format!("playtest {flags}")).output().unwrap();
        self.write(file, output.stdout);
    }

    #[track_caller]
    fn assert_merges(&self, status: i32, flags: &str, parts: usize) {
        let names: Vec<_> = (1..=parts).rev().map(|part| format!("{part}.json")).collect();
        for part in 1..=parts {
            self.shard(&format!("{part}.json"), &format!("{flags} --shard {part}/{parts}"));
        }
        for json in ["--json", ""] {
            let [one, merged] =
                [("a", format!("playtest {flags}")), ("b", format!("merge {}", names.join(" ")))]
                    .map(|(name, command)| {
                        let files =
                            format!("--csv {name}.csv --report {name}.html --save typical={name}");
                        let out = self.run(status, &format!("{command} {json} {files}")).out;
                        [
                            out,
                            self.read(&format!("{name}.csv")),
                            self.read(&format!("{name}.html")),
                            self.read(name),
                        ]
                    });
            assert!(one == merged, "{flags} in {parts}");
        }
    }
}

#[test]
fn merged_shards_are_exactly_one_run() {
    let body = "g:add_score('red', g:roll('1d99', 'luck') / 70 - 0.7, 'Luck')\n\
        assert(g:roll('1d12', 'luck') > 1)";
    let desk = coin(&each_turn(body));
    desk.assert_merges(1, "coin --games 500 --seed 3", 3);
    desk.assert_merges(1, "coin --games 41 --against-set chance=70", 2);
    desk.assert_merges(1, "coin --games 20 --sweep chance=10,30,60 --compare-levels=7", 4);
    coin("").assert_merges(0, "coin --games 2", 5);
    coin("").assert_merges(0, "coin --games 2", 1);
    Desk::new().assert_merges(0, "stony --games 5 --ai union=random", 2);
}

#[test]
fn a_shard_is_json_and_needs_its_scenario_no_longer() {
    let desk = coin("");
    let ran = desk.run(0, "playtest coin --games 10 --shard 1/1");
    assert_eq!(ran.json()["games"], 10);
    desk.write("all", serde_json::to_string_pretty(&ran.json()).unwrap());
    std::fs::remove_dir_all(desk.path("coin")).unwrap();
    desk.run(0, "merge all --report r.html --csv r.csv").prints(&["Coin: 10 games"]);
}

#[test]
fn shards_that_do_not_belong_together_are_refused() {
    let desk = coin("");
    desk.add_coin("edited", "-- A comment.");
    desk.shard("first", "coin --shard 1/2");
    for (flags, told) in [
        ("coin --shard 1/2", "overlap"),
        ("coin --shard 2/3", "different numbers of shards"),
        ("edited --shard 2/2", "different content: scenario.lua"),
        ("coin --shard 2/2 --ai red=random", "different players"),
        ("coin --shard 2/2 --set chance=31", "different params"),
        ("coin --shard 2/2 --seed 2", "different first seeds"),
        ("coin --shard 2/2 --games 99", "different numbers of games"),
        ("coin --shard 2/2 --against coin", "different questions"),
        ("coin --shard 2/2 --sweep chance=1,2", "different questions"),
    ] {
        desk.shard("second", flags);
        desk.run(1, "merge first second").only_tells(&[told]);
    }
    desk.run(1, "merge first").only_tells(&["2/2 is missing"]);
    desk.run(1, "merge first nothing").only_tells(&["cannot read"]);
    desk.run(1, "merge first coin").only_tells(&["not a file"]);

    desk.shard("good", "coin --shard 2/2");
    let good = desk.read("good");
    let marked = format!("\u{feff}{good}");
    for bytes in [marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()] {
        desk.write("second", bytes);
        assert_eq!(
            desk.run(0, "merge first second --json").json(),
            desk.run(0, "merge first good --json").json()
        );
    }
    for (text, told) in [
        (good.replace("\"sandtable_shard\":\"", "\"sandtable_shard\":\"9"), "comes from engine 9"),
        (good.replace("\"draws\":0", "\"draws\":1"), "has been changed"),
        (good.replace("\"51,Coin", "\"1,Coin"), "rows have been changed"),
        (good[..good.len() - 20].into(), "not a whole shard"),
        (desk.toss("").to_string(), "not a whole shard"),
        (String::new(), "not a whole shard"),
    ] {
        desk.write("second", text);
        desk.run(1, "merge first second --csv r.csv").only_tells(&[told]);
        assert!(!desk.path("r.csv").exists());
    }
}

#[test]
fn a_shard_takes_no_flag_that_needs_the_whole() {
    let desk = coin("");
    for flags in ["0/2", "3/2", "2", "1/2 --until 5%", "1/2 --tune chance", "1/2 --csv r.csv"] {
        desk.run(2, &format!("playtest coin --shard {flags}")).only_tells(&["--shard"]);
    }
}
