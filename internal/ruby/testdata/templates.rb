@a = { "k" => [1] }
r = []
if @a and @a != '' and not @a.empty? then r << 1 end
if !@b.nil? && @b !~ /x/ or @a.to_s !~ /z/ then r << 2 end
r << 3 unless not @a
r << 4 if not @b or not @a
r
# => [1, 2, 3, 4]
@v = "a"
[(if @v.is_a? String then 1 end), (if @v.is_a? Array or @v.is_a? String then 2 end), (@v.is_a?(Array) ? 1:2), (! @v.include? "b"), (if [1].include? 1 and true then 3 end)]
# => [1, 2, 2, true, 3]
@v = true
[@v? "a" : "b", @v ?"a":"b"]
# => ["a", "a"]
@v = true
x = true
[@v? 'a' : 'b', @v ? 'yes':'no', x ? 'a'.upcase : 'b', (@v) ? 1 : 0, @v==true ?1:0, x ?'a':'b', @v ? :a::to_s : 1]
# => ["a", "yes", "A", 1, 1, "a", "a"]
x = true
y = x ?
  1 :
  2
z = x \
  ? 3 \
  : 4
[y, z]
# => [1, 3]
[1, 2].each do
  |x|
end.map {
  |x| x }
# => [1, 2]
{ "a" => 1 }.sort.map do |(k, v)| "#{k}=#{v}" end.join ","
# => "a=1"
{ b: 1, a: 2 }.sort_by {|k,v|k}.map{|k,v|[k,v]*"="}*","
# => "a=2,b=1"
a = [1, 2]
[a.size-1, a.size - 1, a.size*2, a.size/2, a.size%2, a.size<<1, a [0], a[-1], a.first<2, a.size&1, a[0]..a[1], a.size>1?1:2]
# => [1, 1, 4, 1, 0, 4, 1, 2, true, 0, 1..2, 1]
def scope = { "a" => 1 }
[scope["a"], scope()["a"], (scope ["a"] rescue $!.class)]
# => [1, 1, ArgumentError]
x = "%s-%s" %[1, 2]
y = "%d" %3
z = "a" <<"b"
[x, y, z, "%s"%"a", 10 %3, "a"*2]
# => ["1-2", "3", "ab", "a", 1, "aa"]
def f(*a) = a
x = f 1,
  2 => 3,
  a: 4
y = f(f 1, 2)
z = f "a" \
  "b"
w = f <<-A, 2
  x
  A
[x, y, z, w]
# => [[1, {2=>3, :a=>4}], [[1, 2]], ["ab"], ["  x\n", 2]]
def f(*a) = a
x = f if true then 1 end # bad syntax
# !> SyntaxError
def f(*a) = a
[(f case 1 when 1 then 2 end), (f begin 1 end), (f !true), (f -> { 1 }.call), (f defined? x), (f nil ? 1 : 2), (f [1].map { _1 }), (f __LINE__), (f :a, &nil)]
# => [[2], [1], [false], [1], [nil], [2], [[1]], [2], [:a]]
x = if true then "a" else "b" end.upcase + case 1 when 1 then "c" end
y = begin 1 end + 1
[x, y]
# => ["Ac", 2]
def m(v)
  return unless v
  return 1, 2 if v == 1
  return *v if v.is_a? Array
  return(3) if v == 3
  return -1 if v == 4
  return({ a: 1 }) if v == 5
  return :a => 2 if v == 6
  v == 7 and return [7]
  return (v + 1) * 2
end
[nil, 1, [2], 3, 4, 5, 6, 7, 8].map { |v| m v }
# => [nil, [1, 2], [2], 3, -1, {:a=>1}, {:a=>2}, [7], 18]
def m
  a = yield [1], 2
  b = yield[0]
  c = yield (1), 2
  d = yield.size
  [a, b, c, d]
end
m { |*a| a }
# => [[[1], 2], nil, [1, 2], 0]
case "a"
when "b",
     "a"; 1
else; 2
end
# => 1
case 1 when 1: 2 end # bad syntax
# !> SyntaxError
if (x = 1) > 0
then x
end
# => 1
h = {
  "a" =>
    1, # c
  b: [
    2,
  ],
  c: if true then 3 end,
  :d => { e: -1 }
}
# => {"a"=>1, :b=>[2], :c=>3, :d=>{:e=>-1}}
x = (
  1
  2
) + (3;)
# => 5
a = [[1, 2]]
a.each { |x, y| z = x }
[defined?(z), a.each_with_index.map { |(x, y), i| x + y + i }]
# => [nil, [3]]
i = 0
i += 1 while [1, 2].any? { |x| x > i }
while (j = [1].map do |x| x end) && i < 3 do i += 1 end
[i, j]
# => [3, [1]]
def Foo(x = 0) = x
Foo = 5
[Foo, Foo(), Foo(1), (Foo 2), Foo - 1, Foo ? 1 : 2, (Array "a"), Foo * 2, Foo / 5, Foo % 2]
# => [5, 0, 1, 2, 4, 1, ["a"], 10, 1, 1]
X = 5
Y = [1]
[X-1, X*2, X/5, Y[0], X&1, X<6, X?1:2] # bad syntax
# !> SyntaxError
X = [1]
[true ? X : 2, false ? X: 2, (case 1 when Integer then X end), (for i in X do end)]
# => [[1], 2, [1], [1]]
p = 1
puts = 2
[p, puts, p + 1, p -1]
# => [1, 2, 2, 0]
é = 1
def größe = 2
[é, größe, :ü]
# => [1, 2, :ü]
s = "a"
s += "b" if s =~ %r{^a$} unless false
s <<= "c"
s *= 2
# => "abcabc"
[1.0.floor, 1.-(1), 3.times.to_a, -1.0.abs, (1if true), (1and 2), 1.5r, 3r]
# => [1, 0, [0, 1, 2], 1.0, 1, 2, (3/2), (3/1)]
x = "#{[1].map { |v| "#{v}}" }.join("}")} #{ # c
 2 } #{{ a: 1 }[:a]}"
# => "1} 2 1"
["a b".split(/ /), "a=b".split(/=/), ("a/b".split /\//), "a#b"[/#b/], "a$"[/a\$$/], "a b"[/a\ b # c
/x], "/"[%r{[/]}]]
# => [["a", "b"], ["a", "b"], ["a", "b"], "#b", "a$", "a b", "/"]
def m(a, b = {}, *) = [a, b]
def n(a, (b, c), _, _) = b
def self.o?() true end
def q; end
[m(1), n(1, [2, 3], 4, 5), o?, q]
# => [[1, {}], 2, true, nil]
class A < Struct.new :a; end
class A; def to_s; "x" end end
module B end
class C < StandardError; end
"#{A.new}"
# => "x"
x = [1, 2].inject :+
y = [1, 2].map &:to_s
z = [[1]].map(&:first).reduce(0, &:+)
[x, y, z]
# => [3, ["1", "2"], 1]
raise ArgumentError.new "a" unless false
# !> ArgumentError: a
raise(ArgumentError, "a " \
  "b") if true
# !> ArgumentError: a b
begin raise "a"; rescue RuntimeError, TypeError then 1 end
# => 1
a = *1..3
b = [*"a".."c", *a]
a[1..] + b[..1] + a[1..-1] + a[0...-1]
# => [2, 3, "a", "b", 2, 3, 1, 2]
$a = 1
$a += 1
[$a, $nothing, $;, $/, "#$a", $~, $1]
# => [2, nil, nil, "\n", "2", nil, nil]
a = 1 if a.nil?
b = b.to_a + [1]
c, d = d, c
[a, b, c, d]
# => [1, [1], nil, nil]
def m(x) x * 2 end
m m 2 do end
# => 8
h = { a: 1 }
h[:b] ||= []
h[:b] << 1
h[:a] += 1 while h[:a] < 3
h [:c] = 1
h.default ||= 0
h
# => {:a=>3, :b=>[1], :c=>1}
x = 5
[(x if x.between? 1, 9), (x.then do _1 + 1 end), (!x.zero?&&x), x!=5, x.nil?||1]
# => [5, 6, 5, false, 1]
[__dir__.class, __ENCODING__, [__LINE__,
__LINE__]]
# => [String, #<Encoding:UTF-8>, [1, 2]]
