-- The siege train.

local peninsula = require("peninsula")
local on_turn = peninsula.on_turn

test("OR-44, OR-67 (case 26): a train that halts on turn 12 can first fire on turn 36", function()
  local t = peninsula.phase("siege_artillery", 7, {
    units = {
      {
        id = "Train",
        side = "union",
        kind = "siege-artillery",
        manpower = 2,
        arrives = { turn = 10, at = { "S5810" } },
      },
      { id = "C5", at = "S5511" },
    },
    params = { phases = "off_map_movement siege_artillery recovery" },
  })
  t:skip_to({ turn = 12, side = "union", kind = "action" })
  t:dice(6):give("march Train", "move Train S5711 S5712")
  expect(on_turn(t, 14):unit("Train").emplacement, 0)
  expect(on_turn(t, 21):unit("Train").emplacement, 1)
  expect(on_turn(t, 28):unit("Train").emplacement, 2)

  t:skip_to({ turn = 35, side = "union", kind = "action" })
  expect(t:refusal("siege_fire Train"), "OR-67")
  expect(on_turn(t, 35):unit("Train").emplacement, 3)
  expect_part(t:log(), "(stand-in)")

  t:skip_to({ turn = 36, side = "union", kind = "action" })
  t:dice(6):give("siege_fire Train")
  expect(t:unit("C5").manpower, 4)
end)
