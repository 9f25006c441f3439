-- Cups, from which chits are drawn at random and not put back. Each is the store "cup/NAME".

---Adds chits to a cup, beside any that it holds.
---@param g Game
---@param cup string
---@param chits any[] Whatever `g.vars` can hold: names, numbers, units or hexes.
function rules.fill_cup(g, cup, chits)
  local is_list = type(chits) == "table" and (#chits > 0 or next(chits) == nil)
  assert(is_list, 'a list of chits is needed here. Write it like { "red", "red", "blue" }.')
  local held = g:store("cup/" .. cup)
  for _, chit in ipairs(chits) do
    held[#held + 1] = chit
  end
end

---What is left in a cup, in the order in which it was put in.
---@param g Game
---@param cup string
---@return any[]
function rules.chits_in(g, cup)
  local chits = {}
  for index, chit in ipairs(g:store("cup/" .. cup)) do
    chits[index] = chit
  end
  return chits
end

---Takes a chit out of a cup, by a roll with a face for each.
---@param g Game
---@param cup string
---@param seen_by? Side|Side[] Who may see the roll, if not all.
---@return any chit Nil if the cup is empty.
function rules.draw_chit(g, cup, seen_by)
  local held = g:store("cup/" .. cup)
  local count = #held
  local place = count > 1 and g:roll("1d" .. count, "draw from " .. cup, { seen_by = seen_by }) or 1
  local chit = held[place]
  for index = place, count do
    held[index] = held[index + 1]
  end
  return chit
end
