# To make a campaign of your own from this one: sandtable new my-campaign --from peninsula
format: 1
title: The Peninsula
version: "1.0"
licence: MIT OR Apache-2.0

rules: on-to-richmond
mods: [keepsake.lua]
sides: [union, confederate]
turns: 112
calendar: {start: 1862-04-05, turn: 1 day}
params:
  bridging_base: N0627              # Richmond
  wide_crossings: S3409/S3509       # Barrett's Ferry

map: peninsula
units: units.yaml

# Yorktown, Gloucester Point, Mulberry Point and Harden's Bluff. Drewry's Bluff follows on turn 36.
markers:
  battery: ["S5310", "S5408", "S4815", "S4617"]

# Each area with an owner is a county, and can change hands.
owners:
  union: [fort-monroe, Warwick County, Elizabeth City County]
  confederate: [
    norfolk, valley, Caroline County, Charles City County, Chesterfield County, Dinwiddie County,
    Essex County, Gloucester County, Hanover County, Henrico County, Isle of Wight County,
    James City County, King William County, King and Queen County, Lancaster County,
    Mathews County, Middlesex County, New Kent County, Northumberland County,
    Prince George County, Richmond County, Southampton County, Surry County, Sussex County,
    York County
  ]

briefing: >
  Saturday, 5 April 1862. McClellan has brought the Army of the Potomac by sea to the tip of the
  Peninsula, fifty hexes from Richmond. Magruder bars the way at Yorktown with a few brigades, and
  Johnston is marching to join him. The Virginia closes the James, and Yorktown's guns close the York.


  Only the Union scores, at the end of each week: 50 for Henrico County or 100 with Richmond itself,
  25 for Chesterfield, 15 for Dinwiddie, 5 for Hanover, and a little for the rivers and Norfolk. Each
  point of manpower lost counts 1, either way. The Union needs 120 to win. The game ends between
  turns 91 and 112.


  The Union must keep within 12 hexes of a depot or its railway, and depots stand only at open
  landings. The Confederates can keep McDowell's corps out of the war by winning in the Valley.

briefings:
  union: >
    Open the York and the James, and move your depots up behind you. Counties score every week
    that you hold them, so reach Henrico early, and stay there.
  confederate: >
    Trade ground for time while your scattered forces gather before Richmond. Keep the rivers
    closed for as long as you can, and keep Washington afraid for the Valley.

notes: >
  This campaign models On to Richmond!, under rules modelled on Great Campaigns of the American Civil
  War, and no publisher endorses it. The map and forces are model-made from geography and history, and
  copy no printed game. Rules marked "stand-in" are our own. People have not play-tested it for balance.


  The map's county outlines and main rivers are simplified from United States Census Bureau
  boundaries (public domain), by way of us-atlas. About two dozen towns are placed by GeoNames
  (geonames.org, CC BY 4.0). The rest is a model's recollection, and the ground cover is invented.
