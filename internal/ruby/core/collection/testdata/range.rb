[(1...4).to_a, ('a'..'e').step(2).to_a, ('08'..'11').to_a, (:a..:c).to_a, (1..).first(2), (1...9).last(2), (1..3.5).to_a]
# => [[1, 2, 3], ["a", "c", "e"], ["08", "09", "10", "11"], [:a, :b, :c], [1, 2], [7, 8], [1, 2, 3]]
[(1..10).step(3), (1..10).step(3).to_a, (0.0..0.3).step(0.1).to_a, (1.0...2.0).step(0.5).to_a, 10.step(1, -4).to_a, 1.step(by: 2, to: 4)]
# => [((1..10).step(3)), [1, 4, 7, 10], [0.0, 0.1, 0.2, 0.3], [1.0, 1.5], [10, 6, 2], (1.step(by: 2, to: 4))]
[(1..10).size, (1..).size, ('a'..'b').size, (1..100).sum, (1...5).max, (5..1).min, (1..4).minmax, (1..2**70).size]
# => [10, Infinity, nil, 5050, 4, nil, [1, 4], 1180591620717411303424]
[(1..5).include?(2.5), ('a'..'z').include?('bb'), ('a'..'z') === 'bb', (1..5).cover?(2...6), (..5).cover?(9), (1..9).bsearch { |n| n > 4 }]
# => [true, false, true, true, false, 5]
[(1..).inspect, (nil..nil).inspect, ('a'...'b').to_s, Range.new(1, 2, true) == (1...2)]
# => ["1..", "nil..nil", "a...b", true]
(1.0..2).each {}
# !> TypeError: can't iterate from Float
(1..).to_a
# !> RangeError: cannot convert endless range to an array
