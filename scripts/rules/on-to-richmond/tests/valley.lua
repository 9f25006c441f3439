-- Jackson's offensives in the Valley, and the release of McDowell's corps.

local peninsula = require("peninsula")

---The Valley Segment. A case has the Confederate manpower in the `valley` and on the
---`rappahannock`, the `track` before it drops by 1, the other `units`, and any `dice`.
local function segment(case)
  local units = { table.unpack(case.units) }
  for _, box in ipairs({ "valley", "rappahannock" }) do
    if case[box] then
      table.insert(units, { id = "Confederate " .. box, manpower = case[box], box = box })
    end
  end
  return peninsula.phase("valley", 35, {
    units = units,
    tracks = { valley = case.track or 0 },
    params = { manpower_cap = 50 },
    dice = case.dice,
  })
end

local JACKSON = { { id = "jackson", side = "confederate", kind = "corps-leader", box = "valley" } }

test("OR-56 to OR-58 (case 17): 24 manpower win a substantive victory on a 2", function()
  local t = segment({ valley = 24, units = JACKSON }):dice(2):give("attack")
  expect_part(t:log(), "Substantive")
  expect(t:position().tracks.valley, 2)
  expect(t:unit("Confederate valley").manpower, 23)
end)

test("OR-56, OR-57 (case 17): a 6 is a marginal victory for 43, and a failure for 42", function()
  expect_part(segment({ valley = 43, units = JACKSON }):dice(6):give("attack"):log(), "Marginal")
  expect_part(segment({ valley = 42, units = JACKSON }):dice(6):give("attack"):log(), "Failure")
end)

test("OR-58 (case 17): 7 are too few for an offensive", function()
  local t = segment({ valley = 7, units = JACKSON })
  expect(t:decision().kind, "after")
  expect_part(t:log(), "it takes 8 manpower")
end)

local WITHHELD = {
  { id = "mcdowell", side = "union", kind = "corps-leader" },
  { id = "U18" },
  { id = "U18b" },
  { id = "U8" },
  { id = "U8b" },
  { id = "U1" },
  { id = "Ucav1", kind = "cavalry", manpower = 1 },
  { id = "Ucav2", kind = "cavalry", manpower = 1 },
  { id = "Ucav3", kind = "cavalry", manpower = 1 },
}
for _, unit in ipairs(WITHHELD) do
  unit.box, unit.held = "rappahannock", true
end

---Those of them who have been released, in the same order.
local function released(t)
  local ids = {}
  for _, unit in ipairs(WITHHELD) do
    if not t:unit(unit.id).held then
      ids[#ids + 1] = unit.id
    end
  end
  return ids
end

test("OR-59 (case 18): there is no release unless Lincoln's die beats the track", function()
  local t = segment({ valley = 23, rappahannock = 22, track = 3, units = WITHHELD, dice = { 2 } })
  expect(t:decision().kind, "after")
  expect_part(t:log(), "a release, a stand-in")
  expect(t:log():find("(Union release", 1, true), nil)
end)

test("OR-60, OR-61 (case 18): if it does, a modified 3 frees 8 infantry", function()
  local t =
    segment({ valley = 23, rappahannock = 22, track = 3, units = WITHHELD, dice = { 3, 1 } })
  expect_part(t:log(), "(Union release")
  expect(t:refusal("pick U18"), "OR-61")
  expect(t:refusal("pick U8,U8b"), "OR-61")
  t:give("pick U8b")
  expect(t:decision().kind, "after")
  expect(released(t), { "U8b" })
end)

test("OR-59 (case 18): with nobody withheld, no die is rolled", function()
  local t =
    segment({ valley = 23, rappahannock = 22, units = { { id = "U8", box = "rappahannock" } } })
  expect(t:log():find("Roll "), nil)
end)

---Lincoln has agreed, and the release is rolled with this die, at -2.
local function release(die)
  return segment({ valley = 15, rappahannock = 5, units = WITHHELD, dice = { 1, die } })
end

test("OR-60 (case 19): with a weak Valley army, a 1 frees all and a 6 none", function()
  local t = release(1)
  expect(t:decision().kind, "after")
  expect(#released(t), 9)

  t = release(6)
  expect(t:decision().kind, "after")
  expect(released(t), {})
end)

test("OR-60, OR-61 (case 19): each die between frees whole units, up to its figures", function()
  for _, case in ipairs({
    {
      die = 2,
      too_many = { "U18,U18b,U1", "Ucav1,Ucav2,Ucav3" },
      most = "U18,U18b,Ucav1,Ucav2",
      freed = { "mcdowell", "U18", "U18b", "Ucav1", "Ucav2" },
    },
    {
      die = 3,
      too_many = { "U18,U1", "Ucav1,Ucav2" },
      most = "U18,Ucav1",
      freed = { "mcdowell", "U18", "Ucav1" },
    },
    { die = 4, too_many = { "U18,U1", "Ucav1" }, most = "U18", freed = { "U18" } },
    { die = 5, too_many = { "U8,U1", "Ucav1" }, most = "U8", freed = { "U8" } },
  }) do
    local t, why = release(case.die), "a die of " .. case.die
    for _, units in ipairs(case.too_many) do
      expect(t:refusal("pick " .. units), "OR-61", why)
    end
    t:give("pick " .. case.most)
    expect(t:decision().kind, "after", why)
    expect(released(t), case.freed, why)
  end
end)
