-- Changes nothing. It reports a faulty price list before the slow measurements, not after them.

---@type topolua.Stage
return {
  order = 5,
  apply = function(built, options)
    if options.prices then
      require("topolua.cost.prices").chosen(options)
    end
    return built
  end,
}
