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

---Says what lead the next victory level takes, if there is a higher one.
---@param g Game
---@param lead number
---@return string
local function next_level(g, lead)
  for _, level in ipairs(g.scenario.victory_levels) do
    if level.lead > lead then
      return string.format(' "%s" takes a lead of %.10g.', level.name, level.lead)
    end
  end
  return ""
end

---Who wins if the game ends now: the side with the highest score, if it leads by enough.
---@param g Game
---@return Verdict
function rules.verdict(g)
  local ranking = {}
  for index, side in ipairs(g.sides) do
    ranking[index] = { side = side, score = g:score(side) }
  end
  table.sort(ranking, function(a, b)
    return a.score > b.score
  end)
  local first, second = ranking[1], ranking[2] or { score = 0 }
  if first.score == second.score then
    return { level = "Draw", reason = string.format("The scores are level at %.10g.", first.score) }
  end
  local title = rules.side_title(first.side)
  local reason =
    string.format("%s leads by %.10g points to %.10g", title, first.score, second.score)
  local lead = first.score - second.score
  local level, higher = rules.victory_level(g, lead), next_level(g, lead)
  if not level or string.lower(level) == "draw" then
    return { level = "Draw", reason = reason .. ", which is not enough to win." .. higher }
  end
  return { winner = first.side, level = level, reason = reason .. "." .. higher }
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
