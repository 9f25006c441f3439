-- What most games need, whatever their rules. It is loaded before every rule set.

require("defaults")
require("objectives")
require("events") -- Before reinforcements, so that a turn's events can bring them in.
require("reinforcements")
require("deployment")
require("cups")
require("counters")
require("victory")
require("resume")
require("overlays")
