use super::*;

fn neighbors(grid: &Grid, label: &str) -> String {
    let mut labels = grid.parse(label).unwrap().neighbors().map(|hex| grid.label(hex));
    labels.sort();
    labels.join(" ")
}

fn every_shape() -> Vec<Grid> {
    let mut grids = Vec::new();
    for top in [Top::Flat, Top::Pointy] {
        for shifted in [Shifted::Even, Shifted::Odd] {
            grids.push(Grid { top, shifted, ..Grid::new(7, 5) });
        }
    }
    grids
}

#[test]
fn the_stagger_decides_who_touches_whom() {
    let expected = [
        "0202 0203 0302 0304 0402 0403",
        "0203 0204 0302 0304 0403 0404",
        "0202 0203 0204 0302 0304 0403",
        "0203 0302 0304 0402 0403 0404",
    ];
    for (grid, expected) in every_shape().iter().zip(expected) {
        assert_eq!(neighbors(grid, "0303"), expected, "{grid:?}");
    }
}

#[test]
fn labels_indexes_and_points_lead_back_to_their_hex() {
    for mut grid in every_shape() {
        for reversed in [false, true] {
            grid.numbering.reverse_rows = reversed;
            grid.numbering.order = if reversed { Order::RowColumn } else { Order::ColumnRow };
            for (index, hex) in grid.hexes().enumerate() {
                assert_eq!(grid.index(hex), Some(index));
                assert_eq!(grid.parse(&grid.label(hex)), Ok(hex));
                assert_eq!(grid.hex_at(grid.center(hex)), hex);
            }
        }
    }
}

#[test]
fn labels_widen_once_a_number_passes_99() {
    let grid = Grid::new(100, 5);
    assert_eq!(grid.label(grid.hex(2, 1)), "003002");
    assert!(grid.parse("0302").unwrap_err().help.ends_with("Write 003002."));
}

#[test]
fn sheets_join_into_one_grid() {
    let sheet = |prefix: &str, row, rows| Sheet {
        prefix: prefix.into(),
        column: 1,
        row,
        columns: 58,
        rows,
    };
    let grid = Grid { sheets: vec![sheet("N", 1, 34), sheet("S", 35, 24)], ..Grid::new(58, 58) };
    assert_eq!(neighbors(&grid, "n0634"), "N0534 N0633 N0734 S0501 S0601 S0701");
    assert_eq!(grid.parse("N0627").unwrap().distance(grid.parse("S5310").unwrap()), 47);
    assert_eq!(grid.parse("5310").unwrap_err().help, "Write N5310 or S5310.");
    assert_eq!(grid.parse("5330"), grid.parse("N5330"), "sheet S has no row 30");
    assert!(grid.parse("5340").unwrap_err().cause.contains("none of the map's sheets"));
    let partly = Grid { sheets: vec![sheet("S", 35, 24)], ..grid };
    assert_eq!(partly.parse("5310"), Ok(partly.hex(52, 9)), "a hex on no sheet has no letter");
}

#[test]
fn a_hex_off_the_map_names_the_edge_and_the_nearest_hex() {
    let error = Grid::new(18, 12).parse("1912").unwrap_err();
    assert_eq!(error.cause, "hex 1912 is off the map, which ends at column 18");
    assert!(error.help.contains("1812"));
}

#[test]
fn a_line_passes_through_hexes_and_along_hexsides() {
    let grid = Grid::new(9, 9);
    let hex = |label| grid.parse(label).unwrap();
    let through = |label| Crossing::Through(hex(label));
    let along = |a, b| Crossing::Along(hex(a), hex(b));
    for (to, expected) in [
        ("0303", vec![]),
        ("0304", vec![]),
        ("0306", vec![through("0304"), through("0305")]),
        ("0503", vec![along("0402", "0403")]),
        ("0505", vec![through("0403"), through("0404")]),
        ("0703", vec![along("0402", "0403"), through("0503"), along("0602", "0603")]),
    ] {
        assert_eq!(hex("0303").crossings(hex(to)), expected, "to {to}");
    }
}

#[test]
fn a_line_is_the_same_from_either_end() {
    let origin = Hex { q: 0, r: 0 };
    for far in origin.within(9) {
        let mut back = far.crossings(origin);
        back.reverse();
        assert_eq!(origin.crossings(far), back);
        assert!(origin.line_to(far).windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
    }
}
