-- On to Richmond!: the Peninsula campaign of 1862, on top of Great Campaigns. It models the
-- published game in our own words. A figure marked "chart" is from its printed charts, "house" is
-- our own reading, and a "stand-in" takes the place of a rule that the charts name but do not give.

rules:about({ name = "on-to-richmond", version = "1.0.0" })
rules:extends("gcacw")
rules:include("crossings") -- OR-42, OR-43, OR-46 to OR-50.
rules:include("passive-command") -- OR-41.
rules:include("depots") -- OR-71.

require("theatre") -- The boxes, the named hexes and the kinds of unit.
require("turn") -- OR-1 to OR-6, OR-10, OR-40, OR-90: the sequence of play.
require("invasion") -- OR-7, OR-8.
require("events") -- OR-9, OR-51: random and strategic events.
require("transfers") -- OR-11 to OR-15: off-map movement.
require("arrivals") -- OR-13 to OR-16, OR-52, OR-53: arrivals and reinforcements.
require("voyages") -- OR-17 to OR-21: movement by water.
require("waterways") -- OR-22 to OR-31: control of the waterways.
require("counties") -- OR-32, OR-33.
require("bombardment") -- OR-37 to OR-39.
require("gunboats") -- OR-34 to OR-36.
require("siege") -- OR-44, OR-67, OR-68: the siege train.
require("valley") -- OR-54 to OR-62.
require("norfolk") -- OR-63 to OR-66: the Virginia, and Norfolk.
require("depots") -- OR-69, OR-70.
require("supply") -- OR-72 to OR-75: supply and ammunition.
require("posture") -- OR-76, OR-77.
require("command") -- OR-45, OR-78, OR-79: changes of command.
require("victory") -- OR-80 to OR-83, OR-88, OR-89.
require("records") -- OR-84 to OR-87: the two record sheets.
require("checks") -- No rules: what is odd about a set-up.
require("chart_checks") -- No rules: slips in a mod's charts.
require("overlays") -- No rules: counties, supply and waterways, drawn on the map.
require("advice") -- No rules: how the computer plays.
