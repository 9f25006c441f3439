-- Fire: SK-12 to SK-16. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, start_firing = helpers.start, helpers.start_firing

---What is added to the dice when B4 fires at R3.
local function modifiers(position)
  local t = start_firing(position)
  return t:odds("attack " .. t:at("R3") .. " with B4").modifiers
end

local function has_smoke(t, hex)
  return t:ask(("g:hex(%q).smoke"):format(hex))
end

test("SK-12: a unit fires as far as its range", function()
  local t = start_firing({ column = "B4 . . R3 R2" })
  expect(t:attacks(), { "attack 0304 with B4" })
  expect(t:refusal("attack 0305 with B4"), "SK-12")
end)

test("SK-12: a unit fires to its front, which includes the edges of the arc", function()
  local t = start_firing({
    units = {
      { id = "B4", at = "0404", facing = 1 },
      { id = "R1", at = "0402" }, -- Ahead.
      { id = "R2", at = "0604" }, -- Due east, on the edge.
      { id = "R3", at = "0204" }, -- Due west.
      { id = "R4", at = "0605" }, -- South-east.
      { id = "R5", at = "0406" }, -- Behind.
    },
  })
  expect(t:attacks(), { "attack 0204 with B4", "attack 0402 with B4", "attack 0604 with B4" })
  expect(t:refusal("attack 0605 with B4"), "SK-12")
  expect(t:refusal("attack 0406 with B4"), "SK-12")
end)

test("SK-12: a unit needs its own sight of a target that a friend sees", function()
  local t = start_firing({ column = "Bm3 woods B4 R3" })
  expect(t:refusal("attack 0304 with Bm3"), "SK-9")
end)

test("SK-12: a hidden enemy is refused in the same words as an empty hex", function()
  local hidden = start_firing({ column = "B4 . R2+scrub R3" })
  local empty = start_firing({ column = "B4 . scrub R3" })
  expect(hidden:refusal("attack 0303 with B4"), "SK-12")
  expect({ hidden:refusal("attack 0303 with B4") }, { empty:refusal("attack 0303 with B4") })
end)

test("SK-12: a unit may fire at a hiding enemy that a friend is next to", function()
  local t = start_firing({ column = "B4 . B3 R3+woods" })
  expect(t:attacks(), { "attack 0304 with B3", "attack 0304 with B4" })
end)

test("SK-12: each unit fires once in a turn, alone, at one enemy", function()
  local t = start_firing({ column = "B4 B3 R2 R3" })
  expect(t:refusal("attack 0303 with B4,B3"), "SK-12")
  expect(t:refusal("attack 0303,0304 with B4"), "SK-12")
  expect(t:refusal("attack 0302 with B4"), "SK-12")
  t:dice(1, 1):give("attack 0303 with B4")
  expect(t:refusal("attack 0304 with B4"), "SK-12")
  expect(t:refusal("attack 0303 with B3"), nil)
  t:skip_to({ turn = 2, side = "blue", kind = "attack" })
  expect(t:refusal("attack 0304 with B4"), nil)
end)

test("SK-13: fire from above adds 1, however high", function()
  expect(modifiers({ column = "B4 . R3", heights = { 3 } }), { fire = 4, ["from above"] = 1 })
  expect(modifiers({ column = "B4 . R3", heights = { 0, 0, 1 } }), { fire = 4 })
end)

test("SK-13: fire at the next hex adds 1", function()
  expect(modifiers({ column = "B4 R3" }), { fire = 4, ["point blank"] = 1 })
end)

test("SK-13: fire from outside the target's front adds 2", function()
  for facing, flank in ipairs({ false, false, 2, 2, 2, false }) do
    local found = modifiers({ column = "B4 . R3", key = { R3 = { facing = facing } } })
    expect(found, { fire = 4, flank = flank or nil }, "facing " .. facing)
  end
end)

test("SK-13: a unit that has moved or turned takes off 1, for that turn", function()
  for _, move in ipairs({ "move B4 0302", "move B4 face 3" }) do
    local t = start({ column = "B4 . . R3" }):give(move)
    expect(t:odds("attack 0304 with B4").modifiers, { fire = 4, moved = -1 }, move)
    t:skip_to({ turn = 2, side = "blue", kind = "attack" })
    expect(t:odds("attack 0304 with B4").modifiers, { fire = 4 }, move)
  end
end)

test("SK-13: woods take off 1, a building 2, and scrub nothing", function()
  local function behind(terrain)
    return modifiers({ column = "B4 . R3+" .. terrain, key = { R3 = { spotted = true } } })
  end
  expect(behind("woods"), { fire = 4, woods = -1 })
  expect(behind("building"), { fire = 4, building = -2 })
  expect(behind("scrub"), { fire = 4 })
end)

test("SK-13: a wall covers only against fire that enters the target's hex over it", function()
  for hexside, cover in pairs({
    ["0302/0303"] = -1,
    ["0303/0302"] = -1,
    ["0301/0302"] = false,
    ["0303/0304"] = false,
  }) do
    local found = modifiers({ column = "B4 . R3", map = { hexsides = { wall = { hexside } } } })
    expect(found, { fire = 4, ["wall or bank"] = cover or nil }, hexside)
  end
end)

test("SK-13: a bank covers only its high side", function()
  for hexside, cover in pairs({ ["0303/0302"] = -1, ["0302/0303"] = false }) do
    local found = modifiers({ column = "B4 . R3", map = { hexsides = { bank = { hexside } } } })
    expect(found, { fire = 4, ["wall or bank"] = cover or nil }, hexside)
  end
end)

test("SK-13: through a corner, the better of the two hexsides counts", function()
  for _, walls in ipairs({ { "0201/0302" }, { "0202/0302" }, { "0201/0302", "0202/0302" } }) do
    local found = modifiers({ draw = ". . . \n B4 . R3", map = { hexsides = { wall = walls } } })
    expect(found, { fire = 4, ["wall or bank"] = -1 }, table.concat(walls, " "))
  end
end)

test("SK-14: the odds are those of two dice", function()
  local t = start_firing({ column = "B4 B1 . R3" })
  -- With 4 added, 6 to 9 hit and 10 to 12 rout. With 1 added, 9 to 12 hit.
  expect(t:odds("attack 0304 with B4").outcomes, { miss = 10 / 36, hit = 20 / 36, rout = 6 / 36 })
  expect(t:odds("attack 0304 with B1").outcomes, { miss = 26 / 36, hit = 10 / 36 })
  expect(t:odds("attack 0304 with B4").summary, "Two dice +4, to make 10")
end)

test("SK-14: a total of 10 is a hit and 14 two, and each scores 1", function()
  for _, case in ipairs({
    { dice = { 2, 3 }, at = "0303", points = 0 },
    { dice = { 3, 3 }, at = "0303", points = 1 },
    { dice = { 4, 5 }, at = "0303", points = 1 },
    { dice = { 5, 5 }, at = "eliminated", points = 2 },
  }) do
    local t = start_firing({ column = "B4 . R3" })
    t:dice(case.dice[1], case.dice[2], 1):give("attack 0303 with B4")
    local found = { t:at("R3"), t:unit("R3").reduced, (t:score("blue")) }
    expect(found, { case.at, case.points > 0, case.points }, table.concat(case.dice, " and "))
  end
end)

test("SK-14: a counter that is turned over fires with its back", function()
  local t = start_firing({ column = "B4 . R3", key = { R3 = { weak_fire = 2 } } })
  t:dice(3, 3):give("attack 0303 with B4", "end")
  expect(t:odds("attack 0301 with R3").modifiers, { fire = 2 })
  expect(t:unit("R3").fire, 3)
end)

test("SK-14: a reduced unit is eliminated by a hit, and a rout scores no more", function()
  for _, die in ipairs({ 3, 6 }) do
    local t = start_firing({ column = "B4 . R3", key = { R3 = { reduced = true } } })
    t:dice(die, die):give("attack 0303 with B4")
    expect({ t:at("R3"), (t:score("blue")) }, { "eliminated", 1 })
  end
end)

test(
  "SK-15: a mortar is taken with its hex, and acts with its captor from the next turn",
  function()
    local t = start_firing({
      column = "B4 Rm3 . . R3",
      key = { B4 = { formation = "Left" }, Rm3 = { facing = 4 } },
      objectives = { { at = { "0302" }, points = 3 } },
    })
    t:dice(6, 6):give("attack 0302 with B4")
    expect_part(t:unit("Rm3"), { side = "blue", formation = "Left", at = "0302", reduced = true })
    expect({ t:score("blue"), (t:score("red")) }, { 2 + 3, 0 })
    expect_part(t:decision(), { side = "red", movers = { "R3" } })
    t:skip_to({ turn = 2, side = "blue" })
    expect(t:decision().movers, { "B4", "Rm3" })
    expect(t:give("end"):attacks(), { "attack 0305 with Rm3" })
  end
)

test("SK-15: nothing else is taken: not a squad, nor from afar, nor by a first hit", function()
  for _, case in ipairs({
    { column = "B4 R3", id = "R3", die = 6, status = "eliminated" },
    { column = "B4 . Rm3", id = "Rm3", die = 6, status = "eliminated" },
    { column = "B4 Rm3", id = "Rm3", die = 3, status = "on_map" },
  }) do
    local t = start_firing({ column = case.column })
    t:dice(case.die, case.die):give("attack " .. t:at(case.id) .. " with B4")
    expect_part(t:unit(case.id), { side = "red", status = case.status }, case.column)
  end
end)

test("SK-16: a mortar's shot leaves smoke even if it misses, and a squad's does not", function()
  local t = start_firing({ column = "Bm3 B4 . R3" })
  expect(has_smoke(t:dice(1, 1):give("attack 0304 with B4"), "0304"), false)
  expect(t:odds("attack 0304 with Bm3").modifiers, { fire = 3 })
  expect(has_smoke(t:dice(1, 1):give("attack 0304 with Bm3"), "0304"), true)
end)

test("SK-16: smoke covers its hex and hides what is behind, until the turn ends", function()
  local t = start_firing({ column = "Bm3 B4 . R3 R2" })
  expect(helpers.sees(t, "blue", "R2"), true)
  t:dice(1, 1):give("attack 0304 with Bm3")
  expect(t:odds("attack 0304 with B4").modifiers, { fire = 4, smoke = -1 })
  expect({ helpers.sees(t, "blue", "R2"), t:attacks() }, { false, { "attack 0304 with B4" } })
  t:skip_to({ turn = 2 })
  expect({ has_smoke(t, "0304"), helpers.sees(t, "blue", "R2") }, { false, true })
end)

test("SK-16: smoke that the scenario paints stays", function()
  local map = { fields = { smoke = { ["true"] = { "0303" } } } }
  local t = start_firing({ column = "Bm3 . R3", map = map })
  t:dice(1, 1):give("attack 0303 with Bm3"):skip_to({ turn = 2 })
  expect(has_smoke(t, "0303"), true)
end)
