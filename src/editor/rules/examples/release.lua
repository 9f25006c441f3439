-- If a place falls before turn 5, release the reserve: the units that are marked Held.
rules:on("enter", function(g, unit, hex)
  if unit.side == "$side" and hex:is_in("$place") and g.turn < 5 then
    local reserve = g:units({ side = "$enemy", held = true, status = { "on_map", "waiting" } })
    for _, waiting in ipairs(reserve) do
      waiting.held = false
      g:log("{} is released.", waiting)
    end
  end
end)
