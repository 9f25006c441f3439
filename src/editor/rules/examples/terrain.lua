-- Change a hex's terrain as a turn starts.
rules:on("turn_start", function(g)
  if g.turn == 1 then
    g:set_terrain("$hex", "$terrain")
    g:log("Hex {} is now {}.", "$hex", "$terrain")
  end
end)
