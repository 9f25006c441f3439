-- In a drawing, U4 is a Union unit of strength 4, and C2 a Confederate one.

---A game with the Union's source in 0101, and the Confederates' in 0601.
---@param draw string
---@param params? table
---@return TestGame
local function game(draw, params)
  local areas = { ["union-supply"] = { "0101" }, ["confederate-supply"] = { "0601" } }
  return setup({ rules = "blue-and-gray", draw = draw, map = { areas = areas }, params = params })
end

---@param t TestGame
---@param side string
---@return string[]
local function sources(t, side)
  return t:ask("rules.supply_sources(g, '" .. side .. "')")
end

test("SU-1: the sources are the roads off each side's edge of the map", function()
  local t = setup({ scenario = "mill-creek" })
  expect(sources(t, "union"), { "0103" })
  expect(sources(t, "confederate"), { "1004" })
end)

test("SU-1: with no road they are the whole edge, and stay as they began", function()
  local t = setup({ rules = "blue-and-gray", draw = "U4 . . . . C2" })
  t:give("move U4 to 0401"):skip_to({ side = "confederate" })
  expect(sources(t, "union"), { "0101", "0201", "0301" })
end)

test("SU-1: a scenario's area takes their place", function()
  expect(sources(game("U4 . . . . C2"), "union"), { "0101" })
end)

test("SU-1: every unit at Antietam starts in supply", function()
  expect(setup({ scenario = "antietam" }):ask("g:units({ unsupplied = true })"), {})
end)

test("SU-2: an enemy, its zone or a river cuts a line, but a friend opens a zone", function()
  expect(game(". C2 . . U4 ."):unit("U4").unsupplied, true)
  expect(game("C2 . . . U4 ."):unit("U4").unsupplied, true)
  expect(game(". river . U4 . C2"):unit("U4").unsupplied, true)
  expect(game(". . . . U4 .\nriver C2 river river river river"):unit("U4").unsupplied, true)
  expect(game(". U1 . . U4 .\nriver C2 river river river river"):unit("U4").unsupplied, false)
end)

test("SU-2: a line may be limited to some movement points", function()
  expect(game(". forest U4 . . C2", { supply_range = 4 }):unit("U4").unsupplied, false)
  expect(game(". forest U4 . . C2", { supply_range = 3 }):unit("U4").unsupplied, true)
end)

test("SU-3: an unsupplied unit moves, attacks and defends at half", function()
  expect(game(". river U4 . . . . . . C2"):reach("U4"), { "0401", "0501", "0601" })
  expect(game(". river . . U8 C2"):odds("attack 0601 with U8").summary, "4 to 2: 2-1")
  expect(game(". U6 C3 river . ."):odds("attack 0301 with U6").summary, "6 to 1.5: 4-1")
end)

test("SU-3: a unit that regains its line is supplied from the next phase", function()
  local t = game(". . . U4 . C2", { supply_range = 2 })
  expect(t:unit("U4").unsupplied, true)
  t:give("move U4 0301"):skip_to({ side = "confederate" })
  expect(t:unit("U4").unsupplied, false)
end)

test("the overlay shows the line of the unit pointed at", function()
  local show = "rules.supply_overlay(g, g:hex('0301'), g:unit('U4'))[3]"
  expect(game(". . U4 . . C2"):ask(show).hexes, { "0201", "0301" })
  expect(game(". river U4 . . C2"):ask(show).title, "Cut off")
end)

test("the shipped battles have no problem, and one plays to its end", function()
  expect(problems({ scenario = "antietam" }), {})
  expect(problems({ scenario = "mill-creek" }), {})
  setup({ scenario = "mill-creek" }):play_out():reload()
end)
