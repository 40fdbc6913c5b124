-- The cost and power model after Besta and Hoefler, "Slim Fly" (2014): 40 Gb/s InfiniBand, in
-- dollars of 2014.
--
-- UNVERIFIED: no constant here was checked against the paper's text. Their only support is how well
-- they give its printed results, which doc/reproductions.md sets out. Each says how well.
return {
  format = 1,
  description = "After Besta and Hoefler: 40 Gb/s InfiniBand. Its constants are unverified.",
  year = 2014,
  currency = "USD",
  rate = 40,

  switch = {
    -- A fair fit. ASSUMED: the line is negative below 3 ports, so those cost as much as 3.
    price = function(ports)
      return 350.4 * math.max(ports, 3) - 892.3
    end,
    -- A good fit: four lanes of 0.7 W in each port.
    watts = function(ports)
      return 2.8 * ports
    end,
  },
  uniform_switches = true, -- ASSUMED

  electric = {
    -- Too small a share of any printed total to be tested by it.
    price = function(metres, rate)
      return (0.4079 * metres + 0.5771) * rate
    end,
  },
  optical = {
    -- DOUBTFUL: 2.7452 fits Slim Fly and the dragonfly, but other designs suggest 7.2745.
    price = function(metres, rate)
      return (0.0919 * metres + 2.7452) * rate
    end,
  },
  copper_reach = 2, -- ASSUMED: on the floor below, exactly the cables inside a rack are electric
  endpoint_cables = false, -- the printed dragonfly counts leave them out

  floor = { pitch = 1, slack = 2, in_rack = 1 }, -- ASSUMED: the printed results cannot test these
}
