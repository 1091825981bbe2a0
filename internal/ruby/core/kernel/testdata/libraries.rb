P = Struct.new(:x, :y) { def sum = x + y }
a = P.new(1, 2)
a[:x] += 1
a.y = 3
[a, a.sum, a.to_a, a.to_h, a[-1], a["x"], a == P[2, 3], P.members, a.map(&:succ), a.dup.tap { _1.x = 0 }.x, a.x, { a => 1 }[P.new(2, 3)], a.each_pair.to_a, P.new([1]).dig(:x, 0)]
# => [#<struct P x=2, y=3>, 5, [2, 3], {:x=>2, :y=>3}, 3, 2, true, [:x, :y], [3, 4], 0, 2, 1, [[:x, 2], [:y, 3]], 1]
K = Struct.new(:a, :b, keyword_init: true)
[K.new(a: 1), (K.new(c: 1) rescue $!.message), Struct.new(:a).new(1)]
# => [#<struct K a=1, b=nil>, "unknown keywords: c", #<struct a=1>]
Struct.new(:a).new(1, 2)
# !> ArgumentError: struct size differs
Struct.new(:a).new[:b]
# !> NameError: no member 'b' in struct
Struct.new(:a).new[1]
# !> IndexError: offset 1 too large for struct(size:1)
class P < Struct.new(:a); def initialize(a = 5) = super; end
P.new
# => #<struct P a=5>
class Q; extend Forwardable; def_delegators :@a, :size, :map; def_delegator :list, :first, :head; def initialize = @a = [1, 2]; def list = @a; end
[Q.new.size, Q.new.head, Q.new.map { _1 * 2 }]
# => [2, 1, [2, 4]]
class S; include Singleton; end
[S.instance.equal?(S.instance), (S.new rescue $!.message)]
# => [true, "private method `new' called for S:Class"]
require "delegate"
class D < SimpleDelegator; def two = first(2); end
d = D.new([1, 2, 3])
[d.two, d.size, d == [1, 2, 3], d.to_s]
# => [[1, 2], 3, true, "[1, 2, 3]"]
x = 2
[ERB.new("<%= x %>\n").result(binding), ERB.new("<%= a %>").result_with_hash(a: 1), ERB::Util.h("<a href='&'>"), ERB::Util.url_encode("a b+c/é~*")]
# => ["2\n", "1", "&lt;a href=&#39;&amp;&#39;&gt;", "a%20b%2Bc%2F%C3%A9~%2A"]
