-- Skirmish: squads and mortars, at about fifty metres to a hex. It models no published game.
-- It shows heights, sight, facing, hidden units, counters with two faces and chits in a cup.

rules:about({ name = "skirmish", version = "1.0.0" })

require("pieces") -- The map and the counters.
require("turn") -- SK-1 to SK-3: the cup.
require("movement") -- SK-4 to SK-8.
require("sight") -- SK-9 to SK-11: sight and hiding.
require("fire") -- SK-12 to SK-16.
require("fresh_troops") -- SK-17, SK-18: stragglers and reserves.
