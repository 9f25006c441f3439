-- Win at once by having a unit in every hex of a place when a turn ends.
rules:on("turn_end", function(g)
  local ours = g:occupied({ side = "$side" })
  for _, hex in ipairs(g:place("$place")) do
    if not ours:has(hex) then
      return
    end
  end
  g:finish({ winner = "$side", level = "Sudden", reason = "It holds " .. "$place" .. "." })
end)
