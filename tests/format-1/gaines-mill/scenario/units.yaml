# Strengths are a model's recollection, and may be out by a fifth. The ratings are model-made.

# The Army of the Potomac
- {id: mcclellan, name: McClellan, side: union, kind: army-leader,
   tactical: 1, command: 3, at: "N1427"}
- {id: porter, name: Porter, side: union, kind: corps-leader, formation: V Corps,
   tactical: 3, command: 5, at: "N1325"}
- {id: mccall, name: McCall, side: union, kind: infantry, formation: V Corps,
   manpower: 19, tactical: 2, artillery: 5, entrenchment: breastwork, at: "N1124"}
- {id: morell, name: Morell, side: union, kind: infantry, formation: V Corps,
   manpower: 21, tactical: 2, artillery: 4, at: "N1325"}
- {id: sykes, name: Sykes, side: union, kind: infantry, formation: V Corps,
   manpower: 12, tactical: 2, artillery: 3, at: "N1425"}
- {id: cooke, name: Cooke, side: union, kind: cavalry,
   manpower: 2, tactical: 1, artillery: 1, at: "N1525"}
- {id: stoneman, name: Stoneman, side: union, kind: cavalry,
   manpower: 3, tactical: 1, artillery: 1, at: "N1722"}
- {id: franklin, name: Franklin, side: union, kind: corps-leader, formation: VI Corps,
   tactical: 2, command: 4, at: "N1427"}
- {id: slocum, name: Slocum, side: union, kind: infantry, formation: VI Corps,
   manpower: 18, tactical: 2, artillery: 3, at: "N1427"}
- {id: smith, name: W. F. Smith, side: union, kind: infantry, formation: VI Corps,
   manpower: 20, tactical: 2, artillery: 4, entrenchment: breastwork, at: "N1327"}
- {id: sumner, name: Sumner, side: union, kind: corps-leader, formation: II Corps,
   tactical: 1, command: 4, at: "N1227"}
- {id: sedgwick, name: Sedgwick, side: union, kind: infantry, formation: II Corps,
   manpower: 17, tactical: 2, artillery: 2, entrenchment: breastwork, at: "N1227"}
- {id: richardson, name: Richardson, side: union, kind: infantry, formation: II Corps,
   manpower: 16, tactical: 2, artillery: 2, entrenchment: breastwork, at: "N1328"}
- {id: heintzelman, name: Heintzelman, side: union, kind: corps-leader, formation: III Corps,
   tactical: 2, command: 4, at: "N1329"}
- {id: hooker, name: Hooker, side: union, kind: infantry, formation: III Corps,
   manpower: 17, tactical: 3, artillery: 3, entrenchment: breastwork, at: "N1329"}
- {id: kearny, name: Kearny, side: union, kind: infantry, formation: III Corps,
   manpower: 16, tactical: 3, artillery: 2, entrenchment: breastwork, at: "N1429"}
- {id: keyes, name: Keyes, side: union, kind: corps-leader, formation: IV Corps,
   tactical: 1, command: 3, at: "N1629"}
- {id: couch, name: Couch, side: union, kind: infantry, formation: IV Corps,
   manpower: 15, tactical: 2, artillery: 2, at: "N1629"}
- {id: peck, name: Peck, side: union, kind: infantry, formation: IV Corps,
   manpower: 10, tactical: 1, artillery: 2, at: "N1630"}
- {id: hunt, name: Hunt, side: union, kind: artillery,
   manpower: 3, tactical: 2, artillery: 16, at: "N1528"}
- {id: white-house-depot, name: White House depot, side: union, kind: depot, at: "N2726"}
- {id: casey, name: Casey, side: union, kind: infantry,
   manpower: 2, tactical: 1, artillery: 0, at: "N2726"}

# The Army of Northern Virginia
- {id: lee, name: R. E. Lee, side: confederate, kind: army-leader,
   tactical: 3, command: 6, at: "N0825"}
- {id: longstreet, name: Longstreet, side: confederate, kind: corps-leader, formation: Longstreet,
   tactical: 3, command: 5, at: "N0825"}
- {id: longstreet-division, name: Longstreet's division, side: confederate, kind: infantry, formation: Longstreet,
   manpower: 18, tactical: 3, artillery: 3, at: "N0825"}
- {id: dh-hill, name: D. H. Hill, side: confederate, kind: corps-leader, formation: D. H. Hill,
   tactical: 3, command: 5, at: "N0824"}
- {id: dh-hill-division, name: D. H. Hill's division, side: confederate, kind: infantry, formation: D. H. Hill,
   manpower: 19, tactical: 3, artillery: 4, at: "N0824"}
- {id: ap-hill, name: A. P. Hill, side: confederate, kind: corps-leader, formation: A. P. Hill,
   tactical: 3, command: 5, at: "N0724"}
- {id: light-division, name: Light Division, side: confederate, kind: infantry, formation: A. P. Hill,
   manpower: 21, tactical: 3, artillery: 6, at: "N0724"}
- {id: branch, name: Branch, side: confederate, kind: infantry, formation: A. P. Hill,
   manpower: 6, tactical: 2, artillery: 1, at: "N0521"}
- {id: jackson, name: Jackson, side: confederate, kind: corps-leader, formation: Jackson,
   tactical: 2, command: 3, at: "N0415"}
- {id: winder, name: Winder, side: confederate, kind: infantry, formation: Jackson,
   manpower: 15, tactical: 3, artillery: 3, at: "N0415"}
- {id: ewell, name: Ewell, side: confederate, kind: infantry, formation: Jackson,
   manpower: 10, tactical: 3, artillery: 2, at: "N0415"}
- {id: whiting, name: Whiting, side: confederate, kind: infantry, formation: Jackson,
   manpower: 8, tactical: 3, artillery: 2, at: "N0415"}
- {id: stuart, name: Stuart, side: confederate, kind: corps-leader, formation: Stuart,
   tactical: 3, command: 5, at: "N0515"}
- {id: stuart-brigade, name: Stuart's brigade, side: confederate, kind: cavalry, formation: Stuart,
   manpower: 4, tactical: 3, artillery: 1, at: "N0515"}
- {id: magruder, name: Magruder, side: confederate, kind: corps-leader, formation: Magruder,
   tactical: 1, command: 4, at: "N1127"}
- {id: jones, name: D. R. Jones, side: confederate, kind: infantry, formation: Magruder,
   manpower: 8, tactical: 2, artillery: 2, entrenchment: breastwork, at: "N1126"}
- {id: magruder-division, name: Magruder's division, side: confederate, kind: infantry, formation: Magruder,
   manpower: 9, tactical: 2, artillery: 2, entrenchment: breastwork, at: "N1127"}
- {id: mclaws, name: McLaws, side: confederate, kind: infantry, formation: Magruder,
   manpower: 9, tactical: 2, artillery: 2, entrenchment: breastwork, at: "N1128"}
- {id: huger, name: Huger, side: confederate, kind: corps-leader, formation: Huger,
   tactical: 1, command: 3, at: "N1129"}
- {id: huger-division, name: Huger's division, side: confederate, kind: infantry, formation: Huger,
   manpower: 18, tactical: 1, artillery: 3, entrenchment: breastwork, at: "N1129"}
- {id: richmond-garrison, name: Richmond garrison, side: confederate, kind: infantry,
   manpower: 4, tactical: 1, artillery: 3, entrenchment: fort, at: "N0627"}
