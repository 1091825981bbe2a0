0.1.+(7)
# => 7.1
0.0.+(7)
# => 7.0
(1e20).+(25)
# => 1.0e+20
-3.5.+(0.0)
# => -3.5
2.5.+(1/0.0)
# => Infinity
(2**62).+(1234.5678)
# => 4.611686018427389e+18
-1.+(Rational(7,2))
# => (5/2)
-1250.+(2.5)
# => -1247.5
(1e20).+(Rational(7,2))
# => 1.0e+20
2.+(0.1)
# => 2.1
2.+(-2**63)
# => -9223372036854775806
25.+(-7)
# => 18
-1.+("a")
# !> TypeError: String can't be coerced into Integer
(-2**63).-(Rational(7,2))
# => (-18446744073709551623/2)
1.-(1/0.0)
# => -Infinity
-3.5.-(7)
# => -10.5
2.675.-(2**62)
# => -4.611686018427388e+18
(0/0.0).-(0)
# => NaN
(Rational(7,2)).-(7)
# => (-7/2)
-1250.-(Rational(-1,3))
# => (-3749/3)
-0.0.-(0.1)
# => -0.1
-1250.-(25)
# => -1275
-3.5.-(1234.5678)
# => -1238.0678
1.-(-0.0)
# => 1.0
(2**64+1).-(1e20)
# => -8.155325592629045e+19
(1/0.0).-("a")
# !> TypeError: String can't be coerced into Float
7.*(-2**63)
# => -64563604257983430656
(2**64+1).*(1e20)
# => 1.8446744073709552e+39
(2**62).*(1/0.0)
# => Infinity
-1.*(0/0.0)
# => NaN
2.675.*(1234.5678)
# => 3302.468865
-3.5.*(0)
# => -0.0
(1/0.0).*(1)
# => Infinity
(0/0.0).*(0.0)
# => NaN
(-10**20).*(-1250)
# => 125000000000000000000000
(-2**63).*(1234.5678)
# => -1.138687812412132e+22
7.*(1e20)
# => 7.0e+20
-0.0.*(-7)
# => 0.0
(1/0.0).*(nil)
# !> TypeError: nil can't be coerced into Float
-0.0./(-3.5)
# => 0.0
(-10**20)./(2.5)
# => -4.0e+19
0.0./(-1250)
# => -0.0
-7./(-2**63)
# => 0
-1250./(1234.5678)
# => -1.0125000830250068
2.5./(1)
# => 2.5
7./(Rational(-1,3))
# => (-21/1)
-7./(0/0.0)
# => NaN
0.1./(2)
# => 0.05
(1e20)./(-10**20)
# => -1.0
(0/0.0)./(-0.0)
# => NaN
(Rational(-1,3))./(1)
# => (-1/3)
(1/0.0)./("a")
# !> TypeError: String can't be coerced into Float
-3.5.%(25)
# => 21.5
-1250.%(7)
# => 3
(-10**20).%(2.5)
# => -0.0
-1250.%(1)
# => 0
2.675.%(-10**20)
# => -1.0e+20
0.1.%(2.5)
# => 0.1
(0/0.0).%(2.675)
# => NaN
2.5.%(1)
# => 0.5
2.5.%(0/0.0)
# => NaN
0.1.%(1234.5678)
# => 0.1
-7.%(-10**20)
# => -7
(2**62).%(0)
# !> ZeroDivisionError: divided by 0
-1250.divmod(-3.5)
# => [357, -0.5]
25.divmod(Rational(7,2))
# => [7, (1/2)]
2.divmod(2)
# => [1, 0]
2.5.divmod(Rational(7,2))
# => [0, 2.5]
(-10**20).divmod(-3.5)
# => [28571428571428573184, -2.0]
0.1.divmod(1/0.0)
# => [0, 0.1]
0.0.divmod(-3.5)
# => [0, 0.0]
-0.0.divmod(2**64+1)
# => [0, -0.0]
2.divmod(2.5)
# => [0, 2.0]
(2**64+1).divmod(1234.5678)
# => [14941863924937578, 301.6804860344487]
(2**64+1).divmod(2**64+1)
# => [1, 0]
2.675.divmod(0/0.0)
# !> FloatDomainError: NaN
2.div(Rational(-1,3))
# => -6
-1.div(0.1)
# => -10
7.div(1/0.0)
# => 0
1234.5678.div(-10**20)
# => -1
7.div(7)
# => 1
(-10**20).div(-3.5)
# => 28571428571428573184
25.div(2**62)
# => 0
(1e20).div(-3.5)
# => -28571428571428573184
1.div(1234.5678)
# => 0
0.1.div(-3.5)
# => -1
-0.0.div(2.675)
# => 0
-7.div(2**64+1)
# => -1
(Rational(-1,3)).div(0)
# !> ZeroDivisionError: divided by 0
7.fdiv(1234.5678)
# => 0.0056700004649400376
0.1.fdiv(0.0)
# => Infinity
(-2**63).fdiv(-0.0)
# => Infinity
2.5.fdiv(-10**20)
# => -2.5e-20
(1e20).fdiv(-1250)
# => -8.0e+16
(2**62).fdiv(Rational(-1,3))
# => -1.3835058055282164e+19
-3.5.fdiv(2)
# => -1.75
(2**64+1).fdiv(Rational(-1,3))
# => -5.5340232221128655e+19
(2**64+1).fdiv(1234.5678)
# => 1.4941863924937578e+16
(2**62).fdiv(2.675)
# => 1.7239947732438835e+18
(-2**63).fdiv(2**62)
# => -2.0
1234.5678.fdiv(nil)
# !> TypeError: nil can't be coerced into Float
0.0.quo(0.0)
# => NaN
(1/0.0).quo(0.1)
# => Infinity
-1.quo(1234.5678)
# => -0.0008100000664200054
-7.quo(2.675)
# => -2.6168224299065423
(Rational(-1,3)).quo(0.1)
# => -3.333333333333333
-7.quo(-7)
# => (1/1)
-1250.quo(0.1)
# => -12500.0
(-10**20).quo(7)
# => (-100000000000000000000/7)
1.quo(2**64+1)
# => (1/18446744073709551617)
-1250.quo(-2**63)
# => (625/4611686018427387904)
-3.5.quo(2**62)
# => -7.589415207398531e-19
-1250.quo(2.5)
# => -500.0
-7.quo(0)
# !> ZeroDivisionError: divided by 0
-1.remainder(-1250)
# => -1
1.remainder(1)
# => 0
(1/0.0).remainder(-1)
# => NaN
2.remainder(2.5)
# => 2.0
(-10**20).remainder(-7)
# => -2
2.675.remainder(-3.5)
# => 2.675
2.5.remainder(0/0.0)
# => NaN
-1250.remainder(0/0.0)
# => NaN
25.remainder(0/0.0)
# => NaN
25.remainder(2.675)
# => 0.9250000000000016
-3.5.remainder(0.1)
# => -0.09999999999999981
-0.0.remainder(0.0)
# !> ZeroDivisionError: divided by 0
-1.==(25)
# => false
-0.0.==(-2**63)
# => false
2.==(7)
# => false
0.1.==(1e20)
# => false
(-2**63).==(1e20)
# => false
7.==(0.1)
# => false
2.675.==(Rational(7,2))
# => false
2.675.==(1)
# => false
(Rational(7,2)).==(0/0.0)
# => false
7.==(-0.0)
# => false
-1.==(-0.0)
# => false
-0.0.==("a")
# => false
(Rational(7,2)).eql?(1)
# => false
-1.eql?(1/0.0)
# => false
(2**64+1).eql?(0.1)
# => false
7.eql?(0/0.0)
# => false
0.0.eql?(1234.5678)
# => false
7.eql?(2)
# => false
-1250.eql?(25)
# => false
-0.0.eql?(nil)
# => false
1.eql?(-2**63)
# => false
(1e20).eql?(0.0)
# => false
1234.5678.eql?(-1)
# => false
-1.eql?(-3.5)
# => false
0.0.<=>(0/0.0)
# => nil
0.0.<=>(Rational(-1,3))
# => 1
(Rational(7,2)).<=>(1/0.0)
# => -1
2.5.<=>(0)
# => 1
1.<=>(2**64+1)
# => -1
-0.0.<=>(-1250)
# => 1
(Rational(-1,3)).<=>(-10**20)
# => 1
-3.5.<=>(0.0)
# => -1
0.1.<=>(:a)
# => nil
(-10**20).<=>(2**64+1)
# => -1
2.675.<=>(:a)
# => nil
(Rational(-1,3)).<=>(2)
# => -1
7.<(-0.0)
# => false
(2**62).<(1)
# => false
0.1.<(-1)
# => false
25.<(1234.5678)
# => true
25.<(-10**20)
# => false
7.<(0)
# => false
(Rational(7,2)).<(1)
# => false
1.<(1e20)
# => true
(1/0.0).<(-0.0)
# => false
(1e20).<(25)
# => false
1234.5678.<(2**64+1)
# => true
1234.5678.<(0.1)
# => false
(-2**63).<("a")
# !> ArgumentError: comparison of Integer with String failed
(0/0.0).>=(7)
# => false
(0/0.0).>=(1)
# => false
(-10**20).>=(2)
# => false
(0/0.0).>=(2)
# => false
1.>=(Rational(7,2))
# => false
-1250.>=(25)
# => false
1234.5678.>=(1234.5678)
# => true
25.>=(0.0)
# => true
(0/0.0).>=(-1250)
# => false
-1.>=(1234.5678)
# => false
-1250.>=(-1)
# => false
(-10**20).>=("a")
# !> ArgumentError: comparison of Integer with String failed
2.5.coerce(Rational(-1,3))
# => [-0.3333333333333333, 2.5]
(1e20).coerce(0)
# => [0.0, 1.0e+20]
1.coerce(1/0.0)
# => [Infinity, 1.0]
(Rational(-1,3)).coerce(25)
# => [(25/1), (-1/3)]
2.675.coerce(-10**20)
# => [-1.0e+20, 2.675]
7.coerce(1/0.0)
# => [Infinity, 7.0]
(-2**63).coerce(2**62)
# => [4611686018427387904, -9223372036854775808]
-7.coerce(0/0.0)
# => [NaN, -7.0]
25.coerce(0.1)
# => [0.1, 25.0]
25.coerce(2)
# => [2, 25]
0.0.coerce(2)
# => [2.0, 0.0]
-7.coerce(-1250)
# => [-1250, -7]
0.coerce(nil)
# !> TypeError: can't convert nil into Float
(2**64+1).**(-1.5)
# => 1.262177448353619e-29
2.675.**(2)
# => 7.155624999999999
(1e20).**(Rational(2,1))
# => 1.0e+40
7.**(-1.5)
# => 0.05399492471560389
(0/0.0).**(3)
# => NaN
0.**(0)
# => 1
-1.**(2)
# => 1
(-10**20).**(3)
# => -1000000000000000000000000000000000000000000000000000000000000
0.1.**(-1)
# => 10.0
1.**(-2)
# => 1
-3.5.**(nil)
# !> TypeError: nil can't be coerced into Float
25.-@
# => -25
2.675.-@
# => -2.675
-0.0.abs
# => 0.0
(-10**20).abs
# => 100000000000000000000
1.to_i
# => 1
(Rational(7,2)).to_i
# => 3
(1/0.0).to_i
# !> FloatDomainError: Infinity
(Rational(-1,3)).to_f
# => -0.3333333333333333
2.675.to_f
# => 2.675
(Rational(-1,3)).to_r
# => (-1/3)
-0.0.to_r
# => (0/1)
(1/0.0).to_r
# !> FloatDomainError: Infinity
0.1.to_s
# => "0.1"
2.675.to_s
# => "2.675"
(-10**20).to_s
# => "-100000000000000000000"
25.to_s(16)
# => "19"
0.to_s(nil)
# !> TypeError: no implicit conversion from nil to integer
25.inspect
# => "25"
(0/0.0).inspect
# => "NaN"
(1/0.0).zero?
# => false
-1.zero?
# => false
0.0.positive?
# => false
2.positive?
# => true
(0/0.0).negative?
# => false
2.5.negative?
# => false
(-2**63).nonzero?
# => -9223372036854775808
(0/0.0).nonzero?
# => NaN
0.1.finite?
# => true
-3.5.finite?
# => true
0.0.infinite?
# => nil
2.infinite?
# => nil
1234.5678.integer?
# => false
-3.5.integer?
# => false
0.floor(15)
# => 0
-1.floor(0)
# => -1
(2**64+1).floor(0)
# => 18446744073709551617
2.675.floor(20)
# => 2.675
(0/0.0).floor(1)
# => NaN
2.floor(20)
# => 2
-1.floor(-2)
# => -100
2.5.floor(-2)
# => 0
(1/0.0).floor(-2)
# !> FloatDomainError: Infinity
(-10**20).ceil(2)
# => -100000000000000000000
-3.5.ceil(-2)
# => 0
25.ceil(20)
# => 25
2.5.ceil(0)
# => 3
1234.5678.ceil(-1)
# => 1240
-3.5.ceil(20)
# => -3.5
7.ceil(2)
# => 7
1234.5678.ceil(0)
# => 1235
(1/0.0).ceil(-30)
# !> FloatDomainError: Infinity
7.round(1,half: :even)
# => 7
2.round(20)
# => 2
7.round
# => 7
(1e20).round(0,half: :down)
# => 100000000000000000000
0.1.round(-1,half: :down)
# => 0
-0.0.round(0,half: :even)
# => 0
1234.5678.round(-1)
# => 1230
-3.5.round(-1,half: :even)
# => 0
2.5.round(2)
# => 2.5
0.round(20)
# => 0
-1250.round(0,half: :even)
# => -1250
(-10**20).round(2,half: :even)
# => -100000000000000000000
(1/0.0).round(-2,half: :down)
# !> FloatDomainError: Infinity
25.truncate(20)
# => 25
(Rational(7,2)).truncate(-30)
# => 0
0.truncate(-1)
# => 0
7.truncate(-2)
# => 0
-0.0.truncate(20)
# => -0.0
25.truncate(0)
# => 25
-7.truncate(-30)
# => 0
(1/0.0).truncate(2)
# => Infinity
(1/0.0).truncate(-1)
# !> FloatDomainError: Infinity
-0.0.numerator
# => 0
7.numerator
# => 7
7.denominator
# => 1
(2**62).denominator
# => 1
1.rationalize(0.01)
# => (1/1)
-3.5.rationalize(0.01)
# => (-7/2)
(0/0.0).rationalize(0.01)
# !> FloatDomainError: NaN
(1/0.0).abs2
# => Infinity
1234.5678.abs2
# => 1524157.65279684
1.frozen?
# => true
2.675.frozen?
# => true
-246.5415.truncate(3)
# => -246.541
43.6215.truncate(1)
# => 43.6
-94.6155.truncate(4)
# => -94.6155
156.442.truncate(1)
# => 156.4
10.434.truncate(4)
# => 10.434
-145.748.truncate(1)
# => -145.7
-201.491.truncate(1)
# => -201.4
-54.6985.truncate(3)
# => -54.698
245.386.truncate(2)
# => 245.38
125.815.truncate(1)
# => 125.8
232.643.truncate(2)
# => 232.64
-141.412.floor(2)
# => -141.42
62.6905.floor(4)
# => 62.6905
102.8725.floor(2)
# => 102.87
112.327.floor(4)
# => 112.327
-297.2235.floor(3)
# => -297.224
242.1435.floor(3)
# => 242.143
-248.6625.floor(2)
# => -248.67
131.3825.floor(4)
# => 131.3825
38.7485.floor(4)
# => 38.7485
-186.9745.floor(1)
# => -187.0
-125.7925.floor(1)
# => -125.8
-74.320.floor(2)
# => -74.32
-220.731.round(3)
# => -220.731
28.7785.round(1,half: :even)
# => 28.8
2.887.round(3,half: :even)
# => 2.887
-148.802.round(4,half: :even)
# => -148.802
140.5545.round(2)
# => 140.55
-178.110.round(4,half: :even)
# => -178.11
-263.643.round(2,half: :down)
# => -263.64
184.3955.round(4)
# => 184.3955
-92.2075.round(1)
# => -92.2
47.8315.round(4)
# => 47.8315
-207.951.round(4)
# => -207.951
-206.435.ceil(2)
# => -206.43
-164.59.ceil(2)
# => -164.59
-159.767.ceil(4)
# => -159.767
289.9695.ceil(2)
# => 289.97
-271.2175.ceil(3)
# => -271.217
72.2365.ceil(1)
# => 72.3
-227.589.ceil(2)
# => -227.58
-238.806.ceil(4)
# => -238.806
299.7115.ceil(4)
# => 299.7115
15.5515.ceil(2)
# => 15.56
134.87.ceil(1)
# => 134.9
-40.166.ceil(3)
# => -40.166
(-2**63).even?
# => true
(2**64+1).even?
# => false
7.succ
# => 8
25.succ
# => 26
-7.pred
# => -8
0.pred
# => -1
0.bit_length
# => 0
7.bit_length
# => 3
(-2**63).size
# => 8
2.size
# => 8
1.~
# => -2
2.~
# => -3
7.digits(2**62)
# => [7]
2.digits(2)
# => [0, 1]
(2**62).digits(-1)
# !> ArgumentError: negative radix
2.chr
# => "\x02"
25.chr
# => "\x19"
(-10**20).chr
# !> RangeError: bignum out of char range
-1250.&(-10**20)
# => -100000000000000000000
25.&(-7)
# => 25
25.&(-1)
# => 25
(2**62).&(nil)
# !> TypeError: nil can't be coerced into Integer
-1.|(0)
# => -1
7.|(1)
# => 7
1.|(2**62)
# => 4611686018427387905
(-10**20).|(1.5)
# !> TypeError: 1.5 can't be coerced into Integer
(2**64+1).^(-7)
# => -18446744073709551624
(2**64+1).^(0)
# => 18446744073709551617
(-2**63).^(-2**63)
# => 0
1.^(nil)
# !> TypeError: nil can't be coerced into Integer
-7.gcd(-1250)
# => 1
-7.gcd(2**64+1)
# => 1
0.gcd(-1)
# => 1
25.gcd(nil)
# !> TypeError: not an integer
2.lcm(0)
# => 0
(2**64+1).lcm(-2**63)
# => 170141183460469231740910675752738881536
(-10**20).lcm(-10**20)
# => 100000000000000000000
1.lcm(nil)
# !> TypeError: not an integer
25.gcdlcm(25)
# => [25, 25]
7.gcdlcm(-10**20)
# => [1, 700000000000000000000]
(2**62).gcdlcm(1)
# => [1, 4611686018427387904]
(2**62).gcdlcm(nil)
# !> TypeError: not an integer
-1.allbits?(0)
# => true
1.allbits?(-7)
# => false
(-10**20).allbits?(1)
# => false
(-10**20).allbits?(nil)
# !> TypeError: no implicit conversion of nil into Integer
7.anybits?(-7)
# => true
-1250.anybits?(2)
# => true
(2**64+1).anybits?(-1250)
# => true
(2**62).anybits?(nil)
# !> TypeError: no implicit conversion of nil into Integer
s = +(-2**63); [s.<<(-1), s]
# => [-4611686018427387904, -9223372036854775808]
s = +-7; [s.<<(-70), s]
# => [-1, -7]
s = +-1; [s.<<(0), s]
# => [-1, -1]
s = +-7; [s.<<(nil), s]
# !> TypeError: no implicit conversion of nil into Integer
(-10**20).>>(64)
# => -6
-1.>>(-1)
# => -2
(-10**20).>>(0)
# => -100000000000000000000
7.>>(nil)
# !> TypeError: no implicit conversion of nil into Integer
7.[](3..1)
# => 0
2.[](-1)
# => 0
(-2**63).[](2...5)
# => 0
-7.[](3..1)
# => -1
7.[](0..3)
# => 7
7.[](nil)
# !> TypeError: no implicit conversion of nil into Integer
-7.pow(5,-2**63)
# => -16807
2.pow(0,-1)
# => 0
(2**64+1).pow(-1,1)
# !> RangeError: Integer#pow() 1st argument cannot be negative when 2nd argument specified
1.step(2.0,-2).to_a
# => []
1.step(-3,1).to_a
# => []
3.step(-3,0).to_a
# !> ArgumentError: step can't be 0
1.upto(3).to_a
# => [1, 2, 3]
5.upto(2.5).to_a
# => []
1.upto(nil).to_a
# !> ArgumentError: comparison of Integer with nil failed
Math.sqrt(1234.5678)
# => 35.13641700572214
Math.sqrt(56.9)
# => 7.543208866258444
Math.sqrt(-10**20)
# !> Math::DomainError: Numerical argument is out of domain - sqrt
Math.log(157.7)
# => 5.060694493968993
Math.log(1)
# => 0.0
Math.log(-10**20)
# !> Math::DomainError: Numerical argument is out of domain - log
Math.log2(41.1)
# => 5.361066488794321
Math.log2(1000)
# => 9.965784284662087
Math.log2("1")
# !> TypeError: can't convert String into Float
Math.log10(Rational(7,2))
# => 0.5440680443502757
Math.log10(37.8)
# => 1.5774917998372253
Math.log10(-1250)
# !> Math::DomainError: Numerical argument is out of domain - log10
Math.exp(8)
# => 2980.9579870417283
Math.exp(380.2)
# => 1.3145043257566876e+165
Math.exp(nil)
# !> TypeError: can't convert nil into Float
44.2**1.6
# => 429.2157312311046
88.8**-1.2
# => 0.004590969854295111
85.4**-2.2
# => 5.633686610525857e-05
72.5**4.4
# => 153280613.12121782
58.4**-0.4
# => 0.19653271835033462
55.0**-0.1
# => 0.6698286681196615
15.7**0.8
# => 9.051482621585171
5.8**-1.8
# => 0.04225028195989364
r=Random.new(-2**63);[r.rand(0.0),r.rand(0.0),r.bytes(5),r.seed]
# => [0.5534639983914199, 0.9406144709090462, "\xEAV\xF3={", -9223372036854775808]
r=Random.new(2**32);[r.rand(2**70),r.rand(2**70),r.bytes(5),r.seed]
# => [822592792160294577781, 11119021634053362427, "\xC3v}\x8Bg", 4294967296]
r=Random.new(-10**20);[r.rand(2**33+1),r.rand(2**33+1),r.bytes(5),r.seed]
# => [1939873431, 6170739963, "4\x8D\xE3\xB5\xDE", -100000000000000000000]
r=Random.new(0);[r.rand(1.5),r.rand(1.5),r.bytes(5),r.seed]
# => [0.8232202558909871, 1.0727840495586292, "C\xB3N\x9A\xFB", 0]
r=Random.new(42);[r.rand(10),r.rand(10),r.bytes(5),r.seed]
# => [6, 3, "\\\x03b\xF3\x0E", 42]
r=Random.new(25);[r.rand(),r.rand(),r.bytes(5),r.seed]
# => [0.8701241366272119, 0.5822769286725598, "=\xFDaGv", 25]
r=Random.new(2**62);[r.rand(1.0..2.0),r.rand(1.0..2.0),r.bytes(5),r.seed]
# => [1.2112294057661113, 1.7071943710450412, "\xE1m\xA5j)", 4611686018427387904]
r=Random.new(2**32);[r.rand(2**33+1),r.rand(2**33+1),r.bytes(5),r.seed]
# => [2546248239, 7921061056, "C\xB3N\x9A\xFB", 4294967296]
r=Random.new(-1);[r.rand(1.5),r.rand(1.5),r.bytes(5),r.seed]
# => [0.625533007053861, 1.0804867401632372, "\xFF~\a\x00\x89", -1]
r=Random.new(2);[r.rand(),r.rand(),r.bytes(5),r.seed]
# => [0.43599490214200376, 0.025926231827891333, "\x16\xAE\xB6\x8C+", 2]
r=Random.new(1);[r.rand(2**70),r.rand(2**70),r.bytes(5),r.seed]
# => [700924343680170930060, 147576062548745438089, "\xCB\xAAeM\x85", 1]
r=Random.new(-1);[r.rand(1.0..2.0),r.rand(1.0..2.0),r.bytes(5),r.seed]
# => [1.4170219986692967, 1.7203244895051601, "\xFF~\a\x00\x89", -1]
r=Random.new(-7);[r.rand(5..1),r.rand(5..1),r.bytes(5),r.seed]
# !> ArgumentError: invalid argument - 5..1
srand(2**32+5);[rand(1...6),rand(1...6),srand(1)]
# => [4, 1, 4294967301]
srand(2**64+1);[rand(1),rand(1),srand(1)]
# => [0, 0, 18446744073709551617]
srand(2**64+1);[rand(0.0),rand(0.0),srand(1)]
# => [0.13436424411240122, 0.8474337369372327, 18446744073709551617]
srand(2**62);[rand(-1),rand(-1),srand(1)]
# => [0, 0, 4611686018427387904]
srand(7);[rand(-1),rand(-1),srand(1)]
# => [0, 0, 7]
srand(7);[rand(1.0...2.0),rand(1.0...2.0),srand(1)]
# => [1.0763082893739573, 1.7799187922401147, 7]
srand(-10**20);[rand(1..6),rand(1..6),srand(1)]
# => [1, 6, -100000000000000000000]
srand(2**32);[rand(2**32),rand(2**32),srand(1)]
# => [2357136044, 2546248239, 4294967296]
srand(42);[rand(1000),rand(1000),srand(1)]
# => [102, 435, 42]
srand(2);[rand(1...6),rand(1...6),srand(1)]
# => [1, 1, 2]
srand(7);[rand(2**70),rand(2**70),srand(1)]
# => [871190637201198727705, 1004211402754898055379, 7]
srand(2**62);[rand(10),rand(10),srand(1)]
# => [2, 7, 4611686018427387904]
srand(-2**63);[rand(1..),rand(1..),srand(1)]
# !> Errno::EDOM: Numerical argument out of domain
Integer(Rational(-1,3))
# => 0
Integer(Rational(7,2))
# => 3
Integer([])
# !> TypeError: can't convert Array into Integer
Float(0)
# => 0.0
Float(2.675)
# => 2.675
Float(nil)
# !> TypeError: can't convert nil into Float
Rational(Rational(7,2))
# => (7/2)
Rational(7)
# => (7/1)
Rational(:a)
# !> TypeError: can't convert Symbol into Rational
