k = Class.new do
  LIMIT = 3
  def a = LIMIT
  private
  def b = 1
  [:c].each { |n| define_method(n) { 2 } }
end
[k.new.a, Object.const_defined?(:LIMIT), k.private_instance_methods(false).sort]
# => [3, true, [:b, :c]]
class A
  def outer
    def inner = 1
  end
end
A.new.outer
A.new.inner
# => 1
class A
  define_method(:m) { |a, b = 2, &c| return [a, b, c&.call] if a; 0 }
end
[A.new.m(1) { 3 }, A.new.m(nil), (A.new.m rescue $!.message)]
# => [[1, 2, 3], 0, "wrong number of arguments (given 0, expected 1..2)"]
procs = (1..3).map { |i| j = i * 2; -> { j += 1 } }
procs[0].call
procs.map(&:call)
# => [4, 5, 7]
def count
  n = 0
  [-> { n += 1 }, -> { n }]
end
a, b = count
c, = count
a.call
c.call
b.call
# => 1
def each_pair = yield([1, 2])
[(each_pair(&->(a, b) { a }) rescue $!.message), { a: 1 }.map(&->(pair) { pair }), [[1, 2]].each_with_index.map { |(a, b), i| a + b + i }]
# => ["wrong number of arguments (given 1, expected 2)", [[:a, 1]], [3]]
def m
  [1, 2].each { |x| begin; next; ensure; $r = x; end }
  while true do [1].each { break }; return $r end
end
m
# => 2
def m
  yield
ensure
  $r = $!
end
(m { raise "x" } rescue nil)
a = $r
m { break }
[a, $r]
# => [#<RuntimeError: x>, nil]
def t = [1].each { yield }
def u = t { return 5 }
[u, t { break 6 }]
# => [5, 6]
l = lambda do
  [1].each { next }
  break 3
end
l.call
# => 3
module M; def self.included(b) = b.extend(C); module C; def hi = name; end; end
module N; class A; include M; end; end
N::A.hi
# => "N::A"
module M; K = 1; end
class A; include M; def k = K; end
class B < A; def self.k = K; end
[A.new.k, B.k, B::K, B.const_get(:K), B.constants, B.const_defined?(:K, false), B.const_defined?(:String)]
# => [1, 1, 1, 1, [:K], false, true]
module M; end
class A; include M; end
a = A.new
a.respond_to?(:x)
module L; def x = 1; end
M.include L
a.x
# => 1
o = Object.new
o.to_s
o.extend(Module.new { def to_s = "m" })
c = Class.new
i = c.new
i.to_s
c.include(Module.new { def to_s = "n" })
["#{o}", "#{i}"]
# => ["m", "n"]
class Hash; def deep = transform_values { _1.is_a?(Hash) ? _1.deep : 0 }; end
class Object; def blank? = respond_to?(:empty?) ? empty? : !self; end
[{ a: { b: 1 } }.deep, nil.blank?, "".blank?, 1.blank?]
# => [{:a=>{:b=>0}}, true, true, false]
class Array; alias old_first first; def first(*a) = [:x, old_first(*a)]; end
[1, 2].first
# => [:x, 1]
class String; def to_s = "no"; end
class NilClass; def to_s = "nil"; end
["#{"a"}#{nil}", "a".to_s]
# => ["anil", "no"]
class H < Hash; def [](k) = super(k.to_s); def initialize = super(0); end
h = H.new
h["a"] = 1
[h[:a], h[:b], h.class, h.merge({}).class, h.is_a?(Hash)]
# => [1, 0, H, H, true]
class S < String; def ==(_) = true; end
[S.new("a") == "b", S.new("a") != "b", S.new("a").upcase.class]
# => [true, false, String]
h = Hash.new { |hash, k| hash[k] = k * 2 }
g = Hash.new(5)
[h["a"], h[1], g["x"], h]
# => ["aa", 2, 5, {"a"=>"aa", 1=>2}]
s = +"k"
h = { s => 1 }
s << "x"
a = [1, 2]
b, *c = a
c << 3
def m(*r) = r << 0
m(*a)
[h, a]
# => [{"k"=>1}, [1, 2]]
def m(**k) = k[:z] = 1
h = { a: 1 }
m(**h)
h
# => {:a=>1}
r = []
def (o = Object.new).[]=(a, b); end
o[r << 1] = r << 2
(r << 3; r)[(r << 4; 0)] += [] rescue nil
r
# !> TypeError: Array can't be coerced into Integer
[1.0 == 1, 1 == 1.0, nil == false, "1" == 1, :a == "a", "é" == "é".b, "a".b == "a", 1 != 1.0, [1] == [1.0], (1 + "a" rescue $!.message), (1 < nil rescue $!.message), ("a" + 1 rescue $!.message)]
# => [true, true, false, false, false, false, true, false, true, "String can't be coerced into Integer", "comparison of Integer with nil failed", "no implicit conversion of Integer into String"]
[(nil + 1 rescue $!.message), (nil[0] rescue $!.message), ([1] * 40).then { _1.nope rescue $!.message[0, 45] }, (:a.b rescue $!.message), (Kernel.nope rescue $!.message), ({ "a" => 1 }.nope rescue $!.message)]
# => ["undefined method `+' for nil:NilClass", "undefined method `[]' for nil:NilClass", "undefined method `nope' for [1, 1, 1, 1, 1, 1", "undefined method `b' for :a:Symbol", "undefined method `nope' for Kernel:Module", "undefined method `nope' for {\"a\"=>1}:Hash"]
[("a".."c").to_a, (1.."a" rescue $!.message), (nil..nil).inspect, ("\xff".b.then { "#{_1}a" }).encoding]
# => [["a", "b", "c"], "bad value for range", "nil..nil", #<Encoding:ASCII-8BIT>]
class E < StandardError; def self.===(e) = e.message == "mine"; end
begin; raise "mine"; rescue E; 1; end
# => 1
module Tag; end
begin; raise IOError.new.extend(Tag); rescue Tag => e; e.class; end
# => IOError
x = Module.new
x::A = Class.new
Y = x
[Y.name, Class.new.name, Y::A.name]
# => ["Y", nil, "Y::A"]
class A; def <=>(o) = 0; include Comparable; def coerce(n) = [n, 1]; def each; yield 1; yield 2, 3; end; include Enumerable; end
[A.new == A.new, 1 + A.new, A.new.to_a, A.new.first, A.new.map { |a| a }]
# => [true, 2, [1, [2, 3]], 1, [1, 2]]
class A; attr_writer :v; private :v=; def set = self.v = 1; def self.make = new; private_class_method :new; end
[A.make.set, (A.new rescue $!.message), (A.make.v = 2 rescue $!.class)]
# !> NoMethodError: private method `v=' called for #<A:0x>
def m(a, b) = __method__
alias n m
undef m
[n(1, 2), defined?(m), method(:n).arity, [[1, 2]].each_with_object([]).to_a]
# => [:m, nil, 2, [[[1, 2], []]]]
[Kernel.format("%d", 1), Kernel.respond_to?(:require), Object.new.instance_eval { Array(1) }, Kernel.const_get(:String), Object.const_defined?(:JSON), defined?(Puppet), defined?(JRUBY_VERSION), defined?(Gem)]
# => ["1", true, [1], String, true, nil, nil, "constant"]
