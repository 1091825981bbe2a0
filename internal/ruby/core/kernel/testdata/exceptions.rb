raise
# !> RuntimeError:
raise "text"
# !> RuntimeError: text
raise TypeError
# !> TypeError: TypeError
raise TypeError.new("a"), "b"
# !> TypeError: b
raise 1
# !> TypeError: exception class/object expected
raise "a", "b"
# !> TypeError: exception class/object expected
fail ArgumentError, 5
# !> ArgumentError: 5
class E < StandardError; def initialize(n = 1) = super("n=#{n}"); end
raise E, 2
# !> E: n=2
class E < StandardError; def initialize(code:) = super("c#{code}"); end
raise E, code: 2
# !> ArgumentError: wrong number of arguments (given 1, expected 0; required keyword: code)
class E < StandardError; def message = "own"; end
[E.new.to_s, E.new.inspect, (raise E rescue $!.message)]
# => ["E", "#<E: E>", "own"]
[RuntimeError.new("a"), RuntimeError.new(""), RuntimeError.new, RuntimeError.new.backtrace, RuntimeError.new("a") == RuntimeError.new("a")]
# => [#<RuntimeError: a>, RuntimeError, #<RuntimeError: RuntimeError>, nil, true]
begin
  raise IOError, "m", ["a:1"], cause: TypeError.new
rescue => e
  [e.backtrace, e.cause]
end
# => [["a:1"], #<TypeError: TypeError>]
[({}.fetch(:k) rescue $!.key), (1.nope rescue [$!.name, $!.receiver]), KeyError.new("m", key: 1).key, NameError.new("m", :n).name]
# => [:k, [:nope, 1], 1, :n]
[KeyError, FrozenError, NoMethodError, LoadError, NotImplementedError, Errno::ENOENT, Timeout::Error, SocketError].map { _1.ancestors.grep(Class)[1..2] }
# => [[IndexError, StandardError], [RuntimeError, StandardError], [NameError, StandardError], [ScriptError, Exception], [ScriptError, Exception], [SystemCallError, StandardError], [RuntimeError, StandardError], [StandardError, Exception]]
raise Errno::ENOENT, "/x"
# !> Errno::ENOENT: No such file or directory - /x
begin
  exit 3
rescue SystemExit => e
  e.status
end
# => 3
