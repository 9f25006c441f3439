# One unit is a brigade or a group of batteries. A point of strength is about 350 Union
# infantry, 250 Confederate infantry (whose returns counted only the firing line), 350 cavalry
# or 6 guns.
#
# A unit starts `at` a hex or `arrives` later. `strength` is a field of the rule set;
# `immobile` and `frozen_turn_1` are fields that scenario.lua adds.

# Union: I Corps
- {id: u-phelps, name: Phelps, side: union, formation: I Corps / Doubleday,
   kind: infantry, strength: 3, at: "1504"}
- {id: u-gibbon, name: Gibbon, side: union, formation: I Corps / Doubleday,
   kind: infantry, strength: 2, at: "1504"}
- {id: u-patrick, name: Patrick, side: union, formation: I Corps / Doubleday,
   kind: infantry, strength: 2, at: "1404"}
- {id: u-hofmann, name: Hofmann, side: union, formation: I Corps / Doubleday,
   kind: infantry, strength: 2, at: "1404"}
- {id: u-duryee, name: Duryee, side: union, formation: I Corps / Ricketts,
   kind: infantry, strength: 2, at: "1705"}
- {id: u-hartsuff, name: Hartsuff, side: union, formation: I Corps / Ricketts,
   kind: infantry, strength: 2, at: "1705"}
- {id: u-christian, name: Christian, side: union, formation: I Corps / Ricketts,
   kind: infantry, strength: 2, at: "1805"}
- {id: u-seymour, name: Seymour, side: union, formation: I Corps / Meade,
   kind: infantry, strength: 3, at: "1706"}
- {id: u-magilton, name: Magilton, side: union, formation: I Corps / Meade,
   kind: infantry, strength: 2, at: "1604"}
- {id: u-r-anderson, name: R. Anderson, side: union, formation: I Corps / Meade,
   kind: infantry, strength: 2, at: "1604"}
- {id: u-i-corps-artillery, name: I Corps Artillery, side: union, formation: I Corps,
   kind: artillery, strength: 5, at: "1605", immobile: true}

# Union: XII Corps
- {id: u-crawford, name: Crawford, side: union, formation: XII Corps / Williams,
   kind: infantry, strength: 6, at: "1802"}
- {id: u-gordon, name: Gordon, side: union, formation: XII Corps / Williams,
   kind: infantry, strength: 5, at: "1802"}
- {id: u-tyndale, name: Tyndale, side: union, formation: XII Corps / Greene,
   kind: infantry, strength: 2, at: "1902"}
- {id: u-stainrook, name: Stainrook, side: union, formation: XII Corps / Greene,
   kind: infantry, strength: 2, at: "1902"}
- {id: u-goodrich, name: Goodrich, side: union, formation: XII Corps / Greene,
   kind: infantry, strength: 4, at: "1801"}
- {id: u-xii-corps-artillery, name: XII Corps Artillery, side: union, formation: XII Corps,
   kind: artillery, strength: 4, at: "1806", immobile: true}

# Union: II Corps
- {id: u-caldwell, name: Caldwell, side: union, formation: II Corps / Richardson,
   kind: infantry, strength: 4, at: "2209"}
- {id: u-meagher, name: Meagher, side: union, formation: II Corps / Richardson,
   kind: infantry, strength: 3, at: "2209"}
- {id: u-brooke, name: Brooke, side: union, formation: II Corps / Richardson,
   kind: infantry, strength: 4, at: "2309"}
- {id: u-gorman, name: Gorman, side: union, formation: II Corps / Sedgwick,
   kind: infantry, strength: 5, at: "2407"}
- {id: u-dana, name: Dana, side: union, formation: II Corps / Sedgwick,
   kind: infantry, strength: 6, at: "2407"}
- {id: u-howard, name: Howard, side: union, formation: II Corps / Sedgwick,
   kind: infantry, strength: 5, at: "2507"}
- {id: u-weber, name: Weber, side: union, formation: II Corps / French,
   kind: infantry, strength: 4, at: "2408"}
- {id: u-morris, name: Morris, side: union, formation: II Corps / French,
   kind: infantry, strength: 4, at: "2408"}
- {id: u-kimball, name: Kimball, side: union, formation: II Corps / French,
   kind: infantry, strength: 7, at: "2508"}
- {id: u-ii-corps-artillery, name: II Corps Artillery, side: union, formation: II Corps,
   kind: artillery, strength: 4, at: "2108", immobile: true}

# Union: V Corps
- {id: u-barnes, name: Barnes, side: union, formation: V Corps / Morell,
   kind: infantry, strength: 5, at: "2605"}
- {id: u-griffin, name: Griffin, side: union, formation: V Corps / Morell,
   kind: infantry, strength: 5, at: "2605"}
- {id: u-stockton, name: Stockton, side: union, formation: V Corps / Morell,
   kind: infantry, strength: 5, at: "2606"}
- {id: u-buchanan, name: Buchanan, side: union, formation: V Corps / Sykes,
   kind: infantry, strength: 5, at: "2211"}
- {id: u-lovell, name: Lovell, side: union, formation: V Corps / Sykes,
   kind: infantry, strength: 3, at: "2211"}
- {id: u-warren, name: Warren, side: union, formation: V Corps / Sykes,
   kind: infantry, strength: 1, at: "2212"}
- {id: u-v-corps-artillery, name: V Corps Artillery, side: union, formation: V Corps,
   kind: artillery, strength: 3, at: "2013", immobile: true}
- {id: u-reserve-artillery, name: Reserve Artillery, side: union, formation: V Corps,
   kind: artillery, strength: 3, at: "2110", immobile: true}

# Union: IX Corps
- {id: u-christ, name: Christ, side: union, formation: IX Corps / Willcox,
   kind: infantry, strength: 4, at: "2215"}
- {id: u-welsh, name: Welsh, side: union, formation: IX Corps / Willcox,
   kind: infantry, strength: 4, at: "2215"}
- {id: u-nagle, name: Nagle, side: union, formation: IX Corps / Sturgis,
   kind: infantry, strength: 4, at: "2116"}
- {id: u-ferrero, name: Ferrero, side: union, formation: IX Corps / Sturgis,
   kind: infantry, strength: 4, at: "2116"}
- {id: u-fairchild, name: Fairchild, side: union, formation: IX Corps / Rodman,
   kind: infantry, strength: 4, at: "2118"}
- {id: u-harland, name: Harland, side: union, formation: IX Corps / Rodman,
   kind: infantry, strength: 4, at: "2118"}
- {id: u-ewing, name: Ewing, side: union, formation: IX Corps / Kanawha,
   kind: infantry, strength: 4, at: "2117"}
- {id: u-crook, name: Crook, side: union, formation: IX Corps / Kanawha,
   kind: infantry, strength: 4, at: "2115"}
- {id: u-ix-corps-artillery, name: IX Corps Artillery, side: union, formation: IX Corps,
   kind: artillery, strength: 4, at: "2014", immobile: true}

# Union: Cavalry
- {id: u-whiting, name: Whiting, side: union, formation: Cavalry / Pleasonton,
   kind: cavalry, strength: 2, at: "2409"}
- {id: u-farnsworth, name: Farnsworth, side: union, formation: Cavalry / Pleasonton,
   kind: cavalry, strength: 2, at: "2409"}
- {id: u-rush, name: Rush, side: union, formation: Cavalry / Pleasonton,
   kind: cavalry, strength: 2, at: "2410"}
- {id: u-mcreynolds, name: McReynolds, side: union, formation: Cavalry / Pleasonton,
   kind: cavalry, strength: 2, at: "2410"}
- {id: u-davis, name: Davis, side: union, formation: Cavalry / Pleasonton,
   kind: cavalry, strength: 2, at: "2510"}

# Union: VI Corps, arriving during the day
- {id: u-hancock, name: Hancock, side: union, formation: VI Corps / W.F. Smith,
   kind: infantry, strength: 6, arrives: {turn: 4, at: ["2803"]}}
- {id: u-brooks, name: Brooks, side: union, formation: VI Corps / W.F. Smith,
   kind: infantry, strength: 6, arrives: {turn: 4, at: ["2803"]}}
- {id: u-irwin, name: Irwin, side: union, formation: VI Corps / W.F. Smith,
   kind: infantry, strength: 6, arrives: {turn: 4, at: ["2803"]}}
- {id: u-torbert, name: Torbert, side: union, formation: VI Corps / Slocum,
   kind: infantry, strength: 6, arrives: {turn: 5, at: ["2803"]}}
- {id: u-bartlett, name: Bartlett, side: union, formation: VI Corps / Slocum,
   kind: infantry, strength: 6, arrives: {turn: 5, at: ["2803"]}}
- {id: u-newton, name: Newton, side: union, formation: VI Corps / Slocum,
   kind: infantry, strength: 6, arrives: {turn: 5, at: ["2803"]}}

# Confederate: Jackson
- {id: c-winder, name: Winder, side: confederate, formation: Jackson / J.R. Jones,
   kind: infantry, strength: 1, at: "1507"}
- {id: c-jr-jones, name: J.R. Jones, side: confederate, formation: Jackson / J.R. Jones,
   kind: infantry, strength: 1, at: "1507"}
- {id: c-starke, name: Starke, side: confederate, formation: Jackson / J.R. Jones,
   kind: infantry, strength: 2, at: "1407"}
- {id: c-taliaferro, name: Taliaferro, side: confederate, formation: Jackson / J.R. Jones,
   kind: infantry, strength: 2, at: "1407"}
- {id: c-shumaker, name: Shumaker, side: confederate, formation: Jackson / J.R. Jones,
   kind: artillery, strength: 3, at: "1508"}
- {id: c-lawton, name: Lawton, side: confederate, formation: Jackson / Lawton,
   kind: infantry, strength: 5, at: "1607"}
- {id: c-hays, name: Hays, side: confederate, formation: Jackson / Lawton,
   kind: infantry, strength: 2, at: "1607"}
- {id: c-trimble, name: Trimble, side: confederate, formation: Jackson / Lawton,
   kind: infantry, strength: 3, at: "1708"}
- {id: c-early, name: Early, side: confederate, formation: Jackson / Lawton,
   kind: infantry, strength: 4, at: "1307"}
- {id: c-ripley, name: Ripley, side: confederate, formation: Jackson / D.H. Hill,
   kind: infantry, strength: 3, at: "1708"}
- {id: c-colquitt, name: Colquitt, side: confederate, formation: Jackson / D.H. Hill,
   kind: infantry, strength: 4, at: "1709"}
- {id: c-garland, name: Garland, side: confederate, formation: Jackson / D.H. Hill,
   kind: infantry, strength: 4, at: "1709"}
- {id: c-rodes, name: Rodes, side: confederate, formation: Jackson / D.H. Hill,
   kind: infantry, strength: 4, at: "1809"}
- {id: c-gb-anderson, name: G.B. Anderson, side: confederate, formation: Jackson / D.H. Hill,
   kind: infantry, strength: 3, at: "1810"}

# Confederate: Longstreet
- {id: c-wofford, name: Wofford, side: confederate, formation: Longstreet / Hood,
   kind: infantry, strength: 5, at: "1408"}
- {id: c-law, name: Law, side: confederate, formation: Longstreet / Hood,
   kind: infantry, strength: 4, at: "1408"}
- {id: c-toombs, name: Toombs, side: confederate, formation: Longstreet / D.R. Jones,
   kind: infantry, strength: 2, at: "1915"}
- {id: c-drayton, name: Drayton, side: confederate, formation: Longstreet / D.R. Jones,
   kind: infantry, strength: 2, at: "1715"}
- {id: c-kemper, name: Kemper, side: confederate, formation: Longstreet / D.R. Jones,
   kind: infantry, strength: 2, at: "1715"}
- {id: c-garnett, name: Garnett, side: confederate, formation: Longstreet / D.R. Jones,
   kind: infantry, strength: 2, at: "1713"}
- {id: c-jenkins, name: Jenkins, side: confederate, formation: Longstreet / D.R. Jones,
   kind: infantry, strength: 2, at: "1714"}
- {id: c-gt-anderson, name: G.T. Anderson, side: confederate, formation: Longstreet / D.R. Jones,
   kind: infantry, strength: 2, at: "1712"}
- {id: c-manning, name: Manning, side: confederate, formation: Longstreet / Walker,
   kind: infantry, strength: 7, at: "1817"}
- {id: c-ransom, name: Ransom, side: confederate, formation: Longstreet / Walker,
   kind: infantry, strength: 6, at: "1816"}
- {id: c-evans, name: Evans, side: confederate, formation: Longstreet,
   kind: infantry, strength: 1, at: "1812"}
- {id: c-sd-lee, name: S.D. Lee, side: confederate, formation: Longstreet,
   kind: artillery, strength: 3, at: "1608"}
- {id: c-washington-artillery, name: Washington Artillery, side: confederate, formation: Longstreet,
   kind: artillery, strength: 3, at: "1713"}
- {id: c-kershaw, name: Kershaw, side: confederate, formation: Longstreet / McLaws,
   kind: infantry, strength: 3, at: "1313", frozen_turn_1: true}
- {id: c-barksdale, name: Barksdale, side: confederate, formation: Longstreet / McLaws,
   kind: infantry, strength: 3, at: "1313", frozen_turn_1: true}
- {id: c-semmes, name: Semmes, side: confederate, formation: Longstreet / McLaws,
   kind: infantry, strength: 3, at: "1213", frozen_turn_1: true}
- {id: c-cobb, name: Cobb, side: confederate, formation: Longstreet / McLaws,
   kind: infantry, strength: 3, at: "1213", frozen_turn_1: true}
- {id: c-cabell, name: Cabell, side: confederate, formation: Longstreet / McLaws,
   kind: artillery, strength: 3, at: "1113", frozen_turn_1: true}
- {id: c-wilcox, name: Wilcox, side: confederate, formation: Longstreet / R.H. Anderson,
   kind: infantry, strength: 3, at: "1214", frozen_turn_1: true}
- {id: c-featherston, name: Featherston, side: confederate, formation: Longstreet / R.H. Anderson,
   kind: infantry, strength: 3, at: "1214", frozen_turn_1: true}
- {id: c-pryor, name: Pryor, side: confederate, formation: Longstreet / R.H. Anderson,
   kind: infantry, strength: 4, at: "1114", frozen_turn_1: true}
- {id: c-wright, name: Wright, side: confederate, formation: Longstreet / R.H. Anderson,
   kind: infantry, strength: 3, at: "1114", frozen_turn_1: true}
- {id: c-armistead, name: Armistead, side: confederate, formation: Longstreet / R.H. Anderson,
   kind: infantry, strength: 4, at: "1115", frozen_turn_1: true}

# Confederate: Cavalry
- {id: c-fitz-lee, name: Fitz Lee, side: confederate, formation: Cavalry / Stuart,
   kind: cavalry, strength: 4, at: "1206"}
- {id: c-hampton, name: Hampton, side: confederate, formation: Cavalry / Stuart,
   kind: cavalry, strength: 4, at: "1108"}
- {id: c-munford, name: Munford, side: confederate, formation: Cavalry / Stuart,
   kind: cavalry, strength: 4, at: "1619"}
- {id: c-pelham, name: Pelham, side: confederate, formation: Cavalry / Stuart,
   kind: artillery, strength: 2, at: "1205"}

# Confederate: Jackson / A.P. Hill, arriving during the day
- {id: c-gregg, name: Gregg, side: confederate, formation: Jackson / A.P. Hill,
   kind: infantry, strength: 3, arrives: {turn: 7, at: ["0822"]}}
- {id: c-branch, name: Branch, side: confederate, formation: Jackson / A.P. Hill,
   kind: infantry, strength: 3, arrives: {turn: 7, at: ["0822"]}}
- {id: c-archer, name: Archer, side: confederate, formation: Jackson / A.P. Hill,
   kind: infantry, strength: 3, arrives: {turn: 7, at: ["0822"]}}
- {id: c-pender, name: Pender, side: confederate, formation: Jackson / A.P. Hill,
   kind: infantry, strength: 2, arrives: {turn: 7, at: ["0822"]}}
- {id: c-brockenbrough, name: Brockenbrough, side: confederate, formation: Jackson / A.P. Hill,
   kind: infantry, strength: 2, arrives: {turn: 7, at: ["0822"]}}
- {id: c-rl-walker, name: R.L. Walker, side: confederate, formation: Jackson / A.P. Hill,
   kind: artillery, strength: 3, arrives: {turn: 7, at: ["0822"]}}
