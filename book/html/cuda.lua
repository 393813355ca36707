-- Colours C, C++ and CUDA, with the classes that pandoc would use. Its own
-- highlighter takes as long over them as all the rest of the build together.
local page = require "html.page"
local util = require "weave.util"
local cuda = {}

local CLASS_OF = {}
cuda.classes = CLASS_OF

local function classify(class, words)
  for word in words:gmatch("[%w_]+") do CLASS_OF[word] = class end
end

classify("cf", "break case catch continue default do else for goto if return switch throw try while")
classify("kw", [[alignas alignof asm auto class constexpr decltype delete enum explicit false friend inline
  mutable namespace new noexcept nullptr operator private protected public sizeof static_assert static_cast
  const_cast reinterpret_cast struct template this true typedef typename union using virtual
  _Alignas _Noreturn _Static_assert]])
classify("dt", [[bool char const double extern float int long restrict short signed static unsigned void
  volatile FILE va_list]])
for name, list in util.read("book/weave/cuda.xml"):gmatch('<list name="(.-)">(.-)</list>') do
  classify(name == "types" and "dt" or "bu", (list:gsub("<.->", " ")))
end

local function quoted(text, at, mark)
  local place = at + 1
  while true do
    place = text:find("[\\\n" .. mark .. "]", place)
    local found = place and text:sub(place, place)
    if found ~= "\\" then return found == mark and text:sub(at, place) or nil end
    place = place + 2
  end
end

local function number(text, at)
  local digits = text:match("^[%w_.']+", at)
  local exponent = digits:find(digits:find("^0[xX]") and "[pP]$" or "[eE]$")
  return digits .. (exponent and text:match("^[+-]%w+", at + #digits) or "")
end

-- The token that begins at a place, and its class if it has a colour.
local function token(text, at)
  local function match(pattern) return text:match(pattern, at) end
  local raw = match('^R"%(.-%)"')
  if raw then return raw, "st" end
  local word = match("^[%a_][%w_]*")
  if word then return word, CLASS_OF[word] or word:find("._t$") and "dt" end
  if match("^%.?%d") then return number(text, at), "dv" end
  local comment = match("^//[^\n]*") or match("^/%*.-%*/")
  if comment then return comment, "co" end
  local literal = match("^[\"']") and quoted(text, at, match("^."))
  local header = literal or match("^<[%w_./-]+>")
  if header and text:sub(math.max(1, at - 9), at - 1) == "#include " then return header, "im" end
  if literal then return literal, "st" end
  local directive = (at == 1 or text:find("^%s", at - 1)) and match("^#%a+")
  if directive then return directive, "pp" end
  local brackets = match("^<<<") or match("^>>>")
  return brackets or match("^.[^%w_\"'/#<>.]*"), brackets and "bu"
end

---@param text string
---@return string html in which no span goes on past the end of a line
function cuda.colour(text)
  local pieces, at = {}, 1
  while at <= #text do
    local piece, class = token(text, at)
    local html = page.escape(piece)
    pieces[#pieces + 1] = class and html:gsub("[^\n]+", '<span class="' .. class .. '">%0</span>') or html
    at = at + #piece
  end
  return table.concat(pieces)
end

return cuda
