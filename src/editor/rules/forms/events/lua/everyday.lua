-- The ford falls: If Union takes Miller's Ford before turn 5, release Tate.
rules:on("event_check", function(g)
  if
    g.turn < 5
    and rules.taken_by(g, "Miller's Ford") == "union"
    and rules.once(g, "The ford falls")
  then
    rules.release(g, g:unit("tate"))
  end
end)
