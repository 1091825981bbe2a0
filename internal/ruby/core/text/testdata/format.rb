sprintf("<%-12.0o>",2.5)
# => "<2           >"
sprintf("<%.9o>","0x1f")
# => "<000000037>"
sprintf("<%3.2o>","0x1f")
# => "< 37>"
sprintf("<%12.o>",1.5)
# => "<           1>"
sprintf("<%+03.9o>","12")
# => "<+000000014>"
sprintf("<%-.9o>",2**70)
# => "<200000000000000000000000>"
sprintf("<%##o>",255)
# => "<0377>"
sprintf("<%+o>",-1)
# => "<-1>"
sprintf("<%0o>","x")
# !> ArgumentError: invalid value for Integer(): "x"
sprintf("<%- 12.B>",0)
# => "<            >"
sprintf("<%0+.B>",1.5)
# => "<+1>"
sprintf("<%3.0B>",0.05)
# => "<   >"
sprintf("<%12.B>",1234567)
# => "<100101101011010000111>"
sprintf("<%++B>",0.0)
# => "<+0>"
sprintf("<%B>",1e20)
# => "<1010110101111000111010111100010110101100011000100000000000000000000>"
sprintf("<%+12B>",1)
# => "<          +1>"
sprintf("<%-#B>",0.0)
# => "<0>"
sprintf("<%12B>","é1")
# !> ArgumentError: invalid value for Integer(): "é1"
sprintf("<%#A>",65)
# => "<0X1.04P+6>"
sprintf("<%#-12.A>",123456.789)
# => "<0X1.P+17    >"
sprintf("<%#03.A>",2**70)
# => "<0X1.P+70>"
sprintf("<%+#.A>",5.015)
# => "<+0X1.P+2>"
sprintf("<%+-A>",0)
# => "<+0X0P+0>"
sprintf("<%#+12A>",1.5)
# => "<   +0X1.8P+0>"
sprintf("<%+#3A>",1e20)
# => "<+0X1.5AF1D78B58C4P+66>"
sprintf("<%-3.0A>",255)
# => "<0X1P+8>"
sprintf("<%A>",nil)
# !> TypeError: can't convert nil into Float
sprintf("<%  .a>",1)
# => "< 0x1p+0>"
sprintf("<%.2a>",1.23456789e-7)
# => "<0x1.09p-23>"
sprintf("<%3a>",-0.0)
# => "<-0x0p+0>"
sprintf("<%.a>",1)
# => "<0x1p+0>"
sprintf("<%#012.2a>",123456.789)
# => "<0x001.e2p+16>"
sprintf("<%+.2a>",0)
# => "<+0x0.00p+0>"
sprintf("<%-a>",0.0)
# => "<0x0p+0>"
sprintf("<%12.a>",-1)
# => "<     -0x1p+0>"
sprintf("<%03.9a>","x")
# !> ArgumentError: invalid value for Float(): "x"
sprintf("<% 12.2i>",1234567)
# => "<     1234567>"
sprintf("<%+0i>",0.5)
# => "<+0>"
sprintf("<%12i>",0.5)
# => "<           0>"
sprintf("<%0.i>",65)
# => "<65>"
sprintf("<% -3.i>",-255)
# => "<-255>"
sprintf("<%i>",0.0)
# => "<0>"
sprintf("<%0#.i>",2**70)
# => "<1180591620717411303424>"
sprintf("<%+ i>",1e20)
# => "<+100000000000000000000>"
sprintf("<%++i>","é1")
# !> ArgumentError: invalid value for Integer(): "é1"
sprintf("<%0#3g>",-2**70)
# => "<-1.18059e+21>"
sprintf("<%.2g>",65)
# => "<65>"
sprintf("<%+g>",123456.789)
# => "<+123457>"
sprintf("<%0#12.9g>",1e15)
# => "<1.00000000e+15>"
sprintf("<%3.9g>",255)
# => "<255>"
sprintf("<%#.2g>",Rational(1,3))
# => "<0.33>"
sprintf("<%12.9g>",1234567)
# => "<     1234567>"
sprintf("<%-#3.9g>",0.0)
# => "<0.00000000>"
sprintf("<%12.2g>",:s)
# !> TypeError: can't convert Symbol into Float
sprintf("<%#+3.0s>",5.015)
# => "<   >"
sprintf("<%0012s>",5.015)
# => "<       5.015>"
sprintf("<%#12s>",2**70)
# => "<1180591620717411303424>"
sprintf("<%3s>","é1")
# => "< é1>"
sprintf("<%-.0s>",1e15)
# => "<>"
sprintf("<%12.0s>",0/0.0)
# => "<            >"
sprintf("<%3.0s>",0.95)
# => "<   >"
sprintf("<%s>","x")
# => "<x>"
sprintf("<%+-3b>",-255)
# => "<-11111111>"
sprintf("<%- .2b>",-2**70)
# => "<-10000000000000000000000000000000000000000000000000000000000000000000000>"
sprintf("<%3b>",1)
# => "<  1>"
sprintf("<%+ .2b>",-1)
# => "<-01>"
sprintf("<%12.0b>",255)
# => "<    11111111>"
sprintf("<% .9b>",123456.789)
# => "< 11110001001000000>"
sprintf("<%12.2b>","12")
# => "<        1100>"
sprintf("<%.0b>",2.5)
# => "<10>"
sprintf("<%0b>","é1")
# !> ArgumentError: invalid value for Integer(): "é1"
sprintf("<% 12.9X>",1.23456789e-7)
# => "<   000000000>"
sprintf("<%#3X>",1e15)
# => "<0X38D7EA4C68000>"
sprintf("<%12.X>",1)
# => "<           1>"
sprintf("<%+012.0X>","0x1f")
# => "<         +1F>"
sprintf("<%0+X>",1.23456789e-7)
# => "<+0>"
sprintf("<%003.9X>",-0.0)
# => "<000000000>"
sprintf("<%#3X>",5.015)
# => "<0X5>"
sprintf("<%.2X>",1.23456789e-7)
# => "<00>"
sprintf("<%- X>",[1,"a"])
# !> TypeError: can't convert Array into Integer
sprintf("<%%>",65)
# => "<%>"
sprintf("<%%>",-255)
# => "<%>"
sprintf("<%%>",1e15)
# => "<%>"
sprintf("<%%>",0.5)
# => "<%>"
sprintf("<%%>",1234567)
# => "<%>"
sprintf("<%%>",0)
# => "<%>"
sprintf("<%%>",-2**70)
# => "<%>"
sprintf("<%%>",-2.675)
# => "<%>"
sprintf("<% #12.0%>",0.0)
# !> ArgumentError: invalid format character - %
sprintf("<%-12.0c>",1.23456789e-7)
# => "<\u0000           >"
sprintf("<%--.9c>",2.5)
# => "<\u0002>"
sprintf("<%.c>",1.23456789e-7)
# => "<\u0000>"
sprintf("<%+#12c>",1.5)
# => "<           \u0001>"
sprintf("<%12.0c>","x")
# => "<           x>"
sprintf("<%-0.0c>",123456.789)
# => "<\u{1E240}>"
sprintf("<%0.0c>",-0.0)
# => "<\u0000>"
sprintf("<% +.c>",1.23456789e-7)
# => "<\u0000>"
sprintf("<%-c>",2**70)
# !> RangeError: bignum too big to convert into `long'
sprintf("<%3.9d>",1e15)
# => "<1000000000000000>"
sprintf("<% 3.d>","12")
# => "< 12>"
sprintf("<% -.d>",0.95)
# => "< >"
sprintf("<%+.9d>",1234567)
# => "<+001234567>"
sprintf("<%d>",2**70)
# => "<1180591620717411303424>"
sprintf("<%d>",-2**70)
# => "<-1180591620717411303424>"
sprintf("<%-12.0d>",1234567)
# => "<1234567     >"
sprintf("<% -d>",2.5)
# => "< 2>"
sprintf("<%3.9d>",:s)
# !> TypeError: can't convert Symbol into Integer
sprintf("<%u>","0x1f")
# => "<31>"
sprintf("<%-0.u>",-255)
# => "<-255>"
sprintf("<%-#u>",2**70)
# => "<1180591620717411303424>"
sprintf("<%++.2u>","0x1f")
# => "<+31>"
sprintf("<%12u>",-255)
# => "<        -255>"
sprintf("<%u>",0.95)
# => "<0>"
sprintf("<%.2u>",123456.789)
# => "<123456>"
sprintf("<%.2u>","12")
# => "<12>"
sprintf("<%+u>",:s)
# !> TypeError: can't convert Symbol into Integer
sprintf("<%3.E>",-2.675)
# => "<-3E+00>"
sprintf("<%0-12.E>",1/0.0)
# => "<Inf         >"
sprintf("<%0012.0E>",0.95)
# => "<00000001E+00>"
sprintf("<%.9E>",65)
# => "<6.500000000E+01>"
sprintf("<%3.0E>",1)
# => "<1E+00>"
sprintf("<%.E>",5.015)
# => "<5E+00>"
sprintf("<%+3E>",5.015)
# => "<+5.015000E+00>"
sprintf("<%12.9E>",1.5)
# => "<1.500000000E+00>"
sprintf("<%012.0E>",:s)
# !> TypeError: can't convert Symbol into Float
sprintf("<%+.f>",0/0.0)
# => "<+NaN>"
sprintf("<%-3f>","12")
# => "<12.000000>"
sprintf("<%.0f>",1234567)
# => "<1234567>"
sprintf("<%+12.0f>",1.23456789e-7)
# => "<          +0>"
sprintf("<% -f>",-2.675)
# => "<-2.675000>"
sprintf("<%-f>",-0.0)
# => "<-0.000000>"
sprintf("<%12.0f>",65)
# => "<          65>"
sprintf("<%+f>",1.23456789e-7)
# => "<+0.000000>"
sprintf("<% f>","x")
# !> ArgumentError: invalid value for Float(): "x"
sprintf("<%0-.0p>",2**70)
# => "<>"
sprintf("<%#+.0p>",[1,"a"])
# => "<>"
sprintf("<%12.9p>",:s)
# => "<          :s>"
sprintf("<%#p>",1e15)
# => "<1.0e+15>"
sprintf("<%#-12p>",2.5)
# => "<2.5         >"
sprintf("<%012.p>",1e15)
# => "<            >"
sprintf("<%#03p>",:s)
# => "< :s>"
sprintf("<%.2p>",:s)
# => "<:s>"
sprintf("<%12z>",-1)
# !> ArgumentError: malformed format string - %z
sprintf("<%.2x>",1.23456789e-7)
# => "<00>"
sprintf("<%.0x>",-2**70)
# => "<..fc00000000000000000>"
sprintf("<%#.9x>",-255)
# => "<0x..fffff01>"
sprintf("<%#.0x>",-0.0)
# => "<>"
sprintf("<% 3x>",1234567)
# => "< 12d687>"
sprintf("<%#.2x>",65)
# => "<0x41>"
sprintf("<%x>",1)
# => "<1>"
sprintf("<%+.9x>",0)
# => "<+000000000>"
sprintf("<%3x>",[1,"a"])
# !> TypeError: can't convert Array into Integer
sprintf("<%-3.G>",1234567)
# => "<1E+06>"
sprintf("<%+G>",-2.675)
# => "<-2.675>"
sprintf("<%0.0G>",2**70)
# => "<1E+21>"
sprintf("<%3.2G>",1)
# => "<  1>"
sprintf("<%0G>",1e20)
# => "<1E+20>"
sprintf("<%-3.9G>",1.23456789e-7)
# => "<1.23456789E-07>"
sprintf("<% 3.G>",0)
# => "<  0>"
sprintf("<%#3.2G>",65)
# => "<65.>"
sprintf("<%.0G>",:s)
# !> TypeError: can't convert Symbol into Float
sprintf("<%12e>","0x1f")
# => "<3.100000e+01>"
sprintf("<%.e>",5.015)
# => "<5e+00>"
sprintf("<% .0e>",1.23456789e-7)
# => "< 1e-07>"
sprintf("<%-e>",0.95)
# => "<9.500000e-01>"
sprintf("<%3.9e>","0x1f")
# => "<3.100000000e+01>"
sprintf("<%-+12.0e>",2**70)
# => "<+1e+21      >"
sprintf("<%0.0e>",-255)
# => "<-3e+02>"
sprintf("<%-3e>",-0.0)
# => "<-0.000000e+00>"
sprintf("<%.2e>",[1,"a"])
# !> TypeError: can't convert Array into Float
sprintf("d",-4,"x")
# => "d"
sprintf("%s",3,4,5)
# => "3"
sprintf("2$",{a: 1})
# => "2$"
sprintf(".<a>",{a: 1})
# => ".<a>"
sprintf("2$",3,4,5)
# => "2$"
sprintf("d",{a: 1})
# => "d"
sprintf("{b}1$",-4,"x")
# => "{b}1$"
sprintf("1$<a>{a}\\n<",{a: 1})
# => "1$<a>{a}\\n<"
sprintf("%-",3,4,5)
# !> ArgumentError: invalid format character - %
sprintf("1$%.",{a: 1})
# !> ArgumentError: malformed format string - %*[0-9]
sprintf("%",-4,"x")
# !> ArgumentError: incomplete format specifier; use %% (double %) instead
sprintf("d\\n<a>%{a}",3,4,5)
# !> ArgumentError: one hash required
sprintf("%<",{a: 1})
# !> ArgumentError: malformed name - unmatched parenthesis
sprintf("%",{a: 1})
# !> ArgumentError: incomplete format specifier; use %% (double %) instead
sprintf("%%%\\n",-4,"x")
# !> ArgumentError: malformed format string - %\
sprintf("%2$%",{a: 1})
# !> ArgumentError: too few arguments
sprintf("2$%",3,4,5)
# !> ArgumentError: incomplete format specifier; use %% (double %) instead
sprintf("%{b}",-4,"x")
# !> ArgumentError: one hash required
sprintf("%*",-4,"x")
# !> ArgumentError: malformed format string - %*[0-9]
sprintf("d%",-4,"x")
# !> ArgumentError: incomplete format specifier; use %% (double %) instead
sprintf("<a>.%<\\n",{a: 1})
# !> ArgumentError: malformed name - unmatched parenthesis
sprintf("%<a>{a}{b}%",-4,"x")
# !> ArgumentError: one hash required
sprintf("%",3,4,5)
# !> ArgumentError: incomplete format specifier; use %% (double %) instead
sprintf('%.2g',484.7715)
# => "4.8e+02"
sprintf('%.1e',877.3465)
# => "8.8e+02"
sprintf('%.4f',350.8615)
# => "350.8615"
sprintf('%.2f',294.5715)
# => "294.57"
sprintf('%.4f',322.4315)
# => "322.4315"
sprintf('%.2f',546.8405)
# => "546.84"
sprintf('%.1g',153.6835)
# => "2e+02"
sprintf('%.3f',884.6405)
# => "884.640"
[1,2].pack("G2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["?\xF0\x00\x00\x00\x00\x00\x00@\x00\x00\x00\x00\x00\x00\x00", true]
[nil].pack("G0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[233].pack("G5").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
["10110"*12].pack("M*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["101101011010110101101011010110101101011010110101101011010110=\n", false]
[""].pack("M2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", false]
["abc"].pack("M0C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[-1,300,70000,2**40,5].pack("f0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[1.5].pack("f0C").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01", true]
[1.5].pack("fC").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[233].pack("S>0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[233].pack("S>").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\xE9", true]
[1.5].pack("S>5").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1.5].pack("xC").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x01", true]
[233].pack("x5").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x00\x00\x00\x00", true]
[nil].pack("x*C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> TypeError: no implicit conversion of nil into Integer
[1,2].pack("n").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x01", true]
[-1,300,70000,2**40,5].pack("n2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xFF\xFF\x01,", true]
[1.5].pack("n5").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[-1,300,70000,2**40,5].pack("c5").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xFF,p\x00\x05", true]
[-1,300,70000,2**40,5].pack("c2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xFF,", true]
[1,2].pack("c5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1,2].pack("EC").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x00\x00\x00\x00\x00\xF0?\x02", true]
[-1,300,70000,2**40,5].pack("E2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x00\x00\x00\x00\x00\xF0\xBF\x00\x00\x00\x00\x00\xC0r@", true]
[nil].pack("E0C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> TypeError: no implicit conversion of nil into Integer
[1,2].pack("w*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01\x02", true]
[233].pack("w0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[233].pack("w2").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
["10110"*12].pack("B*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xB5\xADkZ\xD6\xB5\xAD`", true]
[""].pack("B").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00", true]
["1f0 é="].pack("B5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1.5].pack("v*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01\x00", true]
[1.5].pack("v*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01\x00", true]
[1,2].pack("v*C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
["abc"].pack("A5").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["abc  ", true]
[""].pack("A2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["  ", true]
["1f0 é="].pack("A5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[nil].pack("N0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[1,2].pack("N0C").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01", true]
[nil].pack("N").then{[_1,_1.encoding==Encoding::BINARY]}
# !> TypeError: no implicit conversion of nil into Integer
[233].pack("l*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xE9\x00\x00\x00", true]
[-1,300,70000,2**40,5].pack("l0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[-1,300,70000,2**40,5].pack("l5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1,2].pack("@").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00", true]
[1,2].pack("@").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00", true]
[nil].pack("@0C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> TypeError: no implicit conversion of nil into Integer
[""].pack("h").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00", true]
["1f0 é="].pack("h2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xF1", true]
["1f0 é="].pack("h2C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
["10110"*12].pack("m5").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["MTAx\nMTAx\nMDEx\nMDEw\nMTEw\nMTAx\nMTAx\nMDEx\nMDEw\nMTEw\nMTAx\nMTAx\nMDEx\nMDEw\nMTEw\nMTAx\nMTAx\nMDEx\nMDEw\nMTEw\n", false]
["abc"].pack("m2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["YWJj\n", false]
["10110"*12].pack("m5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1.5].pack("g0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[-1,300,70000,2**40,5].pack("g0C").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xFF", true]
[nil].pack("g5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> TypeError: can't convert nil into Float
["10110"*12].pack("H").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x10", true]
["1f0 é="].pack("H2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x1F", true]
[""].pack("H0C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
["abc"].pack("b0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[""].pack("b5").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x00\x00", true]
["abc"].pack("b*C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
["abc"].pack("Z0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
["abc"].pack("Z").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["a", true]
[""].pack("Z5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1.5].pack("V0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[1,2].pack("V*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01\x00\x00\x00\x02\x00\x00\x00", true]
[1.5].pack("V5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
["abc"].pack("a*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["abc", true]
["1f0 é="].pack("a0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
["10110"*12].pack("a2C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[-1,300,70000,2**40,5].pack("C2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xFF,", true]
[1,2].pack("CC").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01\x02", true]
[233].pack("C5").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1.5].pack("U*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\u0001", false]
[1.5].pack("U").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\u0001", false]
[-1,300,70000,2**40,5].pack("U2C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> RangeError: pack(U): value out of range
[233].pack("Q*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xE9\x00\x00\x00\x00\x00\x00\x00", true]
[1.5].pack("Q0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[nil].pack("Q*C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> TypeError: no implicit conversion of nil into Integer
[1,2].pack("X*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[nil].pack("X*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[1,2].pack("X5").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: X outside of string
[""].pack("u5").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", false]
["abc"].pack("u0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["#86)C\n", false]
["abc"].pack("u0C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[-1,300,70000,2**40,5].pack("q2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF,\x01\x00\x00\x00\x00\x00\x00", true]
[233].pack("q0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[233].pack("q5").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1.5].pack("s0").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["", true]
[233].pack("s*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xE9\x00", true]
[-1,300,70000,2**40,5].pack("s5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[1,2].pack("dC").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x00\x00\x00\x00\x00\xF0?\x02", true]
[1,2].pack("d2").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x00\x00\x00\x00\x00\x00\xF0?\x00\x00\x00\x00\x00\x00\x00@", true]
[1.5].pack("d5").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
[-1,300,70000,2**40,5].pack("L<*").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\xFF\xFF\xFF\xFF,\x01\x00\x00p\x11\x01\x00\x00\x00\x00\x00\x05\x00\x00\x00", true]
[1,2].pack("L<0C").then{[_1,_1.encoding==Encoding::BINARY]}
# => ["\x01", true]
[1.5].pack("L<5C").then{[_1,_1.encoding==Encoding::BINARY]}
# !> ArgumentError: too few arguments
"é=41=\nYWJj\xff".unpack("H2")
# => ["c3"]
"YW=Jj".unpack("H5")
# => ["59573"]
"YQ==".unpack("x2")
# => []
"YQ==".unpack("xa*")
# => ["Q=="]
"".unpack("x5a*")
# !> ArgumentError: x outside of string
"YW=Jj".unpack("N2")
# => [1498889546, nil]
"é=41=\nYWJj\xff".unpack("N0a*")
# => ["\xC3\xA9=41=\nYWJj\xFF"]
"#86)C\n".unpack("B2a*")
# => ["00", "86)C\n"]
"#86)C\n".unpack("B*")
# => ["001000110011100000110110001010010100001100001010"]
"abc \0 d\0".unpack("U*a*")
# => [97, 98, 99, 32, 0, 32, 100, 0, ""]
"#86)C\n".unpack("U*a*")
# => [35, 56, 54, 41, 67, 10, ""]
"é=41=\nYWJj\xff".unpack("U*a*")
# !> ArgumentError: malformed UTF-8 character
"abc \0 d\0".unpack("s2a*")
# => [25185, 8291, "\x00 d\x00"]
"é=41=\nYWJj\xff".unpack("s5a*")
# => [-22077, 13373, 15665, 22794, 19031, "j\xFF"]
"".unpack("v")
# => [nil]
"#86)C\n".unpack("v*")
# => [14371, 10550, 2627]
"YW=Jj".unpack("c*")
# => [89, 87, 61, 74, 106]
"#86)C\n".unpack("c2")
# => [35, 56]
"YW=Jj".unpack("Q")
# => [nil]
"abc \0 d\0".unpack("Q5")
# => [28182682586538593, nil, nil, nil, nil]
"#86)C\n".unpack("S>*a*")
# => [9016, 13865, 17162, ""]
"YW=Jj".unpack("S>0a*")
# => ["YW=Jj"]
"#86)C\n".unpack("a2a*")
# => ["#8", "6)C\n"]
"YW=Jj".unpack("a*a*")
# => ["YW=Jj", ""]
"abc \0 d\0".unpack("q*a*")
# => [28182682586538593, ""]
"é=41=\nYWJj\xff".unpack("q2a*")
# => [6416007900681841091, nil, "WJj\xFF"]
"".unpack("Ca*")
# => [nil, ""]
"".unpack("C2")
# => [nil, nil]
"abc \0 d\0".unpack("g*a*")
# => [2.6100667935421052e+20, 2.974609117742434e-39, ""]
"é=41=\nYWJj\xff".unpack("g5")
# => [-338.4781494140625, 2.7509001743197814e-09, 222560893534208.0, nil, nil]
"é=41=\nYWJj\xff".unpack("M5")
# => ["\xC3\xA9AYWJj\xFF"]
"#86)C\n".unpack("M")
# => ["#86)C\n"]
"abc \0 d\0".unpack("m2a*")
# => ["i\xB7\x1D", ""]
"YQ==".unpack("m0")
# => ["a"]
"YW=Jj".unpack("m0")
# !> ArgumentError: invalid base64
"#86)C\n".unpack("E*a*")
# => ["#86)C\n"]
"é=41=\nYWJj\xff".unpack("E")
# => [8.469467162241523e+120]
"".unpack("b5")
# => [""]
"".unpack("b5")
# => [""]
"é=41=\nYWJj\xff".unpack("da*")
# => [8.469467162241523e+120, "WJj\xFF"]
"#86)C\n".unpack("d0")
# => []
"#86)C\n".unpack("ua*")
# => ["abc", ""]
"#86)C\n".unpack("u2a*")
# => ["abc", ""]
"#86)C\n".unpack("ha*")
# => ["3", "86)C\n"]
"abc \0 d\0".unpack("h")
# => ["1"]
"é=41=\nYWJj\xff".unpack("l0a*")
# => ["\xC3\xA9=41=\nYWJj\xFF"]
"é=41=\nYWJj\xff".unpack("l0a*")
# => ["\xC3\xA9=41=\nYWJj\xFF"]
"".unpack("n2a*")
# => [nil, nil, ""]
"#86)C\n".unpack("n5")
# => [9016, 13865, 17162, nil, nil]
"abc \0 d\0".unpack("V")
# => [543384161]
"abc \0 d\0".unpack("V*a*")
# => [543384161, 6561792, ""]
"é=41=\nYWJj\xff".unpack("@a*")
# => ["\xC3\xA9=41=\nYWJj\xFF"]
"".unpack("@0a*")
# => [""]
"YQ==".unpack("@5a*")
# !> ArgumentError: @ outside of string
"YQ==".unpack("X0")
# => []
"".unpack("X*a*")
# => [""]
"YQ==".unpack("X*a*")
# !> ArgumentError: X outside of string
"abc \0 d\0".unpack("G2a*")
# => [1.2925384279678277e+161, nil, ""]
"YQ==".unpack("G2")
# => [nil, nil]
"".unpack("A2a*")
# => ["", ""]
"#86)C\n".unpack("Aa*")
# => ["#", "86)C\n"]
"#86)C\n".unpack("Z2a*")
# => ["#8", "6)C\n"]
"abc \0 d\0".unpack("Z5a*")
# => ["abc ", " d\x00"]
"#86)C\n".unpack("w0")
# => []
"YW=Jj".unpack("w2")
# => [89, 87]
"abc \0 d\0".unpack("L<5")
# => [543384161, 6561792, nil, nil, nil]
"#86)C\n".unpack("L<*a*")
# => [691419171, "C\n"]
"#86)C\n".unpack("f")
# => [4.0460808938295664e-14]
"YQ==".unpack("f0a*")
# => ["YQ=="]
