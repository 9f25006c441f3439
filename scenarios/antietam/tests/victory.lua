-- Points and victory levels: AN-11 and AN-12. The Confederates start with 20 for Sharpsburg.

-- A test may add a script of its own. This one eliminates each unit that starts off the map.
local LOSE_THE_ABSENT = [[
  rules:on("game_start", function(g)
    for _, unit in ipairs(g:units({ status = "waiting" })) do
      g:eliminate(unit)
    end
  end)
]]

---A finished game, in which each side lost so much strength and these units stood on the map.
local function game_after(losses, units)
  units = units or {}
  table.insert(units, { id = "U99", at = "2822" })
  for side, strength in pairs(losses) do
    table.insert(units, { id = side .. " losses", side = side, strength = strength })
  end
  return setup({ units = units, lua = LOSE_THE_ABSENT }):skip_to("end of game")
end

local function verdict(t)
  return { winner = t:result().winner, level = t:result().level }
end

test("W-43, AN-11, AN-12: losses and the town decide the level", function()
  local t = game_after({ union = 15, confederate = 10 })
  expect(t:position().score, { union = 10, confederate = 35 })
  expect(verdict(t), { winner = "confederate", level = "Substantive" })

  t = game_after({ union = 40, confederate = 10 })
  expect(t:position().score, { union = 10, confederate = 60 })
  expect(verdict(t), { winner = "confederate", level = "Decisive" })

  t = game_after({})
  expect(t:position().score, { union = 0, confederate = 20 })
  expect(verdict(t), { winner = "confederate", level = "Marginal" })

  -- The Union holds half of the town.
  t = game_after({}, { { id = "U1", at = "1612" }, { id = "U2", at = "1613" } })
  expect(t:position().score, { union = 10, confederate = 10 })
  expect(verdict(t), { level = "Draw" })
end)

test("AN-12: each level starts at its lead", function()
  local function after(losses)
    return verdict(game_after(losses))
  end
  expect(after({ confederate = 11 }), { level = "Draw" })
  expect(after({ confederate = 10 }), { winner = "confederate", level = "Marginal" })
  expect(after({ union = 4 }), { winner = "confederate", level = "Marginal" })
  expect(after({ union = 5 }), { winner = "confederate", level = "Substantive" })
  expect(after({ union = 24 }), { winner = "confederate", level = "Substantive" })
  expect(after({ union = 25 }), { winner = "confederate", level = "Decisive" })
  expect(after({ confederate = 30 }), { winner = "union", level = "Marginal" })
end)

test("AN-12: a game stopped early is scored as it stands", function()
  expect(verdict(setup():stop()), { winner = "confederate", level = "Marginal" })
end)
