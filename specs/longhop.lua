local t = require "topolua"

return t.topology {
  name = "longhop",
  description = "Long Hop, after Tomic: a hypercube with extra hops taken from a linear code.",
  params = {
    d = t.param.integer { "bits of an address", min = 2, default = 4 },
    extra = t.param.list {
      "the further hops, as distinct words of 2 or more set bits",
      min = 3,
      max = "2^d - 1",
      default = { 3 },
      requires = "sum(1 for a in extra if sum(1 for b in extra if b == a) > 1"
        .. " or sum(1 for i in 0..d if a == 2^i) > 0) == 0",
      because = "no hop may be a unit word or be listed twice",
    },
  },
  claims = { switches = "2^d", degree = "d + #extra", diameter = "<= d - 1" },
  examples = { { d = 4, extra = { 7, 11, 13, 14 } } },
  build = function(args)
    local Word, hops = t.bits(args.d), {}
    for bit = 0, args.d - 1 do
      hops[#hops + 1] = 1 << bit
    end
    for _, hop in ipairs(args.extra) do
      hops[#hops + 1] = hop
    end
    return t.cayley(Word, hops)
  end,
}
