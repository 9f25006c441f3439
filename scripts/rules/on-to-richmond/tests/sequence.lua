-- The sequence of play, and the calendar.

local peninsula = require("peninsula")

-- A script that notes the phases of each turn, by their numbers and letters on the printed chart.
local NOTE_PHASES = [[
  local NUMBERS = {
    union_invasion = "1", random_events = "2", leader_transfer = "3", off_map_movement = "4",
    county_control = "5", gunboats = "6", attachment = "7", initiative = "8A", activation = "8B",
    recovery = "9", strategic = "A", reinforcement = "B", valley = "C", virginia = "D",
    norfolk = "E", siege_artillery = "F", depot = "G", supply_status = "H", ammunition = "I",
    posture = "J", reorganization = "K", a_p_hill = "L", victory_points = "M", end_game = "N",
    turn_indication = "11",
  }
  rules:on("phase_start", function(g, name, side)
    if NUMBERS[name] and side ~= "confederate" then
      local key = "turn " .. g.turn
      g.vars[key] = (g.vars[key] and g.vars[key] .. " " or "") .. NUMBERS[name]
    end
  end)
]]

test("OR-1, OR-2 (case 1): only turn 1 has the invasion, and off-map moves start on 4", function()
  local t = peninsula.setup({ units = { { id = "U5", at = "S5815" } }, lua = NOTE_PHASES })
  local played = t:skip_to({ turn = 5 }, { "peninsula" }):position().vars
  expect(played["turn 1"], "1 2 3 5 6 7 8A 8B 9 11")
  expect(played["turn 3"], "2 3 5 6 7 8A 8B 9 11")
  expect(played["turn 4"], "2 3 4 5 6 7 8A 8B 9 11")
end)

test("OR-2, OR-3 (case 2): every seventh turn has the segments that are due", function()
  local sixes = {} -- So that no roll ends the game early.
  for index = 1, 1000 do
    sixes[index] = 6
  end
  local t = peninsula.setup({
    units = {
      { id = "porter", side = "union", manpower = 9, box = "fort-monroe" },
      { id = "porter-corps", side = "union", kind = "corps-leader", held = true },
    },
    dice = sixes,
    lua = NOTE_PHASES,
  })
  t:skip_to({ turn = 49, side = "union", kind = "reorganize" }, { "peninsula" }):give("reorganize")
  local played = t:skip_to("end of game"):position().vars

  local after_recovery = {
    [7] = "A B F G H I J M 11",
    [14] = "A B D E F G H I J M 11",
    [21] = "A B D E F G H I J M 11",
    [28] = "A B D E F G H I J M 11",
    [35] = "A B C D E F G H I J M 11",
    [42] = "A B C D E F G H I J K M 11",
    [49] = "A B C D E F G H I J K L M 11",
    [56] = "A B C D E F G H I J M 11",
    [63] = "A B C D E F G H I J M 11",
    [70] = "A B C D E F G H I J M 11",
    [77] = "A B C D E F G H I J M 11",
    [84] = "A B C D E F G H I J M 11",
    [91] = "A B C D E F G H I J M N 11",
    [98] = "A B C D E F G H I J M N 11",
    [105] = "A B C D E F G H I J M N 11",
    [112] = "A B C D E F G H I J M N", -- OR-90: no turn follows the last.
  }
  for turn = 4, 112 do
    local phases = "2 3 4 5 6 7 8A 8B 9 " .. (after_recovery[turn] or "11")
    expect(played["turn " .. turn], phases, "turn " .. turn)
  end
end)

test("OR-4 (case 3): the campaign runs from 5 April to 25 July", function()
  local t = peninsula.phase("victory_points", 49, {})
  expect(t:ask("rules.turn_title(g, 1)"), "Saturday 5 April 1862")
  expect(t:ask("rules.turn_title(g, 41)"), "Thursday 15 May 1862")
  expect(t:ask("rules.turn_title(g, 49)"), "Friday 23 May 1862")
  expect(t:ask("rules.turn_title(g, 83)"), "Thursday 26 June 1862")
  expect(t:ask("rules.turn_title(g, 112)"), "Friday 25 July 1862")
end)

test("OR-4, OR-84 (case 3): turn 49 is entered in the column of May 17", function()
  local t = peninsula.phase("victory_points", 49, { owners = { union = { "Hanover County" } } })
  local filled = {}
  for _, column in ipairs(t:ask("rules.summary_columns(g)")) do
    if peninsula.summary(t, "overall", column.name) then
      filled[#filled + 1] = column.group .. " " .. column.title
    end
  end
  expect(filled, { "May 17" })
end)
