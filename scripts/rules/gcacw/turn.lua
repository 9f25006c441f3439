-- 3. The turn, and leader transfer.

local lists = require("std.lists")

-- GC-16.
local TRANSFER = rules:chart("leader_transfer", { hexes = 10 })

-- GC-15 (recalled). The core then advances the turn. GC-16 and GC-17 have the Union go first: here
-- it is whichever side the scenario lists first (house).
rules:sequence({
  { name = "random_events", title = "Random events", step = "random_events" },
  { name = "leader_transfer", each_side = true, step = "leader_transfer" },
  { name = "attachment", each_side = true, step = "attachment" },
  {
    name = "action_cycle",
    repeat_until = "both_passed",
    phases = {
      { name = "initiative", title = "Action cycle", step = "initiative" },
      { name = "activation", title = "Action cycle", step = "activation" },
    },
  },
  { name = "recovery", step = "recovery" },
})

---GC-16. A leader may go up to ten hexes, as a line of command would, to one of his own units.
---@param g Game
---@param leader Unit
---@return Reach|Refusal
function rules.transfer_reach(g, leader)
  if leader.transferred then
    return refuse("GC-16", "{} has already transferred in this turn.", leader)
  end
  local homes = lists.hexes_of(rules.subordinates(leader, rules.troops(g, leader.side)))
  local barred = refuse("GC-9", "A leader cannot pass the enemy, or a full zone of control.")
  local alone = refuse("GC-16", "{} may transfer only to one of his own units.", leader)
  return rules.check_held(g, leader)
    or g:reach({
      unit = leader,
      points = TRANSFER.hexes,
      class = "command " .. rules.weather(g),
      rule = "GC-16",
      closed = { { area = rules.command_barriers(g, leader.side), refusal = barred } },
      no_end = { { area = g:everywhere():minus(g:area(homes)), refusal = alone } },
    })
end

---One step of the Leader Transfer phase (GC-16).
---@param g Game
---@param side Side
---@return boolean again
function rules.leader_transfer(g, side)
  local leaders = rules.leaders(g, side)
  local able = lists.filter(leaders, function(leader)
    local reach = rules.reach(g, leader)
    return not reach.rule and reach:any()
  end)
  local move = #able > 0
    and g:choose(side, "leader_transfer", { g:moves(able), "end" }, {
      prompt = "Transfer a leader to another of his units.",
      labels = { ["end"] = "End transfers" },
      rule = "GC-16",
      advice = function()
        return rules.advise_transfer(g, able), "end"
      end,
    })
  if move and move ~= "end" then
    move.unit.transferred = true
    g:log("{} transfers to {}.", move.unit, move.to)
    g:move(move.unit, move.to, "transfer")
    return true
  end
  if #able == 0 and #g:units({ side = side, transferred = true }) == 0 then
    rules.skip(g, "No {} leader has another unit to transfer to.", rules.side_title(side))
  end
  for _, leader in ipairs(leaders) do
    leader.transferred = false
  end
  return false
end
