-- Odds and the combat table: BG-29 to BG-35. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, odds = helpers.start, helpers.odds

---Two units of these strengths, U in 0303 and C in 0304, with U about to attack.
local function duel(attack, defence)
  return start({
    units = {
      { id = "U", strength = attack, at = "0303" },
      { id = "C", strength = defence, at = "0304" },
    },
  })
end

local SIX_AGAINST_THREE = [[
  .  .  .
  .  .  .
  .  .  U6
  .  .  C3
]]

test("W-11, BG-30: rough and town double the defender", function()
  local function odds_with(terrain)
    local t = start({ draw = SIX_AGAINST_THREE, map = { terrain = terrain } })
    return odds(t, "attack 0304 with U6")
  end
  expect(odds_with({ forest = "0304" }), "6 to 3: 2-1")
  expect(odds_with({ rough = "0304" }), "6 to 6: 1-1")
  expect(odds_with({ town = "0304" }), "6 to 6: 1-1")
  expect(odds_with({ ["rough-forest"] = "0304" }), "6 to 6: 1-1")
  expect(odds_with({ rough = "0303" }), "6 to 3: 2-1", "the attacker's own hex")
end)

test("W-14, BG-30: each hex is doubled on its own merits", function()
  local t = start({
    draw = [[
      .  .  .        .
      .  .  .        .
      .  .  U8       C3
      .  .  C2+rough .
    ]],
  })
  expect(odds(t, "attack 0304,0403 with U8"), "8 to 7: 1-1")
end)

test("BG-30, BG-31: a town doubles against guns, but a bridge does not", function()
  local function odds_with(map)
    local t = start({
      draw = [[
        .  .  Ua6
        .  .  .
        .  .  C3
      ]],
      map = map,
    })
    return odds(t, "attack 0303 with Ua6")
  end
  expect(odds_with({ terrain = { town = "0303" } }), "6 to 6: 1-1")
  expect(odds_with({ hexsides = { creek = "0302/0303", bridge = "0302/0303" } }), "6 to 3: 2-1")
end)

test("W-13, BG-31: a crossing doubles only if every attacker in contact uses one", function()
  local bridge = { creek = "0303/0304", bridge = "0303/0304" }
  local both = { creek = { "0303/0304", "0403/0304" }, bridge = "0303/0304", ford = "0403/0304" }
  local function joined_by(unit, hexsides)
    return start({ draw = SIX_AGAINST_THREE, units = { unit }, map = { hexsides = hexsides } })
  end
  local brigade = { id = "U3", at = "0403" }
  local gun = { id = "Ua3", kind = "artillery", at = "0306" }
  expect(odds(joined_by(nil, bridge), "attack 0304 with U6"), "6 to 6: 1-1")
  expect(odds(joined_by(brigade, bridge), "attack 0304 with U6,U3"), "9 to 3: 3-1")
  expect(odds(joined_by(brigade, both), "attack 0304 with U6,U3"), "9 to 6: 1-1")
  expect(odds(joined_by(gun, bridge), "attack 0304 with U6,Ua3"), "9 to 6: 1-1")
end)

test("W-12, BG-32: doublings do not multiply", function()
  local t = start({
    draw = [[
      .  .  .
      .  .  .
      .  .  U6
      .  .  C3+town
    ]],
    map = { hexsides = { creek = "0303/0304", bridge = "0303/0304" } },
  })
  expect(odds(t, "attack 0304 with U6"), "6 to 6: 1-1")
end)

test("W-10, BG-33: odds round in the defender's favour", function()
  local attack = "attack 0304 with U"
  expect(odds(duel(13, 4), attack), "13 to 4: 3-1")
  expect(odds(duel(7, 4), attack), "7 to 4: 1-1")
  expect(odds(duel(4, 4), attack), "4 to 4: 1-1")
  expect(odds(duel(4, 5), attack), "4 to 5: 1-2")
  expect(odds(duel(4, 8), attack), "4 to 8: 1-2")
  expect(odds(duel(4, 9), attack), "4 to 9: 1-3")
  expect(odds(duel(20, 2), attack), "20 to 2: 6-1")
  expect(odds(duel(1, 9), attack), "1 to 9: 1-5")
end)

test("W-15, BG-34: the attacker may take a lower column", function()
  local t = duel(8, 2):dice(5)
  expect(t:refusal("attack 0304 with U as 5-1"), "BG-34")
  expect(t:refusal("attack 0304 with U as 3-2"), "BG-34")
  t:give("attack 0304 with U")
  expect(t:at("U"), "eliminated")
  expect(t:at("C"), "eliminated")

  t = duel(8, 2):dice(5):give("attack 0304 with U as 3-1")
  expect_part(t:decision(), { turn = 1, side = "confederate", kind = "retreat" })
end)

-- The strengths that give each column, and then a row for each face of the die.
local ATTACK = { 1, 1, 1, 1, 1, 2, 3, 4, 5, 6 }
local DEFENCE = { 5, 4, 3, 2, 1, 1, 1, 1, 1, 1 }
local TABLE = {
  { "Ar", "Ar", "Dr", "Dr", "Dr", "Dr", "De", "De", "De", "De" },
  { "Ar", "Ar", "Ar", "Dr", "Dr", "Dr", "Dr", "Dr", "De", "De" },
  { "Ar", "Ar", "Ar", "Ar", "Dr", "Dr", "Dr", "Dr", "Dr", "De" },
  { "Ae", "Ar", "Ar", "Ar", "Ar", "Dr", "Dr", "Dr", "Dr", "Dr" },
  { "Ae", "Ae", "Ar", "Ar", "Ar", "Ar", "Dr", "Ex", "Ex", "Dr" },
  { "Ae", "Ae", "Ae", "Ae", "Ar", "Ar", "Ex", "Ex", "Ex", "Ex" },
}

-- Where each result of a duel leaves the two units, and what is asked next.
local AFTER = {
  De = { at = { "0303", "eliminated" }, asked = { turn = 1, side = "union", kind = "advance" } },
  Ae = {
    at = { "eliminated", "0304" },
    asked = { turn = 1, side = "confederate", kind = "advance" },
  },
  Dr = { at = { "0303", "0304" }, asked = { turn = 1, side = "confederate", kind = "retreat" } },
  Ar = { at = { "0303", "0304" }, asked = { turn = 1, side = "union", kind = "retreat" } },
  Ex = { at = { "eliminated", "eliminated" } },
}

test("BG-35: all sixty cells of the table have their effect on the map", function()
  for die, row in ipairs(TABLE) do
    for column, result in ipairs(row) do
      local attack, defence = ATTACK[column], DEFENCE[column]
      local t = duel(attack, defence):dice(die):give("attack 0304 with U")
      local after, why = AFTER[result], ("%s at %d-%d on a %d"):format(result, attack, defence, die)
      expect({ t:at("U"), t:at("C") }, after.at, why)
      if after.asked then
        expect_part(t:decision(), after.asked, why)
      end
    end
  end
end)

test("BG-35: the chances shown are those of the table", function()
  for column, attack in ipairs(ATTACK) do
    local chances = {}
    for _, row in ipairs(TABLE) do
      chances[row[column]] = (chances[row[column]] or 0) + 1 / 6
    end
    local t = duel(attack, DEFENCE[column])
    expect(t:odds("attack 0304 with U").outcomes, chances, attack .. "-" .. DEFENCE[column])
  end
end)
