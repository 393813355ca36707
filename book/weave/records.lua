-- Reads what `make record` wrote, and gives the prose its numbers by name.
local util = require "weave.util"
local records = {}

---@class Record
---@field facts table<string, string> card, toolkit and the other header lines
---@field lines string[] the commands and their output
---@field cells table<string, string> "row.column", for output that is a table

local function read_cells(path)
  local cells = {}
  local rows = pandoc.pipe("env", { "LC_ALL=C", "awk", "-f", "book/weave/cells.awk", path }, "")
  for name, value in rows:gmatch("([^ \n]+) ([^\n]+)") do cells[name] = value end
  return cells
end

-- A chapter quotes each of its records many times.
local loaded = {}

---@param slug string
---@param name string
---@param where string the place to blame if it is missing
---@return Record
function records.load(slug, name, where)
  local path = ("figures/%s/%s.txt"):format(slug, name)
  if loaded[path] then return loaded[path] end
  local text = util.read(path) or util.fail(where, "there is no record " .. path .. "; run make record")
  local record = { facts = {}, lines = {} }
  for _, line in ipairs(util.split(text:gsub("%s+$", ""), "\n")) do
    local key, value = line:match("^# (%a+): (.-)%s*$")
    if key and #record.lines == 0 then
      record.facts[key] = value
    elseif #record.lines > 0 or line:find("%S") then
      table.insert(record.lines, line)
    end
  end
  for _, key in ipairs({ "card", "toolkit", "source" }) do
    if not record.facts[key] then util.fail(path .. ":1", "this record does not name its " .. key) end
  end
  record.cells = read_cells(path)
  loaded[path] = record
  return record
end

local function with_commas(text)
  local sign, whole, rest = text:match("^(-?)(%d+)(.*)$")
  return sign .. whole:reverse():gsub("(%d%d%d)", "%1,"):reverse():gsub("^,", "") .. rest
end

-- Three significant digits are about what a repeated timing agrees to.
local function format(value, decimals)
  if not decimals then
    local digits, exponent = ("%.2e"):format(value):match("^(.*)e(.*)$")
    value, decimals = tonumber(digits .. "e" .. exponent), math.max(0, math.min(2 - tonumber(exponent), 20))
  end
  return with_commas(("%." .. decimals .. "f"):format(value))
end

local function look_up(slug, name, where)
  local record_name, key = name:match("^([%w_]+)%.(.+)$")
  if not record_name then util.fail(where, "'" .. name .. "' should be RECORD.ROW.COLUMN") end
  local record = records.load(slug, record_name, where)
  return record.facts[key] or record.cells[key]
    or util.fail(where, ("figures/%s/%s.txt has no number %s"):format(slug, record_name, key))
end

---The text for {{bench.card}}, {{bench.wide.ms}} or {{bench.a.ms / bench.b.ms : 1}}.
---@param slug string
---@param expression string
---@param where string
---@return string
function records.evaluate(slug, expression, where)
  local fact = expression:match("^ *([%a_][%w_]*%.%a+) *$")
  if fact then return look_up(slug, fact, where) end

  local formula, decimals = expression:match("^(.*): *(%d) *$")
  local sum = (formula or expression):gsub("%f[%w_][%a_][%w_.]*", function(name)
    local value = tonumber(look_up(slug, name, where)) or util.fail(where, name .. " is not a number")
    return ("(%.17e)"):format(value)
  end)
  local is_arithmetic = #expression <= 200 and not sum:find("[^%de.+%-*/^() ]") and not sum:find("%-%-")
  local compiled = is_arithmetic and load("return " .. sum, "", "t", {})
  local ok, value = pcall(compiled or error)
  if not ok or type(value) ~= "number" or value ~= value or math.abs(value) == math.huge then
    util.fail(where, "{{" .. expression .. "}} does not work out to a number")
  end
  return format(value, decimals)
end

return records
