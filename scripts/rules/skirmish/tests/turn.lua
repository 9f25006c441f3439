-- The cup, and whole games: SK-1 to SK-3. `helpers.lua` says how to read a drawing.

local helpers = require("helpers")
local start, count = helpers.start, helpers.count

---Three formations, out of each other's range. The chits go in as Left, Right and Red.
local function three_formations(dice, seed)
  return start({
    units = {
      { id = "B1", at = "0101", formation = "Left" },
      { id = "B2", at = "0301", formation = "Left" },
      { id = "B3", at = "0501", formation = "Right" },
      { id = "R1", at = "0108" },
      { id = "R2", at = "0308" },
    },
    dice = dice,
    seed = seed,
  })
end

test("SK-1: each formation has a chit, and a side's other units share one", function()
  local t = three_formations({ 1 })
  expect(t:ask("rules.status(g)"), { "Acting: Left", "In the cup: Right, Red" })
  expect(three_formations({ 3 }):decision().movers, { "R1", "R2" })
end)

test("SK-1: formations of one name on two sides have a chit each", function()
  local t = start({
    column = "B3 . . . . R3",
    key = { B3 = { formation = "First" }, R3 = { formation = "First" } },
  })
  expect(t:decision().movers, { "B3" })
  expect_part(t:give("end"):decision(), { turn = 1, side = "red", movers = { "R3" } })
end)

test("SK-1: a formation with no unit left on the map gets no chit", function()
  local t = helpers.start_firing({
    column = "B4 . R3 . . R2",
    key = { R3 = { formation = "Pickets" } },
  })
  t:dice(6, 6):give("attack 0303 with B4"):dice(1, 1):skip_to({ turn = 2 })
  expect(t:ask("rules.status(g)"), { "Acting: Blue", "In the cup: Red" })
end)

test("SK-2: only the formation that is drawn may move", function()
  local t = three_formations({ 1 })
  expect_part(t:decision(), { side = "blue", kind = "move", movers = { "B1", "B2" } })
  expect(t:refusal("move B3 0502"), "SK-2")
end)

test("SK-2: only the formation that is drawn may fire", function()
  local t = helpers.start_firing({
    column = "B3 B4 . R3",
    key = { B4 = { formation = "Support" } },
  })
  expect(t:attacks(), { "attack 0304 with B3" })
  expect(t:refusal("attack 0304 with B4"), "SK-2")
end)

test("SK-2: a formation moves and then fires, before the next is drawn", function()
  local t = start({ column = "B3 . R3" })
  for _, side in ipairs({ "blue", "red" }) do
    for _, kind in ipairs({ "move", "attack" }) do
      expect_part(t:decision(), { turn = 1, side = side, kind = kind })
      t:give("end")
    end
  end
end)

test("SK-2: a chit is not put back", function()
  local t = three_formations({ 2, 2 }) -- The second of three, and then the second of two.
  for _, movers in ipairs({ { "B3" }, { "R1", "R2" }, { "B1", "B2" } }) do
    expect_part(t:decision(), { turn = 1, movers = movers })
    t:give("end")
  end
end)

test("SK-3: the turn ends when the cup is empty, so each formation acts once in it", function()
  for seed = 1, 3 do
    local t = three_formations({}, seed):skip_to("end of game")
    for _, name in ipairs({ "Left", "Right", "Red" }) do
      expect(count(t:log(), "The chit of " .. name .. " is drawn."), 10, name)
    end
  end
end)

test("a game reloads from its save, with its cup, facings and smoke", function()
  local t = start({ column = "Bm3 . . R3" }):give("move Bm3 0302 face 3")
  t:dice(4, 4):give("attack 0304 with Bm3")
  local position, status = t:position(), t:ask("rules.status(g)")
  t:reload()
  expect({ t:position(), t:ask("rules.status(g)") }, { position, status })
  expect(t:ask([[g:hex("0304").smoke]]), true)
  expect(t:skip_to({ turn = 2 }):ask([[g:hex("0304").smoke]]), false)
end)

test("random games end, and replay", function()
  for seed = 1, 5 do
    expect(helpers.start_in_hills(seed):play_out("random"):reload():result() ~= nil, true)
  end
end)
