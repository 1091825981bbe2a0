def m(*a) = a
x = 4
a = m -1
b = x -1
c = m - [1]
d = m [1]
e = x [2]
f = m *[1, 2]
g = x *2
[a, b, c, d, e, f, g]
# => [[-1], 3, [], [[1]], 1, [1, 2], 8]
def m(*a) = a
x = 8
b = 2
i = 1
p1 = m /b/i
p2 = x /b/i
p3 = m %w[a b]
p4 = x %b
p5 = m ?a
p6 = x ?b : 0
p7 = m ::String
[p1, p2, p3, p4, p5, p6, p7]
# => [[/b/i], 4, [["a", "b"]], 0, ["a"], 2, [String]]
def m(*a) = a
a = m (1), 2
b = m (1 + 2) * 3
c = m ()
d = m (1).to_s
[a, b, c, d]
# => [[1, 2], [9], [nil], ["1"]]
def m(*a) = [a, block_given?]
a = m m do end
b = m m {}
c = m -> do 1 end.call
d = m [1].each do end
[a, b, c, d[1]]
# => [[[[[], false]], true], [[[[], true]], false], [[1], false], true]
def m(*a) = a
a = m a: 1, 'b': 2, "c#{1}": 3, :d => 4, if: 5
b = m m 1, 2
[a, b]
# => [[{:a=>1, :b=>2, :c1=>3, :d=>4, :if=>5}], [[1, 2]]]
x = "b"
[["b"].include?(x), (["b"].include?x), ("ab".start_with?"a"), (1.is_a?Integer), ({ a: 1 }.key?:a)]
# => [true, true, true, true, true]
a = 1
b = 2
[true ? a : b, true ? a:b, false ? 1:0, true ? "a":"b", a.nil? ? :x : :y, a == 1 ? b == 2 ? 3 : 4 : 5, true ? [1]:[2], a>b ?a:b]
# => [1, 1, 0, "a", :y, 3, [1], 2]
a = 1
b = 2
[true ? a : b, true ? a:b, false ? 1:0, a.nil? ? :x : :y, a == 1 ? b == 2 ? 3 : 4 : 5, true ? [1]:[2], true ? a.to_s : b.to_s]
# => [1, 1, 0, :y, 3, [1], "1"]
[-2 ** 2, -2.abs, 2 ** -1.0, 2 ** 3 ** 2, - 2.abs, 1 - -1, +1, !1 == false, ~1 + 1, 1 + 2 * 3 % 4 << 1 | 1 & 3 ^ 4]
# => [-4, 2, 0.5, 512, -2, 2, 1, true, -1, 3]
[1_000, 0x1F, 0b11, 0o17, 017, 0d19, 1e3, 1.5e-2, 1E+2, 12345678901234567890, 1.e rescue 0]  # bad syntax
# !> SyntaxError
[1_000, 0x1F, 0b11, 0o17, 017, 0_7, 0d19, 1e3, 1.5e-2, 1E+2, 12345678901234567890, 1..2, 1.0...2.0, (1..), (..2)]
# => [1000, 31, 3, 15, 15, 7, 19, 1000.0, 0.015, 100.0, 12345678901234567890, 1..2, 1.0...2.0, 1.., ..2]
08 # bad syntax
# !> SyntaxError
["\a\b\t\n\v\f\r\e\s\0\101\x41\u00e9\u{41 1F600}\cA\C-a\q\"", 'a\'b\\c\n', "a\
b", "\M-a".bytes, ?a, ?\n, ?é]
# => ["\a\b\t\n\v\f\r\e \u0000AAéA😀\u0001\u0001q\"", "a'b\\c\\n", "ab", [225], "a", "\n", "é"]
@a = 1
$b = 2
["#@a #$b #{} #{"n#{1}"} \#{x} # #@ #{1;2}", "a" 'b' "#{3}" \
 "d"]
# => ["1 2  n1 \#{x} # \#@ 2", "ab3d"]
[%w[a b\ c [d] \n], %W(a#{1}b \n), %i[a b], %I[a#{1}], %q(a(b)\)), %Q{#{1}{}}, %(a), %|b|, %s(c), %w[], %-x-]
# => [["a", "b c", "[d]", "\\n"], ["a1b", "\n"], [:a, :b], [:a1], "a(b))", "1{}", "a", "b", :c, [], "x"]
[/a\/b/, %r{a/b{1}}i, /#{1}\d/mx, %r!a\!!.source, /a\
b/.source, /\//.source]
# => [/a\/b/, /a\/b{1}/i, /1\d/mx, "a!", "ab", "/"]
[:a, :a?, :b!, :c=, :[], :[]=, :+, :-@, :<=>, :"a b", :'a::b', :"a#{1}", :@a, :@@a, :$a, :A, :!, :if, { :a=>1 }, :a==:a]
# => [:a, :a?, :b!, :c=, :[], :[]=, :+, :-@, :<=>, :"a b", :"a::b", :a1, :@a, :@@a, :$a, :A, :!, :if, {:a=>1}, true]
[<<A, <<-B, <<~C, <<'D']
a #{1}
A
  b
  B
    c

      d #{2}
  
    C
#{x}\n
D
# => ["a 1\n", "  b\n", "c\n\n  d 2\n\n", "\#{x}\\n\n"]
x = <<~A.upcase + <<~"B C"
  a\
  b
  #{<<~I.chomp} z
    inner
  I
A
	tab
        eight
  \ttwo
B C
[x, __LINE__]
# => ["AB\nINNER Z\n\ttab\n      eight\n\ttwo\n", 12]
[<<~A, <<~B]
A
  
B
# => ["", "\n"]
<<A # bad syntax
# !> SyntaxError
a, b = 1, 2
a, b = b, a
c, (d, *e), *f, g = 1, [2, 3, 4], 5
*h, i = 1
j, = [1, 2]
k = 1, 2
l = *nil
(m, n), o = [1, 2], 3
[a, b, c, d, e, f, g, h, i, j, k, l, m, n, o]
# => [2, 1, 1, 2, [3, 4], [], 5, [], 1, 1, [1, 2], [], 1, 2, 3]
h = {}
S = Struct.new(:x)
s = S.new
h[:a], s.x, @i, $g, K = 1, 2, 3, 4, 5
[h, s, @i, $g, K]
# => [{:a=>1}, #<struct S x=2>, 3, 4, 5]
a = b = 1, 2
c = raise rescue 3
d, e = raise rescue [4, 5]
f = 1 && g = 2
[a, b, c, d, e, f, g]
# => [[1, 2], 1, 3, 4, 5, 2, 2]
a ||= 1
a &&= a + 1
a **= 3
a <<= 1
a -= 1
a /= 2
a %= 4
a |= 8
B ||= 2
@c ||= []
n = nil
n&.x += 1
[a, B, @c]
# => [11, 2, []]
x = 1 if false
y = y
[x, y, (not true), (not(nil)), (true and not false), (nil or 1)]
# => [nil, nil, false, true, true, 1]
[1, 2]
  # a comment
  .map { |x| x * 2 }
  &.first.
  succ
# => 3
=begin
not code
=end
1 +
  2
__END__
nor this
# => 3
x = 1
def y = 2
{ x:, y:, "z": 3, **{ w: 4 }, if: 5, a?: 6, k:
  7 }
# => {:x=>1, :y=>2, :z=>3, :w=>4, :if=>5, :a?=>6, :k=>7}
def end? = 1
o = Struct.new(:class, :end, :if).new(1, 2, 3)
[o.end, o.if, end?, ->(x) { x }.(1), Integer::sqrt(4), 1.+(2)]
# => [2, 3, 1, 1, 2, 3]
class V
  def -@ = :neg
  def +@ = :pos
  def !() = :not
  def `(s) = s
  def ==(o) = true
  def t = `a#{1}`
end
v = V.new
[-v, +v, !v, v.t, v != 1]
# => [:neg, :pos, :not, "a1", false]
# frozen_string_literal: true
["a".frozen?, "a#{1}".frozen?, (+"a").frozen?, %w[a][0].frozen?]
# => [true, false, false, true]
["a".frozen?, "a".freeze.frozen?, :a.frozen?, { "k" => 1 }.keys[0].frozen?, __FILE__, __LINE__, __method__]
# => [false, true, true, true, "snippet.rb", 1, nil]
if /(?<year>\d+)-(?<rest>x)?/ =~ "a 2020-b" then [year, rest, $~[0], $1, $`, $', $&, $+, $9] end
# => ["2020", nil, "2020-", "2020", "a ", "b", "2020-", "2020", nil]
def m = "b" =~ /b/
"a" =~ /a/
m
[$~[0], ["c"].each { |s| s =~ /c/ } && $&]
# => ["a", "c"]
def m a, b = 2, c: 3
  [a, b, c]
end
l = -> a, b = 2 { [a, b] }
[m(1), l[1]]
# => [[1, 2, 3], [1, 2]]
def m(a,
      b:,
      c: 1
     )
  [a, b, c]
end
m(
  1,
  b: 2,
)
# => [1, 2, 1]
if true # bad syntax
# !> SyntaxError
1 + # bad syntax
)
# !> SyntaxError
def m; X = 1; end # bad syntax
# !> SyntaxError
def m; class X; end; end # bad syntax
# !> SyntaxError
def m(a, a); end # bad syntax
# !> SyntaxError
1 = 2 # bad syntax
# !> SyntaxError
foo(1 2) # bad syntax
# !> SyntaxError
{ 1 } # bad syntax
# !> SyntaxError
"a" 1 # bad syntax
# !> SyntaxError
case 1; else 2; end # bad syntax
# !> SyntaxError
x = [1, 2 # bad syntax
# !> SyntaxError
[defined?(x), defined?(puts), defined?(String), defined?(Foo), defined?(@a), defined?($a), defined?(1), defined?(x = 1), defined?(x), defined?(yield), defined?(super)]
# => [nil, "method", "constant", nil, nil, nil, "expression", "assignment", "local-variable", nil, nil]
[defined?(nil), defined?(self), defined?(true), defined?(String.new), defined?(String.foo), defined?(foo.bar), defined?(File::SEPARATOR), defined?(A::B), defined?(@a && @b), defined?([foo]), defined?(!foo), defined?(@a.nil?), defined?(()), defined?(@@a)]
# => ["nil", "self", "true", "method", nil, nil, "constant", nil, "expression", nil, nil, nil, "nil", nil]
@a = nil
x = defined? @b && 1
y = (defined? @b and 1)
z = defined?(@a) && 1
w = !defined? @a
[x, y, z, w]
# => ["expression", nil, 1, false]
["\xff".b =~ /[\x80-\xff]/n, /a/u.options, /a/n.options]
# => [0, 16, 32]

a = [1, 2]; i = 0
i, a[i] = 1, 9
node = first = Struct.new(:next).new
node, node.next = nil, 5
[a, first.next]
# => [[9, 2], 5]
