class A; def initialize = (@a = 1; @b = [self]); end
[A.new, A.new.to_s, Object.new]
# => [#<A:0x @a=1, @b=[#<A:0x ...>]>, "#<A:0x>", #<Object:0x>]
[nil.to_a, nil.to_s, nil.to_i, nil.to_h, nil.inspect, nil & 1, nil | 1, true ^ true, false.to_s, nil =~ /a/, "a" !~ /b/, nil <=> nil, nil <=> 1]
# => [[], "", 0, {}, "nil", false, true, false, "false", nil, true, 0, nil]
[Array(nil), Array([1]), Array(1..2), Array({ a: 1 }), Array("a\nb"), String(1), String(nil), Hash(nil), Hash([])]
# => [[], [1], [1, 2], [[:a, 1]], ["a\nb"], "1", "", {}, {}]
Hash(1)
# !> TypeError: can't convert Integer into Hash
o = Object.new
o.instance_variable_set(:@a, 1)
o.instance_variable_set("@b", 2)
[o.remove_instance_variable(:@a), o.instance_variables, o.instance_variable_defined?(:@a), o.instance_variable_get(:@b)]
# => [1, [:@b], false, 2]
Object.new.instance_variable_get("a")
# !> NameError: `a' is not allowed as an instance variable name
class A; attr_accessor :v; end
A.new.freeze.v = 1
# !> FrozenError: can't modify frozen A: #<A:0x>
"a".freeze << "b"
# !> FrozenError: can't modify frozen String: "a"
class A; attr_accessor :v; def initialize_copy(o) = @v = o.v.dup; end
a = A.new
a.v = [1]
a.freeze
[a.dup.v.equal?(a.v), a.dup.frozen?, a.clone.frozen?, a.clone(freeze: false).frozen?, 1.dup, nil.clone, "a".freeze.clone.frozen?]
# => [false, false, true, false, 1, nil, true]
[1.then { _1 + 1 }, 1.tap { 5 }, 1.itself, 1.instance_of?(Numeric), 1.kind_of?(Comparable), 1.eql?(1.0), 1.equal?(1), "a".equal?("a"), [1].hash == [1].hash]
# => [2, 1, 1, false, true, false, true, false, true]
1.is_a?(1)
# !> TypeError: class or module required
1.public_send(:puts)
# !> NoMethodError: private method `puts' called for 1:Integer
[1.respond_to?(:+), 1.respond_to?(:puts), 1.respond_to?(:puts, true), "".respond_to?(:unicode_normalize), "".respond_to?(:nope)]
# => [true, false, true, true, false]
class V; include Comparable; attr_reader :n; def initialize(n) = @n = n; def <=>(o) = o.is_a?(V) ? n <=> o.n : nil; end
a, b = V.new(1), V.new(2)
[a < b, a >= b, a == V.new(1), a == 1, a.between?(a, b), V.new(5).clamp(a, b).n, (a < 1 rescue $!.message), 5.clamp(..3)]
# => [true, false, true, false, true, 2, "comparison of V with 1 failed", 3]
[Integer < Numeric, Numeric < Integer, String < Integer, Integer <= Integer, Integer <=> Object, Integer === 1, Class.class, Kernel.class, Integer.superclass, BasicObject.superclass]
# => [true, false, nil, true, -1, true, Class, Module, Numeric, nil]
class A; attr_accessor :a; def b; end; protected def c; end; private; attr_reader :d; end
[A.instance_methods(false).sort, A.private_instance_methods(false), A.method_defined?(:c), A.method_defined?(:d), (A.new.methods - Object.new.methods).sort]
# => [[:a, :a=, :b, :c], [:d], true, false, [:a, :a=, :b, :c]]
Object.const_set(:lower, 1)
# !> NameError: wrong constant name lower
Integer.allocate
# !> TypeError: allocator undefined for Integer
class A; def m(a, b = 1) = a + b; end
m = A.new.method(:m)
[m.call(1), m.arity, m.owner, m.name, m.parameters, [1].map(&m), m.unbind.bind(A.new)[2], A.instance_method(:m).bind_call(A.new, 3), m.source_location]
# => [2, -2, A, :m, [[:req, :a], [:opt, :b]], [2], 3, 4, ["snippet.rb", 1]]
1.method(:nope)
# !> NameError: undefined method `nope' for class `Integer'
String.instance_method(:upcase).bind(1)
# !> TypeError: bind argument must be an instance of String
add = ->(a, b, c) { a + b + c }
inc = proc { _1 + 1 }
[add.curry[1][2][3], add.curry[1, 2][3], (inc >> :to_s.to_proc)[1], (inc << inc)[1], add.lambda?, inc.lambda?, inc === 1]
# => [6, 6, "2", 3, true, false, 2]
x = 1
b = binding
b.local_variable_set(:y, 2)
eval("x += 1")
b.eval("z = x + y")
[x, b.local_variable_get(:z), b.local_variables.sort, defined?(z), b.receiver]
# => [2, 4, [:b, :x, :y, :z], nil, main]
def a = b
def b = [caller(0, 2), caller_locations(1, 1)[0].lineno]
a
# => [["snippet.rb:2:in `b'", "snippet.rb:1:in `a'"], 1]
[require("json"), require("set"), Mutex.new.synchronize { 1 }, (Thread.current[:a] = 2), Thread.current["a"], RUBY_VERSION[0, 3]]
# => [false, false, 1, 2, 2, "3.1"]
require "no/such/gem"
# !> LoadError: cannot load such file -- no/such/gem
require "stringio"
$stdout = StringIO.new
puts 1, [2, [nil]], "a\n"
print "b", 1
p :c, "d"
$stdout.string
# => "1\n2\n\na\nb1:c\n\"d\"\n"
point = Struct.new(:x, :y).new(1, 2)
[nil, [:y], [:x, :z], [:z, :x], [0], [:x, :y, :x]].map { |keys| point.deconstruct_keys(keys) }
# => [{:x=>1, :y=>2}, {:y=>2}, {:x=>1}, {}, {0=>1}, {}]
Struct.new(:x).new(1).deconstruct_keys(:x)
# !> TypeError: wrong argument type Symbol (expected Array or nil)
