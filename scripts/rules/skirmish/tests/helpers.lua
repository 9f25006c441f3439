-- What these tests share. `sandtable test skirmish` runs them all.
--
-- In a drawing, B4 is a blue squad with fire 4, R3 a red one with fire 3, and Bm3 a mortar. Each
-- has range 3 and speed 4. The top left hex is 0101 and the one to its right 0201, and even columns
-- sit half a hex lower. A facing of 1 is north, and the others follow clockwise.
--
-- A draw from the cup rolls a die with a face for each chit, in the order of the units. The last
-- chit takes no roll.

local helpers = {}

---Like `setup`, on a map of 8 by 8 hexes. The first unit's chit is drawn first. In a drawing, Blue
---faces south and Red north, unless `key` says otherwise. A position may also have:
---
---- `column`, a drawing of column 3 alone: "B3 woods R3" is 0301, 0302 and 0303.
---- `heights`, the levels of the same hexes.
function helpers.start(position)
  local key, map = position.key or {}, position.map or {}
  map.grid, map.fields = { columns = 8, rows = 8 }, map.fields or {}
  for row, height in ipairs(position.heights or {}) do
    local levels = map.fields.height or {}
    map.fields.height, levels[tostring(height)] = levels, levels[tostring(height)] or {}
    table.insert(levels[tostring(height)], "030" .. row)
  end
  position.draw = position.column and position.column:gsub("%S+", ". . %0\n") or position.draw
  position.key = position.draw
    and function(word)
      if not word:find("^%u") then
        return nil
      end
      local unit = key[word] or {}
      unit.kind = word:find("^%um") and "mortar" or "squad"
      unit.facing = unit.facing or word:find("^B") and 4 or 1
      return unit
    end
  position.map, position.column, position.heights = map, nil, nil
  position.dice = position.dice or { 1 }
  return setup(position)
end

---Like `start`, once the first formation has declined to move.
function helpers.start_firing(position)
  return helpers.start(position):give("end")
end

---A small fight of four turns, among hills and woods, with a rear for each side.
function helpers.start_in_hills(seed)
  local height = {
    ["1"] = { "0103", "0204", "0303-0305", "0403", "0506", "0603-0605", "0801" },
    ["2"] = { "0404-0405", "0503", "0505", "0708" },
    ["3"] = { "0504", "0108" },
  }
  return helpers.start({
    draw = [[
      .  B4     .      Bm3       .      .      .      .
      .  woods  B3     .         .      scrub  .      woods
      .  .      .      .         woods  .      .      .
      .  .      scrub  .         .      .      woods  .
      .  woods  .      building  .      .      .      .
      .  .      .      R3+scrub  .      R2     .      .
      .  .      woods  .         Rm2    .      .      building
    ]],
    map = {
      fields = { height = height },
      areas = { ["blue-rear"] = { "0101" }, ["red-rear"] = { "0808" } },
    },
    params = { reserve_turn = 2 },
    turns = 4,
    seed = seed,
  })
end

---Whether a side is shown a unit.
function helpers.sees(t, side, id)
  for _, unit in ipairs(t:position(side).units) do
    if unit.id == id then
      return unit.status ~= "unseen"
    end
  end
  error("There is no unit " .. id .. ".")
end

---How many times some text is in a log.
function helpers.count(log, text)
  return select(2, log:gsub(text:gsub("%p", "%%%0"), ""))
end

return helpers
