-- What these tests share. `sandtable test blue-and-gray` runs them all.
--
-- In a drawing, U4 is Union infantry of strength 4 and C2 Confederate infantry of strength 2. Ua3
-- is artillery, and C2b is the twin of C2. The top left hex is 0101 and the one to its right 0201,
-- and even columns sit half a hex lower. A test whose name starts with W is a worked case.

local helpers = {}

---Like `setup`, on a map of 8 by 8 hexes. A drawing is its top left corner, and the rest is clear.
function helpers.start(position)
  local key = position.key or {}
  position.key = function(word)
    return key[word] or word:find("^%ua%d") and { kind = "artillery" } or nil
  end
  position.map = position.map or {}
  position.map.grid = { columns = 8, rows = 8 }
  return setup(position)
end

---The odds of an attack, such as "9 to 3: 3-1", or else the rule against it.
function helpers.odds(t, attack)
  local odds, rule = t:odds(attack)
  if not odds then
    return rule
  end
  expect(odds.column, odds.summary:match("%S+$"), attack)
  return odds.summary
end

---Every choice of some of the items, from none of them to all.
local function subsets(items)
  local all = { {} }
  for _, item in ipairs(items) do
    for index = 1, #all do
      all[#all + 1] = { item, table.unpack(all[index]) }
    end
  end
  return all
end

local function attack_order(units, hexes)
  table.sort(units)
  table.sort(hexes)
  return "attack " .. table.concat(hexes, ",") .. " with " .. table.concat(units, ",")
end

---The legal battles among those that the rules propose, with each choice of supporting guns.
local function proposed_battles(t, side)
  local orders = {}
  for _, battle in ipairs(t:ask(("rules.propose_attacks(g, %q)"):format(side))) do
    if not t:refusal(attack_order(battle.units, battle.hexes)) then
      for _, units in ipairs(subsets(battle.optional)) do
        for _, unit in ipairs(battle.units) do
          table.insert(units, unit)
        end
        table.insert(orders, attack_order(units, battle.hexes))
      end
    end
  end
  table.sort(orders)
  return orders
end

---Every legal battle, sorted, found by trying them all. The rules must propose just the same ones.
function helpers.battles(t)
  local side, friends, targets, is_target = t:decision().side, {}, {}, {}
  for _, unit in ipairs(t:position().units) do
    if unit.at and unit.side == side then
      table.insert(friends, unit.id)
    elseif unit.at and not is_target[unit.at] then
      is_target[unit.at] = true
      table.insert(targets, unit.at)
    end
  end
  local legal, groups = {}, subsets(friends)
  for _, hexes in ipairs(subsets(targets)) do
    for _, units in ipairs(groups) do
      local order = attack_order(units, hexes)
      if #units > 0 and #hexes > 0 and not t:refusal(order) then
        table.insert(legal, order)
      end
    end
  end
  table.sort(legal)
  expect(proposed_battles(t, side), legal, "the proposed battles")
  return legal
end

return helpers
