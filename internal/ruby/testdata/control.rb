[(if false then 1 elsif nil then 2 else 3 end), (unless true then 1 else 2 end), (if false; 1 end)]
# => [3, 2, nil]
i = 0
r = []
while i < 9 do
  i += 1
  next if i == 2
  break if i == 5
  r << i
end
i -= 1 until i < 2
[r, i, (while true do break 7 end), (while false do end)]
# => [[1, 3, 4], 1, 7, nil]
i = 0
begin i += 1 end while false
(i += 1) while false
begin i += 1; break end until false
i
# => 2
r = []
for a, b in [[1, 2], [3, 4]] do c = a + b; r << c end
for k, v in { x: 1 }
  r << k
end
for i in 1..5 do break if i == 3 end
[r, a, c, i, (for z in [[1]] do end), z]
# => [[3, 7, :x], 3, 7, 3, [[1]], [1]]
n = 0
[1].each { n += 1; redo if n < 3 }
n
# => 3
[1, "a", :b, 2.5, nil, [1], 7].map { |v| case v when 0..1, *[:b] then 1 when /a/ then 2 when Float, nil then 3 when ->(x) { x == 7 } then 4 else 5 end }
# => [1, 2, 1, 3, 3, 5, 4]
case
when false then 1
when nil, 2 then 3
end
# => 3
(1..9).select { |i| true if (i == 2)..(i == 4) or (i == 6)...(i == 6) }
# => [2, 3, 4, 6, 7, 8, 9]
r = []
x = begin
  r << 1
  raise IOError, "x"
rescue TypeError, *[KeyError]
  r << 2
rescue IOError => @e
  r << $!.message
  3
else
  r << 4
ensure
  r << 5
end
[r, x, @e, $!]
# => [[1, "x", 5], 3, #<IOError: x>, nil]
def m
  yield
rescue
  1
else
  2
ensure
  3
end
[m {}, m { raise }]
# => [2, 1]
def m
  return 1
ensure
  return 2
end
r = []
[1].each do
  break
ensure
  r << m
end
r
# => [2]
n = 0
begin
  raise "x" if (n += 1) < 3
  n
rescue
  retry
end
# => 3
begin
  raise Exception, "deep"
rescue
  1
end
# !> Exception: deep
begin
  raise "x"
rescue 1
end
# !> TypeError: class or module required for rescue clause
begin
  begin
    1 / 0
  rescue
    raise "outer"
  end
rescue => e
  [e.cause, e.cause.cause, e.backtrace[0][/.*:\d+/]]
end
# => [#<ZeroDivisionError: divided by 0>, nil, "snippet.rb:5"]
begin
  raise KeyError
rescue
  raise
end
# !> KeyError: KeyError
[catch(:a) { catch(:b) { throw :a, 1 }; 2 }, catch { |t| throw t }, catch(:c) { 3 }]
# => [1, nil, 3]
throw :nowhere
# !> UncaughtThrowError: uncaught throw :nowhere
r = []
catch(:a) do
  throw :a
rescue Exception
  r << 1
ensure
  r << 2
end
r
# => [2]
e = [1].each
[loop { e.next }, loop { break 2 }]
# => [[1], 2]
[1, [1, 2], [1, [2, 3], 4], { a: 1, b: 2 }, "s", nil, 9.5, []].map do |v|
  case v
  in Integer | nil => x then [:scalar]
  in [] then :empty
  in [a, b] then a + b
  in [_, [c, *d], *] then [c, d]
  in { a: Integer => n, **rest } if n > 0 then rest
  in String unless v.empty? then :text
  in 9.. then :big
  end
end
# => [[:scalar], 3, [2, [3]], {:b=>2}, :text, [:scalar], :big, :empty]
[1, [1, 2], [1, [2, 3], 4], { a: 1, b: 2 }, "s", nil, 9.5, []].map do |v|
  case v
  in Integer | nil then :scalar
  in [] then :empty
  in a, b then a + b
  in [_, [c, *d], *] then [c, d]
  in { a: Integer => n, **rest } if n > 0 then rest
  in String unless v.empty? then :text
  in (9..) then :big
  end
end
# => [:scalar, 3, [2, [3]], {:b=>2}, :text, :scalar, :big, :empty]
x = 2
[([1, 2, 3] in [*a, ^x, *b]), a, b, (3 in ^(x + 1)), ({ a: 1 } in {}), ({ a: 1, b: 2 } in { a:, **nil }), ({ "k": 1 } in { "k": 1 })]
# => [true, [1], [3], true, false, false, true]
P = Struct.new(:x, :y)
case P.new(1, 2)
in P(x: 2) then 0
in P[a, b] then [a, b]
end
# => [1, 2]
{ name: "n" } => { name: }
case { a: 1 }
in a:
  [name, a]
end
# => ["n", 1]
5 => String
# !> NoMatchingPatternError: 5: String === 5 does not return true
[1] => [a, b]
# !> NoMatchingPatternError: [1]: [1] length mismatch (given 1, expected 2)
{ a: 1 } => { b: }
# !> NoMatchingPatternKeyError: {:a=>1}: key not found: :b
case 5
in String then 1
in nil then 2
end
# !> NoMatchingPatternError: 5
