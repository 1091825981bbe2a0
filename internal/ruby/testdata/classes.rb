module M; end
module N; include M; end
module P; end
class A; include M; end
class B < A; include N; prepend P; end
B.ancestors.take(5)
# => [P, B, N, A, M]
module M; def m = [:m, *super]; end
class A; def m = :a; prepend M; end
o = A.new
def o.m = [:o, *super]
o.m
# => [:o, :m, :a]
class A; end
a = A.new
r = [a.respond_to?(:m)]
module M; def m = 1; end
A.include M
r << a.m
class A; def m = 2; end
r << a.m
A.remove_method :m
r << a.m
A.undef_method :m
r << a.respond_to?(:m)
# => [false, 1, 2, 1, false]
X = 0
module A
  X = 1
  class B
    def self.x = X
  end
end
class A::C
  def self.x = X
end
[A::B.x, A::C.x, ::X, A::B.name, (A::B::X rescue $!.message)]
# => [1, 0, 0, "A::B", "uninitialized constant A::B::X"]
X = 0
module A; def self.x = X; end
r = [A.x]
A::X = 1
r << A.x
# => [0, 1]
module A; class B; def m = Nope; end; end
A::B.new.m
# !> NameError: uninitialized constant A::B::Nope
class A; K = 1; class << self; def k = K; attr_accessor :v; private; def h = 1; end; end
class B < A; end
B.v = 2
[B.k, B.v, A.v, B.respond_to?(:h), B.singleton_class]
# => [1, 2, nil, false, #<Class:B>]
module A; X = 1; private_constant :X; def self.x = X; end
[A.x, A.constants, (A::X rescue $!.message)]
# => [1, [], "private constant A::X referenced"]
module A; def self.const_missing(n) = n; end
[A::Foo, A.const_get(:Bar), A.const_defined?(:Foo), Object.const_get("File::SEPARATOR"), Object.const_defined?("A::B::C")]
# => [:Foo, :Bar, false, "/", false]
class A; end
class A < String; end
# !> TypeError: superclass mismatch for class A
class A < 1; end
# !> TypeError: superclass must be an instance of Class (given an instance of Integer)
class A; @@n = 0; def self.bump = @@n += 1; end
class B < A; def n = @@n; def z = @@z; end
A.bump
[B.new.n, B.class_variables, (B.new.z rescue $!.message)]
# => [1, [:@@n], "uninitialized class variable @@z in B"]
$log = []
module M
  def self.included(b) = $log << [:included, b]
  def self.extended(b) = $log << [:extended, b]
end
class A
  def self.inherited(k) = $log << [:inherited, k]
  def self.method_added(n) = $log << n
  include M
  extend M
  def a; end
end
class B < A; end
$log
# => [[:included, A], [:extended, A], :a, [:inherited, B]]
module U
  def a = 1
  module_function :a
  module_function
  def b = 2
end
module V; extend self; def c = 3; end
[U.a, U.b, V.c, U.private_instance_methods.sort]
# => [1, 2, 3, [:a, :b]]
k = Class.new(Array) { def sum2 = sum * 2; attr_accessor :t }
o = k.new([1, 2])
o.t = 1
n = k.name
Named = k
[o.sum2, o.class, n, o.dup.class, o.dup.t, o.is_a?(Array), o == [1, 2]]
# => [6, Named, nil, Named, 1, true, true]
s = +"a"
def s.to_s = "other"
h = {}
def h.[](k) = :mine
[s.to_s, s.clone.to_s, s.dup.to_s, h["x"], h.singleton_methods]
# => ["other", "other", "a", :mine, [:[]]]
class A; def initialize = @v = 1; end
a = A.new
a.instance_eval { def z = @v }
A.class_eval { def y = 2 }
A.class_eval "def w = __LINE__", "f", 7
[a.z, a.y, a.w, a.instance_exec(3) { |n| @v + n }, A.new.respond_to?(:z), a.instance_eval("@v")]
# => [1, 2, 7, 4, false, 1]
def top = 1
include Comparable
[self, Object.private_method_defined?(:top), (1.top rescue $!.class), Object.include?(Comparable)]
# => [main, true, NoMethodError, true]
class K
  attr_reader :v
  def initialize(v) = @v = v
  def hash = v.hash
  def eql?(o) = v == o.v
end
h = (1..20).to_h { |i| [K.new(i), i] }
[h[K.new(7)], [K.new(1), K.new(1)].uniq.size, { (1..2) => 3 }[1..2]]
# => [7, 1, 3]
class W; def to_str = "w"; def to_ary = [1, 2]; def to_s = "s"; def to_proc = ->(x) { x * 2 }; end
a, b = W.new
["x" + W.new, "#{W.new}", a, b, [1].map(&W.new)]
# => ["xw", "s", 1, 2, [2]]
class B < BasicObject; def m = ::Kernel.format("%d", 1); def method_missing(n) = n; end
[B.new.m, B.new.inspect, B.new.puts]
# => ["1", :inspect, :puts]
module A; module B; $n = Module.nesting; end; end
$n
# => [A::B, A]
