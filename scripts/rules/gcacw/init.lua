-- Great Campaigns of the American Civil War: a day a turn, about a mile and a quarter a hex. It
-- models the series' standard rules, in our own words. docs/gcacw.md says which figures come from
-- the printed chart, which are recalled, and which are house rules.

require("terrain") -- The terrain chart.
require("counters") -- Kinds of unit, and their fields.
