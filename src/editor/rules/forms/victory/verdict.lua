-- A victory that cost too much is only a draw.
rules:wrap("verdict", function(inner, g)
  local verdict, too_much = inner(g), 20
  if verdict.winner and rules.losses(g, verdict.winner) >= too_much then
    local title = rules.side_title(verdict.winner)
    return { level = "Draw", reason = title .. " leads, but has lost too much to win." }
  end
  return verdict
end)
