-- Victory points, and the result.

local peninsula = require("peninsula")
local points, summary = peninsula.points, peninsula.summary

test("OR-80, OR-82 (case 20): the Virginia's 15 count only in the week that she is lost", function()
  local t = peninsula.phase("virginia", 42, {
    units = { { id = "Virginia", side = "confederate", kind = "ironclad", box = "norfolk" } },
    owners = { union = { "Hanover County", "York County", "Gloucester County", "norfolk" } },
    params = { phases = "virginia victory_points" },
    dice = { 1 }, -- She is scuttled.
  })
  t:skip_to({ turn = 56, kind = "before" })
  expect(summary(t, "points week", 6), 23)
  expect(summary(t, "points week", 7), 8)
  expect(points(t), 23 + 8)
end)

test("OR-80, OR-81 (case 21): Henrico and Richmond score by where the infantry stands", function()
  local function week(owner, hex)
    return points(peninsula.phase("victory_points", 7, {
      units = { { id = "U5", at = hex } },
      owners = { [owner] = { "Henrico County" } },
    }))
  end
  expect(week("union", "N0627"), 115, "in the objective")
  expect(week("union", "N0728"), 65, "in Rocketts")
  expect(week("union", "N0727"), 50, "outside the city")
  expect(week("confederate", "N0627"), 15, "without the county")
end)

---The Union has 110 points, and has lost 46 manpower to the Confederates' 60.
local function after_losses()
  return peninsula.phase("victory_points", 7, {
    units = {
      { id = "U50", box = "fort-monroe" },
      { id = "C70", at = "S5711" },
      { id = "Depot", side = "union", kind = "depot", at = "S5810" },
    },
    start = { scores = { union = { Earlier = 110 } } },
    params = { manpower_cap = 70 },
    lua = [[
      rules:on("game_start", function(g)
        rules.lose(g, g:unit("C70"), 60)
        rules.lose(g, g:unit("U50"), 46)
      end)
    ]],
  })
end

test("OR-83, OR-89 (case 22): Overall VP count both sides' losses", function()
  local t = after_losses()
  expect_part(t:log(), "stand-in")
  expect(summary(t, "union total", 1), 46)
  expect(summary(t, "confederate total", 1), 60)
  expect(summary(t, "points total", 1), 110)
  expect(summary(t, "overall", 1), 124)
  expect(points(t), 124)
  expect_part(t:stop():result(), { winner = "union", level = "Marginal" })
end)

test("OR-82, OR-89 (case 22): a depot that is overrun costs 15, and turns the result", function()
  local t = after_losses():skip_to({ kind = "action", side = "confederate" })
  t:dice(6):give("march C70", "move C70 S5810")
  expect(points(t), 109)
  expect_part(t:stop():result(), { winner = "confederate", level = "Marginal" })
end)
