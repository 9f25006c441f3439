# Strengths and dates are a model's recollection, and may be out by a fifth. The ratings are
# model-made. Small Confederate forces are brigades or garrisons, and the largest divisions are halves.

# The Army of the Potomac
- {id: mcclellan, name: McClellan, side: union, kind: army-leader,
   tactical: 1, command: 3, at: "S5613"}
- {id: heintzelman, name: Heintzelman, side: union, kind: corps-leader, formation: III Corps,
   tactical: 2, command: 4, at: "S5512"}
- {id: porter, name: Porter, side: union, kind: infantry, formation: III Corps,
   manpower: 21, tactical: 2, artillery: 4, at: "S5512"}
- {id: hamilton, name: Hamilton, side: union, kind: infantry, formation: III Corps,
   manpower: 20, tactical: 2, artillery: 3, at: "S5613"}
- {id: hooker, name: Hooker, side: union, kind: infantry, formation: III Corps,
   manpower: 20, tactical: 3, artillery: 4, arrives: {turn: 6, box: fort-monroe}}
- {id: keyes, name: Keyes, side: union, kind: corps-leader, formation: IV Corps,
   tactical: 1, command: 3, at: "S5214"}
- {id: w-f-smith, name: W. F. Smith, side: union, kind: infantry, formation: IV Corps,
   manpower: 21, tactical: 2, artillery: 4, at: "S5214"}
- {id: couch, name: Couch, side: union, kind: infantry, formation: IV Corps,
   manpower: 20, tactical: 2, artillery: 4, at: "S5318"}
- {id: casey, name: Casey, side: union, kind: infantry, formation: IV Corps,
   manpower: 18, tactical: 1, artillery: 4, at: "S5821"}
- {id: sumner, name: Sumner, side: union, kind: corps-leader, formation: II Corps,
   tactical: 1, command: 4, at: "S5815"}
- {id: sedgwick, name: Sedgwick, side: union, kind: infantry, formation: II Corps,
   manpower: 20, tactical: 2, artillery: 4, at: "S5815"}
- {id: richardson, name: Richardson, side: union, kind: infantry, formation: II Corps,
   manpower: 19, tactical: 2, artillery: 4, arrives: {turn: 10, box: fort-monroe}}
- {id: sykes, name: Sykes, side: union, kind: infantry,
   manpower: 9, tactical: 2, at: "S5815"}
- {id: hunt, name: Hunt, side: union, kind: artillery,
   manpower: 3, tactical: 2, artillery: 16, at: "S5815"}
- {id: averell, name: Averell, side: union, kind: cavalry,
   manpower: 1, tactical: 1, at: "S5613"}
- {id: cooke, name: Cooke, side: union, kind: cavalry,
   manpower: 4, tactical: 1, artillery: 1, arrives: {turn: 8, box: fort-monroe}}
- {id: siege-train, name: Siege train, side: union, kind: siege-artillery,
   manpower: 2, tactical: 1, artillery: 8, arrives: {turn: 8, box: fort-monroe}}
- {id: wool, name: Wool, side: union, kind: infantry,
   manpower: 20, tactical: 1, artillery: 2, garrison: true, box: fort-monroe}

# Its base, and the navy
- {id: ship-point-depot, name: Ship Point depot, side: union, kind: depot, at: "S5810"}
- {id: gunboat-1, name: Gunboat-1, side: union, kind: gunboat, box: chesapeake}
- {id: gunboat-2, name: Gunboat-2, side: union, kind: gunboat,
   monitor: true, box: hampton-roads}

# From Baltimore and Washington, by the weekly roll (OR-53)
- {id: franklin, name: Franklin, side: union, kind: infantry,
   manpower: 21, tactical: 2, artillery: 4, pool: baltimore, arrives: {turn: 14, box: fort-monroe}}
- {id: dix, name: Dix, side: union, kind: infantry,
   manpower: 8, tactical: 1, pool: baltimore, arrives: {turn: 56, box: fort-monroe}}
- {id: stevens, name: Stevens, side: union, kind: infantry,
   manpower: 8, tactical: 2, artillery: 1, pool: baltimore, arrives: {turn: 91, box: fort-monroe}}

# Held until the reorganization (OR-78)
- {id: porter-corps, name: Porter, side: union, kind: corps-leader, formation: V Corps,
   tactical: 3, command: 5, held: true}
- {id: franklin-corps, name: Franklin, side: union, kind: corps-leader, formation: VI Corps,
   tactical: 2, command: 4, held: true}

# Withheld by Lincoln (OR-61). The figures are rounded to fit the release table.
- {id: mcdowell, name: McDowell, side: union, kind: corps-leader, formation: I Corps,
   tactical: 1, command: 4, held: true, box: rappahannock}
- {id: mccall, name: McCall, side: union, kind: infantry, formation: I Corps,
   manpower: 18, tactical: 2, artillery: 4, held: true, box: rappahannock}
- {id: king, name: King, side: union, kind: infantry, formation: I Corps,
   manpower: 18, tactical: 2, artillery: 4, held: true, box: rappahannock}
- {id: shields, name: Shields, side: union, kind: infantry, formation: I Corps,
   manpower: 18, tactical: 2, artillery: 5, held: true, box: rappahannock}
- {id: ricketts, name: Ricketts, side: union, kind: infantry, formation: I Corps,
   manpower: 8, tactical: 1, artillery: 2, held: true, box: rappahannock}
- {id: hartsuff, name: Hartsuff, side: union, kind: infantry, formation: I Corps,
   manpower: 8, tactical: 1, artillery: 2, held: true, box: rappahannock}
- {id: bayard, name: Bayard, side: union, kind: cavalry, formation: I Corps,
   manpower: 1, tactical: 2, held: true, box: rappahannock}
- {id: wyndham, name: Wyndham, side: union, kind: cavalry, formation: I Corps,
   manpower: 1, tactical: 1, held: true, box: rappahannock}

# The Army of the Peninsula, and the garrisons
- {id: magruder, name: Magruder, side: confederate, kind: corps-leader, formation: Magruder,
   tactical: 2, command: 4, at: "S5113"}
- {id: mclaws, name: McLaws, side: confederate, kind: infantry, formation: Magruder,
   manpower: 8, tactical: 2, artillery: 3, at: "S5113"}
- {id: cobb, name: Cobb, side: confederate, kind: infantry, formation: Magruder,
   manpower: 4, tactical: 1, artillery: 1, at: "S5212"}
- {id: wilcox, name: Wilcox, side: confederate, kind: infantry, formation: Magruder,
   manpower: 5, tactical: 2, artillery: 1, at: "S5311"}
- {id: rains, name: Rains, side: confederate, kind: infantry, formation: D. H. Hill,
   manpower: 7, tactical: 1, artillery: 6, at: "S5310"}
- {id: crump, name: Crump, side: confederate, kind: infantry,
   manpower: 2, tactical: 1, artillery: 2, at: "S5408"}
- {id: mulberry-point, name: Mulberry Point garrison, side: confederate, kind: infantry,
   manpower: 1, tactical: 1, artillery: 1, at: "S4815"}
- {id: hardens-bluff, name: Harden's Bluff garrison, side: confederate, kind: infantry,
   manpower: 1, tactical: 1, artillery: 1, at: "S4617"}
- {id: colston, name: Colston, side: confederate, kind: infantry, formation: Magruder,
   manpower: 3, tactical: 1, at: "S5011"}
- {id: b-s-ewell, name: B. S. Ewell, side: confederate, kind: infantry,
   manpower: 1, tactical: 1, at: "S4509"}
- {id: 3rd-virginia, name: 3rd Virginia Cavalry, side: confederate, kind: cavalry, formation: Stuart,
   manpower: 1, tactical: 2, at: "S5011"}
- {id: richmond-garrison, name: Richmond garrison, side: confederate, kind: infantry,
   manpower: 4, tactical: 1, artillery: 3, entrenchment: breastwork, at: "N0627"}

# Johnston's army, on its way
- {id: early, name: Early, side: confederate, kind: infantry, formation: D. H. Hill,
   manpower: 9, tactical: 2, artillery: 2, arrives: {turn: 4, at: ["S4511"]}}
- {id: d-h-hill, name: D. H. Hill, side: confederate, kind: corps-leader, formation: D. H. Hill,
   tactical: 3, command: 5, arrives: {turn: 5, at: ["S4511"]}}
- {id: rodes, name: Rodes, side: confederate, kind: infantry, formation: D. H. Hill,
   manpower: 13, tactical: 3, artillery: 3, arrives: {turn: 5, at: ["S4511"]}}
- {id: d-r-jones, name: D. R. Jones, side: confederate, kind: infantry, formation: Magruder,
   manpower: 10, tactical: 2, artillery: 2, arrives: {turn: 8, at: ["S4511"]}}
- {id: johnston, name: Johnston, side: confederate, kind: army-leader,
   tactical: 2, command: 4, arrives: {turn: 9, at: ["N0627"]}}
- {id: longstreet, name: Longstreet, side: confederate, kind: corps-leader, formation: Longstreet,
   tactical: 3, command: 5, arrives: {turn: 9, at: ["N0627"]}}
- {id: r-h-anderson, name: R. H. Anderson, side: confederate, kind: infantry, formation: Longstreet,
   manpower: 14, tactical: 3, artillery: 3, arrives: {turn: 9, at: ["N0627"]}}
- {id: pryor, name: Pryor, side: confederate, kind: infantry, formation: Longstreet,
   manpower: 10, tactical: 3, artillery: 2, arrives: {turn: 9, at: ["N0627"]}}
- {id: g-w-smith, name: G. W. Smith, side: confederate, kind: corps-leader, formation: G. W. Smith,
   tactical: 1, command: 4, arrives: {turn: 10, at: ["N0627"]}}
- {id: whiting, name: Whiting, side: confederate, kind: infantry, formation: G. W. Smith,
   manpower: 21, tactical: 2, artillery: 4, arrives: {turn: 10, at: ["N0627"]}}
- {id: stuart, name: Stuart, side: confederate, kind: corps-leader, formation: Stuart,
   tactical: 3, command: 5, arrives: {turn: 10, at: ["N0627"]}}
- {id: stuarts-brigade, name: Stuart's brigade, side: confederate, kind: cavalry, formation: Stuart,
   manpower: 3, tactical: 3, artillery: 1, arrives: {turn: 10, at: ["N0627"]}}

# Norfolk, the Rappahannock and the Valley
- {id: huger, name: Huger, side: confederate, kind: corps-leader, formation: Huger,
   tactical: 1, command: 3, box: norfolk}
- {id: mahone, name: Mahone, side: confederate, kind: infantry, formation: Huger,
   manpower: 14, tactical: 2, artillery: 2, box: norfolk}
- {id: blanchard, name: Blanchard, side: confederate, kind: infantry, formation: Huger,
   manpower: 8, tactical: 1, artillery: 1, box: norfolk}
- {id: virginia, name: Virginia, side: confederate, kind: ironclad, box: norfolk}
- {id: field, name: Field, side: confederate, kind: infantry,
   manpower: 5, tactical: 2, artillery: 1, box: rappahannock}
- {id: ewell, name: Ewell, side: confederate, kind: infantry, formation: Jackson,
   manpower: 17, tactical: 3, artillery: 3, box: rappahannock}
- {id: jackson, name: Jackson, side: confederate, kind: corps-leader, formation: Jackson,
   tactical: 4, command: 5, box: valley}
- {id: winder, name: Winder, side: confederate, kind: infantry, formation: Jackson,
   manpower: 16, tactical: 3, artillery: 5, box: valley}
- {id: e-johnson, name: E. Johnson, side: confederate, kind: infantry, formation: Jackson,
   manpower: 6, tactical: 2, artillery: 2, box: valley}
- {id: ashby, name: Ashby, side: confederate, kind: cavalry,
   manpower: 2, tactical: 2, artillery: 1, box: valley}

# From South Carolina and from Richmond, by the weekly roll (OR-53)
- {id: j-r-anderson, name: J. R. Anderson, side: confederate, kind: infantry,
   manpower: 7, tactical: 2, artillery: 1, pool: south-carolina, arrives: {turn: 14, at: ["S0810"]}}
- {id: gregg, name: Gregg, side: confederate, kind: infantry,
   manpower: 6, tactical: 2, artillery: 1, pool: south-carolina, arrives: {turn: 21, at: ["S0810"]}}
- {id: branch, name: Branch, side: confederate, kind: infantry,
   manpower: 8, tactical: 2, artillery: 1, pool: south-carolina, arrives: {turn: 28, at: ["S0810"]}}
- {id: ripley, name: Ripley, side: confederate, kind: infantry, formation: D. H. Hill,
   manpower: 5, tactical: 1, artillery: 1, pool: south-carolina, arrives: {turn: 56, at: ["S0810"]}}
- {id: lawton, name: Lawton, side: confederate, kind: infantry, formation: Jackson,
   manpower: 7, tactical: 2, pool: south-carolina, arrives: {turn: 63, at: ["S0810"]}}
- {id: holmes, name: Holmes, side: confederate, kind: infantry,
   manpower: 13, tactical: 1, artillery: 3, pool: south-carolina, arrives: {turn: 70, at: ["S0810"]}}
- {id: ransom, name: Ransom, side: confederate, kind: infantry, formation: Huger,
   manpower: 6, tactical: 2, pool: south-carolina, arrives: {turn: 77, at: ["S0810"]}}
- {id: wise, name: Wise, side: confederate, kind: infantry,
   manpower: 4, tactical: 1, artillery: 2, pool: richmond, arrives: {turn: 28, at: ["N0627"]}}
- {id: pendleton, name: Pendleton, side: confederate, kind: artillery,
   manpower: 2, tactical: 1, artillery: 10, pool: richmond, arrives: {turn: 35, at: ["N0627"]}}
- {id: 1st-conscripts, name: 1st Conscripts, side: confederate, kind: infantry,
   manpower: 6, tactical: 1, pool: richmond, arrives: {turn: 49, at: ["N0627"]}}
- {id: 2nd-conscripts, name: 2nd Conscripts, side: confederate, kind: infantry,
   manpower: 6, tactical: 1, pool: richmond, arrives: {turn: 70, at: ["N0627"]}}

# Held until turns 49 (OR-79) and 63 (OR-45)
- {id: a-p-hill, name: A. P. Hill, side: confederate, kind: corps-leader, formation: A. P. Hill,
   tactical: 3, command: 5, held: true}
- {id: lee, name: Lee, side: confederate, kind: army-leader,
   tactical: 3, command: 6, held: true}
