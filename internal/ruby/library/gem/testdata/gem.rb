%w[1.10 1.9 1.0.a 1.0 1.0.0-rc1 1.b2 0 1.0.1].map { |t| Gem::Version.new(t) }.sort.map(&:to_s)
# => ["0", "1.0.a", "1.b2", "1.0.0.pre.rc1", "1.0", "1.0.1", "1.9", "1.10"]
v = Gem::Version.new('1.2.3.b4'); [v, v.segments, v.release, v.bump, v.prerelease?, v.approximate_recommendation, Gem::Version.new('1.0') == Gem::Version.new('1')]
# => [#<Gem::Version "1.2.3.b4">, [1, 2, 3, "b", 4], #<Gem::Version "1.2.3">, #<Gem::Version "1.3">, true, "~> 1.2.a", true]
Gem::Version.new('1..2')
# !> ArgumentError: Malformed version number string 1..2
['~> 1.2', '~> 1.2.0', '>= 1', '1.9', '!= 1.9', ['> 1', '< 1.5']].map { |r| Gem::Requirement.new(r).satisfied_by?(Gem::Version.new('1.9')) }
# => [true, false, true, true, false, false]
Gem::Requirement.new('about 1')
# !> Gem::Requirement::BadRequirementError: Illformed requirement ["about 1"]

["1", "1.1", "x y"].map { |other| Gem::Version.new("1.0") <=> other }
# => [0, -1, nil]
