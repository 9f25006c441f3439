-- Bombardment by gunboats.

local peninsula = require("peninsula")

local function gunboat(id, zone)
  return { id = id, side = "union", kind = "gunboat", box = zone }
end

test("OR-37, OR-38 (case 16): a D disorganizes all, and a second one costs 1", function()
  local t = peninsula.phase("gunboats", 2, {
    units = {
      gunboat("Galena", "james-east"),
      gunboat("Aroostook", "james-east"),
      { id = "C5", at = "S4815", entrenchment = "fort" },
      { id = "C6", at = "S4815", disorganized = true },
    },
    markers = { battery = { "S4815" } },
  })
  t:dice(4):give("bombard Galena") -- Clear ground is +2, and the fort and the battery -1 each.
  expect_part(t:log(), ": D.")
  expect_part(t:unit("C5"), { manpower = 5, disorganized = true })
  expect_part(t:unit("C6"), { manpower = 6, disorganized = true })

  t:dice(4):give("bombard Aroostook")
  expect_part(t:decision(), { turn = 2, side = "confederate", kind = "loss" })
  t:give("C5")
  expect(t:unit("C5").manpower, 4)
  expect(t:unit("C6").manpower, 6)
  expect(peninsula.points(t), 1)
end)

test("OR-37 to OR-39 (case 16): a 5 on rolling ground is 1D, which costs only 1", function()
  local t = peninsula.phase("gunboats", 2, {
    units = { gunboat("Galena", "chesapeake"), { id = "C5", at = "N5632", disorganized = true } },
  })
  t:dice(5):give("bombard Galena")
  expect_part(t:log(), ": 1D.")
  expect(peninsula.state(t, "C5"), { at = "N5632", manpower = 4, fatigue = 0, disorganized = true })
end)
