-- Blue & Gray: brigade-level battles of the American Civil War. It models the standard rules of
-- SPI's 1975 system, in our own words. "House rule" marks a choice of ours where they are silent.

rules:about({ name = "blue-and-gray", version = "1.0.0" })

require("turns") -- BG-1 to BG-4: units and the turn.
require("terrain") -- The terrain chart.
require("movement") -- BG-5 to BG-13.
require("zones") -- BG-14 to BG-19: zones of control.
require("battles") -- BG-20 to BG-28: who must fight.
require("odds") -- BG-29 to BG-34.
require("results") -- BG-35 to BG-37.
require("retreats") -- BG-38 to BG-46: retreat, displacement and advance.
require("artillery") -- BG-47 to BG-56.
require("night") -- BG-57 to BG-61: night and Attack Effectiveness.
require("reinforcements") -- BG-62 to BG-65: entering and leaving the map.
require("victory") -- BG-66 to BG-68.
require("checks") -- No rules: what is odd about a set-up.
require("overlays") -- No rules: zones and sight, drawn on the map.
require("aids") -- No rules: the combat table, laid out for the chart viewer.
require("advice") -- No rules: what the editor and the computer ask about them.

-- These are asked very often. One that a mod makes look at more than the map is no longer spared.
for _, name in ipairs({
  "enemy_zone",
  "enemy_hexes",
  "unsafe_hexes",
  "unattacked_hexes",
  "unspent_hexes",
  "in_contact",
  "crossing_multiplier",
  "check_sight",
  "is_land",
  "is_night",
  "odds_column",
}) do
  rules:remember(name, "map")
end
rules:remember("free_reach", "unit")
