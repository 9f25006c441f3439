-- At Antietam, the columns roll in this order: Smith's, with Hancock and Irwin, is due on turn 4,
-- Slocum's, with Torbert, on turn 5, and A. P. Hill's, with Gregg, on turn 7.

---The turns on which the three columns come.
---@param position TestPosition
---@return integer[]
local function turns(position)
  position.scenario = "antietam"
  local t, found = setup(position), {}
  for index, id in ipairs({ "u-hancock", "u-torbert", "c-gregg" }) do
    found[index] = t:ask("g:unit('" .. id .. "').arrives.turn")
  end
  return found
end

test("RR-1: a column keeps together, and keeps its entry hex", function()
  local t = setup({ scenario = "antietam", dice = { 4, 2, 2 } })
  expect(t:ask("g:unit('u-irwin').arrives.turn"), 6)
  expect(t:ask("g:unit('u-irwin').arrives.at"), { "2803" })
end)

test("RR-1: a column that is due after the last turn does not roll", function()
  expect(turns({ turns = 6, dice = { 1, 1, 1 } }), { 3, 4, 7 })
end)

test("RR-2: a die of four faces runs from one turn early to two late", function()
  expect(turns({ dice = { 1, 2, 4 } }), { 3, 5, 9 })
end)

test("RR-2: with both params at 0, the schedule stands", function()
  expect(turns({ params = { most_turns_early = 0, most_turns_late = 0 } }), { 4, 5, 7 })
end)

test("RR-3: no column comes before the first turn or after the last", function()
  local params = { most_turns_early = 9, most_turns_late = 9 }
  expect(turns({ params = params, dice = { 1, 10, 19 } }), { 1, 5, 12 })
end)

test("RR-3: a late unit may enter on its new turn, and not before", function()
  local t = setup({ scenario = "mill-creek", dice = { 3 } })
  t:skip_to({ turn = 3, side = "confederate", kind = "move" })
  expect(t:refusal("move vance 1004"), "BG-62")
  t:skip_to({ turn = 4, side = "confederate", kind = "move" }):give("move vance 1004")
end)

test("the shipped battles have no problem, and one plays to its end", function()
  expect(problems({ scenario = "antietam" }), {})
  expect(problems({ scenario = "mill-creek" }), {})
  setup({ scenario = "mill-creek" }):play_out():reload()
end)
