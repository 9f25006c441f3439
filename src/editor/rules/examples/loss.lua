-- Score extra points for the loss of one unit.
rules:on("eliminated", function(g, unit)
  if unit.id == "$unit" then
    g:add_score("$side", 5, "Loss of " .. unit)
    g:log("The loss of {} is a heavy blow.", unit)
  end
end)
