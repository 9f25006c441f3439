-- Recovery, at the end of each day.

local helpers = require("helpers")
local action, next_day, state = helpers.action, helpers.next_day, helpers.state

test("GC-92 to GC-94 (case 22): a hard day exhausts, and a day's rest restores", function()
  local t = action("union", { draw = "U5", key = { U5 = { fatigue = 4, disorganized = true } } })
  next_day(t)
  expect(
    state(t, "U5"),
    { at = "0101", manpower = 5, fatigue = 1, disorganized = true, exhausted = true }
  )
  next_day(t)
  expect(state(t, "U5"), { at = "0101", manpower = 5, fatigue = 0 })
end)

test("GC-93 (case 22): a unit at fatigue 2 stays exhausted", function()
  local t = action("union", { draw = "U6", key = { U6 = { fatigue = 2, exhausted = true } } })
  next_day(t)
  expect(state(t, "U6"), { at = "0101", manpower = 6, fatigue = 0, exhausted = true })
end)

test("GC-91 (case 22): a rested unit in a breastwork starts on a fort", function()
  local t = action("union", { draw = "U7", key = { U7 = { entrenchment = "breastwork" } } })
  next_day(t)
  expect(
    state(t, "U7"),
    { at = "0101", manpower = 7, fatigue = 0, entrenchment = "unfinished-fort" }
  )
end)

test("GC-92 (case 23): the second level of demoralization takes two days to wear off", function()
  local t = action("union", { draw = "U5", key = { U5 = { fatigue = 4, demoralized = 2 } } })
  next_day(t)
  expect(
    state(t, "U5"),
    { at = "0101", manpower = 5, fatigue = 1, exhausted = true, demoralized = 1 }
  )
  next_day(t)
  expect(state(t, "U5"), { at = "0101", manpower = 5, fatigue = 0 })
end)
