-- Who has won, and by how much.

---The name of a victory by this lead over the next side, or nil if it is too small to win.
---@param g Game
---@param lead number
---@return string?
function rules.victory_level(g, lead)
  local levels = g.scenario.victory_levels
  if lead <= 0 then
    return nil
  elseif #levels == 0 then
    return "Victory"
  end
  local name
  for _, level in ipairs(levels) do
    if lead >= level.lead then
      name = level.name
    end
  end
  return name
end

---@param points number
---@return string|integer
local function figure(points)
  return math.tointeger(points) or string.format("%.10g", points)
end

---Says what lead the next victory level takes, if there is a higher one.
---@param g Game
---@param lead number
---@return string
local function next_level(g, lead)
  for _, level in ipairs(g.scenario.victory_levels) do
    if level.lead > lead then
      return ' "' .. level.name .. '" takes a lead of ' .. figure(level.lead) .. "."
    end
  end
  return ""
end

---Who wins if the game ends now: the side with the highest score, if it leads by enough.
---@param g Game
---@return Verdict
function rules.verdict(g)
  local leader, first, second = g.sides[1], g:score(g.sides[1]), #g.sides > 1 and -math.huge or 0
  for index = 2, #g.sides do
    local score = g:score(g.sides[index])
    if score > first then
      leader, first, second = g.sides[index], score, first
    elseif score > second then
      second = score
    end
  end
  if first == second then
    return { level = "Draw", reason = "The scores are level at " .. figure(first) .. "." }
  end
  local points = figure(first) .. " points to " .. figure(second)
  local reason, lead = rules.side_title(leader) .. " leads by " .. points, first - second
  local level, higher = rules.victory_level(g, lead), next_level(g, lead)
  if not level or string.lower(level) == "draw" then
    return { level = "Draw", reason = reason .. ", which is not enough to win." .. higher }
  end
  return { winner = leader, level = level, reason = reason .. "." .. higher }
end

---The step in which a side gives up. Of the others, the one with the highest score wins.
---@param g Game
---@param side Side
function rules.concede(g, side)
  local winner
  for _, other in ipairs(g.sides) do
    if other ~= side and (not winner or g:score(other) > g:score(winner)) then
      winner = other
    end
  end
  local reason = rules.side_title(side) .. " concedes."
  g:log("{}", reason)
  g:finish({ winner = winner, level = "Concession", reason = reason })
end
