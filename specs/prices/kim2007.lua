-- The prices with which Fuentes et al. compare concentrated tori and dragonflies, after Kim, Dally
-- and Abts, "Flattened Butterfly" (2007), in dollars of 2007.
--
-- Three figures are those printed by Fuentes et al.: $390 for a switch, $4.53 for an endpoint's
-- cable of 1 m, and about $220 for a long optical cable. UNVERIFIED: none was checked against the
-- text of the 2007 paper. All else is ASSUMED. There is no figure for power.
return {
  format = 1,
  description = "After Kim, Dally and Abts: one switch of 64 ports. Partly assumed; no power.",
  year = 2007,
  currency = "USD",

  switch = { { ports = 64, price = 390 } }, -- ASSUMED: a smaller switch costs no less

  electric = {
    -- ASSUMED: how the $4.53 of a 1 m cable divides into a fixed part and a price for each metre.
    price = function(metres)
      return 3.72 + 0.81 * metres
    end,
  },
  optical = { price = 220 }, -- ASSUMED: at any length
  copper_reach = 6, -- ASSUMED
  endpoint_cables = true,

  floor = { pitch = 1, slack = 2, in_rack = 1 }, -- ASSUMED
}
