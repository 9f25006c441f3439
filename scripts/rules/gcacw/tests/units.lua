-- Combat values, and merging units.

local helpers = require("helpers")
local combat_value, state = helpers.combat_value, helpers.state

test("GC-3, GC-4 (case 1): disorder takes about a third off a unit's combat value", function()
  for _, case in ipairs({
    { manpower = 1, disorganized = 0.5 },
    { manpower = 2, disorganized = 1 },
    { manpower = 3, disorganized = 2 },
    { manpower = 4, disorganized = 3 },
    { manpower = 7, disorganized = 5 },
    { manpower = 14, disorganized = 10 },
    { manpower = 21, disorganized = 14 },
  }) do
    local t = setup({
      draw = "Steady Shaken",
      key = {
        Steady = { side = "union", manpower = case.manpower },
        Shaken = { side = "union", manpower = case.manpower, disorganized = true },
      },
    })
    expect(combat_value(t, "Steady"), case.manpower)
    expect(combat_value(t, "Shaken"), case.disorganized, "manpower " .. case.manpower)
  end
end)

test("GC-17, GC-18 (case 24): a merge adds the manpower, and takes the worse states", function()
  local t = setup({
    draw = "U15+U6",
    key = { U6 = { fatigue = 1, disorganized = true } },
    params = { manpower_cap = 21 },
  })
  t:give("merge U6")
  expect(state(t, "U15"), { at = "0101", manpower = 21, fatigue = 1, disorganized = true })
  expect(combat_value(t, "U15"), 14)
end)

test("GC-17 (case 24): a merge may not pass the cap on manpower", function()
  local t = setup({ draw = "U15+U7", params = { manpower_cap = 21 } })
  expect(t:refusal("merge U7"), "GC-17")
end)
