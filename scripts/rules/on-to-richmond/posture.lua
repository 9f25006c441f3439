-- 10J. The Union's posture, and the command points that pay for it.

local PASSIVE, ACTIVE = 0, 1

-- OR-76 (the figures are stand-ins).
rules:declare("tracks", {
  {
    name = "command_points",
    title = "Union command points",
    help = "Gained week by week, and spent on an Active posture (OR-77, a stand-in).",
    max = 6,
    default = 2,
  },
  {
    name = "posture",
    title = "Union posture",
    help = "While Passive, the initiative die limits each leader's orders (OR-41, a stand-in).",
    steps = { "Passive", "Active" },
  },
})

-- OR-77 (house). The points for each week and for a first capture in it, and the price of Active.
local POSTURE = rules:chart("posture", { weekly = 1, new_county = 1, active = 3 })

rules:wrap("is_passive", function(inner, g, side)
  return inner(g, side) and g:track("posture") == PASSIVE
end)

rules:on("game_start", function(g)
  for _, county in ipairs(rules.counties(g, "union")) do
    g:store("on-to-richmond/counties_held")[county] = true
  end
end)

rules:on("county_taken", function(g, county, side)
  local held = g:store("on-to-richmond/counties_held")
  if side == "union" and not held[county] then
    held[county], g:store("on-to-richmond/posture").has_gained = true, true
  end
end)

---10J. OR-77 (house).
---@param g Game
function rules.posture_segment(g)
  local week = g:store("on-to-richmond/posture")
  local gain = POSTURE.weekly + (week.has_gained and POSTURE.new_county or 0)
  g:set_track("command_points", g:track("command_points") + gain)
  local points, answer = g:track("command_points"), "passive"
  week.has_gained = nil
  if points < POSTURE.active then
    local why = "An Active posture takes {} command points (stand-in), and the Union has {}."
    rules.skip(g, why, POSTURE.active, points)
  else
    local prompt = "The Union has %d command points. An Active week costs %d (stand-in)."
    answer = g:choose("union", "posture", { "active", "passive" }, {
      prompt = prompt:format(points, POSTURE.active),
      labels = { active = "Active", passive = "Passive" },
      rule = "OR-77",
      advice = function()
        return rules.advise_posture(g)
      end,
    })
  end
  local is_active = answer == "active"
  g:set_track("posture", is_active and ACTIVE or PASSIVE)
  g:set_track("command_points", points - (is_active and POSTURE.active or 0))
  local text = "The Union is {} for the next week. Command points: {}."
  g:log(text, is_active and "Active" or "Passive", g:track("command_points"))
end
