-- Who takes a county.

local peninsula = require("peninsula")

test("OR-33 (case 24): it takes 5 manpower to take a county, and twice the enemy's", function()
  local function new_owner(owner, units)
    local t = peninsula.phase("county_control", 2, {
      units = units,
      owners = { [owner] = { "Hanover County" } },
    })
    return t:position().owners["Hanover County"]
  end
  local U18, U4 = { id = "U18", at = "N0409" }, { id = "U4", at = "N0409" }
  local C9, C10 = { id = "C9", at = "N1325" }, { id = "C10", at = "N1325" }
  expect(new_owner("confederate", { U18, C9 }), "union")
  expect(new_owner("confederate", { U18, C10 }), "confederate")
  expect(new_owner("union", { U18, C10 }), "union")
  expect(new_owner("confederate", { U4 }), "confederate")
end)
