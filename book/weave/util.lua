-- Small things that the whole weave uses.
local util = {}

function util.fail(where, message)
  io.stderr:write(where, ": ", message, "\n")
  os.exit(1)
end

---The text of a file, with any BOM and CRs dropped; nil if there is no file.
---@param path string
---@return string?
function util.read(path)
  local file = io.open(path, "rb")
  if not file then return nil end
  local text = file:read("a")
  file:close()
  return text and (text:gsub("^\u{FEFF}", ""):gsub("\r", ""))
end

---Writes a file whole or not at all.
---@param path string
---@param text string
function util.write(path, text)
  local file = assert(io.open(path .. ".part", "wb"))
  assert(file:write(text))
  assert(file:close())
  assert(os.rename(path .. ".part", path))
  -- A step whose files are not known in advance keeps a list of them.
  local list = os.getenv("MADE") and assert(io.open(os.getenv("MADE"), "a"))
  if list then assert(list:write(path, "\n")):close() end
end

---@param text string
---@param separator string one character that is not special in a pattern
---@return string[]
function util.split(text, separator)
  local pieces = {}
  for piece in (text .. separator):gmatch("(.-)" .. separator) do pieces[#pieces + 1] = piece end
  return pieces
end

---The rows of a tab-separated file.
---@param path string
---@return string[][]
function util.rows(path)
  local rows = {}
  for line in io.lines(path) do rows[#rows + 1] = util.split(line, "\t") end
  return rows
end

---Makes names for anchors: `taken` remembers them so that each is new.
---@param text string
---@param taken table<string, boolean>
---@return string
function util.new_id(text, taken)
  local base = text:lower():gsub("[^a-z0-9]+", "-"):gsub("^-", ""):gsub("-$", "")
  if base == "" then base = "x" end
  local id, count = base, 1
  while taken[id] do
    count = count + 1
    id = base .. "-" .. count
  end
  taken[id] = true
  return id
end

function util.div(class, blocks, attributes, id)
  return pandoc.Div(blocks, pandoc.Attr(id or "", { class }, attributes or {}))
end

function util.link(class, inlines, target)
  return pandoc.Link(inlines, target, "", pandoc.Attr("", { class }))
end

---One list from several. In pandoc 2.17, `..` refuses lists of different kinds.
function util.join(...)
  local joined = pandoc.List()
  for _, list in ipairs({ ... }) do joined:extend(list) end
  return joined
end

---Makes a filter function that hands an element to the writer for its class.
---@param writers table<string, function>
function util.by_class(writers)
  return function(element)
    local write = writers[element.classes[1]]
    return write and write(element)
  end
end

---Joins lists of inlines as "a, b and c".
function util.series(items)
  local joined = pandoc.Inlines({})
  for i, item in ipairs(items) do
    if i > 1 then joined:extend(pandoc.Inlines(i == #items and " and " or ", ")) end
    joined:extend(item)
  end
  return joined
end

return util
