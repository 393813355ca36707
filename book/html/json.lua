-- Writes data for the page's scripts.
local json = {}

local SHORT = { ["\n"] = "\\n", ['"'] = '\\"', ["\\"] = "\\\\" }

local function escape(character)
  return SHORT[character] or ("\\u%04x"):format(character:byte())
end

---A table with a first element, or with nothing in it, is taken for a list.
---@param value string|table
---@return string
function json.encode(value)
  if type(value) == "string" then return '"' .. value:gsub('[\0-\31"\\]', escape) .. '"' end
  local items = {}
  if value[1] or not next(value) then
    for i, item in ipairs(value) do items[i] = json.encode(item) end
    return "[" .. table.concat(items, ",") .. "]"
  end
  for key, item in pairs(value) do items[#items + 1] = json.encode(key) .. ":" .. json.encode(item) end
  table.sort(items)
  return "{" .. table.concat(items, ",\n") .. "}"
end

return json
