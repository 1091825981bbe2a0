"  a b\t\n".length
# => 7
"aaabbb  cc".length
# => 10
"hello world".bytesize
# => 11
"-12.5e1x".bytesize
# => 8
"Hello, Wörld".chars
# => ["H", "e", "l", "l", "o", ",", " ", "W", "ö", "r", "l", "d"]
"\xFFab\x80".b.chars
# => ["\xFF", "a", "b", "\x80"]
"1.9".bytes
# => [49, 46, 57]
"\xFFab\x80".b.bytes
# => [255, 97, 98, 128]
"zz99".codepoints
# => [122, 122, 57, 57]
"a\nb\r\n\n\nc\n".codepoints
# => [97, 10, 98, 13, 10, 10, 10, 99, 10]
"hello world".lines("zz99")
# => ["hello world"]
"1.9".lines("a",chomp: true)
# => ["1.9"]
"1.9".lines
# => ["1.9"]
"-12.5e1x".lines("ö",chomp: true)
# => ["-12.5e1x"]
"Az".lines(" ",chomp: true)
# => ["Az"]
"a".lines
# => ["a"]
"zz99".lines("X",chomp: true)
# => ["zz99"]
"".lines("ö",chomp: true)
# => []
"a\0b\0".lines("")
# => ["a\u0000b\u0000"]
"a\nb\r\n\n\nc\n".lines("ö")
# => ["a\nb\r\n\n\nc\n"]
"ab".b.lines(:a)
# !> TypeError: no implicit conversion of Symbol into String
"".chr
# => ""
"日本語".chr
# => "日"
"a".ord
# => 97
"aaabbb  cc".ord
# => 97
"".ord
# !> ArgumentError: empty string
"zz99".sum
# => 358
"a\nb\r\n\n\nc\n".sum
# => 357
"a-9".hex
# => 10
"".hex
# => 0
"ab".b.oct
# => 0
"ÀÉß ǆΣ".oct
# => 0
"\xFFab\x80".b.to_i(8)
# => 0
"ÀÉß ǆΣ".to_i(2)
# => 0
"-12.5e1x".to_i(16)
# => -18
"0b1_1".to_i(0)
# => 3
"a".to_i(36)
# => 10
"  a b\t\n".to_i(36)
# => 10
"ÀÉß ǆΣ".to_i(37)
# !> ArgumentError: invalid radix 37
"ÀÉß ǆΣ".to_f
# => 0.0
"1.9".to_f
# => 1.9
"0x1f".to_r
# => (0/1)
"".to_r
# => (0/1)
"a-9".to_sym
# => :"a-9"
"a\0b\0".to_sym
# => :"a\x00b\x00"
"a\nb\r\n\n\nc\n".inspect
# => "\"a\\nb\\r\\n\\n\\nc\\n\""
"Az".inspect
# => "\"Az\""
"0x1f".dump
# => "\"0x1f\""
"Hello, Wörld".dump
# => "\"Hello, W\\u00F6rld\""
"0b1_1".b
# => "0b1_1"
"ab".b.b
# => "ab"
"a-9".ascii_only?
# => true
"ab".b.ascii_only?
# => true
"a\nb\r\n\n\nc\n".valid_encoding?
# => true
"0x1f".valid_encoding?
# => true
"0x1f".scrub
# => "0x1f"
"aaabbb  cc".scrub
# => "aaabbb  cc"
"hello world".split(/(?<x>[a-z])(?<y>\d)?/,1)
# => ["hello world"]
"1.9".split("ö",1)
# => ["1.9"]
"ÀÉß ǆΣ".split(/\s*/,1)
# => ["ÀÉß ǆΣ"]
"0x1f".split("ö",3)
# => ["0x1f"]
"aaabbb  cc".split("a")
# => ["", "", "", "bbb  cc"]
"hello world".split("l",-1)
# => ["he", "", "o wor", "d"]
"aXbXXcX".split(/(?=l)/,1)
# => ["aXbXXcX"]
"1.9".split(//)
# => ["1", ".", "9"]
"日本語".split(/\s*/)
# => ["日", "本", "語"]
"a\0b\0".split(/\s*/,1)
# => ["a\u0000b\u0000"]
"hello world".split(:a)
# !> TypeError: wrong argument type Symbol (expected Regexp)
"aXbXXcX".empty?
# => false
"Az".empty?
# => false
"a\0b\0".grapheme_clusters
# => ["a", "\u0000", "b", "\u0000"]
"Az".grapheme_clusters
# => ["A", "z"]
"aXbXXcX".encoding
# => #<Encoding:UTF-8>
(/./m).encoding
# => #<Encoding:US-ASCII>
"ab".b.-@
# => "ab"
"Hello, Wörld".-@
# => "Hello, Wörld"
"aXbXXcX".+@
# => "aXbXXcX"
"ab".b.+@
# => "ab"
s = +"zz99"; [s.clear, s]
# => ["", ""]
s = +"Az"; [s.clear, s]
# => ["", ""]
"a\0b\0".unicode_normalize
# => "a\u0000b\u0000"
"".unicode_normalize
# => ""
"ab".b.unicode_normalize
# !> Encoding::CompatibilityError: Unicode Normalization not appropriate for ASCII-8BIT
"a".dump.undump
# => "a"
"0x1f".dump.undump
# => "0x1f"
"日本語".to_sym.inspect
# => ":日本語"
"aaabbb  cc".to_sym.inspect
# => ":\"aaabbb  cc\""
"aaabbb  cc".upcase
# => "AAABBB  CC"
"zz99".upcase
# => "ZZ99"
"a\nb\r\n\n\nc\n".upcase(:fold)
# !> ArgumentError: option :fold only allowed for downcasing
s = +"aXbXXcX"; [s.upcase!, s]
# => ["AXBXXCX", "AXBXXCX"]
s = +"日本語"; [s.upcase!, s]
# => [nil, "日本語"]
"ab".b.downcase
# => "ab"
"ÀÉß ǆΣ".downcase
# => "àéß ǆσ"
"Hello, Wörld".downcase(:x)
# !> ArgumentError: invalid option
s = +"a\nb\r\n\n\nc\n"; [s.downcase!, s]
# => [nil, "a\nb\r\n\n\nc\n"]
s = +"a\0b\0"; [s.downcase!, s]
# => [nil, "a\u0000b\u0000"]
"a\0b\0".capitalize
# => "A\u0000b\u0000"
"ÀÉß ǆΣ".capitalize
# => "Àéß ǆσ"
"a-9".capitalize(:fold)
# !> ArgumentError: option :fold only allowed for downcasing
s = +"ab".b; [s.capitalize!, s]
# => ["Ab", "Ab"]
s = +"Az"; [s.capitalize!, s]
# => [nil, "Az"]
"1.9".swapcase(:ascii)
# => "1.9"
"aaabbb  cc".swapcase
# => "AAABBB  CC"
"0b1_1".swapcase(:x)
# !> ArgumentError: invalid option
s = +"1.9"; [s.swapcase!, s]
# => [nil, "1.9"]
s = +"-12.5e1x"; [s.swapcase!, s]
# => ["-12.5E1X", "-12.5E1X"]
"a\0b\0".strip
# => "a\u0000b"
"".strip
# => ""
s = +"zz99"; [s.strip!, s]
# => [nil, "zz99"]
s = +"ab".b; [s.strip!, s]
# => [nil, "ab"]
"  a b\t\n".lstrip
# => "a b\t\n"
"ab".b.lstrip
# => "ab"
s = +"a\0b\0"; [s.lstrip!, s]
# => [nil, "a\u0000b\u0000"]
s = +"a\nb\r\n\n\nc\n"; [s.lstrip!, s]
# => [nil, "a\nb\r\n\n\nc\n"]
"a-9".rstrip
# => "a-9"
"a".rstrip
# => "a"
s = +"\xFFab\x80".b; [s.rstrip!, s]
# => [nil, "\xFFab\x80"]
s = +"Az"; [s.rstrip!, s]
# => [nil, "Az"]
"aaabbb  cc".chop
# => "aaabbb  c"
"a\0b\0".chop
# => "a\u0000b"
s = +"a\nb\r\n\n\nc\n"; [s.chop!, s]
# => ["a\nb\r\n\n\nc", "a\nb\r\n\n\nc"]
s = +"ab".b; [s.chop!, s]
# => ["a", "a"]
"0b1_1".chomp("1.9")
# => "0b1_1"
"".chomp("日本語")
# => ""
"a\0b\0".chomp("zz99")
# => "a\u0000b\u0000"
"hello world".chomp("a-9")
# => "hello world"
"日本語".chomp("Az")
# => "日本語"
"".chomp
# => ""
"aaabbb  cc".chomp("aaabbb  cc")
# => ""
["Az".chomp(/$/), $~]
# !> TypeError: no implicit conversion of Regexp into String
s = +"日本語"; [s.chomp!, s]
# => [nil, "日本語"]
s = +""; [s.chomp!, s]
# => [nil, ""]
"aXbXXcX".squeeze("^")
# => "aXbXXcX"
"aXbXXcX".squeeze("*")
# => "aXbXXcX"
"日本語".squeeze("öé","^")
# => "日本語"
"hello world".squeeze("*")
# => "hello world"
"-12.5e1x".squeeze("\\-a")
# => "-12.5e1x"
"0b1_1".squeeze("b-z","a-")
# => "0b1_1"
"日本語".squeeze("z-a")
# !> ArgumentError: invalid range "z-a" in string transliteration
s = +"a"; [s.squeeze!, s]
# => [nil, "a"]
s = +"hello world"; [s.squeeze!, s]
# => ["helo world", "helo world"]
"mm".succ
# => "mn"
"a\0b\0".succ
# => "a\u0000c\u0000"
"0".succ
# => "1"
"1.9".succ
# => "2.0"
"_.-".succ
# => "_.."
"aZ".succ
# => "bA"
"zZ".succ
# => "aaA"
"am9".succ
# => "an0"
"-éz".succ
# => "-êa"
"aa".succ
# => "ab"
s = +"0x1f"; [s.succ!, s]
# => ["0x1g", "0x1g"]
s = +"hello world"; [s.succ!, s]
# => ["hello worle", "hello worle"]
"aXbXXcX".reverse
# => "XcXXbXa"
"日本語".reverse
# => "語本日"
s = +"-12.5e1x"; [s.reverse!, s]
# => ["x1e5.21-", "x1e5.21-"]
s = +"ab".b; [s.reverse!, s]
# => ["ba", "ba"]
("abc".sub("b",""); $~).[](5)
# => nil
["Az".[](/\b/), $~]
# => ["", #<MatchData "">]
["0b1_1".[](/(?=l)/,"y"), $~]
# => [nil, nil]
["".[](/\s*/), $~]
# => ["", #<MatchData "">]
["a-9".[](/./m,-1), $~]
# => [nil, #<MatchData "a">]
["".[](/l+/,:x), $~]
# => [nil, nil]
"\xFFab\x80".b.[]((0..1))
# => "\xFFa"
"".[](30,2)
# => nil
["日本語".[](/(X)|(b)/,1), $~]
# => [nil, nil]
"aaabbb  cc".[]("ö")
# => nil
("abc".sub("b",""); $~).[]("c")
# !> IndexError: undefined group name reference: c
s = +"1.9"; [s.slice!(-1,-1), s]
# => [nil, "1.9"]
s = +"hello world"; [s.slice!(" "), s]
# => [" ", "helloworld"]
s = +"  a b\t\n"; [s.slice!(-1), s]
# => ["\n", "  a b\t"]
s = +"a\nb\r\n\n\nc\n"; [s.slice!(11), s]
# => [nil, "a\nb\r\n\n\nc\n"]
s = +"Az"; [s.slice!(""), s]
# => ["", "Az"]
s = +"-12.5e1x"; [s.slice!("\n"), s]
# => [nil, "-12.5e1x"]
s = +"1.9"; [s.slice!("ö"), s]
# => [nil, "1.9"]
s = +"a\0b\0"; [s.slice!("\n"), s]
# => [nil, "a\u0000b\u0000"]
s = +""; [s.slice!("l"), s]
# => [nil, ""]
s = +"1.9"; [s.slice!(" "), s]
# => [nil, "1.9"]
s = +"aXbXXcX"; [s.slice!(nil), s]
# !> TypeError: no implicit conversion from nil to integer
"日本語".byteslice(2,30)
# => "\xA5本語"
"日本語".byteslice(5)
# => "\xAC"
"a-9".byteslice(1,-2)
# => nil
"hello world".byteslice(1.5)
# => "e"
"a-9".byteslice(1.5)
# => "-"
"aXbXXcX".byteslice(2)
# => "b"
"a".byteslice((12..13))
# => nil
"a\nb\r\n\n\nc\n".byteslice(2)
# => "b"
"hello world".byteslice((11..))
# => ""
"  a b\t\n".byteslice((5..2))
# => ""
"".byteslice(:a)
# !> TypeError: no implicit conversion of Symbol into Integer
s = +"1.9"; [s.[]=(0,11,"ö"), s]
# => ["ö", "ö"]
s = +"0x1f"; [s.[]=(-1,"\n"), s]
# => ["\n", "0x1\n"]
s = +"a\0b\0"; [s.[]=(-2,2,"l"), s]
# => ["l", "a\u0000l"]
s = +"ab".b; [s.[]=((0..1),""), s]
# => ["", ""]
s = +"aXbXXcX"; [s.[]=(/\s*/," "), s]
# => [" ", " aXbXXcX"]
s = +"a"; [s.[]=(-1,0,"X"), s]
# => ["X", "Xa"]
s = +"a\0b\0"; [s.[]=("a",""), s]
# => ["", "\u0000b\u0000"]
s = +"0b1_1"; [s.[]=((5..2),"ö"), s]
# => ["ö", "0b1_1ö"]
s = +"hello world"; [s.[]=(-2,0,"a"), s]
# => ["a", "hello worald"]
s = +"Az"; [s.[]=(0,11,"\n"), s]
# => ["\n", "\n"]
s = +"aXbXXcX"; [s.[]=(30,-1,"X"), s]
# !> IndexError: negative length -1
s = +"a-9"; [s.insert(0," "), s]
# => [" a-9", " a-9"]
s = +"0b1_1"; [s.insert(1,"l"), s]
# => ["0lb1_1", "0lb1_1"]
s = +"0b1_1"; [s.insert(30," "), s]
# !> IndexError: index 30 out of string
["-12.5e1x".index(/$/,-1), $~]
# => [8, #<MatchData "">]
"  a b\t\n".index("")
# => 0
["".index(/ö/,-2), $~]
# => [nil, nil]
"a\0b\0".index("a",11)
# => nil
["aaabbb  cc".index(/$/,-1), $~]
# => [10, #<MatchData "">]
["0x1f".index(/$/,11), $~]
# => [nil, nil]
"aXbXXcX".index("l",11)
# => nil
["Hello, Wörld".index(/ö/,11), $~]
# => [nil, nil]
"ab".b.index("X",5)
# => nil
["0x1f".index(/./m), $~]
# => [0, #<MatchData "0">]
"a\nb\r\n\n\nc\n".index([])
# !> TypeError: no implicit conversion of Array into String
["a".rindex(/^/,-2), $~]
# => [nil, nil]
["a-9".rindex(/\b/), $~]
# => [3, #<MatchData "">]
["0x1f".rindex(/(?<x>[a-z])(?<y>\d)?/), $~]
# => [3, #<MatchData "f" x:"f" y:nil>]
["aXbXXcX".rindex(/$/), $~]
# => [7, #<MatchData "">]
["zz99".rindex(/ö/,11), $~]
# => [nil, nil]
["a".rindex(/./m), $~]
# => [0, #<MatchData "a">]
["a-9".rindex(/\s*/), $~]
# => [3, #<MatchData "">]
["a-9".rindex(/^/,0), $~]
# => [0, #<MatchData "">]
["1.9".rindex(/(?<x>[a-z])(?<y>\d)?/), $~]
# => [nil, nil]
["1.9".rindex(/ö/,-1), $~]
# => [nil, nil]
"zz99".rindex(1.5)
# !> TypeError: no implicit conversion of Float into String
"  a b\t\n".partition("ö")
# => ["  a b\t\n", "", ""]
["\xFFab\x80".b.partition(/$/), $~]
# => [["\xFFab\x80", "", ""], #<MatchData "">]
"ÀÉß ǆΣ".partition("ab".b)
# => ["ÀÉß ǆΣ", "", ""]
["0x1f".partition(/(X)|(b)/), $~]
# => [["0x1f", "", ""], nil]
"  a b\t\n".partition("o w")
# => ["  a b\t\n", "", ""]
["\xFFab\x80".b.partition(/^/), $~]
# => [["", "", "\xFFab\x80"], #<MatchData "">]
"a\nb\r\n\n\nc\n".partition(2**70)
# !> TypeError: wrong argument type Integer (expected Regexp)
"ab".b.rpartition("a")
# => ["", "a", "b"]
["a\nb\r\n\n\nc\n".rpartition(/^/), $~]
# => [["a\nb\r\n\n\n", "", "c\n"], #<MatchData "">]
"  a b\t\n".rpartition("hello world")
# => ["", "", "  a b\t\n"]
["a\nb\r\n\n\nc\n".rpartition(/(?<x>[a-z])(?<y>\d)?/), $~]
# => [["a\nb\r\n\n\n", "c", "\n"], #<MatchData "c" x:"c" y:nil>]
"a\0b\0".rpartition("zz99")
# => ["", "", "a\u0000b\u0000"]
"a\nb\r\n\n\nc\n".rpartition("-12.5e1x")
# => ["", "", "a\nb\r\n\n\nc\n"]
"1.9".rpartition(2**70)
# !> TypeError: wrong argument type Integer (expected Regexp)
"zz99".start_with?("0b1_1")
# => false
"a-9".start_with?("  a b\t\n")
# => false
"-12.5e1x".start_with?("zz99")
# => false
"日本語".start_with?("a")
# => false
"aXbXXcX".start_with?("a\nb\r\n\n\nc\n")
# => false
"  a b\t\n".start_with?("-12.5e1x")
# => false
"zz99".start_with?(1.5)
# !> TypeError: no implicit conversion of Float into String
"aaabbb  cc".end_with?("1.9")
# => false
"  a b\t\n".end_with?("o w")
# => false
"zz99".end_with?("1.9")
# => false
"aXbXXcX".end_with?("zz99")
# => false
"0x1f".end_with?("l")
# => false
"ab".b.end_with?(" ")
# => false
"1.9".end_with?(2**70)
# !> TypeError: no implicit conversion of Integer into String
"1.9".include?("hello world")
# => false
"aaabbb  cc".include?("1.9")
# => false
"a\nb\r\n\n\nc\n".include?("  a b\t\n")
# => false
"ab".b.include?("zz99")
# => false
"zz99".include?("日本語")
# => false
"-12.5e1x".include?("aaabbb  cc")
# => false
"Hello, Wörld".include?("\xFFab\x80".b)
# !> Encoding::CompatibilityError: incompatible character encodings: UTF-8 and ASCII-8BIT
"a\nb\r\n\n\nc\n".scan("X")
# => []
["a\0b\0".scan(/$/), $~]
# => [[""], #<MatchData "">]
"Hello, Wörld".scan("zz99")
# => []
"zz99".scan("zz99")
# => ["zz99"]
"  a b\t\n".scan("0b1_1")
# => []
["0x1f".scan(/ö/), $~]
# => [[], nil]
"\xFFab\x80".b.scan(nil)
# !> TypeError: wrong argument type nil (expected Regexp)
"  a b\t\n".=~([])
# => nil
["a-9".=~(/\b/), $~]
# => [0, #<MatchData "">]
["a\nb\r\n\n\nc\n".=~(/\b/), $~]
# => [0, #<MatchData "">]
["hello world".=~(/\s*/), $~]
# => [0, #<MatchData "">]
["日本語".=~(/ö/), $~]
# => [nil, nil]
"".=~([])
# => nil
"".=~("\xFFab\x80".b)
# !> TypeError: type mismatch: String given
"a\0b\0".match("a\0b\0")
# => #<MatchData "a\u0000b\u0000">
"  a b\t\n".match("a")
# => #<MatchData "a">
["Hello, Wörld".match(/^/,-1), $~]
# => [nil, nil]
"-12.5e1x".match("0b1_1")
# => nil
"  a b\t\n".match("Az")
# => nil
"  a b\t\n".match("0x1f")
# => nil
"Az".match("\n")
# => nil
"zz99".match("hello world")
# => nil
["-12.5e1x".match(/(?<x>[a-z])(?<y>\d)?/,30), $~]
# => [nil, nil]
"a".match("\n")
# => nil
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).match((1...-1))
# !> TypeError: no implicit conversion of Range into Integer
["ÀÉß ǆΣ".match?(/(?=l)/), $~]
# => [false, nil]
["日本語".match?(/^/,-1), $~]
# => [false, nil]
"a\nb\r\n\n\nc\n".match?("a-9")
# => false
["-12.5e1x".match?(/\b/,-1), $~]
# => [true, nil]
"a-9".match?("")
# => true
"a\nb\r\n\n\nc\n".match?("a")
# => true
["zz99".match?(/\s*/), $~]
# => [true, nil]
["\xFFab\x80".b.match?(//), $~]
# => [true, nil]
"ÀÉß ǆΣ".match?(:a)
# !> TypeError: wrong argument type Symbol (expected Regexp)
"  a b\t\n".delete_prefix("ÀÉß ǆΣ")
# => "  a b\t\n"
"0x1f".delete_prefix("ÀÉß ǆΣ")
# => "0x1f"
"Hello, Wörld".delete_prefix("a-9")
# => "Hello, Wörld"
"0x1f".delete_prefix("\n")
# => "0x1f"
"a\0b\0".delete_prefix("a\nb\r\n\n\nc\n")
# => "a\u0000b\u0000"
"a-9".delete_prefix("日本語")
# => "a-9"
["ab".b.delete_prefix(/(X)|(b)/), $~]
# !> TypeError: no implicit conversion of Regexp into String
"a".delete_suffix("ÀÉß ǆΣ")
# => "a"
"aaabbb  cc".delete_suffix("ÀÉß ǆΣ")
# => "aaabbb  cc"
"zz99".delete_suffix("hello world")
# => "zz99"
"0x1f".delete_suffix("")
# => "0x1f"
"a\nb\r\n\n\nc\n".delete_suffix("a")
# => "a\nb\r\n\n\nc\n"
"ab".b.delete_suffix("aXbXXcX")
# => "ab"
"a".delete_suffix(1.5)
# !> TypeError: no implicit conversion of Float into String
"日本語".+(" ")
# => "日本語 "
"a-9".+("Hello, Wörld")
# => "a-9Hello, Wörld"
"a-9".+("")
# => "a-9"
"aaabbb  cc".+("日本語")
# => "aaabbb  cc日本語"
"".+(" ")
# => " "
"ab".b.+("日本語")
# => "ab日本語"
["".+(/./m), $~]
# !> TypeError: no implicit conversion of Regexp into String
s = +"Hello, Wörld"; [s.<<("zz99"), s]
# => ["Hello, Wörldzz99", "Hello, Wörldzz99"]
s = +"aaabbb  cc"; [s.<<("Az"), s]
# => ["aaabbb  ccAz", "aaabbb  ccAz"]
s = +"aaabbb  cc"; [s.<<(233), s]
# => ["aaabbb  ccé", "aaabbb  ccé"]
s = +"a\nb\r\n\n\nc\n"; [s.<<("0b1_1"), s]
# => ["a\nb\r\n\n\nc\n0b1_1", "a\nb\r\n\n\nc\n0b1_1"]
s = +"a"; [s.<<("l"), s]
# => ["al", "al"]
s = +"\xFFab\x80".b; [s.<<("1.9"), s]
# => ["\xFFab\x801.9", "\xFFab\x801.9"]
s = +"-12.5e1x"; [s.<<("a"), s]
# => ["-12.5e1xa", "-12.5e1xa"]
s = +"aaabbb  cc"; [s.<<("Hello, Wörld"), s]
# => ["aaabbb  ccHello, Wörld", "aaabbb  ccHello, Wörld"]
s = +"ab".b; [s.<<(-1), s]
# !> RangeError: -1 out of char range
s = +"Hello, Wörld"; [s.concat("ab".b), s]
# => ["Hello, Wörldab", "Hello, Wörldab"]
s = +"hello world"; [s.concat("0b1_1"), s]
# => ["hello world0b1_1", "hello world0b1_1"]
s = +"a"; [s.concat("o w"), s]
# => ["ao w", "ao w"]
s = +"  a b\t\n"; [s.concat("-12.5e1x"), s]
# => ["  a b\t\n-12.5e1x", "  a b\t\n-12.5e1x"]
s = +"a"; [s.concat("zz99"), s]
# => ["azz99", "azz99"]
s = +"hello world"; [s.concat("1.9"), s]
# => ["hello world1.9", "hello world1.9"]
s = +"aaabbb  cc"; [s.concat(//), s]
# !> TypeError: no implicit conversion of Regexp into String
s = +"0x1f"; [s.prepend("a"), s]
# => ["a0x1f", "a0x1f"]
s = +"aaabbb  cc"; [s.prepend("aaabbb  cc"), s]
# => ["aaabbb  ccaaabbb  cc", "aaabbb  ccaaabbb  cc"]
s = +"日本語"; [s.prepend("\n"), s]
# => ["\n日本語", "\n日本語"]
s = +"  a b\t\n"; [s.prepend("a-9"), s]
# => ["a-9  a b\t\n", "a-9  a b\t\n"]
s = +"0b1_1"; [s.prepend("hello world"), s]
# => ["hello world0b1_1", "hello world0b1_1"]
s = +"ÀÉß ǆΣ"; [s.prepend("l"), s]
# => ["lÀÉß ǆΣ", "lÀÉß ǆΣ"]
s = +"hello world"; [s.prepend(/(X)|(b)/), s]
# !> TypeError: no implicit conversion of Regexp into String
["a\nb\r\n\n\nc\n".==(/\b/), $~]
# => [false, nil]
["a\nb\r\n\n\nc\n".==(/(?<x>[a-z])(?<y>\d)?/), $~]
# => [false, nil]
"日本語".==("0b1_1")
# => false
["Az".==(//), $~]
# => [false, nil]
["zz99".==(/\s*/), $~]
# => [false, nil]
"0x1f".==(nil)
# => false
"  a b\t\n".<=>("Hello, Wörld")
# => -1
["a\0b\0".<=>(/(X)|(b)/), $~]
# => [nil, nil]
"a-9".<=>("zz99")
# => -1
"  a b\t\n".<=>("a")
# => -1
"a\nb\r\n\n\nc\n".<=>("")
# => 1
["a\nb\r\n\n\nc\n".<=>(/$/), $~]
# => [nil, nil]
"a-9".eql?("ö")
# => false
"1.9".eql?("l")
# => false
["a\0b\0".eql?(//), $~]
# => [false, nil]
["ab".b.eql?(/(?<x>[a-z])(?<y>\d)?/), $~]
# => [false, nil]
"a".eql?(" ")
# => false
"  a b\t\n".eql?("X")
# => false
"a".casecmp("hello world")
# => -1
["0x1f".casecmp(/(?<x>[a-z])(?<y>\d)?/), $~]
# => [nil, nil]
"a\nb\r\n\n\nc\n".casecmp("a\0b\0")
# => 1
["aXbXXcX".casecmp(/^/), $~]
# => [nil, nil]
"Az".casecmp("l")
# => -1
"hello world".casecmp("aXbXXcX")
# => 1
"1.9".casecmp?("hello world")
# => false
"  a b\t\n".casecmp?("\n")
# => false
["zz99".casecmp?(/\b/), $~]
# => [nil, nil]
"日本語".casecmp?("Az")
# => false
["ÀÉß ǆΣ".casecmp?(/ö/), $~]
# => [nil, nil]
"0x1f".casecmp?(" ")
# => false
s = +"0x1f"; [s.replace("1.9"), s]
# => ["1.9", "1.9"]
s = +"ÀÉß ǆΣ"; [s.replace("Hello, Wörld"), s]
# => ["Hello, Wörld", "Hello, Wörld"]
s = +"aaabbb  cc"; [s.replace("a"), s]
# => ["a", "a"]
s = +"a\0b\0"; [s.replace("aaabbb  cc"), s]
# => ["aaabbb  cc", "aaabbb  cc"]
s = +"zz99"; [s.replace("ö"), s]
# => ["ö", "ö"]
s = +"a-9"; [s.replace("o w"), s]
# => ["o w", "o w"]
s = +"ab".b; [s.replace(/(?=l)/), s]
# !> TypeError: no implicit conversion of Regexp into String
"0x1f".sub("X","\\1|\\2")
# => "0x1f"
["-12.5e1x".sub(/(?=l)/,"\\\\\\`"), $~]
# => ["-12.5e1x", nil]
"日本語".sub(" "){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}
# => "日本語"
["\xFFab\x80".b.sub(//,{"l"=>1,"X"=>"y"}), $~]
# => ["\xFFab\x80", #<MatchData "">]
["aXbXXcX".sub(/(?<x>[a-z])(?<y>\d)?/,"-"), $~]
# => ["-XbXXcX", #<MatchData "a" x:"a" y:nil>]
"ÀÉß ǆΣ".sub("o w",{"l"=>1,"X"=>"y"})
# => "ÀÉß ǆΣ"
"1.9".sub("l","\\k<x>")
# => "1.9"
["aXbXXcX".sub(/l+/,"-"), $~]
# => ["aXbXXcX", nil]
"hello world".sub("a","\\1|\\2")
# => "hello world"
["Hello, Wörld".sub(/$/,"-"), $~]
# => ["Hello, Wörld-", #<MatchData "">]
["Az".sub(/$/,"\\k<x>"), $~]
# !> IndexError: undefined group name reference: x
["-12.5e1x".gsub(/l+/,"\\k<x>"), $~]
# => ["-12.5e1x", nil]
["aaabbb  cc".gsub(/l+/,"\\1|\\2"), $~]
# => ["aaabbb  cc", nil]
"日本語".gsub("","\\\\\\`")
# => "\\日\\日本\\日本語\\日本語"
["1.9".gsub(/(X)|(b)/,"-"), $~]
# => ["1.9", nil]
["a\0b\0".gsub(/^/,{"l"=>1,"X"=>"y"}), $~]
# => ["a\u0000b\u0000", #<MatchData "">]
["a\0b\0".gsub(/\s*/,"é"), $~]
# => ["éaé\u0000ébé\u0000é", #<MatchData "">]
["1.9".gsub(/(X)|(b)/,{"l"=>1,"X"=>"y"}), $~]
# => ["1.9", nil]
"hello world".gsub("ö"){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}
# => "hello world"
["0b1_1".gsub(/\b/){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}, $~]
# => ["00b1_15", #<MatchData "">]
"1.9".gsub("a"){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}
# => "1.9"
["日本語".gsub(/\b/,"\\k<x>"), $~]
# !> IndexError: undefined group name reference: x
s = +"ab".b; [s.gsub!(/ö/,{"l"=>1,"X"=>"y"}), s]
# => [nil, "ab"]
s = +"a-9"; [s.gsub!("X","<\\0>"), s]
# => [nil, "a-9"]
s = +"a-9"; [s.gsub!(/$/,"\\1|\\2"), s]
# => ["a-9|", "a-9|"]
s = +"Hello, Wörld"; [s.gsub!("a","\\+\\q"), s]
# => [nil, "Hello, Wörld"]
s = +"a\nb\r\n\n\nc\n"; [s.gsub!("o w","\\+\\q"), s]
# => [nil, "a\nb\r\n\n\nc\n"]
s = +""; [s.gsub!(/\b/,{"l"=>1,"X"=>"y"}), s]
# => [nil, ""]
s = +"aaabbb  cc"; [s.gsub!(" ","\\\\\\`"), s]
# => ["aaabbb\\aaabbb\\aaabbb cc", "aaabbb\\aaabbb\\aaabbb cc"]
s = +"aaabbb  cc"; [s.gsub!("X"){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}, s]
# => [nil, "aaabbb  cc"]
s = +"hello world"; [s.gsub!(/$/,"\\1|\\2"), s]
# => ["hello world|", "hello world|"]
s = +"0x1f"; [s.gsub!(/\s*/,"\\1|\\2"), s]
# => ["|0|x|1|f|", "|0|x|1|f|"]
s = +"aaabbb  cc"; [s.gsub!(/\b/,"\\k<x>"), s]
# !> IndexError: undefined group name reference: x
s = +"hello world"; [s.sub!("\n","\\+\\q"), s]
# => [nil, "hello world"]
s = +""; [s.sub!(/l+/,"<\\0>"), s]
# => [nil, ""]
s = +"Hello, Wörld"; [s.sub!("X"){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}, s]
# => [nil, "Hello, Wörld"]
s = +"zz99"; [s.sub!(/(?<x>[a-z])(?<y>\d)?/){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}, s]
# => ["0Zzz99", "0Zzz99"]
s = +"Hello, Wörld"; [s.sub!(/\s*/){|m| "#{$~.pre_match.size}#{m.upcase}#$1"}, s]
# => ["0Hello, Wörld", "0Hello, Wörld"]
s = +"-12.5e1x"; [s.sub!(/ö/,"\\k<x>"), s]
# => [nil, "-12.5e1x"]
s = +"aaabbb  cc"; [s.sub!(//,"\\\\\\`"), s]
# => ["\\aaabbb  cc", "\\aaabbb  cc"]
s = +"zz99"; [s.sub!(/./m,"\\1|\\2"), s]
# => ["|z99", "|z99"]
s = +"a"; [s.sub!(/\b/,"\\1|\\2"), s]
# => ["|a", "|a"]
s = +"\xFFab\x80".b; [s.sub!("a","<\\0>"), s]
# => ["\xFF<a>b\x80", "\xFF<a>b\x80"]
s = +"aXbXXcX"; [s.sub!(/^/,"\\k<x>"), s]
# !> IndexError: undefined group name reference: x
"ÀÉß ǆΣ".tr("öé","*")
# => "ÀÉß ǆΣ"
"hello world".tr("a-","lo")
# => "hello world"
"ab".b.tr("lo","a-")
# => "ab"
"a-9".tr("\\-a","a-y")
# => "ba9"
"0x1f".tr("","^a-c")
# => "0x1f"
"a".tr("a-y","\\-a")
# => "-"
"  a b\t\n".tr("\\-a","öé")
# => "  é b\t\n"
"a".tr("z-a","^")
# !> ArgumentError: invalid range "z-a" in string transliteration
"Az".tr_s("A-Z","öé")
# => "öz"
"a".tr_s("lo","^")
# => "a"
"0x1f".tr_s("^l","")
# => ""
"a-9".tr_s("a-","^a-c")
# => "^a9"
"  a b\t\n".tr_s("A-Z","b-z")
# => "  a b\t\n"
"aXbXXcX".tr_s("b-z","\\-a")
# => "aX-XXaX"
"Az".tr_s("lo","")
# => "Az"
"a".tr_s("\\-a","z-a")
# !> ArgumentError: invalid range "z-a" in string transliteration
s = +"日本語"; [s.tr!("\\-a","^a-c"), s]
# => [nil, "日本語"]
s = +"Hello, Wörld"; [s.tr!("lo","^a-c"), s]
# => ["He^^a, Wör^d", "He^^a, Wör^d"]
s = +""; [s.tr!("A-Z","\\-a"), s]
# => [nil, ""]
s = +"a-9"; [s.tr!("a-y","A-Z"), s]
# => ["A-9", "A-9"]
s = +"-12.5e1x"; [s.tr!("^","a-y"), s]
# => [nil, "-12.5e1x"]
s = +"a\nb\r\n\n\nc\n"; [s.tr!("^","*"), s]
# => [nil, "a\nb\r\n\n\nc\n"]
s = +"0b1_1"; [s.tr!("A-Z","^a-c"), s]
# => [nil, "0b1_1"]
s = +"1.9"; [s.tr!("^l","z-a"), s]
# !> ArgumentError: invalid range "z-a" in string transliteration
"a".delete("*","^a-c")
# => "a"
"aaabbb  cc".delete("lo")
# => "aaabbb  cc"
"".delete("öé")
# => ""
"1.9".delete("*")
# => "1.9"
"Az".delete("A-Z")
# => "z"
"1.9".delete("z-a","^a-c")
# !> ArgumentError: invalid range "z-a" in string transliteration
"aXbXXcX".count("öé","öé")
# => 0
"ÀÉß ǆΣ".count("*","A-Z")
# => 0
"ÀÉß ǆΣ".count("^")
# => 0
"0b1_1".count("b-z","")
# => 0
"\xFFab\x80".b.count("^a-c")
# => 2
"zz99".count("z-a","z-a")
# !> ArgumentError: invalid range "z-a" in string transliteration
"hello world".ljust(11)
# => "hello world"
"  a b\t\n".ljust(-2)
# => "  a b\t\n"
"hello world".ljust(-20)
# => "hello world"
"aXbXXcX".ljust(30,"ö")
# => "aXbXXcXööööööööööööööööööööööö"
"0b1_1".ljust(2,"")
# !> ArgumentError: zero width padding
"aXbXXcX".rjust(-2)
# => "aXbXXcX"
"日本語".rjust(-2,"X")
# => "日本語"
"\xFFab\x80".b.rjust(-20,"a")
# => "\xFFab\x80"
"0x1f".rjust(2)
# => "0x1f"
"a\0b\0".rjust(0,"")
# !> ArgumentError: zero width padding
"a\0b\0".center(2,"l")
# => "a\u0000b\u0000"
"".center(5)
# => "     "
"a\nb\r\n\n\nc\n".center(0," ")
# => "a\nb\r\n\n\nc\n"
"-12.5e1x".center(2)
# => "-12.5e1x"
"a\nb\r\n\n\nc\n".center(30,"")
# !> ArgumentError: zero width padding
"Hello, Wörld".*(5)
# => "Hello, WörldHello, WörldHello, WörldHello, WörldHello, Wörld"
"aaabbb  cc".*(0)
# => ""
"Hello, Wörld".*([])
# !> TypeError: no implicit conversion of Array into Integer
"a".getbyte(2)
# => nil
"a-9".getbyte(1)
# => 45
s = +"hello world"; [s.setbyte(0,65), s]
# => [65, "Aello world"]
s = +"zz99"; [s.setbyte(0,300), s]
# => [300, ",z99"]
s = +"0b1_1"; [s.setbyte(5,65), s]
# !> IndexError: index 5 out of string
"".encode("UTF-16BE").then{[_1,_1.encoding,_1.size,_1.bytes]}
# => ["", #<Encoding:UTF-16BE>, 0, []]
"ab".b.encode("UTF-16BE","UTF-16BE").bytes
# => [97, 98]
"".encode("ISO-8859-1","binary").bytes
# => []
"zz99".encode("UTF-16BE").then{[_1,_1.encoding,_1.size,_1.bytes]}
# => ["zz99", #<Encoding:UTF-16BE>, 4, [0, 122, 0, 122, 0, 57, 0, 57]]
"日本語".encode("UTF-16").then{[_1,_1.encoding,_1.size,_1.bytes]}
# => ["\uFEFF\u65E5\u672C\u8A9E", #<Encoding:UTF-16 (dummy)>, 4, [254, 255, 101, 229, 103, 44, 138, 158]]
"日本語".encode("UTF-8",undef: :replace, replace: "").bytes
# => [230, 151, 165, 230, 156, 172, 232, 170, 158]
"a".encode("UTF-16LE").then{[_1,_1.encoding,_1.size,_1.bytes]}
# => ["a", #<Encoding:UTF-16LE>, 1, [97, 0]]
"a\nb\r\n\n\nc\n".encode("UTF-8",invalid: :replace, undef: :replace).bytes
# => [97, 10, 98, 13, 10, 10, 10, 99, 10]
"ÀÉß ǆΣ".encode("US-ASCII","US-ASCII").bytes
# => [195, 128, 195, 137, 195, 159, 32, 199, 134, 206, 163]
"0b1_1".encode("UTF-8",invalid: :replace, undef: :replace).bytes
# => [48, 98, 49, 95, 49]
"Hello, Wörld".encode("US-ASCII").then{[_1,_1.encoding,_1.size,_1.bytes]}
# !> Encoding::UndefinedConversionError: U+00F6 from UTF-8 to US-ASCII
s = +"-12.5e1x"; [s.force_encoding("US-ASCII").then{[_1.encoding,_1.size,_1.valid_encoding?]}, s]
# => [[#<Encoding:US-ASCII>, 8, true], "-12.5e1x"]
s = +"aXbXXcX"; [s.force_encoding("UTF-8").then{[_1.encoding,_1.size,_1.valid_encoding?]}, s]
# => [[#<Encoding:UTF-8>, 7, true], "aXbXXcX"]
s = +"hello world"; [s.force_encoding("UTF-16BE").then{[_1.encoding,_1.size,_1.valid_encoding?]}, s]
# => [[#<Encoding:UTF-16BE>, 6, false], "\u6865\u6C6C\u6F20\u776F\u726C\x64"]
s = +"zz99"; [s.force_encoding("UTF-16LE").then{[_1.encoding,_1.size,_1.valid_encoding?]}, s]
# => [[#<Encoding:UTF-16LE>, 2, true], "\u7A7A\u3939"]
s = +""; [s.force_encoding("UTF-32LE").then{[_1.encoding,_1.size,_1.valid_encoding?]}, s]
# => [[#<Encoding:UTF-32LE>, 0, true], ""]
s = +"\xFFab\x80".b; [s.force_encoding("nope").then{[_1.encoding,_1.size,_1.valid_encoding?]}, s]
# !> ArgumentError: unknown encoding name - nope
"az".upto("11",false).first(30)
# => []
"aa".upto("08",false).first(30)
# => []
"2.2".upto("",false).first(30)
# => []
"1.9".upto("1.9",true).first(30)
# => []
"az".upto("Z",false).first(30)
# => []
"e".upto("1.9",true).first(30)
# => []
Rational("1")
# => (1/1)
Rational(".00")
# => (0/1)
Rational("00")
# => (0/1)
Rational("0")
# => (0/1)
Rational("1")
# => (1/1)
Rational("9")
# => (9/1)
Rational("p0e1")
# !> ArgumentError: invalid value for convert(): "p0e1"
".x".oct
# => 0
"09o9".oct
# => 0
"9_7+0".oct
# => 0
"b".oct
# => 0
" 0".oct
# => 0
"e-".oct
# => 0
".o7".oct
# => 0
"0p".hex
# => 0
"7".hex
# => 7
"oe.0".hex
# => 0
"0oe-".hex
# => 0
"0f0".hex
# => 240
"0_97_".hex
# => 151
"o".to_f
# => 0.0
"b-9- ".to_f
# => 0.0
"bebp".to_f
# => 0.0
".e0f0".to_f
# => 0.0
"pb_0".to_f
# => 0.0
"7-xo".to_f
# => 7.0
Integer("97")
# => 97
Integer(" 9")
# => 9
Integer("+1")
# => 1
Integer("0 ")
# => 0
Integer("7")
# => 7
Integer("9")
# => 9
Integer("79")
# => 79
Integer("+e")
# !> ArgumentError: invalid value for Integer(): "+e"
Float("7")
# => 7.0
Float("11")
# => 11.0
Float("0e+70")
# => 0.0
Float("1e9")
# => 1000000000.0
Float("10")
# => 10.0
Float("0")
# => 0.0
Float(" 9o")
# !> ArgumentError: invalid value for Float(): " 9o"
Integer("0",16)
# => 0
Integer("f_99",16)
# => 3993
Integer("+1f",16)
# => 31
Integer("7",16)
# => 7
Integer("e",16)
# => 14
Integer("1700",16)
# => 5888
Integer("oo_-7",16)
# !> ArgumentError: invalid value for Integer(): "oo_-7"
"x".to_i
# => 0
"o9".to_i
# => 0
"-e1o".to_i
# => 0
"+9fe7".to_i
# => 9
"9-07".to_i
# => 9
"p9x7f".to_i
# => 0
"xe".to_r
# => (0/1)
"-".to_r
# => (0/1)
"f".to_r
# => (0/1)
"0".to_r
# => (0/1)
"x".to_r
# => (0/1)
("abc".sub("b",""); $~).to_a
# => ["b"]
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).to_a
# => ["llo wö", "ll", nil, "wö"]
("abc".sub("b",""); $~).captures
# => []
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).captures
# => ["ll", nil, "wö"]
/^/.named_captures
# => {}
/l+/.named_captures
# => {}
/^/.names
# => []
("abc".sub("b",""); $~).names
# => []
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).pre_match
# => "he"
("abc".sub("b",""); $~).pre_match
# => "a"
("abc".match(/(a)(x)?(b)/)).post_match
# => "c"
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).post_match
# => "rld"
("abc".match(/(a)(x)?(b)/)).size
# => 4
("abc".sub("b",""); $~).size
# => 1
("abc".match(/(a)(x)?(b)/)).string
# => "abc"
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).string
# => "hello wörld"
("abc".match(/(a)(x)?(b)/)).regexp
# => /(a)(x)?(b)/
("abc".sub("b",""); $~).regexp
# => /b/
/(?<x>[a-z])(?<y>\d)?/.to_s
# => "(?-mix:(?<x>[a-z])(?<y>\\d)?)"
(/a\/b/n).to_s
# => "(?-mix:a\\/b)"
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).begin(:a)
# => 2
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).begin(1)
# => 2
("abc".match(/(a)(x)?(b)/)).begin((..2))
# !> TypeError: no implicit conversion of Range into Integer
("abc".sub("b",""); $~).end(0)
# => 2
("abc".match(/(a)(x)?(b)/)).end(1)
# => 1
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).end((1..-1))
# !> TypeError: no implicit conversion of Range into Integer
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).offset("c")
# => [6, 8]
("abc".sub("b",""); $~).offset(0)
# => [1, 2]
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).offset(:q)
# !> IndexError: undefined group name reference: q
("abc".match(/(a)(x)?(b)/)).values_at(5)
# => [nil]
("abc".sub("b",""); $~).values_at((..2))
# => ["b", nil, nil]
("abc".sub("b",""); $~).values_at((-3..))
# !> RangeError: -3.. out of range
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).match_length(0)
# => 6
("hello wörld".match(/(?<a>l+)(?<b>x)?o (?<c>..)/)).match_length(:a)
# => 2
("abc".match(/(a)(x)?(b)/)).match_length("c")
# !> IndexError: undefined group name reference: c
/\b/.source
# => "\\b"
/ö/.source
# => "ö"
/l+/.options
# => 0
/(?i:a)/.options
# => 0
/(?=l)/.fixed_encoding?
# => false
/ö/.fixed_encoding?
# => true
/\s*/.casefold?
# => false
(/a/u).casefold?
# => false

%w[-0x -0xg -0x.8 -0X -0x1 -0].map(&:to_f)
# => [0.0, 0.0, 0.0, 0.0, -1.0, -0.0]
