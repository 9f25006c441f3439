-- Great Campaigns of the American Civil War: a day a turn, about a mile and a quarter a hex. It
-- models the series' standard rules, in our own words. A figure marked "chart" is from the printed
-- combat chart, "recalled" is from memory and unchecked, and "house" is our own choice.

rules:about({ name = "gcacw", version = "1.0.0" })

require("terrain") -- The terrain chart.
require("counters") -- Kinds of unit, and their fields.
require("asking") -- No rules: the ways in which a side is asked.
require("units") -- GC-1 to GC-10: units and leaders.
require("zones") -- GC-11 to GC-14: zones of control.
require("turn") -- GC-15, GC-16: the turn and leader transfer.
require("attachment") -- GC-17 to GC-20.
require("cycle") -- GC-21 to GC-24: the action cycle.
require("marches") -- GC-25 to GC-36: marches and leader activation.
require("movement") -- GC-37 to GC-43.
require("rivers") -- GC-44 to GC-47: rivers and rain.
require("attacks") -- GC-48 to GC-53: attacks and assaults.
require("modifiers") -- GC-54 to GC-68: combat modifiers.
require("results") -- GC-69 to GC-77: the combat chart.
require("retreats") -- GC-78 to GC-82: retreat and rout.
require("cavalry") -- GC-83 to GC-86: cavalry retreat.
require("recovery") -- GC-87 to GC-95: demoralization, entrenchment and recovery.
require("checks") -- No rules: what is odd about a set-up.
require("overlays") -- No rules: zones and command, drawn on the map.
require("aids") -- No rules: the combat chart, laid out for the chart viewer.
require("advice") -- No rules: how the computer plays.

-- These are asked again and again about the same position.
for _, name in ipairs({
  "weather",
  "troops",
  "leaders",
  "occupied_by",
  "own_zone",
  "full_zone",
  "command_barriers",
  "command_radius",
  "commanded",
  "crowds",
  "reach",
  "works",
}) do
  rules:remember(name)
end
