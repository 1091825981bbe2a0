def m(a, b = a + 1, *c, d, e:, f: e + 1, **g, &h) = [a, b, c, d, e, f, g, h&.call]
[m(1, 2, e: 3), m(1, 2, 3, 4, 5, e: 6, z: 7) { 8 }]
# => [[1, 2, [], 2, 3, 4, {}, nil], [1, 2, [3, 4], 5, 6, 7, {:z=>7}, 8]]
def m(a, b = 1); end
m
# !> ArgumentError: wrong number of arguments (given 0, expected 1..2)
def m(a, k:); end
m
# !> ArgumentError: wrong number of arguments (given 0, expected 1; required keyword: k)
def m(k:, l:); end
m
# !> ArgumentError: missing keywords: :k, :l
def m(k: 1); end
m(x: 1, "y" => 2)
# !> ArgumentError: unknown keywords: :x, "y"
def m(k: 1); end
m({ k: 2 })
# !> ArgumentError: wrong number of arguments (given 1, expected 0)
def m(h) = h
[m(a: 1), m("a" => 1, b: 2)]
# => [{:a=>1}, {"a"=>1, :b=>2}]
def m(*a) = a
h = {}
[m(**h), m(1, **h), m(h), m(*nil), m(*[1, 2], 3, *4)]
# => [[], [1], [{}], [], [1, 2, 3, 4]]
def m(**nil); end
m(a: 1)
# !> ArgumentError: no keywords accepted
def a(...) = b(0, ...)
def b(*x, **y, &z) = [x, y, z.call]
a(1, k: 2) { 3 }
# => [[0, 1], {:k=>2}, 3]
def a(&) = b(&)
def b = yield
a { 4 }
# => 4
def y(*a) = yield(*a)
[y([1, 2]) { |a| a }, y([1, 2]) { |a, | a }, y([1, 2]) { |*a| a }, y([1, 2]) { |a, *b| b }, y(1, 2) { |a| a }]
# => [[1, 2], 1, [[1, 2]], [2], 1]
def y(*a) = yield(*a)
[y([1, 2]) { |a = 5| a }, y([1, 2]) { |a = 5, b = 6| b }, y([1, 2]) { |a, k: 1| a }, y([1, 2]) { |a, &b| a }]
# => [[1, 2], 2, 1, [1, 2]]
[[1, [2, [3, 4]], 5]].map { |a, (b, (c, *d)), e| [a, b, c, d, e] }
# => [[1, 2, 3, [4], 5]]
x = 1
[2].each { |y; x| x = y }
x
# => 1
[[[1, 2]].map { _1 }, [[1, 2]].map { _2 }, proc { _3 }.arity]
# => [[[1, 2]], [2], 3]
lambda { |a, b| }.call([1, 2])
# !> ArgumentError: wrong number of arguments (given 1, expected 2)
[proc {}, proc { || }, proc { |a| }, proc { |a, b = 1| }, proc { |a = 1| }, proc { |*a| }, proc { |a, k:| }, proc { |k: 1| }].map(&:arity)
# => [0, 0, 1, 1, 0, -1, 2, 0]
[-> {}, ->(a) {}, ->(a, b = 1) {}, ->(*a, b) {}, ->(a, k:) {}, ->(k: 1) {}, ->(a = 1, k:) {}, ->(**k) {}].map(&:arity)
# => [0, 1, -2, -2, 2, -1, -2, -1]
[proc { |a, b = 1, *c, d:, e: 1, **f, &g| }.parameters, ->(a, (b, c)) {}.parameters]
# => [[[:opt, :a], [:opt, :b], [:rest, :c], [:keyreq, :d], [:key, :e], [:keyrest, :f], [:block, :g]], [[:req, :a], [:req]]]
def m
  [1, 2].each { |x| return x }
  0
end
m
# => 1
def m
  -> { return 1 }.call + lambda { [5].each { return 2 } }.call
end
m
# => 3
def m = proc { return 1 }
m.call
# !> LocalJumpError: unexpected return
proc { break 1 }.call
# !> LocalJumpError: break from proc-closure
[[1, 2].each { |x| break x + 1 }, [1, 2].map { |x| next 0 if x == 1; x }]
# => [2, [0, 2]]
def m = yield
m
# !> LocalJumpError: no block given (yield)
def m = block_given?
[m, m {}, m(&nil)]
# => [false, true, false]
foo
# !> NameError: undefined local variable or method `foo' for main:Object
foo()
# !> NoMethodError: undefined method `foo' for main:Object
1.foo
# !> NoMethodError: undefined method `foo' for 1:Integer
nil.upcase
# !> NoMethodError: undefined method `upcase' for nil:NilClass
"a".foo(1)
# !> NoMethodError: undefined method `foo' for "a":String
[nil&.foo(raise), 1&.to_s]
# => [nil, "1"]
class A
  private def a = 1
  def b = self.a
end
[A.new.b, A.new.send(:a), (A.new.a rescue $!.message)]
# => [1, 1, "private method `a' called for #<A:0x>"]
class A
  def same(o) = o.x
  protected
  def x = 1
end
[A.new.same(A.new), (A.new.x rescue $!.message)]
# => [1, "protected method `x' called for #<A:0x>"]
class A
  def method_missing(n, *a) = n == :x ? a : super
  def respond_to_missing?(n, _) = n == :x
end
[A.new.x(1), A.new.respond_to?(:x), A.new.method(:x).call(2), (A.new.y rescue $!.message)]
# => [[1], true, [2], "undefined method `y' for #<A:0x>"]
class A
  def m(a, b = 2, *c, k: 3) = [a, b, c, k, yield]
end
class B < A
  def m(a, b = 5, *c, k: 6)
    a = 9
    [super, super(1), super(1) { 0 }, [1].map { super }]
  end
end
B.new.m(1) { 7 }
# => [[9, 5, [], 6, 7], [1, 2, [], 3, 7], [1, 2, [], 3, 0], [[9, 5, [], 6, 7]]]
class A
  def m = super
end
A.new.m
# !> NoMethodError: super: no superclass method `m' for #<A:0x>
class A
  def m = 1
end
class B < A
  def m = super + 1
  alias n m
end
class C < B
  alias o m
  define_method(:m) { super() + 10 }
end
[B.new.n, C.new.o, C.new.m]
# => [2, 2, 12]
class A
  def x=(v)
    0
  end
  def []=(a, b, v)
    @v = [a, b, v]
  end
  def [](a, b) = @v
end
a = A.new
[a.x = 5, a[1, 2] ||= 3, a[4, 5] += [6], a[0, 0]]
# => [5, 3, [1, 2, 3, 6], [4, 5, [1, 2, 3, 6]]]
class Integer
  def +(_) = 42
end
1 + 1
# => 42
class String
  def shout = upcase + "!"
end
"a".shout
# => "A!"
def m(n) = m(n + 1)
begin
  m(0)
rescue SystemStackError => e
  e.message
end
# => "stack level too deep"
[9223372036854775807 + 1, -9223372036854775808 - 1, 1 + 0, 1 - 0]
# => [9223372036854775808, -9223372036854775809, 1, 1]
