[3.times.to_a, 1.upto(3).to_a, 3.downto(1).to_a, 1.step(10, 4).to_a, 1.step(by: 2, to: 5).to_a, 1.step.first(2), (-1).times.to_a]
# => [[0, 1, 2], [1, 2, 3], [3, 2, 1], [1, 5, 9], [1, 3, 5], [1, 2], []]
[(2**63 - 1) + 1, -2**63 - 1, 3037000500 * 3037000500, -2**63 / -1, (-2**63).abs, (2**64 - 1 - 2**64).class, (2**63).pred]
# => [9223372036854775808, -9223372036854775809, 9223372037000250000, 9223372036854775808, 9223372036854775808, Integer, 9223372036854775807]
[2**53 + 1 == (2**53).to_f, 2**53 + 1 > (2**53).to_f, 10**400 < Float::INFINITY, 1.eql?(1.0), { 2**70 => 1 }[2**70]]
# => [false, true, true, false, 1]
[1e15, 999999999999999.9, 1000000000000000.5, 0.0001, 0.00001, -0.0, Float::MAX, Float::MIN, Float::EPSILON]
# => [1.0e+15, 999999999999999.9, 1000000000000000.5, 0.0001, 1.0e-05, -0.0, 1.7976931348623157e+308, 2.2250738585072014e-308, 2.220446049250313e-16]
[Integer.sqrt(10**40), 5.clamp(1, 3), 5.between?(1, 9), 12.digits, 255.to_s(2), Math.log10(1000), Math.log(8, 2), Math.hypot(3, 4)]
# => [100000000000000000000, 3, true, [2, 1], "11111111", 3.0, 3.0, 5.0]
[Integer("x", exception: false), Float(nil, exception: false), Integer("11", 2), Integer(" -0x1f\n"), Float("1_0.5e1")]
# => [nil, nil, 3, -31, 105.0]
class Meter < Numeric; def coerce(n) = [n, 5]; def to_f = 2.5; end; [1 + Meter.new, 2 < Meter.new, Meter.new.floor, Float(Meter.new)]
# => [6, true, 2, 2.5]
[Rational("3/4") + 1, Rational(1, 3).round(2), 0.75.to_r, "0.5".to_r, Rational(4, 2).to_s, { Rational(1, 2) => 1 }[Rational(2, 4)]]
# => [(7/4), (33/100), (3/4), (1/2), "2/1", 1]
[Random.new(1) == Random.new(1), Random.new.seed == Random.new.seed, rand == rand, Random.rand(1), rand(3..3)]
# => [true, false, false, 0, 3]
r = Random.new(42); r.rand; copy = r.dup; [copy.rand(100), r.rand(100)]
# => [92, 92]
srand(5); [[1, 2, 3, 4].shuffle, Random.rand(10), Random.seed, [1, 2, 3, 4].shuffle(random: Random.new(3))]
# => [[1, 2, 3, 4], 6, 5, [4, 2, 1, 3]]
r = Random.new(2**100 + 7); Array.new(1500) { r.rand(1000) }.sum
# => 748047
1 + nil
# !> TypeError: nil can't be coerced into Integer
1 < "a"
# !> ArgumentError: comparison of Integer with String failed
Rational.new
# !> NoMethodError: undefined method `new' for Rational:Class
